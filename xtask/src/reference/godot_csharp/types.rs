//! Godot's types and default values in C#, and how each goes into a variant and comes out of one.

use anyhow::{Context, Result, bail};

use crate::reference::addon::Addon;

const WHERE_TO_ADD: &str =
    "add it to xtask/src/reference/godot_csharp/types.rs and to bindings/csharp/GodotCheck/StandIn";

/// The types that `Variant.From` and `Variant.As` convert.
const VALUES: [(&str, &str); 28] = [
    ("Nil", "Variant"),
    ("bool", "bool"),
    ("int", "long"),
    ("float", "double"),
    ("String", "string"),
    ("StringName", "StringName"),
    ("NodePath", "NodePath"),
    ("Vector2", "Vector2"),
    ("Vector2i", "Vector2I"),
    ("Vector3", "Vector3"),
    ("Vector3i", "Vector3I"),
    ("Rect2", "Rect2"),
    ("Rect2i", "Rect2I"),
    ("AABB", "Aabb"),
    ("Transform2D", "Transform2D"),
    ("Transform3D", "Transform3D"),
    ("Color", "Color"),
    ("Dictionary", "Godot.Collections.Dictionary"),
    ("Array", "Godot.Collections.Array"),
    ("PackedByteArray", "byte[]"),
    ("PackedInt32Array", "int[]"),
    ("PackedInt64Array", "long[]"),
    ("PackedFloat32Array", "float[]"),
    ("PackedFloat64Array", "double[]"),
    ("PackedStringArray", "string[]"),
    ("PackedVector2Array", "Vector2[]"),
    ("PackedVector3Array", "Vector3[]"),
    ("PackedColorArray", "Color[]"),
];

/// Those of the engine's classes that the stand-in has. C# has the same names for them.
const ENGINE_CLASSES: [&str; 10] = [
    "NavigationMesh",
    "NavigationPolygon",
    "Mesh",
    "Node",
    "Node2D",
    "Node3D",
    "RefCounted",
    "Resource",
    "Shape2D",
    "Shape3D",
];

/// The structs whose constructors take their numbers in the order that Godot prints them.
const STRUCTS: [&str; 8] = ["Vector2", "Vector2I", "Vector3", "Vector3I", "Rect2", "Rect2I", "Aabb", "Color"];

pub enum Type {
    /// One that a variant holds as it is, by its name in C#.
    Value(String),
    EngineClass(String),
    /// One of the addon's classes.
    Wrapper(String),
    /// A typed array, with Godot's name for the type of its items.
    Array(String, Box<Type>),
}

/// What is passed for an argument that is left out.
pub enum Fallback {
    Constant(String),
    /// C# allows only constants as defaults, so null stands for this.
    ForNull(String),
}

pub fn engine_class(name: &str) -> Result<String> {
    match name {
        "Object" => Ok("GodotObject".into()),
        _ if ENGINE_CLASSES.contains(&name) => Ok(name.into()),
        _ => bail!("the type {name} is not known; {WHERE_TO_ADD}"),
    }
}

impl Type {
    pub fn new(addon: &Addon, name: &str) -> Result<Self> {
        if let Some(item) = name.strip_prefix("Array[").and_then(|rest| rest.strip_suffix(']')) {
            Ok(Self::Array(item.into(), Box::new(Self::new(addon, item)?)))
        } else if let Some((_, value)) = VALUES.iter().find(|(in_godot, _)| *in_godot == name) {
            Ok(Self::Value(value.to_string()))
        } else if addon.classes.contains_key(name) {
            Ok(Self::Wrapper(name.into()))
        } else {
            engine_class(name).map(Self::EngineClass)
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Value(name) => name.clone(),
            Self::EngineClass(name) | Self::Wrapper(name) => format!("{name}?"),
            Self::Array(_, item) => format!("{}[]", item.name()),
        }
    }

    /// The type in which Godot itself hands it over.
    pub fn unconverted_name(&self) -> String {
        match self {
            Self::Value(_) | Self::EngineClass(_) => self.name(),
            Self::Wrapper(_) => "GodotObject?".into(),
            Self::Array(..) => "Godot.Collections.Array".into(),
        }
    }

    /// Code that makes a variant of a value.
    pub fn variant(&self, value: &str) -> String {
        match self {
            Self::Value(_) | Self::EngineClass(_) => format!("Variant.From({value})"),
            Self::Wrapper(_) => format!("Variant.From({value}?.Native)"),
            Self::Array(name, item) => {
                format!("Variants.TypedArray(\"{name}\", {value}, item => {})", item.variant("item"))
            }
        }
    }

    /// Code that takes the value out of a variant.
    pub fn take(&self, variant: &str) -> String {
        match self {
            Self::Value(_) | Self::EngineClass(_) => format!("Variants.Take<{}>({variant})", self.name()),
            Self::Wrapper(name) => format!("Variants.TakeWrapper({variant}, {name}.Wrap)"),
            Self::Array(_, item) => format!("Variants.TakeArray({variant}, item => {})", item.take("item")),
        }
    }

    /// `default` is as Godot's `var_to_str` prints it.
    pub fn fallback(&self, default: &str) -> Result<Fallback> {
        let fallback = match self.name().as_str() {
            "Variant" if default == "null" => Some(Fallback::Constant("default".into())),
            "bool" | "long" | "string" => Some(Fallback::Constant(default.into())),
            "double" => number(default, "double").map(Fallback::Constant),
            name if name.ends_with('?') && default == "null" => Some(Fallback::Constant("null".into())),
            name => construction(name, default).map(Fallback::ForNull),
        };
        fallback.with_context(|| format!("the default {default} is not known; {WHERE_TO_ADD}"))
    }
}

/// Code that makes a value of the C# type `name`.
fn construction(name: &str, default: &str) -> Option<String> {
    let inside = default.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or(default);
    match (name, name.strip_suffix("[]")) {
        (_, Some(item)) if matches!(inside, "" | "[]") => Some(format!("System.Array.Empty<{item}>()")),
        (_, Some(item @ ("byte" | "int" | "long" | "float" | "double"))) => {
            Some(format!("new {name} {{ {} }}", numbers(inside, item)?))
        }
        ("Godot.Collections.Array" | "Godot.Collections.Dictionary", _) if matches!(default, "[]" | "{}") => {
            Some(format!("new {name}()"))
        }
        ("StringName" | "NodePath", _) => Some(format!("new {name}({})", inside.trim_start_matches('&'))),
        _ if STRUCTS.contains(&name) => Some(format!("new {name}({})", numbers(inside, "float")?)),
        _ => None,
    }
}

fn numbers(list: &str, kind: &str) -> Option<String> {
    Some(list.split(", ").map(|item| number(item, kind)).collect::<Option<Vec<_>>>()?.join(", "))
}

fn number(text: &str, kind: &str) -> Option<String> {
    match text {
        "inf" => Some(format!("{kind}.PositiveInfinity")),
        "-inf" | "inf_neg" => Some(format!("{kind}.NegativeInfinity")),
        _ if text.parse::<i64>().is_ok() => Some(text.into()),
        _ if !text.parse().is_ok_and(f64::is_finite) => None,
        _ if kind == "float" => Some(format!("{text}f")),
        _ => Some(text.into()),
    }
}
