//! The C# layer: its generated imports and its tests.

use anyhow::{Result, anyhow, ensure};
use xshell::{Shell, cmd};

use crate::{tools, unity};

pub const IMPORTS: &str = "bindings/csharp/Wendway/Native/NativeMethods.g.cs";

pub fn write_imports(shell: &Shell, path: &str) -> Result<()> {
    let builder =
        shell.read_dir("src/ffi")?.iter().fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file);
    shell.write_file(path, "")?;
    builder
        .csharp_namespace("Wendway.Native")
        .csharp_dll_name("wendway")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .generate_csharp_file(shell.current_dir().join(path))
        .map_err(|error| anyhow!("{error}"))
}

pub fn test(shell: &Shell) -> Result<()> {
    write_imports(shell, "target/csharp/NativeMethods.txt")?;
    let is_current = shell.read_file("target/csharp/NativeMethods.txt")? == shell.read_file(IMPORTS)?;
    ensure!(
        is_current && unity::write_metas(shell, &shell.current_dir().join("unity"))? == 0,
        "the C# imports or Unity's .meta files were out of date; run `cargo xtask header`"
    );
    write_samples(shell)?;
    // With an example, the features are those of the tests, whose build of the library then serves.
    cmd!(shell, "cargo build --lib --example tour").run()?;

    let mut dotnet = "dotnet".into();
    if !tools::is_installed(shell, "dotnet") {
        let root = tools::conda(shell, "dotnet", &["dotnet-sdk=8"], "lib/dotnet/dotnet")?.join("lib/dotnet");
        dotnet = root.join("dotnet");
        shell.set_var("DOTNET_ROOT", root);
    }
    ["DOTNET_NOLOGO", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"]
        .iter()
        .for_each(|name| shell.set_var(name, "1"));
    let (root, out) = (shell.current_dir(), "target/csharp/out");
    cmd!(
        shell,
        "{dotnet} build bindings/csharp/Runner --configuration Release --output {out} --disable-build-servers -v:q"
    )
    .run()?;
    cmd!(shell, "{dotnet} format whitespace bindings/csharp --folder --verify-no-changes --exclude {root}/{IMPORTS}")
        .run()?;
    cmd!(shell, "{dotnet} format whitespace unity --folder --verify-no-changes").run()?;
    cmd!(shell, "mcs -r:Facades/netstandard.dll -r:{out}/Wendway.Tests.dll -out:{out}/Runner.exe bindings/csharp/Runner/Program.cs").run()?;
    for (runtime, runner) in [(dotnet, "Runner.dll"), ("mono".into(), "Runner.exe")] {
        cmd!(shell, "{runtime} {out}/{runner} {root}").env("LD_LIBRARY_PATH", root.join("target/debug")).run()?;
        cmd!(shell, "{runtime} {out}/{runner} --without-library").env_remove("LD_LIBRARY_PATH").run()?;
    }
    Ok(())
}

/// Each sample in the manual becomes a test, which fails unless it prints what its comments promise.
fn write_samples(shell: &Shell) -> Result<()> {
    let mut source = String::from("using System;\nnamespace Wendway.Tests {\ninternal static class SampleTests {\n");
    for (number, sample) in tools::samples(shell, &["README.md", "docs/unity.md"], "csharp")?.iter().enumerate() {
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
