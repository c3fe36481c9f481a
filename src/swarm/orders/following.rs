//! Following a leader, in a heap or in a *train*: a formation that swings in behind it as a trailer does.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::book::{Status, Stop, Train};
use super::fitting::room_at;
use super::layout::{Unit, as_seen, lay_out, turned};
use super::middle_in_cells;
use super::options::{Formation, OrderOptions};
use super::update::{OrderUpdate, Who};
use crate::memory::try_collect;
use crate::search::rolling_line;
use crate::swarm::agent::{Agent, Flags};
use crate::swarm::goal::field::Request;
use crate::swarm::goal::group::LEAP;
use crate::swarm::goal::target::{Target, within_limits};
use crate::swarm::ids::AgentId;
use crate::{Grid, Result};

/// In a leader's pitches: how far it moves before its followers are told.
const LEAST_MOVE: f64 = 0.25;

/// A train's slots are this many seconds ahead of where they belong, and a member takes that long to get to its own. So it
/// keeps step, instead of stopping and starting.
const LEAD: f32 = 0.3;

pub(super) fn lay_out_train(
    leader: &Agent,
    units: &[Unit],
    options: &OrderOptions,
    grid: &Grid,
) -> Result<(Stop, Option<Train>)> {
    let head = middle_in_cells(leader, grid);
    if options.is_a_heap() {
        return Ok((Stop { slots: vec![head], ..Stop::default() }, None));
    }
    let facing = leader.facing().as_dvec2().normalize_or(DVec2::Y);
    let mut offsets = lay_out(units, options, facing)?;
    let room = |unit: &Unit| (unit.radius + f64::from(leader.radius)) * f64::from(options.spacing);
    let front = units.iter().zip(&offsets).map(|(unit, offset)| offset.dot(facing) + room(unit)).fold(0.0, f64::max);
    for (unit, offset) in units.iter().zip(&mut offsets) {
        match options.formation {
            Formation::AsTheyStand => *offset = unit.start - (head * grid.rules().cell_size).xz(),
            Formation::Slots(_) => {}
            _ => *offset -= facing * front,
        }
    }
    let offsets = try_collect(offsets.into_iter().map(|offset| as_seen(offset, facing).as_vec2()))?;
    // They have their slots once the order has been looked after.
    let stop = Stop { facing: Some(facing.as_vec2()), slots: try_collect(units.iter().map(|_| head))?, unfitted: None };
    Ok((stop, Some(Train { head, offsets })))
}

impl OrderUpdate<'_> {
    pub fn keep_by(&mut self, leader: AgentId) -> Result<()> {
        let leader = self.crowd.agents[self.crowd.index_of(leader)?];
        let cell = self.grid.rules().cell_size;
        let lead = if self.order.train.is_some() { leader.velocity * LEAD } else { Default::default() };
        let here = middle_in_cells(&leader, self.grid);
        let before = self.order.train.as_ref().map_or(self.order.stop().slot(0), |train| train.head);
        let moved = here.distance(before) / f64::from(leader.pitch);
        let is_unplaced = || self.order.train.is_some() && self.order.stop().slots.iter().all(|&slot| slot == before);
        let has_stopped = || self.order.train.is_some() && lead == Default::default() && here != before;
        if moved < LEAST_MOVE && !is_unplaced() && !has_stopped() {
            return Ok(());
        }
        match self.order.train.is_some() {
            true => self.move_train(here, ((here - before) * cell).xz(), lead.as_dvec2())?,
            false => self.order.stops[0].slots[0] = here,
        }
        self.lead_squads(|fields, field| {
            fields.request(field, if moved > LEAP { Request::NewTargets } else { Request::None })
        })?;
        self.each_in_play(|update, who| {
            if update.order.members[who.0].status == Status::Going {
                update.follow_slot(who, leader.velocity.length());
            }
            Ok(())
        })
    }

    /// A slot that the leader has no clear line to is the leader's own place.
    fn move_train(&mut self, head: DVec3, moved: DVec2, lead: DVec2) -> Result<()> {
        let (Some(train), stop) = (&mut self.order.train, &mut self.order.stops[0]) else { return Ok(()) };
        let length = train.offsets.iter().map(|offset| f64::from(offset.length())).fold(0.0, f64::max);
        let old = stop.facing.unwrap_or_default().as_dvec2();
        // A leader that turns straight back would push its train before it.
        let swing = old.perp() * (-old.dot(moved)).max(0.0).copysign(old.perp_dot(moved));
        let facing = (old * length + moved + swing).normalize_or(old);
        stop.facing = Some(facing.as_vec2());
        train.head = head;
        let cell = self.grid.rules().cell_size.xz();
        for ((member, offset), slot) in self.order.members.iter().zip(&train.offsets).zip(&mut stop.slots) {
            *slot = head;
            let Ok(index) = self.crowd.index_of(member.id) else { continue };
            let links = self.links.of(&self.crowd.agents[index]);
            let offset = turned(offset.as_dvec2(), facing) + lead;
            // On a slope, the floor may be well above the leader's.
            let wanted = within_limits(head + (offset / cell).extend(0.0).xzy());
            let above = wanted + DVec3::Y * offset.length() / self.grid.rules().cell_size.y / 2.0;
            let under = |point| Target::on_the_floor_under(links.class.anchor(point), self.grid, links);
            let Some(from) = Target::around(head, self.grid, links) else { continue };
            let will_do = |to: &Target| !links.dislikes(to.node) && rolling_line(links, from.node, to.node).is_some();
            if let Some(floor) = [wanted, above].into_iter().filter_map(under).find(will_do) {
                *slot = room_at(links, floor.node, wanted.xz());
            }
        }
        Ok(())
    }

    fn follow_slot(&mut self, who @ (place, index): Who, leaders_speed: f32) {
        let (half, slot) = (self.half(), self.order.stop().slot(place));
        let has_a_slot = self.order.has_a_slot_for(place);
        let distance = self.pitches_to_slot(who) * self.crowd.agents[index].span(half);
        let facing = self.order.stop().facing;
        let member = &mut self.order.members[place];
        member.nearest = f32::MAX;
        member.in_vain = 0;
        let agent = &mut self.crowd.agents[index];
        let (group, links) = (&self.groups[agent.group], self.links.of(agent));
        let ring = self.paths.of(agent).and_then(|path| self.squads.ring_of(path));
        let target = ring.map(|ring| ring.middle(links)).or_else(|| Target::around(slot, self.grid, links));
        agent.flags.set(Flags::SLOTTED, has_a_slot);
        self.paths.move_slot(agent, group.class.anchor(slot), target, group, half);
        if let Some(path) = self.paths.by_slot.get_mut(&agent.slot) {
            path.formation_slot.get_or_insert_default().facing = facing;
            // One that has left its squad for a way round falls in again when that is behind it.
            if member.marches && !path.marches && agent.is(Flags::TRACKS) {
                member.status = Status::Unsent;
            }
        }
        if let Some(duty) = self.duties.get_mut(&agent.slot) {
            let keeps_step = has_a_slot && leaders_speed > 0.0;
            duty.keep_pace(agent, keeps_step.then_some((distance / LEAD).max(leaders_speed / 2.0)));
        }
    }
}
