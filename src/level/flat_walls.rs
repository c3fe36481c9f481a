//! The walls of flat maps and height maps. Those store only floors, so a wall is a cell with nothing at or beneath it.

use super::Level;
use super::terrain::{GROUND, Span};
use crate::space::{Column, Height};

impl Span {
    /// Whether it is a floor or a pit of a flat map or a height map.
    pub fn is_flat(&self) -> bool {
        self.bottom == self.top && self.owner == GROUND && !self.attributes.is_baked()
    }
}

impl Level {
    /// The heights between which a column is a wall: from the lowest flat floor beside it, up to its own lowest span.
    pub fn flat_wall_in(&self, column: Column) -> Option<[Height; 2]> {
        let beside = self.rules.tiling().sides(column).flat_map(|dir| self.terrain.spans(column.step(dir)));
        let foot = beside.filter(|(_, span)| span.is_flat()).map(|(_, span)| span.top).min()?;
        let top = self.terrain.spans(column).map(|(_, span)| span.bottom).min().unwrap_or(Height::MAX);
        (foot < top).then_some([foot, top])
    }
}
