//! The addon's classes: their members and types from the record of what Godot sees, and their comments from the sources.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::Shell;

use super::{Chapter, Member, declaration, rust_in};

pub const PREFACE: &str = "# GDScript reference

The same text as the editor's help. [Godot](godot.md) says how the classes fit together.

A class that comes as `…2D` and `…3D` is shown once, with 3D's types. In 2D, a position is a `Vector2` in pixels and a cell a
`Vector2i`. A method that gives a `Dictionary` names its keys.";

/// The methods that a macro gives to several classes stand under this name.
const SHARED: &str = "$class";

/// What the sources say of a class or a member.
#[derive(Default)]
struct Note {
    /// Its place in the sources.
    rank: usize,
    comment: String,
    parameters: Vec<String>,
}

/// By class, without its dimension, and by member. A class's own has an empty member.
type Notes = BTreeMap<(String, String), Note>;

/// A member as one dimension has it.
#[derive(Default)]
struct Fact {
    kind: &'static str,
    /// The type of each argument, with its default if it has one.
    arguments: Vec<String>,
    /// A property's type and default, a constant's value or what a method gives.
    tail: String,
    choices: Vec<String>,
}

#[derive(Default)]
struct Class {
    base: String,
    /// By name, and by whether it is a signal.
    members: BTreeMap<(String, bool), Fact>,
}

pub fn chapters(shell: &Shell) -> Result<Vec<Chapter>> {
    let text = rust_in(shell, "godot/src")?;
    let (notes, classes) = (read_notes(&text)?, read_record(&shell.read_file("tests/interfaces/godot.txt")?)?);
    let chapters = classes.iter().filter(|(name, _)| !name.ends_with("2D")).map(|(name, class)| {
        let stem = name.trim_end_matches("3D");
        chapter(stem, class, classes.get(&format!("{stem}2D")), &notes)
    });
    let chapters = chapters.collect::<Result<Vec<_>>>()?;
    every_key_is_named(&text, &chapters).map(|()| chapters)
}

fn chapter(name: &str, class: &Class, in_2d: Option<&Class>, notes: &Notes) -> Result<Chapter> {
    let note = |class: &str, member: &str| notes.get(&(class.into(), member.into()));
    let only_in_2d = in_2d.iter().flat_map(|it| &it.members).filter(|(key, _)| !class.members.contains_key(*key));
    let mut members = Vec::new();
    for (key @ (member, _), fact) in class.members.iter().chain(only_in_2d) {
        let is_a_property = |name| {
            [Some(class), in_2d].iter().flatten().any(|it| it.members.contains_key(&(String::from(name), false)))
        };
        let Some(own) = note(name, member).or_else(|| note(SHARED, member)) else {
            let property = member.strip_prefix("get_").or(member.strip_prefix("set_"));
            ensure!(property.is_some_and(is_a_property), "{name}.{member} has no comment");
            continue;
        };
        let mut comment = own.comment.clone();
        if !fact.choices.is_empty() {
            comment += &format!(" Choices: {}.", fact.choices.join(", "));
        }
        if let Some(flat) = in_2d.and_then(|it| it.members.get(key)).filter(|flat| flat.choices != fact.choices) {
            comment += &format!(" In 2D: {}.", flat.choices.join(", "));
        }
        match in_2d.map(|in_2d| in_2d.members.get(key)) {
            _ if !class.members.contains_key(key) => comment += " Only in 2D.",
            Some(None) => comment += " Only in 3D.",
            Some(Some(flat)) if default_of(flat) != default_of(fact) => {
                comment += &format!(" In 2D its default is `{}`.", default_of(flat).unwrap_or_default());
            }
            _ => {}
        }
        members.push((own.rank, Member { kind: fact.kind, signature: signature(member, fact, own)?, comment }));
    }
    members.sort_by_key(|member| member.0);
    let names = if in_2d.is_some() { format!("`{name}2D`, `{name}3D`") } else { format!("`{name}`") };
    Ok(Chapter {
        name: name.into(),
        heading: format!("{names} (a `{}`).", class.base),
        comment: note(name, "").with_context(|| format!("{name} has no comment"))?.comment.clone(),
        members: members.into_iter().map(|member| member.1).collect(),
    })
}

/// An empty list is alike in both dimensions.
fn default_of(fact: &Fact) -> Option<&str> {
    Some(fact.tail.split_once(" = ")?.1).filter(|value| fact.kind == "Property" && !value.ends_with("Array()"))
}

fn signature(name: &str, fact: &Fact, note: &Note) -> Result<String> {
    if !matches!(fact.kind, "Method" | "Signal") {
        return Ok(format!("{name}{}", fact.tail));
    }
    ensure!(note.parameters.len() == fact.arguments.len(), "{name} has other arguments than are on record");
    let arguments = note.parameters.iter().zip(&fact.arguments).map(|(name, kind)| format!("{name}: {kind}"));
    Ok(format!("{name}({}){}", arguments.collect::<Vec<_>>().join(", "), fact.tail.replace("-> Nil", "-> void")))
}

fn read_record(record: &str) -> Result<BTreeMap<String, Class>> {
    let fact = Regex::new(r"^(signal )?(\w+)\.(\w+)(?:\((.*?)\))?(?: (argument|choice) \d+: )?(.*)$")?;
    let mut classes = BTreeMap::<String, Class>::new();
    for line in record.lines() {
        if let Some((name, base)) = line.split_once(" extends ") {
            classes.entry(name.into()).or_default().base = base.into();
            continue;
        }
        let parts = fact.captures(line).with_context(|| format!("the record's line {line} is of no known kind"))?;
        let part = |number| parts.get(number).map(|part| part.as_str());
        let members = &mut classes.entry(parts[2].into()).or_default().members;
        let (own, tail) = (members.entry((parts[3].into(), part(1).is_some())).or_default(), parts[6].to_owned());
        match (part(4), part(5)) {
            (_, Some("argument")) => own.arguments.push(tail),
            (_, Some(_)) => own.choices.push(tail),
            (Some(types), None) => {
                own.arguments = types.split_terminator(", ").map(String::from).collect();
                own.kind = if part(1).is_some() { "Signal" } else { "Method" };
                own.tail = tail;
            }
            (None, None) => {
                own.kind = if tail.starts_with(':') { "Property" } else { "Constant" };
                own.tail = tail;
            }
        }
    }
    Ok(classes)
}

/// Relies on rustfmt's layout.
fn read_notes(text: &str) -> Result<Notes> {
    let class = Regex::new(r"#\[class\((?:.*rename = (\w+)ND)?.*\]\npub struct (\w+)")?;
    let in_godot = |parts: regex_lite::Captures| {
        (parts[2].to_owned(), parts.get(1).or(parts.get(2)).map(|it| it.as_str().to_owned()))
    };
    let names: BTreeMap<_, _> =
        class.captures_iter(text).map(in_godot).chain([(SHARED.into(), Some(SHARED.into()))]).collect();
    let owner_line = Regex::new(r"^(pub struct|impl) (\$?\w+)")?;
    let member_line = Regex::new(r"^(?:pub(?:\(\w+\))? )?(?:fn |const )?(\w+)[(:]")?;
    let parameter = Regex::new(r"(\w+): ")?;

    let mut notes = Notes::new();
    let mut owner = None;
    let mut comment = Vec::new();
    let mut is_offered = false;
    let mut lines = text.lines().map(str::trim);
    while let Some(line) = lines.next() {
        if let Some(words) = line.strip_prefix("///") {
            comment.push(words.trim());
            continue;
        }
        let line = if is_offered || line.starts_with("#[") { declaration(line, &mut lines) } else { line.into() };
        if line.starts_with("#[") {
            is_offered |=
                ["#[func", "#[var", "#[export", "#[signal", "#[constant"].iter().any(|it| line.starts_with(it));
            continue;
        }
        let member = if let Some(parts) = owner_line.captures(&line) {
            owner = names.get(&parts[2]).cloned().flatten();
            (&parts[1] == "pub struct").then(String::new)
        } else {
            member_line.captures(&line).filter(|_| is_offered).map(|parts| parts[1].to_owned())
        };
        if let Some(key) = owner.clone().zip(member).filter(|_| !comment.is_empty()) {
            let parameters = parameter.captures_iter(&line).map(|parts| parts[1].to_owned()).collect();
            notes.insert(key, Note { rank: notes.len(), comment: comment.join(" "), parameters });
        }
        comment = Vec::new();
        is_offered = false;
    }
    Ok(notes)
}

fn every_key_is_named(text: &str, chapters: &[Chapter]) -> Result<()> {
    let of_dictionaries = |chapter: &Chapter| {
        let members = chapter.members.iter().filter(|member| member.signature.contains("Dictionary"));
        members.fold(chapter.comment.clone(), |words, member| words + &member.comment)
    };
    let words: String = chapters.iter().map(of_dictionaries).collect();
    let (records, key) = (Regex::new(r"(?s)record\(\[.*?\]\)|entry\.set\([^,]*,")?, Regex::new(r#"\(\s*"(\w+)","#)?);
    for parts in records.find_iter(text).flat_map(|record| key.captures_iter(record.as_str())) {
        ensure!(words.contains(&format!("`{}`", &parts[1])), "no comment names the dictionary key {}", &parts[1]);
    }
    Ok(())
}
