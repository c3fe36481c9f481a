//! Enums, and structs that are laid out as C's are.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::code::Code;
use super::names::{doc, type_name};
use crate::docs;
use crate::enums::{FAMILIES, Family, Style};
use crate::header::{Declaration, Header, Variable};

/// These have a friendlier form than C's, or none.
const BY_HAND: [&str; 6] = ["WwVec2", "WwVec3", "WwCell", "WwEdit", "WwCourier", "WwPlace"];

/// The methods that take these fill them in from their own arguments.
const HIDDEN: [&str; 3] = ["WwTextOptions", "WwFloorMap", "WwMesh"];

pub fn enums(header: &Header) -> Code {
    let mut code = Code::new(&["System"]);
    for family in &FAMILIES {
        code.gap();
        code.summary(family.doc);
        open_family(&mut code, family);
        for constant in family.members(header) {
            let name = constant.name[family.prefix.len()..].to_upper_camel_case();
            code.summary(&doc(
                header,
                &constant.doc.replace(" `*out_count` says how many records there are.", ""),
                |_| false,
            ));
            code.line(match family.style {
                Style::Ids => format!("public const ulong {name} = {};", constant.value),
                _ => format!("{name} = {},", constant.value),
            });
        }
        code.close();
    }
    code
}

fn open_family(code: &mut Code, &Family { name, style, .. }: &Family) {
    match style {
        Style::Choice if name == "Status" => code.open("public enum Status"),
        Style::Choice => code.open(format!("public enum {name} : uint")),
        Style::Hidden => code.open(format!("internal enum {name} : uint")),
        Style::Ids => code.open(format!("public static class {name}")),
        Style::Flags => {
            code.line("[Flags]");
            code.open(format!("public enum {name} : uint"));
            code.summary("None of them.");
            code.line("None = 0,");
        }
    }
}

pub fn structs(header: &Header) -> Code {
    let mut code =
        Code::new(&["System.Runtime.InteropServices", "Wendway.Native", "static Wendway.Native.NativeMethods"]);
    for record in header.structs.iter().filter(|record| !record.is_handle() && !BY_HAND.contains(&&record.name[..])) {
        let access = if HIDDEN.contains(&&record.name[..]) { "internal" } else { "public" };
        code.gap();
        code.summary(&doc(header, &record.doc, |_| false));
        code.line("[StructLayout(LayoutKind.Sequential)]");
        code.open(format!("{access} unsafe partial struct {}", type_name(&record.name)));
        if let Some(init) = header.init_of(record) {
            write_options(&mut code, header, record);
            write_default(&mut code, record, init);
        } else {
            write_plain(&mut code, header, record);
        }
        code.close();
    }
    write_conversions(&mut code, header);
    code
}

fn write_conversions(code: &mut Code, header: &Header) {
    code.gap();
    code.summary("Option structs as the library takes them, with their defaults filled in.");
    code.open("internal static unsafe class Options");
    for record in header.structs.iter().filter(|record| header.init_of(record).is_some()) {
        let native = &record.name;
        code.gap();
        code.open(format!("public static {native}* AsNative({}* options)", type_name(native)));
        code.line("options->Filled();");
        code.line(format!("return ({native}*)options;"));
        code.close();
    }
    code.close();
}

/// A `bool` is not blittable, so a flag is a property over an integer. Its comment starts with what 1 or 0 does.
fn is_flag(field: &Variable) -> bool {
    field.kind == "uint32_t" && ["1 if ", "1 to ", "0 "].iter().any(|start| field.doc.starts_with(start))
}

/// Whether the wrapper sets it: a size, padding, or an array with its stride and count.
fn is_plumbing(record: &Declaration, field: &Variable) -> bool {
    let has_arrays = record.members.iter().any(Variable::is_pointer);
    let describes_array = has_arrays && (field.name.ends_with("_count") || field.name.ends_with("_stride"));
    field.name == "size" || field.name.starts_with("reserved") || field.is_pointer() || describes_array
}

fn write_plain(code: &mut Code, header: &Header, record: &Declaration) {
    for field in &record.members {
        if is_plumbing(record, field) || is_flag(field) {
            write_internal(code, field);
        } else {
            code.summary(&doc(header, &field.doc, |_| false));
            code.line(format!("public {} {};", public_type(field), field.name.to_upper_camel_case()));
        }
    }
    for flag in record.members.iter().filter(|field| is_flag(field)) {
        let field = flag.name.to_lower_camel_case();
        open_flag(code, header, flag);
        code.line(format!("readonly get => {field} != 0;"));
        code.line(format!("set => {field} = value ? 1u : 0u;"));
        code.close();
    }
}

/// C# 9 zeroes a struct that is made with `new`, so each member first fills in the defaults. One that is a struct gives a
/// reference, so that `area.Shape.Center = …` works as it does on a field. The others do not, so that writing to a copy stays
/// an error.
fn write_options(code: &mut Code, header: &Header, record: &Declaration) {
    for field in &record.members {
        if is_plumbing(record, field) || is_flag(field) {
            write_internal(code, field);
        } else {
            code.line(format!("private {} {};", public_type(field), field.name.to_lower_camel_case()));
        }
    }
    for member in record.members.iter().filter(|field| !is_plumbing(record, field)) {
        let place = format!("Filled().{}", member.name.to_lower_camel_case());
        if is_flag(member) {
            open_flag(code, header, member);
            code.line(format!("get => {place} != 0;"));
            code.line(format!("set => {place} = value ? 1u : 0u;"));
            code.close();
            continue;
        }
        let (kind, name) = (public_type(member), member.name.to_upper_camel_case());
        code.gap();
        code.summary(&doc(header, &member.doc, |_| false));
        if header.find_struct(&member.kind).is_some() {
            code.line(format!("public ref {kind} {name} => ref {place};"));
        } else {
            code.line(format!("public {kind} {name} {{ get => {place}; set => {place} = value; }}"));
        }
    }
}

fn write_internal(code: &mut Code, field: &Variable) {
    let is_native = ["WwCourier", "WwPlace"].contains(&field.base());
    let kind = if is_native { field.base() } else { type_name(field.base()) };
    let pointer = if field.is_pointer() { "*" } else { "" };
    code.line(format!("internal {kind}{pointer} {};", field.name.to_lower_camel_case()));
}

/// The comment of an enum names its prefix.
fn public_type(field: &Variable) -> &str {
    let is_named = |family: &&Family| field.kind == "uint32_t" && field.doc.contains(&format!("`{}`", family.prefix));
    FAMILIES.iter().find(is_named).map_or(type_name(&field.kind), |family| family.name)
}

fn open_flag(code: &mut Code, header: &Header, flag: &Variable) {
    code.gap();
    code.summary(&doc(header, &docs::for_flag(&flag.doc), |_| false));
    code.open(format!("public bool {}", flag.name.to_upper_camel_case()));
}

fn write_default(code: &mut Code, record: &Declaration, init: &Declaration) {
    let name = type_name(&record.name);
    let native = &record.name;
    code.gap();
    code.summary("The defaults, which one that is made with <c>new</c> has too.");
    code.open(format!("public static {name} Default"));
    code.open("get");
    code.line("Library.CheckVersion();");
    code.line(format!("{name} value;"));
    code.line(format!("Library.Check({}(({native}*)&value, (uint)sizeof({name})));", init.name));
    code.line("return value;");
    code.close();
    code.close();
    code.gap();
    code.open(format!("internal ref {name} Filled()"));
    code.open("if (size == 0)");
    code.line("this = Default;");
    code.close();
    code.open(format!("fixed ({name}* self = &this)"));
    code.line("return ref *self;");
    code.close();
    code.close();
}
