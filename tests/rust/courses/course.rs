//! A level of boxes, and the grid that is made of it.

use wendway::*;

use super::solid::{Solid, at_height};

/// How a course is given to the library.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    /// Floors at many heights on a default grid, to which the body is added.
    Tiles,
    /// Unit blocks, on a grid for the body with cells of that size.
    Blocks,
    /// Baked from boxes that lie along the axes.
    Baked,
    /// Baked from boxes at any angle.
    Turned,
    /// Baked from the side. It is played at z = 0.
    Side,
}

impl Ground {
    /// Whether its boxes are whole cells in plan.
    pub fn is_of_cells(self) -> bool {
        matches!(self, Self::Tiles | Self::Blocks)
    }
}

pub struct Course {
    pub ground: Ground,
    pub body: Body,
    pub solids: Vec<Solid>,
}

impl Course {
    /// It runs as fast as it leaps.
    pub fn mover(&self) -> Mover {
        Mover::at(Speed::new(self.body.run_speed).unwrap()).with_body(BodyId(1))
    }

    pub fn grid(&self) -> Grid {
        let for_the_body = |layout| Grid::for_bodies(&[self.body], layout).unwrap();
        match self.ground {
            Ground::Tiles => self.lay_tiles(),
            Ground::Blocks => self.stack_blocks(for_the_body(Layout { cell_size: Some(1.0), ..Layout::default() })),
            ground => self.bake(for_the_body(Layout::default().with_side_view(ground == Ground::Side))),
        }
    }

    /// No two boxes may share a column.
    fn lay_tiles(&self) -> Grid {
        let mut grid = Grid::new(GridOptions::default()).unwrap();
        for solid in &self.solids {
            for (x, z) in columns_of(solid) {
                let (cell, lift) = (Cell::new(x, solid.top.floor() as i32, z), solid.top - solid.top.floor());
                grid.edit(Edit::SetFloor { cell, lift, surface: Surface::PLAIN }).unwrap();
            }
        }
        grid.add_body(self.body).unwrap();
        grid
    }

    fn stack_blocks(&self, mut grid: Grid) -> Grid {
        for solid in &self.solids {
            for (x, z) in columns_of(solid) {
                for y in solid.bottom.round() as i32..solid.top.round() as i32 {
                    grid.edit(Edit::SetBlock(Cell::new(x, y, z), Some(Surface::PLAIN))).unwrap();
                }
            }
        }
        grid
    }

    fn bake(&self, mut grid: Grid) -> Grid {
        let mut scenery = Scenery::new();
        for solid in &self.solids {
            let [x_axis, z_axis] = [solid.along, solid.along.perp()].map(|axis| at_height(axis, 0.0));
            let origin = at_height(solid.middle, solid.bottom.midpoint(solid.top));
            let transform = Transform { x_axis, y_axis: Vec3::Y, z_axis, origin };
            let geometry = Geometry::Box(at_height(2.0 * solid.half, solid.top - solid.bottom));
            scenery.add(Collider { transform, ..Collider::new(geometry) }.with_role(solid.role)).unwrap();
        }
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        grid
    }
}

fn columns_of(solid: &Solid) -> impl Iterator<Item = (i32, i32)> {
    let half = solid.along.rotate(solid.half).abs();
    let [min, max] = [solid.middle - half, solid.middle + half].map(|corner| corner.round().as_ivec2());
    (min.x..max.x).flat_map(move |x| (min.y..max.y).map(move |z| (x, z)))
}
