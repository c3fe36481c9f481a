//! Fences as panels on the sides of columns, and how a [`Fence`] finds its sides.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Level;
use super::feature::{Fence, FencePlace};
use crate::checksum::{Checksum, SetSum};
use crate::error::ensure;
use crate::limits::MAX_FENCE_SIDES;
use crate::memory::{TryGrow, TryRoom, map_bytes};
use crate::space::{CELL_HEIGHT, Column, Dir, Height, Rect, Segment, Tile, cells_of, height_of};
use crate::{Error, Result, Tags, check};

/// The east or the south side of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side {
    pub column: Column,
    pub south: bool,
}

impl Side {
    /// The side that a straight step crosses.
    pub fn crossed(from: Column, dir: Dir) -> Self {
        let column = if dir.dx() + dir.dz() > 0 { from } else { from.step(dir) };
        Self { column, south: dir.dz() != 0 }
    }

    /// The sides of a rectangle's columns.
    pub fn all_of(rect: Rect) -> impl Iterator<Item = Self> {
        let columns = Rect { min: rect.min.offset(-1, -1), ..rect }.columns().filter(move |_| rect.area() > 0);
        let sides = columns.flat_map(|column| [false, true].map(|south| Side { column, south }));
        sides.filter(move |side| if side.south { side.column.x >= rect.min.x } else { side.column.z >= rect.min.z })
    }

    /// The direction from [`column`](Self::column) across this side.
    pub fn dir(self) -> Dir {
        if self.south { Dir::South } else { Dir::East }
    }

    pub fn rect(self) -> Rect {
        Rect { min: self.column, max: self.column.step(self.dir()) }
    }

    pub fn middle(self) -> DVec2 {
        let along = if self.south { DVec2::new(0.5, 1.0) } else { DVec2::new(1.0, 0.5) };
        DVec2::new(self.column.x.into(), self.column.z.into()) + along
    }

    pub fn line(self) -> Segment {
        let half = self.dir().vector().as_dvec2().perp() / 2.0;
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
        let (Side { column, south }, only) = (self.side, self.only.map_or(-1, |dir| dir as i32));
        let place = [column.x, column.z, south.into(), self.low, self.high, only];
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
        let Rect { min: near, max: far } = side.rect();
        [(near, side.dir(), far), (far, side.dir().opposite(), near)].into_iter().flat_map(move |(from, dir, to)| {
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
    let (start, fenced_steps) = match fence.place {
        FencePlace::Between(a, b) => {
            let (a, b) = (a.checked("fence cell")?, b.checked("fence cell")?);
            let dir = Dir::from_offset(b.x - a.x, b.z - a.z).filter(|dir| !dir.is_diagonal());
            let dir = dir.ok_or_else(|| Error::Invalid(format!("fence cells {a} and {b} do not share a side")))?;
            level.require_floor("fence cell", a)?;
            level.require_floor("fence cell", b)?;
            return Ok((vec![panel(a.column(), dir, a.y.max(b.y))], 0.0));
        }
        FencePlace::At(position) => (position, vec![nearest_crossing(level.point("fence position", position)?)]),
        FencePlace::Along(from, to) => {
            (from, crossings_along(level.point("fence start", from)?, level.point("fence end", to)?)?)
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

fn nearest_crossing(point: DVec3) -> FencedStep {
    let inside = point.xz() - point.xz().floor() - 0.5;
    let dir = match (inside.x.abs() >= inside.y.abs(), inside.x > 0.0, inside.y > 0.0) {
        (true, true, _) => Dir::East,
        (true, false, _) => Dir::West,
        (false, _, true) => Dir::South,
        (false, _, false) => Dir::North,
    };
    FencedStep { from: Column::under(point), dir, y: point.y }
}

/// Walks from corner to corner of the grid, staying nearest to the segment, so the sides join up without a gap.
fn crossings_along(from: DVec3, to: DVec3) -> Result<Vec<FencedStep>> {
    let line = (to - from).xz();
    ensure!(line != DVec2::ZERO, "the fence starts and ends at the same spot; give it as a position instead");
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
