//! Saving and loading walkers.

use serde::{Deserialize, Serialize};

use super::choice::Lesson;
use super::walker::{Branch, Walker};
use super::{WalkerEvent, WalkerEventKind, WalkerId, WalkerOptions, Walkers};
use crate::arena::{Arena, slot_of};
use crate::level::{load_amount, load_vector};
use crate::limits::{MAX_ITEMS, MAX_LENGTH};
use crate::memory::TryGrow;
use crate::save::{self, *};
use crate::{EdgeId, Events, Graph, NodeId, Result, Seconds, Snapshot, check};

#[derive(Serialize, Deserialize)]
struct FlockRecord {
    seed: u64,
    turns_back: bool,
    danger: f32,
    reinforcement: f32,
    factor_bounds: [f32; 2],
    half_life: Option<f64>,
    clock: f64,
    spawned: u64,
    has_seen_graph: bool,
}

#[derive(Serialize, Deserialize)]
struct WalkerRecord {
    speed: f32,
    left: f32,
    since: f64,
    length: f32,
    is_stopped: bool,
    edge: Option<u64>,
    from: Option<u64>,
    to: u64,
    ends: [[f32; 3]; 2],
    draws: u64,
    user_data: u64,
}

/// The edge, its factor, and when that was learnt. Version 1 has one with no edge for each slot that has none.
type LessonRecord = (u64, f64, f64);

/// The walker, its own value, the kind and the node.
type EventRecord = (u64, u64, u8, u64);

/// The walker, the edge that it took at its last fork, and whether that is still to be reinforced.
type BranchRecord = (u64, u64, bool);

const NAME: &str = "walkers";

impl Walkers {
    /// Notes how they are now, at a cost that follows their count and what they have learnt.
    pub fn take_snapshot(&self, graph: &Graph, snapshot: &mut Snapshot) -> Result<()> {
        self.write(graph, None).map(|save| snapshot.put_save(NAME, graph.stamp(), save))
    }

    /// Puts them back as they were in a snapshot. The graph must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, graph: &Graph, snapshot: &Snapshot) -> Result<()> {
        Self::read(graph, None, snapshot.save_of(NAME, "graph", graph.stamp())?).map(|old| *self = old)
    }

    /// The walkers, what they have learnt and their waiting events, as bytes that are the same on every platform.
    pub fn save(&self, graph: &Graph) -> Result<Vec<u8>> {
        self.write(graph, Some(graph.checksum()))
    }

    fn write(&self, graph: &Graph, owner: Owner) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::WALKERS, owner);
        let WalkerOptions { seed, turns_back, danger, reinforcement, factor_bounds, half_life } = self.chooser.options;
        writer.section(b"FLOK").put(&FlockRecord {
            seed,
            turns_back,
            danger,
            reinforcement,
            factor_bounds,
            half_life: half_life.map(Seconds::get),
            clock: self.chooser.clock,
            spawned: self.spawned,
            has_seen_graph: self.revision == graph.revision(),
        });
        let lessons = self.chooser.learnt().map(|lesson| (lesson.edge.0, lesson.factor, lesson.learnt_at));
        writer.versioned_section(b"LSSN", 2).put(&lessons.collect::<Many<LessonRecord>>());
        self.walkers.save(writer.section(b"WLKR"), WalkerRecord::of);
        self.events
            .save(writer.section(b"EVNT"), |event| (event.walker.0, event.user_data, event.kind as u8, event.node.0));
        let branches = self.walkers.iter().filter_map(|(id, walker)| Some((id, walker.branch?)));
        let branches = branches.map(|(id, branch)| (id, branch.edge.0, branch.is_pending));
        writer.section(b"BRCH").put(&branches.collect::<Many<BranchRecord>>());
        writer.finish()
    }

    /// The walkers that were saved. The graph must be as it was then.
    pub fn load(graph: &Graph, bytes: &[u8]) -> Result<Self> {
        Self::read(graph, Some(graph.checksum()), bytes)
    }

    fn read(graph: &Graph, owner: Owner, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::WALKERS, |reader| {
            reader.check_owner("graph", owner)?;
            let flock: FlockRecord = reader.section(b"FLOK")?.take()?;
            let FlockRecord { seed, turns_back, danger, reinforcement, factor_bounds, .. } = flock;
            let half_life = flock.half_life.map(Seconds::new).transpose()?;
            let mut walkers =
                Self::new(WalkerOptions { seed, turns_back, danger, reinforcement, factor_bounds, half_life })?;
            walkers.chooser.clock = load_amount(flock.clock)?;
            walkers.spawned = load_count(flock.spawned)?;
            walkers.revision = if flock.has_seen_graph { graph.revision() } else { u64::MAX };
            reader.versioned_section(b"LSSN", 2)?;
            reader.each(|(edge, factor, learnt_at): LessonRecord| {
                if edge != 0 {
                    sound(is_a_slot(edge), "a lesson is of an unknown edge")?;
                    let factor = check::within("a factor", factor, factor_bounds[0].into()..=factor_bounds[1].into())?;
                    walkers.chooser.keep(Lesson { edge: EdgeId(edge), factor, learnt_at: load_amount(learnt_at)? })?;
                }
                Ok(())
            })?;
            walkers.chooser.reserve(graph)?;
            walkers.walkers = Arena::load("walker", reader.section(b"WLKR")?, |record: WalkerRecord| {
                sound(record.edge.is_none_or(is_a_slot), "a walker is on an unknown edge")?;
                sound(
                    !flock.has_seen_graph || graph.node(NodeId(record.to)).is_ok(),
                    "a walker heads for an unknown node",
                )?;
                record.load()
            })?;
            walkers.due.grow_to(walkers.walkers.slot_count(), f64::INFINITY)?;
            walkers.walkers.iter().for_each(|(id, walker)| walkers.due[slot_of(id)] = walker.due());
            walkers.events = Events::load(reader.section(b"EVNT")?, |(walker, user_data, kind, node): EventRecord| {
                use WalkerEventKind::*;
                let kind = numbered(kind, &[Finished, Stopped, Diverted, Lost])?;
                Ok(WalkerEvent { walker: WalkerId(walker), user_data, kind, node: NodeId(node) })
            })?;
            if reader.optional_section(b"BRCH", 1)?.is_some() {
                reader.each(|(walker, edge, is_pending): BranchRecord| {
                    sound(is_a_slot(edge), "a walker has taken an unknown edge")?;
                    walkers.walkers.get_mut(walker)?.branch = Some(Branch { edge: EdgeId(edge), is_pending });
                    Ok(())
                })?;
            }
            Ok(walkers)
        })
    }
}

fn is_a_slot(edge: u64) -> bool {
    (slot_of(edge) as u64) < 2 * MAX_ITEMS
}

impl WalkerRecord {
    fn of(walker: &Walker) -> Self {
        let Walker { speed, left, since, length, is_stopped, edge, from, to, ends, draws, user_data, .. } = *walker;
        let (edge, from) = (edge.map(|edge| edge.0), from.map(|node| node.0));
        Self {
            speed,
            left,
            since,
            length,
            is_stopped,
            edge,
            from,
            to: to.0,
            ends: ends.map(Into::into),
            draws,
            user_data,
        }
    }

    fn load(self) -> Result<Walker> {
        Ok(Walker {
            speed: check::within("a speed", self.speed, 0.0..=MAX_LENGTH)?,
            left: load_amount(self.left.into())? as f32,
            since: load_amount(self.since)?,
            length: load_amount(self.length.into())? as f32,
            is_stopped: self.is_stopped,
            edge: self.edge.map(EdgeId),
            branch: None,
            from: self.from.map(NodeId),
            to: NodeId(self.to),
            ends: [load_vector(self.ends[0])?, load_vector(self.ends[1])?],
            draws: load_count(self.draws)?,
            user_data: self.user_data,
        })
    }
}
