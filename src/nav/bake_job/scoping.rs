//! Which ground a bake takes in.

use glam::DVec3;

use super::BakeRequest;
use crate::grid::{Level, Scope};
use crate::{Result, Scenery};

/// A collider that is wider than so many cells is vast.
const VAST: f64 = 2048.0;

/// Trimmed bounds are rounded outward to this many cells, so that they seldom change when a collider moves.
const TRIM_STEP: f64 = 64.0;

/// A change over more columns than this is baked whole, which leaves far less work to `finish`.
const LARGEST_UPDATE: u64 = 128 * 128;

/// What of the level depends on a change of its scenery.
pub(super) enum Update {
    Nothing,
    Part(Scope),
    All,
}

/// The whole height of the columns under a box of grid space.
fn columns_under(level: &Level, [min, max]: [DVec3; 2]) -> Result<Scope> {
    let flat = [min.with_y(0.0), max.with_y(0.0)];
    let Scope { low, high, .. } = Scope::under(level, "the scenery's corner", flat)?;
    Ok(Scope { low, high, ..Scope::between(level, "the scenery's corner", flat)? })
}

impl BakeRequest<'_> {
    /// `None` for all that the scenery covers.
    pub(super) fn scope(&self, level: &Level, scenery: &Scenery) -> Result<Option<Scope>> {
        if let Some(bounds) = self.bounds {
            return Scope::of_box(level, "box", bounds).map(Some);
        }
        let Some([least, greatest]) = scenery.extent(level, f64::MAX).filter(|_| self.trims_vast_colliders) else {
            return Ok(None);
        };
        let Some([min, max]) = scenery.extent(level, VAST).filter(|&others| others != [least, greatest]) else {
            return Ok(None);
        };
        let [min, max] =
            [(min / TRIM_STEP).floor() - 1.0, (max / TRIM_STEP).ceil() + 1.0].map(|steps| steps * TRIM_STEP);
        columns_under(level, [min, max]).map(Some)
    }

    pub(super) fn update(&self, level: &Level, earlier: &Scenery, scenery: &Scenery) -> Result<Update> {
        let Some([min, max]) = scenery.difference(earlier, level)? else { return Ok(Update::Nothing) };
        let whole = self.scope(level, scenery)?;
        let has_moved = whole.map(|scope| scope.rect) != self.scope(level, earlier)?.map(|scope| scope.rect);
        // A change far out of the grid's limits is an error only if it is in the bounds, and the whole bake says so.
        let Ok(mut part) = columns_under(level, [min - 2.0, max + 2.0]) else { return Ok(Update::All) };
        if let Some(whole) = whole {
            part = Scope { rect: part.rect.clipped(whole.rect), traced: part.traced.clipped(whole.traced), ..whole };
        }
        Ok(match part.rect.area() {
            _ if has_moved || !self.reachable_from.is_empty() => Update::All,
            0 => Update::Nothing,
            1..=LARGEST_UPDATE => Update::Part(part),
            _ => Update::All,
        })
    }
}
