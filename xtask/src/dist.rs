//! The release: a C archive for each platform, the Godot addon and the Unity package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::platforms::{self, ALL, Platform};
use crate::tools::{VERSION, copy_tree};
use crate::{licences, unity};

pub fn run(shell: &Shell, arguments: &[String]) -> Result<()> {
    let named = |name: &String| {
        ALL.iter().find(|platform| platform.name == name).with_context(|| {
            format!("there is no platform {name}; choose from {:?}", ALL.map(|platform| platform.name))
        })
    };
    let wanted: Vec<&Platform> = match arguments {
        [] => ALL.iter().filter(|platform| !platform.is_phone()).collect(),
        [only] if only == "--package-only" => Vec::new(),
        names => names.iter().map(named).collect::<Result<_>>()?,
    };
    wanted.iter().try_for_each(|platform| platform.build(shell))?;
    let is_included = |platform: &&Platform| {
        if wanted.is_empty() {
            shell.path_exists(platform.folder(shell))
        } else {
            wanted.iter().any(|other| other.name == platform.name)
        }
    };
    let built: Vec<&Platform> = ALL.iter().filter(is_included).collect();
    ensure!(!built.is_empty(), "target/libraries holds no libraries");

    shell.remove_path("dist")?;
    let dist = shell.create_dir("dist")?;
    built.iter().try_for_each(|platform| c_archive(shell, platform, &dist))?;
    let built = platforms::for_engines(shell, &built)?;
    let extensions: Vec<_> =
        built.iter().map(|platform| (platform.name, platform.folder(shell).join(platform.godot))).collect();
    godot_addon(shell, &extensions, &dist)?;
    unity_package(shell, &built, &dist)?;
    let mut sums = String::new();
    for file in shell.read_dir(&dist)? {
        let sum: String =
            Sha256::digest(shell.read_binary_file(&file)?).iter().map(|byte| format!("{byte:02x}")).collect();
        sums += &format!("{sum}  {}\n", file.file_name().unwrap_or_default().display());
    }
    print!("{sums}");
    Ok(shell.write_file(dist.join("SHA256SUMS"), sums)?)
}

fn zip(shell: &Shell, from: &Path, archive: &Path) -> Result<()> {
    let _from = shell.push_dir(from);
    Ok(cmd!(shell, "zip -qr {archive} .").run()?)
}

fn c_archive(shell: &Shell, platform: &Platform, dist: &Path) -> Result<()> {
    let (stage, name) = (shell.create_temp_dir()?, format!("wendway-{VERSION}-{}", platform.name));
    let root = stage.path().join(&name);
    copy_tree(shell, "include", root.join("include"))?;
    copy_tree(shell, "examples/c", root.join("examples"))?;
    for file in shell.read_dir("bindings/cmake")?.into_iter().chain(shell.read_dir("bindings/pkg-config")?) {
        let text = shell
            .read_file(&file)?
            .replace("@VERSION@", VERSION)
            .replace("@SYSTEM_LIBRARIES@", platform.system_libraries);
        let folder =
            if file.extension().is_some_and(|kind| kind == "pc") { "lib/pkgconfig" } else { "lib/cmake/wendway" };
        shell.write_file(root.join(folder).join(file.file_name().unwrap_or_default()), text)?;
    }
    platform.files.iter().try_for_each(|file| shell.copy_file(platform.folder(shell).join(file), root.join("lib")))?;
    licences::write(shell, "Cargo.toml", &root)?;
    zip(shell, stage.path(), &dist.join(name + ".zip"))
}

/// Zips the addon with these platforms' extensions into a folder, and gives the file.
pub fn godot_addon(shell: &Shell, extensions: &[(&str, PathBuf)], dist: &Path) -> Result<PathBuf> {
    let (stage, archive) = (shell.create_temp_dir()?, dist.join(format!("wendway-{VERSION}-godot.zip")));
    let addon = stage.path().join("addons/wendway");
    copy_tree(shell, "godot/addons/wendway", &addon)?;
    for (platform, extension) in extensions {
        shell.copy_file(extension, shell.create_dir(addon.join("bin").join(platform))?)?;
    }
    // Godot takes every library that is listed to be there.
    let is_held = |line: &&str| match line.split_once("\"res://") {
        Some((_, path)) => shell.path_exists(stage.path().join(path.trim_end_matches('"'))),
        None => true,
    };
    let manifest = addon.join("wendway.gdextension");
    let held: String = shell.read_file(&manifest)?.lines().filter(is_held).map(|line| format!("{line}\n")).collect();
    shell.write_file(manifest, held)?;
    licences::write(shell, "godot/Cargo.toml", &addon)?;
    zip(shell, stage.path(), &archive).map(|()| archive)
}

fn unity_package(shell: &Shell, platforms: &[&Platform], dist: &Path) -> Result<()> {
    let stage = shell.create_temp_dir()?;
    let (stage, package) = (stage.path(), stage.path().join("package"));
    copy_tree(shell, "unity", &package)?;
    copy_tree(shell, "bindings/csharp/Wendway", package.join("Core"))?;
    shell.remove_path(package.join("Core/Wendway.csproj"))?;
    shell.copy_file("docs/unity.md", package.join("README.md"))?;
    for platform in platforms.iter().filter(|platform| platform.unity.is_some()) {
        shell.copy_file(
            platform.folder(shell).join(platform.files[0]),
            shell.create_dir(package.join("Plugins").join(platform.name))?,
        )?;
    }
    licences::write(shell, "Cargo.toml", &package)?;
    unity::write_metas(shell, &package)?;
    Ok(cmd!(shell, "tar -czf {dist}/wendway-{VERSION}-unity.tgz -C {stage} package").run()?)
}
