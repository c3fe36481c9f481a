//! The declarations of the C header, as cbindgen lays it out.

/// A parameter or a field. The type is written without `struct` or spaces around `*`.
pub struct Variable {
    pub kind: String,
    pub name: String,
    pub doc: String,
}

/// A function or a struct.
pub struct Declaration {
    pub name: String,
    pub result: String,
    pub members: Vec<Variable>,
    pub doc: String,
}

pub struct Constant {
    pub name: String,
    pub value: String,
    pub doc: String,
}

#[derive(Default)]
pub struct Header {
    pub constants: Vec<Constant>,
    pub structs: Vec<Declaration>,
    pub functions: Vec<Declaration>,
}

impl Header {
    pub fn parse(text: &str) -> Self {
        let mut header = Self::default();
        // A blank line follows each declaration.
        for paragraph in text.split("\n\n") {
            let mut statements = statements(paragraph).into_iter();
            let Some((doc, code)) = statements.next() else { continue };
            if let Some((name, value)) = code.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
                header.constants.push(Constant { name: name.into(), value: value.into(), doc });
            } else if let Some(name) = code.strip_prefix("typedef struct ").and_then(|rest| rest.strip_suffix(" {")) {
                let fields = statements.filter(|(_, code)| !code.starts_with('}'));
                let members = fields.filter_map(|(doc, code)| Variable::parse(&code, doc)).collect();
                header.structs.push(Declaration { name: name.into(), result: String::new(), members, doc });
            } else if let Some((head, parameters)) = code.strip_suffix(')').and_then(|code| code.split_once('(')) {
                let Variable { kind, name, doc } = Variable::parse(head, doc).expect("a function has a result");
                let members = parameters.split(',').filter_map(|code| Variable::parse(code, String::new())).collect();
                header.functions.push(Declaration { name, result: kind, members, doc });
            }
        }
        header
    }

    pub fn find_struct(&self, name: &str) -> Option<&Declaration> {
        self.structs.iter().find(|record| record.name == name)
    }

    pub fn handles(&self) -> impl Iterator<Item = &Declaration> {
        self.structs.iter().filter(|record| record.is_handle())
    }

    /// The function that fills an option struct with its defaults.
    pub fn init_of(&self, record: &Declaration) -> Option<&Declaration> {
        let mut inits = self.functions.iter().filter(|function| function.name.ends_with("_init"));
        inits.find(|init| init.members[0].base() == record.name)
    }
}

/// Each statement on one line, with the comment above it.
fn statements(paragraph: &str) -> Vec<(String, String)> {
    let mut statements = Vec::new();
    let mut doc = Vec::new();
    let mut code = Vec::new();
    for line in paragraph.lines().map(str::trim) {
        if let Some(comment) = line.strip_prefix("//") {
            doc.push(comment.trim());
            continue;
        }
        code.push(line.trim_end_matches(';'));
        if !line.ends_with(',') {
            statements.push((doc.join(" "), code.join(" ")));
            doc.clear();
            code.clear();
        }
    }
    statements
}

impl Variable {
    fn parse(code: &str, doc: String) -> Option<Self> {
        let code = code.trim().replace("struct ", "");
        let (kind, name) = code.split_at(code.rfind([' ', '*'])? + 1);
        Some(Self { kind: kind.trim().replace(" *", "*"), name: name.into(), doc })
    }

    /// The type without `const` or `*`.
    pub fn base(&self) -> &str {
        self.kind.trim_start_matches("const ").trim_end_matches('*')
    }

    pub fn is_pointer(&self) -> bool {
        self.kind.ends_with('*')
    }
}

impl Declaration {
    pub fn is_handle(&self) -> bool {
        matches!(&self.members[..], [only] if only.name == "id")
    }

    /// Whether it is a struct that starts with its own size.
    pub fn is_sized(&self) -> bool {
        self.members[0].name == "size"
    }
}
