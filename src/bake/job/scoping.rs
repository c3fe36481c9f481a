//! Which ground a bake takes in.

use glam::DVec3;

use super::BakeRequest;
use crate::bake::raster::Scope;
use crate::level::Level;
use crate::memory::TryGrow;
use crate::{Result, Scenery};

/// Trimmed bounds are rounded outward to this many cells, so that they seldom change when a collider moves.
const TRIM_STEP: f64 = 64.0;

/// A change over more columns than this is baked whole, which leaves far less work to `finish`.
const LARGEST_UPDATE: u64 = 128 * 128;

/// Where a bake goes.
#[derive(Default)]
pub(super) struct BakeExtent {
    /// `None` for all that the scenery covers.
    pub scope: Option<Scope>,
    /// How many vast planes that cuts short.
    pub trimmed: usize,
}

/// What of the level depends on a change of its scenery.
pub(super) enum Update {
    Nothing,
    Parts(Vec<Scope>),
    All,
}

/// The whole height of the columns under a box of grid space.
fn columns_under(level: &Level, [min, max]: [DVec3; 2]) -> Result<Scope> {
    let flat = [min.with_y(0.0), max.with_y(0.0)];
    let Scope { low, high, .. } = Scope::under(level, "the scenery's corner", flat)?;
    Ok(Scope { low, high, ..Scope::between(level, "the scenery's corner", flat)? })
}

impl BakeRequest<'_> {
    pub(super) fn extent(&self, level: &Level, scenery: &Scenery) -> Result<BakeExtent> {
        if let Some(bounds) = self.bounds {
            return Ok(BakeExtent { scope: Some(Scope::of_box(level, "box", bounds)?), trimmed: 0 });
        }
        if !self.trims_vast_colliders {
            return Ok(BakeExtent::default());
        }
        let (trimmed @ 1.., Some([min, max])) = scenery.vast_planes_and_the_rest(level) else {
            return Ok(BakeExtent::default());
        };
        let [min, max] =
            [(min / TRIM_STEP).floor() - 1.0, (max / TRIM_STEP).ceil() + 1.0].map(|steps| steps * TRIM_STEP);
        Ok(BakeExtent { scope: Some(columns_under(level, [min, max])?), trimmed })
    }

    pub(super) fn update(&self, level: &Level, earlier: &Scenery, scenery: &Scenery) -> Result<Update> {
        let differences = scenery.differences(earlier, level)?;
        if differences.is_empty() {
            return Ok(Update::Nothing);
        }
        let whole = self.extent(level, scenery)?.scope;
        let has_moved = whole.map(|scope| scope.rect) != self.extent(level, earlier)?.scope.map(|scope| scope.rect);
        if has_moved || !self.reachable_from.is_empty() {
            return Ok(Update::All);
        }
        let under_all = || Scope::under(level, "the scenery's corner", scenery.extent_with(earlier, level)?).ok();
        let whole = whole.or_else(under_all);
        let mut parts = Vec::new();
        for [min, max] in differences {
            // A change far out of the grid's limits is an error only if it is in the bounds, and the whole bake says so.
            let Ok(mut part) = columns_under(level, [min - 2.0, max + 2.0]) else { return Ok(Update::All) };
            if let Some(whole) = whole {
                part =
                    Scope { rect: part.rect.clipped(whole.rect), traced: part.traced.clipped(whole.traced), ..whole };
            }
            if part.rect.area() > 0 {
                parts.try_push(part)?;
            }
        }
        Ok(match parts.iter().map(|part| part.rect.area()).fold(0, u64::saturating_add) {
            0 => Update::Nothing,
            1..=LARGEST_UPDATE => Update::Parts(parts),
            _ => Update::All,
        })
    }
}
