//! A swarm's step.

use glam::Vec2;

use super::Swarm;
use super::agent::{Agent, Flags, Half, Mode, PlanePosition, Role, Teams};
use super::body::contacts::Space;
use super::body::impulse;
use super::body::neighbours::Neighbours;
use super::clock::{Clock, MOST_SUBSTEPS};
use super::event::{News, SwarmEvent, SwarmEventKind};
use super::goal::agent_path::Priority;
use super::goal::field::{FieldSet, FieldSlot, Lead, Request};
use super::goal::group_links::GroupLinks;
use super::goal::planner::Planner;
use super::goal::waiting::Warming;
use super::pacing::{Conditions, Pacing};
use super::steering::decision::Decision;
use super::steering::sleep::rouse_neighbours;
use super::steering::substep::{Substep, SubstepTime};
use super::steering::traffic::Traffic;
use crate::level::Node;
use crate::memory::{TryGrow, TryRoom};
use crate::space::Height;
use crate::{Grid, Result, Seconds, Workers};

/// The crowd is put in order of place once in this many timer ticks.
const TIMER_TICKS_IN_ORDER: u64 = 8;

/// After an edit, at most about this many agents take aim again at once. The others do so within half a second.
const MOST_AIMING: usize = 1024;

/// Memory that is kept from one step to the next, with nothing in it that matters by then.
#[derive(Default)]
pub(super) struct Scratch {
    links: GroupLinks,
    pub planner: Planner,
    pub warming: Warming,
    pub neighbours: Neighbours,
    pub decisions: Vec<Decision>,
    /// The fields that have failed an agent.
    strays: Vec<FieldSlot>,
    /// The agents that move in a substep for the fast alone.
    fast: Vec<usize>,
    /// The index and the true place of each body of the game's that is walked ahead, to find the velocity that it wants.
    bodies: Vec<(usize, PlanePosition, Node, Height)>,
}

/// What is the same throughout one step.
pub(super) struct Step<'a> {
    workers: &'a Workers,
    pub grid: &'a Grid,
    pub links: &'a GroupLinks,
    pub fields: &'a FieldSet,
    /// The clock as the step began.
    pub start: Clock,
    pub time: Seconds,
    half: Half,
    pacing: Pacing,
    is_calm: bool,
}

impl Swarm {
    /// Moves every agent by `time`. A long step is made in several substeps, so it is as safe as a short one.
    ///
    /// One that is refused for lack of memory has changed nothing. See also [`SwarmStats::setbacks`](crate::SwarmStats).
    pub fn step(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        self.step_on(&Workers::default(), grid, time)
    }

    /// As [`step`](Self::step), with the work spread over threads. The result is the same to the last bit.
    pub fn step_on(&mut self, workers: &Workers, grid: &Grid, time: Seconds) -> Result<()> {
        // Too short a time would make velocities overflow.
        if time.0 < 1e-9 {
            return Ok(());
        }
        self.groups.arena.iter().for_each(|(_, group)| grid.movers_in_use.note(&group.options.mover));
        self.with_links(grid, |swarm, links| {
            swarm.make_room_to_move()?;
            swarm.plan_step(grid, links, time)?;
            let pacing = swarm.line_up(grid, links, time);
            swarm.move_while_building(workers, grid, links, time, pacing)
        })
    }

    /// Gets all the memory that a step cannot do without.
    fn make_room_to_move(&mut self) -> Result<()> {
        let Scratch { neighbours, decisions, .. } = &mut self.scratch;
        let count = self.crowd.agents.len();
        decisions.truncate(count);
        decisions.grow_to(count, Decision::default())?;
        neighbours.make_room(count)?;
        self.setbacks.check_for_room()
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

    /// Settles each agent's substep level and broad-phase layer, and now and then puts the crowd in order of place.
    fn line_up(&mut self, grid: &Grid, links: &GroupLinks, time: Seconds) -> Pacing {
        let Scratch { neighbours, decisions, fast, bodies, .. } = &mut self.scratch;
        let setbacks = &mut self.setbacks;
        let half = Half::of(grid.rules().cell_size);
        let conditions = Conditions {
            links,
            impulses: &self.impulses,
            has_fast_ground: links.has_fast_ground(),
            half,
            seconds: time.0 as f32,
        };
        let is_order_due = self.clock.after(time.0).timer_tick() / TIMER_TICKS_IN_ORDER
            != self.clock.timer_tick() / TIMER_TICKS_IN_ORDER;
        if is_order_due || self.clock.substeps == 0 {
            Pacing::plan(&self.crowd.agents, decisions, neighbours, &conditions, setbacks);
            neighbours.sort_all(&self.crowd.agents, half, decisions.iter().map(|decision| decision.layer));
            setbacks.allows(neighbours.with_order(|order| self.crowd.reorder(order)));
        }
        let mut pacing = Pacing::plan(&self.crowd.agents, decisions, neighbours, &conditions, setbacks);
        fast.clear();
        bodies.clear();
        if pacing.highest > 0 {
            if !setbacks.allows(fast.try_extend(neighbours.fast_agents())) {
                pacing.usual = pacing.highest;
            }
            for (index, (agent, decision)) in self.crowd.agents.iter().zip(decisions).enumerate() {
                let is_walked_ahead = agent.is(Flags::DRIVEN) && decision.substep_level > 0;
                if is_walked_ahead
                    && !setbacks.allows(bodies.try_push((index, agent.position, agent.node, agent.height)))
                {
                    decision.substep_level = 0;
                }
            }
        }
        pacing
    }

    fn move_while_building(
        &mut self,
        workers: &Workers,
        grid: &Grid,
        links: &GroupLinks,
        time: Seconds,
        pacing: Pacing,
    ) -> Result<()> {
        // The fields leave the swarm, so that the two kinds of work can run side by side.
        let mut all_fields = std::mem::take(&mut self.fields);
        let (fields, slice) = all_fields.advance(time, self.crowd.agents.len(), &self.options);
        let half = Half::of(grid.rules().cell_size);
        let is_astir = self.groups.arena.iter().any(|(_, group)| group.is_astir);
        let is_calm = !is_astir && !self.edits.has_any() && self.discs.is_empty();
        let step = Step { workers, grid, links, fields, start: self.clock, time, half, pacing, is_calm };
        let built = workers.join(|| self.move_agents(&step), || slice.build(grid));
        self.fields = all_fields;
        for slot in self.scratch.strays.drain(..) {
            self.fields.request(slot, Request::Stray);
        }
        for shortfall in [&mut self.paths.shortfall, &mut self.traffic.shortfall, &mut self.impulses.shortfall] {
            self.setbacks.allows(shortfall.take());
        }
        self.setbacks.absorb(built.inspect_err(|_| self.fields.abandon_builds()))
    }

    /// Others take aim after a move, so they start and stop a step later than a lone character does.
    fn aim_characters(&mut self, step: &Step) {
        for place in 0..self.characters.0.len() {
            let character = &self.characters.0[place];
            let index = self.crowd.index_in(character.slot);
            let agent = &self.crowd.agents[index];
            let is_due = agent.timers.aim == 0 && agent.aim == Vec2::ZERO;
            let is_there = agent.is(Flags::TRACKS) && agent.aim.length() <= character.motor.options.stop_distance;
            if (is_due || is_there) && agent.is_afoot() && !agent.is(Flags::PAUSED) {
                self.with_substep(step, 0, |substep, agents, decisions, _, _| {
                    let agent = &mut agents[index];
                    decisions[index].news = substep.take_aim(agent, step.links.of(agent));
                });
                self.act_on_news(index, step);
            }
        }
    }

    fn move_agents(&mut self, step: &Step) {
        self.aim_characters(step);
        for number in 0..step.pacing.substeps() {
            if step.pacing.lowest_in(number) <= step.pacing.usual {
                self.substep_all(step, number);
            } else {
                self.substep_fast(step, number);
            }
        }
        self.call_bodies_back(step.half);
        self.drive_characters(step);
        self.passengers.0.clear();
        self.setbacks.allows(self.passengers.note(&self.crowd.agents, &step.grid.level));
        for group in self.groups.arena.values_mut() {
            group.must_aim_again = false;
            group.is_astir = false;
        }
        self.clock = step.start.after(step.time.0);
        self.clock.substeps += MOST_SUBSTEPS;
        self.clock.last_step = step.time.0 as f32;
        self.crowd.is_binned = false;
    }

    fn substep_all(&mut self, step: &Step, number: u32) {
        let seconds = step.time.0 / f64::from(1u8 << step.pacing.usual);
        let now = step.clock_at(number);
        if now.after(seconds).timer_tick() != now.timer_tick() {
            self.traffic.fade(now.after(seconds).timer_tick(), &self.options);
        }
        let sleep_on = |substep: &Substep, agents: &[Agent]| agents.iter().all(|agent| substep.sleeps_on(agent));
        let do_all_sleep = self.with_substep(step, number, |substep, agents, _, _, _| sleep_on(substep, agents));
        if !do_all_sleep || step.pacing.highest > step.pacing.usual {
            let layers = self.scratch.decisions.iter().map(|decision| decision.layer);
            self.scratch.neighbours.sort_all(&self.crowd.agents, step.half, layers);
        }
        self.with_substep(step, number, |substep, agents, decisions, traffic, _| {
            step.workers.each_batch(decisions, |first, decisions| {
                substep.decide_for(agents, (first..).zip(decisions), traffic)
            });
            traffic.reserve_all(substep, agents.iter().zip(&*decisions));
            step.workers.each_pair(agents, decisions, |agents, decisions| substep.make_moves(agents, decisions));
        });
        let space = step.space(&self.scratch.neighbours, &self.teams);
        self.impulses.advance(seconds as f32, &mut self.crowd, &space);
        self.rides.advance(seconds, &mut self.crowd, &mut self.events);
        for index in 0..self.scratch.decisions.len() {
            if !self.scratch.decisions[index].news.is_empty() {
                self.act_on_news(index, step);
            }
        }
    }

    fn substep_fast(&mut self, step: &Step, number: u32) {
        self.scratch.neighbours.sort_fast(&self.crowd.agents, step.half);
        self.with_substep(step, number, |substep, agents, decisions, traffic, fast| {
            for &index in fast {
                substep.decide_for(agents, std::iter::once((index, &mut decisions[index])), traffic);
            }
            traffic.reserve_all(substep, fast.iter().map(|&index| (&agents[index], &decisions[index])));
            for &index in fast {
                substep.make_moves(&mut agents[index..=index], &mut decisions[index..=index]);
            }
        });
        for place in 0..self.scratch.fast.len() {
            self.act_on_news(self.scratch.fast[place], step);
        }
    }

    /// Lends a substep, and all that it changes: the agents, their decisions and the traffic. The fast agents come last.
    fn with_substep<T>(
        &mut self,
        step: &Step,
        number: u32,
        work: impl FnOnce(&Substep, &mut [Agent], &mut [Decision], &mut Traffic, &[usize]) -> T,
    ) -> T {
        let now = step.clock_at(number);
        let lowest_level = step.pacing.lowest_in(number);
        let share = f64::from(number) / f64::from(step.pacing.substeps());
        let time_at = |substep_level: usize| {
            let is_due = (lowest_level..=step.pacing.highest).contains(&(substep_level as u8));
            let seconds = step.time.0 / f64::from(1 << substep_level);
            if is_due {
                SubstepTime::new(now, seconds, share, step.time.0, step.start.last_step)
            } else {
                SubstepTime::default()
            }
        };
        let usual_seconds = step.time.0 as f32 / f32::from(1u8 << step.pacing.usual);
        let substep = Substep {
            grid: step.grid,
            options: &self.options,
            groups: &self.groups,
            links: step.links,
            fields: step.fields,
            space: step.space(&self.scratch.neighbours, &self.teams),
            paths: &self.paths,
            squads: &self.squads,
            discs: &self.discs,
            lanes: &self.lanes.0,
            impulses: &self.impulses,
            impulse_share: if self.impulses.list.is_empty() { 0.0 } else { impulse::mean_share(usual_seconds) },
            half: step.half,
            number: now.substeps,
            timer_tick: now.timer_tick(),
            is_first: number == 0,
            is_calm: step.is_calm && self.lanes.0.is_empty(),
            is_for_the_fast: lowest_level > step.pacing.usual,
            lowest_level,
            times: std::array::from_fn(time_at),
            steps_a_second: 1.0 / step.time.0 as f32,
            edits: &self.edits,
            one_aims_in: self.edits.has_any().then_some(self.crowd.agents.len().div_ceil(MOST_AIMING) as u32),
        };
        work(&substep, &mut self.crowd.agents, &mut self.scratch.decisions, &mut self.traffic, &self.scratch.fast)
    }

    fn call_bodies_back(&mut self, half: Half) {
        for &(index, position, node, height) in &self.scratch.bodies {
            let agent = &mut self.crowd.agents[index];
            agent.role -= Role::AHEAD;
            if agent.is_afoot() {
                agent.aim += if agent.aim == Vec2::ZERO { Vec2::ZERO } else { position.to(agent.position, half) };
                agent.position = position;
                agent.node = node;
                agent.height = height;
            }
        }
    }

    fn act_on_news(&mut self, index: usize, step: &Step) {
        let is_a_character = self.crowd.agents[index].is_a_character();
        let news = self.scratch.decisions[index].news;
        let news = if is_a_character { self.tell_character(index, news, step) } else { news };
        for kind in news.events() {
            let agent = &self.crowd.agents[index];
            let is_about_a_target = !agent.has_destination() && kind.is_about_a_target();
            let target =
                self.groups[agent.group].targets.get(usize::from(agent.waypoint)).filter(|_| is_about_a_target);
            self.events.push(SwarmEvent {
                target: target.map(|target| target.index.into()),
                ..self.crowd.event(index, kind, None)
            });
        }
        self.squeezes += u64::from(news.contains(News::SQUEEZED));
        if news.contains(News::NEEDS_ROUTE) {
            self.paths.enqueue(self.crowd.agents[index].slot, Priority::Mending);
        }
        if news.contains(News::ROUSES) {
            rouse_neighbours(&mut self.crowd.agents, index, &step.space(&self.scratch.neighbours, &self.teams));
        }
        if news.contains(News::JAMMED) {
            self.paths.note_jam(&self.crowd.agents[index], step.half);
        }
        if news.contains(News::NEEDS_FIELD) {
            let field = step.fields.followed_by(&self.crowd.agents[index], &self.paths);
            let strays = &mut self.scratch.strays;
            self.setbacks.allows(strays.try_extend(field.filter(|field| strays.last() != Some(field))));
        }
        if news.contains(News::BREAKS) && self.setbacks.allows(self.breaking.make_room(1)) {
            self.name_breakable(index, step);
        }
        if news.contains(News::WANTS_RIDE) && self.crowd.agents[index].mode == Mode::Boarding && !is_a_character {
            self.board(index, step);
        }
    }

    /// What an agent's field says to do where it stands.
    pub(super) fn lead_for(&self, agent: &Agent, step: &Step) -> Option<Lead> {
        let field = step.fields.at(step.fields.followed_by(agent, &self.paths)?);
        Some(field.lead(step.links.of(agent), agent.node))
    }

    /// Tells the game what an agent waits before, unless it knows.
    fn name_breakable(&mut self, index: usize, step: &Step) {
        let agent = &self.crowd.agents[index];
        let Some(Lead::Barred(dir)) = self.lead_for(agent, step) else { return };
        let breakable = step.grid.breakables_ahead(step.links.of(agent), agent.node, dir).first().copied();
        if breakable.is_some_and(|breakable| self.breaking.insert(agent.slot, breakable) != Some(breakable)) {
            self.events.push(SwarmEvent { breakable, ..self.crowd.event(index, SwarmEventKind::Breaking, None) });
        }
    }
}

impl Step<'_> {
    fn clock_at(&self, substep: u32) -> Clock {
        let mut clock = self.start.after(self.time.0 * f64::from(substep) / f64::from(self.pacing.substeps()));
        clock.substeps += u64::from(substep) * (MOST_SUBSTEPS >> self.pacing.highest);
        clock
    }

    fn space<'a>(&self, neighbours: &'a Neighbours, teams: &'a Teams) -> Space<'a> {
        Space { neighbours, teams, half: self.half, headroom: self.grid.rules().headroom }
    }
}
