//! Reading a swarm out.

use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::agent::{Agent, Flags, Half, Place, PlanePosition};
use super::body::bins::Bins;
use super::goal::field::{Build, CUT_OFF, Plan, Site};
use super::options::Techniques;
use super::{AgentId, GroupId, Swarm};
use crate::error::ensure;
use crate::grid::NavGraph;
use crate::level::Class;
use crate::limits::MAX_LENGTH;
use crate::links::Links;
use crate::memory::{TryGrow, map_bytes};
use crate::space::{CELL_HEIGHT, Dir, cells_of};
use crate::swarm::goal::ring::Ring;
use crate::{AgentState, Cell, Grid, Result, Seconds, Transform, Workers, check};

/// An agent as the game sees it, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentView {
    /// Its id.
    pub id: AgentId,
    /// Its group.
    pub group: GroupId,
    /// The game's own value.
    pub user_data: u64,
    /// Its middle, at the height of the ground.
    pub position: Vec3,
    /// World units a second, over the last step. For an agent that the game drives, the velocity that it wants.
    pub velocity: Vec3,
    /// The direction that it looks in, which turns smoothly.
    pub facing: Vec3,
    /// What it is doing, or why it is not moving.
    pub state: AgentState,
}

/// A traffic stamp, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrafficArrow {
    /// The middle of the floor that it is on.
    pub position: Vec3,
    /// The direction that has the way there.
    pub heading: Vec3,
}

/// How large a swarm is, and how often right of way has failed it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SwarmStats {
    /// How many agents there are.
    pub agents: usize,
    /// How often an agent has begun to squeeze past others.
    pub squeezes: u64,
    /// Bytes that follow the count of agents.
    pub agent_bytes: usize,
    /// Bytes that follow the ground in use: the fields, crowd weights and stamps.
    pub field_bytes: usize,
    /// How often a step or an order has put off some of its work for lack of memory. The swarm goes on, but from then on
    /// it may differ from one that had the memory.
    pub setbacks: u64,
}

/// The answer to the last neighbour query.
#[derive(Default)]
pub(crate) struct Found {
    bins: Bins,
    /// The bits of each agent's distance, its id and its index.
    ranked: Vec<(u64, AgentId, usize)>,
    views: Vec<AgentView>,
}

/// Agents are read out in the order of their ids, and lie in that of their places. Fetching so many at once lets the
/// waits for memory overlap.
const BATCH: usize = 16;

/// From the grid's own axes, in world units, to the world.
struct ToWorld<'a> {
    grid: &'a Grid,
    ground: Arc<NavGraph>,
    axes: Mat3,
    to_world: DAffine3,
    half: Half,
    exact_half: DVec2,
    cell_height: f64,
    seconds_ago: f32,
}

impl<'a> ToWorld<'a> {
    fn new(grid: &'a Grid, seconds_ago: f32) -> Self {
        let Transform { x_axis, y_axis, z_axis, origin } = grid.transform();
        let cell = grid.rules().cell_size;
        let axes = Mat3::from_cols(x_axis, y_axis, z_axis);
        Self {
            grid,
            ground: grid.plain_nav_graph(),
            axes,
            to_world: DAffine3::from_mat3_translation(axes.as_dmat3(), origin.as_dvec3()),
            half: Half::of(cell),
            exact_half: cell.xz() / 2.0,
            cell_height: cell.y,
            seconds_ago,
        }
    }
}

impl Swarm {
    /// How many agents there are.
    pub fn agent_count(&self) -> usize {
        self.crowd.agents.len()
    }

    /// Every agent. The order never changes, except that new ones take the places of those removed.
    pub fn agents<'a>(&'a self, grid: &'a Grid) -> impl ExactSizeIterator<Item = AgentView> + 'a {
        self.all_views(grid, 0.0)
    }

    /// As [`agents`](Self::agents), for drawing between two fixed steps: `share` runs from 0, where the last step began,
    /// to 1, where it ended.
    pub fn agents_between<'a>(
        &'a self,
        grid: &'a Grid,
        share: f32,
    ) -> Result<impl ExactSizeIterator<Item = AgentView> + 'a> {
        Ok(self.all_views(grid, self.seconds_before(share)?))
    }

    /// As [`agents_between`](Self::agents_between) on the workers' threads: hands `write` each agent and its own `stride`
    /// items of `out`.
    pub fn write_agents<T: Send>(
        &self,
        workers: &Workers,
        grid: &Grid,
        share: f32,
        (out, stride): (&mut [T], usize),
        write: impl Fn(&mut [T], AgentView) + Sync,
    ) -> Result<()> {
        let world = ToWorld::new(grid, self.seconds_before(share)?);
        let count = self.agent_count();
        ensure!(
            stride > 0 && out.len() / stride >= count,
            "out has {} items, too few for {count} agents at a stride of {stride}",
            out.len()
        );
        let write_part = |slots: Range<usize>, out: &mut [T]| {
            let views = self.views(&world, self.crowd.slots.values_in(slots), out.len() / stride);
            out.chunks_exact_mut(stride).zip(views).for_each(|(items, view)| write(items, view));
        };
        let length = |slots: Range<usize>| self.crowd.slots.values_in(slots).count() * stride;
        workers.each_part(0..self.crowd.slots.slot_count(), &mut out[..count * stride], &length, &write_part);
        Ok(())
    }

    fn seconds_before(&self, share: f32) -> Result<f32> {
        Ok((1.0 - check::within("share", share, 0.0..=1.0)?) * self.clock.last_step)
    }

    fn all_views<'a>(&'a self, grid: &'a Grid, seconds_ago: f32) -> impl ExactSizeIterator<Item = AgentView> + 'a {
        let slots = &self.crowd.slots;
        self.views(ToWorld::new(grid, seconds_ago), slots.values_in(0..slots.slot_count()), slots.len())
    }

    fn views<'a>(
        &'a self,
        world: impl Borrow<ToWorld<'a>> + 'a,
        mut places: impl Iterator<Item = &'a Place> + 'a,
        count: usize,
    ) -> impl ExactSizeIterator<Item = AgentView> + 'a {
        let mut batch = [Agent::default(); BATCH];
        (0..count).map(move |number| {
            if number % BATCH == 0 {
                batch.iter_mut().zip(&mut places).for_each(|(copy, place)| *copy = self.crowd.agents[place.index()]);
            }
            self.view(world.borrow(), &batch[number % BATCH])
        })
    }

    /// One agent.
    pub fn agent(&self, grid: &Grid, id: AgentId) -> Result<AgentView> {
        Ok(self.view_at(&ToWorld::new(grid, 0.0), self.crowd.index_of(id)?))
    }

    #[inline(never)]
    fn view_at(&self, world: &ToWorld, index: usize) -> AgentView {
        self.view(world, &self.crowd.agents[index])
    }

    #[inline(always)]
    fn view(&self, world: &ToWorld, agent: &Agent) -> AgentView {
        let ToWorld { to_world, half, cell_height, seconds_ago, .. } = *world;
        let lift = |flat: Vec2| Vec3::new(flat.x, 0.0, flat.y);
        let flat = agent.position.middle.as_dvec2() * world.exact_half + agent.position.inside.as_dvec2();
        let mut point = DVec3::new(flat.x, cells_of(agent.height) * cell_height, flat.y);
        let mut velocity = lift(agent.velocity);
        let mut facing = agent.facing();
        let mut state = agent.state();
        if agent.is_afoot() {
            point.y += slope_rise(agent, world.grid, &world.ground.links, half) * cell_height;
            point -= (velocity * if agent.is(Flags::DRIVEN) { 0.0 } else { seconds_ago }).as_dvec3();
        } else if let Some(character) = self.characters.of(agent.slot).filter(|it| it.motor.crossing.is_some()) {
            let motion = character.motor.velocity();
            point = character.place - motion * if character.is_on_loan { seconds_ago.into() } else { 0.0 };
            velocity = motion.as_vec3();
            state = character.state(agent);
        } else if let Some(ride) = self.rides.of(agent.slot) {
            let is_moving = ride.seconds_left > 0.0 && !agent.is(Flags::PAUSED);
            let left = ride.seconds_left + if is_moving { seconds_ago.into() } else { 0.0 };
            let (offset, motion) = ride.motion(left, cell_height);
            point += offset;
            velocity = if is_moving { motion.as_vec3() } else { Vec3::ZERO };
            if state == AgentState::Riding {
                state = ride.state(cell_height);
            }
            facing = (-ride.back.xz()).normalize_or(facing);
        }
        AgentView {
            id: self.crowd.id_of(agent),
            group: GroupId(self.groups.arena.id_at(agent.group.into())),
            user_data: agent.user_data,
            position: to_world.transform_point3(point).as_vec3(),
            velocity: world.axes * velocity,
            facing: (world.axes * lift(facing)).normalize_or_zero(),
            state,
        }
    }

    /// The agents whose middles are within `radius` of `center`, nearest first.
    pub fn agents_near(&mut self, grid: &Grid, center: Vec3, radius: f32) -> Result<&[AgentView]> {
        let point = grid.point("center", center)?;
        let size = grid.rules().cell_size;
        let radius = f64::from(check::within("radius", radius, 0.0..=MAX_LENGTH)?);
        let half = Half::of(size);
        let bins = &mut self.found.bins;
        if !self.crowd.is_binned {
            bins.reserve(self.crowd.agents.len())?;
            bins.sort((0..).zip(&self.crowd.agents), half, half.cell());
        }
        let mut found = std::mem::take(&mut self.found);
        // An error loses the bins.
        self.crowd.is_binned = false;
        let world = ToWorld::new(grid, 0.0);
        let agents = &self.crowd.agents;
        let mut result = Ok(());
        found.ranked.clear();
        found.views.clear();
        let mut consider = |index: usize| {
            let view = self.view_at(&world, index);
            let distance = ((grid.frame().to_grid(view.position) - point) * size).length();
            if distance <= radius && result.is_ok() {
                result = found.ranked.try_push((distance.to_bits(), view.id, index));
            }
        };

        found.bins.each_within(PlanePosition::at(point, Class::default(), half), radius as f32, |index| {
            if agents[index].is_afoot() || self.rides.of(agents[index].slot).is_none() {
                consider(index);
            }
        });
        // A rider is binned where its ride ends.
        self.rides.list.iter().for_each(|ride| consider(self.crowd.index_in(ride.slot)));
        result.and_then(|()| found.views.make_room(found.ranked.len()))?;
        found.ranked.sort_unstable_by_key(|&(distance, id, _)| (distance, id));
        found.views.extend(found.ranked.iter().map(|&(.., index)| self.view_at(&world, index)));
        self.found = found;
        self.crowd.is_binned = true;
        Ok(&self.found.views)
    }

    /// The traffic stamps, in no particular order.
    pub fn traffic<'a>(&'a self, grid: &'a Grid) -> impl ExactSizeIterator<Item = TrafficArrow> + 'a {
        let ground = grid.plain_nav_graph();
        let frame = grid.frame();
        let cell = grid.rules().cell_size;
        self.traffic.reservations.iter().map(move |(&node, reservation)| TrafficArrow {
            position: frame.to_world(ground.links.point(node)),
            heading: frame
                .vector_to_world(DVec3::new(reservation.heading.x.into(), 0.0, reservation.heading.y.into()) / cell)
                .normalize_or_zero(),
        })
    }

    /// Reports the index of each cell and the value that a group's field had there in the last step: the time to a
    /// target, crowd weights included, or `None` where there is no route. Cells that the field does not cover cost a flood.
    pub fn field_times(
        &self,
        grid: &Grid,
        group: GroupId,
        cells: &[Cell],
        mut report: impl FnMut(usize, Option<Seconds>),
    ) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        let group = &self.groups[slot];
        let links = &grid.nav_graph(group.class)?.links;
        let pace = grid.rules().pace(group.options.mover.speed);
        let field = self.fields.current.of(slot);
        let is_covered = |node| field.cost(node) < field.exact_below.min(CUT_OFF);
        let mut rest = Build::default();
        let mut uncovered =
            cells.iter().filter_map(|&cell| grid.node_in(links, cell)).filter(|&node| !is_covered(node));
        uncovered.try_for_each(|node| rest.wanted.try_push(node))?;
        if !rest.wanted.is_empty() && self.options.uses(Techniques::FIELD) {
            rest.field.sources.try_extend(group.sources())?;
            rest.start(Plan { mover: group.options.mover, ..Plan::default() }, group.options.flees)?;
            let crowd_costs = self.fields.current.crowd_costs.of(group.class);
            rest.flood_freely(&Site { grid, class: group.class, crowd_costs, old: field })?;
        }
        for (index, &cell) in cells.iter().enumerate() {
            let cost =
                grid.node_in(links, cell).map(|node| if is_covered(node) { field } else { &rest.field }.cost(node));
            report(index, cost.filter(|&cost| cost < CUT_OFF).map(|cost| pace.time(cost)));
        }
        Ok(())
    }

    /// Counts its agents, squeezes and memory.
    pub fn stats(&self) -> SwarmStats {
        let rings = self.groups.arena.iter().flat_map(|(_, group)| group.rings()).chain(self.squads.rings());
        let corners: usize = self.paths.by_slot.values().map(|path| path.corners.bytes()).sum();
        SwarmStats {
            agents: self.agent_count(),
            squeezes: self.squeezes,
            setbacks: self.setbacks.count,
            agent_bytes: self.crowd.agents.bytes()
                + self.crowd.slots.bytes()
                + self.scratch.decisions.bytes()
                + self.scratch.neighbours.bytes()
                + self.found.bins.bytes()
                + self.impulses.list.bytes()
                + self.rides.list.bytes()
                + map_bytes(&self.paths.by_slot)
                + self.orders.bytes()
                + corners,
            field_bytes: self.fields.bytes()
                + rings.map(Ring::bytes).sum::<usize>()
                + map_bytes(&self.traffic.reservations),
        }
    }
}

/// How many cells above its floor's middle an agent is on a ramp or stairs, so that it climbs smoothly.
#[inline]
fn slope_rise(agent: &Agent, grid: &Grid, ground: &Links, half: Half) -> f64 {
    if ground.way(agent.node).is_plain() {
        return 0.0;
    }
    let rise = |axis: usize| {
        let share = f64::from(agent.position.inside[axis] / half.0[axis]) / 2.0;
        let beside = grid.ground_beside(ground, agent.node, Dir::along(axis, share > 0.0));
        let rise = beside.map(|node| ground.height(node) - agent.height).filter(|rise| rise.abs() <= CELL_HEIGHT);
        cells_of(rise.unwrap_or(0)) * share.abs()
    };
    rise(0) + rise(1)
}
