//! Desire paths.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwCell, WwId, WwMover, WwVec3, read_mover};
use crate::sync::Bound;
use crate::{Budget, DesireOptions, DesirePaths, Kind, KindId, Placement, Point, PointId, Seconds};

/// Points of interest, and the wear of the routes between them. It starts again by itself when the grid or a point
/// changes. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwDesire {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwDesire {
    type Object = Bound<DesirePaths>;
    const NAME: &'static str = "desire paths";

    fn id(self) -> u64 {
        self.id
    }
}

/// How desire paths are worn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwDesireOptions {
    /// Set by `ww_desire_options_init`.
    pub size: u32,
    /// The share of a route's value that goes to the floors beside it. Default 0.5.
    pub fuzz: f32,
    /// How much real traffic counts beside the plausible. Default 0.
    pub traffic_weight: f32,
    /// 1 to wear paths along routes at any angle, and not along rows and diagonals.
    pub any_angle: u32,
    /// The seconds in which real traffic fades by half, or 0 for never. Default 600.
    pub traffic_half_life: f64,
}

unsafe impl Plain for WwDesireOptions {}

/// Fills a `WwDesireOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_options_init(options: *mut WwDesireOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwDesireOptions {
    fn default() -> Self {
        let DesireOptions { fuzz, traffic_weight, traffic_half_life, .. } = DesireOptions::default();
        Self {
            size: 0,
            fuzz,
            traffic_weight,
            any_angle: 0,
            traffic_half_life: traffic_half_life.map_or(0.0, Seconds::get),
        }
    }
}

pub(super) fn half_life(seconds: f64) -> Outcome<Option<Seconds>> {
    Ok(Some(Seconds::named("the half-life", seconds)?).filter(|&time| time != Seconds::ZERO))
}

/// Makes desire paths on a grid, with the four built-in kinds and no points. Those kinds' distances are in paces: 2.5 times
/// the radius of the mover's body, which is 1 for a person in metres, or else the side of a cell. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_create(
    grid: WwGrid,
    options: *const WwDesireOptions,
    mover: *const WwMover,
    out_desire: *mut WwDesire,
) -> WwStatus {
    guard(|| {
        let WwDesireOptions { fuzz, traffic_weight, any_angle, traffic_half_life, .. } =
            unsafe { pointers::options_or_default(options, "options") }?;
        let options = DesireOptions {
            any_angle: pointers::flag(any_angle, "any_angle")?,
            mover: unsafe { read_mover(mover) }?,
            fuzz,
            traffic_weight,
            traffic_half_life: half_life(traffic_half_life)?,
        };
        let desire = grid.read(|grid| Ok(DesirePaths::new(grid, options)?))?;
        let out_desire = unsafe { pointers::out(out_desire, "out_desire") }?;
        out_desire.write(WwDesire { id: WwDesire::register(Bound::new(desire, &grid.get()?))? });
        Ok(())
    })
}

/// Frees desire paths.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_destroy(desire: WwDesire) -> WwStatus {
    guard(|| desire.destroy())
}

/// A way into the level: importance 4, range 200 paces, reach 300.
pub const WW_KIND_EXIT: WwId = 1;
/// Something that is worked at: importance 2, range 20 paces, reach 30.
pub const WW_KIND_MACHINE: WwId = 2;
/// A place where ways meet: importance 1, range 16 paces, reach 24.
pub const WW_KIND_JUNCTION: WwId = 3;
/// Somewhere that things are brought to: importance 3, range 32 paces, reach 48.
pub const WW_KIND_CHUTE: WwId = 4;

/// Adds a kind of point. A route is worth the mean of its ends' importances. Two points are joined when their straight
/// distance is within both ranges, and their route's length within both reaches. These are world units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_add_kind(
    desire: WwDesire,
    importance: f32,
    range: f32,
    reach: f32,
    out_kind: *mut WwId,
) -> WwStatus {
    guard(|| {
        let out_kind = unsafe { pointers::out(out_kind, "out_kind") }?;
        out_kind.write(desire.write(|desire| Ok(desire.object.add_kind(Kind { importance, range, reach })?))?.0);
        Ok(())
    })
}

/// Changes a kind, built-in or not.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_set_kind(
    desire: WwDesire,
    kind: WwId,
    importance: f32,
    range: f32,
    reach: f32,
) -> WwStatus {
    guard(|| desire.write(|desire| Ok(desire.object.set_kind(KindId(kind), Kind { importance, range, reach })?)))
}

/// Somewhere that people would have walked to.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPoint {
    /// Its cell. If that is solid, it is reached from the floors on its four sides.
    pub cell: WwCell,
    /// 1 if `importance` counts in place of its kind's.
    pub has_importance: u32,
    /// A `WW_KIND_` value, or a kind that was added.
    pub kind: WwId,
    /// The game's own value, such as its number within a prefab.
    pub user_data: u64,
    /// Its id, when it is listed. Ignored when it is added.
    pub id: WwId,
    /// Its own importance.
    pub importance: f32,
    /// Leave it 0.
    pub reserved: u32,
}

unsafe impl Plain for WwPoint {}

/// Where a prefab is stamped into the map. It is flipped, then turned about its cell (0, 0, 0), then moved.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPlacement {
    /// Set by `ww_placement_init`.
    pub size: u32,
    /// Where its cell (0, 0, 0) goes.
    pub offset: WwCell,
    /// Quarter turns, each taking +z to +x.
    pub quarter_turns: u32,
    /// 1 if its x is mirrored.
    pub flipped: u32,
}

unsafe impl Plain for WwPlacement {}

/// Fills a `WwPlacement` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_placement_init(placement: *mut WwPlacement, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(placement, size) })
}

/// Adds points, as they are or, with a `placement`, as a prefab's. If one is bad, none is added.
/// `out_ids` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_add_points(
    desire: WwDesire,
    points: *const WwPoint,
    stride: u32,
    count: u32,
    placement: *const WwPlacement,
    out_ids: *mut WwId,
) -> WwStatus {
    guard(|| {
        let point = |point: WwPoint| {
            Ok(Point {
                cell: point.cell.into(),
                kind: KindId(point.kind),
                importance: flag(point.has_importance, "has_importance")?.then_some(point.importance),
                user_data: point.user_data,
            })
        };
        let points = unsafe { pointers::records(points, stride, count, "points", point) }?;
        let WwPlacement { offset, quarter_turns, flipped, .. } =
            unsafe { pointers::options_or_default(placement, "placement") }?;
        let placement = Placement { offset: offset.into(), quarter_turns, flipped: flag(flipped, "flipped")? };
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids.write(with(desire, |desire, grid| desire.stamp(grid, &points, placement))?.into_iter().map(|id| id.0));
        Ok(())
    })
}

/// Adds a point at each of the grid's junctions, with its rating as its importance.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_add_junctions(desire: WwDesire) -> WwStatus {
    guard(|| with(desire, |desire, grid| desire.add_junctions(grid).map(drop)))
}

/// Removes a point.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_remove_point(desire: WwDesire, id: WwId) -> WwStatus {
    guard(|| desire.write(|desire| Ok(desire.object.remove_point(PointId(id))?)))
}

/// Lists every point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_list_points(
    desire: WwDesire,
    out_points: *mut WwPoint,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_points, stride, capacity, out_count, "out_points") }?;
        let convert = |(id, point): (PointId, &Point)| WwPoint {
            cell: point.cell.into(),
            has_importance: point.importance.is_some().into(),
            kind: point.kind.0,
            user_data: point.user_data,
            id: id.0,
            importance: point.importance.unwrap_or(0.0),
            reserved: 0,
        };
        desire.read(|desire| list.fill(desire.object.points().map(convert)))
    })
}

/// Works until the budget is spent. Sets `*out_done`, which may be null, to 1 once every pair has been looked at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_advance(desire: WwDesire, budget: u64, out_done: *mut u32) -> WwStatus {
    guard(|| {
        let out_done = unsafe { pointers::maybe_out(out_done, "out_done") }?;
        out_done.write(with(desire, |desire, grid| desire.advance(grid, Budget::new(budget)))?.is_done().into());
        Ok(())
    })
}

/// How worn one floor is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwWear {
    /// The floor's cell.
    pub cell: WwCell,
    /// The sum over the routes on and beside it, plus real traffic.
    pub value: f32,
    /// That as a share of the greatest value.
    pub normalised: f32,
}

unsafe impl Plain for WwWear {}

/// Lists every floor with any wear, by rising x, then y, then z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_list_wear(
    desire: WwDesire,
    out_wear: *mut WwWear,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_wear, stride, capacity, out_count, "out_wear") }?;
        let convert =
            |wear: &crate::Wear| WwWear { cell: wear.cell.into(), value: wear.value, normalised: wear.normalised };
        desire.write(|desire| desire.with_owner(|desire, grid| list.fill(desire.wear(grid)?.iter().map(convert))))
    })
}

/// Two points that are joined by a route.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwJoinedPair {
    /// The point in the lesser cell.
    pub first: WwId,
    /// The other.
    pub second: WwId,
    /// The route's length, counting cost factors.
    pub length: f32,
    /// What it adds to each of its floors.
    pub value: f32,
}

unsafe impl Plain for WwJoinedPair {}

/// Lists the pairs of points that are joined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_list_pairs(
    desire: WwDesire,
    out_pairs: *mut WwJoinedPair,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_pairs, stride, capacity, out_count, "out_pairs") }?;
        let convert = |pair: &crate::JoinedPair| WwJoinedPair {
            first: pair.points[0].0,
            second: pair.points[1].0,
            length: pair.length,
            value: pair.value,
        };
        desire.write(|desire| desire.with_owner(|desire, grid| list.fill(desire.pairs(grid)?.iter().map(convert))))
    })
}

/// Adds `amount` of real traffic to the floor under each position. Those over no floor are passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_record_traffic(
    desire: WwDesire,
    positions: *const WwVec3,
    count: u32,
    amount: f32,
) -> WwStatus {
    guard(|| {
        let positions = unsafe { pointers::positions(positions, count, "positions") }?;
        with(desire, |desire, grid| desire.record_traffic(grid, positions, amount))
    })
}

/// Lets real traffic fade.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_fade(desire: WwDesire, seconds: f64) -> WwStatus {
    guard(|| desire.write(|desire| Ok(Seconds::new(seconds).map(|time| desire.object.fade(time))?)))
}

/// A hash of the kinds, points and traffic. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_checksum(desire: WwDesire, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(desire.read(|desire| Ok(desire.object.checksum()))?);
        Ok(())
    })
}
