//! Making a grid, placing it in the world, and looking at it.

use super::handles::Handle;
use super::pointers::{self, Plain, choice, flag};
use super::status::{WW_OFF_GRID, WwStatus, fail, guard};
use super::values::{WwCell, WwMover, WwVec3, read_mover};
use crate::{Budget, Cell, Diagonals, Grid, GridOptions, Hexagons, Transform};

/// The floors that a mover can stand on, and everything that joins or parts them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwGrid {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwGrid {
    type Object = Grid;
    const NAME: &'static str = "grid";

    fn id(self) -> u64 {
        self.id
    }
}

/// Four neighbours only.
pub const WW_DIAGONALS_NEVER: u32 = 0;
/// Diagonal steps only past two open sides, so that no corner is cut.
pub const WW_DIAGONALS_BOTH_SIDES_OPEN: u32 = 1;
/// Diagonal steps past at least one open side.
pub const WW_DIAGONALS_ONE_SIDE_OPEN: u32 = 2;
/// Diagonal steps even between two walls that meet at a corner.
pub const WW_DIAGONALS_ALWAYS: u32 = 3;

/// Squares.
pub const WW_HEXAGONS_NONE: u32 = 0;
/// Pointy, with the odd rows half a cell toward +x.
pub const WW_HEXAGONS_ODD_ROWS: u32 = 1;
/// Pointy, with the odd rows half a cell toward -x.
pub const WW_HEXAGONS_EVEN_ROWS: u32 = 2;
/// Pointy, in axial coordinates: each row is half a cell further toward +x.
pub const WW_HEXAGONS_AXIAL_ROWS: u32 = 3;
/// Flat, with the odd columns half a cell toward +z.
pub const WW_HEXAGONS_ODD_COLUMNS: u32 = 4;
/// Flat, with the odd columns half a cell toward -z.
pub const WW_HEXAGONS_EVEN_COLUMNS: u32 = 5;
/// Flat, in axial coordinates: each column is half a cell further toward +z.
pub const WW_HEXAGONS_AXIAL_COLUMNS: u32 = 6;

/// What is fixed when a grid is made.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwGridOptions {
    /// Set by `ww_grid_options_init`.
    pub size: u32,
    /// The world position of the least corner of cell (0, 0, 0).
    pub origin: WwVec3,
    /// Default (1, 1, 1). No side may be over 100 times another.
    pub cell_size: WwVec3,
    /// A `WW_DIAGONALS_` value. Default `WW_DIAGONALS_BOTH_SIDES_OPEN`.
    pub diagonals: u32,
    /// 1 if a diagonal step is no longer than a straight one, as in most roguelikes.
    pub diagonal_counts_as_straight: u32,
    /// The tallest step up. Default 1.
    pub jump_height: f32,
    /// The tallest step down. Default 1.
    pub drop_height: f32,
    /// The free height that a mover needs above a floor. Default 1.
    pub headroom: f32,
    /// How far up or down a position may move to land on a floor. Default 1.
    pub snap_height: f32,
    /// How far sideways a position may move to land on a floor. Default 0.25.
    pub snap_sideways: f32,
    /// A `WW_HEXAGONS_` value. With hexagons, the cell size's x and z are both the distance between two neighbours' middles.
    pub hexagons: u32,
}

unsafe impl Plain for WwGridOptions {}

/// Fills a `WwGridOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_options_init(options: *mut WwGridOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwGridOptions {
    fn default() -> Self {
        let options = GridOptions::default();
        Self {
            size: 0,
            origin: options.origin.into(),
            cell_size: options.cell_size.into(),
            diagonals: options.diagonals as u32,
            diagonal_counts_as_straight: options.diagonal_counts_as_straight.into(),
            jump_height: options.jump_height,
            drop_height: options.drop_height,
            headroom: options.headroom,
            snap_height: options.snap_height,
            snap_sideways: options.snap_sideways,
            hexagons: WW_HEXAGONS_NONE,
        }
    }
}

/// Makes an empty grid. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_create(options: *const WwGridOptions, out_grid: *mut WwGrid) -> WwStatus {
    guard(|| {
        let options = unsafe { pointers::options_or_default(options, "options") }?;
        let out_grid = unsafe { pointers::out(out_grid, "out_grid") }?;
        let rules = [Diagonals::Never, Diagonals::BothSidesOpen, Diagonals::OneSideOpen, Diagonals::Always];
        let layouts: Vec<_> = std::iter::once(None).chain(Hexagons::ALL.map(Some)).collect();
        let grid = Grid::new(GridOptions {
            hexagons: choice(options.hexagons, "hexagons", &layouts)?,
            origin: options.origin.into(),
            cell_size: options.cell_size.into(),
            diagonals: choice(options.diagonals, "diagonals", &rules)?,
            diagonal_counts_as_straight: flag(options.diagonal_counts_as_straight, "diagonal_counts_as_straight")?,
            jump_height: options.jump_height,
            drop_height: options.drop_height,
            headroom: options.headroom,
            snap_height: options.snap_height,
            snap_sideways: options.snap_sideways,
        })?;
        out_grid.write(WwGrid { id: WwGrid::register(grid)? });
        Ok(())
    })
}

/// Frees a grid. Objects that work on it give `WW_OWNER_DESTROYED` from then on, and still need destroying.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_destroy(grid: WwGrid) -> WwStatus {
    guard(|| grid.destroy())
}

/// Builds the indexes that speed up a mover's queries, or sharpens them after edits. They are those of its own style of
/// route, and of any other that the game has asked for.
/// No answer depends on it, and no query waits for it. Call it with a few thousand units in spare time.
/// `out_done`, which may be null, is set to 1 when nothing is left to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_prepare(
    grid: WwGrid,
    mover: *const WwMover,
    budget: u64,
    out_done: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let out_done = unsafe { pointers::maybe_out(out_done, "out_done") }?;
        out_done.write(grid.write(|grid| Ok(grid.prepare(&mover, Budget::new(budget))?))?.is_done().into());
        Ok(())
    })
}

/// Spends a budget on preparing for a mover, and another on one that a follower or a swarm has stepped with lately. Call it
/// in every frame, and those take turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_keep_prepared(grid: WwGrid, mover: *const WwMover, budget: u64) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        grid.write(|grid| Ok(grid.keep_prepared(&mover, Budget::new(budget)).map(drop)?))
    })
}

/// Where a grid lies in the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwGridPose {
    /// The world direction of its x axis.
    pub x_axis: WwVec3,
    /// That of its y axis.
    pub y_axis: WwVec3,
    /// That of its z axis.
    pub z_axis: WwVec3,
    /// The world position of the least corner of cell (0, 0, 0).
    pub origin: WwVec3,
}

unsafe impl Plain for WwGridPose {}

/// Reads where a grid lies, as `ww_grid_set_transform` has last put it, into a record of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_pose(grid: WwGrid, out_pose: *mut WwGridPose, size: u32) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_pose, size, "out_pose") }?;
        let Transform { x_axis, y_axis, z_axis, origin } = grid.read(|grid| Ok(grid.transform()))?;
        let [x_axis, y_axis, z_axis, origin] = [x_axis, y_axis, z_axis, origin].map(WwVec3::from);
        out.write(WwGridPose { x_axis, y_axis, z_axis, origin });
        Ok(())
    })
}

/// Says how many bytes a grid may keep of the links of single floors, which it works out where they are read. The limit
/// is 64 MiB at first, and is not saved. No answer depends on it.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_set_cache_limit(grid: WwGrid, bytes: u64) -> WwStatus {
    guard(|| {
        grid.write(|grid| {
            grid.set_cache_limit(bytes.try_into().unwrap_or(usize::MAX));
            Ok(())
        })
    })
}

/// Moves, turns or skews a grid: each axis says where one unit along that axis of the grid points in the world.
/// Features and agents keep their places on it, and travel times do not change.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_set_transform(
    grid: WwGrid,
    x_axis: WwVec3,
    y_axis: WwVec3,
    z_axis: WwVec3,
    origin: WwVec3,
) -> WwStatus {
    guard(|| {
        let transform =
            Transform { x_axis: x_axis.into(), y_axis: y_axis.into(), z_axis: z_axis.into(), origin: origin.into() };
        grid.write(|grid| Ok(grid.set_transform(transform)?))
    })
}

/// How large a grid is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwGridInfo {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// How many combinations of mover size and tags have links.
    pub class_count: u32,
    /// The least cell that has ever been part of it.
    pub min: WwCell,
    /// The greatest; less than `min` while it is empty.
    pub max: WwCell,
    /// The floors that are not blocked.
    pub floor_count: u64,
    /// Helper edges, fences, extra floors and areas.
    pub feature_count: u64,
    /// Rises with every edit.
    pub revision: u64,
    /// Memory for the level itself.
    pub level_bytes: u64,
    /// Memory for the links and indexes of all classes.
    pub index_bytes: u64,
    /// Working memory kept for queries.
    pub search_bytes: u64,
    /// The size of a cell.
    pub cell_size: WwVec3,
    /// How many bodies it has.
    pub body_count: u32,
    /// 1 if it was laid out as a platformer's.
    pub is_side_view: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwGridInfo {}

impl From<&Grid> for WwGridInfo {
    fn from(grid: &Grid) -> Self {
        let stats = grid.stats();
        let [min, max] = grid.bounds().unwrap_or([Cell::default(), Cell::new(-1, -1, -1)]).map(WwCell::from);
        Self {
            size: 0,
            class_count: stats.classes as u32,
            min,
            max,
            floor_count: stats.floors as u64,
            feature_count: stats.features as u64,
            revision: grid.revision(),
            level_bytes: stats.level_bytes as u64,
            index_bytes: stats.index_bytes as u64,
            search_bytes: stats.search_bytes as u64,
            cell_size: grid.options().cell_size.into(),
            body_count: grid.bodies().len() as u32,
            is_side_view: grid.is_side_view().into(),
            reserved: 0,
        }
    }
}

/// Counts a grid's floors and memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_info(grid: WwGrid, out_info: *mut WwGridInfo) -> WwStatus {
    guard(|| {
        let out_info = unsafe { pointers::sized_out(out_info, "out_info") }?;
        out_info.write(grid.read(|grid| Ok(WwGridInfo::from(grid)))?);
        Ok(())
    })
}

/// A hash of everything that affects a grid's answers. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_checksum(grid: WwGrid, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(grid.read(|grid| Ok(grid.checksum()))?);
        Ok(())
    })
}

/// The cell that holds a position, whether or not it has a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_cell_at(grid: WwGrid, position: WwVec3, out_cell: *mut WwCell) -> WwStatus {
    guard(|| {
        let out_cell = unsafe { pointers::out(out_cell, "out_cell") }?;
        out_cell.write(grid.read(|grid| Ok(grid.cell_at(position.into())?))?.into());
        Ok(())
    })
}

/// The middle of a cell's floor, at its true height; the middle of the cell's bottom if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_position_of(grid: WwGrid, cell: WwCell, out_position: *mut WwVec3) -> WwStatus {
    guard(|| {
        let out_position = unsafe { pointers::out(out_position, "out_position") }?;
        out_position.write(grid.read(|grid| Ok(grid.position_of(cell.into())))?.into());
        Ok(())
    })
}

/// A position, moved onto a floor.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSnap {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// The floor's cell.
    pub cell: WwCell,
    /// The point of the floor that is nearest to the position.
    pub position: WwVec3,
    /// How far the position moved.
    pub distance: f32,
}

unsafe impl Plain for WwSnap {}

/// Moves a position onto the nearest floor within the snap tolerance, or gives `WW_OFF_GRID`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_snap(grid: WwGrid, position: WwVec3, out_snap: *mut WwSnap) -> WwStatus {
    guard(|| {
        let out_snap = unsafe { pointers::sized_out(out_snap, "out_snap") }?;
        let snap = grid.read(|grid| Ok(grid.snap(position.into())?))?;
        out_snap.write(WwSnap {
            size: 0,
            cell: snap.cell.into(),
            position: snap.position.into(),
            distance: snap.distance,
        });
        Ok(())
    })
}

/// One floor, with blockers and cost areas applied.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFloorInfo {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// Its middle, at its true height.
    pub position: WwVec3,
    /// Its cost factor, or 0 under a blocker.
    pub cost: f32,
    /// Its tags.
    pub tags: u32,
}

unsafe impl Plain for WwFloorInfo {}

/// Describes a cell's floor, or gives `WW_OFF_GRID` if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_floor(grid: WwGrid, cell: WwCell, out_floor: *mut WwFloorInfo) -> WwStatus {
    guard(|| {
        let (cell, out_floor) = (Cell::from(cell), unsafe { pointers::sized_out(out_floor, "out_floor") }?);
        let floor = grid
            .read(|grid| grid.floor(cell).ok_or_else(|| fail(WW_OFF_GRID, format_args!("cell {cell} has no floor"))))?;
        let (cost, tags) = floor.surface.map_or((0.0, 0), |surface| (surface.cost.get(), surface.tags));
        out_floor.write(WwFloorInfo { size: 0, position: floor.position.into(), cost, tags });
        Ok(())
    })
}

/// Lists the cells that a mover can stand in, by rising x, then y, then z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_floors(
    grid: WwGrid,
    mover: *const WwMover,
    out_cells: *mut WwCell,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let list = unsafe { pointers::list_out(out_cells, stride, capacity, out_count, "out_cells") }?;
        list.fill(grid.read(|grid| Ok(grid.floors(&mover)?))?.into_iter().map(WwCell::from))
    })
}
