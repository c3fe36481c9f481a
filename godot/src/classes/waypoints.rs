//! The waypoints that a graph is laid out with.

use super::*;
use crate::mirror::Waypoint;

/// A place where walkers choose their way.
/// Put it below a graph node. It leaves the graph while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayWaypointND)]
pub struct WaypointClass {
    /// The parts that it can play.
    #[export(flags = (Start = 1, End = 2, Intermediate = 4))]
    flags: u32,
    /// The waypoints that it leads to.
    #[export]
    next: Array<NodePath>,
    /// How likely a walker is to take each of those. A missing weight is 1.
    #[export]
    weights: PackedFloat32Array,
    /// Whether those also lead back here.
    #[export]
    two_way: bool,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for WaypointClass {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        problems_of(&self.base())
    }
}

/// A crossroads for convoys: a waypoint that starts out as an intermediate, with roads that lead both ways.
/// Put it below a graph node. It leaves the graph while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayConvoyNodeND)]
pub struct ConvoyNodeClass {
    /// The parts that it can play.
    #[export(flags = (Start = 1, End = 2, Intermediate = 4))]
    #[init(val = ww::NodeFlags::INTERMEDIATE.bits())]
    flags: u32,
    /// The waypoints that it leads to.
    #[export]
    next: Array<NodePath>,
    /// How likely a walker is to take each of those. A missing weight is 1.
    #[export]
    weights: PackedFloat32Array,
    /// Whether those also lead back here.
    #[export]
    #[init(val = true)]
    two_way: bool,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for ConvoyNodeClass {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        problems_of(&self.base())
    }
}

fn problems_of(waypoint: &Gd<Spatial>) -> PackedStringArray {
    match related::<GraphClass>(waypoint, &NodePath::default()) {
        Ok(graph) => graph.bind().problems_of(waypoint.instance_id().to_i64()),
        Err(error) => warnings([error]),
    }
}

/// The waypoint that a node is, if any, and whether its links lead back.
pub fn describe(node: &Gd<Spatial>) -> Option<(Waypoint, bool)> {
    if let Ok(waypoint) = node.clone().try_cast::<WaypointClass>() {
        let own = waypoint.bind();
        return Some((linked(node, own.flags, &own.next, &own.weights), own.two_way));
    }
    let crossroads = node.clone().try_cast::<ConvoyNodeClass>().ok()?;
    let own = crossroads.bind();
    Some((linked(node, own.flags, &own.next, &own.weights), own.two_way))
}

fn linked(node: &Gd<Spatial>, flags: u32, next: &Array<NodePath>, weights: &PackedFloat32Array) -> Waypoint {
    let link = |(index, path): (usize, NodePath)| {
        let key = at_path::<Node>(node, &path)?.instance_id().to_i64();
        Some((key, weights.get(index).unwrap_or(1.0)))
    };
    let unnamed = ww::GraphNode::new(position_of(node), ww::NodeFlags::from_bits_truncate(flags));
    Waypoint {
        key: node.instance_id().to_i64(),
        node: ww::GraphNode { name: node.get_name().to_string(), ..unnamed },
        next: next.iter_shared().enumerate().filter_map(link).collect(),
    }
}
