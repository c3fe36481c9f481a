//! A* from lot to lot, in which each corridor carries its funnel, so that its cost is that of a taut string.
//!
//! A lot is entered again only by a corridor that is clearly quicker to some point of its portal than each that came
//! before. Where the cost factor changes, the string is pinned to the portal, and a new funnel begins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use smallvec::SmallVec;

use super::funnel::{Funnel, Tree};
use super::outlook::Outlook;
use super::visits::{NONE, Visits};
use super::{Cause, Trip};
use crate::grid::{Column, Dir, Flow, Link, Links, Node, Pace, Travel, Via};
use crate::memory::TryGrow;
use crate::search::atlas::{District, LotId, Reader, SLIVER};
use crate::search::{Place, mate};
use crate::{Budget, FeatureId, Progress, Result};

/// Work units for taking an entry off the open list, and for putting one on it.
const POP: usize = 4;
const PUSH: usize = 2;

/// A corridor is clearly quicker by half a cell and this share of its cost. That is a fraction of what a straight line gains
/// on rows and diagonals.
const SLACK: f64 = 0.01;

/// A portal on a corridor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gate {
    pub ends: [DVec2; 2],
    pub from: LotId,
    pub to: LotId,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pin {
    pub at: DVec2,
    /// Unless it is on a portal.
    pub place: Option<Place>,
    pub cause: Cause,
}

/// A part of a route that is walked over lots of one cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// What leads to its start.
    pub link: Option<FeatureId>,
    pub from: Pin,
    pub to: Pin,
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
    factor: f32,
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
    cell_costs: DVec2,
    /// Whether it has come to a mottled district, and given up.
    pub is_foiled: bool,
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
        self.cell_costs = reader.links.rules.cell_costs();
        self.is_foiled = [first, last].iter().any(|end| reader.atlas.districts()[end.district as usize].is_mottled);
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
        now != self.outlook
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
        while let Some(&Reverse(key)) = self.open.peek().filter(|_| !self.is_foiled) {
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
                Move::Portal { ends, to, at } => {
                    self.pass(reader, visits, number, Gate { ends, from: to, to }, at, budget)?
                }
                Move::Door(door) => self.open_door(reader.links, entry, door)?,
                Move::Link { to, .. } => {
                    let (lot, at) = (reader.atlas.lot_at(reader.links, to, [false; 2]), Place::on(reader.links, to).at);
                    if !self.is_outdone(*visits.number_of(&reader.atlas, lot)?, &[(at, entry.cost)]) {
                        let funnel = self.tree.plant(at, entry.cost)?;
                        self.enter(reader, visits, lot, funnel, number, budget)?;
                    }
                }
                Move::Finish | Move::Start => return self.trace(reader.links, entry).map(|()| Progress::Done),
            }
        }
        Ok(Progress::Done)
    }

    #[inline(always)]
    fn scale(&self, label: &Label) -> DVec2 {
        self.cell_costs * f64::from(label.factor)
    }

    /// Whether one of a lot's labels gets to all these points about as soon.
    #[inline]
    fn is_outdone(&self, mut newest: u32, points: &[(DVec2, f64)]) -> bool {
        while let Some(label) = self.labels.get(newest as usize) {
            let scale = self.scale(label);
            let slack = scale.x / 2.0 + SLACK * points[0].1;
            if points.iter().all(|&(at, cost)| self.tree.reach(label.funnel, at, scale).cost <= cost + slack) {
                return true;
            }
            newest = label.older;
        }
        false
    }

    #[inline]
    fn pass(
        &mut self,
        reader: &Reader,
        visits: &mut Visits,
        number: u32,
        gate: Gate,
        at: DVec2,
        budget: &mut Budget,
    ) -> Result<()> {
        let entry = self.entries[number as usize];
        let (before, newest) = (self.labels[entry.label as usize], *visits.number_of(&reader.atlas, gate.to)?);
        let funnel = if reader.atlas.lot(gate.to).factor == before.factor {
            let ([left, right], scale) = (gate.ends, self.scale(&before));
            let ends = [self.tree.reach(before.funnel, left, scale), self.tree.reach(before.funnel, right, scale)];
            if self.is_outdone(newest, &[(ends[0].at, ends[0].cost), (ends[1].at, ends[1].cost), (at, entry.cost)]) {
                return Ok(());
            }
            self.tree.extend(before.funnel, ends, 0)?
        } else if self.is_outdone(newest, &[(at, entry.cost)]) {
            return Ok(());
        } else {
            self.tree.plant(at, entry.cost)?
        };
        self.enter(reader, visits, gate.to, funnel, number, budget)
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
        let (district, number) = (&reader.atlas.districts()[lot.district as usize], self.labels.len() as u32);
        self.is_foiled |= district.is_mottled;
        let older = std::mem::replace(visits.number_of(&reader.atlas, lot)?, number);
        let factor = district.lots[usize::from(lot.lot)].factor;
        let label = Label { lot, factor, funnel, entry, older };
        self.labels.try_push(label)?;
        let (scale, goal, first) = (self.scale(&label), self.outlook.goal, self.entries.len());
        if lot == self.goal_lot {
            let cost = self.tree.reach(funnel, goal, scale).cost;
            self.push(Entry { step: Move::Finish, label: number, cost }, 0.0)?;
        }
        let came_from = match self.entries[entry as usize] {
            Entry { step: Move::Portal { .. }, label, .. } => self.labels[label as usize].lot,
            _ => lot,
        };
        let source = self.tree[self.tree.last_turn(funnel, goal)].at;
        for portal in district.portals(lot.lot) {
            let to = District::beyond(lot.district, portal);
            if to == came_from
                || portal.is_into_a_nook && (to.district != self.goal_lot.district || !self.nooks.contains(&to.lot))
            {
                continue;
            }
            let ends = district.ends(portal);
            let mut at = crossing(ends, portal.side, source, goal);
            if portal.changes_the_cost {
                at = Column::holding(at + 0.5).corner().clamp(ends[0].min(ends[1]), ends[0].max(ends[1]));
            }
            let cost = self.tree.reach(funnel, at, scale).cost;
            if self.is_outdone(*visits.number_of(&reader.atlas, to)?, &[(at, cost)]) {
                continue;
            }
            let left = self.outlook.from(at, || ends[0].distance(ends[1]));
            self.push(Entry { step: Move::Portal { ends, to, at }, label: number, cost }, left)?;
        }
        for &door in district.doors(lot.lot) {
            let at = Place::on(reader.links, door).at;
            let cost = self.tree.reach(funnel, at, scale).cost;
            self.push(Entry { step: Move::Door(door), label: number, cost }, self.outlook.from(at, || 0.0))?;
        }
        budget.spend(PUSH * (self.entries.len() - first));
        Ok(())
    }

    fn open_door(&mut self, links: &Links, entry: Entry, door: Node) -> Result<()> {
        let mut exits = SmallVec::<[Link; 8]>::new();
        links.each_link(door, Travel::at(Flow::Forward, self.pace), |link| match link.via {
            Via::Step(dir) if dir.is_diagonal() || mate(links, door, dir) == Some(link.to) => {}
            _ => exits.push(link),
        });
        exits.sort_unstable_by_key(|link| (link.via, links.cell(link.to), link.cost));
        exits.into_iter().try_for_each(|Link { to, via, cost }| {
            let entry = Entry { step: Move::Link { door, to, via }, cost: entry.cost + cost as f64, ..entry };
            self.push(entry, self.outlook.from(Place::on(links, to).at, || 0.0))
        })
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, left: f64) -> Result<()> {
        let key = u64::from(((entry.cost + left) as f32).to_bits()) << 32 | self.entries.len() as u64;
        self.entries.try_push(entry)?;
        self.open.push(Reverse(key));
        Ok(())
    }

    fn trace(&mut self, links: &Links, finish: Entry) -> Result<()> {
        let pin = |place: Place, cause| Pin { at: place.at, place: Some(place), cause };
        let (mut to, mut number, mut first_gate) = (pin(self.ends[1], Cause::End), finish.label, 0);
        while let Some(&label) = self.labels.get(number as usize) {
            let entry = self.entries[label.entry as usize];
            number = entry.label;
            let (link, from, before) = match entry.step {
                Move::Portal { ends, .. } if self.labels[number as usize].factor == label.factor => {
                    self.gates.try_push(Gate { ends, from: self.labels[number as usize].lot, to: label.lot })?;
                    continue;
                }
                Move::Portal { ends, at, .. } => {
                    let border = Pin { at, place: None, cause: Cause::Border(usize::from(ends[0].x == ends[1].x)) };
                    (None, border, border)
                }
                Move::Link { door, to, via } => {
                    let cause =
                        if let Via::Step(dir) = via { Cause::Border(usize::from(dir.dx() != 0)) } else { Cause::End };
                    (via.helper(), pin(Place::on(links, to), cause), pin(Place::on(links, door), cause))
                }
                _ => (None, pin(self.ends[0], Cause::End), to),
            };
            self.legs.try_push(Leg { link, from, to, lot: label.lot, first_gate })?;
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
