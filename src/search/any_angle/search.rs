//! A* from lot to lot, in which each corridor carries its funnel, so that its cost is that of a taut string.
//!
//! A lot is entered again only by a corridor that is clearly quicker to some point of its portal than each that came
//! before. All ground counts as level and as cheap as the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use smallvec::SmallVec;

use super::funnel::{Funnel, Metric, Tree, Turn};
use super::outlook::Outlook;
use super::visits::{NONE, Visits};
use super::{Bend, Cause, Trip};
use crate::grid::{Dir, Flow, Link, Links, Node, Pace, Travel, Via};
use crate::memory::{TryGrow, TryRoom};
use crate::search::atlas::{District, LotId, Reader, SLIVER};
use crate::search::{Place, has_square, mate};
use crate::{Budget, Progress, Result};

/// Work units for taking an entry off the open list, and for putting one on it.
const POP: usize = 4;
const PUSH: usize = 2;

/// A corridor is clearly quicker if it is by this share of what its own string gains on rows and diagonals. So a route
/// that is passed over would not have been much quicker, and the same way from cell to cell not at all.
const SLACK: f64 = 0.3;

/// Once it has gained so many cells, it passes nooks by.
const GAIN_TO_SPARE: f64 = 1.5;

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
    /// It is likeliest to be crossed at this point.
    Portal {
        ends: [DVec2; 2],
        to: LotId,
        at: DVec2,
    },
    Door(Node),
    Link {
        door: Node,
        to: Node,
        via: Via,
    },
    Finish,
}

/// A move from the lot of a label, and the cost after it.
#[derive(Clone, Copy)]
struct Entry {
    step: Move,
    label: u32,
    cost: f64,
}

/// A lot, and one way into it.
#[derive(Clone, Copy)]
struct Label {
    lot: LotId,
    funnel: Funnel,
    entry: u32,
    /// The label that its lot had before.
    older: u32,
}

#[derive(Default)]
pub(super) struct Hunt {
    ends: [Place; 2],
    pace: Pace,
    goal_lot: LotId,
    /// The nooks that lead to the goal.
    nooks: Vec<u16>,
    outlook: Outlook,
    ground: Metric,
    tree: Tree,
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
        |node, (axis, dir): (usize, Dir)| if offset[axis] < -SLIVER { mate(links, node, dir) } else { Some(node) };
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
        self.ground = Metric::new(&reader.links.rules, reader.atlas.least_factor());
        self.outlook.aim(reader, trip);
        self.tree.0.clear();
        self.labels.clear();
        self.entries.clear();
        self.open.clear();
        self.legs.clear();
        self.gates.clear();
        visits.number_of(&reader.atlas, last)?;
        self.find_nooks(&reader.atlas.districts()[last.district as usize])?;
        self.entries.try_push(Entry { step: Move::Start, label: NONE, cost: 0.0 })?;
        let funnel = self.tree.plant(trip.ends[0].at, 0.0)?;
        self.enter(reader, visits, first, funnel, 0, budget).map(|()| true)
    }

    pub fn has_another_outlook(&self, reader: &Reader, trip: &Trip) -> bool {
        let mut now = Outlook::default();
        now.aim(reader, trip);
        now != self.outlook || Metric::new(&reader.links.rules, reader.atlas.least_factor()) != self.ground
    }

    fn find_nooks(&mut self, district: &District) -> Result<()> {
        self.nooks.clear();
        self.nooks.try_push(self.goal_lot.lot)?;
        let mut next = 0;
        while let Some(&lot) = self.nooks.get(next) {
            for portal in district.inner_portals(lot).iter().filter(|portal| portal.is_out_of_a_nook) {
                let outer = District::beyond(0, portal).lot;
                if !self.nooks.contains(&outer) {
                    self.nooks.try_push(outer)?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    pub fn advance(&mut self, reader: &mut Reader, visits: &mut Visits, budget: &mut Budget) -> Result<Progress> {
        while let Some(&Reverse(key)) = self.open.peek() {
            let (number, entry) = (key as u32, self.entries[key as u32 as usize]);
            let district = match entry.step {
                Move::Portal { to, .. } => to.district,
                Move::Link { to, .. } => reader.atlas.district_of(to),
                _ => self.goal_lot.district,
            };
            if budget.is_spent() || !reader.make_ready(district, budget)? {
                return Ok(Progress::Working);
            }
            self.open.pop();
            budget.spend(POP);
            match entry.step {
                Move::Portal { ends: [left, right], to, at } => {
                    let funnel = self.labels[entry.label as usize].funnel;
                    let reach = |at| self.tree.reach(funnel, at, self.ground);
                    let (ends, newest) = ([reach(left), reach(right)], *visits.number_of(&reader.atlas, to)?);
                    if newest == NONE || !self.is_outdone(newest, &[ends[0], ends[1], reach(at)]) {
                        let funnel = self.tree.extend(funnel, ends, 0)?;
                        self.enter(reader, visits, to, funnel, number, budget)?;
                    }
                }
                Move::Door(door) => self.open_door(reader.links, entry, door)?,
                Move::Link { to, .. } => {
                    let (lot, at) = (reader.atlas.lot_at(reader.links, to, [false; 2]), Place::on(reader.links, to).at);
                    let funnel = self.tree.plant(at, entry.cost)?;
                    if !self.is_outdone(*visits.number_of(&reader.atlas, lot)?, &[self.tree[funnel.apex]]) {
                        self.enter(reader, visits, lot, funnel, number, budget)?;
                    }
                }
                Move::Finish | Move::Start => return self.trace(reader.links, entry).map(|()| Progress::Done),
            }
        }
        Ok(Progress::Done)
    }

    /// Whether one of a lot's labels gets to all these points about as soon.
    #[inline(always)]
    fn is_outdone(&self, mut newest: u32, points: &[Turn]) -> bool {
        while let Some(label) = self.labels.get(newest as usize) {
            let is_as_quick = |new: &Turn| {
                let slack = SLACK * (new.stepped_cost - new.cost) + 16.0 * SLIVER * self.ground.cell.x;
                self.tree.reach(label.funnel, new.at, self.ground).cost <= new.cost + slack
            };
            if points.iter().all(is_as_quick) {
                return true;
            }
            newest = label.older;
        }
        false
    }

    fn enter(
        &mut self,
        reader: &Reader,
        visits: &mut Visits,
        lot: LotId,
        funnel: Funnel,
        entry: u32,
        budget: &mut Budget,
    ) -> Result<()> {
        let (district, label) = (&reader.atlas.districts()[lot.district as usize], self.labels.len() as u32);
        let older = std::mem::replace(visits.number_of(&reader.atlas, lot)?, label);
        self.labels.try_push(Label { lot, funnel, entry, older })?;
        let (ground, goal, first) = (self.ground, self.outlook.goal, self.entries.len());
        if lot == self.goal_lot {
            self.push(Entry { step: Move::Finish, label, cost: self.tree.reach(funnel, goal, ground).cost }, 0.0)?;
        }
        let came_from = match self.entries[entry as usize] {
            Entry { step: Move::Portal { .. }, label, .. } => self.labels[label as usize].lot,
            _ => lot,
        };
        let source = self.tree[self.tree.last_turn(funnel, goal)].at;
        let gain = |turn: &Turn| (turn.stepped_cost - turn.cost) / ground.cell.x;
        // A wide mover's cells are small beside its trips.
        let is_wide = reader.links.class.size > 2;
        let skips_nooks = is_wide || gain(&self.tree[funnel.left]).max(gain(&self.tree[funnel.right])) > GAIN_TO_SPARE;
        for portal in district.portals(lot.lot) {
            let to = District::beyond(lot.district, portal);
            let leads_to_the_goal = || to.district == self.goal_lot.district && self.nooks.contains(&to.lot);
            if to == came_from || portal.is_into_a_nook && skips_nooks && !leads_to_the_goal() {
                continue;
            }
            let ends = district.ends(portal);
            let turn @ Turn { at, cost, .. } =
                self.tree.reach(funnel, crossing(ends, portal.side, source, goal), ground);
            let newest = *visits.number_of(&reader.atlas, to)?;
            let reach = |end| self.tree.reach(funnel, end, ground);
            if !(self.is_outdone(newest, &[turn]) && self.is_outdone(newest, &[turn, reach(ends[0]), reach(ends[1])])) {
                let left = self.outlook.through(at, ends);
                self.push(Entry { step: Move::Portal { ends, to, at }, label, cost }, left)?;
            }
        }
        for &door in district.doors(lot.lot) {
            let Turn { at, cost, .. } = self.tree.reach(funnel, Place::on(reader.links, door).at, ground);
            self.push(Entry { step: Move::Door(door), label, cost }, self.outlook.from(at))?;
        }
        budget.spend(PUSH * (self.entries.len() - first));
        Ok(())
    }

    fn open_door(&mut self, links: &Links, entry: Entry, door: Node) -> Result<()> {
        let mut exits = SmallVec::<[Link; 8]>::new();
        links.each_link(door, Travel::at(Flow::Forward, self.pace), |link| match link.via {
            Via::Step(dir) if dir.is_diagonal() && has_square(links, door, dir) => {}
            Via::Step(dir) if !dir.is_diagonal() && mate(links, door, dir) == Some(link.to) => {}
            _ => exits.push(link),
        });
        exits.sort_unstable_by_key(|link| (link.via, links.cell(link.to), link.cost));
        exits.into_iter().try_for_each(|Link { to, via, cost }| {
            let entry = Entry { step: Move::Link { door, to, via }, cost: entry.cost + cost as f64, ..entry };
            self.push(entry, self.outlook.from(Place::on(links, to).at))
        })
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, left: f64) -> Result<()> {
        let key = u64::from(((entry.cost + left) as f32).to_bits()) << 32 | self.entries.len() as u64;
        self.open.make_room(1)?;
        self.entries.try_push(entry)?;
        self.open.push(Reverse(key));
        Ok(())
    }

    fn trace(&mut self, links: &Links, finish: Entry) -> Result<()> {
        let end = |place| Bend { place, ..Bend::default() };
        let (mut to, mut number, mut first_gate) = (end(self.ends[1]), finish.label, 0);
        while let Some(&label) = self.labels.get(number as usize) {
            let entry = self.entries[label.entry as usize];
            number = entry.label;
            let (from, before) = match entry.step {
                Move::Portal { ends, .. } => {
                    self.gates.try_push(Gate { ends, from: self.labels[number as usize].lot, to: label.lot })?;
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
        lists + self.nooks.bytes() + self.tree.0.bytes() + self.open.capacity() * size_of::<u64>()
    }
}

/// The point of a portal by which the way from one point to another is shortest.
#[inline(always)]
fn crossing([left, right]: [DVec2; 2], side: Dir, from: DVec2, to: DVec2) -> DVec2 {
    let distance = |point: DVec2| (if side.dx() != 0 { point.x - left.x } else { point.y - left.y }).abs();
    let share = distance(from) / (distance(from) + distance(to) + SLIVER);
    (from + (to - from) * share).max(left.min(right)).min(left.max(right))
}
