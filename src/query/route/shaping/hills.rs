//! Bending a line round a hill, by moving its middle aside and then the middles of its halves.

use glam::DVec2;

use super::{Bench, Corner};
use crate::Result;
use crate::memory::TryGrow;
use crate::search::Cause;

pub(super) const MOST_HALVINGS: u32 = 2;
/// A line is worth bending if its climbs add this share, and it is so many of the mover's widths long.
const WORTH_BENDING: f64 = 0.04;
const SHORTEST: f64 = 4.0;
/// Its middle is first moved by this share of its length, and a bend has to save that share of its cost.
const FIRST_TRY: f64 = 0.1;
const TRIFLE: f64 = 0.002;

impl Bench<'_> {
    /// Adds a corner, and before it any that make the way there quicker.
    pub(super) fn skirt(&mut self, corner: Corner, halvings: u32) -> Result<()> {
        let along = corner.at() - self.last().at();
        let in_plan =
            (along * self.links.rules.cell_costs()).length() * f64::from(self.links.factor(corner.bend.place.node));
        let is_worth_it =
            corner.cost > in_plan * (1.0 + WORTH_BENDING) && along.length() >= SHORTEST * self.reader.stride();
        if halvings == 0 || !is_worth_it {
            return self.made.try_push(corner);
        }
        let total = |halves: &[Corner; 2]| halves[0].cost + halves[1].cost;
        let tries = [FIRST_TRY, -FIRST_TRY].map(|share| Some((share, self.bent(corner, along.perp() * share)?)));
        let Some((mut share, mut halves)) =
            tries.into_iter().flatten().min_by_key(|(_, halves)| total(halves).to_bits())
        else {
            return self.made.try_push(corner);
        };
        if total(&halves) >= corner.cost * (1.0 - TRIFLE) {
            return self.made.try_push(corner);
        }
        while let Some(farther) = self
            .bent(corner, along.perp() * (share + FIRST_TRY.copysign(share)))
            .filter(|farther| total(farther) < total(&halves))
        {
            share += FIRST_TRY.copysign(share);
            halves = farther;
        }
        halves.into_iter().try_for_each(|half| self.skirt(half, halvings - 1))
    }

    /// The way to a corner by a point that is `aside` from the middle of the straight line.
    fn bent(&mut self, corner: Corner, aside: DVec2) -> Option<[Corner; 2]> {
        let start = self.last().bend.place;
        let (there, place) = self.walk(start, start.at.midpoint(corner.at()) + aside)?;
        let mut middle = Corner { cost: there, ..corner.moved_to(place) };
        middle.bend.cause = Cause::Step;
        Some([middle, Corner { cost: self.line(place, corner.bend.place)?, ..corner.moved_to(corner.bend.place) }])
    }
}
