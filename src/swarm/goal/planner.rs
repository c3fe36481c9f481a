//! Plans a path's route, and plans it again without costing the agent any headway.
//!
//! Two routes are often as quick as each other, and which one a search finds changes from floor to floor. So the old route
//! is mended and kept, unless the new one is clearly quicker.

use glam::{DVec3, Vec3Swizzles};

use super::agent_path::{AgentPath, Corner};
use super::bypass::Bypass;
use super::crowd_cost::IMPASSABLE;
use super::ring::Ring;
use super::target::Target;
use crate::grid::if_any;
use crate::level::{CELL_COST, Cost, MAX_COST, Node, Pace, round_cost};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::{Surcharges, disliked_length, rolling_line, rolling_line_over, sees};
use crate::snapshot::Replica;
use crate::swarm::agent::{Agent, Flags, Goal, Half, Mode, PlanePosition, Role};
use crate::{Ends, Grid, Mover, Result, Route, RouteQuery, RouteStyle};

/// A new route must be quicker than the old by this much.
const CLEARLY: Cost = CELL_COST;

/// Timer ticks between two searches of one agent for a way round.
const BYPASS_REST: u64 = 16;

/// Where and when an agent's route is planned.
pub(crate) struct Setting<'a> {
    pub grid: &'a Grid,
    pub links: &'a Links,
    pub mover: &'a Mover,
    /// What stands in the way for good.
    pub obstacles: Surcharges<'a>,
    pub timer_tick: u64,
    /// That of the destination.
    pub ring: Option<&'a Ring>,
}

#[derive(Default)]
pub(crate) struct Planner {
    fresh: Vec<Corner>,
    bypass: Bypass,
}

impl Planner {
    pub fn plan(&mut self, path: &mut AgentPath, agent: &mut Agent, setting: &Setting) -> Result<()> {
        let old_aim = path.corners.get(usize::from(agent.waypoint)).map(|corner| corner.node);
        path.corners.drain(..path.corners.len().min(agent.waypoint.into()));
        agent.waypoint = 0;
        path.target = self.target_of(path, agent, setting)?;
        path.is_planned = agent.mode != Mode::OffGrid;
        path.is_cut_off = false;
        path.marches = false;
        match path.target.filter(|_| path.is_planned) {
            Some(target) => {
                self.set_out(path, agent, target, setting)?;
                if path.corners.is_empty()
                    && let Some(stand_in) = setting.frontier(agent.node, path.point)?
                {
                    self.set_out(path, agent, stand_in, setting)?;
                }
                if agent.role.contains(Role::CHARACTER)
                    && path.formation_slot.is_none()
                    && !path.has_a_stand_in()
                    && setting.ring.is_none()
                {
                    self.go_near(path, agent, setting)?;
                }
                self.go_round(path, agent, setting)?;
            }
            None => path.corners.clear(),
        }
        path.measure_bounds(setting.links);
        let first = path.corners.first().filter(|_| setting.links.cost_table.has_dislikes());
        path.disliked_at_first = first.and_then(|to| disliked_length(setting.links, agent.node, to.node)).unwrap_or(0);
        let is_on_course = agent.mode == Mode::Going && path.corners.first().map(|corner| corner.node) == old_aim;
        if !is_on_course && !agent.is(Flags::FOREIGN) {
            agent.timers.aim = 0;
        }
        Ok(())
    }

    /// Of a ring, the post that is soonest reached.
    fn target_of(&mut self, path: &AgentPath, agent: &Agent, setting: &Setting) -> Result<Option<Target>> {
        let Setting { grid, links, mover, .. } = *setting;
        let Some(ring) = setting.ring.filter(|_| agent.is_on_the_grid()) else {
            return Ok(Target::under(path.point, grid, links));
        };
        self.fresh.clear();
        find_corners(grid, links, mover, agent.node, ring.posts(), &mut self.fresh)?;
        let end = self.fresh.last().map_or(agent.position, |last| PlanePosition::on(links, last.node));
        Ok(Some(*ring.nearest_post(end, Half::of(links.rules.cell_size))))
    }

    fn set_out(&mut self, path: &mut AgentPath, agent: &mut Agent, target: Target, setting: &Setting) -> Result<()> {
        path.target = Some(target);
        agent.goal = Goal::on_floor(target.node);
        path.has_changed |= self.choose_route(&mut path.corners, agent, target.node, setting)?;
        Ok(())
    }

    /// Like a lone one, a character goes as near as it can to a destination that is cut off.
    fn go_near(&mut self, path: &mut AgentPath, agent: &mut Agent, setting: &Setting) -> Result<()> {
        let Setting { grid, links, .. } = *setting;
        if path.corners.is_empty()
            && let Some(nearest) = setting.nearest_to(path.point, agent.node)?
        {
            self.set_out(path, agent, Target::displaced(links, nearest), setting)?;
        }
        let (cell, radius) = (links.rules.cell_size, links.body.map_or(0.0, |body| body.radius));
        let leeway = radius + links.rules.shorter_side() + f64::from(path.stop_distance);
        let is_far = |target: Target| {
            let short = links.class.middle(path.point) * cell - target.place(cell);
            target.is_displaced && (short.xz().length() > leeway || short.y.abs() > grid.options().snap_height.into())
        };
        path.is_cut_off = path.target.is_some_and(is_far);
        Ok(())
    }

    /// Says whether that is a new one.
    fn choose_route(&mut self, corners: &mut Vec<Corner>, agent: &Agent, end: Node, setting: &Setting) -> Result<bool> {
        setting.find_corners(agent.node, end, &mut self.fresh)?;
        setting.lead_to(end, agent.node, corners)?;
        let old = setting.price(agent, corners);
        let fresh = self.fresh.first().map(|first| first.cost_left + setting.obstacles_along(agent.node, &self.fresh));
        let old = old.map(|old| old + setting.obstacles_along(agent.node, corners));
        let is_new = old.zip(fresh).is_none_or(|(old, fresh)| old > fresh + CLEARLY);
        if is_new {
            corners.copy_from(&self.fresh)?;
            // The first corner is the floor that it is on, which only a helper edge makes worth walking to.
            if corners.get(1).is_some_and(|next| next.helper_edge.is_none()) {
                corners.remove(0);
            }
        }
        Ok(is_new)
    }

    /// Puts a way round in place of the next stretch, if something stands on that.
    fn go_round(&mut self, path: &mut AgentPath, agent: &Agent, setting: &Setting) -> Result<()> {
        let Setting { links, obstacles, timer_tick, .. } = *setting;
        let corners = &mut path.corners;
        if timer_tick < path.rests_until
            || corners.first().is_none_or(|next| !is_obstructed(links, obstacles, agent.node, next.node))
        {
            return Ok(());
        }
        path.rests_until = timer_tick + BYPASS_REST;
        let walked = 1 + corners[1..].iter().take_while(|corner| corner.helper_edge.is_none()).count();
        let rejoins = (0..walked).find(|&place| obstacles.of(corners[place].node) == 0).unwrap_or(walked - 1);
        let Some(way) = self.bypass.find(links, obstacles, agent.node, corners[rejoins].node)? else { return Ok(()) };
        self.fresh.clear();
        self.fresh.make_room(way.len() + corners.len())?;
        // Where the only way is through, a corner under a body could never be reached.
        let can_be_reached =
            |&&node: &&Node| node == corners[rejoins].node || obstacles.of(node) < Cost::from(IMPASSABLE) * CELL_COST;
        self.fresh.extend(
            way.iter()
                .filter(can_be_reached)
                .map(|&node| Corner::walked_to(node))
                .chain(corners[rejoins + 1..].iter().copied()),
        );
        if self.fresh.len() <= u16::MAX.into() && setting.price(agent, &mut self.fresh).is_some() {
            corners.copy_from(&self.fresh)?;
        }
        Ok(())
    }
}

/// Whether anything stands on the line between two floors, short of the last.
pub(crate) fn is_obstructed(links: &Links, obstacles: Surcharges, from: Node, to: Node) -> bool {
    obstacles_between(links, obstacles, from, to) > obstacles.of(to)
}

fn obstacles_between(links: &Links, obstacles: Surcharges, from: Node, to: Node) -> Cost {
    let lines = rolling_line_over(links, from, to, obstacles).zip(rolling_line(links, from, to));
    lines.map_or(0, |(with, without)| with - without)
}

/// Fills `corners` with those of the route at any angle, or with none if there is no route.
pub(crate) fn find_corners(
    grid: &Grid,
    links: &Links,
    mover: &Mover,
    from: Node,
    to: impl Iterator<Item = Node>,
    corners: &mut Vec<Corner>,
) -> Result<()> {
    let pace = links.rules.pace(mover.speed);
    // An agent counts its corners in 16 bits. At the end of a longer route it asks for the rest.
    let note = |route: &Route| {
        for point in route.points() {
            let node = grid.stand(links, "corner", point.cell)?;
            let corner = Corner {
                node,
                cost_left: pace.cost(route.seconds()) - pace.cost(point.seconds),
                helper_edge: point.link(),
            };
            match corners.last() {
                Some(&last) if links.body.is_some() && corner.helper_edge.is_none() => {
                    go_by_floors(grid, links, mover, [last, corner], corners)
                }
                _ => corners.try_push(corner),
            }?;
        }
        corners.truncate(u16::MAX.into());
        Ok(())
    };
    let goals = to.map(|node| links.cell(node));
    if_any(grid.with_corners(links.class, mover, links.cell(from), goals, RouteStyle::AnyAngle, note))?
        .transpose()
        .map(drop)
}

/// Agents keep to the lines between floors' middles, and a body's route passes walls more closely than those do. Adds the
/// corners that take one from the floor at the start of a leg to the one at its end.
fn go_by_floors(
    grid: &Grid,
    links: &Links,
    mover: &Mover,
    [from, to]: [Corner; 2],
    corners: &mut Vec<Corner>,
) -> Result<()> {
    if from.node == to.node {
        return Ok(());
    } else if rolling_line(links, from.node, to.node).is_some() {
        return corners.try_push(to);
    }
    let note = |route: &Route| {
        route.points()[1..].iter().try_for_each(|point| {
            let share = 1.0 - point.seconds.0 / route.seconds().0;
            let cost_left = to.cost_left + (from.cost_left.saturating_sub(to.cost_left) as f64 * share) as Cost;
            corners.try_push(Corner {
                node: grid.stand(links, "corner", point.cell)?,
                cost_left,
                helper_edge: point.link(),
            })
        })
    };
    let [start, goal] = [from, to].map(|corner| links.cell(corner.node));
    if_any(grid.with_corners(links.class, mover, start, std::iter::once(goal), RouteStyle::Straightened, note))?
        .transpose()
        .map(drop)
}

impl Setting<'_> {
    fn find_corners(&self, from: Node, to: Node, corners: &mut Vec<Corner>) -> Result<()> {
        corners.clear();
        find_corners(self.grid, self.links, self.mover, from, std::iter::once(to), corners)
    }

    /// The nearest that one can get to a destination, if it is ground that is not loaded that lies between.
    fn frontier(&self, from: Node, destination: DVec3) -> Result<Option<Target>> {
        let Self { grid, links, .. } = *self;
        if !grid.awaits_ground_between(links.point(from), destination) {
            return Ok(None);
        }
        let nearest = self.nearest_to(destination, from)?;
        let frontier = nearest.filter(|&node| grid.awaits_ground_between(links.point(node), destination));
        Ok(frontier.map(|node| Target::stand_in(links, node)))
    }

    /// The floor nearest to a destination that a route leads to.
    fn nearest_to(&self, destination: DVec3, from: Node) -> Result<Option<Node>> {
        let Self { grid, links, mover, .. } = *self;
        let [start, goal] = [links.point(from), destination].map(|point| grid.frame().to_world(point));
        let query = RouteQuery {
            style: RouteStyle::AnyAngle,
            closest: true,
            ..RouteQuery::new(Ends::Between(start, goal), *mover)
        };
        let last_cell = |route: &Route| route.points().last().map(|point| point.cell);
        let end = if_any(grid.with_route(&query, last_cell))?;
        Ok(end.flatten().and_then(|cell| grid.node_in(links, cell)))
    }

    /// Bends the end of a route to a destination that has moved.
    fn lead_to(&self, end: Node, start: Node, corners: &mut Vec<Corner>) -> Result<()> {
        let Some(last) = corners.last().filter(|last| last.node != end) else { return Ok(()) };
        let before_last = corners.len().checked_sub(2).map_or(start, |place| corners[place].node);
        let can_skip_last = last.helper_edge.is_none() && self.line(before_last, end).is_some();
        if can_skip_last || corners.len() == u16::MAX.into() {
            corners.pop();
        }
        corners.try_push(Corner::walked_to(end))
    }

    /// Works out the cost left at each corner, and gives that from where the agent is. `None` if the route is cut.
    fn price(&self, agent: &Agent, corners: &mut [Corner]) -> Option<Cost> {
        let pace = self.links.rules.pace(self.mover.speed);
        let mut cost_left = 0;
        for place in (0..corners.len()).rev() {
            corners[place].cost_left = cost_left;
            cost_left += match place.checked_sub(1) {
                Some(before) => self.stretch(corners[before].node, &corners[place], pace)?,
                None => self.first_stretch(agent, corners[place].node)?,
            };
            cost_left = cost_left.min(MAX_COST);
        }
        (!corners.is_empty()).then_some(cost_left)
    }

    fn line(&self, from: Node, to: Node) -> Option<Cost> {
        let both_stand = self.links.way(from).stands() && self.links.way(to).stands();
        both_stand.then(|| rolling_line(self.links, from, to))?
    }

    /// A line, a single step or a ride.
    fn stretch(&self, from: Node, to: &Corner, pace: Pace) -> Option<Cost> {
        let line = to.helper_edge.is_none().then(|| self.line(from, to.node)).flatten();
        line.or_else(|| Some(self.links.link_between(from, to.node, to.helper_edge, pace)?.cost))
    }

    /// An agent is seldom on its floor's middle, so it may see a corner that there is no line to from there.
    fn first_stretch(&self, agent: &Agent, to: Node) -> Option<Cost> {
        let links = self.links;
        self.line(agent.node, to).or_else(|| {
            let half = Half::of(links.rules.cell_size);
            let [start, end] =
                [agent.position, PlanePosition::on(links, to)].map(|position| position.anchor(links.class, half));
            let [here, there] = [agent.node, to].map(|node| links.column(node));
            let length = links.rules.line_length(there.x - here.x, there.z - here.z, 0);
            let is_in_sight = links.way(to).stands() && sees(links, (agent.node, start), (to, end));
            is_in_sight.then(|| round_cost(length * f64::from(links.factor(agent.node))))
        })
    }

    fn obstacles_along(&self, start: Node, corners: &[Corner]) -> Cost {
        let froms = std::iter::once(start).chain(corners.iter().map(|corner| corner.node));
        let walks = froms.zip(corners).filter(|(_, to)| to.helper_edge.is_none());
        walks.map(|(from, to)| obstacles_between(self.links, self.obstacles, from, to.node)).sum()
    }
}
