//! Routes at any angle, over an [atlas](super::atlas): a search for a corridor of lots, and a string pulled taut in that.
//!
//! The answer is the shortest in plan. It is the quickest too if it keeps to the cheapest ground.

mod funnel;
mod outlook;
mod search;
mod taut;
mod visits;
mod wavefront;

use glam::DVec2;

pub(crate) use self::search::lot_under;
use self::search::{Hunt, Leg};
use self::taut::Taut;
use self::visits::Visits;
use super::atlas::Reader;
use super::{Place, trace_line};
use crate::level::{FeatureId, Pace};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::Column;
use crate::{Budget, Progress, Result};

/// A point at which a route turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bend {
    pub place: Place,
    /// The helper edge or leap that leads here.
    pub link: Option<FeatureId>,
    pub cause: Cause,
    /// Whether the ground from the bend before is known to have one height and one cost.
    pub is_after_even_ground: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It is an end of the route or of a link.
    #[default]
    End,
    Wall,
    /// It is where a step from floor to floor happens to be, and a shortcut may do without it.
    Step,
}

/// What is asked of a [`Pilot`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trip {
    pub ends: [Place; 2],
    pub pace: Pace,
    /// The mover's tag costs give no helper edge a lower factor.
    pub least_edge_factor: f32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Begin,
    Search,
    Tighten,
}

#[derive(Default)]
pub(crate) struct Pilot {
    trip: Trip,
    stage: Stage,
    visits: Visits,
    hunt: Hunt,
    taut: Taut,
    /// Empty if there is no route.
    pub bends: Vec<Bend>,
}

impl Pilot {
    pub fn start(&mut self, trip: Trip) {
        (self.trip, self.stage) = (trip, Stage::Begin);
    }

    /// Whether an edit since the last slice could have changed its answer.
    pub fn is_misled(&mut self, reader: &Reader) -> bool {
        self.stage != Stage::Begin
            && self.visits.has_missed_an_edit(&reader.atlas)
            && (self.visits.is_spoilt(&reader.atlas) || self.hunt.has_another_outlook(reader, &self.trip))
    }

    pub fn ends(&self) -> [Place; 2] {
        self.trip.ends
    }

    pub fn advance(&mut self, reader: &mut Reader, budget: &mut Budget) -> Result<Progress> {
        if self.stage == Stage::Begin {
            self.visits.clear(&reader.atlas);
            if !self.hunt.start(reader, &mut self.visits, &self.trip, budget)? {
                return Ok(Progress::Working);
            }
            self.bends.clear();
            self.taut.clear();
            self.stage = Stage::Search;
        }
        if self.stage == Stage::Search {
            if !self.hunt.advance(reader, &mut self.visits, budget)?.is_done() {
                return Ok(Progress::Working);
            }
            self.stage = Stage::Tighten;
        }
        while let Some(&leg) = self.hunt.legs.last() {
            if self.taut.is_idle() {
                self.taut.start(&leg, self.hunt.gates.drain(leg.first_gate..))?;
            }
            if !self.taut.advance(reader, &mut self.visits, budget)?.is_done() {
                return Ok(Progress::Working);
            }
            self.note_bends(reader, leg)?;
            self.hunt.legs.pop();
            self.taut.clear();
        }
        Ok(Progress::Done)
    }

    /// Whether the route that it has found keeps to the cheapest ground.
    pub fn is_quickest(&self, Reader { atlas, links, .. }: &Reader, budget: &mut Budget) -> bool {
        let least = atlas.least_factor();
        let is_cheap = |pair: &[Bend]| {
            let mut is_cheap = links.factor(pair[0].place.node) == least;
            if is_cheap && pair[1].link.is_none() && !pair[1].is_after_even_ground {
                budget.spend((pair[1].place.at - pair[0].place.at).abs().max_element() as usize);
                _ = trace_line(links, pair[0].place, pair[1].place.at, Links::factor, |it| {
                    is_cheap &= it.factor == least.into()
                });
            }
            is_cheap
        };
        atlas.has_one_factor() || self.bends.windows(2).all(is_cheap)
    }

    /// Whether that is out of the question.
    pub fn is_in_vain(&self, Reader { atlas, links, .. }: &Reader) -> bool {
        self.trip.ends.iter().any(|end| links.factor(end.node) != atlas.least_factor())
    }

    fn note_bends(&mut self, reader: &Reader, leg: Leg) -> Result<()> {
        let Reader { atlas, level, links } = reader;
        let is_after_even_ground = self.taut.lots().all(|lot| atlas.lot(lot).is_even);
        let floor = |lot, at: DVec2| Place::on(links, atlas.floor_by(level, links, lot, Column::holding(at + 0.5)));
        let first = self.bends.len();
        self.bends.try_push(Bend { is_after_even_ground, ..leg.to })?;
        for (lot, at) in self.taut.corners_from_the_end() {
            self.bends.try_push(Bend {
                place: floor(lot, at),
                link: None,
                cause: Cause::Wall,
                is_after_even_ground,
            })?;
        }
        self.bends.try_push(leg.from)?;
        self.bends[first..].reverse();
        // A floor's middle has four corners, and a string may go round more than one.
        let mut kept = first.max(1);
        for next in first.max(1)..self.bends.len() {
            let bend = self.bends[next];
            let before = &mut self.bends[kept - 1];
            if before.place != bend.place {
                self.bends[kept] = bend;
                kept += 1;
            } else if bend.cause == Cause::End {
                before.cause = Cause::End;
            }
        }
        self.bends.truncate(kept);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.visits.bytes() + self.hunt.bytes() + self.taut.bytes() + self.bends.bytes()
    }
}
