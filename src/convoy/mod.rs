//! Convoy routes: which start, end and route make a good escort mission.

mod brief;
mod census;
mod crossing;
mod draft;
mod fitting;
mod history;
mod job;
mod plan;
mod roads;
mod save;
mod score;
mod shortlist;
mod slices;
mod spread;
mod wander;

use bitflags::bitflags;
use glam::Vec3;

use self::history::History;
pub use self::job::ConvoyJob;
pub use self::score::{Score, ScoreWeights};
use crate::checksum::Checksum;
use crate::{Budget, Graph, GraphRoute, NodeId, Result};

/// How candidate routes are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// From one side of the level to the other, by way of two intermediates that lie across that line.
    #[default]
    Crossing,
    /// The same with one intermediate, which suits tall levels.
    CrossingByOne,
    /// Along random edges until it is long enough, then on to the nearest end.
    Wander,
}

impl Strategy {
    fn intermediates(self) -> usize {
        match self {
            Self::Crossing => 2,
            Self::CrossingByOne => 1,
            Self::Wander => 0,
        }
    }
}

bitflags! {
    /// What a route has given up of its request, as the graph had nothing better.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Concessions: u32 {
        /// It passes fewer intermediates than its strategy asks for.
        const INTERMEDIATES = 1;
        /// It misses the wanted length by more than a quarter.
        const LENGTH = 2;
        /// It is no new mission: over four fifths of it are those of one remembered route.
        const VARIETY = 4;
    }
}

/// Where a convoy starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
}

/// A route for a convoy, and why it was chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvoyRoute {
    /// The route.
    pub route: GraphRoute,
    /// Its score, in parts.
    pub score: Score,
    /// What it has given up of the request.
    pub concessions: Concessions,
}

impl ConvoyRoute {
    #[cfg(feature = "ffi")]
    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self { route: self.route.try_clone()?, ..*self })
    }
}

/// Plans convoy routes, and remembers recent ones so that the next differ.
#[derive(Default)]
pub struct ConvoyPlanner {
    history: History,
}

impl ConvoyPlanner {
    /// The best few of many candidates, best first. None visits a node twice or runs against an edge.
    ///
    /// If any route joins a start to an end, there is one. Only `via` nodes are never given up.
    pub fn plan(&self, graph: &Graph, request: &ConvoyRequest) -> Result<Vec<ConvoyRoute>> {
        let mut job = ConvoyJob::new(self, graph, request)?;
        job.advance(graph, Budget::UNLIMITED).map(|_| job.into_routes())
    }

    /// Notes that a route was driven. Later plans repeat none of the last sixteen, if the graph has another route of about
    /// the wanted length. Without the memory for that, it is not noted.
    pub fn remember(&mut self, route: &GraphRoute) {
        self.try_remember(route).ok();
    }

    pub(crate) fn try_remember(&mut self, route: &GraphRoute) -> Result<()> {
        self.history.add(route)
    }

    /// A hash of what it remembers. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        self.history.routes.iter().flatten().fold(Checksum::default(), |sum, edge| sum.word(edge.0)).finish()
    }
}
