//! Moving points of interest and real traffic to another grid.

use std::collections::BTreeMap;

use glam::DVec3;

use super::{DesirePaths, TRAFFIC_BYTES};
use crate::error::ensure;
use crate::grid::Lattice;
use crate::limits::MAX_WEIGHT;
use crate::{Cell, Grid, MoverShape, Result};

impl DesirePaths {
    /// Goes over to a grid that replaces its own, as one with another cell size does. Points keep their ids, and they and
    /// real traffic their places in the world. From then on, pass `to` to every call. It is refused if `to` lacks
    /// the body of their mover.
    pub fn move_to(&mut self, from: &Grid, to: &Grid) -> Result<()> {
        self.move_from(from.lattice(), to)
    }

    pub(crate) fn move_from(&mut self, old: Lattice, grid: &Grid) -> Result<()> {
        if let MoverShape::Body(body) = self.options.mover.shape {
            ensure!(
                grid.body(body).is_ok(),
                "the paths' mover has body {}, which the new grid lacks; add it first",
                body.0
            );
        }
        let moved = |cell: Cell| {
            // The floor is somewhere in the cell's height, so it is looked for from the top.
            let top = old.point_on(grid, DVec3::new(cell.x.into(), cell.y.into(), cell.z.into()) + NEAR_THE_TOP);
            grid.cell_under(top).map_or_else(|| grid.cell_at(grid.frame().to_world(top)), Ok)
        };
        self.points.iter().try_for_each(|(_, point)| moved(point.cell).map(drop))?;
        crate::memory::probe(TRAFFIC_BYTES * self.traffic.len())?;
        let mut traffic = BTreeMap::<Cell, f32>::new();
        for (&cell, &amount) in &self.traffic {
            let sum = traffic.entry(moved(cell)?).or_default();
            *sum = (*sum + amount).min(MAX_WEIGHT);
        }
        for point in self.points.values_mut() {
            point.cell = moved(point.cell)?;
        }
        self.traffic = traffic;
        self.options.mover = grid.suited(self.options.mover);
        self.heat = Default::default();
        Ok(())
    }
}

const NEAR_THE_TOP: DVec3 = DVec3::new(0.5, 0.99, 0.5);
