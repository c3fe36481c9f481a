//! Obstacles in plan, worked out from their own formulas. It shares nothing with the library.

use wendway::{Vec2, Vec3};

/// A turned rectangle, grown by `rounding`. A disc is a rectangle of no size.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub center: Vec2,
    /// Where its own x axis points.
    pub along: Vec2,
    pub half: Vec2,
    pub rounding: f32,
}

pub fn in_plan(position: Vec3) -> Vec2 {
    Vec2::new(position.x, position.z)
}

impl Outline {
    pub fn rectangle(center: Vec2, size: Vec2, angle: f32) -> Self {
        Self { center, along: Vec2::from_angle(angle), half: size / 2.0, rounding: 0.0 }
    }

    /// The corners of the rectangle. The first lies toward its own +x and +z, and they go round from x to z.
    pub fn corners(&self) -> [Vec2; 4] {
        let signs = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
        signs.map(|signs| self.center + self.along.rotate(self.half * Vec2::from(signs)))
    }

    fn own(&self, point: Vec2) -> Vec2 {
        let offset = point - self.center;
        Vec2::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    /// From the nearest point of the rectangle to `point`.
    pub fn offset_to(&self, point: Vec2) -> Vec2 {
        let own = self.own(point);
        self.along.rotate(own - own.clamp(-self.half, self.half))
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.offset_to(point).length() - self.rounding
    }

    pub fn distance_to_line(&self, line: [Vec2; 2]) -> f32 {
        if self.is_crossed_by(line) {
            return -self.rounding;
        }
        let from_ends = line.map(|end| self.offset_to(end).length());
        let from_corners = self.corners().map(|corner| distance_from_line(corner, line));
        from_ends.into_iter().chain(from_corners).fold(f32::MAX, f32::min) - self.rounding
    }

    /// Whether no axis separates the line from the rectangle.
    fn is_crossed_by(&self, line: [Vec2; 2]) -> bool {
        let [from, to] = line.map(|end| self.own(end));
        let across = (to - from).perp();
        from.min(to).cmple(self.half).all()
            && from.max(to).cmpge(-self.half).all()
            && across.dot(from).abs() <= across.abs().dot(self.half)
    }
}

fn distance_from_line(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    point.distance(from + (to - from) * share.clamp(0.0, 1.0))
}
