//! How the tiles of a tile set lie: as squares, diamonds or hexagons. Half-offset squares are neighbours as hexagons are.

use godot::classes::TileMapLayer;
use godot::classes::tile_set::{TileLayout, TileOffsetAxis, TileShape};
use wendway::{Hexagons, Result};

use super::colliders::outline;
use crate::prelude::*;

/// The distance between two rows of regular hexagons, over that between two in a row.
const ROW: f32 = 0.866_025_4;

pub(super) struct Lattice {
    /// What a cell's size along the grid's x and z comes to on the layer.
    pub sides: [Vector2; 2],
    pub hexagons: Option<Hexagons>,
    /// The corners of a tile, from its middle.
    pub corners: Vec<Vector2>,
}

impl Lattice {
    pub fn of(layer: &TileMapLayer) -> Result<Self> {
        let Some(tile_set) = layer.get_tile_set() else {
            return mistake(format!("{} has no tile set", layer.get_name()));
        };
        let size = tile_set.get_tile_size().to_vector2();
        let square = [Vector2::RIGHT * size, Vector2::DOWN * size];
        let of_sides = |sides| Self { sides, hexagons: None, corners: outline(sides).into() };
        let is_flat = tile_set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
        let (overlap, corners) = match tile_set.get_tile_shape() {
            TileShape::SQUARE => return Ok(of_sides(square)),
            TileShape::ISOMETRIC => return Ok(of_sides([size / 2.0, Vector2::new(-size.x, size.y) / 2.0])),
            TileShape::HEXAGON => (0.75, hexagon(size, is_flat).into()),
            _ => (1.0, outline(square).into()),
        };
        let mut sides = square;
        sides[usize::from(!is_flat)] *= overlap / ROW;
        let [in_rows, in_columns] = match tile_set.get_tile_layout() {
            TileLayout::STACKED => [Hexagons::OddRows, Hexagons::OddColumns],
            TileLayout::STACKED_OFFSET => [Hexagons::EvenRows, Hexagons::EvenColumns],
            _ => [Hexagons::AxialRows, Hexagons::AxialColumns],
        };
        Ok(Self { sides, hexagons: Some(if is_flat { in_columns } else { in_rows }), corners })
    }
}

fn hexagon(size: Vector2, is_flat: bool) -> [Vector2; 6] {
    let corners = [[0.0, -0.5], [0.5, -0.25], [0.5, 0.25], [0.0, 0.5], [-0.5, 0.25], [-0.5, -0.25]];
    corners
        .map(|[along, across]| size * if is_flat { Vector2::new(-across, along) } else { Vector2::new(along, across) })
}
