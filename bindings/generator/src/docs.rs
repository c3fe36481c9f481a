//! The header's comments, reworded for languages that have no null pointers, counts or out-parameters.

use regex_lite::{Captures, Regex};

use crate::header::Header;

const WIDTH: usize = 120;

/// Patterns and what replaces them, in order. A sentence that still speaks of null after these is dropped.
const REWORDINGS: [(&str, &str); 11] = [
    (r"Sets `\*out_\w+`(, which may be null,)? to 1 (once|if)", "Gives whether"),
    (r"`out_done`, which may be null, is set to 1 when", "Gives whether"),
    (r"Sets `out_(\w+)` to 1", "Sets `$1` to 1"),
    (r",? and to 0 if [^.]*", ""),
    (r"`out_(ids|dropped)`, which may be null, gets", "`$1` gets"),
    (r"Either struct may be null; a null mover has", "With no mover, it has"),
    (r": UTF-8, ending in a zero\. .*", "."),
    (r"`length` bytes of UTF-8", "text"),
    (r"(each of|for|at) `count` ", "$1 these "),
    (r" (\([01]\)|into a record of `size` bytes)", ""),
    (r"Here and below, i", "I"),
];

fn replace(text: &str, pattern: &str, replacement: impl regex_lite::Replacer) -> String {
    Regex::new(pattern).expect("the patterns are fixed").replace_all(text, replacement).into_owned()
}

/// A function's comment as that of a method. `method_name` is given the verb of each function that it mentions.
pub fn for_method(header: &Header, doc: &str, method_name: impl Fn(&str) -> String) -> String {
    let doc =
        REWORDINGS.iter().fold(doc.to_owned(), |doc, &(pattern, replacement)| replace(&doc, pattern, replacement));
    let is_about_c = |sentence: &str| sentence.contains("null") || sentence.contains("->size");
    let sentences: String = doc.split_inclusive(". ").filter(|sentence| !is_about_c(sentence)).collect();
    with_method_names(header, sentences.trim_end(), method_name)
}

pub fn with_method_names(header: &Header, doc: &str, method_name: impl Fn(&str) -> String) -> String {
    replace(doc, r"`(ww_\w+)`", |found: &Captures| {
        let method = header.methods().find(|method| method.function.name == found[1]);
        format!("`{}`", method.map_or_else(|| found[1].to_owned(), |method| method_name(method.verb)))
    })
}

/// Replaces each `quoted` piece of code.
pub fn with_code(doc: &str, write: impl Fn(&str) -> String) -> String {
    replace(doc, "`([^`]+)`", |found: &Captures| write(&found[1]))
}

/// The comment of a flag as that of a `bool`.
pub fn for_flag(doc: &str) -> String {
    let words = [
        (r"^1 ", "True "),
        (r"^0 ", "False "),
        (r"(Default|With|and) 1\b", "$1 true"),
        (r"(Default|With|and) 0\b", "$1 false"),
    ];
    words.iter().fold(doc.to_owned(), |doc, &(pattern, replacement)| replace(&doc, pattern, replacement))
}

/// Lines that each start with `lead`.
pub fn wrapped(text: &str, lead: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(lead);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub fn fits(line: &str) -> bool {
    line.chars().count() <= WIDTH
}
