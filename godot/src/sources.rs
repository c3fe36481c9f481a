//! The kinds of node that a level is baked from.

use crate::prelude::*;

pub const MAPS: u32 = 1;
pub const STATIC_BODIES: u32 = 2;
pub const MOVING_BODIES: u32 = 4;
pub const NAVIGATION_REGIONS: u32 = 8;
pub const CSG: u32 = 16;
pub const MESHES: u32 = 32;
pub const DISABLED_LAYERS: u32 = 64;
/// Areas are of this kind, and count only if they are in the group of ladders.
pub const LADDERS: u32 = 128;
/// Goes with the kind of a node that is hidden or switched off.
pub const DORMANT: u32 = 256;
/// It is a static body too, and either source lets it in.
pub const COLLIDING_CSG: u32 = CSG | STATIC_BODIES;

const NAMES: [(u32, &str); 6] = [
    (MAPS, "maps"),
    (STATIC_BODIES, "static bodies"),
    (MOVING_BODIES, "animatable bodies"),
    (NAVIGATION_REGIONS, "navigation regions"),
    (CSG, "CSG shapes"),
    (MESHES, "meshes"),
];

/// Nodes, each with its kind.
pub type Found = Vec<(u32, Gd<Node>)>;

/// What lies at and below these comes and goes, or is scenery in the distance. A blocker or a fence stands for it on the grid.
const PASSING: [&str; 7] =
    ["CharacterBody", "RigidBody", "VehicleBody", "Parallax", "WendwayAgent", "WendwayBlocker", "WendwayFence"];

/// Whether it, with all below it, is never a part of a level.
pub fn is_passing(node: &Gd<Node>) -> bool {
    let class = node.get_class().to_string();
    PASSING.iter().any(|passing| class.starts_with(passing))
        || node.is_queued_for_deletion()
        || is_steered(node)
        || crate::overlay::is_a_canvas(node)
}

/// The layers of a TileMap, which came before TileMapLayer, are its internal children.
pub fn children_of(node: &Node) -> Vec<Gd<Node>> {
    node.get_children_ex().include_internal(node.is_class("TileMap")).done().iter_shared().collect()
}

/// Those at and below a node that are switched on, but for those that are skipped.
pub fn find(root: &Gd<Node>, skips: impl Fn(&Gd<Node>) -> bool, kind_of: fn(&Gd<Node>) -> Option<u32>) -> Found {
    let (mut found, mut waiting) = (Found::new(), vec![root.clone()]);
    while let Some(node) = waiting.pop() {
        if node == *root || !skips(&node) {
            waiting.extend(children_of(&node).into_iter().rev());
            found.extend(kind_of(&node).filter(|kind| kind & (DORMANT | LADDERS) == 0).map(|kind| (kind, node)));
        }
    }
    found
}

/// Whether it is a body with an agent. One with very many children is a level, and is not searched.
fn is_steered(node: &Node) -> bool {
    let is_an_agent = |child: Gd<Node>| child.get_class().begins_with("WendwayAgent");
    let is_a_body = node.is_class("PhysicsBody2D") || node.is_class("PhysicsBody3D");
    is_a_body && node.get_child_count() < 64 && node.get_children().iter_shared().any(is_an_agent)
}

pub fn kinds_in(found: &Found) -> u32 {
    found.iter().fold(0, |kinds, (kind, _)| kinds | kind)
}

pub fn names_of(kinds: u32) -> String {
    list(NAMES.iter().filter(|(kind, _)| kinds & kind != 0).map(|&(_, name)| name.into()).collect())
}

fn list(items: Vec<String>) -> String {
    if items.is_empty() { "nothing".into() } else { items.join(", ") }
}

/// Says what a bake with no floors looked for, and what is there.
pub fn emptiness(wanted: u32, place: &str, seen: &Found) -> String {
    let count = |&(kind, name): &(u32, &str)| {
        Some(seen.iter().filter(|found| found.0 & kind != 0).count())
            .filter(|&count| count > 0)
            .map(|count| format!("{name}: {count}"))
    };
    let advice = if seen.iter().any(|&(kind, _)| kind & wanted == 0) {
        "Check mode and sources, and the shapes of what they let in"
    } else {
        "Check their shapes, collision_mask, bounds and the body's size"
    };
    format!(
        "the bake found no floors. It looked {place} for {}, and saw {}. {advice}",
        names_of(wanted),
        list(NAMES.iter().filter_map(count).collect())
    )
}
