//! An agent node with no swarm.

use wendway::{AgentState, Follower, FollowerEvents, FollowerOptions, Footing, Result, Steering};

use super::agent::{AgentClass, Outlook};
use super::*;
use crate::signals::Emission;

pub struct Alone {
    grid: Gd<GridClass>,
    follower: Bound<Follower>,
    /// Whether that knows the destination. Told again, it would leave it behind on a grid that moves.
    is_sent: bool,
    /// That of its last turn.
    pub steering: Option<Steering>,
    /// What has happened since, as it was asked for its route.
    events: FollowerEvents,
    has_stood: bool,
}

impl Alone {
    pub fn end_ride(&mut self) {
        self.follower.object.end_ride();
    }

    fn send(&mut self, destination: Option<Vec3>) -> Result<()> {
        match destination {
            _ if self.is_sent => {}
            Some(destination) => self.follower.object.set_destination(destination)?,
            None => self.follower.object.clear_destination(),
        }
        self.is_sent = true;
        Ok(())
    }
}

impl AgentClass {
    fn find_grid(&self) -> Result<Gd<GridClass>> {
        related(&self.base(), &self.grid_path).or_else(|_| {
            let first =
                self.base().get_tree().get_first_node_in_group(GRID_GROUP).filter(|_| self.grid_path.is_empty());
            first
                .and_then(|node| node.try_cast().ok())
                .map_or_else(|| mistake("it needs a grid in the scene, or a swarm"), Ok)
        })
    }

    /// It is made anew for a grid that has new cells.
    fn take_alone(&mut self) -> Result<Alone> {
        if let Some(alone) =
            self.alone.take().filter(|alone| alone.grid.is_instance_valid() && alone.follower.has_owner())
        {
            return Ok(alone);
        }
        let mut grid = self.find_grid()?;
        let follower = Bound::new(Follower::default(), &grid.bind_mut().shared()?);
        Ok(Alone { grid, follower, is_sent: false, steering: None, events: FollowerEvents::empty(), has_stood: false })
    }

    /// Has its follower told of a new destination in its next turn.
    pub(super) fn send_alone(&mut self) {
        if let Some(alone) = &mut self.alone {
            alone.is_sent = false;
        }
    }

    /// Lends its follower, which has been told of its destination.
    pub(super) fn with_follower<T>(&mut self, call: impl FnOnce(&mut Follower, &ww::Grid) -> Result<T>) -> Result<T> {
        if !self.base().is_inside_tree() {
            return mistake("it is not in the tree");
        }
        if self.has_a_swarm() {
            return mistake("it is one of a swarm, whose save and snapshots hold it");
        }
        let (alone, destination) = (self.take_alone()?, self.destination);
        let alone = self.alone.insert(alone);
        alone.send(destination)?;
        alone.follower.with_owner(call)
    }

    /// Takes on the state that `load` gives its follower.
    pub(super) fn put_back(&mut self, load: impl FnOnce(&mut Follower, &ww::Grid) -> Result<()>) -> Result<()> {
        self.destination =
            self.with_follower(|follower, grid| load(follower, grid).map(|()| follower.destination()))?;
        // A game that rolls back steers again within the same frame.
        self.turn = None;
        if let Some(alone) = &mut self.alone {
            alone.steering = None;
            alone.events = FollowerEvents::empty();
        }
        Ok(())
    }

    fn step_follower(&mut self, seconds: f64) -> Result<(Steering, &mut Alone)> {
        let mut alone = self.take_alone()?;
        let position = position_of(&self.base());
        let mover = self.mover.clone().or_else(|| alone.grid.bind().mover.clone());
        let stands = self.base().get_parent().and_then(is_on_floor);
        alone.has_stood |= stands == Some(true);
        let sent = alone.send(self.destination);
        let steering = alone.follower.with_owner(|follower, grid| {
            sent?;
            // A character that has never touched the floor may have no gravity at all.
            let footing = match stands.filter(|_| has_gravity(grid) && (alone.has_stood || self.is_steered)) {
                Some(true) => Footing::Grounded,
                Some(false) => Footing::Airborne,
                None => Footing::Weightless,
            };
            follower.set_options(FollowerOptions {
                mover: mover_at(grid, &mover, agent_speed(self.speed, &self.mover, UNIT))?,
                stop_distance: self.stop_distance,
                game_ends_rides: self.game_ends_rides,
            })?;
            follower.step(grid, position, footing, Seconds::new(seconds)?)
        });
        let alone = self.alone.insert(alone);
        let steering = steering.inspect_err(|_| alone.steering = None)?;
        alone.events |= steering.events;
        self.destination = alone.follower.object.destination();
        Ok((steering, alone))
    }

    pub(super) fn turn_alone(&mut self, seconds: f64) -> Result<Vec<Emission>> {
        let (steering, alone) = self.step_follower(seconds)?;
        alone.steering = Some(steering);
        let (events, vector) = (std::mem::take(&mut alone.events), |vector| outward(vector).to_variant());
        if events.is_empty() {
            return Ok(Vec::new());
        }
        let passed = alone.follower.object.route().points().get(steering.next_point.saturating_sub(1));
        let edge = steering.helper_edge.map_or(0, |id| id.0 as i64).to_variant();
        let all = [
            (FollowerEvents::LEAP_ENDED, "leap_ended", vec![]),
            (FollowerEvents::RIDE_ENDED, "ride_ended", vec![]),
            (FollowerEvents::ROUTE_CHANGED, "route_changed", vec![]),
            (
                FollowerEvents::POINT_REACHED,
                "point_reached",
                vec![vector(passed.map_or(steering.next_position, |point| point.position))],
            ),
            (FollowerEvents::LEAP_STARTED, "leap_started", vec![vector(steering.velocity)]),
            (FollowerEvents::RIDE_STARTED, "ride_started", vec![edge, vector(steering.next_position)]),
            (FollowerEvents::UNREACHABLE, "unreachable", vec![]),
            (FollowerEvents::ARRIVED, "arrived", vec![]),
            (FollowerEvents::STUCK, "stuck", vec![]),
        ];
        Ok(all
            .into_iter()
            .filter(|(event, ..)| events.contains(*event))
            .map(|(_, name, arguments)| (name, arguments))
            .collect())
    }

    pub(super) fn outlook_alone(&mut self) -> Result<Outlook> {
        let (steering, alone) = self.step_follower(0.0)?;
        Ok(Outlook {
            route: alone.follower.object.route().points().iter().map(|point| point.position).collect(),
            next: steering.next_point,
            distance_left: steering.distance_left,
            is_reachable: steering.is_reachable,
            is_finished: matches!(steering.state, AgentState::Idle | AgentState::Arrived | AgentState::NoRoute),
            is_there: steering.state == AgentState::Arrived,
        })
    }
}
