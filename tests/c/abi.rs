//! `abi.txt` records the ABI, so that no change to it goes unnoticed. `cargo xtask header` writes that record again.

use std::fs;

use wendway_bindings::abi;

use crate::{HEADER, build, hold_interface, scratch, start, succeed};

#[test]
#[cfg(target_pointer_width = "64")]
fn the_abi_is_on_record() {
    fs::write(scratch("abi.c"), abi::program(&HEADER)).unwrap();
    hold_interface("abi", &succeed(&mut start(&build(scratch("abi.c"), "abi"))));
}
