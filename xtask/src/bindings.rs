//! The wrappers that are written from the C header.

use anyhow::{Result, anyhow, ensure};
use wendway_bindings::header::Header;
use wendway_bindings::{cpp, csharp, interface};
use xshell::{Shell, cmd};

use crate::unity;

pub const IMPORTS: &str = "bindings/csharp/Wendway/Native/NativeMethods.g.cs";
const GENERATED: &str = "bindings/csharp/Wendway/Generated";

pub fn header(shell: &Shell) -> Result<Header> {
    Ok(Header::parse(&shell.read_file("include/wendway.h")?))
}

/// Writes all that follows from `src/ffi`, and the records of the interfaces.
pub fn write_all(shell: &Shell) -> Result<()> {
    shell.set_var("WENDWAY_BLESS", "1");
    cmd!(shell, "cargo test --test c the_committed_header").run()?;
    let header = header(shell)?;
    shell.write_file("include/wendway.hpp", cpp::write(&header))?;
    cmd!(shell, "clang-format -i include/wendway.hpp").run()?;
    cmd!(shell, "cargo test --test c on_record").run()?;

    write_imports(shell, IMPORTS)?;
    shell.remove_path(GENERATED)?;
    for (name, text) in csharp::write(&header) {
        shell.write_file(format!("{GENERATED}/{name}"), text)?;
    }
    unity::write_metas(shell, &shell.current_dir().join("unity"))?;
    crate::csharp::record_interface(shell)?;
    crate::reference::write(shell)
}

pub fn check_csharp_is_current(shell: &Shell) -> Result<()> {
    let fresh_imports = "target/csharp/NativeMethods.txt";
    write_imports(shell, fresh_imports)?;
    let is_current =
        |(name, text): &(String, String)| shell.read_file(format!("{GENERATED}/{name}")).is_ok_and(|old| old == *text);
    ensure!(
        shell.read_file(fresh_imports)? == shell.read_file(IMPORTS)?
            && csharp::write(&header(shell)?).iter().all(is_current)
            && unity::write_metas(shell, &shell.current_dir().join("unity"))? == 0,
        "the generated C# or Unity's .meta files were out of date; run `cargo xtask header`"
    );
    Ok(())
}

/// Fails unless `facts` has all that is on record in `tests/interfaces` for a language, and nothing else.
pub fn hold_interface(shell: &Shell, language: &str, facts: &str) -> Result<()> {
    let record = shell.current_dir().join(format!("tests/interfaces/{language}.txt"));
    interface::hold(&record, facts, shell.var_os("WENDWAY_BLESS").is_some()).map_err(|error| anyhow!(error))
}

fn write_imports(shell: &Shell, path: &str) -> Result<()> {
    let builder =
        shell.read_dir("src/ffi")?.iter().fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file);
    shell.write_file(path, "")?;
    builder
        .csharp_namespace("Wendway.Native")
        .csharp_dll_name("wendway")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .generate_csharp_file(shell.current_dir().join(path))
        .map_err(|error| anyhow!("{error}"))
}
