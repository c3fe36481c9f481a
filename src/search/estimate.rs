//! A lower bound on the cost from any floor to the target.
//!
//! The direct bound is the better of two: the cheapest ground over the distance, and the [`Landmarks`]. A link that
//! undercuts it, be it a teleporter or a hole just blown in a wall, becomes a *portal*, and the estimate is the least
//! of going direct and going by a portal. With too many portals, the direct bound is lowered until they fit under it.

use super::landmarks::{Distances, Landmarks, Margins};
use crate::grid::{Column, Cost, Diagonals, Dir, Flow, Links, Node, Travel};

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
    /// The least that a step along x, along z and diagonally can cost.
    steps: [Cost; 3],
    margins: Margins,
    /// The portals that bring the target nearer, by rising `onward`.
    portals: Vec<Portal>,
    candidates: Vec<Portal>,
}

impl Estimate {
    pub fn aim(&mut self, links: &Links, landmarks: &Landmarks, target: Node, travel: Travel) {
        let costs = links.rules.level_costs(links.least_factor);
        let (x, z) = (costs[Dir::East as usize], costs[Dir::South as usize]);
        let has_diagonals = links.rules.options.diagonals != Diagonals::Never;
        self.steps = [x, z, if has_diagonals { costs[Dir::SouthEast as usize].min(x + z) } else { x + z }];
        self.target = Place::of(links, landmarks, target);
        self.margins = landmarks.margins();
        self.gather_portals(links, landmarks, travel);
        self.chain_portals();
    }

    fn gather_portals(&mut self, links: &Links, landmarks: &Landmarks, travel: Travel) {
        let place = |node| Place::of(links, landmarks, node);
        let breaches = landmarks.breaches().map(|(a, b, cost)| (a, b, cost, true));
        let helper_links = travel.pace.into_iter().flat_map(|pace| {
            links.helper_links().map(move |helper_link| {
                let (from, to) = if travel.flow == Flow::Backward {
                    (helper_link.to, helper_link.from)
                } else {
                    (helper_link.from, helper_link.to)
                };
                (from, to, helper_link.cost(pace), helper_link.two_way)
            })
        });
        self.candidates.clear();
        for (from, to, cost, two_way) in breaches.chain(helper_links) {
            let (entry, exit) = (place(from), place(to));
            let excess = self.margins.excess(&entry.distances, &exit.distances, cost);
            let ground = self.ground(&entry, &exit);
            if (ground > cost || !excess.is_rounding()) && self.candidates.len() < MAX_PORTALS {
                self.candidates.push(Portal { entry, exit, cost, onward: 0 });
                self.candidates.extend(two_way.then_some(Portal { entry: exit, exit: entry, cost, onward: 0 }));
                continue;
            }
            self.margins.widen(&excess);
            if ground > cost {
                self.cheapen_ground(cost, ground);
            }
        }
    }

    /// Scales the bound over the ground down by `cost / ground`, keeping it a metric.
    fn cheapen_ground(&mut self, cost: Cost, ground: Cost) {
        let [x, z, diagonal] =
            self.steps.map(|step| (u128::from(step) * u128::from(cost) / u128::from(ground)) as Cost);
        self.steps = [x, z, diagonal.min(x + z)];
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

    #[inline]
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

    #[inline]
    fn direct(&self, from: &Place, to: &Place) -> Cost {
        self.ground(from, to).max(self.margins.bound(&from.distances, &to.distances))
    }

    #[inline]
    fn ground(&self, from: &Place, to: &Place) -> Cost {
        let (dx, dz) = (from.column.x.abs_diff(to.column.x), from.column.z.abs_diff(to.column.z));
        let diagonal = dx.min(dz);
        Cost::from(dx - diagonal) * self.steps[0]
            + Cost::from(dz - diagonal) * self.steps[1]
            + Cost::from(diagonal) * self.steps[2]
    }
}
