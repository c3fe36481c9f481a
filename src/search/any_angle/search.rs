//! A* from lot to lot, in which each corridor carries its wavefront, so that its cost is that of a taut string.
//!
//! A lot is entered again only by a corridor that is clearly quicker to some point of its portal than each that came
//! before. All ground counts as level and as cheap as the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::outlook::Outlook;
use super::visits::{NONE, Visits};
use super::wavefront::{Arrival, Points, Wavefront, Wavefronts};
use super::{Bend, Cause, Trip};
use crate::level::{Node, Pace};
use crate::links::{Flow, Link, Links, Travel, Via};
use crate::memory::{TryGrow, TryRoom};
use crate::search::atlas::{Atlas, District, LotId, Passage, Portal, Reader, SLIVER};
use crate::search::{Place, has_square, neighbour};
use crate::space::Dir;
use crate::{Budget, Progress, Result};

/// Work units for taking an entry off the open list, and for putting one on it.
const POP: usize = 4;
const PUSH: usize = 2;

/// A corridor is clearly quicker if it is by this share of what its own string gains on rows and diagonals. So a route
/// that is passed over would not have been much quicker, and the same way from cell to cell not at all.
const SLACK: f32 = 0.3;

/// And by more than rounding comes to: a number of steps, and a share of the cost.
const ROUNDING: [f32; 2] = [1e-3, 2e-6];

/// Once it has gained so many cells, it passes nooks by.
const GAIN_TO_SPARE: f32 = 1.5;

/// A wide mover's cells are small beside its trips. On one of more cells than this, it passes nooks by from the start, and
/// a corridor has to be quicker by part of a cell too.
const LONG_TRIP: f32 = 64.0;
const LEEWAY: f32 = 0.5;

/// A portal on a corridor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gate {
    pub ends: [DVec2; 2],
    pub from: LotId,
    pub to: LotId,
}

/// A part of a route that is walked from lot to lot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub from: Bend,
    pub to: Bend,
    pub lot: LotId,
    pub first_gate: usize,
}

#[derive(Clone, Copy)]
enum Move {
    Start,
    /// No label of the lot beyond, up to the one that was newest, outdoes it.
    Portal(Portal, u32),
    Door(Node),
    Link {
        door: Node,
        to: Node,
        via: Via,
    },
    Finish,
}

/// A move from the lot of a label.
#[derive(Clone, Copy)]
struct Entry {
    step: Move,
    label: u32,
    /// Its cost, and the outlook from there.
    total: f32,
    /// At a portal's left and right end, where it is likeliest to be crossed, and its middle. Other moves end at one point.
    arrival: Arrival,
}

impl Entry {
    #[inline(always)]
    fn cost(&self) -> f32 {
        self.arrival.cost.as_array()[2]
    }

    #[inline(always)]
    fn key(&self, number: usize) -> Reverse<u64> {
        Reverse(u64::from(self.total.to_bits()) << 32 | number as u64)
    }
}

/// A lot, and one way into it.
#[derive(Clone, Copy)]
struct Label {
    lot: LotId,
    front: Wavefront,
    entry: u32,
    /// The label that its lot had before.
    older: u32,
}

#[derive(Default)]
pub(super) struct Hunt {
    ends: [Place; 2],
    pace: Pace,
    goal_lot: LotId,
    /// The goal's lot and, if that is a nook, the lots that lead into it.
    approaches: Vec<LotId>,
    outlook: Outlook,
    is_coarse: bool,
    fronts: Wavefronts,
    labels: Vec<Label>,
    entries: Vec<Entry>,
    /// Totals above their entries.
    open: BinaryHeap<Reverse<u64>>,
    /// The answer, from the goal back.
    pub legs: Vec<Leg>,
    pub gates: Vec<Gate>,
}

/// The floor that owns the part of the ground under a place, and which of its parts that is.
fn part_under(links: &Links, place: Place) -> (Node, [bool; 2]) {
    let offset = place.at - links.column(place.node).corner();
    let back =
        |node, (axis, dir): (usize, Dir)| if offset[axis] < -SLIVER { neighbour(links, node, dir) } else { Some(node) };
    let owner = [(0, Dir::West), (1, Dir::North)].into_iter().try_fold(place.node, back);
    (owner.expect("the place has been fitted"), offset.to_array().map(|offset| offset.abs() > SLIVER))
}

/// The lot that a place is in. `None` if the budget ran out first.
pub(crate) fn lot_under(reader: &mut Reader, place: Place, budget: &mut Budget) -> Result<Option<LotId>> {
    let (owner, part) = part_under(reader.links, place);
    let is_ready = reader.make_ready(reader.atlas.district_of(owner), budget)?;
    Ok(is_ready.then(|| reader.atlas.lot_at(reader.links, owner, part)))
}

impl Hunt {
    /// Gives `false` if the budget ran out first.
    pub fn start(
        &mut self,
        reader: &mut Reader,
        visits: &mut Visits,
        trip: &Trip,
        budget: &mut Budget,
    ) -> Result<bool> {
        let Some(first) = lot_under(reader, trip.ends[0], budget)? else { return Ok(false) };
        let Some(last) = lot_under(reader, trip.ends[1], budget)? else { return Ok(false) };
        (self.ends, self.pace, self.goal_lot) = (trip.ends, trip.pace, last);
        self.outlook.aim(reader, trip);
        self.is_coarse = reader.links.class.size > 2 && self.outlook.metric.stepped(self.outlook.goal) > LONG_TRIP;
        self.fronts.start(self.outlook.metric);
        self.labels.clear();
        self.entries.clear();
        self.open.clear();
        self.legs.clear();
        self.gates.clear();
        visits.number_of(&reader.atlas, last)?;
        self.find_approaches(&reader.atlas.districts()[last.district as usize])?;
        self.entries.try_push(Entry { step: Move::Start, label: NONE, total: 0.0, arrival: Arrival::default() })?;
        let front = self.fronts.plant(self.outlook.point(trip.ends[0].at), 0.0)?;
        self.enter(reader, visits, first, front, 0, budget).map(|()| true)
    }

    pub fn has_another_outlook(&self, reader: &Reader, trip: &Trip) -> bool {
        let mut now = Outlook::default();
        now.aim(reader, trip);
        now != self.outlook
    }

    fn find_approaches(&mut self, district: &District) -> Result<()> {
        self.approaches.clear();
        self.approaches.try_push(self.goal_lot)?;
        let mut next = 0;
        while let Some(&lot) = self.approaches.get(next) {
            if lot.district == self.goal_lot.district && district.lots[usize::from(lot.lot)].is_a_nook {
                for portal in district.portals(lot.lot).iter().filter(|portal| portal.leads_out_of_a_nook()) {
                    if !self.approaches.contains(&portal.to) {
                        self.approaches.try_push(portal.to)?;
                    }
                }
            }
            next += 1;
        }
        Ok(())
    }

    pub fn advance(&mut self, reader: &mut Reader, visits: &mut Visits, budget: &mut Budget) -> Result<Progress> {
        while let Some(&Reverse(key)) = self.open.peek() {
            let (number, entry) = (key as u32, &self.entries[key as u32 as usize]);
            let district = match entry.step {
                Move::Portal(portal, _) => portal.to.district,
                Move::Link { to, .. } => reader.atlas.district_of(to),
                _ => self.goal_lot.district,
            };
            if budget.is_spent() || !reader.make_ready(district, budget)? {
                return Ok(Progress::Working);
            }
            self.open.pop();
            budget.spend(POP);
            let (lot, front) = match entry.step {
                Move::Portal(Portal { to, .. }, tried) => {
                    if self.is_outdone(*visits.number_of(&reader.atlas, to)?, tried, &entry.arrival) {
                        continue;
                    }
                    (to, self.fronts.extend(&entry.arrival)?)
                }
                Move::Link { to, .. } => {
                    let lot = reader.atlas.lot_at(reader.links, to, [false; 2]);
                    if self.is_outdone(*visits.number_of(&reader.atlas, lot)?, NONE, &entry.arrival) {
                        continue;
                    }
                    (lot, self.fronts.plant(self.middle(reader.links, to), entry.cost())?)
                }
                Move::Door(door) => {
                    self.open_door(reader.links, *entry, door)?;
                    continue;
                }
                Move::Finish | Move::Start => {
                    return self.trace(&reader.atlas, reader.links, entry.label).map(|()| Progress::Done);
                }
            };
            self.enter(reader, visits, lot, front, number, budget)?;
        }
        Ok(Progress::Done)
    }

    /// Whether one of a lot's labels, from the `newest` and short of one that has been `tried`, gets to all the points of
    /// an arrival about as soon.
    #[inline(always)]
    fn is_outdone(&self, mut newest: u32, tried: u32, new: &Arrival) -> bool {
        let least = if self.is_coarse { LEEWAY } else { ROUNDING[0] };
        while newest != tried {
            let label = &self.labels[newest as usize];
            let limit = new.cost * (1.0 - SLACK + ROUNDING[1]) + new.stepped_cost * SLACK + least;
            if self.fronts.reach(label.front, new.points).cost.simd_le(limit).all() {
                return true;
            }
            newest = label.older;
        }
        false
    }

    fn middle(&self, links: &Links, floor: Node) -> Vec2 {
        self.outlook.point(Place::on(links, floor).at)
    }

    #[inline(always)]
    fn enter(
        &mut self,
        reader: &Reader,
        visits: &mut Visits,
        lot: LotId,
        front: Wavefront,
        entry: u32,
        budget: &mut Budget,
    ) -> Result<()> {
        let (district, label) = (&reader.atlas.districts()[lot.district as usize], self.labels.len() as u32);
        let older = std::mem::replace(visits.number_of(&reader.atlas, lot)?, label);
        self.labels.try_push(Label { lot, front, entry, older })?;
        let (goal, first) = (self.outlook.goal, self.entries.len());
        let came_from = match self.entries[entry as usize] {
            Entry { step: Move::Portal(..), label, .. } => self.labels[label as usize].lot,
            _ => lot,
        };
        let (source, corner) = (self.fronts.corner_toward(front, goal), self.outlook.point(district.corner()));
        let skips_nooks = self.is_coarse || self.fronts.gain(front) > GAIN_TO_SPARE;
        let is_by_the_goal = self.approaches.contains(&lot);
        let portals =
            if skips_nooks && !is_by_the_goal { district.through_portals(lot.lot) } else { district.portals(lot.lot) };
        for &portal in portals {
            let leads_to_the_goal = || self.approaches.contains(&portal.to);
            if portal.to == came_from || portal.passage == Passage::IntoANook && skips_nooks && !leads_to_the_goal() {
                continue;
            }
            let ends @ [left, right] = portal.rough_ends().map(|end| corner + end);
            let at = crossing(ends, portal.side, source, goal);
            let arrival = self.fronts.reach(front, Points::of([left, right, at, left.midpoint(right)]));
            let step = Move::Portal(portal, *visits.number_of(&reader.atlas, portal.to)?);
            self.entries.make_room(1)?;
            self.entries.push(Entry {
                step,
                label,
                total: arrival.cost.as_array()[2] + self.outlook.through(at, ends),
                arrival,
            });
        }
        // Nothing above waits for a cost, so the portals were priced side by side.
        self.open.make_room(self.entries.len() - first)?;
        for (number, entry) in self.entries.iter().enumerate().skip(first) {
            if matches!(entry.step, Move::Portal(_, newest) if !self.is_outdone(newest, NONE, &entry.arrival)) {
                self.open.push(entry.key(number));
            }
        }
        if lot == self.goal_lot {
            self.walk_to(label, Move::Finish, goal)?;
        }
        for &door in district.doors(lot.lot) {
            self.walk_to(label, Move::Door(door), self.middle(reader.links, door))?;
        }
        budget.spend(PUSH * (self.entries.len() - first));
        Ok(())
    }

    /// To a point in a label's own lot.
    fn walk_to(&mut self, label: u32, step: Move, at: Vec2) -> Result<()> {
        let arrival = self.fronts.reach(self.labels[label as usize].front, Points::of([at; 4]));
        let left = if matches!(step, Move::Finish) { 0.0 } else { self.outlook.from(at) };
        self.push(Entry { step, label, total: arrival.cost.as_array()[2] + left, arrival })
    }

    fn open_door(&mut self, links: &Links, entry: Entry, door: Node) -> Result<()> {
        let mut exits = SmallVec::<[Link; 8]>::new();
        links.each_link(door, Travel::at(Flow::Forward, self.pace), |link| match link.via {
            Via::Step(dir) if dir.is_diagonal() && has_square(links, door, dir) => {}
            Via::Step(dir) if !dir.is_diagonal() && neighbour(links, door, dir) == Some(link.to) => {}
            _ => exits.push(link),
        });
        exits.sort_unstable_by_key(|link| (link.via, links.cell(link.to), link.cost));
        exits.into_iter().try_for_each(|Link { to, via, cost }| {
            let (at, cost) = (self.middle(links, to), entry.cost() + self.outlook.steps(cost));
            let (step, total) = (Move::Link { door, to, via }, cost + self.outlook.from(at));
            self.push(Entry { step, total, arrival: Arrival::at(at, cost), ..entry })
        })
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        self.open.make_room(1)?;
        self.entries.try_push(entry)?;
        self.open.push(entry.key(self.entries.len() - 1));
        Ok(())
    }

    fn trace(&mut self, atlas: &Atlas, links: &Links, last: u32) -> Result<()> {
        let end = |place| Bend { place, ..Bend::default() };
        let (mut to, mut number, mut first_gate) = (end(self.ends[1]), last, 0);
        while let Some(&label) = self.labels.get(number as usize) {
            let entry = &self.entries[label.entry as usize];
            number = entry.label;
            let (from, before) = match entry.step {
                Move::Portal(portal @ Portal { to, .. }, _) => {
                    let from = self.labels[number as usize].lot;
                    self.gates.try_push(Gate {
                        ends: atlas.districts()[from.district as usize].ends(&portal),
                        from,
                        to,
                    })?;
                    continue;
                }
                Move::Link { door, to, via } => {
                    let cause = if via.helper().is_some() { Cause::End } else { Cause::Step };
                    let bend = |node| Bend { cause, ..end(Place::on(links, node)) };
                    (Bend { link: via.helper(), ..bend(to) }, bend(door))
                }
                _ => (end(self.ends[0]), to),
            };
            self.legs.try_push(Leg { from, to, lot: label.lot, first_gate })?;
            (to, first_gate) = (before, self.gates.len());
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let lists = self.labels.bytes() + self.entries.bytes() + self.legs.bytes() + self.gates.bytes();
        lists + self.approaches.bytes() + self.fronts.bytes() + self.open.capacity() * size_of::<u64>()
    }
}

/// The point of a portal by which the way from one point to another is shortest.
#[inline(always)]
fn crossing([left, right]: [Vec2; 2], side: Dir, from: Vec2, to: Vec2) -> Vec2 {
    let distance = |point: Vec2| (if side.dx() != 0 { point.x - left.x } else { point.y - left.y }).abs();
    let share = distance(from) / (distance(from) + distance(to) + SLIVER as f32);
    (from + (to - from) * share).max(left.min(right)).min(left.max(right))
}
