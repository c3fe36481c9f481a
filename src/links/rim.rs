//! Where a body's ground ends, more finely than a cell.

use glam::DVec2;

use crate::space::{Dir, Dirs};

/// Places on the ground's edge are whole multiples of this many cells, so that products of them are exact.
pub(crate) const GRAIN: f64 = 1.0 / 16384.0;

/// Where the edge of the ground crosses the line from a floor's middle to the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    /// From the middle. It is 0 where the edge does not cross.
    grains: u16,
    /// The way that the edge faces, into the ground.
    normal: [i8; 2],
}

impl Crossing {
    /// `share` of a cell from the middle, and strictly between the two.
    pub fn new(share: f64, normal: DVec2) -> Self {
        let grains = (share / GRAIN - 1.0).clamp(1.0, 1.0 / GRAIN - 2.0) as u16;
        let normal = (normal.normalize_or_zero() * 127.0).to_array().map(|part| (part + 0.5_f64.copysign(part)) as i8);
        Self { grains, normal }
    }

    /// One that is square to the line.
    pub fn square_to(dir: Dir, share: f64) -> Self {
        Self::new(share, -dir.vector().as_dvec2())
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self.grains != 0
    }

    #[inline]
    pub fn share(self) -> f64 {
        f64::from(self.grains) * GRAIN
    }

    /// Its length is about 1.
    #[inline]
    pub fn normal(self) -> DVec2 {
        DVec2::new(self.normal[0].into(), self.normal[1].into()) * (1.0 / 127.0)
    }
}

/// What is known of a floor by the edge of a body's ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rim {
    /// For each straight direction.
    pub crossings: [Crossing; 4],
    /// The diagonals that are clear, though neither way round is.
    pub diagonals: Dirs,
    /// Whether the body does not quite fit here. The floor only lets steps follow such a diagonal through a tight gap.
    pub is_squeezed: bool,
}

impl Rim {
    /// Whether the ground goes on for over half a cell along an axis on which a point is that far from the floor's middle.
    pub fn reaches(&self, offset: DVec2) -> bool {
        let goes_on = |axis: usize| {
            let crossing = self.crossings[Dir::along(axis, offset[axis] > 0.0) as usize];
            offset[axis].abs() >= 0.5 && (!crossing.is_some() || crossing.share() > 0.5)
        };
        goes_on(0) || goes_on(1)
    }
}
