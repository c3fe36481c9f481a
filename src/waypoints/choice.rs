//! Weights with what the flock has learnt, and the draw among them.

use rand::RngExt;

use super::WalkerOptions;
use crate::arena::slot_of;
use crate::checksum::Checksum;
use crate::dice::Dice;
use crate::graph::Exit;
use crate::search::Pages;
use crate::{EdgeId, Graph, NodeId, Result};

/// An edge's factor as it was at some time. Fading is worked out when it is read, so a step need not visit edges.
#[derive(Clone, Copy, Default)]
pub(super) struct Lesson {
    pub edge: EdgeId,
    pub factor: f64,
    pub learnt_at: f64,
}

pub(super) struct Chooser {
    pub options: WalkerOptions,
    pub clock: f64,
    /// By the edges' slots.
    lessons: Pages<Lesson>,
}

impl Chooser {
    pub fn new(options: WalkerOptions) -> Self {
        Self { options, clock: 0.0, lessons: Pages::default() }
    }

    pub fn reserve(&mut self, graph: &Graph) -> Result<()> {
        self.lessons.make_room(graph.edge_slots())
    }

    pub fn keep(&mut self, lesson: Lesson) -> Result<()> {
        self.lessons.at_mut(slot_of(lesson.edge.0), Lesson::default()).map(|own| *own = lesson)
    }

    pub fn learnt(&self) -> impl Iterator<Item = &Lesson> {
        self.lessons.values().filter(|lesson| lesson.edge != EdgeId::default())
    }

    fn factor(&self, edge: EdgeId) -> f64 {
        let Some(lesson) = self.lessons.at(slot_of(edge.0)).filter(|lesson| lesson.edge == edge) else { return 1.0 };
        let age = self.clock - lesson.learnt_at;
        let left = self.options.half_life.filter(|_| age > 0.0).map_or(1.0, |half_life| libm::exp2(-age / half_life.0));
        1.0 + (lesson.factor - 1.0) * left
    }

    pub fn learn(&mut self, edge: EdgeId, change: f32) {
        if change != 1.0 {
            let [least, most] = self.options.factor_bounds.map(f64::from);
            let factor = (self.factor(edge) * f64::from(change)).clamp(least, most);
            // There is room for every edge that the graph has.
            self.keep(Lesson { edge, factor, learnt_at: self.clock }).ok();
        }
    }

    pub fn weight(&self, exit: &Exit) -> f64 {
        f64::from(exit.weight) * self.factor(exit.edge)
    }

    /// The edges that a walker may take from `node`, with their weights: any but those back to where it came from,
    /// unless there is no other.
    pub fn candidates<'a>(
        &'a self,
        graph: &'a Graph,
        node: NodeId,
        came_from: Option<NodeId>,
    ) -> impl Iterator<Item = (&'a Exit, f64)> + Clone {
        let open = graph.exits(node).iter().filter(|exit| exit.weight > 0.0);
        let may_turn = self.options.turns_back && open.clone().all(|exit| Some(exit.to) == came_from);
        open.filter(move |exit| may_turn || Some(exit.to) != came_from).map(|exit| (exit, self.weight(exit)))
    }

    pub fn draw(&self, graph: &Graph, node: NodeId, came_from: Option<NodeId>, mut dice: Dice) -> Option<Exit> {
        let candidates = self.candidates(graph, node, came_from);
        let mut ticket = dice.random::<f64>() * candidates.clone().map(|(_, weight)| weight).sum::<f64>();
        let mut chosen = None;
        for (exit, weight) in candidates {
            chosen = Some(*exit);
            ticket -= weight;
            if ticket < 0.0 {
                break;
            }
        }
        chosen
    }

    pub fn checksum(&self) -> Checksum {
        let start = Checksum::default().word(self.options.seed).floats([self.clock]);
        self.learnt().fold(start, |sum, lesson| sum.word(lesson.edge.0).floats([lesson.factor, lesson.learnt_at]))
    }
}
