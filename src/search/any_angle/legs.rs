//! From the stops that a search has found to the bends of a route, one walked leg at a time.

use super::corridor::{Corridor, Portal};
use super::gates::{GateSearch, Stop};
use super::polygons::PolygonSearch;
use super::{Bend, Cause};
use crate::level::FeatureId;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::Place;
use crate::search::navmesh::{Reader, Spot};
use crate::{Budget, Result};

/// A leg of up to so many districts' sides is looked at polygon by polygon too,
const SHORT: f64 = 2.0;
/// unless it is within this share of the straight line. A way has to save as much to count as shorter.
const TRIFLE: f64 = 0.005;

#[derive(Default)]
pub(super) struct Legs {
    stops: Vec<(u32, Stop)>,
    corridor: Corridor,
    rival: Corridor,
    polygons: PolygonSearch,
    spare: Vec<Bend>,
}

impl Legs {
    /// `bends` has the start.
    pub fn lay(
        &mut self,
        reader: &Reader,
        search: &mut GateSearch,
        [start, goal]: [Spot; 2],
        end: Place,
        bends: &mut Vec<Bend>,
        budget: &mut Budget,
    ) -> Result<()> {
        self.stops.clear();
        self.stops.try_extend(search.stops_from_the_goal())?;
        self.stops.pop();
        self.corridor.portals.clear();
        // Where the leg has begun, and the gate by which it has come into this district.
        let (mut from, mut entrance) = (start, None);
        while let Some((number, stop)) = self.stops.pop() {
            let Some((district, table)) = reader.table(number) else { break };
            let (to, place) = match stop {
                Stop::Start | Stop::Goal => (goal, end),
                Stop::Gate(gate) => {
                    let exit = table.gates[gate as usize];
                    let here = entrance.map_or(from.polygon, |entrance: u32| table.gates[entrance as usize].polygon);
                    match entrance.filter(|&entrance| entrance < gate) {
                        // The table has priced the way by the tree of the lesser gate.
                        Some(entrance) => {
                            self.corridor.go_from_root(district, exit.polygon, |polygon| table.exit(entrance, polygon))
                        }
                        None => self.corridor.go_to_root(district, here, |polygon| table.exit(gate, polygon)),
                    }?;
                    let Some((twin, (.., gate))) =
                        reader.twin(district, exit.edge).zip(reader.through(number, table, gate))
                    else {
                        break;
                    };
                    self.corridor.pass(Portal::new(district, exit.edge, twin))?;
                    entrance = Some(gate);
                    continue;
                }
                Stop::Door(door) | Stop::Landing(door) => {
                    let door = table.doors.list[door as usize];
                    (
                        Spot { district, polygon: door.polygon, at: district.origin + door.at },
                        Place::on(reader.links, door.floor),
                    )
                }
            };
            if matches!(stop, Stop::Landing(_)) {
                take_link(reader, search, place, bends)?;
                from = to;
                continue;
            }
            match entrance.take() {
                Some(gate) => self.corridor.go_from_root(district, to.polygon, |polygon| table.exit(gate, polygon))?,
                None => {
                    search.tree.grow(district, from.polygon, from.local(), reader.scale())?;
                    self.corridor.go_from_root(district, to.polygon, |polygon| search.tree.exit(polygon))?;
                }
            }
            self.walk(reader, [from, to], place, bends, budget)?;
            self.corridor.portals.clear();
        }
        Ok(())
    }

    /// Adds the bends of the leg whose corridor it has.
    fn walk(
        &mut self,
        reader: &Reader,
        ends @ [from, to]: [Spot; 2],
        end: Place,
        bends: &mut Vec<Bend>,
        budget: &mut Budget,
    ) -> Result<()> {
        budget.spend(self.corridor.tighten(reader, [from.at, to.at])?);
        let (first, length) = (bends.len(), self.corridor.length);
        let straight = ((to.at - from.at) * reader.scale()).length();
        let is_short = length <= SHORT * reader.navmesh.side() && length > straight * (1.0 + TRIFLE);
        let has_a_rival =
            is_short && self.polygons.improve(reader, ends, length * (1.0 - TRIFLE / 4.0), &mut self.rival)?;
        budget.spend(if is_short { self.polygons.work() } else { 0 });
        let cost = add_bends(reader, &self.corridor, from, end, bends, budget)?;
        if has_a_rival {
            // It knows nothing of hills.
            budget.spend(self.rival.tighten(reader, [from.at, to.at])?);
            self.spare.clear();
            self.spare.try_push(bends[first - 1])?;
            if add_bends(reader, &self.rival, from, end, &mut self.spare, budget)? < cost {
                bends.truncate(first);
                bends.try_extend(self.spare[1..].iter().copied())?;
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.stops.bytes() + self.corridor.bytes() + self.rival.bytes() + self.polygons.bytes() + self.spare.bytes()
    }
}

/// Gives their cost.
fn add_bends(
    reader: &Reader,
    corridor: &Corridor,
    from: Spot,
    end: Place,
    bends: &mut Vec<Bend>,
    budget: &mut Budget,
) -> Result<f64> {
    let links = reader.links;
    let is_even =
        from.district.storey_of(from.polygon).is_some_and(|storey| storey.is_even()) && corridor.is_even(reader);
    let corners = corridor.spots(reader).map(|spot| match links.body {
        Some(_) => (spot.place(), Cause::Wall),
        None => (Place::on(links, spot.place().node), Cause::Wall),
    });
    let mut total = 0.0;
    bends.make_room(corridor.corners.len() + 1)?;
    for (place, cause) in corners.chain([(end, Cause::End)]) {
        let before = bends.last_mut().expect("it has the start");
        // A floor's middle has four corners, and a string may go round more than one.
        if before.place == place {
            before.cause = before.cause.min(cause);
            continue;
        }
        let along = place.at - before.place.at;
        let cost = match is_even {
            true => Some((along * links.rules.cell_costs()).length() * f64::from(links.factor(place.node))),
            false => reader.line_cost(before.place, place, Links::factor),
        };
        budget.spend(2 + if is_even { 0 } else { (along.abs().max_element() / reader.stride()) as usize });
        total += cost.unwrap_or(f64::INFINITY);
        bends.push(Bend { place, link: None, cause, cost, is_even });
    }
    Ok(total)
}

/// By the cheapest of the links that lead from the last bend's floor to a place.
fn take_link(reader: &Reader, search: &GateSearch, place: Place, bends: &mut Vec<Bend>) -> Result<()> {
    let before = bends.last_mut().expect("it has the start");
    let ends = [before.place.node, place.node];
    let rides = reader.links.helper_links_of(ends[0]).map(|link| Some(link.id));
    let priced = rides.chain([None]).filter_map(|link| Some((search.cost_of(reader, ends, link)?, link)));
    let link: Option<FeatureId> = priced.min().and_then(|best| best.1);
    let is_an_end = before.link.is_some() || link.is_some();
    let is_the_start = bends.len() == 1;
    if let Some(before) = bends.last_mut().filter(|_| !is_an_end && !is_the_start) {
        before.cause = Cause::Step;
    }
    bends.try_push(Bend {
        place,
        link,
        cause: if link.is_some() { Cause::End } else { Cause::Step },
        ..Bend::default()
    })
}
