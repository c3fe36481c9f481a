//! Desire paths: a heat map of plausible past traffic, for a map on which nobody has walked yet.

mod heat;
mod moving;
mod points;
mod save;
mod trampler;

use std::collections::BTreeMap;

use glam::Vec3;

use self::heat::Heat;
pub use self::heat::JoinedPair;
pub use self::points::{Kind, KindId, Placement, Point, PointId};
use crate::arena::Arena;
use crate::checksum::Checksum;
use crate::level::Class;
use crate::limits::MAX_WEIGHT;
use crate::memory::TryGrow;
use crate::{Budget, Cell, Grid, Mover, Progress, Result, Seconds, check};

/// What a cell with real traffic takes in its tree, at worst, and for how many of them that is asked at a time.
const TRAFFIC_BYTES: usize = 48;
const TRAFFIC_BATCH: usize = 4096;

/// How desire paths are worn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DesireOptions {
    /// Who walked.
    pub mover: Mover,
    /// The share of a route's value that goes to the floors beside it.
    pub fuzz: f32,
    /// How much real traffic counts beside the plausible.
    pub traffic_weight: f32,
    /// The time in which real traffic fades by half, or `None` for never.
    pub traffic_half_life: Option<Seconds>,
    /// Whether paths are worn along routes at any angle, and not along rows and diagonals.
    pub any_angle: bool,
}

impl Default for DesireOptions {
    fn default() -> Self {
        Self {
            mover: Mover::default(),
            fuzz: 0.5,
            traffic_weight: 0.0,
            traffic_half_life: Some(Seconds(600.0)),
            any_angle: false,
        }
    }
}

impl DesireOptions {
    fn class(&self, grid: &Grid) -> Result<Class> {
        if self.any_angle { grid.free_class_of(&self.mover) } else { grid.class_of(&self.mover) }
    }
}

/// How worn one floor is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wear {
    /// The floor's cell.
    pub cell: Cell,
    /// The sum over the routes on and beside it, plus real traffic.
    pub value: f32,
    /// That as a share of the greatest value.
    pub normalised: f32,
}

/// Points of interest, and the wear of the routes between them. Pass the same grid to every call.
///
/// It starts again by itself when the grid or a point changes. Reading it first finishes any work that is left, so call
/// [`advance`](Self::advance) until that is done if a frame must not wait.
pub struct DesirePaths {
    options: DesireOptions,
    kinds: Vec<Kind>,
    points: Arena<Point>,
    traffic: BTreeMap<Cell, f32>,
    heat: Heat,
    wear: Vec<Wear>,
}

impl DesirePaths {
    /// Makes one with no points, and the four built-in kinds at the scale of the mover's body, or else of the grid's cells.
    pub fn new(grid: &Grid, options: DesireOptions) -> Result<Self> {
        Self::of(Kind::built_in(grid, &options.mover)?.into(), options)
    }

    fn of(kinds: Vec<Kind>, options: DesireOptions) -> Result<Self> {
        options.mover.check()?;
        check::within("fuzz", options.fuzz, 0.0..=1.0)?;
        check::within("traffic_weight", options.traffic_weight, 0.0..=MAX_WEIGHT)?;
        Ok(Self {
            options,
            kinds,
            points: Arena::new("point of interest"),
            traffic: BTreeMap::new(),
            heat: Heat::default(),
            wear: Vec::new(),
        })
    }

    /// Works until every pair has been looked at, or the budget is spent.
    pub fn advance(&mut self, grid: &Grid, budget: Budget) -> Result<Progress> {
        self.heat.advance(grid, &self.options, &self.kinds, &self.points, budget)
    }

    /// Every floor with any wear, in rising order of cell.
    pub fn wear(&mut self, grid: &Grid) -> Result<&[Wear]> {
        self.advance(grid, Budget::UNLIMITED)?;
        let links = &grid.whole_nav_graph(self.options.class(grid)?)?.links;
        let weight = self.options.traffic_weight;
        self.wear.clear();
        for node in links.floors() {
            let cell = links.cell(node);
            let value = self.heat.value(node) as f32 + weight * self.traffic.get(&cell).unwrap_or(&0.0);
            if value > 0.0 {
                self.wear.try_push(Wear { cell, value, normalised: 0.0 })?;
            }
        }
        let most = self.wear.iter().fold(0.0, |most: f32, wear| most.max(wear.value));
        self.wear.iter_mut().for_each(|wear| wear.normalised = wear.value / most);
        self.wear.sort_unstable_by_key(|wear| wear.cell);
        Ok(&self.wear)
    }

    /// The pairs of points that are joined.
    pub fn pairs(&mut self, grid: &Grid) -> Result<&[JoinedPair]> {
        self.advance(grid, Budget::UNLIMITED)?;
        Ok(&self.heat.pairs)
    }

    /// Adds `amount` of real traffic to the floor under each position. Those over no floor are passed over.
    pub fn record_traffic(&mut self, grid: &Grid, positions: &[Vec3], amount: f32) -> Result<()> {
        let (amount, class) = (check::within("amount", amount, 0.0..=MAX_WEIGHT)?, grid.class_of(&self.options.mover)?);
        let points = || {
            positions.iter().enumerate().map(|(index, &position)| {
                grid.anchor("position", position, class).map_err(|error| error.at("positions", index))
            })
        };
        points().try_for_each(|point| point.map(drop))?;
        let batch = self.traffic.len()..self.traffic.len() + positions.len();
        if batch.start / TRAFFIC_BATCH != batch.end / TRAFFIC_BATCH {
            crate::memory::probe(TRAFFIC_BYTES * (positions.len() + TRAFFIC_BATCH))?;
        }
        for cell in points().flatten().filter_map(|point| grid.cell_under(point)) {
            let traffic = self.traffic.entry(cell).or_default();
            *traffic = (*traffic + amount).min(MAX_WEIGHT);
        }
        Ok(())
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        self.points.bytes() + TRAFFIC_BYTES * self.traffic.len() + self.wear.bytes()
    }

    /// Lets real traffic fade for `time`.
    pub fn fade(&mut self, time: Seconds) {
        let Some(half_life) = self.options.traffic_half_life.filter(|_| time.0 > 0.0) else { return };
        let left = libm::exp2(-time.0 / half_life.0);
        self.traffic.retain(|_, traffic| {
            *traffic = (f64::from(*traffic) * left) as f32;
            *traffic > 1e-6
        });
    }

    /// A hash of its kinds, points and traffic. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let at = |sum: Checksum, cell: Cell| sum.ints([cell.x, cell.y, cell.z]);
        let sum = self
            .kinds
            .iter()
            .fold(Checksum::default(), |sum, kind| sum.floats([kind.importance, kind.range, kind.reach]));
        let sum = self
            .points
            .iter()
            .fold(sum, |sum, (id, point)| at(sum.word(id), point.cell).word(point.kind.0).floats(point.importance));
        let sum = if self.options.any_angle { sum.word(1_u32) } else { sum };
        self.traffic.iter().fold(sum, |sum, (&cell, &traffic)| at(sum, cell).floats([traffic])).finish()
    }
}
