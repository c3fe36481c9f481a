//! Convoy routes: which start, end and route make a good escort mission.

mod crossing;
mod draft;
mod outline;
mod save;
mod score;
mod wander;

use std::collections::VecDeque;

use glam::Vec3;
use rand::seq::IndexedRandom;

use self::draft::{Draft, Obstacle};
use self::outline::Outline;
pub use self::score::{Score, ScoreWeights};
use crate::checksum::Checksum;
use crate::dice::{Dice, dice};
use crate::error::ensure;
use crate::limits::MAX_LENGTH;
use crate::{EdgeId, Graph, GraphRoute, NoRoute, NodeId, Result, check};

/// How many attempts a request gets for each candidate that it asks for.
const ATTEMPTS: u32 = 4;

/// How many remembered routes count as recent.
const RECENT: usize = 8;

/// How candidate routes are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "frozen")]
pub enum Strategy {
    /// From one side of the level to the other, by way of two intermediates that lie across that line.
    #[default]
    Crossing,
    /// The same with one intermediate, which suits tall levels.
    CrossingByOne,
    /// Along random edges until it is long enough, then on to the nearest end.
    Wander,
}

/// Where a convoy starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "frozen")]
pub enum Departure {
    /// At any start node.
    #[default]
    AnyStart,
    /// At this node.
    Node(NodeId),
    /// At a position on the road, from which it first drives to a node: the one ahead, or after a rockfall the one
    /// behind.
    Road(Vec3, NodeId),
}

/// What kind of route is wanted.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct ConvoyRequest<'a> {
    /// About how long it should be.
    pub length: f32,
    /// The same request on the same graph gives the same routes.
    pub seed: u64,
    /// How candidates are made.
    pub strategy: Strategy,
    /// Where it starts.
    pub departure: Departure,
    /// Where it ends, or `None` for any end node.
    pub end: Option<NodeId>,
    /// Nodes that it passes, in this order.
    pub via: &'a [NodeId],
    /// How many candidates to make, up to 4096.
    pub candidates: u32,
    /// How many of the best to give back.
    pub best: u32,
    /// What makes a route good.
    pub weights: ScoreWeights,
}

impl ConvoyRequest<'_> {
    /// The best 3 of 64 crossings.
    pub fn new(length: f32, seed: u64) -> Self {
        Self {
            length,
            seed,
            strategy: Strategy::default(),
            departure: Departure::default(),
            end: None,
            via: &[],
            candidates: 64,
            best: 3,
            weights: ScoreWeights::default(),
        }
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        check::within("length", self.length, 0.001..=MAX_LENGTH)?;
        check::within("candidates", self.candidates, 1..=4096)?;
        check::within("best", self.best, 1..=4096)?;
        self.weights.check()?;
        if let Departure::Road(position, _) = self.departure {
            check::finite("the position on the road", position)?;
        }
        let mut pinned: Vec<NodeId> = self.via.iter().copied().chain(self.end).chain(self.start()).collect();
        pinned.iter().try_for_each(|&node| graph.node(node).map(drop))?;
        pinned.sort_unstable();
        let twice = pinned.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| graph.label(pair[0]));
        ensure!(twice.is_none(), "{} is pinned twice, but a route visits no node twice", twice.unwrap_or_default());
        Ok(())
    }

    fn start(&self) -> Option<NodeId> {
        match self.departure {
            Departure::AnyStart => None,
            Departure::Node(node) | Departure::Road(_, node) => Some(node),
        }
    }
}

/// A route for a convoy, and why it was chosen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConvoyRoute {
    /// The route.
    pub route: GraphRoute,
    /// Its score, in parts.
    pub score: Score,
}

/// Plans convoy routes, and remembers recent ones so that the next differ.
#[derive(Default)]
pub struct ConvoyPlanner {
    /// The sorted edges of each remembered route, oldest first.
    recent: VecDeque<Vec<EdgeId>>,
}

impl ConvoyPlanner {
    /// The best few of many candidates, best first. None visits a node twice or runs against an edge.
    pub fn plan(&self, graph: &Graph, request: &ConvoyRequest) -> Result<Vec<ConvoyRoute>> {
        request.check(graph)?;
        let outline = Outline::new(graph, request)?;
        let mut draft = Draft::new(graph)?;
        let (mut routes, mut made, mut obstacles) = (Vec::<ConvoyRoute>::new(), 0, [0; 3]);
        // Roads wind, so the length aimed for is corrected by how the last candidates came out.
        let mut aim = request.length * if request.strategy == Strategy::Wander { 0.8 } else { 0.7 };
        for attempt in 0..request.candidates * ATTEMPTS {
            if made == request.candidates {
                break;
            }
            if let Err(obstacle) = make(&mut draft, &outline, request, aim, &mut dice(request.seed, 0, attempt.into()))
            {
                obstacles[obstacle as usize] += 1;
                continue;
            }
            let mut route = draft.route();
            if let Departure::Road(position, node) = request.departure {
                route.lead_in(position, position.distance(graph.position(node)).into());
            }
            let correction = (request.length / route.length() as f32).clamp(0.5, 2.0).sqrt();
            (aim, made) = ((aim * correction).clamp(request.length / 16.0, request.length * 2.0), made + 1);
            let score = Score::of(&route, &outline, request, &self.recent);
            let place = routes.partition_point(|other| other.score.total >= score.total);
            if routes[..place].iter().all(|other| other.route != route) {
                routes.insert(place, ConvoyRoute { route, score });
                routes.truncate(request.best as usize);
            }
        }
        if routes.is_empty() {
            return Err(
                NoRoute::Convoy { to_via: obstacles[0], to_intermediate: obstacles[1], to_end: obstacles[2] }.into()
            );
        }
        Ok(routes)
    }

    /// Notes that a route was driven. Later ones score lower for overlapping the last eight.
    pub fn remember(&mut self, route: &GraphRoute) {
        let mut edges: Vec<EdgeId> = route.stops().iter().filter_map(|stop| stop.edge).collect();
        edges.sort_unstable();
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(edges);
    }

    /// A hash of what it remembers. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        self.recent.iter().flatten().fold(Checksum::default(), |sum, edge| sum.word(edge.0)).finish()
    }
}

fn make(
    draft: &mut Draft,
    outline: &Outline,
    request: &ConvoyRequest,
    aim: f32,
    dice: &mut Dice,
) -> Result<(), Obstacle> {
    let &start = outline.starts.choose(dice).expect("there is a start");
    draft.begin(start, request.via.iter().copied().chain(request.end));
    for &via in request.via {
        draft.drive_to([via], dice).ok_or(Obstacle::Via)?;
    }
    match request.strategy {
        Strategy::Wander => wander::finish(draft, outline, aim, dice),
        Strategy::Crossing => crossing::finish(draft, outline, aim, 2, dice),
        Strategy::CrossingByOne => crossing::finish(draft, outline, aim, 1, dice),
    }
}
