//! Holds today's library to the tests of the last release, as a program that was written against that would.

mod exemptions;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use self::exemptions::{EXEMPTIONS, Exemption};
use crate::tools::{self, copy_tree};
use crate::{csharp, godot};

const COMMIT: &str = "3b33429";

/// The programs of its `tests/c`, but for `unload.c`, which is not linked to the library.
const PROGRAMS: [&str; 9] =
    ["api.c", "bad_input.c", "horde.c", "limits.c", "replay.c", "saving.c", "systems.c", "threads.c", "wrapper.cpp"];

pub fn test(shell: &Shell, languages: &[String]) -> Result<()> {
    let release = unpack(shell)?;
    tools::build_library(shell)?;
    let all = ["c", "rust", "csharp", "gdscript"].map(String::from);
    for language in if languages.is_empty() { &all } else { languages } {
        match &language[..] {
            "c" => run_c_and_cpp(shell, &release)?,
            "rust" => compile_rust(shell, &release)?,
            "csharp" => run_csharp(shell, &release)?,
            "gdscript" => run_gdscript(shell, &release)?,
            _ => anyhow::bail!("there are no tests in {language}, only in {}", all.join(", ")),
        }
    }
    Ok(())
}

fn unpack(shell: &Shell) -> Result<PathBuf> {
    shell.remove_path("target/released")?;
    let release = shell.create_dir("target/released")?;
    let archive = cmd!(shell, "git archive --output {release}/sources.tar {COMMIT}").run();
    archive.with_context(|| format!("this needs a clone with commit {COMMIT}; try `git fetch --unshallow`"))?;
    cmd!(shell, "tar -xf {release}/sources.tar -C {release}").run()?;
    for Exemption { file, text, replacement, reason } in EXEMPTIONS {
        let source = shell.read_file(release.join(file))?;
        ensure!(source.contains(text), "the release's {file} has no `{text}` to be exempt from");
        println!("exempt in {file}: `{text}`, as {reason}");
        shell.write_file(release.join(file), source.replace(text, replacement))?;
    }
    Ok(release)
}

/// With the release's headers they are programs that were built then; with today's, sources that are built again.
fn run_c_and_cpp(shell: &Shell, release: &Path) -> Result<()> {
    let (library, program) = (shell.current_dir().join("target/debug"), release.join("program"));
    for headers in [release.join("include"), "include".into()] {
        for name in PROGRAMS {
            let source = release.join("tests/c").join(name);
            let (compiler, standard) = if name.ends_with(".c") { ("cc", "-std=c99") } else { ("c++", "-std=c++17") };
            cmd!(shell, "{compiler} {standard} -I{headers} {source} -o {program} -L{library} -lwendway -lm -pthread")
                .run()?;
            let output = shell.cmd(&program).env("LD_LIBRARY_PATH", &library).read()?;
            tools::hold_to_promises(&shell.read_file(source)?, "// prints ", &output).context(name)?;
        }
    }
    cmd!(shell, "cc -std=c99 -I{release}/include {release}/tests/c/unload.c -o {program} -ldl").run()?;
    Ok(cmd!(shell, "{program} {library}/libwendway.so").env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0").run()?)
}

/// Its tests and examples become a package that depends on today's crate.
fn compile_rust(shell: &Shell, release: &Path) -> Result<()> {
    let manifest = shell.read_file(release.join("Cargo.toml"))?;
    let section = |name: &str| manifest.split(&format!("[{name}]\n")).nth(1).and_then(|rest| rest.split("\n\n").next());
    let dependencies = [section("dependencies"), section("dev-dependencies")].map(Option::unwrap_or_default).join("\n");
    let package = "name = \"wendway-released\"\nedition = \"2024\"\nautolib = false\nbuild = false";
    shell.write_file(
        release.join("Cargo.toml"),
        format!(
            "[package]\n{package}\n[features]\ndefault = [\"threads\"]\nffi = []\nthreads = []\n\
             [dependencies]\nwendway = {{ path = \"../..\" }}\n{dependencies}\n[workspace]\n"
        ),
    )?;
    shell.copy_file("Cargo.lock", release)?;
    Ok(cmd!(shell, "cargo check --quiet --tests --examples --manifest-path {release}/Cargo.toml --target-dir target")
        .run()?)
}

/// Its tests, samples and Unity package are built on today's layer. They compare that with the record of today's ABI.
fn run_csharp(shell: &Shell, release: &Path) -> Result<()> {
    let (layer, library) = ("bindings/csharp/Wendway", shell.current_dir().join("target/debug"));
    shell.remove_path(release.join(layer))?;
    copy_tree(shell, layer, release.join(layer))?;
    shell.copy_file("tests/interfaces/abi.txt", release.join("tests/c"))?;
    let _inside = shell.push_dir(release);
    let dotnet = csharp::build(shell)?;
    Ok(cmd!(shell, "{dotnet} target/csharp/out/Runner.dll {release}").env("LD_LIBRARY_PATH", library).run()?)
}

/// One of its tests wants every class to be named in their folder. Newer classes are named by today's tests.
fn run_gdscript(shell: &Shell, release: &Path) -> Result<()> {
    for test in ["every_method", "sources"] {
        shell.copy_file(format!("godot/tests/{test}.gd"), release.join(format!("godot/tests/newer_{test}.txt")))?;
    }
    godot::run_suites(shell, "quick", &release.join("godot"))
}
