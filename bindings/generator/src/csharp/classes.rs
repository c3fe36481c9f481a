//! A class for each handle, with its regular methods.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::code::Code;
use super::names::{self, has_native_twin, type_name};
use crate::docs;
use crate::enums::FAMILIES;
use crate::header::{Declaration, Header, Variable};
use crate::method::{Method, Parameter, Role, function_prefix, with_trailing_defaults};

/// A bake that is still reading its level must hear of these first, or it would overwrite them.
const GROUND_EDITS: [&str; 7] = [
    "ww_grid_set_floor",
    "ww_grid_remove_floor",
    "ww_grid_set_block",
    "ww_grid_remove_block",
    "ww_grid_add_blocks",
    "ww_grid_clear_region",
    "ww_grid_load_region",
];

/// What a method does about a failure that is only an answer.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Throwing,
    /// It gives false for this status, and its outputs as `out` parameters.
    Trying(&'static str),
}

/// A struct that points to arrays has no safe form in C#, so a method that takes one gets spans of its own instead.
pub fn is_written_by_hand(header: &Header, method: &Method) -> bool {
    let mut structs = method.parameters.iter().filter_map(|parameter| header.find_struct(parameter.kind));
    structs.any(|record| record.members.iter().any(Variable::is_pointer))
}

pub fn class(header: &Header, class: &Declaration) -> Code {
    let name = type_name(&class.name);
    let handle = &class.name;
    let prefix = function_prefix(class);
    let methods = header.methods_of(class);
    let mut code = Code::new(&["System", "Wendway.Native", "static Wendway.Native.NativeMethods"]);
    code.summary(&names::doc(header, &class.doc, |_| false));
    let interface = if methods.iter().any(|method| method.verb == "move_to") { ", IMovable" } else { "" };
    code.open(format!("public sealed unsafe partial class {name} : NativeObject{interface}"));
    code.line(format!("private {name}(ulong id, NativeObject? owner)"));
    code.open(format!("    : base(id, owner, static id => {prefix}destroy(new {handle} {{ id = id }}))"));
    code.close();
    code.gap();
    code.line(format!("internal {handle} Handle => new {handle} {{ id = Id }};"));
    if methods.iter().any(|method| method.with_role(Role::Dropped).is_some()) {
        code.gap();
        code.summary("How many events a full queue had lost by the last <c>PollEvents</c>.");
        code.line("public ulong DroppedEvents { get; private set; }");
    }
    for method in methods.iter().filter(|method| !is_written_by_hand(header, method)) {
        let is_parameter = |name: &str| method.parameters.iter().any(|parameter| parameter.name == name);
        let doc = docs::for_method(header, &method.function.doc, ToUpperCamelCase::to_upper_camel_case);
        write_forms(&mut code, header, method, &names::doc(header, &doc, is_parameter));
    }
    code
}

fn write_forms(code: &mut Code, header: &Header, method: &Method, doc: &str) {
    let name = method.verb.to_upper_camel_case();
    if method.verb.starts_with("measured_") {
        let doc = doc.replace("or <c>Status.NotReady</c>", "if there is one");
        return write_method(code, header, method, Form::Trying("NotReady"), &doc);
    }
    match method.with_role(Role::List) {
        Some(_) if method.with_role(Role::Dropped).is_some() => {
            let first_sentence = doc.split_inclusive('.').next().unwrap_or(doc);
            write_method(code, header, method, Form::Throwing, &format!("{first_sentence} Gives how many it took."));
        }
        Some(list) => {
            let doc_for_span = format!("{doc} Gives how many there are; an empty span only counts them.");
            write_method(code, header, method, Form::Throwing, &doc_for_span);
            write_allocating_form(code, method, list, doc);
        }
        None => write_method(code, header, method, Form::Throwing, doc),
    }
    if method.function.doc.contains("`WW_NO_ROUTE`") {
        let doc = format!("As <c>{name}</c>, giving false where that would throw <c>Status.NoRoute</c>.");
        write_method(code, header, method, Form::Trying("NoRoute"), &doc);
    }
}

fn write_method(code: &mut Code, header: &Header, method: &Method, form: Form, doc: &str) {
    code.gap();
    code.summary(doc);
    code.open(signature(method, form));
    write_checks_and_locals(code, method);
    let pins: Vec<String> = method.parameters.iter().filter_map(|parameter| pin(header, parameter)).collect();
    let arguments: Vec<String> = method.parameters.iter().map(argument).collect();
    let call = format!("{}({})", method.function.name, arguments.join(", "));
    let statement = match form {
        Form::Trying(_) if pins.is_empty() => format!("var status = {call};"),
        Form::Trying(_) => format!("status = {call};"),
        Form::Throwing if method.is_constructor() => format!("Library.Check({call});"),
        Form::Throwing => format!("Check({call});"),
    };
    if let Some((last, others)) = pins.split_last() {
        if form != Form::Throwing {
            code.line("int status;");
        }
        others.iter().for_each(|pin| code.line(pin));
        code.open(last);
        code.line(statement);
        code.close();
    } else {
        code.line(statement);
    }
    write_results(code, method, form);
    code.close();
}

/// The type that the game sees. An integer that is named after an enum is one.
fn public_type<'a>(parameter: &Parameter<'a>) -> &'a str {
    let family = FAMILIES.iter().find(|family| family.name == parameter.name.to_upper_camel_case());
    match (parameter.role, family) {
        (Role::Flag | Role::FlagOutput, _) => "bool",
        (Role::Value, Some(family)) if parameter.kind == "uint32_t" => family.name,
        _ => type_name(parameter.kind),
    }
}

/// An input or a span to fill, with its default.
fn declare(parameter: &Parameter) -> Option<(String, Option<&'static str>)> {
    let (kind, name) = (public_type(parameter), parameter.name.to_lower_camel_case());
    Some(match parameter.role {
        Role::Object | Role::Value | Role::Flag | Role::Required => (format!("{kind} {name}"), None),
        Role::Optional => (format!("{kind}? {name}"), Some("null")),
        Role::Array => (format!("ReadOnlySpan<{kind}> {name}"), parameter.is_optional_array().then_some("default")),
        Role::OutputEach(_) => (format!("Span<{kind}> {name}"), parameter.is_optional_output().then_some("default")),
        Role::List => (format!("Span<{kind}> into"), None),
        _ => return None,
    })
}

fn out_parameters<'a>(method: &'a Method<'a>, form: Form) -> impl Iterator<Item = &'a Parameter<'a>> {
    let is_returned = move |parameter| form == Form::Throwing && method.is_result(parameter);
    method.parameters.iter().filter(move |parameter| parameter.is_single_output() && !is_returned(parameter))
}

fn signature(method: &Method, form: Form) -> String {
    let mut parameters: Vec<_> = method.parameters.iter().filter_map(declare).collect();
    let required = parameters.iter().rposition(|(_, default)| default.is_none()).map_or(0, |last| last + 1);
    let out = |output: &Parameter| (format!("out {} {}", public_type(output), output.name.to_lower_camel_case()), None);
    parameters.splice(required..required, out_parameters(method, form).map(out));

    let start = match (form, method.with_role(Role::List), method.result()) {
        _ if method.is_constructor() => format!("public static {} ", type_name(&method.class.name)),
        (Form::Trying(_), ..) => "public bool Try".into(),
        (_, Some(list), _) if list.kind == "char" => "private int ".into(),
        (_, Some(_), _) => "public int ".into(),
        (_, _, Some(result)) => format!("public {} ", public_type(result)),
        _ => "public void ".into(),
    };
    format!("{start}{}({})", method.verb.to_upper_camel_case(), with_trailing_defaults(parameters).join(", "))
}

fn write_checks_and_locals(code: &mut Code, method: &Method) {
    if method.is_constructor() {
        code.line("Library.CheckVersion();");
    }
    if GROUND_EDITS.contains(&&method.function.name[..]) {
        code.line("EditingGround?.Invoke();");
    }
    for [first, other] in method.equal_lengths.iter().map(|pair| pair.map(ToLowerCamelCase::to_lower_camel_case)) {
        code.line(format!("Library.CheckLengths({first}.Length, {other}.Length, nameof({other}));"));
    }
    for parameter in &method.parameters {
        let (kind, name) = (type_name(parameter.kind), parameter.name.to_lower_camel_case());
        code.line(match parameter.role {
            Role::Optional => format!("var {name}Value = {name}.GetValueOrDefault();"),
            Role::OutputEach(count) => {
                let local = count.to_lower_camel_case();
                let needed = if method.is_array(count) { format!("{local}.Length") } else { format!("(int){local}") };
                let leniency = if parameter.is_optional_output() { ", isOptional: true" } else { "" };
                format!("Library.CheckRoom({name}.Length, {needed}, nameof({name}){leniency});")
            }
            Role::Made => format!("{} made;", parameter.kind),
            Role::Output | Role::FlagOutput => format!("{kind} {name}Found = default;"),
            Role::SizedOutput => format!("var {name}Found = new {kind} {{ size = (uint)sizeof({kind}) }};"),
            Role::ListCount | Role::Dropped => format!("{kind} {name};"),
            _ => continue,
        });
    }
}

fn pin(header: &Header, parameter: &Parameter) -> Option<String> {
    let (kind, name) = (type_name(parameter.kind), parameter.name.to_lower_camel_case());
    let has_defaults = header.find_struct(parameter.kind).is_some_and(|record| header.init_of(record).is_some());
    match parameter.role {
        Role::Array if has_defaults => {
            Some(format!("fixed ({kind}* {name}At = Array.ConvertAll({name}.ToArray(), item => item.Filled()))"))
        }
        Role::Array => Some(format!("fixed ({kind}* {name}At = {name}.Items())")),
        Role::OutputEach(_) => Some(format!("fixed ({kind}* {name}At = {name})")),
        Role::List => Some(format!("fixed ({kind}* intoAt = into)")),
        _ => None,
    }
}

/// What the C function is given for a parameter.
fn argument(parameter: &Parameter) -> String {
    let (native, name) = (parameter.kind, parameter.name.to_lower_camel_case());
    let cast = if has_native_twin(native) { format!("({native}*)") } else { String::new() };
    match parameter.role {
        Role::This => "Handle".into(),
        Role::Object => format!("{name}.Handle"),
        Role::Value if has_native_twin(native) => format!("{name}.Native"),
        Role::Value if public_type(parameter) != type_name(native) => format!("(uint){name}"),
        Role::Value => name,
        Role::Flag => format!("{name} ? 1u : 0u"),
        Role::Optional => format!("{name}.HasValue ? Options.AsNative(&{name}Value) : null"),
        Role::Required => format!("Options.AsNative(&{name})"),
        Role::Array | Role::OutputEach(_) => format!("{cast}{name}At"),
        Role::Text => panic!("a method that takes text must be written by hand"),
        Role::CountOf(array) => format!("(uint){}.Length", array.to_lower_camel_case()),
        Role::SizeOf(kind) => format!("(uint)sizeof({})", type_name(kind)),
        Role::Made => "&made".into(),
        Role::Output | Role::SizedOutput | Role::FlagOutput => format!("{cast}&{name}Found"),
        Role::List => format!("{cast}intoAt"),
        Role::Capacity => "(uint)into.Length".into(),
        Role::ListCount | Role::Dropped => format!("&{name}"),
    }
}

fn write_results(code: &mut Code, method: &Method, form: Form) {
    let found = |output: &Parameter| {
        let test = if output.role == Role::FlagOutput { " != 0" } else { "" };
        format!("{}Found{test}", output.name.to_lower_camel_case())
    };
    for object in method.parameters.iter().filter(|parameter| parameter.role == Role::Object) {
        code.line(format!("GC.KeepAlive({});", object.name));
    }
    if let Some(grid) = method.with_role(Role::Object).filter(|_| method.verb == "move_to") {
        code.line(format!("BindTo({});", grid.name));
    }
    for output in out_parameters(method, form) {
        code.line(format!("{} = {};", output.name.to_lower_camel_case(), found(output)));
    }
    if method.with_role(Role::Dropped).is_some() {
        code.line("DroppedEvents = dropped;");
    }
    if let Form::Trying(status) = form {
        code.line(format!("return Succeeded(status, Status.{status});"));
    } else if method.is_constructor() {
        // What is made *from* an object does not go on working on it.
        let owner = method.with_role(Role::Object).filter(|_| !method.verb.contains("_from_"));
        let owner = owner.map_or("null", |owner| owner.name);
        code.line(format!("return new {}(made.id, {owner});", type_name(&method.class.name)));
    } else if method.with_role(Role::List).is_some() {
        code.line("return (int)count;");
    } else if let Some(result) = method.result() {
        code.line(format!("return {};", found(result)));
    }
}

/// The form of a list that gives a new array or string.
fn write_allocating_form(code: &mut Code, method: &Method, list: &Parameter, doc: &str) {
    let (name, kind) = (method.verb.to_upper_camel_case(), type_name(list.kind));
    let inputs: Vec<&Parameter> =
        method.parameters.iter().filter(|input| input.role != Role::List && declare(input).is_some()).collect();
    let parameters = with_trailing_defaults(inputs.iter().filter_map(|input| declare(input)).collect()).join(", ");
    let (result, read) = match list.kind {
        "char" => ("string".into(), "ReadText".into()),
        _ => (format!("{kind}[]"), format!("ReadAll<{kind}>")),
    };
    code.gap();
    code.summary(doc);
    code.open(format!("public {result} {name}({parameters})"));
    let mut arguments = String::new();
    for input in inputs {
        let mut local = input.name.to_lower_camel_case();
        // A lambda cannot hold a span.
        if input.role == Role::Array {
            code.line(format!("var {local}Copy = {local}.ToArray();"));
            local += "Copy";
        }
        arguments += &format!("{local}, ");
    }
    code.line(format!("return Library.{read}(into => {name}({arguments}into));"));
    code.close();
}
