//! The ABI may only grow. `abi.txt` records it, and `cargo xtask header` adds to that record but never takes from it.

use std::fmt::Write;
use std::fs;

use crate::{HEADER, build, hold_interface, scratch, start, succeed};

/// These cross by value, inside other structs or in arrays with no stride, so they can never gain a field.
const FIXED: [&str; 6] = ["WwVec3", "WwCell", "WwShape", "WwPair", "WwTime", "WwDisc"];

/// One fact a line, with offsets and values as the C compiler sees them.
fn facts() -> String {
    let mut program =
        String::from("#include <stddef.h>\n#include <stdio.h>\n#include \"wendway.h\"\nint main(void) {\n");
    let mut print = |fact: String, number: String| {
        writeln!(program, "printf(\"{fact} %llu\\n\", (unsigned long long)({number}));").unwrap()
    };
    for name in HEADER.constants.iter().map(|constant| &constant.name).filter(|name| *name != "WW_VERSION") {
        print(name.into(), name.into());
    }
    for name in ["WwStatus", "WwId"] {
        print(format!("sizeof {name}"), format!("sizeof({name})"));
    }
    for record in &HEADER.structs {
        let name = &record.name;
        if record.is_handle() || FIXED.contains(&&name[..]) {
            print(format!("sizeof {name}"), format!("sizeof({name})"));
        }
        for field in &record.members {
            print(format!("{name}.{}: {} at", field.name, field.kind), format!("offsetof({name}, {})", field.name));
        }
    }
    fs::write(scratch("abi.c"), program + "return 0;\n}\n").unwrap();
    let mut facts = succeed(&mut start(&build(scratch("abi.c"), "abi")));
    for function in &HEADER.functions {
        let kinds: Vec<&str> = function.members.iter().map(|parameter| &parameter.kind[..]).collect();
        writeln!(facts, "{}({}) -> {}", function.name, kinds.join(", "), function.result).unwrap();
    }
    facts
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_abi_has_only_grown_and_is_on_record() {
    hold_interface("abi", &facts());
}
