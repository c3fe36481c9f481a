//! One query's hold on a navmesh.

use std::cell::Cell;
use std::ops::Deref;

use glam::DVec2;
use parking_lot::{RwLock, RwLockReadGuard};

use super::district::District;
use super::table::Table;
use super::{Navmesh, meshing, on_the_grain, read_for};
use crate::level::{Level, Node};
use crate::links::Links;
use crate::search::Place;
use crate::space::{Column, Dir, Rect};
use crate::{Budget, Error, Progress, Result};

/// Work units for meshing a district, and for each edge that it gets.
const MESHING_WORK: usize = 200;
const EDGE_WORK: usize = 8;

pub(crate) enum Hold<'a> {
    Shared(RwLockReadGuard<'a, Navmesh>),
    Own(&'a Navmesh),
}

impl Deref for Hold<'_> {
    type Target = Navmesh;

    #[inline]
    fn deref(&self) -> &Navmesh {
        match self {
            Hold::Shared(guard) => guard,
            Hold::Own(navmesh) => navmesh,
        }
    }
}

/// It works districts out as they are asked for. One that there is no memory for counts as solid, so whoever has asked
/// [settles up](Self::settle_up) before trusting an answer.
pub(crate) struct Reader<'a> {
    pub navmesh: Hold<'a>,
    pub level: &'a Level,
    pub links: &'a Links,
    work: Cell<usize>,
    refused_bytes: Cell<Option<usize>>,
}

/// A point in a polygon.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub district: &'a District,
    pub polygon: u32,
    /// In lattice space.
    pub at: DVec2,
}

impl Spot<'_> {
    /// From its district's corner.
    #[inline]
    pub fn local(&self) -> DVec2 {
        self.at - self.district.origin
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place { node: self.district.floor_by(self.polygon, self.local()), at: self.at }
    }

    /// Its district and its island there.
    pub fn island(&self) -> (u32, u32) {
        (self.district.number, self.district.island_of(self.polygon))
    }
}

impl<'a> Reader<'a> {
    /// `None` if the budget ran out before the navmesh was up to date.
    #[inline]
    pub fn new(
        navmesh: &'a RwLock<Navmesh>,
        level: &'a Level,
        links: &'a Links,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        // Only a navmesh that is behind is written to, and then nobody holds it for long.
        let mut guard = navmesh.read_recursive();
        if !guard.is_current(links) {
            drop(guard);
            if let Some(mut navmesh) = Self::hold_to_catch_up(navmesh, links) {
                navmesh.catch_up(level, links, budget)?;
            }
            guard = navmesh.read_recursive();
        }
        Ok(guard.is_current(links).then(|| Self::holding(Hold::Shared(guard), level, links)))
    }

    #[cold]
    fn hold_to_catch_up(
        navmesh: &'a RwLock<Navmesh>,
        links: &Links,
    ) -> Option<parking_lot::RwLockWriteGuard<'a, Navmesh>> {
        let guard = Some(navmesh.upgradable_read()).filter(|guard| !guard.is_current(links))?;
        Some(parking_lot::RwLockUpgradableReadGuard::upgrade(guard))
    }

    pub(super) fn of(navmesh: &'a Navmesh, level: &'a Level, links: &'a Links) -> Self {
        Self::holding(Hold::Own(navmesh), level, links)
    }

    fn holding(navmesh: Hold<'a>, level: &'a Level, links: &'a Links) -> Self {
        Self { navmesh, level, links, work: Cell::new(0), refused_bytes: Cell::new(None) }
    }

    /// Pays for what has been worked out since the last call, and tells if any of that failed.
    #[inline]
    pub fn settle_up(&self, budget: &mut Budget) -> Result<()> {
        budget.spend(self.work.take());
        self.refused_bytes.take().map_or(Ok(()), |bytes| Err(Error::OutOfMemory(bytes)))?;
        self.links.settle_up(budget)
    }

    /// Gives an answer, unless something that it needed has failed.
    #[inline]
    pub fn vouch_for<T>(&self, answer: T) -> Result<T> {
        self.settle_up(&mut { Budget::UNLIMITED }).map(|()| answer)
    }

    /// Notes a refusal, the only failure that there is.
    pub(super) fn unless_refused<T>(&self, made: Result<T>) -> Option<T> {
        made.inspect_err(|error| {
            self.refused_bytes.set(Some(if let Error::OutOfMemory(bytes) = error { *bytes } else { 0 }))
        })
        .ok()
    }

    /// A cell's sides, of which the shorter is 1.
    #[inline]
    pub fn scale(&self) -> DVec2 {
        self.links.rules.cell_costs() * (1.0 / crate::level::CELL_COST as f64)
    }

    /// The same for a unit of height.
    #[inline]
    pub fn rise(&self) -> f64 {
        self.links.rules.rise_cost() * (1.0 / crate::level::CELL_COST as f64)
    }

    /// About what hills add to the straight line from a spot to a point of its district, in shorter sides.
    #[inline]
    pub fn climb(&self, from: Spot, to: DVec2) -> f64 {
        let storey = from.district.storey_of(from.polygon).filter(|storey| storey.relief.is_steep);
        storey.map_or(0.0, |storey| storey.relief.climb([from.local(), to], self.scale(), self.rise()))
    }

    /// The mover's width in cells. It does not feel what the ground does in less than that.
    pub fn stride(&self) -> f64 {
        self.links.class.size.into()
    }

    #[inline]
    pub fn district(&self, number: u32) -> Option<&District> {
        self.navmesh.plots.get(number as usize)?.polygons.get().or_else(|| self.mesh(number))
    }

    #[cold]
    fn mesh(&self, number: u32) -> Option<&District> {
        let (plot, side) = (&self.navmesh.plots[number as usize], self.navmesh.side);
        let rect = Rect { min: plot.corner, max: plot.corner.offset(side, side) };
        self.unless_refused(self.links.settle_memory())?;
        let made =
            if plot.sheets > 0 { meshing::mesh(self.level, self.links, number, rect) } else { Ok(District::default()) };
        let mut district = self.unless_refused(made)?;
        self.unless_refused(district.storeys.iter_mut().try_for_each(|storey| storey.finish(self.links)))?;
        let mut sheets = rect.tiles().flat_map(|tile| self.level.terrain.sheets_of(tile));
        district.may_have_ledges = sheets.any(|&sheet| self.links.has_odd_links(sheet as usize));
        self.work.update(|work| work + MESHING_WORK + EDGE_WORK * district.edges.len());
        self.links.note_memory(district.bytes());
        Some(plot.polygons.get_or_init(|| district))
    }

    #[inline]
    pub fn table(&self, number: u32) -> Option<&Table> {
        self.navmesh.plots.get(number as usize)?.table.get().or_else(|| self.tabulate(number))
    }

    #[inline]
    pub fn district_and_table(&self, number: u32) -> Option<(&District, &Table)> {
        self.district(number).zip(self.table(number))
    }

    /// Finds in slices the leaps that some districts will need, which take far longer than the rest of them.
    pub fn find_leaps_of(&self, districts: impl IntoIterator<Item = u32>, budget: &mut Budget) -> Result<Progress> {
        let plots = districts.into_iter().filter_map(|number| self.navmesh.plots.get(number as usize));
        for plot in plots.filter(|plot| plot.polygons.get().is_none()) {
            if !self.links.find_leaps_for(self.level, read_for(plot.corner, self.navmesh.side), budget)?.is_done() {
                return Ok(Progress::Working);
            }
        }
        Ok(Progress::Done)
    }

    /// Most of those that a straight line passes.
    pub fn districts_along(&self, [from, to]: [DVec2; 2]) -> impl Iterator<Item = u32> {
        let count = (4.0 * from.distance(to) / self.navmesh.side()) as u32 + 1;
        let columns = (0..=count).map(move |step| Column::holding(from.lerp(to, f64::from(step) / f64::from(count))));
        columns.filter_map(|column| self.navmesh.by_corner.get(&self.navmesh.corner_of(column)).copied())
    }

    #[cold]
    fn tabulate(&self, number: u32) -> Option<&Table> {
        let district = self.district(number)?;
        let table = if district.polygons.is_empty() {
            Table::default()
        } else {
            self.unless_refused(Table::new(self, district))?
        };
        self.work.update(|work| work + table.work());
        self.links.note_memory(table.bytes());
        Some(self.navmesh.plots[number as usize].table.get_or_init(|| table))
    }

    #[inline]
    pub(super) fn beside(&self, number: u32, side: Dir) -> u32 {
        self.navmesh.plots[number as usize].around[side as usize & 3]
    }

    /// The same edge as the polygon beyond it has it, unless it is a wall.
    #[inline]
    pub fn twin<'r>(&'r self, district: &'r District, edge: u32) -> Option<(&'r District, u32)> {
        let twin = district.edge(edge).twin;
        if let Some(inner) = twin.inner() {
            return Some((district, inner));
        }
        let seam = twin.seam()?;
        let side = district.sides.side_of(seam);
        let beyond = self.district(self.beside(district.number, side))?;
        Some((beyond, beyond.seams[district.sides.across(seam, side, &beyond.sides)? as usize]))
    }

    /// The same gate as the district beyond it has it.
    #[inline]
    pub fn through(&self, table: &Table, gate: u32) -> Option<(&Table, u32)> {
        let gate = &table.gates[gate as usize];
        let beyond = self.table(gate.beyond)?;
        Some((beyond, beyond.twin_of(gate)?))
    }

    /// The door that a floor is.
    pub fn door_at(&self, floor: Node) -> Option<(&Table, u32)> {
        let table = self.table(self.navmesh.district_of(floor))?;
        Some((table, table.annex.doors.number_of(self.links.cell(floor))?))
    }

    /// A point that is within a cell of a floor, if it lies in a polygon of that floor's storey.
    #[inline]
    pub fn locate(&self, floor: Node, at: DVec2) -> Option<Spot<'_>> {
        let (column, at) = (self.links.column(floor), on_the_grain(at));
        if (at - column.corner()).abs().max_element() >= 1.0 {
            return None;
        }
        let (square, mut number) = (Column::holding(at), self.navmesh.district_of(floor));
        let corner = self.navmesh.corner_of(column);
        for (is_before, side) in [(square.x < corner.x, Dir::West), (square.z < corner.z, Dir::North)] {
            if is_before {
                number = self.beside(number, side);
            }
        }
        let district = self.district(number)?;
        Some(Spot { district, polygon: district.locate(floor, column, at - district.origin)?, at })
    }
}
