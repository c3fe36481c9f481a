//! The test of the addon's C# classes. The Godot that the other tests use has no .NET, so they run against a stand-in.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

const OUT: &str = "target/csharp/godot";

pub fn test(shell: &Shell) -> Result<()> {
    let dotnet = tools::dotnet(shell)?;
    let sample = tools::samples(shell, &["docs/godot-csharp.md"], "cs")?.concat();
    // As in a new Godot project.
    shell.write_file("target/csharp/godot-sample/Sample.cs", format!("#nullable disable\n{sample}"))?;
    cmd!(shell, "{dotnet} build bindings/csharp/GodotCheck --output {OUT} --disable-build-servers -v:q").run()?;
    Ok(cmd!(shell, "{dotnet} {OUT}/GodotCheck.dll tests/interfaces/godot.txt").run()?)
}
