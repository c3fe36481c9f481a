//! What a game's AI asks about the ground: where to stand, what is in the way, and where the walls are.

mod nearest;

mod scatter;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

pub use self::scatter::Scatter;
use crate::grid::{Grid, NavGraph};
use crate::level::Node;
use crate::limits::MAX_LENGTH;
use crate::links::{Links, Trajectory};
use crate::search::navmesh::Reader;
use crate::search::{Impact, Place, walk_to};
use crate::space::{Column, Height, cells_of};
use crate::{Mover, NoRoute, Result, RoutePoint, check};

/// From within so many cells, the way to a wall's nearest point says little of which way the wall faces.
const TOUCHING: f64 = 0.01;

/// Answers questions about the ground for one mover. Keep it for as many as are asked between two edits.
///
/// Its answers are places for the middle of the mover's body. It treats the ground as a route at any angle does.
pub struct Scout<'a> {
    grid: &'a Grid,
    nav_graph: Arc<NavGraph>,
    mover: Mover,
}

/// Where a mover meets a wall, a fence or the edge of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Where the middle of its body is then.
    pub position: Vec3,
    /// A level direction of length 1, away from what it meets.
    pub normal: Vec3,
    /// How far that is in plan from where it stands.
    pub distance: f32,
}

impl Grid {
    /// A scout for a mover.
    pub fn scout(&self, mover: &Mover) -> Result<Scout<'_>> {
        let nav_graph = self.nav_graph(self.free_class_of(mover)?)?;
        nav_graph.usage.note_any_angle();
        Ok(Scout { grid: self, nav_graph, mover: *mover })
    }

    /// Whether no solid or blocker is on the straight line between two points in the air. Gaps, drops and fences hide
    /// nothing, but a cell of a flat map that has no floor is a wall.
    pub fn is_visible(&self, from: Vec3, to: Vec3) -> Result<bool> {
        Ok(self.level.is_clear(self.point("from", from)?, self.point("to", to)?))
    }
}

impl Scout<'_> {
    /// The ground under a position, or just above it. It slopes from floor to floor.
    pub fn ground_point(&self, position: Vec3) -> Result<Vec3> {
        let (links, point) = (self.links(), self.anchor("position", position)?);
        let leeway = f64::from(links.rules.options.snap_height) / links.rules.cell_size.y;
        let rise = |&node: &Node| cells_of(links.height(node)) - point.y;
        let floors = links.nodes_in(&self.grid.level, Column::holding(point.xz())).filter(|node| rise(node) <= leeway);
        let nearest = floors.min_by_key(|node| (rise(node).abs().to_bits(), links.height(*node)));
        let place = nearest.map_or_else(
            || self.stand(&self.reader()?, "position", position),
            |node| Ok(Place { node, at: point.xz() - 0.5 }),
        )?;
        Ok(self.position_of(place))
    }

    /// Walks straight from one position toward another, whose height does not count, and says what stops it.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Result<Option<Hit>> {
        let (reader, (start, end)) = (self.reader()?, self.line(from, to)?);
        reader.vouch_for(reader.ray(start, end, self.remoteness(from)).map(|impact| self.hit(impact)))
    }

    /// Where the mover gets to if it is pushed from one position toward another, whose height does not count. It slides
    /// along what it meets. From under a blocker, any push takes it as far toward the nearest way out.
    pub fn slide(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        let point = self.anchor("from", from)?;
        let Some(exit) = self.exit_from(point)? else { return self.slide_freely(from, to) };
        let (exit, end) = (self.point_of(exit), self.anchor("to", to)?);
        let [depth, push] = [exit, end].map(|other| ((other - point).xz() * self.cell()).length());
        if depth > push {
            return Ok(self.to_world(point.lerp(exit, push / depth)));
        }
        self.slide_freely(self.to_world(exit), to)
    }

    fn slide_freely(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        let (reader, links) = (self.reader()?, self.links());
        let (Place { node, at }, end) = self.line(from, to)?;
        // The step across a ledge or a one-way fence is in no polygon, and a short push ends part of the way over it.
        let is_by_a_ledge = links.way(node).out != links.way(node).back
            && (at - links.column(node).corner()).abs().max_element() <= 0.5;
        if let Some(beyond) = is_by_a_ledge.then(|| walk_to(links, Place { node, at }, end).ok()).flatten() {
            return Ok(self.position_of(beyond));
        }
        let slide = |start| reader.slide(start, end, self.remoteness(from));
        let place = match links.body {
            Some(_) => slide(Place { node, at }),
            None => walk_to(links, Place::fitted(links, node, at), end).unwrap_or_else(|halt| slide(halt.place)),
        };
        reader.vouch_for(self.position_of(place))
    }

    /// The nearest place within a range at which the mover would meet a wall, a fence or the edge of the ground.
    pub fn nearest_wall(&self, position: Vec3, range: f32) -> Result<Option<Hit>> {
        let range = f64::from(check::within("range", range, 0.0..=MAX_LENGTH)?) / self.links().rules.shorter_side();
        let reader = self.reader()?;
        let hit = reader.nearest_wall(self.floor_at("position", position)?, range).map(|impact| {
            let (mut hit, away) = (self.hit(impact), -impact.offset);
            if away.length() > TOUCHING {
                hit.normal = self.grid.frame().vector_to_world(DVec3::new(away.x, 0.0, away.y)).normalize();
            }
            hit
        });
        reader.vouch_for(hit)
    }

    /// How many times longer than plain ground it takes to cross the floor at a position, if there is one.
    pub(crate) fn time_factor_at(&self, position: Vec3) -> f32 {
        self.floor_at("position", position).map_or(1.0, |place| self.links().time_factor(place.node))
    }

    /// The floor that a position means, if there is one.
    pub(crate) fn floor_under(&self, position: Vec3) -> Option<Node> {
        self.floor_at("position", position).ok().map(|place| place.node)
    }

    /// Whether the mover has a floor at a point in grid space.
    pub(crate) fn can_stand_on(&self, point: DVec3) -> bool {
        self.underfoot(self.links().class.anchor(point)).is_some()
    }

    /// That of the leap between two points of a route, if it is still there.
    pub(crate) fn trajectory_between(&self, from: &RoutePoint, to: &RoutePoint) -> Option<Trajectory> {
        let [from_node, to_node] = [from, to].map(|point| self.links().node_in(&self.grid.level, point.cell));
        Some(self.links().helper_link(to.link()?, from_node?, to_node?)?.leap?.trajectory)
    }

    pub(crate) fn links(&self) -> &Links {
        &self.nav_graph.links
    }

    fn reader(&self) -> Result<Reader<'_>> {
        self.nav_graph.reader(&self.grid.level)
    }

    /// A cell's sides, in world units.
    fn cell(&self) -> DVec2 {
        self.links().rules.cell_size.xz()
    }

    fn anchor(&self, what: &'static str, position: Vec3) -> Result<DVec3> {
        let off_the_level = |_| NoRoute::NoFloor(self.grid.level.unplaced(what, position));
        let point = self.grid.point(what, check::finite(what, position)?).map_err(off_the_level)?;
        Ok(self.links().class.anchor(point))
    }

    /// The floor that a position means, and the position in lattice space.
    fn floor_at(&self, what: &'static str, position: Vec3) -> Result<Place> {
        let (links, point) = (self.links(), self.anchor(what, position)?);
        let by_snapping = || self.grid.stand_at(links, what, self.grid.locate(what, position, links.class)?);
        Ok(Place { node: self.underfoot(point).map_or_else(by_snapping, Ok)?, at: point.xz() - 0.5 })
    }

    /// The start and the end of a straight walk. Seen from the side, it keeps to the row of floors.
    fn line(&self, from: Vec3, to: Vec3) -> Result<(Place, DVec2)> {
        let (mut end, mut start) = (self.anchor("to", to)?.xz() - 0.5, self.floor_at("from", from)?);
        if self.grid.level.is_side_view {
            end.y = self.links().column(start.node).z.into();
            start.at.y = end.y;
        }
        Ok((start, end))
    }

    /// How many cells a position is from the world's origin, which tells how much it has been rounded.
    fn remoteness(&self, position: Vec3) -> f64 {
        self.grid.frame().vector_to_local(position).abs().max_element() / self.links().rules.shorter_side()
    }

    /// The nearest floor in a point's own column, if that is so near that no other column's can be meant.
    #[inline]
    fn underfoot(&self, point: DVec3) -> Option<Node> {
        let (links, options) = (self.links(), &self.links().rules.options);
        let leeway = f64::from(options.snap_height.min(options.headroom / 4.0)) / links.rules.cell_size.y;
        // One-way platforms may lie as close above one another as they like. Ties go to the lower.
        let (mut nearest, mut least) = (None, (leeway, Height::MAX));
        for node in links.nodes_in(&self.grid.level, Column::holding(point.xz())) {
            let rank = ((cells_of(links.height(node)) - point.y).abs(), links.height(node));
            if rank < least {
                nearest = Some(node);
                least = rank;
            }
        }
        nearest
    }

    fn stand(&self, reader: &Reader, what: &'static str, position: Vec3) -> Result<Place> {
        let Place { node, at } = self.floor_at(what, position)?;
        reader.vouch_for(reader.fit(node, at))
    }

    /// In grid space, for the mover's own cell.
    fn point_of(&self, place: Place) -> DVec3 {
        let links = self.links();
        let is_level = links.way(place.node).is_open();
        let height = if is_level { cells_of(links.height(place.node)) } else { place.height(links) };
        DVec3::new(place.at.x + 0.5, height, place.at.y + 0.5)
    }

    fn position_of(&self, place: Place) -> Vec3 {
        self.to_world(self.point_of(place))
    }

    fn to_world(&self, point: DVec3) -> Vec3 {
        self.grid.frame().to_world(self.links().class.middle(point))
    }

    fn hit(&self, Impact { point, offset, normal }: Impact) -> Hit {
        let [x, z] = normal.perp().to_array();
        // A normal is square to the wall in the world too, where the grid may be skewed.
        let [away, along] = [DVec3::new(normal.x, 0.0, normal.y), DVec3::new(x, 0.0, z)]
            .map(|it| self.grid.frame().vector_to_world(it));
        let normal = away.reject_from(along).normalize_or_zero();
        Hit { position: self.to_world(point), normal, distance: (offset * self.cell()).length() as f32 }
    }
}
