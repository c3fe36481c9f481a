//! The reference for GDScript.

use anyhow::{Result, ensure};

use super::addon::{Addon, Class, Fact, Note};
use super::{Chapter, Member};

pub const PREFACE: &str = "# GDScript reference

The same text as the editor's help. [Godot](godot.md) says how the classes fit together.

A class that comes as `…2D` and `…3D` is shown once, with 3D's types. In 2D, a position is a `Vector2` in pixels and a cell a
`Vector2i`. A method that gives a `Dictionary` names its keys.";

pub fn chapters(addon: &Addon) -> Result<Vec<Chapter>> {
    let chapters = addon.classes.iter().filter(|(name, _)| !name.ends_with("2D")).map(|(name, class)| {
        let stem = name.trim_end_matches("3D");
        chapter(stem, class, addon.classes.get(&format!("{stem}2D")), addon)
    });
    let chapters = chapters.collect::<Result<Vec<_>>>()?;
    every_key_is_named(addon, &chapters).map(|()| chapters)
}

fn chapter(name: &str, class: &Class, in_2d: Option<&Class>, addon: &Addon) -> Result<Chapter> {
    let only_in_2d = in_2d.iter().flat_map(|it| &it.members).filter(|(key, _)| !class.members.contains_key(*key));
    let mut members = Vec::new();
    for (key @ (member, is_signal), fact) in class.members.iter().chain(only_in_2d) {
        let Some(own) = addon.member_note(name, member, *is_signal)? else { continue };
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
        comment: addon.class_note(name)?.comment.clone(),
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
    let arguments = note.arguments(name, fact)?.map(|(name, kind)| format!("{name}: {kind}"));
    Ok(format!("{name}({}){}", arguments.collect::<Vec<_>>().join(", "), fact.tail.replace("-> Nil", "-> void")))
}

fn every_key_is_named(addon: &Addon, chapters: &[Chapter]) -> Result<()> {
    let of_dictionaries = |chapter: &Chapter| {
        let members = chapter.members.iter().filter(|member| member.signature.contains("Dictionary"));
        members.fold(chapter.comment.clone(), |words, member| words + &member.comment)
    };
    let words: String = chapters.iter().map(of_dictionaries).collect();
    for key in &addon.keys {
        ensure!(words.contains(&format!("`{key}`")), "no comment names the dictionary key {key}");
    }
    Ok(())
}
