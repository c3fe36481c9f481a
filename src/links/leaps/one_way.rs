//! Straight up and down through one-way platforms.

use glam::IVec2;
use smallvec::SmallVec;

use super::Flight;
use super::finder::{Finder, Manner};
use super::stretches::Spot;
use crate::level::Node;
use crate::links::Flow;
use crate::space::Dir;

/// A way between a floor of a platform and one beneath it.
struct Passage {
    manner: Manner,
    below: Spot,
    flight: Flight,
}

impl Finder<'_> {
    /// Of the passages that lie side by side, it keeps one to a body's width, and the last.
    pub fn pass_through(&mut self, here: Spot) {
        let (links, column) = (self.links, self.links.column(here.node));
        let spacing = (self.body.size - 1).max(2);
        let mut passages = self.passages_from(here.node);
        for (at, onward) in [(column.x, Dir::East), (column.z, Dir::South)] {
            let next = links.step_toward(here.node, onward, Flow::Forward);
            let Some(next) = next.filter(|_| at % spacing != 0 && !passages.is_empty()) else { continue };
            let others = self.passages_from(next);
            passages.retain(|own| {
                let beside = links.step_toward(own.below.node, onward, Flow::Forward);
                !others.iter().any(|other| other.manner == own.manner && Some(other.below.node) == beside)
            });
        }
        for Passage { manner, below, flight } in passages {
            let [from, to] = if manner == Manner::Jump { [below, here] } else { [here, below] };
            self.keep(manner, from, to, flight);
        }
    }

    fn passages_from(&mut self, floor: Node) -> SmallVec<[Passage; 2]> {
        let Self { level, links, body, .. } = *self;
        let spot = |node| Spot { steps: 0, node, height: links.height(node) };
        let (above, column, mut passages) = (spot(floor), links.column(floor), SmallVec::new());
        if !level.terrain.attributes(floor).is_one_way() {
            return passages;
        }
        self.profile.restart(column, above.height, IVec2::X);
        for below in links.nodes_in(level, column).map(spot).filter(|below| below.height < above.height) {
            let ways = [(Manner::Jump, below, above), (Manner::DropThrough, above, below)];
            for (manner, from, to) in ways.into_iter().take(if body.in_world.drops_through { 2 } else { 1 }) {
                passages.extend(self.attempt(manner, from, to).map(|flight| Passage { manner, below, flight }));
            }
        }
        passages
    }
}
