//! The tests of the C# layer.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use wendway_bindings::spy;
use xshell::{Shell, cmd};

use crate::{bindings, tools};

const OUT: &str = "target/csharp/out";

pub fn test(shell: &Shell) -> Result<()> {
    bindings::check_csharp_is_current(shell)?;
    tools::build_library(shell)?;
    let spy_calls = write_spy_calls(shell)?;
    let dotnet = build(shell)?;
    hold_interface(shell, &dotnet)?;

    let (root, imports) = (shell.current_dir(), bindings::IMPORTS);
    cmd!(shell, "{dotnet} format whitespace bindings/csharp --folder --verify-no-changes --exclude {root}/{imports}")
        .run()?;
    cmd!(shell, "{dotnet} format whitespace unity --folder --verify-no-changes").run()?;
    cmd!(shell, "mcs -r:Facades/netstandard.dll -r:{OUT}/Wendway.Tests.dll -out:{OUT}/Runner.exe bindings/csharp/Runner/Program.cs").run()?;
    let spy = build_spy(shell)?;
    for (runtime, runner) in [(dotnet, "Runner.dll"), ("mono".into(), "Runner.exe")] {
        cmd!(shell, "{runtime} {OUT}/{runner} {root}").env("LD_LIBRARY_PATH", root.join("target/debug")).run()?;
        cmd!(shell, "{runtime} {OUT}/{runner} --without-library").env_remove("LD_LIBRARY_PATH").run()?;
        let called = cmd!(shell, "{runtime} {OUT}/{runner} --spy").env("LD_LIBRARY_PATH", &spy).read()?;
        spy_calls.check(&called).map_err(|error| anyhow!(error))?;
    }
    Ok(())
}

pub fn record_interface(shell: &Shell) -> Result<()> {
    write_spy_calls(shell)?;
    let dotnet = build(shell)?;
    hold_interface(shell, &dotnet)
}

fn hold_interface(shell: &Shell, dotnet: &Path) -> Result<()> {
    bindings::hold_interface(shell, "csharp", &cmd!(shell, "{dotnet} {OUT}/Runner.dll --interface").read()?)
}

/// Builds the layer and its tests, and gives the path of `dotnet`.
fn build(shell: &Shell) -> Result<PathBuf> {
    let dotnet = tools::dotnet(shell)?;
    write_samples(shell)?;
    write_unity_scripts(shell)?;
    cmd!(
        shell,
        "{dotnet} build bindings/csharp/Runner --configuration Release --output {OUT} --disable-build-servers -v:q"
    )
    .run()?;
    Ok(dotnet)
}

fn write_spy_calls(shell: &Shell) -> Result<spy::Caller> {
    let caller = spy::csharp_caller(&bindings::header(shell)?, &shell.read_file("tests/interfaces/csharp.txt")?);
    shell.write_file("target/csharp/samples/SpyCalls.cs", &caller.source)?;
    Ok(caller)
}

/// Gives the folder in which the spy goes by the library's name.
fn build_spy(shell: &Shell) -> Result<PathBuf> {
    let folder = shell.create_dir("target/csharp/spy")?;
    shell.write_file(folder.join("spy.c"), spy::library(&bindings::header(shell)?))?;
    cmd!(shell, "cc -shared -fPIC -Iinclude {folder}/spy.c -o {folder}/libwendway.so").run()?;
    Ok(folder)
}

/// Each sample in the manual becomes a test, which fails unless it prints what its comments promise.
fn write_samples(shell: &Shell) -> Result<()> {
    let mut source = String::from("using System;\nnamespace Wendway.Tests {\ninternal static class SampleTests {\n");
    for (number, sample) in tools::samples(shell, &tools::manual(shell)?, "csharp")?.iter().enumerate() {
        let promised: String = sample
            .lines()
            .filter_map(|line| line.split_once("// prints "))
            .map(|line| format!("{}\\n", line.1))
            .collect();
        source += &format!(
            "public static void Sample{number}() {{\nvar Console = new System.IO.StringWriter();\n{sample}\nSuite.Expect(Console.ToString() == \"{promised}\", Console.ToString());\n}}\n"
        );
    }
    Ok(shell.write_file("target/csharp/samples/Samples.cs", source + "}\n}\n")?)
}

/// The manual's `cs` blocks are whole scripts for Unity, which can only be compiled.
fn write_unity_scripts(shell: &Shell) -> Result<()> {
    let folder = Path::new("target/csharp/unity-scripts");
    shell.remove_path(folder)?;
    for (number, script) in
        tools::samples(shell, &["docs/unity.md", "docs/from-navmesh-agent.md"], "cs")?.iter().enumerate()
    {
        shell.write_file(folder.join(format!("Script{number}.cs")), script)?;
    }
    Ok(())
}
