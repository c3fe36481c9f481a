//! How a swarm's save names floors: by slot and the number of a sheet, with a table of where those sheets lay. A grid
//! that was loaded or rebuilt may number its sheets otherwise.

use crate::grid::Node;
use crate::save::{Reader, Writer};
use crate::{Grid, Result};

pub(crate) fn save(grid: &Grid, writer: &mut Writer) {
    writer.list(grid.sheet_places());
}

/// For each sheet of the save, its number now, unless it is gone.
pub(crate) struct Floors(Vec<Option<u32>>);

impl Floors {
    pub fn load(grid: &Grid, reader: &mut Reader) -> Result<Self> {
        reader.list(|place| Ok(grid.sheet_at(place))).map(Self)
    }

    /// Those of a list that are still there.
    pub fn nodes(&self, saved: Vec<u32>) -> Vec<Node> {
        saved.into_iter().filter_map(|floor| self.node(floor)).collect()
    }

    pub fn node(&self, saved: u32) -> Option<Node> {
        self.0.get(Node(saved).sheet())?.map(|sheet| Node::new(sheet, Node(saved).slot()))
    }
}
