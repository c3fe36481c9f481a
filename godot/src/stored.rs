//! A bake that is saved with the scene.

use godot::classes::file_access::CompressionMode;
use godot::prelude::*;
use wendway::{FeatureId, Grid, Result};

use crate::report::mistake;

/// A baked level. A grid that has one in `stored_bake` starts from it while its level is unchanged, and in the editor fills it
/// after each bake. Save it as a `.res` file to keep it out of the scene's text.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WendwayStoredBake {
    /// The length of a grid's save in four bytes, and then that save, compressed.
    #[export(storage)]
    pub data: PackedByteArray,
    /// Of the level that it was baked from, or 0 if that is not known.
    #[export(storage)]
    pub checksum: i64,
}

/// The data for a grid's save, less the features that the scene's nodes will add again.
pub fn pack(save: &[u8], features: &[FeatureId]) -> Result<Vec<u8>> {
    let mut grid = Grid::load(save)?;
    features.iter().for_each(|&id| drop(grid.remove(id)));
    let save = PackedByteArray::from(grid.save()?);
    let packed = save.compress(CompressionMode::ZSTD).or_else(|_| mistake("the bake could not be compressed"))?;
    Ok([&(save.len() as u32).to_le_bytes(), packed.as_slice()].concat())
}

pub fn unpack(data: &PackedByteArray) -> Result<Grid> {
    let length = data.as_slice().first_chunk().map(|&bytes| i32::from_le_bytes(bytes)).filter(|&length| length > 0);
    let save = length.and_then(|length| data.subarray(4..).decompress(length as usize, CompressionMode::ZSTD).ok());
    save.map_or_else(|| mistake("its stored bake is damaged"), |save| Grid::load(save.as_slice()))
}
