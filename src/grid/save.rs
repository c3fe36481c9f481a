//! Saving and loading a grid.

use super::{Grid, NavGraphs};
use crate::error::ensure;
use crate::level::{Level, OwnedLevel};
use crate::save::{Kind, Writer};
use crate::{Result, save};

impl Grid {
    /// Its terrain, features and options, as bytes that are the same on every platform.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::new(Kind::GRID);
        self.level.save(&mut writer)?;
        writer.finish()
    }

    /// The grid that was saved. It gives the same answers.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::of(save::read(bytes, Kind::GRID, Level::load)?)
    }

    /// Puts it back as it was saved. That is one edit, of the places that differ, so the indexes stay. The save must have
    /// the same cell size and diagonal rules.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let mut level = save::read(bytes, Kind::GRID, Level::load)?;
        let fixed = |level: &Level| {
            let options = level.rules.options;
            (
                options.cell_size,
                options.hexagons,
                options.diagonals,
                options.diagonal_counts_as_straight,
                level.is_for_bodies,
            )
        };
        ensure!(
            fixed(&level) == fixed(&self.level),
            "the save has another cell size, cell shape or diagonal rule; load it as a new grid"
        );
        ensure!(level.has_bodies_of(&self.level), "the save lacks some of the grid's bodies; load it as a new grid");
        let rest = |level: &Level| (level.rules.options, level.bodies.len(), level.is_side_view);
        if rest(&level) == rest(&self.level) {
            self.change(|change| change.become_like(&level))?;
            self.level.frame = level.frame;
            self.swap_tag_costs(level.tag_costs);
        } else {
            level.terrain = level.terrain.numbered_as(&self.level.terrain)?;
            let level = OwnedLevel::new(level);
            let nav_graphs = NavGraphs::new(&level)?;
            self.swap_level(level, nav_graphs);
        }
        Ok(())
    }
}
