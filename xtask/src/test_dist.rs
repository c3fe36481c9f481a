//! Uses the release as its users would, from a folder outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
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

/// In bytes, just above its size, so that a lost linker setting or a heavy dependency shows. Optimising for size would save a
/// fifth, and make a horde's step about half as slow again.
const LARGEST_LIBRARY: u64 = 7_000_000;

pub fn run(shell: &Shell) -> Result<()> {
    let outside = shell.create_temp_dir()?;
    let outside = outside.path();
    let linux = unpack(shell, "linux-x86_64", outside)?;
    let library = linux.join("lib/libwendway.so");
    the_library_stands_alone(shell, &library)?;
    cmake_and_pkg_config(shell, &linux, outside)?;
    for platform in ["linux-x86_64", "linux-arm64", "windows-x86_64"] {
        c_tests(shell, platform, &C_TESTS)?;
    }
    as_a_rust_dependency(shell, outside)?;
    // Last, so that a library that has grown hides no other fault.
    let size = library.metadata()?.len();
    ensure!(size < LARGEST_LIBRARY, "the library has {size} bytes, and may have {LARGEST_LIBRARY}");
    Ok(())
}

/// Plays the recorded game on these platforms' archives. Each must print the checksums that its source promises.
pub fn replay(shell: &Shell, platforms: &[String]) -> Result<()> {
    ensure!(!platforms.is_empty(), "name the platforms to play the recorded game on");
    for platform in platforms {
        c_tests(shell, platform, &["replay"])?;
        println!("{platform} gives the recorded checksums");
    }
    Ok(())
}

/// Unpacks a platform's C archive into a folder, and gives the archive's root.
fn unpack(shell: &Shell, platform: &str, folder: &Path) -> Result<PathBuf> {
    cmd!(shell, "unzip -q dist/wendway-{VERSION}-{platform}.zip -d {folder}").run()?;
    Ok(folder.join(format!("wendway-{VERSION}-{platform}")))
}

fn the_library_stands_alone(shell: &Shell, library: &Path) -> Result<()> {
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
    println!("{} exports", exports.lines().count());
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

/// The commands that compile and run a platform's programs: on a Mac for macOS, and on Linux x86-64 for the others.
fn compiler_and_emulator(platform: &str) -> Result<(&'static [&'static str], &'static [&'static str])> {
    Ok(match platform {
        "linux-x86_64" => (&["cc"], &[]),
        "linux-arm64" => (&["aarch64-linux-gnu-gcc"], &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]),
        "windows-x86_64" => (&["x86_64-w64-mingw32-gcc"], &["WINEDEBUG=-all", "wine"]),
        "macos-arm64" => (&["cc", "-arch", "arm64"], &[]),
        // Rosetta starts by itself.
        "macos-x86_64" => (&["cc", "-arch", "x86_64"], &[]),
        _ => bail!("{platform} is no desktop platform, so its programs cannot be run here"),
    })
}

/// Runs these C tests on a platform's shared library, and holds each to the output that its source promises.
fn c_tests(shell: &Shell, platform: &str, tests: &[&str]) -> Result<()> {
    let (compiler, emulator) = compiler_and_emulator(platform)?;
    let outside = shell.create_temp_dir()?;
    let archive = unpack(shell, platform, outside.path())?;
    let lib = archive.join("lib");
    if platform.starts_with("windows") {
        cmd!(shell, "env {compiler...} -shared tests/consumer/process_prng.c -ladvapi32 -o {lib}/bcryptprimitives.dll")
            .run()?;
    }
    let _wine = shell.push_env("WINEPREFIX", outside.path().join("wine"));
    for test in tests {
        let source = format!("tests/c/{test}.c");
        let program = lib.join(format!("{test}.exe"));
        let compile = cmd!(shell, "env {compiler...} -std=c99 {source} -I{archive}/include -o {program}");
        compile.arg("-L").arg(&lib).args(["-lwendway", "-lm", &format!("-Wl,-rpath,{}", lib.display())]).run()?;
        // Cargo's search path would come before the archive's folder.
        let output = cmd!(shell, "env {emulator...} {program}").env_remove("LD_LIBRARY_PATH").read()?;
        hold_to_promises(&shell.read_file(source)?, "// prints ", &output)
            .with_context(|| format!("{test}, on {platform}"))?;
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
