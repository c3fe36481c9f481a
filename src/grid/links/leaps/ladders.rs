//! A ladder joins, storey by storey, the floors that are nearest to it.

use smallvec::SmallVec;

use super::{Flight, Leap};
use crate::grid::contour::{Contour, ContourKind};
use crate::grid::{Column, Effect, Gait, Gauge, HelperLink, Level, Links, Node, Rect};

/// Adds the climbs of the ladders in a piece of one tile.
pub(super) fn find(level: &Level, links: &Links, gauge: &Gauge, piece: Rect, found: &mut Vec<HelperLink>) {
    let Some(tracing) = level.contours.of(piece.min.tile()) else { return };
    for column in piece.columns().filter(|_| tracing.has_ladders && gauge.body.climb_speed > 0.0) {
        for ladder in tracing.at(column.slot()).iter().filter(|contour| contour.kind == ContourKind::Ladder) {
            for pair in landings(level, links, gauge, column, ladder).windows(2) {
                let (ends, heights) = ([pair[0], pair[1]], [pair[0], pair[1]].map(|end| links.height(end)));
                let mut areas = level.areas_in(column.tile(), Rect::of(column));
                let shaft = heights[1] - heights[0] + gauge.height;
                if areas
                    .any(|(_, effect, area)| matches!(effect, Effect::Block) && area.covers(column, heights[0], shaft))
                {
                    continue;
                }
                let way = links.point(ends[1]) - links.point(ends[0]);
                let seconds = level.world_height(heights[1] - heights[0]) / f64::from(gauge.body.climb_speed)
                    + links.rules.distance(way.with_y(0.0)) / f64::from(gauge.body.run_speed);
                let flight = Flight { seconds: seconds as f32, ..Flight::default() };
                found.push(HelperLink::leaping(links, Gait::Climb, ends, Leap { flight, finder: column, heights }));
            }
        }
    }
}

/// Lowest first.
fn landings(level: &Level, links: &Links, gauge: &Gauge, column: Column, ladder: &Contour) -> SmallVec<[Node; 4]> {
    let heights = ladder.low - gauge.height / 2..=ladder.high + gauge.step;
    let near = Rect::of(column).grown(2 * gauge.radius_in_cells + 3).columns();
    let mut floors: Vec<Node> = near
        .flat_map(|near| links.nodes_in(level, near))
        .filter(|&node| heights.contains(&links.height(node)))
        .collect();
    let distance = |node: Node| ladder.line(column).distance_squared(links.column(node).middle());
    floors
        .sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then_with(|| links.cell(a).cmp(&links.cell(b))));
    let mut landings = SmallVec::<[Node; 4]>::new();
    for node in floors {
        if landings.iter().all(|&other| (links.height(other) - links.height(node)).abs() > gauge.height / 2) {
            landings.push(node);
        }
    }
    landings.sort_unstable_by_key(|&node| links.height(node));
    landings
}
