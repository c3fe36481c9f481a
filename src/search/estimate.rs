//! A lower bound on the cost from any floor to the target.
//!
//! The direct bound is the better of two: the cheapest ground over the distance, and the [`Landmarks`]. A link that
//! undercuts it, be it a teleporter or a hole just blown in a wall, becomes a *portal*, and the estimate is the least
//! of going direct and going by a portal. With too many portals, the direct bound is lowered until they fit under it.
//!
//! Only two kinds of helper edge can undercut it: those that the landmarks were measured without, and those that beat the
//! cheapest ground. The rest are never looked at.

use super::landmarks::{Distances, Grain, Landmarks, Margins};
use crate::grid::{Column, Cost, Flow, HelperLink, Links, Node, OpenGround, Travel};

const MAX_PORTALS: usize = 96;

/// What the direct bound needs to know of a floor.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    column: Column,
    distances: Distances,
}

impl Place {
    #[inline]
    pub fn of(links: &Links, landmarks: &Landmarks, node: Node) -> Self {
        Self { column: links.column(node), distances: *landmarks.distances(node) }
    }
}

#[derive(Clone, Copy)]
struct Portal {
    entry: Place,
    exit: Place,
    cost: Cost,
    /// A bound on the cost from its entry, through it, to the target.
    onward: Cost,
}

#[derive(Default)]
pub(super) struct Estimate {
    target: Place,
    /// The least that steps can cost.
    cheapest: OpenGround,
    margins: Margins,
    grain: Grain,
    /// The portals that bring the target nearer, by rising `onward`.
    portals: Vec<Portal>,
    candidates: Vec<Portal>,
}

impl Estimate {
    pub fn aim(&mut self, links: &Links, landmarks: &Landmarks, target: Node, travel: Travel) {
        self.cheapest = links.rules.open_ground(links.least_factor);
        self.target = Place::of(links, landmarks, target);
        self.margins = landmarks.margins_among(links);
        self.grain = Grain::of(links.least_factor);
        self.gather_portals(links, landmarks, travel);
        self.chain_portals();
    }

    fn gather_portals(&mut self, links: &Links, landmarks: &Landmarks, travel: Travel) {
        let place = |node| Place::of(links, landmarks, node);
        self.candidates.clear();
        for (a, b, cost) in landmarks.breaches() {
            self.allow_for([place(a), place(b)], cost, true);
        }
        let Some(pace) = travel.pace.filter(|_| links.helpers.len() > 0) else { return };
        let allow_for = |estimate: &mut Self, link: &HelperLink| {
            let ends = if travel.flow == Flow::Backward { [link.to, link.from] } else { [link.from, link.to] };
            estimate.allow_for(ends.map(place), link.cost(pace), link.two_way);
        };
        if !landmarks.are_measured_for(pace) {
            return links.helpers.iter().for_each(|link| allow_for(self, link));
        }
        landmarks.unmeasured().filter_map(|id| links.helpers.get(id)).for_each(|link| allow_for(self, link));
        let plain = links.rules.open_ground(1.0);
        for list in links.helpers.by_gain(pace) {
            for (gain, link) in list {
                if gain * self.cheapest.factor_over(plain) < 1.0 - 1e-6 {
                    break;
                }
                if !landmarks.is_unmeasured(link.id) {
                    allow_for(self, link);
                }
            }
        }
    }

    /// Makes a portal of a link that undercuts the direct bound or, with too many, lowers that.
    fn allow_for(&mut self, [entry, exit]: [Place; 2], cost: Cost, two_way: bool) {
        let excess = self.margins.excess(&entry.distances, &exit.distances, cost);
        let ground = self.ground(&entry, &exit);
        if (ground > cost || !excess.is_rounding()) && self.candidates.len() < MAX_PORTALS {
            self.candidates.push(Portal { entry, exit, cost, onward: 0 });
            self.candidates.extend(two_way.then_some(Portal { entry: exit, exit: entry, cost, onward: 0 }));
            return;
        }
        self.margins.widen(&excess);
        if ground > cost {
            // A little more than it must, so that the links with the same gain need no look.
            self.cheapest = self.cheapest.cheapened(cost - cost / 1024, ground);
        }
    }

    /// Dijkstra's algorithm over the portals, from the target back.
    fn chain_portals(&mut self) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.iter_mut().for_each(|portal| portal.onward = portal.cost + self.direct(&portal.exit, &self.target));
        self.portals.clear();
        while let Some(nearest) = (0..candidates.len()).min_by_key(|&index| candidates[index].onward) {
            let portal = candidates.swap_remove(nearest);
            // By the triangle inequality, a portal that does not beat the direct bound here beats it nowhere.
            let ceiling = self.margins.ceiling(&portal.entry.distances, &self.target.distances);
            if portal.onward >= self.ground(&portal.entry, &self.target).max(ceiling) {
                continue;
            }
            for other in &mut candidates {
                other.onward = other.onward.min(other.cost + self.direct(&other.exit, &portal.entry) + portal.onward);
            }
            self.portals.push(portal);
        }
        self.candidates = candidates;
    }

    #[inline(always)]
    pub fn at(&self, place: &Place) -> Cost {
        let mut best = self.direct(place, &self.target);
        for portal in &self.portals {
            if portal.onward >= best {
                break;
            }
            if self.ground(place, &portal.entry) + portal.onward < best {
                best = best.min(self.direct(place, &portal.entry) + portal.onward);
            }
        }
        best
    }

    #[inline(always)]
    fn direct(&self, from: &Place, to: &Place) -> Cost {
        self.ground(from, to).max(self.margins.bound(&from.distances, &to.distances, self.grain))
    }

    #[inline]
    fn ground(&self, from: &Place, to: &Place) -> Cost {
        self.cheapest.between(from.column, to.column)
    }
}
