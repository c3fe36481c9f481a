//! Positions in the *plane*: the grid's x and z in world units, before its transform. Discs stay round there even if cells
//! are not square.

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3Swizzles};

use crate::level::{Class, Node};
use crate::limits::MAX_COORDINATE;
use crate::links::Links;
use crate::space::{Column, Height, cells_of};

/// A floor's middle and a short offset, so that it is as precise far from the origin as near it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlanePosition {
    /// In half cells, as a body of even size stands on the corner between four.
    pub middle: IVec2,
    pub inside: Vec2,
}

/// Half a cell, in world units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Half(pub Vec2);

impl Half {
    pub fn of(cell_size: DVec3) -> Self {
        Self((cell_size.xz() / 2.0).as_vec2())
    }

    /// A cell's shorter side.
    #[inline]
    pub fn cell(self) -> f32 {
        2.0 * self.0.min_element()
    }
}

impl PlanePosition {
    fn middle_of(column: Column, class: Class) -> IVec2 {
        2 * IVec2::new(column.x, column.z) + 2 - class.size % 2
    }

    #[inline]
    pub fn over(column: Column, class: Class) -> Self {
        Self { middle: Self::middle_of(column, class), inside: Vec2::ZERO }
    }

    #[inline]
    pub fn on(links: &Links, node: Node) -> Self {
        Self::over(links.column(node), links.class)
    }

    /// The place of a body whose own cell's share lies at `anchor` in grid space, held within the limits.
    pub fn at(anchor: DVec3, class: Class, half: Half) -> Self {
        let limit = DVec3::splat(MAX_COORDINATE.into());
        let anchor = anchor.clamp(-limit, limit + 0.999);
        let inside = (anchor.xz() - anchor.xz().floor() - 0.5).as_vec2() * 2.0 * half.0;
        Self { middle: Self::middle_of(Column::under(anchor), class), inside }
    }

    /// The inverse of [`over`](Self::over).
    #[inline]
    pub fn column(self) -> Column {
        Column { x: (self.middle.x - 1) >> 1, z: (self.middle.y - 1) >> 1 }
    }

    /// From here to `other`.
    #[inline]
    pub fn to(self, other: Self, half: Half) -> Vec2 {
        (other.middle - self.middle).as_vec2() * half.0 + (other.inside - self.inside)
    }

    /// The middle of the body, in cells.
    #[inline]
    pub fn in_cells(self, half: Half) -> DVec2 {
        (self.middle.as_dvec2() + (self.inside / half.0).as_dvec2()) / 2.0
    }

    /// At a height, in world units along the grid's axes.
    pub fn place(self, height: Height, cell_size: DVec3) -> DVec3 {
        let flat = self.in_cells(Half::of(cell_size));
        DVec3::new(flat.x, cells_of(height), flat.y) * cell_size
    }

    /// The inverse of [`at`](Self::at), without the height.
    pub fn anchor(self, class: Class, half: Half) -> DVec2 {
        self.in_cells(half) - class.center_offset()
    }

    /// The nearest place on a floor.
    pub fn moved_onto(self, links: &Links, node: Node, half: Half) -> Self {
        let floor = Self::on(links, node);
        Self { inside: floor.to(self, half).clamp(-0.998 * half.0, 0.998 * half.0), ..floor }
    }
}

/// For magnitudes below 2²². A cast takes four times as long, as it must saturate.
#[inline(always)]
pub(crate) fn nearest_integer(value: f32) -> i32 {
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()).cast_signed()
}
