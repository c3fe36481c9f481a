//! From a route's bends to the line that a game gets, in passes that each go bend by bend, and so can stop anywhere.

mod easing;
mod hills;
mod styling;

use glam::DVec2;

use super::query::Smoothing;
use crate::level::Pace;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::navmesh::Reader;
use crate::search::{Bend, Cause, Place};
use crate::{Budget, Progress, Result};

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Skirt,
    Shortcut,
    Slide,
    Widen,
    Round,
    Drape,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub bend: Bend,
    /// From the corner before, while shortcuts are looked for, and the same by way of those that have been dropped.
    cost: f64,
    par: f64,
}

#[derive(Default)]
pub(super) struct Shaper {
    /// The next one last.
    passes: Vec<Pass>,
    pub corners: Vec<Corner>,
    /// What the pass has made of the first so many.
    made: Vec<Corner>,
    taken: usize,
    heights: Vec<DVec2>,
    smoothing: Smoothing,
}

/// What a pass works with.
struct Bench<'a> {
    reader: &'a Reader<'a>,
    links: &'a Links,
    pace: Pace,
    budget: &'a mut Budget,
    made: &'a mut Vec<Corner>,
}

impl Shaper {
    pub fn start(&mut self, bends: &[Bend], smoothing: Smoothing) -> Result<()> {
        self.corners.clear();
        self.corners.make_room(bends.len())?;
        self.corners.extend(bends.iter().map(|&bend| Corner { bend, cost: bend.cost.unwrap_or(0.0), par: 0.0 }));
        let is_steep = bends[0].is_steep;
        let has_steps = bends.iter().any(|bend| bend.cause == Cause::Step);
        let passes = [
            (Pass::Drape, smoothing.follows_ground),
            (Pass::Round, smoothing.corner_radius > 0.0),
            (Pass::Widen, smoothing.wall_margin > 0.0),
            (Pass::Skirt, is_steep),
            (Pass::Shortcut, has_steps && !is_steep),
            (Pass::Slide, has_steps && !is_steep),
            (Pass::Shortcut, has_steps),
        ];
        self.passes.clear();
        self.passes.extend(passes.into_iter().filter(|pass| pass.1).map(|pass| pass.0));
        self.made.clear();
        self.taken = 0;
        self.smoothing = smoothing;
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.passes.is_empty()
    }

    pub fn advance(&mut self, reader: &Reader, pace: Pace, budget: &mut Budget) -> Result<Progress> {
        while let Some(&pass) = self.passes.last() {
            while let [corner, rest @ ..] = &mut self.corners[self.taken..] {
                if budget.is_spent() {
                    return Ok(Progress::Working);
                }
                budget.spend(1);
                let (mut bench, corner) =
                    (Bench { reader, links: reader.links, pace, budget, made: &mut self.made }, *corner);
                // Both ends of a link stay where they are.
                let may_move = corner.bend.cause != Cause::End;
                match (pass, rest.first_mut().filter(|_| may_move)) {
                    _ if self.taken == 0 => bench.made.try_push(corner),
                    (Pass::Shortcut, _) => bench.shortcut(corner),
                    (Pass::Skirt, _) => bench.skirt(corner),
                    (Pass::Drape, _) => bench.drape(corner, &mut self.heights),
                    (_, None) => bench.made.try_push(corner),
                    (Pass::Slide, Some(next)) => bench.slide(corner, next),
                    (Pass::Widen, Some(next)) => bench.widen(corner, next, self.smoothing.wall_margin.into()),
                    (Pass::Round, Some(next)) => bench.round(corner, next, self.smoothing.corner_radius.into()),
                }?;
                reader.settle_up(budget)?;
                self.taken += 1;
            }
            std::mem::swap(&mut self.corners, &mut self.made);
            self.made.clear();
            self.passes.pop();
            self.taken = 0;
        }
        Ok(Progress::Done)
    }

    pub fn bytes(&self) -> usize {
        self.corners.bytes() + self.made.bytes() + self.heights.bytes()
    }
}

impl Corner {
    pub fn at(&self) -> DVec2 {
        self.bend.place.at
    }

    /// One like it that is walked to, over ground that nothing is known of.
    pub fn moved_to(self, place: Place) -> Self {
        Self { bend: Bend { place, link: None, cost: None, is_even: false, height: None, ..self.bend }, ..self }
    }
}

impl Bench<'_> {
    fn last(&self) -> Corner {
        self.made[self.made.len() - 1]
    }

    fn spend_on(&mut self, from: DVec2, to: DVec2) {
        self.budget.spend(2 + (to - from).abs().max_element() as usize);
    }

    fn line(&mut self, from: Place, to: Place) -> Option<f64> {
        self.spend_on(from.at, to.at);
        self.reader.line_cost(from, to, Links::factor)
    }

    fn walk(&mut self, from: Place, to: DVec2) -> Option<(f64, Place)> {
        self.spend_on(from.at, to);
        self.reader.priced_walk(from, to, Links::factor)
    }

    /// A cell's sides, in world units.
    fn cell(&self) -> DVec2 {
        DVec2::new(self.links.rules.cell_size.x, self.links.rules.cell_size.z)
    }
}
