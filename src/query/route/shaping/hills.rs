//! Bending a line round a hill, by moving its middle aside and then the middles of its halves.

use glam::DVec2;

use super::{Bench, Corner};
use crate::Result;
use crate::memory::TryGrow;
use crate::search::navmesh::Footing;
use crate::search::{Bend, Cause, Place};

const MOST_HALVINGS: u32 = 2;
/// A line is worth bending if its climbs add this share, and it is so many of the mover's widths long.
const WORTH_BENDING: f64 = 0.04;
const SHORTEST: f64 = 4.0;
/// Its middle is moved in steps of this share of its length, and a bend has to save that share of its cost.
const STEP: f64 = 0.1;
const TRIFLE: f64 = 0.002;

/// The middle of a bent line, and the costs of its halves.
#[derive(Clone, Copy)]
struct Elbow<'a> {
    footing: Footing<'a>,
    costs: [f64; 2],
}

impl Elbow<'_> {
    fn cost(&self) -> f64 {
        self.costs[0] + self.costs[1]
    }
}

impl<'a> Bench<'a> {
    /// Adds a corner, and before it any that make the way there quicker.
    pub(super) fn skirt(&mut self, corner: Corner) -> Result<()> {
        let (first, places) = (self.made.len(), [self.last().bend.place, corner.bend.place]);
        if corner.bend.link.is_none() && self.is_worth_bending(places, corner.cost) {
            self.bend(places.map(|place| self.reader.footing(place, None)), corner.cost, MOST_HALVINGS)?;
        }
        if self.made.len() <= first + 1 {
            self.made.truncate(first);
            return self.made.try_push(corner);
        }
        self.made.last_mut().expect("it has bent").bend.cause = corner.bend.cause;
        Ok(())
    }

    fn is_worth_bending(&self, [from, to]: [Place; 2], cost: f64) -> bool {
        let (links, along) = (self.links, to.at - from.at);
        let rise = f64::from(links.height(to.node) - links.height(from.node)) * links.rules.rise_cost();
        let least = (along * links.rules.cell_costs()).extend(rise).length() * f64::from(links.factor(to.node));
        cost > least * (1.0 + WORTH_BENDING) && along.length() >= SHORTEST * self.reader.stride()
    }

    /// Adds the corners after the first end.
    fn bend(&mut self, ends @ [from, to]: [Footing<'a>; 2], cost: f64, halvings: u32) -> Result<()> {
        let is_worth_it = halvings > 0 && self.is_worth_bending([from.place, to.place], cost);
        let Some(elbow) = is_worth_it.then(|| self.best_elbow(&ends, cost)).flatten() else {
            let bend = Bend { cost: Some(cost), cause: Cause::Step, ..Bend::on(&to) };
            return self.made.try_push(Corner { bend, cost, par: cost });
        };
        self.bend([from, elbow.footing], elbow.costs[0], halvings - 1)?;
        self.bend([elbow.footing, to], elbow.costs[1], halvings - 1)
    }

    /// The best at some steps to either side of a line's middle. `None` unless it is quicker than that line's cost.
    fn best_elbow(&mut self, ends @ [from, to]: &[Footing<'a>; 2], cost: f64) -> Option<Elbow<'a>> {
        let (middle, step) = (from.place.at.midpoint(to.place.at), (to.place.at - from.place.at).perp() * STEP);
        let to_beat = cost * (1.0 - TRIFLE);
        [step, -step].into_iter().find_map(|step| {
            let mut best = self.elbow(ends, middle + step).filter(|elbow| elbow.cost() < to_beat)?;
            while let Some(farther) =
                self.elbow(ends, best.footing.place.at + step).filter(|it| it.cost() < best.cost())
            {
                best = farther;
            }
            Some(best)
        })
    }

    fn elbow(&mut self, [from, to]: &[Footing<'a>; 2], at: DVec2) -> Option<Elbow<'a>> {
        self.spend_on(from.place.at, to.place.at);
        let (there, footing) = self.reader.stride_to(from, at)?;
        Some(Elbow { footing, costs: [there, self.reader.cost_between(&footing, to)?] })
    }
}
