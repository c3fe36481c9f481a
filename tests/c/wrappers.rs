//! The C++ header: it follows from the C header, is on record, and hands every argument on to the right place.

use std::fs;

use wendway_bindings::{cpp, interface, spy};

use crate::{HEADER, build, compiler, hold_interface, scratch, start, succeed};

const CPP_HEADER: &str = include_str!("../../include/wendway.hpp");

#[test]
fn the_committed_cpp_header_is_the_generated_one() {
    let words = |text: &str| text.replace("//", "").split_whitespace().collect::<String>();
    assert!(words(CPP_HEADER) == words(&cpp::write(&HEADER)), "run `cargo xtask header`");
}

#[test]
fn the_cpp_interface_is_on_record() {
    hold_interface("cpp", &interface::of_cpp(CPP_HEADER));
}

#[test]
fn the_cpp_header_works_without_exceptions() {
    succeed(&mut start(&build("tests/c/wrapper.cpp", "wrapper")));
}

#[test]
fn every_cpp_method_hands_each_argument_to_the_parameter_of_its_name() {
    let caller = spy::cpp_caller(&HEADER, &interface::of_cpp(CPP_HEADER));
    let [spy, spy_object, calls, program] = ["spy.c", "spy.o", "spy_calls.cpp", "spy_calls"].map(scratch);
    fs::write(&spy, spy::library(&HEADER)).unwrap();
    fs::write(&calls, &caller.source).unwrap();
    succeed(compiler("cc", "-std=c99").arg("-c").arg(spy).arg("-o").arg(&spy_object));
    succeed(compiler("c++", "-std=c++17").args([calls, spy_object]).arg("-o").arg(&program));
    caller.check(&succeed(&mut start(&program))).unwrap();

    // Each owner's destructor has run too, and what is left is no method.
    let is_left = |name: &&String| !caller.calls.contains(name) && !name.ends_with("_destroy");
    let left: Vec<&String> = HEADER.functions.iter().map(|function| &function.name).filter(is_left).collect();
    assert_eq!(left, ["ww_version", "ww_simulation_version", "ww_last_message", "ww_object_bytes"]);
}
