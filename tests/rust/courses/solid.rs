//! The boxes that a course is made of.

use wendway::{Role, Vec2, Vec3};

/// A box, turned about the vertical.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub middle: Vec2,
    pub half: Vec2,
    /// Where its own x axis points.
    pub along: Vec2,
    pub bottom: f32,
    pub top: f32,
    pub role: Role,
}

pub fn in_plan(position: Vec3) -> Vec2 {
    Vec2::new(position.x, position.z)
}

pub fn at_height(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

impl Solid {
    pub fn between([x0, x1]: [f32; 2], [bottom, top]: [f32; 2], [z0, z1]: [f32; 2]) -> Self {
        let (min, max) = (Vec2::new(x0, z0), Vec2::new(x1, z1));
        Self { middle: min.midpoint(max), half: (max - min) / 2.0, along: Vec2::X, bottom, top, role: Role::Solid }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Turned about the origin, so that the x axis points along `heading`, and then moved.
    pub fn placed(self, origin: Vec3, heading: Vec2) -> Self {
        Self {
            middle: in_plan(origin) + heading.rotate(self.middle),
            along: heading.rotate(self.along),
            bottom: self.bottom + origin.y,
            top: self.top + origin.y,
            ..self
        }
    }

    /// The point that is so far from its middle, along its own axes.
    pub fn point(&self, offset: Vec2) -> Vec2 {
        self.middle + self.along.rotate(offset)
    }

    pub fn nearest_to(&self, point: Vec2) -> Vec2 {
        self.point(self.offset_of(point).clamp(-self.half, self.half))
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        (self.offset_of(point).abs() - self.half).max(Vec2::ZERO).length()
    }

    fn offset_of(&self, point: Vec2) -> Vec2 {
        let offset = point - self.middle;
        Vec2::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    /// Whether it is solid anywhere between two heights.
    pub fn fills(&self, low: f32, high: f32) -> bool {
        self.role == Role::Solid && self.top > low && self.bottom < high
    }

    pub fn bears(&self) -> bool {
        self.role != Role::Ladder
    }
}
