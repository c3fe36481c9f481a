//! What the systems may ask a grid about its ground, in grid space.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::Grid;
use super::nav_graph::NavGraph;
use crate::level::{BodyInCells, Class, Node, Obstacles, PROBE, Rules, SheetPlaceRecord, Span};
use crate::links::{Flow, Links};
use crate::space::{CELL_HEIGHT, Column, Dir, Frame, Height, Segment, Tile, cells_of, height_of};
use crate::{Cell, Error, FeatureId, HelperEdge, Mover, Result, Seconds, Tags};

/// The pieces of one face of a wall are this near to each other, in cells.
const ONE_FACE: f64 = 0.02;

impl Grid {
    pub(crate) fn rules(&self) -> &Rules {
        &self.level.rules
    }

    pub(crate) fn class_of(&self, mover: &Mover) -> Result<Class> {
        self.level.class_of(mover)
    }

    /// That of a mover that goes at any angle, and so cuts no corner.
    pub(crate) fn free_class_of(&self, mover: &Mover) -> Result<Class> {
        self.rules().require_squares("movers that go at any angle, such as a swarm, a follower or a scout")?;
        Ok(Class { moves_freely: self.rules().binds_to_directions(), ..self.class_of(mover)? })
    }

    /// An edit changes none of a mover's steps that is farther from it than about this many columns.
    pub(crate) fn width_of(&self, mover: &Mover) -> i32 {
        self.class_of(mover).map_or(0, |class| self.width_of_class(class))
    }

    pub(crate) fn width_of_class(&self, class: Class) -> i32 {
        self.level.body_of(class).map_or(class.size, BodyInCells::margin)
    }

    /// The floor beside one of the plain class's that a step might lead to.
    #[inline]
    pub(crate) fn ground_beside(&self, ground: &Links, node: Node, dir: Dir) -> Option<Node> {
        if !self.level.is_for_bodies {
            return ground.step_toward(node, dir, Flow::Forward);
        }
        let rise = |&beside: &Node| ((ground.height(beside) - ground.height(node)).abs(), ground.height(beside));
        ground.nodes_in(&self.level, ground.column(node).step(dir)).min_by_key(rise)
    }

    /// What a system's save records of it.
    pub(crate) fn checksum_of_cells(&self) -> u64 {
        self.level.checksum_of_cells().finish()
    }

    /// No ground has had a lower cost factor since it was made or loaded, tag costs aside.
    pub(crate) fn least_factor(&self) -> f32 {
        self.plain_nav_graph().links.least_factor
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.level.frame
    }

    /// A world position in grid space, if it is within the limits of any grid.
    pub(crate) fn point(&self, name: &str, position: Vec3) -> Result<DVec3> {
        self.level.point(name, position)
    }

    /// The cell of the floor that a point snaps to.
    pub(crate) fn cell_under(&self, point: DVec3) -> Option<Cell> {
        self.level.land(point).map(|landing| landing.cell)
    }

    /// A position if it snaps to a floor that the class can stand on, or else the point beneath it on the floor that it
    /// would fall onto. So it falls past the rim of a wall.
    pub(crate) fn footing(&self, position: Vec3, class: Class) -> Result<Option<Vec3>> {
        let Ok(point) = self.anchor("position", position, class) else { return Ok(None) };
        let end = self.end_at(point);
        if self.can_stand(class, end)? {
            return Ok(Some(position));
        }
        Ok(self.beneath(position, point).or(end.map(|_| position)))
    }

    /// How far above the floor of its own column a position is, in world units, if it has one beneath or just above.
    pub(crate) fn height_over_ground(&self, position: Vec3, class: Class) -> Option<f64> {
        let point = self.anchor("position", position, class).ok()?;
        let height = height_of(point.y);
        let floors = self.level.floors(Column::under(point)).map(|floor| floor.height);
        let floor = floors.filter(|&floor| floor <= height.saturating_add(CELL_HEIGHT)).max()?;
        Some(self.level.world_height(height - floor))
    }

    fn beneath(&self, position: Vec3, anchor: DVec3) -> Option<Vec3> {
        let height = height_of(anchor.y);
        let beneath =
            self.level.floors(Column::under(anchor)).filter(|floor| (floor.height..floor.ceiling).contains(&height));
        let floor = beneath.map(|floor| floor.height).max()?;
        Some(self.level.frame.to_world(self.level.frame.to_grid(position).with_y(cells_of(floor))))
    }

    /// The error for a position that snaps to no floor.
    pub(crate) fn off_grid(&self, what: &'static str, position: Vec3) -> Error {
        Error::OffGrid(self.level.unplaced(what, position))
    }

    /// A cell's floor, if the class of `links` can stand on it.
    pub(crate) fn node_in(&self, links: &Links, cell: Cell) -> Option<Node> {
        links.node_in(&self.level, cell)
    }

    pub(crate) fn nodes_in<'a>(&'a self, links: &'a Links, column: Column) -> impl Iterator<Item = Node> + 'a {
        links.nodes_in(&self.level, column)
    }

    /// The nearest floor that a class can stand on, at most `reach` world units to the side.
    pub(crate) fn nearest_node(&self, links: &Links, point: DVec3, reach: f64) -> Option<Node> {
        let landing = self.level.nearest_floor(point, reach, |landing| self.node_in(links, landing.cell).is_some())?;
        self.node_in(links, landing.cell)
    }

    /// The height of the floor in a column that a walker at `height` could step onto, blocked or not.
    pub(crate) fn floor_near(&self, column: Column, height: Height) -> Option<Height> {
        let Rules { jump, drop, .. } = *self.rules();
        let within_a_step = height - drop.max(CELL_HEIGHT / 2)..=height + jump.max(CELL_HEIGHT / 2);
        let floors = self.level.floors(column).map(|floor| floor.height);
        floors.filter(|floor| within_a_step.contains(floor)).min_by_key(|floor| (floor - height).abs())
    }

    /// In world units.
    pub(crate) fn distance_to_floor(&self, point: DVec3, column: Column, height: Height) -> f64 {
        self.level.landing(point, column, height).distance
    }

    /// Whether a fence stops a step of a mover with no tags.
    pub(crate) fn is_fenced(&self, from: Column, dir: Dir, height: Height) -> bool {
        self.level.fences.stops(from, dir, height, 0)
    }

    /// How many faces of baked walls a step crosses, counted up to two.
    pub(crate) fn faces_across(&self, from: Column, dir: Dir, height: Height) -> u8 {
        let line = Segment(from.corner() + PROBE, from.step(dir).corner() + PROBE);
        let mut shares = [from, from.step(dir)].into_iter().flat_map(|at| self.level.walls_across(line, at, height));
        let Some(first) = shares.next() else { return 0 };
        1 + u8::from(shares.any(|share| (share - first).abs() > ONE_FACE))
    }

    /// Whether something solid takes up the room above a height.
    pub(crate) fn is_built_over(&self, column: Column, height: Height) -> bool {
        let fills_it =
            |span: Span| span.top > height + self.rules().jump && span.bottom < height + self.rules().headroom;
        self.level.terrain.spans(column).any(|(_, span)| fills_it(span))
    }

    pub(crate) fn helper_edge(&self, id: FeatureId) -> Option<&HelperEdge> {
        self.level.helper_edge(id).map(|(edge, _)| edge)
    }

    /// Whether a mover with these keys could break anything.
    pub(crate) fn has_breakables_for(&self, keys: Tags) -> bool {
        self.level.breakables.values().any(|breakable| breakable.yields_to(keys))
    }

    /// What the class of `links` has to break to take a step from a floor. Nothing is broken on the diagonal.
    pub(crate) fn breakables_ahead(&self, links: &Links, from: Node, dir: Dir) -> Obstacles {
        if dir.is_diagonal() || self.level.breakables.is_empty() {
            return Obstacles::new();
        }
        self.level.breakables_ahead(links.class, links.column(from), links.height(from), dir)
    }

    pub(crate) fn seconds_to_break(&self, id: FeatureId) -> Seconds {
        self.level.breakables[&id].seconds
    }

    pub(crate) fn sheets_of(&self, tile: Tile) -> &[u32] {
        self.level.terrain.sheets_of(tile)
    }

    /// Where a sheet lies, unless there is no such sheet.
    pub(crate) fn place_of_sheet(&self, sheet: usize) -> Option<SheetPlaceRecord> {
        let terrain = &self.level.terrain;
        (sheet < terrain.sheet_count() && !terrain.is_free(sheet)).then(|| terrain.save_place(sheet))
    }

    pub(crate) fn sheet_at(&self, (x, z, deck): SheetPlaceRecord) -> Option<u32> {
        self.level.terrain.sheet_on(Tile { x, z }, deck)
    }

    /// The navigation graph of a mover one cell wide with no tags.
    pub(crate) fn plain_nav_graph(&self) -> Arc<NavGraph> {
        self.nav_graphs.plain(&self.level)
    }

    #[cfg(test)]
    pub(crate) fn level(&self) -> &crate::level::Level {
        &self.level
    }
}
