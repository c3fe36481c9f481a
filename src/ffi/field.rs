//! Distance fields.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::queries::WwTime;
use super::route::read_reach;
use super::status::{WwStatus, guard};
use super::values::{WwCell, WwId, WwMover, WwVec3, read_mover};
use crate::memory::TryGrow;
use crate::sync::Bound;
use crate::{Budget, CoverQuery, Field, FieldQuery, Seconds};

/// The time between every floor and the nearest of some places. It notices edits by itself and repairs what they
/// changed. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwField {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwField {
    type Object = Bound<Field>;
    const NAME: &'static str = "field";

    fn id(self) -> u64 {
        self.id
    }
}

/// What a field measures.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFieldQuery {
    /// Set by `ww_field_query_init`.
    pub size: u32,
    /// How many `places` there are.
    pub place_count: u32,
    /// 1 to measure trips that start at the places instead of ending there.
    pub outward: u32,
    /// 1 to stop at `max_seconds`, which finds everything within that time.
    pub is_bounded: u32,
    /// The bound.
    pub max_seconds: f64,
    /// The goals. Those in a wall are passed over.
    pub places: *const WwVec3,
    /// For each place, a time that is added to every trip to it; or null, for 0. A lower one draws from farther away.
    pub start_seconds: *const f64,
    /// A `WW_REACH_` value. Unless a place is reached on its floor, it may be in a wall.
    pub reach: u32,
    /// For `WW_REACH_WITHIN`, in world units: up to 256 cells.
    pub range: f32,
}

unsafe impl Plain for WwFieldQuery {}

/// Fills a `WwFieldQuery` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_query_init(query: *mut WwFieldQuery, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(query, size) })
}

/// Makes an empty field on a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_create(grid: WwGrid, out_field: *mut WwField) -> WwStatus {
    guard(|| {
        let out_field = unsafe { pointers::out(out_field, "out_field") }?;
        out_field.write(WwField { id: WwField::register(Bound::new(Field::default(), &grid.get()?))? });
        Ok(())
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn ww_field_destroy(field: WwField) -> WwStatus {
    guard(|| field.destroy())
}

/// Says what a field measures from now on. It keeps its memory, and does no searching yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_start(field: WwField, query: *const WwFieldQuery, mover: *const WwMover) -> WwStatus {
    guard(|| {
        let query = unsafe { pointers::options(query, "query") }?;
        let count = if query.start_seconds.is_null() { 0 } else { query.place_count };
        let start_seconds = unsafe { pointers::slice(query.start_seconds, count, "start_seconds") }?;
        let mut start_times = Vec::new();
        for (index, &seconds) in start_seconds.iter().enumerate() {
            start_times.try_push(Seconds::new(seconds).map_err(|error| error.at("start_seconds", index))?)?;
        }
        let query = FieldQuery {
            places: unsafe { pointers::positions(query.places, query.place_count, "places") }?,
            mover: unsafe { read_mover(mover) }?,
            outward: flag(query.outward, "outward")?,
            within: flag(query.is_bounded, "is_bounded")?
                .then(|| Seconds::named("max_seconds", query.max_seconds))
                .transpose()?,
            reach: read_reach(query.reach, query.range)?,
            start_times: &start_times,
        };
        with(field, |field, grid| field.start(grid, &query))
    })
}

/// Works until the budget is spent. Sets `*out_done`, which may be null, to 1 once the field is exact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_advance(field: WwField, budget: u64, out_done: *mut u32) -> WwStatus {
    guard(|| {
        let out_done = unsafe { pointers::maybe_out(out_done, "out_done") }?;
        out_done.write(with(field, |field, grid| field.advance(grid, Budget::new(budget)))?.is_done().into());
        Ok(())
    })
}

/// The seconds between a position and the nearest place, or `WW_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_time_at(field: WwField, position: WwVec3, out_seconds: *mut f64) -> WwStatus {
    guard(|| {
        let out_seconds = unsafe { pointers::out(out_seconds, "out_seconds") }?;
        out_seconds.write(with(field, |field, grid| field.time_at(grid, position.into()))?.get());
        Ok(())
    })
}

/// As `ww_field_time_at` for `count` positions. One without a route does not fail the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_times_at(
    field: WwField,
    positions: *const WwVec3,
    count: u32,
    out_times: *mut WwTime,
) -> WwStatus {
    guard(|| {
        let positions = unsafe { pointers::positions(positions, count, "positions") }?;
        let out_times = unsafe { pointers::out_slice(out_times, count, "out_times") }?;
        with(field, |field, grid| {
            field.times_at(grid, positions, |index, time| {
                out_times[index].write(time.into());
            })
        })
    })
}

/// Where a field leads from a floor.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwNextStep {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// The next cell toward the nearest place; at a place, that cell itself.
    pub cell: WwCell,
    /// Where the middle of the mover's body is in that cell.
    pub position: WwVec3,
    /// Always 0.
    pub reserved: u32,
    /// The helper edge to take, or 0.
    pub helper_edge: WwId,
    /// A `WW_GAIT_` value: how to get there.
    pub gait: u32,
    /// For a jump or a drop, the velocity to start it with.
    pub launch: WwVec3,
}

unsafe impl Plain for WwNextStep {}

/// The next step from a position toward the nearest place, or `WW_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_next_step(field: WwField, position: WwVec3, out_step: *mut WwNextStep) -> WwStatus {
    guard(|| {
        let out_step = unsafe { pointers::sized_out(out_step, "out_step") }?;
        let step = with(field, |field, grid| field.next_step(grid, position.into()))?;
        let helper_edge = step.helper_edge.map_or(0, |id| id.0);
        out_step.write(WwNextStep {
            size: 0,
            cell: step.cell.into(),
            position: step.position.into(),
            reserved: 0,
            helper_edge,
            gait: step.gait as u32,
            launch: step.launch.into(),
        });
        Ok(())
    })
}

/// A floor that a field reaches.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwReached {
    /// The time between it and the nearest place.
    pub seconds: f64,
    /// Its cell.
    pub cell: WwCell,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwReached {}

/// Lists every floor that a field reaches, by rising x, then y, then z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_list_reached(
    field: WwField,
    out_floors: *mut WwReached,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_floors, stride, capacity, out_count, "out_floors") }?;
        field.write(|field| {
            field.with_owner(|field, grid| {
                list.fill(field.reached(grid)?.iter().map(|floor| WwReached {
                    seconds: floor.seconds.get(),
                    cell: floor.cell.into(),
                    reserved: 0,
                }))
            })
        })
    })
}

/// The index of the place that a field leads to from a position, or `WW_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_place_at(field: WwField, position: WwVec3, out_index: *mut u32) -> WwStatus {
    guard(|| {
        let out_index = unsafe { pointers::out(out_index, "out_index") }?;
        out_index.write(with(field, |field, grid| field.place_at(grid, position.into()))? as u32);
        Ok(())
    })
}

/// Adds a place, with a time that is added to every trip to it, and repairs only the floors that are nearer to it. Its index
/// is the lowest that is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_add_place(
    field: WwField,
    place: WwVec3,
    start_seconds: f64,
    out_index: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_index = unsafe { pointers::out(out_index, "out_index") }?;
        let start_time = Seconds::named("start_seconds", start_seconds)?;
        out_index.write(with(field, |field, grid| field.add_place(grid, place.into(), start_time))? as u32);
        Ok(())
    })
}

/// Removes a place, and repairs only the floors that led to it. The others keep their indexes.
#[unsafe(no_mangle)]
pub extern "C" fn ww_field_remove_place(field: WwField, index: u32) -> WwStatus {
    guard(|| with(field, |field, _| field.remove_place(index as usize)))
}

/// What makes a good place of cover.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwCoverOptions {
    /// Set by `ww_cover_options_init`.
    pub size: u32,
    /// How near a target must be, in world units. The default is any distance.
    pub range: f32,
    /// How far above their feet all have their eyes. The default, -1, is near the top of the mover's body, or half the
    /// grid's headroom.
    pub eye_height: f32,
    /// How many places are wanted at most. Default 16.
    pub most: u32,
}

unsafe impl Plain for WwCoverOptions {}

const USUAL_EYE_HEIGHT: f32 = -1.0;

impl Default for WwCoverOptions {
    fn default() -> Self {
        let CoverQuery { range, most, .. } = CoverQuery::default();
        Self { size: 0, range, eye_height: USUAL_EYE_HEIGHT, most }
    }
}

/// Fills a `WwCoverOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_cover_options_init(options: *mut WwCoverOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

/// A place of cover.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwCover {
    /// The field's time there.
    pub seconds: f64,
    /// Its floor's cell.
    pub cell: WwCell,
    /// Where the middle of the mover's body is there.
    pub position: WwVec3,
}

unsafe impl Plain for WwCover {}

/// Lists the places in a field that none of `hidden_from` sees and, if there are any `targets`, that see one of those,
/// nearest first. All are given by their feet. Start the field outward from the mover, within the seconds that it may take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_field_list_cover(
    field: WwField,
    hidden_from: *const WwVec3,
    hidden_from_count: u32,
    targets: *const WwVec3,
    target_count: u32,
    options: *const WwCoverOptions,
    out_places: *mut WwCover,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let options = unsafe { pointers::options_or_default(options, "options") }?;
        let query = CoverQuery {
            hidden_from: unsafe { pointers::positions(hidden_from, hidden_from_count, "hidden_from") }?,
            targets: unsafe { pointers::positions(targets, target_count, "targets") }?,
            range: options.range,
            eye_height: Some(options.eye_height).filter(|&height| height != USUAL_EYE_HEIGHT),
            most: options.most,
        };
        let list = unsafe { pointers::list_out(out_places, stride, capacity, out_count, "out_places") }?;
        let places = with(field, |field, grid| field.cover(grid, &query))?.into_iter();
        list.fill(places.map(|it| WwCover {
            seconds: it.seconds.get(),
            cell: it.cell.into(),
            position: it.position.into(),
        }))
    })
}
