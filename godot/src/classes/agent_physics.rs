//! What an agent makes of how Godot's physics moves its character.

use super::agent::{AgentClass, footing_of};
use super::*;

impl AgentClass {
    /// A 2D grid may have guessed its view wrongly.
    pub(super) fn watch_for_gravity(&mut self, velocity: Point) {
        if DIMENSION == "3D" {
            return;
        }

        let is_airborne = footing_of(self.character) == ww::Footing::Airborne;
        let is_left_to_fall = self.steering.is_some_and(|steering| !steering.overrides_gravity);
        let seconds = self.base().get_physics_process_delta_time() as f32;
        let seen = self.gravity.see(velocity.y, is_airborne && is_left_to_fall, project_gravity(), seconds);
        if let Some(acts) = seen.filter(|&acts| acts != self.up.is_some() && (acts || !self.has_stood))
            && let Ok(mut grid) = self.grid()
        {
            grid.bind_mut().hear_of_gravity(acts);
        }
    }

    /// Seen from above, has a character that has caught on a corner go round it.
    pub(super) fn get_round_corners(&mut self, steering: &mut ww::Steering) {
        let is_walking = self.up.is_none() && steering.helper_edge.is_none();
        let character = self.character.and_then(crate::survey::node_in_the_tree).filter(|_| is_walking);
        let (Some([contact, normal]), Some(figure), Some(alone)) =
            (character.and_then(wall_against), self.figure, &self.alone)
        else {
            return;
        };
        let route =
            alone.follower.object.route().points().iter().skip(steering.next_point).take(8).map(|point| point.position);
        let reach = for_routes(figure.build, false).radius;
        if let Some(way) =
            way_round(self.position(), [contact, normal], reach, route).filter(|_| steering.velocity.dot(normal) < 0.0)
        {
            // It leans on the wall, so that it can tell in the next frame that it is not past yet.
            steering.velocity = (way - normal / 4.0).normalize() * steering.velocity.length();
            steering.level_velocity = steering.velocity;
        }
    }
}

/// Tells from the velocities that a game passes to `steer` whether it applies gravity.
#[derive(Default)]
pub struct GravityWatch {
    /// The downward speed that `steer` last gave, and what the game then added to the one before.
    given: f32,
    gain: f32,
    frames: u32,
}

impl GravityWatch {
    /// Gives an answer once the game has added the same in so many frames in the air.
    fn see(&mut self, falling_speed: f32, is_airborne: bool, gravity: f32, seconds: f32) -> Option<bool> {
        const FRAMES: u32 = 8;

        let gain = falling_speed - self.given;
        let is_steady = is_airborne && (gain - std::mem::replace(&mut self.gain, gain)).abs() < 0.01;
        self.frames = if is_steady { self.frames + 1 } else { 0 };
        // Friction and conveyor belts add a steady amount too, but not that one.
        let is_gravity = (gain / (gravity * seconds) - 1.0).abs() < 0.001;
        (self.frames >= FRAMES && (is_gravity || gain == 0.0)).then_some(is_gravity)
    }

    pub fn note(&mut self, given: f32) {
        self.given = given;
    }
}

/// Routes keep a radius from corners, and a box reaches farther than that. One that has caught on a wall, `reach` from its
/// middle, goes along that to where its route passes the wall's end. Gives that direction.
fn way_round(
    position: Vec3,
    [contact, normal]: [Vec3; 2],
    reach: f32,
    route: impl Iterator<Item = Vec3>,
) -> Option<Vec3> {
    let depth = |point: Vec3| (position - point).dot(normal);
    let mut from = position;
    for point in route {
        if depth(point) >= reach {
            let passing = from.lerp(point, (reach - depth(from)) / (depth(point) - depth(from)));
            let aside = (passing - position).reject_from_normalized(normal);
            // A route may brush the wall, and then only the point of contact tells which way is out.
            let brushes = aside.length() < 0.1 * reach;
            let way = if brushes { (position - contact).reject_from_normalized(normal) } else { aside };
            return way.try_normalize().filter(|_| aside.length() < 2.0 * reach);
        }
        from = point;
    }
    None
}
