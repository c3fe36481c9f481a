//! A route, how to ask for one, and whether it still stands.

use glam::Vec3;

use super::grid::Grid;
use super::network::Extent;
use super::reach::Reach;
use super::stops::timed_stretch;
use crate::error::ensure;
use crate::grid::Rect;
use crate::{Cell, FeatureId, Gait, Mover, Result, Seconds};

/// Where a trip starts and ends. Of many places, those in a wall are passed over.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_enums, reason = "frozen")]
pub enum Ends<'a> {
    /// From the first position to the second.
    Between(Vec3, Vec3),
    /// From a position to whichever of many it reaches soonest.
    ToNearest(Vec3, &'a [Vec3]),
    /// To a position from whichever of many reaches it soonest.
    FromNearest(&'a [Vec3], Vec3),
}

/// What kind of route is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct RouteOptions {
    /// If the goal is solid, cut off or beyond the level, go to the reachable floor that is closest to it.
    /// Only with [`Ends::Between`].
    pub closest: bool,
    /// Keep only the corners: go straight wherever the mover's body fits and it costs no more.
    pub straighten: bool,
}

/// More of what kind of route is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RouteExtras {
    /// Where the mover has to stand to have reached a goal. Unless that is its floor, a goal may be in a wall, in the air
    /// or beyond the level, and there can be only one start.
    pub reach: Reach,
}

impl RouteExtras {
    /// With this reach.
    pub fn with_reach(mut self, reach: Reach) -> Self {
        self.reach = reach;
        self
    }
}

/// One stop on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoutePoint {
    /// The cell that the mover stands in.
    pub cell: Cell,
    /// Where the middle of its body is, at the floor's height.
    pub position: Vec3,
    /// The time from the start to here.
    pub seconds: Seconds,
    /// The helper edge by which it gets here from the point before, if it rides one.
    pub helper_edge: Option<FeatureId>,
    /// How it gets here from the point before.
    pub gait: Gait,
    /// For a jump or a drop, the velocity with which it leaves the point before. It keeps the level part until it is here.
    pub launch: Vec3,
}

impl RoutePoint {
    /// The id of the helper edge or the leap that leads here.
    pub(crate) fn link(&self) -> Option<FeatureId> {
        self.helper_edge.or_else(|| self.gait.leap_id())
    }
}

/// The answer to a route query. Reuse one, and later queries do not allocate.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) points: Vec<RoutePoint>,
    pub(crate) mover: Mover,
    pub(crate) chosen: usize,
    pub(crate) is_partial: bool,
}

impl Route {
    /// Its points, from the start to the end. A trip to where one stands has one.
    pub fn points(&self) -> &[RoutePoint] {
        &self.points
    }

    /// How long it takes.
    pub fn seconds(&self) -> Seconds {
        self.points.last().map_or(Seconds::ZERO, |point| point.seconds)
    }

    /// Which of many places it starts or ends at; 0 for [`Ends::Between`].
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// Whether it ends at the closest reachable floor instead of the goal.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The same points in the other order, for asking whether it can be walked back. Its times mean nothing.
    pub(crate) fn reversed(&self) -> Self {
        let walked = |point: &RoutePoint| RoutePoint { helper_edge: None, gait: Gait::Walk, ..*point };
        Self { points: self.points.iter().rev().map(walked).collect(), ..*self }
    }

    /// As `clone_from`, which a derived `Clone` would allocate for.
    pub(crate) fn copy_from(&mut self, other: &Route) {
        self.points.clone_from(&other.points);
        (self.mover, self.chosen, self.is_partial) = (other.mover, other.chosen, other.is_partial);
    }
}

/// What has become of a route since it was found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "frozen")]
pub enum RouteState {
    /// The rest of it can still be travelled, and now takes this long. A quicker one may have opened.
    Stands(Seconds),
    /// The point with this index can no longer be reached from the one before.
    BrokenAt(usize),
}

impl RouteState {
    /// Whether the rest of the route can still be travelled.
    pub fn stands(self) -> bool {
        matches!(self, RouteState::Stands(_))
    }
}

impl Grid {
    /// Whether `route` still stands, from its point `first` on.
    pub fn check_route(&self, route: &Route, first: usize) -> Result<RouteState> {
        ensure!(first < route.points.len(), "first is {first}, but the route has {} points", route.points.len());
        let extent = Extent::around(route.points[first..].iter().map(|point| Rect::of(point.cell.column())));
        let links = &self.network_in(self.class_of(&route.mover)?, extent)?.links;
        let pace = self.level.rules.pace(route.mover.speed);
        let (mut previous, mut total) = (None, 0u64);
        for (index, point) in route.points.iter().enumerate().skip(first) {
            let Some(node) = links.node_in(&self.level, point.cell) else { return Ok(RouteState::BrokenAt(index)) };
            if let Some(previous) = previous.replace(node) {
                match timed_stretch(links, [previous, node], point.link(), pace) {
                    Some(cost) => total = total.saturating_add(cost),
                    None => return Ok(RouteState::BrokenAt(index)),
                }
            }
        }
        Ok(RouteState::Stands(pace.time(total)))
    }
}
