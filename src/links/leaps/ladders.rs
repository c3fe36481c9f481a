//! A ladder joins, storey by storey, the nearest floors that nothing parts from it.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Flight, Leap};
use crate::Result;
use crate::level::{BodyInCells, Contour, ContourKind, Effect, GROUND, Gait, Level, Node, Side};
use crate::links::{HelperLink, Links};
use crate::memory::{TryGrow, try_collect};
use crate::space::{Column, Height, Rect, Segment};

/// How far out of a wall, in cells, the climb is taken to be where a ladder is sunk into one.
const PROUD: f64 = 0.02;

/// Adds the climbs of the ladders in a piece of one tile.
pub(super) fn find(
    level: &Level,
    links: &Links,
    body: &BodyInCells,
    piece: Rect,
    found: &mut Vec<HelperLink>,
) -> Result<()> {
    let Some(tracing) = level.contours.of(piece.min.tile()) else { return Ok(()) };
    for column in piece.columns().filter(|_| tracing.has_ladders && body.in_world.climb_speed > 0.0) {
        for contour in tracing.at(column.slot()).filter(|contour| contour.kind == ContourKind::Ladder) {
            let ladder = Ladder { level, links, body, column, contour: &contour };
            for &ends in ladder.landings()?.array_windows() {
                found.try_extend(ladder.climb(ends))?;
            }
        }
    }
    Ok(())
}

struct Ladder<'a> {
    level: &'a Level,
    links: &'a Links,
    body: &'a BodyInCells,
    column: Column,
    contour: &'a Contour,
}

impl Ladder<'_> {
    /// From one landing to the next above, unless a blocker is in the way.
    fn climb(&self, ends: [Node; 2]) -> Option<HelperLink> {
        let Self { level, links, body, column, .. } = *self;
        let heights = ends.map(|end| links.height(end));
        let shaft = heights[1] - heights[0] + body.height;
        let mut areas = level.areas_in(column.tile(), Rect::of(column));
        if areas.any(|(_, effect, area)| effect == Effect::Block && area.covers(column, heights[0], shaft)) {
            return None;
        }
        let way = links.point(ends[1]) - links.point(ends[0]);
        let seconds = level.world_height(heights[1] - heights[0]) / f64::from(body.in_world.climb_speed)
            + links.rules.distance(way.with_y(0.0)) / f64::from(body.in_world.run_speed);
        let flight = Flight { seconds: seconds as f32, ..Flight::default() };
        Some(HelperLink::leaping(links, Gait::Climb, ends, Leap { flight, finder: column, heights }))
    }

    /// Lowest first.
    fn landings(&self) -> Result<SmallVec<[Node; 4]>> {
        let (links, floors) = (self.links, self.floors_near()?);
        let spot = self.spot(&floors);
        let mut landings = SmallVec::<[Node; 4]>::new();
        for node in floors {
            let is_a_new_storey = landings.iter().all(|&other| !self.share_a_storey(node, other));
            if is_a_new_storey && self.first_obstacle(spot, node).is_none() && !self.is_squeezed(spot, node)? {
                landings.push(node);
            }
        }
        landings.sort_unstable_by_key(|&node| links.height(node));
        Ok(landings)
    }

    /// Nearest first.
    fn floors_near(&self) -> Result<Vec<Node>> {
        let Self { level, links, body, column, contour } = *self;
        let heights = contour.low - body.height / 2..=contour.high + body.step;
        let near = self.surroundings().columns();
        let floors = near.flat_map(|near| links.nodes_in(level, near));
        let mut floors = try_collect(floors.filter(|&node| heights.contains(&links.height(node))))?;
        let distance = |node: Node| contour.line(column).distance_squared(links.column(node).middle());
        floors.sort_unstable_by_key(|&node| (distance(node).to_bits(), links.cell(node)));
        Ok(floors)
    }

    fn share_a_storey(&self, first: Node, second: Node) -> bool {
        (self.links.height(first) - self.links.height(second)).abs() <= self.body.height / 2
    }

    /// Where in plan it is climbed: at its middle, or if that is sunk into a wall, just out of the wall toward its foot.
    fn spot(&self, floors: &[Node]) -> DVec2 {
        let middle = self.contour.line(self.column).middle();
        let Some(&lowest) = floors.iter().min_by_key(|&&node| self.links.height(node)) else { return middle };
        let feet = || floors.iter().copied().filter(|&node| self.share_a_storey(node, lowest));
        if feet().any(|foot| self.first_obstacle(middle, foot).is_none()) {
            return middle;
        }
        let out_toward = |foot: Node| {
            let way = Segment(middle, self.links.column(foot).middle());
            let spot = way.at(self.first_obstacle(middle, foot)?) + (way.1 - way.0).normalize_or_zero() * PROUD;
            self.first_obstacle(spot, foot).is_none().then_some(spot)
        };
        feet().find_map(out_toward).unwrap_or(middle)
    }

    /// The share of the way from the ladder to a floor at which a climber first meets something.
    fn first_obstacle(&self, spot: DVec2, floor: Node) -> Option<f64> {
        let column = self.links.column(floor);
        let way = Segment(spot, column.middle());
        let rect = Rect::of(Column::holding(spot)).union(Rect::of(column)).grown(1);
        self.obstacles(rect, self.links.height(floor)).filter_map(|line| way.crossing(line)).reduce(f64::min)
    }

    /// Whether the way from the ladder to a floor leads through a gap narrower than the body. A gap is measured straight
    /// out from its nearer side, so the corner of a room is none.
    fn is_squeezed(&self, spot: DVec2, floor: Node) -> Result<bool> {
        if self.level.is_side_view {
            return Ok(false);
        }
        let in_world = |line: Segment| line.map(|end| end * self.body.cell);
        let way = in_world(Segment(spot, self.links.column(floor).middle()));
        let hair = self.body.cell.min_element() / 200.0;
        let width = 2.0 * self.body.radius - 8.0 * hair;
        let obstacles = self.obstacles(self.surroundings().grown(1), self.links.height(floor)).map(in_world);
        let obstacles = try_collect(obstacles.filter(|line| line.meets(way, width)))?;
        let is_in_a_gap = |point: DVec2| {
            let nearest = obstacles.iter().map(|line| line.nearest_to(point));
            let Some(side) = nearest.min_by_key(|side| side.distance_squared(point).to_bits()) else { return false };
            let across = Segment(point, side + (point - side).normalize_or_zero() * width);
            (2.0 * hair..width / 2.0).contains(&side.distance(point))
                && obstacles.iter().any(|line| line.meets(across, hair))
        };
        Ok(obstacles.iter().flat_map(|line| [line.0, line.1]).map(|end| way.nearest_to(end)).any(is_in_a_gap))
    }

    /// The columns in which it may have a landing.
    fn surroundings(&self) -> Rect {
        Rect::of(self.column).grown(2 * self.body.radius_in_cells + 3)
    }

    /// The outlines of what stops a climber who steps off onto a floor at this height.
    fn obstacles(&self, rect: Rect, height: Height) -> impl Iterator<Item = Segment> {
        let Self { level, links, body, contour, .. } = *self;
        // A climber gets over a sill or a rail that the ladder reaches.
        let lowest = (contour.high + body.step).clamp(height + body.step, height + body.step.max(body.height / 2));
        let is_in_the_way = move |[low, high]: [Height; 2]| high > lowest && low < height + body.height;

        let walls = level.contours.within(rect).filter(|(_, wall)| wall.kind == ContourKind::Wall);
        let walls = walls.filter(move |(_, wall)| is_in_the_way(wall.extent())).map(|(column, wall)| wall.line(column));
        let is_fenced = move |side: &Side| {
            let mut panels = level.fences.on(*side).iter().filter(|panel| panel.owner != GROUND);
            panels.any(|panel| panel.tags & links.class.keys == 0 && (panel.low..=panel.high).contains(&height))
        };
        let is_filled = move |&column: &Column| {
            let blocks = level.terrain.spans(column).map(|(_, span)| span).filter(|span| !span.attributes.is_baked());
            let mut solids = blocks.map(|span| [span.bottom, span.top]).chain(level.flat_wall_in(column));
            let mut areas = level.areas_in(column.tile(), Rect::of(column));
            solids.any(is_in_the_way)
                || areas.any(|(_, effect, area)| effect == Effect::Block && area.covers(column, height, body.height))
        };
        let fences = Side::all_of(rect).filter(is_fenced).map(Side::line);
        let solids = rect.columns().filter(is_filled).flat_map(Segment::around);
        walls.chain(fences).chain(solids)
    }
}
