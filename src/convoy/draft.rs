//! A route in the making, which never visits a node twice.

use rand::RngExt;

use super::roads::{Road, Roads, Slot};
use super::slices::Meter;
use crate::Result;
use crate::dice::Dice;
use crate::memory::TryGrow;

/// A search charges its slice for so many nodes at a time.
pub(super) const BATCH: usize = 64;

/// Work units for a node that a search passes.
const SEARCH_WORK: usize = 3;

/// What an attempt could not get to.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Via,
    Intermediate,
    End,
}

/// Each is the number of the draft or the search that last set it, so nothing needs clearing.
#[derive(Clone, Copy, Default)]
struct Marks {
    used: u32,
    kept: u32,
    seen: u32,
}

/// It has room for a route over every node from the start.
pub(super) struct Draft<'a> {
    pub roads: &'a Roads,
    pub meter: &'a Meter,
    pub start: Slot,
    pub route: Vec<Road>,
    pub length: f64,
    marks: Vec<Marks>,
    drafts: u32,
    searches: u32,
    /// A search's queue: the road that found each node, and the place in the queue that it led from.
    queue: Vec<(Road, u32)>,
}

/// A list of `count` values, filled in slices.
pub(super) async fn filled<T: Clone>(count: usize, value: T, meter: &Meter) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.make_room(count)?;
    while list.len() < count {
        meter.spend(BATCH).await;
        list.resize(count.min(list.len() + 4 * BATCH), value.clone());
    }
    Ok(list)
}

impl<'a> Draft<'a> {
    pub async fn new(roads: &'a Roads, meter: &'a Meter) -> Result<Self> {
        let (mut route, mut queue) = (Vec::new(), Vec::new());
        route.make_room(roads.nodes.len())?;
        queue.make_room(roads.nodes.len() + 1)?;
        let marks = filled(roads.nodes.len(), Marks::default(), meter).await?;
        Ok(Self { roads, meter, start: 0, route, length: 0.0, marks, drafts: 0, searches: 0, queue })
    }

    /// Starts afresh. The `kept` nodes are for later, so the route enters one only when it is the goal.
    pub fn begin(&mut self, start: Slot, kept: impl Iterator<Item = Slot>) {
        self.route.clear();
        self.start = start;
        self.length = 0.0;
        self.drafts += 1;
        self.marks[start as usize].used = self.drafts;
        kept.for_each(|node| self.keep(node));
    }

    pub fn keep(&mut self, node: Slot) {
        self.marks[node as usize].kept = self.drafts;
    }

    #[inline]
    pub fn is_used(&self, node: Slot) -> bool {
        self.marks[node as usize].used == self.drafts
    }

    #[inline]
    pub fn is_free(&self, node: Slot) -> bool {
        !self.is_used(node) && self.marks[node as usize].kept != self.drafts
    }

    /// The node that the route has got to, or the one so many before it.
    pub fn node_back(&self, steps: usize) -> Slot {
        self.route.iter().rev().nth(steps).map_or(self.start, |&road| self.roads.target(road))
    }

    pub fn push(&mut self, road: Road) {
        self.marks[self.roads.target(road) as usize].used = self.drafts;
        self.route.push(road);
        self.length += self.roads.length(road);
    }

    /// Takes the last road back, which frees its node.
    pub fn pop(&mut self) -> Option<Road> {
        let road = self.route.pop()?;
        self.marks[self.roads.target(road) as usize].used = 0;
        self.length -= self.roads.length(road);
        Some(road)
    }

    /// Starts a new round of [`see`](Self::see).
    pub fn forget_seen(&mut self) {
        self.searches += 1;
    }

    pub fn is_seen(&self, node: Slot) -> bool {
        self.marks[node as usize].seen == self.searches
    }

    pub fn see(&mut self, node: Slot) {
        self.marks[node as usize].seen = self.searches;
    }

    /// Searches breadth-first, past no node of the route, and drives to the first goal that it finds.
    pub async fn drive_to(&mut self, is_a_goal: impl Fn(Slot) -> bool, dice: &mut Dice) -> Option<Slot> {
        self.forget_seen();
        self.queue.clear();
        self.queue.push((0, 0));
        let (turn, mut first) = (dice.random::<u32>(), 0);
        while first < self.queue.len() {
            let places = first..self.queue.len().min(first + BATCH);
            self.meter.spend(SEARCH_WORK * places.len()).await;
            first = places.end;
            if let Some(last) = { places }.find_map(|place| self.look_on(place as u32, turn, &is_a_goal)) {
                let queue = std::mem::take(&mut self.queue);
                let back = std::iter::successors(Some(last), |&(_, from)| (from > 0).then(|| queue[from as usize]));
                self.follow(back.map(|(road, _)| road));
                self.queue = queue;
                return Some(self.node_back(0));
            }
        }
        None
    }

    /// Queues what lies beyond one place of the queue, unless a goal does.
    #[inline]
    fn look_on(&mut self, place: u32, turn: u32, is_a_goal: &impl Fn(Slot) -> bool) -> Option<(Road, u32)> {
        let slot = if place == 0 { self.node_back(0) } else { self.roads.target(self.queue[place as usize].0) };
        // Each node's roads are taken from a random one on, so that equal ways all get their turn.
        let roads = self.roads.from(slot);
        let middle =
            roads.start + ((u64::from((turn ^ slot).wrapping_mul(0x9e37_79b9)) * roads.len() as u64) >> 32) as u32;
        for road in (middle..roads.end).chain(roads.start..middle) {
            let target = self.roads.target(road);
            let marks = &mut self.marks[target as usize];
            if marks.used == self.drafts || std::mem::replace(&mut marks.seen, self.searches) == self.searches {
                continue;
            }
            if is_a_goal(target) {
                return Some((road, place));
            }
            if marks.kept != self.drafts {
                self.queue.push((road, place));
            }
        }
        None
    }

    /// Pushes roads that are given from the last to the first.
    pub fn follow(&mut self, back: impl Iterator<Item = Road>) {
        let known = self.route.len();
        self.route.extend(back);
        self.route[known..].reverse();
        for &road in &self.route[known..] {
            self.marks[self.roads.target(road) as usize].used = self.drafts;
            self.length += self.roads.length(road);
        }
    }
}
