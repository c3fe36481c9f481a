//! Runs: floors that are joined in a row along x. They are how the mesher takes in ground without looking at every floor.

use crate::Result;
use crate::level::{Level, Node};
use crate::memory::TryGrow;
use crate::search::navmesh::joins::Joins;
use crate::space::{Column, Dir, Rect};

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Node,
    pub start: Column,
    pub last: Node,
    /// The x of its last floor.
    pub end: i32,
}

/// A part of a run that lies on one sheet.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub first: Node,
    pub start: Column,
    pub count: u8,
    /// For each slot of its row, whether that is one of its floors and may lack a join.
    pub irregular: u16,
}

impl Stretch {
    pub fn last(self) -> Node {
        Node(self.first.0 + u32::from(self.count) - 1)
    }
}

impl Run {
    /// The one that goes from a floor as far as it can, up to an x.
    fn from(joins: &Joins, first: Node, start: Column, limit: i32) -> Self {
        let unbounded = Self { first, start, last: first, end: limit };
        let last = unbounded.stretches(joins).last().expect("it has its first floor");
        Self { last: last.last(), end: last.start.x + i32::from(last.count) - 1, ..unbounded }
    }

    pub fn stretches(self, joins: &Joins) -> impl Iterator<Item = Stretch> {
        let stretch_from = move |first: Node, start: Column| {
            let offset = start.x & 15;
            let irregular = if joins.has_twists() { u16::MAX } else { joins.links.row_of(first)[1] };
            let mut last = (offset + self.end - start.x).min(15);
            let mut suspects = u32::from(irregular) >> offset << offset & ((1 << last) - 1);
            while suspects != 0 {
                let place = suspects.trailing_zeros();
                let node = Node(first.0 & !15 | place);
                if joins.beside(node, Dir::East) != Some(Node(node.0 + 1)) {
                    last = place as i32;
                    break;
                }
                suspects &= suspects - 1;
            }
            let own = (2_u32 << last) - (1 << offset);
            Stretch { first, start, count: (last - offset + 1) as u8, irregular: irregular & own as u16 }
        };
        std::iter::successors(Some(stretch_from(self.first, self.start)), move |stretch| {
            let start = Some(stretch.start.offset(stretch.count.into(), 0)).filter(|start| start.x <= self.end)?;
            Some(stretch_from(joins.beside(stretch.last(), Dir::East)?, start))
        })
    }

    /// Its part that lies in a rectangle.
    pub fn clipped(self, joins: &Joins, rect: Rect) -> Option<Self> {
        let start = Column { x: self.start.x.max(rect.min.x), ..self.start };
        (rect.contains(start) && start.x <= self.end).then_some(())?;
        let first = Self::from(joins, self.first, self.start, start.x).last;
        Some(Self::from(joins, first, start, self.end.min(rect.max.x)))
    }
}

/// All those of a rectangle whose west side is that of a tile, by z, then x, then height.
pub(super) fn runs_in(level: &Level, joins: &Joins, rect: Rect) -> Result<Vec<Run>> {
    let (links, mut runs) = (joins.links, Vec::new());
    runs.make_room(2 * rect.depth())?;
    for part in rect.by_tile() {
        let columns = ((1_u32 << part.width()) - 1) as u16;
        let is_first = part.min.x == rect.min.x;
        for &sheet in level.terrain.sheets_of(part.min.tile()) {
            if links.floor_count_of(sheet as usize) == 0 {
                continue;
            }
            for z in part.min.z..=part.max.z {
                let corner = Column { z, ..part.min };
                let [floors, irregular] = links.row_of(Node::new(sheet, corner.slot()));
                let mut suspects =
                    columns & if joins.has_twists() { floors } else { irregular | floors & u16::from(is_first) };
                while suspects != 0 {
                    let start = corner.offset(suspects.trailing_zeros() as i32, 0);
                    let node = Node::new(sheet, start.slot());
                    if (start.x == rect.min.x || joins.beside(node, Dir::West).is_none()) && joins.holds(node) {
                        runs.try_push(Run::from(joins, node, start, rect.max.x))?;
                    }
                    suspects &= suspects - 1;
                }
            }
        }
    }
    runs.sort_unstable_by_key(|run| (run.start.z, run.start.x, links.height(run.first)));
    Ok(runs)
}
