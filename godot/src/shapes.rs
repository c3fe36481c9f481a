//! Features from the bounds of nodes.

use wendway::{ExtraFloor, Feature, Fence, FencePlace, Shape, Vec3};

/// A box in world space: its middle, and the ways from there to three of its faces.
pub type Bounds = (Vec3, [Vec3; 3]);

/// The upright box that these bounds come to, along the world's axes.
pub fn shape_of((center, [x, y, z]): Bounds) -> Shape {
    Shape::Box { center, size: 2.0 * Vec3::new(x.length(), y.length(), z.length()), yaw: libm::atan2f(-x.z, x.x) }
}

pub fn from_bounds(bounds @ (center, [x, y, z]): Bounds, is_fence: bool) -> Feature {
    let (foot, along) = (center - y, if x.length() > z.length() { x } else { z });
    if is_fence {
        Fence::new(FencePlace::Along(foot - along, foot + along)).into()
    } else {
        ExtraFloor::new(shape_of(bounds)).into()
    }
}

/// Shapes are given along the world's axes, and the grid wants them along its own.
pub fn turned_with(grid: &wendway::Grid, mut feature: Feature) -> Feature {
    let axis = grid.transform().x_axis;
    if let Feature::ExtraFloor(ExtraFloor { shape: Shape::Box { yaw, .. }, .. })
    | Feature::Area(wendway::Area { shape: Shape::Box { yaw, .. }, .. }) = &mut feature
    {
        *yaw -= libm::atan2f(-axis.z, axis.x);
    }
    feature
}

pub fn area(
    bounds @ (center, [x, y, z]): Bounds,
    is_round: bool,
    effect: wendway::Effect,
    lines: &mut crate::overlay::Lines,
) -> Feature {
    let colour = if effect == wendway::Effect::Block { crate::overlay::OBSTACLE } else { crate::overlay::HELPER_EDGE };
    [-y, y].into_iter().for_each(|lift| lines.rectangle(center + lift, [x, z], colour));
    let round = Shape::Cylinder { center, radius: x.length().min(z.length()), height: 2.0 * y.length() };
    wendway::Area { shape: if is_round { round } else { shape_of(bounds) }, effect, user_data: 0 }.into()
}
