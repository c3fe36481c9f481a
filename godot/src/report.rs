//! From the library's answers and errors to Godot's.

use godot::classes::Engine;
use godot::obj::WithBaseField;
use godot::prelude::*;
use wendway::{Budget, Error, Result};

/// What a time is when there is no route.
pub const NO_TIME: f64 = -1.0;

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

pub fn mistake<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(message.into()))
}

/// Pushes an error that names the object and the cause. "No route" is an answer, and stays quiet.
pub fn report<T>(object: impl FnOnce() -> Gd<Object>, result: Result<T>) -> Option<T> {
    if let Some(error) = result.as_ref().err().filter(|error| !error.is_no_route()) {
        let (object, text) = (object(), error.to_string());
        let class = object.get_class().to_string();
        let text = if class.ends_with("2D") { in_two_dimensions(&text) } else { text };
        godot_error!("{}: {text}", object.try_cast::<Node>().map_or(class, |node| node.get_name().to_string()));
    }
    result.ok()
}

/// A message of the library's without its heights: "(8.0, 0.0, 4.0)" becomes "(8.0, 4.0)".
pub fn in_two_dimensions(message: &str) -> String {
    let flatten = |piece: &str| {
        let (inside, rest) = piece.split_once(')')?;
        let parts: Vec<&str> = inside.split(", ").collect();
        let &[x, y, z] = parts.as_slice() else { return None };
        // The cells of a level that is seen from the side lie in x and y.
        let second = if z == "0" { y } else { z };
        parts.iter().all(|part| part.parse::<f32>().is_ok()).then(|| format!("{x}, {second}){rest}"))
    };
    let text =
        message.split('(').map(|piece| flatten(piece).unwrap_or_else(|| piece.into())).collect::<Vec<_>>().join("(");
    match text.split_once(" up or down and ") {
        Some((before, after)) => {
            format!("{} {}", before.rsplit_once(' ').map_or(before, |words| words.0), after.replace(" sideways", ""))
        }
        None => text,
    }
}

pub trait Reports: WithBaseField + Inherits<Object> {
    fn or_report<T>(&self, result: Result<T>) -> Option<T> {
        report(|| self.to_gd().upcast(), result)
    }
}

impl<T: WithBaseField + Inherits<Object>> Reports for T {}

/// The node at `path` or, if that is empty, the nearest ancestor of this class.
pub fn related<T: Inherits<Node>>(node: &Node, path: &NodePath) -> Result<Gd<T>> {
    let found =
        if path.is_empty() { ancestors(node).find_map(|node| node.try_cast().ok()) } else { at_path(node, path) };
    found.map_or_else(|| mistake(format!("it needs a {} above it in the tree, or a path to one", T::class_id())), Ok)
}

pub fn at_path<T: Inherits<Node>>(node: &Node, path: &NodePath) -> Option<Gd<T>> {
    node.get_node_or_null(path).filter(|found| found.is_inside_tree())?.try_cast().ok()
}

/// From its parent up.
pub fn ancestors(node: &Node) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

/// The nodes of a class below `node`, in the tree's order.
pub fn descendants<T: Inherits<Node>>(node: &Node) -> Vec<Gd<T>> {
    let below = |child: Gd<Node>| child.clone().try_cast().ok().into_iter().chain(descendants(&child));
    node.get_children().iter_shared().flat_map(below).collect()
}

pub fn warnings(messages: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    messages.into_iter().map(|message| GString::from(&message.to_string())).collect()
}

/// GDScript has only signed 64-bit integers.
pub fn unsigned<T: TryFrom<i64>>(name: &str, value: i64) -> Result<T> {
    value.try_into().or_else(|_| mistake(format!("{name} is {value}, which is out of range")))
}

/// A budget below 0 finishes any job.
pub fn budget(work: i64) -> Budget {
    u64::try_from(work).map_or(Budget::UNLIMITED, Budget::new)
}

pub fn ids<T>(values: &PackedInt64Array, id: fn(u64) -> T) -> Vec<T> {
    values.as_slice().iter().map(|&value| id(value as u64)).collect()
}

pub fn record<const N: usize>(entries: [(&str, Variant); N]) -> VarDictionary {
    let mut record = VarDictionary::new();
    entries.iter().for_each(|(key, value)| record.set(*key, value));
    record
}

/// A NaN equals nothing, so `==` alone would see a change in every frame. Two values that each hold one count as the same.
pub fn is_unchanged<T: PartialEq>(old: &T, new: &T) -> bool {
    let holds_a_nan = |value: &T| value.ne(value);
    old == new || holds_a_nan(old) && holds_a_nan(new)
}
