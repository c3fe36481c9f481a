//! What a step does before anybody moves: it hears of edits, moves orders on, and sees to fields and routes.

use super::Swarm;
use super::agent::{Agent, Flags, Half, Mode};
use super::body::{footing, rescue};
use super::goal::agent_path::Priority;
use super::goal::crowd_cost::Scene;
use super::goal::field::{FieldSlot, Request, Requesters};
use super::goal::group_links::GroupLinks;
use super::goal::planner::Setting;
use crate::space::Column;
use crate::{Grid, Result, Seconds};

/// In cells. An edit that is farther off changes no floor that an agent is on, or could be rescued to.
const UNSETTLING: i32 = rescue::FARTHEST;

/// So many agents of one field take aim in the step in which they are woken, and the rest within so many timer ticks.
const WOKEN_AT_ONCE: u32 = 256;
const WOKEN_WITHIN: u32 = 3;

/// So many short routes within a formation count as one.
const SHORT_IN_A_ROUTE: u64 = 4;

/// In pitches, along x and z together.
const SHORT: u32 = 48;

/// Routes that an edit has not touched take at most one in this many of a step's.
const REVIEWED: u32 = 4;

impl Swarm {
    pub(super) fn plan_step(&mut self, grid: &Grid, links: &GroupLinks, time: Seconds) -> Result<()> {
        self.edits.hear(grid);
        self.carry_passengers(grid, links);
        if self.edits.has_any() {
            self.catch_up_with_edits(grid, links)?;
        }
        self.renew_lease(grid);
        self.ground_targets(grid, links);
        let crowd = &self.crowd;
        self.breaking.retain(|&slot, _| crowd.agents[crowd.index_in(slot)].mode == Mode::Breaking);
        self.conduct_orders(grid, links, time)?;
        self.refresh_fields(grid, time)?;
        self.wake_agents();
        self.wake_by_vacancies();
        self.brief_characters();
        self.paths.end_waits(&self.crowd, links, self.clock.seconds);
        self.muster();
        self.plan_paths(grid, links)?;
        self.scratch.warming.work(&self.paths, &self.crowd, &self.groups, grid, links, time);
        self.note_routes_of_characters();
        Ok(())
    }

    fn carry_passengers(&mut self, grid: &Grid, links: &GroupLinks) {
        for passenger in &mut self.passengers.0 {
            let index = self.crowd.index_in(passenger.slot);
            let agent = &mut self.crowd.agents[index];
            if agent.is_afoot() && passenger.carry(agent, grid, links.of(agent)) {
                self.crowd.is_binned = false;
            }
        }
    }

    pub(super) fn ground_targets(&mut self, grid: &Grid, links: &GroupLinks) {
        for slot in 0..self.groups.arena.slot_count() {
            if let (Some(group), Some((links, _))) = (self.groups.arena.at_mut(slot), links.in_slot(slot)) {
                self.setbacks.allows(group.ground_targets(grid, links, &self.discs, &self.edits));
            }
        }
        self.setbacks.allows(self.squads.keep_rings(&self.edits, grid));
    }

    fn catch_up_with_edits(&mut self, grid: &Grid, links: &GroupLinks) -> Result<()> {
        let half = Half::of(grid.rules().cell_size);
        for agent in &mut self.crowd.agents {
            let links = links.of(agent);
            if self.edits.are_near(agent, UNSETTLING) {
                footing::regain(agent, grid, links, half);
            }
            let Some(path) = self.paths.of(agent) else { continue };
            let priority = if path.marches_with().is_some() {
                // A squad has no way to a slot that is not loaded, so the agent takes a route toward it.
                (path.has_a_stand_in() || grid.awaits_ground(Column::under(path.point))).then_some(Priority::Mending)
            } else {
                self.edits.bearing_on(path, agent, links)
            };
            if let Some(priority) = priority {
                self.paths.enqueue(agent.slot, priority);
            }
        }
        self.fields.hear_of_edits(&self.edits, grid);
        self.setbacks.absorb(self.squads.catch_up(grid))?;
        self.forget_bare_tiles(grid);
        Ok(())
    }

    fn refresh_fields(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        let Self { groups, crowd, discs, teams, options, fields, paths, squads, setbacks, .. } = self;
        let scene = Scene { grid, groups, agents: &crowd.agents, discs, teams, options };
        setbacks
            .absorb(fields.refresh(&Requesters { scene, paths, squads }, time).inspect_err(|_| fields.abandon_builds()))
    }

    /// Has those take aim again whose group has changed, or whose field has come. Of very many, most do so a little later.
    fn wake_agents(&mut self) {
        let Self { groups, crowd, fields, paths, .. } = self;
        if !fields.has_answered() && !groups.arena.iter().any(|(_, group)| group.must_aim_again) {
            return;
        }
        for agent in &mut crowd.agents {
            let field = fields.current.followed_by(agent, paths);
            let has_its_answer = match field.map_or(Request::None, |field| fields.answer_for(field)) {
                Request::None => false,
                Request::Stray | Request::Edited => matches!(agent.mode, Mode::Planning | Mode::AtEnd),
                Request::NewTargets => true,
            };
            if has_its_answer || groups[agent.group].must_aim_again {
                let woken = fields.count_woken(field.unwrap_or(FieldSlot::of_group(agent.group)));
                let timer_ticks = if woken <= WOKEN_AT_ONCE { 0 } else { 1 + (woken % WOKEN_WITHIN) as u8 };
                agent.timers.aim = agent.timers.aim.min(timer_ticks);
            }
        }
    }

    fn wake_by_vacancies(&mut self) {
        let Some(vacated) = self.crowd.vacated.take() else { return };
        let is_by_one = |agent: &&mut Agent| agent.is(Flags::SETTLED) && vacated.contains(agent.position.column());
        for agent in self.crowd.agents.iter_mut().filter(is_by_one) {
            agent.forget_rebuffs();
            agent.wake();
        }
    }

    /// Routes are counted rather than their work, which depends on how far the grid's indexes have been built.
    fn plan_paths(&mut self, grid: &Grid, links: &GroupLinks) -> Result<()> {
        let parts = |routes: u32| u64::from(routes) * SHORT_IN_A_ROUTE;
        let mut left = parts(self.options.routes_per_step);
        for priority in Priority::ALL {
            if priority == Priority::Review {
                left = left.min(parts(self.options.routes_per_step.div_ceil(REVIEWED)));
            }
            while left > 0 {
                let Some(slot) = self.paths.next_in(priority) else { break };
                let index = self.crowd.index_in(slot);
                let links = links.of(&self.crowd.agents[index]);
                let rallied = self.rally(index, priority, grid, links);
                if matches!(rallied, Ok(true)) {
                    continue;
                }
                self.setbacks.absorb(rallied.map(drop))?;
                let agent = &mut self.crowd.agents[index];
                if self.paths.must_wait(agent, links, priority, self.clock.seconds) {
                    continue;
                }
                let path = self.paths.by_slot.get_mut(&slot).expect("it has come from a queue");
                let is_short =
                    agent.position.column().cells_to(Column::under(path.point)) <= SHORT * u32::from(agent.pitch);
                left =
                    left.saturating_sub(if is_short && path.formation_slot.is_some() { 1 } else { SHORT_IN_A_ROUTE });
                let mover = &self.groups[agent.group].options.mover;
                let obstacles = self.fields.current.crowd_costs.obstacles(agent, links.class, &self.options);
                let ring = self.squads.ring_of(path);
                let setting = Setting { grid, links, mover, obstacles, timer_tick: self.clock.timer_tick(), ring };
                let outcome = self.scratch.planner.plan(path, agent, &setting);
                self.setbacks.absorb(outcome.inspect_err(|_| path.lose_route()))?;
                let outcome = self.weigh_breakables(index, grid, links);
                self.setbacks.absorb(outcome)?;
            }
        }
        Ok(())
    }
}
