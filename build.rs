//! Generates the C header into `OUT_DIR`, where a test puts it in chapters and holds the committed one to that.
//! It also names the shared library.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ffi")]
    {
        write_header();
        // Cargo would hand the name on to a shared library that depends on this crate.
        if option_env!("CARGO_PRIMARY_PACKAGE").is_some() {
            name_the_library();
        }
    }
}

#[cfg(feature = "ffi")]
fn name_the_library() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libwendway.so"),
        Ok("macos") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libwendway.dylib"),
        _ => {}
    }
}

#[cfg(feature = "ffi")]
fn write_header() {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    let header = std::path::Path::new(&std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("wendway.h");
    match cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate() {
        Ok(bindings) => drop(bindings.write_to_file(header)),
        // The compiler is about to report it far better.
        Err(cbindgen::Error::ParseSyntaxError { .. }) => {}
        Err(error) => panic!("{error}"),
    }
}
