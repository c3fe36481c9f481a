//! The links that are no joins: leaps, helper edges, and steps that lead one way or wind between storeys.

use glam::Vec2;

use super::Reader;
use super::district::District;
use super::joins::Joins;
use crate::Result;
use crate::level::{FeatureId, Node};
use crate::links::{Flow, LeastCost, Links};
use crate::lists::Lists;
use crate::memory::TryGrow;
use crate::space::{Cell, Column, Dir, Rect};

#[derive(Clone, Copy)]
pub(crate) struct Door {
    pub floor: Node,
    cell: Cell,
    pub polygon: u32,
    pub island: u32,
    pub at: Vec2,
}

/// A link of a door.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub far_floor: Node,
    pub far_column: Column,
    pub least_cost: LeastCost,
    /// `None` for a step.
    pub link: Option<FeatureId>,
    pub leads_out: bool,
}

#[derive(Default)]
pub(crate) struct Doors {
    /// By cell.
    pub list: Vec<Door>,
    /// For each door. A link that leads both ways has two.
    pub passages: Lists<Passage>,
}

impl Doors {
    pub(super) fn new(Reader { level, links, .. }: &Reader, district: &District) -> Result<Self> {
        let joins = Joins::new(level, links, district.rect)?;
        let mut suspects = Vec::new();
        for tile in (Rect { max: district.rect.max.offset(-1, -1), ..district.rect }).tiles() {
            for sheet in level.terrain.sheets_of(tile).iter().map(|&sheet| sheet as usize) {
                let is_odd = |&floor: &Node| {
                    joins.is_tangled || links.way(floor).has_extras() || links.way(floor).out != links.way(floor).back
                };
                if !links.is_open(sheet)
                    && links.floor_count_of(sheet) > 0
                    && (joins.is_tangled || links.has_odd_links(sheet))
                {
                    suspects.try_extend(links.floors_of(sheet).filter(is_odd))?;
                }
            }
        }
        suspects.sort_unstable_by_key(|&floor| links.cell(floor));
        let (mut doors, mut passages) = (Self::default(), Vec::new());
        for floor in suspects {
            passages.clear();
            passages.try_extend(passages_of(&joins, floor))?;
            passages.sort_unstable_by_key(|passage| (passage.link, links.cell(passage.far_floor), passage.leads_out));
            if let Some(door) = (!passages.is_empty()).then(|| door_at(links, district, floor)).flatten() {
                doors.list.try_push(door)?;
                doors.passages.push(&passages)?;
            }
        }
        Ok(doors)
    }

    #[inline]
    pub fn number_of(&self, cell: Cell) -> Option<u32> {
        self.list.binary_search_by_key(&cell, |door| door.cell).ok().map(|number| number as u32)
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.passages.bytes()
    }
}

/// A squeezed floor is entered from one beside it.
fn door_at(links: &Links, district: &District, floor: Node) -> Option<Door> {
    let beside = Dir::STRAIGHT.into_iter().filter_map(|dir| links.step_toward(floor, dir, Flow::Either));
    std::iter::once(floor).chain(beside).find_map(|near| {
        let column = Some(links.column(near)).filter(|&column| district.rect.contains(column))?;
        let at = column.corner() - district.origin;
        let polygon = district.locate(near, column, at)?;
        Some(Door { floor, cell: links.cell(floor), polygon, island: district.island_of(polygon), at: at.as_vec2() })
    })
}

fn passages_of(joins: &Joins, floor: Node) -> impl Iterator<Item = Passage> {
    let links = joins.links;
    [true, false].into_iter().flat_map(move |leads_out| {
        let rides = links.helper_links_of(floor).filter(move |link| link.two_way || (link.from == floor) == leads_out);
        let steps = Dir::STRAIGHT.into_iter().flat_map(move |dir| {
            let far_floors = links.steps_toward(floor, dir, if leads_out { Flow::Forward } else { Flow::Backward });
            far_floors.filter(move |&far| {
                if leads_out {
                    needs_a_door(joins, floor, dir, far)
                } else {
                    needs_a_door(joins, far, dir.opposite(), floor)
                }
            })
        });
        let passage = move |far_floor, link, least_cost| Passage {
            far_floor,
            far_column: links.column(far_floor),
            least_cost,
            link,
            leads_out,
        };
        let rides = rides.map(move |link| passage(link.far_end(floor), Some(link.id), link.least_cost()));
        rides.chain(steps.map(move |far_floor| passage(far_floor, None, LeastCost::default())))
    })
}

/// Along a ledge, one step in each width of the mover does. A route is eased afterwards.
fn needs_a_door(joins: &Joins, from: Node, dir: Dir, to: Node) -> bool {
    let links = joins.links;
    let has_step = |from, dir, to| links.steps_toward(from, dir, Flow::Forward).any(|end| end == to);
    let is_a_squeeze =
        links.rim(from).is_some_and(|rim| rim.crossings[dir as usize].is_some()) && has_step(to, dir.opposite(), from);
    let (aside, place) =
        if dir.dz() == 0 { (Dir::North, links.column(from).z) } else { (Dir::West, links.column(from).x) };
    let has_another_beside =
        || joins.beside(from, aside).zip(joins.beside(to, aside)).is_some_and(|(from, to)| has_step(from, dir, to));
    joins.beside(from, dir) != Some(to) && !is_a_squeeze && (place % links.class.size == 0 || !has_another_beside())
}
