//! A wrapper's properties, methods, events and constants.

use anyhow::{Context, Result};

use super::names::{self, pascal_case};
use super::types::{Fallback, Type};
use super::{comments, indent};
use crate::reference::addon::{Addon, Class, Fact, Note};

pub struct Member<'a> {
    pub addon: &'a Addon,
    pub class: &'a Class,
    pub godot_name: &'a str,
    pub fact: &'a Fact,
    pub note: &'a Note,
}

impl Member<'_> {
    /// Constants keep their capitals, as `ARRIVED` would otherwise clash with the signal `arrived`.
    pub fn name(&self) -> String {
        let has_a_namesake = self.class.members.contains_key(&(self.godot_name.into(), false));
        match self.fact.kind {
            "Constant" => self.godot_name.into(),
            "Signal" if has_a_namesake => pascal_case(self.godot_name) + "Signal",
            _ => pascal_case(self.godot_name),
        }
    }

    pub fn write(&self) -> Result<String> {
        match self.fact.kind {
            "Property" => self.property(),
            "Method" => self.method(),
            "Signal" => self.event(),
            _ => self.constant(),
        }
    }

    fn property(&self) -> Result<String> {
        let name = self.name();
        let has_choices = !self.fact.choices.is_empty();
        let kind = if has_choices { Type::Value(format!("{name}Enum")) } else { self.property_type()? };
        let mut accessors = format!("get => {};\n", kind.take(&format!("Native.Get(PropertyName.{name})")));
        if !self.note.declaration.contains("no_set") {
            accessors += &format!("set => Variants.Set(Native, PropertyName.{name}, {});\n", kind.variant("value"));
        }
        let property = format!("{}\npublic {} {name}\n{{\n{}}}", self.summary(&[]), kind.name(), indent(&accessors));
        Ok(if has_choices { format!("{property}\n\n{}", self.choices()) } else { property })
    }

    /// Only its getter tells what an array holds.
    fn property_type(&self) -> Result<Type> {
        let getter = self.class.members.get(&(format!("get_{}", self.godot_name), false));
        let tail = getter.map_or(&self.fact.tail, |getter| &getter.tail);
        Type::new(self.addon, type_and_default(tail.trim_start_matches([' ', ':', '-', '>'])).0)
    }

    fn choices(&self) -> String {
        let are_flags = self.note.declaration.to_lowercase().contains("flags =");
        let value = |(place, choice): (usize, &String)| match choice.split_once(':') {
            Some((name, value)) => format!("{} = {value},\n", pascal_case(name)),
            None if are_flags => format!("{} = {},\n", pascal_case(choice), 1_i64 << place),
            None => format!("{},\n", pascal_case(choice)),
        };
        let values: String = self.fact.choices.iter().enumerate().map(value).collect();
        let name = self.name();
        let summary = format!("/// <summary>The choices for <see cref=\"{name}\"/>.</summary>");
        let attribute = if are_flags { "[System.Flags]\n" } else { "" };
        format!("{summary}\n{attribute}public enum {name}Enum : long\n{{\n{}}}", indent(&values))
    }

    fn method(&self) -> Result<String> {
        let name = self.name();
        let mut godot_names = Vec::new();
        let mut parameters = Vec::new();
        let mut arguments = String::new();
        for (godot_name, on_record) in self.note.arguments(self.godot_name, self.fact)? {
            let (parameter, argument) = self.parameter(godot_name, on_record)?;
            godot_names.push(godot_name);
            parameters.push(parameter);
            arguments += &format!(", {argument}");
        }
        let call = format!("Variants.Call(Native, MethodName.{name}{arguments})");
        let (gives, body) = match self.result_type()? {
            Some(kind) => (kind.name(), kind.take(&call)),
            None => ("void".into(), call),
        };
        Ok(format!("{}\npublic {gives} {name}({}) =>\n    {body};", self.summary(&godot_names), parameters.join(", ")))
    }

    /// Its declaration, and the variant that is passed for it.
    fn parameter(&self, godot_name: &str, on_record: &str) -> Result<(String, String)> {
        let name = names::parameter(godot_name);
        let (kind, default) = type_and_default(on_record);
        let kind = Type::new(self.addon, kind)?;
        Ok(match default.map(|default| kind.fallback(default)).transpose()? {
            None => (format!("{} {name}", kind.name()), kind.variant(&name)),
            Some(Fallback::Constant(value)) => (format!("{} {name} = {value}", kind.name()), kind.variant(&name)),
            Some(Fallback::ForNull(value)) => {
                (format!("{}? {name} = null", kind.name()), kind.variant(&format!("{name} ?? {value}")))
            }
        })
    }

    /// The record has `Nil` both for nothing and for any variant.
    fn result_type(&self) -> Result<Option<Type>> {
        let kind = self.fact.tail.trim_start_matches(" -> ");
        let gives_nothing = kind == "Nil" && !self.note.declaration.contains("-> Variant");
        (!gives_nothing).then(|| Type::new(self.addon, kind)).transpose()
    }

    /// Godot finds the connection again by the handler, which therefore goes to it as it is.
    fn event(&self) -> Result<String> {
        let name = self.name();
        let mut kinds = Vec::new();
        let mut parameters = Vec::new();
        for (parameter, kind) in self.note.arguments(self.godot_name, self.fact)? {
            kinds.push(Type::new(self.addon, kind)?.unconverted_name());
            parameters.push(format!("<c>{}</c>", names::camel_case(parameter)));
        }
        let mut comment = self.summary(&[]);
        let mut handler = String::from("System.Action");
        if !kinds.is_empty() {
            comment += &format!("\n/// <remarks>A handler takes {}.</remarks>", parameters.join(", "));
            handler += &format!("<{}>", kinds.join(", "));
        }
        let accessors = indent(&format!(
            "add => Native.Connect(SignalName.{name}, Callable.From(value));\n\
             remove => Native.Disconnect(SignalName.{name}, Callable.From(value));"
        ));
        Ok(format!("{comment}\npublic event {handler} {name}\n{{\n{accessors}}}"))
    }

    /// An `int` where it fits, so that it can be a case for the items of an `int[]` as well as for a `long`.
    fn constant(&self) -> Result<String> {
        let value: i64 = self.fact.tail.trim_start_matches(" = ").parse().context("it is not a whole number")?;
        let kind = if i32::try_from(value).is_ok() { "int" } else { "long" };
        Ok(format!("{}\npublic const {kind} {} = {value};", self.summary(&[]), self.name()))
    }

    fn summary(&self, parameters: &[&String]) -> String {
        comments::summary(self.addon, &self.note.comment, parameters, self.fact.tail.contains("Dictionary"))
    }
}

fn type_and_default(on_record: &str) -> (&str, Option<&str>) {
    on_record.split_once(" = ").map_or((on_record, None), |(kind, default)| (kind, Some(default)))
}
