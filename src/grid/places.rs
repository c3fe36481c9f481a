//! From the world positions in a query to the floors that its mover stands on.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::Grid;
use crate::level::{Class, Node};
use crate::links::Links;
use crate::space::{Column, height_of};
use crate::{Cell, NoRoute, Result, check};

/// An end of a trip: the floor that is nearest to it, and the point in grid space that was asked for, if any was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct End {
    pub cell: Cell,
    pub point: Option<DVec3>,
}

impl End {
    pub fn exactly(cell: Cell) -> Self {
        Self { cell, point: None }
    }

    pub fn near(point: DVec3, cell: Cell) -> Self {
        Self { cell, point: Some(point) }
    }
}

impl Grid {
    /// Where a mover's own cell is, in grid space, when the middle of its body is at `position`.
    pub(crate) fn anchor(&self, what: &'static str, position: Vec3, class: Class) -> Result<DVec3> {
        Ok(class.anchor(self.level.frame.to_grid(check::finite(what, position)?)))
    }

    /// The floor that a position means. In a wall, in the air or off the level there is no route.
    pub(crate) fn locate(&self, what: &'static str, position: Vec3, class: Class) -> Result<End> {
        let point = self.anchor(what, position, class)?;
        self.end_at(point).ok_or_else(|| self.no_floor(what, position, point).into())
    }

    /// As [`locate`](Self::locate) for one of many places, which fails only its own answer.
    pub(crate) fn locate_among(
        &self,
        list: &'static str,
        index: usize,
        position: Vec3,
        class: Class,
    ) -> Result<Option<End>> {
        Ok(self.end_at(self.anchor("position", position, class).map_err(|error| error.at(list, index))?))
    }

    /// What an end's point means after edits.
    pub(crate) fn relocate(&self, what: &'static str, end: End, class: Class) -> Result<End> {
        let Some(point) = end.point else { return Ok(end) };
        let position = || self.level.frame.to_world(class.middle(point));
        self.end_at(point).ok_or_else(|| self.no_floor(what, position(), point).into())
    }

    pub(crate) fn end_at(&self, point: DVec3) -> Option<End> {
        self.level.land(point).map(|landing| End::near(point, landing.cell))
    }

    fn no_floor(&self, what: &'static str, position: Vec3, point: DVec3) -> NoRoute {
        if self.awaits_ground(Column::under(point)) {
            return NoRoute::NotLoaded(what, position);
        }
        NoRoute::NoFloor(self.level.unplaced(what, position))
    }

    /// The floors under a start and a goal, or `None` where the mover cannot stand.
    pub(crate) fn end_nodes(&self, links: &Links, [start, goal]: [Vec3; 2]) -> Result<[Option<Node>; 2]> {
        let node = |what, position| {
            if_any(self.locate(what, position, links.class).and_then(|end| self.stand_at(links, what, end)))
        };
        Ok([node("start", start)?, node("goal", goal)?])
    }

    /// The floor of an end or, if the mover cannot stand there, the nearest beside it on which it can.
    pub(crate) fn node_at(&self, links: &Links, end: End) -> Option<Node> {
        self.node_in(links, end.cell).or_else(|| self.node_beside(links, end))
    }

    /// It is within the snap tolerance, or its polygons reach the point. Another floor of the same column is another storey.
    fn node_beside(&self, links: &Links, end: End) -> Option<Node> {
        let (point, burial) = (end.point?, self.burial_at(links, end));
        let is_on_its_side = |&node: &Node| burial.as_ref().is_none_or(|burial| burial.leads_to(node));
        let node_in = |cell| self.node_in(links, cell).filter(is_on_its_side);
        let will_do = |cell: Cell| cell.column() != end.cell.column() && node_in(cell).is_some();
        let by_snapping = self.level.land_where(point, will_do).and_then(|landing| self.node_in(links, landing.cell));
        by_snapping.or_else(|| self.floor_reaching(links, point).filter(is_on_its_side))
    }

    /// The nearest floor whose polygons reach over a point in another column. A body's do so by up to a cell, which on a
    /// tile map is farther than a position may snap.
    pub(crate) fn floor_reaching(&self, links: &Links, point: DVec3) -> Option<Node> {
        let reaches =
            |&floor: &Node| links.rim(floor).is_some_and(|rim| rim.reaches((point - links.point(floor)).xz()));
        let corners = links.floors_around(&self.level, point.xz() - 0.5, height_of(point.y));
        corners
            .filter(reaches)
            .min_by_key(|&floor| (links.point(floor).distance_squared(point).to_bits(), links.cell(floor)))
    }

    /// Whether a class can stand at an end, or beside it.
    pub(crate) fn can_stand(&self, class: Class, end: Option<End>) -> Result<bool> {
        let Some(end) = end else { return Ok(false) };
        let nav_graph = self.nav_graph_for_a_trip(class)?;
        Ok(self.node_at(&nav_graph.links, end).is_some())
    }

    pub(crate) fn stand_at(&self, links: &Links, what: &'static str, end: End) -> Result<Node> {
        self.node_at(links, end).ok_or(NoRoute::CannotStand(what, end.cell).into())
    }

    pub(crate) fn stand(&self, links: &Links, what: &'static str, cell: Cell) -> Result<Node> {
        links.node_in(&self.level, cell).ok_or(NoRoute::CannotStand(what, cell).into())
    }
}

/// Turns "no route" into `None`, and leaves mistakes as they are.
pub(crate) fn if_any<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.is_no_route() => Ok(None),
        other => other.map(Some),
    }
}
