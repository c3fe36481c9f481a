//! Moving discs: bodies of the game's own, such as the player's, that push agents aside without an edit.

use glam::Vec3;

use crate::level::Class;
use crate::limits::MAX_LENGTH;
use crate::links::Links;
use crate::space::{Height, height_of};
use crate::swarm::agent::{Half, PlanePosition};
use crate::{Grid, Result, check};

/// A body that agents keep out of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Disc {
    /// Its middle, at the height of its feet.
    pub position: Vec3,
    /// In world units.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedDisc {
    pub position: PlanePosition,
    pub height: Height,
    pub radius: f32,
}

impl PlacedDisc {
    pub fn new(grid: &Grid, disc: &Disc) -> Result<Self> {
        let radius = check::within("radius", disc.radius, 0.0..=MAX_LENGTH)?;
        let point = grid.point("position", disc.position)?;
        let position = PlanePosition::at(point, Class::default(), Half::of(grid.rules().cell_size));
        Ok(Self { position, height: height_of(point.y), radius })
    }

    /// How far from a target the disc keeps an agent's edge, if it covers it; else 0.
    pub fn keeps_off(&self, target: PlanePosition, height: Height, links: &Links) -> f32 {
        let distance = self.position.to(target, Half::of(links.rules.cell_size)).length();
        let covers = distance < self.radius && (self.height - height).abs() < links.rules.headroom;
        if covers { (self.radius + distance) * 1.05 } else { 0.0 }
    }
}
