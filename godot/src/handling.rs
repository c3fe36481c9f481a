//! The resource that says how an agent handles.

use godot::prelude::*;
use wendway::Handling;

/// How an agent of a swarm moves, and how it stands up to others.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WendwayHandling {
    /// World units a second that it gains or sheds in a second, or 0 to do so at once.
    #[export]
    acceleration: f32,
    /// Radians a second, or 0 to turn at once. With a turn rate, it walks the way that it faces.
    #[export]
    turn_rate: f32,
    /// It makes way for heavier agents, is never pushed by lighter ones, and divides an impulse by this.
    #[export]
    #[init(val = Handling::default().mass)]
    mass: f32,
    /// From 0 to 31.
    #[export]
    team: i64,
    /// It has arrived when its edge is this near its target or destination, or with -1 when its group would have.
    #[export]
    #[init(val = AS_THE_GROUP_SAYS)]
    stop_distance: f32,
}

const AS_THE_GROUP_SAYS: f32 = -1.0;

impl WendwayHandling {
    pub fn of(handling: Handling) -> Gd<Self> {
        Gd::from_object(Self {
            acceleration: handling.acceleration.unwrap_or(0.0),
            turn_rate: handling.turn_rate.unwrap_or(0.0),
            mass: handling.mass,
            team: handling.team.into(),
            stop_distance: handling.stop_distance.unwrap_or(AS_THE_GROUP_SAYS),
        })
    }
}

/// A number that fits no team stays one that the swarm refuses.
pub fn team_of(team: i64) -> u32 {
    team.try_into().unwrap_or(u32::MAX)
}

pub fn handling_of(resource: &Option<Gd<WendwayHandling>>) -> Handling {
    let Some(resource) = resource.as_ref().map(Gd::bind) else { return Handling::default() };
    let mut handling = Handling::default().with_mass(resource.mass).with_team(team_of(resource.team));
    handling.acceleration = Some(resource.acceleration).filter(|&acceleration| acceleration != 0.0);
    handling.turn_rate = Some(resource.turn_rate).filter(|&turn_rate| turn_rate != 0.0);
    handling.stop_distance = Some(resource.stop_distance).filter(|&distance| distance != AS_THE_GROUP_SAYS);
    handling
}
