//! Moving running timers to another grid.

use super::Deliveries;
use super::watch::Doubt;
use crate::error::ensure;
use crate::grid::{Lattice, Listener};
use crate::{Grid, MoverShape, Result};

impl Deliveries {
    /// Goes over to a grid that replaces its own, as one with another cell size does. Every delivery keeps its id, its
    /// places in the world and its timer, which follows the new ground as it would an edit. From then on, pass `to` to
    /// every call. It is refused if `to` lacks the body of a courier.
    pub fn move_to(&mut self, from: &Grid, to: &Grid) -> Result<()> {
        self.move_from(from.lattice(), to)
    }

    pub(crate) fn move_from(&mut self, old: Lattice, grid: &Grid) -> Result<()> {
        self.check_bodies(grid)?;
        for running in self.running.values_mut() {
            // The old grid may have been moved since the last step.
            let frame = std::mem::replace(&mut running.frame, *grid.frame());
            for place in running.destinations.iter_mut().chain([&mut running.package, &mut running.courier.position]) {
                *place = old.to_world(frame.to_grid(*place));
            }
            running.courier.free = grid.suited(running.courier.free);
            running.courier.carrying = grid.suited(running.courier.carrying);
            running.doubt = Doubt::Way;
        }
        self.edits = Default::default();
        self.edits.listener = Listener::behind(grid, Vec::new());
        Ok(())
    }

    fn check_bodies(&self, grid: &Grid) -> Result<()> {
        for (id, running) in self.running.iter() {
            for mover in [running.courier.free, running.courier.carrying] {
                let MoverShape::Body(body) = mover.shape else { continue };
                ensure!(
                    grid.body(body).is_ok(),
                    "the courier of delivery {id} has body {}, which the new grid lacks; add it first",
                    body.0
                );
            }
        }
        Ok(())
    }
}
