//! The project's chores: `cargo xtask <task>`.

mod bindings;
mod csharp;
mod dist;
mod fuzz;
mod godot;
mod godot_csharp;
mod licences;
mod platforms;
mod playground;
mod reference;
mod test_dist;
mod tools;
mod unity;
mod web;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask <task>

  test                   run the Rust, C and C++ tests, and those on the benchmark maps if the maps are there
  test-csharp            run the C# tests under .NET and Mono, and compile the Unity package
  test-godot [--release] run the GDScript tests in Godot, and the packaged addon in an exported game
  test-web               run the C tests under Node, with and without threads, and drive the playground in Chromium
  test-phones            compile the static library for Android and iOS, unoptimised
  test-dist              use what `dist` made from outside the checkout, under Wine and under qemu
  test-replay PLATFORM...
                         play the recorded game on the desktop libraries that `dist` made
  lint-godot             format and lint the Godot extension and every GDScript file
  lint-python            format, lint and type-check the benchmarks' Python
  lint-playground        format and lint the playground
  playground             build the playground into target/playground, and serve it
  compare [SECTION...]   measure against the peers, and print the tables that docs/performance.md draws on
  screenshots            draw the Godot demos and editor into docs/pictures
  fuzz TARGET SECONDS    fuzz map_text, save, turns, calls or streaming
  header                 after a change to src/ffi, write the C and C++ headers, the C# layer and their records again
  reference              after a change to the addon's or the C# layer's comments, write their references and the addon's C# classes again
  dist [PLATFORM...]     build the release into dist/; with --package-only, from the libraries built before";

fn main() -> Result<()> {
    let shell = &Shell::new()?;
    shell.change_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("it lies in the checkout"));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("test", [])) => test(shell),
        Some(("test-csharp", [])) => csharp::test(shell),
        Some(("test-godot", [])) => godot::test(shell, "quick"),
        Some(("test-godot", [flag])) if flag == "--release" => godot::test(shell, "release"),
        Some(("test-web", [])) => web::test(shell),
        Some(("test-phones", [])) => platforms::compile_for_phones(shell),
        Some(("test-dist", [])) => test_dist::run(shell),
        Some(("test-replay", platforms)) => test_dist::replay(shell, platforms),
        Some(("lint-godot", [])) => godot::lint(shell),
        Some(("lint-python", [])) => lint_python(shell),
        Some(("lint-playground", [])) => playground::lint(shell),
        Some(("playground", [])) => playground::serve(shell),
        Some(("compare", sections)) => compare(shell, sections),
        Some(("screenshots", [])) => godot::screenshots(shell),
        Some(("fuzz", [target, seconds])) => fuzz::run(shell, target, seconds),
        Some(("header", [])) => bindings::write_all(shell),
        Some(("reference", [])) => reference::write(shell).and_then(|()| reference::check(shell)),
        Some(("dist", platforms)) => dist::run(shell, platforms),
        _ => bail!(USAGE),
    }
}

/// Tests that need the maps or valgrind are reported as ignored without them.
fn test(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo test --quiet --profile xtask --package wendway-bindings").run()?;
    reference::check(shell)?;
    let has_valgrind = tools::is_installed(shell, "valgrind");
    if shell.path_exists(tools::data(shell)) {
        let skipped = if has_valgrind { &[][..] } else { &["--skip", "valgrind"] };
        return Ok(cmd!(shell, "cargo test -- --include-ignored {skipped...}").run()?);
    }
    cmd!(shell, "cargo test").run()?;
    if has_valgrind {
        cmd!(shell, "cargo test --test c valgrind -- --ignored").run()?;
    }
    Ok(())
}

/// The section `gdscript` runs inside Godot, and the others in the benchmark crate.
fn compare(shell: &Shell, sections: &[String]) -> Result<()> {
    let (in_godot, native): (Vec<_>, Vec<_>) = sections.iter().partition(|section| *section == "gdscript");
    if sections.is_empty() || native.iter().any(|section| *section == "peers") {
        shell.set_var("PYTHON", tools::python(shell, &["tcod"])?.join("python"));
        shell.set_var("GODOT", godot::editor(shell)?);
    }
    if sections.is_empty() || !native.is_empty() {
        cmd!(shell, "cargo run --release --package wendway-compare -- {native...}").run()?;
    }
    if sections.is_empty() || !in_godot.is_empty() { godot::compare(shell) } else { Ok(()) }
}

fn lint_python(shell: &Shell) -> Result<()> {
    let tools = tools::python(shell, &["ruff", "mypy", "tcod"])?;
    cmd!(shell, "{tools}/ruff format --no-cache --line-length 120 --check benches/scripts").run()?;
    cmd!(shell, "{tools}/ruff check --no-cache benches/scripts").run()?;
    Ok(cmd!(shell, "{tools}/mypy --strict --cache-dir target/mypy benches/scripts").run()?)
}
