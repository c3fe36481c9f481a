//! The facts of the C ABI, one a line, with offsets and values as a C compiler sees them.

use crate::header::Header;

/// These cross by value, inside other structs or in arrays with no stride, so they can never gain a field.
const FIXED: [&str; 6] = ["WwVec3", "WwCell", "WwShape", "WwPair", "WwTime", "WwDisc"];

const START: &str = "#include <stddef.h>\n#include <stdio.h>\n#include \"wendway.h\"\nint main(void) {\n";

fn print(fact: &str, number: &str) -> String {
    format!("printf(\"{fact} %llu\\n\", (unsigned long long)({number}));\n")
}

/// A C program that prints every fact.
pub fn program(header: &Header) -> String {
    let mut code = String::from(START);
    for name in header.constants.iter().map(|constant| &constant.name).filter(|name| *name != "WW_VERSION") {
        code += &print(name, name);
    }
    code += &layouts(header);
    for function in &header.functions {
        let kinds: Vec<&str> = function.members.iter().map(|parameter| &parameter.kind[..]).collect();
        code += &format!("puts(\"{}({}) -> {}\");\n", function.name, kinds.join(", "), function.result);
    }
    code + "return 0;\n}\n"
}

/// A C program that prints those that depend on the size of a pointer.
pub fn layout_program(header: &Header) -> String {
    format!("{START}{}return 0;\n}}\n", layouts(header))
}

fn layouts(header: &Header) -> String {
    let size_of = |name: &str| print(&format!("sizeof {name}"), &format!("sizeof({name})"));
    let mut code = size_of("WwStatus") + &size_of("WwId");
    for record in &header.structs {
        let name = &record.name;
        if record.is_handle() || FIXED.contains(&&name[..]) {
            code += &size_of(name);
        }
        let starts: Vec<String> =
            record.members.iter().map(|field| format!("offsetof({name}, {})", field.name)).collect();
        let size = format!("sizeof({name})");
        for ((field, start), next) in record.members.iter().zip(&starts).zip(starts[1..].iter().chain([&size])) {
            code += &print(&format!("{name}.{}: {} at", field.name, field.kind), start);
            // Older callers leave garbage in padding, so on record it is kept from later fields.
            let end = format!("{start} + sizeof({})", field.kind);
            code += &format!("if ({end} != {next}) {}", print(&format!("{name} has padding at"), &end));
        }
    }
    code
}
