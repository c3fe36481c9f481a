//! The columns that have been laid and not cleared since, walls and all. The rest of the world is not loaded.

use rustc_hash::FxHashMap;

use super::layer::Slots;
use crate::Result;
use crate::checksum::Checksum;
use crate::memory::{TryRoom, map_bytes};
use crate::space::{Column, Tile};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Coverage {
    /// The tiles that are laid throughout, by squares of 16 × 16 tiles.
    pub(super) whole: FxHashMap<Tile, Slots>,
    pub(super) partial: FxHashMap<Tile, Slots>,
}

/// A tile stands to its square as a column does to its tile.
fn as_a_column(Tile { x, z }: Tile) -> Column {
    Column { x, z }
}

impl Coverage {
    pub fn of(&self, tile: Tile) -> Slots {
        let place = as_a_column(tile);
        let is_whole = self.whole.get(&place.tile()).is_some_and(|tiles| tiles.has(place.slot()));
        if is_whole { Slots::ALL } else { self.partial.get(&tile).copied().unwrap_or_default() }
    }

    pub fn has(&self, column: Column) -> bool {
        self.of(column.tile()).has(column.slot())
    }

    /// Those with any column laid, in no particular order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let places = self.whole.iter().flat_map(|(square, tiles)| tiles.iter().map(|slot| square.column(slot)));
        places.map(|Column { x, z }| Tile { x, z }).chain(self.partial.keys().copied())
    }

    /// Comes before [`set`](Self::set).
    pub fn make_room(&mut self) -> Result<()> {
        self.whole.make_room(1).and_then(|()| self.partial.make_room(1))
    }

    pub fn set(&mut self, tile: Tile, columns: Slots) {
        let put = |map: &mut FxHashMap<Tile, Slots>, key, slots: Slots| {
            if slots.is_empty() {
                map.remove(&key)
            } else {
                map.insert(key, slots)
            };
        };
        let (place, is_whole) = (as_a_column(tile), columns == Slots::ALL);
        let mut tiles = self.whole.get(&place.tile()).copied().unwrap_or_default();
        tiles.set(place.slot(), is_whole);
        put(&mut self.whole, place.tile(), tiles);
        put(&mut self.partial, tile, if is_whole { Slots::default() } else { columns });
    }

    pub fn checksum(&self) -> Checksum {
        let sum = |(tile, slots): (&Tile, &Slots)| {
            slots.0.into_iter().fold(Checksum::default().ints([tile.x, tile.z]), Checksum::word)
        };
        Checksum::default().set(self.whole.iter().map(sum)).set(self.partial.iter().map(sum))
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.whole) + map_bytes(&self.partial)
    }
}
