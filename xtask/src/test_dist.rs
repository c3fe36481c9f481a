//! Uses the release as its users would, from a folder outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools::{VERSION, hold_to_promises, samples};

pub const C_TESTS: [&str; 11] = [
    "api",
    "systems",
    "horde",
    "saving",
    "scenery",
    "scouting",
    "lasting",
    "following",
    "turns",
    "bad_input",
    "replay",
];

pub fn run(shell: &Shell) -> Result<()> {
    let outside = shell.create_temp_dir()?;
    let outside = outside.path();
    let unpack = |platform: &str| -> Result<PathBuf> {
        cmd!(shell, "unzip -q dist/wendway-{VERSION}-{platform}.zip -d {outside}").run()?;
        Ok(outside.join(format!("wendway-{VERSION}-{platform}")))
    };
    let linux = unpack("linux-x86_64")?;

    the_library_is_lean(shell, &linux.join("lib/libwendway.so"))?;
    cmake_and_pkg_config(shell, &linux, outside)?;
    c_tests(shell, &linux, "cc", &[])?;
    c_tests(
        shell,
        &unpack("linux-arm64")?,
        "aarch64-linux-gnu-gcc",
        &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
    )?;
    let windows = unpack("windows-x86_64")?;
    cmd!(
        shell,
        "x86_64-w64-mingw32-gcc -shared tests/consumer/process_prng.c -ladvapi32 -o {windows}/lib/bcryptprimitives.dll"
    )
    .run()?;
    shell.set_var("WINEPREFIX", outside.join("wine"));
    shell.set_var("WINEDEBUG", "-all");
    c_tests(shell, &windows, "x86_64-w64-mingw32-gcc", &["wine"])?;
    as_a_rust_dependency(shell, outside)
}

fn the_library_is_lean(shell: &Shell, library: &Path) -> Result<()> {
    let size = library.metadata()?.len();
    ensure!(size < 5_000_000, "the library has {size} bytes");
    let dynamic = cmd!(shell, "readelf --dynamic --version-info {library}").read()?;
    let is_system = |line: &str| {
        ["libc.so", "libm.so", "libdl.so", "libpthread.so", "ld-linux"].iter().any(|name| line.contains(name))
    };
    ensure!(
        dynamic.contains("soname: [libwendway.so]")
            && dynamic.lines().filter(|line| line.contains("NEEDED")).all(is_system),
        "{dynamic}"
    );
    let minor = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
    let newest = dynamic.split("GLIBC_2.").skip(1).filter_map(minor).max();
    ensure!(newest.is_some_and(|newest| newest <= 28), "it needs glibc 2.{newest:?}");
    let exports = cmd!(shell, "nm -D --defined-only -j {library}").read()?;
    ensure!(exports.lines().all(|symbol| symbol.starts_with("ww_")), "it exports {exports}");
    println!("{size} bytes, {} exports", exports.lines().count());
    Ok(())
}

fn cmake_and_pkg_config(shell: &Shell, archive: &Path, outside: &Path) -> Result<()> {
    let project = shell.create_dir(outside.join("game"))?;
    for file in ["tests/consumer/CMakeLists.txt", "tests/c/wrapper.cpp", "tests/c/check.h"] {
        shell.copy_file(file, &project)?;
    }
    for compiler in ["g++", "clang++"] {
        let build = project.join(compiler);
        cmd!(shell, "cmake -S {project} -B {build} -DCMAKE_PREFIX_PATH={archive} -DCMAKE_CXX_COMPILER={compiler}")
            .ignore_stdout()
            .run()?;
        cmd!(shell, "cmake --build {build}").run()?;
        ["with_shared", "with_static"]
            .iter()
            .try_for_each(|program| shell.cmd(build.join(program)).env_remove("LD_LIBRARY_PATH").run())?;
    }
    let flags = cmd!(shell, "pkg-config --cflags --libs wendway")
        .env("PKG_CONFIG_PATH", archive.join("lib/pkgconfig"))
        .read()?;
    cmd!(shell, "cc {archive}/examples/delivery.c -o {project}/delivery").args(flags.split_whitespace()).run()?;
    Ok(shell.cmd(project.join("delivery")).env("LD_LIBRARY_PATH", archive.join("lib")).run()?)
}

/// The recorded game must print the checksums that its source promises, whatever it runs on.
fn c_tests(shell: &Shell, archive: &Path, compiler: &str, emulator: &[&str]) -> Result<()> {
    for test in C_TESTS {
        let (source, program) = (format!("tests/c/{test}.c"), archive.join(format!("lib/{test}.exe")));
        cmd!(shell, "{compiler} -std=c99 {source} -I{archive}/include -L{archive}/lib -lwendway -lm -o {program}")
            .run()?;
        let output = cmd!(shell, "env LD_LIBRARY_PATH={archive}/lib {emulator...} {program}").read()?;
        hold_to_promises(&shell.read_file(source)?, "// prints ", &output)
            .with_context(|| format!("{test}, by {compiler}"))?;
    }
    Ok(())
}

fn as_a_rust_dependency(shell: &Shell, outside: &Path) -> Result<()> {
    let root = shell.current_dir();
    cmd!(shell, "cargo package --package wendway --no-verify --allow-dirty").run()?;
    cmd!(shell, "tar -xzf target/package/wendway-{VERSION}.crate -C {outside}").run()?;
    let sample = samples(shell, &["README.md"], "rust")?.remove(0).replace("\n# ", "\n");
    let game = outside.join("rust-game");
    shell.write_file(game.join("src/main.rs"), format!("fn main() -> wendway::Result<()> {{\n{sample}}}\n"))?;
    for source in [format!("path = \"../wendway-{VERSION}\""), format!("git = \"file://{}\"", root.display())] {
        shell.write_file(
            game.join("Cargo.toml"),
            format!("[package]\nname = \"game\"\nedition = \"2024\"\n[dependencies]\nwendway = {{ {source} }}\n"),
        )?;
        let _inside = shell.push_dir(&game);
        cmd!(shell, "cargo run --quiet").run()?;
    }
    let _inside = shell.push_dir(&game);
    shell.write_file("src/lib.rs", "pub use wendway::Grid;\n")?;
    shell.write_file("Cargo.toml", shell.read_file("Cargo.toml")? + "[lib]\ncrate-type = [\"cdylib\"]\n")?;
    cmd!(shell, "cargo build --quiet --lib").run()?;
    let dynamic = cmd!(shell, "readelf --dynamic target/debug/libgame.so").read()?;
    ensure!(!dynamic.contains("libwendway"), "a game's own library took this one's name:\n{dynamic}");
    Ok(())
}
