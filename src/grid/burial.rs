//! The way out for a mover that a blocker or barred ground has landed on.
//!
//! The nearest free floor may lie beyond a wall. The floors under the area are still there, so the way out is the nearest
//! that a straight line over those leads to.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{End, Grid};
use crate::Effect;
use crate::level::{Floor, Footprint, LEAST_RADIUS, Level, Node};
use crate::links::Links;
use crate::space::{Column, Dir, Rect, Segment};

/// A mover on a floor that an area keeps it from.
pub(crate) struct Burial<'a> {
    level: &'a Level,
    links: &'a Links,
    /// In grid space.
    point: DVec3,
    column: Column,
    floor: Floor,
}

impl Grid {
    /// `None` if the mover can stand at an end, or if no area is to blame.
    pub(crate) fn burial_at<'a>(&'a self, links: &'a Links, end: End) -> Option<Burial<'a>> {
        if self.level.features.is_empty() || self.node_in(links, end.cell).is_some() {
            return None;
        }
        let (level, floor) = (&self.level, self.level.floor_in(end.cell)?);
        Some(Burial { level, links, point: end.point?, column: end.cell.column(), floor }).filter(Burial::has_an_area)
    }
}

impl Burial<'_> {
    fn has_an_area(&self) -> bool {
        let Self { level, links, column, .. } = *self;
        let reach = links.class.size / 2 + 1;
        let range = f64::from(reach) * level.rules.cell_size.xz().length();
        let headroom = links.body.map_or(level.rules.headroom, |body| body.height);
        let is_to_blame = |(_, effect, footprint): (_, Effect, &Footprint)| {
            let bars = !matches!(effect, Effect::Cover(cover) if cover.tags & links.class.barred == 0);
            bars && footprint.is_level_with(self.floor.height, headroom) && footprint.is_near([column; 2], range)
        };
        let near = Rect::of(column).grown(reach);
        near.tiles().flat_map(|tile| level.areas_in(tile, near)).any(is_to_blame)
    }

    /// The nearest free floor on its own side, as far around as any position snaps.
    pub fn way_out(&self) -> Option<Node> {
        let node_in = |cell| self.links.node_in(self.level, cell).filter(|&node| self.leads_to(node));
        node_in(self.level.nearest_floor(self.point, f64::INFINITY, |landing| node_in(landing.cell).is_some())?.cell)
    }

    /// Whether the straight line to a floor meets no wall, fence or drop.
    pub fn leads_to(&self, node: Node) -> bool {
        let (mut column, mut floor, target) = (self.column, self.floor, self.links.column(node));
        let line = Segment(self.point.xz().clamp(column.corner(), column.corner() + 1.0), target.middle());
        // No mover's middle is nearer to a wall, but a goal may well be on its face.
        let beyond_the_skin = Segment(line.0.move_towards(line.1, LEAST_RADIUS), line.1);
        while !self.level.has_a_wall_across(beyond_the_skin, column, floor.height) {
            if column == target {
                return floor.height == self.links.height(node);
            }
            let dir = way_on(line, column, target);
            let Some(next) = self.step(column, &floor, dir) else { return false };
            column = column.step(dir);
            floor = next;
        }
        false
    }

    /// The floor that a step would lead to if there were no areas.
    fn step(&self, column: Column, floor: &Floor, dir: Dir) -> Option<Floor> {
        let is_open = |next: &Floor| {
            self.level.allows_step(floor.step_end(column), next.step_end(column.step(dir)))
                && !self.level.fences.stops(column, dir, floor.height.max(next.height), self.links.class.keys)
        };
        let floors = self.level.floors(column.step(dir));
        floors.filter(is_open).min_by_key(|next| ((next.height - floor.height).abs(), next.height))
    }
}

/// The side by which a line to the middle of the `target` leaves a column.
fn way_on(line: Segment, column: Column, target: Column) -> Dir {
    let ahead = target.corner() - column.corner();
    let sides = column.middle() + ahead.signum() / 2.0;
    let shares = DVec2::select(ahead.cmpeq(DVec2::ZERO), DVec2::INFINITY, (sides - line.0) / (line.1 - line.0));
    let axis = usize::from(shares.y < shares.x);
    Dir::along(axis, ahead[axis] > 0.0)
}
