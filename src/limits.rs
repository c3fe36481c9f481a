//! The stated limits. A call that would pass one is refused before it allocates.

/// The farthest a cell lies from the origin in x or z.
pub const MAX_COORDINATE: i32 = 1_000_000;
/// The farthest a cell lies from the origin in y.
pub const MAX_ELEVATION: i32 = 100_000;
/// The most cells in one array, map or baked box: 8192 × 8192.
pub const MAX_CELLS: u64 = 1 << 26;
/// The most sheets of 16 × 16 floors in one grid.
pub const MAX_SHEETS: u64 = 1 << 19;
/// The most floors and solid stretches stacked in one column.
pub const MAX_STOREYS: u64 = 256;
/// The most cell sides that one fence runs along.
pub const MAX_FENCE_SIDES: u64 = 1 << 16;
/// The most cells that one extra floor or area covers: 4096 × 4096.
pub const MAX_FEATURE_CELLS: u64 = 1 << 24;
/// The most triangles in one bake.
pub const MAX_TRIANGLES: u64 = 1 << 24;
/// The widest mover, in cells.
pub const MAX_MOVER_SIZE: u32 = 16;
/// The least cost factor.
pub const MIN_COST_FACTOR: f32 = 0.001;
/// The greatest cost factor.
pub const MAX_COST_FACTOR: f32 = 10_000.0;
/// The greatest length or speed, in world units.
pub const MAX_LENGTH: f32 = 1e7;
/// The longest time: about thirty years.
pub const MAX_SECONDS: f64 = 1e9;
/// The most agents in one swarm.
pub const MAX_AGENTS: u64 = 1 << 22;
/// The most groups in one swarm.
pub const MAX_GROUPS: u64 = 1024;
/// The most targets of one group.
pub const MAX_TARGETS: u64 = 4096;
/// The number of teams in a swarm.
pub const MAX_TEAMS: u32 = 32;
/// The most moving discs in one swarm.
pub const MAX_DISCS: u64 = 256;
/// The most threads in one set of workers.
pub const MAX_THREADS: u32 = 256;
/// The most nodes, edges, walkers, deliveries or points of interest in one object.
pub const MAX_ITEMS: u64 = 1 << 24;
/// The most events that wait in one queue.
pub const MAX_EVENTS: usize = 1 << 20;
/// The greatest weight, importance, difficulty or reward.
pub const MAX_WEIGHT: f32 = 1e9;
/// The most tag costs of one grid.
pub const MAX_TAG_COSTS: u64 = 256;
/// The longest range that a goal is reached from, in cells.
pub const MAX_RANGE_CELLS: u32 = 256;
/// The most orders that one agent has in its queue, and the most places in one patrol.
pub const MAX_QUEUED_ORDERS: u64 = 256;
/// The most bodies in one grid.
pub const MAX_BODIES: u64 = 64;
/// The widest body, in cells.
pub const MAX_BODY_WIDTH: u32 = 15;
/// No leap is looked for that is longer than this many cells.
pub const MAX_LEAP_CELLS: u32 = 250;
/// The most points of one convex hull.
pub const MAX_HULL_POINTS: u64 = 4096;
/// The most corners of one polygon.
pub const MAX_POLYGON_CORNERS: u64 = 1 << 16;
/// The most pawns on one board.
pub const MAX_PAWNS: u64 = 1 << 20;
