//! The cost from a set of sources to every floor, in slices, and repaired after edits.
//!
//! Spreading is Dijkstra's algorithm on [`Buckets`], taking only the turns that `Turns` leaves.
//! Repair follows Ramalingam and Reps (1996): a floor that no neighbour supports any more loses its cost and casts
//! doubt on those that it supported; such orphans then take the best cost on offer and spread again.

use super::buckets::Buckets;
use super::flood_costs::{FloodCosts, Page};
use super::jump;
use crate::level::{CELL_COST, Cost, MAX_COST, Node, StepCosts};
use crate::links::{Link, Links, Mark, Travel, Via};
use crate::memory::TryGrow;
use crate::space::{Dir, Dirs, Rect};
use crate::{Budget, Error, Progress, Result};

/// The cost of a floor that the flood has not reached.
pub(crate) const UNREACHED: Cost = Cost::MAX;

/// A queued floor carries the direction that it was entered in above its node, or this for none.
const FROM_NOWHERE: u32 = Dir::COUNT as u32;
const NODE_BITS: u32 = 28;
const NODE_MASK: u32 = (1 << NODE_BITS) - 1;

/// Work units for a floor whose every link is priced, where a plain one takes 1.
const FULL_VISIT: usize = 5;

#[derive(Default)]
pub(crate) struct Flood {
    costs: FloodCosts,
    /// In rising order, each with the cost that it starts at.
    sources: Vec<(Node, Cost)>,
    travel: Travel,
    limit: Cost,
    queue: Buckets,
    /// Floors whose links changed. They wait until it has spread as far as it can.
    heard: Vec<Node>,
    /// Those that it is seeing to, floors to check for support, and floors to offer a cost to.
    changed: Vec<Node>,
    doubts: Vec<Node>,
    orphans: Vec<Node>,
    mark: Mark,
    /// Why it has not all of its sources.
    refusal: Option<Error>,
}

impl Flood {
    pub fn start(&mut self, links: &Links, sources: impl IntoIterator<Item = Node>, travel: Travel, limit: Cost) {
        self.start_at(links, sources.into_iter().map(|node| (node, 0)), travel, limit);
    }

    /// As [`start`](Self::start), with a cost for each source to start at.
    pub fn start_at(
        &mut self,
        links: &Links,
        sources: impl IntoIterator<Item = (Node, Cost)>,
        travel: Travel,
        limit: Cost,
    ) {
        self.sources.clear();
        self.refusal = self.sources.try_extend(sources).err();
        self.sources.sort_unstable();
        self.sources.dedup_by_key(|source| source.0);
        self.travel = travel;
        self.limit = limit.min(MAX_COST);
        self.restart(links);
    }

    /// Goes over to other sources, in rising order, and repairs only what follows from those that differ.
    pub fn set_sources(&mut self, sources: &[(Node, Cost)]) -> Result<()> {
        let gone = self.sources.iter().filter(|source| sources.binary_search(source).is_err());
        let new = sources.iter().filter(|source| self.sources.binary_search(source).is_err());
        self.heard.try_extend(gone.chain(new).map(|source| source.0))?;
        self.sources.make_room(sources.len().saturating_sub(self.sources.len()))?;
        self.sources.clear();
        self.sources.extend(sources);
        Ok(())
    }

    fn restart(&mut self, links: &Links) {
        let cheapest = links.rules.level_costs(links.least_factor).into_iter().min().unwrap_or(CELL_COST);
        self.queue.reset(cheapest.max(CELL_COST / 16));
        self.heard.clear();
        self.changed.clear();
        self.doubts.clear();
        self.orphans.clear();
        self.queue.shortfall.allows(self.orphans.try_extend(self.sources.iter().map(|source| source.0)));
        self.costs.clear();
        self.mark = links.journal.now();
    }

    /// Whether it is so far behind the links that it will start afresh.
    fn is_lost(&self, links: &Links) -> bool {
        links.journal.since(self.mark).is_none()
    }

    pub fn sources(&self) -> &[(Node, Cost)] {
        &self.sources
    }

    fn start_cost(&self, node: Node) -> Option<Cost> {
        self.sources.binary_search_by_key(&node, |source| source.0).ok().map(|source| self.sources[source].1)
    }

    /// Works until the costs are exact for the links as they are now, or the budget is spent.
    pub fn advance(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        if self.is_lost(links) {
            self.restart(links);
        }
        let progress = self.work(links, budget)?;
        self.queue.shortfall.take().map(|()| progress).inspect_err(|_| self.restart(links))
    }

    fn work(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.costs.cover(links.sheet_count())?;
        self.hear_of_edits(links).inspect_err(|_| self.restart(links))?;
        while !budget.is_spent() {
            if let Some(node) = self.changed.pop() {
                self.suspect(links, node);
                budget.spend(FULL_VISIT);
            } else if let Some(node) = self.doubts.pop() {
                self.check_support(links, node);
                budget.spend(2 * FULL_VISIT);
            } else if let Some(node) = self.orphans.pop() {
                self.offer(node, self.best_offer(links, node), FROM_NOWHERE);
                budget.spend(FULL_VISIT);
            } else if self.spread(links, budget).is_done() {
                std::mem::swap(&mut self.changed, &mut self.heard);
                if self.changed.is_empty() {
                    return Ok(Progress::Done);
                }
            }
            links.settle_up(budget)?;
        }
        Ok(Progress::Working)
    }

    /// Far ones cost it nothing, as it takes the links as they are if it ever gets there. A helper edge changes both its ends.
    fn hear_of_edits(&mut self, links: &Links) -> Result<()> {
        let entries = links.journal.since(std::mem::replace(&mut self.mark, links.journal.now())).unwrap_or_default();
        let tiles = self.costs.sheets().iter().map(|&sheet| links.column(Node::new(sheet, 0)).tile().rect());
        let Some(reached) = entries.first().and_then(|_| tiles.reduce(Rect::union)) else { return Ok(()) };
        let near = reached.grown(links.body.map_or(1, |body| body.reach()));
        self.heard.try_extend(entries.iter().map(|entry| entry.node).filter(|&node| near.contains(links.column(node))))
    }

    fn suspect(&mut self, links: &Links, node: Node) {
        let mut suspect = |node| {
            self.queue.shortfall.push(&mut self.doubts, node);
            self.queue.shortfall.push(&mut self.orphans, node);
        };
        suspect(node);
        links.each_link(node, self.travel, |link| suspect(link.to));
    }

    fn check_support(&mut self, links: &Links, node: Node) {
        let cost = self.cost(node);
        if cost == UNREACHED || self.best_offer(links, node) <= cost {
            return;
        }
        self.costs.forget(node);
        self.queue.shortfall.push(&mut self.orphans, node);
        links.each_link(node, self.travel, |link| {
            if (cost + link.cost..UNREACHED).contains(&self.costs.get(link.to)) {
                self.queue.shortfall.push(&mut self.doubts, link.to);
            }
        });
    }

    fn best_offer(&self, links: &Links, node: Node) -> Cost {
        let mut best = self.start_cost(node).unwrap_or(UNREACHED);
        links.each_link(node, self.travel.reversed(), |link| {
            best = best.min(self.cost(link.to).saturating_add(link.cost))
        });
        best
    }

    #[inline(always)]
    fn offer(&mut self, node: Node, cost: Cost, entered: u32) {
        if cost <= self.limit
            && let Some(costs) = page_for(&mut self.costs, &mut self.queue, node.sheet())
            && cost < costs[usize::from(node.slot())]
        {
            costs[usize::from(node.slot())] = cost;
            self.queue.push(cost, entered << NODE_BITS | node.0);
        }
    }

    fn spread(&mut self, links: &Links, budget: &mut Budget) -> Progress {
        let mut factor = 0.0;
        let mut level = StepCosts::default();
        while !budget.is_spent() && !links.has_a_bill() {
            let Some(item) = self.queue.pop() else { return Progress::Done };
            let node = Node(item & NODE_MASK);
            let entered = item >> NODE_BITS;
            let cost = self.cost(node);
            let (patch, slot) = (links.patch_of(node.sheet()), node.slot());
            let way = patch.way(slot);
            budget.spend(1);
            if self.queue.has_passed(cost) {
                continue;
            }
            if way.is_plain() && entered != FROM_NOWHERE {
                let entered = Dir::ALL[entered as usize % Dir::COUNT];
                if patch.factor.get(slot) != factor {
                    factor = patch.factor.get(slot);
                    level = links.rules.level_costs(factor);
                }
                let passed = self.go_onward(links, node, entered, cost, &level);
                budget.spend(passed / 8);
            } else {
                budget.spend(FULL_VISIT - 1);
                self.visit_in_full(links, node, cost);
            }
        }
        Progress::Working
    }

    #[inline(always)]
    fn visit_in_full(&mut self, links: &Links, node: Node, cost: Cost) {
        let way = links.way(node);
        let page = |sheet| self.costs.page(sheet);
        let gain = |costs: &[Cost; _], slot| costs[usize::from(slot)].min(2 * MAX_COST) as i64 - cost as i64;
        for dir in links.steps_worth(node, way.steps(self.travel.flow), page, gain) {
            let to = links.beside(node, dir);
            self.offer(to, cost + links.step_cost(node, to, dir), dir as u32);
        }
        if way.has_extras() {
            links.each_extra_link(node, self.travel, &mut |link| {
                let entered = if let Via::Step(dir) = link.via { dir as u32 } else { FROM_NOWHERE };
                self.offer(link.to, cost + link.cost, entered);
            });
        }
    }

    /// Takes the turns that are needed from a plain floor. Gives how many floors its runs passed.
    #[inline(always)]
    fn go_onward(&mut self, links: &Links, node: Node, entered: Dir, cost: Cost, level: &StepCosts) -> usize {
        let patch = links.patch_of(node.sheet());
        let onward = links.turns.onward(patch.way(node.slot()).out, entered);
        let runs = Dirs(onward.0 & links.turns.runs.0);
        let mut passed = 0;
        Dir::each_straight(
            #[inline(always)]
            |dir| {
                if runs.has(dir) {
                    passed += self.run(links, patch.offset(node, dir.dx(), dir.dz()), dir, cost, level[dir as usize]);
                }
            },
        );
        for dir in onward.without(runs) {
            self.offer(patch.offset(node, dir.dx(), dir.dz()), cost + level[dir as usize], dir as u32);
        }
        passed
    }

    /// Fills a straight run without queueing its floors, as far as a stop or the end of the sheet. That is ahead of
    /// their turn, but a cheaper run simply writes over them. Gives how many it passed.
    #[inline(always)]
    fn run(&mut self, links: &Links, first: Node, dir: Dir, cost: Cost, step: Cost) -> usize {
        let mut cost = cost + step;
        let (before_stop, is_dead_end) = jump::within_sheet(links, first, dir);
        let passed = before_stop as usize + usize::from(is_dead_end);
        let Some(costs) = page_for(&mut self.costs, &mut self.queue, first.sheet()) else { return passed };
        let mut slot = first.slot();
        for _ in 0..passed {
            if cost >= costs[usize::from(slot)] || cost > self.limit {
                return passed;
            }
            costs[usize::from(slot)] = cost;
            slot = slot.wrapping_add(dir.slot_stride());
            cost += step;
        }
        if !is_dead_end {
            self.offer(Node::new(first.sheet() as u32, slot), cost, dir as u32);
        }
        passed
    }

    /// Exact once [`advance`](Self::advance) is done.
    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        self.costs.get(node)
    }

    /// The link by which the canonical route leads from `node` back toward a source.
    pub fn link_to_source(&self, links: &Links, node: Node) -> Option<Link> {
        let is_a_source = self.start_cost(node) == Some(self.cost(node));
        self.link_to_source_by(links, node, |link| super::trace::preference(links, link)).filter(|_| !is_a_source)
    }

    /// Of the links by which a quickest route leads from `node` back toward a source, the one that ranks least.
    pub fn link_to_source_by<R: Ord>(&self, links: &Links, node: Node, rank: impl Fn(&Link) -> R) -> Option<Link> {
        let cost = Some(self.cost(node)).filter(|&cost| cost != UNREACHED)?;
        let mut best: Option<(R, Link)> = None;
        links.each_link_to(
            node,
            self.travel.reversed(),
            |to| self.cost(to) < cost,
            |link| {
                if self.cost(link.to).saturating_add(link.cost) == cost {
                    let rank = rank(&link);
                    if best.as_ref().is_none_or(|best| rank < best.0) {
                        best = Some((rank, link));
                    }
                }
            },
        );
        best.map(|(_, link)| link)
    }

    /// The floors of one sheet that were reached, with their costs.
    pub fn reached_in<'a>(&'a self, links: &'a Links, sheet: usize) -> impl Iterator<Item = (Node, Cost)> + 'a {
        let floors = self.costs.is_wet(sheet).then(|| links.floors_of(sheet)).into_iter().flatten();
        floors.map(|node| (node, self.cost(node))).filter(|&(_, cost)| cost != UNREACHED)
    }

    pub fn bytes(&self) -> usize {
        let floors = [&self.heard, &self.changed, &self.doubts, &self.orphans].map(TryGrow::bytes);
        let lists = self.sources.bytes() + floors.iter().sum::<usize>();
        self.costs.bytes() + self.queue.bytes() + lists
    }
}

/// `None` if there is no memory for it, which the queue notes.
#[inline(always)]
fn page_for<'a>(costs: &'a mut FloodCosts, queue: &mut Buckets, sheet: usize) -> Option<&'a mut Page> {
    if !costs.is_wet(sheet) {
        queue.shortfall.allows(costs.wet(sheet));
    }
    costs.page_mut(sheet)
}
