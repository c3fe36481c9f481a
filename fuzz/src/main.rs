//! Runs the target that `WENDWAY_FUZZ` names under libFuzzer: `cargo xtask fuzz`.
#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/rust/support"]
mod support {
    pub mod board;
    pub mod fuzz;
    pub mod game;
}

use std::sync::LazyLock;

use support::fuzz;
use support::game::Game;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("WENDWAY_FUZZ").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    "map_text" => _ = fuzz::map_text(bytes),
    "save" => _ = fuzz::save(bytes),
    "calls" => _ = fuzz::calls(Game::with_bodies, bytes),
    "streaming" => _ = fuzz::calls(Game::streamed, bytes),
    "turns" => _ = fuzz::turns(bytes),
    other => panic!("there is no target {other:?}"),
});
