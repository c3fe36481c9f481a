//! Flow fields, and when each is planned, built and put to use.
//!
//! Agents read one field while the next is built behind it, in slices. A *routine* build is planned once in each
//! refresh interval, if anything has changed, and spread over that interval. An *urgent* one, for agents that wait, goes as
//! fast as a step's allowance lets it.
//! All work is counted in ways that follow from the game alone, and half-built fields are saved.

mod approach;
mod build;
mod corridor;
mod demand;
mod flow;
mod sharing;
mod upkeep;
mod wavefront;

use self::build::PATCH_FLOORS;
pub(crate) use self::build::{Allowance, Build, Plan, Site, Stage};
use self::demand::{Demand, FloodBudget};
pub(crate) use self::flow::{CUT_OFF, Entry, FlowField, Lead, awaits_ground};
use self::sharing::Sharing;
pub(crate) use self::upkeep::{Request, Upkeep};
use super::agent_path::AgentPaths;
use super::crowd_cost::{CrowdCosts, Scene};
use super::edits::Edits;
use super::group::{Group, class_of};
use super::ring::Ring;
use super::squad::{SquadSlot, Squads};
use crate::level::Node;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::UNREACHED;
use crate::snapshot::{Replica, copy_replicas};
use crate::swarm::agent::{Agent, Flags};
use crate::swarm::ids::GroupSlot;
use crate::swarm::options::{SwarmOptions, Techniques};
use crate::{Grid, Mover, Result, Seconds};

/// The floors that urgent and routine builds may reach in a sixtieth of a second, and how many more for each agent.
const URGENT_FLOORS: u64 = 16_000;
const ROUTINE_FLOORS: u64 = 4_000;
const FLOORS_AN_AGENT: u64 = 3;

/// With its targets still and no edit on it, a field is built again only for the crowd's sake, when it has earned that. In
/// each refresh interval, those whose agents move share so many floors, and more for each agent. One that is held up earns
/// much more.
const SHARED_CREDIT: u64 = 16_000;
const CREDIT_AN_AGENT: u64 = 8;
const CREDIT_HELD_UP: u64 = 512;
const MOST_CREDIT: u64 = 1 << 40;

/// A field of up to so many floors follows an edit in the same step.
const SMALL: u64 = 4096;

/// A field is patched only if that is less work by this factor.
const WORTH_PATCHING: u64 = 4;

/// A routine build aims to be done in this share of the refresh interval.
const DONE_BY: f64 = 0.85;

/// Ways that may have become detours are searched for afresh once in so many builds.
const BUILDS_TRUSTED: u8 = 8;

/// No route search weighs what can be broken, so only a free flood finds the weakest wall. It gets this much more room.
const SIEGE_WIDENING: u64 = 4;

/// Which field: groups have the even ones, and squads the odd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FieldSlot(usize);

impl FieldSlot {
    pub fn of_group(group: GroupSlot) -> Self {
        Self(2 * usize::from(group))
    }

    pub fn of_squad(squad: SquadSlot) -> Self {
        Self(2 * squad as usize + 1)
    }
}

/// What agents read.
#[derive(Default)]
pub(crate) struct FieldSet {
    fields: Vec<FlowField>,
    pub sharing: Sharing,
    pub crowd_costs: CrowdCosts,
}

#[derive(Default)]
pub(crate) struct Fields {
    pub current: FieldSet,
    upkeep: Vec<Upkeep>,
    /// Seconds since the refresh interval began.
    pub age: f64,
    flood_budget: FloodBudget,
    /// The builds that share an allowance, each after the floors that decide its place.
    line: Vec<(u64, usize)>,
}

/// Who wants fields.
pub(crate) struct Requesters<'a> {
    pub scene: Scene<'a>,
    pub paths: &'a AgentPaths,
    pub squads: &'a Squads,
}

/// The routine building that one step does, beside the moving of the agents.
pub(crate) struct Slice<'a> {
    current: &'a FieldSet,
    upkeep: &'a mut [Upkeep],
    line: &'a [(u64, usize)],
    allowance: Allowance,
}

impl FieldSet {
    #[inline]
    pub fn slot_of(&self, group: GroupSlot) -> FieldSlot {
        FieldSlot::of_group(self.sharing.owners[usize::from(group)])
    }

    #[inline]
    pub fn of(&self, group: GroupSlot) -> &FlowField {
        self.at(self.slot_of(group))
    }

    #[inline]
    pub fn at(&self, slot: FieldSlot) -> &FlowField {
        &self.fields[slot.0]
    }

    /// The field that an agent goes by, unless it has a route of its own.
    #[inline]
    pub fn followed_by(&self, agent: &Agent, paths: &AgentPaths) -> Option<FieldSlot> {
        if agent.has_destination() {
            paths.by_slot[&agent.slot].marches_with().map(FieldSlot::of_squad)
        } else {
            Some(self.slot_of(agent.group))
        }
    }

    /// Whether an agent has a ride ahead of it, or a wall to break. If it has settled, it only queues.
    pub fn has_a_wait_ahead(&self, agent: &Agent, paths: &AgentPaths, grid: &Grid, links: &Links) -> bool {
        let corners_ahead = || paths.by_slot[&agent.slot].corners.iter().skip(agent.waypoint.into());
        match self.followed_by(agent, paths) {
            Some(field) => self.at(field).leads_to_a_wait(grid, links, agent.node),
            None => corners_ahead().any(|corner| corner.helper_edge.is_some()),
        }
    }

    fn advance(&self, slot: usize, build: &mut Build, grid: &Grid, allowance: &mut Allowance) -> Result<()> {
        let class = class_of(grid, &build.plan.mover)?;
        let site = Site { grid, class, crowd_costs: self.crowd_costs.of(class), old: &self.fields[slot] };
        build.advance(&site, allowance)
    }
}

impl<'a> Requesters<'a> {
    /// That of an agent's goal.
    #[inline]
    pub fn ring_of(&self, agent: &Agent) -> Option<&'a Ring> {
        self.squads.ring_ahead_of(agent, self.scene.groups, self.paths)
    }

    pub fn rings(&self) -> impl Iterator<Item = &'a Ring> {
        self.scene.groups.arena.iter().flat_map(|(_, group)| group.rings()).chain(self.squads.rings())
    }

    /// The mover of a field's agents, and whether they flee. Fills `sources` with the floors that it leads to.
    fn goal_of(&self, slot: usize, sources: &mut Vec<Node>) -> Result<Option<(Mover, bool)>> {
        sources.clear();
        if slot % 2 == 1 {
            let Some(squad) = self.squads.at(slot / 2) else { return Ok(None) };
            return sources.try_extend(squad.floors()).map(|()| Some((squad.mover, false)));
        }
        let group = self.scene.groups.arena.at(slot / 2).filter(|_| self.scene.options.uses(Techniques::FIELD));
        sources.try_extend(group.into_iter().flat_map(Group::sources))?;
        Ok(group.map(|group| (group.options.mover, group.options.flees)))
    }
}

impl Fields {
    /// Makes room for the field of a new group or squad.
    pub fn cover(&mut self, slot: FieldSlot) -> Result<()> {
        let slots = self.upkeep.len().max(slot.0 + 1);
        self.current.fields.make_room(slots - self.upkeep.len())?;
        self.upkeep.make_room(slots - self.upkeep.len())?;
        self.line.make_room(slots.saturating_sub(self.line.len()))?;
        self.current.fields.resize_with(slots, FlowField::default);
        self.upkeep.resize_with(slots, Upkeep::default);
        Ok(())
    }

    /// After this, covering one more group cannot fail.
    pub fn make_room_for_a_group(&mut self) -> Result<()> {
        self.current.sharing.owners.make_room(1)?;
        self.cover(FieldSlot(2 * (self.current.sharing.owners.len() + 1)))
    }

    pub fn cover_groups(&mut self, slots: usize) -> Result<()> {
        self.cover(FieldSlot(2 * slots))?;
        self.current.sharing.cover(slots);
        Ok(())
    }

    pub fn upkeep_at(&self, slot: FieldSlot) -> &Upkeep {
        &self.upkeep[slot.0]
    }

    pub fn upkeep_mut(&mut self, slot: FieldSlot) -> &mut Upkeep {
        &mut self.upkeep[slot.0]
    }

    pub fn put(&mut self, slot: FieldSlot, field: FlowField, upkeep: Upkeep) {
        self.current.fields[slot.0] = field;
        self.upkeep[slot.0] = upkeep;
    }

    pub fn forget(&mut self, slot: FieldSlot) {
        self.put(slot, FlowField::default(), Upkeep::default());
    }

    /// Drops a field that leads to the wrong place now, but keeps its memory for the next.
    pub fn renew(&mut self, slot: FieldSlot) {
        self.current.fields[slot.0].entries_mut().clear();
        self.current.fields[slot.0].sources.clear();
        self.current.fields[slot.0].route_start = None;
        self.upkeep[slot.0].build.stage = Stage::Idle;
        self.request(slot, Request::NewTargets);
    }

    /// Those that shared the group's field keep it.
    pub fn forget_group(&mut self, group: GroupSlot) {
        let slot = FieldSlot::of_group(group);
        if let Some(heir) = self.current.sharing.forget(group).map(FieldSlot::of_group) {
            self.current.fields.swap(slot.0, heir.0);
            self.upkeep.swap(slot.0, heir.0);
        }
        self.forget(slot);
    }

    pub fn request(&mut self, slot: FieldSlot, request: Request) {
        self.upkeep[slot.0].request = self.upkeep[slot.0].request.max(request);
    }

    pub fn hear_of_edits(&mut self, edits: &Edits, grid: &Grid) {
        for (field, upkeep) in self.current.fields.iter().zip(&mut self.upkeep) {
            upkeep.is_doubtful = true;
            let is_touched = |field: &FlowField| {
                edits.rects().any(|rect| field.may_cover(rect.grown(grid.width_of(&field.mover)), grid))
            };
            if is_touched(field) || upkeep.build.stage != Stage::Idle && is_touched(&upkeep.build.field) {
                upkeep.credit = MOST_CREDIT;
                let is_small = upkeep.last_work.max(upkeep.work_so_far()) <= SMALL;
                upkeep.request = upkeep.request.max(if is_small { Request::Edited } else { Request::None });
            }
        }
    }

    /// `is_gone` says the same of all the floors of a sheet.
    pub fn forget_floors(&mut self, is_gone: &impl Fn(Node) -> bool) {
        self.current.fields.iter_mut().for_each(|field| field.forget_floors(is_gone));
        self.upkeep.iter_mut().filter(|upkeep| upkeep.build.floors().any(is_gone)).for_each(Upkeep::abandon);
        for costs in &mut self.current.crowd_costs.0 {
            costs.remove(|sheet| is_gone(Node::new(sheet, 0)));
        }
    }

    /// Every floor that it names, and one of each page.
    pub fn floors(&self) -> impl Iterator<Item = Node> {
        let crowded = self.current.crowd_costs.0.iter().flat_map(|costs| costs.iter());
        let fields = self.current.fields.iter().flat_map(FlowField::floors);
        let builds = self.upkeep.iter().flat_map(|upkeep| upkeep.build.floors());
        crowded.map(|(sheet, _)| Node::new(sheet, 0)).chain(fields).chain(builds)
    }

    /// After an error, which may have left any of them unsound.
    pub fn abandon_builds(&mut self) {
        self.upkeep
            .iter_mut()
            .filter(|upkeep| upkeep.demand.is_some() || upkeep.build.is_working())
            .for_each(Upkeep::abandon);
    }

    /// Plans what is due, does what is urgent, and puts what is done to use.
    pub fn refresh(&mut self, requesters: &Requesters, time: Seconds) -> Result<()> {
        let Scene { grid, groups, options, agents, .. } = requesters.scene;
        for upkeep in &mut self.upkeep {
            upkeep.answered = Request::None;
            upkeep.woken = 0;
        }
        self.current.sharing.review(groups, |owner| {
            let request = &mut self.upkeep[FieldSlot::of_group(owner).0].request;
            *request = Request::Stray.max(*request);
        })?;
        self.publish();
        let is_refresh_due = self.age + 1e-6 >= refresh_interval(options);
        if is_refresh_due {
            self.age = 0.0;
            self.current.crowd_costs.measure(requesters)?;
        }
        if self.open_counts(is_refresh_due) {
            self.count_agents(requesters)?;
            if is_refresh_due {
                self.deal_credit();
            }
            (0..self.upkeep.len())
                .try_for_each(|slot| self.plan(slot, requesters).inspect_err(|_| self.upkeep[slot].abandon()))?;
        }
        let sixtieths = (time.0 * 60.0).round().clamp(1.0, 16.0) as u32;
        let mut allowance = Allowance {
            floors: (URGENT_FLOORS + FLOORS_AN_AGENT * agents.len() as u64) * u64::from(sixtieths),
            routes: options.routes_per_step.div_ceil(4).saturating_mul(sixtieths),
        };
        // Whoever has had the least goes first, so that a squad does not wait for an army.
        self.line_up(|upkeep| upkeep.is_urgent().then_some(upkeep.build.work));
        for &(_, slot) in &self.line {
            if allowance.floors > 0 {
                let build = &mut self.upkeep[slot].build;
                self.current.advance(slot, build, grid, &mut allowance)?;
                if let Some(route_start) = build.route_start.take() {
                    self.current.fields[slot].route_start = Some(route_start);
                    self.upkeep[slot].answered = self.upkeep[slot].answered.max(Request::Stray);
                }
            }
        }
        self.publish();
        Ok(())
    }

    /// Whether anybody waited for a field that has just come into use.
    pub fn has_answered(&self) -> bool {
        self.upkeep.iter().any(|upkeep| upkeep.answered != Request::None)
    }

    pub fn answer_for(&self, slot: FieldSlot) -> Request {
        self.upkeep[slot.0].answered
    }

    /// Gives how many have been woken in this step, with this one.
    pub fn count_woken(&mut self, slot: FieldSlot) -> u32 {
        self.upkeep[slot.0].woken += 1;
        self.upkeep[slot.0].woken
    }

    fn line_up(&mut self, floors: impl Fn(&Upkeep) -> Option<u64>) {
        self.line.clear();
        let working = self.upkeep.iter().enumerate().filter(|(_, upkeep)| upkeep.build.is_working());
        self.line.extend(working.filter_map(|(slot, upkeep)| Some((floors(upkeep)?, slot))));
        self.line.sort_unstable();
    }

    fn publish(&mut self) {
        for (field, upkeep) in self.current.fields.iter_mut().zip(&mut self.upkeep) {
            if upkeep.build.stage == Stage::Done {
                std::mem::swap(field, &mut upkeep.build.field);
                upkeep.build.stage = Stage::Idle;
                if !upkeep.build.plan.is_a_patch {
                    upkeep.last_work = upkeep.build.work;
                }
                upkeep.answered = upkeep.answered.max(std::mem::take(&mut upkeep.answers));
                // An agent that it has no way for will ask again.
                if upkeep.request == Request::Stray {
                    upkeep.request = Request::None;
                }
            }
        }
    }

    /// Marks the fields that may be planned in this step, and says whether there are any.
    fn open_counts(&mut self, is_refresh_due: bool) -> bool {
        let mut has_any = false;
        for upkeep in &mut self.upkeep {
            // An edit or a leap in every step must not keep a build from ever ending.
            let is_outdated = upkeep.request > Request::Stray && upkeep.answers <= Request::Stray;
            if upkeep.build.is_working() && !is_outdated {
                upkeep.answers = upkeep.answers.max(upkeep.request);
            } else if is_refresh_due || upkeep.request != Request::None {
                upkeep.build.stage = Stage::Idle;
                upkeep.build.wanted.clear();
                upkeep.demand = Some(Demand::default());
                has_any = true;
            }
        }
        has_any
    }

    fn count_agents(&mut self, requesters: &Requesters) -> Result<()> {
        let groups = requesters.scene.groups;
        let has_rings = requesters.rings().next().is_some();
        for agent in requesters.scene.agents.iter().filter(|agent| agent.is_on_the_grid() && !agent.is(Flags::PAUSED)) {
            if agent.is(Flags::SEEKS_A_WAY)
                && let Upkeep { demand: Some(demand), build, .. } =
                    &mut self.upkeep[self.current.slot_of(agent.group).0]
            {
                demand.count(agent);
                // An edit could open its way.
                demand.waiting += 1;
                build.wanted.try_push(agent.node)?;
            }
            let Some(slot) = self.current.followed_by(agent, requesters.paths) else { continue };
            let Upkeep { demand: Some(demand), build, .. } = &mut self.upkeep[slot.0] else { continue };
            if agent.is(Flags::ALERT) || agent.has_destination() || !groups[agent.group].is_wary() {
                demand.count(agent);
                // A place may come free anywhere round a ring.
                demand.moving +=
                    u32::from(has_rings && agent.is(Flags::SETTLED) && requesters.ring_of(agent).is_some());
                build.wanted.try_push(agent.node)?;
            }
        }
        Ok(())
    }

    fn deal_credit(&mut self) {
        let moving = |upkeep: &Upkeep| upkeep.demand.filter(|demand| demand.moving > 0);
        let share = SHARED_CREDIT / self.upkeep.iter().filter_map(moving).count().max(1) as u64;
        for upkeep in &mut self.upkeep {
            let own = |demand: Demand| {
                CREDIT_AN_AGENT * u64::from(demand.agents) + CREDIT_HELD_UP * u64::from(demand.held_up)
            };
            upkeep.credit = (upkeep.credit + moving(upkeep).map_or(0, |demand| share + own(demand))).min(MOST_CREDIT);
        }
    }

    fn plan(&mut self, slot: usize, requesters: &Requesters) -> Result<()> {
        let Scene { grid, options, .. } = requesters.scene;
        let upkeep = &mut self.upkeep[slot];
        let Some(demand) = upkeep.demand.take() else { return Ok(()) };
        let goal_of = if demand.agents > 0 { requesters.goal_of(slot, &mut upkeep.build.field.sources)? } else { None };
        let field = &upkeep.build.field;
        let Some((mover, flees)) = goal_of.filter(|_| !field.sources.is_empty()) else {
            self.forget(FieldSlot(slot));
            return Ok(());
        };
        let old = &self.current.fields[slot];
        let has_moved = field.sources != old.sources || flees != old.flees;
        upkeep.answers = std::mem::take(&mut upkeep.request).max(if old.sources.is_empty() {
            Request::Stray
        } else {
            Request::None
        });
        upkeep.is_doubtful |= has_moved && !old.sources.is_empty();
        let is_earned = demand.moving > 0 && upkeep.credit >= upkeep.last_work;
        if !(upkeep.is_urgent() || has_moved || is_earned || demand.waiting > 0 && upkeep.is_doubtful) {
            return Ok(());
        }
        // Far from a target that has only moved on, the old ways still hold.
        let covers_all = || upkeep.build.wanted.iter().all(|&node| old.cost(node) != UNREACHED);
        let is_routine = !upkeep.is_urgent() && upkeep.credit < upkeep.last_work && demand.waiting == 0;
        let is_a_patch = is_routine && !flees && upkeep.last_work > WORTH_PATCHING * PATCH_FLOORS && covers_all();
        upkeep.credit = if is_a_patch { upkeep.credit } else { 0 };
        self.current.fields[slot].route_start = None;
        let doubts =
            upkeep.is_doubtful && !is_a_patch && (upkeep.builds_trusted >= BUILDS_TRUSTED || demand.moving == 0);
        upkeep.is_doubtful &= !doubts;
        upkeep.builds_trusted = if doubts { 0 } else { upkeep.builds_trusted.saturating_add(1) };
        let links = &grid.nav_graph(class_of(grid, &mover)?)?.links;
        let is_awaited = upkeep.answers == Request::NewTargets;
        let free_floors = match grid.has_breakables_for(mover.keys) {
            true => {
                SIEGE_WIDENING * self.flood_budget.free_floors(links, &upkeep.build.wanted, &field.sources, false)?
            }
            false => {
                self.flood_budget.free_floors(links, &upkeep.build.wanted, &field.sources, is_awaited && !flees)?
            }
        };
        upkeep.build.start(Plan { doubts, is_a_patch, ..demand.plan(links, mover, free_floors, options) }, flees)
    }

    /// Lets `time` pass. Gives the set that agents read meanwhile, and the building that is due.
    pub fn advance(&mut self, time: Seconds, agents: usize, options: &SwarmOptions) -> (&FieldSet, Slice<'_>) {
        self.age += time.0;
        let share = time.0 / (DONE_BY * refresh_interval(options)).max(time.0 / 2.0);
        // One that has outgrown the last is sped up by what it has taken so far.
        let expected = |upkeep: &Upkeep| if upkeep.build.plan.is_a_patch { PATCH_FLOORS } else { upkeep.last_work };
        let due = |upkeep: &Upkeep| (expected(upkeep).max(upkeep.build.work) as f64 * share) as u64 + 64;
        self.line_up(|upkeep| (!upkeep.is_urgent()).then(|| due(upkeep)));
        let sixtieths = (time.0 * 60.0).min(16.0);
        let floors = ((ROUTINE_FLOORS + FLOORS_AN_AGENT * agents as u64) as f64 * sixtieths) as u64 + 1;
        let allowance = Allowance { floors, routes: sixtieths.max(1.0) as u32 };
        (&self.current, Slice { current: &self.current, upkeep: &mut self.upkeep, line: &self.line, allowance })
    }

    pub fn bytes(&self) -> usize {
        let fields: usize = self.current.fields.iter().map(FlowField::bytes).sum();
        let builds: usize = self.upkeep.iter().map(|upkeep| upkeep.build.bytes()).sum();
        fields + builds + self.upkeep.bytes() + self.current.crowd_costs.bytes()
    }
}

impl Replica for Fields {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        let own = &mut self.current;
        let theirs = &source.current;
        self.age = source.age;
        own.sharing.owners.copy_from(&theirs.sharing.owners)?;
        own.crowd_costs.0.iter_mut().zip(&theirs.crowd_costs.0).try_for_each(|(own, theirs)| own.copy_from(theirs))?;
        copy_replicas(&mut own.fields, &theirs.fields)?;
        copy_replicas(&mut self.upkeep, &source.upkeep)?;
        self.line.make_room(self.upkeep.len().saturating_sub(self.line.len()))
    }
}

/// A field is read while the next is built, so each may take half of the lag.
fn refresh_interval(options: &SwarmOptions) -> f64 {
    options.field_lag.0 / 2.0
}

impl Slice<'_> {
    /// Where the allowance falls short, each gets an equal part, and what the small ones leave goes to the large.
    pub fn build(mut self, grid: &Grid) -> Result<()> {
        for (place, &(due, slot)) in self.line.iter().enumerate() {
            let floors = due.min(self.allowance.floors.div_ceil((self.line.len() - place) as u64));
            let build = &mut self.upkeep[slot].build;
            let before = build.work;
            let mut part = Allowance { floors, ..self.allowance };
            self.current.advance(slot, build, grid, &mut part)?;
            build.route_start = None;
            self.allowance = Allowance { floors: self.allowance.floors.saturating_sub(build.work - before), ..part };
        }
        Ok(())
    }
}
