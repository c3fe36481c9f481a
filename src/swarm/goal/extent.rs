//! The size of a goal, and how near it an agent must come.

use glam::{DVec3, Vec3};

use crate::error::ensure;
use crate::level::{Footprint, Placed};
use crate::limits::MAX_LENGTH;
use crate::{Effect, FeatureId, Grid, Result, Shape, check};

/// No footprint is smaller.
const SPECK: f32 = 0.0001;

/// The ground that a goal takes up round its position, in world units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ExtentShape {
    /// None.
    #[default]
    Point,
    /// A circle.
    Disc {
        /// Its radius.
        radius: f32,
    },
    /// A rectangle.
    Box {
        /// Its full size along the grid's x, before it is turned.
        width: f32,
        /// Its full size along the grid's z.
        depth: f32,
        /// Radians by which it is turned about the grid's up axis, taking +z toward +x.
        yaw: f32,
    },
    /// That of a blocker, wherever it is moved. Once it is gone, the goal is a point again.
    Blocker(FeatureId),
}

/// The size of a target, a destination or the place of an order, and how near it agents come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The ground that it takes up.
    pub shape: ExtentShape,
    /// An agent has arrived when its edge is this near that, or within its stop distance.
    pub reach: f32,
}

impl Extent {
    /// A circle, to be touched.
    pub fn disc(radius: f32) -> Self {
        Self { shape: ExtentShape::Disc { radius }, reach: 0.0 }
    }

    /// A rectangle that is not turned, to be touched.
    pub fn rectangle(width: f32, depth: f32) -> Self {
        Self { shape: ExtentShape::Box { width, depth, yaw: 0.0 }, reach: 0.0 }
    }

    /// A blocker, to be touched.
    pub fn blocker(id: FeatureId) -> Self {
        Self { shape: ExtentShape::Blocker(id), reach: 0.0 }
    }

    /// The same with this [`reach`](Self::reach).
    pub fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// `None` for a point with no reach, which needs no ring.
    pub(crate) fn if_any(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    pub(crate) fn check_lengths(&self) -> Result<()> {
        let length = |name, value| check::within(name, value, 0.0..=MAX_LENGTH).map(drop);
        length("reach", self.reach)?;
        match self.shape {
            ExtentShape::Point | ExtentShape::Blocker(_) => Ok(()),
            ExtentShape::Disc { radius } => length("radius", radius),
            ExtentShape::Box { width, depth, yaw } => {
                length("width", width).and(length("depth", depth))?;
                check::within("yaw", yaw, -1e6..=1e6).map(drop)
            }
        }
    }

    pub(crate) fn check(&self, grid: &Grid) -> Result<()> {
        self.check_lengths()?;
        let ExtentShape::Blocker(id) = self.shape else { return self.footprint_of_shape(DVec3::ZERO, grid).map(drop) };
        grid.level.placed(id)?;
        ensure!(blocker_footprint(id, grid).is_some(), "feature {id} is not a blocker");
        Ok(())
    }

    /// There are none, one for all positions, or one for each.
    pub(crate) fn check_all(extents: &[Self], positions: usize, grid: &Grid) -> Result<()> {
        let count = extents.len();
        ensure!(count <= 1 || count == positions, "there are {positions} positions, but {count} extents");
        let check = |(index, extent): (usize, &Self)| extent.check(grid).map_err(|error| error.at("extents", index));
        extents.iter().enumerate().try_for_each(check)
    }

    /// That of one position, from such a list.
    pub(crate) fn nth(extents: &[Self], index: usize) -> Option<Self> {
        extents.get(index).or(extents.first())?.if_any()
    }

    /// Round a point in grid space. There is none at the very edge of the world.
    pub(crate) fn footprint(&self, middle: DVec3, grid: &Grid) -> Option<Footprint> {
        let of_a_blocker = if let ExtentShape::Blocker(id) = self.shape { blocker_footprint(id, grid) } else { None };
        of_a_blocker.or_else(|| self.footprint_of_shape(middle, grid).ok())
    }

    fn footprint_of_shape(&self, middle: DVec3, grid: &Grid) -> Result<Footprint> {
        let center = Vec3::ZERO;
        let shape = match self.shape {
            ExtentShape::Box { width, depth, yaw } => {
                Shape::Box { center, size: Vec3::new(width.max(SPECK), 0.0, depth.max(SPECK)), yaw }
            }
            ExtentShape::Disc { radius } => Shape::Cylinder { center, radius: radius.max(SPECK), height: 0.0 },
            ExtentShape::Point | ExtentShape::Blocker(_) => Shape::Cylinder { center, radius: SPECK, height: 0.0 },
        };
        Footprint::around(middle, &grid.level, &shape)
    }
}

fn blocker_footprint(id: FeatureId, grid: &Grid) -> Option<Footprint> {
    match grid.level.placed(id) {
        Ok(Placed::Area { area, footprint }) if area.effect == Effect::Block => Some(*footprint),
        _ => None,
    }
}
