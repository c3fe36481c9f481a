//! Bodies, in world units, and the grids that suit them.

use std::fmt;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::attributes::half_degrees;
use super::contour::STEP_GRACE;
use super::mover::Class;
use super::rules::Rules;
use super::{Depth, Footprint, Level};
use crate::checksum::Checksum;
use crate::error::ensure;
use crate::limits::{MAX_BODIES, MAX_BODY_WIDTH, MAX_LEAP_CELLS, MAX_LENGTH};
use crate::space::{CELL_HEIGHT, Height, height_of};
use crate::{Error, GridOptions, Mover, MoverShape, Result, check};

/// Names a body within its grid. They count from 1, in the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u32);

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An upright cylinder that walks, and perhaps jumps. Lengths are world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its middle keeps this far from walls and drops.
    pub radius: f32,
    /// The free height that it needs.
    pub height: f32,
    /// The tallest step that it walks up or down.
    pub step_height: f32,
    /// The steepest ground that it walks on, in degrees.
    pub max_slope: f32,
    /// How high its feet get in a full jump, or 0 if it cannot jump.
    pub jump_height: f32,
    /// The longest safe drop, from floor to floor, or 0 if it never leaps down.
    pub drop_height: f32,
    /// Its greatest speed over the ground in a leap.
    pub run_speed: f32,
    /// How quickly it gathers speed in a fall.
    pub gravity: f32,
    /// Its speed on a ladder, or 0 if it cannot climb.
    pub climb_speed: f32,
    /// Whether it can let itself fall through a one-way platform, by no more than `drop_height`.
    pub drops_through: bool,
}

impl Default for Body {
    /// A person, in metres.
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            step_height: 0.3,
            max_slope: 45.0,
            jump_height: 0.0,
            drop_height: 0.0,
            run_speed: 5.0,
            gravity: 9.8,
            climb_speed: 0.0,
            drops_through: false,
        }
    }
}

impl Body {
    /// One of this size that only walks, up steps of a sixth of its height.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { radius, height, step_height: height / 6.0, ..Self::default() }
    }

    /// With this jump height.
    pub fn with_jump_height(self, jump_height: f32) -> Self {
        Self { jump_height, ..self }
    }

    fn check(&self) -> Result<()> {
        check::within("radius", self.radius, 0.002..=MAX_LENGTH)?;
        check::within("height", self.height, 0.002..=MAX_LENGTH)?;
        check::within("step_height", self.step_height, 0.0..=MAX_LENGTH)?;
        ensure!(
            self.step_height < self.height,
            "step_height is {:?}; it must be less than the body's height, {:?}",
            self.step_height,
            self.height
        );
        check::within("max_slope", self.max_slope, 0.0..=85.0)?;
        check::within("jump_height", self.jump_height, 0.0..=MAX_LENGTH)?;
        check::within("drop_height", self.drop_height, 0.0..=MAX_LENGTH)?;
        check::within("run_speed", self.run_speed, 0.0001..=MAX_LENGTH)?;
        check::within("gravity", self.gravity, 0.0001..=MAX_LENGTH)?;
        check::within("climb_speed", self.climb_speed, 0.0..=MAX_LENGTH).map(drop)
    }

    /// Its numbers.
    pub(crate) fn to_array(self) -> [f32; 9] {
        let Self {
            radius,
            height,
            step_height,
            max_slope,
            jump_height,
            drop_height,
            run_speed,
            gravity,
            climb_speed,
            ..
        } = self;
        [radius, height, step_height, max_slope, jump_height, drop_height, run_speed, gravity, climb_speed]
    }

    pub(crate) fn from_array(values: [f32; 9]) -> Self {
        let [radius, height, step_height, max_slope, jump_height, drop_height, run_speed, gravity, climb_speed] =
            values;
        Self {
            radius,
            height,
            step_height,
            max_slope,
            jump_height,
            drop_height,
            run_speed,
            gravity,
            climb_speed,
            ..Self::default()
        }
    }
}

/// How a grid for bodies is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// The world position of the least corner of cell (0, 0, 0). Seen from the side, its z is that of the play.
    pub origin: Vec3,
    /// The side of a cell, or `None` for half the least radius.
    pub cell_size: Option<f32>,
    /// Whether the level is a platformer's: one row of columns along x.
    pub side_view: bool,
}

impl Layout {
    /// Seen from the side, or not.
    pub fn with_side_view(self, side_view: bool) -> Self {
        Self { side_view, ..self }
    }
}

/// A body may overlap a wall by this share of a cell, so that one as wide as a gap gets through it.
pub(crate) const SNUG: f64 = 0.01;

/// What reaches so many cells each way from its middle cannot slip between two rows of floors.
pub(crate) const LEAST_RADIUS: f64 = 0.51;

/// However thin a body is, it keeps so many cells from a blocker, so that it can squeeze past one and not be in it.
const LEAST_BERTH: f64 = 0.25;

/// A body, measured against a grid's cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyInCells {
    pub in_world: Body,
    /// In world units, as are the sides of a cell.
    pub radius: f64,
    pub cell: DVec2,
    /// The radius in shorter sides, rounded up.
    pub radius_in_cells: i32,
    /// The side of the square of whole cells that holds it.
    pub size: i32,
    pub height: Height,
    pub step: Height,
    pub jump: Height,
    pub drop: Height,
    /// In half degrees.
    pub slope: u8,
}

impl BodyInCells {
    fn new(body: Body, rules: &Rules) -> Result<Self> {
        body.check()?;
        let (radius, side) = (f64::from(body.radius), rules.shorter_side());
        let size = 2.0 * (radius / side + 0.5 - SNUG).ceil() - 1.0;
        ensure!(
            size <= f64::from(MAX_BODY_WIDTH),
            "radius is {:?}, but a body can be at most {MAX_BODY_WIDTH} cells wide, and a cell is {:?}",
            body.radius,
            side as f32
        );
        ensure!(
            body.height >= rules.options.headroom,
            "height is {:?}, but the grid has floors only where there is {:?} of headroom",
            body.height,
            rules.options.headroom
        );
        // No level is so tall, and sums of a few of these cannot overflow.
        let height_in_cells = |length: f32| height_of(f64::from(length) / rules.cell_size.y).min(1 << 26);
        Ok(Self {
            in_world: body,
            radius,
            cell: rules.cell_size.xz(),
            radius_in_cells: (radius / side - SNUG).ceil().max(1.0) as i32,
            size: size as i32,
            height: (height_in_cells(body.height) - 1).max(1),
            step: height_in_cells(body.step_height) + STEP_GRACE,
            jump: height_in_cells(body.jump_height),
            drop: height_in_cells(body.drop_height),
            slope: half_degrees(body.max_slope.into()),
        })
    }

    /// Whether it has any links but steps and helper edges.
    pub fn leaps(&self) -> bool {
        self.in_world.jump_height > 0.0 || self.in_world.drop_height > 0.0 || self.in_world.climb_speed > 0.0
    }

    /// How far its middle keeps from a blocker, in world units.
    pub fn berth_from(&self, blocker: &Footprint) -> f64 {
        self.berth_within(0, LEAST_BERTH).max((LEAST_RADIUS * self.cell - blocker.reach()).min_element())
    }

    /// The same from a wall, on ground that is drawn in by so many eighths of a cell already. It is never under `least` cells.
    #[inline]
    pub fn berth_within(&self, inset: u8, least: f64) -> f64 {
        let side = self.cell.min_element();
        (self.radius - (f64::from(inset) / 8.0 + SNUG) * side).max(least * side)
    }

    /// How many columns around a floor bear on its steps.
    pub fn margin(&self) -> i32 {
        self.radius_in_cells + 4
    }

    /// A change of this depth alters no floor's steps, rim or traits that is more columns away than this.
    pub fn margin_of(&self, depth: Depth) -> i32 {
        match depth {
            Depth::Surface => 1,
            // One column for the steps that touch it, and one for the diagonals that go by way of those.
            Depth::Blockers => self.radius_in_cells + 2,
            Depth::Ground => self.margin(),
        }
    }

    /// The farthest that it can leap, in world units.
    pub fn leap_length(&self) -> f64 {
        let [jump, drop, speed, gravity] =
            [self.in_world.jump_height, self.in_world.drop_height, self.in_world.run_speed, self.in_world.gravity]
                .map(f64::from);
        let seconds = (2.0 * jump / gravity).sqrt() + (2.0 * jump.max(drop) / gravity).sqrt();
        let run_up = 2.0 * (self.radius + self.cell.max_element());
        (speed * seconds + run_up).min(f64::from(MAX_LEAP_CELLS) * self.cell.min_element())
    }

    /// One end of each leap lies within so many columns of the one that found it.
    pub fn run_up_cells(&self) -> i32 {
        2 * self.size + 3
    }

    /// An edit changes no leap that was found from farther away than this many columns.
    pub fn leap_reach(&self) -> i32 {
        ((self.leap_length() / self.cell.min_element()) as i32).max(self.run_up_cells()) + self.margin() + 3
    }

    /// An edit changes none of its links that is farther away than this many columns.
    pub fn reach(&self) -> i32 {
        if self.leaps() { 2 * self.leap_reach() } else { self.margin() + 1 }
    }
}

impl Level {
    pub fn for_bodies(bodies: &[Body], layout: Layout) -> Result<Self> {
        ensure!(!bodies.is_empty(), "the list of bodies is empty");
        check::at_most("bodies in one grid", bodies.len() as u64, MAX_BODIES)?;
        bodies.iter().enumerate().try_for_each(|(index, body)| body.check().map_err(|e| e.at("bodies", index)))?;
        let least = |measure: fn(&Body) -> f32| bodies.iter().map(measure).fold(f32::MAX, f32::min);
        let most = |measure: fn(&Body) -> f32| bodies.iter().map(measure).fold(0.0, f32::max);
        let widest = 2.0 * most(|body| body.radius);
        let finest = (least(|body| body.radius) / 2.0).min(least(|body| body.height) / 4.0).max(0.001);
        let side = layout.cell_size.unwrap_or(finest.max(widest / MAX_BODY_WIDTH as f32));
        let side = check::within("cell_size", side, 0.001..=MAX_LENGTH)?;
        let mut level = Self::new(GridOptions {
            origin: layout.origin - Vec3::Z * if layout.side_view { side / 2.0 } else { 0.0 },
            cell_size: Vec3::splat(side),
            jump_height: most(|body| body.step_height),
            drop_height: most(|body| body.step_height),
            headroom: least(|body| body.height),
            snap_height: most(|body| body.height),
            snap_sideways: (widest + side).min(MAX_LENGTH),
            ..GridOptions::default()
        })?;
        level.is_for_bodies = true;
        level.is_side_view = layout.side_view;
        for (index, &body) in bodies.iter().enumerate() {
            level.add_body(body).map_err(|error| error.at("bodies", index))?;
        }
        Ok(level)
    }

    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        self.rules.require_squares("bodies")?;
        check::at_most("bodies in one grid", self.bodies.len() as u64 + 1, MAX_BODIES)?;
        self.bodies.push(BodyInCells::new(body, &self.rules)?);
        Ok(BodyId(self.bodies.len() as u32))
    }

    pub fn body(&self, id: BodyId) -> Result<&BodyInCells> {
        self.bodies.get(id.0.wrapping_sub(1) as usize).ok_or(Error::UnknownId { kind: "body", id: id.0.into() })
    }

    /// Whether each id that names a body of the other's names the same here.
    pub fn has_bodies_of(&self, other: &Self) -> bool {
        other.bodies.len() <= self.bodies.len()
            && other.bodies.iter().zip(&self.bodies).all(|(a, b)| a.in_world == b.in_world)
    }

    /// `None` for a class that is a square of cells.
    pub fn body_of(&self, class: Class) -> Option<&BodyInCells> {
        self.bodies.get(usize::from(class.body).wrapping_sub(1))
    }

    pub fn class_of(&self, mover: &Mover) -> Result<Class> {
        let class = Class { barred: mover.barred, keys: mover.keys, ..Class::default() };
        let moves_freely = self.rules.binds_to_directions();
        let with_body = |id: BodyId| Ok(Class { size: self.body(id)?.size, body: id.0 as u8, moves_freely, ..class });
        match mover.shape {
            MoverShape::Body(id) => with_body(id),
            MoverShape::Square(1) if self.is_for_bodies => with_body(BodyId(1)),
            MoverShape::Square(size) if self.is_for_bodies => Err(Error::Invalid(format!(
                "the mover's size is {size}, but on a grid for bodies it needs a body instead"
            ))),
            MoverShape::Square(1) => Ok(class),
            MoverShape::Square(size) => {
                mover.check()?;
                self.rules.require_squares("a mover that is wider than one cell")?;
                Ok(Class { size: size as i32, ..class })
            }
        }
    }

    /// How many columns from an edit the leaps of some body may change, if any body leaps.
    pub fn leap_reach(&self) -> Option<i32> {
        self.bodies.iter().filter(|body| body.leaps()).map(BodyInCells::reach).max()
    }

    /// A height in world units.
    #[inline]
    pub fn world_height(&self, height: Height) -> f64 {
        f64::from(height) / f64::from(CELL_HEIGHT) * self.rules.cell_size.y
    }

    pub(super) fn checksum_bodies(&self, sum: Checksum) -> Checksum {
        self.bodies.iter().fold(sum, |sum, body| {
            let sum = sum.floats(body.in_world.to_array()).ints([self.is_for_bodies, self.is_side_view].map(i32::from));
            // Saves hold the checksums of grids from before there was this option.
            if body.in_world.drops_through { sum.word(true) } else { sum }
        })
    }
}
