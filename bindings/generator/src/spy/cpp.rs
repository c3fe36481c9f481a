//! Calls every method of the C++ header.

use super::{Caller, DEFAULTS, length, tag};
use crate::cpp::class_name;
use crate::header::Header;
use crate::method::{Method, Role, is_count};

const START: &str = r#"#include <cstdlib>
#include <cstring>

#include "wendway.hpp"

using namespace ww;

#define EXPECT(holds) ((holds) ? (void)0 : (std::fprintf(stderr, "line %d: not %s\n", __LINE__, #holds), std::exit(1)))

template <class T> T tagged(int tag) {
    T value;
    std::memset(&value, tag, sizeof value);
    return value;
}

template <class T> bool is_tagged(const T &value, int tag) {
    const T wanted = tagged<T>(tag);
    return std::memcmp(&value, &wanted, sizeof value) == 0;
}

template <class Items> bool are_tagged(const Items &items, int tag) {
    return !items.empty() && std::all_of(items.begin(), items.end(), [&](auto item) { return is_tagged(item, tag); });
}

int main() {
"#;

/// `interface` is the record of the C++ header, which must have a method for every function.
pub fn cpp_caller(header: &Header, interface: &str) -> Caller {
    let mut caller = Caller { source: START.into(), calls: Vec::new() };
    for record in &header.structs {
        if let Some(init) = header.init_of(record) {
            caller.source += &format!("EXPECT(is_tagged(defaults<{}>(), {}));\n", record.name, DEFAULTS);
            caller.calls.push(init.name.clone());
        }
    }
    for method in header.methods() {
        let (class, opening) = (class_name(&method.class.name), format!(" {}(", method.verb));
        let mut members = interface.lines().filter_map(|line| line.strip_prefix(class)?.strip_prefix(": "));
        let parameters = members.find_map(|member| Some(member.split_once(&opening)?.1.rsplit_once(')')?.0));
        let parameters = parameters.unwrap_or_else(|| panic!("C++ has no method for {}", method.function.name));
        caller.source += &call(&method, parameters);
        caller.calls.push(method.function.name.clone());
    }
    caller.source += "}\n";
    caller
}

fn call(method: &Method, parameters: &str) -> String {
    let mut locals = String::new();
    let mut arguments = Vec::new();
    let mut checks = String::from("EXPECT(result);\n");
    for parameter in parameters.split(", ").filter(|parameter| !parameter.is_empty()) {
        let declaration = parameter.split(" = ").next().unwrap_or_default();
        let (kind, name) = declaration.split_at(declaration.rfind([' ', '&', '*']).map_or(0, |last| last + 1));
        let is_output = kind.ends_with(['&', '*']) && !kind.starts_with("const");
        let base = kind.trim_start_matches("const ").trim_end_matches([' ', '&', '*']);
        if is_output {
            let check = if base.starts_with("std::") { "are_tagged" } else { "is_tagged" };
            locals += &format!("{base} {name}{{}};\n");
            checks += &format!("EXPECT({check}({name}, {}));\n", tag(method, name));
        } else {
            locals += &format!("const auto {name} = {};\n", input(method, base, name));
        }
        arguments.push(if kind.ends_with('*') { format!("&{name}") } else { name.to_owned() });
    }
    checks += &match method.with_role(Role::Made).or(method.result()) {
        Some(made) if made.role == Role::Made => {
            format!("EXPECT(is_tagged(result->handle(), {}));\n", tag(method, made.name))
        }
        Some(flag) if flag.role == Role::FlagOutput => "EXPECT(*result);\n".into(),
        Some(result) => format!("EXPECT(is_tagged(*result, {}));\n", tag(method, result.name)),
        None => String::new(),
    };
    let class = class_name(&method.class.name);
    let receiver = match method.with_role(Role::This) {
        Some(this) => format!("{}.", input(method, class, this.name)),
        None => format!("{class}::"),
    };
    format!("{{\n{locals}const auto result = {receiver}{}({});\n{checks}}}\n", method.verb, arguments.join(", "))
}

fn input(method: &Method, kind: &str, name: &str) -> String {
    let (tag, length) = (tag(method, name), length(method, name));
    match kind.trim_end_matches('>').split_once('<') {
        Some(("Span", item)) => format!("std::vector<{item}>({length}, tagged<{item}>({tag}))"),
        Some((_, item)) => format!("tagged<{item}>({tag})"),
        None if kind == "bool" => "true".into(),
        None if kind == "std::string_view" => format!("std::string({length}, {tag})"),
        None if is_count(name) => format!("{length}U"),
        None if kind.starts_with(char::is_uppercase) && !kind.starts_with("Ww") => {
            format!("{kind}(tagged<Ww{kind}>({tag}))")
        }
        None => format!("tagged<{kind}>({tag})"),
    }
}
