//! The edits that a swarm has yet to hear of, and which routes they bear on.

use glam::DVec2;

use super::agent_path::{AgentPath, Corner, Priority};
use crate::Grid;
use crate::grid::{Lease, Listener, Touch};
use crate::links::Links;
use crate::space::{Column, Rect};
use crate::swarm::agent::Agent;

/// Every route is held against each touch, so more than this many are merged.
const MOST_TOUCHES: usize = 16;

#[derive(Default)]
pub(crate) struct Edits {
    pub listener: Listener,
    /// Keeps the numbers of the floors that the swarm remembers from being given to others.
    pub lease: Lease,
    /// The grid's count of bare tiles when the swarm last forgot those.
    pub tidied_at: Option<u64>,
    /// That count when its lease last caught up with the grid.
    pub leased_at: Option<u64>,
    touches: Vec<Touch>,
}

impl Edits {
    pub fn hear(&mut self, grid: &Grid) {
        let touches = &mut self.touches;
        self.listener.hear(grid, touches);
        let merged = touches.len().div_ceil(MOST_TOUCHES).max(1);
        for place in 0..touches.len() {
            let into = place / merged;
            touches[into] = if place % merged == 0 { touches[place] } else { touches[into].union(touches[place]) };
        }
        touches.truncate(touches.len().div_ceil(merged));
    }

    /// Whether there were any when it last heard.
    pub fn has_any(&self) -> bool {
        !self.touches.is_empty()
    }

    /// Where the edits last heard of were.
    pub fn rects(&self) -> impl Iterator<Item = Rect> {
        self.touches.iter().map(|touch| touch.rect)
    }

    /// Whether one of them was within so many cells of an agent.
    #[inline]
    pub fn are_near(&self, agent: &Agent, cells: i32) -> bool {
        let column = Column { x: agent.position.middle.x >> 1, z: agent.position.middle.y >> 1 };
        self.rects().any(|rect| rect.grown(cells).contains(column))
    }

    /// How soon a route should be planned again after the edits last heard of, if at all.
    pub fn bearing_on(&self, path: &AgentPath, agent: &Agent, links: &Links) -> Option<Priority> {
        let corners = path.corners.get(usize::from(agent.waypoint)..).unwrap_or_default();
        let start = agent.position.column();
        let end = Column::under(path.point);
        let bounds = path.bounds.union(Rect::of(start));
        let columns = || std::iter::once(start).chain(corners.iter().map(|corner| links.column(corner.node)));
        let is_on_the_route = |rect: Rect| {
            let mut stretches = columns().zip(columns().skip(1));
            rect.clipped(bounds).area() > 0 && stretches.any(|(from, to)| crosses(rect, from, to))
        };
        let mut near = self.touches.iter().map(|touch| touch.rect.grown(links.class.size + 1));
        if near.any(|rect| rect.contains(end) || is_on_the_route(rect)) {
            return Some(Priority::Mending);
        }
        // The way in and the way out may be the two ends of a helper edge.
        let length = |from: Column, to: Column| links.rules.line_length(to.x - from.x, to.z - from.z, 0);
        let openings = || self.touches.iter().filter(|touch| touch.may_open);
        let nearest = |column| openings().map(|touch| length(column, touch.rect.nearest_to(column))).reduce(f64::min);
        let by_an_opening = nearest(start)? + nearest(end)?;
        let left = |next: &Corner| length(start, links.column(next.node)) + next.cost_left as f64;
        let may_be_quicker = corners.first().is_none_or(|next| by_an_opening < left(next));
        (may_be_quicker || path.has_a_stand_in()).then_some(Priority::Review)
    }
}

/// Whether the line between two columns meets a rectangle.
fn crosses(rect: Rect, from: Column, to: Column) -> bool {
    let vector = |column: Column| DVec2::new(column.x.into(), column.z.into());
    let along = vector(to) - vector(from);
    let half = (vector(rect.max) - vector(rect.min)) / 2.0;
    let aside = along.perp_dot(vector(rect.min) + half - vector(from)).abs();
    rect.clipped(Rect::of(from).union(Rect::of(to))).area() > 0 && aside <= along.perp().abs().dot(half)
}
