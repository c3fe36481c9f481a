//! One character on its way, with a body that the game moves.

mod anchors;
mod lookahead;
mod planning;
mod save;
mod walking;

use glam::Vec3;

use self::anchors::Anchors;
use self::lookahead::Lookahead;
use crate::character::{BLOCKED_AFTER, Crossed, Crossing, Moment, Motion, Motor, Outlook, level};
use crate::grid::{Cursor, Grid};
use crate::query::Route;
use crate::{AgentState, FollowerEvents, FollowerOptions, Footing, Result, Seconds, Steering, check};

/// Steers one character along a route at any angle, through its jumps and rides, and finds a new route whenever it must.
/// It takes no notice of others: that is what a [`Swarm`](crate::Swarm) is for.
#[derive(Default)]
pub struct Follower {
    motor: Motor,
    destination: Option<Vec3>,
    route: Route,
    anchors: Anchors,
    /// What the route, or the lack of one, was found for. With none, it must be found again.
    basis: Option<Basis>,
    lookahead: Lookahead,
    ending: Ending,
    /// The point that it makes for.
    next: usize,
    /// Whether the leap or the ride to that point is over, so that the rest is walked.
    has_crossed: bool,
    is_resting: bool,
    /// What was left of its way when it last made headway.
    least_left: f64,
}

/// Where the route ends.
#[derive(Clone, Copy, Default, PartialEq)]
enum Ending {
    /// As near as it can get, or nowhere.
    #[default]
    Short,
    AtTheDestination,
    /// Where ground that is not loaded keeps it from going on.
    AtTheFrontier,
}

#[derive(Clone, Copy)]
struct Basis {
    destination: Vec3,
    /// Where the edit log was when the route was found, and when it was last checked.
    found_at: Cursor,
    checked_at: Cursor,
    age: f64,
}

/// After so many seconds without headway it is stuck.
const STUCK_AFTER: f64 = 2.0;

impl Follower {
    /// One with nowhere to go.
    pub fn new(options: FollowerOptions) -> Result<Self> {
        let mut follower = Self::default();
        follower.set_options(options).map(|()| follower)
    }

    /// Who follows, and how.
    pub fn options(&self) -> &FollowerOptions {
        &self.motor.options
    }

    /// Changes that. Another body or other tags bring a new route.
    pub fn set_options(&mut self, options: FollowerOptions) -> Result<()> {
        let old = std::mem::replace(&mut self.motor.options, options.checked()?);
        self.basis.take_if(|_| !options.mover.has_the_ways_of(&old.mover));
        Ok(())
    }

    /// Sends it somewhere, or as near to there as it can get. It may be called in every frame: a new route is found only
    /// once the destination has moved by a tenth of the way that is left. From the next step on, the destination
    /// moves with the grid.
    pub fn set_destination(&mut self, destination: Vec3) -> Result<()> {
        self.destination = Some(check::finite("destination", destination)?);
        self.anchors.destination = None;
        self.motor.send(self.is_resting || self.route.points().is_empty());
        Ok(())
    }

    /// Where it has been sent, as the grid lay in its last step.
    pub fn destination(&self) -> Option<Vec3> {
        self.destination
    }

    /// Has it stand still, once any leap or ride is over.
    pub fn clear_destination(&mut self) {
        self.destination = None;
        self.anchors.destination = None;
    }

    /// The route that it follows, which has no points if there is none.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Takes a ride for done. Call it once the body has been put at the far end.
    pub fn end_ride(&mut self) {
        if self.motor.crossing.as_ref().is_some_and(Crossing::is_a_ride) {
            self.motor.finish_crossing(true);
            self.land(true);
        }
    }

    /// Given where its feet are, says how it should move for the next `time`. With a time of 0 it only finds its route,
    /// and does so at once.
    /// On a grid that moves, the velocity is relative to the grid.
    pub fn step(&mut self, grid: &Grid, position: Vec3, footing: Footing, time: Seconds) -> Result<Steering> {
        let mover = self.motor.options.mover;
        let mut now = Moment::new(grid, &mover, position, footing, time.0)?;
        grid.movers_in_use.note(&mover);
        self.move_with(grid);
        self.motor.sense(&mut now);
        self.keep_a_route(&now)?;
        let state = if time.0 > 0.0 { self.advance(&now) } else { self.state() };
        let outlook = Outlook {
            state,
            next_point: self.next,
            next_position: self.route.points().get(self.next).map_or(position, |point| point.position),
            distance_left: (self.distance_left(&now) + self.distance_beyond_the_route(&now)) as f32,
            is_reachable: self.ending != Ending::Short || self.lookahead.waited.is_some(),
        };
        let steering = self.motor.report(grid, outlook);
        Ok(if time.0 > 0.0 { steering } else { steering.at_a_standstill() })
    }

    /// As [`Steering::applied_to`], for its last step that took time.
    pub fn steer(&self, grid: &Grid, velocity: Vec3) -> Vec3 {
        self.motor.applied_to(grid, velocity)
    }

    fn state(&self) -> AgentState {
        match &self.motor.crossing {
            Some(crossing) => crossing.state(),
            None if self.motor.options.is_stopped => AgentState::Paused,
            None if self.destination.is_none() => AgentState::Idle,
            None if self.lookahead.waited.is_some() => AgentState::Planning,
            None if !self.is_resting && !self.route.points().is_empty() => AgentState::Moving,
            None => match self.ending {
                Ending::Short => AgentState::NoRoute,
                Ending::AtTheDestination => AgentState::Arrived,
                Ending::AtTheFrontier => AgentState::Unloaded,
            },
        }
    }

    fn advance(&mut self, now: &Moment) -> AgentState {
        if let Some(basis) = &mut self.basis {
            basis.age += now.seconds;
        }
        let climbed = self.motor.time_climbed();
        let motion = self.cross(now).unwrap_or_else(|| self.walk(now));
        self.watch_headway(now, motion, self.motor.time_climbed() > climbed);
        self.motor.drive(motion, now);
        motion.state
    }

    /// `None` if it is on foot, or has just come to be.
    fn cross(&mut self, now: &Moment) -> Option<Motion> {
        match self.motor.cross(now)? {
            Crossed::NotYet(motion) => Some(motion),
            Crossed::Over { is_there } => {
                self.land(is_there);
                None
            }
        }
    }

    fn land(&mut self, is_there: bool) {
        self.has_crossed = true;
        self.least_left = f64::MAX;
        self.basis.take_if(|_| !is_there);
    }

    fn watch_headway(&mut self, now: &Moment, motion: Motion, has_climbed: bool) {
        let left = self.distance_left(now);
        // A slow walker covers less than a cell in the time that it takes to notice.
        let enough = now.cell.min(motion.velocity.length() * BLOCKED_AFTER / 8.0);
        // A vehicle or a ladder may well take it the long way round.
        let is_carried =
            self.motor.crossing.and_then(|it| it.passage).is_some_and(|it| it.has_boarded && it.exit.is_none());
        let is_thrown = self.motor.crossing.is_some_and(|it| it.is_a_ride() && it.is_flying());
        if left <= self.least_left - enough || enough == 0.0 || is_carried || is_thrown || has_climbed {
            self.least_left = left;
            self.motor.stalled = 0.0;
            return;
        }
        self.motor.events |=
            if self.stalls_past(STUCK_AFTER, now) { FollowerEvents::STUCK } else { FollowerEvents::empty() };
        self.motor.stalled += now.seconds;
    }

    /// Whether this is the step in which it has been without headway for so many seconds.
    fn stalls_past(&self, seconds: f64, now: &Moment) -> bool {
        self.motor.stalled < seconds && self.motor.stalled + now.seconds >= seconds
    }

    fn distance_left(&self, now: &Moment) -> f64 {
        let Some(ahead @ [first, ..]) = self.route.points().get(self.next..) else { return 0.0 };
        let rest = ahead.windows(2).map(|pair| now.local(pair[0].position).distance(now.local(pair[1].position)));
        let offset = now.offset_to(first);
        // A navmesh floats above the ground that the body stands on.
        let is_beside = self.motor.crossing.is_none() && now.is_level_with(offset.y);
        (if is_beside { level(offset) } else { offset }).length() + rest.sum::<f64>()
    }

    fn distance_beyond_the_route(&self, now: &Moment) -> f64 {
        let end = self.route.points().last().map_or(now.position, |point| point.position);
        let goes_on = self.ending == Ending::AtTheFrontier || self.lookahead.waited.is_some();
        let destination = self.destination.filter(|_| goes_on);
        destination.map_or(0.0, |destination| now.local(destination).distance(now.local(end)))
    }

    fn pass_point(&mut self) {
        if self.next + 1 < self.route.points().len() {
            self.motor.events |= if self.next > 0 { FollowerEvents::POINT_REACHED } else { FollowerEvents::empty() };
            self.next += 1;
            self.has_crossed = false;
        }
    }
}
