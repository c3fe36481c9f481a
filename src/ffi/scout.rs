//! Questions about the ground, one at a time or in bulk.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain};
use super::queries::{WwPair, read_pairs};
use super::status::{Outcome, WW_NO_ROUTE, WW_OK, WwStatus, guard, invalid};
use super::values::{WwMover, WwVec3, read_mover};
use crate::{Error, Hit, Result, Scatter, Scout, Seconds, Vec3};

/// One point of a batch.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSpot {
    /// Where the middle of the mover's body is, at the ground's height.
    pub position: WwVec3,
    /// `WW_OK`, or `WW_NO_ROUTE` if there is no such point.
    pub status: WwStatus,
}

unsafe impl Plain for WwSpot {}

/// Whether a mover meets a wall, a fence or the edge of the ground, and where.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwHit {
    /// 1 if it does. If not, the rest is 0.
    pub is_hit: u32,
    /// Where the middle of its body is then.
    pub position: WwVec3,
    /// A level direction of length 1, away from what it meets.
    pub normal: WwVec3,
    /// How far that is in plan from where it stands.
    pub distance: f32,
    /// `WW_OK`, or in a batch `WW_NO_ROUTE` if it has nowhere to stand.
    pub status: WwStatus,
}

unsafe impl Plain for WwHit {}

impl From<Option<Hit>> for WwHit {
    fn from(hit: Option<Hit>) -> Self {
        hit.map_or_else(Self::default, |Hit { position, normal, distance }| Self {
            is_hit: 1,
            position: position.into(),
            normal: normal.into(),
            distance,
            status: WW_OK,
        })
    }
}

/// An answer that a batch can give, or say that it lacks.
trait Answer: Sized {
    type Record: Default;

    fn record(self) -> Self::Record;

    fn lacking(status: WwStatus) -> Self::Record;
}

impl Answer for Vec3 {
    type Record = WwSpot;

    fn record(self) -> WwSpot {
        WwSpot { position: self.into(), status: WW_OK }
    }

    fn lacking(status: WwStatus) -> WwSpot {
        WwSpot { status, ..WwSpot::default() }
    }
}

impl Answer for Option<Hit> {
    type Record = WwHit;

    fn record(self) -> WwHit {
        self.into()
    }

    fn lacking(status: WwStatus) -> WwHit {
        WwHit { status, ..WwHit::default() }
    }
}

unsafe fn one<T, A: Into<T>>(
    grid: WwGrid,
    mover: *const WwMover,
    (out, name): (*mut T, &str),
    ask: impl FnOnce(&Scout) -> Result<A>,
) -> Outcome {
    let (mover, out) = (unsafe { read_mover(mover) }?, unsafe { pointers::out(out, name) }?);
    out.write(grid.read(|grid| Ok(ask(&grid.scout(&mover)?)?))?.into());
    Ok(())
}

/// Each question is of `N` positions.
unsafe fn many<const N: usize, A: Answer>(
    grid: WwGrid,
    mover: *const WwMover,
    (questions, list): (&[[Vec3; N]], &'static str),
    (out, name): (*mut A::Record, &str),
    ask: impl Fn(&Scout, [Vec3; N]) -> Result<A>,
) -> Outcome {
    let mover = unsafe { read_mover(mover) }?;
    let out = unsafe { pointers::out_slice(out, questions.len() as u32, name) }?;
    grid.read(|grid| {
        let scout = grid.scout(&mover)?;
        grid.check_positions(list, questions)?;
        for (&question, out) in questions.iter().zip(out) {
            out.write(match ask(&scout, question) {
                Ok(answer) => answer.record(),
                Err(Error::NoRoute(_)) => A::lacking(WW_NO_ROUTE),
                Err(error) => return Err(error.into()),
            });
        }
        Ok(())
    })
}

unsafe fn read_positions<'a>(positions: *const WwVec3, count: u32) -> Outcome<(&'a [[Vec3; 1]], &'static str)> {
    Ok((unsafe { pointers::positions(positions, count, "positions") }?.as_chunks().0, "positions"))
}

/// The nearest point that `mover` can stand on, however far. Gives `WW_NO_ROUTE` only if it can stand nowhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_point(
    grid: WwGrid,
    position: WwVec3,
    mover: *const WwMover,
    out_point: *mut WwVec3,
) -> WwStatus {
    guard(|| unsafe { one(grid, mover, (out_point, "out_point"), |scout| scout.nearest_point(position.into())) })
}

/// As `ww_grid_nearest_point` for `count` positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_points(
    grid: WwGrid,
    positions: *const WwVec3,
    count: u32,
    mover: *const WwMover,
    out_spots: *mut WwSpot,
) -> WwStatus {
    guard(|| unsafe {
        many(grid, mover, read_positions(positions, count)?, (out_spots, "out_spots"), |scout, [at]| {
            scout.nearest_point(at)
        })
    })
}

/// The nearest point of those that `mover` can get to from `from`. Gives `WW_NO_ROUTE` if it cannot stand there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_reachable_point(
    grid: WwGrid,
    position: WwVec3,
    from: WwVec3,
    mover: *const WwMover,
    out_point: *mut WwVec3,
) -> WwStatus {
    guard(|| unsafe {
        one(grid, mover, (out_point, "out_point"), |scout| scout.nearest_reachable_point(position.into(), from.into()))
    })
}

/// As `ww_grid_nearest_reachable_point` for `count` pairs, each of a start and a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_reachable_points(
    grid: WwGrid,
    pairs: *const WwPair,
    count: u32,
    mover: *const WwMover,
    out_spots: *mut WwSpot,
) -> WwStatus {
    guard(|| unsafe {
        many(grid, mover, (read_pairs(pairs, count)?, "pairs"), (out_spots, "out_spots"), |scout, [from, to]| {
            scout.nearest_reachable_point(to, from)
        })
    })
}

/// The ground under a position, or just above it. Gives `WW_NO_ROUTE` if `mover` cannot stand there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_ground_point(
    grid: WwGrid,
    position: WwVec3,
    mover: *const WwMover,
    out_point: *mut WwVec3,
) -> WwStatus {
    guard(|| unsafe { one(grid, mover, (out_point, "out_point"), |scout| scout.ground_point(position.into())) })
}

/// As `ww_grid_ground_point` for `count` positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_ground_points(
    grid: WwGrid,
    positions: *const WwVec3,
    count: u32,
    mover: *const WwMover,
    out_spots: *mut WwSpot,
) -> WwStatus {
    guard(|| unsafe {
        many(grid, mover, read_positions(positions, count)?, (out_spots, "out_spots"), |scout, [at]| {
            scout.ground_point(at)
        })
    })
}

/// Walks `mover` straight from `from` toward `to`, whose height does not count, and says what stops it. Gives
/// `WW_NO_ROUTE` if it cannot stand at `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_cast_ray(
    grid: WwGrid,
    from: WwVec3,
    to: WwVec3,
    mover: *const WwMover,
    out_hit: *mut WwHit,
) -> WwStatus {
    guard(|| unsafe { one(grid, mover, (out_hit, "out_hit"), |scout| scout.cast_ray(from.into(), to.into())) })
}

/// As `ww_grid_cast_ray` for `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_cast_rays(
    grid: WwGrid,
    pairs: *const WwPair,
    count: u32,
    mover: *const WwMover,
    out_hits: *mut WwHit,
) -> WwStatus {
    guard(|| unsafe {
        many(grid, mover, (read_pairs(pairs, count)?, "pairs"), (out_hits, "out_hits"), |scout, [from, to]| {
            scout.cast_ray(from, to)
        })
    })
}

/// Where `mover` gets to if it is pushed from `from` toward `to`, sliding along what it meets. Gives `WW_NO_ROUTE` if it
/// cannot stand at `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_slide(
    grid: WwGrid,
    from: WwVec3,
    to: WwVec3,
    mover: *const WwMover,
    out_point: *mut WwVec3,
) -> WwStatus {
    guard(|| unsafe { one(grid, mover, (out_point, "out_point"), |scout| scout.slide(from.into(), to.into())) })
}

/// As `ww_grid_slide` for `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_slide_all(
    grid: WwGrid,
    pairs: *const WwPair,
    count: u32,
    mover: *const WwMover,
    out_spots: *mut WwSpot,
) -> WwStatus {
    guard(|| unsafe {
        many(grid, mover, (read_pairs(pairs, count)?, "pairs"), (out_spots, "out_spots"), |scout, [from, to]| {
            scout.slide(from, to)
        })
    })
}

/// The nearest place within `range` at which `mover` would meet a wall, a fence or the edge of the ground. Gives
/// `WW_NO_ROUTE` if it cannot stand at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_wall(
    grid: WwGrid,
    position: WwVec3,
    range: f32,
    mover: *const WwMover,
    out_hit: *mut WwHit,
) -> WwStatus {
    guard(|| unsafe { one(grid, mover, (out_hit, "out_hit"), |scout| scout.nearest_wall(position.into(), range)) })
}

/// As `ww_grid_nearest_wall` for `count` positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_walls(
    grid: WwGrid,
    positions: *const WwVec3,
    count: u32,
    range: f32,
    mover: *const WwMover,
    out_hits: *mut WwHit,
) -> WwStatus {
    guard(|| unsafe {
        many(grid, mover, read_positions(positions, count)?, (out_hits, "out_hits"), |scout, [at]| {
            scout.nearest_wall(at, range)
        })
    })
}

/// Sets `*out_visible` to 1 if no solid or blocker is on the straight line between two points in the air, and to 0 if one
/// is. Gaps, drops and fences hide nothing, but a cell of a flat map that has no floor is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_is_visible(grid: WwGrid, from: WwVec3, to: WwVec3, out_visible: *mut u32) -> WwStatus {
    guard(|| {
        let out_visible = unsafe { pointers::out(out_visible, "out_visible") }?;
        out_visible.write(grid.read(|grid| Ok(grid.is_visible(from.into(), to.into())?))?.into());
        Ok(())
    })
}

/// As `ww_grid_is_visible` for `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_are_visible(
    grid: WwGrid,
    pairs: *const WwPair,
    count: u32,
    out_visible: *mut u8,
) -> WwStatus {
    guard(|| {
        let pairs = unsafe { read_pairs(pairs, count) }?;
        let out_visible = unsafe { pointers::out_slice(out_visible, count, "out_visible") }?;
        grid.read(|grid| {
            grid.check_positions("pairs", pairs)?;
            for (&[from, to], out) in pairs.iter().zip(out_visible) {
                out.write(grid.is_visible(from, to)?.into());
            }
            Ok(())
        })
    })
}

/// Random points are anywhere on the mainland: the largest set of floors that can all reach each other.
pub const WW_SCATTER_ANYWHERE: u32 = 0;
/// They are within a radius of a position, whatever is between.
pub const WW_SCATTER_WITHIN: u32 = 1;
/// They are on the floors that the mover can get to from a position in a time.
pub const WW_SCATTER_REACHABLE: u32 = 2;
/// They are wherever the mover can stand, on roofs and islands too.
pub const WW_SCATTER_WITH_ISLANDS: u32 = 3;

/// Where random points are wanted.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwScatter {
    /// Set by `ww_scatter_init`.
    pub size: u32,
    /// A `WW_SCATTER_` value.
    pub kind: u32,
    /// The same seed gives the same points.
    pub seed: u64,
    /// What they are around, unless they are anywhere.
    pub position: WwVec3,
    /// For `WW_SCATTER_WITHIN`, in world units.
    pub radius: f32,
    /// For `WW_SCATTER_REACHABLE`.
    pub seconds: f64,
}

unsafe impl Plain for WwScatter {}

/// Fills a `WwScatter` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scatter_init(scatter: *mut WwScatter, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(scatter, size) })
}

unsafe fn read_scatter(scatter: *const WwScatter) -> Outcome<(Scatter, u64)> {
    let WwScatter { kind, seed, position, radius, seconds, .. } = unsafe { pointers::options(scatter, "scatter") }?;
    let position = crate::check::finite("position", position.into())?;
    let radius = crate::check::within("radius", radius, 0.0..=crate::limits::MAX_LENGTH)?;
    let time = Seconds::new(seconds)?;
    match kind {
        WW_SCATTER_ANYWHERE => Ok((Scatter::Anywhere, seed)),
        WW_SCATTER_WITH_ISLANDS => Ok((Scatter::WithIslands, seed)),
        WW_SCATTER_WITHIN => Ok((Scatter::Within(position, radius), seed)),
        WW_SCATTER_REACHABLE => Ok((Scatter::Reachable(position, time), seed)),
        _ => Err(invalid(format_args!("kind is {kind}; it must be a WW_SCATTER_ value"))),
    }
}

/// A point that `mover` can stand on. Each floor has the same chance. Gives `WW_NO_ROUTE` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_random_point(
    grid: WwGrid,
    scatter: *const WwScatter,
    mover: *const WwMover,
    out_point: *mut WwVec3,
) -> WwStatus {
    guard(|| unsafe {
        let (scatter, seed) = read_scatter(scatter)?;
        one(grid, mover, (out_point, "out_point"), |scout| scout.random_point(scatter, seed))
    })
}

/// As `ww_grid_random_point` for `count` points, for little more than the cost of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_random_points(
    grid: WwGrid,
    scatter: *const WwScatter,
    count: u32,
    mover: *const WwMover,
    out_points: *mut WwVec3,
) -> WwStatus {
    guard(|| {
        let ((scatter, seed), mover) = (unsafe { read_scatter(scatter) }?, unsafe { read_mover(mover) }?);
        let out_points = unsafe { pointers::out_slice(out_points, count, "out_points") }?;
        let write = |index: usize, point: Vec3| _ = out_points[index].write(point.into());
        grid.read(|grid| Ok(grid.scout(&mover)?.random_points(scatter, seed, count as usize, write)?))
    })
}
