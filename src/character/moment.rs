//! What one step of a character works from.

use glam::{DVec3, Vec3};

use super::Footing;
use crate::grid::Grid;
use crate::query::{RoutePoint, Scout};
use crate::{Body, Mover, Result};

/// The share of a square mover's width that is taken for its radius.
const RADIUS_OF_A_SQUARE: f64 = 0.3;

/// Places and velocities are along the grid's axes, in world units.
pub(crate) struct Moment<'a> {
    pub grid: &'a Grid,
    pub scout: Scout<'a>,
    pub body: Option<Body>,
    pub position: Vec3,
    pub here: DVec3,
    pub footing: Footing,
    pub seconds: f64,
    /// On plain ground.
    pub speed: f64,
    pub cell: f64,
    /// How far it may be from a point, and still be by it.
    pub leeway: f64,
    /// How far a moving floor has taken a weightless body, which the game has yet to move there.
    pub carried: DVec3,
}

pub(crate) fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

impl<'a> Moment<'a> {
    pub fn new(grid: &'a Grid, mover: &Mover, position: Vec3, footing: Footing, seconds: f64) -> Result<Self> {
        let rules = &grid.level.rules;
        let body = grid.level.body_of(grid.class_of(mover)?).map(|body| body.in_world);
        let cell = rules.shorter_side();
        Ok(Self {
            grid,
            here: grid.point("position", position)? * rules.cell_size,
            scout: grid.scout(mover)?,
            body,
            position,
            footing,
            seconds,
            speed: mover.speed.get().into(),
            cell,
            leeway: body.map_or(cell, |body| f64::from(body.radius) + cell),
            carried: DVec3::ZERO,
        })
    }

    pub fn local(&self, position: Vec3) -> DVec3 {
        self.grid.frame().to_grid(position) * self.grid.level.rules.cell_size
    }

    /// The inverse of [`local`](Self::local).
    pub fn position_of(&self, place: DVec3) -> Vec3 {
        self.grid.frame().to_world(place / self.grid.level.rules.cell_size)
    }

    pub fn to_world(&self, vector: DVec3) -> Vec3 {
        self.grid.frame().vector_to_world(vector / self.grid.level.rules.cell_size)
    }

    pub fn offset_to(&self, point: &RoutePoint) -> DVec3 {
        self.local(point.position) - self.here
    }

    fn square_width(&self) -> f64 {
        f64::from(self.scout.links().class.size) * self.cell
    }

    pub fn radius(&self) -> f64 {
        self.body.map_or_else(|| RADIUS_OF_A_SQUARE * self.square_width(), |body| body.radius.into())
    }

    /// How far its middle keeps from the edge of the ground.
    pub fn berth(&self) -> f64 {
        self.body.map_or_else(|| self.square_width() / 2.0, |body| body.radius.into())
    }

    /// The ground under a position if it is on that storey, and otherwise the nearest.
    pub fn ground_at(&self, position: Vec3) -> Result<Vec3> {
        let is_beneath = |ground: &Vec3| {
            let offset = self.local(*ground) - self.local(position);
            self.is_level_with(offset.y) && level(offset).length() <= self.cell
        };
        self.scout.ground_point(position).ok().filter(is_beneath).map_or_else(|| self.scout.nearest_point(position), Ok)
    }

    /// The ground that a walk leads to. A push that falls short may have been held up on a step beside the way.
    pub fn ground_after(&self, walk: DVec3) -> Option<Vec3> {
        let end = self.position + self.to_world(walk);
        let is_there = |slid: &Vec3| level(self.local(*slid) - self.here - walk).length() <= self.cell / 200.0;
        self.scout.slide(self.position, end).ok().filter(is_there).or_else(|| self.scout.nearest_point(end).ok())
    }

    /// Whether something so far above or below is on its own storey.
    pub fn is_level_with(&self, rise: f64) -> bool {
        rise.abs() <= f64::from(self.grid.options().headroom) / 2.0
    }
}
