//! An agent node as one of a swarm.

use std::sync::Weak;

use wendway::{AgentId, AgentOptions, AgentState, Arrival, Footing, Grid, Mover, Result, Steering, Swarm};

use super::agent::{AgentClass, Outlook, footing_of};
use super::character::position_of_feet;
use super::*;
use crate::extent::lasting_extent_of;
use crate::handling::handling_of;
use crate::horde::{Horde, Member, Roll};

pub struct Membership {
    horde: Weak<Shared<Horde>>,
    node: InstanceId,
}

impl Membership {
    pub fn with<T>(&self, call: impl FnOnce(&mut Swarm, &Grid, AgentId) -> Result<T>) -> Result<T> {
        self.horde.upgrade().ok_or(ww::Error::OwnerDestroyed)?.write(|Horde { swarm, roll, .. }| {
            swarm.with_owner(|swarm, grid| {
                roll.catch_up(swarm, grid, position_of_feet);
                let member = roll.members.get(&self.node);
                member.map_or_else(|| mistake("it has yet to join its swarm"), |member| call(swarm, grid, member.id))
            })
        })
    }
}

/// Tells a swarm where the bodies of its nodes are now, and how they stand.
pub fn report_bodies(roll: &mut Roll, swarm: &mut Swarm, grid: &Grid) {
    roll.catch_up(swarm, grid, position_of_feet);
    for member in roll.members.values() {
        let Some(position) = position_of_feet(member.feet) else { continue };
        let footing = if member.has_weight { footing_of(member.character) } else { Footing::Weightless };
        // What is wrong with one is reported in its own turn.
        drop(swarm.set_positions(grid, &[member.id], &[position]));
        drop(swarm.set_footings(&[member.id], &[footing]));
    }
}

impl AgentClass {
    pub(super) fn leave_the_swarm(&mut self) {
        let Some(membership) = self.membership.take() else { return };
        // The game may have removed it already.
        drop(membership.with(|swarm, _, id| swarm.remove_agents(&[id])));
        if let Some(horde) = membership.horde.upgrade() {
            drop(horde.write(|horde| Result::<_>::Ok(horde.roll.members.remove(&membership.node))));
        }
    }

    /// Joins the swarm if it is not in it, says what it wants, and reads the last step's answer.
    pub(super) fn turn_in_the_swarm(&mut self) -> Result<Steering> {
        self.alone = None;
        let horde = related::<SwarmClass>(&self.base(), &self.swarm_path)?.bind_mut().horde()?;
        if self.membership.as_ref().is_some_and(|own| own.horde.as_ptr() != Arc::as_ptr(&horde)) {
            self.leave_the_swarm();
        }
        let node = self.base().instance_id();
        self.membership = Some(Membership { horde: Arc::downgrade(&horde), node });
        horde.write(|Horde { swarm, group, roll }| {
            swarm.with_owner(|swarm, grid| {
                roll.catch_up(swarm, grid, position_of_feet);
                self.find_the_way_up(grid);
                let known = roll.members.get(&node).map(|member| member.id).filter(|&id| swarm.agent(grid, id).is_ok());
                let saved = known.or_else(|| roll.claim_at(self.position(), swarm, grid));
                let id = saved.map_or_else(|| self.join(swarm, grid, *group), Ok)?;
                roll.members.insert(
                    node,
                    Member { id, has_weight: self.has_weight(grid), feet: self.feet(), character: self.character },
                );
                self.instruct(swarm, grid, id)?;
                swarm.take_steering(grid, id)
            })
        })
    }

    fn join(&mut self, swarm: &mut Swarm, grid: &Grid, group: ww::GroupId) -> Result<AgentId> {
        let mover = swarm.group_options(group)?.mover;
        let measured = self.figure.map_or(0.0, |figure| figure.build.radius.min(widest_radius(grid, &mover)));
        let radius = own_radius(grid, &mover, if self.radius == 0.0 { measured } else { self.radius });
        let options = AgentOptions { radius, is_driven: true, ..AgentOptions::new(group) };
        self.is_sent &= self.destination.is_none();
        Ok(swarm.add_agents(grid, &options, &[self.position()])?[0])
    }

    fn instruct(&mut self, swarm: &mut Swarm, grid: &Grid, id: AgentId) -> Result<()> {
        swarm.set_follower_options(grid, &[id], self.options(Mover::default()))?;
        match own_speed(self.walking_speed())? {
            Some(speed) => swarm.set_speeds(&[id], &[speed.get()])?,
            None => swarm.clear_speeds(&[id])?,
        }
        if self.handling.is_some() {
            swarm.set_handling(&[id], handling_of(&self.handling))?;
        }
        match self.destination {
            _ if self.is_sent => {}
            Some(destination) => {
                swarm.set_sized_destinations(grid, &[id], &[destination], &[lasting_extent_of(&self.extent, grid)?])?
            }
            None => swarm.clear_destinations(&[id])?,
        }
        self.is_sent = true;
        Ok(())
    }

    pub(super) fn outlook_in_the_swarm(&self) -> Result<Outlook> {
        let position = self.position();
        let (Some(membership), Some(steering), true) = (&self.membership, self.steering, self.is_sent) else {
            return Ok(Outlook { is_finished: self.destination.is_none(), ..Outlook::default() });
        };
        membership.with(|swarm, grid, id| {
            let (route, arrival) = (swarm.route_ahead(grid, id)?, swarm.progress(grid, id)?.arrival);
            Ok(Outlook {
                next: 0,
                distance_left: [position].iter().chain(&route).zip(&route).map(|(from, to)| from.distance(*to)).sum(),
                is_reachable: steering.is_reachable,
                is_finished: arrival != Arrival::Pending || steering.state == AgentState::Idle,
                is_there: arrival == Arrival::AtGoal,
                route,
            })
        })
    }
}
