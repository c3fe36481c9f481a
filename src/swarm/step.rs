//! A swarm's step.

use std::sync::Arc;

use super::agent::{Agent, Flags, Mode};
use super::clock::Passed;

use super::decide::Move;
use super::errand::Errands;
use super::event::{News, SwarmEventKind};
use super::field::{Field, Plan};
use super::group::Groups;
use super::neighbours::Neighbours;
use super::spot::Half;
use super::{Swarm, SwarmOptions, Techniques, discs, footing};
use crate::arena::slot_of;
use crate::grid::{Height, Links, Pace, Tile};
use crate::memory::TryGrow;
use crate::nav::Network;
use crate::{Grid, Result, Seconds, Workers};

/// No agent moves more than this share of a cell in one tick, so none can pass through anything.
const STRIDE: f32 = 0.25;

/// A step has at most this many ticks. An agent that would need more falls behind instead of stalling the frame.
const MAX_TICKS: f32 = 64.0;

/// The crowd is put in order of place once in this many ticks.
const TICKS_IN_ORDER: u64 = 32;

/// After an edit, at most about this many agents take aim again at once. The others do so within half a second.
const MOST_STIRRED: usize = 2048;

/// Each group's network and pace, held only during a step.
#[derive(Clone, Default)]
pub(super) struct Networks(Vec<Option<(Arc<Network>, Pace)>>);

impl Networks {
    #[inline]
    pub fn of(&self, agent: &Agent) -> &Links {
        self.in_slot(agent.group.into()).expect("a group outlives its agents").0
    }

    #[inline]
    pub fn in_slot(&self, slot: usize) -> Option<(&Links, Pace)> {
        self.0.get(slot)?.as_ref().map(|(network, pace)| (&network.links, *pace))
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    pub networks: Networks,
    /// A second hold on the networks, for the thread that builds the fields.
    builders: Networks,
    pub neighbours: Neighbours,
    pub moves: Vec<Move>,
    pub found: super::read::Found,
}

/// What is the same for every agent in one part of a step.
pub(super) struct Tick<'a> {
    pub options: &'a SwarmOptions,
    pub groups: &'a Groups,
    pub networks: &'a Networks,
    pub neighbours: &'a Neighbours,
    pub errands: &'a Errands,
    pub discs: &'a [discs::Placed],
    pub tolls: &'a [u8],
    pub half: Half,
    pub headroom: Height,
    pub number: u64,
    pub beat: u64,
    pub is_first: bool,
    pub seconds: f32,
    pub passed: Passed,
    /// One over the length of the whole step.
    pub steps_a_second: f32,
    /// No agent moves farther than this.
    pub stride: f32,
    /// After an edit, one agent in this many takes aim again.
    stirs_one_in: Option<u32>,
}

impl Tick<'_> {
    #[inline]
    pub fn is_stirred_by_edit(&self, agent: &Agent) -> bool {
        self.stirs_one_in.is_some_and(|count| agent.seat.wrapping_add(self.number as u32).is_multiple_of(count))
    }
}

impl Swarm {
    /// Moves every agent by `time`. A long step is made in several ticks, so it is as safe as a short one.
    pub fn step(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        self.step_on(&Workers::default(), grid, time)
    }

    /// As [`step`](Self::step), with the work spread over threads. The result is the same to the last bit.
    pub fn step_on(&mut self, workers: &Workers, grid: &Grid, time: Seconds) -> Result<()> {
        // Too short a time would make velocities overflow.
        if time.0 < 1e-9 {
            return Ok(());
        }
        self.with_networks(grid, |swarm| {
            let is_edited = swarm.revision.replace(grid.revision()) != Some(grid.revision());
            if is_edited {
                swarm.catch_up_with_edits(grid);
            }
            swarm.refresh_fields(grid)?;
            swarm.plan_errands(grid)?;
            swarm.move_while_building(workers, grid, time, is_edited)
        })
    }

    pub(super) fn with_networks<T>(&mut self, grid: &Grid, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        /// Lets go of the networks even in a panic, or the grid could never be edited again.
        struct Hold<'a>(&'a mut Swarm);
        impl Drop for Hold<'_> {
            fn drop(&mut self) {
                self.0.scratch.networks.0.clear();
                self.0.scratch.builders.0.clear();
            }
        }
        let hold = Hold(self);
        let (scratch, groups) = (&mut hold.0.scratch, &hold.0.groups.arena);
        scratch.neighbours.reserve(hold.0.crowd.agents.len())?;
        scratch.moves.truncate(hold.0.crowd.agents.len());
        scratch.moves.grow_to(hold.0.crowd.agents.len(), Move::default())?;
        scratch.networks.0.resize(groups.slot_count(), None);
        for (id, group) in groups.iter() {
            let pace = grid.level.rules.pace(group.options.mover.speed);
            scratch.networks.0[slot_of(id)] = Some((grid.network(group.class)?, pace));
        }
        work(hold.0)
    }

    fn catch_up_with_edits(&mut self, grid: &Grid) {
        let half = Half::of(grid.level.rules.cell_size);
        for agent in &mut self.crowd.agents {
            footing::regain(agent, grid, self.scratch.networks.of(agent), half);
            if agent.has_errand() {
                self.errands.enqueue(agent.seat);
            }
        }
    }

    /// Leaves every group with a field that is exact, and with a plan for the next.
    fn refresh_fields(&mut self, grid: &Grid) -> Result<()> {
        // A field is read while the next is built, so each may take half of the lag.
        let is_due = self.tolls.age + 1e-6 >= self.options.field_lag.0 / 2.0;
        if is_due {
            self.tolls.turn(&self.crowd.agents, &self.options, grid.level.terrain.sheet_count() * Tile::SLOTS)?;
            let strays = self.crowd.agents.iter().filter(|agent| agent.is(Flags::CUT_OFF) && !agent.has_errand());
            strays.for_each(|agent| self.groups[agent.group].has_strays = true);
        }
        for (slot, draft) in self.drafts.iter_mut().enumerate() {
            let (Some(group), Some((links, pace))) =
                (self.groups.arena.at_mut(slot), self.scratch.networks.in_slot(slot))
            else {
                continue;
            };
            group.ground_targets(grid, links, &self.discs);
            let targets = if self.options.uses(Techniques::FIELD) { &group.targets[..] } else { &[] };
            let flees = group.options.flees;
            let plan = |tolls: &[u8], gathers| Plan {
                sources: Vec::new(),
                gathers,
                flees,
                is_tolled: !flees && !tolls.is_empty(),
            };
            if is_due {
                if draft.plan.is_tolled || draft.plan != group.field.plan {
                    std::mem::swap(&mut group.field, draft);
                }
                draft.replan(links, targets, plan(&self.tolls.draft, std::mem::take(&mut group.has_strays)));
            }
            if !group.field.is_of_use(links) || targets.is_empty() || group.field.plan.flees != flees {
                group.field.replan(links, targets, plan(&self.tolls.current, false));
                draft.replan(links, targets, plan(&self.tolls.draft, false));
            }
            group.field.finish(links, pace, &self.tolls.current)?;
        }
        Ok(())
    }

    fn move_while_building(&mut self, workers: &Workers, grid: &Grid, time: Seconds, is_edited: bool) -> Result<()> {
        self.tolls.age += time.0;
        // The builder takes what it needs out of the swarm, so that the two can run side by side.
        let (mut drafts, tolls) = (std::mem::take(&mut self.drafts), std::mem::take(&mut self.tolls.draft));
        let mut networks = std::mem::take(&mut self.scratch.builders);
        networks.0.clone_from(&self.scratch.networks.0);
        for (slot, draft) in drafts.iter().enumerate() {
            let is_needless = |field: &Field| !draft.plan.is_tolled && draft.plan == field.plan;
            networks.0[slot].take_if(|_| self.groups.arena.at(slot).is_some_and(|group| is_needless(&group.field)));
        }
        let share = 1.1 * time.0 / (self.options.field_lag.0 / 2.0).max(time.0);
        let build = |(slot, draft): (usize, &mut Field)| {
            networks.in_slot(slot).map_or(Ok(()), |(links, pace)| draft.build_part(links, pace, &tolls, share))
        };
        let built = workers.join(
            || self.move_agents(workers, grid, time, is_edited),
            || drafts.iter_mut().enumerate().try_for_each(build),
        );
        (self.drafts, self.tolls.draft, self.scratch.builders) = (drafts, tolls, networks);
        built
    }

    fn move_agents(&mut self, workers: &Workers, grid: &Grid, time: Seconds, is_edited: bool) {
        let (half, seconds) = (Half::of(grid.level.rules.cell_size), time.0 as f32);
        let (fastest, widest) =
            self.crowd.agents.iter().filter(|agent| agent.is_afoot()).fold((0.0, 0.0), |(fastest, widest), agent| {
                let links = self.scratch.networks.of(agent);
                let speed = if links.least_factor < 1.0 {
                    agent.speed / links.factor(agent.node).min(1.0)
                } else {
                    agent.speed
                };
                (
                    if speed > fastest { speed } else { fastest },
                    if agent.radius > widest { agent.radius } else { widest },
                )
            });
        let ticks = (fastest * seconds / (STRIDE * half.cell())).ceil().clamp(1.0, MAX_TICKS);
        let stride = (fastest * seconds / ticks).min(STRIDE * half.cell());
        self.clock.last_step = seconds;

        for number in 0..ticks as u32 {
            let (beat, passed) = (self.clock.beat(), self.clock.tick(time.0 / f64::from(ticks)));
            let now = self.clock.beat();
            if now != beat {
                self.traffic.fade(now, &self.options);
            }
            let Scratch { networks, neighbours, moves, .. } = &mut self.scratch;
            neighbours.sort(&self.crowd.agents, half, 2.0 * (widest + stride));
            if self.clock.ticks % TICKS_IN_ORDER == 1 {
                self.crowd.reorder(&mut neighbours.order);
            }
            let agents = &mut self.crowd.agents;
            let tick = Tick {
                options: &self.options,
                groups: &self.groups,
                networks,
                neighbours,
                errands: &self.errands,
                discs: &self.discs,
                tolls: &self.tolls.current,
                half,
                headroom: grid.level.rules.headroom,
                number: self.clock.ticks,
                beat: now,
                is_first: number == 0,
                seconds: seconds / ticks,
                passed,
                steps_a_second: 1.0 / seconds,
                stride,
                stirs_one_in: is_edited.then_some(agents.len().div_ceil(MOST_STIRRED) as u32),
            };
            workers.each_batch(moves, |first, moves| tick.decide_for(agents, first, moves, &self.traffic));
            self.traffic.stamp_all(&tick, agents, moves);
            workers.each_pair(agents, moves, |agents, moves| tick.make_moves(agents, moves));
            self.rides.advance(time.0 / f64::from(ticks), &mut self.crowd, &mut self.events);
            self.act_on_news(grid);
        }
        self.groups.arena.values_mut().for_each(|group| group.is_stirred = false);
        self.crowd.is_binned = false;
    }

    fn act_on_news(&mut self, grid: &Grid) {
        for (index, Move { news, .. }) in
            self.scratch.moves.iter().enumerate().filter(|(_, next)| !next.news.is_empty())
        {
            news.events().for_each(|kind| self.events.push(self.crowd.event(index, kind, None)));
            self.squeezes += u64::from(news.contains(News::SQUEEZED));
            let agent = &mut self.crowd.agents[index];
            if news.contains(News::NEEDS_ROUTE) {
                self.errands.enqueue(agent.seat);
            }
            if news.contains(News::WANTS_RIDE) && agent.mode == Mode::Boarding {
                let (group, links) = (&self.groups[agent.group], self.scratch.networks.of(agent));
                let by_field = || group.field.edge_ahead(links, &self.tolls.current, agent.node);
                let edge = if agent.has_errand() { self.errands.edge_ahead(agent) } else { by_field() };
                let is_held = group.options.game_ends_rides;
                if let Some((edge, _)) = edge.filter(|&edge| self.rides.board(agent, edge, grid, links, is_held)) {
                    self.events.push(self.crowd.event(index, SwarmEventKind::RideStarted, Some(edge)));
                }
            }
        }
    }
}
