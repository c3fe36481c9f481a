//! Imports point down the list of layers in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Lowest first. Folders that share a layer do not use each other. Every other module is support, below them all.
const LAYERS: [&[&str]; 10] = [
    &["level"],
    &["links"],
    &["search"],
    &["grid"],
    &["bake", "query"],
    &["graph", "character"],
    &["follower", "swarm", "delivery", "desire", "waypoints", "convoy", "pawns", "rooms"],
    &["sync"],
    &["ffi"],
    &["lib"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// Each file's path, the top module that it belongs to, and its code without comments or tests.
fn sources() -> Vec<(PathBuf, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap()).file_stem().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<_> = lines.map(|line| line.split("//").next().unwrap()).collect();
        (path.clone(), top.to_str().unwrap().to_owned(), code.join("\n"))
    };
    files_in(&root).into_iter().filter(|path| !path.ends_with("tests.rs")).map(read).collect()
}

fn first_word(code: &str) -> &str {
    code.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The modules and public types that some code names from the crate's root.
fn named_from_the_root(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(first_word).collect(),
        None => vec![first_word(rest)],
    })
}

#[test]
fn imports_point_down() {
    let sources = sources();
    let mut homes = BTreeMap::new();
    for (_, module, code) in &sources {
        homes.insert(module.as_str(), module);
        for opening in ["\npub struct ", "\n    pub struct ", "\npub enum "] {
            homes.extend(code.split(opening).skip(1).map(|rest| (first_word(rest), module)));
        }
    }
    let (mut upward, mut count) = (Vec::new(), 0);
    for (path, module, code) in &sources {
        for (name, &home) in named_from_the_root(code).filter_map(|name| homes.get_key_value(name)) {
            let is_down = layer_of(home) < layer_of(module) || layer_of(home).is_none();
            if home != module && !is_down {
                upward.push(format!("{} uses {name} of {home}", path.display()));
            }
            count += 1;
        }
    }
    assert!(count > 1000, "only {count} imports were understood");
    assert!(upward.is_empty(), "{upward:#?}");
}
