//! The ABI may only grow. `abi.txt` records it, and `cargo xtask header` adds to that record but never takes from it.

use std::fs;

use wendway_bindings::abi;

use crate::{HEADER, build, hold_interface, scratch, start, succeed};

#[test]
#[cfg(target_pointer_width = "64")]
fn the_abi_has_only_grown_and_is_on_record() {
    fs::write(scratch("abi.c"), abi::program(&HEADER)).unwrap();
    hold_interface("abi", &succeed(&mut start(&build(scratch("abi.c"), "abi"))));
}
