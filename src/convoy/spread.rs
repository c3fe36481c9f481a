//! Dijkstra's algorithm over the nodes that a draft has left free.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::draft::{Draft, filled};
use super::roads::{Road, Slot};
use crate::Result;
use crate::memory::TryRoom;

/// Work units for a node that it passes.
const SEARCH_WORK: usize = 12;

/// The last road of a way, the node that it leaves, and the length of the whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub road: Road,
    pub from: Slot,
    pub length: f64,
}

pub(super) struct Spread {
    /// For each slot, the number of the search that last reached it, and the way there unless it is a source.
    reached: Vec<(u32, Option<Way>)>,
    searches: u32,
    /// The bits of lengths sort as the lengths do.
    open: BinaryHeap<Reverse<(u64, Slot)>>,
    /// How many nodes it has passed in all.
    pub work: usize,
}

impl Spread {
    pub async fn new(draft: &Draft<'_>) -> Result<Self> {
        let reached = filled(draft.roads.nodes.len(), (0, None), draft.meter).await?;
        Ok(Self { reached, searches: 0, open: BinaryHeap::new(), work: 0 })
    }

    /// Tells `meet` of every road that leads on from a source or a free node, the nearest first. That answers with the length
    /// beyond which no node is worth leaving, or ends the search.
    pub async fn search(
        &mut self,
        draft: &Draft<'_>,
        sources: impl Iterator<Item = Slot>,
        mut meet: impl FnMut(Way) -> ControlFlow<(), f64>,
    ) -> Result<()> {
        self.searches += 1;
        self.open.clear();
        for source in sources {
            draft.meter.spend(SEARCH_WORK / 4).await;
            self.reach(source, None)?;
        }
        let mut horizon = f64::INFINITY;
        while let Some(Reverse((bits, from))) = self.open.pop().filter(|next| f64::from_bits(next.0.0) <= horizon) {
            draft.meter.spend(SEARCH_WORK).await;
            if f64::from_bits(bits) > self.length_to(from) {
                continue;
            }
            self.work += 1;
            for road in draft.roads.from(from) {
                let way = Way { road, from, length: f64::from_bits(bits) + draft.roads.length(road) };
                let to = draft.roads.target(road);
                // A node that is no farther than this one may lie on the way here.
                if self.length_to(to) <= f64::from_bits(bits) {
                    continue;
                }
                let ControlFlow::Continue(limit) = meet(way) else { return Ok(()) };
                horizon = limit;
                if draft.is_free(to) && way.length < self.length_to(to) {
                    self.reach(to, Some(way))?;
                }
            }
        }
        Ok(())
    }

    fn reach(&mut self, node: Slot, way: Option<Way>) -> Result<()> {
        self.open.make_room(1)?;
        self.reached[node as usize] = (self.searches, way);
        self.open.push(Reverse((self.length_to(node).to_bits(), node)));
        Ok(())
    }

    fn length_to(&self, node: Slot) -> f64 {
        let (search, way) = self.reached[node as usize];
        if search == self.searches { way.map_or(0.0, |way| way.length) } else { f64::INFINITY }
    }

    /// The steps of a way that the last search has met, from its end back to its source.
    pub fn back_from(&self, way: Way) -> impl Iterator<Item = Way> {
        std::iter::successors(Some(way), |way| self.reached[way.from as usize].1)
    }
}
