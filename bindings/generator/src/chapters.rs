//! Puts the C header in chapters, one for each object, where cbindgen sorts it into constants, structs and functions.
//!
//! `src/ffi/mod.rs` has the chapters' titles, each above its modules. A module is a section, headed by the first sentence of
//! its comment, and keeps the order of its source. A function goes to the chapter of the object that it is named for.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use regex_lite::Regex;

use crate::function_prefix;
use crate::header::Header;

const INCLUDES: &str = "#include <stdint.h>\n\n";
const GUARD: &str = "\n#ifndef WENDWAY_H";
const OPENING: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif // __cplusplus\n\n";
const CLOSING: &str = "#ifdef __cplusplus\n}";
const RULE_WIDTH: usize = 117;

struct Module {
    chapter: String,
    heading: String,
    /// Of all that it exports.
    names: Vec<String>,
}

struct Chapter<'a> {
    title: &'a str,
    /// What the names of its objects' functions start with.
    prefixes: Vec<String>,
}

/// The declarations that have yet to be written, with their comments, by name.
struct Unwritten<'a>(BTreeMap<&'a str, &'a str>);

/// `flat` is what cbindgen makes of the sources in the folder `ffi`.
pub fn arrange(flat: &str, ffi: &Path) -> io::Result<String> {
    let modules = read_modules(ffi)?;
    let chapters = chapters_of(&modules, &Header::parse(flat));
    let (preamble, rest) = flat.split_once(INCLUDES).expect("the header includes stdint.h");
    let (declarations, end) = rest.split_at(rest.rfind(CLOSING).expect("the header is for C++ too"));
    let declarations = declarations.replace(OPENING, "");
    let mut unwritten = Unwritten::of(&declarations);

    let mut text = preamble.replace(GUARD, &(contents(&chapters) + GUARD)) + INCLUDES + OPENING;
    for chapter in &chapters {
        text += &write_chapter(chapter, &chapters, &modules, &mut unwritten);
    }
    assert!(unwritten.0.is_empty(), "these are in no chapter of src/ffi/mod.rs: {:?}", unwritten.0.keys());
    Ok(text + end)
}

fn read_modules(ffi: &Path) -> io::Result<Vec<Module>> {
    let export = pattern(r#"(?m)^pub (?:const|struct|type|(?:unsafe )?extern "C" fn) (\w+)"#);
    let root = fs::read_to_string(ffi.join("mod.rs"))?;
    let mut modules = Vec::new();
    for (chapter, lines) in root.split("\n// # ").skip(1).filter_map(|text| text.split_once('\n')) {
        for name in lines.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')) {
            let source = fs::read_to_string(ffi.join(name).with_extension("rs"))?;
            let first_sentence = source.trim_start_matches("//! ").split(['.', '\n']).next().unwrap_or_default();
            let names = export.captures_iter(&source).map(|found| found[1].to_owned()).collect();
            modules.push(Module { chapter: chapter.into(), heading: first_sentence.into(), names });
        }
    }
    Ok(modules)
}

fn chapters_of<'a>(modules: &'a [Module], header: &Header) -> Vec<Chapter<'a>> {
    let handle_named = |name: &String| header.handles().find(|handle| handle.name == *name);
    let chapter = |modules: &'a [Module]| {
        let handles = modules.iter().flat_map(|module| &module.names).filter_map(handle_named);
        Chapter { title: &modules[0].chapter, prefixes: handles.map(function_prefix).collect() }
    };
    modules.chunk_by(|first, second| first.chapter == second.chapter).map(chapter).collect()
}

fn contents(chapters: &[Chapter]) -> String {
    let line = |chapter: &Chapter| {
        let line = format!("//   {:<26}{}", chapter.title, chapter.prefixes.join("  "));
        format!("{}\n", line.trim_end())
    };
    format!("//\n// Contents\n{}", chapters.iter().map(line).collect::<String>())
}

/// Its own modules come first, and then what the others have for its objects.
fn write_chapter(chapter: &Chapter, chapters: &[Chapter], modules: &[Module], unwritten: &mut Unwritten) -> String {
    let rule = "=".repeat(RULE_WIDTH);
    let mut text = format!("// {rule}\n// {}\n// {rule}\n\n", chapter.title);
    let (own, others): (Vec<_>, Vec<_>) = modules.iter().partition(|module| module.chapter == chapter.title);
    for (place, module) in own.into_iter().chain(others).enumerate() {
        let belongs = |name: &&String| chapter_named_for(name, chapters).unwrap_or(&module.chapter) == chapter.title;
        let section: String = module.names.iter().filter(belongs).map(|name| unwritten.take(name)).collect();
        if place > 0 && !section.is_empty() {
            text += &format!("// {:-<RULE_WIDTH$}\n\n", format!("---- {} ", module.heading));
        }
        text += &section;
    }
    text
}

/// An `_init` function stays with its struct.
fn chapter_named_for<'a>(name: &str, chapters: &[Chapter<'a>]) -> Option<&'a str> {
    let is_its_object = |chapter: &&Chapter| chapter.prefixes.iter().any(|prefix| name.starts_with(prefix));
    chapters.iter().find(is_its_object).filter(|_| !name.ends_with("_init")).map(|chapter| chapter.title)
}

impl<'a> Unwritten<'a> {
    fn of(declarations: &'a str) -> Self {
        let name = pattern(r"(?m)^(?:#define |typedef \w+ |\w[\w ]* \*?)(WW_\w+|Ww\w+|ww_\w+)[ ;(]");
        let named = |paragraph: &'a str| {
            let found = name.captures(paragraph).and_then(|found| found.get(1));
            (found.unwrap_or_else(|| panic!("this declares nothing: {paragraph}")).as_str(), paragraph)
        };
        Self(declarations.split_terminator("\n\n").map(named).collect())
    }

    /// A declaration, after any type that it needs. It is empty if it has been taken before.
    fn take(&mut self, name: &str) -> String {
        let Some(declaration) = self.0.remove(name) else { return String::new() };
        let code = declaration.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words = code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
        let needed: String = words.filter(|word| word.starts_with("Ww")).map(|word| self.take(word)).collect();
        format!("{needed}{declaration}\n\n")
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are fixed")
}
