//! `wendway.hpp`: `bindings/cpp/wendway.hpp.in` with a class for each handle.

mod holders;

use crate::docs;
use crate::header::{Declaration, Header};
use crate::method::{Method, Parameter, Role, function_prefix, with_trailing_defaults};

const TEMPLATE: &str = include_str!("../../../cpp/wendway.hpp.in");

/// A method is `const` if its name starts with one of these.
const READERS: [&str; 23] = [
    "get",
    "list",
    "is_",
    "save",
    "checksum",
    "measured_",
    "shortest_",
    "nearest_",
    "ground_",
    "cast_",
    "slide",
    "are_",
    "random_",
    "cell_at",
    "position_of",
    "snap",
    "line_of_sight",
    "check",
    "sample",
    "field_times",
    "quote",
    "preview_flow",
    "plan",
];

/// The text of the C++ header, but for the line breaks that clang-format adds.
pub fn write(header: &Header) -> String {
    let defaults = |record: &Declaration| {
        let (name, init) = (&record.name, &header.init_of(record)?.name);
        Some(format!("template <> inline {name} defaults<{name}>() {{ return detail::filled({init}); }}\n"))
    };
    let mut ordered = Vec::new();
    for class in header.handles() {
        add_after_its_arguments(header, class, &mut ordered);
    }
    let classes = ordered.iter().map(|class| write_class(header, class));
    let holders = header.structs.iter().filter_map(|record| holders::write(header, record));
    let generated: String = header.structs.iter().filter_map(defaults).chain(holders).chain(classes).collect();
    TEMPLATE.replace("// @generated\n", &generated)
}

/// A class must be complete before the methods that take it.
fn add_after_its_arguments<'a>(header: &'a Header, class: &'a Declaration, ordered: &mut Vec<&'a Declaration>) {
    if ordered.iter().any(|earlier| earlier.name == class.name) {
        return;
    }
    for parameter in header.methods_of(class).iter().flat_map(|method| &method.parameters) {
        let is_of_another_class = parameter.role == Role::Object && parameter.kind != class.name;
        if let Some(argument) = header.find_struct(parameter.kind).filter(|_| is_of_another_class) {
            add_after_its_arguments(header, argument, ordered);
        }
    }
    ordered.push(class);
}

pub(crate) fn class_name(handle: &str) -> &str {
    handle.trim_start_matches("Ww")
}

fn write_class(header: &Header, class: &Declaration) -> String {
    let handle = &class.name;
    let name = class_name(&class.name);
    let prefix = function_prefix(class);
    let doc = docs::wrapped(&class.doc, "// ");
    let methods: String = header.methods_of(class).iter().map(|method| write_method(header, method)).collect();
    format!(
        "\n{doc}class {name} : public detail::Owner<{handle}, {prefix}destroy> {{\n  public:\n    using Owner::Owner;\n{methods}}};\n"
    )
}

fn write_method(header: &Header, method: &Method) -> String {
    let doc = docs::wrapped(&docs::for_method(header, &method.function.doc, str::to_owned), "    // ");
    let parameters = method.parameters.iter().filter_map(|parameter| declare(method, parameter)).collect();
    let parameters = with_trailing_defaults(parameters).join(", ");
    let qualifier = if READERS.iter().any(|reader| method.verb.starts_with(reader)) { " const" } else { "" };
    let check = |[first, other]: &[&str; 2]| {
        format!("if ({first}.size() != {other}.size()) {{ return detail::unequal_lengths(); }}\n")
    };
    let checks: String = method.equal_lengths.iter().map(check).collect();
    let (result, expression) = result_and_expression(method);
    format!("\n{doc}    {result} {}({parameters}){qualifier} {{\n{checks}return {expression};\n}}\n", method.verb)
}

/// A parameter of the method, with its default.
fn declare(method: &Method, parameter: &Parameter) -> Option<(String, Option<&'static str>)> {
    let Parameter { name, kind, role } = *parameter;
    Some(match role {
        Role::Object => (format!("const {} &{name}", class_name(kind)), None),
        Role::Value => (format!("{kind} {name}"), None),
        Role::Flag => (format!("bool {name}"), None),
        Role::Optional => (format!("Optional<{kind}> {name}"), Some("{}")),
        Role::Required => (format!("const {kind} &{name}"), None),
        Role::Array => (format!("Span<{kind}> {name}"), parameter.is_optional_array().then_some("{}")),
        Role::Text => (format!("std::string_view {name}"), None),
        Role::Output | Role::Dropped if !method.is_result(parameter) => (format!("{kind} *{name}"), Some("nullptr")),
        _ if parameter.is_optional_output() => (format!("std::vector<{kind}> *{name}"), Some("nullptr")),
        Role::List if kind == "char" => (format!("std::string &{name}"), None),
        Role::List | Role::OutputEach(_) => (format!("std::vector<{kind}> &{name}"), None),
        _ => return None,
    })
}

/// What the C function is given for a parameter.
fn argument(method: &Method, parameter: &Parameter) -> String {
    let name = parameter.name;
    match parameter.role {
        Role::This => "handle()".into(),
        Role::Object => format!("{name}.handle()"),
        Role::Flag => format!("{name} ? 1 : 0"),
        Role::Optional => format!("{name}.get()"),
        Role::Required => format!("&{name}"),
        Role::Array | Role::Text => format!("{name}.data()"),
        Role::CountOf(array) => format!("detail::count({array})"),
        Role::SizeOf(kind) => format!("sizeof({kind})"),
        Role::Made => "out".into(),
        _ if method.is_result(parameter) => "out".into(),
        Role::OutputEach(count) => {
            let address = if parameter.is_optional_output() { "" } else { "&" };
            let size = if method.is_array(count) { ".size()" } else { "" };
            format!("detail::room({address}{name}, {count}{size})")
        }
        Role::List => "items".into(),
        _ => name.into(),
    }
}

fn result_and_expression(method: &Method) -> (String, String) {
    let arguments: Vec<String> = method.parameters.iter().map(|parameter| argument(method, parameter)).collect();
    let call = format!("{}({})", method.function.name, arguments.join(", "));
    if let Some(&Parameter { name, kind, .. }) = method.with_role(Role::List) {
        let helper = if method.with_role(Role::Dropped).is_some() { "poll" } else { "list" };
        let fill = format!("[&]({kind} *items, uint32_t capacity, uint32_t *count) {{ return {call}; }}");
        return ("Status".into(), format!("detail::{helper}({name}, {fill})"));
    }
    let Some(&Parameter { kind, role, .. }) = method.with_role(Role::Made).or(method.result()) else {
        return ("Status".into(), call);
    };
    let class = class_name(kind);
    let (result, helper) = match role {
        Role::Made => (format!("static Result<{class}>"), format!("make<{class}, {kind}>")),
        Role::SizedOutput => (format!("Result<{kind}>"), format!("describe<{kind}>")),
        Role::FlagOutput => ("Result<bool>".into(), "ask".into()),
        _ => (format!("Result<{kind}>"), format!("get<{kind}>")),
    };
    (result, format!("detail::{helper}([&]({kind} *out) {{ return {call}; }})"))
}
