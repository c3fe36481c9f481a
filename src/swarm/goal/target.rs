//! Targets and destinations.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::level::Node;
use crate::limits::{MAX_COORDINATE, MAX_ELEVATION};
use crate::links::Links;
use crate::search::sees;
use crate::space::{Column, Dir, Height, Passage, cells_of, height_of};
use crate::swarm::agent::{Agent, Half, PlanePosition, pitch_of, usual_radius};
use crate::swarm::body::discs::PlacedDisc;
use crate::{Grid, Result, check};

/// A target with no floor within so many pitches is looked at from all sides, for so many strides of half a pitch.
const DEEP: f64 = 1.5;
const MOST_STRIDES: u32 = 64;

/// How high eyes are, as a share of the headroom.
const EYE: f64 = 0.8;

/// A target or destination, brought down to a floor that the group can stand on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub node: Node,
    pub height: Height,
    pub position: PlanePosition,
    /// Its place in the list that the game gave.
    pub index: u16,
    /// Whether it had no floor under it, so that this is only the nearest.
    pub is_displaced: bool,
    /// Whether it only stands in for one that cannot be reached until more ground is loaded.
    pub is_stand_in: bool,
    /// How far from it a moving disc keeps an agent's edge.
    pub keep_off: f32,
}

impl Target {
    /// Where an agent stands.
    pub fn of(&Agent { node, height, position, .. }: &Agent) -> Self {
        Self { node, height, position, index: 0, is_displaced: false, is_stand_in: false, keep_off: 0.0 }
    }

    /// On a floor that has to do for the one that was meant.
    pub fn displaced(links: &Links, node: Node) -> Self {
        let position = PlanePosition::on(links, node);
        Self {
            node,
            height: links.height(node),
            position,
            index: 0,
            is_displaced: true,
            is_stand_in: false,
            keep_off: 0.0,
        }
    }

    /// On the floor where agents wait for more ground.
    pub fn stand_in(links: &Links, node: Node) -> Self {
        Self { is_stand_in: true, ..Self::displaced(links, node) }
    }

    /// On the floor under `point`, or failing that on the nearest one.
    pub fn under(point: DVec3, grid: &Grid, links: &Links) -> Option<Self> {
        let column = Column::under(point);
        if grid.awaits_ground(column) {
            return grid.nearest_loaded_node(links, point).map(|node| Self::stand_in(links, node));
        }
        let nearest = || grid.nearest_node(links, point, f64::INFINITY).map(|node| Self::displaced(links, node));
        Self::on_the_floor_under(point, grid, links).or_else(nearest)
    }

    pub fn on_the_floor_under(point: DVec3, grid: &Grid, links: &Links) -> Option<Self> {
        let column = Column::under(point);
        let is_below = |height| cells_of(height) <= point.y + 0.5;
        // On the edge of a walkway, where the group cannot stand, it is still not on the ground beneath.
        let storey = grid.floor_near(column, height_of(point.y)).filter(|&height| is_below(height));
        let will_do = |height| is_below(height) && storey.is_none_or(|storey| height >= storey);
        let floors = grid.nodes_in(links, column).filter(|&node| will_do(links.height(node)));
        let node = floors.max_by_key(|&node| links.height(node))?;
        let position = PlanePosition::at(point, links.class, Half::of(links.rules.cell_size));
        Some(Self { position, is_displaced: false, ..Self::displaced(links, node) })
    }

    /// For one that was displaced from deep inside something: the radius of a disc round `point` that reaches out of that
    /// on every side which is about as near as the nearest.
    pub fn depth(self, point: DVec3, grid: &Grid, links: &Links) -> Option<f32> {
        let cell = links.rules.cell_size;
        let span = f64::from(pitch_of(links)) * links.rules.shorter_side();
        if !self.is_displaced || self.is_stand_in || ((links.point(self.node) - point) * cell).length() <= DEEP * span {
            return None;
        }
        let strides_to_a_floor = |dir: Dir| {
            let stride = (dir.vector().as_dvec2().normalize() * span / 2.0 / cell.xz()).extend(0.0).xzy();
            let is_level = |node: Node| (links.height(node) - height_of(point.y)).abs() < links.rules.headroom;
            let column = |strides: u32| Column::under(point + stride * f64::from(strides));
            (1..MOST_STRIDES).find(|&strides| grid.nodes_in(links, column(strides)).any(is_level))
        };
        let sides = Dir::ALL.map(strides_to_a_floor).into_iter().flatten();
        let fewest = sides.clone().min()?;
        let strides = sides.filter(|&strides| strides <= fewest + 1).max()?;
        Some((f64::from(strides) * span / 2.0) as f32 - usual_radius(links))
    }

    /// As [`under`](Self::under), for the middle of a body.
    pub fn around(middle: DVec3, grid: &Grid, links: &Links) -> Option<Self> {
        Self::under(links.class.anchor(middle), grid, links)
    }

    /// In world units along the grid's axes.
    pub fn place(&self, cell_size: DVec3) -> DVec3 {
        self.position.place(self.height, cell_size)
    }

    pub fn among(self, discs: &[PlacedDisc], links: &Links) -> Self {
        let covering = discs.iter().map(|disc| disc.keeps_off(self.position, self.height, links));
        Self { keep_off: covering.fold(self.keep_off, f32::max), ..self }
    }

    pub fn distance_from(&self, agent: &Agent, links: &Links, half: Half) -> f32 {
        let rise = cells_of(self.height - agent.height) * links.rules.cell_size.y;
        agent.position.to(self.position, half).extend(rise as f32).length()
    }

    pub fn is_seen_by(&self, agent: &Agent, links: &Links, half: Half) -> bool {
        let anchor = |position: PlanePosition| position.anchor(links.class, half);
        sees(links, (agent.node, anchor(agent.position)), (self.node, anchor(self.position)))
    }

    /// Through the air, and so over gaps and up cliffs, but through no fence.
    pub fn is_seen_from_afar(&self, viewer: &Self, grid: &Grid) -> bool {
        let rules = grid.rules();
        let eye = |it: &Self| it.place(rules.cell_size) / rules.cell_size + DVec3::Y * EYE * cells_of(rules.headroom);
        let is_fenced = |passage: Passage| {
            passage.exit.is_some_and(|side| grid.level.fences.stops(passage.column, side, viewer.height, 0))
        };
        let (from, to) = (eye(viewer), eye(self));
        grid.level.is_clear(from, to) && !rules.tiling().passages(from.xz(), to.xz()).any(is_fenced)
    }
}

/// A target, a destination or the place of an order, in grid space. One that has left the world fails no batch.
pub(crate) fn point_of(grid: &Grid, name: &'static str, position: Vec3) -> Result<DVec3> {
    Ok(within_limits(grid.frame().to_grid(check::finite(name, position)?)))
}

/// The nearest point that a grid could hold.
pub(crate) fn within_limits(point: DVec3) -> DVec3 {
    let limit = DVec3::new(MAX_COORDINATE.into(), MAX_ELEVATION.into(), MAX_COORDINATE.into());
    point.clamp(-limit, limit)
}
