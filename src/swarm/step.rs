//! A swarm's step.

use super::Swarm;
use super::agent::{Agent, Half, Mode};
use super::body::footing;
use super::body::neighbours::Neighbours;
use super::event::{News, SwarmEventKind};
use super::goal::fields::FieldSet;
use super::goal::group_links::GroupLinks;
use super::steering::decision::Decision;
use super::steering::tick::Tick;
use crate::memory::TryGrow;
use crate::{Grid, Result, Seconds, Workers};

/// No agent moves more than this share of a cell in one tick, so none can pass through anything.
const STRIDE: f32 = 0.25;

/// A step has at most this many ticks. An agent that would need more falls behind instead of stalling the frame.
const MAX_TICKS: f32 = 64.0;

/// The crowd is put in order of place once in this many ticks.
const TICKS_IN_ORDER: u64 = 32;

/// After an edit, at most about this many agents take aim again at once. The others do so within half a second.
const MOST_STIRRED: usize = 2048;

/// Memory that is kept from one step to the next, with nothing in it that matters by then.
#[derive(Default)]
pub(super) struct Scratch {
    links: GroupLinks,
    pub neighbours: Neighbours,
    pub decisions: Vec<Decision>,
}

/// What is the same throughout one step.
struct Step<'a> {
    workers: &'a Workers,
    grid: &'a Grid,
    links: &'a GroupLinks,
    fields: &'a FieldSet,
    time: Seconds,
    is_edited: bool,
}

/// How a step is cut into ticks.
#[derive(Clone, Copy)]
struct Pacing {
    ticks: u32,
    /// No agent moves farther than this in one.
    stride: f32,
    /// The greatest radius.
    widest: f32,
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
        self.make_room_for_step()?;
        self.with_links(grid, |swarm, links| {
            let is_edited = swarm.revision.replace(grid.revision()) != Some(grid.revision());
            if is_edited {
                swarm.catch_up_with_edits(grid, links);
            }
            swarm.refresh_fields(grid, links)?;
            swarm.plan_journeys(grid, links)?;
            swarm.move_while_building(workers, grid, links, time, is_edited)
        })
    }

    fn make_room_for_step(&mut self) -> Result<()> {
        let count = self.crowd.agents.len();
        self.scratch.neighbours.reserve(count)?;
        self.scratch.decisions.truncate(count);
        self.scratch.decisions.grow_to(count, Decision::default())
    }

    /// The links are taken out of the swarm meanwhile, so that even a panic lets go of them.
    pub(super) fn with_links<T>(
        &mut self,
        grid: &Grid,
        work: impl FnOnce(&mut Self, &GroupLinks) -> Result<T>,
    ) -> Result<T> {
        let mut links = std::mem::take(&mut self.scratch.links);
        let outcome = links.hold(grid, &self.groups).and_then(|()| work(self, &links));
        links.let_go();
        self.scratch.links = links;
        outcome
    }

    fn catch_up_with_edits(&mut self, grid: &Grid, links: &GroupLinks) {
        let half = Half::of(grid.rules().cell_size);
        for agent in &mut self.crowd.agents {
            footing::regain(agent, grid, links.of(agent), half);
            if agent.has_journey() {
                self.journeys.enqueue(agent.slot);
            }
        }
    }

    fn refresh_fields(&mut self, grid: &Grid, links: &GroupLinks) -> Result<()> {
        for slot in 0..self.groups.arena.slot_count() {
            if let (Some(group), Some((links, _))) = (self.groups.arena.at_mut(slot), links.in_slot(slot)) {
                group.ground_targets(grid, links, &self.discs);
            }
        }
        self.fields.refresh(grid, &self.groups, links, &self.crowd.agents, &self.options)
    }

    /// Routes are counted rather than their work, which depends on how far the grid's indexes have been built.
    fn plan_journeys(&mut self, grid: &Grid, links: &GroupLinks) -> Result<()> {
        for _ in 0..self.options.routes_per_step {
            let Some((slot, journey)) = self.journeys.next_in_queue() else { break };
            let index = self.crowd.index_in(slot);
            let agent = &mut self.crowd.agents[index];
            journey.plan(agent, &self.groups[agent.group], grid, links.of(agent))?;
        }
        Ok(())
    }

    fn move_while_building(
        &mut self,
        workers: &Workers,
        grid: &Grid,
        links: &GroupLinks,
        time: Seconds,
        is_edited: bool,
    ) -> Result<()> {
        // The fields leave the swarm, so that the two kinds of work can run side by side.
        let mut all_fields = std::mem::take(&mut self.fields);
        let (fields, slice) = all_fields.advance(time, &self.options);
        let step = Step { workers, grid, links, fields, time, is_edited };
        let built = workers.join(|| self.move_agents(&step), || slice.build(links));
        self.fields = all_fields;
        built
    }

    fn move_agents(&mut self, step: &Step) {
        let pacing = Pacing::of(&self.crowd.agents, step);
        self.clock.last_step = step.time.0 as f32;
        for number in 0..pacing.ticks {
            self.tick(step, pacing, number == 0);
            self.rides.advance(step.time.0 / f64::from(pacing.ticks), &mut self.crowd, &mut self.events);
            self.act_on_news(step);
        }
        for group in self.groups.arena.values_mut() {
            group.is_stirred = false;
        }
        self.crowd.is_binned = false;
    }

    fn tick(&mut self, step: &Step, pacing: Pacing, is_first: bool) {
        let half = Half::of(step.grid.rules().cell_size);
        let last_beat = self.clock.beat();
        let passed = self.clock.tick(step.time.0 / f64::from(pacing.ticks));
        if self.clock.beat() != last_beat {
            self.traffic.fade(self.clock.beat(), &self.options);
        }
        let Scratch { neighbours, decisions, .. } = &mut self.scratch;
        neighbours.sort(&self.crowd.agents, half, 2.0 * (pacing.widest + pacing.stride));
        if self.clock.ticks % TICKS_IN_ORDER == 1 {
            self.crowd.reorder(&mut neighbours.order);
        }
        let agents = &mut self.crowd.agents;
        let tick = Tick {
            options: &self.options,
            groups: &self.groups,
            links: step.links,
            fields: step.fields,
            neighbours,
            journeys: &self.journeys,
            discs: &self.discs,
            half,
            headroom: step.grid.rules().headroom,
            number: self.clock.ticks,
            beat: self.clock.beat(),
            is_first,
            seconds: self.clock.last_step / pacing.ticks as f32,
            passed,
            steps_a_second: 1.0 / self.clock.last_step,
            stride: pacing.stride,
            stirs_one_in: step.is_edited.then_some(agents.len().div_ceil(MOST_STIRRED) as u32),
        };
        step.workers.each_batch(decisions, |first, decisions| tick.decide_for(agents, first, decisions, &self.traffic));
        self.traffic.stamp_all(&tick, agents, decisions);
        step.workers.each_pair(agents, decisions, |agents, decisions| tick.make_moves(agents, decisions));
    }

    fn act_on_news(&mut self, step: &Step) {
        for index in 0..self.scratch.decisions.len() {
            let news = self.scratch.decisions[index].news;
            if news.is_empty() {
                continue;
            }
            for kind in news.events() {
                self.events.push(self.crowd.event(index, kind, None));
            }
            self.squeezes += u64::from(news.contains(News::SQUEEZED));
            if news.contains(News::NEEDS_ROUTE) {
                self.journeys.enqueue(self.crowd.agents[index].slot);
            }
            if news.contains(News::WANTS_RIDE) && self.crowd.agents[index].mode == Mode::Boarding {
                self.board(index, step);
            }
        }
    }

    fn board(&mut self, index: usize, step: &Step) {
        let agent = &mut self.crowd.agents[index];
        let links = step.links.of(agent);
        let ahead = if agent.has_journey() {
            self.journeys.edge_ahead(agent)
        } else {
            step.fields.of(agent.group).edge_ahead(links, &step.fields.crowd_costs, agent.node)
        };
        let Some((edge, to)) = ahead else { return };
        let is_held = self.groups[agent.group].options.game_ends_rides;
        if self.rides.board(agent, (edge, to), step.grid, links, is_held) {
            self.events.push(self.crowd.event(index, SwarmEventKind::RideStarted, Some(edge)));
        }
    }
}

impl Pacing {
    fn of(agents: &[Agent], step: &Step) -> Self {
        let mut fastest = 0.0;
        let mut widest = 0.0;
        for agent in agents.iter().filter(|agent| agent.is_afoot()) {
            let links = step.links.of(agent);
            let speed =
                if links.least_factor < 1.0 { agent.speed / links.factor(agent.node).min(1.0) } else { agent.speed };
            fastest = if speed > fastest { speed } else { fastest };
            widest = if agent.radius > widest { agent.radius } else { widest };
        }
        let distance = fastest * step.time.0 as f32;
        let longest_stride = STRIDE * Half::of(step.grid.rules().cell_size).cell();
        let ticks = (distance / longest_stride).ceil().clamp(1.0, MAX_TICKS);
        Self { ticks: ticks as u32, stride: (distance / ticks).min(longest_stride), widest }
    }
}
