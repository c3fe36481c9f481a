//! An agent node with no swarm.

use wendway::{AgentState, Follower, FollowerEvents, Footing, Result, Steering};

use super::agent::{AgentClass, Outlook, footing_of};
use super::*;

pub struct Alone {
    grid: Gd<GridClass>,
    pub follower: Bound<Follower>,
    /// What has happened since its last turn, as it was asked for its route.
    events: FollowerEvents,
}

impl AgentClass {
    /// It is made anew for a grid that has new cells, and for the next level's.
    fn take_alone(&mut self) -> Result<Alone> {
        let is_in_the_tree = |grid: &Gd<GridClass>| grid.is_instance_valid() && grid.is_inside_tree();
        if let Some(alone) = self.alone.take().filter(|alone| is_in_the_tree(&alone.grid) && alone.follower.has_owner())
        {
            return Ok(alone);
        }
        let mut grid = grid_for(&self.base(), &self.grid_path)?;
        let follower = Bound::new(Follower::default(), &grid.bind_mut().baked_once()?);
        self.is_sent = false;
        Ok(Alone { grid, follower, events: FollowerEvents::empty() })
    }

    fn send(&mut self, follower: &mut Follower) -> Result<()> {
        match self.destination {
            _ if self.is_sent => {}
            Some(destination) => follower.set_destination(destination)?,
            None => follower.clear_destination(),
        }
        self.is_sent = true;
        Ok(())
    }

    /// Lends its follower, which has been told of its destination.
    pub(super) fn with_follower<T>(&mut self, call: impl FnOnce(&mut Follower, &ww::Grid) -> Result<T>) -> Result<T> {
        if !self.base().is_inside_tree() {
            return mistake("it is not in the tree");
        }
        if self.has_a_swarm() {
            return mistake("it is one of a swarm, whose save and snapshots hold it");
        }
        let mut alone = self.take_alone()?;
        let answer =
            alone.follower.with_owner(|follower, grid| self.send(follower).and_then(|()| call(follower, grid)));
        self.alone = Some(alone);
        answer
    }

    /// Takes on the state that `load` gives its follower.
    pub(super) fn put_back(&mut self, load: impl FnOnce(&mut Follower, &ww::Grid) -> Result<()>) -> Result<()> {
        self.destination =
            self.with_follower(|follower, grid| load(follower, grid).map(|()| follower.destination()))?;
        // A game that rolls back steers again within the same frame.
        self.turn = None;
        self.steering = None;
        if let Some(alone) = &mut self.alone {
            alone.events = FollowerEvents::empty();
        }
        Ok(())
    }

    /// The body or the square of cells that suits its character.
    fn shape_on(&self, alone: &mut Alone) -> Result<Option<ww::MoverShape>> {
        let Some(Figure { mut build, .. }) = self.figure else { return Ok(None) };
        if self.radius > 0.0 {
            build.radius = self.radius;
            // From above, its height would count as a width.
            if DIMENSION == "2D" && !alone.grid.bind().fit.side_view {
                build.height = self.radius;
            }
        }
        alone.grid.bind_mut().shape_for(build, self.is_growing).map(Some)
    }

    fn step_follower(&mut self, seconds: f64) -> Result<(Steering, &mut Alone)> {
        let mut alone = self.take_alone()?;
        let mover = self.mover.clone().or_else(|| alone.grid.bind().mover.clone());
        let shape = self.shape_on(&mut alone);
        let steering = alone.follower.with_owner(|follower, grid| {
            self.send(follower)?;
            self.find_the_way_up(grid);
            let footing = if self.has_weight(grid) { footing_of(self.character) } else { Footing::Weightless };
            let mut mover = mover_at(grid, &mover, agent_speed(self.walking_speed(), &self.mover, UNIT))?;
            if mover.shape == ww::Mover::default().shape {
                mover.shape = shape?.unwrap_or(mover.shape);
            }
            follower.set_options(self.options(mover))?;
            follower.step(grid, self.position(), footing, Seconds::new(seconds)?)
        });
        let alone = self.alone.insert(alone);
        let steering = steering?;
        alone.events |= steering.events;
        self.destination = alone.follower.object.destination();
        Ok((steering, alone))
    }

    pub(super) fn turn_alone(&mut self, seconds: f64) -> Result<Steering> {
        self.leave_the_swarm();
        let (mut steering, alone) = self.step_follower(seconds)?;
        steering.events = std::mem::take(&mut alone.events);
        Ok(steering)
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
