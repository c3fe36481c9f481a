//! The field technique: the cost from every floor to a group's nearest target.
//!
//! A field is exact for its [`Recipe`], its crowd costs and the grid as it is now, since edits are repaired in it at once.

use std::sync::atomic::{AtomicU8, Ordering};

use glam::DVec3;

use super::target::Target;
use crate::grid::{CELL_COST, Cost, Dir, Flow, Link, Links, MAX_COST, Node, Pace, Travel, Via};
use crate::memory::TryGrow;
use crate::search::{Flood, Terms, UNREACHED};
use crate::{Budget, Cell, FeatureId, Progress, Result};

/// Costs from here up lead not to a target, but to the floor that is closest to one.
pub(crate) const CUT_OFF: Cost = MAX_COST / 4;

/// To get one cell closer to a target that is cut off, an agent would walk a thousand.
const CLOSENESS: f64 = (1024 * CELL_COST) as f64;

/// Agents that are cut off gather toward the nearest of this many targets.
const MOST_GATHERED_AT: usize = 16;

/// What a field is built from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Recipe {
    /// The targets' floors. With none, there is no field.
    pub sources: Vec<(Node, Cell)>,
    /// Whether floors with no route lead to the closest one instead. That is worked out only once an agent needs it.
    pub gathers: bool,
    /// A field that is fled leads uphill, and has no crowd costs.
    pub flees: bool,
    pub has_crowd_costs: bool,
}

struct Prices<'a> {
    recipe: &'a Recipe,
    crowd_costs: &'a [u8],
}

impl Terms for Prices<'_> {
    #[inline]
    fn surcharges(&self) -> &[u8] {
        self.crowd_costs
    }

    fn stand_in(&self, links: &Links, node: Node) -> Cost {
        if !self.recipe.gathers || !links.way(node).stands() {
            return UNREACHED;
        }
        let here = links.cell(node);
        let size = links.rules.cell_size;
        let squared = |(_, target): &(Node, Cell)| {
            (DVec3::from([target.x - here.x, target.y - here.y, target.z - here.z].map(f64::from)) * size)
                .length_squared()
        };
        let nearest = self.recipe.sources.iter().take(MOST_GATHERED_AT).map(squared).fold(f64::MAX, f64::min);
        CUT_OFF + ((nearest.sqrt() / size.x.min(size.z) * CLOSENESS) as Cost).min(2 * CUT_OFF)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Unstarted,
    Flooding,
    /// Looking through the sheets for the floors that those with no route should gather on.
    Gathering(usize),
    /// Flooding from those.
    Gathered,
    Done,
}

/// In [`FlowField::steps`], after the directions.
const UNKNOWN: u8 = Dir::COUNT as u8;

#[derive(Default)]
pub(crate) struct FlowField {
    pub recipe: Recipe,
    flood: Flood,
    stage: Stage,
    pace: Pace,
    /// Each floor's next step, worked out when an agent first asks. Threads that race to it write the same answer.
    steps: Vec<AtomicU8>,
    /// The work that this build has taken so far, and that the last whole one took.
    work: u64,
    last_work: u64,
}

impl FlowField {
    /// Changes the recipe. Nothing is built yet.
    pub fn replan(&mut self, links: &Links, targets: &[Target], recipe: Recipe) {
        let mut sources = std::mem::take(&mut self.recipe.sources);
        sources.clear();
        sources.extend(targets.iter().map(|target| (target.node, links.cell(target.node))));
        self.follow(Recipe { sources, ..recipe });
    }

    pub fn follow(&mut self, recipe: Recipe) {
        // Crowd costs make a build several times dearer, so the last one would be no guide.
        if (recipe.has_crowd_costs, recipe.gathers) != (self.recipe.has_crowd_costs, self.recipe.gathers) {
            self.last_work = 0;
        }
        self.recipe = recipe;
        self.stage = Stage::Unstarted;
    }

    /// Whether a target of its recipe can still be stood on.
    pub fn is_of_use(&self, links: &Links) -> bool {
        self.recipe.sources.iter().any(|&(node, _)| links.way(node).stands())
    }

    /// Does about `share` of a whole build.
    pub fn build_part(&mut self, links: &Links, pace: Pace, crowd_costs: &[u8], share: f64) -> Result<()> {
        let whole = if self.last_work > 0 { self.last_work } else { 3 * links.node_count() as u64 };
        self.build(links, pace, crowd_costs, Budget::new(((whole as f64 * share) as u64).saturating_add(256)))
    }

    /// Makes it exact for the links as they are now.
    pub fn finish(&mut self, links: &Links, pace: Pace, crowd_costs: &[u8]) -> Result<()> {
        self.build(links, pace, crowd_costs, Budget::UNLIMITED)
    }

    fn build(&mut self, links: &Links, pace: Pace, crowd_costs: &[u8], mut budget: Budget) -> Result<()> {
        if self.recipe.sources.is_empty() || self.stage == Stage::Done && self.flood.is_current(links) {
            return Ok(());
        }
        if self.stage == Stage::Unstarted || self.flood.is_lost(links) {
            let sources = self.recipe.sources.iter().map(|source| source.0);
            self.flood.start(links, sources, Travel::at(Flow::Backward, pace), MAX_COST);
            self.stage = Stage::Flooding;
            self.pace = pace;
            self.work = 0;
        }
        let before = budget.left();
        let was_done = self.stage == Stage::Done;
        let progress = self.advance(links, crowd_costs, &mut budget)?;
        self.work += before - budget.left();
        if progress.is_done() {
            self.last_work = if was_done { self.last_work } else { self.work };
            self.steps.clear();
            self.steps.make_room(links.node_count())?;
            self.steps.resize_with(links.node_count(), || AtomicU8::new(UNKNOWN));
        }
        Ok(())
    }

    fn advance(&mut self, links: &Links, crowd_costs: &[u8], budget: &mut Budget) -> Result<Progress> {
        let prices =
            Prices { recipe: &self.recipe, crowd_costs: if self.recipe.has_crowd_costs { crowd_costs } else { &[] } };
        loop {
            self.stage = match self.stage {
                Stage::Gathering(_) if budget.is_spent() => return Ok(Progress::Working),
                Stage::Gathering(sheet) if sheet < links.sheet_count() => {
                    budget.spend(offer_stand_ins(&mut self.flood, &prices, links, sheet));
                    Stage::Gathering(sheet + 1)
                }
                Stage::Gathering(_) => Stage::Gathered,
                _ if !self.flood.advance_on(&prices, links, budget)?.is_done() => return Ok(Progress::Working),
                Stage::Flooding if self.recipe.gathers => Stage::Gathering(0),
                _ => break,
            };
        }
        self.stage = Stage::Done;
        Ok(Progress::Done)
    }

    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        if self.recipe.sources.is_empty() { UNREACHED } else { self.flood.cost(node) }
    }

    /// The helper edge that the field leads along from `node`, and the floor at its far end.
    pub fn edge_ahead(&self, links: &Links, crowd_costs: &[u8], node: Node) -> Option<(FeatureId, Node)> {
        let link = (self.cost(node) != UNREACHED).then(|| self.link(links, crowd_costs, node))??;
        Some((link.via.helper()?, link.to))
    }

    /// The floor that the field leads to from `node` on foot. `None` at its end, and at a helper edge.
    #[inline]
    pub fn next(&self, links: &Links, crowd_costs: &[u8], node: Node) -> Option<Node> {
        let known = &self.steps[node.index()];
        if let Some(&dir) = Dir::ALL.get(usize::from(known.load(Ordering::Relaxed))) {
            return Some(links.beside(node, dir));
        }
        let Link { to, via: Via::Step(dir), .. } = self.link(links, crowd_costs, node)? else { return None };
        if !links.way(node).has_extras() {
            known.store(dir as u8, Ordering::Relaxed);
        }
        Some(to)
    }

    /// The link that the field leads along. Ties go to the first direction, then to the lowest floor.
    fn link(&self, links: &Links, crowd_costs: &[u8], node: Node) -> Option<Link> {
        let prices =
            Prices { recipe: &self.recipe, crowd_costs: if self.recipe.has_crowd_costs { crowd_costs } else { &[] } };
        let cost = self.flood.cost(node);
        let travel = Travel::at(Flow::Forward, self.pace);
        let leads_on =
            |to: Node, link: Cost| self.flood.cost(to).checked_add(link + prices.surcharge(to)) == Some(cost);
        let way = links.way(node);
        if way.is_plain() && !self.recipe.flees {
            let factor = links.factor(node);
            let step = |dir| Link {
                to: links.beside(node, dir),
                cost: links.rules.step_cost(dir, 0, [factor; 2]),
                via: Via::Step(dir),
            };
            return way.out.map(step).find(|link| leads_on(link.to, link.cost));
        }
        let mut best = None;
        links.each_link(node, travel, |link| {
            let gain = self.flood.cost(link.to).saturating_sub(cost);
            let is_the_way = if self.recipe.flees { gain > 0 } else { leads_on(link.to, link.cost) };
            if !is_the_way {
                return;
            }
            let key = (Cost::MAX - gain, link.via, links.height(link.to));
            if best.is_none_or(|(best_key, _)| key <= best_key) {
                best = Some((key, link));
            }
        });
        best.map(|(_, link)| link)
    }

    pub fn bytes(&self) -> usize {
        self.flood.bytes() + self.steps.bytes() + self.recipe.sources.bytes()
    }
}

/// Has the flood try each floor of a sheet that no neighbour beats as a stand-in. Gives the work done.
fn offer_stand_ins(flood: &mut Flood, prices: &Prices, links: &Links, sheet: usize) -> usize {
    let mut work = 32;
    for node in links.floors_of(sheet) {
        if flood.cost(node) < CUT_OFF {
            continue;
        }
        let own = prices.stand_in(links, node);
        let beats_it = |dir| {
            let to = links.beside(node, dir);
            prices.stand_in(links, to) + prices.surcharge(to) + links.step_cost(node, to, dir) <= own
        };
        if !links.way(node).out.any(beats_it) {
            flood.reconsider(node);
        }
        work += 3;
    }
    work
}
