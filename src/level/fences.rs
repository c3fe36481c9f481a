//! Fences as panels on the sides of columns, and how a [`Fence`] finds its sides.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Level;
use super::feature::{Fence, FencePlace};
use crate::checksum::{Checksum, SetSum};
use crate::error::ensure;
use crate::limits::MAX_FENCE_SIDES;
use crate::memory::{TryGrow, TryRoom, map_bytes, try_collect};
use crate::save::number_of;
use crate::space::{CELL_HEIGHT, Column, Dir, Height, Passage, Rect, Segment, Tile, Tiling, cells_of, height_of};
use crate::{Error, Result, Tags, check};

/// A side of a column: a square's east or south one, or one of three of a hexagon's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side {
    pub column: Column,
    /// From the column across the side. It is one of [`DIRS`](Self::DIRS).
    pub dir: Dir,
}

impl Side {
    /// In the order of their numbers in saves and checksums.
    pub const DIRS: [Dir; 4] = [Dir::East, Dir::South, Dir::SouthEast, Dir::SouthWest];

    /// A square's east or south side.
    pub fn straight(column: Column, is_south: bool) -> Self {
        Self { column, dir: Self::DIRS[usize::from(is_south)] }
    }

    /// The side that a step crosses.
    pub fn crossed(from: Column, dir: Dir) -> Self {
        let is_onward = dir.dz() > 0 || dir == Dir::East;
        if is_onward { Self { column: from, dir } } else { Self { column: from.step(dir), dir: dir.opposite() } }
    }

    /// Those that are named for a column.
    pub fn of(column: Column, tiling: Tiling) -> impl Iterator<Item = Self> {
        tiling.sides(column).filter(|dir| Self::DIRS.contains(dir)).map(move |dir| Self { column, dir })
    }

    pub fn is_south(self) -> bool {
        self.dir == Dir::South
    }

    pub fn number(self) -> u8 {
        number_of(self.dir, &Self::DIRS)
    }

    /// The sides of a rectangle's squares.
    pub fn all_of(rect: Rect) -> impl Iterator<Item = Self> {
        let columns = Rect { min: rect.min.offset(-1, -1), ..rect }.columns().filter(move |_| rect.area() > 0);
        let sides = columns.flat_map(|column| [false, true].map(|is_south| Side::straight(column, is_south)));
        sides
            .filter(move |side| if side.is_south() { side.column.x >= rect.min.x } else { side.column.z >= rect.min.z })
    }

    /// The column on its other hand.
    pub fn beyond(self) -> Column {
        self.column.step(self.dir)
    }

    pub fn rect(self) -> Rect {
        Rect::of(self.column).union(Rect::of(self.beyond()))
    }

    pub fn middle(self) -> DVec2 {
        self.column.middle().midpoint(self.beyond().middle())
    }

    pub fn line(self) -> Segment {
        let half = self.dir.vector().as_dvec2().perp() / 2.0;
        Segment(self.middle() - half, self.middle() + half)
    }
}

/// Stops the steps across one side whose higher floor lies from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Panel {
    pub side: Side,
    pub low: Height,
    pub high: Height,
    /// The one direction that it stops, or `None` for both.
    pub only: Option<Dir>,
    pub tags: Tags,
    /// The id of its fence, or [`GROUND`](super::terrain::GROUND) for a baked wall.
    pub owner: u64,
}

impl Panel {
    fn checksum(&self) -> Checksum {
        let (column, only) = (self.side.column, self.only.map_or(-1, |dir| dir as i32));
        let place = [column.x, column.z, self.side.number().into(), self.low, self.high, only];
        Checksum::default().ints(place).word(self.tags).word(self.owner)
    }

    pub fn stops(&self, dir: Dir, height: Height) -> bool {
        (self.low..=self.high).contains(&height) && self.only.is_none_or(|only| only == dir)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Fences {
    panels: FxHashMap<Side, SmallVec<[Panel; 1]>>,
    /// How many panels each tile has, so that tiles without any are passed over quickly.
    counts: FxHashMap<Tile, u32>,
    sum: SetSum,
}

impl Fences {
    /// Comes before [`add`](Self::add).
    pub fn make_room(&mut self) -> Result<()> {
        self.panels.make_room(1).and_then(|()| self.counts.make_room(1))
    }

    pub fn add(&mut self, panel: Panel) {
        self.sum.add(panel.checksum());
        self.panels.entry(panel.side).or_default().push(panel);
        *self.counts.entry(panel.side.column.tile()).or_default() += 1;
    }

    pub fn remove(&mut self, panel: Panel) {
        self.sum.remove(panel.checksum());
        let panels = self.panels.get_mut(&panel.side).expect("only added panels are removed");
        panels.swap_remove(panels.iter().position(|other| *other == panel).expect("only added panels are removed"));
        if panels.is_empty() {
            self.panels.remove(&panel.side);
        }
        let tile = panel.side.column.tile();
        if *self.counts.entry(tile).and_modify(|count| *count -= 1).or_default() == 0 {
            self.counts.remove(&tile);
        }
    }

    pub fn on(&self, side: Side) -> &[Panel] {
        self.panels.get(&side).map_or(&[], |panels| panels)
    }

    /// In no particular order.
    pub fn panels(&self) -> impl Iterator<Item = &Panel> {
        self.panels.values().flatten()
    }

    pub fn any_in(&self, tile: Tile) -> bool {
        self.counts.contains_key(&tile)
    }

    /// Whether a panel stops a straight step out of `from`, at `height`, by a mover with these keys.
    pub fn stops(&self, from: Column, dir: Dir, height: Height, keys: Tags) -> bool {
        self.stopping(from, dir, height, keys).next().is_some()
    }

    pub fn stopping(&self, from: Column, dir: Dir, height: Height, keys: Tags) -> impl Iterator<Item = &Panel> {
        self.on(Side::crossed(from, dir)).iter().filter(move |panel| panel.stops(dir, height) && panel.tags & keys == 0)
    }

    pub fn checksum(&self) -> Checksum {
        Checksum::default().word(self.sum)
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.panels) + map_bytes(&self.counts)
    }
}

impl Level {
    /// The steps across a side that only a fence could stop: the direction of each, and the height of its higher floor.
    pub fn steps_across(&self, side: Side) -> impl Iterator<Item = (Dir, Height)> + '_ {
        let (near, far) = (side.column, side.beyond());
        [(near, side.dir, far), (far, side.dir.opposite(), near)].into_iter().flat_map(move |(from, dir, to)| {
            let pairs = self.floors(from).flat_map(move |a| self.floors(to).map(move |b| (a, b)));
            let steps = pairs.filter(move |(a, b)| self.allows_step(a.step_end(from), b.step_end(to)));
            steps.map(move |(a, b)| (dir, a.height.max(b.height)))
        })
    }
}

/// A step that a fence should stop, and the height at which the fence was given there.
struct FencedStep {
    from: Column,
    dir: Dir,
    y: f64,
}

/// Works out a fence's panels, and the farthest that any of them had to move up or down to meet a floor.
pub(super) fn place(level: &Level, fence: &Fence, owner: u64) -> Result<(Vec<Panel>, f32)> {
    let panel = |from: Column, dir: Dir, y: i32| Panel {
        side: Side::crossed(from, dir),
        low: y * CELL_HEIGHT,
        high: (y + 1) * CELL_HEIGHT - 1,
        only: fence.one_way.then_some(dir),
        tags: fence.tags,
        owner,
    };
    let tiling = level.rules.tiling();
    let (start, fenced_steps) = match fence.place {
        FencePlace::Between(a, b) => {
            let (a, b) = (a.checked("fence cell")?, b.checked("fence cell")?);
            let dir = Dir::from_offset(b.x - a.x, b.z - a.z).filter(|&dir| tiling.sides(a.column()).has(dir));
            let dir = dir.ok_or_else(|| Error::Invalid(format!("fence cells {a} and {b} do not share a side")))?;
            level.require_floor("fence cell", a)?;
            level.require_floor("fence cell", b)?;
            return Ok((vec![panel(a.column(), dir, a.y.max(b.y))], 0.0));
        }
        FencePlace::At(position) => {
            (position, vec![nearest_crossing(level.point("fence position", position)?, tiling)])
        }
        FencePlace::Along(from, to) => {
            let ends = [level.point("fence start", from)?, level.point("fence end", to)?];
            ensure!(
                ends[0].xz() != ends[1].xz(),
                "the fence starts and ends at the same spot; give it as a position instead"
            );
            (from, if tiling.0.is_some() { crossings_between_hexagons(ends, tiling) } else { crossings_along(ends) }?)
        }
    };

    let (mut panels, mut moved) = (Vec::new(), None::<f64>);
    for FencedStep { from, dir, y } in fenced_steps {
        let snapped = nearest_step_height(level, from, dir, y);
        if let Some(height) = snapped {
            moved = Some(moved.unwrap_or(0.0).max((cells_of(height) - y).abs() * level.rules.cell_size.y));
        }
        panels.try_push(panel(from, dir, from.cell_at(snapped.unwrap_or(height_of(y))).y))?;
    }
    let moved = moved.ok_or_else(|| Error::OffGrid(level.unplaced("fence", start)))?;
    Ok((panels, moved as f32))
}

/// The height at which a side is crossed near `y`: the higher of the nearest floor on each hand.
fn nearest_step_height(level: &Level, from: Column, dir: Dir, y: f64) -> Option<Height> {
    let gap = |height: Height| (height - height_of(y)).abs();
    let nearest = |column| level.floors(column).map(|floor| floor.height).min_by_key(|&height| (gap(height), height));
    let heights = [nearest(from), nearest(from.step(dir))];
    let tolerance = height_of(f64::from(level.rules.options.snap_height) / level.rules.cell_size.y);
    let base =
        heights.into_iter().flatten().min_by_key(|&height| gap(height)).filter(|&base| gap(base) <= tolerance)?;
    let reach = level.rules.jump.max(level.rules.drop);
    let is_a_slope = |height| level.steps_across(Side::crossed(from, dir)).any(|(_, higher)| higher == height);
    heights.into_iter().flatten().filter(|&height| height - base <= reach || is_a_slope(height)).max()
}

/// Of two sides that are as near, that across x counts, and then that toward the lesser cell.
fn nearest_crossing(point: DVec3, tiling: Tiling) -> FencedStep {
    let from = Column::under(point);
    let inside = tiling.to_plane(point).xz() - tiling.middle(from);
    let rank = |dir: Dir| (tiling.normal(from, dir).dot(inside) + 0.0, dir.dz() == 0, dir);
    let dir = tiling.sides(from).reduce(|best, dir| if rank(dir) > rank(best) { dir } else { best });
    FencedStep { from, dir: dir.unwrap_or(Dir::West), y: point.y }
}

/// The steps from middle to middle that cross the segment, which leave no gap.
fn crossings_between_hexagons(ends: [DVec3; 2], tiling: Tiling) -> Result<Vec<FencedStep>> {
    // No end then lies between two middles, and the same for all lines, so those that meet leave no gap.
    const ASIDE: DVec3 = DVec3::new(1e-3, 0.0, 0.37e-3);
    let [from, to] = ends.map(|end| tiling.to_plane(end) + ASIDE);
    let line = (to - from).xz();
    check::at_most("cell sides along one fence", (2.5 * line.length()) as u64, MAX_FENCE_SIDES)?;
    let aside = |column: Column| line.normalize().perp_dot(tiling.middle(column) - from.xz());
    let mut sides = Vec::new();
    for Passage { column, .. } in tiling.passages(from.xz(), to.xz()) {
        let around = tiling.sides(column).map(|dir| column.step(dir)).chain([column]);
        sides.try_extend(around.flat_map(|near| Side::of(near, tiling)))?;
    }
    sides.sort_unstable();
    sides.dedup();
    let crossing = |side: Side| {
        let (near, far) = (aside(side.column), aside(side.beyond()));
        let point = tiling.middle(side.column).lerp(tiling.middle(side.beyond()), near / (near - far));
        let share = (point - from.xz()).dot(line) / line.length_squared();
        let (column, dir) = if near > 0.0 { (side.column, side.dir) } else { (side.beyond(), side.dir.opposite()) };
        let is_crossed = (near > 0.0) != (far > 0.0) && (-1e-6..=1.0 + 1e-6).contains(&share);
        is_crossed.then_some(FencedStep { from: column, dir, y: from.y + (to.y - from.y) * share })
    };
    let mut fenced_steps = try_collect(sides.into_iter().filter_map(crossing))?;
    if fenced_steps.is_empty() {
        fenced_steps.try_push(nearest_crossing(tiling.to_grid(from.midpoint(to)), tiling))?;
    }
    Ok(fenced_steps)
}

/// Walks from corner to corner of the grid, staying nearest to the segment, so the sides join up without a gap.
fn crossings_along([from, to]: [DVec3; 2]) -> Result<Vec<FencedStep>> {
    let line = (to - from).xz();
    let corner = |point: DVec3| Column { x: (point.x + 0.5).floor() as i32, z: (point.z + 0.5).floor() as i32 };
    let (mut at, end) = (corner(from), corner(to));
    check::at_most(
        "cell sides along one fence",
        (at.x.abs_diff(end.x) + at.z.abs_diff(end.z)).into(),
        MAX_FENCE_SIDES,
    )?;
    if at == end {
        // Shorter than a side: take the one that runs its way, through its middle.
        let middle = from.midpoint(to);
        let along_x = line.x.abs() >= line.y.abs();
        let near = corner(middle);
        let (x, z) = if along_x { (middle.x.floor() as i32, near.z) } else { (near.x, middle.z.floor() as i32) };
        let (low, high) = (Column { x, z }, Column { x, z }.offset(along_x.into(), (!along_x).into()));
        let forward = if along_x { line.x > 0.0 } else { line.y > 0.0 };
        return Ok(vec![if forward { crossing_of(low, high, middle.y) } else { crossing_of(high, low, middle.y) }]);
    }

    let offset = |corner: Column| DVec2::new(corner.x.into(), corner.z.into()) - from.xz();
    let mut fenced_steps = Vec::new();
    while at != end {
        let (by_x, by_z) = (at.offset((end.x - at.x).signum(), 0), at.offset(0, (end.z - at.z).signum()));
        let x_is_nearer = line.perp_dot(offset(by_x)).abs() <= line.perp_dot(offset(by_z)).abs();
        let next = if by_z == at || by_x != at && x_is_nearer { by_x } else { by_z };
        let share = (offset(at).midpoint(offset(next)).dot(line) / line.length_squared()).clamp(0.0, 1.0);
        fenced_steps.try_push(crossing_of(at, next, from.y + (to.y - from.y) * share))?;
        at = next;
    }
    Ok(fenced_steps)
}

/// The step across the side that runs from one corner to the next. A corner is named by the column south-east of it.
fn crossing_of(corner: Column, next: Column, y: f64) -> FencedStep {
    let (from, dir) = match (next.x - corner.x, next.z - corner.z) {
        (0, 1) => (corner.step(Dir::West), Dir::East),
        (0, _) => (next, Dir::West),
        (1, _) => (corner, Dir::North),
        _ => (next.step(Dir::North), Dir::South),
    };
    FencedStep { from, dir, y }
}
