//! Telling a courier who is only passing over a floor from one who stands on it.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::level::Class;
use crate::space::Segment;
use crate::{BodyId, Cell, Gait, Grid, Result, Route};

/// Games report a character's feet or its middle, so a position up to this share of its height above a floor is on it.
const WAIST: f64 = 0.6;

/// The ends of a ride, a jump, a drop or a climb.
pub(super) type Crossing = [Cell; 2];

pub(super) fn crossings(route: &Route) -> impl Iterator<Item = Crossing> {
    route.points().array_windows().filter(|[_, to]| to.gait != Gait::Walk).map(|[from, to]| [from.cell, to.cell])
}

/// What a reported position says of where a courier's route goes on from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stance {
    /// It is on a floor, whether or not that has a route.
    Standing,
    /// It may be passing over a floor, which counts only if it has a route.
    Passing,
    /// It is on its way along a crossing, whatever is beneath.
    Crossing,
}

impl Stance {
    pub fn of(grid: &Grid, position: Vec3, class: Class, crossings: &[Crossing]) -> Result<Self> {
        let body = class.has_a_body().then(|| grid.body(BodyId(class.body.into()))).transpose()?;
        let step = body.map_or(grid.options().cell_size.y / 4.0, |body| body.step_height);
        let waist = body.map_or(grid.options().snap_height.into(), |body| WAIST * f64::from(body.height));
        let lift = grid.height_over_ground(position, class).unwrap_or(f64::INFINITY);
        let point = grid.frame().to_grid(position);
        let is_by_a_crossing = crossings.iter().any(|&crossing| passes(grid, crossing, point, class));
        Ok(match is_by_a_crossing {
            true if lift > step.into() => Self::Crossing,
            false if lift <= waist => Self::Standing,
            _ => Self::Passing,
        })
    }
}

/// Whether a point of grid space lies over the line between a crossing's ends, and no lower than both.
fn passes(grid: &Grid, [from, to]: Crossing, point: DVec3, class: Class) -> bool {
    let line = Segment(from.column().middle(), to.column().middle());
    let leeway = f64::from(class.size) + f64::from(grid.options().snap_sideways) / grid.rules().shorter_side();
    line.distance_squared(point.xz()) <= leeway * leeway && point.y >= from.y.min(to.y).into()
}
