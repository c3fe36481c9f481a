//! The Unity package's `.meta` files. An asset's GUID is a hash of its path, so it is the same in every release.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use crate::platforms::{ALL, UNIVERSAL};

/// Writes those that are missing, and gives how many that were.
pub fn write_metas(shell: &Shell, package: &Path) -> Result<usize> {
    let mut written = 0;
    for entry in walkdir::WalkDir::new(package).min_depth(1) {
        let entry = entry?;
        let asset = entry.path().strip_prefix(package)?.to_string_lossy().replace('\\', "/");
        let meta = package.join(format!("{asset}.meta"));
        // Unity passes over folders that end in a tilde.
        if !asset.ends_with(".meta") && !asset.ends_with('~') && !shell.path_exists(&meta) {
            let guid = xxhash_rust::xxh3::xxh3_128(format!("wendway/{asset}").as_bytes());
            let importer = if entry.file_type().is_dir() {
                "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n".into()
            } else {
                importer(&asset)
            };
            shell.write_file(meta, format!("fileFormatVersion: 2\nguid: {guid:032x}\n{importer}"))?;
            written += 1;
        }
    }
    Ok(written)
}

fn importer(asset: &str) -> String {
    let name = match asset.rsplit('.').next() {
        Some("cs") => "MonoImporter",
        Some("asmdef") => "AssemblyDefinitionImporter",
        Some("json") => "PackageManifestImporter",
        Some("md" | "txt") => "TextScriptImporter",
        _ => "DefaultImporter",
    };
    let platform =
        ALL.iter().chain([&UNIVERSAL]).find(|platform| asset.starts_with(&format!("Plugins/{}/", platform.name)));
    let Some((group, target, cpu, editor)) = platform.and_then(|platform| platform.unity) else {
        return format!("{name}:\n  externalObjects: {{}}\n");
    };
    let entry = |first: &str, is_enabled: bool, settings: String| {
        format!(
            "  - first:\n      {first}\n    second:\n      enabled: {}\n      settings:{settings}\n",
            u8::from(is_enabled)
        )
    };
    let in_editor = format!(
        "\n        CPU: {cpu}\n        DefaultValueInitialized: true\n        OS: {}",
        editor.unwrap_or("AnyOS")
    );
    [
        "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  isPreloaded: 0\n  platformData:\n".into(),
        entry("Any: ", false, " {}".into()),
        entry("Editor: Editor", editor.is_some(), in_editor),
        entry(&format!("{group}: {target}"), true, format!("\n        CPU: {cpu}")),
    ]
    .concat()
}
