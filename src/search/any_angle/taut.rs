//! Pulling a string taut in a corridor, and off every corner that is only where lots meet.
//!
//! When the funnel settles on a corner that has ground all round it, the corridor is moved to the corner's other side, and
//! the funnel goes back to there. Each move shortens the string, so this ends with one that turns only at walls.

use glam::DVec2;
use smallvec::SmallVec;

use super::funnel::{Funnel, Tree, Turn};
use super::search::{Gate, Leg};
use super::visits::Visits;
use crate::memory::TryGrow;
use crate::search::atlas::{LotId, Reader};
use crate::{Budget, Progress, Result};

/// Rounding could have it move to and fro. It makes no more moves than this for each gate.
const MOST_MOVES: usize = 64;

#[derive(Default)]
pub(super) struct Taut {
    goal: DVec2,
    tree: Tree,
    /// The gates that the funnel has passed, each with the funnel there. The first stands for the start.
    behind: Vec<(Gate, Funnel)>,
    /// The others, the next one last.
    ahead: Vec<Gate>,
    moves_left: usize,
}

/// What came of trying the other side of a corner.
enum Outcome {
    Stays,
    Moved,
    OutOfBudget,
}

impl Taut {
    pub fn clear(&mut self) {
        self.behind.clear();
    }

    pub fn is_idle(&self) -> bool {
        self.behind.is_empty()
    }

    /// Takes a leg's gates from its end back.
    pub fn start(&mut self, leg: &Leg, gates: impl ExactSizeIterator<Item = Gate>) -> Result<()> {
        (self.goal, self.moves_left) = (leg.to.place.at, MOST_MOVES * (gates.len() + 1));
        self.tree.0.clear();
        self.ahead.clear();
        self.ahead.make_room(gates.len())?;
        self.ahead.extend(gates);
        let start = Gate { ends: [leg.from.place.at; 2], from: leg.lot, to: leg.lot };
        self.behind.try_push((start, self.tree.plant(leg.from.place.at)?))
    }

    fn last(&self) -> (Gate, Funnel) {
        self.behind[self.behind.len() - 1]
    }

    pub fn advance(&mut self, reader: &mut Reader, visits: &mut Visits, budget: &mut Budget) -> Result<Progress> {
        'gates: while !budget.is_spent() {
            budget.spend(1);
            let (last, funnel) = self.last();
            let next = self.ahead.last().copied();
            if next.is_some_and(|next| next.to == last.from) {
                self.behind.pop();
                self.ahead.pop();
                continue;
            }
            self.tree.0.truncate(funnel.left.max(funnel.right) as usize + 1);
            let onward = next.map(|next| self.tree.extend(funnel, next.ends, self.behind.len() as u32)).transpose()?;
            let mut settled = onward.map_or_else(|| self.tree.last_turn(funnel, self.goal), |onward| onward.apex);
            while settled > funnel.apex {
                let corner = self.tree[settled];
                match self.try_the_other_side(reader, visits, corner, budget)? {
                    Outcome::Stays => settled = corner.before,
                    Outcome::Moved => continue 'gates,
                    Outcome::OutOfBudget => return Ok(Progress::Working),
                }
            }
            let Some(passed) = next.zip(onward) else { return Ok(Progress::Done) };
            self.behind.try_push(passed)?;
            self.ahead.pop();
        }
        Ok(Progress::Working)
    }

    /// By its place on the whole corridor.
    fn gate(&self, place: usize) -> Option<Gate> {
        let ahead = || self.ahead.iter().nth_back(place - self.behind.len()).copied();
        self.behind.get(place).map(|passed| passed.0).or_else(ahead)
    }

    fn try_the_other_side(
        &mut self,
        reader: &mut Reader,
        visits: &mut Visits,
        corner: Turn,
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let first = corner.origin as usize;
        let Some(gate) = self.gate(first).filter(|_| self.moves_left > 0) else { return Ok(Outcome::Stays) };
        let hand = usize::from(gate.ends[0] != corner.at);
        let around = (first..).map_while(|place| self.gate(place).filter(|gate| gate.ends[hand] == corner.at));
        let (count, to) = around.fold((0, gate.to), |(count, _), gate| (count + 1, gate.to));
        let (mut way, mut lot) = (SmallVec::<[Gate; 4]>::new(), gate.from);
        while lot != to {
            if !reader.make_ready(lot.district, budget)? {
                return Ok(Outcome::OutOfBudget);
            }
            visits.number_of(&reader.atlas, lot)?;
            let district = &reader.atlas.districts()[lot.district as usize];
            let portal = district.portal_with_an_end_at(lot.lot, 1 - hand, corner.at);
            let next = portal.map(|portal| Gate { ends: district.ends(portal), from: lot, to: portal.to });
            let Some(next) = next.filter(|_| way.len() < 3) else { return Ok(Outcome::Stays) };
            way.push(next);
            lot = next.to;
        }
        self.ahead.make_room(self.behind.len() - first + way.len())?;
        self.ahead.extend(self.behind.drain(first..).rev().map(|passed| passed.0));
        self.ahead.truncate(self.ahead.len() - count);
        for gate in way.into_iter().rev() {
            if self.ahead.pop_if(|next| next.to == gate.from).is_none() {
                self.ahead.push(gate);
            }
        }
        self.moves_left -= 1;
        Ok(Outcome::Moved)
    }

    pub fn lots(&self) -> impl Iterator<Item = LotId> {
        self.behind.iter().map(|passed| passed.0.to)
    }

    /// Each with a lot that it touches.
    pub fn corners_from_the_end(&self) -> impl Iterator<Item = (LotId, DVec2)> {
        let last = self.tree.last_turn(self.last().1, self.goal);
        let turns =
            std::iter::successors(Some(last), |&turn| Some(self.tree[turn].before)).take_while(|&turn| turn > 0);
        turns.map(|turn| (self.behind[self.tree[turn].origin as usize].0.to, self.tree[turn].at))
    }

    pub fn bytes(&self) -> usize {
        self.tree.0.bytes() + self.behind.bytes() + self.ahead.bytes()
    }
}
