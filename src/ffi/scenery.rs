//! The shapes that a level is baked from.

use super::build::{WwMesh, read_mesh};
use super::handles::Handle;
use super::pointers::{self, Plain, choice, flag};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwVec2, WwVec3, surface_or_wall};
use super::{WwGrid, WwPair};
use crate::memory::TryGrow;
use crate::{Collider, Error, Geometry, HeightMap, Navmesh, Role, Scenery, Transform, Vec3};

/// Colliders to bake a level from. It belongs to no grid, and keeps copies of what it is given.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwScenery {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwScenery {
    type Object = Scenery;
    const NAME: &'static str = "scenery";

    fn id(self) -> u64 {
        self.id
    }
}

/// It is in the way, and its top is ground where that is gentle enough. A 2D shape seen from above is a wall.
pub const WW_ROLE_SOLID: u32 = 0;
/// As a solid, except that a 2D shape seen from above is ground.
pub const WW_ROLE_FLOOR: u32 = 1;
/// Its top is ground, and it is passed through from below and from the side.
pub const WW_ROLE_ONE_WAY: u32 = 2;
/// It can be climbed, up the middle of its bounds, and is in nobody's way.
pub const WW_ROLE_LADDER: u32 = 3;

/// Where a shape is, and what it is to those who move. Wherever a call takes one, null stands for the defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwColliderOptions {
    /// Set by `ww_collider_options_init`.
    pub size: u32,
    /// Where the shape's own origin is in the world.
    pub origin: WwVec3,
    /// Where one unit along its x axis points in the world. The axes may turn, stretch or mirror it.
    pub x_axis: WwVec3,
    /// The same for y, which is up.
    pub y_axis: WwVec3,
    /// The same for z.
    pub z_axis: WwVec3,
    /// A `WW_ROLE_` value. Default `WW_ROLE_SOLID`.
    pub role: u32,
    /// Its top's cost factor, or 0 if nobody may walk on it. Default 1.
    pub cost: f32,
    /// Its top's tags.
    pub tags: u32,
}

unsafe impl Plain for WwColliderOptions {}

/// Fills a `WwColliderOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_collider_options_init(options: *mut WwColliderOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwColliderOptions {
    fn default() -> Self {
        let [x_axis, y_axis, z_axis] = Vec3::AXES.map(WwVec3::from);
        Self { size: 0, origin: WwVec3::default(), x_axis, y_axis, z_axis, role: WW_ROLE_SOLID, cost: 1.0, tags: 0 }
    }
}

unsafe fn add(scenery: WwScenery, geometry: Geometry, options: *const WwColliderOptions) -> Outcome {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    let [origin, x_axis, y_axis, z_axis] =
        [options.origin, options.x_axis, options.y_axis, options.z_axis].map(Vec3::from);
    let collider = Collider {
        geometry,
        transform: Transform { x_axis, y_axis, z_axis, origin },
        role: choice(options.role, "role", &[Role::Solid, Role::Floor, Role::OneWay, Role::Ladder])?,
        surface: surface_or_wall(options.cost, options.tags)?,
    };
    scenery.write(|scenery| Ok(scenery.add(collider)?))
}

/// Makes empty scenery.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_create(out_scenery: *mut WwScenery) -> WwStatus {
    guard(|| {
        let out_scenery = unsafe { pointers::out(out_scenery, "out_scenery") }?;
        out_scenery.write(WwScenery { id: WwScenery::register(Scenery::new())? });
        Ok(())
    })
}

/// Frees scenery. Bakes that have begun go on.
#[unsafe(no_mangle)]
pub extern "C" fn ww_scenery_destroy(scenery: WwScenery) -> WwStatus {
    guard(|| scenery.destroy())
}

/// Counts its colliders. An error names a collider by how many there were before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_get_collider_count(scenery: WwScenery, out_colliders: *mut u32) -> WwStatus {
    guard(|| {
        let out_colliders = unsafe { pointers::out(out_colliders, "out_colliders") }?;
        out_colliders.write(scenery.read(|scenery| Ok(scenery.collider_count()))? as u32);
        Ok(())
    })
}

/// Adds a box about its origin, with sides of these lengths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_box(
    scenery: WwScenery,
    extent: WwVec3,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Box(extent.into()), options) })
}

/// Adds a sphere about its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_sphere(
    scenery: WwScenery,
    radius: f32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Sphere(radius), options) })
}

/// Adds a capsule about its origin, `height` from tip to tip along its y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_capsule(
    scenery: WwScenery,
    radius: f32,
    height: f32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Capsule { radius, height }, options) })
}

/// Adds a cylinder about its origin, `height` from end to end along its y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_cylinder(
    scenery: WwScenery,
    radius: f32,
    height: f32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Cylinder { radius, height }, options) })
}

/// Adds the convex hull of up to 4096 vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_hull(
    scenery: WwScenery,
    vertices: *const WwVec3,
    vertex_count: u32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Hull(pointers::positions(vertices, vertex_count, "vertices")?), options) })
}

/// Adds triangles around solids or, if `is_two_sided`, triangles that count from both sides and have no thickness.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_mesh(
    scenery: WwScenery,
    mesh: *const WwMesh,
    is_two_sided: u32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| {
        let (mesh, is_clockwise) = unsafe { read_mesh(mesh) }?;
        let geometry = match (flag(is_two_sided, "is_two_sided")?, is_clockwise) {
            (true, _) => Geometry::TwoSidedTriangles(mesh),
            (false, true) => Geometry::ClockwiseTriangles(mesh),
            (false, false) => Geometry::Triangles(mesh),
        };
        unsafe { add(scenery, geometry, options) }
    })
}

/// Adds a terrain: rows of `width` heights along x, one unit apart, the first at its origin. The triangles around a height
/// that is NaN are left out. `holes` is empty, or says for each square between four heights whether it is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_height_map(
    scenery: WwScenery,
    width: u32,
    heights: *const f32,
    height_count: u32,
    holes: *const u8,
    hole_count: u32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| {
        let heights = unsafe { pointers::slice(heights, height_count, "heights") }?;
        let mut are_holes = Vec::new();
        are_holes.make_room(hole_count as usize)?;
        are_holes.extend(unsafe { pointers::slice(holes, hole_count, "holes") }?.iter().map(|&hole| hole != 0));
        let map = HeightMap { width, heights, holes: (hole_count > 0).then_some(&are_holes[..]) };
        unsafe { add(scenery, Geometry::HeightMap(map), options) }
    })
}

/// Adds a navmesh's convex polygons as ground. `indices` go round each in turn, and `corner_counts` is empty if all are
/// triangles. `inset` is how far its edges keep from the walls already: the radius that it was baked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_navmesh(
    scenery: WwScenery,
    vertices: *const WwVec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    corner_counts: *const u32,
    polygon_count: u32,
    inset: f32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| {
        let corner_counts = unsafe { pointers::slice(corner_counts, polygon_count, "corner_counts") }?;
        let navmesh = Navmesh {
            vertices: unsafe { pointers::positions(vertices, vertex_count, "vertices") }?,
            indices: unsafe { pointers::slice(indices, index_count, "indices") }?,
            corner_counts: (polygon_count > 0).then_some(corner_counts),
            inset,
        };
        unsafe { add(scenery, Geometry::Navmesh(navmesh), options) }
    })
}

/// Adds a 2D polygon, convex or not, that does not cross itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_polygon(
    scenery: WwScenery,
    corners: *const WwVec2,
    corner_count: u32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe {
        add(scenery, Geometry::Polygon(pointers::flat_positions(corners, corner_count, "corners")?), options)
    })
}

/// Adds a 2D circle about its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_circle(
    scenery: WwScenery,
    radius: f32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Circle(radius), options) })
}

/// Adds a 2D segment with round ends. `radius` is half its width, and may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_add_segment(
    scenery: WwScenery,
    from: WwVec2,
    to: WwVec2,
    radius: f32,
    options: *const WwColliderOptions,
) -> WwStatus {
    guard(|| unsafe { add(scenery, Geometry::Segment { from: from.into(), to: to.into(), radius }, options) })
}

impl WwScenery {
    /// For a call with two, which may be the same, so that only one is locked at a time.
    pub(super) fn copy(self) -> Outcome<Scenery> {
        let mut copy = Scenery::new();
        self.read(|scenery| Ok(copy.append(scenery)?)).map(|()| copy)
    }
}

/// Adds the colliders of another scenery, whose data it then shares.
#[unsafe(no_mangle)]
pub extern "C" fn ww_scenery_append(scenery: WwScenery, other: WwScenery) -> WwStatus {
    guard(|| other.copy().and_then(|other| scenery.write(|scenery| Ok(scenery.append(&other)?))))
}

/// The least and the greatest corner of a box that holds all of it. The grid says which way 2D shapes lie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_get_bounds(scenery: WwScenery, grid: WwGrid, out_corners: *mut WwPair) -> WwStatus {
    guard(|| {
        let out_corners = unsafe { pointers::out(out_corners, "out_corners") }?;
        let bounds = scenery.read(|scenery| grid.read(|grid| Ok(scenery.bounds(grid))))?;
        let [from, to] = bounds.ok_or(Error::NotReady("the scenery has no colliders"))?.map(WwVec3::from);
        out_corners.write(WwPair { from, to });
        Ok(())
    })
}

/// A hash of its colliders as they lie on a grid, whatever their order. Keep it with a saved bake, to tell whether the level
/// has changed since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_scenery_checksum(scenery: WwScenery, grid: WwGrid, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(scenery.read(|scenery| grid.read(|grid| Ok(scenery.checksum(grid))))?);
        Ok(())
    })
}
