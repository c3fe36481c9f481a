//! Taking in edits. Floors that are gone leave their rooms, rooms that have come apart are split, new floors get rooms of
//! their own, and rooms that touch are joined. All of that starts from the floors round the edits.

use glam::DVec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::labels::Label;
use super::{Entry, RoomEvent, RoomEventKind, RoomId, Rooms};
use crate::arena::slot_of;
use crate::grid::Touch;
use crate::level::Node;
use crate::links::{Flow, Links, Travel, Via};
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::space::{Column, Dir, Rect, cells_of};
use crate::{Grid, Result};

pub(super) struct Survey<'a> {
    pub rooms: &'a mut Rooms,
    pub grid: &'a Grid,
    pub links: &'a Links,
    /// The ids up to this are older than the survey.
    last_old_id: u64,
    /// For each room that it has split off, the one that it was a part of.
    parents: FxHashMap<RoomId, RoomId>,
    events: Vec<RoomEvent>,
}

impl<'a> Survey<'a> {
    pub fn new(rooms: &'a mut Rooms, grid: &'a Grid, links: &'a Links) -> Self {
        Self { last_old_id: rooms.last_id, rooms, grid, links, parents: FxHashMap::default(), events: Vec::new() }
    }

    pub fn run(mut self) -> Result<()> {
        let rects = self.edited_rects()?;
        rects.iter().for_each(|&rect| self.drop_floors(rect));
        self.rooms.entries.retain(|_, entry| entry.floors > 0);
        let seeds = self.floors_in(&rects)?;
        self.split(&seeds)?;
        for &seed in &seeds {
            if self.slot_at(seed).is_none() {
                let room = self.found_room(seed)?;
                self.take_over(seed, room)?;
            }
        }
        seeds.iter().try_for_each(|&seed| self.join_at(seed))?;
        for &seed in &seeds {
            let slot = self.slot_at(seed).expect("every floor has a room by now");
            self.relabel(seed, Label::new(slot, self.is_at_the_edge(seed)))?;
            self.entry(slot).anchor = self.links.cell(seed);
        }
        self.events.into_iter().for_each(|event| self.rooms.events.push(event));
        self.rooms.cursor = self.grid.edits.now();
        Ok(())
    }

    /// They hold every floor whose steps or whose place at the edge may have changed, and its neighbours.
    fn edited_rects(&mut self) -> Result<Vec<Rect>> {
        // Once a grid is streamed, ground may come to every column that has never been laid.
        let was_streamed = std::mem::replace(&mut self.rooms.is_streamed, self.grid.is_streamed());
        let edited = self.grid.edits.rects_since(self.rooms.cursor);
        let mut rects = match edited.filter(|_| was_streamed == self.rooms.is_streamed) {
            Some(rects) => try_collect(rects)?,
            None => try_collect([Touch::EVERYTHING.rect])?,
        };
        let bounds = self.grid.bounds().map(|[min, max]| Rect { min: min.column(), max: max.column() });
        if let Some(Rect { min, max }) =
            std::mem::replace(&mut self.rooms.bounds, bounds).filter(|&old| Some(old) != bounds)
        {
            for Rect { min, max } in [Rect { min, max }].into_iter().chain(bounds) {
                let [first, second] = [Column { x: max.x, ..min }, Column { z: max.z, ..min }];
                rects.try_extend(
                    [(min, first), (min, second), (first, max), (second, max)].map(|(min, max)| Rect { min, max }),
                )?;
            }
        }
        let margin = self.grid.width_of_class(self.links.class) + 1;
        rects.iter_mut().for_each(|rect| *rect = rect.grown(margin));
        Ok(rects)
    }

    fn drop_floors(&mut self, rect: Rect) {
        let Rooms { labels, entries, .. } = self.rooms;
        labels.prune(
            self.grid,
            rect,
            |floor| self.links.way(floor).stands(),
            |label| {
                if let Some(entry) = label.slot().and_then(|slot| entries.at_mut(slot)) {
                    entry.floors -= 1;
                    entry.at_the_edge -= u64::from(label.is_at_the_edge());
                }
            },
        );
    }

    /// In order of cell.
    fn floors_in(&self, rects: &[Rect]) -> Result<Vec<Node>> {
        let (links, terrain) = (self.links, &self.grid.level.terrain);
        let mut floors = Vec::new();
        for &rect in rects {
            let mut take_in = |sheet: usize| {
                let columns = terrain.sheet_place(sheet).0.rect().clipped(rect).columns();
                floors.try_extend(
                    columns.map(|column| Node::new(sheet as u32, column.slot())).filter(|&it| links.way(it).stands()),
                )
            };
            if rect.tile_count() > terrain.sheet_count() {
                terrain.sheets_in_use().try_for_each(take_in)?;
            } else {
                rect.tiles().flat_map(|tile| terrain.sheets_of(tile)).try_for_each(|&sheet| take_in(sheet as usize))?;
            }
        }
        let mut by_cell = try_collect(floors.iter().map(|&floor| (links.cell(floor), floor)))?;
        by_cell.sort_unstable();
        by_cell.dedup();
        try_collect(by_cell.into_iter().map(|(_, floor)| floor))
    }

    pub fn slot_at(&self, floor: Node) -> Option<usize> {
        self.rooms.labels.get(self.grid, floor).slot()
    }

    pub fn entry(&mut self, slot: usize) -> &mut Entry {
        self.rooms.entries.at_mut(slot).expect("a label names a room")
    }

    /// The floors that one can step to and back from.
    pub fn neighbours(&self, floor: Node) -> SmallVec<[Node; 8]> {
        let (links, way) = (self.links, self.links.way(floor));
        if !way.has_extras() {
            return way.out.filter(|&dir| way.back.has(dir)).map(|dir| links.beside(floor, dir)).collect();
        }
        let mut neighbours = SmallVec::new();
        links.each_link(floor, Travel::on_foot(Flow::Forward), |link| {
            let leads_back = |dir: Dir| links.steps_toward(floor, dir, Flow::Backward).any(|from| from == link.to);
            neighbours.extend(matches!(link.via, Via::Step(dir) if leads_back(dir)).then_some(link.to));
        });
        neighbours
    }

    pub fn found_room(&mut self, anchor: Node) -> Result<usize> {
        self.rooms.last_id += 1;
        let entry =
            Entry { id: RoomId(self.rooms.last_id), floors: 0, at_the_edge: 0, anchor: self.links.cell(anchor) };
        self.rooms.entries.insert(entry).map(slot_of)
    }

    fn relabel(&mut self, floor: Node, label: Label) -> Result<()> {
        let old = self.rooms.labels.replace(self.grid, floor, label)?;
        if let Some(slot) = old.slot() {
            self.entry(slot).floors -= 1;
            self.entry(slot).at_the_edge -= u64::from(old.is_at_the_edge());
        }
        if let Some(slot) = label.slot() {
            self.entry(slot).floors += 1;
            self.entry(slot).at_the_edge += u64::from(label.is_at_the_edge());
        }
        Ok(())
    }

    /// Gives a room all the floors that are joined to one and in the same room as that, or in none as that is.
    pub fn take_over(&mut self, first: Node, slot: usize) -> Result<()> {
        let old = self.slot_at(first);
        let mut open = try_collect([first])?;
        while let Some(floor) = open.pop() {
            let label = self.rooms.labels.get(self.grid, floor);
            if label.slot() == old {
                self.relabel(floor, Label::new(slot, label.is_at_the_edge()))?;
                open.try_extend(self.neighbours(floor).into_iter().filter(|&next| self.slot_at(next) == old))?;
            }
        }
        Ok(())
    }

    /// For a part that has just been given a room of its own.
    pub fn note_split(&mut self, rest: usize, part: usize) -> Result<()> {
        let [room, other] = [rest, part].map(|slot| self.entry(slot).id);
        if self.entry(part).floors > self.entry(rest).floors {
            self.entry(rest).id = other;
            self.entry(part).id = room;
        }
        self.parents.make_room(1)?;
        self.parents.insert(other, room);
        self.events.try_push(RoomEvent { kind: RoomEventKind::Split, room, other })
    }

    fn join_at(&mut self, floor: Node) -> Result<()> {
        for next in self.neighbours(floor) {
            let Some((own, other)) = self.slot_at(floor).zip(self.slot_at(next)).filter(|(own, other)| own != other)
            else {
                continue;
            };
            let mut rank = |slot: usize| (self.entry(slot).floors, !self.entry(slot).id.0);
            let (larger, smaller, in_the_smaller) =
                if rank(own) > rank(other) { (own, other, next) } else { (other, own, floor) };
            let [mut room, mut gone] = [larger, smaller].map(|slot| self.entry(slot).id);
            // A room that is no older than the survey never outlives one that is.
            if room.0 > self.last_old_id && gone < room {
                std::mem::swap(&mut room, &mut gone);
            }
            self.take_over(in_the_smaller, larger)?;
            self.entry(larger).id = room;
            self.rooms.entries.remove(self.rooms.entries.id_at(smaller))?;
            self.note_join(room, gone)?;
        }
        Ok(())
    }

    /// New ground that grows onto a room is no event, and nor is a part that is split off and joined again.
    fn note_join(&mut self, room: RoomId, gone: RoomId) -> Result<()> {
        let is_mentioned = |event: &RoomEvent| event.room == gone;
        match self.parents.get(&gone) {
            None if gone.0 > self.last_old_id => {}
            Some(&parent) if parent == room && !self.events.iter().any(is_mentioned) => {
                self.events.retain(|event| event.other != gone);
            }
            _ => self.events.try_push(RoomEvent { kind: RoomEventKind::Joined, room, other: gone })?,
        }
        Ok(())
    }

    /// Whether the level ends, or is not loaded, beyond a side of a floor that has no wall or fence.
    fn is_at_the_edge(&self, floor: Node) -> bool {
        let (grid, links) = (self.grid, self.links);
        let (column, height) = (links.column(floor), links.height(floor));
        // A body keeps its radius from the edge.
        let reach = links.body.map_or(1, |body| body.size / 2 + 2);
        let is_open = |side: Dir| {
            let beyond = column.offset(side.dx() * reach, side.dz() * reach);
            let is_outside =
                grid.awaits_ground(beyond) || !self.rooms.bounds.is_some_and(|bounds| bounds.contains(beyond));
            let is_in_sight = |body_height| {
                let eye = links.point(floor) + DVec3::Y * cells_of(body_height) / 2.0;
                grid.level.is_clear(eye, eye + DVec3::new(side.dx().into(), 0.0, side.dz().into()) * f64::from(reach))
            };
            is_outside
                && !grid.level.fences.stops(column, side, height, 0)
                && links.body.is_none_or(|body| is_in_sight(body.height))
        };
        let mut sides = links.rules.tiling().sides(column).without(links.exits(floor));
        sides.any(|side| (side.dz() == 0 || !grid.is_side_view()) && is_open(side))
    }
}
