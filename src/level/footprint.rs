//! Which columns and heights a [`Shape`] covers.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::Level;
use super::feature::{Area, Effect, Shape};
use crate::checksum::Checksum;
use crate::limits::{MAX_FEATURE_CELLS, MAX_LENGTH};
use crate::space::{Column, Height, Hexagons, Rect, Segment, Tiling, height_of};
use crate::{Result, check};

/// The share of a cell that a shape may overhang without covering it, so that a crate a hair off takes no second row.
const GRACE: f64 = 0.02;

/// A shape fixed to the grid. Lengths on the ground are world units, measured from the grid's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    pub rect: Rect,
    pub bottom: Height,
    pub top: Height,
    pub(super) center: DVec2,
    pub(super) cell_size: DVec2,
    pub(super) outline: Outline,
    pub(super) tiling: Tiling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outline {
    Box { half: DVec2, x_axis: DVec2 },
    Circle { radius: f64 },
}

impl Outline {
    /// For one whose middle is at `offset`.
    fn meets_hexagon(self, hexagons: Hexagons, offset: DVec2, inradius: f64) -> bool {
        match self {
            Outline::Circle { radius } => hexagons.nearest_within(offset, inradius).distance(offset) <= radius,
            Outline::Box { half, x_axis } => {
                hexagons.normals().into_iter().chain([x_axis, x_axis.perp()]).all(|axis| {
                    let own = half.x * x_axis.dot(axis).abs() + half.y * x_axis.perp().dot(axis).abs();
                    offset.dot(axis).abs() <= own + inradius * hexagons.reach_along(axis)
                })
            }
        }
    }

    fn reach(self) -> DVec2 {
        match self {
            Outline::Box { half, x_axis } => x_axis.abs() * half.x + x_axis.perp().abs() * half.y,
            Outline::Circle { radius } => DVec2::splat(radius),
        }
    }
}

impl Footprint {
    pub fn new(level: &Level, shape: &Shape) -> Result<Self> {
        Self::around(level.point("center", shape.center())?, level, shape)
    }

    /// With its middle at a point in grid space instead.
    pub fn around(center: DVec3, level: &Level, shape: &Shape) -> Result<Self> {
        let extent = |name, value| check::within(name, value, 0.0001..=MAX_LENGTH).map(f64::from);
        let (outline, height) = match *shape {
            Shape::Box { size, yaw, .. } => {
                let half = DVec2::new(extent("size.x", size.x)?, extent("size.z", size.z)?) / 2.0;
                let (sin, cos) = libm::sincos(check::within("yaw", yaw, -1e6..=1e6)?.into());
                (Outline::Box { half, x_axis: DVec2::new(cos, -sin) }, size.y)
            }
            Shape::Cylinder { radius, height, .. } => (Outline::Circle { radius: extent("radius", radius)? }, height),
        };
        let height = f64::from(check::within("the shape's height", height, 0.0..=MAX_LENGTH)?);
        let size = level.rules.cell_size;
        let reach = DVec3::new(outline.reach().x, height / 2.0, outline.reach().y) / size;
        let tiling = level.rules.tiling();
        let center = tiling.to_plane(center);
        let (min, max) = (center - reach, center + reach);
        let cells = (max.x - min.x).ceil() * (max.z - min.z).ceil();
        check::at_most("cells under one shape", cells as u64, MAX_FEATURE_CELLS)?;
        let mut rect = Rect::of(tiling.column_at(center.xz()));
        for corner in [min, min.with_x(max.x), min.with_z(max.z), max] {
            rect = rect.union(Rect::of(Level::cell_of("the shape's corner", tiling.to_grid(corner))?.column()));
        }
        // Rows of hexagons overlap, and every other one is shifted.
        let rect = rect.grown(tiling.0.is_some().into());
        let (bottom, top) = (height_of(min.y), height_of(max.y));
        Ok(Self { rect, bottom, top, center: center.xz() * size.xz(), cell_size: size.xz(), outline, tiling })
    }

    /// How far it goes from its middle along x and z.
    pub fn reach(&self) -> DVec2 {
        self.outline.reach()
    }

    pub fn center(&self) -> DVec2 {
        self.center
    }

    /// Either outline as a box with round corners: half its size, its x axis and the corners' radius.
    fn rounded(&self) -> (DVec2, DVec2, f64) {
        match self.outline {
            Outline::Box { half, x_axis } => (half, x_axis, 0.0),
            Outline::Circle { radius } => (DVec2::ZERO, DVec2::X, radius),
        }
    }

    /// From a point to the nearest that it covers.
    pub fn offset_from(&self, point: DVec2) -> DVec2 {
        let (half, x_axis, radius) = self.rounded();
        let own = DVec2::new(x_axis.dot(point - self.center), x_axis.perp_dot(point - self.center));
        let to_the_box = x_axis.rotate(own.clamp(-half, half) - own);
        to_the_box - to_the_box.clamp_length_max(radius)
    }

    /// The length of a line round it, so far out.
    pub fn perimeter(&self, out: f64) -> f64 {
        let (half, _, radius) = self.rounded();
        4.0 * half.element_sum() + TAU * (radius + out)
    }

    /// Points all round its outline, each with its normal. So far `out`, they lead at most `spacing` apart.
    pub fn spokes(&self, out: f64, spacing: f64) -> impl Iterator<Item = (DVec2, DVec2)> {
        let (center, (half, x_axis, radius)) = (self.center, self.rounded());
        let shares = move |length: f64| {
            let count = (length / spacing).ceil() as u32;
            (0..count).map(move |place| (f64::from(place) + 0.5) / f64::from(count))
        };
        let sides = [(x_axis, half), (x_axis.perp(), half.yx()), (-x_axis, half), (-x_axis.perp(), half.yx())];
        sides.into_iter().flat_map(move |(normal, half)| {
            let on_the_side = move |share: f64| center + normal.rotate(half * DVec2::new(1.0, 2.0 * share - 1.0));
            let round_the_corner = shares(FRAC_PI_2 * (radius + out)).map(move |share| {
                let (sin, cos) = libm::sincos(share * FRAC_PI_2);
                let turned = normal.rotate(DVec2::new(cos, sin));
                (on_the_side(1.0) + turned * radius, turned)
            });
            shares(2.0 * half.y).map(move |share| (on_the_side(share), normal)).chain(round_the_corner)
        })
    }

    /// The columns that an extra floor of this shape fills: those whose centres it holds, even on its very edge.
    pub fn floor_columns(&self) -> impl Iterator<Item = Column> {
        self.rect.columns().filter(|&column| self.holds(column))
    }

    /// Whether it holds a column's centre, or has its own there.
    pub fn holds(&self, column: Column) -> bool {
        self.reaches(column, GRACE) || column == self.middle()
    }

    /// Whether the shape meets the square of `margin` cells about the column's centre.
    fn reaches(&self, column: Column, margin: f64) -> bool {
        if !self.rect.contains(column) {
            return false;
        }
        let offset = self.tiling.middle(column) * self.cell_size - self.center;
        let square = self.cell_size * margin;
        if let Some(hexagons) = self.tiling.0 {
            return self.outline.meets_hexagon(hexagons, offset, square.x);
        }
        match self.outline {
            Outline::Circle { radius } => (offset.abs() - square).max(DVec2::ZERO).length() <= radius,
            Outline::Box { half, x_axis } => [DVec2::X, DVec2::Y, x_axis, x_axis.perp()].into_iter().all(|axis| {
                let own = half.x * x_axis.dot(axis).abs() + half.y * x_axis.perp().dot(axis).abs();
                offset.dot(axis).abs() <= own + square.dot(axis.abs())
            }),
        }
    }

    /// The column of the shape's middle, which even the smallest shape covers.
    pub fn middle(&self) -> Column {
        self.tiling.column_at(self.center / self.cell_size)
    }

    /// Its outline, as what lies within a radius in world units of some lines in grid space.
    pub fn outline(&self) -> (SmallVec<[Segment; 4]>, f64) {
        match self.outline {
            Outline::Circle { radius } => (smallvec![Segment::point(self.center / self.cell_size)], radius),
            Outline::Box { half, x_axis } => {
                let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
                let [a, b, c, d] =
                    corners.map(|signs| (self.center + x_axis.rotate(half * DVec2::from(signs))) / self.cell_size);
                (smallvec![Segment(a, b), Segment(b, c), Segment(c, d), Segment(d, a)], 0.0)
            }
        }
    }

    /// Whether it comes within so many world units of the line between two columns' middles.
    pub fn is_near(&self, ends: [Column; 2], range: f64) -> bool {
        let (lines, thickness) = self.outline();
        let in_the_world = |line: Segment| line.map(|end| end * self.cell_size);
        let path = in_the_world(Segment(ends[0].middle(), ends[1].middle()));
        ends.iter().any(|&end| self.meets(end))
            || lines.iter().any(|&line| path.distance_to(in_the_world(line)) < range + thickness)
    }

    /// A column in which it comes about nearest to another.
    pub fn column_toward(&self, other: Column) -> Column {
        let offset = other.middle() * self.cell_size - self.center;
        let inset = self.cell_size.min_element() / 4.0;
        let nearest = match self.outline {
            Outline::Circle { radius } => offset.clamp_length_max((radius - inset).max(0.0)),
            Outline::Box { half, x_axis } => {
                let half = (half - inset).max(DVec2::ZERO);
                x_axis.rotate(DVec2::new(x_axis.dot(offset), x_axis.perp_dot(offset)).clamp(-half, half))
            }
        };
        Column::holding((self.center + nearest) / self.cell_size)
    }

    /// Whether an area of this shape acts on a floor.
    pub fn covers(&self, column: Column, floor: Height, headroom: Height) -> bool {
        self.is_level_with(floor, headroom) && self.meets(column)
    }

    /// Whether it would act on a floor of this height.
    pub fn is_level_with(&self, floor: Height, headroom: Height) -> bool {
        // A shape that rests on the floor acts on it; one that the floor rests on does not.
        let grace = height_of(GRACE).min(headroom / 2);
        let is_flat = self.top - self.bottom <= grace;
        let reaches_up = if is_flat { self.top >= floor - grace } else { self.top > floor + grace };
        reaches_up && self.bottom < floor + headroom - grace
    }

    /// Whether an area of this shape reaches into a column.
    pub fn meets(&self, column: Column) -> bool {
        self.reaches(column, 0.5 - GRACE) || column == self.middle()
    }

    /// Whether areas of both shapes surely act on the same floors. Large ones are not looked at.
    pub fn covers_the_same(&self, other: &Self) -> bool {
        let rect = self.rect.union(other.rect);
        (self.bottom, self.top) == (other.bottom, other.top)
            && rect.area() <= 64
            && rect.columns().all(|column| self.meets(column) == other.meets(column))
    }

    pub fn checksum(&self) -> Checksum {
        let sum = Checksum::default().ints([self.bottom, self.top]).floats(self.center.to_array());
        match self.outline {
            Outline::Box { half, x_axis } => sum.floats([half.x, half.y, x_axis.x, x_axis.y]),
            Outline::Circle { radius } => sum.floats([radius]),
        }
    }
}

impl Level {
    /// Whether some mover minds an area's true outline, and not just the columns that it covers.
    pub(super) fn is_exact(&self, area: &Area) -> bool {
        area.effect == Effect::Block && !self.bodies.is_empty()
    }
}
