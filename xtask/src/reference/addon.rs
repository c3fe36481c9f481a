//! The addon's classes: their members and types from the record of what Godot sees, and their comments from the sources.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use xshell::Shell;

use super::{declaration, rust_in};

/// The methods that a macro gives to several classes stand under this name.
const SHARED: &str = "$class";

/// The attributes that offer a member to Godot.
const OFFERS: [&str; 5] = ["#[func", "#[var", "#[export", "#[signal", "#[constant"];

pub struct Addon {
    pub classes: BTreeMap<String, Class>,
    /// The keys of the dictionaries that its methods give.
    pub keys: BTreeSet<String>,
    notes: Notes,
}

#[derive(Default)]
pub struct Class {
    pub base: String,
    /// By name, and by whether it is a signal.
    pub members: BTreeMap<(String, bool), Fact>,
}

/// A member as one dimension has it.
#[derive(Default)]
pub struct Fact {
    pub kind: &'static str,
    /// The type of each argument, with its default if it has one.
    pub arguments: Vec<String>,
    /// A property's type and default, a constant's value or what a method gives.
    pub tail: String,
    pub choices: Vec<String>,
}

/// What the sources say of a class or a member.
pub struct Note {
    /// Its place in the sources.
    pub rank: usize,
    pub comment: String,
    parameters: Vec<String>,
    /// As it stands in Rust, with its attributes.
    pub declaration: String,
}

/// By class, without its dimension, by member, and by whether that is a signal. A class's own has an empty member.
type Notes = BTreeMap<(String, String, bool), Note>;

impl Addon {
    pub fn read(shell: &Shell) -> Result<Self> {
        let sources = rust_in(shell, "godot/src")?;
        let classes = read_record(&shell.read_file("tests/interfaces/godot.txt")?)?;
        Ok(Self { classes, keys: read_keys(&sources)?, notes: read_notes(&sources)? })
    }

    pub fn class_note(&self, class: &str) -> Result<&Note> {
        self.note(class, "", false).with_context(|| format!("{class} has no comment"))
    }

    /// A property's getter and setter have none.
    pub fn member_note(&self, class: &str, member: &str, is_signal: bool) -> Result<Option<&Note>> {
        let note = self.note(class, member, is_signal).or_else(|| self.note(SHARED, member, is_signal));
        let property = member.strip_prefix("get_").or(member.strip_prefix("set_"));
        let is_an_accessor = property.is_some_and(|property| self.note(class, property, false).is_some());
        ensure!(note.is_some() || is_an_accessor, "{class}.{member} has no comment");
        Ok(note)
    }

    fn note(&self, class: &str, member: &str, is_signal: bool) -> Option<&Note> {
        let stem = class.trim_end_matches("2D").trim_end_matches("3D");
        [class, stem].into_iter().find_map(|owner| self.notes.get(&(owner.into(), member.into(), is_signal)))
    }
}

impl Note {
    /// Each argument's name, and its type and default as the record has them.
    pub fn arguments<'a>(
        &'a self,
        member: &str,
        fact: &'a Fact,
    ) -> Result<impl Iterator<Item = (&'a String, &'a String)>> {
        ensure!(self.parameters.len() == fact.arguments.len(), "{member} has other arguments than are on record");
        Ok(self.parameters.iter().zip(&fact.arguments))
    }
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
    let mut attributes = String::new();
    let mut lines = text.lines().map(str::trim);
    while let Some(line) = lines.next() {
        if let Some(words) = line.strip_prefix("///") {
            comment.push(words.trim());
            continue;
        }
        let is_offered = OFFERS.iter().any(|offer| attributes.contains(offer));
        let line = if is_offered || line.starts_with("#[") { declaration(line, &mut lines) } else { line.into() };
        if line.starts_with("#[") {
            attributes += &line;
            continue;
        }
        let member = if let Some(parts) = owner_line.captures(&line) {
            owner = names.get(&parts[2]).cloned().flatten();
            (&parts[1] == "pub struct").then(String::new)
        } else {
            member_line.captures(&line).filter(|_| is_offered).map(|parts| parts[1].to_owned())
        };
        if let Some((class, member)) = owner.clone().zip(member).filter(|_| !comment.is_empty()) {
            let parameters = parameter.captures_iter(&line).map(|parts| parts[1].to_owned()).collect();
            let declaration = format!("{attributes} {line}");
            let key = (class, member, attributes.contains("#[signal"));
            notes.insert(key, Note { rank: notes.len(), comment: comment.join(" "), parameters, declaration });
        }
        comment = Vec::new();
        attributes.clear();
    }
    Ok(notes)
}

fn read_keys(text: &str) -> Result<BTreeSet<String>> {
    let record = Regex::new(r"(?s)record\(\[.*?\]\)|entry\.set\([^,]*,")?;
    let key = Regex::new(r#"\(\s*"(\w+)","#)?;
    let keys = record.find_iter(text).flat_map(|record| key.captures_iter(record.as_str()));
    Ok(keys.map(|parts| parts[1].to_owned()).collect())
}
