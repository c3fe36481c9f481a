//! Fitting a formation round walls.
//!
//! A formation that lies on another squad's draws back behind it. Then a slot stays if its agent can stand there, does not
//! dislike the ground, and it is no long walk from the middle. Each of the others takes the free floor that is the shortest
//! walk from there.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dealing::deal;
use super::layout::Unit;
use crate::grid::NavGraph;
use crate::level::{CELL_COST, Class, Cost, Node};
use crate::links::{Flow, Link, Links, Travel, Via};
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::search::body_line;
use crate::space::{Column, Dirs};
use crate::swarm::goal::local_search::LocalSearch;
use crate::swarm::goal::target::Target;
use crate::{Grid, Result};

/// A slot may be a walk of this many times the straight line from the middle, and a few cells more.
const DETOUR: f64 = 1.5;
const FEW_CELLS: Cost = 3 * CELL_COST;

/// The most floors that are looked at, and how many more for each cell of an agent's body.
const MOST_FLOORS: usize = 4096;
const FLOORS_A_CELL: usize = 16;

/// Slots that have moved keep this share of the spacing, so that they fit the middles of floors.
const CLOSER: f64 = 0.9;

/// Another squad's slots count as this many times as wide as their agents, so that two formations do not mingle.
const ALOOF: f64 = 2.0;

/// A formation draws back if one in so many of its slots is taken, by at most so many steps of a rank or so.
const FEW_CLASHES: usize = 4;
const MOST_STEPS_BACK: u32 = 128;

/// For each unit, where the middle of its body goes, in grid space. `offsets` are from `place`. `others` are the places and
/// radii of other squads' slots.
pub(super) fn fit(
    grid: &Grid,
    units: &[Unit],
    (offsets, facing): (&[DVec2], DVec2),
    place: DVec3,
    spacing: f64,
    others: &[(DVec2, f64)],
) -> Result<Vec<DVec3>> {
    let cell = grid.rules().cell_size.xz();
    let cells_in =
        |unit: &Unit| (unit.class.size as usize).max((2.0 * unit.radius / cell.min_element()) as usize).pow(2);
    let cells: usize = units.iter().map(cells_in).sum();
    let mut by_class = BTreeMap::new();
    for unit in units {
        if let Entry::Vacant(entry) = by_class.entry(unit.class) {
            entry.insert(NearbyFloors::around(grid, unit.class, place, MOST_FLOORS + FLOORS_A_CELL * cells)?);
        }
    }
    let spacing = (spacing * CLOSER).max(1.0);
    let widest =
        units.iter().map(|unit| unit.radius).chain(others.iter().map(|other| ALOOF * other.1)).fold(0.0, f64::max);
    let mut taken = Taken { side: 2.0 * widest * spacing, squares: FxHashMap::default() };
    taken.squares.make_room(units.len() + others.len())?;
    others.iter().for_each(|&(place, radius)| taken.add(place, ALOOF * radius));
    let back = if others.is_empty() { DVec2::ZERO } else { taken.way_back(units, offsets, place.xz() * cell, facing) };
    let mut slots = try_collect(units.iter().map(|_| place))?;
    let mut displaced = Vec::new();
    for (index, (unit, offset)) in units.iter().zip(offsets).enumerate() {
        let Some(Some(nearby)) = by_class.get_mut(&unit.class) else { continue };
        let slot = nearby.slot_at(grid, place.xz() + (*offset + back) / cell);
        match slot.filter(|slot| taken.take(slot.xz() * cell, unit.radius, 0.99)) {
            Some(slot) => slots[index] = slot,
            None => displaced.try_push(index)?,
        }
    }
    displaced.sort_unstable_by(|&a, &b| units[b].radius.total_cmp(&units[a].radius).then(a.cmp(&b)));
    for index in displaced {
        let Some(Some(nearby)) = by_class.get_mut(&units[index].class) else { continue };
        let mut middles = std::iter::from_fn(|| nearby.next_middle());
        slots[index] = middles.find(|slot| taken.take(slot.xz() * cell, units[index].radius, spacing)).unwrap_or(place);
    }
    by_class.values_mut().flatten().try_for_each(|nearby| nearby.search.shortfall.take())?;
    deal_among_equals(units, &mut slots, cell).map(|()| slots)
}

/// Where the middle of a body goes that is wanted at a point on a floor. Beside a wall, only the floor's own middle is sure
/// to have room.
pub(super) fn room_at(links: &Links, node: Node, point: DVec2) -> DVec3 {
    let middle = links.point(node);
    if links.exits(node) == Dirs::ALL { DVec3::new(point.x, middle.y, point.y) } else { middle }
}

/// Agents of one class and radius can change slots without fitting them again.
fn deal_among_equals(units: &[Unit], slots: &mut [DVec3], cell: DVec2) -> Result<()> {
    let kind = |&index: &usize| (units[index].class, units[index].radius.to_bits());
    let mut order = try_collect(0..units.len())?;
    order.sort_unstable_by_key(|index| (kind(index), *index));
    for equals in order.chunk_by(|first, second| kind(first) == kind(second)) {
        let starts = try_collect(equals.iter().map(|&index| units[index].start))?;
        let theirs = try_collect(equals.iter().map(|&index| slots[index]))?;
        let flat = try_collect(theirs.iter().map(|slot| slot.xz() * cell))?;
        equals.iter().zip(deal(&starts, &flat)?).for_each(|(&index, slot)| slots[index] = theirs[slot]);
    }
    Ok(())
}

/// The slots so far, each with its radius, by squares so large that only neighbours can clash.
struct Taken {
    side: f64,
    squares: FxHashMap<(i64, i64), Circles>,
}

type Circles = SmallVec<[(DVec2, f64); 2]>;

impl Taken {
    fn square_of(&self, place: DVec2) -> (i64, i64) {
        (place / self.side).floor().to_array().map(|squares| squares as i64).into()
    }

    /// Whether no other place is nearer than `spacing` times their radii.
    fn is_free(&self, place: DVec2, radius: f64, spacing: f64) -> bool {
        let (x, z) = self.square_of(place);
        let around = (-1..=1).flat_map(|dz| (-1..=1).map(move |dx| (x + dx, z + dz)));
        let mut others = around.filter_map(|square| self.squares.get(&square)).flatten();
        others.all(|&(other, its_radius)| place.distance(other) >= (radius + its_radius) * spacing)
    }

    fn add(&mut self, place: DVec2, radius: f64) {
        self.squares.entry(self.square_of(place)).or_default().push((place, radius));
    }

    fn take(&mut self, place: DVec2, radius: f64, spacing: f64) -> bool {
        let is_free = self.is_free(place, radius, spacing);
        if is_free {
            self.add(place, radius);
        }
        is_free
    }

    /// How far a formation must draw back to be clear of the places so far, unless only a few of its slots are on them.
    fn way_back(&self, units: &[Unit], offsets: &[DVec2], middle: DVec2, facing: DVec2) -> DVec2 {
        let clashes = |back: DVec2| {
            let slots = units.iter().zip(offsets);
            slots.filter(move |&(unit, &offset)| !self.is_free(middle + offset + back, unit.radius, 1.0))
        };
        if clashes(DVec2::ZERO).count() * FEW_CLASHES < units.len() || units.len() < FEW_CLASHES {
            return DVec2::ZERO;
        }
        let mut backs = (1..=MOST_STEPS_BACK).map(|steps| -facing * f64::from(steps) * self.side / ALOOF / 2.0);
        backs.find(|&back| clashes(back).next().is_none()).unwrap_or_default()
    }
}

/// The floors of one class around the middle, by the length of the walk. It looks no farther than it is asked to.
struct NearbyFloors {
    nav_graph: Arc<NavGraph>,
    middle: Node,
    most: usize,
    search: LocalSearch,
    nearest_first: Vec<Node>,
    /// How many of those have been offered as slots.
    offered: usize,
}

impl NearbyFloors {
    fn around(grid: &Grid, class: Class, place: DVec3, most: usize) -> Result<Option<Self>> {
        let nav_graph = grid.nav_graph(class)?;
        let Some(middle) = Target::around(place, grid, &nav_graph.links).map(|target| target.node) else {
            return Ok(None);
        };
        let mut search = LocalSearch::default();
        search.start(&nav_graph.links, middle, 0);
        Ok(Some(Self { nav_graph, middle, most, search, nearest_first: Vec::new(), offered: 0 }))
    }

    /// Takes the next floor, unless it is farther than `limit`.
    fn spread(&mut self, limit: Cost) -> Option<()> {
        let links = &self.nav_graph.links;
        self.search.peek().filter(|next| next.total <= limit && self.nearest_first.len() < self.most)?;
        let visit = self.search.pop()?;
        if !self.search.is_stale(visit) {
            self.search.shortfall.push(&mut self.nearest_first, visit.node);
            let length = |link: &Link| match link.via {
                Via::Step(dir) => Some(links.rules.step_cost(dir, 0, [1.0; 2])),
                Via::Helper(_) => None,
            };
            self.search.expand(links, visit, Travel::on_foot(Flow::Forward), length, |_| 0);
        }
        Some(())
    }

    fn next_middle(&mut self) -> Option<DVec3> {
        loop {
            while self.offered == self.nearest_first.len() {
                self.spread(Cost::MAX)?;
            }
            self.offered += 1;
            let node = self.nearest_first[self.offered - 1];
            if self.is_welcome(node) {
                return Some(self.nav_graph.links.point(node));
            }
        }
    }

    /// A squad that is sent onto disliked ground does stand there.
    fn is_welcome(&self, node: Node) -> bool {
        !self.nav_graph.links.dislikes(node) || self.nav_graph.links.dislikes(self.middle)
    }

    /// The slot for a body whose middle is wanted at `point`, if that will do.
    fn slot_at(&mut self, grid: &Grid, point: DVec2) -> Option<DVec3> {
        let nav_graph = self.nav_graph.clone();
        let links = &nav_graph.links;
        let column = Column::under((point - links.class.center_offset()).extend(0.0).xzy());
        let mut floors: SmallVec<[Node; 2]> = grid.nodes_in(links, column).collect();
        floors.sort_by_key(|&node| ((links.height(node) - links.height(self.middle)).abs(), links.height(node)));
        let node = floors.into_iter().find(|&node| self.is_welcome(node) && self.is_near(links, node))?;
        Some(room_at(links, node, point))
    }

    fn is_near(&mut self, links: &Links, node: Node) -> bool {
        if body_line(links, self.middle, node).is_some() {
            return true;
        }
        let from = links.column(self.middle);
        let to = links.column(node);
        let limit = (DETOUR * links.rules.line_length(to.x - from.x, to.z - from.z, 0)) as Cost + FEW_CELLS;
        let is_reached = |nearby: &Self| nearby.search.cost_to(node).is_some_and(|length| length <= limit);
        while !is_reached(self) && self.spread(limit).is_some() {}
        is_reached(self)
    }
}
