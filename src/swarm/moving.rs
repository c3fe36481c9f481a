//! Moving a swarm to another grid. What the game has said is kept by its place in the world; what the swarm has worked out
//! from floors is dropped, and worked out again.

use glam::{DVec3, Vec3Swizzles};

use super::agent::{Flags, Goal, Half, Mode, PlanePosition, pitch_of, usual_radius};
use super::body::footing;
use super::goal::agent_path::{AgentPath, Priority};
use super::goal::field::{FieldSlot, Request};
use super::goal::group::Group;
use super::goal::group_links::GroupLinks;
use super::goal::target::point_of;
use super::orders::Status;
use super::{GroupOptions, Swarm};
use crate::arena::slot_of;
use crate::error::ensure;
use crate::grid::Lattice;
use crate::level::{Class, Node};
use crate::links::Links;
use crate::memory::try_collect;
use crate::snapshot::Replica;
use crate::space::{Height, cells_of, height_of};
use crate::swarm::ids::GroupSlot;
use crate::{Grid, MoverShape, Result};

impl Swarm {
    /// Goes over to a grid that replaces its own, as one with another cell size does. Agents keep their ids, their places
    /// in the world, their destinations and their orders. Rides end, and an agent that is too wide for its mover there
    /// shrinks to fit. From then on, pass `to` to every call. It is refused if `to` lacks the body of a group.
    pub fn move_to(&mut self, from: &Grid, to: &Grid) -> Result<()> {
        self.move_from(from.lattice(), to)
    }

    pub(crate) fn move_from(&mut self, old: Lattice, grid: &Grid) -> Result<()> {
        self.check_bodies(grid)?;
        let mut moved = Self::new(self.options)?;
        moved.copy_from(self)?;
        moved.end_all_rides()?;
        moved.forget_floors();
        moved.move_characters(old, grid);
        moved.renew_lease(grid);
        moved.move_discs(old, grid);
        moved.move_orders(old, grid);
        moved.move_paths(old, grid)?;
        moved.move_groups(old, grid)?;
        moved.with_links(grid, |swarm, links| {
            swarm.ground_targets(grid, links);
            swarm.set_agents_down(old, grid, links);
            Ok(())
        })?;
        moved.take_a_lease(grid)?;
        *self = moved;
        Ok(())
    }

    fn check_bodies(&self, grid: &Grid) -> Result<()> {
        for (id, group) in self.groups.arena.iter() {
            if let MoverShape::Body(body) = group.options.mover.shape {
                ensure!(
                    grid.body(body).is_ok(),
                    "group {id} has body {}, which the new grid lacks; add it first",
                    body.0
                );
            }
        }
        Ok(())
    }

    fn end_all_rides(&mut self) -> Result<()> {
        let riders = self.crowd.agents.iter().filter(|agent| agent.mode == Mode::Riding);
        let riders = try_collect(riders.map(|agent| self.crowd.id_of(agent)))?;
        self.end_rides(&riders)
    }

    fn forget_floors(&mut self) {
        self.fields = Default::default();
        self.squads = Default::default();
        self.traffic = Default::default();
        self.breaking.clear();
        self.lanes = Default::default();
        self.passengers = Default::default();
    }

    fn move_characters(&mut self, old: Lattice, grid: &Grid) {
        self.characters.0.retain(|character| !character.is_on_loan);
        for character in &mut self.characters.0 {
            character.place = old.point_on(grid, character.place / old.cell_size) * grid.rules().cell_size;
            character.last_place = character.place;
            character.motor.finish_crossing(true);
        }
    }

    fn move_discs(&mut self, old: Lattice, grid: &Grid) {
        for disc in &mut self.discs {
            let point = old.point_on(grid, middle_of(disc.position, disc.height, old));
            disc.position = PlanePosition::at(point, Class::default(), Half::of(grid.rules().cell_size));
            disc.height = height_of(point.y);
        }
    }

    fn move_orders(&mut self, old: Lattice, grid: &Grid) {
        for order in self.orders.arena.values_mut() {
            order.squads.clear();
            let is_sized = order.extent.is_some();
            for slot in order.stops.iter_mut().flat_map(|stop| &mut stop.slots) {
                *slot = old.point_on(grid, *slot);
            }
            for unfitted in order.stops.iter_mut().filter_map(|stop| stop.unfitted.as_mut()) {
                unfitted.place = old.point_on(grid, unfitted.place);
            }
            let posts = order.members.iter_mut().filter_map(|member| member.post.as_mut());
            for point in posts.chain(order.train.as_mut().map(|train| &mut train.head)) {
                *point = old.point_on(grid, *point);
            }
            for member in order
                .members
                .iter_mut()
                .filter(|member| member.status == Status::Going || is_sized && member.status == Status::AtItsSlot)
            {
                member.status = Status::Unsent;
            }
        }
    }

    /// The groups still have their old classes.
    fn move_paths(&mut self, old: Lattice, grid: &Grid) -> Result<()> {
        self.paths.queues = Default::default();
        self.paths.make_room(0, Priority::Sent, self.paths.by_slot.len())?;
        for agent in self.crowd.agents.iter_mut().filter(|agent| agent.has_destination()) {
            let Some(path) = self.paths.by_slot.get_mut(&agent.slot) else { continue };
            let point = anchor_on(grid, &self.groups[agent.group], old, path.point)?;
            *path =
                AgentPath { point, formation_slot: path.formation_slot, extent: path.extent, ..AgentPath::default() };
            path.lose_route();
            agent.goal = Goal::Unplanned;
            self.paths.enqueue(agent.slot, Priority::Sent);
        }
        Ok(())
    }

    fn move_groups(&mut self, old: Lattice, grid: &Grid) -> Result<()> {
        for group in self.groups.arena.values_mut() {
            let mut moved =
                Group::new(grid, GroupOptions { mover: grid.suited(group.options.mover), ..group.options })?;
            moved.extents = std::mem::take(&mut group.extents);
            moved.target_points = std::mem::take(&mut group.target_points);
            for point in &mut moved.target_points {
                *point = anchor_on(grid, group, old, *point)?;
            }
            moved.make_room_for(moved.target_points.len())?;
            moved.must_aim_again = true;
            *group = moved;
        }
        self.fields.cover_groups(self.groups.arena.slot_count())?;
        for (id, _) in self.groups.arena.iter() {
            self.fields.request(FieldSlot::of_group(slot_of(id) as GroupSlot), Request::NewTargets);
        }
        Ok(())
    }

    fn set_agents_down(&mut self, old: Lattice, grid: &Grid, links: &GroupLinks) {
        for agent in &mut self.crowd.agents {
            let links = links.of(agent);
            let position = old.to_world(middle_of(agent.position, agent.height, old));
            agent.radius = match agent.is(Flags::GROUPS_RADIUS) {
                true => usual_radius(links),
                false => agent.radius.min(widest_radius(links)),
            };
            agent.pitch = pitch_of(links);
            agent.node = Node::default();
            agent.waypoint = 0;
            agent.flags -= Flags::CUT_OFF | Flags::AWAITS_GROUND;
            agent.leave_grid(false);
            footing::put(agent, position, grid, links, 0.0);
            if !agent.is_on_the_grid() {
                footing::find(agent, grid, links, Half::of(links.rules.cell_size));
            }
        }
    }
}

fn middle_of(position: PlanePosition, height: Height, old: Lattice) -> DVec3 {
    let flat = position.in_cells(Half::of(old.cell_size));
    DVec3::new(flat.x, cells_of(height), flat.y)
}

/// Where a point that a group was bound for on the old grid is on the new.
fn anchor_on(grid: &Grid, group: &Group, old: Lattice, anchor: DVec3) -> Result<DVec3> {
    let offset = group.class.center_offset();
    let middle = old.to_world(anchor + DVec3::new(offset, 0.0, offset));
    Ok(grid.class_of(&grid.suited(group.options.mover))?.anchor(point_of(grid, "position", middle)?))
}

fn widest_radius(links: &Links) -> f32 {
    let of_a_square = (f64::from(links.class.size) * links.rules.cell_size.xz().min_element() / 2.0) as f32;
    links.body.map_or(of_a_square, |body| body.in_world.radius)
}
