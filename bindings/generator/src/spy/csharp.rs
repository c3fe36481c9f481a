//! Calls every generated method of the C# layer, with the helpers of `bindings/csharp/Tests/Tags.cs`.

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::{Caller, DEFAULTS, LISTED, length, tag};
use crate::csharp::{is_written_by_hand, type_name};
use crate::header::Header;
use crate::method::{Method, Role, is_count};

const START: &str = "using System;
using static Wendway.Tests.Suite;
using static Wendway.Tests.Tags;
namespace Wendway.Tests {
internal static class SpyCalls {
public static void Run() {
";

/// `interface` is the record of the C# layer.
pub fn csharp_caller(header: &Header, interface: &str) -> Caller {
    let mut caller = Caller { source: START.into(), calls: Vec::new() };
    for record in &header.structs {
        if let Some(init) = header.init_of(record) {
            caller.source += &format!("Expect(IsTagged({}.Default, {}));\n", type_name(&record.name), DEFAULTS);
            caller.calls.push(init.name.clone());
        }
    }
    for method in header.methods().filter(|method| !is_written_by_hand(header, method)) {
        let (class, name) = (type_name(&method.class.name), method.verb.to_upper_camel_case());
        for name in [name.clone(), format!("Try{name}")] {
            let opening = format!("{class}.{name}(");
            for (parameters, result) in
                interface.lines().filter_map(|line| line.strip_prefix(&opening)?.split_once(") -> "))
            {
                caller.source += &call(&method, &name, parameters, result);
                caller.calls.push(method.function.name.clone());
            }
        }
    }
    caller.source += "}\n}\n}\n";
    caller
}

fn call(method: &Method, name: &str, parameters: &str, result: &str) -> String {
    let mut locals = String::new();
    let mut arguments = Vec::new();
    let mut checks = String::new();
    for parameter in parameters.split(", ").filter(|parameter| !parameter.is_empty()) {
        let declaration = parameter.split(" = ").next().unwrap_or_default();
        let (kind, local) = declaration.rsplit_once(' ').unwrap_or_default();
        let name = method
            .with_role(Role::List)
            .filter(|_| local == "into")
            .map_or(local.to_snake_case(), |list| list.name.into());
        if kind.starts_with("out ") {
            arguments.push(format!("out var {local}"));
            checks += &format!("Expect(IsTagged({local}, {}));\n", tag(method, &name));
            continue;
        }
        locals += &local_for(method, kind, local, &name);
        arguments.push(local.to_owned());
        if kind.starts_with("Span<") {
            checks += &format!("Expect(AreTagged({local}, {}));\n", tag(method, &name));
        }
    }
    let class = type_name(&method.class.name);
    let receiver = method.with_role(Role::This).map_or(class, |this| {
        locals += &format!("using var self = TaggedObject<{class}>({});\n", tag(method, this.name));
        "self"
    });
    let call = format!("{receiver}.{name}({})", arguments.join(", "));
    if method.with_role(Role::Dropped).is_some() {
        checks += &format!("Expect(IsTagged(self.DroppedEvents, {}));\n", tag(method, "dropped"));
    }
    format!("{{\n{locals}{};\n{checks}}}\n", checked(method, &call, result))
}

fn local_for(method: &Method, kind: &str, local: &str, name: &str) -> String {
    let (tag, items) = (tag(method, name), length(method, name));
    let role = method.parameters.iter().find(|parameter| parameter.name == name).map(|parameter| parameter.role);
    let value = match (kind.trim_end_matches('>').split_once('<'), role) {
        (None, Some(Role::Object)) => return format!("using var {local} = TaggedObject<{kind}>({tag});\n"),
        (Some(("Span", item)), Some(Role::OutputEach(count))) => format!("new {item}[{}]", length(method, count)),
        (Some(("Span", item)), _) => format!("new {item}[{LISTED}]"),
        (Some(("ReadOnlySpan", item)), _) => format!("TaggedArray<{item}>({items}, {tag})"),
        (Some((_, item)), _) => format!("Tagged<{item}>({tag})"),
        _ if kind == "Boolean" => "true".into(),
        _ if is_count(name) => format!("{items}u"),
        _ => format!("Tagged<{kind}>({tag})"),
    };
    format!("var {local} = {value};\n")
}

/// The statement that makes a call and checks what it returns.
fn checked(method: &Method, call: &str, result: &str) -> String {
    let output = method.with_role(Role::Made).or(method.with_role(Role::List)).or(method.result());
    let tag = output.map_or(0, |output| tag(method, output.name));
    match result {
        "Void" => call.into(),
        "Boolean" => format!("Expect({call})"),
        "Int32" => format!("Expect({call} == {LISTED})"),
        "String" => format!("Expect({call} == new string((char){tag}, {LISTED}))"),
        _ if result.ends_with("[]") => format!("Expect(AreTagged({call}, {tag}))"),
        _ if method.is_constructor() => format!("using var made = {call};\nExpect(IsTagged(made.Handle, {tag}))"),
        _ => format!("Expect(IsTagged({call}, {tag}))"),
    }
}
