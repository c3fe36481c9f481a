//! What tagged ground costs the movers that hold certain keys.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain};
use super::status::{WwStatus, guard};
use crate::{CostFactor, TagCost};

/// Makes tagged floors and helper edges slower, quicker or less welcome for some movers: a boat is quick on water, a tank
/// slow in woods, and a villager goes round fire. Where several apply, they multiply.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwTagCost {
    /// It holds for movers whose `key_tags` have any of these.
    pub key_tags: u32,
    /// It holds on floors and helper edges that have any of these tags.
    pub ground_tags: u32,
    /// They take this many times as long to cross, from 0.001 to 10,000. Give 1 for no change.
    pub factor: f32,
    /// In the choice of a route, their time counts this many times over. It changes no time. Give 1 for no dislike.
    pub dislike: f32,
}

unsafe impl Plain for WwTagCost {}

/// Says what tagged ground costs the movers that hold certain keys, in place of all that was said before. Routes, fields,
/// quotes and swarms take it as an edit of the ground with those tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_tag_costs(
    grid: WwGrid,
    costs: *const WwTagCost,
    stride: u32,
    count: u32,
) -> WwStatus {
    guard(|| {
        let read = |WwTagCost { key_tags, ground_tags, factor, dislike }| {
            Ok(TagCost { factor: CostFactor::new(factor)?, ..TagCost::new(key_tags, ground_tags) }
                .with_dislike(dislike))
        };
        let costs = unsafe { pointers::records(costs, stride, count, "costs", read) }?;
        grid.write(|grid| Ok(grid.set_tag_costs(&costs)?))
    })
}

/// Lists the tag costs, as they were last given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_tag_costs(
    grid: WwGrid,
    out_costs: *mut WwTagCost,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_costs, stride, capacity, out_count, "out_costs") }?;
        let convert = |&TagCost { keys, ground, factor, dislike }: &TagCost| WwTagCost {
            key_tags: keys,
            ground_tags: ground,
            factor: factor.get(),
            dislike,
        };
        grid.read(|grid| list.fill(grid.tag_costs().iter().map(convert)))
    })
}
