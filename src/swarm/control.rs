//! What a game tells single agents, in bulk. If one id or value is bad, nothing changes.

use glam::{Vec2, Vec3};

use super::Swarm;
use super::agent::{Agent, Flags, Goal, Half, Handling, Mode, Role, check_radius, pitch_of, usual_radius};
use super::body::{footing, ride};
use super::goal::agent_path::Priority;
use super::goal::extent::Extent;
use super::goal::target::{point_of, within_limits};
use super::ids::{AgentId, GroupId};
use crate::error::ensure;
use crate::limits::MAX_WEIGHT;
use crate::{Grid, Result, Speed, Transform, check};

impl Swarm {
    fn check_each<T: Copy>(
        &self,
        ids: &[AgentId],
        name: &'static str,
        values: &[T],
        check: impl Fn(&Agent, T) -> Result<()>,
    ) -> Result<()> {
        ensure!(ids.len() == values.len(), "there are {} ids, but {} {name}", ids.len(), values.len());
        for (place, (&id, &value)) in ids.iter().zip(values).enumerate() {
            let index = self.crowd.index_of(id).map_err(|error| error.at("ids", place))?;
            check(&self.crowd.agents[index], value).map_err(|error| error.at(name, place))?;
        }
        Ok(())
    }

    /// Visits each agent's place in `ids` and its index in the crowd.
    fn change_each(&mut self, ids: &[AgentId], mut change: impl FnMut(&mut Self, usize, usize)) -> Result<()> {
        self.crowd.check(ids)?;
        for (place, &id) in ids.iter().enumerate() {
            change(self, place, self.crowd.index_of(id)?);
        }
        Ok(())
    }

    /// Gives each agent a speed of its own, in world units a second.
    pub fn set_speeds(&mut self, ids: &[AgentId], speeds: &[f32]) -> Result<()> {
        self.check_each(ids, "speeds", speeds, |_, speed| Speed::new(speed).map(drop))?;
        self.change_each(ids, |swarm, place, index| {
            let agent = &mut swarm.crowd.agents[index];
            agent.flags -= Flags::GROUPS_SPEED;
            swarm.orders.set_speed(agent, speeds[place]);
        })
    }

    /// Gives agents the speed of their group's mover again.
    pub fn clear_speeds(&mut self, ids: &[AgentId]) -> Result<()> {
        self.change_each(ids, |swarm, _, index| {
            let agent = &mut swarm.crowd.agents[index];
            agent.flags |= Flags::GROUPS_SPEED;
            swarm.orders.set_speed(agent, swarm.groups[agent.group].options.mover.speed.0);
        })
    }

    /// Gives each agent a value of the game's own, which comes back in every read-out and event.
    pub fn set_user_data(&mut self, ids: &[AgentId], values: &[u64]) -> Result<()> {
        self.check_each(ids, "values", values, |_, _| Ok(()))?;
        self.change_each(ids, |swarm, place, index| swarm.crowd.agents[index].user_data = values[place])
    }

    /// Pauses agents or lets them go on. A paused agent stands in the others' way and yields to nobody.
    pub fn set_paused(&mut self, ids: &[AgentId], is_paused: bool) -> Result<()> {
        self.change_each(ids, |swarm, _, index| {
            let agent = &mut swarm.crowd.agents[index];
            if agent.is(Flags::PAUSED) != is_paused {
                agent.start_over(agent.mode);
                agent.flags.set(Flags::PAUSED, is_paused);
            }
        })
    }

    /// Has agents hold their positions, or lets them go on. Nothing moves one that does, and routes go round it. Unlike a
    /// paused agent, it still turns toward its goal and notices targets.
    pub fn set_holding(&mut self, ids: &[AgentId], is_holding: bool) -> Result<()> {
        self.change_each(ids, |swarm, _, index| {
            let agent = &mut swarm.crowd.agents[index];
            if agent.is(Flags::HOLDING) != is_holding {
                agent.start_over(agent.mode);
                agent.flags.set(Flags::HOLDING, is_holding);
            }
        })
    }

    /// How an agent moves, and how it stands up to others.
    pub fn handling(&self, id: AgentId) -> Result<Handling> {
        Ok(self.crowd.agents[self.crowd.index_of(id)?].handling())
    }

    /// Gives all of these agents one acceleration, turn rate, mass, team and stop distance.
    pub fn set_handling(&mut self, ids: &[AgentId], handling: Handling) -> Result<()> {
        let handling = handling.checked()?;
        self.change_each(ids, |swarm, _, index| {
            swarm.crowd.agents[index].set_handling(handling);
            swarm.crowd.agents[index].wake();
        })
    }

    /// Knocks agents back. Each gains its impulse over its mass as a velocity, and slides as far as that would take it in a
    /// quarter of a second, unless a wall or fence stops it. It shoves those that it runs into. The upward part counts for
    /// nothing, and so does an impulse on an agent that is paused, holding, riding or off the grid.
    pub fn add_impulses(&mut self, grid: &Grid, ids: &[AgentId], impulses: &[Vec3]) -> Result<()> {
        self.check_each(ids, "impulses", impulses, |_, impulse| {
            check::within("the impulse's length", check::finite("impulse", impulse)?.length(), 0.0..=MAX_WEIGHT)
                .map(drop)
        })?;
        let Transform { x_axis, z_axis, .. } = grid.transform();
        let velocity = |(&id, impulse): (&AgentId, &Vec3)| {
            let agent = &self.crowd.agents[self.crowd.index_of(id)?];
            Ok((agent.slot, Vec2::new(impulse.dot(x_axis), impulse.dot(z_axis)) / agent.mass))
        };
        self.impulses.add(ids.iter().zip(impulses).map(velocity))?;
        self.impulses.tidy(&mut self.crowd, 0.0);
        Ok(())
    }

    /// Hands agents to the game's physics, or takes them back. See [`set_positions`](Self::set_positions).
    pub fn set_driven(&mut self, ids: &[AgentId], is_driven: bool) -> Result<()> {
        self.change_each(ids, |swarm, _, index| {
            let agent = &mut swarm.crowd.agents[index];
            agent.forget_rebuffs();
            agent.flags.set(Flags::DRIVEN | Flags::DRIVEN_FAR, is_driven);
            agent.wake();
            swarm.passengers.remove(agent.slot);
            if !is_driven && agent.is_a_character() {
                swarm.drop_motor(index);
            }
        })
    }

    fn drop_motor(&mut self, index: usize) {
        self.end_ride(index);
        let agent = &mut self.crowd.agents[index];
        agent.role = Role::empty();
        self.characters.remove(agent.slot);
        self.lanes.release(agent.slot);
        if let Some(path) = self.paths.by_slot.get_mut(&agent.slot) {
            path.stop_distance = 0.0;
            path.is_cut_off = false;
            self.paths.enqueue(agent.slot, Priority::Sent);
        }
    }

    /// Moves agents to another group. Each takes on its speed and radius, unless it has been given its own.
    pub fn set_group(&mut self, grid: &Grid, ids: &[AgentId], group: GroupId) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        let links = &grid.nav_graph(self.groups[slot].class)?.links;
        let radius_of = |agent: &Agent| if agent.is(Flags::GROUPS_RADIUS) { usual_radius(links) } else { agent.radius };
        self.check_each(ids, "ids", ids, |agent, _| check_radius(radius_of(agent), links))?;
        self.paths.make_room(0, Priority::Sent, ids.len().min(self.paths.by_slot.len()))?;
        self.extend_lease(grid);
        let half = Half::of(grid.rules().cell_size);
        self.change_each(ids, |swarm, _, index| {
            let agent = &mut swarm.crowd.agents[index];
            if agent.group != slot {
                agent.group = slot;
                agent.radius = radius_of(agent);
                agent.pitch = pitch_of(links);
                if agent.is(Flags::GROUPS_SPEED) {
                    swarm.orders.set_speed(agent, swarm.groups[slot].options.mover.speed.0);
                }
                if !agent.has_destination() {
                    agent.goal = Goal::of_group(slot);
                }
                agent.flags -= Flags::ALERT | Flags::CUT_OFF;
                footing::find(agent, grid, links, half);
                if let Some(path) = swarm.paths.by_slot.get_mut(&agent.slot) {
                    path.leave_squad();
                }
                swarm.paths.enqueue(agent.slot, Priority::Sent);
                swarm.take_up_order(index);
                swarm.crowd.is_binned = false;
            }
        })
    }

    /// Sends each agent to a destination of its own, which it goes to instead of its group's targets or its orders.
    pub fn set_destinations(&mut self, grid: &Grid, ids: &[AgentId], destinations: &[Vec3]) -> Result<()> {
        self.set_sized_destinations(grid, ids, destinations, &[])
    }

    /// As [`set_destinations`](Self::set_destinations), with one extent for all of them or one for each. Agents take the
    /// nearest free place round a destination, and the rest wait behind.
    pub fn set_sized_destinations(
        &mut self,
        grid: &Grid,
        ids: &[AgentId],
        destinations: &[Vec3],
        extents: &[Extent],
    ) -> Result<()> {
        Extent::check_all(extents, destinations.len(), grid)?;
        self.check_each(ids, "destinations", destinations, |_, position| {
            point_of(grid, "position", position).map(drop)
        })?;
        let is_new = |&&id: &&AgentId| self.crowd.index_of(id).is_ok_and(|index| self.needs_a_new_path(index));
        self.paths.make_room(ids.iter().filter(is_new).count(), Priority::Sent, ids.len())?;
        self.change_each(ids, |swarm, place, index| {
            if swarm.drop_orders(index) {
                swarm.paths.end(&mut swarm.crowd.agents[index]);
            }
            let agent = &mut swarm.crowd.agents[index];
            let group = &swarm.groups[agent.group];
            let Ok(point) = point_of(grid, "position", destinations[place]) else { return };
            let (anchor, cell) = (group.class.anchor(point), grid.rules().cell_size);
            if let Some(character) = swarm.characters.of_mut(agent.slot) {
                let shift = swarm.paths.of(agent).map_or(f64::MAX, |path| ((path.point - anchor) * cell).length());
                character.motor.send(agent.stands() || shift > agent.radius.into());
            }
            swarm.paths.set(agent, anchor, Extent::nth(extents, place), group, Half::of(cell));
        })
    }

    fn needs_a_new_path(&self, index: usize) -> bool {
        let agent = &self.crowd.agents[index];
        !agent.has_destination() || self.orders.duties.contains_key(&agent.slot)
    }

    /// Sends agents back to their groups' targets. That ends their orders too.
    pub fn clear_destinations(&mut self, ids: &[AgentId]) -> Result<()> {
        self.change_each(ids, |swarm, _, index| {
            swarm.drop_orders(index);
            swarm.paths.end(&mut swarm.crowd.agents[index]);
        })
    }

    /// Says where agents really are: before each step for those that the game drives, or to teleport any other.
    /// One with no floor under it is off the grid until it lands. One on a helper edge or in a leap stays there.
    pub fn set_positions(&mut self, grid: &Grid, ids: &[AgentId], positions: &[Vec3]) -> Result<()> {
        self.check_each(ids, "positions", positions, |_, position| check::finite("position", position).map(drop))?;
        self.crowd.is_binned = false;
        self.extend_lease(grid);
        self.with_links(grid, |swarm, links| {
            swarm.change_each(ids, |swarm, place, index| {
                let agent = &mut swarm.crowd.agents[index];
                if let Some(character) = swarm.characters.of_mut(agent.slot).filter(|it| !it.is_on_loan) {
                    character.place = within_limits(grid.frame().to_grid(positions[place])) * grid.rules().cell_size;
                }
                if agent.mode == Mode::Riding {
                    return;
                }
                swarm.crowd.note_vacancy(index);
                let agent = &mut swarm.crowd.agents[index];
                footing::put(agent, positions[place], grid, links.of(agent), swarm.clock.last_step);
                if !agent.is(Flags::DRIVEN) {
                    swarm.passengers.remove(agent.slot);
                    swarm.setbacks.allows(swarm.passengers.note(std::slice::from_ref(agent), &grid.level));
                }
            })
        })
    }

    /// Puts agents that are on a helper edge or in a leap down at its far end. Others are left as they are.
    pub fn end_rides(&mut self, ids: &[AgentId]) -> Result<()> {
        self.change_each(ids, |swarm, _, index| swarm.end_ride(index))
    }

    fn end_ride(&mut self, index: usize) {
        let slot = self.crowd.agents[index].slot;
        if let Some(ride) = self.rides.take(slot) {
            ride::alight(&ride, index, &mut self.crowd, &mut self.events);
            self.lanes.release(slot);
        }
        if let Some(character) = self.characters.of_mut(slot) {
            character.motor.finish_crossing(true);
        }
    }
}
