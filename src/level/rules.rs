//! The rules by which floors connect, and what a step costs.

use glam::{DVec2, DVec3, Vec3};
use wide::f32x4;

use crate::checksum::Checksum;
use crate::error::{Point, ensure};
use crate::limits::{MAX_LENGTH, MIN_COST_FACTOR};
use crate::space::{CELL_HEIGHT, Column, Dir, Height, Hexagons, Tiling, height_of};
use crate::{Result, Seconds, Speed, check};

/// When a mover may step to a diagonal neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Diagonals {
    /// Four neighbours only.
    Never,
    /// Only past two open sides: no corner is cut.
    #[default]
    BothSidesOpen,
    /// Past at least one open side.
    OneSideOpen,
    /// Even between two walls that meet at a corner.
    Always,
}

impl Diagonals {
    /// Whether a diagonal step is allowed, given which of the two ways round by a side are open.
    pub(crate) fn allow(self, sides: [bool; 2]) -> bool {
        match self {
            Diagonals::Never => false,
            Diagonals::BothSidesOpen => sides[0] && sides[1],
            Diagonals::OneSideOpen => sides[0] || sides[1],
            Diagonals::Always => true,
        }
    }
}

/// What is fixed when a grid is made. Lengths are in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridOptions {
    /// The world position of the least corner of cell (0, 0, 0).
    pub origin: Vec3,
    /// The size of a cell along each axis. No side may be over 100 times another.
    pub cell_size: Vec3,
    /// With these, the cells are hexagons. `cell_size.x` and `z` are then both the distance between two neighbours' middles,
    /// and the two options of diagonals do not count.
    pub hexagons: Option<Hexagons>,
    /// When diagonal steps are allowed.
    pub diagonals: Diagonals,
    /// Whether a diagonal step counts as a straight one, as in most roguelikes.
    pub diagonal_counts_as_straight: bool,
    /// The tallest step up.
    pub jump_height: f32,
    /// The tallest step down.
    pub drop_height: f32,
    /// The free height that a mover needs above a floor.
    pub headroom: f32,
    /// How far up or down a position may move to land on a floor.
    pub snap_height: f32,
    /// How far sideways a position may move to land on a floor.
    pub snap_sideways: f32,
}

impl Default for GridOptions {
    fn default() -> Self {
        Self {
            origin: Vec3::ZERO,
            cell_size: Vec3::ONE,
            hexagons: None,
            diagonals: Diagonals::BothSidesOpen,
            diagonal_counts_as_straight: false,
            jump_height: 1.0,
            drop_height: 1.0,
            headroom: 1.0,
            snap_height: 1.0,
            snap_sideways: 0.25,
        }
    }
}

/// A length of plain walking. Costs add as integers, so sums do not depend on their order.
pub(crate) type Cost = u64;

/// The cost of a step in each direction.
pub(crate) type StepCosts = [Cost; Dir::COUNT];

/// The cost of walking a cell's shorter side.
pub(crate) const CELL_COST: Cost = 1 << 20;

/// Routes dearer than this, 268 million cells of plain walking, count as no route.
pub(crate) const MAX_COST: Cost = 1 << 48;

/// Rounds a length in cost units. Nothing is free, which keeps routes and their repair free of cycles.
pub(crate) fn round_cost(length: f64) -> Cost {
    ((length + 0.5) as i64).clamp(1, MAX_COST as i64) as Cost
}

/// A speed in cost units a second: the exchange rate between walking and fixed times.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Pace(f64);

impl Pace {
    pub fn cost(self, time: Seconds) -> Cost {
        round_cost(time.0 * self.0)
    }

    /// The greatest cost that takes no longer than `time`, give or take the rounding of its steps.
    pub fn reach(self, time: Seconds) -> Cost {
        /// Each step is rounded by up to half a unit, and none costs less than this.
        const CHEAPEST_STEP: f64 = CELL_COST as f64 * MIN_COST_FACTOR as f64;
        let cost = time.0 * self.0;
        let rounding = (0.5 * cost / CHEAPEST_STEP).min(0.5 * CHEAPEST_STEP);
        round_cost(cost * (1.0 + 1e-6) + rounding)
    }

    pub fn share_of(self, other: Self) -> f64 {
        self.0 / other.0
    }

    #[inline]
    pub fn time(self, cost: Cost) -> Seconds {
        Seconds(cost as f64 / self.0)
    }
}

/// What a step along x, along z and diagonally costs where nothing is in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct OpenGround([Cost; 3]);

impl OpenGround {
    #[inline]
    pub fn between(self, from: Column, to: Column) -> Cost {
        let (dx, dz) = (from.x.abs_diff(to.x), from.z.abs_diff(to.z));
        let diagonal = dx.min(dz);
        Cost::from(dx - diagonal) * self.0[0] + Cost::from(dz - diagonal) * self.0[1] + Cost::from(diagonal) * self.0[2]
    }

    pub fn rough(self) -> RoughGround {
        RoughGround::of(self.0.map(|step| step as f32 * ROUNDED_DOWN))
    }

    /// With every step counted in units of so many, rounded down.
    pub fn coarse(self, unit: Cost) -> Self {
        let [x, z, diagonal] = self.0.map(|step| step / unit);
        Self([x, z, diagonal.min(x + z)])
    }

    /// No walk costs more than this many times as much here as on `other`.
    pub fn factor_over(self, other: Self) -> f64 {
        (0..3).map(|step| self.0[step] as f64 / other.0[step] as f64).fold(0.0, f64::max)
    }
}

/// Keeps a cost that is worked out in floats below the true one.
pub(crate) const ROUNDED_DOWN: f32 = 1.0 - 1.0 / (1 << 19) as f32;

/// [`OpenGround`] in floats: a step along x, one along z, and what a diagonal saves on one of each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RoughGround([f32; 3]);

impl RoughGround {
    fn of([x, z, diagonal]: [f32; 3]) -> Self {
        Self([x, z, (x + z - diagonal).max(0.0)])
    }

    #[inline(always)]
    pub fn times(self, scale: f32) -> Self {
        Self(self.0.map(|step| step * scale))
    }

    /// The cost of going so many cells along x and z.
    #[inline(always)]
    pub fn across(self, dx: f32x4, dz: f32x4) -> f32x4 {
        dx * self.0[0] + dz * self.0[1] - dx.fast_min(dz) * self.0[2]
    }
}

/// [`GridOptions`], checked and turned into the grid's own units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub options: GridOptions,
    pub cell_size: DVec3,
    pub jump: Height,
    pub drop: Height,
    pub headroom: Height,
    /// Of a cell in plan, as a height.
    pub longer_side: f64,
    cost_per_length: f64,
    /// The length of a level step in each direction, in cost units.
    level: [f64; 8],
    /// The length of one unit of height, in cost units.
    rise: f64,
}

impl Rules {
    pub fn new(mut options: GridOptions) -> Result<Self> {
        check::finite("origin", options.origin)?;
        for (name, side) in ["cell_size.x", "cell_size.y", "cell_size.z"].into_iter().zip(options.cell_size.to_array())
        {
            check::within(name, side, 0.001..=MAX_LENGTH)?;
        }
        let size = options.cell_size.as_dvec3();
        ensure!(
            size.max_element() <= 100.001 * size.min_element(),
            "cell_size is {}; no side may be over 100 times another",
            Point(options.cell_size)
        );
        if options.hexagons.is_some() {
            let cell_size = Point(options.cell_size);
            ensure!(
                size.x == size.z,
                "cell_size is {cell_size}, but hexagons need x and z alike; stretch them by a transform"
            );
            // Two of a hexagon's six steps are diagonals of the columns.
            options.diagonals = Diagonals::Always;
            options.diagonal_counts_as_straight = true;
        }
        let height = |name, value: f32, least| {
            check::within(name, value, least..=MAX_LENGTH).map(|value| height_of(f64::from(value) / size.y))
        };
        height("snap_height", options.snap_height, 0.0)?;
        check::within("snap_sideways", options.snap_sideways, 0.0..=MAX_LENGTH)?;

        let cost_per_length = CELL_COST as f64 / size.x.min(size.z);
        let mut rules = Self {
            options,
            cell_size: size,
            // Heights are rounded, so a step of exactly the stated height gets one unit of grace.
            jump: height("jump_height", options.jump_height, 0.0)? + 1,
            drop: height("drop_height", options.drop_height, 0.0)? + 1,
            headroom: (height("headroom", options.headroom, 0.001)? - 1).max(1),
            longer_side: size.x.max(size.z) / size.y * f64::from(CELL_HEIGHT),
            cost_per_length,
            level: [0.0; 8],
            rise: size.y / f64::from(CELL_HEIGHT) * cost_per_length,
        };
        rules.level = Dir::ALL.map(|dir| rules.level_length(dir.dx().into(), dir.dz().into()));
        Ok(rules)
    }

    #[inline]
    pub fn tiling(&self) -> Tiling {
        Tiling(self.options.hexagons)
    }

    /// Refuses what hexagons cannot do.
    pub fn require_squares(&self, what: &str) -> Result<()> {
        ensure!(
            self.options.hexagons.is_none(),
            "a grid of hexagons cannot have {what}; that needs squares, or a grid for bodies"
        );
        Ok(())
    }

    pub fn binds_to_directions(&self) -> bool {
        self.options.diagonals != Diagonals::BothSidesOpen || self.options.diagonal_counts_as_straight
    }

    /// The rules for a disc that moves in any direction, if they differ from these.
    pub fn for_free_movers(&self) -> Option<Self> {
        let free =
            GridOptions { diagonals: Diagonals::BothSidesOpen, diagonal_counts_as_straight: false, ..self.options };
        self.binds_to_directions().then(|| Self::new(free).expect("the other options were checked before"))
    }

    /// The length, in cost units, of a level line that spans so many cells.
    fn level_length(&self, dx: f64, dz: f64) -> f64 {
        let (x, z) = (dx.abs() * self.cell_size.x, dz.abs() * self.cell_size.z);
        let length = if self.options.diagonal_counts_as_straight { x.max(z) } else { (x * x + z * z).sqrt() };
        length * self.cost_per_length
    }

    /// The length of a cell along x and along z, in cost units.
    #[inline]
    pub fn cell_costs(&self) -> DVec2 {
        DVec2::new(self.level[Dir::East as usize], self.level[Dir::South as usize])
    }

    /// The same for a unit of height.
    #[inline]
    pub fn rise_cost(&self) -> f64 {
        self.rise
    }

    /// The length, in cost units, of a straight line between two floors.
    pub fn line_length(&self, dx: i32, dz: i32, rise: Height) -> f64 {
        self.sloped(self.level_length(dx.into(), dz.into()), rise)
    }

    /// The same between two columns. On hexagons it goes by steps.
    pub fn length_between(&self, from: Column, to: Column, rise: Height) -> f64 {
        match self.options.hexagons {
            Some(hexagons) => self.line_length(hexagons.steps_between(from, to) as i32, 0, rise),
            None => self.line_length(to.x - from.x, to.z - from.z, rise),
        }
    }

    fn sloped(&self, level: f64, rise: Height) -> f64 {
        let rise = f64::from(rise) * self.rise;
        (level * level + rise * rise).sqrt()
    }

    /// The straight distance between two floors' centres, times the mean of their factors.
    #[inline]
    pub fn step_cost(&self, dir: Dir, rise: Height, factors: [f32; 2]) -> Cost {
        let level = self.level[dir as usize];
        let length = if rise == 0 { level } else { self.sloped(level, rise) };
        round_cost(length * (f64::from(factors[0]) + f64::from(factors[1])) * 0.5)
    }

    /// The very same, without the test for a level step, which a processor cannot foresee on hills.
    #[inline(always)]
    pub fn sloping_step_cost(&self, dir: Dir, rise: Height, factors: [f32; 2]) -> Cost {
        round_cost(self.sloped(self.level[dir as usize], rise) * (f64::from(factors[0]) + f64::from(factors[1])) * 0.5)
    }

    /// No more than [`step_cost`](Self::step_cost), whatever the rise.
    #[inline(always)]
    pub fn least_step_cost(&self, dir: Dir, factors: [f32; 2]) -> f64 {
        self.level[dir as usize] * (f64::from(factors[0]) + f64::from(factors[1])) * 0.5 - 1.0
    }

    /// The cost of a level step in each direction over ground of one factor.
    pub fn level_costs(&self, factor: f32) -> StepCosts {
        Dir::ALL.map(|dir| self.step_cost(dir, 0, [factor; 2]))
    }

    pub fn open_ground(&self, factor: f32) -> OpenGround {
        let [x, z, diagonal] = [Dir::East, Dir::South, Dir::SouthEast].map(|dir| self.step_cost(dir, 0, [factor; 2]));
        OpenGround([x, z, if self.options.diagonals == Diagonals::Never { x + z } else { diagonal.min(x + z) }])
    }

    /// The length of a level step and of a unit of height, rounded down.
    pub fn rough_lengths(&self, dir: Dir) -> (f32, f32) {
        (self.level[dir as usize] as f32 * ROUNDED_DOWN, self.rise as f32 * ROUNDED_DOWN)
    }

    /// No more than a cell's shorter side costs over ground of this factor.
    pub fn rough_step(&self, factor: f32) -> f32 {
        CELL_COST as f32 * ROUNDED_DOWN * factor - 1.0
    }

    /// Open ground on which a cell's shorter side costs 1.
    pub fn rough_ground(&self) -> RoughGround {
        let [x, z, diagonal] =
            [Dir::East, Dir::South, Dir::SouthEast].map(|dir| self.rough_lengths(dir).0 / CELL_COST as f32);
        RoughGround::of([x, z, if self.options.diagonals == Diagonals::Never { x + z } else { diagonal }])
    }

    /// Within jump or drop height, with headroom between the higher floor and the lower of the two ceilings.
    pub fn allows_step(&self, from: Height, to: Height, ceiling: Height) -> bool {
        (-self.drop..=self.jump).contains(&(to - from)) && ceiling >= from.max(to) + self.headroom
    }

    pub fn pace(&self, speed: Speed) -> Pace {
        Pace(f64::from(speed.0) * self.cost_per_length)
    }

    /// Of a cell, in world units.
    pub fn shorter_side(&self) -> f64 {
        self.cell_size.x.min(self.cell_size.z)
    }

    /// The world length of a displacement given in cells.
    pub fn distance(&self, cells: DVec3) -> f64 {
        (cells * self.cell_size).length()
    }

    /// The world distance between two points of grid space.
    pub fn distance_between(&self, from: DVec3, to: DVec3) -> f64 {
        self.distance(self.tiling().to_plane(to) - self.tiling().to_plane(from))
    }

    /// A world distance spans at most so many columns along x or z.
    pub fn columns_in(&self, distance: f64) -> f64 {
        distance / self.shorter_side() * self.tiling().columns_a_unit()
    }

    pub fn checksum(&self) -> Checksum {
        let options = &self.options;
        let hexagons = options.hexagons.map_or(0, |hexagons| 1 + hexagons as i32);
        Checksum::default()
            .vector(options.cell_size)
            .ints([options.diagonals as i32 + hexagons, options.diagonal_counts_as_straight.into()])
            .ints([self.jump, self.drop, self.headroom])
            .floats([options.snap_height, options.snap_sideways])
    }
}
