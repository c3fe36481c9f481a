//! The columns under a mesh's convex outline, which are those that it replaces, and the seam around them.

use glam::DVec2;

use super::Scope;
use crate::Result;
use crate::level::{ABYSS, Change, Contour, Level, PROBE, Tracing};
use crate::memory::{TryGrow, try_collect};
use crate::space::{Column, Height, Rect, Segment, floor};

/// The scope's columns whose probes lie within the convex hull of some points in plan, as bands of like rows.
pub(crate) fn bands_under(scope: Scope, points: &mut [DVec2]) -> Result<Vec<Scope>> {
    points.sort_unstable_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    let west = chain(points, 1.0)?;
    let east = chain(points, -1.0)?;
    let mut bands = Vec::<Scope>::new();
    for z in scope.rect.min.z..=scope.rect.max.z {
        let [Some(from), Some(to)] = [&west, &east].map(|side| x_at(side, f64::from(z) + PROBE.y)) else { continue };
        let min = Column { x: floor(from - PROBE.x) + 1, z };
        let max = Column { x: floor(to - PROBE.x), z };
        let row = Rect { min, max }.clipped(scope.rect);
        match bands.last_mut() {
            _ if row.area() == 0 => {}
            Some(last) if last.rect.min.x == row.min.x && last.rect.max.offset(0, 1) == row.max => {
                last.rect.max.z = z;
                last.traced = last.rect;
            }
            _ => bands.try_push(Scope { rect: row, traced: row, ..scope })?,
        }
    }
    Ok(bands)
}

/// One side of the hull, by Andrew's monotone chain. The points are in rising order of z.
fn chain(points: &[DVec2], outward: f64) -> Result<Vec<DVec2>> {
    let mut corners = Vec::<DVec2>::new();
    for &point in points {
        while let [.., a, b] = corners[..]
            && outward * (b - a).perp_dot(point - a) >= 0.0
        {
            corners.pop();
        }
        corners.try_push(point)?;
    }
    Ok(corners)
}

fn x_at(side: &[DVec2], z: f64) -> Option<f64> {
    let next = side.partition_point(|corner| corner.y <= z);
    let edge = Segment(*side.get(next.checked_sub(1)?)?, *side.get(next)?);
    Some(edge.at((z - edge.0.y) / (edge.1.y - edge.0.y)).x)
}

impl Change<'_> {
    /// Takes out the brinks at which a mesh meets the ground beside it, as neither bake knew of the other's floors.
    pub fn close_seams(&mut self, scope: Scope, bands: &[Scope]) -> Result<()> {
        let is_replaced = |column: Column| {
            let band = bands.get(bands.partition_point(|band| band.rect.max.z < column.z));
            band.is_some_and(|band| band.rect.contains(column))
        };
        for tile in scope.rect.grown(2).tiles() {
            let level = &self.level;
            let Some(tracing) = level.contours.share(tile) else { continue };
            let is_a_seam = |slot: u8, brink: &Contour| {
                let line = brink.line(tile.column(slot));
                let across = (line.1 - line.0).perp().normalize_or_zero();
                let is_level = |&column: &Column| has_floor_near(level, column, brink.high);
                let beneath = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|cells| Column::holding(line.middle() + across * cells));
                let around = || Rect::of(tile.column(slot)).grown(2).columns().filter(is_level);
                beneath.iter().all(is_level) && around().any(is_replaced) && !around().all(is_replaced)
            };
            let stays = |(slot, it): &(u8, Contour)| !(it.is_brink() && it.depth() == ABYSS && is_a_seam(*slot, it));
            let mut kept = try_collect(tracing.all().filter(stays).map(|(slot, contour)| (slot.into(), contour)))?;
            if kept.len() < tracing.all().count() {
                self.touch(tile.rect())?;
                self.set_tracing(tile, Tracing::new(&mut kept)?)?;
            }
        }
        Ok(())
    }
}

/// Whether ground at this height, a cell or two off, might go on as a floor of this column.
fn has_floor_near(level: &Level, column: Column, height: Height) -> bool {
    let mut floors = level.terrain.spans(column).map(|(_, span)| span).filter(|span| span.surface.is_some());
    floors.any(|floor| (floor.top - height).abs() <= level.rules.jump + 2 * level.rise_across(floor.attributes.slope))
}
