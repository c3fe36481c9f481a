//! The sources' comments as XML, with names spelt as C# has them.

use super::names::{camel_case, pascal_case};
use crate::reference::addon::Addon;

/// A dictionary's keys keep their spelling, in a comment that `may_name_keys`.
pub fn summary(addon: &Addon, comment: &str, parameters: &[&String], may_name_keys: bool) -> String {
    let code = |name: &str| {
        if may_name_keys && addon.keys.contains(name) {
            format!("<c>{name}</c>")
        } else if parameters.iter().any(|parameter| *parameter == name) {
            format!("<paramref name=\"{}\"/>", camel_case(name))
        } else if is_recased(addon, name) {
            format!("<c>{}</c>", pascal_case(name))
        } else {
            format!("<c>{name}</c>")
        }
    };
    let escaped = comment.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let pieces = escaped.split('`').enumerate();
    let text: String = pieces.map(|(place, piece)| if place % 2 == 1 { code(piece) } else { piece.into() }).collect();
    format!("/// <summary>{text}</summary>")
}

/// Whether some class has a property, a method or a signal of this name.
fn is_recased(addon: &Addon, name: &str) -> bool {
    let mut members = addon.classes.values().flat_map(|class| &class.members);
    members.any(|((member, _), fact)| member == name && fact.kind != "Constant")
}
