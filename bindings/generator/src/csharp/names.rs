//! What C# calls the header's types and constants.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::docs;
use crate::enums::family_of;
use crate::header::Header;

/// Any other type only loses its `Ww`. The last six would clash with Unity's own.
const TYPES: [(&str, &str); 13] = [
    ("uint8_t", "byte"),
    ("char", "byte"),
    ("int32_t", "int"),
    ("uint32_t", "uint"),
    ("uint64_t", "ulong"),
    ("WwId", "ulong"),
    ("WwDesire", "DesirePaths"),
    ("WwGrid", "NavGrid"),
    ("WwNode", "GraphNode"),
    ("WwEdge", "GraphEdge"),
    ("WwMesh", "TriangleMesh"),
    ("WwTime", "TripTime"),
    ("WwPoint", "InterestPoint"),
];

pub fn type_name(kind: &str) -> &str {
    TYPES.iter().find(|(name, _)| *name == kind).map_or(kind.trim_start_matches("Ww"), |(_, name)| name)
}

/// Whether the imports have a struct of their own for this type, to which a pointer must be cast.
pub fn has_native_twin(kind: &str) -> bool {
    kind.starts_with("Ww") && kind != "WwId"
}

/// A comment as XML, with C#'s names. `is_parameter` tells the names that start in lower case.
pub fn doc(header: &Header, doc: &str, is_parameter: impl Fn(&str) -> bool) -> String {
    let doc = docs::with_method_names(header, doc, ToUpperCamelCase::to_upper_camel_case);
    docs::with_code(&doc.replace('&', "&amp;").replace('<', "&lt;"), |code| {
        let is_name = code.len() > 1 && code.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter));
        let name = match family_of(code) {
            Some(family) if code == family.prefix => family.name.into(),
            Some(family) => format!("{}.{}", family.name, code[family.prefix.len()..].to_upper_camel_case()),
            None if code == "WW_UNLIMITED" => "Library.Unlimited".into(),
            None if code.starts_with("Ww") => type_name(code).into(),
            None if is_parameter(code) => code.to_lower_camel_case(),
            None if is_name && !code.starts_with('.') => {
                code.split('.').map(ToUpperCamelCase::to_upper_camel_case).collect::<Vec<_>>().join(".")
            }
            None => code.into(),
        };
        format!("<c>{name}</c>")
    })
}
