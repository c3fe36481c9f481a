//! Features from the bounds of nodes.

use wendway::{Area, Breakable, Effect, ExtraFloor, Feature, Fence, FencePlace, Grid, Result, Shape, Surface, Vec3};

use crate::overlay::{self, Lines};

/// A box in world space: its middle, and the ways from there to three of its faces. A 2D one has no height.
pub type Bounds = (Vec3, [Vec3; 3]);

/// A feature as a node describes it, whatever grid it goes on.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Ready(Feature),
    Floor(Bounds, Surface),
    Vehicle(Bounds),
    Area { bounds: Bounds, is_round: bool, effect: Effect },
    Breakable(Box<Wish>, Breakable),
}

impl Wish {
    pub fn on(self, grid: &Grid) -> Result<Feature> {
        Ok(match self {
            Self::Ready(feature) => feature,
            Self::Breakable(wish, _) => wish.on(grid)?,
            Self::Floor(bounds, surface) => ExtraFloor { surface, ..ExtraFloor::new(box_on(grid, bounds)?) }.into(),
            Self::Vehicle(bounds) => ExtraFloor::vehicle(box_on(grid, bounds)?).into(),
            Self::Area { bounds, is_round, effect } => {
                let shape = match box_on(grid, bounds)? {
                    Shape::Box { center, size, .. } if is_round => {
                        Shape::Cylinder { center, radius: size.x.min(size.z) / 2.0, height: size.y }
                    }
                    shape => shape,
                };
                Area { shape, effect, user_data: 0 }.into()
            }
        })
    }

    pub fn with_breakable(self, breakable: Option<Breakable>) -> Self {
        match breakable {
            Some(breakable) => Self::Breakable(Box::new(self), breakable),
            None => self,
        }
    }

    pub fn breakable(&self) -> Option<Breakable> {
        if let Self::Breakable(_, breakable) = self { Some(*breakable) } else { None }
    }

    pub fn fence(from: Vec3, to: Vec3) -> Self {
        Self::Ready(Fence::new(FencePlace::Along(from, to)).into())
    }

    pub fn area(bounds @ (center, [x, y, z]): Bounds, is_round: bool, effect: Effect, lines: &mut Lines) -> Self {
        let colour = if effect == Effect::Block { overlay::OBSTACLE } else { overlay::HELPER_EDGE };
        [-y, y].into_iter().for_each(|lift| lines.rectangle(center + lift, [x, z], colour));
        Self::Area { bounds, is_round, effect }
    }
}

/// A 3D box stays upright however its node is tilted.
fn box_on(grid: &Grid, (center, axes @ [x, y, z]): Bounds) -> Result<Shape> {
    if y == Vec3::ZERO {
        return grid.box_around(center, axes);
    }
    let yaw = |axis: Vec3| libm::atan2f(-axis.z, axis.x);
    let size = 2.0 * Vec3::new(x.length(), y.length(), z.length());
    Ok(Shape::Box { center, size, yaw: yaw(x) - yaw(grid.transform().x_axis) })
}

/// One along the middle of something no thicker than a cell, and otherwise one along each side.
pub fn fences_of((center, [x, y, z]): Bounds, cell: f32) -> Vec<Wish> {
    let (foot, [along, across]) = (center - y, if x.length() > z.length() { [x, z] } else { [z, x] });
    if 2.0 * across.length() <= cell {
        return vec![Wish::fence(foot - along, foot + along)];
    }
    fences_along(&[foot + x + z, foot + x - z, foot - x - z, foot - x + z])
}

/// Round a closed outline.
pub fn fences_along(corners: &[Vec3]) -> Vec<Wish> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Wish::fence(from, to)).collect()
}
