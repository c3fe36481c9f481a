//! The wavefront of the flood that makes a flow field: Dijkstra's algorithm, back from the targets, a bucket at a time.
//!
//! Between buckets, every floor below `settled_below` is final and all others that have a cost are queued. Neither that
//! nor the count of floors reached depends on the order within a bucket, so it may stop there, be saved, and go on.

use rustc_hash::FxHashSet;

use super::flow::Entry;
use crate::level::{CELL_COST, Cost, MAX_COST, Node, Pace, StepCosts};
use crate::links::{Flow, Link, Links, Travel, Via};
use crate::search::{Buckets, Pages};
use crate::snapshot::Replica;
use crate::space::{Dir, Dirs, Tile};
use crate::swarm::goal::crowd_cost::weight_among_dislikes;
use crate::{Grid, Result};

/// The width of a bucket. Where steps are cheaper, a floor may be visited twice.
const BUCKET: Cost = CELL_COST;

/// What a flood spreads over.
#[derive(Clone, Copy)]
pub(super) struct FloodGraph<'a> {
    pub grid: &'a Grid,
    pub links: &'a Links,
    /// The same without what the mover can break, if there is any such thing.
    pub breached: Option<&'a Links>,
    pub pace: Pace,
    pub crowd_costs: Option<&'a Pages<u8>>,
}

#[derive(Default)]
pub(crate) struct Wavefront {
    pub settled_below: Cost,
    /// How many floors it has reached.
    pub reached: u64,
    queue: Option<Buckets>,
}

/// One bucket's work.
struct Spread<'a> {
    graph: &'a FloodGraph<'a>,
    corridor: Option<&'a FxHashSet<Tile>>,
    entries: &'a mut Pages<Entry>,
    queue: &'a mut Buckets,
    reached: u64,
}

impl Wavefront {
    pub fn restart(&mut self) {
        self.settled_below = 0;
        self.reached = 0;
        self.queue.get_or_insert_default().reset(BUCKET);
    }

    /// Takes up a flood that was saved.
    pub fn resume(&mut self, entries: &Pages<Entry>) -> Result<()> {
        let settled_below = self.settled_below;
        let queue = self.queue.get_or_insert_default();
        queue.reset(BUCKET);
        for (sheet, page) in entries.iter() {
            let queued =
                (0..=u8::MAX).zip(page).filter(|(_, entry)| (settled_below..=MAX_COST).contains(&entry.cost()));
            for (slot, entry) in queued {
                queue.push(entry.cost(), Node::new(sheet, slot).0);
            }
        }
        queue.shortfall.take()
    }

    /// `cost` may not be below `settled_below`.
    pub fn add_source(&mut self, entries: &mut Pages<Entry>, node: Node, cost: Cost) -> Result<()> {
        let entry = entries.get_mut(node, Entry::BLANK)?;
        if Entry::new(cost, Entry::END) < *entry {
            *entry = Entry::new(cost, Entry::END);
            self.queue.get_or_insert_default().push(cost, node.0);
        }
        Ok(())
    }

    /// Settles the floors of the next bucket that has any, and says whether one had. It enters no new tile outside
    /// `corridor`.
    pub(super) fn advance(
        &mut self,
        entries: &mut Pages<Entry>,
        graph: &FloodGraph,
        corridor: Option<&FxHashSet<Tile>>,
    ) -> Result<bool> {
        let mut spread = Spread { graph, corridor, entries, queue: self.queue.get_or_insert_default(), reached: 0 };
        while !spread.empty_bucket()? {
            if !spread.queue.turn() {
                return spread.queue.shortfall.take().map(|()| false);
            }
        }
        self.reached += spread.reached;
        self.settled_below = spread.queue.end_of_bucket();
        spread.queue.shortfall.take().map(|()| true)
    }

    pub fn bytes(&self) -> usize {
        self.queue.as_ref().map_or(0, Buckets::bytes)
    }
}

impl Replica for Wavefront {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.settled_below = source.settled_below;
        self.reached = source.reached;
        if let Some(queue) = &source.queue {
            self.queue.get_or_insert_default().copy_from(queue)?;
        }
        Ok(())
    }
}

impl Spread<'_> {
    /// Says whether any floor still belonged in it.
    fn empty_bucket(&mut self) -> Result<bool> {
        let FloodGraph { links, crowd_costs, .. } = *self.graph;
        let mildest_dislike = links.cost_table.mildest_dislike();
        let mut has_any = false;
        let mut factor = 0.0;
        let mut level = StepCosts::default();
        while let Some(node) = self.queue.pop_from_bucket().map(Node) {
            let cost = self.entries.get(node).unwrap_or(Entry::BLANK).cost();
            if self.queue.has_passed(cost) {
                continue;
            }
            has_any = true;
            let weight = crowd_costs.map_or(0, |costs| match mildest_dislike {
                None => costs.get(node).unwrap_or(0),
                Some(mildest) => weight_among_dislikes(costs, links, node, mildest),
            });
            let cost = cost + Cost::from(weight) * CELL_COST;
            let way = links.way(node);
            if way.is_plain() && !way.has_extras() && cost < MAX_COST / 2 {
                if links.factor(node) != factor {
                    factor = links.factor(node);
                    level = links.rules.level_costs(factor);
                }
                self.leave_plain_floor(node, way.back, cost, &level)?;
            } else {
                self.leave_any_floor(node, cost)?;
            }
            if let Some(breached) = self.graph.breached {
                self.break_through(breached, node, cost)?;
            }
        }
        Ok(has_any)
    }

    #[inline(always)]
    fn is_in_corridor(&self, node: Node) -> bool {
        self.corridor.is_none_or(|corridor| corridor.contains(&self.graph.links.column(node).tile()))
    }

    #[inline(always)]
    fn leave_plain_floor(&mut self, node: Node, dirs: Dirs, cost: Cost, level: &StepCosts) -> Result<()> {
        let within = Dirs(dirs.0 & Dirs::within_tile(node.slot()).0);
        let page = self.entries.page_mut(node.sheet(), Entry::BLANK)?;
        let offer = |dir: Dir| Entry::new(cost + level[dir as usize], Entry::way_back(Via::Step(dir)));
        let slot = |dir: Dir| node.slot().wrapping_add(dir.slot_stride());
        // Most offers fail, and which is hard to predict.
        let mut better = 0;
        Dir::each(
            #[inline(always)]
            |dir| better |= u8::from(offer(dir) < page[usize::from(slot(dir))]) << dir as u8,
        );
        for dir in Dirs(better & within.0) {
            let old = std::mem::replace(&mut page[usize::from(slot(dir))], offer(dir));
            self.reached += u64::from(old == Entry::BLANK);
            if old.cost() / BUCKET != offer(dir).cost() / BUCKET || level[dir as usize] < BUCKET {
                self.queue.push(offer(dir).cost(), Node::new(node.sheet() as u32, slot(dir)).0);
            }
        }
        dirs.without(within).try_for_each(|dir| self.offer(self.graph.links.beside(node, dir), offer(dir)))
    }

    #[inline(never)]
    fn leave_any_floor(&mut self, node: Node, cost: Cost) -> Result<()> {
        let FloodGraph { links, pace, .. } = *self.graph;
        let way = links.way(node);
        for dir in way.back {
            let to = links.beside(node, dir);
            if self.entries.get(to).is_none_or(|entry| entry.cost() > cost) {
                self.offer_link(cost, Link { to, cost: links.step_cost(node, to, dir), via: Via::Step(dir) })?;
            }
        }
        let mut outcome = Ok(());
        if way.has_extras() {
            links.each_extra_link(node, Travel::at(Flow::Backward, pace), &mut |link| {
                outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| self.offer_link(cost, link));
            });
        }
        outcome
    }

    /// Takes the straight steps that only breaking something opens, at the cost of that.
    #[inline(never)]
    fn break_through(&mut self, breached: &Links, node: Node, cost: Cost) -> Result<()> {
        let FloodGraph { grid, links, pace, .. } = *self.graph;
        if links.way(node) == breached.way(node) && !breached.way(node).has_extras() {
            return Ok(());
        }
        for dir in Dir::STRAIGHT {
            let is_open = |&to: &Node| links.steps_toward(node, dir, Flow::Backward).any(|open| open == to);
            for to in breached.steps_toward(node, dir, Flow::Backward).filter(|to| !is_open(to)) {
                let obstacles = grid.breakables_ahead(breached, to, dir.opposite());
                // An agent could not say what it waits for.
                if obstacles.is_empty() && links.way(to).stands() {
                    continue;
                }
                let toll: Cost = obstacles.iter().map(|&id| pace.cost(grid.seconds_to_break(id)).min(MAX_COST)).sum();
                self.offer_link(
                    cost + toll,
                    Link { to, cost: breached.step_cost(node, to, dir), via: Via::Step(dir) },
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_link(&mut self, cost: Cost, link: Link) -> Result<()> {
        let cost = cost + link.cost;
        if cost <= MAX_COST { self.offer(link.to, Entry::new(cost, Entry::way_back(link.via))) } else { Ok(()) }
    }

    #[inline(always)]
    fn offer(&mut self, node: Node, entry: Entry) -> Result<()> {
        let known = self.entries.get(node);
        let old = known.unwrap_or(Entry::BLANK);
        if entry < old && (known.is_some() || self.is_in_corridor(node)) {
            *self.entries.get_mut(node, Entry::BLANK)? = entry;
            self.reached += u64::from(old == Entry::BLANK);
            self.queue.push(entry.cost(), node.0);
        }
        Ok(())
    }
}
