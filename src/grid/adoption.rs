//! What a game needs when one grid takes the place of another.

use glam::{DVec3, Vec3};

use super::Grid;
use crate::level::FeatureSet;
use crate::space::Frame;
use crate::{FeatureId, Mover, Result};

/// How the cells of a grid lie in the world: all that a system needs to know of the grid that it leaves.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    frame: Frame,
    pub cell_size: DVec3,
}

impl Lattice {
    pub fn to_world(self, point: DVec3) -> Vec3 {
        self.frame.to_world(point)
    }

    /// The same place in another grid's space.
    pub fn point_on(self, grid: &Grid, point: DVec3) -> DVec3 {
        grid.frame().to_grid(self.to_world(point))
    }
}

impl Grid {
    /// Takes on the features, breakables and tag costs of a grid that it is to replace. Each feature keeps its id and its
    /// place in the world. Gives those that are left out, as the cells differ and there is no floor for them. It must
    /// have no features of its own.
    pub fn adopt_features(&mut self, other: &Grid) -> Result<Vec<FeatureId>> {
        self.adopt(other.feature_set()?)
    }

    pub(crate) fn feature_set(&self) -> Result<FeatureSet> {
        FeatureSet::of(&self.level)
    }

    pub(crate) fn adopt(&mut self, features: FeatureSet) -> Result<Vec<FeatureId>> {
        let lost = self.change(|change| change.adopt(&features))?;
        self.swap_tag_costs(features.tag_costs);
        Ok(lost)
    }

    pub(crate) fn lattice(&self) -> Lattice {
        Lattice { frame: self.level.frame, cell_size: self.level.rules.cell_size }
    }

    /// The mover of another grid. A square of a size that this one does not have becomes the default mover.
    pub(crate) fn suited(&self, mover: Mover) -> Mover {
        match self.class_of(&mover) {
            Ok(_) => mover,
            Err(_) => Mover { barred: mover.barred, keys: mover.keys, ..Mover::at(mover.speed) },
        }
    }
}
