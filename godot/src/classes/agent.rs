//! One character in a swarm, moved by the game's physics.

use super::*;
use crate::handling::{WendwayHandling, handling_of};
use crate::horde::Horde;

/// Steers the body that it is a child of, as one agent of a swarm. Connect `velocity_computed`, and hand that to
/// `move_and_slide`. Put it at the body's feet.
#[dimensional]
#[derive(GodotClass)]
#[class(init, base = NodeND, rename = WendwayAgentND)]
pub struct AgentClass {
    /// The swarm, if that is not above it in the tree.
    #[export]
    swarm_path: NodePath,
    /// At most half a cell, unless the swarm's mover is larger or has a body. It is fixed once the agent has joined.
    #[export]
    #[init(val = usual_agent().radius * UNIT)]
    radius: f32,
    /// World units a second.
    #[export]
    #[init(val = usual_agent().speed.get() * UNIT)]
    speed: f32,
    /// Its acceleration, turn rate, mass, team and stop distance. With none, the swarm's `set_handling` says.
    #[export]
    handling: Option<Gd<WendwayHandling>>,
    destination: Option<Vec3>,
    member: Option<(std::sync::Weak<Shared<Horde>>, ww::AgentId)>,
    view: Option<ww::AgentView>,
    has_failed: bool,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for AgentClass {
    fn physics_process(&mut self, _delta: f64) {
        let (before, view) = (self.get_state(), self.take_part());
        if std::mem::replace(&mut self.has_failed, view.is_err()) != view.is_err() {
            self.or_report(view.as_ref().map_err(Clone::clone));
        }
        self.view = view.ok();
        let (state, velocity) = (self.get_state(), self.get_velocity());
        self.base_mut().emit_signal("velocity_computed", &[velocity.to_variant()]);
        let is_in_a_leap =
            |state| [ww::AgentState::Leaping, ww::AgentState::Climbing].map(|own| own as i32).contains(&state);
        if is_in_a_leap(state) && !is_in_a_leap(before) {
            self.base_mut().emit_signal("leap_started", &[velocity.to_variant()]);
        }
        for (signal, on) in [("arrived", ww::AgentState::Arrived), ("unreachable", ww::AgentState::NoRoute)] {
            if state == on as i32 && before != state {
                self.base_mut().emit_signal(signal, &[]);
            }
        }
    }

    fn exit_tree(&mut self) {
        if let Some((horde, id)) = self.member.take().and_then(|(horde, id)| Some((horde.upgrade()?, id))) {
            // The game may have removed it already.
            drop(horde.write(|horde| horde.swarm.object.remove_agents(&[id])));
        }
    }
}

impl AgentClass {
    /// Joins the swarm if it is not in it, says where it is and what it wants, and reads the last step's answer.
    fn take_part(&mut self) -> ww::Result<ww::AgentView> {
        let horde = related::<SwarmClass>(&self.base(), &self.swarm_path)?.bind_mut().horde()?;
        let (position, speed) = (position_of(&self.base()), ww::Speed::new(self.speed)?);
        let known = self.member.as_ref().filter(|(old, _)| old.as_ptr() == Arc::as_ptr(&horde)).map(|member| member.1);
        horde.write(|Horde { swarm, group }| {
            swarm.with_owner(|swarm, grid| {
                let options =
                    ww::AgentOptions { radius: self.radius, speed, is_driven: true, ..ww::AgentOptions::new(*group) };
                let known = known.filter(|&id| swarm.agent(grid, id).is_ok());
                let id = known.map_or_else(|| swarm.add_agents(grid, &options, &[position]).map(|ids| ids[0]), Ok)?;
                self.member = Some((Arc::downgrade(&horde), id));
                swarm.set_positions(grid, &[id], &[position])?;
                swarm.set_speeds(&[id], &[speed.get()])?;
                if self.handling.is_some() {
                    swarm.set_handling(&[id], handling_of(&self.handling))?;
                }
                match self.destination {
                    Some(destination) => swarm.set_destinations(grid, &[id], &[destination])?,
                    None => swarm.clear_destinations(&[id])?,
                }
                swarm.agent(grid, id)
            })
        })
    }
}

#[godot_api]
impl AgentClass {
    /// The velocity that it wants, in every physics frame.
    #[signal]
    fn velocity_computed(velocity: Point);
    /// It came within the stop distance of its destination or target.
    #[signal]
    fn arrived();
    /// It should leave the ground now, with this velocity. It wants the arc's velocity from then on, until it has landed.
    #[signal]
    fn leap_started(launch: Point);
    /// It found that no route leads there.
    #[signal]
    fn unreachable();

    /// Sends it somewhere of its own, instead of after the swarm's target.
    #[func]
    fn set_destination(&mut self, destination: Point) {
        self.destination = Some(inward(destination));
    }

    /// Sends it after the swarm's target again.
    #[func]
    fn clear_destination(&mut self) {
        self.destination = None;
    }

    /// The velocity that it wants. On a helper edge or in a leap, that is the ride's or the arc's.
    #[func]
    fn get_velocity(&self) -> Point {
        outward(self.view.map_or(Vec3::ZERO, |view| view.velocity))
    }

    /// One of the swarm's states, such as `MOVING`.
    #[func]
    fn get_state(&self) -> i32 {
        self.view.map_or(ww::AgentState::Idle, |view| view.state) as i32
    }

    /// Its id in the swarm, or 0 before it has joined.
    #[func]
    fn get_agent_id(&self) -> i64 {
        self.view.map_or(0, |view| view.id.0 as i64)
    }
}
