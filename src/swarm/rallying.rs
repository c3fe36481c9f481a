//! Squads of agents that have destinations of their own.
//!
//! A route knows nothing of crowds or of what can be broken. So an agent that is in a jam, or that might break through, goes
//! by a field instead, which it shares with all whose destinations are near its own. Those with one sized destination share
//! its ring as well.

use glam::DVec3;

use super::Swarm;
use super::agent::{Agent, Flags, Goal, Half};
use super::goal::agent_path::{AgentPath, Jam, Priority};
use super::goal::edits::Edits;
use super::goal::field::{FieldSlot, Request};
use super::goal::group::LEAP;
use super::goal::ring::SizedGoal;
use super::goal::squad::{FEWEST_IN_A_SQUAD, MANY_SQUADS, Rally, Squad, SquadSlot};
use super::goal::target::Target;
use super::ids::GroupSlot;
use crate::arena::slot_of;
use crate::grid::if_any;
use crate::level::{CELL_COST, Class, Cost, Node};
use crate::links::Links;
use crate::memory::try_collect;
use crate::search::rolling_line;
use crate::{Grid, Mover, Result, Route, RouteStyle};

/// In pitches: how far apart two destinations may be, in a clear line, to share a field.
const SHARED_WITHIN: u32 = 8;

/// A way through that is not quicker by this share, before any time for breaking, is only rounding.
const WORTH_WEIGHING: f64 = 0.02;

impl Swarm {
    /// Counts the members of such squads, and ends those that have none.
    pub(super) fn muster(&mut self) {
        if self.squads.slot_where(|squad| squad.rally.is_some()).is_none() {
            return;
        }
        for rally in self.squads.0.values_mut().filter_map(|squad| squad.rally.as_mut()) {
            *rally = Rally { point: rally.point, ..Rally::default() };
        }
        for path in self.paths.by_slot.values() {
            if let Some(rally) = path.squad.and_then(|slot| self.squads.0.at_mut(slot as usize)?.rally.as_mut()) {
                rally.members += 1;
                rally.faithful += u32::from(path.point == rally.point);
            }
        }
        self.squads.0.retain(|id, squad| {
            let is_empty = squad.rally.is_some_and(|rally| rally.members == 0);
            if is_empty {
                self.fields.forget(FieldSlot::of_squad(slot_of(id) as SquadSlot));
            }
            !is_empty
        });
    }

    /// A ring is laid out for one stop distance, so those of a group that has another now need others.
    pub(super) fn seek_other_rings(&mut self, group: GroupSlot) {
        for index in 0..self.crowd.agents.len() {
            let agent = self.crowd.agents[index];
            let Some(path) = self.paths.of(&agent).filter(|_| agent.group == group) else { continue };
            if path.extent.is_some() {
                self.paths.enqueue(agent.slot, Priority::Sent);
            } else if self.squads.ring_of(path).is_some() {
                self.take_up_order(index);
            }
        }
    }

    /// For an agent whose turn for a route has come. Says whether it marches instead.
    pub(super) fn rally(&mut self, index: usize, priority: Priority, grid: &Grid, links: &Links) -> Result<bool> {
        let agent = self.crowd.agents[index];
        let group = &self.groups[agent.group];
        let mover = group.options.mover;
        let path = self.paths.by_slot.get_mut(&agent.slot).expect("it has come from a queue");
        if path.formation_slot.is_some() {
            return Ok(false);
        }
        let is_in_a_jam = path.jam == Jam::Met;
        if is_in_a_jam {
            path.jam = Jam::Answered;
        }
        let (point, old, marched) = (path.point, path.squad, path.marches);
        let goal = path.extent.map(|extent| SizedGoal::new(links.class.middle(point), extent, &group.options));
        path.leave_squad();
        let goes_on = marched && priority == Priority::Sent;
        if let Some(goal) = goal {
            let squad = self.squad_round(goal, point, old, &agent, grid, links)?;
            let members = self.squads.at(squad as usize).and_then(|squad| squad.rally).map_or(0, |it| it.members);
            self.path_of(&agent).squad = Some(squad);
            let is_crowded = members as usize >= FEWEST_IN_A_SQUAD && (priority == Priority::Sent || marched);
            return Ok((goes_on || is_in_a_jam || is_crowded) && self.march(index, squad, grid, links));
        }
        let Some(target) = (goes_on || is_in_a_jam).then(|| Target::under(point, grid, links)).flatten() else {
            return Ok(false);
        };
        let squad = match self.squad_near(target.node, &agent, links) {
            None if is_in_a_jam && !target.is_stand_in && self.squads.0.len() < MANY_SQUADS => {
                Some(self.add_squad(mover, point, Some(target.node), &agent)?)
            }
            near => near,
        };
        Ok(squad.is_some_and(|squad| self.march(index, squad, grid, links)))
    }

    /// For an agent that has just been given a route, or found to have none.
    pub(super) fn weigh_breakables(&mut self, index: usize, grid: &Grid, links: &Links) -> Result<()> {
        let agent = self.crowd.agents[index];
        let mover = self.groups[agent.group].options.mover;
        let path = &self.paths.by_slot[&agent.slot];
        let may_break = path.formation_slot.is_none() && path.is_planned && grid.has_breakables_for(mover.keys);
        let Some(target) = may_break.then(|| self.goal_of(path, &agent, grid, links)).flatten() else { return Ok(()) };
        let seconds = |breaks: bool| {
            let (class, goal) = (Class { breaks, ..links.class }, std::iter::once(links.cell(target.node)));
            let read = |route: &Route| route.seconds().0;
            if_any(grid.with_corners(class, &mover, links.cell(agent.node), goal, RouteStyle::AnyAngle, read))
        };
        let Some(through) = seconds(true)? else { return Ok(()) };
        if seconds(false)?.is_some_and(|round| through >= round * (1.0 - WORTH_WEIGHING)) {
            return Ok(());
        }
        let known = if path.extent.is_some() { path.squad } else { self.squad_near(target.node, &agent, links) };
        let point = path.point;
        let squad = known.map_or_else(|| self.add_squad(mover, point, Some(target.node), &agent), Ok)?;
        self.march(index, squad, grid, links);
        Ok(())
    }

    fn path_of(&mut self, agent: &Agent) -> &mut AgentPath {
        self.paths.by_slot.get_mut(&agent.slot).expect("it has a destination")
    }

    /// Where a path ends, if that ground is loaded.
    fn goal_of(&self, path: &AgentPath, agent: &Agent, grid: &Grid, links: &Links) -> Option<Target> {
        let half = Half::of(links.rules.cell_size);
        let post = self.squads.ring_of(path).map(|ring| *ring.nearest_post(agent.position, half));
        post.or_else(|| Target::under(path.point, grid, links)).filter(|target| !target.is_stand_in)
    }

    /// Says whether it can.
    fn march(&mut self, index: usize, squad: SquadSlot, grid: &Grid, links: &Links) -> bool {
        let agent = self.crowd.agents[index];
        let goal = self.goal_of(&self.paths.by_slot[&agent.slot], &agent, grid, links);
        let Some(target) = goal.filter(|_| agent.is_on_the_grid()) else { return false };
        let middle = self.squads.at(squad as usize).and_then(|squad| squad.ring.if_any()).map(|it| it.middle(links));
        let path = self.path_of(&agent);
        path.corners.clear();
        path.target = Some(target);
        path.squad = Some(squad);
        path.marches = true;
        path.is_planned = true;
        path.is_cut_off = false;
        let agent = &mut self.crowd.agents[index];
        agent.goal = Goal::on_floor(middle.unwrap_or(target).node);
        agent.waypoint = 0;
        if !agent.is(Flags::FOREIGN) {
            agent.timers.aim = 0;
        }
        true
    }

    fn squad_near(&self, end: Node, agent: &Agent, links: &Links) -> Option<SquadSlot> {
        let mover = self.groups[agent.group].options.mover;
        let is_near = |&source: &Node| {
            links.column(source).cells_to(links.column(end)) <= SHARED_WITHIN * u32::from(agent.pitch)
                && rolling_line(links, source, end).is_some()
        };
        self.squads.slot_where(|squad| {
            squad.rally.is_some() && squad.goal.is_none() && squad.mover == mover && squad.sources.iter().any(is_near)
        })
    }

    /// A squad whose members have all been sent a little farther goes along, and keeps its field.
    fn squad_round(
        &mut self,
        goal: SizedGoal,
        point: DVec3,
        old: Option<SquadSlot>,
        agent: &Agent,
        grid: &Grid,
        links: &Links,
    ) -> Result<SquadSlot> {
        let mover = self.groups[agent.group].options.mover;
        let can_go_along = |squad: &Squad| {
            let is_left =
                |rally: Rally| rally.faithful == 0 && rally.point.distance(point) <= LEAP * f64::from(agent.pitch);
            let is_alike = |own: SizedGoal| SizedGoal { middle: goal.middle, ..own } == goal;
            squad.mover == mover && squad.rally.is_some_and(is_left) && squad.goal.is_some_and(is_alike)
        };
        let same = self.squads.slot_where(|it| it.rally.is_some() && it.mover == mover && it.goal == Some(goal));
        let known = same.or(old.filter(|&old| self.squads.at(old as usize).is_some_and(can_go_along)));
        let slot = known.map_or_else(|| self.add_squad(mover, point, None, agent), Ok)?;
        let squad = self.squads.0.at_mut(slot as usize).expect("it has been found or added");
        if same.is_none() {
            squad.goal = Some(goal);
            squad.sources = try_collect(Target::under(point, grid, links).map(|target| target.node))?;
        }
        let rally = squad.rally.get_or_insert_default();
        *rally = Rally { point, members: rally.members + u32::from(old != Some(slot)), faithful: rally.faithful + 1 };
        squad.keep_ring(&Edits::default(), grid).map(|()| slot)
    }

    fn add_squad(&mut self, mover: Mover, point: DVec3, source: Option<Node>, agent: &Agent) -> Result<SquadSlot> {
        self.fields.cover(FieldSlot::of_squad(self.squads.0.slot_count() as SquadSlot))?;
        let squad = Squad {
            mover,
            sources: try_collect(source)?,
            span: Cost::from(SHARED_WITHIN * u32::from(agent.pitch)) * CELL_COST,
            rally: Some(Rally { point, ..Rally::default() }),
            ..Squad::default()
        };
        let slot = slot_of(self.squads.0.insert(squad)?) as SquadSlot;
        self.fields.request(FieldSlot::of_squad(slot), Request::NewTargets);
        Ok(slot)
    }
}
