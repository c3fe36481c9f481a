//! Runs: floors that are joined in a row along x. They are how the mesher takes in ground without looking at every floor.

use crate::Result;
use crate::level::{Level, Node};
use crate::memory::TryGrow;
use crate::search::navmesh::joins::Joins;
use crate::space::{Column, Dir, Rect};

/// A part of a run that lies on one sheet.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub first: Node,
    pub start: Column,
    pub count: u8,
    /// For each slot of its row, whether that may lack a join.
    irregular: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Node,
    pub start: Column,
    pub last: Node,
    /// Where its stretches start and end.
    stretches: [u32; 2],
}

/// By z, then x, then height.
#[derive(Default)]
pub(super) struct Runs {
    pub list: Vec<Run>,
    stretches: Vec<Stretch>,
}

/// The places of the bits that are set.
fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = Some(mask.trailing_zeros()).filter(|_| mask != 0)?;
        mask &= mask - 1;
        Some(place)
    })
}

impl Stretch {
    /// The one that goes from a floor as far as it can, up to an x.
    #[inline(always)]
    fn from(joins: &Joins, first: Node, start: Column, limit: i32) -> Self {
        let irregular = if joins.is_tangled { u16::MAX } else { joins.links.row_of(first)[1] };
        let most = Self { first, start, count: ((limit - start.x).min(15 - (start.x & 15)) + 1) as u8, irregular };
        for (node, column) in most.suspects() {
            if joins.beside(node, Dir::East) != Some(Node(node.0 + 1)) {
                return Self { count: (column.x - start.x + 1) as u8, ..most };
            }
        }
        most
    }

    fn last(self) -> Node {
        Node(self.first.0 + u32::from(self.count) - 1)
    }

    /// Its floors that may lack a join.
    #[inline]
    pub fn suspects(self) -> impl Iterator<Item = (Node, Column)> {
        let own = u32::from(self.irregular) >> (self.start.x & 15) & ((1 << self.count) - 1);
        bits(own).map(move |place| (Node(self.first.0 + place), self.start.offset(place as i32, 0)))
    }

    fn clipped(self, rect: Rect) -> Option<Self> {
        let start = Column { x: self.start.x.max(rect.min.x), ..self.start };
        let count = (self.start.x + i32::from(self.count)).min(rect.max.x + 1) - start.x;
        let first = Node(self.first.0 + (start.x - self.start.x) as u32);
        (rect.contains(start) && count > 0).then_some(Self { first, start, count: count as u8, ..self })
    }
}

impl Runs {
    /// All those of a rectangle whose west side is that of a tile.
    pub fn within(level: &Level, joins: &Joins, rect: Rect) -> Result<Self> {
        let (links, mut runs) = (joins.links, Self::default());
        runs.list.make_room(2 * rect.depth()).and(runs.stretches.make_room(6 * rect.depth()))?;
        let mut parts = Vec::new();
        parts.make_room(rect.tile_count())?;
        for part in rect.by_tile() {
            parts.try_extend(level.terrain.sheets_of(part.min.tile()).iter().map(|&sheet| (sheet, part)))?;
        }
        parts.retain(|&(sheet, _)| links.floor_count_of(sheet as usize) > 0);
        parts.iter().for_each(|&(sheet, _)| links.prefetch_edges(sheet));
        for (sheet, part) in parts {
            let columns = (1 << part.width()) - 1;
            for z in part.min.z..part.max.z + 1 {
                let corner = Column { z, ..part.min };
                let [floors, irregular] = links.row_of(Node::new(sheet, corner.slot()));
                let on_the_border = floors & u16::from(corner.x == rect.min.x);
                let suspects = if joins.is_tangled { floors } else { irregular | on_the_border };
                for start in bits(u32::from(suspects) & columns).map(|place| corner.offset(place as i32, 0)) {
                    let node = Node::new(sheet, start.slot());
                    if (start.x == rect.min.x || joins.beside(node, Dir::West).is_none()) && joins.holds(node) {
                        runs.add_from(joins, node, start, rect.max.x)?;
                    }
                }
            }
        }
        let place = |run: &Run| i64::from(run.start.z) << 32 | i64::from(run.start.x - rect.min.x);
        let height = |run: &Run| links.height(run.first);
        runs.list.sort_unstable_by(|a, b| place(a).cmp(&place(b)).then_with(|| height(a).cmp(&height(b))));
        Ok(runs)
    }

    fn add_from(&mut self, joins: &Joins, first: Node, start: Column, limit: i32) -> Result<()> {
        let before = self.stretches.len();
        let mut next = Some((first, start));
        while let Some((first, start)) = next {
            let stretch = Stretch::from(joins, first, start, limit);
            self.stretches.try_push(stretch)?;
            let onward = start.offset(stretch.count.into(), 0);
            next = if onward.x <= limit { joins.beside(stretch.last(), Dir::East).zip(Some(onward)) } else { None };
        }
        self.end_run(before)
    }

    /// Makes a run of the stretches from `before` on, if there are any.
    #[inline]
    fn end_run(&mut self, before: usize) -> Result<()> {
        let Some((first, last)) = self.stretches.get(before).zip(self.stretches.last()) else { return Ok(()) };
        let stretches = [before as u32, self.stretches.len() as u32];
        self.list.try_push(Run { first: first.first, start: first.start, last: last.last(), stretches })
    }

    pub fn stretches_of(&self, run: usize) -> &[Stretch] {
        let [start, end] = self.list[run].stretches;
        &self.stretches[start as usize..end as usize]
    }

    /// What lies in a rectangle of some of them.
    pub fn clipped(&self, members: impl Iterator<Item = usize>, rect: Rect) -> Result<Self> {
        let mut part = Self::default();
        for run in members {
            let before = part.stretches.len();
            part.stretches.try_extend(self.stretches_of(run).iter().filter_map(|stretch| stretch.clipped(rect)))?;
            part.end_run(before)?;
        }
        Ok(part)
    }
}
