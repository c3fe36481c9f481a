//! Taking out the bends that come of how the ground was cut up, and not of the ground.

use glam::DVec2;

use super::{Bench, Corner};
use crate::Result;
use crate::memory::TryGrow;
use crate::search::Cause;

/// A bend is not worth keeping if it saves less than this share of the time around it.
const TRIFLE: f64 = 0.002;

impl Bench<'_> {
    /// Adds a corner, and drops those before it that a straight line does as well without.
    pub(super) fn shortcut(&mut self, mut corner: Corner) -> Result<()> {
        let ends = [self.last().bend.place, corner.bend.place];
        let by_a_step = |bench: &Self| bench.links.link_between(ends[0].node, ends[1].node, None, bench.pace);
        if corner.bend.link.is_none() {
            let by_a_line = corner.bend.cost.or_else(|| self.line(ends[0], ends[1]));
            corner.bend.cost = by_a_line;
            corner.cost = by_a_line.or_else(|| Some(by_a_step(self)?.cost as f64)).unwrap_or(0.0);
            corner.par = corner.cost;
        }
        while let [.., before, last] = self.made[..]
            && last.bend.cause != Cause::End
            && let Some(cost) = self.line(before.bend.place, corner.bend.place)
            && cost <= (last.par + corner.par).min(last.cost + corner.cost) * (1.0 + TRIFLE)
        {
            self.made.pop();
            corner = Corner { cost, par: last.par + corner.par, ..corner.moved_to(corner.bend.place) };
            corner.bend.cost = Some(cost);
        }
        self.made.try_push(corner)
    }

    /// Moves a corner for as long as that saves time: into the wall that it goes round, or as light bends where it slows.
    pub(super) fn slide(&mut self, mut corner: Corner, next: &mut Corner) -> Result<()> {
        let before = self.last();
        let chord = next.at() - before.at();
        let room = before.at().distance(corner.at()).min(corner.at().distance(next.at()));
        // The likeliest way is across the line, and toward it.
        let inward = chord.perp() * (before.at() - corner.at()).dot(chord.perp()).signum();
        let across = usize::from(inward.y.abs() > inward.x.abs());
        let [first, second] = [across, 1 - across].map(|axis| DVec2::AXES[axis] * inward[axis].signum());
        let mut stride = 1 << (room as u32 / 4).max(1).ilog2();
        while stride > 0 {
            let tried = |way: DVec2| {
                let (_, place) = self.walk(corner.bend.place, corner.at() + way * f64::from(stride))?;
                let costs = [self.line(before.bend.place, place)?, self.line(place, next.bend.place)?];
                (costs[0] + costs[1] < (corner.cost + next.cost) * (1.0 - TRIFLE / 8.0)).then_some((place, costs))
            };
            match [first, -first, second].into_iter().find_map(tried) {
                Some((place, [cost, onward])) => {
                    corner = Corner { cost, ..corner.moved_to(place) };
                    *next = Corner { cost: onward, ..next.moved_to(next.bend.place) };
                }
                None => stride /= 4,
            }
        }
        self.made.try_push(corner)
    }
}
