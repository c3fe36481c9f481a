//! The spy itself, in C.

use super::{DEFAULTS, LISTED, length, tag};
use crate::header::{Declaration, Header};
use crate::method::{Method, Role, is_count};

const START: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wendway.h"

#define CALLED() (puts(__func__), fflush(stdout))
#define EXPECT(holds) ((holds) ? (void)0 : (fprintf(stderr, "%s: not %s\n", __func__, #holds), exit(1)))

static int is_tagged(const void *bytes, size_t count, int tag) {
    while (count > 0 && ((const unsigned char *)bytes)[count - 1] == tag) {
        count--;
    }
    return count == 0;
}

uint32_t ww_version(void) { return WW_VERSION; }
uint32_t ww_simulation_version(void) { return 0; }
const char *ww_last_message(void) { return ""; }
WwStatus ww_object_bytes(uint64_t id, uint64_t *out_bytes) { return (void)id, *out_bytes = 0, WW_OK; }
"#;

/// The source of a library with every function of the header.
pub fn library(header: &Header) -> String {
    let mut source = String::from(START);
    for method in header.methods() {
        source += &define(method.function, &format!("CALLED();\n{}", body(&method)));
    }
    for function in &header.functions {
        let Some(first) = function.members.first().map(|first| &first.name) else { continue };
        if function.name.ends_with("_init") {
            let fill = format!("memset({first}, {DEFAULTS}, size);\n");
            source += &define(function, &format!("CALLED();\nEXPECT(size == sizeof *{first});\n{fill}"));
        } else if function.name.ends_with("_destroy") {
            source += &define(function, &format!("(void){first};\n"));
        }
    }
    source
}

fn define(function: &Declaration, body: &str) -> String {
    let parameters: Vec<String> = function.members.iter().map(|each| format!("{} {}", each.kind, each.name)).collect();
    format!("\nWwStatus {}({}) {{\n{body}return WW_OK;\n}}\n", function.name, parameters.join(", "))
}

fn body(method: &Method) -> String {
    let mut body = String::new();
    for (parameter, variable) in method.parameters.iter().zip(&method.function.members) {
        let name = &variable.name;
        let tag = tag(method, parameter.name);
        let length = length(method, parameter.name);
        body += &match parameter.role {
            Role::CountOf(_) | Role::Value if is_count(name) => format!("EXPECT({name} == {length});\n"),
            Role::Flag => format!("EXPECT({name} == 1);\n"),
            Role::SizeOf(kind) => format!("EXPECT({name} == sizeof({kind}));\n"),
            Role::Optional | Role::Required => format!("EXPECT(is_tagged({name}, sizeof *{name}, {tag}));\n"),
            Role::Array | Role::Text => format!("EXPECT(is_tagged({name}, {length} * sizeof *{name}, {tag}));\n"),
            Role::SizedOutput => {
                format!("EXPECT({name}->size == sizeof *{name});\nmemset({name}, {tag}, sizeof *{name});\n")
            }
            Role::Made | Role::Output | Role::Dropped => format!("memset({name}, {tag}, sizeof *{name});\n"),
            Role::FlagOutput => format!("*{name} = 1;\n"),
            Role::OutputEach(count) => {
                format!("memset({name}, {tag}, {} * sizeof *{name});\n", super::length(method, count))
            }
            Role::List => {
                format!("if ({name} && capacity >= {LISTED}) memset({name}, {tag}, {LISTED} * sizeof *{name});\n")
            }
            Role::ListCount => format!("*{name} = {LISTED};\nif (capacity == 1) return WW_BUFFER_TOO_SMALL;\n"),
            Role::Capacity => String::new(),
            _ => format!("EXPECT(is_tagged(&{name}, sizeof {name}, {tag}));\n"),
        };
    }
    body
}
