//! One triangle of a bake, in grid space.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Recipe;
use crate::level::{FloorAttributes, Marks, Surface, half_degrees};

/// A triangle no wider than this, in cells, has no area but for rounding.
const SLIVER: f64 = 1e-4;

/// A triangle whose normal has less upward part than this is only a wall, neither a floor nor a ceiling.
const LEAST_TILT: f64 = 0.05;

/// Which way `(b - a) × (c - a)` points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Winding {
    Outward,
    Inward,
    /// The triangle bounds no solid, and both its sides count.
    TwoSided,
}

impl Winding {
    pub fn mirrored(self, mirrors: bool) -> Self {
        match (self, mirrors) {
            (Self::Outward, true) => Self::Inward,
            (Self::Inward, true) => Self::Outward,
            _ => self,
        }
    }
}

/// Names triangles that hang together, as those of one box do.
pub(crate) type Shell = u32;

/// All that there is to a triangle but its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finish {
    pub surface: Option<Surface>,
    pub shell: Shell,
    pub winding: Winding,
    /// Without its slope.
    pub attributes: FloorAttributes,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    /// The upward part of its outward normal in the world.
    pub upness: f64,
    pub is_steep: bool,
    pub finish: Finish,
}

impl Face {
    /// `None` if it has no area.
    pub fn new(mut corners: [DVec3; 3], mut finish: Finish, recipe: &Recipe) -> Option<Self> {
        // Rotated so that rounding ignores which corner came first.
        let least = (0..3).reduce(|a, b| if corners[b].to_array() < corners[a].to_array() { b } else { a });
        corners.rotate_left(least.unwrap_or(0));
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        if normal.length_squared() <= SLIVER * SLIVER * longest {
            return None;
        }
        let tilt = (normal / recipe.cell_size).normalize().y;
        let upness = match finish.winding {
            Winding::Outward => tilt,
            Winding::Inward => -tilt,
            Winding::TwoSided => tilt.abs(),
        };
        finish.attributes.marks |= Marks::BAKED;
        if (LEAST_TILT..1.0).contains(&upness) {
            finish.attributes.slope = half_degrees(libm::acos(upness).to_degrees());
        }
        // A navmesh has been judged already, and spans stairs with slopes of its own.
        let is_steep = upness.abs() < recipe.least_upness && !finish.attributes.marks.contains(Marks::NAVMESH);
        Some(Self { corners, normal, upness, is_steep, finish })
    }

    pub fn is_upright(&self) -> bool {
        self.upness.abs() < LEAST_TILT
    }

    pub fn faces_up(&self) -> bool {
        self.upness >= LEAST_TILT
    }

    pub fn is_walkable(&self) -> bool {
        self.faces_up() && !self.is_steep && self.finish.surface.is_some()
    }

    /// Whether it stops a body that comes at it from the side.
    pub fn is_a_wall(&self) -> bool {
        self.is_steep && !self.finish.attributes.is_one_way()
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        let [a, b, c] = self.corners;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// The height of its plane.
    #[inline]
    pub fn y_at(&self, point: DVec2) -> f64 {
        self.corners[0].y - self.normal.xz().dot(point - self.corners[0].xz()) / self.normal.y
    }

    /// Whether a point lies under it or on its edge, in plan.
    #[inline]
    pub fn covers(&self, point: DVec2) -> bool {
        let [a, b, c] = self.corners.map(|corner| corner.xz() - point);
        let turn = -self.normal.y.signum();
        [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)].into_iter().all(|area| area * turn >= -1e-9)
    }
}
