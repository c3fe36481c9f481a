//! What a game may ask of a route's line: room from walls, round corners, and points that follow the ground.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Bench, Corner};
use crate::Result;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::{Cause, Place};
use crate::space::CELL_HEIGHT;

/// The shares of a margin or a radius that are tried in turn, where there is no room for all of it.
const SHARES: [f64; 4] = [1.0, 0.6, 0.3, 0.1];

/// A round corner has a point for about every so many radians.
const ARC_STEP: f64 = 0.2;

/// A line that follows the ground is this near to it.
const SAG: f64 = CELL_HEIGHT as f64 / 4.0;

/// A corner, in world units.
struct Turn {
    /// Toward the corners before and after it, and how far off those are.
    arms: [(DVec2, f64); 2],
    outward: DVec2,
}

impl Turn {
    fn at(corner: DVec2, neighbours: [DVec2; 2], cell: DVec2) -> Option<Self> {
        let arms = neighbours.map(|other| ((other - corner) * cell).normalize_and_length());
        Some(Self { arms, outward: -(arms[0].0 + arms[1].0).try_normalize()? })
            .filter(|turn| turn.half_angle().y > 1e-3)
    }

    /// The cosine and the sine of half the angle by which the route turns.
    fn half_angle(&self) -> DVec2 {
        DVec2::new(self.arms[0].0.perp_dot(self.outward).abs(), -self.arms[0].0.dot(self.outward))
    }
}

impl Bench<'_> {
    /// The places of some points that lead from the last corner to the next, if that keeps off dearer ground.
    fn by_way_of(&mut self, points: &[DVec2], corner: Corner, next: Corner) -> Option<SmallVec<[Place; 16]>> {
        let (start, mut places) = (self.last().bend.place, SmallVec::<[Place; 16]>::new());
        let length = |ends: &[DVec2]| ((ends[1] - ends[0]) * self.links.rules.cell_costs()).length();
        let new: SmallVec<[DVec2; 18]> =
            std::iter::once(start.at).chain(points.iter().copied()).chain([next.at()]).collect();
        let longer = new.windows(2).map(length).sum::<f64>()
            / [start.at, corner.at(), next.at()].windows(2).map(length).sum::<f64>();
        let old = self.line(start, corner.bend.place)? + self.line(corner.bend.place, next.bend.place)?;
        let mut cost = 0.0;
        for &point in points {
            let (part, place) = self.walk(*places.last().unwrap_or(&start), point)?;
            places.push(place);
            cost += part;
        }
        cost += self.line(*places.last()?, next.bend.place)?;
        (cost <= 1.05 * old * longer).then_some(places)
    }

    fn replace(&mut self, corner: Corner, next: &mut Corner, places: Option<SmallVec<[Place; 16]>>) -> Result<()> {
        let Some(places) = places else { return self.made.try_push(corner) };
        *next = next.moved_to(next.bend.place);
        places.into_iter().try_for_each(|place| self.made.try_push(corner.moved_to(place)))
    }

    /// Moves a corner out from its wall, but no farther than half way to the next.
    pub(super) fn widen(&mut self, corner: Corner, next: &mut Corner, margin: f64) -> Result<()> {
        let turn = Turn::at(corner.at(), [self.last().at(), next.at()], self.cell());
        let is_at_a_wall = |turn: &Turn| {
            let inward = (-turn.outward / self.cell()).normalize();
            corner.bend.cause == Cause::Wall || self.reader.walk(corner.bend.place, corner.at() + 1.5 * inward).is_err()
        };
        let places = turn.filter(is_at_a_wall).and_then(|turn| {
            // The lines on both sides are to keep the margin too, and they turn more once it has moved.
            let shift_for = |moved: &Turn| turn.outward / self.cell() * margin / moved.half_angle().x.max(0.5);
            let moved = Turn::at(corner.at() + shift_for(&turn), [self.last().at(), next.at()], self.cell());
            let wanted = shift_for(moved.as_ref().unwrap_or(&turn));
            let far_side =
                self.reader.walk(corner.bend.place, corner.at() + 2.0 * wanted).unwrap_or_else(|halt| halt.place);
            self.spend_on(corner.at(), far_side.at);
            let shift = (far_side.at - corner.at()) / 2.0;
            SHARES.into_iter().find_map(|share| self.by_way_of(&[corner.at() + shift * share], corner, *next))
        });
        self.replace(corner, next, places)
    }

    /// Puts in a corner's place an arc that passes just outside it.
    pub(super) fn round(&mut self, corner: Corner, next: &mut Corner, radius: f64) -> Result<()> {
        let (neighbours, cell) = ([self.last().at(), next.at()], self.cell());
        let places = Turn::at(corner.at(), neighbours, cell).and_then(|turn| {
            let DVec2 { x: cosine, y: sine } = turn.half_angle();
            let room = turn.arms[0].1.min(turn.arms[1].1 * if next.bend.cause == Cause::End { 1.0 } else { 0.5 });
            let radius = radius.min(0.7 * room * cosine / sine);
            SHARES.into_iter().find_map(|share| {
                let radius = radius * share;
                let middle = corner.at() * cell - turn.outward * radius * (1.0 - ARC_STEP * ARC_STEP / 4.0);
                let arc = arc(middle, radius, neighbours.map(|other| other * cell), turn.outward)?;
                self.by_way_of(&arc.into_iter().map(|point| point / cell).collect::<SmallVec<[_; 16]>>(), corner, *next)
            })
        });
        self.replace(corner, next, places)
    }

    /// Adds a corner, and before it a point wherever the ground leaves the straight line.
    pub(super) fn drape(&mut self, corner: Corner, heights: &mut Vec<DVec2>) -> Result<()> {
        let start = self.last().bend.place;
        if corner.bend.link.is_some() || corner.bend.is_even {
            return self.made.try_push(corner);
        }
        self.spend_on(start.at, corner.at());
        heights.clear();
        heights.make_room(4 * (corner.at() - start.at).abs().max_element() as usize + 16)?;
        self.reader.trace(start, corner.at(), Links::factor, true, |it| heights.push(DVec2::new(it.share, it.height)));
        // The slopes from the last point that pass near enough to each sample since.
        let (mut anchor, mut slopes) = (0, [f64::MIN, f64::MAX]);
        for sample in 1..heights.len() {
            let slope_to = |anchor: usize, lift: f64| {
                let offset = heights[sample] - heights[anchor];
                (offset.y + lift) / offset.x.max(f64::MIN_POSITIVE)
            };
            if !(slopes[0]..=slopes[1]).contains(&slope_to(anchor, 0.0)) {
                anchor = sample - 1;
                slopes = [f64::MIN, f64::MAX];
                if let Ok(place) =
                    self.reader.walk(self.last().bend.place, start.at.lerp(corner.at(), heights[anchor].x))
                {
                    self.made.try_push(corner.moved_to(place))?;
                }
            }
            slopes = [slopes[0].max(slope_to(anchor, -SAG)), slopes[1].min(slope_to(anchor, SAG))];
        }
        self.made.try_push(corner)
    }
}

/// The points of a circle on its `outward` side, between where lines from two others touch it.
fn arc(middle: DVec2, radius: f64, others: [DVec2; 2], outward: DVec2) -> Option<SmallVec<[DVec2; 16]>> {
    let touch = |other: DVec2| {
        let (toward, distance) = (other - middle).normalize_and_length();
        let cosine = Some(radius / distance).filter(|&cosine| cosine < 1.0)?;
        Some(toward * cosine + toward.perp() * (1.0 - cosine * cosine).sqrt().copysign(toward.perp_dot(outward)))
    };
    let (first, last) = (touch(others[0])?, touch(others[1])?);
    let angle = first.angle_to(outward) + outward.angle_to(last);
    let count = (angle.abs() / ARC_STEP) as u32 + 1;
    Some(
        (0..=count)
            .map(|n| middle + DVec2::from_angle(angle * f64::from(n) / f64::from(count)).rotate(first) * radius)
            .collect(),
    )
}
