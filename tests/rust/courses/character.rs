//! A plain character controller: a cylinder that falls, climbs steps and slides along boxes. It knows nothing of the grid.

use wendway::{Body, Footing, Role, Vec3};

use super::solid::{Solid, at_height, in_plan};

/// Overlaps less deep than this do not count.
const SKIN: f32 = 0.001;

/// It slips off an edge that lies no farther under it than this.
const RIM: f32 = 0.005;

/// Its head may overlap a roof by so much, as the heights of a grid are rounded.
const HAIR: f32 = 0.02;

pub struct Character {
    body: Body,
    /// Of its feet.
    pub position: Vec3,
    climb: f32,
    is_grounded: bool,
    /// The highest that it has been since it last stood or was carried.
    peak: f32,
    pub longest_fall: f32,
}

impl Character {
    /// It stands on the ground there, or on the highest step under its rim.
    pub fn new(body: Body, position: Vec3) -> Self {
        Self { body, position, climb: 0.0, is_grounded: true, peak: position.y, longest_fall: 0.0 }
    }

    pub fn footing(&self) -> Footing {
        if self.is_grounded { Footing::Grounded } else { Footing::Airborne }
    }

    /// It takes the level part of a velocity. If that overrides gravity it takes it all, and goes down through one-way
    /// platforms.
    pub fn step(&mut self, solids: &[Solid], velocity: Vec3, overrides_gravity: bool, seconds: f32) {
        let reach = self.body.radius + velocity.length() * seconds;
        let is_near = |solid: &&Solid| solid.bears() && solid.distance_to(in_plan(self.position)) < 2.0 * reach;
        let near: Vec<_> = solids.iter().filter(is_near).copied().collect();
        let climb = if overrides_gravity { velocity.y } else { self.climb };
        let rise = (climb - if overrides_gravity { 0.0 } else { self.body.gravity * seconds / 2.0 }) * seconds;
        self.climb = climb - self.body.gravity * seconds;
        // In small parts, so that it passes through nothing and is pushed out on the right side.
        let parts = (reach / self.body.radius * 4.0 - 3.0).ceil();
        for _ in 0..parts as u32 {
            self.slide(&near, velocity.with_y(0.0) * seconds / parts);
            self.rise(&near, rise / parts, overrides_gravity);
        }
        self.peak = if overrides_gravity { self.position.y } else { self.peak.max(self.position.y) };
        self.longest_fall = self.longest_fall.max(self.peak - self.position.y);
        if self.is_grounded {
            self.peak = self.position.y;
        }
    }

    /// What is no higher than this is stepped on.
    fn knees(&self) -> f32 {
        self.position.y + SKIN + if self.is_grounded { self.body.step_height } else { 0.0 }
    }

    fn slide(&mut self, solids: &[Solid], way: Vec3) {
        let mut middle = in_plan(self.position + way);
        // On stairs its head is as high as a capsule's, which sinks between the steps.
        let is_trodden = |it: &&Solid| self.is_grounded && it.top <= self.knees() && it.distance_to(middle) == 0.0;
        let tread = solids.iter().filter(is_trodden).map(|solid| solid.top).reduce(f32::max);
        let feet = tread.filter(|top| self.position.y - top <= 2.0 * self.body.step_height).unwrap_or(self.position.y);
        let (knees, head) = (self.knees(), feet.min(self.position.y) + self.body.height - HAIR);
        for _ in 0..3 {
            for solid in solids.iter().filter(|solid| solid.fills(knees, head)) {
                let away = middle - solid.nearest_to(middle);
                middle += away.normalize_or_zero() * (self.body.radius - away.length()).max(0.0);
            }
        }
        self.position = at_height(middle, self.position.y);
    }

    fn rise(&mut self, solids: &[Solid], rise: f32, is_carried: bool) {
        let (feet, knees) = (self.position.y, self.knees());
        let (mut floor, mut roof) = (f32::MIN, f32::MAX);
        for solid in solids.iter().filter(|solid| solid.distance_to(in_plan(self.position)) < self.body.radius - RIM) {
            let is_passed = solid.role == Role::OneWay && is_carried && (rise < 0.0 || solid.top > feet + SKIN);
            if solid.top <= knees && !is_passed {
                floor = floor.max(solid.top);
            } else if solid.role == Role::Solid && solid.bottom > knees {
                roof = roof.min(solid.bottom - self.body.height);
            }
        }
        let mut height = feet + rise;
        if height > roof {
            height = roof.max(feet);
            self.climb = self.climb.min(0.0);
        }
        let keeps_to_the_ground = self.is_grounded && !is_carried && feet - floor <= self.body.step_height + SKIN;
        self.is_grounded = height <= floor || keeps_to_the_ground;
        if self.is_grounded {
            height = floor;
            self.climb = if is_carried { self.climb } else { 0.0 };
        }
        self.position.y = height;
    }
}
