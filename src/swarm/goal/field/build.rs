//! Building one flow field, in slices, over no more ground than its agents need.
//!
//! The flood spreads freely from the targets until it has reached every agent. If they are too few and too far for that to
//! pay, it keeps to a [`Corridor`]: the tiles around them and along their ways. Those are traced from the field before, or
//! found by a route search. Agents that turn out to be cut off get a source of their own, as near as they can come.

use super::approach::{Approach, MOST_TARGETS};
use super::corridor::Corridor;
use super::flow::{BAND, CUT_OFF, FlowField, RouteStart, awaits_ground};
use super::wavefront::{FloodGraph, Wavefront};
use crate::grid::if_any;
use crate::level::{Class, Cost, MAX_COST, Node};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::{Pages, UNREACHED};
use crate::snapshot::Replica;
use crate::space::{Rect, Tile};
use crate::{Grid, Mover, Result, Route, RouteStyle};

/// A floor of an [`Approach`] is as much work as so many of a flood.
const APPROACH_WORK: u64 = 6;

/// A route search is charged as so many floors, whatever it takes.
const ROUTE_WORK: u64 = 6000;

/// How many floors a patch has at least.
pub(super) const PATCH_FLOORS: u64 = 3000;

/// The most tiles that are laid round agents, counting those that overlap, unless one ring each is more.
const MOST_SURROUNDING: usize = 1 << 14;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Idle,
    Spreading,
    /// So many of the wanted floors have been looked at, for whether they need a route.
    Routing(u32),
    InCorridor,
    /// The flood has run dry short of an agent.
    Dry,
    Done,
}

/// What a build is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub mover: Mover,
    /// How many floors it may reach before it keeps to its corridor.
    pub free_floors: u64,
    /// How far it goes on beyond the last agent.
    pub margin: Cost,
    /// How many rings of tiles lie round an agent. A jam needs room for a second way.
    pub rings: u8,
    /// Some agent's way is searched for afresh, as edits or a moving target may have made the old one a detour.
    pub doubts: bool,
    /// It floods only the ground near the targets, and takes the rest over from the field before.
    pub is_a_patch: bool,
}

/// The work that one step has left for fields. Neither count depends on an index.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    pub floors: u64,
    pub routes: u32,
}

#[derive(Default)]
pub(crate) struct Build {
    pub stage: Stage,
    pub plan: Plan,
    pub field: FlowField,
    pub wavefront: Wavefront,
    /// The floors of its agents. It has reached all but, perhaps, the first `unsettled`.
    pub wanted: Vec<Node>,
    pub unsettled: usize,
    pub corridor: Corridor,
    pub keeps_to_corridor: bool,
    /// Once it has reached them all, the cost at which it ends.
    pub ends_at: Option<Cost>,
    /// How many floors it has been charged for.
    pub work: u64,
    /// Of the route that it has just found, until that is taken.
    pub route_start: Option<RouteStart>,
    approach: Approach,
}

/// What a build works on.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub grid: &'a Grid,
    pub class: Class,
    pub crowd_costs: &'a Pages<u8>,
    /// The field that it will replace.
    pub old: &'a FlowField,
}

impl Build {
    pub fn is_working(&self) -> bool {
        !matches!(self.stage, Stage::Idle | Stage::Done)
    }

    /// Sets out from the field's `sources` for the floors that are `wanted`.
    pub fn start(&mut self, plan: Plan, flees: bool) -> Result<()> {
        self.field.flees = flees;
        self.field.mover = plan.mover;
        self.plan = plan;
        self.work = 0;
        self.corridor.clear();
        self.flood_afresh()
    }

    fn flood_afresh(&mut self) -> Result<()> {
        self.stage = Stage::Spreading;
        self.keeps_to_corridor = false;
        self.ends_at = None;
        self.unsettled = self.wanted.len();
        self.field.entries_mut().clear();
        self.field.exact_below = 0;
        self.field.route_start = None;
        self.wavefront.restart();
        (0..self.field.sources.len()).try_for_each(|place| {
            let source = self.field.sources[place];
            self.wavefront.add_source(self.field.entries_mut(), source, 0)
        })
    }

    /// Floods until it has reached all wanted floors that have a route, whatever that takes.
    pub fn flood_freely(&mut self, site: &Site) -> Result<()> {
        self.plan.free_floors = u64::MAX / 2;
        self.with_graph(site, |build, graph| {
            while build.flood(graph, site.old)? == Stage::Spreading {}
            Ok(())
        })
    }

    fn with_graph(&mut self, site: &Site, work: impl FnOnce(&mut Self, &FloodGraph) -> Result<()>) -> Result<()> {
        let Site { grid, class, .. } = *site;
        let nav_graph = grid.nav_graph(class)?;
        let breaks = !self.field.flees && grid.has_breakables_for(class.keys);
        let breached = breaks.then(|| grid.nav_graph(Class { breaks, ..class })).transpose()?;
        let graph = FloodGraph {
            grid,
            links: &nav_graph.links,
            breached: breached.as_ref().map(|nav_graph| &nav_graph.links),
            pace: grid.rules().pace(self.plan.mover.speed),
            crowd_costs: Some(site.crowd_costs).filter(|costs| !costs.is_empty() && !self.field.flees),
        };
        work(self, &graph).and(self.corridor.shortfall.take())
    }

    pub fn advance(&mut self, site: &Site, allowance: &mut Allowance) -> Result<()> {
        self.with_graph(site, |build, graph| {
            while build.is_working() && allowance.floors > 0 {
                let before = build.work;
                let stage = match build.stage {
                    Stage::Routing(seen) => build.route_next(graph, site.old, seen, allowance)?,
                    Stage::Dry => build.serve_stray(graph, site.old, allowance)?,
                    _ => Some(build.flood(graph, site.old)?),
                };
                allowance.floors = allowance.floors.saturating_sub(build.work - before);
                let Some(stage) = stage else { break };
                build.stage = stage;
            }
            Ok(())
        })
    }

    fn flooding(&self) -> Stage {
        if self.keeps_to_corridor { Stage::InCorridor } else { Stage::Spreading }
    }

    fn is_settled(&self, node: Node) -> bool {
        self.field.cost(node) < self.wavefront.settled_below
    }

    fn flood(&mut self, graph: &FloodGraph, old: &FlowField) -> Result<Stage> {
        let reached = self.wavefront.reached;
        let corridor = self.keeps_to_corridor.then_some(&self.corridor.tiles);
        let is_flowing = self.wavefront.advance(self.field.entries_mut(), graph, corridor)?;
        self.work += 1 + self.wavefront.reached - reached;
        if !self.keeps_to_corridor {
            self.field.exact_below = self.wavefront.settled_below;
        }
        if self.plan.is_a_patch && self.try_to_inherit(old, is_flowing)? {
            return Ok(Stage::Done);
        }
        let is_unsettled = |&node: &Node| !self.is_settled(node) && graph.links.way(node).stands();
        self.unsettled = self.wanted[..self.unsettled].iter().rposition(is_unsettled).map_or(0, |last| last + 1);
        if self.unsettled == 0 {
            let ends_at = *self.ends_at.get_or_insert(self.wavefront.settled_below + self.plan.margin);
            // Teleporters could make even a margin cover the map.
            let is_too_wide = !self.keeps_to_corridor && self.wavefront.reached > 2 * self.plan.free_floors;
            let goes_on = is_flowing && self.wavefront.settled_below < ends_at && !is_too_wide;
            self.plan.is_a_patch &= goes_on;
            return Ok(if goes_on { self.stage } else { Stage::Done });
        }
        let is_spent =
            !self.keeps_to_corridor && !self.plan.is_a_patch && self.wavefront.reached > self.plan.free_floors;
        Ok(match (is_flowing, is_spent) {
            (true, false) => self.stage,
            _ if self.field.flees => Stage::Done,
            (false, _) => Stage::Dry,
            (true, true) => {
                self.work += self.corridor.trace(old, graph.links, &self.wanted[..self.unsettled]);
                Stage::Routing(0)
            }
        })
    }

    /// A patch is done once it reaches well past the floors that the old field leads to. Says whether it is.
    fn try_to_inherit(&mut self, old: &FlowField, is_flowing: bool) -> Result<bool> {
        let farthest = old.sources.iter().map(|&source| self.field.cost(source)).max().unwrap_or(UNREACHED);
        let is_wide_enough = self.wavefront.reached >= PATCH_FLOORS && farthest < self.wavefront.settled_below / 2;
        self.plan.is_a_patch = is_wide_enough || is_flowing && self.wavefront.reached < 2 * PATCH_FLOORS;
        if is_wide_enough {
            self.field.inherit(old, self.wavefront.settled_below)?;
        }
        Ok(is_wide_enough)
    }

    /// Finds a way for the next floor that is near no known one. `None` if that has to wait for another step.
    fn route_next(
        &mut self,
        graph: &FloodGraph,
        old: &FlowField,
        seen: u32,
        allowance: &mut Allowance,
    ) -> Result<Option<Stage>> {
        let links = graph.links;
        let needs_a_way = |&(place, &node): &(usize, &Node)| {
            let is_doubted = self.plan.doubts && place + 1 == self.unsettled;
            !self.is_settled(node) && (is_doubted || !self.corridor.is_near(links.column(node).tile()))
        };
        let mut unseen = self.wanted[..self.unsettled].iter().enumerate().skip(seen as usize);
        let Some((place, &node)) = unseen.find(needs_a_way) else {
            self.finish_corridor(links);
            return Ok(Some(Stage::InCorridor));
        };
        if allowance.routes == 0 {
            return Ok(None);
        }
        if self.is_cut_off(graph, node, old) || !self.add_routes(graph, node, allowance)? {
            self.approach(graph, node);
        }
        Ok(Some(Stage::Routing(place as u32 + 1)))
    }

    /// Whether a floor is known to have no route, so that a search would be wasted.
    fn is_cut_off(&self, graph: &FloodGraph, node: Node, old: &FlowField) -> bool {
        let is_trusted = !self.plan.doubts && !awaits_ground(old.cost(node), graph.grid);
        let was_cut_off = is_trusted && (CUT_OFF..UNREACHED).contains(&old.cost(node));
        was_cut_off || self.field.exact_below > CUT_OFF
    }

    /// Adds the way round all that can be broken, and the way through. Says whether there is either.
    fn add_routes(&mut self, graph: &FloodGraph, from: Node, allowance: &mut Allowance) -> Result<bool> {
        let mut has_one = false;
        for links in std::iter::once(graph.links).chain(graph.breached) {
            let goals = self.field.sources.iter().map(|&source| links.cell(source));
            let follow = |route: &Route| {
                self.corridor.follow(route.points());
                self.route_start = graph.breached.is_none().then(|| route_start_of(route, from, graph));
            };
            let outcome = graph.grid.with_corners(
                links.class,
                &self.plan.mover,
                links.cell(from),
                goals,
                RouteStyle::Straightened,
                follow,
            );
            has_one |= if_any(outcome)?.is_some();
            allowance.routes = allowance.routes.saturating_sub(1);
            allowance.floors = allowance.floors.saturating_sub(ROUTE_WORK);
        }
        Ok(has_one)
    }

    fn approach(&mut self, graph: &FloodGraph, from: Node) {
        let tried = self.approach.search(graph.links, graph.pace, from, &self.field.sources, &mut self.corridor);
        self.work += APPROACH_WORK * tried as u64;
    }

    fn finish_corridor(&mut self, links: &Links) {
        self.keeps_to_corridor = true;
        for (sheet, _) in self.field.entries().iter() {
            self.corridor.add(Rect::of(links.column(Node::new(sheet, 0))));
        }
        let tiles =
            || self.wanted.chunk_by(|&first, &second| links.column(first).tile() == links.column(second).tile());
        let widest = ((MOST_SURROUNDING / tiles().count().max(1)).isqrt() / 2).max(1);
        let reach = Tile::SIDE * usize::from(self.plan.rings).min(widest) as i32;
        for run in tiles() {
            self.corridor.add(Rect::of(links.column(run[0])).grown(reach));
        }
        for &source in &self.field.sources {
            self.corridor.add(Rect::of(links.column(source)).grown(Tile::SIDE / 2));
        }
    }

    /// Sees to the last wanted floor, which the flood cannot reach as things are.
    fn serve_stray(&mut self, graph: &FloodGraph, old: &FlowField, allowance: &mut Allowance) -> Result<Option<Stage>> {
        let Some(&stray) = self.wanted[..self.unsettled].last() else { return Ok(Some(Stage::Done)) };
        let tiles = self.corridor.tiles.len();
        let may_have_a_route = self.keeps_to_corridor && !self.is_cut_off(graph, stray, old);
        if may_have_a_route && allowance.routes == 0 {
            return Ok(None);
        }
        if !(may_have_a_route && self.add_routes(graph, stray, allowance)?) && self.gather(graph, stray)? {
            return Ok(Some(self.flooding()));
        }
        if self.keeps_to_corridor && self.corridor.tiles.len() > tiles {
            return self.flood_afresh().map(|()| Some(Stage::Spreading));
        }
        // An edit has opened its way behind the flood, so it is left to the next field.
        self.unsettled -= 1;
        self.wanted.swap_remove(self.unsettled);
        Ok(Some(self.flooding()))
    }

    /// Makes sources of the floors that a stray can get nearest to a target on, unless the flood has been there.
    fn gather(&mut self, graph: &FloodGraph, stray: Node) -> Result<bool> {
        self.approach(graph, stray);
        let mut band = self.wavefront.settled_below.next_multiple_of(BAND).max(CUT_OFF);
        if awaits_ground(band, graph.grid) != self.is_approach_unloaded(graph) {
            band += BAND;
        }
        if band >= MAX_COST / 2 || self.approach.nearest.iter().any(|&node| self.field.cost(node) != UNREACHED) {
            return Ok(false);
        }
        for &node in &self.approach.nearest {
            self.wavefront.add_source(self.field.entries_mut(), node, band)?;
        }
        Ok(true)
    }

    /// Whether ground that is not loaded lies between a target and the nearest that a stray can get.
    fn is_approach_unloaded(&self, graph: &FloodGraph) -> bool {
        let FloodGraph { grid, links, .. } = *graph;
        let Some(&nearest) = self.approach.nearest.first() else { return false };
        let mut targets = self.field.sources.iter().take(MOST_TARGETS);
        targets.any(|&target| grid.awaits_ground_between(links.point(nearest), links.point(target)))
    }

    /// Every floor that it names, and one of each page.
    pub fn floors(&self) -> impl Iterator<Item = Node> {
        (self.stage != Stage::Idle)
            .then(|| self.field.floors().chain(self.wanted.iter().copied()))
            .into_iter()
            .flatten()
    }

    pub fn bytes(&self) -> usize {
        self.field.bytes()
            + self.wavefront.bytes()
            + self.wanted.bytes()
            + self.corridor.tiles.capacity() * size_of::<Tile>()
    }
}

impl Replica for Build {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.stage = source.stage;
        self.plan = source.plan;
        self.work = source.work;
        self.route_start = source.route_start;
        self.unsettled = source.unsettled;
        self.keeps_to_corridor = source.keeps_to_corridor;
        self.ends_at = source.ends_at;
        if source.stage == Stage::Idle {
            return Ok(());
        }
        self.field.copy_from(&source.field)?;
        self.wavefront.copy_from(&source.wavefront)?;
        self.wanted.copy_from(&source.wanted)?;
        self.corridor.tiles.copy_from(&source.corridor.tiles)
    }
}

fn route_start_of(route: &Route, start: Node, graph: &FloodGraph) -> RouteStart {
    let walked = route.points().iter().take_while(|point| point.link().is_none());
    let mut floors = walked.filter_map(|point| graph.grid.node_in(graph.links, point.cell));
    let mut last = start;
    std::array::from_fn(|_| {
        last = floors.next().unwrap_or(last);
        last
    })
}
