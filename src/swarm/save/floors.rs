//! How a swarm's save names floors: by slot and the number of a sheet, with a table of where those sheets lay. A grid
//! that was loaded or rebuilt may number its sheets otherwise.

use crate::Result;
use crate::grid::{Node, SheetPlaceRecord, Terrain, Tile};
use crate::save::{Reader, Writer};

pub(super) fn save(terrain: &Terrain, writer: &mut Writer) {
    writer.list((0..terrain.sheet_count()).map(|sheet| terrain.save_place(sheet)));
}

/// For each sheet of the save, its number now, unless it is gone.
pub(super) struct Floors(Vec<Option<u32>>);

impl Floors {
    pub fn load(terrain: &Terrain, reader: &mut Reader) -> Result<Self> {
        reader.list(|(x, z, deck): SheetPlaceRecord| Ok(terrain.sheet_on(Tile { x, z }, deck))).map(Self)
    }

    pub fn node(&self, saved: u32) -> Option<Node> {
        self.0.get(Node(saved).sheet())?.map(|sheet| Node::new(sheet, Node(saved).slot()))
    }
}
