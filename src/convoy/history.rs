//! The routes that have been driven, and how like them a new one is.

use std::collections::VecDeque;

use crate::memory::{TryRoom, try_collect, try_collect_all};
use crate::{EdgeId, GraphRoute, Result};

/// How many routes are remembered.
pub(super) const REMEMBERED: usize = 16;

/// How many of the last count toward a score's overlap.
const RECENT: usize = 8;

/// A route repeats another if a greater share of its length is the other's too.
const SAME_MISSION: f64 = 0.8;

#[derive(Default)]
pub(super) struct History {
    /// The sorted edges of each route, oldest first.
    pub routes: VecDeque<Vec<EdgeId>>,
}

/// How a route repeats a remembered one. The lesser is the more welcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Repeat {
    /// The share that they have in common. The bits of shares sort as the shares do.
    share_bits: u64,
    /// The remembered one's place, from the oldest.
    place: usize,
}

impl History {
    pub fn add(&mut self, route: &GraphRoute) -> Result<()> {
        let mut edges = try_collect(route.stops().iter().filter_map(|stop| stop.edge))?;
        edges.sort_unstable();
        self.routes.make_room(1)?;
        if self.routes.len() == REMEMBERED {
            self.routes.pop_front();
        }
        self.routes.push_back(edges);
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self> {
        let routes = try_collect_all(self.routes.iter().map(|edges| try_collect(edges.iter().copied())))?;
        Ok(Self { routes: routes.into() })
    }

    pub fn is_recent(&self, edge: EdgeId) -> bool {
        self.routes.iter().rev().take(RECENT).any(|edges| edges.binary_search(&edge).is_ok())
    }

    /// The worst repeat of a route with these edges and lengths, or `None` if it is a new mission.
    pub fn repeat_by(&self, route: impl Iterator<Item = (EdgeId, f64)> + Clone) -> Option<Repeat> {
        let length: f64 = route.clone().map(|(_, length)| length).sum();
        let repeat = |(place, edges): (usize, &Vec<EdgeId>)| {
            let in_common = route.clone().filter(|(edge, _)| edges.binary_search(edge).is_ok());
            let shared: f64 = in_common.map(|(_, length)| length).sum();
            (shared > SAME_MISSION * length).then(|| Repeat { share_bits: (shared / length).to_bits(), place })
        };
        self.routes.iter().enumerate().filter_map(repeat).max()
    }
}
