//! Taking out the bends that come of how the ground was cut up, and not of the ground.

use glam::DVec2;

use super::{Bench, Corner};
use crate::Result;
use crate::memory::TryGrow;
use crate::search::Cause;

/// A bend is not worth keeping if it saves less than this share of the time around it.
const TRIFLE: f64 = 0.002;
/// A line whose climbs add this share is cut into so many pieces at most, of at least so many of the mover's widths.
const WORTH_BENDING: f64 = 0.03;
const MOST_PIECES: u32 = 4;
const SHORTEST_PIECE: f64 = 4.0;

impl Bench<'_> {
    /// Adds a corner, and drops those before it that a straight line does as well without.
    pub(super) fn shortcut(&mut self, mut corner: Corner) -> Result<()> {
        let ends = [self.last().bend.place, corner.bend.place];
        let by_a_step = |bench: &Self| bench.links.link_between(ends[0].node, ends[1].node, None, bench.pace);
        if corner.bend.link.is_none() {
            corner.cost = self.line(ends[0], ends[1]).or_else(|| Some(by_a_step(self)?.cost as f64)).unwrap_or(0.0);
            corner.par = corner.cost;
        }
        while let [.., before, last] = self.made[..]
            && last.bend.cause != Cause::End
            && let Some(cost) = self.line(before.bend.place, corner.bend.place)
            && cost <= (last.par + corner.par).min(last.cost + corner.cost) * (1.0 + TRIFLE)
        {
            self.made.pop();
            corner = Corner { cost, par: last.par + corner.par, ..corner.moved_to(corner.bend.place) };
        }
        self.made.try_push(corner)
    }

    /// Adds a corner, and before it some that can slide, if the line to it is long and climbs.
    pub(super) fn split(&mut self, corner: Corner) -> Result<()> {
        let (start, along) = (self.last().at(), corner.at() - self.last().at());
        let in_plan =
            (along * self.links.rules.cell_costs()).length() * f64::from(self.links.factor(corner.bend.place.node));
        let count = if corner.cost > in_plan * (1.0 + WORTH_BENDING) {
            (along.length() / (SHORTEST_PIECE * self.reader.stride())) as u32
        } else {
            0
        }
        .min(MOST_PIECES);
        let mut rest = corner;
        for piece in 1..count {
            let Some((cost, place)) =
                self.walk(self.last().bend.place, start + along * f64::from(piece) / f64::from(count))
            else {
                break;
            };
            let mut middle = Corner { cost, ..corner.moved_to(place) };
            middle.bend.cause = Cause::Step;
            self.made.try_push(middle)?;
            rest = Corner { cost: rest.cost - cost, ..corner.moved_to(corner.bend.place) };
        }
        self.made.try_push(rest)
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
