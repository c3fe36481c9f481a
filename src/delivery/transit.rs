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
    /// It is above the start of a crossing, and may yet come down there.
    SettingOut,
    /// It is on its way along a crossing, whatever is beneath.
    Crossing(Crossing),
}

impl Stance {
    pub fn of(grid: &Grid, position: Vec3, class: Class, crossings: &[Crossing]) -> Result<Self> {
        let body = class.has_a_body().then(|| grid.body(BodyId(class.body.into()))).transpose()?;
        let step = body.map_or(grid.options().cell_size.y / 4.0, |body| body.step_height);
        let waist = body.map_or(grid.options().snap_height.into(), |body| WAIST * f64::from(body.height));
        let lift = grid.height_over_ground(position, class).unwrap_or(f64::INFINITY);
        let point = grid.frame().to_grid(position);
        let leeway = f64::from(class.size) + f64::from(grid.options().snap_sideways) / grid.rules().shorter_side();
        let has_left = |start: Cell| {
            let start = grid.frame().to_grid(grid.position_of(start));
            grid.rules().distance_between(start, point) > leeway * grid.rules().shorter_side()
        };
        Ok(match crossings.iter().find(|&&crossing| passes(crossing, point, leeway)) {
            Some(&crossing) if lift > step.into() && has_left(crossing[0]) => Self::Crossing(crossing),
            Some(_) if lift > step.into() => Self::SettingOut,
            None if lift <= waist => Self::Standing,
            _ => Self::Passing,
        })
    }
}

/// Where the middle of a mover is when it has come to the end of a crossing.
pub(super) fn arrival(grid: &Grid, [_, to]: Crossing, class: Class) -> Vec3 {
    grid.position_of(to) + grid.frame().vector_to_world(class.middle(DVec3::ZERO))
}

/// Whether a point of grid space lies over the line between a crossing's ends, and no lower than both.
fn passes([from, to]: Crossing, point: DVec3, leeway: f64) -> bool {
    let line = Segment(from.column().middle(), to.column().middle());
    line.distance_squared(point.xz()) <= leeway * leeway && point.y >= from.y.min(to.y).into()
}
