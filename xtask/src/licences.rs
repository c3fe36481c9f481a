//! The licence texts of the crates that end up in a library.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Writes our two licences and those of the crates that `manifest` links into a folder.
pub fn write(shell: &Shell, manifest: &str, folder: &Path) -> Result<()> {
    let tree =
        cmd!(shell, "cargo tree --manifest-path {manifest} --edges normal,no-proc-macro --prefix none").read()?;
    let linked: BTreeSet<(&str, &str)> = tree
        .lines()
        .filter_map(|line| line.split_once(" v"))
        .map(|(name, rest)| (name, rest.split(' ').next().unwrap_or(rest)))
        .collect();
    let metadata: serde_json::Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --format-version 1 --manifest-path {manifest}").read()?)?;
    let mut text = String::from(
        "These crates are linked into Wendway, with Rust's standard library (MIT OR Apache-2.0).\nThe source of each is published on crates.io.\n\n",
    );
    let mut users = BTreeMap::<String, Vec<&str>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| package[key].as_str().unwrap_or_default());
        if linked.contains(&(name, version)) && !package["source"].is_null() {
            text += &format!("{name} {version}: {licence}\n");
            for file in shell.read_dir(Path::new(manifest).with_file_name(""))? {
                let file_name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
                if file.is_file() && ["LICENSE", "COPYRIGHT", "NOTICE"].iter().any(|start| file_name.starts_with(start))
                {
                    users.entry(shell.read_file(file)?).or_default().push(name);
                }
            }
        }
    }
    users
        .iter()
        .for_each(|(licence, crates)| text += &format!("\n======== {} ========\n\n{licence}", crates.join(", ")));
    shell.write_file(folder.join("THIRD-PARTY.txt"), text)?;
    ["LICENSE-MIT", "LICENSE-APACHE"].iter().try_for_each(|file| Ok(shell.copy_file(file, folder)?))
}
