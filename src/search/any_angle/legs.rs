//! From the stops that a search has found to the bends of a route, one walked leg at a time.

use glam::Vec2;

use super::corridor::{Corridor, Portal, Side};
use super::gates::{GateSearch, Stop};
use super::polygons::PolygonSearch;
use super::{Bend, Cause};
use crate::level::CELL_COST;
use crate::memory::TryGrow;
use crate::search::Place;
use crate::search::navmesh::{CELL, District, Reader, Spot, Table};
use crate::{Budget, Result};

/// A leg of up to so many districts' sides is looked at polygon by polygon too,
pub(super) const SHORT: f64 = 4.0;
/// for a way that saves this share. The longer it is, the more that costs, so over half that length it has to save more.
const WORTH_LOOKING_FOR: [f64; 2] = [0.005, 0.015];
/// It has to be so many times that share longer than the straight line.
const SLACK: f64 = 3.0;

#[derive(Default)]
pub(super) struct Legs {
    corridor: Corridor,
    rival: Corridor,
    polygons: PolygonSearch,
    spare: Vec<Bend>,
}

/// A route that is being laid.
pub(super) struct Course<'a, 'r> {
    pub reader: &'r Reader<'r>,
    pub search: &'a mut GateSearch,
    /// It has the start.
    pub bends: &'a mut Vec<Bend>,
    pub budget: &'a mut Budget,
    /// Whether it goes by the very gates, as the tables have priced it, and is not pulled taut across them.
    pub keeps_to_gates: bool,
    /// That of the links that it has taken, in a table's units.
    pub link_cost: u64,
}

impl<'a, 'r> Course<'a, 'r> {
    pub fn new(
        start: Place,
        reader: &'r Reader<'r>,
        search: &'a mut GateSearch,
        bends: &'a mut Vec<Bend>,
        budget: &'a mut Budget,
    ) -> Result<Self> {
        bends.clear();
        bends.try_push(Bend { place: start, ..Bend::default() })?;
        Ok(Self { reader, search, bends, budget, keeps_to_gates: false, link_cost: 0 })
    }
}

impl Legs {
    pub fn lay(&mut self, course: &mut Course, [start, goal]: [Spot; 2], end: Place) -> Result<()> {
        let reader = course.reader;
        prefetch_stops(reader, &course.search.stops);
        self.corridor.portals.clear();
        // Where the leg has begun, and the gate by which it has come into this district.
        let (mut from, mut entrance) = (start, None);
        for place in (0..course.search.stops.len()).rev() {
            let (number, stop) = course.search.stops[place];
            let Some((district, table)) = reader.district_and_table(number) else { break };
            let spot = |polygon, at: Vec2| Spot { district, polygon, at: district.origin + at.as_dvec2() };
            match stop {
                Stop::Gate(gate) => {
                    let Some((next, twin)) = reader.through(table, gate) else { break };
                    let (exit, back) = (&table.gates[gate as usize], &next.gates[twin as usize]);
                    self.go_to_gate(district, table, entrance.replace(twin), from, gate)?;
                    if course.keeps_to_gates {
                        let Some(beyond) = reader.district(next.number) else { break };
                        let to = spot(exit.polygon, exit.at);
                        self.walk(course, [from, to], (reader.place_of(to), Cause::Step))?;
                        from = Spot { district: beyond, polygon: back.polygon, at: to.at };
                    } else {
                        let to = Side { district: next.number, edge: back.edge };
                        self.corridor.pass(Portal::new(district, exit.edge, to))?;
                    }
                }
                Stop::Landing(door) => {
                    let door = table.door(door);
                    take_link(course, Place::on(reader.links, door.floor))?;
                    from = spot(door.polygon, door.at);
                }
                Stop::Door(door) => {
                    let door = table.door(door);
                    let to = spot(door.polygon, door.at);
                    self.go_to_spot(course, table, entrance.take(), [from, to])?;
                    self.walk(course, [from, to], (Place::on(reader.links, door.floor), Cause::Step))?;
                }
                Stop::Start | Stop::Goal => {
                    self.go_to_spot(course, table, entrance, [from, goal])?;
                    self.walk(course, [from, goal], (end, Cause::End))?;
                }
            }
        }
        Ok(())
    }

    /// Gates are coarse, so on a short trip a link may have won against a walk that is really quicker. Takes that instead.
    pub fn try_walking(&mut self, course: &mut Course, ends @ [from, to]: [Spot; 2], end: Place) -> Result<()> {
        let Course { reader, ref mut bends, ref mut budget, link_cost, .. } = *course;
        let unit = CELL_COST as f64 * f64::from(reader.navmesh.least_factor());
        let length = bends.iter().filter_map(|bend| bend.cost).sum::<f64>() / unit + link_cost as f64 / CELL;
        let has_a_rival =
            length <= SHORT * reader.navmesh.side() && self.polygons.improve(reader, ends, length, &mut self.rival)?;
        if !has_a_rival {
            return Ok(());
        }
        budget.spend(self.polygons.work() + self.rival.tighten(reader, [from.at, to.at])?);
        self.spare.clear();
        self.spare.try_push(bends[0])?;
        if add_bends(reader, &self.rival, ends, (end, Cause::End), &mut self.spare, budget)? < length * unit {
            std::mem::swap(*bends, &mut self.spare);
        }
        Ok(())
    }

    #[inline]
    fn go_to_gate(
        &mut self,
        district: &District,
        table: &Table,
        entrance: Option<u32>,
        from: Spot,
        gate: u32,
    ) -> Result<()> {
        let polygon_of = |gate: u32| table.gates[gate as usize].polygon;
        // The table has priced the way by the tree of the lesser gate.
        let (root, polygon) = match entrance {
            Some(entrance) if entrance < gate => (entrance, polygon_of(gate)),
            _ => (gate, entrance.map_or(from.polygon, polygon_of)),
        };
        self.corridor.follow(district, polygon, root == gate, table.exits_toward(root))
    }

    fn go_to_spot(
        &mut self,
        course: &mut Course,
        table: &Table,
        entrance: Option<u32>,
        [from, to]: [Spot; 2],
    ) -> Result<()> {
        if let Some(gate) = entrance {
            return self.corridor.follow(to.district, to.polygon, false, table.exits_toward(gate));
        }
        let tree = &mut course.search.tree;
        tree.grow(to.district, from.polygon, from.local(), course.reader.scale())?;
        self.corridor.follow(to.district, to.polygon, false, |polygon| tree.exit(polygon))
    }

    /// Adds the bends of the leg whose corridor it has, and empties that.
    fn walk(&mut self, course: &mut Course, ends @ [from, to]: [Spot; 2], end: (Place, Cause)) -> Result<()> {
        let Course { reader, ref mut bends, ref mut budget, .. } = *course;
        budget.spend(self.corridor.tighten(reader, [from.at, to.at])?);
        let (first, length) = (bends.len(), self.corridor.length);
        let straight = ((to.at - from.at) * reader.scale()).length();
        let longest = SHORT * reader.navmesh.side();
        let saving = WORTH_LOOKING_FOR[usize::from(length > longest / 2.0 && reader.links.body.is_some())];
        let is_short = length <= longest && length > straight * (1.0 + SLACK * saving);
        let has_a_rival = is_short && self.polygons.improve(reader, ends, length * (1.0 - saving), &mut self.rival)?;
        budget.spend(if is_short { self.polygons.work() } else { 0 });
        let cost = add_bends(reader, &self.corridor, ends, end, bends, budget)?;
        self.corridor.portals.clear();
        if !has_a_rival {
            return Ok(());
        }
        // It knows nothing of hills.
        budget.spend(self.rival.tighten(reader, [from.at, to.at])?);
        self.spare.clear();
        self.spare.try_push(bends[first - 1])?;
        if add_bends(reader, &self.rival, ends, end, &mut self.spare, budget)? < cost {
            bends.truncate(first);
            bends.try_extend(self.spare[1..].iter().copied())?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.corridor.bytes() + self.rival.bytes() + self.polygons.bytes() + self.spare.bytes()
    }
}

/// They lie all over the memory, so it asks for them all at once.
fn prefetch_stops(reader: &Reader, stops: &[(u32, Stop)]) {
    for &(number, stop) in stops.iter().rev() {
        if let (Some((district, table)), Stop::Gate(gate)) = (reader.district_and_table(number), stop) {
            district.prefetch();
            table.prefetch_exits(gate);
        }
    }
}

/// Gives their cost.
fn add_bends<'r>(
    reader: &'r Reader,
    corridor: &Corridor,
    [from, to]: [Spot<'r>; 2],
    (end, last_cause): (Place, Cause),
    bends: &mut Vec<Bend>,
    budget: &mut Budget,
) -> Result<f64> {
    let (links, start) = (reader.links, bends[bends.len() - 1].place);
    let is_even = from.district.is_even_in(from.polygon) && corridor.is_even(reader);
    let (factor, mut footing) = (links.factor(start.node), (!is_even).then(|| reader.footing(start, Some(from))));
    let place_of = |spot: Spot| if links.body.is_some() { spot.place() } else { Place::on(links, spot.place().node) };
    let mut total = 0.0;
    let mut add = |bends: &mut Vec<Bend>, spot: Spot<'r>, place: Place, cause: Cause| {
        let before = bends.last_mut().expect("it has the start");
        // A floor's middle has four corners, and a string may go round more than one.
        if before.place == place {
            before.cause = before.cause.min(cause);
            return;
        }
        let bend = match &mut footing {
            None => Bend::over_even_ground(links, [before.place, place], factor),
            Some(footing) => {
                let from = std::mem::replace(footing, reader.footing(place, Some(spot)));
                Bend::over_hills(reader, &from, footing, budget)
            }
        };
        budget.spend(2);
        total += bend.cost.unwrap_or(f64::INFINITY);
        bends.push(Bend { cause, ..bend });
    };
    bends.make_room(corridor.corner_count() + 1)?;
    for spot in corridor.spots(reader) {
        let place = place_of(spot);
        links.prefetch(place.node);
        add(bends, spot, place, Cause::Wall);
    }
    add(bends, to, end, last_cause);
    Ok(total)
}

/// By the cheapest of the links that lead from the last bend's floor to a place.
fn take_link(Course { reader, search, bends, link_cost, .. }: &mut Course, place: Place) -> Result<()> {
    let before = bends.last_mut().expect("it has the start");
    let ends = [before.place.node, place.node];
    let links = reader.links.helper_links_of(ends[0]).map(|link| Some(link.id)).chain([None]);
    let (cost, link) =
        links.filter_map(|link| Some((search.cost_of(reader, ends, link)?, link))).min().unwrap_or_default();
    *link_cost += cost;
    let cause = if link.is_some() { Cause::End } else { Cause::Step };
    before.cause = before.cause.min(cause);
    // Gates make a way seem longer than it is, so a free ride there and back may have seemed to save something.
    if let Some(earlier) = bends.iter().rev().take(8).position(|bend| bend.place == place) {
        bends.truncate(bends.len() - earlier);
        return Ok(());
    }
    bends.try_push(Bend { place, link, cause, ..Bend::default() })
}
