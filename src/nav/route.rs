//! A route, how to ask for one, and whether it still stands.

use glam::{Vec2, Vec3};

use super::grid::Grid;
use super::network::Extent;
use super::reach::Reach;
use super::stops::{timed_line, timed_stretch};
use crate::error::ensure;
use crate::grid::Rect;
use crate::limits::MAX_LENGTH;
use crate::memory::{TryGrow, try_collect};
use crate::{Cell, FeatureId, Gait, Mover, Result, Seconds, check};

/// Where a trip starts and ends. Of many places, those that have no floor are passed over.
#[derive(Clone, Copy, Debug)]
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
pub struct RouteOptions {
    /// If the goal is solid, cut off or beyond the level, go to the reachable floor that is closest to it.
    /// Only with [`Ends::Between`].
    pub closest: bool,
    /// Keep only the corners: go straight wherever the mover's body fits and it costs no more.
    pub straighten: bool,
}

/// More of what kind of route is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RouteExtras {
    /// Where the mover has to stand to have reached a goal. Unless that is its floor, a goal may be in a wall, in the air
    /// or beyond the level, and there can be only one start.
    pub reach: Reach,
    /// Go straight from the very start to the very goal, and bend only where something is in the way or the cost changes.
    /// A mover with a body does so unless it is asked to go `by_cells` or to `straighten`.
    pub any_angle: bool,
    /// Go from the middle of one cell to the next, as a square of cells does by default.
    pub by_cells: bool,
    /// With `any_angle`, round each corner to this radius in world units, or to as much of it as there is room for.
    pub corner_radius: f32,
    /// With `any_angle`, pass each corner of a wall this much farther off, but no farther than half way to the next wall.
    pub wall_margin: f32,
    /// With `any_angle`, add points so that the line stays within a quarter of a cell of the ground's height.
    pub follows_ground: bool,
}

impl RouteExtras {
    /// With this reach.
    pub fn with_reach(mut self, reach: Reach) -> Self {
        self.reach = reach;
        self
    }

    /// At any angle, or not.
    pub fn with_any_angle(self, any_angle: bool) -> Self {
        Self { any_angle, ..self }
    }

    /// With corners of this radius.
    pub fn with_corner_radius(self, corner_radius: f32) -> Self {
        Self { corner_radius, ..self }
    }

    /// With this much more room from walls.
    pub fn with_wall_margin(self, wall_margin: f32) -> Self {
        Self { wall_margin, ..self }
    }

    /// With points that follow the ground, or not.
    pub fn with_follows_ground(self, follows_ground: bool) -> Self {
        Self { follows_ground, ..self }
    }

    /// With the style that is the mover's own, unless another has been asked for.
    pub(crate) fn suited_to(self, grid: &Grid, mover: &Mover, options: RouteOptions) -> Result<Self> {
        ensure!(!(self.any_angle && self.by_cells), "any_angle and by_cells are both set");
        let walks_straight = grid.class_of(mover)?.has_a_body() && !self.by_cells && !options.straighten;
        Ok(Self { any_angle: self.any_angle || walks_straight, ..self })
    }

    pub(super) fn checked(self, grid: &Grid) -> Result<Self> {
        check::within("corner_radius", self.corner_radius, 0.0..=MAX_LENGTH)?;
        check::within("wall_margin", self.wall_margin, 0.0..=MAX_LENGTH)?;
        ensure!(
            self.any_angle || self.corner_radius + self.wall_margin == 0.0 && !self.follows_ground,
            "corner_radius, wall_margin and follows_ground need any_angle"
        );
        self.reach.checked(grid).map(|_| self)
    }
}

/// One stop on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// From the middle of its floor, in cells.
    pub(crate) offset: Vec2,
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
    pub(crate) is_any_angle: bool,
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
    pub(crate) fn reversed(&self) -> Result<Self> {
        let walked = |point: &RoutePoint| RoutePoint { helper_edge: None, gait: Gait::Walk, ..*point };
        Ok(Self { points: try_collect(self.points.iter().rev().map(walked))?, ..*self })
    }

    /// As `clone_from`, which a derived `Clone` would allocate for. It is left as it was if that fails.
    pub(crate) fn copy_from(&mut self, other: &Route) -> Result<()> {
        self.points.make_room(other.points.len().saturating_sub(self.points.len()))?;
        self.points.clone_from(&other.points);
        *self = Self { points: std::mem::take(&mut self.points), ..*other };
        Ok(())
    }
}

/// What has become of a route since it was found.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        let class = if route.is_any_angle { self.free_class_of(&route.mover) } else { self.class_of(&route.mover) };
        let links = &self.network_in(class?, extent)?.links;
        let pace = self.level.rules.pace(route.mover.speed);
        let (mut previous, mut total) = (None, 0u64);
        for (index, point) in route.points.iter().enumerate().skip(first) {
            let Some(node) = links.node_in(&self.level, point.cell) else { return Ok(RouteState::BrokenAt(index)) };
            if let Some(previous) = previous.replace(node) {
                let (nodes, are_ends) = ([previous, node], [index == 1, index + 1 == route.points.len()]);
                let cost = match route.is_any_angle {
                    true => timed_line(links, nodes, [&route.points[index - 1], point], are_ends, false, pace),
                    false => timed_stretch(links, nodes, point.link(), pace),
                };
                match cost {
                    Some(cost) => total = total.saturating_add(cost),
                    None => return Ok(RouteState::BrokenAt(index)),
                }
            }
        }
        Ok(RouteState::Stands(pace.time(total)))
    }
}
