//! The one search: A* from any number of sources to one target, jumping across plain ground and expanding every other
//! floor in full.
//!
//! The [`Estimate`] need only never be too high: a floor that is reached more cheaply later is expanded again. For a route
//! the search also finishes every tie, so each floor of the canonical route ends up with its canonical label, and the
//! route is the same whatever state the indexes are in.

use super::effort::SearchEffort;
use super::estimate::Estimate;
use super::index::Index;
use super::jump;
use super::label::Label;
use super::labels::Labels;
use super::open_list::OpenList;
use super::overlay::Landmarks;
use super::prices::{Prices, Timings};
use super::sheet_map::SheetMap;
use crate::level::{Cost, MAX_COST, Node, StepCosts};
use crate::links::{Flow, Links, Mark, Travel};
use crate::space::{Dir, Dirs, Tile};
use crate::{Budget, Progress, Result};

/// How much of the answer is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Want {
    /// Only whether there is a route.
    Any,
    /// The least cost.
    Cost,
    /// The least cost, and labels from which the canonical route can be traced.
    #[default]
    Route,
}

/// Work units for taking a floor off the open list, and for putting one on it.
const POP: usize = 4;
const PUSH: usize = 3;

/// A sweep joins the open list after this many steps, which bounds the work of one expansion.
const LONGEST_SWEEP: u32 = 32;

/// A sweep asks the estimate whether it has strayed once in this many steps.
const CHECK: u32 = 2;

/// A sweep has strayed when its total has risen by one part in this many.
const STRAY: Cost = 4096;

/// What came of a straight run.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    /// It met a dead end, or a floor that there is a better way to.
    Idle,
    Useful,
    /// An earlier run passed over its start at no more cost, so nothing that goes on from there is needed.
    Overtaken,
}

/// What a search reads as it goes.
#[derive(Clone, Copy)]
struct SearchInputs<'a> {
    links: &'a Links,
    landmarks: &'a Landmarks,
}

impl<'a> SearchInputs<'a> {
    fn new(links: &'a Links, index: &'a Index) -> Self {
        Self { links, landmarks: &index.landmarks }
    }
}

#[derive(Default)]
pub(crate) struct Search {
    labels: Labels,
    open: OpenList,
    /// The estimate's limit on totals.
    limit: Cost,
    /// Which sheets the search has looked at. An edit elsewhere cannot have misled it.
    seen: SheetMap<()>,
    /// The cost of a level step in each direction, over ground of the factor that was last met.
    level_costs: StepCosts,
    level_factor: f32,
    work: usize,
    effort: SearchEffort,
    /// The floors that the present expansion has reached.
    reached: Vec<Node>,
    estimate: Estimate,
    pub target: Node,
    pub(super) travel: Travel,
    want: Want,
    mark: Mark,
}

impl Search {
    pub fn start(
        &mut self,
        links: &Links,
        index: &Index,
        sources: impl IntoIterator<Item = Node>,
        target: Node,
        (travel, timings): (Travel, &Timings),
        want: Want,
    ) -> Result<()> {
        self.wipe(&mut { Budget::UNLIMITED });
        self.make_room(links)?;
        self.seen.clear();
        self.take_shortfall().ok();
        self.seen.mark(target.sheet());
        self.target = target;
        self.travel = travel;
        self.want = want;
        self.level_factor = 0.0;
        self.work = 0;
        self.mark = links.journal.now();
        self.estimate.start(links, &index.landmarks, sources.into_iter(), target, travel, timings)?;
        self.effort = SearchEffort::new(self.estimate.span(links));
        self.set_out(SearchInputs::new(links, index));
        Ok(())
    }

    fn set_out(&mut self, ground: SearchInputs) {
        self.open.clear();
        self.limit = self.estimate.limit();
        for source in 0..self.source_count() {
            self.offer(self.estimate.sources()[source], Label::by_other(0));
        }
        self.enqueue(ground);
    }

    pub fn source_count(&self) -> usize {
        self.estimate.sources().len()
    }

    /// Clears the last search's labels, which `start` would otherwise do in one go.
    pub fn wipe(&mut self, budget: &mut Budget) -> Progress {
        let most = budget.left().saturating_mul(4).try_into().unwrap_or(usize::MAX);
        budget.spend(self.labels.wipe(most).div_ceil(4));
        if self.labels.is_empty() { Progress::Done } else { Progress::Working }
    }

    fn make_room(&mut self, links: &Links) -> Result<()> {
        self.labels.cover(links.sheet_count())?;
        self.estimate.cover(links.sheet_count())?;
        self.seen.cover(links.sheet_count())?;
        self.seen.make_room(links.sheet_count().saturating_sub(self.seen.len()))
    }

    fn take_shortfall(&mut self) -> Result<()> {
        self.labels.shortfall.take().and(self.open.shortfall.take())
    }

    /// Takes in what happened since the last slice. Gives `false` if an edit could matter, and the search must restart.
    pub fn catch_up(&mut self, links: &Links, index: &Index) -> Result<bool> {
        let Some(changes) = links.journal.since(self.mark) else { return Ok(false) };
        self.make_room(links)?;
        if changes
            .iter()
            .any(|change| self.seen.has(change.node.sheet()) || self.estimate.has_looked_at(links, change.node))
        {
            return Ok(false);
        }
        self.mark = links.journal.now();
        // A shortcut that opened ahead of the search may make the totals on the open list too high.
        if changes.iter().any(|change| change.opened) {
            self.estimate.aim(links, &index.landmarks);
            if self.estimate.is_rough() {
                self.open.reckon_again(|node| {
                    self.labels.get(node).cost() + self.estimate.at(links, &index.landmarks, node)
                });
            }
        }
        Ok(true)
    }

    /// After an error it can only be started afresh.
    pub fn advance(&mut self, links: &Links, index: &Index, budget: &mut Budget) -> Result<Progress> {
        let progress = self.work(links, index, budget);
        self.take_shortfall().and(progress)
    }

    fn work(&mut self, links: &Links, index: &Index, budget: &mut Budget) -> Result<Progress> {
        let ground = SearchInputs::new(links, index);
        self.estimate.follow_landmarks(links, ground.landmarks);
        loop {
            if self.estimate.is_searching_clusters() {
                if !self.wipe(budget).is_done()
                    || !self.estimate.cluster_search(links, ground.landmarks, budget)?.is_done()
                {
                    return Ok(Progress::Working);
                }
                self.set_out(ground);
            }
            let best = self.label(self.target).cost();
            let is_over = !self.open.has_any_within(best);
            if self.want == Want::Any && best <= MAX_COST || is_over && self.estimate.accepts(best) {
                return Ok(Progress::Done);
            }
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            if is_over {
                self.take_shortfall()?;
                continue;
            }
            let node = self.open.pop().expect("the search is not over");
            let has_tables = || links.table(node.sheet(), Flow::Forward).is_some();
            if self.estimate.is_rough() && self.effort.calls_for_a_cluster_search(self.seen.len(), has_tables) {
                self.estimate.begin_cluster_search(links, ground.landmarks);
                continue;
            }
            if !self.label(node).is_expanded() && node != self.target {
                self.visit(ground, node, best);
            }
            let work = POP + std::mem::take(&mut self.work);
            self.effort.add(links, node, work);
            budget.spend(work);
            links.settle_up(budget)?;
        }
    }

    #[inline(always)]
    fn visit(&mut self, ground: SearchInputs, node: Node, best: Cost) {
        let mut hopeless = None;
        if !self.estimate.is_rough() || self.want == Want::Cost && best <= MAX_COST {
            self.work += self.estimate.attend(ground.links, node, [self.label(node).cost(), self.limit]);
            let total = self.total(ground, node);
            if self.want == Want::Cost && total >= best {
                return;
            }
            // The estimate may have learnt more since the floor joined the list.
            if total > self.open.current() {
                return self.list(node, total);
            }
            hopeless = self.estimate.hopeless_steps(node, total);
        }
        self.expand(ground, node, hopeless);
        self.enqueue(ground);
    }

    fn expand(&mut self, ground: SearchInputs, node: Node, hopeless: Option<Dirs>) {
        let links = ground.links;
        let label = self.label(node);
        let (patch, slot) = (links.patch_of(node.sheet()), node.slot());
        let (way, height, factor) = (patch.way(slot), patch.height.get(slot), patch.factor.get(slot));
        self.labels.set(node, label.with_expanded(true));
        let dirs = match (label.dir(), hopeless) {
            (Some(entered), _) if way.is_plain() => links.turns.onward(way.out, entered),
            (_, Some(_)) => way.steps(self.travel.flow),
            // Most neighbours of an irregular floor have a better way to them, and a jump past one cannot help.
            _ => links.steps_worth(
                node,
                way.steps(self.travel.flow),
                |sheet| self.labels.page(sheet),
                |labels, slot| labels[usize::from(slot)].cost() as i64 - label.cost() as i64,
            ),
        };
        for dir in dirs.without(hopeless.unwrap_or_default()) {
            if !way.is_plain() {
                let next = links.beside(node, dir);
                let (patch, slot) = (links.patch_of(next.sheet()), next.slot());
                if !patch.way(slot).is_plain() {
                    let step = links.rules.sloping_step_cost(
                        dir,
                        patch.height.get(slot) - height,
                        [factor, patch.factor.get(slot)],
                    );
                    self.offer(next, Label::by_run(label.cost() + step, dir, 1));
                    continue;
                }
            }
            // One of the two floors is plain, so they are alike and every step of the jump costs the same.
            if factor != self.level_factor {
                self.level_factor = factor;
                self.level_costs = links.rules.level_costs(factor);
            }
            self.jump(ground, node, label.cost(), dir);
        }
        if way.has_extras() {
            links.each_extra_link(node, self.travel, &mut |link| {
                self.offer(link.to, Label::by_other(label.cost() + self.prices().cost_of(link)));
            });
        }
    }

    #[inline(always)]
    fn run(&mut self, ground: SearchInputs, node: Node, cost: Cost, dir: Dir) -> Run {
        let look_at = |sheet: usize| {
            self.seen.mark(sheet);
            self.work += 1;
        };
        let Some((stop, steps)) = jump::run(ground.links, node, dir, self.target, look_at) else { return Run::Idle };
        let label = Label::by_run(cost + self.level_costs[dir as usize] * Cost::from(steps), dir, steps);
        let old = self.label(stop);
        if label <= old {
            self.offer(stop, label);
            Run::Useful
        } else if old.dir() == Some(dir) && old.run() >= steps {
            Run::Overtaken
        } else {
            Run::Idle
        }
    }

    /// Each direction gets code of its own, in which all the arithmetic on slots is constant.
    fn jump(&mut self, ground: SearchInputs, node: Node, cost: Cost, dir: Dir) {
        dir.specialise(
            #[inline(always)]
            |dir| {
                // With four neighbours, routes turn off the z axis but never off the x axis.
                let goes_straight_on = dir.dz() == 0 || !dir.is_diagonal() && ground.links.turns.runs.has(dir);
                if goes_straight_on {
                    self.run(ground, node, cost, dir);
                } else {
                    self.sweep(ground, node, cost, dir);
                }
            },
        );
    }

    /// Advances one floor at a time and sends a run to each side, until it meets a stop or strays from the target.
    #[inline(always)]
    fn sweep(&mut self, ground: SearchInputs, mut node: Node, mut cost: Cost, dir: Dir) {
        let sides = dir.sides();
        let links = ground.links;
        let natural = Dirs::from_iter([dir, sides[0], sides[1]]);
        let mut patch = links.patch_of(node.sheet());
        for steps in 1..=LONGEST_SWEEP {
            node = patch.offset(node, dir.dx(), dir.dz());
            patch = links.patch_of(node.sheet());
            cost += self.level_costs[dir as usize];
            let label = Label::by_run(cost, dir, steps);
            let way = patch.way(node.slot());
            let onward = links.turns.onward(way.out, dir);
            let is_stop = node == self.target || !way.is_plain() || !natural.has_all(onward) || steps == LONGEST_SWEEP;
            if is_stop || steps % CHECK == 0 && self.strays(ground, node, cost) {
                self.offer(node, label);
                return;
            }
            self.seen.mark(node.sheet());
            self.work += 2;
            let first = if onward.has(sides[0]) { self.run(ground, node, cost, sides[0]) } else { Run::Idle };
            if first == Run::Overtaken {
                return;
            }
            let second = if onward.has(sides[1]) { self.run(ground, node, cost, sides[1]) } else { Run::Idle };
            // A route may turn here, so the floor needs a label to be traced by, though it never joins the open list.
            if (first == Run::Useful || second == Run::Useful) && label < self.label(node) {
                self.labels.set(node, label.with_expanded(true));
            }
            if !onward.has(dir) || second == Run::Overtaken {
                return;
            }
        }
    }

    /// Whether another way here is as good, or the total has risen well above that of the floor being expanded.
    fn strays(&self, ground: SearchInputs, node: Node, cost: Cost) -> bool {
        self.label(node).cost() <= cost
            || cost + self.estimate.at(ground.links, ground.landmarks, node)
                > self.open.current() + self.open.current() / STRAY
    }

    #[inline(always)]
    fn offer(&mut self, node: Node, label: Label) {
        let old = self.label(node);
        self.seen.mark(node.sheet());
        self.work += 1;
        if label > old || label.cost() > MAX_COST {
            return;
        }
        if label.cost() == old.cost() {
            // Any quickest arrival leads on to the canonical steps, so a better tie needs no second expansion.
            self.labels.set(node, label.with_expanded(old.is_expanded()));
        } else {
            self.labels.set(node, label);
            self.open.shortfall.push(&mut self.reached, node);
        }
    }

    /// Puts the floors that were just reached on the open list.
    fn enqueue(&mut self, ground: SearchInputs) {
        self.work += PUSH * self.reached.len();
        for index in 0..self.reached.len() {
            let node = self.reached[index];
            let total = self.total(ground, node);
            self.list(node, total);
        }
        self.reached.clear();
    }

    #[inline(always)]
    fn list(&mut self, node: Node, total: Cost) {
        if total <= self.limit {
            self.open.push(node, total);
        }
    }

    #[inline(always)]
    fn total(&self, ground: SearchInputs, node: Node) -> Cost {
        self.label(node).cost() + self.estimate.at(ground.links, ground.landmarks, node)
    }

    #[inline]
    pub(super) fn prices(&self) -> &Prices {
        self.estimate.prices()
    }

    #[inline]
    pub(super) fn label(&self, node: Node) -> Label {
        self.labels.get(node)
    }

    #[inline]
    pub(super) fn labels_of(&self, sheet: usize) -> &[Label; Tile::SLOTS] {
        self.labels.page(sheet)
    }

    /// The cost of the quickest route, once the search is done.
    pub fn cost(&self) -> Option<Cost> {
        Some(self.label(self.target).cost()).filter(|&cost| cost <= MAX_COST)
    }

    pub fn bytes(&self) -> usize {
        self.labels.bytes() + self.open.bytes() + self.seen.bytes() + self.estimate.bytes()
    }
}
