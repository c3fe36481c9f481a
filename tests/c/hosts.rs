//! The library cannot take its host down: by a leak, a race, an unload, or an input that is too large.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::{build, compiler, library_folder, scratch, start, succeed};

#[test]
#[ignore = "needs valgrind: `cargo xtask test` runs it when that is installed"]
fn valgrind_finds_no_fault_or_leak_in_the_c_tests() {
    for name in ["api", "systems", "horde", "saving", "bad_input"] {
        let program = build(format!("tests/c/{name}.c"), &format!("{name}_watched"));
        let checks = [
            "-q",
            "--error-exitcode=1",
            "--leak-check=full",
            "--errors-for-leak-kinds=definite,indirect",
            "--show-possibly-lost=no",
        ];
        succeed(Command::new("valgrind").env_remove("LD_LIBRARY_PATH").args(checks).arg(program));
    }
}

#[test]
fn eight_threads_query_edit_step_and_destroy_the_same_objects() {
    succeed(&mut start(&build("tests/c/threads.c", "threads")));
}

#[test]
fn loading_and_unloading_a_thousand_times_leaks_nothing_that_grows() {
    let program = scratch("unload");
    succeed(compiler("cc", "-std=c99").arg("tests/c/unload.c").arg("-o").arg(&program).arg("-ldl"));
    // What glibc keeps in its caches would count as in use.
    let no_caches = [("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")];
    succeed(start(&program).envs(no_caches).arg(library_folder().join("libwendway.so")));
}

#[test]
fn just_past_each_limit_is_a_refusal_under_a_cap_on_memory_and_time() {
    succeed(&mut start(&build("tests/c/limits.c", "limits")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_call_that_runs_out_of_memory_under_a_real_cap_changes_nothing() {
    succeed(&mut start(&build("tests/c/memory.c", "memory")));
}
