//! Saving and loading a grid.

use super::grid::Grid;
use super::network::Networks;
use crate::Result;
use crate::error::ensure;
use crate::grid::{Level, Terrain};
use crate::save::{self, Kind, Writer};

impl Grid {
    /// Its terrain, features and options, as bytes that are the same on every platform.
    pub fn save(&self) -> Result<Vec<u8>> {
        bytes_of(&self.level)
    }

    /// The grid that was saved. It gives the same answers at once, and gives them quickly once it is
    /// [prepared](Self::prepare).
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::of(save::read(bytes, Kind::GRID, |reader| Level::load(reader, &Terrain::default()))?)
    }

    /// Puts it back as it was saved. To whatever works on it, that is one large edit. The save must have the same cell
    /// size and diagonal rules.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let level = save::read(bytes, Kind::GRID, |reader| Level::load(reader, &self.level.terrain))?;
        let fixed = |level: &Level| {
            let options = level.rules.options;
            (options.cell_size, options.diagonals, options.diagonal_counts_as_straight, level.is_for_bodies)
        };
        ensure!(
            fixed(&level) == fixed(&self.level),
            "the save has another cell size or diagonal rule; load it as a new grid"
        );
        ensure!(level.has_bodies_of(&self.level), "the save lacks some of the grid's bodies; load it as a new grid");
        // A rollback seldom has an edit to undo, and then the links and indexes can stay.
        if bytes_of(&level)? != self.save()? {
            (self.networks, self.level) = (Networks::new(&level)?, level);
            self.revise_everything();
        }
        Ok(())
    }
}

fn bytes_of(level: &Level) -> Result<Vec<u8>> {
    let mut writer = Writer::new(Kind::GRID);
    level.save(&mut writer);
    writer.finish()
}
