//! The project's chores: `cargo xtask <task>`.

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask <task>

  test                   run all tests, and those on the benchmark maps if the maps are there
  compare [SECTION...]   measure against the peers, and print the tables of docs/performance.md
  header                 write include/wendway.h again after a change to src/ffi";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("test", [])) => {
            let data = shell.var_os("WENDWAY_DATA").unwrap_or("../shared/data".into());
            let with_maps = shell.path_exists(data).then_some("--include-ignored");
            cmd!(shell, "cargo test -- {with_maps...}").run()?
        }
        Some(("compare", sections)) => {
            cmd!(shell, "cargo run --release --package wendway-compare -- {sections...}").run()?
        }
        Some(("header", [])) => {
            cmd!(shell, "cargo test --test c the_committed_header").env("WENDWAY_BLESS", "1").run()?;
            cmd!(shell, "cargo test --test c the_abi").env("WENDWAY_BLESS", "1").run()?
        }
        _ => bail!(USAGE),
    }
    Ok(())
}
