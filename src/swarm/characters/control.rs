//! What a game tells a swarm's characters, and asks them.

use glam::{DVec3, Vec3};

use super::Character;
use crate::character::{Outlook, level};
use crate::error::ensure;
use crate::level::CELL_COST;
use crate::links::Links;
use crate::swarm::agent::{Agent, Flags, Mode, Role};
use crate::swarm::{AgentId, Swarm};
use crate::{AgentState, Error, FollowerOptions, Footing, Grid, Result, Steering};

impl Swarm {
    /// Makes agents characters, or changes their options. A character is driven by the game, and is steered as a lone
    /// [`Follower`](crate::Follower) is, but for keeping clear of the others. Before each step, call
    /// [`set_positions`](Self::set_positions) and [`set_footings`](Self::set_footings); after it, read its
    /// [steering](Self::take_steering). [`set_driven`](Self::set_driven) with `false` undoes it.
    pub fn set_follower_options(&mut self, grid: &Grid, ids: &[AgentId], options: FollowerOptions) -> Result<()> {
        let options = options.checked()?;
        self.crowd.check(ids)?;
        self.characters.make_room(ids.len().min(self.crowd.agents.len()))?;
        for &id in ids {
            if !self.is_a_character(id)? {
                self.end_rides(&[id])?;
            }
            let index = self.crowd.index_of(id)?;
            let agent = &mut self.crowd.agents[index];
            let character = self.characters.get_or_add(agent.slot, agent.place(grid.rules().cell_size));
            if !agent.role.contains(Role::CHARACTER) {
                agent.role = Role::CHARACTER;
                agent.forget_rebuffs();
                agent.flags |= Flags::DRIVEN | Flags::DRIVEN_FAR;
                character.is_on_loan = false;
                character.motor.send(true);
                if let Some(path) = self.paths.by_slot.get_mut(&agent.slot) {
                    path.has_changed = false;
                }
            }
            let was_stopped = std::mem::replace(&mut character.motor.options, options).is_stopped;
            if was_stopped != options.is_stopped {
                self.set_paused(&[id], options.is_stopped)?;
            }
        }
        Ok(())
    }

    fn is_a_character(&self, id: AgentId) -> Result<bool> {
        Ok(self.crowd.agents[self.crowd.index_of(id)?].role.contains(Role::CHARACTER))
    }

    /// The agents that the game drives, as characters or not.
    pub fn driven_agents(&self) -> impl Iterator<Item = AgentId> {
        self.crowd.agents.iter().filter(|agent| agent.is(Flags::DRIVEN)).map(|agent| self.crowd.id_of(agent))
    }

    fn place_of_character(&self, id: AgentId) -> Result<usize> {
        let place = self.characters.place_of(self.crowd.agents[self.crowd.index_of(id)?].slot);
        let lacks_a_motor =
            || Error::Invalid(format!("agent {} is no character; give it a follower's options first", id.0));
        place.ok().filter(|&place| !self.characters.0[place].is_on_loan).ok_or_else(lacks_a_motor)
    }

    /// Fails unless all of these are characters.
    pub(crate) fn check_characters(&self, ids: &[AgentId]) -> Result<()> {
        let check = |(place, &id)| self.place_of_character(id).map(drop).map_err(|error| error.at("ids", place));
        ids.iter().enumerate().try_for_each(check)
    }

    /// Says how characters' bodies stand. At first they are weightless.
    pub fn set_footings(&mut self, ids: &[AgentId], footings: &[Footing]) -> Result<()> {
        ensure!(ids.len() == footings.len(), "there are {} ids, but {} footings", ids.len(), footings.len());
        self.check_characters(ids)?;
        for (&id, &footing) in ids.iter().zip(footings) {
            let place = self.place_of_character(id)?;
            self.characters.0[place].footing = footing;
        }
        Ok(())
    }

    /// How a character should move after the last step, with what has happened to it since this was last called.
    /// Its next point is always 0, as in [`route_ahead`](Self::route_ahead).
    pub fn take_steering(&mut self, grid: &Grid, id: AgentId) -> Result<Steering> {
        let (place, agent) = (self.place_of_character(id)?, &self.crowd.agents[self.crowd.index_of(id)?]);
        let links = &grid.nav_graph(self.groups[agent.group].class)?.links;
        let outlook = self.outlook_of(&self.characters.0[place], agent, grid, links);
        Ok(self.characters.0[place].motor.report(grid, outlook))
    }

    /// As [`Steering::applied_to`], for a character's last step.
    pub fn steer(&self, grid: &Grid, id: AgentId, velocity: Vec3) -> Result<Vec3> {
        Ok(self.characters.0[self.place_of_character(id)?].motor.applied_to(grid, velocity))
    }

    fn outlook_of(&self, character: &Character, agent: &Agent, grid: &Grid, links: &Links) -> Outlook {
        let (cell, path) = (links.rules.cell_size, self.paths.of(agent));
        let aim = character.place + DVec3::new(agent.aim.x.into(), 0.0, agent.aim.y.into());
        let target = path.and_then(|path| path.target).map(|target| (target.node, target.place(cell)));
        let corners = path.and_then(|path| path.corners.get(usize::from(agent.waypoint)..)).unwrap_or_default();
        let place_of = |node| target.filter(|target| target.0 == node).map_or(links.point(node) * cell, |it| it.1);
        let corners = corners.iter().map(|corner| place_of(corner.node));
        let ahead = character.motor.crossing.map(|crossing| crossing.end).into_iter().chain(corners);
        let legs = std::iter::once(character.place).chain(ahead.clone()).zip(ahead.clone());
        let by_the_field = || {
            let field = self.fields.current.at(self.fields.current.followed_by(agent, &self.paths)?);
            let cost = field.cost_left(agent.node).filter(|_| agent.mode == Mode::Going && !field.flees)?;
            Some(cost as f64 / CELL_COST as f64 * links.rules.shorter_side())
        };
        let by_corners = || legs.map(|(from, to)| from.distance(to)).sum::<f64>();
        let state = character.state(agent);
        Outlook {
            state,
            next_point: 0,
            next_position: grid.frame().to_world(ahead.clone().next().unwrap_or(aim) / cell),
            distance_left: by_the_field().unwrap_or_else(by_corners).max(level(aim - character.place).length()) as f32,
            is_reachable: !agent.has_no_route() && state != AgentState::Idle,
        }
    }
}

impl Character {
    pub fn state(&self, agent: &Agent) -> AgentState {
        match (self.motor.crossing, agent.state()) {
            (Some(crossing), _) => crossing.state(),
            // It has landed, and takes aim in the next step.
            (None, AgentState::Idle) if agent.has_destination() || agent.is(Flags::ALERT) => AgentState::Moving,
            (None, AgentState::NoRoute) if agent.mode == Mode::Boarding => AgentState::Queueing,
            (None, AgentState::NoRoute) if !agent.stands() => AgentState::Moving,
            (None, state) => state,
        }
    }
}
