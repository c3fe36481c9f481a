//! Holds the manual's tables of names in each language to what those languages have.

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::Shell;

use super::{rust_in, sources};

const HEADING: &str = "| Rust | C | C# | GDScript |";

pub fn check(shell: &Shell) -> Result<()> {
    let rust = rust_in(shell, "src")?;
    let others = ["include/wendway.h", "tests/interfaces/csharp.txt", "tests/interfaces/godot.txt"];
    // The record of C# has a property as its getter.
    let with_properties =
        |path| shell.read_file(path).map(|record| format!("{record}{}", record.replace(".get_", ".")));
    let languages = [Ok(rust)].into_iter().chain(others.map(with_properties)).collect::<Result<Vec<_>, _>>()?;
    let quoted = Regex::new("`(.*?)`")?;
    for page in sources(shell, "docs", "md")? {
        let text = shell.read_file(&page)?;
        let tables =
            text.split(HEADING).skip(1).flat_map(|rest| rest.lines().skip(2).take_while(|row| !row.is_empty()));
        for (cell, language) in tables.flat_map(|row| row.split('|').skip(1).zip(&languages)) {
            let names = quoted.captures_iter(cell).filter_map(|parts| parts.get(1));
            for name in names.flat_map(|name| name.as_str().split("::")) {
                ensure!(has(language, name), "{} speaks of {name}, which there is not", page.display());
            }
        }
    }
    Ok(())
}

fn has(language: &str, name: &str) -> bool {
    let ends_there = |(place, _): (usize, &str)| {
        let rest = &language[place + name.len()..];
        rest.starts_with("3D") || !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_')
    };
    language.match_indices(name).any(ends_there)
}
