//! Finds and measures the physics bodies that are characters.

use super::*;
use crate::fit::Build;
use crate::horde::Feet;

/// A character, and the box around its collision shapes.
#[derive(Clone, Copy)]
pub struct Figure {
    pub node: InstanceId,
    /// In the character's own space.
    middle: Point,
    size: Point,
    /// At the scale that it had when it was last looked at.
    pub build: Build,
    /// Whether an agent steers it.
    pub has_an_agent: bool,
}

impl Figure {
    fn of(character: &Gd<Node>) -> Option<Self> {
        let (middle, size) = extent_of_shapes(character)?;
        let script = character.get_script().map(|script| script.get_script_constant_map());
        // These are the names in Godot's own template for a character.
        let constant = |name: &str| {
            script.as_ref()?.get(name)?.try_to_relaxed::<f32>().ok().map(f32::abs).filter(|value| value.is_normal())
        };
        let build = Build {
            max_slope: character
                .get("floor_max_angle")
                .try_to::<f32>()
                .ok()
                .filter(|angle| angle.is_finite())
                .map(f32::to_degrees),
            run_speed: constant("SPEED").filter(|&speed| speed >= 0.01),
            jump_speed: constant("JUMP_VELOCITY"),
            ..Build::of_size(width_of(size) / 2.0, size.y)?
        };
        let mut figure = Self { node: character.instance_id(), middle, size, build, has_an_agent: false };
        figure.follow_its_scale();
        Some(figure)
    }

    /// One that has shrunk to next to nothing is taken to be growing to its full size. Gives whether it has that now.
    pub fn follow_its_scale(&mut self) -> bool {
        let Ok(node) = Gd::<Spatial>::try_from_instance_id(self.node) else { return false };
        let scale = scale_of(&node);
        let size =
            Some(self.size * scale).filter(|&size| width_of(size) >= UNIT / 8.0 || scale.x >= 1.0).unwrap_or(self.size);
        if let Some(Build { radius, height, .. }) = Build::of_size(width_of(size) / 2.0, size.y) {
            self.build = Build { radius, height, ..self.build };
        }
        (scale.x - 1.0).abs() < 0.01
    }

    pub fn steered_by(agent: &Node) -> Option<Self> {
        Self::of(&character_of(agent)?).map(|figure| Self { has_an_agent: true, ..figure })
    }

    /// Those at and below a node, with agents or not. A lift is no character, whatever its class.
    pub fn all_below(root: &Gd<Node>) -> Vec<Self> {
        let of_class =
            |class: &str| root.find_children_ex("*").type_(&format!("{class}{DIMENSION}")).owned(false).done();
        let mut all: Vec<Self> =
            of_class("WendwayAgent").iter_shared().filter_map(|agent| Self::steered_by(&agent)).collect();
        let vehicles: Vec<_> = of_class("WendwayVehicle").iter_shared().filter_map(|it| it.get_parent()).collect();
        let others = of_class("CharacterBody");
        all.extend(others.iter_shared().filter(|body| !vehicles.contains(body)).filter_map(|body| Self::of(&body)));
        all
    }

    pub fn is_upright(&self) -> bool {
        self.build.height >= 1.9 * self.build.radius
    }

    /// Seen from above in 2D, they are its middle.
    pub fn feet(&self, up: Option<Vec3>) -> Feet {
        Feet { node: self.node, place: inward(self.middle), drop: up.unwrap_or_default() * self.build.height / 2.0 }
    }
}

/// The body that an agent is a child of, or the moving one that it is farther below. A node with a script on the way may
/// move by itself, as a sailor does on a ship.
pub fn character_of(agent: &Node) -> Option<Gd<Node>> {
    let is_a = |node: &Gd<Node>, class: &str| node.is_class(&format!("{class}{DIMENSION}"));
    let is_its_own_mover = |node: &Gd<Node>| node.get_script().is_some() && is_a(node, "Node");
    let (depth, body) =
        ancestors(agent).enumerate().find(|(_, node)| is_a(node, "PhysicsBody") || is_its_own_mover(node))?;
    (is_a(&body, "PhysicsBody") && (depth == 0 || !is_a(&body, "StaticBody"))).then_some(body)
}

/// Where they are now, unless their node has gone.
pub fn position_of_feet(feet: Feet) -> Option<Vec3> {
    let node = Gd::<Spatial>::try_from_instance_id(feet.node).ok().filter(|node| node.is_inside_tree())?;
    Some(inward(node.to_global(outward(feet.place))) - feet.drop)
}

/// One of each size that has an agent, widest first, as a swarm has the first. With no agent, that of the first upright
/// character, as a wide one may be a platform.
pub fn builds_among(figures: &[Figure]) -> Vec<Build> {
    const MOST: usize = 8;
    let mut steered: Vec<Build> = figures.iter().filter(|it| it.has_an_agent).map(|figure| figure.build).collect();
    steered.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    let mut builds: Vec<Build> = Vec::new();
    for build in steered {
        let is_known = builds.iter().any(|known| build.suits(&ww::Body::new(known.radius, known.height)));
        if !is_known && builds.len() < MOST {
            builds.push(build);
        }
    }
    if builds.is_empty() {
        builds.extend(figures.iter().find(|figure| figure.is_upright()).or(figures.first()).map(|figure| figure.build));
    }
    builds
}
