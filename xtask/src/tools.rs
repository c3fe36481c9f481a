//! Finding, and where possible installing, the programs that the tasks need.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn is_installed(shell: &Shell, program: &str) -> bool {
    cmd!(shell, "{program} --version").quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// Builds the library into `target/debug`.
pub fn build_library(shell: &Shell) -> Result<()> {
    // With an example, the features are those of the tests, whose build of the library then serves.
    Ok(cmd!(shell, "cargo build --lib --example tour").run()?)
}

/// The folder of the benchmark maps.
pub fn data(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("WENDWAY_DATA").unwrap_or("../shared/data".into()))
}

fn cache(shell: &Shell) -> Result<PathBuf> {
    let in_home = || shell.var_os("HOME").map(|home| Path::new(&home).join(".cache"));
    Ok(shell.var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(in_home).context("HOME is not set")?.join("wendway"))
}

/// An environment of conda-forge packages, made once. `proof` is a file that a finished one has.
pub fn conda(shell: &Shell, name: &str, packages: &[&str], proof: &str) -> Result<PathBuf> {
    let prefix = cache(shell)?.join(name);
    if !shell.path_exists(prefix.join(proof)) {
        let create = cmd!(shell, "micromamba create -y -q -p {prefix} -c conda-forge {packages...}");
        create.run().with_context(|| format!("install {name}, or micromamba so that it can be fetched"))?;
    }
    Ok(prefix)
}

/// The path of `dotnet`, for which the shell is then set up.
pub fn dotnet(shell: &Shell) -> Result<PathBuf> {
    for name in ["DOTNET_NOLOGO", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] {
        shell.set_var(name, "1");
    }
    if is_installed(shell, "dotnet") {
        return Ok("dotnet".into());
    }
    let root = conda(shell, "dotnet", &["dotnet-sdk=8"], "lib/dotnet/dotnet")?.join("lib/dotnet");
    shell.set_var("DOTNET_ROOT", &root);
    Ok(root.join("dotnet"))
}

/// The search path with Emscripten, Node and a Rust that has its standard library's sources in front.
pub fn web_path(shell: &Shell) -> Result<std::ffi::OsString> {
    let packages = ["emscripten=4.0.9", "rust=1.94.0", "rust-src=1.94.0"];
    path_with(shell, &conda(shell, "web", &packages, "bin/emcc")?.join("bin"))
}

/// The folder of programs of a Python environment that has these PyPI packages.
pub fn python(shell: &Shell, packages: &[&str]) -> Result<PathBuf> {
    let environment = cache(shell)?.join("python");
    if !shell.path_exists(environment.join("bin/pip")) {
        cmd!(shell, "python3 -m venv {environment}").run()?;
    }
    cmd!(shell, "{environment}/bin/pip install -q --disable-pip-version-check {packages...}").run()?;
    Ok(environment.join("bin"))
}

/// The search path with a folder in front.
pub fn path_with(shell: &Shell, folder: &Path) -> Result<std::ffi::OsString> {
    let path = shell.var_os("PATH").unwrap_or_default();
    Ok(std::env::join_paths([folder.to_owned()].into_iter().chain(std::env::split_paths(&path)))?)
}

/// Copies a folder's files, and those of its folders, into another.
pub fn copy_tree(shell: &Shell, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let from = shell.current_dir().join(from);
    for entry in walkdir::WalkDir::new(&from) {
        let entry = entry?;
        if entry.file_type().is_file() {
            shell.write_file(
                to.as_ref().join(entry.path().strip_prefix(&from)?),
                shell.read_binary_file(entry.path())?,
            )?;
        }
    }
    Ok(())
}

/// The pages whose samples are whole programs. A tutorial's needs its scene.
pub fn manual(shell: &Shell) -> Result<Vec<PathBuf>> {
    let is_topic = |page: &PathBuf| {
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".md") && !name.starts_with("tutorial-")
    };
    let readmes = ["godot/addons/wendway/README.md", "README.md"].map(PathBuf::from);
    Ok(readmes.into_iter().chain(shell.read_dir("docs")?.into_iter().filter(is_topic)).collect())
}

/// The code samples of one language in these pages.
pub fn samples(shell: &Shell, pages: &[impl AsRef<Path> + Debug], language: &str) -> Result<Vec<String>> {
    let text = pages.iter().map(|page| shell.read_file(page)).collect::<Result<String, _>>()?;
    let samples = text
        .split(&format!("```{language}\n"))
        .skip(1)
        .filter_map(|rest| rest.split("```").next().map(String::from))
        .collect::<Vec<_>>();
    anyhow::ensure!(!samples.is_empty(), "{pages:?} have no {language} sample");
    Ok(samples)
}

/// Holds a program's output to the comments in its source that start with `marker`.
pub fn hold_to_promises(source: &str, marker: &str, output: &str) -> Result<()> {
    for (_, promised) in source.lines().filter_map(|line| line.split_once(marker)) {
        anyhow::ensure!(output.lines().any(|line| line == promised), "it did not print {promised}:\n{output}");
    }
    Ok(())
}
