//! Towns of blocks, each with a turned house and a turned crate, for the default body.

use std::f32::consts::PI;

use rand::RngExt;
use wendway::{Vec2, Vec3};

use crate::excess::Outline;
use crate::meshes::Triangles;
use crate::navmesh::Settings;

pub const BLOCK: u32 = 20;

/// The same body and cells, in tiles.
pub const FOR_RECAST: Settings = Settings {
    cell: 0.2,
    cell_height: 0.1,
    headroom: 18,
    climb: 3,
    radius: 2,
    tile: 256,
    nodes: 8192,
    snap: Vec3::new(1.0, 2.0, 1.0),
};

#[derive(Clone, Copy)]
pub struct Town {
    pub side: u32,
    pub has_hills: bool,
}

/// The places in a block that a character may be sent to.
#[derive(Clone, Copy)]
pub struct Block {
    pub crossroads: Vec3,
    pub roof: Vec3,
    pub crate_top: Vec3,
}

impl Town {
    pub fn flat(side: u32) -> Self {
        Self { side, has_hills: false }
    }

    /// Flat and on hills, with each of these sides, or with the one that `SIDE` names.
    pub fn of_sides(sides: &[u32]) -> Vec<Self> {
        let chosen = std::env::var("SIDE").ok().map(|side| [side.parse().expect("SIDE is a whole number")]);
        let sides = chosen.as_ref().map_or(sides, |side| side);
        sides.iter().flat_map(|&side| [false, true].map(|has_hills| Self { side, has_hills })).collect()
    }

    pub fn name(self) -> String {
        format!("town, {} wide, {}", self.side, if self.has_hills { "hills" } else { "flat" })
    }

    pub fn on_the_ground(self, point: Vec2) -> Vec3 {
        let height = if self.has_hills { 3.0 * (point.x / 17.0).sin() * (point.y / 23.0).cos() } else { 0.0 };
        Vec3::new(point.x, height, point.y)
    }

    /// The least corner of each square of that size.
    fn squares(self, size: u32) -> impl Iterator<Item = Vec2> {
        let count = self.side / size;
        (0..count * count).map(move |number| Vec2::new((number % count) as f32, (number / count) as f32) * size as f32)
    }

    /// Each with its height.
    fn buildings(self) -> impl Iterator<Item = (Outline, f32)> {
        let mut rng = crate::scene::rng();
        self.squares(BLOCK).flat_map(move |block| {
            let [width, depth, along] = [5.0..9.0, 5.0..9.0, 5.0..16.0].map(|range| rng.random_range(range));
            let house = Outline::rectangle(block + 11.0, Vec2::new(width, depth), rng.random_range(0.0..PI));
            let beside = Outline::rectangle(block + Vec2::new(3.5, along), Vec2::splat(1.5), rng.random_range(0.0..PI));
            [(house, 4.0), (beside, 0.9)]
        })
    }

    /// Row by row.
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let mut tops =
            self.buildings().map(move |(outline, height)| self.on_the_ground(outline.center) + Vec3::Y * height);
        self.squares(BLOCK).map_while(move |least| {
            Some(Block { crossroads: self.on_the_ground(least + 1.0), roof: tops.next()?, crate_top: tops.next()? })
        })
    }

    pub fn triangles(self) -> Triangles {
        const SUNK: f32 = 2.0;
        let mut triangles = Triangles::default();
        let size = if self.has_hills { 2 } else { BLOCK };
        for least in self.squares(size) {
            let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| least + corner * size as f32);
            triangles.add(corners.into_iter().map(|corner| self.on_the_ground(corner)), [0, 1, 2, 0, 2, 3]);
        }
        for (outline, height) in self.buildings() {
            triangles.add_box(|corner| {
                let aside = outline.along.rotate((2.0 * Vec2::new(corner.x, corner.z) - 1.0) * outline.half);
                self.on_the_ground(outline.center) + Vec3::new(aside.x, corner.y * (height + SUNK) - SUNK, aside.y)
            });
        }
        triangles
    }

    /// The buildings, and what lies beyond the four edges.
    pub fn obstacles(self) -> Vec<Outline> {
        let side = self.side as f32;
        let beyond =
            |way: Vec2| Outline::rectangle(side / 2.0 + way * (side / 2.0 + 0.5), Vec2::new(1.0, side), way.to_angle());
        let edges = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(beyond);
        self.buildings().map(|building| building.0).chain(edges).collect()
    }

    /// From a crossroads to another, at most five blocks off each way.
    pub fn trips(self, count: usize) -> Vec<[Vec3; 2]> {
        let (mut rng, blocks) = (crate::scene::rng(), (self.side / BLOCK) as i32);
        let crossroads =
            |block: [i32; 2]| self.on_the_ground(Vec2::from(block.map(|at| at as f32)) * BLOCK as f32 + 1.0);
        let trip = || {
            let from = [(); 2].map(|()| rng.random_range(0..blocks));
            [from, from.map(|at| (at + rng.random_range(-5..=5)).clamp(0, blocks - 1))].map(crossroads)
        };
        std::iter::repeat_with(trip).filter(|[from, to]| from != to).take(count).collect()
    }
}
