//! From the world positions in a query to the floors that its mover stands on.

use glam::{DVec3, Vec3};

use super::grid::Grid;
use crate::grid::{Class, Links, Node};
use crate::{Cell, Error, NoRoute, Result, check};

impl Grid {
    /// Where a mover's own cell is, in grid space, when the middle of its body is at `position`.
    pub(crate) fn anchor(&self, what: &'static str, position: Vec3, class: Class) -> Result<DVec3> {
        let offset = class.center_offset();
        Ok(self.level.frame.to_grid(check::finite(what, position)?) - DVec3::new(offset, 0.0, offset))
    }

    /// The cell that a position means. In a wall or in the air there is no route; outside the level it is a mistake.
    pub(crate) fn locate(&self, what: &'static str, position: Vec3, class: Class) -> Result<Cell> {
        let point = self.anchor(what, position, class)?;
        self.level.land(point).map(|landing| landing.cell).ok_or_else(|| {
            let unplaced = self.level.unplaced(what, position);
            if self.level.encloses(point) { NoRoute::NoFloor(unplaced).into() } else { Error::OffGrid(unplaced) }
        })
    }

    /// As [`locate`](Self::locate) for one of many places, where one in a wall is merely passed over.
    pub(crate) fn locate_among(
        &self,
        list: &'static str,
        index: usize,
        position: Vec3,
        class: Class,
    ) -> Result<Option<Cell>> {
        let point = self.anchor("position", position, class).map_err(|error| error.at(list, index))?;
        match self.level.land(point) {
            None if !self.level.encloses(point) => {
                Err(Error::OffGrid(self.level.unplaced("position", position)).at(list, index))
            }
            landing => Ok(landing.map(|landing| landing.cell)),
        }
    }

    /// The floors under a start and a goal, or `None` where the mover cannot stand.
    pub(crate) fn end_nodes(&self, links: &Links, [start, goal]: [Vec3; 2]) -> Result<[Option<Node>; 2]> {
        let node = |what, position| {
            if_any(self.locate(what, position, links.class).and_then(|cell| self.stand(links, what, cell)))
        };
        Ok([node("start", start)?, node("goal", goal)?])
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
