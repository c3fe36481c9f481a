//! What agents add to the cost of the floors that they stand on.
//!
//! The crowd-weight technique makes a floor a few steps dearer. One that nobody can get past, under an agent that cannot
//! be pushed or a disc, costs as much as can be, so that any way round is taken instead.

use glam::DVec3;

use super::field::Requesters;
use super::group::Groups;
use super::ring::Ring;
use crate::level::{Class, Node};
use crate::limits::MAX_MOVER_SIZE;
use crate::links::Links;
use crate::search::{Pages, Surcharges};
use crate::space::{Column, Dir, Height, Rect, Tile};
use crate::swarm::agent::{Agent, Flags, Half, Mode, PlanePosition, Teams};
use crate::swarm::body::discs::PlacedDisc;
use crate::swarm::options::{SwarmOptions, Techniques};
use crate::{Grid, Result};

pub(crate) const IMPASSABLE: u8 = u8::MAX;

/// The weight round one that has its place in a ring, which makes any free place the nearer.
pub(crate) const TAKEN: u8 = u8::MAX - 1;

/// In its radii: how far round it that is, and how far out of reach one that waits still has the next claim.
const TAKES_UP: f32 = 1.8;
const NEXT_IN_LINE: f32 = 1.5;

/// One that stands for good costs this many times as much as one that is only held up.
const STANDING: u8 = 3;

/// For each size of mover, each floor's extra cost in plain steps. A size that no group has, or needs, has none.
#[derive(Default)]
pub(crate) struct CrowdCosts(pub [Pages<u8>; MAX_MOVER_SIZE as usize]);

/// The swarm as it stands.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub grid: &'a Grid,
    pub groups: &'a Groups,
    pub agents: &'a [Agent],
    pub discs: &'a [PlacedDisc],
    pub teams: &'a Teams,
    pub options: &'a SwarmOptions,
}

impl CrowdCosts {
    #[inline]
    pub fn of(&self, class: Class) -> &Pages<u8> {
        &self.0[class.size as usize - 1]
    }

    /// What stands in an agent's way for good, as against others that are passing or held up. A formation leaves room to pass.
    #[inline]
    pub fn obstacles(&self, agent: &Agent, class: Class, options: &SwarmOptions) -> Surcharges<'_> {
        if agent.is_forming_up() {
            Surcharges::default()
        } else {
            self.above(class, options.blocked_weight.min(IMPASSABLE - 1))
        }
    }

    #[inline]
    pub fn above(&self, class: Class, free: u8) -> Surcharges<'_> {
        Surcharges { steps: Some(self.of(class)), free }
    }

    pub fn measure(&mut self, requesters: &Requesters) -> Result<()> {
        let scene = &requesters.scene;
        for costs in &mut self.0 {
            costs.clear();
        }
        let mut is_measured = [false; MAX_MOVER_SIZE as usize];
        for (_, group) in scene.groups.arena.iter() {
            let size = group.class.size as usize - 1;
            if !std::mem::replace(&mut is_measured[size], true) {
                let costs = &mut self.0[size];
                scene.weigh_crowd(costs)?;
                scene.mark_obstacles(costs, group.class)?;
                mark_rings(costs, group.class, requesters)?;
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Pages::bytes).sum()
    }
}

impl Scene<'_> {
    fn weigh_crowd(&self, costs: &mut Pages<u8>) -> Result<()> {
        let SwarmOptions { occupied_weight, blocked_weight, .. } = *self.options;
        if !self.options.uses(Techniques::CROWD_WEIGHT | Techniques::FIELD) {
            return Ok(());
        }
        for agent in self.agents.iter().filter(|agent| agent.is_afoot()) {
            // Characters that settle are mostly queuing for a leap, where there is no way round.
            let is_at_its_destination = agent.has_destination()
                && (agent.mode == Mode::Arrived || agent.is(Flags::SETTLED) && !agent.is_a_character());
            let weight = if agent.mode == Mode::Idle || is_at_its_destination {
                blocked_weight.saturating_mul(STANDING)
            } else if agent.is(Flags::BLOCKED | Flags::STOPPED | Flags::FOREIGN) || agent.is_at_rest() {
                blocked_weight
            } else {
                occupied_weight
            };
            let page = costs.page_mut(agent.node.sheet(), 0)?;
            // Routes go round the greater weights, so those must not hem in the agent itself.
            let around = weight.min(blocked_weight);
            for slot in slots_under(agent) {
                page[slot] = around.max(page[slot]);
            }
            let own = &mut page[usize::from(agent.node.slot())];
            *own = weight.max(*own);
        }
        Ok(())
    }

    fn mark_obstacles(&self, costs: &mut Pages<u8>, class: Class) -> Result<()> {
        let half = Half::of(self.grid.rules().cell_size);
        let unyielding = self.teams.unyielding();
        let is_obstacle = |agent: &&Agent| {
            let is_firm = || {
                agent.mass > 1.0
                    || agent.radius > class.size as f32 * half.cell() / 2.0
                    || unyielding >> agent.team & 1 != 0
            };
            agent.is_afoot()
                && (agent.is_fixed()
                    || matches!(agent.mode, Mode::Idle | Mode::Arrived | Mode::AtEnd | Mode::Stranded) && is_firm())
        };
        let bodies = self.agents.iter().filter(is_obstacle).map(|agent| (agent.position, agent.height, agent.radius));
        let discs = self.discs.iter().map(|disc| (disc.position, disc.height, disc.radius));
        for (position, height, radius) in bodies.chain(discs) {
            let touching = radius + class.size as f32 * half.cell() / 2.0;
            self.mark(costs, class, (position, height), touching, IMPASSABLE)?;
        }
        Ok(())
    }

    /// Gives a weight to the floors whose middles are within a distance of a place.
    fn mark(
        &self,
        costs: &mut Pages<u8>,
        class: Class,
        (position, height): (PlanePosition, Height),
        touching: f32,
        weight: u8,
    ) -> Result<()> {
        let Some([min, max]) = self.grid.bounds() else { return Ok(()) };
        let half = Half::of(self.grid.rules().cell_size);
        let ground = self.grid.plain_nav_graph();
        let middle = position.in_cells(half);
        let around = Rect::of(Column::under(DVec3::new(middle.x, 0.0, middle.y)))
            .grown((touching / half.cell()).min(MOST_MARKED * class.size as f32) as i32 + 1);
        for column in around.clipped(Rect { min: min.column(), max: max.column() }).columns() {
            if position.to(PlanePosition::over(column, class), half).length() >= touching {
                continue;
            }
            for node in self.grid.nodes_in(&ground.links, column) {
                if (ground.links.height(node) - height).abs() < self.grid.rules().headroom {
                    *costs.get_mut(node, 0)? = weight;
                }
            }
        }
        Ok(())
    }
}

fn mark_rings(costs: &mut Pages<u8>, class: Class, requesters: &Requesters) -> Result<()> {
    let scene = &requesters.scene;
    if requesters.rings().next().is_none() {
        return Ok(());
    }
    // The goal itself may be a disc or an agent, which must not make its own ring look taken.
    for post in requesters.rings().flat_map(Ring::posts) {
        if costs.get(post) == Some(IMPASSABLE) {
            *costs.get_mut(post, 0)? = 0;
        }
    }
    let half = Half::of(scene.grid.rules().cell_size);
    for agent in scene.agents.iter().filter(|agent| agent.is_afoot() && agent.is_at_rest()) {
        let is_next = |ring: &Ring| {
            ring.offset_from(agent.position, half).length() < ring.reach() + (1.0 + NEXT_IN_LINE) * agent.radius
        };
        let Some(ring) = requesters.ring_of(agent).filter(|ring| agent.mode == Mode::Arrived || is_next(ring)) else {
            continue;
        };
        for floor in ring.posts_behind(agent.position, TAKES_UP * agent.radius, half).chain([agent.node]) {
            *costs.get_mut(floor, 0)? = TAKEN;
        }
        scene.mark(costs, class, (agent.position, agent.height), TAKES_UP * agent.radius, TAKEN)?;
    }
    Ok(())
}

/// Walking in a crowd must stay cheaper than walking on disliked ground beside it. So a weight is capped, and the edge of
/// such ground has none, which keeps the way round it from ever growing dearer than the way across.
#[cold]
pub(crate) fn weight_among_dislikes(costs: &Pages<u8>, links: &Links, node: Node, mildest: f32) -> u8 {
    let weight = costs.get(node).unwrap_or(0);
    if weight == 0 || weight >= TAKEN {
        return weight;
    }
    let is_worse = |dir: Dir| links.dislike_of(links.beside(node, dir)) > links.dislike_of(node);
    if links.way(node).out.into_iter().any(is_worse) { 0 } else { weight.min((mildest - 1.5).max(1.0) as u8) }
}

/// A disc is marked for at most so many widths of a mover around its middle.
const MOST_MARKED: f32 = 32.0;

/// The square of floors, at least a pitch wide, that an agent stands in. Such squares tile a sheet, so a crowd leaves no gaps.
fn slots_under(agent: &Agent) -> impl Iterator<Item = usize> {
    const ROW: usize = Tile::SIDE as usize;
    let side = usize::from(agent.pitch).next_power_of_two().min(ROW);
    let first = usize::from(agent.node.slot()) & !((side - 1) * (ROW + 1));
    (0..side).flat_map(move |row| (0..side).map(move |column| first + row * ROW + column))
}
