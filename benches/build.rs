//! Builds the glue to Recast, which Debian has as `librecast-dev`.

fn main() {
    println!("cargo::rerun-if-changed=src/recast.cpp");
    cc::Build::new().cpp(true).std("c++17").file("src/recast.cpp").compile("recast_peer");
    println!("cargo::rustc-link-lib=Recast");
}
