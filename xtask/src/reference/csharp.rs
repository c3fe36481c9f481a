//! The public types of the C# layer and the Unity package, read from their sources as `dotnet format` lays them out.

use std::collections::BTreeMap;

use anyhow::Result;
use regex_lite::Regex;
use xshell::Shell;

use super::{Chapter, Member, declaration, sources};

pub const PREFACE: &str = "# C# reference

The same text as an editor's tooltips. [C# and Unity](unity.md) says how the types fit together. Those whose names begin with
`Wendway`, but for the exception, are Unity's components and assets.";

pub fn chapters(shell: &Shell) -> Result<Vec<Chapter>> {
    let (mut chapters, reader) = (BTreeMap::new(), Reader::new()?);
    for folder in ["bindings/csharp/Wendway", "unity/Runtime"] {
        for path in sources(shell, folder, "cs")? {
            reader.read(&shell.read_file(path)?, &mut chapters);
        }
    }
    Ok(chapters.into_values().collect())
}

struct Reader {
    type_line: Regex,
    tooltip: Regex,
    /// Where a member's body or value begins, and what says nothing to a caller.
    body: Regex,
    noise: Regex,
    /// Tags that quote code, and all others.
    code: Regex,
    tag: Regex,
}

impl Reader {
    fn new() -> Result<Self> {
        Ok(Self {
            type_line: Regex::new(r"^    (\w+) .*?\b(?:class|struct|enum) (\w+)")?,
            tooltip: Regex::new(r#"Tooltip\("(.*?)"\)"#)?,
            body: Regex::new(r"( =>.*| \{.*|[;,])$")?,
            noise: Regex::new(r"\b(public ref|public|unsafe|partial|sealed) ")?,
            code: Regex::new(r#"<c>(.*?)</c>|<(?:paramref name|see cref)="(.*?)" ?/>"#)?,
            tag: Regex::new(r"</?\w+[^>]*>")?,
        })
    }

    fn read(&self, text: &str, chapters: &mut BTreeMap<String, Chapter>) {
        let mut namespace = "";
        let mut owner = None;
        let mut comment = Vec::new();
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            namespace = line.strip_prefix("namespace ").unwrap_or(namespace);
            if let Some(words) = line.trim().strip_prefix("///") {
                comment.push(words.trim());
                continue;
            }
            if line.trim().starts_with('[') {
                comment.extend(self.tooltip.captures(line).and_then(|parts| parts.get(1)).map(|words| words.as_str()));
                continue;
            }
            let words = self.in_markdown(&std::mem::take(&mut comment).join(" "));
            if let Some(parts) = self.type_line.captures(line) {
                owner = (&parts[1] == "public").then(|| parts[2].to_owned());
                if let Some(name) = &owner {
                    let chapter = chapters.entry(name.clone()).or_default();
                    if chapter.comment.is_empty() {
                        let heading = format!("`{}`, in `{namespace}`.", self.noise.replace_all(line.trim(), ""));
                        chapter.name = name.clone();
                        chapter.heading = heading;
                        chapter.comment = words;
                    }
                }
            } else if let Some(chapter) = owner.as_ref().and_then(|name| chapters.get_mut(name))
                && let Some(line) = line.strip_prefix("        ")
                && !line.starts_with("public override")
                && (line.starts_with("public ") || chapter.heading.starts_with("`enum") && !line.is_empty())
            {
                chapter.members.push(self.member(&declaration(line, &mut lines), words));
            }
        }
    }

    fn member(&self, declared: &str, comment: String) -> Member {
        let signature = self.noise.replace_all(&self.body.replace(declared, ""), "").into_owned();
        let head = signature.split(" = ").next().unwrap_or_default();
        let kind = match () {
            () if !declared.starts_with("public ") => "Value",
            () if head.starts_with("const ") => "Constant",
            () if head.contains('(') => "Method",
            () => "Property",
        };
        Member { kind, signature, comment }
    }

    fn in_markdown(&self, xml: &str) -> String {
        self.tag.replace_all(&self.code.replace_all(xml, "`$1$2`"), "").trim().into()
    }
}
