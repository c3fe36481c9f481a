//! The declarations of the committed header, from which other tests derive their lists.

pub const TEXT: &str = include_str!("../../include/wendway.h");

/// A parameter or a field. The type is written without `struct` or spaces around `*`.
pub struct Variable {
    pub kind: String,
    pub name: String,
}

/// A function or a struct.
pub struct Declaration {
    pub name: String,
    pub result: String,
    pub members: Vec<Variable>,
}

fn variable(text: &str) -> Option<Variable> {
    let (kind, name) = text.trim().split_at(text.trim().rfind([' ', '*'])? + 1);
    Some(Variable { kind: kind.trim().replace(" *", "*"), name: name.into() })
}

/// The code on one line, without comments or directives.
fn code() -> String {
    let lines = TEXT.lines().map(str::trim).filter(|line| !line.starts_with(['/', '#']) && !line.starts_with("extern"));
    lines.collect::<Vec<_>>().join(" ").replace("typedef struct", "record").replace("struct ", "")
}

pub fn functions() -> Vec<Declaration> {
    let function = |statement: &str| {
        let (head, parameters) = statement.strip_suffix(')')?.split_once('(')?;
        let Variable { kind, name } = variable(head)?;
        Some(Declaration { name, result: kind, members: parameters.split(',').filter_map(variable).collect() })
    };
    code().split(';').filter_map(function).collect()
}

pub fn structs() -> Vec<Declaration> {
    let record = |text: &str| {
        let (name, fields) = text.split_once('}')?.0.split_once(" {")?;
        Some(Declaration {
            name: name.into(),
            result: String::new(),
            members: fields.split(';').filter_map(variable).collect(),
        })
    };
    code().split("record ").skip(1).filter_map(record).collect()
}

pub fn constants() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEXT.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '))
}

impl Declaration {
    pub fn is_handle(&self) -> bool {
        matches!(&self.members[..], [only] if only.name == "id")
    }
}
