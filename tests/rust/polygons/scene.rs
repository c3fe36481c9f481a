//! Levels made from outlines, which are drawn in a frame of their own and then turned and shifted against the cells.

use super::*;

impl Outline {
    pub fn between([x0, x1]: [f32; 2], [z0, z1]: [f32; 2]) -> Self {
        Self::rectangle(Vec2::new(x0 + x1, z0 + z1) / 2.0, Vec2::new(x1 - x0, z1 - z0), 0.0)
    }

    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self { rounding: radius, ..Self::rectangle(center, Vec2::ZERO, 0.0) }
    }

    pub fn is_round(&self) -> bool {
        self.rounding > 0.0
    }

    /// As a feature's shape, 3 tall on flat ground.
    pub fn shape(&self) -> Shape {
        let center = on_the_ground(self.center) + Vec3::Y;
        if self.is_round() {
            Shape::Cylinder { center, radius: self.rounding, height: 3.0 }
        } else {
            Shape::Box { center, size: on_the_ground(2.0 * self.half).with_y(3.0), yaw: -self.along.to_angle() }
        }
    }

    /// As a solid between two heights.
    pub fn collider(&self, [bottom, top]: [f32; 2]) -> Collider<'static> {
        let geometry = if self.is_round() {
            Geometry::Cylinder { radius: self.rounding, height: top - bottom }
        } else {
            Geometry::Box(on_the_ground(2.0 * self.half).with_y(top - bottom))
        };
        let [x_axis, z_axis] = [self.along, self.along.perp()].map(on_the_ground);
        let origin = on_the_ground(self.center).with_y((bottom + top) / 2.0);
        Collider { transform: Transform { x_axis, y_axis: Vec3::Y, z_axis, origin }, ..Collider::new(geometry) }
    }
}

/// What an obstacle is made as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Wall,
    Blocker,
    /// There is no ground there.
    Drop,
}

pub struct Scene {
    turn: Vec2,
    shift: Vec2,
    pub scenery: Scenery,
    /// In the world, as are the obstacles, each with the heights that it lies between.
    pub solids: Vec<(Outline, [f32; 2])>,
    pub obstacles: Vec<(Outline, Kind)>,
}

impl Scene {
    pub fn new(degrees: f32, shift: Vec2) -> Self {
        let turn = Vec2::from_angle(degrees.to_radians());
        Self { turn, shift, scenery: Scenery::new(), solids: Vec::new(), obstacles: Vec::new() }
    }

    /// From the scene's frame to the world.
    pub fn at(&self, x: f32, y: f32, z: f32) -> Vec3 {
        on_the_ground(self.turn.rotate(Vec2::new(x, z)) + self.shift).with_y(y)
    }

    /// From the world to the scene's frame.
    pub fn own(&self, position: Vec3) -> Vec2 {
        (self.turn * Vec2::new(1.0, -1.0)).rotate(in_plan(position) - self.shift)
    }

    pub fn placed(&self, outline: Outline) -> Outline {
        Outline {
            center: self.turn.rotate(outline.center) + self.shift,
            along: self.turn.rotate(outline.along),
            ..outline
        }
    }

    /// One whose top can be walked on.
    pub fn add_solid(&mut self, outline: Outline, heights: [f32; 2]) {
        self.scenery.add(self.placed(outline).collider(heights)).unwrap();
        self.solids.push((self.placed(outline), heights));
    }

    pub fn add_ground(&mut self, x: [f32; 2], z: [f32; 2]) {
        self.add_solid(Outline::between(x, z), [-1.0, 0.0]);
    }

    pub fn add_obstacle(&mut self, outline: Outline, kind: Kind) {
        let outline = self.placed(outline);
        if kind == Kind::Wall {
            self.scenery.add(Collider { surface: None, ..outline.collider([-0.5, 3.0]) }).unwrap();
        }
        self.obstacles.push((outline, kind));
    }

    pub fn bake(&self, body: Body) -> Grid {
        let mut grid = Grid::for_bodies(&[body], Layout::default()).unwrap();
        grid.bake_scenery(&self.scenery, &BakeRequest::default()).unwrap();
        for (outline, _) in self.obstacles.iter().filter(|(_, kind)| *kind == Kind::Blocker) {
            grid.add(Area::blocker(outline.shape())).unwrap();
        }
        grid
    }
}
