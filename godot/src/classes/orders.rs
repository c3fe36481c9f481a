//! The resource that says how an order is carried out.

use super::*;
use crate::extent::{WendwayExtent, extent_of};

/// How a swarm's agents carry out an order.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = Resource, rename = WendwayOrderND)]
pub struct OrderClass {
    /// How they stand when they are there. Slots that a wall is in the way of move to the nearest free ground.
    #[export(enum = (Block, Heap, Line, AsTheyStand, Slots))]
    formation: i32,
    /// The direction that the formation faces, or with zero away from where they set out.
    #[export]
    facing: Point,
    /// In a line or a block, neighbours stand this many times as far apart as if they touched. From 1 to 100.
    #[export]
    #[init(val = ww::OrderOptions::default().spacing)]
    spacing: f32,
    /// For `SLOTS`: offsets from the place, given for a squad that faces +z, or +y in 2D.
    #[export]
    slots: Points,
    /// Whether they all go at the speed of the slowest that is still under way.
    #[export]
    keeps_pace: bool,
    /// Whether an agent turns on a target of its group that it notices, and goes on when that is lost.
    #[export]
    is_interruptible: bool,
    /// Whether each agent first finishes the orders that it has, instead of dropping them.
    #[export]
    is_queued: bool,
    /// How far a target may draw an agent from where it turned on it, or with -1 twice the range of the chase.
    #[export]
    #[init(val = USUAL_LEASH)]
    leash: f32,
    /// With a size or a reach, they surround the place instead of forming up on it.
    #[export]
    extent: Option<Gd<WendwayExtent>>,
}

const USUAL_LEASH: f32 = -1.0;

#[godot_api]
impl OrderClass {
    /// In ranks, a little wider than deep, with the fastest agents in front, then the widest.
    #[constant]
    const BLOCK: i32 = 0;
    /// As near to the place as each can get.
    #[constant]
    const HEAP: i32 = 1;
    /// Side by side.
    #[constant]
    const LINE: i32 = 2;
    /// In the shape that they stand in now.
    #[constant]
    const AS_THEY_STAND: i32 = 3;
    /// On the first of the `slots`.
    #[constant]
    const SLOTS: i32 = 4;
}

impl OrderClass {
    /// Lends the options of a resource, or for null the defaults.
    pub fn read<T>(resource: Option<Gd<Self>>, give: impl FnOnce(&ww::OrderOptions) -> ww::Result<T>) -> ww::Result<T> {
        let Some(order) = resource.as_ref().map(Gd::bind) else { return give(&ww::OrderOptions::default()) };
        let slots = all_inward(&order.slots);
        let formation = match order.formation {
            Self::BLOCK => ww::Formation::Block,
            Self::HEAP => ww::Formation::Heap,
            Self::LINE => ww::Formation::Line,
            Self::AS_THEY_STAND => ww::Formation::AsTheyStand,
            Self::SLOTS => ww::Formation::Slots(&slots),
            other => return mistake(format!("formation is {other}, but must be from 0 to 4")),
        };
        give(&ww::OrderOptions {
            formation,
            facing: (order.facing != Point::ZERO).then(|| inward(order.facing)),
            spacing: order.spacing,
            keeps_pace: order.keeps_pace,
            is_interruptible: order.is_interruptible,
            is_queued: order.is_queued,
            leash: Some(order.leash).filter(|&leash| leash != USUAL_LEASH),
            extent: extent_of(&order.extent)?,
        })
    }
}
