//! Godot's names as C# spells them.

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int \
    interface internal is lock long namespace new null object operator out override params private protected public \
    readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

pub fn pascal_case(name: &str) -> String {
    let words = name.split(['_', ' ']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

pub fn camel_case(name: &str) -> String {
    let name = pascal_case(name);
    name[..1].to_lowercase() + &name[1..]
}

pub fn parameter(name: &str) -> String {
    let name = camel_case(name);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("@{name}") } else { name }
}
