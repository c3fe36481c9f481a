// Wendway: navigation for games. MIT OR Apache-2.0.
// Generated from src/ffi by `cargo xtask header`; docs/c-api.md has more on these conventions.
//
// Statuses   Every fallible call returns a WwStatus. On anything but WW_OK it has changed nothing, and
//            ww_last_message() names the cause. Be ready for statuses and kinds that this header does not list.
// Handles    Small structs passed by value; zero is null. A stale or wrong one is an error, never a crash.
//            Destroy each once, in any order.
// Options    A struct that starts with `size` is filled by its _init function first: ww_mover_init(&m, sizeof m).
//            An output struct that starts with `size` needs only that set. The library keeps no pointer of yours.
// Lists      Arrays of records come with a stride, sizeof one record. A call that fills one sets *out_count to the
//            number there are, and gives WW_BUFFER_TOO_SMALL if they do not fit. A null array asks for the count alone.
// Units      Lengths are world units, times are seconds, and Y is up. A 2D game's (x, y) is (x, z).
// Threads    Any call may come from any thread. Queries on a grid run in parallel, and an edit waits for them.
//
// Contents
//   Statuses and values
//   Grids                     ww_grid_
//   Routes                    ww_route_
//   Distance fields           ww_field_
//   Followers                 ww_follower_
//   Scenery                   ww_scenery_
//   Workers                   ww_workers_
//   Bake jobs                 ww_bake_job_
//   Region jobs               ww_region_job_
//   Swarms                    ww_swarm_
//   Pawns                     ww_pawns_
//   Rooms                     ww_rooms_
//   Deliveries and quotes     ww_deliveries_  ww_quote_
//   Desire paths              ww_desire_
//   Graphs                    ww_graph_
//   Walkers                   ww_walkers_
//   Convoys and plans         ww_plan_  ww_convoys_
//   Convoy jobs               ww_convoy_job_
//   Audits                    ww_audit_
//   Snapshots                 ww_snapshot_

#ifndef WENDWAY_H
#define WENDWAY_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// =====================================================================================================================
// Statuses and values
// =====================================================================================================================

// The outcome of a call: `WW_OK`, or one of the statuses after it.
typedef int32_t WwStatus;

// The call did what was asked.
#define WW_OK 0

// The question was sound, and the answer is that there is no way.
#define WW_NO_ROUTE 1

// An argument is null, not finite, out of range or at odds with another.
#define WW_INVALID_ARGUMENT 2

// A handle is zero, destroyed or of another type.
#define WW_INVALID_HANDLE 3

// An id was never given out, or its owner was removed.
#define WW_UNKNOWN_ID 4

// A position or cell is not on the grid.
#define WW_OFF_GRID 5

// A stated limit would be passed.
#define WW_LIMIT_EXCEEDED 6

// A map's text cannot be read.
#define WW_BAD_TEXT 7

// The array is too short. `*out_count` says how many records there are.
#define WW_BUFFER_TOO_SMALL 8

// There is nothing to read or advance yet.
#define WW_NOT_READY 9

// The system refused an allocation.
#define WW_OUT_OF_MEMORY 10

// The grid or graph that the object works on has been destroyed.
#define WW_OWNER_DESTROYED 11

// A bug in the library. The objects of that call can only be destroyed; all others are unharmed.
#define WW_INTERNAL_ERROR 12

// The bytes are cut short, damaged, of another kind or from a newer library, or do not go with the grid or graph.
#define WW_BAD_SAVE 13

// The version of this header: major × 10,000 + minor × 100 + patch.
#define WW_VERSION 200

// The library's version, in the form of `WW_VERSION`. It must be at least the header's.
uint32_t ww_version(void);

// Libraries with the same number give the same bits from the same calls. Keep it with a replay.
uint32_t ww_simulation_version(void);

// Why this thread's last failed call failed, in UTF-8. Never null; good until its next failed call.
const char *ww_last_message(void);

// ---- The small values that many calls share -------------------------------------------------------------------------

// Names a feature, group or agent within its owner. Never 0, never reused, and below 2^63.
typedef uint64_t WwId;

// A budget that finishes any job. Budgets count work, at about one unit for each floor looked at.
#define WW_UNLIMITED 18446744073709551615ull

// A position or a direction in world space.
typedef struct WwVec3 {
    float x;
    float y;
    float z;
} WwVec3;

// A point of a 2D shape: (x, z) on a grid that is seen from above, and (x, y) on one that is seen from the side.
typedef struct WwVec2 {
    float x;
    float y;
} WwVec2;

// A cell of a grid. A flat map has y = 0.
typedef struct WwCell {
    int32_t x;
    int32_t y;
    int32_t z;
} WwCell;

// Who is travelling. Wherever a call takes one, null stands for the defaults.
typedef struct WwMover {
    // Set by `ww_mover_init`.
    uint32_t size;
    // World units a second on plain ground. Default 1.
    float speed;
    // The side of its square body, from 1 (the default) to 16 cells.
    uint32_t size_in_cells;
    // It keeps off floors and helper edges that have any of these tags.
    uint32_t barred_tags;
    // It passes fences that have any of these tags, and pays the tag costs that name any.
    uint32_t key_tags;
    // The number of one of its grid's bodies, which it has in place of a square of cells. On a grid that was made
    // for bodies, the default of 0 stands for the first.
    uint32_t body;
} WwMover;

// Fills a mover with the defaults.
WwStatus ww_mover_init(struct WwMover *mover, uint32_t size);

// ---- How much memory the object behind a handle holds ---------------------------------------------------------------

// About how many bytes an object holds, for a host with a garbage collector. `id` is that of a handle of any type.
WwStatus ww_object_bytes(uint64_t id, uint64_t *out_bytes);

// =====================================================================================================================
// Grids
// =====================================================================================================================

// The floors that a mover can stand on, and everything that joins or parts them.
typedef struct WwGrid {
    // Opaque; 0 is null.
    uint64_t id;
} WwGrid;

// Four neighbours only.
#define WW_DIAGONALS_NEVER 0

// Diagonal steps only past two open sides, so that no corner is cut.
#define WW_DIAGONALS_BOTH_SIDES_OPEN 1

// Diagonal steps past at least one open side.
#define WW_DIAGONALS_ONE_SIDE_OPEN 2

// Diagonal steps even between two walls that meet at a corner.
#define WW_DIAGONALS_ALWAYS 3

// Squares.
#define WW_HEXAGONS_NONE 0

// Pointy, with the odd rows half a cell toward +x.
#define WW_HEXAGONS_ODD_ROWS 1

// Pointy, with the odd rows half a cell toward -x.
#define WW_HEXAGONS_EVEN_ROWS 2

// Pointy, in axial coordinates: each row is half a cell further toward +x.
#define WW_HEXAGONS_AXIAL_ROWS 3

// Flat, with the odd columns half a cell toward +z.
#define WW_HEXAGONS_ODD_COLUMNS 4

// Flat, with the odd columns half a cell toward -z.
#define WW_HEXAGONS_EVEN_COLUMNS 5

// Flat, in axial coordinates: each column is half a cell further toward +z.
#define WW_HEXAGONS_AXIAL_COLUMNS 6

// What is fixed when a grid is made.
typedef struct WwGridOptions {
    // Set by `ww_grid_options_init`.
    uint32_t size;
    // The world position of the least corner of cell (0, 0, 0).
    struct WwVec3 origin;
    // Default (1, 1, 1). No side may be over 100 times another.
    struct WwVec3 cell_size;
    // A `WW_DIAGONALS_` value. Default `WW_DIAGONALS_BOTH_SIDES_OPEN`.
    uint32_t diagonals;
    // 1 if a diagonal step is no longer than a straight one, as in most roguelikes.
    uint32_t diagonal_counts_as_straight;
    // The tallest step up. Default 1.
    float jump_height;
    // The tallest step down. Default 1.
    float drop_height;
    // The free height that a mover needs above a floor. Default 1.
    float headroom;
    // How far up or down a position may move to land on a floor. Default 1.
    float snap_height;
    // How far sideways a position may move to land on a floor. Default 0.25.
    float snap_sideways;
    // A `WW_HEXAGONS_` value. With hexagons, the cell size's x and z are both the distance between two neighbours' middles.
    uint32_t hexagons;
} WwGridOptions;

// Fills a `WwGridOptions` with the defaults.
WwStatus ww_grid_options_init(struct WwGridOptions *options, uint32_t size);

// Makes an empty grid. `options` may be null.
WwStatus ww_grid_create(const struct WwGridOptions *options, struct WwGrid *out_grid);

// Frees a grid. Objects that work on it give `WW_OWNER_DESTROYED` from then on, and still need destroying.
WwStatus ww_grid_destroy(struct WwGrid grid);

// Builds the indexes that speed up a mover's queries, or sharpens them after edits. They are those of its own style of
// route, and of any other that the game has asked for.
// No answer depends on it, and no query waits for it. Call it with a few thousand units in spare time.
// `out_done`, which may be null, is set to 1 when nothing is left to do.
WwStatus ww_grid_prepare(struct WwGrid grid, const struct WwMover *mover, uint64_t budget, uint32_t *out_done);

// Spends a budget on preparing for a mover, and another on one that a follower or a swarm has stepped with lately. Call it
// in every frame, and those take turns.
WwStatus ww_grid_keep_prepared(struct WwGrid grid,
                               const struct WwMover *mover,
                               uint64_t budget);

// Where a grid lies in the world.
typedef struct WwGridPose {
    // The world direction of its x axis.
    struct WwVec3 x_axis;
    // That of its y axis.
    struct WwVec3 y_axis;
    // That of its z axis.
    struct WwVec3 z_axis;
    // The world position of the least corner of cell (0, 0, 0).
    struct WwVec3 origin;
} WwGridPose;

// Reads where a grid lies, as `ww_grid_set_transform` has last put it, into a record of `size` bytes.
WwStatus ww_grid_get_pose(struct WwGrid grid, struct WwGridPose *out_pose, uint32_t size);

// Says how many bytes a grid may keep of the links of single floors, which it works out where they are read. The limit
// is 64 MiB at first, and is not saved. No answer depends on it.
WwStatus ww_grid_set_cache_limit(struct WwGrid grid, uint64_t bytes);

// Moves, turns or skews a grid: each axis says where one unit along that axis of the grid points in the world.
// Features and agents keep their places on it, and travel times do not change.
WwStatus ww_grid_set_transform(struct WwGrid grid,
                               struct WwVec3 x_axis,
                               struct WwVec3 y_axis,
                               struct WwVec3 z_axis,
                               struct WwVec3 origin);

// How large a grid is.
typedef struct WwGridInfo {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // How many combinations of mover size and tags have links.
    uint32_t class_count;
    // The least cell that has ever been part of it.
    struct WwCell min;
    // The greatest; less than `min` while it is empty.
    struct WwCell max;
    // The floors that are not blocked.
    uint64_t floor_count;
    // Helper edges, fences, extra floors and areas.
    uint64_t feature_count;
    // Rises with every edit.
    uint64_t revision;
    // Memory for the level itself.
    uint64_t level_bytes;
    // Memory for the links and indexes of all classes.
    uint64_t index_bytes;
    // Working memory kept for queries.
    uint64_t search_bytes;
    // The size of a cell.
    struct WwVec3 cell_size;
    // How many bodies it has.
    uint32_t body_count;
    // 1 if it was laid out as a platformer's.
    uint32_t is_side_view;
    // Always 0.
    uint32_t reserved;
} WwGridInfo;

// Counts a grid's floors and memory.
WwStatus ww_grid_get_info(struct WwGrid grid, struct WwGridInfo *out_info);

// A hash of everything that affects a grid's answers. Two games that differ here have gone out of step.
WwStatus ww_grid_checksum(struct WwGrid grid, uint64_t *out_checksum);

// The cell that holds a position, whether or not it has a floor.
WwStatus ww_grid_cell_at(struct WwGrid grid, struct WwVec3 position, struct WwCell *out_cell);

// The middle of a cell's floor, at its true height; the middle of the cell's bottom if it has none.
WwStatus ww_grid_position_of(struct WwGrid grid, struct WwCell cell, struct WwVec3 *out_position);

// A position, moved onto a floor.
typedef struct WwSnap {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // The floor's cell.
    struct WwCell cell;
    // The point of the floor that is nearest to the position.
    struct WwVec3 position;
    // How far the position moved.
    float distance;
} WwSnap;

// Moves a position onto the nearest floor within the snap tolerance, or gives `WW_OFF_GRID`.
WwStatus ww_grid_snap(struct WwGrid grid, struct WwVec3 position, struct WwSnap *out_snap);

// One floor, with blockers and cost areas applied.
typedef struct WwFloorInfo {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // Its middle, at its true height.
    struct WwVec3 position;
    // Its cost factor, or 0 under a blocker.
    float cost;
    // Its tags.
    uint32_t tags;
} WwFloorInfo;

// Describes a cell's floor, or gives `WW_OFF_GRID` if it has none.
WwStatus ww_grid_get_floor(struct WwGrid grid, struct WwCell cell, struct WwFloorInfo *out_floor);

// Lists the cells that a mover can stand in, by rising x, then y, then z.
WwStatus ww_grid_list_floors(struct WwGrid grid,
                             const struct WwMover *mover,
                             struct WwCell *out_cells,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// ---- Bodies, and the grids that suit them ---------------------------------------------------------------------------

// An upright cylinder that walks, and perhaps jumps. Lengths are world units, and the defaults a person's in metres.
typedef struct WwBody {
    // Set by `ww_body_init`.
    uint32_t size;
    // Its middle keeps this far from walls and drops. Default 0.4.
    float radius;
    // The free height that it needs. Default 1.8.
    float height;
    // The tallest step that it walks up or down. Default 0.3.
    float step_height;
    // The steepest ground that it walks on, in degrees. Default 45.
    float max_slope;
    // How high its feet get in a full jump. With the default, 0, it cannot jump.
    float jump_height;
    // The longest safe drop, from floor to floor. With the default, 0, it never leaps down.
    float drop_height;
    // Its greatest speed over the ground in a leap. Default 5.
    float run_speed;
    // How quickly it gathers speed in a fall. Default 9.8.
    float gravity;
    // Its speed on a ladder. With the default, 0, it cannot climb.
    float climb_speed;
    // 1 if it can let itself fall through a one-way platform, by no more than `drop_height`.
    uint32_t drops_through;
} WwBody;

// Fills a `WwBody` with the defaults.
WwStatus ww_body_init(struct WwBody *body, uint32_t size);

// How a grid for bodies is laid out.
typedef struct WwLayout {
    // Set by `ww_layout_init`.
    uint32_t size;
    // The world position of the least corner of cell (0, 0, 0). Seen from the side, its z is that of the play.
    struct WwVec3 origin;
    // The side of a cell. With the default, 0, it is half the least radius.
    float cell_size;
    // 1 if the level is a platformer's: one row of columns along x, with y up.
    uint32_t side_view;
} WwLayout;

// Fills a `WwLayout` with the defaults.
WwStatus ww_layout_init(struct WwLayout *layout, uint32_t size);

// Makes an empty grid whose cells and limits suit these bodies, which get the numbers from 1 up. A mover has the first
// of them, unless it names another as its `body`. `layout` may be null.
WwStatus ww_grid_create_for_bodies(const struct WwBody *bodies,
                                   uint32_t stride,
                                   uint32_t count,
                                   const struct WwLayout *layout,
                                   struct WwGrid *out_grid);

// Adds a body to those that use a grid, and gives its number. It walks on no ground that is steeper than the level was
// baked for.
WwStatus ww_grid_add_body(struct WwGrid grid, const struct WwBody *body, uint32_t *out_number);

// Reads the body with this number. Set `out_body->size` first.
WwStatus ww_grid_get_body(struct WwGrid grid, uint32_t number, struct WwBody *out_body);

// On foot.
#define WW_GAIT_WALK 0

// By a jump.
#define WW_GAIT_JUMP 1

// By running off a ledge.
#define WW_GAIT_DROP 2

// By a helper edge.
#define WW_GAIT_RIDE 3

// By a ladder.
#define WW_GAIT_CLIMB 4

// By falling through the one-way platform that the point before is on.
#define WW_GAIT_DROP_THROUGH 5

// ---- Building a level from text, arrays, blocks or triangles --------------------------------------------------------

// What one character of a map means.
typedef struct WwSymbol {
    // A visible ASCII character.
    uint32_t character;
    // Its floor's cost factor, or 0 for a wall.
    float cost;
    // Its floor's tags.
    uint32_t tags;
    // 1 if it is a pit instead, which nobody walks on, but which is seen and jumped across.
    uint32_t is_pit;
} WwSymbol;

// How a map's text is read.
typedef struct WwTextOptions {
    // Set by `ww_text_options_init`.
    uint32_t size;
    // The cell of the first character.
    struct WwCell first;
    // sizeof(WwSymbol).
    uint32_t symbol_stride;
    // How many `symbols` there are.
    uint32_t symbol_count;
    // Meanings to add to the defaults, or to put in their place.
    const struct WwSymbol *symbols;
} WwTextOptions;

// Fills a `WwTextOptions` with the defaults.
WwStatus ww_text_options_init(struct WwTextOptions *options, uint32_t size);

// Lays a flat map from `length` bytes of UTF-8: rows of characters, or a Moving AI `.map`. `options` may be null.
// `.` and `G` are ground, `#`, `@`, `O` and `T` are walls, and `_` is a pit. In plain rows `S` is swamp (cost factor 3)
// and `W` is water (6). Under a Moving AI header `S` is ground, and nobody walks into `W`.
// A ragged or truncated map, or an unknown character, gives `WW_BAD_TEXT` and a message with the line.
WwStatus ww_grid_load_text(struct WwGrid grid, const char *text, uint32_t length, const struct WwTextOptions *options);

// A rectangle of floors. Each array has width × depth entries, row by row along x, or is null.
typedef struct WwFloorMap {
    // Set by `ww_floor_map_init`.
    uint32_t size;
    // The cell of the first entry.
    struct WwCell first;
    // Cells along x.
    uint32_t width;
    // Cells along z.
    uint32_t depth;
    // Each cell's cost factor, or 0 for a wall. Null for 1 throughout.
    const float *costs;
    // Each floor's height above the bottom of `first`. With heights, the map replaces all the ground in its columns.
    const float *heights;
    // Each floor's tags.
    const uint32_t *tags;
} WwFloorMap;

// Fills a `WwFloorMap` with the defaults.
WwStatus ww_floor_map_init(struct WwFloorMap *map, uint32_t size);

// Lays a flat map or a height map from arrays.
WwStatus ww_grid_set_floors(struct WwGrid grid, const struct WwFloorMap *map);

// A solid cell, as a voxel world gives it.
typedef struct WwBlock {
    // The cell that is filled. Its top is the floor of the cell above.
    struct WwCell cell;
    // Its top's cost factor, or 0 if nobody may walk on it.
    float cost;
    // Its top's tags.
    uint32_t tags;
} WwBlock;

// Adds solid blocks. One with enough headroom above it carries a floor.
WwStatus ww_grid_add_blocks(struct WwGrid grid, const struct WwBlock *blocks, uint32_t stride, uint32_t count);

// Triangles in world space, such as a level's colliders.
typedef struct WwMesh {
    // Set by `ww_mesh_init`.
    uint32_t size;
    // How many `vertices` there are.
    uint32_t vertex_count;
    // How many triangles there are.
    uint32_t triangle_count;
    // 1 if (b - a) × (c - a) points into a solid rather than out of it, as with Godot's triangles.
    uint32_t clockwise;
    // The corners.
    const struct WwVec3 *vertices;
    // Three vertex numbers a triangle, or null if the vertices come three a triangle.
    const uint32_t *indices;
    // Each triangle's cost factor, or 0 where it may not be walked on. Null for 1 throughout.
    const float *costs;
    // Each triangle's tags, or null.
    const uint32_t *tags;
} WwMesh;

// Fills a `WwMesh` with the defaults.
WwStatus ww_mesh_init(struct WwMesh *mesh, uint32_t size);

// How triangles become floors. The headroom is the grid's own.
typedef struct WwBakeOptions {
    // Set by `ww_bake_options_init`.
    uint32_t size;
    // The steepest floor, in degrees. Default 50.
    float max_slope;
    // A thin wall no taller than this is stepped over and makes no fence. Default 0.25.
    float kerb_height;
    // 1 to bake only the box below again. With 0, the ground within the mesh's convex outline is replaced, but for
    // storeys that lie wholly below it or clear above it.
    uint32_t has_region;
    // One corner of the box.
    struct WwVec3 region_min;
    // The opposite corner.
    struct WwVec3 region_max;
} WwBakeOptions;

// Fills a `WwBakeOptions` with the defaults.
WwStatus ww_bake_options_init(struct WwBakeOptions *options, uint32_t size);

// Makes floors and fences from triangles. Those without area are skipped, and features stay. `options` may be null.
WwStatus ww_grid_bake(struct WwGrid grid, const struct WwMesh *mesh, const struct WwBakeOptions *options);

// ---- The descriptions of helper edges, fences, extra floors and areas -----------------------------------------------

// The price is a time, whatever the mover's speed, as for a lift.
#define WW_PRICE_SECONDS 0

// The price is a factor on the time that walking the straight line would take, as for a trampoline.
#define WW_PRICE_WALKING_FACTOR 1

// A connection between any two floors: a lift, ladder, trampoline or teleporter.
typedef struct WwHelperEdge {
    // Set by `ww_helper_edge_init`.
    uint32_t size;
    // Where it starts, snapped to a floor.
    struct WwVec3 from;
    // Where it ends, snapped to a floor.
    struct WwVec3 to;
    // A `WW_PRICE_` value. Default `WW_PRICE_SECONDS`.
    uint32_t price_unit;
    // What it takes to use, in that unit. Default 1.
    double price;
    // The game's own value.
    uint64_t user_data;
    // 1 if it also leads back. Default 0.
    uint32_t two_way;
    // 0 switches it off. Default 1.
    uint32_t enabled;
    // The tags that a mover may be barred from.
    uint32_t tags;
    // How many of a swarm's agents can be on it at once. Default 0, which is any number.
    uint32_t capacity;
    // An extra floor that is a vehicle and serves it, or 0. A character then waits at the start, boards when that is there,
    // rides, and steps off at the end. The price is the time of the ride.
    WwId vehicle;
    // The seconds from one of the vehicle's calls at an end to the next, or 0 if it has no timetable. The mean wait counts
    // in routes and quotes.
    double period;
    // The seconds that the vehicle stays.
    double stay;
    // The upward speed of a trampoline or a catapult, or 0. The time of the flight then takes the place of the price.
    float launch_speed;
    // What pulls a launched mover down. Default 9.8.
    float gravity;
} WwHelperEdge;

// Fills a `WwHelperEdge` with the defaults.
WwStatus ww_helper_edge_init(struct WwHelperEdge *edge, uint32_t size);

// On the side that `from_cell` and `to_cell` share. One-way, it stops steps from the first to the second.
#define WW_FENCE_BETWEEN_CELLS 0

// On the cell side nearest to `from`. One-way, it stops steps out of that position's cell.
#define WW_FENCE_AT_POSITION 1

// On the cell sides that follow the segment `from` to `to`. One-way and running toward +z, it stops steps toward +x.
#define WW_FENCE_ALONG_SEGMENT 2

// A forbidden connection: it cuts the step between floors that both stay walkable.
typedef struct WwFence {
    // Set by `ww_fence_init`.
    uint32_t size;
    // A `WW_FENCE_` value, which says which of the next four fields count.
    uint32_t place;
    // The cell on one hand.
    struct WwCell from_cell;
    // The cell on the other.
    struct WwCell to_cell;
    // The position, or the segment's start.
    struct WwVec3 from;
    // The segment's end.
    struct WwVec3 to;
    // 1 if it stops steps in one direction only.
    uint32_t one_way;
    // A mover that holds one of these tags as a key passes.
    uint32_t tags;
    // The game's own value.
    uint64_t user_data;
} WwFence;

// Fills a `WwFence` with the defaults.
WwStatus ww_fence_init(struct WwFence *fence, uint32_t size);

// A box of `extent`, turned by `yaw`.
#define WW_SHAPE_BOX 0

// An upright cylinder of `radius`, `extent.y` tall.
#define WW_SHAPE_CYLINDER 1

// An upright box or cylinder.
typedef struct WwShape {
    // A `WW_SHAPE_` value.
    uint32_t kind;
    // Its middle.
    struct WwVec3 center;
    // Its full size along the grid's axes, before it is turned. The height may be 0.
    struct WwVec3 extent;
    // Radians by which a box is turned about the grid's up axis, taking +z toward +x.
    float yaw;
    // A cylinder's radius.
    float radius;
} WwShape;

// Scaffolding, a roof or a platform: a solid whose top joins the grid as if it were terrain.
typedef struct WwExtraFloor {
    // Set by `ww_extra_floor_init`.
    uint32_t size;
    // The solid. It covers the cells whose centres it holds.
    struct WwShape shape;
    // Its top's cost factor. Default 1.
    float cost;
    // Its top's tags.
    uint32_t tags;
    // The game's own value.
    uint64_t user_data;
    // 1 if it is a lift or a ferry. That is no part of the ground, so moving it changes no route. Only the helper edges that
    // it serves lead over it.
    uint32_t is_vehicle;
    // Always 0.
    uint32_t reserved;
} WwExtraFloor;

// Fills a `WwExtraFloor` with the defaults.
WwStatus ww_extra_floor_init(struct WwExtraFloor *floor, uint32_t size);

// A blocker or a cost area. Areas stack, and removing one restores what was beneath it.
typedef struct WwArea {
    // Set by `ww_area_init`.
    uint32_t size;
    // It acts on every floor that this overlaps, from the floor up to the headroom.
    struct WwShape shape;
    // What those floors' cost factors are multiplied by, or 0 (the default) to block them.
    float cost;
    // The tags that they gain.
    uint32_t tags;
    // The game's own value.
    uint64_t user_data;
} WwArea;

// Fills a `WwArea` with the defaults.
WwStatus ww_area_init(struct WwArea *area, uint32_t size);

// ---- Changing a grid during play: one edit, a batch, or a preview ---------------------------------------------------

// Gives a cell a floor, or changes the one that it has. `lift` is how high in the cell it lies, from 0 up to 1.
WwStatus ww_grid_set_floor(struct WwGrid grid, struct WwCell cell, float lift, float cost, uint32_t tags);

// Takes a cell's floor away. If that is the top of a block, the block stays and cannot be walked on.
WwStatus ww_grid_remove_floor(struct WwGrid grid, struct WwCell cell);

// Fills a cell. Its top is the floor of the cell above, unless `cost` is 0.
WwStatus ww_grid_set_block(struct WwGrid grid, struct WwCell cell, float cost, uint32_t tags);

// Empties a cell of solid ground.
WwStatus ww_grid_remove_block(struct WwGrid grid, struct WwCell cell);

// Adds a helper edge, or gives `WW_OFF_GRID` if an end snaps to no floor. Here and below, `out_id` may be null.
WwStatus ww_grid_add_helper_edge(struct WwGrid grid, const struct WwHelperEdge *edge, WwId *out_id);

// Moves, reprices or switches a helper edge, which keeps its id.
WwStatus ww_grid_set_helper_edge(struct WwGrid grid, WwId id, const struct WwHelperEdge *edge);

// Reads a helper edge back as it was last given, so that one field of it can be changed.
WwStatus ww_grid_get_helper_edge(struct WwGrid grid, WwId id, struct WwHelperEdge *out_edge);

// Puts a fence between two floors that share a side. With `one_way` 1 it stops only steps from `from` to `to`.
WwStatus ww_grid_forbid_connection(struct WwGrid grid,
                                   struct WwCell from,
                                   struct WwCell to,
                                   uint32_t one_way,
                                   WwId *out_id);

// Adds a fence, or gives `WW_OFF_GRID` if no part of it stands by a floor.
WwStatus ww_grid_add_fence(struct WwGrid grid, const struct WwFence *fence, WwId *out_id);

// Moves or changes a fence, which keeps its id.
WwStatus ww_grid_set_fence(struct WwGrid grid, WwId id, const struct WwFence *fence);

// Adds an extra floor.
WwStatus ww_grid_add_extra_floor(struct WwGrid grid, const struct WwExtraFloor *floor, WwId *out_id);

// Moves or changes an extra floor, which keeps its id.
WwStatus ww_grid_set_extra_floor(struct WwGrid grid, WwId id, const struct WwExtraFloor *floor);

// Adds a blocker or a cost area.
WwStatus ww_grid_add_area(struct WwGrid grid, const struct WwArea *area, WwId *out_id);

// Moves or changes a blocker or a cost area, which keeps its id.
WwStatus ww_grid_set_area(struct WwGrid grid, WwId id, const struct WwArea *area);

// Removes a helper edge, fence, extra floor or area, and restores what was beneath it.
WwStatus ww_grid_remove_feature(struct WwGrid grid, WwId id);

// The game's own value of a helper edge, fence, extra floor or area.
WwStatus ww_grid_get_user_data(struct WwGrid grid, WwId id, uint64_t *out_user_data);

// As `ww_grid_set_floor`.
#define WW_EDIT_SET_FLOOR 0

// As `ww_grid_remove_floor`.
#define WW_EDIT_REMOVE_FLOOR 1

// As `ww_grid_set_block`.
#define WW_EDIT_SET_BLOCK 2

// As `ww_grid_remove_block`.
#define WW_EDIT_REMOVE_BLOCK 3

// `feature` is a `WwHelperEdge`, to add if `id` is 0 and otherwise to set.
#define WW_EDIT_HELPER_EDGE 4

// Likewise for a `WwFence`.
#define WW_EDIT_FENCE 5

// Likewise for a `WwExtraFloor`.
#define WW_EDIT_EXTRA_FLOOR 6

// Likewise for a `WwArea`.
#define WW_EDIT_AREA 7

// As `ww_grid_remove_feature`.
#define WW_EDIT_REMOVE_FEATURE 8

// One edit of a batch. Zero it, then set the fields that its kind uses.
typedef struct WwEdit {
    // A `WW_EDIT_` value.
    uint32_t kind;
    // The cell of a floor or a block.
    struct WwCell cell;
    // How high in its cell a floor lies.
    float lift;
    // A floor's or a block's cost factor.
    float cost;
    // Its tags.
    uint32_t tags;
    // Leave it 0.
    uint32_t reserved;
    // The feature to set or remove.
    WwId id;
    // Its description.
    const void *feature;
} WwEdit;

// Makes edits in order, each seeing those before it. If one is bad, none is made and the message names it.
// `out_ids`, which may be null, gets for each edit the id of its feature, or 0.
WwStatus ww_grid_apply_edits(struct WwGrid grid,
                             const struct WwEdit *edits,
                             uint32_t stride,
                             uint32_t count,
                             WwId *out_ids);

// The two ends of a trip.
typedef struct WwPair {
    // Where it starts.
    struct WwVec3 from;
    // Where it ends.
    struct WwVec3 to;
} WwPair;

// Would these edits cut these places off? Sets `out_reachable` to 1 for each pair that would still have a route and
// to 0 for the rest, and leaves the grid exactly as it was.
WwStatus ww_grid_preview_edits(struct WwGrid grid,
                               const struct WwEdit *edits,
                               uint32_t stride,
                               uint32_t edit_count,
                               const struct WwPair *pairs,
                               uint32_t pair_count,
                               const struct WwMover *mover,
                               uint32_t *out_reachable);

// ---- Blockers and fences that a swarm's agents may break ------------------------------------------------------------

// What it takes to break a blocker or a fence.
typedef struct WwBreakable {
    // Set by `ww_breakable_init`.
    uint32_t size;
    // 1 if it can be broken at all, which is the default.
    uint32_t is_breakable;
    // How long breaking it takes. Default 0.
    double seconds;
    // Movers whose `key_tags` have any of these leave it standing, as its builders would. Default none.
    uint32_t spared_by_tags;
    // Always 0.
    uint32_t reserved;
} WwBreakable;

// Fills a `WwBreakable` with the defaults.
WwStatus ww_breakable_init(struct WwBreakable *breakable, uint32_t size);

// Says what it takes to break a blocker or a fence. A swarm's agents then weigh that against the way round, and one that
// chooses it stops before it until the game removes it. To all else it stays a wall.
WwStatus ww_grid_set_breakable(struct WwGrid grid,
                               WwId id,
                               const struct WwBreakable *breakable);

// Reads what it takes to break a feature. Set `out_breakable->size` first.
WwStatus ww_grid_get_breakable(struct WwGrid grid, WwId id, struct WwBreakable *out_breakable);

// ---- What tagged ground costs the movers that hold certain keys -----------------------------------------------------

// Makes tagged floors and helper edges slower, quicker or less welcome for some movers: a boat is quick on water, a tank
// slow in woods, and a villager goes round fire. Where several apply, they multiply.
typedef struct WwTagCost {
    // It holds for movers whose `key_tags` have any of these.
    uint32_t key_tags;
    // It holds on floors and helper edges that have any of these tags.
    uint32_t ground_tags;
    // They take this many times as long to cross, from 0.001 to 10,000. Give 1 for no change.
    float factor;
    // In the choice of a route, their time counts this many times over. It changes no time. Give 1 for no dislike.
    float dislike;
} WwTagCost;

// Says what tagged ground costs the movers that hold certain keys, in place of all that was said before. Routes, fields,
// quotes and swarms take it as an edit of the ground with those tags.
WwStatus ww_grid_set_tag_costs(struct WwGrid grid,
                               const struct WwTagCost *costs,
                               uint32_t stride,
                               uint32_t count);

// Lists the tag costs, as they were last given.
WwStatus ww_grid_list_tag_costs(struct WwGrid grid,
                                struct WwTagCost *out_costs,
                                uint32_t stride,
                                uint32_t capacity,
                                uint32_t *out_count);

// ---- Questions that are answered in one call ------------------------------------------------------------------------

// The seconds that `mover` needs from `from` to `to`: along its straight line if it has a body, and else by cells.
// Gives `WW_NO_ROUTE` if there is no way, or an end lies in a wall, in the air or off the level.
WwStatus ww_grid_shortest_time(struct WwGrid grid,
                               struct WwVec3 from,
                               struct WwVec3 to,
                               const struct WwMover *mover,
                               double *out_seconds);

// One answer of a batch.
typedef struct WwTime {
    // How long the trip takes, if it has a route.
    double seconds;
    // `WW_OK` or `WW_NO_ROUTE`.
    WwStatus status;
    // Always 0.
    uint32_t reserved;
} WwTime;

// As `ww_grid_shortest_time` for `count` pairs. A pair without a route does not fail the call.
WwStatus ww_grid_shortest_times(struct WwGrid grid,
                                const struct WwPair *pairs,
                                uint32_t count,
                                const struct WwMover *mover,
                                struct WwTime *out_times);

// Which of many goals is reached soonest from `from`, in one search, or `WW_NO_ROUTE`. `out_seconds` may be null.
WwStatus ww_grid_nearest_goal(struct WwGrid grid,
                              struct WwVec3 from,
                              const struct WwVec3 *goals,
                              uint32_t count,
                              const struct WwMover *mover,
                              uint32_t *out_index,
                              double *out_seconds);

// From which of many starts `to` is reached soonest, in one search, or `WW_NO_ROUTE`. `out_seconds` may be null.
WwStatus ww_grid_nearest_start(struct WwGrid grid,
                               const struct WwVec3 *starts,
                               uint32_t count,
                               struct WwVec3 to,
                               const struct WwMover *mover,
                               uint32_t *out_index,
                               double *out_seconds);

// Sets `*out_reachable` to 1 if there is a route and to 0 if not. On a prepared grid this seldom needs a search.
WwStatus ww_grid_is_reachable(struct WwGrid grid,
                              struct WwVec3 from,
                              struct WwVec3 to,
                              const struct WwMover *mover,
                              uint32_t *out_reachable);

// Sets `*out_clear` to 1 if the straight line crosses only floors and steps that `mover` can take, and to 0 if a
// wall, fence, gap or ledge breaks it.
WwStatus ww_grid_line_of_sight(struct WwGrid grid,
                               struct WwVec3 from,
                               struct WwVec3 to,
                               const struct WwMover *mover,
                               uint32_t *out_clear);

// A place where three or more ways meet.
typedef struct WwJunction {
    // Its middle floor.
    struct WwCell cell;
    // Where that is in the world.
    struct WwVec3 position;
    // How many cells it is from the nearest wall.
    uint32_t radius;
    // The ways out that are no wider than the junction.
    uint32_t corridors;
    // The ways out that open into something wider.
    uint32_t rooms;
    // (corridors + 2 × rooms + √radius) / 4.
    float rating;
} WwJunction;

// Finds a grid's junctions, and lists them by rising x, then y, then z.
WwStatus ww_grid_list_junctions(struct WwGrid grid,
                                const struct WwMover *mover,
                                struct WwJunction *out_junctions,
                                uint32_t stride,
                                uint32_t capacity,
                                uint32_t *out_count);

// ---- Questions about the ground, one at a time or in bulk -----------------------------------------------------------

// One point of a batch.
typedef struct WwSpot {
    // Where the middle of the mover's body is, at the ground's height.
    struct WwVec3 position;
    // `WW_OK`, or `WW_NO_ROUTE` if there is no such point.
    WwStatus status;
} WwSpot;

// Whether a mover meets a wall, a fence or the edge of the ground, and where.
typedef struct WwHit {
    // 1 if it does. If not, the rest is 0.
    uint32_t is_hit;
    // Where the middle of its body is then.
    struct WwVec3 position;
    // A level direction of length 1, away from what it meets.
    struct WwVec3 normal;
    // How far that is in plan from where it stands.
    float distance;
    // `WW_OK`, or in a batch `WW_NO_ROUTE` if it has nowhere to stand.
    WwStatus status;
} WwHit;

// The nearest point that `mover` can stand on, however far. Gives `WW_NO_ROUTE` only if it can stand nowhere.
WwStatus ww_grid_nearest_point(struct WwGrid grid,
                               struct WwVec3 position,
                               const struct WwMover *mover,
                               struct WwVec3 *out_point);

// As `ww_grid_nearest_point` for `count` positions.
WwStatus ww_grid_nearest_points(struct WwGrid grid,
                                const struct WwVec3 *positions,
                                uint32_t count,
                                const struct WwMover *mover,
                                struct WwSpot *out_spots);

// The nearest point of those that `mover` can get to from `from`. Gives `WW_NO_ROUTE` if it cannot stand there.
WwStatus ww_grid_nearest_reachable_point(struct WwGrid grid,
                                         struct WwVec3 position,
                                         struct WwVec3 from,
                                         const struct WwMover *mover,
                                         struct WwVec3 *out_point);

// As `ww_grid_nearest_reachable_point` for `count` pairs, each of a start and a position.
WwStatus ww_grid_nearest_reachable_points(struct WwGrid grid,
                                          const struct WwPair *pairs,
                                          uint32_t count,
                                          const struct WwMover *mover,
                                          struct WwSpot *out_spots);

// The ground under a position, or just above it. Gives `WW_NO_ROUTE` if `mover` cannot stand there.
WwStatus ww_grid_ground_point(struct WwGrid grid,
                              struct WwVec3 position,
                              const struct WwMover *mover,
                              struct WwVec3 *out_point);

// As `ww_grid_ground_point` for `count` positions.
WwStatus ww_grid_ground_points(struct WwGrid grid,
                               const struct WwVec3 *positions,
                               uint32_t count,
                               const struct WwMover *mover,
                               struct WwSpot *out_spots);

// Walks `mover` straight from `from` toward `to`, whose height does not count, and says what stops it. Gives
// `WW_NO_ROUTE` if it cannot stand at `from`.
WwStatus ww_grid_cast_ray(struct WwGrid grid,
                          struct WwVec3 from,
                          struct WwVec3 to,
                          const struct WwMover *mover,
                          struct WwHit *out_hit);

// As `ww_grid_cast_ray` for `count` pairs.
WwStatus ww_grid_cast_rays(struct WwGrid grid,
                           const struct WwPair *pairs,
                           uint32_t count,
                           const struct WwMover *mover,
                           struct WwHit *out_hits);

// Where `mover` gets to if it is pushed from `from` toward `to`, sliding along what it meets. Gives `WW_NO_ROUTE` if it
// cannot stand at `from`.
WwStatus ww_grid_slide(struct WwGrid grid,
                       struct WwVec3 from,
                       struct WwVec3 to,
                       const struct WwMover *mover,
                       struct WwVec3 *out_point);

// As `ww_grid_slide` for `count` pairs.
WwStatus ww_grid_slide_all(struct WwGrid grid,
                           const struct WwPair *pairs,
                           uint32_t count,
                           const struct WwMover *mover,
                           struct WwSpot *out_spots);

// The nearest place within `range` at which `mover` would meet a wall, a fence or the edge of the ground. Gives
// `WW_NO_ROUTE` if it cannot stand at `position`.
WwStatus ww_grid_nearest_wall(struct WwGrid grid,
                              struct WwVec3 position,
                              float range,
                              const struct WwMover *mover,
                              struct WwHit *out_hit);

// As `ww_grid_nearest_wall` for `count` positions.
WwStatus ww_grid_nearest_walls(struct WwGrid grid,
                               const struct WwVec3 *positions,
                               uint32_t count,
                               float range,
                               const struct WwMover *mover,
                               struct WwHit *out_hits);

// Sets `*out_visible` to 1 if no solid or blocker is on the straight line between two points in the air, and to 0 if one
// is. Gaps, drops and fences hide nothing, but a cell of a flat map that has no floor is a wall.
WwStatus ww_grid_is_visible(struct WwGrid grid,
                            struct WwVec3 from,
                            struct WwVec3 to,
                            uint32_t *out_visible);

// As `ww_grid_is_visible` for `count` pairs.
WwStatus ww_grid_are_visible(struct WwGrid grid, const struct WwPair *pairs, uint32_t count, uint8_t *out_visible);

// Random points are anywhere on the mainland: the largest set of floors that can all reach each other.
#define WW_SCATTER_ANYWHERE 0

// They are within a radius of a position, whatever is between.
#define WW_SCATTER_WITHIN 1

// They are on the floors that the mover can get to from a position in a time.
#define WW_SCATTER_REACHABLE 2

// They are wherever the mover can stand, on roofs and islands too.
#define WW_SCATTER_WITH_ISLANDS 3

// Where random points are wanted.
typedef struct WwScatter {
    // Set by `ww_scatter_init`.
    uint32_t size;
    // A `WW_SCATTER_` value.
    uint32_t kind;
    // The same seed gives the same points.
    uint64_t seed;
    // What they are around, unless they are anywhere.
    struct WwVec3 position;
    // For `WW_SCATTER_WITHIN`, in world units.
    float radius;
    // For `WW_SCATTER_REACHABLE`.
    double seconds;
} WwScatter;

// Fills a `WwScatter` with the defaults.
WwStatus ww_scatter_init(struct WwScatter *scatter, uint32_t size);

// A point that `mover` can stand on. Each floor has the same chance. Gives `WW_NO_ROUTE` if there is none.
WwStatus ww_grid_random_point(struct WwGrid grid,
                              const struct WwScatter *scatter,
                              const struct WwMover *mover,
                              struct WwVec3 *out_point);

// As `ww_grid_random_point` for `count` points, for little more than the cost of one.
WwStatus ww_grid_random_points(struct WwGrid grid,
                               const struct WwScatter *scatter,
                               uint32_t count,
                               const struct WwMover *mover,
                               struct WwVec3 *out_points);

// ---- Fields of view -------------------------------------------------------------------------------------------------

// How far and which way an eye looks.
typedef struct WwSightOptions {
    // Set by `ww_sight_options_init`.
    uint32_t size;
    // In cells, from middle to middle: up to 256, which is the default. Where diagonals count as straight and on hexagons,
    // it counts steps.
    float range;
    // The middle of the cone, as a direction in the world.
    struct WwVec3 facing;
    // The cone's whole angle, in radians. The default is a full turn.
    float cone;
    // Ground and fences with any of these tags stop sight as walls do: smoke, or a shut door.
    uint32_t opaque_tags;
} WwSightOptions;

// Fills a `WwSightOptions` with the defaults.
WwStatus ww_sight_options_init(struct WwSightOptions *options, uint32_t size);

// Lists the field of view from a cell: the cells on its level that it sees, its own first, and the walls that stop it.
// Whoever sees a floor is seen from there. `options` may be null.
WwStatus ww_grid_list_seen(struct WwGrid grid,
                           struct WwCell eye,
                           const struct WwSightOptions *options,
                           struct WwCell *out_cells,
                           uint32_t stride,
                           uint32_t capacity,
                           uint32_t *out_count);

// ---- Between a grid and what an editor draws ------------------------------------------------------------------------

// A nearly flat, convex piece of the ground that a mover can stand on, with its corners in order round it.
typedef struct WwFloorPatch {
    // The first corner.
    struct WwVec3 a;
    // The second.
    struct WwVec3 b;
    // The third.
    struct WwVec3 c;
    // The fourth. In a triangle it is the third again.
    struct WwVec3 d;
    // Floors that can all reach each other share a region. The largest is 0.
    uint32_t region;
} WwFloorPatch;

// A straight piece of an edge of the ground that a mover can stand on.
typedef struct WwFloorEdge {
    // Where it starts.
    struct WwVec3 from;
    // Where it ends.
    struct WwVec3 to;
    // 1 if the ground ends here, as at a wall, a drop or a fence. If not, it lies between two polygons.
    uint32_t is_wall;
} WwFloorEdge;

// Lists the ground that a mover can stand on, in pieces to draw. A body's are cut from its polygons, and follow the
// ground. Those of other movers, and of a side view, are rectangles of cells.
WwStatus ww_grid_list_floor_patches(struct WwGrid grid,
                                    const struct WwMover *mover,
                                    struct WwFloorPatch *out_patches,
                                    uint32_t stride,
                                    uint32_t capacity,
                                    uint32_t *out_count);

// Lists the edges of a body's polygons, each once, in pieces that follow the ground. Other movers have only walls,
// along the sides of cells. A side view has none.
WwStatus ww_grid_list_floor_edges(struct WwGrid grid,
                                  const struct WwMover *mover,
                                  struct WwFloorEdge *out_edges,
                                  uint32_t stride,
                                  uint32_t capacity,
                                  uint32_t *out_count);

// Lists lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one.
WwStatus ww_grid_list_leap_lines(struct WwGrid grid,
                                 const struct WwMover *mover,
                                 struct WwPair *out_lines,
                                 uint32_t stride,
                                 uint32_t capacity,
                                 uint32_t *out_count);

// The least upright box that holds one which is turned, mirrored or skewed against the grid, as a rectangle on the screen
// is against an isometric map. The half axes lead from the middle to three of its faces, and one may be zero.
WwStatus ww_grid_box_around(struct WwGrid grid,
                            struct WwVec3 center,
                            struct WwVec3 half_x,
                            struct WwVec3 half_y,
                            struct WwVec3 half_z,
                            struct WwShape *out_shape);

// ---- Worlds that stream ---------------------------------------------------------------------------------------------

// Takes out all the ground in the columns from one cell to another, at every height, and frees its memory. They are then
// not loaded. A feature goes too if it starts there, or has its middle there.
WwStatus ww_grid_clear_region(struct WwGrid grid,
                              struct WwCell first,
                              struct WwCell last);

// Saves all that `ww_grid_clear_region` would take out. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_grid_save_region(struct WwGrid grid,
                             struct WwCell first,
                             struct WwCell last,
                             uint8_t *out_bytes,
                             uint32_t capacity,
                             uint32_t *out_count);

// Loads a region's save in one go, `offset` cells from where it was, in place of the ground and the features there.
WwStatus ww_grid_load_region(struct WwGrid grid, const uint8_t *bytes, uint32_t count, struct WwCell offset);

// Whether anything has been laid in the column of a position, if only a wall, and not cleared since.
WwStatus ww_grid_is_loaded(struct WwGrid grid, struct WwVec3 position, uint32_t *out_is_loaded);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// One moment of a grid, a graph or a system. Unlike a save it cannot leave the process, and it is far quicker to take
// and to go back to. Reuse one, and it reuses its memory.
typedef struct WwSnapshot {
    // Opaque; 0 is null.
    uint64_t id;
} WwSnapshot;

// Notes how a grid is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
WwStatus ww_grid_take_snapshot(struct WwGrid grid, struct WwSnapshot snapshot);

// Puts a grid back as it was in one of its own snapshots, at the cost of the edits between then and now. Every other
// snapshot stays good, the later ones too.
WwStatus ww_grid_roll_back(struct WwGrid grid, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves a grid. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_grid_save(struct WwGrid grid, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of a grid.
WwStatus ww_grid_load(const uint8_t *bytes, uint32_t count, struct WwGrid *out_grid);

// Puts a grid back as saved, keeping the handle. To whatever works on it, that is one large edit.
// The save must have the same cell size and diagonal rules.
WwStatus ww_grid_restore(struct WwGrid grid, const uint8_t *bytes, uint32_t count);

// ---- Replacing a grid with another ----------------------------------------------------------------------------------

// Takes on the features, breakables and tag costs of a grid that it is to replace. Each feature keeps its id and its place in
// the world. Gives how many are left out, as the cells differ and there is no floor for them. It must have no features of
// its own.
WwStatus ww_grid_adopt_features(struct WwGrid grid,
                                struct WwGrid other,
                                uint32_t *out_lost);

// =====================================================================================================================
// Routes
// =====================================================================================================================

// Holds a route, or the search for one. Reuse it, and later queries do not allocate.
typedef struct WwRoute {
    // Opaque; 0 is null.
    uint64_t id;
} WwRoute;

// A goal is reached on its own floor.
#define WW_REACH_FLOOR 0

// A goal is reached with a side of the mover's body against its column, and no fence between: a miner at a wall.
#define WW_REACH_BESIDE 1

// A goal is reached with the middle of the mover's body within a range of it, whatever is between: an archer in bowshot.
#define WW_REACH_WITHIN 2

// What route is wanted.
typedef struct WwRouteQuery {
    // Set by `ww_route_query_init`.
    uint32_t size;
    // The start, unless `starts` are given.
    struct WwVec3 from;
    // The goal, unless `goals` are given.
    struct WwVec3 to;
    // 1 to go to the closest reachable floor if the goal is solid, cut off or beyond the level.
    uint32_t closest;
    // 1 to keep only the corners, going straight wherever the body fits and it costs no more.
    uint32_t straighten;
    // How many `starts` there are.
    uint32_t start_count;
    // How many `goals` there are.
    uint32_t goal_count;
    // 1 to go from the middle of one cell to the next, as a square of cells does by default.
    uint32_t by_cells;
    // Many starts, of which the one that reaches `to` soonest is taken.
    const struct WwVec3 *starts;
    // Many goals, of which the one that is reached soonest from `from` is taken.
    const struct WwVec3 *goals;
    // A `WW_REACH_` value. Unless a goal is reached on its floor, it may be in a wall, and there can be only one start.
    uint32_t reach;
    // For `WW_REACH_WITHIN`, in world units: up to 256 cells.
    float range;
    // 1 to go straight from the very start to the very goal, bending only where something is in the way or the cost changes.
    // A mover with a body does so unless it is asked to go `by_cells` or to `straighten`.
    uint32_t any_angle;
    // With `any_angle`, round each corner to this radius in world units, or to as much of it as there is room for.
    float corner_radius;
    // With `any_angle`, pass each corner of a wall this much farther off, but no farther than half way to the next wall.
    float wall_margin;
    // 1 to add points to a route at any angle, so that it stays within a quarter of a cell of the ground's height.
    uint32_t follows_ground;
} WwRouteQuery;

// Fills a `WwRouteQuery` with the defaults.
WwStatus ww_route_query_init(struct WwRouteQuery *query, uint32_t size);

// Makes an empty route on a grid.
WwStatus ww_route_create(struct WwGrid grid, struct WwRoute *out_route);

// Frees a route.
WwStatus ww_route_destroy(struct WwRoute route);

// Finds the quickest route at once. Fails as `ww_grid_shortest_time` does, and then keeps the route that it had.
WwStatus ww_route_find(struct WwRoute route, const struct WwRouteQuery *query, const struct WwMover *mover);

// Begins a search that `ww_route_advance` carries on. The old route can be read until the new one is found.
WwStatus ww_route_start(struct WwRoute route, const struct WwRouteQuery *query, const struct WwMover *mover);

// Searches until the budget is spent. Sets `*out_done` to 1 once the route is found, or gives `WW_NO_ROUTE`.
// The route is the one that `ww_route_find` would give by then: an edit restarts the search if it could matter.
WwStatus ww_route_advance(struct WwRoute route, uint64_t budget, uint32_t *out_done);

// A route as a whole.
typedef struct WwRouteInfo {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // How many points it has. A trip to where one stands has one.
    uint32_t point_count;
    // How long it takes.
    double seconds;
    // Which of many starts or goals it uses.
    uint32_t chosen;
    // 1 if it ends at the closest reachable floor instead of the goal.
    uint32_t is_partial;
} WwRouteInfo;

// Describes the route that was last found, or gives `WW_NOT_READY`.
WwStatus ww_route_get_info(struct WwRoute route, struct WwRouteInfo *out_info);

// One stop on a route.
typedef struct WwRoutePoint {
    // The cell that the mover stands in.
    struct WwCell cell;
    // Where the middle of its body is, at the floor's height.
    struct WwVec3 position;
    // The time from the start to here.
    double seconds;
    // The helper edge by which it gets here from the point before, or 0.
    WwId helper_edge;
    // A `WW_GAIT_` value: how it gets here from the point before.
    uint32_t gait;
    // For a jump or a drop, the velocity with which it leaves the point before. It keeps the level part until it is here.
    struct WwVec3 launch;
} WwRoutePoint;

// Lists the points of the route that was last found, from its start to its end.
WwStatus ww_route_list_points(struct WwRoute route,
                              struct WwRoutePoint *out_points,
                              uint32_t stride,
                              uint32_t capacity,
                              uint32_t *out_count);

// What has become of a route since it was found.
typedef struct WwRouteState {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // 1 if the rest of it can still be travelled. A quicker one may have opened.
    uint32_t stands;
    // If so, how long the rest takes now.
    double seconds;
    // If not, the first point that can no longer be reached.
    uint32_t broken_at;
    // Always 0.
    uint32_t reserved;
} WwRouteState;

// Asks whether a route still stands, from its point `first` on.
WwStatus ww_route_check(struct WwRoute route, uint32_t first, struct WwRouteState *out_state);

// =====================================================================================================================
// Distance fields
// =====================================================================================================================

// The time between every floor and the nearest of some places. It notices edits by itself and repairs what they
// changed. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
typedef struct WwField {
    // Opaque; 0 is null.
    uint64_t id;
} WwField;

// What a field measures.
typedef struct WwFieldQuery {
    // Set by `ww_field_query_init`.
    uint32_t size;
    // How many `places` there are.
    uint32_t place_count;
    // 1 to measure trips that start at the places instead of ending there.
    uint32_t outward;
    // 1 to stop at `max_seconds`, which finds everything within that time.
    uint32_t is_bounded;
    // The bound.
    double max_seconds;
    // The goals. Those in a wall are passed over.
    const struct WwVec3 *places;
    // For each place, a time that is added to every trip to it; or null, for 0. A lower one draws from farther away.
    const double *start_seconds;
    // A `WW_REACH_` value. Unless a place is reached on its floor, it may be in a wall.
    uint32_t reach;
    // For `WW_REACH_WITHIN`, in world units: up to 256 cells.
    float range;
} WwFieldQuery;

// Fills a `WwFieldQuery` with the defaults.
WwStatus ww_field_query_init(struct WwFieldQuery *query, uint32_t size);

// Makes an empty field on a grid.
WwStatus ww_field_create(struct WwGrid grid, struct WwField *out_field);

// Frees a field.
WwStatus ww_field_destroy(struct WwField field);

// Says what a field measures from now on. It keeps its memory, and does no searching yet.
WwStatus ww_field_start(struct WwField field, const struct WwFieldQuery *query, const struct WwMover *mover);

// Works until the budget is spent. Sets `*out_done`, which may be null, to 1 once the field is exact.
WwStatus ww_field_advance(struct WwField field, uint64_t budget, uint32_t *out_done);

// The seconds between a position and the nearest place, or `WW_NO_ROUTE`.
WwStatus ww_field_time_at(struct WwField field, struct WwVec3 position, double *out_seconds);

// As `ww_field_time_at` for `count` positions. One without a route does not fail the call.
WwStatus ww_field_times_at(struct WwField field,
                           const struct WwVec3 *positions,
                           uint32_t count,
                           struct WwTime *out_times);

// Where a field leads from a floor.
typedef struct WwNextStep {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // The next cell toward the nearest place; at a place, that cell itself.
    struct WwCell cell;
    // Where the middle of the mover's body is in that cell.
    struct WwVec3 position;
    // Always 0.
    uint32_t reserved;
    // The helper edge to take, or 0.
    WwId helper_edge;
    // A `WW_GAIT_` value: how to get there.
    uint32_t gait;
    // For a jump or a drop, the velocity to start it with.
    struct WwVec3 launch;
} WwNextStep;

// The next step from a position toward the nearest place, or `WW_NO_ROUTE`.
WwStatus ww_field_next_step(struct WwField field, struct WwVec3 position, struct WwNextStep *out_step);

// A floor that a field reaches.
typedef struct WwReached {
    // The time between it and the nearest place.
    double seconds;
    // Its cell.
    struct WwCell cell;
    // Always 0.
    uint32_t reserved;
} WwReached;

// Lists every floor that a field reaches, by rising x, then y, then z.
WwStatus ww_field_list_reached(struct WwField field,
                               struct WwReached *out_floors,
                               uint32_t stride,
                               uint32_t capacity,
                               uint32_t *out_count);

// The index of the place that a field leads to from a position, or `WW_NO_ROUTE`.
WwStatus ww_field_place_at(struct WwField field, struct WwVec3 position, uint32_t *out_index);

// Adds a place, with a time that is added to every trip to it, and repairs only the floors that are nearer to it. Its index
// is the lowest that is free.
WwStatus ww_field_add_place(struct WwField field,
                            struct WwVec3 place,
                            double start_seconds,
                            uint32_t *out_index);

// Removes a place, and repairs only the floors that led to it. The others keep their indexes.
WwStatus ww_field_remove_place(struct WwField field, uint32_t index);

// What makes a good place of cover.
typedef struct WwCoverOptions {
    // Set by `ww_cover_options_init`.
    uint32_t size;
    // How near a target must be, in world units. The default is any distance.
    float range;
    // How far above their feet all have their eyes. The default, -1, is near the top of the mover's body, or half the
    // grid's headroom.
    float eye_height;
    // How many places are wanted at most. Default 16.
    uint32_t most;
} WwCoverOptions;

// Fills a `WwCoverOptions` with the defaults.
WwStatus ww_cover_options_init(struct WwCoverOptions *options, uint32_t size);

// A place of cover.
typedef struct WwCover {
    // The field's time there.
    double seconds;
    // Its floor's cell.
    struct WwCell cell;
    // Where the middle of the mover's body is there.
    struct WwVec3 position;
} WwCover;

// Lists the places in a field that none of `hidden_from` sees and, if there are any `targets`, that see one of those,
// nearest first. All are given by their feet. Start the field outward from the mover, within the seconds that it may take.
WwStatus ww_field_list_cover(struct WwField field,
                             const struct WwVec3 *hidden_from,
                             uint32_t hidden_from_count,
                             const struct WwVec3 *targets,
                             uint32_t target_count,
                             const struct WwCoverOptions *options,
                             struct WwCover *out_places,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// =====================================================================================================================
// Followers
// =====================================================================================================================

// Steers one character along a route at any angle, through its jumps and rides, and finds a new route whenever it must.
// It takes no notice of others: that is what a swarm is for.
typedef struct WwFollower {
    // Opaque; 0 is null.
    uint64_t id;
} WwFollower;

// No gravity acts on the body. It moves just as it is told, so the velocity follows the ground and the arcs.
#define WW_FOOTING_WEIGHTLESS 0

// The game's physics holds it on the ground.
#define WW_FOOTING_GROUNDED 1

// The game's physics has it in the air.
#define WW_FOOTING_AIRBORNE 2

// It has another route, or none any more.
#define WW_FOLLOWER_ROUTE_CHANGED 1

// It has passed one or more of its route's points.
#define WW_FOLLOWER_POINT_REACHED 2

// A jump, a drop or a climb begins.
#define WW_FOLLOWER_LEAP_STARTED 4

// One has ended, well or badly.
#define WW_FOLLOWER_LEAP_ENDED 8

// It has got on a helper edge.
#define WW_FOLLOWER_RIDE_STARTED 16

// It has got off.
#define WW_FOLLOWER_RIDE_ENDED 32

// It has reached its destination.
#define WW_FOLLOWER_ARRIVED 64

// No route leads to its destination. It goes as near as it can.
#define WW_FOLLOWER_UNREACHABLE 128

// It has made no headway for two seconds, or missed a leap three times. It keeps trying.
#define WW_FOLLOWER_STUCK 256

// How a follower behaves, or a character in a swarm.
typedef struct WwFollowerOptions {
    // Set by `ww_follower_options_init`.
    uint32_t size;
    // It has arrived when no more than this is left of its route. Default 0.1.
    float stop_distance;
    // 1 if it stands still on a helper edge, until the game has carried it to the far end or calls `ww_follower_end_ride`.
    uint32_t game_ends_rides;
    // The speed that it gains in a second on foot, and sheds before its destination. Default 0, which does so at once.
    float acceleration;
    // 1 if it keeps its destination and stands still. It finishes a leap or a ride first.
    uint32_t is_stopped;
} WwFollowerOptions;

// Fills a `WwFollowerOptions` with the defaults.
WwStatus ww_follower_options_init(struct WwFollowerOptions *options, uint32_t size);

// Makes a follower on a grid, with nowhere to go. `options` and `mover` may be null.
WwStatus ww_follower_create(struct WwGrid grid,
                            const struct WwFollowerOptions *options,
                            const struct WwMover *mover,
                            struct WwFollower *out_follower);

// Frees a follower.
WwStatus ww_follower_destroy(struct WwFollower follower);

// Changes who follows, and how. Another body or other tags bring a new route.
WwStatus ww_follower_set_options(struct WwFollower follower,
                                 const struct WwFollowerOptions *options,
                                 const struct WwMover *mover);

// Sends it somewhere, or as near to there as it can get. It may be called in every frame: a new route is found only once
// the destination has moved by a tenth of the way that is left.
WwStatus ww_follower_set_destination(struct WwFollower follower,
                                     struct WwVec3 destination);

// Has it stand still, once any leap or ride is over.
WwStatus ww_follower_clear_destination(struct WwFollower follower);

// Takes a ride for done. Call it once the body has been put at the far end.
WwStatus ww_follower_end_ride(struct WwFollower follower);

// How a character should move, and how far it has got.
typedef struct WwSteering {
    // The helper edge that it is on, or 0.
    WwId helper_edge;
    // The velocity that it wants. In a leap or on a helper edge, that is the arc's or the ride's.
    struct WwVec3 velocity;
    // The part of that which is level. A body with gravity takes this, and keeps its own upward speed.
    struct WwVec3 level_velocity;
    // 1 if such a body must take the whole velocity: as it jumps, up a step, on a ladder and on a helper edge. While that
    // leads down, the body must pass through one-way platforms.
    uint32_t overrides_gravity;
    // A `WW_AGENT_` value. One that has gone as near as it can to a place that it cannot reach has no route, or is
    // unloaded if it waits there for more ground.
    uint32_t state;
    // `WW_FOLLOWER_` flags: what has happened since the last step.
    uint32_t events;
    // The index of the route's point that it makes for.
    uint32_t next_point;
    // That point, or where it is if it has no route.
    struct WwVec3 next_position;
    // The length of what is left of its route, and of the straight line over any ground that is not loaded.
    float distance_left;
    // 1 if the route ends at the destination, or may do so once more ground is loaded.
    uint32_t is_reachable;
    // Always 0.
    uint32_t reserved;
} WwSteering;

// Given where its feet are and a `WW_FOOTING_` value, says how it should move for the next seconds, in a record of `size`
// bytes. With 0 seconds it only finds its route.
WwStatus ww_follower_step(struct WwFollower follower,
                          struct WwVec3 position,
                          uint32_t footing,
                          double seconds,
                          struct WwSteering *out_steering,
                          uint32_t size);

// Given the body's velocity with gravity applied, gives the one to move it by after the last step. It keeps the falling speed
// unless gravity is overridden, and leaves a body that has been knocked off its feet alone until it has landed.
WwStatus ww_follower_steer(struct WwFollower follower,
                           struct WwVec3 velocity,
                           struct WwVec3 *out_velocity);

// Lists the points of the route that it follows, which are none if it has none.
WwStatus ww_follower_list_points(struct WwFollower follower,
                                 struct WwRoutePoint *out_points,
                                 uint32_t stride,
                                 uint32_t capacity,
                                 uint32_t *out_count);

// A hash of a follower's options, its route and how far it has got. Two games that differ here have gone out of step.
WwStatus ww_follower_checksum(struct WwFollower follower, uint64_t *out_checksum);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how a follower is now.
WwStatus ww_follower_take_snapshot(struct WwFollower follower, struct WwSnapshot snapshot);

// Puts a follower back as it was in a snapshot. Roll the grid back first, if it has been edited.
WwStatus ww_follower_roll_back(struct WwFollower follower, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves a follower. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_follower_save(struct WwFollower follower, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of a follower. The grid must be as it was then.
WwStatus ww_follower_load(struct WwGrid grid, const uint8_t *bytes, uint32_t count, struct WwFollower *out_follower);

// Puts a follower back as saved, keeping the handle. Restore the grid first.
WwStatus ww_follower_restore(struct WwFollower follower, const uint8_t *bytes, uint32_t count);

// =====================================================================================================================
// Scenery
// =====================================================================================================================

// Colliders to bake a level from. It belongs to no grid, and keeps copies of what it is given.
typedef struct WwScenery {
    // Opaque; 0 is null.
    uint64_t id;
} WwScenery;

// It is in the way, and its top is ground where that is gentle enough. A 2D shape seen from above is a wall.
#define WW_ROLE_SOLID 0

// As a solid, except that a 2D shape seen from above is ground.
#define WW_ROLE_FLOOR 1

// Its top is ground, and it is passed through from below and from the side.
#define WW_ROLE_ONE_WAY 2

// It can be climbed, up the middle of its bounds, and is in nobody's way.
#define WW_ROLE_LADDER 3

// Where a shape is, and what it is to those who move. Wherever a call takes one, null stands for the defaults.
typedef struct WwColliderOptions {
    // Set by `ww_collider_options_init`.
    uint32_t size;
    // Where the shape's own origin is in the world.
    struct WwVec3 origin;
    // Where one unit along its x axis points in the world. The axes may turn, stretch or mirror it.
    struct WwVec3 x_axis;
    // The same for y, which is up.
    struct WwVec3 y_axis;
    // The same for z.
    struct WwVec3 z_axis;
    // A `WW_ROLE_` value. Default `WW_ROLE_SOLID`.
    uint32_t role;
    // Its top's cost factor, or 0 if nobody may walk on it. Default 1.
    float cost;
    // Its top's tags.
    uint32_t tags;
} WwColliderOptions;

// Fills a `WwColliderOptions` with the defaults.
WwStatus ww_collider_options_init(struct WwColliderOptions *options, uint32_t size);

// Makes empty scenery.
WwStatus ww_scenery_create(struct WwScenery *out_scenery);

// Frees scenery. Bakes that have begun go on.
WwStatus ww_scenery_destroy(struct WwScenery scenery);

// Counts its colliders. An error names a collider by how many there were before it.
WwStatus ww_scenery_get_collider_count(struct WwScenery scenery, uint32_t *out_colliders);

// Adds a box about its origin, with sides of these lengths.
WwStatus ww_scenery_add_box(struct WwScenery scenery, struct WwVec3 extent, const struct WwColliderOptions *options);

// Adds a sphere about its origin.
WwStatus ww_scenery_add_sphere(struct WwScenery scenery, float radius, const struct WwColliderOptions *options);

// Adds a capsule about its origin, `height` from tip to tip along its y.
WwStatus ww_scenery_add_capsule(struct WwScenery scenery,
                                float radius,
                                float height,
                                const struct WwColliderOptions *options);

// Adds a cylinder about its origin, `height` from end to end along its y.
WwStatus ww_scenery_add_cylinder(struct WwScenery scenery,
                                 float radius,
                                 float height,
                                 const struct WwColliderOptions *options);

// Adds the convex hull of up to 4096 vertices.
WwStatus ww_scenery_add_hull(struct WwScenery scenery,
                             const struct WwVec3 *vertices,
                             uint32_t vertex_count,
                             const struct WwColliderOptions *options);

// Adds triangles around solids or, if `is_two_sided`, triangles that count from both sides and have no thickness.
WwStatus ww_scenery_add_mesh(struct WwScenery scenery,
                             const struct WwMesh *mesh,
                             uint32_t is_two_sided,
                             const struct WwColliderOptions *options);

// Adds a terrain: rows of `width` heights along x, one unit apart, the first at its origin. The triangles around a height
// that is NaN are left out. `holes` is empty, or says for each square between four heights whether it is left out.
WwStatus ww_scenery_add_height_map(struct WwScenery scenery,
                                   uint32_t width,
                                   const float *heights,
                                   uint32_t height_count,
                                   const uint8_t *holes,
                                   uint32_t hole_count,
                                   const struct WwColliderOptions *options);

// Adds a navmesh's convex polygons as ground. `indices` go round each in turn, and `corner_counts` is empty if all are
// triangles. `inset` is how far its edges keep from the walls already: the radius that it was baked for.
WwStatus ww_scenery_add_navmesh(struct WwScenery scenery,
                                const struct WwVec3 *vertices,
                                uint32_t vertex_count,
                                const uint32_t *indices,
                                uint32_t index_count,
                                const uint32_t *corner_counts,
                                uint32_t polygon_count,
                                float inset,
                                const struct WwColliderOptions *options);

// Adds a 2D polygon, convex or not, that does not cross itself.
WwStatus ww_scenery_add_polygon(struct WwScenery scenery,
                                const struct WwVec2 *corners,
                                uint32_t corner_count,
                                const struct WwColliderOptions *options);

// Adds a 2D circle about its origin.
WwStatus ww_scenery_add_circle(struct WwScenery scenery, float radius, const struct WwColliderOptions *options);

// Adds a 2D segment with round ends. `radius` is half its width, and may be 0.
WwStatus ww_scenery_add_segment(struct WwScenery scenery,
                                struct WwVec2 from,
                                struct WwVec2 to,
                                float radius,
                                const struct WwColliderOptions *options);

// Adds the colliders of another scenery, whose data it then shares.
WwStatus ww_scenery_append(struct WwScenery scenery, struct WwScenery other);

// The least and the greatest corner of a box that holds all of it. The grid says which way 2D shapes lie.
WwStatus ww_scenery_get_bounds(struct WwScenery scenery, struct WwGrid grid, struct WwPair *out_corners);

// A hash of its colliders as they lie on a grid, whatever their order. Keep it with a saved bake, to tell whether the level
// has changed since.
WwStatus ww_scenery_checksum(struct WwScenery scenery,
                             struct WwGrid grid,
                             uint64_t *out_checksum);

// =====================================================================================================================
// Workers
// =====================================================================================================================

// Threads that any number of swarms can step on, and bakes run on. The library starts no others.
typedef struct WwWorkers {
    // Opaque; 0 is null.
    uint64_t id;
} WwWorkers;

// Starts from 1 to 256 threads.
WwStatus ww_workers_create(uint32_t thread_count, struct WwWorkers *out_workers);

// Ends the threads and waits for them. Do this before the library is unloaded.
WwStatus ww_workers_destroy(struct WwWorkers workers);

// =====================================================================================================================
// Bake jobs
// =====================================================================================================================

// A bake under way. It does not touch its grid until it is finished, so it can run on any thread.
typedef struct WwBakeJob {
    // Opaque; 0 is null.
    uint64_t id;
} WwBakeJob;

// What is to be baked of some scenery.
typedef struct WwBakeRequest {
    // Set by `ww_bake_request_init`.
    uint32_t size;
    // 1 to bake nothing outside the box below.
    uint32_t has_bounds;
    // One corner of the box.
    struct WwVec3 bounds_min;
    // The opposite corner.
    struct WwVec3 bounds_max;
    // 1 to leave the level outside the box as it is, which is the default. With 0, or with no box, all the ground is replaced.
    uint32_t keeps_the_rest;
    // The steepest floor, in degrees. With the default, 0, it is that of the grid's bodies, or 50 if it has none.
    float max_slope;
    // 1 to bake a level plane over 2,048 cells wide only around the other colliders, if there are no bounds.
    uint32_t trims_vast_colliders;
} WwBakeRequest;

// Fills a `WwBakeRequest` with the defaults.
WwStatus ww_bake_request_init(struct WwBakeRequest *request, uint32_t size);

// Gets ready to bake scenery into a grid. If any places are given, only the floors that can be reached from them are kept.
// Later changes to the scenery make no difference. `request` may be null.
WwStatus ww_bake_job_create(struct WwGrid grid,
                            struct WwScenery scenery,
                            const struct WwBakeRequest *request,
                            const struct WwVec3 *reachable_from,
                            uint32_t place_count,
                            struct WwBakeJob *out_job);

// As `ww_bake_job_create`, for a grid that was last baked from `earlier` with the same request. It bakes only
// around the colliders that differ, unless that is much ground, and if none does it changes nothing.
WwStatus ww_bake_job_create_update(struct WwGrid grid,
                                   struct WwScenery earlier,
                                   struct WwScenery scenery,
                                   const struct WwBakeRequest *request,
                                   struct WwBakeJob *out_job);

// Frees a job. One that was not finished leaves its grid as it was.
WwStatus ww_bake_job_destroy(struct WwBakeJob job);

// Bakes until the budget is spent. `out_done`, which may be null, is set to 1 once the job only needs finishing.
// After an error it is of no more use, and gives that error again.
WwStatus ww_bake_job_advance(struct WwBakeJob job, uint64_t budget, uint32_t *out_done);

// As `ww_bake_job_advance`, with the work spread over threads. The result is the same to the last bit.
WwStatus ww_bake_job_advance_on(struct WwBakeJob job, struct WwWorkers workers, uint64_t budget, uint32_t *out_done);

// How far it has got, from 0 to 1. It never falls, and is 1 only when the job is done.
WwStatus ww_bake_job_get_progress(struct WwBakeJob job, float *out_progress);

// How many level planes it bakes only around the other colliders.
WwStatus ww_bake_job_get_trimmed(struct WwBakeJob job, uint32_t *out_trimmed);

// Does any work that is left, and puts the result into the grid. To whatever works on that, it is one edit. Features stay
// as they are now, and so do the changes made to the ground since the job began.
WwStatus ww_bake_job_finish(struct WwBakeJob job);

// =====================================================================================================================
// Region jobs
// =====================================================================================================================

// A region's save on its way into a grid, a few tiles at a time.
typedef struct WwRegionJob {
    // Opaque; 0 is null.
    uint64_t id;
} WwRegionJob;

// Reads a region's save, to be laid `offset` cells from where it was. It does not touch the grid yet, so any thread can
// do it.
WwStatus ww_region_job_create(struct WwGrid grid,
                              const uint8_t *bytes,
                              uint32_t count,
                              struct WwCell offset,
                              struct WwRegionJob *out_job);

// Frees a job. What it has laid stays.
WwStatus ww_region_job_destroy(struct WwRegionJob job);

// Lays tiles until the budget is spent, as one edit. `out_done`, which may be null, is set to 1 once all are there.
WwStatus ww_region_job_advance(struct WwRegionJob job, uint64_t budget, uint32_t *out_done);

// How far it has got, from 0 to 1.
WwStatus ww_region_job_get_progress(struct WwRegionJob job, float *out_progress);

// Lists the new ids of the features that it has added so far. Each has the value that the game gave it.
WwStatus ww_region_job_list_features(struct WwRegionJob job,
                                     WwId *out_features,
                                     uint32_t stride,
                                     uint32_t capacity,
                                     uint32_t *out_count);

// =====================================================================================================================
// Swarms
// =====================================================================================================================

// Agents in groups, each group chasing its targets without entering walls or each other.
typedef struct WwSwarm {
    // Opaque; 0 is null.
    uint64_t id;
} WwSwarm;

// Where the field gives no lead, head straight for the target and slide along whatever is in the way.
#define WW_TECHNIQUE_DIRECT_CHASE 1

// When blocked for a while, try a random diagonal that still leans toward the target.
#define WW_TECHNIQUE_SIDESTEP 2

// Follow a distance field, going straight to the farthest point of it that the body can.
#define WW_TECHNIQUE_FIELD 4

// Stamp a heading on doorways and narrow corridors, and wait at a stamp that points the other way.
#define WW_TECHNIQUE_TRAFFIC 8

// Make floors with agents on them dearer in the field, so that the crowd spreads over other routes.
#define WW_TECHNIQUE_CROWD_WEIGHT 16

// When blocked for longer still, back off in a random direction.
#define WW_TECHNIQUE_UNCROWD 32

// Give way to an agent that is held up and has less far to go; where that fails, squeeze past.
#define WW_TECHNIQUE_RIGHT_OF_WAY 64

// How a swarm behaves. The waits are seconds, 15 at most.
typedef struct WwSwarmOptions {
    // Set by `ww_swarm_options_init`.
    uint32_t size;
    // The `WW_TECHNIQUE_` bits that are on. Default all.
    uint32_t techniques;
    // Every random draw follows from this, the agent's id and the step.
    uint64_t seed;
    // How long an agent is blocked before it sidesteps. Default 1.
    double sidestep_after;
    // How long an agent is blocked before it backs off. Default 2.
    double uncrowd_after;
    // How long right of way may fail an agent before it squeezes past. Default 4.
    double squeeze_after;
    // How long a traffic stamp lasts unused. Default 1.
    double stamp_lapses_after;
    // How long an agent waits at a stamp before its own side gets a turn. Default 3.
    double stamp_turns_after;
    // How many seconds a field may lag behind a moving target; its rebuilding is spread over them. Default 0.5.
    double field_lag;
    // 0 forbids squeezes. Default 1.
    uint32_t allows_squeezes;
    // How many plain steps more a floor costs with an agent on it, up to 255. Default 2.
    uint32_t occupied_weight;
    // How many it costs instead when that agent is blocked or at rest. Default 5.
    uint32_t blocked_weight;
    // How many routes to agents' own destinations one step plans. Default 8.
    uint32_t routes_per_step;
} WwSwarmOptions;

// Fills a `WwSwarmOptions` with the defaults.
WwStatus ww_swarm_options_init(struct WwSwarmOptions *options, uint32_t size);

// Makes a swarm on a grid, with no groups or agents. `options` may be null.
WwStatus ww_swarm_create(struct WwGrid grid, const struct WwSwarmOptions *options, struct WwSwarm *out_swarm);

// Frees a swarm.
WwStatus ww_swarm_destroy(struct WwSwarm swarm);

// Reads how a swarm behaves. Set `out_options->size` first.
WwStatus ww_swarm_get_options(struct WwSwarm swarm, struct WwSwarmOptions *out_options);

// Changes how a swarm behaves, from the next step. `options` may be null.
WwStatus ww_swarm_set_options(struct WwSwarm swarm, const struct WwSwarmOptions *options);

// A body of the game's own, such as the player's, that pushes agents aside.
typedef struct WwDisc {
    // Its middle, at the height of its feet.
    struct WwVec3 position;
    // In world units.
    float radius;
} WwDisc;

// Replaces the moving discs. Call it as often as they move. An agent that touches a disc over its target has arrived.
WwStatus ww_swarm_set_discs(struct WwSwarm swarm, const struct WwDisc *discs, uint32_t count);

// Moves every agent by `seconds`. A long step is made in several parts, so it is as safe as a short one.
WwStatus ww_swarm_step(struct WwSwarm swarm, double seconds);

// As `ww_swarm_step`, with the work spread over threads. The result is the same to the last bit.
WwStatus ww_swarm_step_on(struct WwSwarm swarm, struct WwWorkers workers, double seconds);

// It came within the stop distance of its target or destination.
#define WW_SWARM_EVENT_ARRIVED 0

// It found that no route leads there.
#define WW_SWARM_EVENT_UNREACHABLE 1

// A target came within its group's aggro range, or into sight.
#define WW_SWARM_EVENT_NOTICED 2

// No target is within that range any more.
#define WW_SWARM_EVENT_LOST 3

// It got on a helper edge.
#define WW_SWARM_EVENT_RIDE_STARTED 4

// It got off.
#define WW_SWARM_EVENT_RIDE_ENDED 5

// It began to squeeze past others.
#define WW_SWARM_EVENT_SQUEEZED 6

// The game drives it, and it has made no headway for two seconds.
#define WW_SWARM_EVENT_STUCK 7

// It has stopped before a breakable blocker or fence, and goes on when the game removes that.
#define WW_SWARM_EVENT_BREAKING 8

// It has carried out an order.
#define WW_SWARM_EVENT_ORDER_DONE 9

// It cannot carry out an order, as the place is cut off or the one that it follows is gone.
#define WW_SWARM_EVENT_ORDER_FAILED 10

// It began a jump, a drop or a climb.
#define WW_SWARM_EVENT_LEAP_STARTED 11

// It came to the end of one.
#define WW_SWARM_EVENT_LEAP_ENDED 12

// Something that happened to an agent.
typedef struct WwSwarmEvent {
    // Which agent.
    WwId agent;
    // Its own value.
    uint64_t user_data;
    // The helper edge when a ride starts or ends, else 0.
    WwId helper_edge;
    // A `WW_SWARM_EVENT_` value.
    uint32_t kind;
    // Always 0.
    uint32_t reserved;
    // Which of its group's targets it reached, noticed, lost or cannot reach, by its place in their list.
    uint32_t target;
    // 1 if the event is about one.
    uint32_t has_target;
    // The order that is done or has failed, else 0.
    WwId order;
    // The blocker or fence that it has stopped before, else 0.
    WwId breakable;
    // A `WW_GAIT_` value: of what kind a leap is, when it starts or ends.
    uint32_t gait;
    // The velocity that a leap starts with. A body that the game drives keeps its level part until the leap ends.
    struct WwVec3 launch;
} WwSwarmEvent;

// Takes the oldest events, as many as fit. `out_dropped`, which may be null, gets how many a full queue has ever lost.
WwStatus ww_swarm_poll_events(struct WwSwarm swarm,
                              struct WwSwarmEvent *out_events,
                              uint32_t stride,
                              uint32_t capacity,
                              uint32_t *out_count,
                              uint64_t *out_dropped);

// A traffic stamp, for drawing.
typedef struct WwTrafficArrow {
    // The middle of the floor that it is on.
    struct WwVec3 position;
    // The direction that has the way there.
    struct WwVec3 heading;
} WwTrafficArrow;

// Lists the traffic stamps, in no particular order.
WwStatus ww_swarm_list_traffic(struct WwSwarm swarm,
                               struct WwTrafficArrow *out_arrows,
                               uint32_t stride,
                               uint32_t capacity,
                               uint32_t *out_count);

// How large a swarm is, and how often right of way has failed it.
typedef struct WwSwarmInfo {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // How many agents there are.
    uint32_t agent_count;
    // How often an agent has begun to squeeze past others.
    uint64_t squeeze_count;
    // Bytes that follow the count of agents.
    uint64_t agent_bytes;
    // Bytes that follow the ground in use: the fields, crowd weights and stamps.
    uint64_t field_bytes;
    // How often a step or an order has put off some of its work for lack of memory. The swarm goes on, but from then on
    // it may differ from one that had the memory.
    uint64_t setback_count;
} WwSwarmInfo;

// Counts a swarm's agents, squeezes and memory.
WwStatus ww_swarm_get_info(struct WwSwarm swarm, struct WwSwarmInfo *out_info);

// A hash of a swarm's agents, groups and targets. Two games that differ here have gone out of step.
WwStatus ww_swarm_checksum(struct WwSwarm swarm, uint64_t *out_checksum);

// ---- A swarm's groups -----------------------------------------------------------------------------------------------

// What a group is like. Distances are straight lines, in world units.
typedef struct WwGroupOptions {
    // Set by `ww_group_options_init`.
    uint32_t size;
    // 1 if its agents run from the targets instead. Default 0.
    uint32_t flees;
    // An agent minds a target only this near. Default 0, which is any distance, though it turns from an order only
    // for one within its stop distance and 20 times the group's default radius.
    float aggro_range;
    // 1 if an agent must see a target to notice it; it then keeps after it while it is in range. Default 0.
    uint32_t aggro_needs_sight;
    // An agent has arrived when its edge is this near a target. Default 0.25.
    float stop_distance;
    // 1 if it must also see the target, with no wall, fence or storey between. Default 1.
    uint32_t stop_needs_sight;
    // 1 if a ride lasts until `ww_swarm_end_rides`, instead of for the helper edge's time. Default 0.
    uint32_t game_ends_rides;
} WwGroupOptions;

// Fills a `WwGroupOptions` with the defaults.
WwStatus ww_group_options_init(struct WwGroupOptions *options, uint32_t size);

// Adds a group, with no target yet. `mover` gives its agents their body or size, their tags and their speed, which also
// decides between a lift and the stairs. Either struct may be null; a null mover has a speed of 4.
WwStatus ww_swarm_add_group(struct WwSwarm swarm,
                            const struct WwGroupOptions *options,
                            const struct WwMover *mover,
                            WwId *out_group);

// Reads what a group is like. Set `out_options->size` first.
WwStatus ww_swarm_get_group_options(struct WwSwarm swarm, WwId group, struct WwGroupOptions *out_options);

// Changes what a group is like. `options` may be null.
WwStatus ww_swarm_set_group_options(struct WwSwarm swarm, WwId group, const struct WwGroupOptions *options);

// Removes a group and its agents.
WwStatus ww_swarm_remove_group(struct WwSwarm swarm, WwId group);

// Says what a group chases or flees; each agent minds the nearest. Call it as often as the targets move.
// A target in the air counts as on the floor beneath it. With none, the agents stand still.
WwStatus ww_swarm_set_targets(struct WwSwarm swarm, WwId group, const struct WwVec3 *targets, uint32_t count);

// Reads a group's field at `count` cells, for drawing: the time to a target, with crowd weights included.
WwStatus ww_swarm_field_times(struct WwSwarm swarm,
                              WwId group,
                              const struct WwCell *cells,
                              uint32_t count,
                              struct WwTime *out_times);

// ---- A swarm's agents -----------------------------------------------------------------------------------------------

// What new agents are like.
typedef struct WwAgentOptions {
    // Set by `ww_agent_options_init`.
    uint32_t size;
    // At most half the width of the group's mover. Default 0, which is the radius of that mover's body, or 0.3 of the
    // width of its square of cells.
    float radius;
    // World units a second on plain ground. Default 0, which is the speed of the group's mover.
    float speed;
    // 1 if the game moves them: it writes their real positions and reads the velocities that they want. Default 0.
    uint32_t is_driven;
    // The game's own value.
    uint64_t user_data;
} WwAgentOptions;

// Fills a `WwAgentOptions` with the defaults.
WwStatus ww_agent_options_init(struct WwAgentOptions *options, uint32_t size);

// Adds an agent to a group at each position. If one cannot be placed, none is added. One that the game drives may
// start in the air above a floor. `options` may be null, and so may `out_ids`, which otherwise gets `count` ids.
WwStatus ww_swarm_add_agents(struct WwSwarm swarm,
                             WwId group,
                             const struct WwVec3 *positions,
                             uint32_t count,
                             const struct WwAgentOptions *options,
                             WwId *out_ids);

// Removes agents. Here and below, if one id or value is bad, nothing changes.
WwStatus ww_swarm_remove_agents(struct WwSwarm swarm, const WwId *ids, uint32_t count);

// Gives each of `count` agents a speed of its own.
WwStatus ww_swarm_set_speeds(struct WwSwarm swarm, const WwId *ids, const float *speeds, uint32_t count);

// Gives agents the speed of their group's mover again.
WwStatus ww_swarm_clear_speeds(struct WwSwarm swarm, const WwId *ids, uint32_t count);

// Gives each of `count` agents a value of the game's own, which comes back in every read-out and event.
WwStatus ww_swarm_set_user_data(struct WwSwarm swarm, const WwId *ids, const uint64_t *values, uint32_t count);

// Pauses agents (1) or lets them go on (0). A paused agent stands in the others' way and yields to nobody.
WwStatus ww_swarm_set_paused(struct WwSwarm swarm, const WwId *ids, uint32_t count, uint32_t is_paused);

// Hands agents to the game's physics (1), or takes them back (0).
WwStatus ww_swarm_set_driven(struct WwSwarm swarm, const WwId *ids, uint32_t count, uint32_t is_driven);

// Moves agents to another group. Each takes on its speed and radius, unless it has been given its own.
WwStatus ww_swarm_set_group(struct WwSwarm swarm, const WwId *ids, uint32_t count, WwId group);

// Says where agents really are: before each step for those that the game drives, or to teleport any other.
// One with no floor under it is off the grid until it lands. One on a helper edge stays on it.
WwStatus ww_swarm_set_positions(struct WwSwarm swarm, const WwId *ids, const struct WwVec3 *positions, uint32_t count);

// Sends each agent to a destination of its own, which it goes to instead of its group's targets or its orders.
WwStatus ww_swarm_set_destinations(struct WwSwarm swarm,
                                   const WwId *ids,
                                   const struct WwVec3 *destinations,
                                   uint32_t count);

// Sends agents back to their groups' targets. That ends their orders too.
WwStatus ww_swarm_clear_destinations(struct WwSwarm swarm, const WwId *ids, uint32_t count);

// Puts agents that are on a helper edge down at its far end. Others are left as they are.
WwStatus ww_swarm_end_rides(struct WwSwarm swarm, const WwId *ids, uint32_t count);

// It has no target within range, or no technique that leads anywhere is on.
#define WW_AGENT_IDLE 0

// It is under way.
#define WW_AGENT_MOVING 1

// A wall or another agent holds it up.
#define WW_AGENT_BLOCKED 2

// It has reached its target or destination.
#define WW_AGENT_ARRIVED 3

// It is on a helper edge.
#define WW_AGENT_RIDING 4

// No route leads to its target or destination. It gathers as near to a target as it can.
#define WW_AGENT_NO_ROUTE 5

// There is no floor under it or nearby. It rejoins when there is.
#define WW_AGENT_OFF_GRID 6

// It stands behind another that is at rest, or has fled as far as it can.
#define WW_AGENT_SETTLED 7

// It is making way for another.
#define WW_AGENT_YIELDING 8

// It waits at a traffic stamp that points the other way.
#define WW_AGENT_WAITING 9

// It is passing through other agents, or has yet to come free of them.
#define WW_AGENT_SQUEEZING 10

// It waits for room on a helper edge.
#define WW_AGENT_QUEUEING 11

// It waits for its route, or for its field.
#define WW_AGENT_PLANNING 12

// The game has paused it.
#define WW_AGENT_PAUSED 13

// It holds its position.
#define WW_AGENT_HOLDING 14

// It waits for the game to remove a breakable blocker or fence.
#define WW_AGENT_BREAKING 15

// It is in a jump or a drop.
#define WW_AGENT_LEAPING 16

// It is on a ladder.
#define WW_AGENT_CLIMBING 17

// The ground under it or ahead of it is not loaded. It keeps its place and its orders until that is.
#define WW_AGENT_UNLOADED 18

// An agent, as it is after the last step.
typedef struct WwAgent {
    // Its id.
    WwId id;
    // Its group.
    WwId group;
    // The game's own value.
    uint64_t user_data;
    // Its middle, at the height of the ground.
    struct WwVec3 position;
    // World units a second, over the last step. For an agent that the game drives, the velocity that it wants.
    struct WwVec3 velocity;
    // The direction that it looks in, which turns smoothly.
    struct WwVec3 facing;
    // A `WW_AGENT_` value.
    uint32_t state;
} WwAgent;

// Lists every agent. The order never changes, except that new ones take the places of those removed.
WwStatus ww_swarm_list_agents(struct WwSwarm swarm,
                              struct WwAgent *out_agents,
                              uint32_t stride,
                              uint32_t capacity,
                              uint32_t *out_count);

// As `ww_swarm_list_agents`, for drawing between two fixed steps: `share` runs from 0, where the last step began, to 1,
// where it ended.
WwStatus ww_swarm_list_agents_between(struct WwSwarm swarm,
                                      float share,
                                      struct WwAgent *out_agents,
                                      uint32_t stride,
                                      uint32_t capacity,
                                      uint32_t *out_count);

// As `ww_swarm_list_agents_between`, with the work spread over threads.
WwStatus ww_swarm_list_agents_on(struct WwSwarm swarm,
                                 struct WwWorkers workers,
                                 float share,
                                 struct WwAgent *out_agents,
                                 uint32_t stride,
                                 uint32_t capacity,
                                 uint32_t *out_count);

// Lists the agents whose middles are within `radius` of `center`, nearest first.
WwStatus ww_swarm_list_agents_near(struct WwSwarm swarm,
                                   struct WwVec3 center,
                                   float radius,
                                   struct WwAgent *out_agents,
                                   uint32_t stride,
                                   uint32_t capacity,
                                   uint32_t *out_count);

// Reads one agent into a record of `size` bytes.
WwStatus ww_swarm_get_agent(struct WwSwarm swarm, WwId id, struct WwAgent *out_agent, uint32_t size);

// ---- A swarm's characters, which are steered as lone followers are but keep clear of each other ---------------------

// Makes agents characters, or changes their options. The game drives a character: before each step it calls
// `ww_swarm_set_positions` and `ww_swarm_set_footings`, and after it reads the steering. `ww_swarm_set_driven` with 0 undoes
// it. `options` may be null.
WwStatus ww_swarm_set_follower_options(struct WwSwarm swarm,
                                       const WwId *ids,
                                       uint32_t count,
                                       const struct WwFollowerOptions *options);

// Says how characters' bodies stand, with a `WW_FOOTING_` value for each. At first they are weightless.
WwStatus ww_swarm_set_footings(struct WwSwarm swarm, const WwId *ids, const uint32_t *footings, uint32_t count);

// Reads how a character should move after the last step into a record of `size` bytes. Its events are those since this was
// last called, and its next point is always 0.
WwStatus ww_swarm_take_steering(struct WwSwarm swarm,
                                WwId id,
                                struct WwSteering *out_steering,
                                uint32_t size);

// As `ww_follower_steer`, for characters: given each body's velocity with gravity applied, gives the one to move it by.
WwStatus ww_swarm_steer(struct WwSwarm swarm,
                        const WwId *ids,
                        const struct WwVec3 *velocities,
                        uint32_t count,
                        struct WwVec3 *out_steered);

// ---- How a swarm's agents handle, what teams may do to each other, and how far an agent has got ---------------------

// How an agent moves, and how it stands up to others.
typedef struct WwHandling {
    // Set by `ww_handling_init`.
    uint32_t size;
    // World units a second that it gains or sheds in a second. Default 0, which is at once.
    float acceleration;
    // Radians a second. With a turn rate, it walks the way that it faces. Default 0, which is at once.
    float turn_rate;
    // It makes way for heavier agents, is never pushed by lighter ones, and divides an impulse by this. Default 1.
    float mass;
    // From 0, the default, to 31.
    uint32_t team;
    // It has arrived when its edge is this near its target or destination. Default -1, which is as its group says.
    float stop_distance;
} WwHandling;

// Fills a `WwHandling` with the defaults.
WwStatus ww_handling_init(struct WwHandling *handling, uint32_t size);

// Gives all of these agents one acceleration, turn rate, mass, team and stop distance. `handling` may be null.
WwStatus ww_swarm_set_handling(struct WwSwarm swarm,
                               const WwId *ids,
                               uint32_t count,
                               const struct WwHandling *handling);

// Reads how an agent handles. Set `out_handling->size` first.
WwStatus ww_swarm_get_handling(struct WwSwarm swarm, WwId id, struct WwHandling *out_handling);

// What one team's agents may do to others. Each mask has bit `n` for team `n`, the team's own included.
typedef struct WwTeamRules {
    // Set by `ww_team_rules_init`.
    uint32_t size;
    // The teams that make way for it. Default all.
    uint32_t pushes;
    // The teams that it may squeeze through where there is no way round. Default all.
    uint32_t squeezes_through;
} WwTeamRules;

// Fills a `WwTeamRules` with the defaults.
WwStatus ww_team_rules_init(struct WwTeamRules *rules, uint32_t size);

// Says whom a team's agents may push, and squeeze through. `rules` may be null.
WwStatus ww_swarm_set_team_rules(struct WwSwarm swarm, uint32_t team, const struct WwTeamRules *rules);

// Reads what a team's agents may do to others. Set `out_rules->size` first.
WwStatus ww_swarm_get_team_rules(struct WwSwarm swarm, uint32_t team, struct WwTeamRules *out_rules);

// Has agents hold their positions (1), or lets them go on (0). Nothing moves one that does, and routes go round it.
// Unlike a paused agent, it still turns toward its goal and notices targets.
WwStatus ww_swarm_set_holding(struct WwSwarm swarm, const WwId *ids, uint32_t count, uint32_t is_holding);

// Knocks agents back. Each gains its impulse over its mass as a velocity, and slides as far as that would take it in a
// quarter of a second, unless a wall or fence stops it. It shoves those that it runs into. The upward part counts for nothing.
WwStatus ww_swarm_add_impulses(struct WwSwarm swarm,
                               const WwId *ids,
                               const struct WwVec3 *impulses,
                               uint32_t count);

// It is under way, or has nowhere to go.
#define WW_ARRIVAL_PENDING 0

// It is within its stop distance of its target or destination.
#define WW_ARRIVAL_AT_GOAL 1

// It has stopped short, because others are in the way, there is no route, or nobody can stand there.
#define WW_ARRIVAL_AS_NEAR_AS_POSSIBLE 2

// How far an agent has got.
typedef struct WwAgentProgress {
    // How long its route takes at its speed, if nobody is in the way.
    double seconds_left;
    // The first point of that route.
    struct WwVec3 next_corner;
    // 1 if it has a route, without which those two are 0.
    uint32_t has_route;
    // A `WW_ARRIVAL_` value.
    uint32_t arrival;
    // Which of its group's targets it is bound for, by its place in their list.
    uint32_t target;
    // 1 if it is bound for one.
    uint32_t has_target;
    // Always 0.
    uint32_t reserved;
    // The blocker or fence that it waits before, else 0.
    WwId breakable;
} WwAgentProgress;

// Reads how far an agent has got into a record of `size` bytes. For one that follows its group or marches in an
// order, this costs a route.
WwStatus ww_swarm_get_progress(struct WwSwarm swarm, WwId id, struct WwAgentProgress *out_progress, uint32_t size);

// A corner that an agent has yet to pass.
typedef struct WwAgentCorner {
    // Where it is.
    struct WwVec3 position;
} WwAgentCorner;

// Lists the corners that an agent has yet to pass, ending at its goal. There are none if it has no route, or flees. For one
// that follows its group this is the quickest route, from which a crowd may turn it aside.
WwStatus ww_swarm_list_route_ahead(struct WwSwarm swarm,
                                   WwId id,
                                   struct WwAgentCorner *out_corners,
                                   uint32_t stride,
                                   uint32_t capacity,
                                   uint32_t *out_count);

// ---- Targets and destinations that have a size or a reach -----------------------------------------------------------

// It takes up no ground.
#define WW_EXTENT_POINT 0

// A circle with a `radius`.
#define WW_EXTENT_DISC 1

// A rectangle with a `width`, a `depth` and a `yaw`.
#define WW_EXTENT_BOX 2

// That of a `blocker`, wherever it is moved. Once it is gone, the goal is a point again.
#define WW_EXTENT_BLOCKER 3

// The size of a target, a destination or the place of an order, and how near it agents come. In world units. All zeros
// is a plain point.
typedef struct WwExtent {
    // A `WW_EXTENT_` value.
    uint32_t shape;
    // An agent has arrived when its edge is this near the shape, or within its stop distance.
    float reach;
    // Of a disc.
    float radius;
    // A box's full size along the grid's x, before it is turned.
    float width;
    // Its full size along the grid's z.
    float depth;
    // Radians by which it is turned about the grid's up axis, taking +z toward +x.
    float yaw;
    // The id of a blocker.
    WwId blocker;
} WwExtent;

// As `ww_swarm_set_targets`, with one extent for all of them or one for each. Agents take the nearest free place round a
// target, and the rest wait behind. A group that flees minds only the positions.
WwStatus ww_swarm_set_sized_targets(struct WwSwarm swarm,
                                    WwId group,
                                    const struct WwVec3 *targets,
                                    uint32_t count,
                                    const struct WwExtent *extents,
                                    uint32_t extent_count);

// As `ww_swarm_set_destinations`, with one extent for all of them or one for each. Agents take the nearest free place round
// a destination, and the rest wait behind.
WwStatus ww_swarm_set_sized_destinations(struct WwSwarm swarm,
                                         const WwId *ids,
                                         const struct WwVec3 *destinations,
                                         uint32_t count,
                                         const struct WwExtent *extents,
                                         uint32_t extent_count);

// ---- Orders for any set of a swarm's agents -------------------------------------------------------------------------

// In ranks, a little wider than deep, with the fastest agents in front, then the widest.
#define WW_FORMATION_BLOCK 0

// As near to the place as each can get.
#define WW_FORMATION_HEAP 1

// Side by side. Past 128 agents there is another rank.
#define WW_FORMATION_LINE 2

// In the shape that they stand in now. With a facing, that turns from the way that they look.
#define WW_FORMATION_AS_THEY_STAND 3

// On the first of the game's own slots.
#define WW_FORMATION_SLOTS 4

// How an order is carried out.
typedef struct WwOrderOptions {
    // Set by `ww_order_options_init`.
    uint32_t size;
    // A `WW_FORMATION_` value, by default a block. Slots that a wall is in the way of move to the nearest free ground.
    uint32_t formation;
    // The direction that the formation faces. Default zero, which is away from where they set out.
    struct WwVec3 facing;
    // In a line or a block, neighbours stand this many times as far apart as if they touched. From 1 to 100; default 1.75.
    float spacing;
    // 1 if they all go at the speed of the slowest that is still under way.
    uint32_t keeps_pace;
    // 1 if an agent turns on a target of its group that it notices, and goes on when that is lost.
    uint32_t is_interruptible;
    // 1 if each agent first finishes the orders that it has, instead of dropping them.
    uint32_t is_queued;
    // How many `slots` there are: at least as many as agents.
    uint32_t slot_count;
    // For `WW_FORMATION_SLOTS`: offsets from the place, given for a squad that faces +z.
    const struct WwVec3 *slots;
    // Keeps the next field in line where a pointer has 32 bits.
    const uint32_t *reserved;
    // The size of the place, or of the one that is followed, and how near it they come. With one they form no formation:
    // each takes the nearest free place round it, and the rest wait behind.
    struct WwExtent extent;
    // How far an agent that turns on a target goes from where it left the order. Default -1, which is twice as far as the
    // range at which a chase ends.
    float leash;
    // Always 0.
    uint32_t reserved_last;
} WwOrderOptions;

// Fills a `WwOrderOptions` with the defaults.
WwStatus ww_order_options_init(struct WwOrderOptions *options, uint32_t size);

// Orders agents of any groups and sizes to a place. An event tells when each is done, or cannot get there. `options` and
// `out_id` may be null.
WwStatus ww_swarm_order_move(struct WwSwarm swarm,
                             const WwId *ids,
                             uint32_t count,
                             struct WwVec3 place,
                             const struct WwOrderOptions *options,
                             WwId *out_id);

// Orders agents round these places for good, forming up at each. With one place, the other is where they set out from.
// `options` and `out_id` may be null.
WwStatus ww_swarm_order_patrol(struct WwSwarm swarm,
                               const WwId *ids,
                               uint32_t count,
                               const struct WwVec3 *places,
                               uint32_t place_count,
                               const struct WwOrderOptions *options,
                               WwId *out_id);

// Orders agents to keep by another. A line or a block goes behind it, and the other formations lie round it. They face
// the way that it goes. That fails when it is removed. `options` and `out_id` may be null.
WwStatus ww_swarm_order_follow(struct WwSwarm swarm,
                               const WwId *ids,
                               uint32_t count,
                               WwId leader,
                               const struct WwOrderOptions *options,
                               WwId *out_id);

// The order that an agent is carrying out, or has carried out last.
typedef struct WwAgentOrder {
    // Its id, or 0 for none, and then the rest is 0 too.
    WwId order;
    // Where the agent is to stand.
    struct WwVec3 slot;
    // How many more wait behind it.
    uint32_t queued;
    // 1 if it is done. A patrol never is, and nor is following.
    uint32_t is_done;
    // 1 if the agent has turned on a target for now.
    uint32_t is_interrupted;
} WwAgentOrder;

// Reads an agent's order into a record of `size` bytes. One that is done stays until there is another, and the agent keeps
// its slot. `ww_swarm_clear_destinations` ends all of its orders.
WwStatus ww_swarm_get_order(struct WwSwarm swarm,
                            WwId id,
                            struct WwAgentOrder *out_order,
                            uint32_t size);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how a swarm is now.
WwStatus ww_swarm_take_snapshot(struct WwSwarm swarm, struct WwSnapshot snapshot);

// Puts a swarm back as it was in a snapshot. Roll the grid back first, if it has been edited.
WwStatus ww_swarm_roll_back(struct WwSwarm swarm, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves a swarm. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_swarm_save(struct WwSwarm swarm, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of a swarm. The grid must be as it was then.
WwStatus ww_swarm_load(struct WwGrid grid, const uint8_t *bytes, uint32_t count, struct WwSwarm *out_swarm);

// Puts a swarm back as saved, keeping the handle. Restore the grid first.
WwStatus ww_swarm_restore(struct WwSwarm swarm, const uint8_t *bytes, uint32_t count);

// ---- Replacing a grid with another ----------------------------------------------------------------------------------

// Goes over to a grid that replaces its own, which must still be there. Agents keep their ids, their places in the world,
// their destinations and their orders. Rides end, and an agent that is too wide for its mover there shrinks to fit.
// It is refused if the grid lacks the body of a group.
WwStatus ww_swarm_move_to(struct WwSwarm swarm,
                          struct WwGrid grid);

// =====================================================================================================================
// Pawns
// =====================================================================================================================

// The pawns on one grid. They are no part of it, so moving one is no edit.
typedef struct WwPawns {
    // Opaque; 0 is null.
    uint64_t id;
} WwPawns;

// How pawns mind each other in a range or a route.
typedef struct WwMoveOptions {
    // Set by `ww_move_options_init`.
    uint32_t size;
    // 1 if a pawn may pass through its own team, which is the default. It can never stop on one.
    uint32_t passes_allies;
    // 1 if a move ends where it enters an enemy's zone of control: the cells that are one step from that.
    uint32_t zone_stops;
    // The action points that it costs on top to enter such a cell. Default 0.
    float zone_cost;
    // 1 if a step costs the factor of the cell that is entered, as on a tabletop, instead of the mean of the two.
    uint32_t pays_for_cell_entered;
} WwMoveOptions;

// Fills a `WwMoveOptions` with the defaults.
WwStatus ww_move_options_init(struct WwMoveOptions *options, uint32_t size);

// Makes a board with no pawns. `options` may be null.
WwStatus ww_pawns_create(struct WwGrid grid, const struct WwMoveOptions *options, struct WwPawns *out_pawns);

// Frees a board and its pawns.
WwStatus ww_pawns_destroy(struct WwPawns pawns);

// Changes how pawns mind each other.
WwStatus ww_pawns_set_options(struct WwPawns pawns, const struct WwMoveOptions *options);

// What a pawn is like.
typedef struct WwPawnOptions {
    // Set by `ww_pawn_options_init`.
    uint32_t size;
    // Those of other teams are its enemies.
    uint32_t team;
    // 1 if it has a zone of control, which is the default.
    uint32_t has_zone;
    // 1 if it stops the sight of others.
    uint32_t blocks_sight;
    // The game's own value.
    uint64_t user_data;
} WwPawnOptions;

// Fills a `WwPawnOptions` with the defaults.
WwStatus ww_pawn_options_init(struct WwPawnOptions *options, uint32_t size);

// Puts a new pawn on a cell. It is refused if it cannot stand there, or another pawn is in its way. The mover gives its size
// and its tags. `options`, `mover` and `out_id` may be null.
WwStatus ww_pawns_add(struct WwPawns pawns,
                      struct WwCell cell,
                      const struct WwPawnOptions *options,
                      const struct WwMover *mover,
                      WwId *out_id);

// Changes what a pawn is like. A larger one must have room.
WwStatus ww_pawns_set_pawn(struct WwPawns pawns,
                           WwId id,
                           const struct WwPawnOptions *options,
                           const struct WwMover *mover);

// Takes a pawn off the board.
WwStatus ww_pawns_remove(struct WwPawns pawns, WwId id);

// Puts a pawn on another cell, however far off. It is refused as adding one is.
WwStatus ww_pawns_place(struct WwPawns pawns, WwId id, struct WwCell cell);

// Says where a turn takes a pawn.
WwStatus ww_pawns_set_goal(struct WwPawns pawns, WwId id, struct WwCell goal);

// Takes a pawn's goal away. No turn moves it then, and the others go round it.
WwStatus ww_pawns_clear_goal(struct WwPawns pawns, WwId id);

// Moves every pawn that has a goal by one step at most, and says how many have moved. No two end on one cell, or pass through
// each other. One that is on its goal steps aside for the others, whatever their team, and comes back.
WwStatus ww_pawns_take_turn(struct WwPawns pawns,
                            uint32_t *out_moved);

// A pawn as it is now.
typedef struct WwPawn {
    // Its id.
    WwId id;
    // The game's own value.
    uint64_t user_data;
    // Where it is. A larger one lies round this cell, and one of even size reaches further toward +x and +z.
    struct WwCell cell;
    // Where a turn takes it. With no goal, that is its own cell.
    struct WwCell goal;
    // 1 if it has a goal.
    uint32_t has_goal;
    // Its team.
    uint32_t team;
} WwPawn;

// Reads one pawn into a record of `size` bytes.
WwStatus ww_pawns_get_pawn(struct WwPawns pawns, WwId id, struct WwPawn *out_pawn, uint32_t size);

// Lists every pawn.
WwStatus ww_pawns_list_pawns(struct WwPawns pawns,
                             struct WwPawn *out_pawns,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// The pawn that owns a cell, or 0.
WwStatus ww_pawns_pawn_at(struct WwPawns pawns, struct WwCell cell, WwId *out_pawn);

// A cell of a range or of a route.
typedef struct WwPawnStep {
    // The cell.
    struct WwCell cell;
    // The action points that it takes to get there. One is a step over plain ground.
    float points;
    // The place in the list of the step before it. The first is the pawn's own cell, and has 0.
    uint32_t previous;
    // 1 if the move may end there, which it may not on an ally.
    uint32_t can_stop;
    // The helper edge that leads there, or 0.
    WwId helper_edge;
} WwPawnStep;

// Lists the cells that a pawn can get to with so many action points, cheapest first. Each names the one before it, which
// gives the way there.
WwStatus ww_pawns_list_range(struct WwPawns pawns,
                             WwId id,
                             float points,
                             struct WwPawnStep *out_steps,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// Lists the cheapest way for a pawn to a cell, in one move. If another pawn is there, the way ends beside that. The list is
// empty if there is no way.
WwStatus ww_pawns_list_route(struct WwPawns pawns,
                             WwId id,
                             struct WwCell goal,
                             struct WwPawnStep *out_steps,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// As `ww_grid_list_seen`, where pawns that block sight are walls to all but their own eyes.
WwStatus ww_pawns_list_seen(struct WwPawns pawns,
                            struct WwCell eye,
                            const struct WwSightOptions *options,
                            struct WwCell *out_cells,
                            uint32_t stride,
                            uint32_t capacity,
                            uint32_t *out_count);

// A hash of the options and the pawns. Two games that differ here have gone out of step.
WwStatus ww_pawns_checksum(struct WwPawns pawns, uint64_t *out_checksum);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how pawns are now.
WwStatus ww_pawns_take_snapshot(struct WwPawns pawns, struct WwSnapshot snapshot);

// Puts pawns back as they were in a snapshot. Roll the grid back first, if it has been edited.
WwStatus ww_pawns_roll_back(struct WwPawns pawns, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves pawns. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_pawns_save(struct WwPawns pawns, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of pawns. The grid must be as it was then.
WwStatus ww_pawns_load(struct WwGrid grid, const uint8_t *bytes, uint32_t count, struct WwPawns *out_pawns);

// Puts pawns back as saved, keeping the handle. Restore the grid first.
WwStatus ww_pawns_restore(struct WwPawns pawns, const uint8_t *bytes, uint32_t count);

// =====================================================================================================================
// Rooms
// =====================================================================================================================

// The rooms of one grid. Every call first takes in the edits since the last.
typedef struct WwRooms {
    // Opaque; 0 is null.
    uint64_t id;
} WwRooms;

// Finds the rooms of a grid. Every fence parts two, and so does ground with any of `door_tags`, which is in no room itself.
WwStatus ww_rooms_create(struct WwGrid grid,
                         uint32_t door_tags,
                         struct WwRooms *out_rooms);

// Frees rooms.
WwStatus ww_rooms_destroy(struct WwRooms rooms);

// A room as it is now.
typedef struct WwRoom {
    // Its id, which it keeps through edits; or 0 for no room.
    WwId id;
    // How many floors it has.
    uint64_t floors;
    // The same in square world units.
    float area;
    // 1 if it reaches neither the edge of the level nor ground that is not loaded.
    uint32_t is_enclosed;
} WwRoom;

// Reads the room at a position into a record of `size` bytes. Where there is no floor to snap to, or in a door, its id is 0.
WwStatus ww_rooms_room_at(struct WwRooms rooms,
                          struct WwVec3 position,
                          struct WwRoom *out_room,
                          uint32_t size);

// Lists every room, in rising order of id.
WwStatus ww_rooms_list_rooms(struct WwRooms rooms,
                             struct WwRoom *out_rooms,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// The other room is new, and was a part of this one.
#define WW_ROOM_SPLIT 0

// The other room is gone, and is now a part of this one.
#define WW_ROOM_JOINED 1

// A split or a join. The larger part keeps its id.
typedef struct WwRoomEvent {
    // The room that goes on.
    WwId room;
    // The one that has come or gone.
    WwId other;
    // A `WW_ROOM_` value.
    uint32_t kind;
    // Always 0.
    uint32_t reserved;
} WwRoomEvent;

// Takes the oldest splits and joins, as many as fit. `out_dropped`, which may be null, gets how many have ever been dropped
// because the queue was full.
WwStatus ww_rooms_poll_events(struct WwRooms rooms,
                              struct WwRoomEvent *out_events,
                              uint32_t stride,
                              uint32_t capacity,
                              uint32_t *out_count,
                              uint64_t *out_dropped);

// A hash of the rooms. Two games that differ here have gone out of step.
WwStatus ww_rooms_checksum(struct WwRooms rooms, uint64_t *out_checksum);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how rooms are now.
WwStatus ww_rooms_take_snapshot(struct WwRooms rooms, struct WwSnapshot snapshot);

// Puts rooms back as they were in a snapshot. Roll the grid back first, if it has been edited.
WwStatus ww_rooms_roll_back(struct WwRooms rooms, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves rooms. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_rooms_save(struct WwRooms rooms, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of rooms. The grid must be as it was then.
WwStatus ww_rooms_load(struct WwGrid grid, const uint8_t *bytes, uint32_t count, struct WwRooms *out_rooms);

// Puts rooms back as saved, keeping the handle. Restore the grid first.
WwStatus ww_rooms_restore(struct WwRooms rooms, const uint8_t *bytes, uint32_t count);

// =====================================================================================================================
// Deliveries and quotes
// =====================================================================================================================

// Quotes deliveries, runs their timers, and learns how fast players really are.
typedef struct WwDeliveries {
    // Opaque; 0 is null.
    uint64_t id;
} WwDeliveries;

// Holds what an errand should take and pay.
typedef struct WwQuote {
    // Opaque; 0 is null.
    uint64_t id;
} WwQuote;

// From the courier to the package, at free speed.
#define WW_LEG_FETCH 0

// From the package to a destination, at carrying speed.
#define WW_LEG_CARRY 1

// How deliveries are timed.
typedef struct WwDeliveryOptions {
    // Set by `ww_delivery_options_init`.
    uint32_t size;
    // The chance that a timer which runs out goes into overtime. Default 0.5.
    float overtime_chance;
    // Whether a delivery gets overtime, and how much, follows from this and its id.
    uint64_t seed;
    // Seconds on top of the two legs, before difficulty. Default 10.
    double buffer;
    // Default 10 seconds.
    double least_overtime;
    // Default 20 seconds.
    double most_overtime;
    // 1 (the default) if timers follow edits by themselves, 0 if only on `ww_deliveries_requote`.
    uint32_t follows_edits;
    // 1 (the default) if an edit may shorten a timer.
    uint32_t may_shorten;
    // 1 to time a courier with a body from cell to cell, as a square of cells is, and not along its straight line.
    uint32_t by_cells;
    // 1 to time a square of cells along its straight line, as a body is.
    uint32_t any_angle;
    // How many deliveries one step may time again after edits. Default 64. The others have their turn in the next steps,
    // or when the game reports on them. None expires while it waits.
    uint32_t requotes_per_step;
    // Leave it 0.
    uint32_t reserved;
} WwDeliveryOptions;

// Fills a `WwDeliveryOptions` with the defaults.
WwStatus ww_delivery_options_init(struct WwDeliveryOptions *options, uint32_t size);

// Makes the delivery system of a grid. `options` may be null.
WwStatus ww_deliveries_create(struct WwGrid grid,
                              const struct WwDeliveryOptions *options,
                              struct WwDeliveries *out_deliveries);

// Frees it, with its running deliveries.
WwStatus ww_deliveries_destroy(struct WwDeliveries deliveries);

// Changes the options during play. A new buffer holds for new quotes only.
WwStatus ww_deliveries_set_options(struct WwDeliveries deliveries, const struct WwDeliveryOptions *options);

// Somebody who could run an errand.
typedef struct WwCourier {
    // Where they are.
    struct WwVec3 position;
    // Leave it 0.
    uint32_t reserved;
    // How they move with empty hands.
    const struct WwMover *free;
    // How they move with the package. Null for the same.
    const struct WwMover *carrying;
} WwCourier;

// A package to deliver.
typedef struct WwErrand {
    // Set by `ww_errand_init`.
    uint32_t size;
    // Where it lies.
    struct WwVec3 package;
    // The timer and the reward are both multiplied by this. Default 1.
    float difficulty;
    // What it pays at difficulty 1. Default 1.
    float base_reward;
    // 1 to use the speeds and helper edge times that have been measured.
    uint32_t calibrated;
    // sizeof(WwCourier).
    uint32_t courier_stride;
    // How many `couriers` there are.
    uint32_t courier_count;
    // How many `destinations` there are.
    uint32_t destination_count;
    // The game's own value, which comes back in events.
    uint64_t user_data;
    // Whoever gets to the package soonest goes.
    const struct WwCourier *couriers;
    // Where it may be taken. The quickest counts.
    const struct WwVec3 *destinations;
} WwErrand;

// Fills a `WwErrand` with the defaults.
WwStatus ww_errand_init(struct WwErrand *errand, uint32_t size);

// Fills a quote. If a leg has no route, gives `WW_NO_ROUTE` and a message that says which.
WwStatus ww_deliveries_quote(struct WwDeliveries deliveries, const struct WwErrand *errand, struct WwQuote quote);

// Fills a quote, and starts its timer.
WwStatus ww_deliveries_start(struct WwDeliveries deliveries,
                             const struct WwErrand *errand,
                             struct WwQuote quote,
                             WwId *out_id);

// Drops a delivery, with no event.
WwStatus ww_deliveries_cancel(struct WwDeliveries deliveries, WwId id);

// Runs every timer down. One that expires is removed.
WwStatus ww_deliveries_step(struct WwDeliveries deliveries, double seconds);

// Says where the courier is, or is above. An edit is measured from the position last reported.
WwStatus ww_deliveries_report_position(struct WwDeliveries deliveries, WwId id, struct WwVec3 position);

// Says that the courier has picked the package up here.
WwStatus ww_deliveries_report_pickup(struct WwDeliveries deliveries, WwId id, struct WwVec3 position);

// Says that the courier has let go of the package here. If it lands within a step or a body's width of a
// destination, that ends the delivery.
WwStatus ww_deliveries_report_drop(struct WwDeliveries deliveries, WwId id, struct WwVec3 position);

// Moves a timer by what edits have done to its route, when `follows_edits` is 0.
WwStatus ww_deliveries_requote(struct WwDeliveries deliveries, WwId id);

// How a delivery stands.
typedef struct WwDeliveryState {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // A `WW_LEG_` value.
    uint32_t leg;
    // What is on the timer.
    double seconds_left;
    // 1 if that is overtime.
    uint32_t is_overtime;
    // 1 if the rest of it has a route. The timer runs on either way.
    uint32_t is_possible;
} WwDeliveryState;

// Describes a running delivery.
WwStatus ww_deliveries_get_state(struct WwDeliveries deliveries, WwId id, struct WwDeliveryState *out_state);

// It arrived with `seconds` to spare, and is over.
#define WW_DELIVERY_DELIVERED 0

// Its time ran out, and it is over.
#define WW_DELIVERY_EXPIRED 1

// Its time ran out, and it got `seconds` more.
#define WW_DELIVERY_OVERTIME 2

// An edit moved its timer by `seconds`.
#define WW_DELIVERY_REQUOTED 3

// The rest of it has no route any more.
#define WW_DELIVERY_IMPOSSIBLE 4

// The rest of it has a route again.
#define WW_DELIVERY_POSSIBLE 5

// Something that happened to a delivery.
typedef struct WwDeliveryEvent {
    // Which delivery.
    WwId delivery;
    // The errand's own value.
    uint64_t user_data;
    // As the kind says; otherwise 0.
    double seconds;
    // A `WW_DELIVERY_` value.
    uint32_t kind;
    // Always 0.
    uint32_t reserved;
} WwDeliveryEvent;

// Takes the oldest events, as many as fit. `out_dropped`, which may be null, gets how many a full queue has ever lost.
WwStatus ww_deliveries_poll_events(struct WwDeliveries deliveries,
                                   struct WwDeliveryEvent *out_events,
                                   uint32_t stride,
                                   uint32_t capacity,
                                   uint32_t *out_count,
                                   uint64_t *out_dropped);

// Says how long a real trip took on a `WW_LEG_`. The time on lifts is taken out, and the rest gives a speed.
WwStatus ww_deliveries_report_trip(struct WwDeliveries deliveries,
                                   uint32_t leg,
                                   struct WwVec3 from,
                                   struct WwVec3 to,
                                   const struct WwMover *mover,
                                   double seconds);

// Says how long one real use of a helper edge took.
WwStatus ww_deliveries_report_helper_edge(struct WwDeliveries deliveries, WwId edge, double seconds);

// The speed that has been measured for a `WW_LEG_`, or `WW_NOT_READY`.
WwStatus ww_deliveries_measured_speed(struct WwDeliveries deliveries, uint32_t leg, float *out_speed);

// The time that has been measured for a helper edge, or `WW_NOT_READY`.
WwStatus ww_deliveries_measured_time(struct WwDeliveries deliveries, WwId edge, double *out_seconds);

// A hash of the timers and estimates. Two games that differ here have gone out of step.
WwStatus ww_deliveries_checksum(struct WwDeliveries deliveries, uint64_t *out_checksum);

// Makes an empty quote.
WwStatus ww_quote_create(struct WwQuote *out_quote);

// Frees a quote.
WwStatus ww_quote_destroy(struct WwQuote quote);

// What an errand should take and pay.
typedef struct WwQuoteInfo {
    // Set this to sizeof the struct before the call.
    uint32_t size;
    // base reward × difficulty.
    float reward;
    // (fetch time + carry time + buffer) × difficulty, in seconds.
    double timer;
    // The time from the courier to the package.
    double fetch_seconds;
    // The time from there to the destination.
    double carry_seconds;
    // Which courier goes.
    uint32_t courier;
    // Which destination is the quickest.
    uint32_t destination;
} WwQuoteInfo;

// Describes a quote, or gives `WW_NOT_READY` if it has never been filled.
WwStatus ww_quote_get_info(struct WwQuote quote, struct WwQuoteInfo *out_info);

// Lists the points of the route of one `WW_LEG_`.
WwStatus ww_quote_list_points(struct WwQuote quote,
                              uint32_t leg,
                              struct WwRoutePoint *out_points,
                              uint32_t stride,
                              uint32_t capacity,
                              uint32_t *out_count);

// Lists the couriers that were passed over for having no floor beneath them, by their places in the errand's list.
WwStatus ww_quote_list_passed_over(struct WwQuote quote,
                                   uint32_t *out_couriers,
                                   uint32_t stride,
                                   uint32_t capacity,
                                   uint32_t *out_count);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how running timers and calibration are now.
WwStatus ww_deliveries_take_snapshot(struct WwDeliveries deliveries, struct WwSnapshot snapshot);

// Puts running timers and calibration back as they were in a snapshot. Roll the grid back first, if it has been edited.
WwStatus ww_deliveries_roll_back(struct WwDeliveries deliveries, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves running timers and calibration. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_deliveries_save(struct WwDeliveries deliveries, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of running timers and calibration. The grid must be as it was then.
WwStatus ww_deliveries_load(struct WwGrid grid,
                            const uint8_t *bytes,
                            uint32_t count,
                            struct WwDeliveries *out_deliveries);

// Puts running timers and calibration back as saved, keeping the handle. Restore the grid first.
WwStatus ww_deliveries_restore(struct WwDeliveries deliveries, const uint8_t *bytes, uint32_t count);

// ---- Replacing a grid with another ----------------------------------------------------------------------------------

// Goes over to a grid that replaces its own, which must still be there. Every delivery keeps its id, its places in the world
// and its timer, which follows the new ground as it would an edit. It is refused if the grid lacks the body of a courier.
WwStatus ww_deliveries_move_to(struct WwDeliveries deliveries,
                               struct WwGrid grid);

// =====================================================================================================================
// Desire paths
// =====================================================================================================================

// Points of interest, and the wear of the routes between them. It starts again by itself when the grid or a point
// changes. Reading it first finishes any work that is left, so advance it until done if a frame must not wait.
typedef struct WwDesire {
    // Opaque; 0 is null.
    uint64_t id;
} WwDesire;

// How desire paths are worn.
typedef struct WwDesireOptions {
    // Set by `ww_desire_options_init`.
    uint32_t size;
    // The share of a route's value that goes to the floors beside it. Default 0.5.
    float fuzz;
    // How much real traffic counts beside the plausible. Default 0.
    float traffic_weight;
    // 1 to wear paths along routes at any angle, and not along rows and diagonals.
    uint32_t any_angle;
    // The seconds in which real traffic fades by half, or 0 for never. Default 600.
    double traffic_half_life;
} WwDesireOptions;

// Fills a `WwDesireOptions` with the defaults.
WwStatus ww_desire_options_init(struct WwDesireOptions *options, uint32_t size);

// Makes desire paths on a grid, with the four built-in kinds and no points. Those kinds' distances are in paces: 2.5 times
// the radius of the mover's body, which is 1 for a person in metres, or else the side of a cell. `options` may be null.
WwStatus ww_desire_create(struct WwGrid grid,
                          const struct WwDesireOptions *options,
                          const struct WwMover *mover,
                          struct WwDesire *out_desire);

// Frees desire paths.
WwStatus ww_desire_destroy(struct WwDesire desire);

// A way into the level: importance 4, range 200 paces, reach 300.
#define WW_KIND_EXIT 1

// Something that is worked at: importance 2, range 20 paces, reach 30.
#define WW_KIND_MACHINE 2

// A place where ways meet: importance 1, range 16 paces, reach 24.
#define WW_KIND_JUNCTION 3

// Somewhere that things are brought to: importance 3, range 32 paces, reach 48.
#define WW_KIND_CHUTE 4

// Adds a kind of point. A route is worth the mean of its ends' importances. Two points are joined when their straight
// distance is within both ranges, and their route's length within both reaches. These are world units.
WwStatus ww_desire_add_kind(struct WwDesire desire, float importance, float range, float reach, WwId *out_kind);

// Changes a kind, built-in or not.
WwStatus ww_desire_set_kind(struct WwDesire desire, WwId kind, float importance, float range, float reach);

// Somewhere that people would have walked to.
typedef struct WwPoint {
    // Its cell. If that is solid, it is reached from the floors on its four sides.
    struct WwCell cell;
    // 1 if `importance` counts in place of its kind's.
    uint32_t has_importance;
    // A `WW_KIND_` value, or a kind that was added.
    WwId kind;
    // The game's own value, such as its number within a prefab.
    uint64_t user_data;
    // Its id, when it is listed. Ignored when it is added.
    WwId id;
    // Its own importance.
    float importance;
    // Leave it 0.
    uint32_t reserved;
} WwPoint;

// Where a prefab is stamped into the map. It is flipped, then turned about its cell (0, 0, 0), then moved.
typedef struct WwPlacement {
    // Set by `ww_placement_init`.
    uint32_t size;
    // Where its cell (0, 0, 0) goes.
    struct WwCell offset;
    // Quarter turns, each taking +z to +x.
    uint32_t quarter_turns;
    // 1 if its x is mirrored.
    uint32_t flipped;
} WwPlacement;

// Fills a `WwPlacement` with the defaults.
WwStatus ww_placement_init(struct WwPlacement *placement, uint32_t size);

// Adds points, as they are or, with a `placement`, as a prefab's. If one is bad, none is added.
// `out_ids` may be null.
WwStatus ww_desire_add_points(struct WwDesire desire,
                              const struct WwPoint *points,
                              uint32_t stride,
                              uint32_t count,
                              const struct WwPlacement *placement,
                              WwId *out_ids);

// Adds a point at each of the grid's junctions, with its rating as its importance.
WwStatus ww_desire_add_junctions(struct WwDesire desire);

// Removes a point.
WwStatus ww_desire_remove_point(struct WwDesire desire, WwId id);

// Lists every point.
WwStatus ww_desire_list_points(struct WwDesire desire,
                               struct WwPoint *out_points,
                               uint32_t stride,
                               uint32_t capacity,
                               uint32_t *out_count);

// Works until the budget is spent. Sets `*out_done`, which may be null, to 1 once every pair has been looked at.
WwStatus ww_desire_advance(struct WwDesire desire, uint64_t budget, uint32_t *out_done);

// How worn one floor is.
typedef struct WwWear {
    // The floor's cell.
    struct WwCell cell;
    // The sum over the routes on and beside it, plus real traffic.
    float value;
    // That as a share of the greatest value.
    float normalised;
} WwWear;

// Lists every floor with any wear, by rising x, then y, then z.
WwStatus ww_desire_list_wear(struct WwDesire desire,
                             struct WwWear *out_wear,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// Two points that are joined by a route.
typedef struct WwJoinedPair {
    // The point in the lesser cell.
    WwId first;
    // The other.
    WwId second;
    // The route's length, counting cost factors.
    float length;
    // What it adds to each of its floors.
    float value;
} WwJoinedPair;

// Lists the pairs of points that are joined.
WwStatus ww_desire_list_pairs(struct WwDesire desire,
                              struct WwJoinedPair *out_pairs,
                              uint32_t stride,
                              uint32_t capacity,
                              uint32_t *out_count);

// Adds `amount` of real traffic to the floor under each position. Those over no floor are passed over.
WwStatus ww_desire_record_traffic(struct WwDesire desire, const struct WwVec3 *positions, uint32_t count, float amount);

// Lets real traffic fade.
WwStatus ww_desire_fade(struct WwDesire desire, double seconds);

// A hash of the kinds, points and traffic. Two games that differ here have gone out of step.
WwStatus ww_desire_checksum(struct WwDesire desire, uint64_t *out_checksum);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how desire paths are now.
WwStatus ww_desire_take_snapshot(struct WwDesire desire, struct WwSnapshot snapshot);

// Puts desire paths back as they were in a snapshot. Roll the grid back first, if it has been edited.
WwStatus ww_desire_roll_back(struct WwDesire desire, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves desire paths. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_desire_save(struct WwDesire desire, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of desire paths. The grid must be as it was then.
WwStatus ww_desire_load(struct WwGrid grid, const uint8_t *bytes, uint32_t count, struct WwDesire *out_desire);

// Puts desire paths back as saved, keeping the handle. Restore the grid first.
WwStatus ww_desire_restore(struct WwDesire desire, const uint8_t *bytes, uint32_t count);

// ---- Replacing a grid with another ----------------------------------------------------------------------------------

// Goes over to a grid that replaces its own, which must still be there. Points keep their ids, and they and real traffic
// their places in the world. It is refused if the grid lacks the body of their mover.
WwStatus ww_desire_move_to(struct WwDesire desire,
                           struct WwGrid grid);

// =====================================================================================================================
// Graphs
// =====================================================================================================================

// Nodes with positions, and directed edges with lengths and weights. All of it can change during play.
typedef struct WwGraph {
    // Opaque; 0 is null.
    uint64_t id;
} WwGraph;

// Makes an empty graph.
WwStatus ww_graph_create(struct WwGraph *out_graph);

// Makes a graph with an intermediate node at each of a grid's junctions, and a plain one in each other room and at each
// corner between them. It has the grid's up.
WwStatus ww_graph_create_from_grid(struct WwGrid grid, const struct WwMover *mover, struct WwGraph *out_graph);

// Frees a graph. Objects that work on it give `WW_OWNER_DESTROYED` from then on, and still need destroying.
WwStatus ww_graph_destroy(struct WwGraph graph);

// Says which way is up, for convoys. That is +y at first, or the up of the grid that it was made from.
WwStatus ww_graph_set_up_axis(struct WwGraph graph, struct WwVec3 up);

// Walkers spawn and convoys start here.
#define WW_NODE_START 1

// Walkers finish and convoys end here.
#define WW_NODE_END 2

// Convoys may be routed by way of it.
#define WW_NODE_INTERMEDIATE 4

// A waypoint or a crossroads.
typedef struct WwNode {
    // Set by `ww_node_init`.
    uint32_t size;
    // Where it is.
    struct WwVec3 position;
    // Any `WW_NODE_` bits.
    uint32_t flags;
    // Leave it 0.
    uint32_t reserved;
    // The game's own value.
    uint64_t user_data;
    // What messages call it: UTF-8 ending in a zero, or null.
    const char *name;
} WwNode;

// Fills a `WwNode` with the defaults.
WwStatus ww_node_init(struct WwNode *node, uint32_t size);

// Adds a node.
WwStatus ww_graph_add_node(struct WwGraph graph, const struct WwNode *node, WwId *out_id);

// Adds many nodes. If one is bad, none is added. `out_ids` may be null.
WwStatus ww_graph_add_nodes(struct WwGraph graph,
                            const struct WwNode *nodes,
                            uint32_t stride,
                            uint32_t count,
                            WwId *out_ids);

// Moves, renames or reflags a node, which keeps its id and its edges.
WwStatus ww_graph_set_node(struct WwGraph graph, WwId id, const struct WwNode *node);

// Removes a node and every edge to or from it.
WwStatus ww_graph_remove_node(struct WwGraph graph, WwId id);

// A one-way link. A two-way link is two edges.
typedef struct WwEdge {
    // Set by `ww_edge_init`.
    uint32_t size;
    // How likely a walker is to take it, relative to the other edges from its node. Default 1; 0 for never.
    float weight;
    // The node where it starts.
    WwId from;
    // The node where it ends.
    WwId to;
    // The game's own value.
    uint64_t user_data;
    // 1 if `length` counts, and 0 for the straight distance between its nodes, wherever they are moved.
    uint32_t has_length;
    // Its length.
    float length;
} WwEdge;

// Fills a `WwEdge` with the defaults.
WwStatus ww_edge_init(struct WwEdge *edge, uint32_t size);

// Adds an edge. `out_id` may be null.
WwStatus ww_graph_add_edge(struct WwGraph graph, const struct WwEdge *edge, WwId *out_id);

// Adds many edges. If one is bad, none is added. `out_ids` may be null.
WwStatus ww_graph_add_edges(struct WwGraph graph,
                            const struct WwEdge *edges,
                            uint32_t stride,
                            uint32_t count,
                            WwId *out_ids);

// Changes an edge's length, weight or value. It keeps its id and its nodes.
WwStatus ww_graph_set_edge(struct WwGraph graph, WwId id, const struct WwEdge *edge);

// Removes an edge.
WwStatus ww_graph_remove_edge(struct WwGraph graph, WwId id);

// A node, as it is listed.
typedef struct WwNodeInfo {
    // Its id.
    WwId id;
    // The game's own value.
    uint64_t user_data;
    // Where it is.
    struct WwVec3 position;
    // Its `WW_NODE_` bits.
    uint32_t flags;
} WwNodeInfo;

// Lists every node.
WwStatus ww_graph_list_nodes(struct WwGraph graph,
                             struct WwNodeInfo *out_nodes,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// Copies out a node's name, as `ww_audit_get_message` does a message.
WwStatus ww_graph_get_node_name(struct WwGraph graph, WwId id, char *out_text, uint32_t capacity, uint32_t *out_count);

// An edge, as it is listed.
typedef struct WwEdgeInfo {
    // Its id.
    WwId id;
    // The node where it starts.
    WwId from;
    // The node where it ends.
    WwId to;
    // The game's own value.
    uint64_t user_data;
    // Its length.
    float length;
    // The designer's weight.
    float weight;
} WwEdgeInfo;

// Lists every edge.
WwStatus ww_graph_list_edges(struct WwGraph graph,
                             struct WwEdgeInfo *out_edges,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// A hash of a graph's nodes and edges. Two games that differ here have gone out of step.
WwStatus ww_graph_checksum(struct WwGraph graph, uint64_t *out_checksum);

// ---- Routes over a graph: the shortest, and those for convoys -------------------------------------------------------

// Holds routes over a graph, best first. They keep their shape when the graph changes.
typedef struct WwPlan {
    // Opaque; 0 is null.
    uint64_t id;
} WwPlan;

// Fills a plan with the one route whose edges' lengths add up to the least, with no score, or gives `WW_NO_ROUTE`.
WwStatus ww_graph_shortest_route(struct WwGraph graph, WwId from, WwId to, struct WwPlan plan);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how a graph is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
WwStatus ww_graph_take_snapshot(struct WwGraph graph, struct WwSnapshot snapshot);

// Puts a graph back as it was in one of its own snapshots, at the cost of the edits between then and now. Every other
// snapshot stays good, the later ones too.
WwStatus ww_graph_roll_back(struct WwGraph graph, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves a graph. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_graph_save(struct WwGraph graph, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of a graph.
WwStatus ww_graph_load(const uint8_t *bytes, uint32_t count, struct WwGraph *out_graph);

// Puts a graph back as saved, keeping the handle. To whatever works on it, that is one large edit.
WwStatus ww_graph_restore(struct WwGraph graph, const uint8_t *bytes, uint32_t count);

// =====================================================================================================================
// Walkers
// =====================================================================================================================

// Wanderers on a graph that draw their next edge by weight.
typedef struct WwWalkers {
    // Opaque; 0 is null.
    uint64_t id;
} WwWalkers;

// How walkers choose and learn. An edge's weight is the designer's times a learnt factor, which starts at 1.
typedef struct WwWalkerOptions {
    // Set by `ww_walker_options_init`.
    uint32_t size;
    // 1 (the default) if a walker turns back where that is the only way on, 0 if it stops.
    uint32_t turns_back;
    // Every draw follows from this, the walker's id and how many it has made.
    uint64_t seed;
    // What a death multiplies the factors of its edge, and of the one taken at the last fork, by. Default 0.7; 1 for no
    // effect.
    float danger;
    // What an arrival multiplies its edge's factor by. Default 1, for no effect. The edge taken at a fork has to wait
    // until the walker gets to the next fork, finishes or stops.
    float reinforcement;
    // Default 0.05.
    float least_factor;
    // Default 20.
    float greatest_factor;
    // The seconds in which a factor fades half way back to 1, or 0 (the default) for never.
    double half_life;
} WwWalkerOptions;

// Fills a `WwWalkerOptions` with the defaults.
WwStatus ww_walker_options_init(struct WwWalkerOptions *options, uint32_t size);

// Makes a flock on a graph, with no walkers yet. `options` may be null.
WwStatus ww_walkers_create(struct WwGraph graph, const struct WwWalkerOptions *options, struct WwWalkers *out_walkers);

// Frees a flock.
WwStatus ww_walkers_destroy(struct WwWalkers walkers);

// What new walkers are like.
typedef struct WwSpawn {
    // Set by `ww_spawn_init`.
    uint32_t size;
    // How fast the library moves them. Default 1.
    float speed;
    // Where they start, or 0 for a random start node each.
    WwId node;
    // The game's own value.
    uint64_t user_data;
    // 1 if the game moves them instead, and calls `ww_walkers_report_arrivals`.
    uint32_t is_steered;
    // Leave it 0.
    uint32_t reserved;
} WwSpawn;

// Fills a `WwSpawn` with the defaults.
WwStatus ww_spawn_init(struct WwSpawn *spawn, uint32_t size);

// Adds `count` walkers, each with its first edge chosen. `spawn` and `out_ids` may be null.
WwStatus ww_walkers_spawn(struct WwWalkers walkers, const struct WwSpawn *spawn, uint32_t count, WwId *out_ids);

// Moves the walkers that the game does not steer, and lets what was learnt fade.
WwStatus ww_walkers_step(struct WwWalkers walkers, double seconds);

// Says that these walkers have got to their next waypoints. Each chooses another, or finishes.
WwStatus ww_walkers_report_arrivals(struct WwWalkers walkers, const WwId *ids, uint32_t count);

// Removes a walker, and makes the edge that it was on less likely, and the one that it took at its last fork.
WwStatus ww_walkers_report_death(struct WwWalkers walkers, WwId id);

// Removes a walker, and learns nothing from it.
WwStatus ww_walkers_remove(struct WwWalkers walkers, WwId id);

// Changes how fast the library moves a walker, or with 0 hands it to the game.
WwStatus ww_walkers_set_speed(struct WwWalkers walkers, WwId id, float speed);

// A walker, as it is now.
typedef struct WwWalker {
    // Its id.
    WwId id;
    // The game's own value.
    uint64_t user_data;
    // The waypoint that it is heading for, or has stopped at.
    WwId next;
    // The edge that it is on, or 0 while it is stopped or turning back from a removed one.
    WwId edge;
    // Where it is. One that the game steers stays at the waypoint that it last reached.
    struct WwVec3 position;
    // Where its next waypoint is.
    struct WwVec3 target;
    // 1 if it has no way on. It tries again when the graph changes.
    uint32_t is_stopped;
    // Always 0.
    uint32_t reserved;
} WwWalker;

// Lists every walker.
WwStatus ww_walkers_list(struct WwWalkers walkers,
                         struct WwWalker *out_walkers,
                         uint32_t stride,
                         uint32_t capacity,
                         uint32_t *out_count);

// Reads one walker into a record of `size` bytes.
WwStatus ww_walkers_get(struct WwWalkers walkers, WwId id, struct WwWalker *out_walker, uint32_t size);

// An edge's weight now, with what has been learnt.
WwStatus ww_walkers_get_weight(struct WwWalkers walkers, WwId edge, float *out_weight);

// One edge's part in a flow preview.
typedef struct WwFlow {
    // The edge.
    WwId edge;
    // Its expected share of all crossings.
    float share;
    // Always 0.
    uint32_t reserved;
} WwFlow;

// Works out where walkers would go, if those from `starts` (or with none, from every start node) each made `crossings`
// crossings or finished first. Lists every edge, in the order of `ww_graph_list_edges`.
WwStatus ww_walkers_preview_flow(struct WwWalkers walkers,
                                 const WwId *starts,
                                 uint32_t start_count,
                                 uint32_t crossings,
                                 struct WwFlow *out_flows,
                                 uint32_t stride,
                                 uint32_t capacity,
                                 uint32_t *out_count);

// It got to an end node, and is gone.
#define WW_WALKER_FINISHED 0

// It got to a node with no way on.
#define WW_WALKER_STOPPED 1

// Its edge or its next waypoint was removed, and it heads for this node instead.
#define WW_WALKER_DIVERTED 2

// The graph has no node left, and it is gone.
#define WW_WALKER_LOST 3

// Something that happened to a walker.
typedef struct WwWalkerEvent {
    // Which walker.
    WwId walker;
    // Its own value.
    uint64_t user_data;
    // Where.
    WwId node;
    // A `WW_WALKER_` value.
    uint32_t kind;
    // Always 0.
    uint32_t reserved;
} WwWalkerEvent;

// Takes the oldest events, as many as fit. `out_dropped`, which may be null, gets how many a full queue has ever lost.
WwStatus ww_walkers_poll_events(struct WwWalkers walkers,
                                struct WwWalkerEvent *out_events,
                                uint32_t stride,
                                uint32_t capacity,
                                uint32_t *out_count,
                                uint64_t *out_dropped);

// A hash of the walkers and what they have learnt. Two games that differ here have gone out of step.
WwStatus ww_walkers_checksum(struct WwWalkers walkers, uint64_t *out_checksum);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how walkers are now.
WwStatus ww_walkers_take_snapshot(struct WwWalkers walkers, struct WwSnapshot snapshot);

// Puts walkers back as they were in a snapshot. Roll the graph back first, if it has been edited.
WwStatus ww_walkers_roll_back(struct WwWalkers walkers, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves walkers. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_walkers_save(struct WwWalkers walkers, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of walkers. The graph must be as it was then.
WwStatus ww_walkers_load(struct WwGraph graph, const uint8_t *bytes, uint32_t count, struct WwWalkers *out_walkers);

// Puts walkers back as saved, keeping the handle. Restore the graph first.
WwStatus ww_walkers_restore(struct WwWalkers walkers, const uint8_t *bytes, uint32_t count);

// =====================================================================================================================
// Convoys and plans
// =====================================================================================================================

// Makes a plan with no routes.
WwStatus ww_plan_create(struct WwPlan *out_plan);

// Frees a plan.
WwStatus ww_plan_destroy(struct WwPlan plan);

// It passes fewer intermediates than its strategy asks for.
#define WW_CONCESSION_INTERMEDIATES 1

// It misses the wanted length by more than a quarter.
#define WW_CONCESSION_LENGTH 2

// It is no new mission: over four fifths of it are those of one remembered route.
#define WW_CONCESSION_VARIETY 4

// One route of a plan, and its score. Each part is about 0 to 1, before its weight.
typedef struct WwPlannedRoute {
    // The sum of its edges' lengths.
    double length;
    // How many stops it has.
    uint32_t stop_count;
    // The weighted virtues less the weighted faults. More is better.
    float score;
    // How far it misses the wanted length, as a share of that.
    float length_error;
    // How near the centre it runs on average.
    float centrality;
    // The distance between its ends, as a share of the level's diameter.
    float separation;
    // The share of its turns that are sharper than 100 degrees.
    float sharp_turns;
    // How much it climbs along the graph's up, for its length.
    float climb;
    // The share of its length that recent routes took too.
    float overlap;
    // What it has given up of the request, as the graph had nothing better: any `WW_CONCESSION_` bits.
    uint32_t concessions;
    // Always 0.
    uint32_t reserved;
} WwPlannedRoute;

// Lists a plan's routes.
WwStatus ww_plan_list_routes(struct WwPlan plan,
                             struct WwPlannedRoute *out_routes,
                             uint32_t stride,
                             uint32_t capacity,
                             uint32_t *out_count);

// One node of a route.
typedef struct WwStop {
    // The node, or 0 for the start of a route that begins on the road.
    WwId node;
    // The edge that leads to it from the node before, or 0.
    WwId edge;
    // How far along the route it is.
    double distance;
    // Where it was when the route was made.
    struct WwVec3 position;
    // Always 0.
    uint32_t reserved;
} WwStop;

// Lists the stops of a plan's route number `index`.
WwStatus ww_plan_list_stops(struct WwPlan plan,
                            uint32_t index,
                            struct WwStop *out_stops,
                            uint32_t stride,
                            uint32_t capacity,
                            uint32_t *out_count);

// The position and the heading so far along a plan's route number `index`. Distances beyond an end give that end.
// `out_heading` may be null.
WwStatus ww_plan_sample(struct WwPlan plan,
                        uint32_t index,
                        double distance,
                        struct WwVec3 *out_position,
                        struct WwVec3 *out_heading);

// As `ww_plan_sample` with the corners rounded, so that the heading never jumps. Each turn begins `radius` before its
// corner and ends as far after it.
WwStatus ww_plan_sample_rounded(struct WwPlan plan,
                                uint32_t index,
                                double distance,
                                float radius,
                                struct WwVec3 *out_position,
                                struct WwVec3 *out_heading);

// Plans convoy routes on a graph, and remembers recent ones so that the next differ.
typedef struct WwConvoys {
    // Opaque; 0 is null.
    uint64_t id;
} WwConvoys;

// From one side of the level to the other, by way of two intermediates that lie across that line.
#define WW_CONVOY_CROSSING 0

// The same with one intermediate, which suits tall levels.
#define WW_CONVOY_CROSSING_BY_ONE 1

// Along random edges until it is long enough, then on to the nearest end.
#define WW_CONVOY_WANDER 2

// What kind of convoy route is wanted.
typedef struct WwConvoyRequest {
    // Set by `ww_convoy_request_init`.
    uint32_t size;
    // About how long it should be.
    float length;
    // The same request on the same graph gives the same routes.
    uint64_t seed;
    // The node where it starts, or 0 for any start node.
    WwId start;
    // The node where it ends, or 0 for any end node.
    WwId end;
    // A `WW_CONVOY_` value.
    uint32_t strategy;
    // How many candidates to make, up to 4096. Default 64.
    uint32_t candidates;
    // How many of the best to keep. Default 3.
    uint32_t best;
    // 1 if it is at `position`, and first drives to `start`: the node ahead, or after a rockfall behind.
    uint32_t is_on_road;
    // Where on the road it is.
    struct WwVec3 position;
    // Against missing the wanted length. Default 6.
    float length_error_weight;
    // For keeping near the centre. Default 1.
    float centrality_weight;
    // For ending far from the start. Default 1.
    float separation_weight;
    // Against sharp turns. Default 0.5.
    float sharp_turns_weight;
    // Against climbing. Default 0.5.
    float climb_weight;
    // Against using recent routes' edges. Default 1. With 0 or less, missions may repeat.
    float overlap_weight;
    // How many `via` nodes there are.
    uint32_t via_count;
    // Nodes that it passes, in this order.
    const WwId *via;
} WwConvoyRequest;

// Fills a `WwConvoyRequest` with the defaults.
WwStatus ww_convoy_request_init(struct WwConvoyRequest *request, uint32_t size);

// Makes a convoy planner on a graph.
WwStatus ww_convoys_create(struct WwGraph graph, struct WwConvoys *out_convoys);

// Frees a convoy planner.
WwStatus ww_convoys_destroy(struct WwConvoys convoys);

// Fills a plan with the best few of many candidates, or gives `WW_NO_ROUTE` and says what stood in the way.
WwStatus ww_convoys_plan(struct WwConvoys convoys, const struct WwConvoyRequest *request, struct WwPlan plan);

// Notes that a plan's route number `index` was driven. Later plans repeat none of the last sixteen, if the graph has
// another route of about the wanted length.
WwStatus ww_convoys_remember(struct WwConvoys convoys, struct WwPlan plan, uint32_t index);

// A hash of what a planner remembers. Two games that differ here have gone out of step.
WwStatus ww_convoys_checksum(struct WwConvoys convoys, uint64_t *out_checksum);

// ---- Snapshots ------------------------------------------------------------------------------------------------------

// Notes how a convoy planner is now.
WwStatus ww_convoys_take_snapshot(struct WwConvoys convoys, struct WwSnapshot snapshot);

// Puts a convoy planner back as it was in a snapshot. Roll the graph back first, if it has been edited.
WwStatus ww_convoys_roll_back(struct WwConvoys convoys, struct WwSnapshot snapshot);

// ---- Saving and loading ---------------------------------------------------------------------------------------------

// Saves what a convoy planner remembers. With `out_bytes` null, it only gives the count of bytes.
WwStatus ww_convoys_save(struct WwConvoys convoys, uint8_t *out_bytes, uint32_t capacity, uint32_t *out_count);

// Makes a new object from a save of what a convoy planner remembers. The graph must be as it was then.
WwStatus ww_convoys_load(struct WwGraph graph, const uint8_t *bytes, uint32_t count, struct WwConvoys *out_convoys);

// Puts what a convoy planner remembers back as saved, keeping the handle. Restore the graph first.
WwStatus ww_convoys_restore(struct WwConvoys convoys, const uint8_t *bytes, uint32_t count);

// =====================================================================================================================
// Convoy jobs
// =====================================================================================================================

// A convoy plan under way. Edits do not hold it up: it gives only routes that still stand when it finishes.
typedef struct WwConvoyJob {
    // Opaque; 0 is null.
    uint64_t id;
} WwConvoyJob;

// Checks a request and notes what the planner remembers. It does no searching yet.
WwStatus ww_convoy_job_create(struct WwConvoys convoys,
                              const struct WwConvoyRequest *request,
                              struct WwConvoyJob *out_job);

// Frees a job.
WwStatus ww_convoy_job_destroy(struct WwConvoyJob job);

// Plans until the budget is spent, or gives `WW_NO_ROUTE`. Once it is done, it fills the plan as `ww_convoys_plan` does
// and sets `out_done`, which may be null, to 1.
WwStatus ww_convoy_job_advance(struct WwConvoyJob job, uint64_t budget, struct WwPlan plan, uint32_t *out_done);

// =====================================================================================================================
// Audits
// =====================================================================================================================

// Holds the findings of an audit.
typedef struct WwAudit {
    // Opaque; 0 is null.
    uint64_t id;
} WwAudit;

// A named place that should be reachable from every other.
typedef struct WwPlace {
    // Where it is.
    struct WwVec3 position;
    // Leave it 0.
    uint32_t reserved;
    // What messages call it: UTF-8, ending in a zero.
    const char *name;
} WwPlace;

// What an audit looks for.
typedef struct WwAuditOptions {
    // Set by `ww_audit_options_init`.
    uint32_t size;
    // A helper edge is proposed for an island or a pit this near the mainland, up to 32 cells. Default 3.
    float leap;
    // A helper edge or fence that snapped farther than this is reported. Default 0.5.
    float far_snap;
    // Islands and pits with fewer floors than this are passed over. Default 1.
    uint32_t least_floors;
    // sizeof(WwPlace).
    uint32_t place_stride;
    // How many `places` there are.
    uint32_t place_count;
    // Named places.
    const struct WwPlace *places;
} WwAuditOptions;

// Fills a `WwAuditOptions` with the defaults.
WwStatus ww_audit_options_init(struct WwAuditOptions *options, uint32_t size);

// Floors that cannot be reached from the mainland, the largest region.
#define WW_FINDING_ISLAND 0

// Floors that can be reached from the mainland, with no way back.
#define WW_FINDING_PIT 1

// An extra floor that cannot be reached from the mainland.
#define WW_FINDING_STRANDED_FLOOR 2

// An extra floor with no room to stand on.
#define WW_FINDING_BURIED_FLOOR 3

// A helper edge with an end that has no floor to stand on.
#define WW_FINDING_DANGLING_HELPER_EDGE 4

// A helper edge that is no quicker than walking.
#define WW_FINDING_IDLE_HELPER_EDGE 5

// A fence that stops no step.
#define WW_FINDING_IDLE_FENCE 6

// A helper edge or fence that had to move far to meet a floor.
#define WW_FINDING_FAR_SNAP 7

// A named place with no route to another, or no floor.
#define WW_FINDING_CUT_OFF_PLACE 8

// A graph's node, not an end, that can be left only the way that it was entered, or not at all.
#define WW_FINDING_DEAD_END 9

// A graph's node that no start leads to.
#define WW_FINDING_UNREACHABLE_NODE 10

// A graph's start with no route to an end.
#define WW_FINDING_START_WITHOUT_END 11

// A stair or ramp that just misses the limits of the mover's body.
#define WW_FINDING_NEAR_MISS 12

// One mistake in a level.
typedef struct WwFinding {
    // A `WW_FINDING_` value.
    uint32_t kind;
    // Where to look.
    struct WwVec3 position;
    // The feature at fault, or 0.
    WwId feature;
    // For an island, a pit or a stranded floor: how many floors are cut off.
    uint32_t floor_count;
    // 1 if a two-way helper edge between the next two positions would join them to the mainland.
    uint32_t has_proposal;
    // Its end on the cut-off floors.
    struct WwVec3 proposal_from;
    // Its end on the mainland.
    struct WwVec3 proposal_to;
} WwFinding;

// Makes an audit with no findings.
WwStatus ww_audit_create(struct WwAudit *out_audit);

// Frees an audit.
WwStatus ww_audit_destroy(struct WwAudit audit);

// Looks for what would silently spoil a level, in place of the audit's last findings. `options` may be null.
WwStatus ww_audit_run(struct WwAudit audit,
                      struct WwGrid grid,
                      const struct WwAuditOptions *options,
                      const struct WwMover *mover);

// As `ww_audit_run`, for a graph. Each finding's `feature` is the node at fault.
WwStatus ww_audit_run_on_graph(struct WwAudit audit, struct WwGraph graph);

// Lists the findings: features by id, then islands and pits, largest first, then near misses, then places.
WwStatus ww_audit_list_findings(struct WwAudit audit,
                                struct WwFinding *out_findings,
                                uint32_t stride,
                                uint32_t capacity,
                                uint32_t *out_count);

// Copies out the sentence that tells a designer what to do about a finding: UTF-8, ending in a zero.
// `*out_count` is its length in bytes with that zero. A null `out_text` asks for the length alone.
WwStatus ww_audit_get_message(struct WwAudit audit,
                              uint32_t index,
                              char *out_text,
                              uint32_t capacity,
                              uint32_t *out_count);

// =====================================================================================================================
// Snapshots
// =====================================================================================================================

// Makes an empty snapshot.
WwStatus ww_snapshot_create(struct WwSnapshot *out_snapshot);

// Frees a snapshot, and whatever its grid or graph kept for it.
WwStatus ww_snapshot_destroy(struct WwSnapshot snapshot);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WENDWAY_H */
