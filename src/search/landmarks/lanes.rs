//! Arithmetic on all landmarks at once, written as plain array code that compiles to vector instructions.

use std::array::from_fn;

use crate::grid::{CELL_COST, Cost};

pub(super) const LANES: usize = 12;

/// A bit for each lane.
pub(super) type LaneSet = u16;

/// Distances drop this many low bits of a cost to fit 32. A bound gives up one unit for that rounding.
const SHIFT: u32 = 8;

/// Stands for a distance that is unknown or too great. Capping distances keeps their differences sound.
const FAR: i32 = 1 << 30;

fn units(cost: Cost) -> i32 {
    (cost >> SHIFT).min(FAR as Cost) as i32
}

pub(super) fn cost_of(distance: i32) -> Cost {
    (distance as Cost) << SHIFT
}

/// The greatest distance that a lane may have at the far end of a link. Rounding may add one unit.
pub(super) fn longest_across(distance: i32, cost: Cost) -> i32 {
    distance.saturating_add(units(cost) + 1)
}

/// The excess of a link that is as long as that allows.
const ROUNDING: i32 = 2;

fn lanes_where(holds: impl Fn(usize) -> bool) -> LaneSet {
    (0..LANES).fold(0, |set, lane| set | LaneSet::from(holds(lane)) << lane)
}

/// One floor's distance from each landmark.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(crate) struct Distances([i32; LANES]);

impl Distances {
    pub(super) const UNKNOWN: Self = Self([FAR; LANES]);

    pub(super) fn set(&mut self, lane: usize, cost: Cost) {
        self.0[lane] = units(cost);
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> i32 {
        self.0[lane]
    }

    #[inline]
    pub(super) fn put(&mut self, lane: usize, distance: i32) {
        self.0[lane] = distance;
    }

    /// The distance to the nearest of the landmarks up to and including `lane`.
    pub(super) fn nearest(&self, lane: usize) -> i32 {
        self.0[..=lane].iter().fold(FAR, |least, &distance| least.min(distance))
    }

    pub(super) fn has_unknown(&self, lanes: LaneSet) -> bool {
        lanes_where(|lane| self.0[lane] == FAR) & lanes != 0
    }

    pub(super) fn shorten(&mut self, neighbour: &Self, step: Cost) {
        self.0 = from_fn(|lane| self.0[lane].min(neighbour.0[lane].saturating_add(units(step))));
    }

    pub(super) fn fill_unknown(&mut self, from: &Self, lanes: LaneSet) {
        self.0 =
            from_fn(|lane| if self.0[lane] == FAR && lanes >> lane & 1 != 0 { from.0[lane] } else { self.0[lane] });
    }

    #[inline]
    fn apart(&self, other: &Self, lane: usize) -> i32 {
        (self.0[lane] - other.0[lane]).abs()
    }
}

/// By how much, in each lane, a link is cheaper than the difference across it.
pub(crate) struct Excess([i32; LANES]);

impl Excess {
    pub(super) fn only(self, lanes: LaneSet) -> Self {
        Self(from_fn(|lane| if lanes >> lane & 1 != 0 { self.0[lane] } else { 0 }))
    }

    /// Those in which it is more than rounding.
    pub(super) fn lanes(&self) -> LaneSet {
        lanes_where(|lane| self.0[lane] > ROUNDING)
    }

    /// No more than cutting a corner saves.
    pub(super) fn is_small(&self) -> bool {
        self.0.iter().all(|&excess| excess <= units(CELL_COST))
    }

    pub fn is_rounding(&self) -> bool {
        self.0.iter().all(|&excess| excess <= ROUNDING)
    }
}

/// The power of two of the units in the cheapest step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grain(u32);

impl Grain {
    pub fn of(least_factor: f32) -> Self {
        Self(units((CELL_COST as f32 * least_factor.min(1.0)) as Cost).max(1).ilog2())
    }
}

/// What is taken off each lane's bounds. A lane that is not in use has a margin that no bound survives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins([i32; LANES]);

const CLOSED: i32 = i32::MAX;

impl Default for Margins {
    fn default() -> Self {
        Self([CLOSED; LANES])
    }
}

impl Margins {
    pub(super) fn open(&mut self, lane: usize) {
        self.0[lane] = 1;
    }

    pub(super) fn close(&mut self, lane: usize) {
        self.0[lane] = CLOSED;
    }

    pub(super) fn live(&self) -> LaneSet {
        lanes_where(|lane| self.0[lane] != CLOSED)
    }

    /// No walk between two floors costs less than this, unless it takes a portal.
    ///
    /// Each step gives up the unit of distance that rounding may have added. Else a total could also fall along a step,
    /// and on uneven ground the search would expand the same floors over and over.
    #[inline]
    pub fn bound(&self, a: &Distances, b: &Distances, grain: Grain) -> Cost {
        let gap = self.widest_gap(a, b);
        gap - (gap >> grain.0)
    }

    /// Allows for the rounding across so many helper edges, which may cost less than any step.
    pub(super) fn with_rounding_of(self, links: usize) -> Self {
        Self(self.0.map(|margin| margin.saturating_add(links as i32)))
    }

    #[inline]
    fn widest_gap(&self, a: &Distances, b: &Distances) -> Cost {
        let bounds: [i32; LANES] = from_fn(|lane| a.apart(b, lane) - self.0[lane]);
        cost_of(bounds.into_iter().fold(0, i32::max))
    }

    /// The best bound from a landmark that lies beyond `to`, in a lane's own units.
    pub fn pull(&self, from: &Distances, to: &Distances) -> i32 {
        (0..LANES).map(|lane| (from.0[lane] - to.0[lane]).saturating_sub(self.0[lane])).fold(0, i32::max)
    }

    /// The bound with no margin taken off, which obeys the triangle inequality.
    pub fn ceiling(&self, a: &Distances, b: &Distances) -> Cost {
        Self(self.0.map(|margin| if margin == CLOSED { CLOSED } else { 0 })).widest_gap(a, b)
    }

    pub fn excess(&self, a: &Distances, b: &Distances, cost: Cost) -> Excess {
        Excess(from_fn(|lane| if self.0[lane] == CLOSED { 0 } else { (a.apart(b, lane) + 1 - units(cost)).max(0) }))
    }

    /// A route takes a link once at most, so allowing for its excess once keeps every bound sound.
    pub fn widen(&mut self, excess: &Excess) {
        self.0 = from_fn(|lane| self.0[lane].saturating_add(excess.0[lane]));
    }
}
