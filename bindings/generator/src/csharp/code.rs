//! C# source, laid out as `dotnet format` wants it.

use crate::docs;

pub struct Code {
    text: String,
    depth: usize,
}

impl Code {
    /// A file that is open at the start of the namespace.
    pub fn new(usings: &[&str]) -> Self {
        let mut code = Self { text: String::new(), depth: 0 };
        code.line("// Generated from wendway.h by `cargo xtask header`.");
        for using in usings {
            code.line(format!("using {using};"));
        }
        code.gap();
        code.open("namespace Wendway");
        code
    }

    fn margin(&self) -> String {
        "    ".repeat(self.depth)
    }

    /// A line that is too long is broken after its first bracket, and then between arguments.
    pub fn line(&mut self, line: impl AsRef<str>) {
        let (margin, line) = (self.margin(), line.as_ref());
        let Some((head, arguments)) = line.split_once('(').filter(|_| !docs::fits(&format!("{margin}{line}"))) else {
            self.text += &format!("{margin}{line}\n");
            return;
        };
        self.text += &format!("{margin}{head}(\n");
        let mut row = String::new();
        for argument in arguments.split_inclusive(", ") {
            if !row.is_empty() && !docs::fits(&format!("{margin}    {row}{argument}")) {
                self.text += &format!("{margin}    {}\n", std::mem::take(&mut row).trim_end());
            }
            row += argument;
        }
        self.text += &format!("{margin}    {row}\n");
    }

    /// A blank line, unless a block has just begun.
    pub fn gap(&mut self) {
        if !self.text.ends_with("{\n") {
            self.text += "\n";
        }
    }

    pub fn summary(&mut self, doc: &str) {
        let lead = self.margin() + "/// ";
        let line = format!("{lead}<summary>{doc}</summary>");
        if docs::fits(&line) {
            self.text += &format!("{line}\n");
        } else {
            self.text += &format!("{lead}<summary>\n{}{lead}</summary>\n", docs::wrapped(doc, &lead));
        }
    }

    pub fn open(&mut self, heading: impl AsRef<str>) {
        self.line(heading);
        self.line("{");
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    pub fn finish(mut self) -> String {
        while self.depth > 0 {
            self.close();
        }
        self.text
    }
}
