//! Coverage-guided fuzzing with libFuzzer, on stable Rust.

use anyhow::Result;
use xshell::{Shell, cmd};

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";

/// An input that fails is left in `target/fuzz`.  Once it is fixed, keep it as a test.
pub fn run(shell: &Shell, target: &str, seconds: &str) -> Result<()> {
    // Naming the target keeps the flags off build scripts.
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    cmd!(shell, "cargo build --release --manifest-path fuzz/Cargo.toml --target {host} --target-dir target/fuzz")
        .env("RUSTFLAGS", COVERAGE)
        .run()?;
    let corpus = shell.create_dir(format!("target/fuzz/corpus/{target}"))?;
    let seeds = (target == "save").then_some("tests/fixtures/6");
    // A byte or two makes a call, and most faults take few calls.
    let length = if ["calls", "streaming", "turns"].contains(&target) { "-max_len=384" } else { "-max_len=4096" };
    let limits = ["-timeout=20", length, "-len_control=0", "-artifact_prefix=target/fuzz/", "-print_final_stats=1"];
    let fuzzer = cmd!(
        shell,
        "target/fuzz/{host}/release/wendway-fuzz -max_total_time={seconds} {limits...} {corpus} {seeds...}"
    );
    Ok(fuzzer.env("WENDWAY_FUZZ", target).run()?)
}
