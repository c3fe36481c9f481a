//! Builds the glue to Recast and Detour, which Debian has as `librecast-dev`. libtcod is `libtcod-dev`.

fn main() {
    let sources = ["src/recast.cpp", "src/detour_crowd.cpp"];
    sources.iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
    cc::Build::new().cpp(true).std("c++17").files(sources).compile("recast_peer");
    ["Recast", "Detour", "DetourCrowd", "tcod"].iter().for_each(|library| println!("cargo::rustc-link-lib={library}"));
}
