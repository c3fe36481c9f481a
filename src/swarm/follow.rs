//! The field technique: follow a distance field, going straight to the farthest point of it that the body can reach
//! at no more cost.
//!
//! Agents read one field while the next, for the targets' newer places, is built in slices behind it. Edits are
//! repaired in the one being read, so walls act at once.

use super::group::Target;
use crate::grid::{Cost, Flow, Links, MAX_COST, Node, Pace, Travel};
use crate::memory::TryGrow;
use crate::search::{Flood, UNREACHED, body_line};
use crate::{Budget, Result};

/// How many floors ahead an agent looks for a straight line.
const LOOK_AHEAD: usize = 128;

/// The work that a flood may take for each floor, which its slices are sized by.
const WORK_A_FLOOR: f64 = 6.0;

/// Where the field leads from a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Lead {
    #[default]
    Nowhere,
    /// Straight to the middle of this floor.
    Toward(Node),
    /// Straight to a target, which stood on this floor when the field was built.
    Target(Node),
    /// By a helper edge to this floor, taking so many seconds at the group's speed.
    Ride(Node, f32),
}

#[derive(Default)]
pub(super) struct Guide {
    field: Flood,
    next: Flood,
    is_building: bool,
    sources: Vec<Node>,
    /// Each floor's lead, worked out when an agent first asks, and the edition of the field that it is for.
    leads: Vec<(u32, Lead)>,
    edition: u32,
    pace: Pace,
}

impl Guide {
    /// `share` is how much of a whole rebuild this step should do.
    pub fn refresh(
        &mut self,
        links: &Links,
        targets: &[Target],
        pace: Pace,
        is_edited: bool,
        share: f64,
    ) -> Result<()> {
        self.leads.grow_to(links.node_count(), (0, Lead::Nowhere))?;
        self.pace = pace;
        self.sources.clear();
        self.sources.extend(targets.iter().map(|target| target.node));
        self.sources.sort_unstable();
        self.sources.dedup();

        let is_useless = !self.field.sources().iter().any(|&source| links.way(source).stands());
        if (is_useless || !self.is_building) && self.sources != self.field.sources() {
            self.next.start(links, self.sources.iter().copied(), Travel::at(Flow::Backward, pace), MAX_COST);
            self.is_building = true;
        }
        let work = (links.floor_count() + links.node_count() / 16) as f64 * WORK_A_FLOOR * share;
        let mut budget = if is_useless { Budget::UNLIMITED } else { Budget::new((work as u64).saturating_add(256)) };
        if self.is_building && self.next.advance(links, &mut budget)?.is_done() {
            std::mem::swap(&mut self.field, &mut self.next);
            self.is_building = false;
        } else if is_edited {
            self.field.advance(links, &mut { Budget::UNLIMITED })?;
        } else {
            return Ok(());
        }
        self.edition = self.edition.checked_add(1).unwrap_or_else(|| {
            self.leads.fill((0, Lead::Nowhere));
            1
        });
        Ok(())
    }

    /// Drops the field, which would miss edits while the technique is off.
    pub fn forget(&mut self, links: &Links) {
        self.field.start(links, [], Travel::default(), 0);
        self.is_building = false;
    }

    #[inline]
    pub fn lead(&mut self, links: &Links, node: Node) -> Lead {
        if self.leads[node.index()].0 != self.edition {
            self.leads[node.index()] = (self.edition, self.look_ahead(links, node));
        }
        self.leads[node.index()].1
    }

    /// The time from a floor to a target, at the group's speed.
    pub fn seconds_from(&self, node: Node) -> f32 {
        self.pace.time(self.field.cost(node)).0 as f32
    }

    /// Walks down the field, trying the straight line to ever farther floors until one fails.
    fn look_ahead(&self, links: &Links, from: Node) -> Lead {
        let cost = self.field.cost(from);
        if cost == UNREACHED {
            return Lead::Nowhere;
        }
        let (mut best, mut node) = (from, from);
        for steps in 1..=LOOK_AHEAD {
            let Some(link) = self.field.link_to_source(links, node) else { break };
            if link.via.helper().is_some() {
                if node == from {
                    return Lead::Ride(link.to, self.pace.time(link.cost).0 as f32);
                }
                break;
            }
            node = link.to;
            let walked = cost - self.field.cost(node);
            if steps.is_power_of_two() || walked == cost {
                if steps > 1 && body_line(links, from, node).is_none_or(|line| line > walked + steps as Cost) {
                    break;
                }
                best = node;
            }
        }
        if self.field.cost(best) == 0 { Lead::Target(best) } else { Lead::Toward(best) }
    }
}
