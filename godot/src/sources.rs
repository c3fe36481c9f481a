//! The kinds of node that a level is baked from.

use std::collections::HashMap;

use wendway::{Result, Scenery};

use crate::prelude::*;

pub const MAPS: u32 = 1;
pub const STATIC_BODIES: u32 = 2;
pub const MOVING_BODIES: u32 = 4;
pub const NAVIGATION_REGIONS: u32 = 8;
pub const CSG: u32 = 16;
pub const MESHES: u32 = 32;
pub const DISABLED_LAYERS: u32 = 64;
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

/// What lies at and below these comes and goes. A blocker or a fence stands for it on the grid.
const PASSING: [&str; 6] =
    ["CharacterBody", "RigidBody", "VehicleBody", "WendwayAgent", "WendwayBlocker", "WendwayFence"];

/// At and below a node, but for what comes and goes.
pub fn find(root: &Gd<Node>, kind_of: fn(&Gd<Node>) -> Option<u32>) -> Found {
    let (mut found, mut waiting) = (Found::new(), vec![root.clone()]);
    while let Some(node) = waiting.pop() {
        let (class, children) = (node.get_class().to_string(), node.get_children().iter_shared().collect::<Vec<_>>());
        let is_passing = PASSING.iter().any(|passing| class.starts_with(passing));
        let is_a_character = node != *root && is_steered(&node, &children);
        if !is_passing && !is_a_character {
            waiting.extend(children.into_iter().rev());
            found.extend(kind_of(&node).map(|kind| (kind, node)));
        }
    }
    // A level that is blocked out with no collision yet counts by its looks.
    if found.iter().any(|&(kind, _)| kind == COLLIDING_CSG) {
        found.retain(|&(kind, _)| kind != CSG);
    }
    found
}

/// Whether it is a body with an agent.
fn is_steered(node: &Node, children: &[Gd<Node>]) -> bool {
    let is_an_agent = |child: &Gd<Node>| child.get_class().begins_with("WendwayAgent");
    (node.is_class("PhysicsBody2D") || node.is_class("PhysicsBody3D")) && children.iter().any(is_an_agent)
}

pub fn kinds_in(found: &Found) -> u32 {
    found.iter().fold(0, |kinds, (kind, _)| kinds | kind)
}

/// Says what a bake with no floors looked for, and what is there.
pub fn emptiness(wanted: u32, place: &str, seen: &Found) -> String {
    let names = NAMES.iter().filter(|(kind, _)| wanted & kind != 0).map(|&(_, name)| name);
    let count = |&(kind, name): &(u32, &str)| {
        Some(seen.iter().filter(|found| found.0 & kind != 0).count())
            .filter(|&count| count > 0)
            .map(|count| format!("{name}: {count}"))
    };
    let list = |items: Vec<String>| if items.is_empty() { "nothing".into() } else { items.join(", ") };
    let advice = if seen.iter().any(|&(kind, _)| kind != 0 && kind & wanted == 0) {
        "Set source_path and sources, or call fit_to_scene"
    } else {
        "Check their shapes, collision_mask, bounds and the body's size"
    };
    format!(
        "the bake found no floors. It looked {place} for {}, and saw {}. {advice}",
        list(names.map(String::from).collect()),
        list(NAMES.iter().filter_map(count).collect())
    )
}

/// A hash of what decides a shape's form.
pub fn state_of_shape(shape: &Object) -> u32 {
    const PROPERTIES: [&str; 14] = [
        "size",
        "radius",
        "height",
        "points",
        "data",
        "backface_collision",
        "map_width",
        "map_data",
        "segments",
        "a",
        "b",
        "plane",
        "normal",
        "distance",
    ];
    PROPERTIES.iter().map(|&name| shape.get(name)).collect::<VarArray>().hash_u32()
}

/// The colliders of each node as they were last read, so that only those that have changed are read again.
#[derive(Default)]
pub struct Survey {
    nodes: HashMap<InstanceId, (u32, Scenery)>,
    /// What stands for the world boundaries, and how many of those are ground that ends where the game has not said.
    pub boundaries: Scenery,
    pub endless_grounds: usize,
}

impl Survey {
    pub fn read(
        &mut self,
        found: &Found,
        state_of: impl Fn(&Gd<Node>) -> u32,
        add: impl Fn(&mut Scenery, &Gd<Node>) -> Result<()>,
    ) -> Result<Scenery> {
        let (mut known, mut all) = (std::mem::take(&mut self.nodes), Scenery::new());
        for (_, node) in found {
            let state = state_of(node);
            let own = match known.remove(&node.instance_id()) {
                Some((old, own)) if old == state => own,
                _ => {
                    let mut own = Scenery::new();
                    add(&mut own, node).map(|()| own)?
                }
            };
            all.append(&own)?;
            self.nodes.insert(node.instance_id(), (state, own));
        }
        Ok(all)
    }
}
