//! For an option struct that points to lists, one that holds them in vectors and converts to it.

use super::class_name;
use crate::header::{Declaration, Header, Variable};

/// `None` unless it has lists and each has a count of its own, as a vector could not vouch for any other length.
pub fn write(header: &Header, record: &Declaration) -> Option<String> {
    header.init_of(record)?;
    let lists: Vec<&Variable> = record.members.iter().filter(|field| field.is_pointer()).collect();
    if lists.is_empty() || !lists.iter().all(|list| has_field(record, &count_of(list))) {
        return None;
    }
    let is_filled_in = |name: &str| {
        name == "size"
            || name.starts_with("reserved")
            || lists.iter().any(|list| name == count_of(list) || name == stride_of(list))
    };
    let fields = || record.members.iter().filter(|field| !is_filled_in(&field.name));
    let declarations: String = fields().map(|field| declare(record, field)).collect();
    let copies: String = fields().map(|field| copy(record, field)).collect();
    let plain = &record.name;
    let name = class_name(plain);
    Some(format!(
        "\n// A {plain} with its defaults, and vectors for its lists.\nstruct {name} {{\n{declarations}\n\
         operator {plain}() const {{\n{plain} plain = defaults<{plain}>();\n{copies}return plain;\n}}\n}};\n"
    ))
}

fn declare(record: &Declaration, field: &Variable) -> String {
    let name = &field.name;
    if field.is_pointer() {
        return format!("std::vector<{}> {name};\n", field.base());
    }
    format!("{} {name} = defaults<{}>().{name};\n", field.kind, record.name)
}

fn copy(record: &Declaration, field: &Variable) -> String {
    let name = &field.name;
    if !field.is_pointer() {
        return format!("plain.{name} = {name};\n");
    }
    let mut code = format!("plain.{name} = detail::first({name});\n");
    code += &format!("plain.{} = detail::count({name});\n", count_of(field));
    if has_field(record, &stride_of(field)) {
        code += &format!("plain.{} = sizeof({});\n", stride_of(field), field.base());
    }
    code
}

fn has_field(record: &Declaration, name: &str) -> bool {
    record.members.iter().any(|field| field.name == name)
}

/// `courier_count` for `couriers`.
fn count_of(list: &Variable) -> String {
    format!("{}_count", list.name.trim_end_matches('s'))
}

fn stride_of(list: &Variable) -> String {
    format!("{}_stride", list.name.trim_end_matches('s'))
}
