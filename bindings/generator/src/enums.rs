//! The families of constants, which C has only as prefixes.

use crate::header::{Constant, Header};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Choice,
    Flags,
    /// Built-in ids, to which the game adds its own.
    Ids,
    /// A choice that only the wrapper itself makes.
    Hidden,
}

pub struct Family {
    pub prefix: &'static str,
    pub name: &'static str,
    pub style: Style,
    pub doc: &'static str,
}

const fn family(prefix: &'static str, name: &'static str, style: Style, doc: &'static str) -> Family {
    Family { prefix, name, style, doc }
}

/// A constant belongs to the last family whose prefix it has, so statuses are whatever is left.
pub static FAMILIES: [Family; 28] = [
    family("WW_", "Status", Style::Choice, "The outcome of a call."),
    family("WW_DIAGONALS_", "Diagonals", Style::Choice, "When a mover may step to a diagonal neighbour."),
    family("WW_HEXAGONS_", "Hexagons", Style::Choice, "How hexagons lie, and how they are numbered."),
    family("WW_ROOM_", "RoomEventKind", Style::Choice, "What an edit can do to a room."),
    family("WW_GAIT_", "Gait", Style::Choice, "How a point of a route is reached from the one before."),
    family("WW_ROLE_", "ColliderRole", Style::Choice, "What a collider is to those who move."),
    family("WW_PRICE_", "PriceUnit", Style::Choice, "What a helper edge's price counts."),
    family("WW_FENCE_", "FencePlace", Style::Choice, "How a fence is placed."),
    family("WW_SHAPE_", "ShapeKind", Style::Choice, "The kinds of shape."),
    family("WW_EDIT_", "EditKind", Style::Hidden, "The kinds of edit."),
    family("WW_REACH_", "Reach", Style::Choice, "Where a mover has to stand for a goal to be reached."),
    family("WW_SCATTER_", "ScatterKind", Style::Choice, "Where random points are wanted."),
    family("WW_FINDING_", "FindingKind", Style::Choice, "The mistakes that an audit finds."),
    family("WW_TECHNIQUE_", "Techniques", Style::Flags, "The ways in which agents find their way."),
    family("WW_SWARM_EVENT_", "SwarmEventKind", Style::Choice, "What can happen to an agent."),
    family("WW_AGENT_", "AgentState", Style::Choice, "What an agent is doing, or why it is not moving."),
    family("WW_ARRIVAL_", "Arrival", Style::Choice, "Whether an agent has got where it was sent."),
    family("WW_FORMATION_", "Formation", Style::Choice, "How a squad stands when it is where it was ordered to."),
    family("WW_EXTENT_", "ExtentShape", Style::Choice, "The ground that a goal takes up."),
    family("WW_LEG_", "Leg", Style::Choice, "The two parts of a delivery."),
    family("WW_DELIVERY_", "DeliveryEventKind", Style::Choice, "What can happen to a delivery."),
    family("WW_NODE_", "NodeFlags", Style::Flags, "The parts that a graph's node can play."),
    family("WW_WALKER_", "WalkerEventKind", Style::Choice, "What can happen to a walker."),
    family("WW_CONVOY_", "ConvoyStrategy", Style::Choice, "How candidates for a convoy route are made."),
    family("WW_CONCESSION_", "Concessions", Style::Flags, "What a convoy route has given up of its request."),
    family("WW_FOOTING_", "Footing", Style::Choice, "How a follower's body stands."),
    family("WW_FOLLOWER_", "FollowerEvents", Style::Flags, "What can happen to a follower in a step."),
    family("WW_KIND_", "PointKinds", Style::Ids, "The built-in kinds of point of interest."),
];

/// The family of a constant, or of a bare prefix.
pub fn family_of(constant: &str) -> Option<&'static Family> {
    let stands_alone = ["WW_VERSION", "WW_UNLIMITED"].contains(&constant);
    FAMILIES.iter().rfind(|family| constant.starts_with(family.prefix) && !stands_alone)
}

impl Family {
    pub fn members<'a>(&self, header: &'a Header) -> Vec<&'a Constant> {
        let is_member = |constant: &&Constant| family_of(&constant.name).is_some_and(|of| of.name == self.name);
        let members: Vec<&Constant> = header.constants.iter().filter(is_member).collect();
        for (place, member) in members.iter().enumerate() {
            let is_distinct = members[..place].iter().all(|earlier| earlier.value != member.value);
            assert!(is_distinct, "{} repeats a value of {}; add its prefix to FAMILIES", member.name, self.name);
        }
        members
    }
}
