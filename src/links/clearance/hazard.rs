//! One thing that a body keeps its radius away from, and the floors on which it has to.

use glam::DVec2;

use super::lattice::{Approach, Lattice};
use crate::level::{BodyInCells, ContourKind, LEAST_RADIUS, Level};
use crate::links::window::Window;
use crate::links::{Crossing, GRAIN};
use crate::space::{CELL_HEIGHT, Column, Dir, Height, Segment};

/// A navmesh's edge is drawn in from the walls already. So many cells more keep out a floor whose middle lies beyond it.
const LEAST_IN_A_NAVMESH: f64 = 0.1;
/// Heights are rounded by less than this.
pub(super) const ROUNDING: Height = CELL_HEIGHT / 16;

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// With the height of its top.
    Contour(ContourKind, Height),
    /// A side of this floor's cell, beyond which there is no ground.
    Side(usize),
    /// What is over this floor.
    Ceiling(usize),
    /// By its place in the window's list, with the berth that the hazard's line needs.
    Blocker(usize, f64),
}

#[derive(Clone, Copy)]
pub(super) struct Hazard {
    pub source: Source,
    pub column: Column,
    /// In world units.
    pub line: Segment,
    /// It bears on no floor that is not strictly between these.
    pub heights: [Height; 2],
}

/// What hazards are measured against.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub level: &'a Level,
    pub body: &'a BodyInCells,
    pub window: &'a Window,
    pub lattice: &'a Lattice,
}

impl Surroundings<'_> {
    /// How far from a hazard's line the middle of a body on this floor has to be, in world units.
    #[inline]
    pub fn berth(&self, hazard: &Hazard, floor: usize) -> f64 {
        let (inset, least) = match hazard.source {
            Source::Contour(..) if self.window.stands[floor].attributes.inset > 0 => {
                (self.window.stands[floor].attributes.inset, LEAST_IN_A_NAVMESH)
            }
            Source::Contour(..) => (0, LEAST_RADIUS),
            Source::Side(_) | Source::Ceiling(_) => (self.window.stands[floor].attributes.inset, 0.0),
            Source::Blocker(_, berth) => return berth,
        };
        self.body.berth_within(inset, least)
    }

    /// Whether a body on a floor nearby would run into it, and not pass over or under it.
    pub fn bears(&self, hazard: &Hazard, floor: usize, from: Column) -> bool {
        let own = self.window.stands[floor].height;
        let approach = |to| self.lattice.approach(self.window, floor, from, to);
        match hazard.source {
            _ if own <= hazard.heights[0] || own >= hazard.heights[1] => false,
            Source::Contour(ContourKind::Brink, top) if own <= top + ROUNDING => true,
            Source::Contour(kind, top) => self.is_in_the_way(kind, top, &approach(hazard.column)),
            Source::Side(other) if own == self.window.stands[other].height => true,
            Source::Side(other) | Source::Ceiling(other) => approach(hazard.column).end == Some(other),
            Source::Blocker(number, _) => {
                let footprint = &self.window.blockers[number].1;
                let beneath = approach(self.window.rect.nearest_to(footprint.column_toward(from))).end;
                footprint.is_level_with(self.window.stands[beneath.unwrap_or(floor)].height, self.body.height)
            }
        }
    }

    fn is_in_the_way(&self, kind: ContourKind, top: Height, approach: &Approach) -> bool {
        let [lowest, crest] = approach.heights;
        let step = self.body.step + self.level.rise_across(approach.slope) + ROUNDING;
        match kind {
            // The risers of a stair are no walls to one who climbs it.
            ContourKind::Wall => top > crest + step,
            ContourKind::OneWayBrink if top > crest + step => false,
            _ => lowest <= top + step,
        }
    }

    /// Whether a step passes the corner of a tile untouched, as a thin body's does. The hazard is `turned` to the step's axes.
    /// If something else ends that step, the outline would cut the corner, so the step has to end short of it.
    fn is_a_corner_beside(&self, hazard: &Hazard, floor: usize, dir: Dir, turned: Segment) -> bool {
        if !matches!(hazard.source, Source::Side(_)) || self.window.stands[floor].attributes.is_baked() {
            return false;
        }
        let (heading, axis) = (dir.vector().as_dvec2(), usize::from(dir.dz() == 0));
        let (ahead, aside) = (turned.0.x.min(turned.1.x), turned.0.y.abs().min(turned.1.y.abs()));
        let hand = Dir::along(axis, heading.perp()[axis] * turned.0.y > 0.0);
        (0.0..self.body.cell[1 - axis]).contains(&ahead)
            && (self.berth(hazard, floor)..self.body.cell[axis]).contains(&aside)
            && turned.0.y * turned.1.y > 0.0
            && self.lattice.beside(floor, hand).is_some()
    }

    /// Where a body that takes a straight step from a floor first touches a hazard, if that is nearer than what is `known`.
    /// If the step `ends_clear`, only a corner or a thin wall can be in its way.
    #[inline]
    pub fn crossing(
        &self,
        hazard: &Hazard,
        (floor, from): (usize, Column),
        dir: Dir,
        known: Crossing,
        ends_clear: bool,
    ) -> Option<Crossing> {
        let (cell, heading) = (self.body.cell, dir.vector().as_dvec2());
        let (middle, length) = (from.middle() * cell, heading.abs().dot(cell));
        let turned = hazard.line.map(|end| DVec2::new(heading.dot(end - middle), heading.perp_dot(end - middle)));
        let berth = self.berth(hazard, floor);
        if !ends_clear && self.is_a_corner_beside(hazard, floor, dir, turned) {
            let crossing = Crossing::square_to(dir, (turned.0.x.min(turned.1.x) - berth) / length);
            return (!known.is_some() || crossing < known).then_some(crossing);
        }
        let farthest = length * (if known.is_some() { known.share() } else { 1.0 } + 4.0 * GRAIN);
        let (min, max) = (turned.0.min(turned.1), turned.0.max(turned.1));
        let to_its_box = DVec2::new(min.x - farthest, min.y).max(-max).max(DVec2::ZERO);
        if to_its_box.length_squared() > berth * berth * (1.0 + GRAIN) {
            return None;
        }
        let is_beside = |end: DVec2| (0.0..=length).contains(&end.x) && end.y.abs() < berth;
        if ends_clear && !is_beside(turned.0) && !is_beside(turned.1) && turned.0.y * turned.1.y > 0.0 {
            return None;
        }
        let [first, _] =
            turned.met_by_disc(berth).filter(|&[first, last]| first < length.min(farthest) && last > 0.0)?;
        let touch = middle + heading * first.max(0.0);
        let crossing = Crossing::new(first / length, (touch - hazard.line.nearest_to(touch)) * cell);
        (!known.is_some() || crossing < known).then_some(crossing)
    }
}
