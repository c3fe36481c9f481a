//! Line segments in plan.

use glam::DVec2;

use super::cell::Column;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Segment(pub DVec2, pub DVec2);

impl Segment {
    pub fn point(at: DVec2) -> Self {
        Self(at, at)
    }

    /// The four sides of a column.
    #[inline]
    pub fn around(column: Column) -> [Self; 4] {
        let [a, b, c, d] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| column.corner() + corner);
        [Self(a, b), Self(b, c), Self(c, d), Self(d, a)]
    }

    pub fn map(self, change: impl Fn(DVec2) -> DVec2) -> Self {
        Self(change(self.0), change(self.1))
    }

    /// The point at this share of the way.
    #[inline]
    pub fn at(self, share: f64) -> DVec2 {
        self.0.lerp(self.1, share)
    }

    pub fn middle(self) -> DVec2 {
        self.0.midpoint(self.1)
    }

    #[inline]
    pub fn distance_squared(self, point: DVec2) -> f64 {
        let (along, offset) = (self.1 - self.0, point - self.0);
        let share = (offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (offset - along * share).length_squared()
    }

    pub fn nearest_to(self, point: DVec2) -> DVec2 {
        let along = self.1 - self.0;
        self.0 + along * ((point - self.0).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The share of the way at which it crosses another, or misses an end of that by a hair.
    pub fn crossing(self, other: Self) -> Option<f64> {
        let own = self.1 - self.0;
        let others = other.1 - other.0;
        let offset = other.0 - self.0;
        let [share, other_share] =
            [offset.perp_dot(others), offset.perp_dot(own)].map(|area| area / own.perp_dot(others));
        ((0.0..=1.0).contains(&share) && (-0.01..=1.01).contains(&other_share)).then_some(share)
    }

    /// Whether it runs along the side of a cell, give or take the hair by which a bake may overhang.
    pub fn lies_on_a_side(self) -> bool {
        let side = (self.0 + 0.5).floor();
        (self.0 - side).abs().max((self.1 - side).abs()).min_element() < 0.06
    }

    /// Whether the two cross, or come within `margin` of each other.
    pub fn meets(self, other: Self, margin: f64) -> bool {
        self.distance_squared_to(other) <= margin * margin
    }

    pub fn distance_to(self, other: Self) -> f64 {
        self.distance_squared_to(other).sqrt()
    }

    fn distance_squared_to(self, other: Self) -> f64 {
        let parts = |line: Self, Self(a, b): Self| {
            let side = |point: DVec2| (line.1 - line.0).perp_dot(point - line.0);
            side(a) * side(b) < 0.0
        };
        let to_the_ends = |line: Self, Self(a, b): Self| line.distance_squared(a).min(line.distance_squared(b));
        if parts(self, other) && parts(other, self) {
            0.0
        } else {
            to_the_ends(self, other).min(to_the_ends(other, self))
        }
    }

    /// Its part whose x lies from `low` to `high`.
    pub fn within_x(self, low: f64, high: f64) -> Option<Self> {
        let Self(left, right) = if self.0.x <= self.1.x { self } else { Self(self.1, self.0) };
        if right.x < low || left.x > high {
            return None;
        }
        let at = |x: f64| left.lerp(right, (x - left.x) / (right.x - left.x));
        Some(Self(if left.x < low { at(low) } else { left }, if right.x > high { at(high) } else { right }))
    }

    /// The least and the greatest x at which a disc that is centred on the x axis touches it.
    pub fn met_by_disc(self, radius: f64) -> Option<[f64; 2]> {
        if self.0.y.min(self.1.y) >= radius || self.0.y.max(self.1.y) <= -radius {
            return None;
        }
        let (mut first, mut last) = (f64::INFINITY, f64::NEG_INFINITY);
        for end in [self.0, self.1].into_iter().filter(|end| end.y.abs() < radius) {
            let half_chord = (radius * radius - end.y * end.y).sqrt();
            first = first.min(end.x - half_chord);
            last = last.max(end.x + half_chord);
        }
        if self.0.y != self.1.y {
            let aside = (self.1 - self.0).perp().normalize() * radius;
            for Self(a, b) in [aside, -aside].map(|aside| self.map(|end| end + aside)) {
                if a.y * b.y <= 0.0 && a.y != b.y {
                    let x = a.x + (b.x - a.x) * a.y / (a.y - b.y);
                    first = first.min(x);
                    last = last.max(x);
                }
            }
        }
        (first <= last).then_some([first, last])
    }
}
