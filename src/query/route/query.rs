//! What route is wanted.

use glam::Vec3;

use crate::error::ensure;
use crate::limits::MAX_LENGTH;
use crate::{Grid, Mover, Reach, Result, check};

/// Where a trip starts and ends. Of many places, those that have no floor are passed over.
#[derive(Clone, Copy, Debug)]
pub enum Ends<'a> {
    /// From the first position to the second.
    Between(Vec3, Vec3),
    /// From a position to whichever of many it reaches soonest.
    ToNearest(Vec3, &'a [Vec3]),
    /// To a position from whichever of many reaches it soonest.
    FromNearest(&'a [Vec3], Vec3),
}

impl Default for Ends<'_> {
    fn default() -> Self {
        Self::Between(Vec3::ZERO, Vec3::ZERO)
    }
}

/// The shape of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RouteStyle {
    /// As the mover would walk: at any angle if it has a body, and by cells if it is a square of them.
    #[default]
    Natural,
    /// From the middle of one cell to the next.
    Cells,
    /// The corners of the route by cells. It goes straight wherever the mover fits and that costs no more.
    Straightened,
    /// Straight from the very start to the very goal, bending only where something is in the way or the cost changes.
    AnyAngle,
}

impl RouteStyle {
    /// The style that the flags of C, Godot and Unity ask for.
    pub fn from_flags(by_cells: bool, straighten: bool, any_angle: bool) -> Result<Self> {
        ensure!(!(any_angle && by_cells), "any_angle and by_cells are both set");
        let asked = [(any_angle, Self::AnyAngle), (straighten, Self::Straightened), (by_cells, Self::Cells)];
        Ok(asked.into_iter().find(|&(is_set, _)| is_set).map_or(Self::Natural, |(_, style)| style))
    }

    /// What it comes to for one mover, which is never `Natural`.
    pub(crate) fn for_mover(self, grid: &Grid, mover: &Mover) -> Result<Self> {
        if matches!(self, Self::Straightened | Self::AnyAngle) {
            grid.rules().require_squares("routes that are straightened or at any angle")?;
        }
        Ok(match self {
            Self::Natural if grid.class_of(mover)?.has_a_body() => Self::AnyAngle,
            Self::Natural => Self::Cells,
            style => style,
        })
    }
}

/// What route is wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct RouteQuery<'a> {
    /// Where it starts and ends.
    pub ends: Ends<'a>,
    /// Who travels.
    pub mover: Mover,
    /// Its shape.
    pub style: RouteStyle,
    /// If the goal is solid, cut off or beyond the level, go to the reachable floor that is closest to it.
    /// Only with [`Ends::Between`].
    pub closest: bool,
    /// Where the mover has to stand to have reached a goal. Unless that is its floor, a goal may be in a wall, in the air
    /// or beyond the level, and there can be only one start.
    pub reach: Reach,
    /// At any angle, round each corner to this radius in world units, or to as much of it as there is room for.
    pub corner_radius: f32,
    /// At any angle, pass each corner of a wall this much farther off, but no farther than half way to the next wall.
    pub wall_margin: f32,
    /// At any angle, add points so that the line stays within a quarter of a cell of the ground's height.
    pub follows_ground: bool,
}

/// What is done to a line at any angle once it has been found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Smoothing {
    pub corner_radius: f32,
    pub wall_margin: f32,
    pub follows_ground: bool,
}

impl<'a> RouteQuery<'a> {
    /// The quickest route between these ends, in the mover's own style.
    pub fn new(ends: Ends<'a>, mover: Mover) -> Self {
        Self { ends, mover, ..Self::default() }
    }

    /// `style` is what its own comes to for its mover.
    pub(super) fn smoothing(&self, style: RouteStyle) -> Result<Smoothing> {
        let smoothing = Smoothing {
            corner_radius: check::within("corner_radius", self.corner_radius, 0.0..=MAX_LENGTH)?,
            wall_margin: check::within("wall_margin", self.wall_margin, 0.0..=MAX_LENGTH)?,
            follows_ground: self.follows_ground,
        };
        ensure!(
            style == RouteStyle::AnyAngle || smoothing == Smoothing::default(),
            "corner_radius, wall_margin and follows_ground need any_angle"
        );
        Ok(smoothing)
    }
}
