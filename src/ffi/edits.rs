//! Changing a grid during play: one edit, a batch, or a preview.

use libc::c_void;

use super::features::{
    WwArea, WwExtraFloor, WwFence, WwHelperEdge, read_area, read_extra_floor, read_fence, read_helper_edge,
};
use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::queries::{WwPair, read_pairs};
use super::status::{Outcome, WwStatus, guard, invalid};
use super::values::{WwCell, WwId, WwMover, read_mover, surface, surface_or_wall};
use crate::{Edit, Error, Feature, FeatureId, Fence};

fn edit(grid: WwGrid, edit: Edit) -> Outcome {
    grid.write(|grid| Ok(grid.edit(edit)?))
}

unsafe fn add(grid: WwGrid, feature: Feature, out_id: *mut WwId) -> Outcome {
    let out_id = unsafe { pointers::maybe_out(out_id, "out_id") }?;
    out_id.write(grid.write(|grid| Ok(grid.add(feature)?))?.0);
    Ok(())
}

/// Gives a cell a floor, or changes the one that it has. `lift` is how high in the cell it lies, from 0 up to 1.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_set_floor(grid: WwGrid, cell: WwCell, lift: f32, cost: f32, tags: u32) -> WwStatus {
    guard(|| edit(grid, Edit::SetFloor { cell: cell.into(), lift, surface: surface(cost, tags)? }))
}

/// Takes a cell's floor away. If that is the top of a block, the block stays and cannot be walked on.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_remove_floor(grid: WwGrid, cell: WwCell) -> WwStatus {
    guard(|| edit(grid, Edit::RemoveFloor(cell.into())))
}

/// Fills a cell. Its top is the floor of the cell above, unless `cost` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_set_block(grid: WwGrid, cell: WwCell, cost: f32, tags: u32) -> WwStatus {
    guard(|| edit(grid, Edit::SetBlock(cell.into(), surface_or_wall(cost, tags)?)))
}

/// Empties a cell of solid ground.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_remove_block(grid: WwGrid, cell: WwCell) -> WwStatus {
    guard(|| edit(grid, Edit::RemoveBlock(cell.into())))
}

/// Adds a helper edge, or gives `WW_OFF_GRID` if an end snaps to no floor. Here and below, `out_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_add_helper_edge(
    grid: WwGrid,
    edge: *const WwHelperEdge,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| unsafe { add(grid, read_helper_edge(edge)?, out_id) })
}

/// Moves, reprices or switches a helper edge, which keeps its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_helper_edge(grid: WwGrid, id: WwId, edge: *const WwHelperEdge) -> WwStatus {
    guard(|| self::edit(grid, Edit::Replace(FeatureId(id), unsafe { read_helper_edge(edge) }?)))
}

/// Reads a helper edge back as it was last given, so that one field of it can be changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_helper_edge(grid: WwGrid, id: WwId, out_edge: *mut WwHelperEdge) -> WwStatus {
    guard(|| {
        let out_edge = unsafe { pointers::sized_out(out_edge, "out_edge") }?;
        let Ok(Feature::HelperEdge(edge)) = grid.read(|grid| Ok(grid.feature(FeatureId(id))))? else {
            return Err(Error::UnknownId { kind: "helper edge", id }.into());
        };
        out_edge.write(edge.into());
        Ok(())
    })
}

/// Puts a fence between two floors that share a side. With `one_way` 1 it stops only steps from `from` to `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_forbid_connection(
    grid: WwGrid,
    from: WwCell,
    to: WwCell,
    one_way: u32,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| {
        let fence = Fence { one_way: flag(one_way, "one_way")?, ..Fence::between(from.into(), to.into()) };
        unsafe { add(grid, fence.into(), out_id) }
    })
}

/// Adds a fence, or gives `WW_OFF_GRID` if no part of it stands by a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_add_fence(grid: WwGrid, fence: *const WwFence, out_id: *mut WwId) -> WwStatus {
    guard(|| unsafe { add(grid, read_fence(fence)?, out_id) })
}

/// Moves or changes a fence, which keeps its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_fence(grid: WwGrid, id: WwId, fence: *const WwFence) -> WwStatus {
    guard(|| edit(grid, Edit::Replace(FeatureId(id), unsafe { read_fence(fence) }?)))
}

/// Adds an extra floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_add_extra_floor(
    grid: WwGrid,
    floor: *const WwExtraFloor,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| unsafe { add(grid, read_extra_floor(floor)?, out_id) })
}

/// Moves or changes an extra floor, which keeps its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_extra_floor(grid: WwGrid, id: WwId, floor: *const WwExtraFloor) -> WwStatus {
    guard(|| edit(grid, Edit::Replace(FeatureId(id), unsafe { read_extra_floor(floor) }?)))
}

/// Adds a blocker or a cost area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_add_area(grid: WwGrid, area: *const WwArea, out_id: *mut WwId) -> WwStatus {
    guard(|| unsafe { add(grid, read_area(area)?, out_id) })
}

/// Moves or changes a blocker or a cost area, which keeps its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_area(grid: WwGrid, id: WwId, area: *const WwArea) -> WwStatus {
    guard(|| edit(grid, Edit::Replace(FeatureId(id), unsafe { read_area(area) }?)))
}

/// Removes a helper edge, fence, extra floor or area, and restores what was beneath it.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_remove_feature(grid: WwGrid, id: WwId) -> WwStatus {
    guard(|| edit(grid, Edit::Remove(FeatureId(id))))
}

/// The game's own value of a helper edge, fence, extra floor or area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_user_data(grid: WwGrid, id: WwId, out_user_data: *mut u64) -> WwStatus {
    guard(|| {
        let out_user_data = unsafe { pointers::out(out_user_data, "out_user_data") }?;
        out_user_data.write(grid.read(|grid| Ok(grid.feature(FeatureId(id))?))?.user_data());
        Ok(())
    })
}

/// As `ww_grid_set_floor`.
pub const WW_EDIT_SET_FLOOR: u32 = 0;
/// As `ww_grid_remove_floor`.
pub const WW_EDIT_REMOVE_FLOOR: u32 = 1;
/// As `ww_grid_set_block`.
pub const WW_EDIT_SET_BLOCK: u32 = 2;
/// As `ww_grid_remove_block`.
pub const WW_EDIT_REMOVE_BLOCK: u32 = 3;
/// `feature` is a `WwHelperEdge`, to add if `id` is 0 and otherwise to set.
pub const WW_EDIT_HELPER_EDGE: u32 = 4;
/// Likewise for a `WwFence`.
pub const WW_EDIT_FENCE: u32 = 5;
/// Likewise for a `WwExtraFloor`.
pub const WW_EDIT_EXTRA_FLOOR: u32 = 6;
/// Likewise for a `WwArea`.
pub const WW_EDIT_AREA: u32 = 7;
/// As `ww_grid_remove_feature`.
pub const WW_EDIT_REMOVE_FEATURE: u32 = 8;

/// One edit of a batch. Zero it, then set the fields that its kind uses.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwEdit {
    /// A `WW_EDIT_` value.
    pub kind: u32,
    /// The cell of a floor or a block.
    pub cell: WwCell,
    /// How high in its cell a floor lies.
    pub lift: f32,
    /// A floor's or a block's cost factor.
    pub cost: f32,
    /// Its tags.
    pub tags: u32,
    /// Leave it 0.
    pub reserved: u32,
    /// The feature to set or remove.
    pub id: WwId,
    /// Its description.
    pub feature: *const c_void,
}

unsafe impl Plain for WwEdit {
    const END: usize = std::mem::offset_of!(Self, feature) + size_of::<usize>();
}

unsafe fn read_edits(edits: *const WwEdit, stride: u32, count: u32) -> Outcome<Vec<Edit>> {
    let read = |WwEdit { kind, cell, lift, cost, tags, id, feature, .. }| {
        let put = |feature| if id == 0 { Edit::Add(feature) } else { Edit::Replace(FeatureId(id), feature) };
        Ok(match kind {
            WW_EDIT_SET_FLOOR => Edit::SetFloor { cell: cell.into(), lift, surface: surface(cost, tags)? },
            WW_EDIT_REMOVE_FLOOR => Edit::RemoveFloor(cell.into()),
            WW_EDIT_SET_BLOCK => Edit::SetBlock(cell.into(), surface_or_wall(cost, tags)?),
            WW_EDIT_REMOVE_BLOCK => Edit::RemoveBlock(cell.into()),
            WW_EDIT_HELPER_EDGE => put(unsafe { read_helper_edge(feature.cast()) }?),
            WW_EDIT_FENCE => put(unsafe { read_fence(feature.cast()) }?),
            WW_EDIT_EXTRA_FLOOR => put(unsafe { read_extra_floor(feature.cast()) }?),
            WW_EDIT_AREA => put(unsafe { read_area(feature.cast()) }?),
            WW_EDIT_REMOVE_FEATURE => Edit::Remove(FeatureId(id)),
            _ => return Err(invalid(format_args!("kind is {kind}, which is no WW_EDIT_ value"))),
        })
    };
    unsafe { pointers::records(edits, stride, count, "edits", read) }
}

/// Makes edits in order, each seeing those before it. If one is bad, none is made and the message names it.
/// `out_ids`, which may be null, gets for each edit the id of its feature, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_apply_edits(
    grid: WwGrid,
    edits: *const WwEdit,
    stride: u32,
    count: u32,
    out_ids: *mut WwId,
) -> WwStatus {
    guard(|| {
        let edits = unsafe { read_edits(edits, stride, count) }?;
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids.write(grid.write(|grid| Ok(grid.apply(&edits)?))?.into_iter().map(|id| id.map_or(0, |id| id.0)));
        Ok(())
    })
}

/// Would these edits cut these places off? Sets `out_reachable` to 1 for each pair that would still have a route and
/// to 0 for the rest, and leaves the grid exactly as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_preview_edits(
    grid: WwGrid,
    edits: *const WwEdit,
    stride: u32,
    edit_count: u32,
    pairs: *const WwPair,
    pair_count: u32,
    mover: *const WwMover,
    out_reachable: *mut u32,
) -> WwStatus {
    guard(|| {
        let edits = unsafe { read_edits(edits, stride, edit_count) }?;
        let (pairs, mover) = (unsafe { read_pairs(pairs, pair_count) }?, unsafe { read_mover(mover) }?);
        let out_reachable = unsafe { pointers::out_slice(out_reachable, pair_count, "out_reachable") }?;
        for (out, reachable) in
            out_reachable.iter_mut().zip(grid.write(|grid| Ok(grid.preview(&edits, pairs, &mover)?))?)
        {
            out.write(reachable.into());
        }
        Ok(())
    })
}
