//! A route, and whether it still stands.

mod closest;
pub(crate) mod job;
mod query;
mod shaping;
mod stops;
mod straighten;
pub(crate) mod warmup;

pub use self::job::RouteJob;
pub use self::query::{Ends, RouteQuery, RouteStyle};
use self::stops::timed_line;
pub(crate) use self::stops::timed_stretch;
use crate::error::ensure;
use crate::grid::Grid;
use crate::level::Node;
use crate::links::Links;
use crate::memory::{TryGrow, try_collect};
use crate::search::Place;
use crate::{Cell, FeatureId, Gait, Mover, Result, Seconds};
use glam::{Vec2, Vec3};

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
    /// Where it is, given its floor.
    pub(crate) fn place(&self, links: &Links, node: Node) -> Place {
        Place { node, at: links.column(node).corner() + self.offset.as_dvec2() }
    }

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
        let nav_graph = if route.is_any_angle {
            self.nav_graph(self.free_class_of(&route.mover)?)?
        } else {
            self.nav_graph_for_a_trip(self.class_of(&route.mover)?)?
        };
        let (links, reader) =
            (&nav_graph.links, route.is_any_angle.then(|| nav_graph.reader(&self.level)).transpose()?);
        let pace = self.level.rules.pace(route.mover.speed);
        let (mut previous, mut total) = (None, 0u64);
        for (index, point) in route.points.iter().enumerate().skip(first) {
            let Some(node) = links.node_in(&self.level, point.cell) else { return Ok(RouteState::BrokenAt(index)) };
            if let Some(previous) = previous.replace(node) {
                let (nodes, are_ends) = ([previous, node], [index == 1, index + 1 == route.points.len()]);
                let cost = match &reader {
                    Some(reader) => reader.vouch_for(timed_line(
                        reader,
                        nodes,
                        [&route.points[index - 1], point],
                        are_ends,
                        None,
                        pace,
                    ))?,
                    None => timed_stretch(links, nodes, point.link(), pace),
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
