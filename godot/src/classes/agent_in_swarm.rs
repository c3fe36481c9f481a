//! An agent node as one of a swarm.

use std::sync::Weak;

use wendway::{AgentId, AgentOptions, AgentState, AgentView, Arrival, Grid, Result, Swarm, SwarmEventKind};

use super::agent::{AgentClass, Outlook};
use super::*;
use crate::handling::handling_of;
use crate::horde::Horde;
use crate::signals::Emission;

pub struct Member {
    horde: Weak<Shared<Horde>>,
    id: AgentId,
    pub view: Option<AgentView>,
    up: Vec3,
    /// The next corner on the way to a destination of its own, and how far off that was.
    corner: Option<(Vec3, f32)>,
}

fn is_in_a_leap(state: AgentState) -> bool {
    matches!(state, AgentState::Leaping | AgentState::Climbing)
}

fn widest_body(grid: &Grid) -> f32 {
    grid.bodies().map(|body| body.radius).reduce(f32::max).unwrap_or(grid.options().cell_size.x / 2.0)
}

impl Member {
    fn with<T>(&self, call: impl FnOnce(&mut Swarm, &Grid) -> Result<T>) -> Result<T> {
        self.horde.upgrade().ok_or(ww::Error::OwnerDestroyed)?.write(|horde| horde.swarm.with_owner(call))
    }

    pub fn end_ride(&self) -> Result<()> {
        self.with(|swarm, _| swarm.end_rides(&[self.id]))
    }

    pub fn applied_to(&self, velocity: Vec3) -> Option<Vec3> {
        let AgentView { velocity: wanted, state, .. } = self.view?;
        let is_carried = is_in_a_leap(state) || state == AgentState::Riding;
        Some(if is_carried { wanted } else { wanted + self.up * (velocity - wanted).dot(self.up) })
    }
}

impl AgentClass {
    pub(super) fn leave_the_swarm(&mut self) {
        if let Some((horde, id)) = self.member.take().and_then(|member| Some((member.horde.upgrade()?, member.id))) {
            // The game may have removed it already.
            drop(horde.write(|horde| {
                horde.inboxes.remove(&id);
                horde.swarm.object.remove_agents(&[id])
            }));
        }
    }

    /// Joins the swarm if it is not in it, says where it is and what it wants, and reads the last step's answer.
    pub(super) fn turn_in_the_swarm(&mut self) -> Result<Vec<Emission>> {
        let before =
            self.member.as_mut().and_then(|member| member.view.take()).map_or(AgentState::Idle, |view| view.state);
        self.alone = None;
        let horde = related::<SwarmClass>(&self.base(), &self.swarm_path)?.bind_mut().horde()?;
        let (position, speed) = (position_of(&self.base()), own_speed(self.speed)?);
        let known = self.member.take().filter(|member| member.horde.as_ptr() == Arc::as_ptr(&horde));
        horde.write(|Horde { swarm, group, inboxes }| {
            swarm.with_owner(|swarm, grid| {
                let radius = own_radius(grid, &swarm.group_options(*group)?.mover, self.radius);
                let options = AgentOptions { radius, speed, is_driven: true, ..AgentOptions::new(*group) };
                let member = match known.filter(|member| swarm.agent(grid, member.id).is_ok()) {
                    Some(member) => member,
                    None => {
                        let id = swarm.add_agents(grid, &options, &[position])?[0];
                        Member { horde: Arc::downgrade(&horde), id, view: None, up: Vec3::Y, corner: None }
                    }
                };
                let member = self.member.insert(member);
                let id = member.id;
                swarm.set_positions(grid, &[id], &[position])?;
                match speed {
                    Some(speed) => swarm.set_speeds(&[id], &[speed.get()])?,
                    None => swarm.clear_speeds(&[id])?,
                }
                if self.handling.is_some() {
                    swarm.set_handling(&[id], handling_of(&self.handling))?;
                }
                match self.destination {
                    Some(destination) => swarm.set_destinations(grid, &[id], &[destination])?,
                    None => swarm.clear_destinations(&[id])?,
                }
                let view = *member.view.insert(swarm.agent(grid, id)?);
                member.up = grid.transform().y_axis;
                let corner = if self.destination.is_some() { swarm.progress(grid, id)?.next_corner } else { None };
                let near = radius.unwrap_or_else(|| widest_body(grid)) + grid.options().cell_size.x;
                let mut emissions = Vec::from_iter(member.turn_to(corner, position, near));
                emissions.extend(
                    inboxes.entry(id).or_default().drain(..).filter_map(|event| emission_of(&event, grid, position)),
                );
                if is_in_a_leap(view.state) && !is_in_a_leap(before) {
                    emissions.push(("leap_started", vec![outward(view.velocity).to_variant()]));
                }
                let states = [("arrived", AgentState::Arrived), ("unreachable", AgentState::NoRoute)];
                let entered = states.into_iter().filter(|&(_, state)| view.state == state && before != state);
                emissions.extend(entered.map(|(signal, _)| (signal, Vec::new())));
                Ok(emissions)
            })
        })
    }

    pub(super) fn outlook_in_the_swarm(&self) -> Result<Outlook> {
        let (Some(member), position) = (&self.member, position_of(&self.base())) else {
            return Ok(Outlook { is_finished: self.destination.is_none(), ..Outlook::default() });
        };
        member.with(|swarm, grid| {
            let (route, arrival) = (swarm.route_ahead(grid, member.id)?, swarm.progress(grid, member.id)?.arrival);
            let state = swarm.agent(grid, member.id)?.state;
            let snap = grid.options().snap_sideways + grid.options().cell_size.x;
            let ends_there =
                |end: &Vec3| self.destination.is_none_or(|goal| (goal - *end).reject_from(member.up).length() <= snap);
            Ok(Outlook {
                next: 0,
                distance_left: [position].iter().chain(&route).zip(&route).map(|(from, to)| from.distance(*to)).sum(),
                is_reachable: arrival == Arrival::AtGoal
                    || state != AgentState::NoRoute && route.last().is_some_and(ends_there),
                is_finished: arrival != Arrival::Pending || state == AgentState::Idle,
                is_there: arrival == Arrival::AtGoal,
                route,
            })
        })
    }
}

impl Member {
    /// A corner that gives way to another was reached if the agent had come near it. If not, the route is new.
    fn turn_to(&mut self, corner: Option<Vec3>, position: Vec3, near: f32) -> Option<Emission> {
        let before = std::mem::replace(&mut self.corner, corner.map(|corner| (corner, corner.distance(position))));
        match before {
            Some((before, _)) if Some(before) == corner => None,
            Some((before, distance)) if distance <= 2.0 * near => {
                Some(("point_reached", vec![outward(before).to_variant()]))
            }
            _ => corner.map(|_| ("route_changed", Vec::new())),
        }
    }
}

fn emission_of(event: &ww::SwarmEvent, grid: &Grid, position: Vec3) -> Option<Emission> {
    Some(match event.kind {
        SwarmEventKind::RideStarted => {
            let id = event.helper_edge?;
            let Ok(ww::Feature::HelperEdge(edge)) = grid.feature(id) else { return None };
            let to = if edge.from.distance(position) <= edge.to.distance(position) { edge.to } else { edge.from };
            ("ride_started", vec![(id.0 as i64).to_variant(), outward(to).to_variant()])
        }
        SwarmEventKind::RideEnded => ("ride_ended", Vec::new()),
        SwarmEventKind::LeapEnded => ("leap_ended", Vec::new()),
        SwarmEventKind::Stuck => ("stuck", Vec::new()),
        _ => return None,
    })
}
