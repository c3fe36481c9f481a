//! One walker. Between waypoints its position follows from the clock, so a step need not visit it.

use glam::Vec3;

use super::Spawn;
use super::choice::Chooser;
use crate::checksum::Checksum;
use crate::dice::dice;
use crate::{EdgeId, Events, Graph, NodeFlags, NodeId, Speed};

/// A walker passes at most this many waypoints in one step, so that a loop of no length cannot hold it for ever.
const MAX_HOPS: usize = 256;

/// Names a walker. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct WalkerId(pub u64);

/// A walker as the game sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkerView {
    /// Its id.
    pub id: WalkerId,
    /// The game's own value.
    pub user_data: u64,
    /// The waypoint that it is heading for, or has stopped at.
    pub next: NodeId,
    /// The edge that it is on. It has none while it is stopped, or turning back from a removed one.
    pub edge: Option<EdgeId>,
    /// Where it is. One that the game steers stays at the waypoint that it last reached.
    pub position: Vec3,
    /// Where its next waypoint is.
    pub target: Vec3,
    /// Whether it has no way on. It tries again when the graph changes.
    pub is_stopped: bool,
}

/// What can happen to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WalkerEventKind {
    /// It got to an end node, and is gone.
    Finished,
    /// It got to a node with no way on.
    Stopped,
    /// Its edge or its next waypoint was removed, and it heads for this node instead.
    Diverted,
    /// The graph has no node left, and it is gone.
    Lost,
}

/// Something that happened to a walker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkerEvent {
    /// Which walker.
    pub walker: WalkerId,
    /// Its own value.
    pub user_data: u64,
    /// What happened.
    pub kind: WalkerEventKind,
    /// Where.
    pub node: NodeId,
}

pub(super) struct Context<'a> {
    pub graph: &'a Graph,
    pub chooser: &'a mut Chooser,
    pub events: &'a mut Events<WalkerEvent>,
}

/// The edge that a walker took at its last fork: a waypoint where it had more than one candidate. Only that edge's weight
/// sends others the same way, so it answers for the whole branch.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub edge: EdgeId,
    /// Whether it is still to be reinforced, when the walker has got through.
    pub is_pending: bool,
}

pub(super) struct Walker {
    pub speed: f32,
    /// How much of its leg was left at the time `since`.
    pub left: f32,
    pub since: f64,
    pub length: f32,
    pub is_stopped: bool,
    pub edge: Option<EdgeId>,
    pub branch: Option<Branch>,
    pub from: Option<NodeId>,
    pub to: NodeId,
    pub ends: [Vec3; 2],
    pub draws: u64,
    pub user_data: u64,
}

impl Walker {
    pub fn new(graph: &Graph, node: NodeId, spawn: Spawn) -> Self {
        let (speed, ends) = (spawn.speed.map_or(0.0, Speed::get), [graph.position(node); 2]);
        Self {
            speed,
            left: 0.0,
            since: 0.0,
            length: 0.0,
            is_stopped: false,
            edge: None,
            branch: None,
            from: None,
            to: node,
            ends,
            draws: 0,
            user_data: spawn.user_data,
        }
    }

    fn left_at(&self, now: f64) -> f32 {
        (self.left - self.speed * (now - self.since) as f32).max(0.0)
    }

    fn position(&self, now: f64) -> Vec3 {
        self.ends[1].lerp(self.ends[0], if self.length > 0.0 { self.left_at(now) / self.length } else { 0.0 })
    }

    /// Brings `left` up to the present, as any change to the leg or the speed needs first.
    pub fn settle(&mut self, now: f64) {
        self.left = self.left_at(now);
        self.since = now;
    }

    /// When it gets to its next waypoint by itself.
    pub fn due(&self) -> f64 {
        if self.is_stopped || self.speed == 0.0 {
            f64::INFINITY
        } else {
            self.since + f64::from(self.left / self.speed)
        }
    }

    fn tell(&self, walker: WalkerId, kind: WalkerEventKind, context: &mut Context) {
        context.events.push(WalkerEvent { walker, user_data: self.user_data, kind, node: self.to });
    }

    /// Here and below, gives whether the walker goes on existing.
    pub fn advance(&mut self, id: WalkerId, context: &mut Context) -> bool {
        let now = context.chooser.clock;
        let mut stride = self.speed * (now - std::mem::replace(&mut self.since, now)) as f32;
        for _ in 0..MAX_HOPS {
            if stride <= self.left || self.is_stopped {
                self.left = (self.left - stride).max(0.0);
                break;
            }
            stride -= self.left;
            if !self.arrive(id, context) {
                return false;
            }
        }
        true
    }

    pub fn arrive(&mut self, id: WalkerId, context: &mut Context) -> bool {
        if let Some(edge) = self.edge_past_the_fork() {
            context.chooser.learn(edge, context.chooser.options.reinforcement);
        }
        let is_at_an_end = context.graph.has_flag(self.to, NodeFlags::END);
        if is_at_an_end {
            self.reinforce_branch(context.chooser);
            self.tell(id, WalkerEventKind::Finished, context)
        } else {
            self.leave(id, context)
        }
        !is_at_an_end
    }

    /// The edge that it is on, unless that begins its branch.
    fn edge_past_the_fork(&self) -> Option<EdgeId> {
        self.edge.filter(|&edge| self.branch.is_none_or(|branch| branch.edge != edge))
    }

    /// This waits for the branch's end, so that one who dies on the way has not recommended it.
    fn reinforce_branch(&mut self, chooser: &mut Chooser) {
        if let Some(branch) = self.branch.as_mut().filter(|branch| branch.is_pending) {
            branch.is_pending = false;
            chooser.learn(branch.edge, chooser.options.reinforcement);
        }
    }

    /// The edges that its death counts against, each once.
    pub fn edges_to_blame(&self) -> impl Iterator<Item = EdgeId> {
        self.branch.map(|branch| branch.edge).into_iter().chain(self.edge_past_the_fork())
    }

    /// Chooses an edge from the node that it has got to.
    pub fn leave(&mut self, id: WalkerId, context: &mut Context) {
        let is_at_a_fork = context.chooser.candidates(context.graph, self.to, self.from).nth(1).is_some();
        if is_at_a_fork {
            self.reinforce_branch(context.chooser);
        }
        self.draws += 1;
        match context.chooser.draw(
            context.graph,
            self.to,
            self.from,
            dice(context.chooser.options.seed, id.0, self.draws),
        ) {
            Some(exit) => {
                if is_at_a_fork {
                    self.branch = Some(Branch { edge: exit.edge, is_pending: true });
                }
                self.from = Some(self.to);
                self.to = exit.to;
                self.edge = Some(exit.edge);
                self.is_stopped = false;
                self.ends = [self.ends[1], context.graph.position(exit.to)];
                self.length = exit.length;
                self.left = exit.length;
            }
            None => {
                self.reinforce_branch(context.chooser);
                self.edge = None;
                self.left = 0.0;
                if !std::mem::replace(&mut self.is_stopped, true) {
                    self.tell(id, WalkerEventKind::Stopped, context);
                }
            }
        }
    }

    pub fn follow_edits(&mut self, id: WalkerId, context: &mut Context) -> bool {
        let graph = context.graph;
        self.branch = self.branch.filter(|branch| graph.edge(branch.edge).is_ok());
        // In a graph that was restored or rolled back, its id may now be that of another edge.
        let joins =
            |from| graph.edge(self.edge.unwrap_or_default()).is_ok_and(|edge| [edge.from, edge.to] == [from, self.to]);
        match (self.edge.map(|edge| graph.exit(edge)), self.from) {
            (Some(Ok(exit)), Some(from)) if joins(from) => {
                self.left = if self.length > 0.0 { self.left * (exit.length / self.length) } else { exit.length };
                self.ends = [from, self.to].map(|node| graph.position(node));
                self.length = exit.length;
            }
            (None, _) if graph.node(self.to).is_ok() => {
                self.ends[1] = graph.position(self.to);
                if self.is_stopped {
                    self.leave(id, context);
                }
            }
            _ => return self.divert(id, context),
        }
        true
    }

    /// Turns back to the waypoint that it left. If that is gone too it carries on, or makes for the nearest one.
    fn divert(&mut self, id: WalkerId, context: &mut Context) -> bool {
        let (graph, position) = (context.graph, self.position(self.since));
        let distance = |node: &crate::GraphNode| node.position.distance_squared(position);
        let nearest = || graph.nodes().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(id, _)| id);
        let Some(node) = self.from.into_iter().chain([self.to]).find(|&node| graph.node(node).is_ok()).or_else(nearest)
        else {
            self.tell(id, WalkerEventKind::Lost, context);
            return false;
        };
        self.from = Some(self.to);
        self.to = node;
        self.edge = None;
        self.is_stopped = false;
        if let Some(branch) = &mut self.branch {
            branch.is_pending = false;
        }
        self.ends = [position, graph.position(node)];
        self.length = position.distance(self.ends[1]);
        self.left = self.length;
        self.tell(id, WalkerEventKind::Diverted, context);
        true
    }

    pub fn view(&self, id: WalkerId, now: f64) -> WalkerView {
        let Self { user_data, to: next, edge, is_stopped, .. } = *self;
        WalkerView { id, user_data, next, edge, position: self.position(now), target: self.ends[1], is_stopped }
    }

    pub fn add_to(&self, sum: Checksum) -> Checksum {
        let sum = self.branch.map_or(sum, |branch| sum.word(branch.edge.0).word(branch.is_pending));
        sum.word(self.to.0)
            .word(self.from.unwrap_or_default().0)
            .word(self.draws)
            .floats([self.speed, self.left])
            .floats([self.since])
    }
}
