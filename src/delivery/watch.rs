//! Which edits can move a timer: any on its route, and any that opens a way near enough to make a leg quicker.

use super::quote::{Leg, Planner};
use super::transit::{Crossing, crossings};
use crate::grid::Touch;
use crate::level::{Class, Cost, TagCostTable};
use crate::links::{Flow, Travel};
use crate::memory::TryGrow;
use crate::search::{Detour, Prices};
use crate::space::{Column, Rect};
use crate::{Grid, Mover, Result, Route, Tags};

/// A route is kept as boxes of up to about so many cells a side.
const STRETCH: u32 = 32;

/// A line at any angle is at least this share of the way along rows and diagonals.
const ANY_ANGLE_SHARE: f64 = 0.7;

/// What the edits since a delivery was last timed may have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    #[default]
    None,
    /// Made it quicker.
    Time,
    /// Changed its route, cut it, or given it one again.
    Way,
}

/// The rest of a delivery, as it was last found.
#[derive(Default)]
pub(super) struct Watch {
    /// The time of each leg that is left. With none, it has no route.
    pub legs: [Option<f64>; 2],
    /// These hold its routes. Without any, its routes are not known.
    pub boxes: Vec<Rect>,
    pub crossings: Vec<Crossing>,
}

impl Watch {
    pub fn clear(&mut self) {
        self.legs = [None; 2];
        self.boxes.clear();
        self.crossings.clear();
    }

    pub fn seconds(&self) -> Option<f64> {
        self.legs[Leg::Carry as usize].map(|carry| self.legs[Leg::Fetch as usize].unwrap_or(0.0) + carry)
    }

    pub fn add(&mut self, leg: Leg, route: &Route) -> Result<()> {
        self.legs[leg as usize] = Some(route.seconds().0);
        self.crossings.try_extend(crossings(route))?;
        let mut before = None;
        for point in route.points() {
            let to = point.cell.column();
            let from = before.replace(to).filter(|_| point.helper_edge.is_none()).unwrap_or(to);
            let parts = i64::from(from.cells_to(to).div_ceil(STRETCH).max(1));
            let part = |from: i32, to: i32, number: i64| from + (i64::from(to - from) * number / parts) as i32;
            let end = |number| Rect::of(Column { x: part(from.x, to.x, number), z: part(from.z, to.z, number) });
            (0..parts).try_for_each(|number| self.cover(end(number).union(end(number + 1))))?;
        }
        Ok(())
    }

    fn cover(&mut self, rect: Rect) -> Result<()> {
        match self.boxes.last_mut().filter(|last| last.union(rect).min.cells_to(last.union(rect).max) <= STRETCH) {
            Some(last) => *last = last.union(rect),
            None => self.boxes.try_push(rect)?,
        }
        Ok(())
    }

    pub fn is_crossed_by(&self, rect: Rect) -> bool {
        self.boxes.is_empty() || self.boxes.iter().any(|&own| own.clipped(rect).area() > 0)
    }
}

/// Bounds the trips that pass an opening. It takes aim again only for another kind of courier than the last.
#[derive(Default)]
pub(super) struct Lookout {
    aimed: [Option<(Rect, Class, Travel)>; 2],
    detours: Box<[Detour; 2]>,
    prices: Prices,
}

/// One leg that an opening may have made quicker.
pub(super) struct Trip<I> {
    pub leg: Leg,
    pub mover: Mover,
    pub from: Column,
    pub goals: I,
    pub seconds: f64,
}

impl Lookout {
    /// After any edit.
    pub fn forget(&mut self) {
        self.aimed = [None; 2];
    }

    /// No ground has a lower cost factor than `least_factor`.
    pub fn may_quicken(
        &mut self,
        planner: Planner,
        opening: Touch,
        least_factor: f32,
        Trip { leg, mover, from, mut goals, seconds }: Trip<impl Iterator<Item = Column>>,
    ) -> Result<bool> {
        let grid: &Grid = planner.grid;
        let (class, cost_table) = (planner.class_of(&mover)?, TagCostTable::of(grid.tag_costs(), mover.keys));
        // The route that it would choose is not the quickest, so no time rules another out.
        if cost_table.has_dislikes() {
            return Ok(true);
        }
        let (links, pace) = (&grid.nav_graph(class)?.links, grid.rules().pace(planner.speed(leg, &mover)));
        self.prices.set(links, planner.timings(), pace)?;
        let travel = Travel { rebate: self.prices.rebate(), ..Travel::at(Flow::Forward, pace) };
        // The margin covers ends that snap to a floor beside them.
        let (rect, detour) = (opening.rect.grown(grid.width_of(&mover) + 2), &mut self.detours[leg as usize]);
        if self.aimed[leg as usize].replace((rect, class, travel)) != Some((rect, class, travel)) {
            let factors = [least_factor.min(1.0), 1.0].map(|factor| cost_table.least_factor(factor, Tags::MAX));
            detour.aim(links, factors, rect, travel);
        }
        let share = if planner.is_any_angle { ANY_ANGLE_SHARE } else { 1.0 };
        Ok(goals.any(|goal| pace.time((detour.least_cost(from, goal) as f64 * share) as Cost).0 < seconds))
    }
}
