//! Blockers and fences that a swarm's agents may break.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::status::{WwStatus, guard};
use super::values::WwId;
use crate::{Breakable, FeatureId, Seconds};

/// What it takes to break a blocker or a fence.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwBreakable {
    /// Set by `ww_breakable_init`.
    pub size: u32,
    /// 1 if it can be broken at all, which is the default.
    pub is_breakable: u32,
    /// How long breaking it takes. Default 0.
    pub seconds: f64,
    /// Movers whose `key_tags` have any of these leave it standing, as its builders would. Default none.
    pub spared_by_tags: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwBreakable {}

/// Fills a `WwBreakable` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_breakable_init(breakable: *mut WwBreakable, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(breakable, size) })
}

impl Default for WwBreakable {
    fn default() -> Self {
        Some(Breakable::default()).into()
    }
}

impl From<Option<Breakable>> for WwBreakable {
    fn from(breakable: Option<Breakable>) -> Self {
        let Breakable { seconds, spared_by } = breakable.unwrap_or_default();
        Self {
            size: 0,
            is_breakable: breakable.is_some().into(),
            seconds: seconds.get(),
            spared_by_tags: spared_by,
            reserved: 0,
        }
    }
}

/// Says what it takes to break a blocker or a fence. A swarm's agents then weigh that against the way round, and one that
/// chooses it stops before it until the game removes it. To all else it stays a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_breakable(grid: WwGrid, id: WwId, breakable: *const WwBreakable) -> WwStatus {
    guard(|| {
        let WwBreakable { is_breakable, seconds, spared_by_tags, .. } =
            unsafe { pointers::options(breakable, "breakable") }?;
        let breakable = Breakable { spared_by: spared_by_tags, ..Breakable::new(Seconds::named("seconds", seconds)?) };
        let breakable = flag(is_breakable, "is_breakable")?.then_some(breakable);
        grid.write(|grid| Ok(grid.set_breakable(FeatureId(id), breakable)?))
    })
}

/// Reads what it takes to break a feature. Set `out_breakable->size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_breakable(grid: WwGrid, id: WwId, out_breakable: *mut WwBreakable) -> WwStatus {
    guard(|| {
        let out_breakable = unsafe { pointers::sized_out(out_breakable, "out_breakable") }?;
        out_breakable.write(grid.read(|grid| Ok(grid.breakable(FeatureId(id))?))?.into());
        Ok(())
    })
}
