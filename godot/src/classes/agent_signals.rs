//! The signals of an agent node, which are the same with a swarm and without.

use wendway::{FollowerEvents, Steering};

use super::*;
use crate::signals::Emission;

/// `passed` is the point that it made for before this step.
pub fn emissions_of(steering: &Steering, passed: Vec3) -> Vec<Emission> {
    if steering.events.is_empty() {
        return Vec::new();
    }
    let vector = |vector| outward(vector).to_variant();
    let edge = steering.helper_edge.map_or(0, |id| id.0 as i64).to_variant();
    let all = [
        (FollowerEvents::LEAP_ENDED, "leap_ended", vec![]),
        (FollowerEvents::RIDE_ENDED, "ride_ended", vec![]),
        (FollowerEvents::ROUTE_CHANGED, "route_changed", vec![]),
        (FollowerEvents::POINT_REACHED, "point_reached", vec![vector(passed)]),
        (FollowerEvents::LEAP_STARTED, "leap_started", vec![vector(steering.velocity)]),
        (FollowerEvents::RIDE_STARTED, "ride_started", vec![edge, vector(steering.next_position)]),
        (FollowerEvents::UNREACHABLE, "unreachable", vec![]),
        (FollowerEvents::ARRIVED, "arrived", vec![]),
        (FollowerEvents::STUCK, "stuck", vec![]),
    ];
    let happened = all.into_iter().filter(|(event, ..)| steering.events.contains(*event));
    happened.map(|(_, name, arguments)| (name, arguments)).collect()
}
