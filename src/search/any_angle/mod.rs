//! Routes at any angle, over a [navmesh](super::navmesh): the straight line if that is free, and otherwise a search from gate
//! to gate, whose corridor a string is pulled through.
//!
//! It counts lengths and climbs, but all ground as equally cheap. So its answer is the quickest only if that keeps to the
//! cheapest ground.

mod catchment;
mod corridor;
mod estimate;
mod gates;
mod legs;
mod polygons;

use self::catchment::Catchment;
use self::estimate::Estimate;
use self::gates::{GateSearch, Outcome};
use self::legs::Legs;
use super::Place;
use super::navmesh::{Reader, Spot};
use crate::level::{FeatureId, Node, Pace};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::{Budget, Progress, Result};

/// A point at which a route turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bend {
    pub place: Place,
    /// The helper edge or leap that leads here.
    pub link: Option<FeatureId>,
    pub cause: Cause,
    /// That of the line from the bend before, if it is known.
    pub cost: Option<f64>,
    /// Whether the ground under that line is known to have one height and one cost.
    pub is_even: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    Done,
}

#[derive(Default)]
pub(crate) struct Pilot {
    trip: Trip,
    stage: Stage,
    /// The navmesh's clock when it last looked.
    clock: u64,
    /// An edit anywhere spoils the landmarks, so a search that has met one goes without.
    has_met_an_edit: bool,
    search: GateSearch,
    legs: Legs,
    /// Ground that the start is known to have no route to.
    cut_off: Catchment,
    /// Empty if there is no route.
    pub bends: Vec<Bend>,
}

impl Pilot {
    /// For a query from another start, or after an edit.
    pub fn forget(&mut self) {
        self.cut_off.clear();
    }

    pub fn start(&mut self, trip: Trip) {
        self.trip = trip;
        self.stage = Stage::Begin;
        self.has_met_an_edit = false;
    }

    pub fn ends(&self) -> [Place; 2] {
        self.trip.ends
    }

    /// Starts again if an edit since the last slice could have changed its answer.
    fn hear_of_edits(&mut self, reader: &Reader) {
        let clock = std::mem::replace(&mut self.clock, reader.navmesh.clock());
        if clock == self.clock || self.stage == Stage::Begin {
            return;
        }
        let mut estimate = Estimate::default();
        estimate.aim(reader, &self.trip);
        let mut seen = self.search.visited.iter().chain(self.search.catchment.islands().iter().map(|island| &island.0));
        let is_misled = self.search.uses_landmarks()
            || estimate != self.search.estimate
            || seen.any(|&district| reader.navmesh.has_changed_since(district, clock));
        self.has_met_an_edit = true;
        if is_misled || self.stage == Stage::Done {
            self.stage = Stage::Begin;
        }
    }

    pub fn advance(&mut self, reader: &Reader, budget: &mut Budget) -> Result<Progress> {
        self.hear_of_edits(reader);
        let progress = if self.stage == Stage::Done { Ok(Progress::Done) } else { self.work(reader, budget) };
        reader.settle_up(budget).and(progress)
    }

    fn work(&mut self, reader: &Reader, budget: &mut Budget) -> Result<Progress> {
        self.bends.clear();
        let [start, goal] = self.trip.ends.map(|end| reader.spot_by(end.node, end.at));
        let (Some(start), Some(goal)) = (start, goal) else { return Ok(Progress::Done) };
        if self.stage == Stage::Begin {
            self.search.estimate.aim(reader, &self.trip);
            self.search.outcome = Outcome::NoRoute;
            if !self.search.estimate.may_be_beaten_from(start.at)
                && self.try_the_straight_line(reader, [start, goal], budget)?
            {
                self.stage = Stage::Done;
                return Ok(Progress::Done);
            }
            self.search.start(reader, &self.trip, [start, goal], !self.has_met_an_edit)?;
            self.stage = Stage::Search;
            reader.settle_up(budget)?;
        }
        if !self.search.advance(reader, [start, goal], budget)?.is_done() {
            return Ok(Progress::Working);
        }
        match self.search.outcome {
            Outcome::NoRoute => {}
            Outcome::CutOff => {
                self.search.catchment.islands().iter().try_for_each(|&island| self.cut_off.add(island))?
            }
            Outcome::Route => {
                self.bends.try_push(Bend { place: self.trip.ends[0], ..Bend::default() })?;
                self.legs.lay(reader, &mut self.search, [start, goal], self.trip.ends[1], &mut self.bends, budget)?;
            }
        }
        self.stage = Stage::Done;
        Ok(Progress::Done)
    }

    /// Says whether it is the route.
    fn try_the_straight_line(
        &mut self,
        reader: &Reader,
        [start, goal]: [Spot; 2],
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut is_even = start.district.storey_of(start.polygon).is_some_and(|storey| storey.is_even());
        let landfall = reader.cast(start, goal.at, |_, district, polygon| {
            is_even &= district.is_even || district.storey_of(polygon).is_none_or(|storey| storey.is_even());
            budget.spend(1);
        });
        if landfall.wall.is_some() || landfall.spot.place().node != goal.place().node {
            return Ok(false);
        }
        let (links, [from, to]) = (reader.links, self.trip.ends);
        self.bends.try_push(Bend { place: from, ..Bend::default() })?;
        if from != to {
            let cost = match is_even {
                true => {
                    Some(((to.at - from.at) * links.rules.cell_costs()).length() * f64::from(links.factor(to.node)))
                }
                false => reader.line_cost(from, to, Links::factor),
            };
            self.bends.try_push(Bend { place: to, cost, is_even, ..Bend::default() })?;
        }
        Ok(true)
    }

    /// Whether its last search has found all the ground that leads to the goal, and the start is not on that.
    pub fn is_goal_cut_off(&self) -> bool {
        self.stage == Stage::Done && self.search.outcome == Outcome::CutOff
    }

    /// Whether it knows that no route leads to a floor.
    pub fn rules_out(&self, reader: &Reader, floor: Node) -> bool {
        reader
            .spot_by(floor, Place::on(reader.links, floor).at)
            .is_some_and(|spot| self.cut_off.contains(spot.island()))
    }

    /// Whether the route that it has found keeps to the cheapest ground.
    pub fn is_quickest(&self, reader: &Reader, budget: &mut Budget) -> bool {
        let least = reader.navmesh.least_factor();
        let is_cheap = |pair: &[Bend]| {
            let mut is_cheap = reader.links.factor(pair[0].place.node) == least;
            if is_cheap && pair[1].link.is_none() && !pair[1].is_even {
                budget.spend((pair[1].place.at - pair[0].place.at).abs().max_element() as usize);
                reader.trace(pair[0].place, pair[1].place.at, Links::factor, false, |it| {
                    is_cheap &= it.factor == least.into()
                });
            }
            is_cheap
        };
        reader.navmesh.has_one_factor() || self.bends.windows(2).all(is_cheap)
    }

    /// Whether that is out of the question.
    pub fn is_in_vain(&self, reader: &Reader) -> bool {
        self.trip.ends.iter().any(|end| reader.links.factor(end.node) != reader.navmesh.least_factor())
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes() + self.legs.bytes() + self.cut_off.bytes() + self.bends.bytes()
    }
}
