//! Which of many goals, or starts, a search sets out from.
//!
//! Snapping a place costs far more than reading it, so only the nearest few are *admitted* at first. What the search finds
//! from those bounds the answer from above. A *rival* is any other place that a lower bound does not put beyond that cost,
//! and the search begins again with all rivals. Ties are rivals too, so the route is the one that the whole list gives.

use glam::{DVec3, Vec3};

use super::{Request, Slice};
use crate::grid::Cursor;
use crate::level::Cost;
use crate::limits::MAX_COORDINATE;
use crate::links::{Flow, Travel};
use crate::memory::TryGrow;
use crate::query::reach::Goal;
use crate::search::DistanceHeuristic;
use crate::space::{Column, Rect};
use crate::{Cell, Grid, Reach, Result};

/// So many places are admitted at first, and so many times as many whenever none has a route.
const FIRST: usize = 32;
const GROWTH: usize = 16;

/// A unit of budget bounds so many places.
const BOUNDS_A_UNIT: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of its squared distance from the search's target, which sort as that does.
    remoteness: u32,
    /// Its place in the list.
    index: usize,
}

#[derive(Default)]
pub(super) struct Shortlist {
    /// The whole list, in grid space.
    points: Vec<DVec3>,
    /// Those that are admitted come first, in the list's order.
    candidates: Vec<Candidate>,
    admitted: usize,
    /// A cost that has no rival, and where the edit log was when that was shown.
    unrivalled: Option<(Cost, Cursor)>,
}

impl Shortlist {
    /// For positions that have been checked. It is left as it was if that fails.
    pub fn start(&mut self, grid: &Grid, positions: &[Vec3], target: Cell, request: &Request) -> Result<()> {
        self.points.make_room(positions.len().saturating_sub(self.points.len()))?;
        self.candidates.make_room(positions.len().saturating_sub(self.candidates.len()))?;
        self.clear();
        let (frame, cell_size) = (grid.frame(), grid.rules().cell_size);
        self.points.extend(positions.iter().map(|&position| request.reach.point(frame, position, request.class)));
        let target = DVec3::new(target.x.into(), target.y.into(), target.z.into());
        let remoteness = |point: DVec3| (((point - target) * cell_size).length_squared() as f32).to_bits();
        let points = self.points.iter().enumerate();
        self.candidates.extend(points.map(|(index, &point)| Candidate { remoteness: remoteness(point), index }));
        self.admit_the_next_nearest();
        Ok(())
    }

    /// For a query that has no list.
    pub fn clear(&mut self) {
        self.points.clear();
        self.candidates.clear();
        self.admitted = 0;
        self.unrivalled = None;
    }

    /// Looks up those that are admitted.
    pub fn goals(&self, grid: &Grid, reach: Reach) -> impl Iterator<Item = Goal> {
        self.candidates[..self.admitted].iter().map(move |candidate| reach.goal_at(grid, self.points[candidate.index]))
    }

    /// That of one of [`goals`](Self::goals), or of a source that came from no list.
    pub fn place_in_list(&self, source: usize) -> usize {
        self.candidates.get(source).map_or(source, |candidate| candidate.index)
    }

    /// Says whether there were any.
    pub fn admit_the_next_nearest(&mut self) -> bool {
        let wanted = self.admitted.saturating_mul(GROWTH).max(FIRST);
        let waiting = &mut self.candidates[self.admitted..];
        // A remainder that is no larger is not worth a search of its own.
        let count = if waiting.len() / 2 <= wanted { waiting.len() } else { wanted };
        if count < waiting.len() {
            waiting.select_nth_unstable(count);
        }
        self.admit(count)
    }

    /// Admits those that may cost no more than `cost`, and says whether there were any.
    pub fn admit_rivals(&mut self, cost: Cost, target: Cell, flow: Flow, slice: &mut Slice) -> bool {
        let waiting = &mut self.candidates[self.admitted..];
        if waiting.is_empty() {
            return false;
        }
        // The bound knows helper edges only by their prices.
        if !slice.request.timings.is_empty() {
            let count = waiting.len();
            return self.admit(count);
        }
        let bound = LowerBound::toward(target.column(), flow, slice);
        let mut count = 0;
        for place in 0..waiting.len() {
            if bound.from(self.points[waiting[place].index]) <= cost {
                waiting.swap(count, place);
                count += 1;
            }
        }
        // Only the first look is paid for, or an edit before every slice would leave a small budget nothing to go on with.
        if self.unrivalled.is_none() {
            slice.budget.spend(waiting.len() / BOUNDS_A_UNIT);
        }
        self.unrivalled = Some((cost, slice.grid.edits.now()));
        self.admit(count)
    }

    /// The cost that had no rival before the latest edits, which may have opened a shortcut to one.
    pub fn cost_in_doubt(&self, grid: &Grid) -> Option<Cost> {
        self.unrivalled.filter(|&(_, shown_at)| shown_at != grid.edits.now()).map(|(cost, _)| cost)
    }

    pub fn forget_the_cost(&mut self) {
        self.unrivalled = None;
    }

    /// Admits the first so many of those that wait.
    fn admit(&mut self, count: usize) -> bool {
        self.admitted += count;
        // Of places that share a floor, the first in the list wins.
        self.candidates[..self.admitted].sort_unstable_by_key(|candidate| candidate.index);
        count > 0
    }

    pub fn bytes(&self) -> usize {
        self.points.bytes() + self.candidates.bytes()
    }
}

/// No more than the cost between the search's target and any floor that a point may stand for.
struct LowerBound {
    distance: DistanceHeuristic,
    /// What such a floor may gain on the point's own column.
    slack: Cost,
}

impl LowerBound {
    fn toward(target: Column, flow: Flow, Slice { grid, links, request, pace, .. }: &Slice) -> Self {
        let mut distance = DistanceHeuristic::default();
        // The bound is sharpest for trips from about there, and the places that it must rule out are the far ones.
        let afar = target.offset(MAX_COORDINATE, 0);
        distance.aim(links, afar, Rect::of(target), Travel::at(flow, *pace));
        let (ground, cells) = (links.rules.open_ground(links.least_factor), request.reach.spread(grid, request.class));
        let sides = [Column { x: cells, z: 0 }, Column { x: 0, z: cells }];
        Self { distance, slack: sides.into_iter().map(|side| ground.between(Column::default(), side)).sum() }
    }

    fn from(&self, point: DVec3) -> Cost {
        // No floor lies beyond the limit, and a cost from there might overflow.
        let limit = DVec3::splat(MAX_COORDINATE.into());
        self.distance.at(Column::under(point.clamp(-limit, limit))).saturating_sub(self.slack)
    }
}
