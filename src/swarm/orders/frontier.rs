//! Orders to ground that is not loaded.
//!
//! A formation cannot be fitted round walls that nobody knows yet. Until then its members make for its middle, each by a route
//! of its own.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::book::{Member, Status, Unfitted};
use super::layout::Unit;
use super::update::OrderUpdate;
use super::{fitting, middle_in_cells};
use crate::memory::TryGrow;
use crate::space::Column;
use crate::swarm::agent::{Agent, Flags, Mode};
use crate::{Grid, Result};

pub(super) fn are_loaded(grid: &Grid, mut points: impl Iterator<Item = DVec3>) -> bool {
    !grid.is_streamed() || points.all(|point| !grid.awaits_ground(Column::under(point)))
}

impl OrderUpdate<'_> {
    /// Fits the formation that the order is bound for, if that was put off and the time has come.
    pub fn fit_when_loaded(&mut self) -> Result<()> {
        let Some(Unfitted { place, spacing }) = self.order.stop().unfitted else { return Ok(()) };
        if !self.can_be_fitted(place) {
            return Ok(());
        }
        let cell = self.grid.rules().cell_size.xz();
        let present = || self.order.members.iter().enumerate().filter(|(_, member)| member.status != Status::Gone);
        let mut units = Vec::new();
        let mut offsets = Vec::new();
        for (index, member) in present() {
            let agent = &self.crowd.agents[self.crowd.index_of(member.id)?];
            units.try_push(Unit {
                speed: agent.speed,
                start: middle_in_cells(agent, self.grid).xz() * cell,
                looks: agent.facing().as_dvec2(),
                radius: agent.radius.into(),
                class: self.groups[agent.group].class,
            })?;
            offsets.try_push((self.order.stop().slot(index) - place).xz() * cell)?;
        }
        let mut fitted =
            fitting::fit(self.grid, &units, (&offsets, DVec2::ZERO), place, spacing.into(), &[])?.into_iter();
        let stop = &mut self.order.stops[self.order.leg];
        for (slot, member) in stop.slots.iter_mut().zip(&self.order.members) {
            *slot = if member.status == Status::Gone { place } else { fitted.next().unwrap_or(place) };
        }
        stop.unfitted = None;
        self.send_all_afresh()
    }

    /// Part of a formation may lie beyond the edge of the world, so it waits for all its ground only until somebody is there.
    fn can_be_fitted(&self, place: DVec3) -> bool {
        if self.grid.awaits_ground(Column::under(place)) {
            return false;
        }
        let slots = || self.order.stop().slots.iter().copied();
        let distance = |point: DVec3| (point - place).xz().length();
        let extent = slots().map(distance).fold(0.0, f64::max);
        let has_stopped = |agent: &Agent| {
            let stands = matches!(agent.mode, Mode::Arrived | Mode::Stranded) || agent.is(Flags::SETTLED);
            stands && !agent.is(Flags::AWAITS_GROUND)
        };
        let is_there = |member: &Member| {
            let agent = self.crowd.index_of(member.id).map(|index| &self.crowd.agents[index]);
            member.status == Status::Going
                && agent.is_ok_and(|agent| has_stopped(agent) || distance(middle_in_cells(agent, self.grid)) <= extent)
        };
        are_loaded(self.grid, slots()) || self.order.members.iter().any(is_there)
    }
}
