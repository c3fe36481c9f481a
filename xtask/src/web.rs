//! The tests of the builds for the web.

use std::path::Path;

use anyhow::Result;
use wendway_bindings::abi;
use xshell::{Cmd, Shell, cmd};

use crate::platforms::{Platform, WEB, WEB_WITH_THREADS};
use crate::test_dist::C_TESTS;
use crate::{bindings, playground, tools};

pub fn test(shell: &Shell) -> Result<()> {
    for platform in [&WEB, &WEB_WITH_THREADS] {
        platform.build(shell)?;
        check_side_module(shell, platform)?;
        for test in C_TESTS {
            let source = format!("tests/c/{test}.c");
            tools::hold_to_promises(&shell.read_file(&source)?, "// prints ", &run(shell, platform, source.as_ref())?)?;
        }
    }
    run(shell, &WEB_WITH_THREADS, "tests/c/threads.c".as_ref())?;

    let layouts = Path::new("target/web/layouts.c");
    shell.write_file(layouts, abi::layout_program(&bindings::header(shell)?))?;
    bindings::hold_interface(shell, "abi32", &run(shell, &WEB, layouts)?)?;
    playground::test(shell)
}

/// Loads the Godot extension into a program that, like Godot's templates, has no exceptions. That is no test of it in Godot.
fn check_side_module(shell: &Shell, platform: &Platform) -> Result<()> {
    let (module, path) = (platform.folder(shell).join(platform.godot), tools::web_path(shell)?);
    let host = shell.create_dir("target/web")?.join("host.cjs");
    let threads = platform.has_web_threads().then_some("-pthread");
    let flags = "-O1 -sMAIN_MODULE=2 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sNODERAWFS -sAUTOLOAD_DYLIBS=0".split(' ');
    cmd!(shell, "env emcc tests/consumer/side_module_host.c {module} {flags...} {threads...} -o {host}")
        .env("PATH", &path)
        .run()?;
    Ok(cmd!(shell, "env node {host} {module}").env("PATH", &path).run()?)
}

/// Emscripten's, linking with a platform's library as a user would.
pub fn compiler<'a>(shell: &'a Shell, platform: &Platform) -> Result<Cmd<'a>> {
    let (library, flags) = (platform.folder(shell).join(platform.files[0]), platform.system_libraries.split(' '));
    Ok(cmd!(shell, "env emcc -O1 -Iinclude {library} {flags...}").env("PATH", tools::web_path(shell)?))
}

/// Runs a C program under Node, and gives what it prints.
fn run(shell: &Shell, platform: &Platform, source: &Path) -> Result<String> {
    let program = shell.create_dir("target/web")?.join("test.cjs");
    // A thread starts only once the main one has yielded, so `main` gets one of its own.
    let threads = platform.has_web_threads().then_some("-sPROXY_TO_PTHREAD");
    compiler(shell, platform)?.arg(source).arg("-sEXIT_RUNTIME").args(threads).arg("-o").arg(&program).run()?;
    Ok(cmd!(shell, "env node {program}").env("PATH", tools::web_path(shell)?).read()?)
}
