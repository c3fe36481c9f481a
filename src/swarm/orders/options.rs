//! What an order says, beyond whom it is for and where to.

use glam::Vec3;

use crate::error::ensure;
use crate::limits::MAX_LENGTH;
use crate::{Extent, Grid, Result, check};

/// How a squad stands when it is there. The place that it was ordered to is the middle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Formation<'a> {
    /// As near to the place as each can get.
    Heap,
    /// Side by side. Past 128 agents there is another rank.
    Line,
    /// In ranks, a little wider than deep, with the fastest agents in front, and among those the widest.
    #[default]
    Block,
    /// In the shape that they stand in now. With a facing, that turns from the way that they look.
    AsTheyStand,
    /// On the first of these offsets from the place, given for a squad that faces +z. Their heights count for nothing.
    Slots(&'a [Vec3]),
}

/// How an order is carried out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderOptions<'a> {
    /// How they stand when they are there. Slots that a wall is in the way of move to the nearest free ground.
    pub formation: Formation<'a>,
    /// The direction that the formation faces, or with `None` away from where they set out.
    pub facing: Option<Vec3>,
    /// In a line or a block, neighbours stand this many times as far apart as if they touched. From 1 to 100.
    pub spacing: f32,
    /// Whether they all go at the speed of the slowest that is still under way.
    pub keeps_pace: bool,
    /// Whether an agent turns on a target of its group that it notices and can get at, and goes on when that is lost.
    pub is_interruptible: bool,
    /// Whether each agent first finishes the orders that it has, instead of dropping them.
    pub is_queued: bool,
    /// The size of the place, or of the one that is followed, and how near it they come. With one they form no formation:
    /// each takes the nearest free place round it, and the rest wait behind.
    pub extent: Extent,
    /// How far an agent that turns on a target goes from where it left the order. With `None`, twice as far as the range
    /// at which a chase ends.
    pub leash: Option<f32>,
}

impl Default for OrderOptions<'_> {
    fn default() -> Self {
        Self {
            formation: Formation::default(),
            facing: None,
            spacing: 1.75,
            keeps_pace: false,
            is_interruptible: false,
            is_queued: false,
            extent: Extent::default(),
            leash: None,
        }
    }
}

impl<'a> OrderOptions<'a> {
    /// The same in this [`formation`](Self::formation).
    pub fn with_formation(self, formation: Formation<'a>) -> Self {
        Self { formation, ..self }
    }

    /// The same with this [`facing`](Self::facing).
    pub fn with_facing(self, facing: Vec3) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// The same with this [`extent`](Self::extent).
    pub fn with_extent(self, extent: Extent) -> Self {
        Self { extent, ..self }
    }

    pub(super) fn is_a_heap(&self) -> bool {
        self.formation == Formation::Heap || self.extent.if_any().is_some()
    }

    pub(super) fn check(&self, agents: usize, grid: &Grid) -> Result<()> {
        self.extent.check(grid)?;
        check::within("leash", self.leash.unwrap_or_default(), 0.0..=MAX_LENGTH)?;
        check::within("spacing", self.spacing, 1.0..=100.0)?;
        check::finite("facing", self.facing.unwrap_or_default())?;
        let Formation::Slots(slots) = self.formation else { return Ok(()) };
        ensure!(slots.len() >= agents, "there are {agents} agents, but only {} slots", slots.len());
        let check = |&slot| check::within("the slot's length", check::finite("slot", slot)?.length(), 0.0..=MAX_LENGTH);
        slots
            .iter()
            .enumerate()
            .try_for_each(|(index, slot)| check(slot).map(drop).map_err(|error| error.at("slots", index)))
    }
}
