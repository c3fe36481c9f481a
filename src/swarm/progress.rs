//! How far an agent has got, and what lies ahead of it.

use glam::{DVec3, Vec3};

use super::agent::{Agent, Flags, Half, Mode, PlanePosition};
use super::goal::agent_path::Corner;
use super::goal::field::CUT_OFF;
use super::goal::planner::find_corners;
use super::goal::target::Target;
use super::{AgentId, Swarm};
use crate::level::round_cost;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::query::timed_stretch;
use crate::search::{Place, line_cost};
use crate::space::cells_of;
use crate::{FeatureId, Grid, Result, Seconds, Speed};

/// Whether an agent has got where it was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrival {
    /// It is under way, or has nowhere to go.
    Pending,
    /// It is within its stop distance of its target or destination.
    AtGoal,
    /// It has stopped short, because others are in the way, there is no route, or nobody can stand there.
    AsNearAsPossible,
}

/// How far an agent has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentProgress {
    /// Whether it has got there.
    pub arrival: Arrival,
    /// Which of its group's targets it is bound for, by its place in their list.
    pub target: Option<u32>,
    /// The first point of its [route ahead](Swarm::route_ahead).
    pub next_corner: Option<Vec3>,
    /// How long that route takes at its speed, if nobody is in the way. `None` too while some of the way is not loaded.
    pub time_left: Option<Seconds>,
    /// The blocker or fence that it waits before.
    pub breakable: Option<FeatureId>,
}

/// What an agent is bound for, and the corners on the way. With no route, there are none.
struct Outlook {
    target: Target,
    corners: Vec<Corner>,
}

impl Swarm {
    /// How far an agent has got. For one that follows its group or marches in an order, this costs a route.
    pub fn progress(&self, grid: &Grid, id: AgentId) -> Result<AgentProgress> {
        let agent = &self.crowd.agents[self.crowd.index_of(id)?];
        let links = &grid.nav_graph(self.groups[agent.group].class)?.links;
        let outlook = self.outlook(agent, grid, links)?;
        let is_displaced = outlook.as_ref().is_some_and(|outlook| outlook.target.is_displaced);
        let is_queueing = || self.fields.current.has_a_wait_ahead(agent, &self.paths, grid, links);
        let awaits_ground = agent.is(Flags::AWAITS_GROUND);
        let arrival = match agent.mode {
            _ if awaits_ground => Arrival::Pending,
            Mode::Arrived if !is_displaced && !self.paths.of(agent).is_some_and(|path| path.has_given_up) => {
                Arrival::AtGoal
            }
            Mode::Arrived | Mode::AtEnd | Mode::Stranded => Arrival::AsNearAsPossible,
            Mode::Going if agent.is(Flags::SETTLED) && !is_queueing() => Arrival::AsNearAsPossible,
            _ => Arrival::Pending,
        };
        let outlook = outlook.as_ref();
        Ok(AgentProgress {
            arrival,
            target: outlook.filter(|_| !agent.has_destination()).map(|outlook| outlook.target.index.into()),
            next_corner: outlook.and_then(|outlook| outlook.points(grid, links).next()),
            time_left: outlook.filter(|_| !awaits_ground).and_then(|outlook| self.time_left(agent, outlook, links)),
            breakable: self.breaking.get(&agent.slot).copied().filter(|_| agent.mode == Mode::Breaking),
        })
    }

    /// The corners that an agent has yet to pass, ending at its goal. Empty if it has no route, or flees. For one that
    /// follows its group this is the quickest route, from which a crowd may turn it aside.
    pub fn route_ahead(&self, grid: &Grid, id: AgentId) -> Result<Vec<Vec3>> {
        let agent = &self.crowd.agents[self.crowd.index_of(id)?];
        let links = &grid.nav_graph(self.groups[agent.group].class)?.links;
        let mut points = Vec::new();
        if let Some(outlook) = self.outlook(agent, grid, links)? {
            outlook.points(grid, links).try_for_each(|point| points.try_push(point))?;
        }
        Ok(points)
    }

    fn outlook(&self, agent: &Agent, grid: &Grid, links: &Links) -> Result<Option<Outlook>> {
        if agent.mode == Mode::OffGrid {
            return Ok(None);
        }
        let path = self.paths.of(agent);
        if let Some(path) = path.filter(|path| path.marches_with().is_none()) {
            let corners = path.corners.get(usize::from(agent.waypoint)..).unwrap_or_default();
            return Ok(path.target.map(|target| Outlook { target, corners: corners.to_vec() }));
        }
        let half = Half::of(links.rules.cell_size);
        let target = match path {
            Some(path) => {
                self.squads.ring_of(path).map(|ring| *ring.nearest_post(agent.position, half)).or(path.target)
            }
            None => self.target_ahead(agent, grid, links),
        };
        let Some(target) = target else { return Ok(None) };
        let mut corners = Vec::new();
        if links.way(agent.node).stands() {
            find_corners(
                grid,
                links,
                &self.groups[agent.group].options.mover,
                agent.node,
                std::iter::once(target.node),
                &mut corners,
            )?;
        }
        if corners.get(1).is_some_and(|next| next.helper_edge.is_none()) {
            corners.remove(0);
        }
        Ok(Some(Outlook { target, corners }))
    }

    /// The target that is nearest to where the group's field leads an agent.
    fn target_ahead(&self, agent: &Agent, grid: &Grid, links: &Links) -> Option<Target> {
        let group = &self.groups[agent.group];
        if group.options.flees || !agent.is(Flags::ALERT) {
            return None;
        }
        let field = self.fields.current.of(agent.group);
        let has_a_choice = group.target_points.len() > 1 && agent.mode != Mode::Arrived;
        let end = if has_a_choice && field.cost(agent.node) < CUT_OFF {
            PlanePosition::on(links, field.way_from(links, agent.node).last()?)
        } else {
            agent.position
        };
        let half = Half::of(links.rules.cell_size);
        let distance = |&(_, point): &(u16, DVec3)| {
            end.to(PlanePosition::at(point, links.class, half), half).length_squared().to_bits()
        };
        let nearest = group.nearest_target(end, half).map(|index| &group.targets[index]);
        if let Some(nearest) = nearest.filter(|nearest| group.ring_of(nearest).is_some()) {
            let post = group.ring_of(nearest)?.nearest_post(end, half);
            return Some(Target { index: nearest.index, ..*post });
        }
        let counts = group.what_counts(grid);
        let points = (0..=u16::MAX).zip(group.target_points.iter().copied());
        let (index, point) = points.filter(|&(_, point)| counts(point)).min_by_key(distance)?;
        Some(Target { index, ..Target::under(point, grid, links)? })
    }

    fn time_left(&self, agent: &Agent, outlook: &Outlook, links: &Links) -> Option<Seconds> {
        let next = outlook.corners.first()?;
        if agent.mode == Mode::Arrived {
            return Some(Seconds(0.0));
        }
        let pace = links.rules.pace(Speed(agent.speed));
        let half = Half::of(links.rules.cell_size);
        let corner =
            if outlook.corners.len() == 1 { outlook.target.position } else { PlanePosition::on(links, next.node) };
        // The line between the floors' middles tells how slow the ground is.
        let between_middles =
            PlanePosition::on(links, agent.node).to(PlanePosition::on(links, next.node), half).length();
        let timed_line = |from, to| {
            line_cost(links, Place::on(links, from), Place::on(links, to), Links::time_factor).map(round_cost)
        };
        let line = timed_line(agent.node, next.node).filter(|_| between_middles > 0.0);
        let slowness = line.map_or(f64::from(links.time_factor(agent.node) / agent.speed), |line| {
            pace.time(line).0 / f64::from(between_middles)
        });
        let riding = self.rides.of(agent.slot).map_or(0.0, |ride| ride.seconds_left);
        let short = agent.arrival_reach(self.groups[agent.group].stop_distance_of(agent)) / agent.speed;
        let stretch = |pair: &[Corner]| {
            timed_stretch(links, [pair[0].node, pair[1].node], pair[1].helper_edge, pace)
                .or_else(|| timed_line(pair[0].node, pair[1].node))
        };
        let timed = links.cost_table.has_dislikes().then(|| outlook.corners.windows(2).map(stretch).sum()).flatten();
        let rest = pace.time(timed.unwrap_or(next.cost_left)).0;
        let walking = f64::from(agent.position.to(corner, half).length()) * slowness + rest;
        Some(Seconds(riding + (walking - f64::from(short)).max(0.0)))
    }
}

impl Outlook {
    fn points<'a>(&'a self, grid: &'a Grid, links: &'a Links) -> impl Iterator<Item = Vec3> + 'a {
        self.corners.iter().map(|corner| {
            let position = if corner.node == self.target.node {
                self.target.position
            } else {
                PlanePosition::on(links, corner.node)
            };
            let flat = position.in_cells(Half::of(links.rules.cell_size));
            grid.frame().to_world(DVec3::new(flat.x, cells_of(links.height(corner.node)), flat.y))
        })
    }
}
