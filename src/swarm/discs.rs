//! Moving discs: bodies of the game's own, such as the player's, that push agents aside without an edit.

use glam::Vec3;

use super::Swarm;
use super::group::Target;
use super::spot::{Half, Spot};
use crate::grid::{Class, Height, Links, height_of};
use crate::limits::{MAX_DISCS, MAX_LENGTH};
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
pub(super) struct Placed {
    pub spot: Spot,
    pub height: Height,
    pub radius: f32,
}

impl Placed {
    /// How far from a target the disc keeps an agent's edge, if it covers it; else 0.
    pub fn keeps_off(&self, target: &Target, links: &Links, half: Half) -> f32 {
        let distance = self.spot.to(target.spot, half).length();
        let covers = distance < self.radius && (self.height - target.height).abs() < links.rules.headroom;
        if covers { (self.radius + distance) * 1.05 } else { 0.0 }
    }
}

impl Swarm {
    /// Replaces the moving discs. Call it as often as they move. An agent that touches a disc over its target has arrived.
    pub fn set_discs(&mut self, grid: &Grid, discs: &[Disc]) -> Result<()> {
        check::at_most("discs in one swarm", discs.len() as u64, MAX_DISCS)?;
        let half = Half::of(grid.level.rules.cell_size);
        let place = |disc: &Disc| -> Result<Placed> {
            let radius = check::within("radius", disc.radius, 0.0..=MAX_LENGTH)?;
            let point = grid.level.point("position", disc.position)?;
            Ok(Placed { spot: Spot::at(point, Class::default(), half), height: height_of(point.y), radius })
        };
        for (index, disc) in discs.iter().enumerate() {
            place(disc).map_err(|error| error.at("discs", index))?;
        }
        self.discs.clear();
        self.discs.extend(discs.iter().flat_map(place));
        Ok(())
    }
}
