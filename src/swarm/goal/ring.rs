//! The places round a goal that has a size or a reach.
//!
//! *Spokes* lead outward from its outline. Each has a *foot*, where an agent is as near as the ground lets it be, and a
//! *post*, as far out as it is still in reach and in sight. A field leads to all the posts. Those that are taken are made
//! so dear that it prefers any free one. Close by, agents walk round the ring itself to find one.
//!
//! A spoke that a gap or a cliff cuts short may have a second post beyond that.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::edits::Edits;
use super::extent::Extent;
use super::group::GroupOptions;
use super::target::Target;
use crate::level::{Footprint, Node};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::{crosses_dislikes, rolling_line};
use crate::snapshot::Replica;
use crate::space::{Column, Dirs, Height, Rect, cells_of, height_of};
use crate::swarm::agent::{Agent, Half, PlanePosition, pitch_of, usual_radius};
use crate::swarm::body::walls::floors_along;
use crate::{Grid, Result};

/// In radii: how far apart posts are, unless that makes too many.
const SPACING: f64 = 1.5;
const MOST_SPOKES: f64 = 512.0;

/// A spoke is tried for a floor at so many points at most.
const MOST_TRIES: f64 = 64.0;

/// In radii: how far within the reach a post is.
const MARGIN: f64 = 0.25;

/// In pitches, along x and z together. Spokes that are farther apart have something between them.
const BESIDE: u32 = 4;

/// In radii.
const RANGED: f32 = 3.0;

/// In spokes.
const MOST_SHUT_OFF: usize = 8;

/// What a ring is laid out for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SizedGoal {
    /// Its middle, in grid space.
    pub middle: DVec3,
    /// With a reach of at least the stop distance.
    pub extent: Extent,
    pub needs_sight: bool,
}

impl SizedGoal {
    pub fn new(middle: DVec3, extent: Extent, options: &GroupOptions) -> Self {
        let extent = extent.with_reach(extent.reach.max(options.stop_distance));
        Self { middle, extent, needs_sight: options.stop_needs_sight }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Spoke {
    /// Its `keep_off` is how far the ground keeps an agent's edge from the outline.
    pub foot: Target,
    pub post: Target,
    /// Whether one can walk round behind the posts, from this one to the next.
    joins_next: bool,
}

#[derive(Default)]
pub(crate) struct Ring {
    laid_for: Option<(SizedGoal, Footprint)>,
    /// With none, the goal counts as a point.
    spokes: Vec<Spoke>,
}

/// The ground round one goal.
struct Survey<'a> {
    grid: &'a Grid,
    links: &'a Links,
    goal: SizedGoal,
    footprint: Footprint,
    radius: f64,
    /// Between which it lies.
    heights: [Height; 2],
}

impl Ring {
    /// Lays it out again if the goal or the ground has changed.
    pub fn keep_round(&mut self, goal: Option<SizedGoal>, edits: &Edits, grid: &Grid, links: &Links) -> Result<()> {
        let wanted = goal.and_then(|goal| Some((goal, goal.extent.footprint(goal.middle, grid)?)));
        let is_touched = |(goal, footprint): (SizedGoal, Footprint)| {
            let cells = (f64::from(goal.extent.reach) / links.rules.shorter_side()).min(1e7) as i32;
            let around: Rect = footprint.rect.grown(cells + 2 * grid.width_of_class(links.class) + 2);
            edits.rects().any(|rect| rect.clipped(around).area() > 0)
        };
        if wanted == self.laid_for && !wanted.is_some_and(is_touched) {
            return Ok(());
        }
        self.laid_for = None;
        self.spokes.clear();
        if let Some((goal, footprint)) = wanted {
            Survey::new(grid, links, goal, footprint).lay_out(&mut self.spokes).inspect_err(|_| self.spokes.clear())?;
        }
        self.laid_for = wanted;
        Ok(())
    }

    #[inline]
    pub fn if_any(&self) -> Option<&Self> {
        (!self.spokes.is_empty()).then_some(self)
    }

    fn laid(&self) -> &(SizedGoal, Footprint) {
        self.laid_for.as_ref().expect("a ring with spokes has been laid out")
    }

    pub fn reach(&self) -> f32 {
        self.laid().0.extent.reach
    }

    pub fn needs_sight(&self) -> bool {
        self.laid().0.needs_sight
    }

    pub fn posts(&self) -> impl Iterator<Item = Node> + Clone {
        self.spokes.chunk_by(|first, second| first.post.node == second.post.node).map(|run| run[0].post.node)
    }

    /// What stands for the whole goal: its middle, with the floor of one of its posts.
    pub fn middle(&self, links: &Links) -> Target {
        let middle = (self.laid().1.center() / links.rules.cell_size.xz()).extend(0.0).xzy();
        let position = PlanePosition::at(links.class.anchor(middle), links.class, Half::of(links.rules.cell_size));
        Target { position, ..self.spokes[0].post }
    }

    /// From a position to the nearest of the ground that the goal takes up.
    pub fn offset_from(&self, position: PlanePosition, half: Half) -> Vec2 {
        self.laid().1.offset_from(position.in_cells(half) * 2.0 * half.0.as_dvec2()).as_vec2()
    }

    pub fn nearest_foot(&self, position: PlanePosition, half: Half) -> &Target {
        &self.spokes[nearest(self.spokes.iter().map(|spoke| &spoke.foot), position, half)].foot
    }

    pub fn nearest_post(&self, position: PlanePosition, half: Half) -> &Target {
        &self.spokes[self.nearest_spoke(position, half)].post
    }

    fn nearest_spoke(&self, position: PlanePosition, half: Half) -> usize {
        nearest(self.spokes.iter().map(|spoke| &spoke.post), position, half)
    }

    /// The posts that one who stands at a position shuts off, as it is within `aside` of the way in to them. It stops as
    /// soon as it is in reach, which may be short of any.
    pub fn posts_behind(&self, position: PlanePosition, aside: f32, half: Half) -> impl Iterator<Item = Node> {
        let first = self.nearest_spoke(position, half) + MOST_SHUT_OFF * self.spokes.len() - MOST_SHUT_OFF / 2;
        let posts = (first..=first + MOST_SHUT_OFF).map(|place| &self.spokes[place % self.spokes.len()].post);
        let inward = self.offset_from(position, half).normalize_or_zero();
        let is_behind = move |post: &&Target| {
            let is_on_its_side = self.offset_from(post.position, half).dot(inward) > 0.0;
            is_on_its_side && position.to(post.position, half).perp_dot(inward).abs() < aside
        };
        posts.filter(is_behind).map(|post| post.node)
    }

    /// A free post to walk round the ring to, and the sense of that walk: 1 or -1, or 0 for none. It is the nearest, but
    /// for so many that are left to those in front. A walk against its aim counts for more, so that it does not dither.
    pub fn vacancy_for(
        &self,
        agent: &Agent,
        left_to_others: usize,
        half: Half,
        is_free: impl Fn(Node) -> bool,
    ) -> Option<(&Target, f32)> {
        let count = self.spokes.len();
        let nearest = self.nearest_spoke(agent.position, half);
        let spoke = |steps: isize| &self.spokes[(nearest + count).wrapping_add_signed(steps) % count];
        if is_free(spoke(0).post.node) {
            return Some((&spoke(0).post, 0.0));
        }
        let walk = |sense: isize| {
            let steps = (1..count as isize).take_while(move |steps| spoke(sense * steps - sense.max(0)).joins_next);
            steps.map(move |steps| (steps, &spoke(sense * steps).post)).filter(|(_, post)| is_free(post.node))
        };
        let own_sense = agent.aim.perp_dot(self.offset_from(agent.position, half));
        let length = |sense: isize| Some(walk(sense).next()?.0 * if sense as f32 * own_sense < 0.0 { 3 } else { 2 });
        let (_, sense) = [1, -1].into_iter().filter_map(|sense| Some((length(sense)?, sense))).min()?;
        let first = walk(sense).next()?.0;
        let in_the_same_gap = walk(sense).zip(first..).take_while(|&((steps, _), in_a_row)| steps == in_a_row);
        in_the_same_gap.take(1 + left_to_others).last().map(|((_, post), _)| (post, sense as f32))
    }

    /// Whether an agent has arrived, if its edge need only be so near.
    pub fn is_reached_by(&self, agent: &Agent, reach: f32, grid: &Grid, links: &Links) -> bool {
        let half = Half::of(links.rules.cell_size);
        let foot = self.nearest_foot(agent.position, half);
        let within = agent.reach_of_its_edge(reach.max(foot.keep_off));
        let gap = self.offset_from(agent.position, half).length();
        if self.needs_sight() {
            let is_on_a_post = || {
                let post = self.nearest_post(agent.position, half);
                post.node == agent.node && agent.position.to(post.position, half).length() <= agent.radius
            };
            let is_seen_from_afar = || is_ranged(reach, links) && foot.is_seen_from_afar(&Target::of(agent), grid);
            return gap <= within && (foot.is_seen_by(agent, links, half) || is_on_a_post() || is_seen_from_afar());
        }
        let rise = cells_of(foot.height - agent.height) * links.rules.cell_size.y;
        Vec2::new(gap, rise as f32).length() <= within
    }

    pub fn bytes(&self) -> usize {
        self.spokes.bytes()
    }
}

/// Whether a reach could span a gap that is too wide to step over.
fn is_ranged(reach: f32, links: &Links) -> bool {
    reach > RANGED * usual_radius(links)
}

fn nearest<'a>(targets: impl Iterator<Item = &'a Target>, position: PlanePosition, half: Half) -> usize {
    let distances = targets.map(|target| position.to(target.position, half).length_squared().to_bits());
    distances.zip(0..).min().expect("a ring in use has spokes").1
}

impl<'a> Survey<'a> {
    fn new(grid: &'a Grid, links: &'a Links, goal: SizedGoal, footprint: Footprint) -> Self {
        let beneath = Target::on_the_floor_under(links.class.anchor(goal.middle), grid, links);
        let heights = match footprint.bottom == footprint.top {
            true => [beneath.map_or(height_of(goal.middle.y), |target| target.height); 2],
            false => [footprint.bottom, footprint.top],
        };
        Self { grid, links, goal, footprint, radius: usual_radius(links).into(), heights }
    }

    /// How far from the outline the middle of an agent on a post is.
    fn farthest(&self) -> f64 {
        self.radius + (f64::from(self.goal.extent.reach) - MARGIN * self.radius).max(0.0)
    }

    fn lay_out(&self, spokes: &mut Vec<Spoke>) -> Result<()> {
        let spacing = (SPACING * self.radius).max(self.footprint.perimeter(self.farthest()) / MOST_SPOKES);
        let mut beyond = Vec::new();
        for (root, outward) in self.footprint.spokes(self.farthest(), spacing) {
            let Some(spoke) = self.spoke(root, outward) else { continue };
            spokes.try_push(spoke)?;
            beyond.try_extend(self.beyond_a_gap(spoke, root + outward * self.farthest()))?;
        }
        spokes.try_extend(beyond)?;
        let is_welcome = |spoke: &Spoke| !self.links.dislikes(spoke.post.node);
        if spokes.iter().any(is_welcome) {
            spokes.retain(is_welcome);
        }
        for place in 0..spokes.len() {
            let [from, to] = [place, (place + 1) % spokes.len()].map(|place| self.behind(&spokes[place].post));
            let is_beside = self.links.column(from).cells_to(self.links.column(to)) <= BESIDE * self.pitch() as u32;
            let is_clear = || rolling_line(self.links, from, to).is_some() && !crosses_dislikes(self.links, from, to);
            spokes[place].joins_next = is_beside && is_clear();
        }
        Ok(())
    }

    fn pitch(&self) -> usize {
        pitch_of(self.links).into()
    }

    /// The floor a pitch outside a post, or as far as there is room.
    fn behind(&self, post: &Target) -> Node {
        let cell = self.links.rules.cell_size;
        let outward = -self.footprint.offset_from(post.place(cell).xz()) / cell.xz();
        floors_along(self.links, post.node, outward.as_vec2()).take(self.pitch()).last().unwrap_or(post.node)
    }

    fn spoke(&self, root: DVec2, outward: DVec2) -> Option<Spoke> {
        let Self { links, radius, .. } = *self;
        let cell = links.rules.shorter_side();
        // The ground may keep an agent farther off than the outline does: by whole cells, and by a wide mover's square.
        let berth = links.body.map_or(f64::from(links.class.size - 1) * cell / 2.0, |body| body.radius + cell);
        let is_in_its_shadow = |out: f64| self.footprint.meets(self.column_at(root + outward * (out - berth).max(0.0)));
        let stride = (cell / 2.0).max(if self.goal.needs_sight { 0.0 } else { self.farthest() / MOST_TRIES });
        let outs = (0..=MOST_TRIES as u32).map(|tries| radius + f64::from(tries) * stride);
        let may_go_on = |out: f64| is_in_its_shadow(out) || !self.goal.needs_sight && out < self.farthest();
        let mut tries = outs.take_while(|&out| out == radius || may_go_on(out - stride));
        let foot = tries.find_map(|out| self.stand_at(root + outward * out))?;
        let gap = self.footprint.offset_from(foot.place(links.rules.cell_size).xz()).length();
        let foot = Target { keep_off: (gap - (1.0 - MARGIN) * radius) as f32, ..foot };
        let post = match self.goal.needs_sight {
            true => self.in_sight_of(foot, outward),
            false => self.stand_at(root + outward * self.farthest()),
        };
        Some(Spoke { foot, post: Target { keep_off: 0.0, ..post.unwrap_or(foot) }, joins_next: false })
    }

    /// A spoke with a post at its very end, if it has been cut short and the foot is in sight from there.
    fn beyond_a_gap(&self, spoke: Spoke, end: DVec2) -> Option<Spoke> {
        let Self { grid, links, .. } = *self;
        let cell = links.rules.cell_size;
        let is_cut_short = spoke.post.place(cell).xz().distance(end) > 2.0 * self.pitch() as f64 * cell.x.max(cell.z);
        if !(self.goal.needs_sight && is_ranged(self.goal.extent.reach, links) && is_cut_short) {
            return None;
        }
        let anchor = links.class.anchor((end / cell.xz()).extend(0.0).xzy());
        let posts = grid.nodes_in(links, Column::under(anchor)).map(|node| self.stand_on(node, anchor));
        let post = posts.filter(|post| spoke.foot.is_seen_from_afar(post, grid)).min_by_key(|post| post.height)?;
        let is_in_reach = self.footprint.offset_from(post.place(cell).xz()).length() <= self.farthest() + 1e-3;
        is_in_reach.then_some(Spoke { post, ..spoke })
    }

    /// The farthest place in reach that a straight walk from a foot leads to.
    fn in_sight_of(&self, foot: Target, outward: DVec2) -> Option<Target> {
        let Self { links, .. } = *self;
        let cell = links.rules.cell_size;
        let is_in_reach =
            |&node: &Node| self.footprint.offset_from((links.point(node) * cell).xz()).length() <= self.farthest();
        let floors = floors_along(links, foot.node, (outward / cell.xz()).as_vec2()).take_while(is_in_reach);
        let node = floors.filter(|&node| !links.dislikes(node)).last()?;
        Some(Target { is_displaced: false, ..Target::displaced(links, node) })
    }

    fn column_at(&self, point: DVec2) -> Column {
        Column::holding(point / self.links.rules.cell_size.xz())
    }

    /// For a body whose middle is about at a point.
    fn stand_at(&self, point: DVec2) -> Option<Target> {
        let Self { grid, links, heights: [bottom, top], .. } = *self;
        let cell = links.rules.cell_size;
        let anchor = links.class.anchor((point / cell.xz()).extend(0.0).xzy());
        // A goal of the game's own lies flat, and the ground round it may slope.
        let slope = if bottom == top { height_of(point.distance(self.footprint.center()) / 2.0 / cell.y) } else { 0 };
        let rise = |&node: &Node| (links.height(node) - bottom).abs();
        let is_level = |node: &Node| {
            rise(node) < links.rules.headroom.saturating_add(slope) || (bottom..top).contains(&links.height(*node))
        };
        let floors = grid.nodes_in(links, Column::under(anchor)).filter(is_level);
        let node = floors.min_by_key(|node| (rise(node), links.height(*node)))?;
        Some(self.stand_on(node, anchor))
    }

    fn stand_on(&self, node: Node, anchor: DVec3) -> Target {
        let Self { links, .. } = *self;
        let on_its_middle = Target { is_displaced: false, ..Target::displaced(links, node) };
        let position = PlanePosition::at(anchor, links.class, Half::of(links.rules.cell_size));
        // Beside a wall, only the middle of a floor is sure to have room for the body.
        if links.exits(node) == Dirs::ALL { Target { position, ..on_its_middle } } else { on_its_middle }
    }
}

impl Replica for Ring {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.laid_for = source.laid_for;
        self.spokes.copy_from(&source.spokes)
    }
}
