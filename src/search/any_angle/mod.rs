//! Routes at any angle, over a [navmesh](super::navmesh): the straight line if that is free, and otherwise a search from gate
//! to gate, whose corridor a string is pulled through.
//!
//! It counts lengths and climbs, but all ground as equally cheap. So its answer is the quickest only if that keeps to the
//! cheapest ground.

mod catchment;
mod corridor;
mod estimate;
mod frontier;
mod gates;
mod legs;
mod polygons;

pub(crate) use self::catchment::Catchment;
use self::catchment::Island;
use self::estimate::Estimate;
use self::gates::{GateSearch, Outcome};
use self::legs::{Course, Legs, SHORT};
use super::Place;
use super::navmesh::{Footing, Reader, Spot};
use crate::level::{CELL_COST, FeatureId, Pace};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::{Budget, Progress, Result};
use glam::DVec2;

/// A route is steep if its rises and falls make it this share longer than one along rows and diagonals could be. A way
/// round them is looked for then.
const STEEP: f64 = 0.015;

/// A point at which a route turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bend {
    pub place: Place,
    /// The helper edge or leap that leads here.
    pub link: Option<FeatureId>,
    pub cause: Cause,
    /// On a route's first bend, whether the route is steep, and may do better to bend.
    pub is_steep: bool,
    /// That of the line from the bend before, if it is known.
    pub cost: Option<f64>,
    /// Whether the ground under that line is known to have one height and one cost.
    pub is_even: bool,
    /// That of the ground at its place, in cells, if it is known.
    pub height: Option<f64>,
}

impl Bend {
    /// One that a free line leads to over ground of one height and this factor.
    #[inline]
    fn over_even_ground(links: &Links, [from, to]: [Place; 2], factor: f32) -> Self {
        let cost = ((to.at - from.at) * links.rules.cell_costs()).length() * f64::from(factor);
        Self { place: to, cost: Some(cost), is_even: true, ..Self::default() }
    }

    /// One that a free line leads to over any ground.
    #[inline]
    fn over_hills(reader: &Reader, from: &Footing, to: &Footing, budget: &mut Budget) -> Self {
        budget.spend(((to.place.at - from.place.at).abs().max_element() / reader.stride()) as usize);
        Self { cost: reader.cost_between(from, to), ..Self::on(to) }
    }

    pub fn on(footing: &Footing) -> Self {
        Self { place: footing.place, height: Some(footing.height()), ..Self::default() }
    }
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
    by_gates: Vec<Bend>,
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
        let is_misled = self.search.uses_landmarks
            || estimate != self.search.estimate
            || self.search.visited().any(|district| reader.navmesh.has_changed_since(district, clock));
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
        let [start, goal] = self.trip.ends.map(|end| reader.spot_by(end.node, end.at));
        let (Some(start), Some(goal)) = (start, goal) else {
            self.bends.clear();
            return Ok(Progress::Done);
        };
        if self.stage == Stage::Begin {
            let slices_leaps = reader.links.leaps() && budget.is_limited();
            if slices_leaps && !reader.find_leaps_of(reader.districts_along([start.at, goal.at]), budget)?.is_done() {
                return Ok(Progress::Working);
            }
            self.bends.clear();
            self.search.estimate.aim(reader, &self.trip);
            self.search.outcome = Outcome::NoRoute;
            if !self.search.estimate.may_be_beaten_from(start.at) {
                self.try_the_straight_line(reader, [start, goal], budget)?;
            }
            if !self.bends.is_empty() && self.steep_length(reader, budget).is_none() {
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
            Outcome::Route => self.lay_the_route(reader, [start, goal], budget)?,
        }
        self.stage = Stage::Done;
        Ok(Progress::Done)
    }

    /// Takes it for the route if it is free.
    fn try_the_straight_line(&mut self, reader: &Reader, [start, goal]: [Spot; 2], budget: &mut Budget) -> Result<()> {
        let mut is_even = start.district.is_even_in(start.polygon);
        let landfall = reader.cast(start, goal.at, |_, district, polygon| {
            is_even &= district.is_even_in(polygon);
            budget.spend(1);
        });
        if landfall.wall.is_some() || landfall.spot.place().node != goal.place().node {
            return Ok(());
        }
        let [from, to] = self.trip.ends;
        self.bends.try_push(Bend { place: from, ..Bend::default() })?;
        if from == to {
            return Ok(());
        }
        budget.spend(2);
        self.bends.try_push(if is_even {
            Bend::over_even_ground(reader.links, [from, to], reader.links.factor(from.node))
        } else {
            Bend::over_hills(reader, &reader.footing(from, Some(start)), &reader.footing(to, Some(goal)), budget)
        })
    }

    /// The taut string takes no notice of hills. Where it is steep, the way by the very gates may be quicker.
    fn lay_the_route(&mut self, reader: &Reader, ends: [Spot; 2], budget: &mut Budget) -> Result<()> {
        let Self { search, legs, bends, trip: Trip { ends: [start, end], .. }, .. } = self;
        if bends.is_empty() {
            let course = &mut Course::new(*start, reader, search, bends, budget)?;
            legs.lay(course, ends, *end)?;
            if course.link_cost > 0 {
                legs.try_walking(course, ends, *end)?;
            }
        }
        let Some(length) = self.steep_length(reader, budget) else { return Ok(()) };
        if self.search.length() < length {
            self.try_the_gates(reader, ends, budget)?;
        }
        self.bends[0].is_steep = true;
        Ok(())
    }

    fn try_the_gates(&mut self, reader: &Reader, ends: [Spot; 2], budget: &mut Budget) -> Result<()> {
        let [start, end] = self.trip.ends;
        let course = Course::new(start, reader, &mut self.search, &mut self.by_gates, budget)?;
        self.legs.lay(&mut Course { keeps_to_gates: true, ..course }, ends, end)?;
        if walked_cost(&self.by_gates).zip(walked_cost(&self.bends)).is_some_and(|(by_gates, taut)| by_gates < taut) {
            std::mem::swap(&mut self.bends, &mut self.by_gates);
        }
        Ok(())
    }

    /// That of its route over the ground, in shorter sides, if that is all walked, and steep on the cheapest ground.
    fn steep_length(&self, reader @ Reader { links, navmesh, .. }: &Reader, budget: &mut Budget) -> Option<f64> {
        let cost = walked_cost(&self.bends).filter(|_| !self.bends.last().is_some_and(|bend| bend.is_even))?;
        let least = |pair: &[Bend]| {
            let along = (pair[1].place.at - pair[0].place.at).abs();
            let diagonal = DVec2::splat(along.min_element());
            let in_plan = [diagonal, along - diagonal].map(|part| (part * links.rules.cell_costs()).length());
            let rise = links.height(pair[1].place.node) - links.height(pair[0].place.node);
            DVec2::new(in_plan[0] + in_plan[1], f64::from(rise) * links.rules.rise_cost()).length()
        };
        let [length, least] = [cost / f64::from(navmesh.least_factor()), self.bends.windows(2).map(least).sum()]
            .map(|cost| cost / CELL_COST as f64);
        (length > (least + 0.5) * (1.0 + STEEP) && self.is_quickest(reader, budget)).then_some(length)
    }

    /// Whether its last search has found all the ground that leads to the goal, and the start is not on that.
    pub fn is_goal_cut_off(&self) -> bool {
        self.stage == Stage::Done && self.search.outcome == Outcome::CutOff
    }

    /// Whether it knows that no route leads to an island.
    pub fn rules_out(&self, island: Island) -> bool {
        self.cut_off.contains(island)
    }

    /// The same for all of a district. Given the start's island, it first rules out the roofs and the like there, each of
    /// which would take a search.
    pub fn rules_out_district(&mut self, reader: &Reader, district: u32, start: Option<Island>) -> Result<bool> {
        let mut is_ruled_out = true;
        for island in 0..reader.district(district).map_or(0, |district| district.islands.len() as u32) {
            let island = (district, island);
            is_ruled_out &= match start {
                Some(start) => self.cut_off.take_in_if_shut(reader, island, start, &mut self.search.catchment)?,
                None => self.rules_out(island),
            };
        }
        Ok(is_ruled_out)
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

    /// Whether gates may have been too coarse to find the quickest route: it is steep, or it is short and has links to
    /// choose from.
    pub fn is_in_doubt(&self, reader: &Reader) -> bool {
        let has_searched = self.search.outcome == Outcome::Route;
        let has_a_choice =
            || walked_cost(&self.bends).is_none() || self.search.estimate.may_be_beaten_from(self.trip.ends[0].at);
        self.bends[0].is_steep
            || has_searched && self.search.length() <= SHORT * reader.navmesh.side() && has_a_choice()
    }

    /// Whether that is out of the question.
    pub fn is_in_vain(&self, reader: &Reader) -> bool {
        self.trip.ends.iter().any(|end| reader.links.factor(end.node) != reader.navmesh.least_factor())
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes() + self.legs.bytes() + self.cut_off.bytes() + self.bends.bytes() + self.by_gates.bytes()
    }
}

/// `None` if it takes a link.
fn walked_cost(bends: &[Bend]) -> Option<f64> {
    bends.iter().skip(1).map(|bend| bend.cost).sum()
}
