//! Routes: found at once or in slices, read out, and checked again later.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard, invalid};
use super::values::{WwCell, WwId, WwMover, WwVec3, read_mover};
use crate::sync::{Bound, RouteSlot};
use crate::{Budget, Ends, Reach, RoutePoint, RouteQuery, RouteState, RouteStyle};

/// Holds a route, or the search for one. Reuse it, and later queries do not allocate.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwRoute {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwRoute {
    type Object = Bound<RouteSlot>;
    const NAME: &'static str = "route";

    fn id(self) -> u64 {
        self.id
    }
}

/// A goal is reached on its own floor.
pub const WW_REACH_FLOOR: u32 = 0;
/// A goal is reached with a side of the mover's body against its column, and no fence between: a miner at a wall.
pub const WW_REACH_BESIDE: u32 = 1;
/// A goal is reached with the middle of the mover's body within a range of it, whatever is between: an archer in bowshot.
pub const WW_REACH_WITHIN: u32 = 2;

pub(super) fn read_reach(reach: u32, range: f32) -> Outcome<Reach> {
    crate::check::within("range", range, 0.0..=crate::limits::MAX_LENGTH)?;
    match reach {
        WW_REACH_FLOOR => Ok(Reach::Floor),
        WW_REACH_BESIDE => Ok(Reach::Beside),
        WW_REACH_WITHIN => Ok(Reach::Within(range)),
        _ => Err(invalid(format_args!("reach is {reach}; it must be a WW_REACH_ value"))),
    }
}

/// What route is wanted.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRouteQuery {
    /// Set by `ww_route_query_init`.
    pub size: u32,
    /// The start, unless `starts` are given.
    pub from: WwVec3,
    /// The goal, unless `goals` are given.
    pub to: WwVec3,
    /// 1 to go to the closest reachable floor if the goal is solid, cut off or beyond the level.
    pub closest: u32,
    /// 1 to keep only the corners, going straight wherever the body fits and it costs no more.
    pub straighten: u32,
    /// How many `starts` there are.
    pub start_count: u32,
    /// How many `goals` there are.
    pub goal_count: u32,
    /// 1 to go from the middle of one cell to the next, as a square of cells does by default.
    pub by_cells: u32,
    /// Many starts, of which the one that reaches `to` soonest is taken.
    pub starts: *const WwVec3,
    /// Many goals, of which the one that is reached soonest from `from` is taken.
    pub goals: *const WwVec3,
    /// A `WW_REACH_` value. Unless a goal is reached on its floor, it may be in a wall, and there can be only one start.
    pub reach: u32,
    /// For `WW_REACH_WITHIN`, in world units: up to 256 cells.
    pub range: f32,
    /// 1 to go straight from the very start to the very goal, bending only where something is in the way or the cost changes.
    /// A mover with a body does so unless it is asked to go `by_cells` or to `straighten`.
    pub any_angle: u32,
    /// With `any_angle`, round each corner to this radius in world units, or to as much of it as there is room for.
    pub corner_radius: f32,
    /// With `any_angle`, pass each corner of a wall this much farther off, but no farther than half way to the next wall.
    pub wall_margin: f32,
    /// 1 to add points to a route at any angle, so that it stays within a quarter of a cell of the ground's height.
    pub follows_ground: u32,
}

unsafe impl Plain for WwRouteQuery {}

/// Fills a `WwRouteQuery` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_query_init(query: *mut WwRouteQuery, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(query, size) })
}

unsafe fn read_query<'a>(query: *const WwRouteQuery, mover: *const WwMover) -> Outcome<RouteQuery<'a>> {
    let query = unsafe { pointers::options(query, "query") }?;
    let starts = unsafe { pointers::positions(query.starts, query.start_count, "starts") }?;
    let ends = match (starts, unsafe { pointers::positions(query.goals, query.goal_count, "goals") }?) {
        ([], []) => Ends::Between(query.from.into(), query.to.into()),
        ([], goals) => Ends::ToNearest(query.from.into(), goals),
        (starts, []) => Ends::FromNearest(starts, query.to.into()),
        _ => return Err(invalid("the query has both starts and goals; only one end can be many")),
    };
    Ok(RouteQuery {
        ends,
        mover: unsafe { read_mover(mover) }?,
        style: RouteStyle::from_flags(
            flag(query.by_cells, "by_cells")?,
            flag(query.straighten, "straighten")?,
            flag(query.any_angle, "any_angle")?,
        )?,
        closest: flag(query.closest, "closest")?,
        reach: read_reach(query.reach, query.range)?,
        corner_radius: query.corner_radius,
        wall_margin: query.wall_margin,
        follows_ground: flag(query.follows_ground, "follows_ground")?,
    })
}

/// Makes an empty route on a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_create(grid: WwGrid, out_route: *mut WwRoute) -> WwStatus {
    guard(|| {
        let out_route = unsafe { pointers::out(out_route, "out_route") }?;
        out_route.write(WwRoute { id: WwRoute::register(Bound::new(RouteSlot::default(), &grid.get()?))? });
        Ok(())
    })
}

/// Frees a route.
#[unsafe(no_mangle)]
pub extern "C" fn ww_route_destroy(route: WwRoute) -> WwStatus {
    guard(|| route.destroy())
}

/// Finds the quickest route at once. Fails as `ww_grid_shortest_time` does, and then keeps the route that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_find(route: WwRoute, query: *const WwRouteQuery, mover: *const WwMover) -> WwStatus {
    guard(|| {
        let query = unsafe { read_query(query, mover) }?;
        route.write(|route| Ok(route.with_owner(|slot, grid| slot.find(grid, &query))?))
    })
}

/// Begins a search that `ww_route_advance` carries on. The old route can be read until the new one is found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_start(route: WwRoute, query: *const WwRouteQuery, mover: *const WwMover) -> WwStatus {
    guard(|| {
        let query = unsafe { read_query(query, mover) }?;
        route.write(|route| Ok(route.with_owner(|slot, grid| slot.start(grid, &query))?))
    })
}

/// Searches until the budget is spent. Sets `*out_done` to 1 once the route is found, or gives `WW_NO_ROUTE`.
/// The route is the one that `ww_route_find` would give by then: an edit restarts the search if it could matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_advance(route: WwRoute, budget: u64, out_done: *mut u32) -> WwStatus {
    guard(|| {
        let out_done = unsafe { pointers::out(out_done, "out_done") }?;
        let progress =
            route.write(|route| Ok(route.with_owner(|slot, grid| slot.advance(grid, Budget::new(budget)))?))?;
        out_done.write(progress.is_done().into());
        Ok(())
    })
}

/// A route as a whole.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRouteInfo {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// How many points it has. A trip to where one stands has one.
    pub point_count: u32,
    /// How long it takes.
    pub seconds: f64,
    /// Which of many starts or goals it uses.
    pub chosen: u32,
    /// 1 if it ends at the closest reachable floor instead of the goal.
    pub is_partial: u32,
}

unsafe impl Plain for WwRouteInfo {}

/// Describes the route that was last found, or gives `WW_NOT_READY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_get_info(route: WwRoute, out_info: *mut WwRouteInfo) -> WwStatus {
    guard(|| {
        let out_info = unsafe { pointers::sized_out(out_info, "out_info") }?;
        route.read(|route| {
            let route = route.object.route()?;
            out_info.write(WwRouteInfo {
                size: 0,
                point_count: route.points().len() as u32,
                seconds: route.seconds().get(),
                chosen: route.chosen() as u32,
                is_partial: route.is_partial().into(),
            });
            Ok(())
        })
    })
}

/// One stop on a route.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRoutePoint {
    /// The cell that the mover stands in.
    pub cell: WwCell,
    /// Where the middle of its body is, at the floor's height.
    pub position: WwVec3,
    /// The time from the start to here.
    pub seconds: f64,
    /// The helper edge by which it gets here from the point before, or 0.
    pub helper_edge: WwId,
    /// A `WW_GAIT_` value: how it gets here from the point before.
    pub gait: u32,
    /// For a jump or a drop, the velocity with which it leaves the point before. It keeps the level part until it is here.
    pub launch: WwVec3,
}

unsafe impl Plain for WwRoutePoint {}

/// Lists the points of the route that was last found, from its start to its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_list_points(
    route: WwRoute,
    out_points: *mut WwRoutePoint,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_points, stride, capacity, out_count, "out_points") }?;
        route.read(|route| list.fill(route.object.route()?.points().iter().map(WwRoutePoint::from)))
    })
}

impl From<&RoutePoint> for WwRoutePoint {
    fn from(&RoutePoint { cell, position, seconds, helper_edge, gait, launch, .. }: &RoutePoint) -> Self {
        Self {
            cell: cell.into(),
            position: position.into(),
            seconds: seconds.get(),
            helper_edge: helper_edge.map_or(0, |id| id.0),
            gait: gait as u32,
            launch: launch.into(),
        }
    }
}

/// What has become of a route since it was found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRouteState {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// 1 if the rest of it can still be travelled. A quicker one may have opened.
    pub stands: u32,
    /// If so, how long the rest takes now.
    pub seconds: f64,
    /// If not, the first point that can no longer be reached.
    pub broken_at: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwRouteState {}

/// Asks whether a route still stands, from its point `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_route_check(route: WwRoute, first: u32, out_state: *mut WwRouteState) -> WwStatus {
    guard(|| {
        let out_state = unsafe { pointers::sized_out(out_state, "out_state") }?;
        let state =
            route.write(|route| Ok(route.with_owner(|slot, grid| grid.check_route(slot.route()?, first as usize))?))?;
        out_state.write(match state {
            RouteState::Stands(seconds) => {
                WwRouteState { stands: 1, seconds: seconds.get(), ..WwRouteState::default() }
            }
            RouteState::BrokenAt(index) => WwRouteState { broken_at: index as u32, ..WwRouteState::default() },
        });
        Ok(())
    })
}
