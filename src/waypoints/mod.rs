//! Waypoint walkers: which way a wanderer turns, and what the flock learns.

mod choice;
mod flow;
mod save;
mod walker;

use rand::seq::IndexedRandom;

use self::choice::Chooser;
use self::walker::{Context, Walker};
pub use self::walker::{WalkerEvent, WalkerEventKind, WalkerId, WalkerView};
use crate::arena::{Arena, slot_of};
use crate::checksum::Checksum;
use crate::dice::dice;
use crate::error::ensure;
use crate::limits::MAX_WEIGHT;
use crate::memory::TryGrow;
use crate::{EdgeId, Events, Graph, NodeId, Result, Seconds, Speed, check};

/// How walkers choose and learn. An edge's weight is the designer's times a learnt factor, which starts at 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkerOptions {
    /// Every draw follows from this, the walker's id and how many it has made.
    pub seed: u64,
    /// Whether a walker turns back where that is the only way on, rather than stop.
    pub turns_back: bool,
    /// What a death multiplies the factors of its edge, and of the one taken at the last fork, by; 1 for no effect.
    pub danger: f32,
    /// What an arrival multiplies its edge's factor by; 1 for no effect. The edge taken at a fork has to wait until the
    /// walker gets to the next fork, finishes or stops.
    pub reinforcement: f32,
    /// The least and the greatest factor.
    pub factor_bounds: [f32; 2],
    /// The time in which a factor fades half way back to 1, or `None` for never.
    pub half_life: Option<Seconds>,
}

impl Default for WalkerOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            turns_back: true,
            danger: 0.7,
            reinforcement: 1.0,
            factor_bounds: [0.05, 20.0],
            half_life: None,
        }
    }
}

/// What new walkers are like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spawn {
    /// Where they start, or `None` for a random start node each.
    pub node: Option<NodeId>,
    /// How fast the library moves them, or `None` if the game steers and [reports arrivals](Walkers::report_arrivals).
    pub speed: Option<Speed>,
    /// The game's own value.
    pub user_data: u64,
}

/// Wanderers that draw their next edge by weight. Pass the same graph to every call.
pub struct Walkers {
    chooser: Chooser,
    walkers: Arena<Walker>,
    /// By slot: when each walker next needs a visit. This is all that a step reads of those between waypoints.
    due: Vec<f64>,
    events: Events<WalkerEvent>,
    spawned: u64,
    /// The graph's revision that the walkers have seen.
    revision: u64,
}

impl Walkers {
    /// Makes one with no walkers.
    pub fn new(options: WalkerOptions) -> Result<Self> {
        check::within("danger", options.danger, 0.0..=1.0)?;
        check::within("reinforcement", options.reinforcement, 1.0..=MAX_WEIGHT)?;
        check::within("the least factor", options.factor_bounds[0], 1e-6..=1.0)?;
        check::within("the greatest factor", options.factor_bounds[1], 1.0..=MAX_WEIGHT)?;
        Ok(Self {
            chooser: Chooser::new(options),
            walkers: Arena::new("walker"),
            due: Vec::new(),
            events: Events::default(),
            spawned: 0,
            revision: 0,
        })
    }

    /// Adds `count` walkers, each with its first edge chosen, and gives their ids.
    pub fn spawn(&mut self, graph: &Graph, spawn: Spawn, count: usize) -> Result<Vec<WalkerId>> {
        let starts = starts(graph, spawn.node.as_slice())?;
        self.walkers.reserve(count)?;
        self.due.grow_to(self.walkers.slot_count() + count, f64::INFINITY)?;
        let mut ids = Vec::new();
        ids.make_room(count)?;
        self.catch_up(graph)?;
        let mut add = || {
            self.spawned += 1;
            let &start =
                starts.choose(&mut dice(self.chooser.options.seed, 0, self.spawned)).expect("there is a start");
            let id = WalkerId(self.walkers.insert(Walker::new(graph, start, spawn))?);
            self.visit(graph, id, |walker, context| {
                walker.settle(context.chooser.clock);
                walker.leave(id, context);
                true
            });
            Ok(id)
        };
        (0..count).try_for_each(|_| add().map(|id| ids.push(id))).map(|()| ids)
    }

    /// Moves the walkers that have a speed, and lets what was learnt fade.
    pub fn step(&mut self, graph: &Graph, time: Seconds) -> Result<()> {
        self.catch_up(graph)?;
        self.chooser.clock += time.0;
        for slot in 0..self.walkers.slot_count() {
            if self.due[slot] < self.chooser.clock {
                let id = WalkerId(self.walkers.id_at(slot));
                self.visit(graph, id, |walker, context| walker.advance(id, context));
            }
        }
        Ok(())
    }

    /// Says that these walkers have got to their next waypoints. Each chooses another, or finishes.
    pub fn report_arrivals(&mut self, graph: &Graph, ids: &[WalkerId]) -> Result<()> {
        for (index, id) in ids.iter().enumerate() {
            self.walkers.get(id.0).map_err(|error| error.at("ids", index))?;
        }
        self.catch_up(graph)?;
        for &id in ids {
            self.visit(graph, id, |walker, context| {
                walker.settle(context.chooser.clock);
                walker.arrive(id, context)
            });
        }
        Ok(())
    }

    /// Removes a walker, and makes the edge that it was on less likely, and the one that it took at its last fork.
    pub fn report_death(&mut self, id: WalkerId) -> Result<()> {
        for edge in self.walkers.remove(id.0)?.edges_to_blame() {
            self.chooser.learn(edge, self.chooser.options.danger);
        }
        Ok(())
    }

    /// Removes a walker, and learns nothing from it.
    pub fn remove(&mut self, id: WalkerId) -> Result<()> {
        self.walkers.remove(id.0).map(drop)
    }

    /// Changes how fast the library moves a walker, or with `None` hands it to the game.
    pub fn set_speed(&mut self, id: WalkerId, speed: Option<Speed>) -> Result<()> {
        let walker = self.walkers.get_mut(id.0)?;
        walker.settle(self.chooser.clock);
        walker.speed = speed.map_or(0.0, Speed::get);
        self.due[slot_of(id.0)] = walker.due();
        Ok(())
    }

    /// One walker.
    pub fn walker(&self, id: WalkerId) -> Result<WalkerView> {
        self.walkers.get(id.0).map(|walker| walker.view(id, self.chooser.clock))
    }

    /// Every walker.
    pub fn walkers(&self) -> impl ExactSizeIterator<Item = WalkerView> {
        self.walkers.iter().map(|(id, walker)| walker.view(WalkerId(id), self.chooser.clock))
    }

    /// An edge's weight now, with what has been learnt.
    pub fn weight(&self, graph: &Graph, edge: EdgeId) -> Result<f32> {
        graph.exit(edge).map(|exit| self.chooser.weight(&exit) as f32)
    }

    /// What has happened since the game last asked.
    pub fn events(&mut self) -> &mut Events<WalkerEvent> {
        &mut self.events
    }

    /// A hash of its walkers and what they have learnt. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let start = self.chooser.checksum().word(self.spawned);
        self.walkers.iter().fold(start, |sum: Checksum, (id, walker)| walker.add_to(sum.word(id))).finish()
    }

    /// Runs `call` on a walker, if it is still there, and removes it unless that gives `true`.
    fn visit(&mut self, graph: &Graph, id: WalkerId, call: impl FnOnce(&mut Walker, &mut Context) -> bool) {
        let mut context = Context { graph, chooser: &mut self.chooser, events: &mut self.events };
        let Ok(walker) = self.walkers.get_mut(id.0) else { return };
        if call(walker, &mut context) {
            self.due[slot_of(id.0)] = walker.due();
        } else {
            drop(self.walkers.remove(id.0));
        }
    }

    fn catch_up(&mut self, graph: &Graph) -> Result<()> {
        if self.revision != graph.revision() {
            self.chooser.reserve(graph)?;
            for slot in 0..self.walkers.slot_count() {
                let id = WalkerId(self.walkers.id_at(slot));
                self.visit(graph, id, |walker, context| {
                    walker.settle(context.chooser.clock);
                    walker.follow_edits(id, context)
                });
            }
            self.revision = graph.revision();
        }
        Ok(())
    }
}

/// The nodes given, or else the graph's starts. Each must have a way out.
fn starts<'a>(graph: &'a Graph, given: &'a [NodeId]) -> Result<&'a [NodeId]> {
    let starts = if given.is_empty() { graph.starts() } else { given };
    ensure!(!starts.is_empty(), "the graph has no start node; flag one, or give a node");
    if !given.is_empty() || graph.has_a_closed_start() {
        for &start in starts {
            graph.node(start)?;
            ensure!(graph.is_open(start), "{} has no edge out with a weight above zero", graph.label(start));
        }
    }
    Ok(starts)
}
