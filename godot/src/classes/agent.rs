//! One character, moved by the game's physics.

use super::agent_alone::Alone;
use super::agent_in_swarm::Membership;
use super::agent_physics::GravityWatch;
use super::agent_signals::emissions_of;
use super::character::{character_of, position_of_feet};
use super::*;
use crate::extent::WendwayExtent;
use crate::handling::WendwayHandling;
use crate::horde::Feet;
use crate::signals::Emission;

/// Steers the body that it is below, whose feet and size it finds from the collision shapes. Call `set_destination`, and in
/// every physics frame pass the body's velocity through `steer`. By itself it needs only a grid in the scene. As one of a swarm, it also keeps
/// clear of the others and can chase the swarm's target.
#[dimensional]
#[derive(GodotClass)]
#[class(init, base = NodeND, rename = WendwayAgentND)]
pub struct AgentClass {
    /// The swarm, if it has one that is not above it in the tree.
    #[export]
    pub swarm_path: NodePath,
    /// Without a swarm, the grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    pub grid_path: NodePath,
    /// Its radius, or 0 for its character's. In a swarm it is at most that of the swarm's mover, and is fixed once the agent
    /// has joined.
    #[export]
    pub radius: f32,
    /// World units a second, or -1 for the speed of its swarm's mover, or without a swarm of its own `mover`. With 0 it keeps
    /// its destination and stands still.
    #[export]
    #[init(val = AS_ITS_MOVER)]
    speed: f32,
    /// The speed that it gains in a second on foot, and sheds before its destination, or 0 to do so at once.
    #[export]
    acceleration: f32,
    /// In a swarm, its acceleration, turn rate, mass, team and stop distance. With none, the swarm's `set_handling` says.
    #[export]
    pub handling: Option<Gd<WendwayHandling>>,
    /// Without a swarm, its body and tags. With none it has the tags of the grid's mover, and the body that suits its size.
    #[export]
    pub mover: Option<Gd<WendwayMover>>,
    /// How near its destination it stops. How near a swarm's target it stops is for the swarm's group to say.
    #[export]
    #[init(val = ww::FollowerOptions::default().stop_distance * UNIT)]
    pub stop_distance: f32,
    /// In a swarm, the size of its destination and how near it comes. This holds from the next `set_destination`.
    #[export]
    pub extent: Option<Gd<WendwayExtent>>,
    /// Whether it stands still on a helper edge with no vehicle or launch, until the game has carried it across or calls `end_ride`.
    #[export]
    pub game_ends_rides: bool,
    /// Whether it draws its route.
    #[export]
    debug_draw: bool,
    pub(super) destination: Option<Vec3>,
    /// Whether its follower or its swarm knows that. Told again, it would leave it behind on a grid that moves.
    #[init(val = true)]
    pub(super) is_sent: bool,
    pub(super) alone: Option<Alone>,
    pub(super) membership: Option<Membership>,
    /// That of its last turn.
    pub(super) steering: Option<ww::Steering>,
    /// Whether the game passes its velocity through `steer`, and so has gravity of its own.
    is_steered: bool,
    pub(super) has_stood: bool,
    pub(super) gravity: GravityWatch,
    /// The physics body that it steers, and how that was when it was measured.
    pub(super) character: Option<InstanceId>,
    pub(super) figure: Option<Figure>,
    /// Whether that has just changed its size, and is likely to go on.
    pub(super) is_growing: bool,
    /// The way up, if gravity acts on its grid.
    pub(super) up: Option<Vec3>,
    /// Between two levels there is no grid, and that is no mistake.
    pub(super) has_had_a_grid: bool,
    /// The physics frame in which it last took its turn.
    pub(super) turn: Option<u64>,
    has_failed: bool,
    overlay: Overlay,
    base: Base<Spatial>,
}

const AS_ITS_MOVER: f32 = -1.0;

/// That of an agent's character, if gravity acts on it.
pub fn footing_of(character: Option<InstanceId>) -> ww::Footing {
    match character.and_then(crate::survey::node_in_the_tree).and_then(is_on_floor) {
        Some(true) => ww::Footing::Grounded,
        Some(false) => ww::Footing::Airborne,
        None => ww::Footing::Weightless,
    }
}

/// How far it has got.
#[derive(Default)]
pub struct Outlook {
    pub route: Vec<Vec3>,
    pub next: usize,
    pub distance_left: f32,
    pub is_reachable: bool,
    pub is_finished: bool,
    pub is_there: bool,
}

#[dimensional]
#[godot_api]
impl INodeND for AgentClass {
    fn physics_process(&mut self, _delta: f64) {
        if !self.has_had_its_turn() {
            self.take_turn();
        }
        let (mut lines, node) = (Lines::default(), self.to_gd().upcast());
        if self.debug_draw {
            let Outlook { route, next, .. } = self.outlook();
            lines.path(&[&[self.position()], &route[next..]].concat(), overlay::ROUTE);
        }
        draw(&mut self.overlay, node, lines);
    }

    fn exit_tree(&mut self) {
        self.leave_the_swarm();
        self.alone = None;
        self.steering = None;
        self.figure = None;
    }
}

impl AgentClass {
    /// Its shapes may be added after it, so it measures until it has found some. It then tells its grid of their size.
    fn find_its_character(&mut self) {
        let before = self.figure.map(|figure| figure.build);
        if self.figure.is_none() {
            let character = character_of(&self.base()).map(|character| character.instance_id());
            let figure = Figure::steered_by(&self.base());
            self.character = character;
            self.figure = figure;
        }
        let Some(figure) = &mut self.figure else { return };
        let has_its_own_scale = figure.follow_its_scale();
        let build = figure.build;
        self.is_growing = before.is_some_and(|before| before != build);
        if (before != Some(build) || self.steering.is_none())
            && let Ok(mut grid) = self.grid()
        {
            let mut grid = grid.bind_mut();
            drop(grid.baked_once());
            grid.meet(build, has_its_own_scale);
        }
    }

    pub(super) fn grid(&self) -> ww::Result<Gd<GridClass>> {
        match self.has_a_swarm() {
            true => related::<SwarmClass>(&self.base(), &self.swarm_path)?.bind().grid_node(),
            false => grid_for(&self.base(), &self.grid_path),
        }
    }

    pub(super) fn find_the_way_up(&mut self, grid: &ww::Grid) {
        self.up = has_gravity(grid).then(|| grid.transform().y_axis.normalize_or_zero());
        self.has_had_a_grid = true;
    }

    /// With no character, they are where it is.
    pub(super) fn feet(&self) -> Feet {
        let own = Feet { node: self.base().instance_id(), place: Vec3::ZERO, drop: Vec3::ZERO };
        self.figure.map_or(own, |figure| figure.feet(self.up))
    }

    pub(super) fn position(&self) -> Vec3 {
        position_of_feet(self.feet()).unwrap_or_default()
    }

    pub(super) fn options(&self, mover: ww::Mover) -> ww::FollowerOptions {
        ww::FollowerOptions {
            mover,
            stop_distance: self.stop_distance,
            game_ends_rides: self.game_ends_rides,
            acceleration: Some(self.acceleration).filter(|&acceleration| acceleration != 0.0),
            is_stopped: self.speed == 0.0,
        }
    }

    /// Its own, or 0 for its mover's.
    pub(super) fn walking_speed(&self) -> f32 {
        if self.speed == AS_ITS_MOVER { 0.0 } else { self.speed }
    }

    /// A character that has never touched the floor may have no gravity at all.
    pub(super) fn has_weight(&mut self, grid: &ww::Grid) -> bool {
        self.has_stood |= footing_of(self.character) == ww::Footing::Grounded;
        has_gravity(grid) && (self.has_stood || self.is_steered)
    }

    pub(super) fn has_a_swarm(&self) -> bool {
        !self.swarm_path.is_empty() || related::<SwarmClass>(&self.base(), &self.swarm_path).is_ok()
    }

    fn has_had_its_turn(&self) -> bool {
        self.turn == Some(Engine::singleton().get_physics_frames())
    }

    fn take_turn(&mut self) {
        self.turn = Some(Engine::singleton().get_physics_frames());
        let seconds = self.base().get_physics_process_delta_time();
        let is_early = |mut grid: Gd<GridClass>| grid.bind_mut().is_at_its_first_bake();
        if self.steering.is_none() && self.grid().is_ok_and(is_early) {
            return;
        }
        self.find_its_character();
        let mut steering = if self.has_a_swarm() { self.turn_in_the_swarm() } else { self.turn_alone(seconds) };
        if let Ok(steering) = &mut steering {
            self.get_round_corners(steering);
        }
        let is_between_levels = || self.has_had_a_grid && grid_for(&self.base(), &NodePath::default()).is_err();
        let has_failed = steering.is_err() && !is_between_levels();
        if !std::mem::replace(&mut self.has_failed, has_failed) && has_failed {
            self.or_report(steering.as_ref().map_err(Clone::clone));
        }
        let before = std::mem::replace(&mut self.steering, steering.ok());
        let passed = before.map_or_else(|| self.position(), |before| before.next_position);
        let emissions = self.steering.map(|steering| emissions_of(&steering, passed));
        let velocity: Emission = ("velocity_computed", vec![self.get_velocity().to_variant()]);
        for (signal, arguments) in [velocity].into_iter().chain(emissions.into_iter().flatten()) {
            self.base_mut().emit_signal(signal, &arguments);
        }
    }

    /// An error is reported when it takes its turn.
    fn outlook(&mut self) -> Outlook {
        let outlook = match self.base().is_inside_tree().then(|| self.has_a_swarm()) {
            Some(true) => self.outlook_in_the_swarm().ok(),
            Some(false) => {
                self.find_its_character();
                self.outlook_alone().ok()
            }
            None => None,
        };
        outlook.unwrap_or(Outlook { is_finished: true, ..Outlook::default() })
    }

    fn point_or_here(&self, point: Option<&Vec3>) -> Point {
        outward(point.copied().unwrap_or_else(|| self.position()))
    }
}

#[godot_api]
impl AgentClass {
    /// The velocity that it wants, in every physics frame.
    #[signal]
    fn velocity_computed(velocity: Point);
    /// It came within the stop distance of its destination or target, or has run into it. That comes once for each call of
    /// `set_destination`. In a swarm, others may have taken the place itself, which `is_at_destination` tells.
    #[signal]
    fn arrived();
    /// It should leave the ground now, with this velocity. It wants the arc's velocity from then on, until it has landed.
    #[signal]
    fn leap_started(launch: Point);
    /// Its jump, drop or climb is over.
    #[signal]
    fn leap_ended();
    /// It got on the helper edge with this id, which leads to this place.
    #[signal]
    fn ride_started(helper_edge: i64, to: Point);
    /// It got off.
    #[signal]
    fn ride_ended();
    /// It found that no route leads there.
    #[signal]
    fn unreachable();
    /// It has another route to a destination of its own.
    #[signal]
    fn route_changed();
    /// It passed this point of that route.
    #[signal]
    fn point_reached(point: Point);
    /// It has made no headway for two seconds, or missed a leap three times. It keeps trying.
    #[signal]
    fn stuck();

    /// Sends it somewhere, instead of after its swarm's target. It may be called in every frame.
    #[func]
    fn set_destination(&mut self, destination: Point) {
        self.destination = Some(inward(destination));
        self.is_sent = false;
    }

    /// Has it stand still, or go after its swarm's target again.
    #[func]
    fn clear_destination(&mut self) {
        self.destination = None;
        self.is_sent = false;
    }

    /// Given the body's velocity with gravity applied, gives the one to call `move_and_slide` with. It keeps the falling
    /// speed, except as it jumps, up a step, on a ladder and on a helper edge. A body that has been knocked off its feet keeps
    /// all its velocity until it has landed.
    #[func]
    fn steer(&mut self, velocity: Point) -> Point {
        self.is_steered = true;
        if self.base().is_inside_tree() {
            self.watch_for_gravity(velocity);
            if !self.has_had_its_turn() {
                self.take_turn();
            }
        }
        let steered = self.steering.map_or(velocity, |steering| outward(steering.applied_to(inward(velocity))));
        self.gravity.note(steered.y);
        steered
    }

    /// Takes a ride on a helper edge for done. Call it once the body has been put at the far end.
    #[func]
    fn end_ride(&mut self) {
        if let Some(alone) = &mut self.alone {
            alone.follower.object.end_ride();
        }
        self.or_report(self.membership.as_ref().map_or(Ok(()), |own| own.with(|swarm, _, id| swarm.end_rides(&[id]))));
    }

    /// The velocity that it wants. On a helper edge or in a leap, that is the ride's or the arc's.
    #[func]
    pub fn get_velocity(&self) -> Point {
        outward(self.steering.map(|steering| steering.velocity).unwrap_or_default())
    }

    /// One of a swarm's states, such as `MOVING`.
    #[func]
    fn get_state(&self) -> i32 {
        self.steering.map_or(ww::AgentState::Idle, |steering| steering.state) as i32
    }

    /// Its id in its swarm, or 0 if it has joined none.
    #[func]
    pub fn get_agent_id(&self) -> i64 {
        self.membership.as_ref().and_then(|own| own.with(|_, _, id| Ok(id.0 as i64)).ok()).unwrap_or(0)
    }

    /// The points of its route. In a swarm, only those that lie ahead, and from the step after a new destination.
    #[func]
    fn get_route(&mut self) -> Points {
        self.outlook().route.into_iter().map(outward).collect()
    }

    /// Which of those it makes for.
    #[func]
    fn get_route_index(&mut self) -> i64 {
        self.outlook().next as i64
    }

    /// That point, or where it is if it has no route.
    #[func]
    fn get_next_position(&mut self) -> Point {
        let outlook = self.outlook();
        self.point_or_here(outlook.route.get(outlook.next))
    }

    /// Where its route ends, which is as near to the destination as it can get.
    #[func]
    fn get_final_position(&mut self) -> Point {
        let outlook = self.outlook();
        self.point_or_here(outlook.route.last())
    }

    /// The length of what is left of its route.
    #[func]
    fn get_distance_left(&mut self) -> f32 {
        self.outlook().distance_left
    }

    /// Whether its route ends at the destination.
    #[func]
    fn is_destination_reachable(&mut self) -> bool {
        self.outlook().is_reachable
    }

    /// Whether it has stopped at the destination itself.
    #[func]
    fn is_at_destination(&mut self) -> bool {
        self.outlook().is_there
    }

    /// Whether it has gone as far as it can, or has nowhere to go.
    #[func]
    fn is_finished(&mut self) -> bool {
        self.outlook().is_finished
    }

    /// Without a swarm, its destination and how far it has got, as bytes. Its body's position is the game's to save.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        let save = self.with_follower(|follower, grid| follower.save(grid));
        self.or_report(save).unwrap_or_default().into()
    }

    /// Puts it back as it was saved. The grid must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        let restored =
            self.put_back(|follower, grid| ww::Follower::load(grid, bytes.as_slice()).map(|old| *follower = old));
        self.or_report(restored).is_some()
    }

    /// Without a swarm, notes how it is now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        let taken = self
            .with_follower(|follower, grid| with_snapshot(snapshot, |snapshot| follower.take_snapshot(grid, snapshot)));
        self.or_report(taken).is_some()
    }

    /// Puts it back as it was in a snapshot. Roll the grid back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        let restored =
            self.put_back(|follower, grid| with_snapshot(snapshot, |snapshot| follower.roll_back(grid, snapshot)));
        self.or_report(restored).is_some()
    }

    /// Without a swarm, a hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        let checksum = self.with_follower(|follower, _| Ok(follower.checksum()));
        self.or_report(checksum).unwrap_or(0) as i64
    }
}
