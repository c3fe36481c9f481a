//! The records in `tests/interfaces`: what each language offers, one fact a line.

use std::collections::BTreeSet;
use std::path::Path;

/// Holds `facts` to a record, or writes the record anew if the change `is_blessed`.
pub fn hold(record: &Path, facts: &str, is_blessed: bool) -> Result<(), String> {
    let name = record.display();
    let recorded = std::fs::read_to_string(record).map_err(|error| format!("{name}: {error}"))?;
    let recorded: BTreeSet<&str> = recorded.lines().collect();
    let present: BTreeSet<&str> = facts.lines().collect();
    let list = |facts: &BTreeSet<&str>, others| facts.difference(others).map(|fact| format!("\n  {fact}")).collect();
    let lost: String = list(&recorded, &present);
    let added: String = list(&present, &recorded);
    if lost.is_empty() && added.is_empty() {
        return Ok(());
    }
    if !is_blessed {
        return Err(format!(
            "the interface differs from {name}. If that is meant, run this again with WENDWAY_BLESS=1, and give \
             each line that is gone its upgrade step in CHANGELOG.md\ngone:{lost}\nnew:{added}"
        ));
    }
    // They keep their order, as tests read a struct's fields from the record.
    let mut unwritten = present;
    let text: String = facts.lines().filter(|fact| unwritten.remove(fact)).map(|fact| format!("{fact}\n")).collect();
    std::fs::write(record, text).map_err(|error| format!("{name}: {error}"))
}

/// The public declarations of the C++ header, each after the name of its class or of `ww`.
pub fn of_cpp(text: &str) -> String {
    let code: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.starts_with(['/', '#'])).collect();
    let code = code.join(" ").replace("} // namespace detail", "}").replace("= {}", "= ()");
    let mut facts = String::new();
    // For each brace that is open: the class or namespace, if what is in it now is offered.
    let mut scopes: Vec<Option<String>> = Vec::new();
    for piece in code.split_inclusive(['{', '}', ';']) {
        let (statement, end) = piece.split_at(piece.len() - 1);
        let statement = statement.trim().trim_start_matches("public: ").replace("= ()", "= {}").replace("( ", "(");
        if statement.starts_with("private:") {
            scopes.pop();
            scopes.push(None);
        }
        let scope = scopes.last().cloned().flatten();
        let class = class_opened_by(&statement).filter(|_| end == "{");
        let is_offered = scope.as_ref().is_some_and(|scope| scope != "detail" || class.is_some());
        if is_offered && end != "}" && !statement.is_empty() && !statement.starts_with("namespace") {
            let declaration = statement.split(") : ").next().unwrap_or_default();
            let bracket = if declaration == statement { "" } else { ")" };
            facts += &format!("{}: {declaration}{bracket}\n", scope.as_deref().unwrap_or_default());
        }
        match end {
            "{" => scopes.push(statement.strip_prefix("namespace ").or(class).map(String::from)),
            "}" => drop(scopes.pop()),
            _ => {}
        }
    }
    facts
}

fn class_opened_by(statement: &str) -> Option<&str> {
    let after_template = statement.split_once("> class ").map(|(_, rest)| rest);
    let rest = statement.strip_prefix("class ").or(statement.strip_prefix("struct ")).or(after_template)?;
    rest.trim_start_matches("[[nodiscard]] ").split(' ').next()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_record_refuses_a_fact_that_is_gone_or_changed() {
        let record = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/interfaces/abi.txt");
        let facts = std::fs::read_to_string(&record).unwrap();
        assert_eq!(super::hold(&record, &facts, false), Ok(()));
        let changed = facts.replace("WW_NO_ROUTE 1\n", "WW_NO_ROUTE 2\n");
        assert!(super::hold(&record, &changed, false).is_err_and(|error| error.contains("gone:\n  WW_NO_ROUTE 1")));
    }
}
