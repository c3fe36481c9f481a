//! Building a level from text, arrays, blocks or triangles.

use libc::c_char;

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwCell, WwVec3, surface_or_wall};
use crate::{BakeOptions, Block, FloorMap, Legend, Mesh};

/// What one character of a map means.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSymbol {
    /// A visible ASCII character.
    pub character: u32,
    /// Its floor's cost factor, or 0 for a wall.
    pub cost: f32,
    /// Its floor's tags.
    pub tags: u32,
    /// 1 if it is a pit instead, which nobody walks on, but which is seen and jumped across.
    pub is_pit: u32,
}

unsafe impl Plain for WwSymbol {}

/// How a map's text is read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwTextOptions {
    /// Set by `ww_text_options_init`.
    pub size: u32,
    /// The cell of the first character.
    pub first: WwCell,
    /// sizeof(WwSymbol).
    pub symbol_stride: u32,
    /// How many `symbols` there are.
    pub symbol_count: u32,
    /// Meanings to add to the defaults, or to put in their place.
    pub symbols: *const WwSymbol,
}

unsafe impl Plain for WwTextOptions {}

/// Fills a `WwTextOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_text_options_init(options: *mut WwTextOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

/// Lays a flat map from `length` bytes of UTF-8: rows of characters, or a Moving AI `.map`. `options` may be null.
/// `.` and `G` are ground, `#`, `@`, `O` and `T` are walls, and `_` is a pit. In plain rows `S` is swamp (cost factor 3)
/// and `W` is water (6). Under a Moving AI header `S` is ground, and nobody walks into `W`.
/// A ragged or truncated map, or an unknown character, gives `WW_BAD_TEXT` and a message with the line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_load_text(
    grid: WwGrid,
    text: *const c_char,
    length: u32,
    options: *const WwTextOptions,
) -> WwStatus {
    guard(|| {
        let options = unsafe { pointers::options_or_default(options, "options") }?;
        let text = crate::level::decode_text(unsafe { pointers::slice(text.cast::<u8>(), length, "text") }?)?;
        let meaning = |symbol: WwSymbol| {
            let character = char::from_u32(symbol.character).unwrap_or_default();
            Ok((character, surface_or_wall(symbol.cost, symbol.tags)?, flag(symbol.is_pit, "is_pit")?))
        };
        let symbols = unsafe {
            pointers::records(options.symbols, options.symbol_stride, options.symbol_count, "symbols", meaning)
        }?;
        let mut legend = Legend::default();
        for (symbol, surface, is_pit) in symbols {
            if is_pit { legend.set_pit(symbol) } else { legend.set(symbol, surface) }?;
        }
        grid.write(|grid| Ok(grid.load_text(text, options.first.into(), &legend)?))
    })
}

/// A rectangle of floors. Each array has width × depth entries, row by row along x, or is null.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFloorMap {
    /// Set by `ww_floor_map_init`.
    pub size: u32,
    /// The cell of the first entry.
    pub first: WwCell,
    /// Cells along x.
    pub width: u32,
    /// Cells along z.
    pub depth: u32,
    /// Each cell's cost factor, or 0 for a wall. Null for 1 throughout.
    pub costs: *const f32,
    /// Each floor's height above the bottom of `first`. With heights, the map replaces all the ground in its columns.
    pub heights: *const f32,
    /// Each floor's tags.
    pub tags: *const u32,
}

unsafe impl Plain for WwFloorMap {}

/// Fills a `WwFloorMap` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_floor_map_init(map: *mut WwFloorMap, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(map, size) })
}

/// Lays a flat map or a height map from arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_set_floors(grid: WwGrid, map: *const WwFloorMap) -> WwStatus {
    guard(|| {
        let WwFloorMap { first, width, depth, costs, heights, tags, .. } = unsafe { pointers::options(map, "map") }?;
        let cells = crate::level::map_rect(first.into(), width, depth)?.area() as u32;
        let costs = unsafe { pointers::maybe_slice(costs, cells, "costs") }?;
        let heights = unsafe { pointers::maybe_slice(heights, cells, "heights") }?;
        let tags = unsafe { pointers::maybe_slice(tags, cells, "tags") }?;
        grid.write(|grid| Ok(grid.set_floors(&FloorMap { first: first.into(), width, depth, costs, heights, tags })?))
    })
}

/// A solid cell, as a voxel world gives it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwBlock {
    /// The cell that is filled. Its top is the floor of the cell above.
    pub cell: WwCell,
    /// Its top's cost factor, or 0 if nobody may walk on it.
    pub cost: f32,
    /// Its top's tags.
    pub tags: u32,
}

unsafe impl Plain for WwBlock {}

/// Adds solid blocks. One with enough headroom above it carries a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_add_blocks(grid: WwGrid, blocks: *const WwBlock, stride: u32, count: u32) -> WwStatus {
    guard(|| {
        let block =
            |block: WwBlock| Ok(Block { cell: block.cell.into(), surface: surface_or_wall(block.cost, block.tags)? });
        let blocks = unsafe { pointers::records(blocks, stride, count, "blocks", block) }?;
        grid.write(|grid| Ok(grid.add_blocks(&blocks)?))
    })
}

/// Triangles in world space, such as a level's colliders.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwMesh {
    /// Set by `ww_mesh_init`.
    pub size: u32,
    /// How many `vertices` there are.
    pub vertex_count: u32,
    /// How many triangles there are.
    pub triangle_count: u32,
    /// 1 if (b - a) × (c - a) points into a solid rather than out of it, as with Godot's triangles.
    pub clockwise: u32,
    /// The corners.
    pub vertices: *const WwVec3,
    /// Three vertex numbers a triangle, or null if the vertices come three a triangle.
    pub indices: *const u32,
    /// Each triangle's cost factor, or 0 where it may not be walked on. Null for 1 throughout.
    pub costs: *const f32,
    /// Each triangle's tags, or null.
    pub tags: *const u32,
}

unsafe impl Plain for WwMesh {}

/// Fills a `WwMesh` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_mesh_init(mesh: *mut WwMesh, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(mesh, size) })
}

/// Gives whether it is clockwise too.
pub(super) unsafe fn read_mesh<'a>(mesh: *const WwMesh) -> Outcome<(Mesh<'a>, bool)> {
    let mesh = unsafe { pointers::options(mesh, "mesh") }?;
    let is_clockwise = flag(mesh.clockwise, "clockwise")?;
    let triangles = mesh.triangle_count;
    crate::check::at_most("triangles in one bake", triangles.into(), crate::limits::MAX_TRIANGLES)?;
    if mesh.indices.is_null() && mesh.vertex_count != 3 * triangles {
        return Err(super::status::invalid(format_args!(
            "without indices, {triangles} triangles need {} vertices, not {}",
            3 * triangles,
            mesh.vertex_count
        )));
    }
    let mesh = Mesh {
        vertices: unsafe { pointers::positions(mesh.vertices, mesh.vertex_count, "vertices") }?,
        indices: unsafe { pointers::maybe_slice(mesh.indices, 3 * triangles, "indices") }?,
        costs: unsafe { pointers::maybe_slice(mesh.costs, triangles, "costs") }?,
        tags: unsafe { pointers::maybe_slice(mesh.tags, triangles, "tags") }?,
    };
    Ok((mesh, is_clockwise))
}

/// How triangles become floors. The headroom is the grid's own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwBakeOptions {
    /// Set by `ww_bake_options_init`.
    pub size: u32,
    /// The steepest floor, in degrees. Default 50.
    pub max_slope: f32,
    /// A thin wall no taller than this is stepped over and makes no fence. Default 0.25.
    pub kerb_height: f32,
    /// 1 to bake only the box below again. With 0, the ground within the mesh's convex outline is replaced, but for
    /// storeys that lie wholly below it or clear above it.
    pub has_region: u32,
    /// One corner of the box.
    pub region_min: WwVec3,
    /// The opposite corner.
    pub region_max: WwVec3,
}

unsafe impl Plain for WwBakeOptions {}

/// Fills a `WwBakeOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_options_init(options: *mut WwBakeOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwBakeOptions {
    fn default() -> Self {
        let (BakeOptions { max_slope, kerb_height, .. }, corner) = (BakeOptions::default(), WwVec3::default());
        Self { size: 0, max_slope, kerb_height, has_region: 0, region_min: corner, region_max: corner }
    }
}

/// Makes floors and fences from triangles. Those without area are skipped, and features stay. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_bake(grid: WwGrid, mesh: *const WwMesh, options: *const WwBakeOptions) -> WwStatus {
    guard(|| {
        let (mesh, clockwise) = unsafe { read_mesh(mesh) }?;
        let options = unsafe { pointers::options_or_default(options, "options") }?;
        let options = BakeOptions {
            max_slope: options.max_slope,
            kerb_height: options.kerb_height,
            clockwise,
            region: flag(options.has_region, "has_region")?
                .then(|| [options.region_min.into(), options.region_max.into()]),
        };
        grid.write(|grid| Ok(grid.bake(&mesh, &options)?))
    })
}
