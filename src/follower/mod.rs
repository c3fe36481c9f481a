//! One character on its way, with a body that the game moves.

mod anchors;
mod crossing;
mod lookahead;
mod planning;
mod save;
mod steering;
mod walking;

use glam::{DVec3, Vec3};

use self::anchors::Anchors;
use self::crossing::Crossing;
use self::lookahead::Lookahead;
pub use self::steering::{FollowerEvents, Footing, Steering};
use crate::grid::{Cursor, Grid};
use crate::limits::MAX_LENGTH;
use crate::query::{Route, RoutePoint, Scout};
use crate::{AgentState, Body, Mover, Result, Seconds, check};

/// Who follows, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowerOptions {
    /// Its body, speed and tags.
    pub mover: Mover,
    /// It has arrived when no more than this is left of its route, in world units.
    pub stop_distance: f32,
    /// Whether it stands still on a helper edge, until the game has carried it to the far end or calls
    /// [`end_ride`](Follower::end_ride).
    pub game_ends_rides: bool,
}

impl Default for FollowerOptions {
    fn default() -> Self {
        Self { mover: Mover::default(), stop_distance: 0.1, game_ends_rides: false }
    }
}

/// Steers one character along a route at any angle, through its jumps and rides, and finds a new route whenever it must.
/// It takes no notice of others: that is what a [`Swarm`](crate::Swarm) is for.
#[derive(Default)]
pub struct Follower {
    options: FollowerOptions,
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
    crossing: Option<Crossing>,
    is_resting: bool,
    /// What was left of its way when it last made headway, and the seconds since.
    least_left: f64,
    stalled: f64,
    airborne: f64,
    /// How many leaps in a row have not ended where they should.
    missed_leaps: u32,
    /// Those that the next step reports.
    events: FollowerEvents,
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

/// What a step works from. Places and velocities are along the grid's axes, in world units.
struct Moment<'a> {
    grid: &'a Grid,
    scout: Scout<'a>,
    body: Option<Body>,
    position: Vec3,
    here: DVec3,
    footing: Footing,
    seconds: f64,
    cell: f64,
    /// How far it may be from a point, and still be by it.
    leeway: f64,
}

impl Moment<'_> {
    fn local(&self, position: Vec3) -> DVec3 {
        self.grid.frame().to_grid(position) * self.grid.level.rules.cell_size
    }

    fn to_world(&self, vector: DVec3) -> Vec3 {
        self.grid.frame().vector_to_world(vector / self.grid.level.rules.cell_size)
    }

    fn offset_to(&self, point: &RoutePoint) -> DVec3 {
        self.local(point.position) - self.here
    }

    /// The ground under a position if it is on that storey, and otherwise the nearest.
    fn ground_at(&self, position: Vec3) -> Result<Vec3> {
        let is_beneath = |ground: &Vec3| {
            let offset = self.local(*ground) - self.local(position);
            self.is_level_with(offset.y) && level(offset).length() <= self.cell
        };
        self.scout.ground_point(position).ok().filter(is_beneath).map_or_else(|| self.scout.nearest_point(position), Ok)
    }

    /// The ground that a walk leads to. A push that falls short may have been held up on a step beside the way.
    fn ground_after(&self, walk: DVec3) -> Option<Vec3> {
        let end = self.position + self.to_world(walk);
        let is_there = |slid: &Vec3| level(self.local(*slid) - self.here - walk).length() <= self.cell / 200.0;
        self.scout.slide(self.position, end).ok().filter(is_there).or_else(|| self.scout.nearest_point(end).ok())
    }

    /// Whether something so far above or below is on its own storey.
    fn is_level_with(&self, rise: f64) -> bool {
        rise.abs() <= f64::from(self.grid.options().headroom) / 2.0
    }
}

/// What it wants of its body in one step.
#[derive(Clone, Copy)]
struct Motion {
    velocity: DVec3,
    overrides_gravity: bool,
    state: AgentState,
}

impl Motion {
    fn still(state: AgentState) -> Self {
        Self { velocity: DVec3::ZERO, overrides_gravity: false, state }
    }
}

fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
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
        &self.options
    }

    /// Changes that. Another body or other tags bring a new route.
    pub fn set_options(&mut self, options: FollowerOptions) -> Result<()> {
        check::within("stop_distance", options.stop_distance, 0.0..=MAX_LENGTH)?;
        options.mover.check()?;
        self.basis.take_if(|_| options.mover != Mover { speed: options.mover.speed, ..self.options.mover });
        self.options = options;
        Ok(())
    }

    /// Sends it somewhere, or as near to there as it can get. It may be called in every frame: a new route is found only
    /// once the destination has moved by a tenth of the way that is left. From the next step on, the destination
    /// moves with the grid.
    pub fn set_destination(&mut self, destination: Vec3) -> Result<()> {
        self.destination = Some(check::finite("destination", destination)?);
        self.anchors.destination = None;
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
        if self.crossing.as_ref().is_some_and(Crossing::is_a_ride) {
            self.finish_crossing(true);
        }
    }

    /// Given where its feet are, says how it should move for the next `time`. With a time of 0 it only finds its route,
    /// and does so at once.
    /// On a grid that moves, the velocity is relative to the grid.
    pub fn step(&mut self, grid: &Grid, position: Vec3, footing: Footing, time: Seconds) -> Result<Steering> {
        let (mover, rules) = (self.options.mover, &grid.level.rules);
        let body = grid.level.body_of(grid.class_of(&mover)?).map(|body| body.in_world);
        let cell = rules.shorter_side();
        let now = Moment {
            grid,
            here: grid.point("position", position)? * rules.cell_size,
            scout: grid.scout(&mover)?,
            body,
            position,
            footing,
            seconds: time.0,
            cell,
            leeway: body.map_or(cell, |body| f64::from(body.radius) + cell),
        };
        grid.movers_in_use.note(&mover);
        self.move_with(grid);
        self.keep_a_route(&now)?;
        let motion = if time.0 > 0.0 { self.advance(&now) } else { Motion::still(self.state()) };
        let (points, events) = (self.route.points(), std::mem::take(&mut self.events));
        Ok(Steering {
            velocity: now.to_world(motion.velocity),
            level_velocity: now.to_world(level(motion.velocity)),
            overrides_gravity: motion.overrides_gravity,
            state: motion.state,
            events,
            next_point: self.next,
            next_position: points.get(self.next).map_or(position, |point| point.position),
            distance_left: (self.distance_left(&now) + self.distance_beyond_the_route(&now)) as f32,
            is_reachable: self.ending != Ending::Short || self.lookahead.waited.is_some(),
            helper_edge: self.crossing.as_ref().and_then(|_| points[self.next].helper_edge),
            up: grid.transform().y_axis.normalize(),
        })
    }

    fn state(&self) -> AgentState {
        match &self.crossing {
            Some(crossing) => crossing.state(),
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

    fn advance(&mut self, now: &Moment) -> Motion {
        self.airborne = if now.footing == Footing::Airborne { self.airborne + now.seconds } else { 0.0 };
        if let Some(basis) = &mut self.basis {
            basis.age += now.seconds;
        }
        let motion = self.cross(now).unwrap_or_else(|| self.walk(now));
        self.watch_headway(now, motion);
        motion
    }

    fn watch_headway(&mut self, now: &Moment, motion: Motion) {
        let left = self.distance_left(now);
        // A slow walker covers less than a cell in the time that it takes to notice.
        let enough = now.cell.min(motion.velocity.length() * Self::BLOCKED_AFTER / 8.0);
        if left <= self.least_left - enough || enough == 0.0 {
            self.least_left = left;
            self.stalled = 0.0;
            return;
        }
        self.events |= if self.stalls_past(STUCK_AFTER, now) { FollowerEvents::STUCK } else { FollowerEvents::empty() };
        self.stalled += now.seconds;
    }

    /// Whether this is the step in which it has been without headway for so many seconds.
    fn stalls_past(&self, seconds: f64, now: &Moment) -> bool {
        self.stalled < seconds && self.stalled + now.seconds >= seconds
    }

    fn distance_left(&self, now: &Moment) -> f64 {
        let Some(ahead @ [first, ..]) = self.route.points().get(self.next..) else { return 0.0 };
        let rest = ahead.windows(2).map(|pair| now.local(pair[0].position).distance(now.local(pair[1].position)));
        let offset = now.offset_to(first);
        // A navmesh floats above the ground that the body stands on.
        let is_beside = self.crossing.is_none() && now.is_level_with(offset.y);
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
            self.events |= if self.next > 0 { FollowerEvents::POINT_REACHED } else { FollowerEvents::empty() };
            self.next += 1;
            self.has_crossed = false;
        }
    }
}
