//! A* from polygon to polygon, for short trips, on which gates are too coarse.
//!
//! Each corridor carries its funnel, so its cost is that of a taut string. A portal is passed again only by a corridor that
//! is shorter to one of its ends or to its middle than each that came before.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::corridor::{Corridor, Portal, Side};
use crate::Result;
use crate::memory::{TryGrow, TryRoom, map_bytes};
use crate::search::navmesh::{District, Funnel, Reader, Spot, Strings, Twin};

/// It gives up after so many labels, as in a field of specks, where all the ways are about as long.
const MOST_LABELS: usize = 1000;
const NONE: u32 = u32::MAX;

/// A corridor, by its last portal.
#[derive(Clone, Copy)]
struct Label {
    from: Side,
    to: Side,
    funnel: Funnel,
    /// To the portal's left end, its right end and its middle.
    lengths: [f32; 3],
    before: u32,
    /// The label that its portal had before.
    older: u32,
}

#[derive(Default)]
pub(super) struct PolygonSearch {
    strings: Strings,
    labels: Vec<Label>,
    newest: FxHashMap<Side, u32>,
    /// Estimates above their labels.
    open: BinaryHeap<Reverse<u64>>,
    /// The length to beat, and the label that has it.
    best: (f64, u32),
}

impl PolygonSearch {
    /// Says whether it has found a way that is shorter than `length`, whose portals it then puts in the corridor.
    pub fn improve(
        &mut self,
        reader: &Reader,
        [start, goal]: [Spot; 2],
        length: f64,
        corridor: &mut Corridor,
    ) -> Result<bool> {
        self.strings.plant(start.at, reader.scale(), 0)?;
        self.labels.clear();
        self.newest.clear();
        self.open.clear();
        self.best = (length, NONE);
        self.expand(reader, start.district, start.polygon, NONE, goal)?;
        while let Some(Reverse(entry)) = self.open.pop().filter(|_| self.labels.len() < MOST_LABELS) {
            if f64::from(f32::from_bits((entry >> 32) as u32)) >= self.best.0 {
                break;
            }
            let Side { district, edge } = self.labels[entry as u32 as usize].to;
            if let Some(district) = reader.district(district) {
                self.expand(reader, district, district.edge(edge).polygon, entry as u32, goal)?;
            }
        }
        corridor.portals.clear();
        for label in
            std::iter::successors(self.labels.get(self.best.1 as usize), |label| self.labels.get(label.before as usize))
        {
            if let Some(district) = reader.district(label.from.district) {
                corridor.portals.try_push(Portal::new(district, label.from.edge, label.to))?;
            }
        }
        corridor.portals.reverse();
        Ok(self.best.1 != NONE)
    }

    fn expand(&mut self, reader: &Reader, district: &District, polygon: u32, number: u32, goal: Spot) -> Result<()> {
        let (entrance, funnel) =
            self.labels.get(number as usize).map_or((NONE, Funnel::default()), |label| (label.to.edge, label.funnel));
        let count = district.numbers_of(polygon).len();
        self.strings.make_room(count).and(self.labels.make_room(count))?;
        self.newest.make_room(count).and(self.open.make_room(count))?;
        for edge in district.numbers_of(polygon).filter(|&edge| edge != entrance) {
            let Some((beyond, back)) = reader.twin(district, edge) else { continue };
            let next = beyond.edge(back).polygon;
            let is_the_goal = (beyond.number, next) == (goal.district.number, goal.polygon);
            if !is_the_goal && beyond.edges_of(next).iter().filter(|edge| edge.twin != Twin::WALL).count() == 1 {
                continue;
            }
            let to = Side { district: beyond.number, edge: back };
            let Portal { from, ends: ends @ [left, right], .. } = Portal::new(district, edge, to);
            let onward = self.strings.extend(funnel, ends);
            let estimate = self.estimate(onward, ends, goal.at, is_the_goal);
            if estimate >= self.best.0 {
                continue;
            }
            let [to_left, to_right] = onward.ends.map(|turn| self.strings[turn].length);
            let lengths =
                [to_left, to_right, self.strings.length_to(funnel, left.midpoint(right))].map(|length| length as f32);
            let newest = self.newest.entry(to).or_insert(NONE);
            let mut rivals =
                std::iter::successors(self.labels.get(*newest as usize), |rival| self.labels.get(rival.older as usize));
            if rivals.any(|rival| rival.lengths.into_iter().zip(lengths).all(|(theirs, ours)| theirs <= ours + 1e-3)) {
                continue;
            }
            let own = self.labels.len() as u32;
            self.labels.push(Label {
                from,
                to,
                funnel: onward,
                lengths,
                before: number,
                older: std::mem::replace(newest, own),
            });
            if is_the_goal {
                self.best = (estimate, own);
            } else {
                self.open.push(Reverse(u64::from((estimate as f32).to_bits()) << 32 | u64::from(own)));
            }
        }
        Ok(())
    }

    /// A goal that lies behind a portal is reached round one of its ends.
    #[inline]
    fn estimate(&self, funnel: Funnel, [left, right]: [DVec2; 2], goal: DVec2, is_beyond: bool) -> f64 {
        if is_beyond || (right - left).perp_dot(goal - left) > 0.0 {
            return self.strings.length_to(funnel, goal);
        }
        self.strings.length_by(funnel.ends[0], goal).min(self.strings.length_by(funnel.ends[1], goal))
    }

    /// In the units of a budget, about what the last search took.
    pub fn work(&self) -> usize {
        4 * self.labels.len()
    }

    pub fn bytes(&self) -> usize {
        self.strings.bytes() + self.labels.bytes() + map_bytes(&self.newest) + self.open.capacity() * size_of::<u64>()
    }
}
