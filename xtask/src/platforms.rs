//! The platforms of a release, and how each one's libraries are built.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::tools;

pub struct Platform {
    pub name: &'static str,
    triple: &'static str,
    /// The C library's files, the one that Unity loads first.
    pub files: &'static [&'static str],
    pub godot: &'static str,
    /// What a program that links the static library needs too.
    pub system_libraries: &'static str,
    /// Unity's build group, target and processor, and the editor that loads it. It has no desktop Linux on arm64.
    pub unity: Option<(&'static str, &'static str, &'static str, Option<&'static str>)>,
}

const LINUX: Platform = Platform {
    name: "linux-x86_64",
    triple: "x86_64-unknown-linux-gnu",
    files: &["libwendway.so", "libwendway.a"],
    godot: "libwendway_godot.so",
    system_libraries: "-lm -lpthread -ldl",
    unity: Some(("Standalone", "Linux64", "x86_64", Some("Linux"))),
};

const MACOS: Platform = Platform {
    name: "macos-x86_64",
    triple: "x86_64-apple-darwin",
    files: &["libwendway.dylib", "libwendway.a"],
    godot: "libwendway_godot.dylib",
    system_libraries: "",
    unity: None,
};

/// Both engines export one application for both processors, so they get both libraries in one file.
pub const UNIVERSAL: Platform =
    Platform { name: "macos", unity: Some(("Standalone", "OSXUniversal", "AnyCPU", Some("OSX"))), ..MACOS };

const ANDROID: Platform = Platform {
    name: "android-arm64",
    triple: "aarch64-linux-android",
    system_libraries: "-lm -ldl",
    unity: Some(("Android", "Android", "ARM64", None)),
    ..LINUX
};

pub const WEB: Platform = Platform {
    name: "web",
    triple: "wasm32-unknown-emscripten",
    files: &["libwendway.a"],
    godot: "wendway_godot.wasm",
    system_libraries: "-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB",
    unity: Some(("WebGL", "WebGL", "AnyCPU", None)),
};

pub const WEB_WITH_THREADS: Platform = Platform {
    name: "web-threads",
    system_libraries: "-pthread -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB",
    unity: None,
    ..WEB
};

pub const ALL: [Platform; 11] = [
    LINUX,
    Platform { name: "linux-arm64", triple: "aarch64-unknown-linux-gnu", unity: None, ..LINUX },
    Platform {
        name: "windows-x86_64",
        triple: "x86_64-pc-windows-gnu",
        files: &["wendway.dll", "libwendway.dll.a", "libwendway.a"],
        godot: "wendway_godot.dll",
        system_libraries: "-lntdll -luserenv -lws2_32",
        unity: Some(("Standalone", "Win64", "x86_64", Some("Windows"))),
    },
    MACOS,
    Platform { name: "macos-arm64", triple: "aarch64-apple-darwin", ..MACOS },
    WEB,
    WEB_WITH_THREADS,
    ANDROID,
    Platform {
        name: "android-arm32",
        triple: "armv7-linux-androideabi",
        unity: Some(("Android", "Android", "ARMv7", None)),
        ..ANDROID
    },
    Platform {
        name: "android-x86_64",
        triple: "x86_64-linux-android",
        unity: Some(("Android", "Android", "X86_64", None)),
        ..ANDROID
    },
    Platform {
        name: "ios-arm64",
        triple: "aarch64-apple-ios",
        files: &["libwendway.a"],
        unity: Some(("iPhone", "iOS", "ARM64", None)),
        ..MACOS
    },
];

/// The platforms as the engines' packages have them.
pub fn for_engines<'a>(shell: &Shell, built: &[&'a Platform]) -> Result<Vec<&'a Platform>> {
    let (slices, mut platforms): (Vec<&Platform>, Vec<_>) =
        built.iter().partition(|platform| platform.name.starts_with("macos"));
    if !slices.is_empty() {
        for file in [UNIVERSAL.files[0], UNIVERSAL.godot] {
            let mut library = fat_macho::FatWriter::new();
            slices.iter().try_for_each(|slice| library.add_file(slice.folder(shell).join(file)))?;
            library.write_to_file(shell.create_dir(UNIVERSAL.folder(shell))?.join(file))?;
        }
        platforms.push(&UNIVERSAL);
    }
    Ok(platforms)
}

/// Shows that their static libraries compile, which takes no linker and so no kit.
pub fn compile_for_phones(shell: &Shell) -> Result<()> {
    for phone in ALL.iter().filter(|platform| platform.is_phone()) {
        let cargo = phone.static_library_from_source(shell)?;
        cargo.args(["--profile", "xtask", "--locked", "--lib", "--target-dir", C_LIBRARIES]).run()?;
    }
    Ok(())
}

/// Cargo runs one build at a time in a folder.
const C_LIBRARIES: &str = "target/cross-c";
const EXTENSIONS: &str = "target/cross-godot";

fn for_release<'a>(cargo: Cmd<'a>, folder: &str) -> Cmd<'a> {
    cargo.args(["--release", "--locked", "--lib", "--target-dir", folder]).env("CARGO_PROFILE_RELEASE_STRIP", "true")
}

impl Platform {
    /// Where its built libraries are kept.
    pub fn folder(&self, shell: &Shell) -> PathBuf {
        shell.current_dir().join("target/libraries").join(self.name)
    }

    /// Its shared libraries need its maker's kit, so it is built only when it is named.
    pub fn is_phone(&self) -> bool {
        matches!(self.system(), "android" | "ios")
    }

    fn system(&self) -> &str {
        self.name.split('-').next().unwrap_or_default()
    }

    /// Each of its two builds leaves a core idle for minutes, so they run side by side.
    pub fn build(&self, shell: &Shell) -> Result<()> {
        let cargo = if self.system() == "web" { self.side_module(shell)? } else { self.cargo(shell)? };
        let cargo = for_release(cargo.args(["--manifest-path", "godot/Cargo.toml"]), EXTENSIONS);
        let mut extension = std::process::Command::from(cargo).spawn()?;
        let (library, status) = (self.build_c_library(shell), extension.wait()?);
        ensure!(status.success(), "the Godot extension for {} did not build", self.name);
        library.and_then(|()| self.keep(shell, EXTENSIONS, &[self.godot]))
    }

    pub fn build_c_library(&self, shell: &Shell) -> Result<()> {
        let cargo = match self.system() {
            "web" => self.static_library_from_source(shell)?.env("RUSTFLAGS", self.web_features()),
            // Cargo optimises across crates only when it builds no Rust library beside it.
            "linux" => {
                self.cargo(shell)?.args(["--crate-type", "cdylib,staticlib"]).env("CARGO_PROFILE_RELEASE_LTO", "fat")
            }
            _ => self.cargo(shell)?,
        };
        for_release(cargo, C_LIBRARIES).run()?;
        self.keep(shell, C_LIBRARIES, self.files)
    }

    fn keep(&self, shell: &Shell, built_in: &str, files: &[&str]) -> Result<()> {
        let (folder, triple) = (shell.create_dir(self.folder(shell))?, self.triple);
        Ok(files.iter().try_for_each(|file| shell.copy_file(format!("{built_in}/{triple}/release/{file}"), &folder))?)
    }

    pub fn has_web_threads(&self) -> bool {
        self.name == WEB_WITH_THREADS.name
    }

    fn web_features(&self) -> String {
        format!("-Ctarget-feature=+simd128{}", if self.has_web_threads() { ",+atomics" } else { "" })
    }

    /// Godot's web templates are built without exceptions, and refuse a module that has any.
    fn side_module<'a>(&self, shell: &'a Shell) -> Result<Cmd<'a>> {
        let flags = "-Cpanic=abort -Zemscripten-wasm-eh=false -Cllvm-args=-enable-emscripten-cxx-exceptions=0 \
                     -Zdefault-visibility=hidden -Zlink-native-libraries=no -Clink-arg=-sSIDE_MODULE=2";
        let (threads, feature) =
            if self.has_web_threads() { ("-Clink-arg=-pthread", "threads") } else { ("", "no-threads") };
        let cargo =
            self.cargo_from_source(shell, "panic_abort")?.args(["--no-default-features", "--features", feature]);
        // The one that comes with conda-forge's Emscripten is too old for an optimised link.
        let cargo = cargo.env("EM_BINARYEN_ROOT", tools::conda(shell, "binaryen", &["binaryen=121"], "bin/wasm-opt")?);
        Ok(cargo.env("RUSTFLAGS", format!("{} {flags} {threads}", self.web_features())))
    }

    fn static_library_from_source<'a>(&self, shell: &'a Shell) -> Result<Cmd<'a>> {
        Ok(self.cargo_from_source(shell, "panic_unwind")?.args(["--crate-type", "staticlib"]))
    }

    /// The standard library is built too, as the prebuilt ones lack some targets and the web's features.
    fn cargo_from_source<'a>(&self, shell: &'a Shell, panics: &str) -> Result<Cmd<'a>> {
        let triple = self.triple;
        let cargo = cmd!(shell, "env cargo rustc -Zbuild-std=std,{panics} --target {triple}");
        Ok(cargo
            .env("PATH", tools::web_path(shell)?)
            .env("RUSTC_BOOTSTRAP", "1")
            .env_remove("CARGO")
            .env_remove("RUSTC"))
    }

    /// Zig links for an old glibc, and for macOS without Apple's kit.
    fn cargo<'a>(&self, shell: &'a Shell) -> Result<Cmd<'a>> {
        let triple = self.triple;
        let mut path = shell.var_os("PATH").unwrap_or_default();
        let has_rustup =
            tools::is_installed(shell, "rustup") && cmd!(shell, "rustup target add {triple}").run().is_ok();
        if !has_rustup {
            let targets = [1, 3, 4].map(|index| format!("rust-std-{}=1.94.0", ALL[index].triple));
            let packages: Vec<&str> =
                ["rust=1.94.0", "rust-src=1.94.0"].into_iter().chain(targets.iter().map(String::as_str)).collect();
            path = tools::path_with(shell, &tools::conda(shell, "rust", &packages, "bin/cargo")?.join("bin"))?;
        }
        let _path = shell.push_env("PATH", path);
        let path = tools::path_with(shell, &tools::python(shell, &["cargo-zigbuild", "ziglang"])?)?;
        // Starting them through `env` lets the new search path choose them.
        let start = |program: &str| {
            cmd!(shell, "env {program} rustc").env("PATH", &path).env_remove("CARGO").env_remove("RUSTC")
        };
        let (cargo, with_zig) = (start("cargo"), start("cargo-zigbuild"));
        Ok(match self.system() {
            "linux" => with_zig.args(["--target", &format!("{triple}.2.28")]),
            "macos" if !cfg!(target_os = "macos") => with_zig.args(["--target", triple]),
            // conda-forge has no standard library for it.
            "windows" if !has_rustup => {
                cargo.env("RUSTC_BOOTSTRAP", "1").args(["-Zbuild-std=std,panic_unwind", "--target", triple])
            }
            "android" => {
                let kit = shell.var("ANDROID_NDK_HOME").context("set ANDROID_NDK_HOME")?;
                let target = triple.replace("armv7", "armv7a");
                let linker = format!("{kit}/toolchains/llvm/prebuilt/linux-x86_64/bin/{target}24-clang");
                let settings = format!("CARGO_TARGET_{}", triple.to_uppercase().replace('-', "_"));
                // Google Play takes only libraries that load on pages of 16 KB.
                let cargo = cargo.env(format!("{settings}_RUSTFLAGS"), "-Clink-arg=-Wl,-z,max-page-size=16384");
                cargo.env(format!("{settings}_LINKER"), linker).args(["--target", triple])
            }
            _ => cargo.args(["--target", triple]),
        })
    }
}
