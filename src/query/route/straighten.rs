//! Pulls a route taut, in slices: from each corner it gallops ahead to the farthest point in a straight line, then
//! drops any corner that the new one makes needless.

use super::stops::Stop;
use crate::level::Cost;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::body_line;
use crate::{Budget, Progress, Result};

#[derive(Default)]
pub(super) struct Straightener {
    pub corners: Vec<Stop>,
    /// The stop that the last corner is.
    anchor: usize,
    /// The farthest stop known to be in line from the anchor and the cost to it, and the nearest known not to be.
    reached: (usize, Cost),
    missed: Option<usize>,
}

impl Straightener {
    pub fn restart(&mut self) {
        self.corners.clear();
    }

    pub fn advance(&mut self, links: &Links, stops: &[Stop], budget: &mut Budget) -> Result<Progress> {
        self.corners.make_room(1)?;
        if self.corners.is_empty() {
            self.corners.push(stops[0]);
            self.set_anchor(stops, 0);
        }
        while self.anchor + 1 < stops.len() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let (reached, cost) = self.reached;
            let probe =
                self.missed.map_or((2 * reached - self.anchor).min(stops.len() - 1), |missed| reached.midpoint(missed));
            if probe == reached {
                self.corners.make_room(1)?;
                self.add_corner(links, Stop { cost, ..stops[reached] }, budget);
                self.set_anchor(stops, reached);
                continue;
            }
            let is_walked = stops[self.anchor + 1..=probe].iter().all(|stop| stop.helper_edge.is_none());
            match is_walked.then(|| shortcut(links, &stops[self.anchor], &stops[probe], budget)).flatten() {
                Some(cost) => self.reached = (probe, cost),
                None => self.missed = Some(probe),
            }
        }
        Ok(Progress::Done)
    }

    fn set_anchor(&mut self, stops: &[Stop], anchor: usize) {
        let step = stops.get(anchor + 1).map_or(0, |next| next.cost - stops[anchor].cost);
        self.anchor = anchor;
        self.reached = (anchor + 1, step);
        self.missed = None;
    }

    /// Takes a corner whose cost is counted from the last one.
    fn add_corner(&mut self, links: &Links, mut corner: Stop, budget: &mut Budget) {
        corner.cost += self.corners.last().map_or(0, |last| last.cost);
        while let [.., before, last] = self.corners[..]
            && last.helper_edge.or(corner.helper_edge).is_none()
            && let Some(cost) = shortcut(links, &before, &corner, budget)
        {
            self.corners.pop();
            corner.cost = before.cost + cost;
        }
        self.corners.push(corner);
    }
}

/// The cost of going straight from one stop to another, if the body fits and it costs no more.
fn shortcut(links: &Links, from: &Stop, to: &Stop, budget: &mut Budget) -> Option<Cost> {
    let (a, b) = (links.column(from.node), links.column(to.node));
    let cells = Cost::from(a.cells_to(b));
    budget.spend(2 + 2 * cells as usize);
    // Each step was rounded, so a line that is the very same walk may come out a few units dearer.
    let walked = to.cost - from.cost;
    body_line(links, from.node, to.node).filter(|&cost| cost <= walked + cells).map(|cost| cost.min(walked))
}
