//! Telling a ground plane, which stands for endless ground, from a level that is merely large.

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use super::form::Form;
use super::{Piece, Role, outline};

/// A plane is vast if it is over so many cells wide both ways.
const VAST: f64 = 2048.0;

/// The same from the side, where a level is one row and a long one costs little.
const VAST_FROM_THE_SIDE: f64 = 65536.0;

/// Rounding may tilt a level plane by this much, or make it miss this share of its rectangle.
const ROUNDING: f64 = 1e-5;

impl Piece {
    /// Whether its top is a vast, level rectangle with no holes.
    pub(super) fn is_a_vast_plane(&self, to_grid: DAffine3, is_side_view: bool) -> bool {
        let axes = (to_grid * self.to_world).matrix3;
        let size = self.extent[1] - self.extent[0];
        let is_2d = matches!(self.form, Form::Polygon { .. } | Form::Stroke { .. });
        let is_level_and_over =
            |side: DVec3, least: f64| side.length() > least && side.y.abs() <= ROUNDING * side.length();
        if is_side_view {
            return is_level_and_over(axes.x_axis * size.x, VAST_FROM_THE_SIDE) && self.fills_its_rectangle();
        }
        // From above, a 2D shape is ground only if it is no wall.
        let is_ground = self.role != Role::Ladder && !(is_2d && self.role == Role::Solid);
        let sides = [axes.x_axis * size.x, axes.z_axis * if is_2d { size.y } else { size.z }];
        is_ground && sides.into_iter().all(|side| is_level_and_over(side, VAST)) && self.fills_its_rectangle()
    }

    fn fills_its_rectangle(&self) -> bool {
        let [min, max] = self.extent;
        let fills = |area: f64, size: DVec2| area >= (1.0 - ROUNDING) * size.element_product();
        match &self.form {
            Form::Box(_) => true,
            Form::Stroke { ends, .. } => ends[0].y == ends[1].y,
            Form::Polygon { corners, .. } => {
                fills(outline::doubled_area(corners.iter().copied()).abs() / 2.0, (max - min).xy())
            }
            Form::Triangles(model) if model.inset.is_none() => {
                let triangles =
                    model.facets.iter().map(|it| it.corners.map(|at| model.vertices[at as usize].as_dvec3()));
                let on_top = triangles.filter(|corners| corners.iter().all(|corner| corner.y == max.y));
                fills(on_top.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum(), (max - min).xz())
            }
            Form::Triangles(_) | Form::Round { .. } | Form::HeightMap(_) => false,
        }
    }
}
