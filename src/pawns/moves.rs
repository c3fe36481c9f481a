//! One pawn's move among the others: the cells that it can get to, and the way to one.
//!
//! An action point is worth a plain step along a cell's shorter side. Of two ways that cost the same, a floor is entered by
//! that from the lesser cell, so the order of the search does not show.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::board::{Board, cells_under};
use super::distances::least_ground;
use super::{PawnId, PawnRules, Pawns, require_cells};
use crate::level::{CELL_COST, Cost, MAX_COST, Node, Pace};
use crate::limits::MAX_WEIGHT;
use crate::links::{Flow, Link, Links, Travel, Via};
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::space::Rect;
use crate::{Cell, FeatureId, Grid, NoRoute, Result, check};

/// A cell of a range or of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PawnStep {
    /// The cell.
    pub cell: Cell,
    /// The action points that it takes to get there. One is a step over plain ground.
    pub points: f32,
    /// The place in the list of the step before it. The first is the pawn's own cell, and has 0.
    pub previous: u32,
    /// Whether the move may end there, which it may not on an ally.
    pub can_stop: bool,
    /// The helper edge that leads there, if it is a ride.
    pub helper_edge: Option<FeatureId>,
}

#[derive(Clone, Copy)]
struct Label {
    /// What counts in the choice of a way, and the points that it takes.
    weight: Cost,
    cost: Cost,
    from: Node,
    helper_edge: Option<FeatureId>,
    place: Place,
}

/// What the other pawns make of a floor.
#[derive(Clone, Copy, Default)]
struct Place {
    is_on_an_ally: bool,
    is_in_a_zone: bool,
}

struct Search<'a> {
    grid: &'a Grid,
    links: &'a Links,
    /// Those of a mover that is one cell wide, by which zones spread.
    ground: &'a Links,
    board: &'a Board,
    rules: &'a PawnRules,
    id: PawnId,
    start: Node,
    pace: Pace,
    minds_dislikes: bool,
    labels: FxHashMap<Node, Label>,
    open: BinaryHeap<Reverse<(Cost, Cost, Node)>>,
}

impl Pawns {
    /// The cells that a pawn can get to with so many action points, cheapest first. Each names the one before it, which
    /// gives the way there.
    pub fn range(&self, grid: &Grid, id: PawnId, points: f32) -> Result<Vec<PawnStep>> {
        check::within("points", points, 0.0..=MAX_WEIGHT)?;
        // Each step may have been rounded up.
        let limit = (f64::from(points) * CELL_COST as f64 * (1.0 + 1e-5)) as Cost;
        self.with_search(grid, id, false, |search| {
            search.spread(|_| 0, limit, |_, _| false)?;
            let mut floors = try_collect(search.labels.keys().copied())?;
            floors.sort_unstable_by_key(|floor| (search.labels[floor].cost, search.links.cell(*floor)));
            search.steps_of(&floors)
        })
    }

    /// The cheapest way for a pawn to a cell, in one move. If another pawn is there, the way ends beside that.
    pub fn route(&self, grid: &Grid, id: PawnId, goal: Cell) -> Result<Vec<PawnStep>> {
        let quarry = self.board.owner_of(goal.checked("goal")?).filter(|&owner| owner != id);
        self.with_search(grid, id, true, |search| {
            let Search { links, pace, start, .. } = *search;
            let ends = quarry.map_or(Rect::of(goal.column()), |it| self.board.at(it).rect().grown(links.class.size));
            let ground = least_ground(links, pace);
            let estimate = |node: Node| ground.between(links.column(node), ends.nearest_to(links.column(node)));
            let is_there = |search: &Search, node: Node| match quarry {
                Some(quarry) => search.is_beside(node, Flow::Forward, |other| other == quarry),
                None => links.cell(node) == goal,
            };
            if quarry.is_none() {
                grid.stand(links, "goal", goal)?;
            }
            let end = search.spread(estimate, MAX_COST, is_there)?.ok_or(NoRoute::Between(links.cell(start), goal))?;
            let back = |node: &Node| (*node != start).then(|| search.labels[node].from);
            let mut floors = try_collect(std::iter::successors(Some(end), back))?;
            floors.reverse();
            search.steps_of(&floors)
        })
    }

    fn with_search<T>(
        &self,
        grid: &Grid,
        id: PawnId,
        minds_dislikes: bool,
        work: impl FnOnce(&mut Search) -> Result<T>,
    ) -> Result<T> {
        let pawn = self.board.pawns.get(id.0)?;
        let links = &grid.nav_graph(require_cells(grid, &pawn.options.mover)?)?.links;
        work(&mut Search {
            grid,
            links,
            ground: &grid.plain_nav_graph().links,
            board: &self.board,
            rules: &self.rules,
            id,
            start: grid.stand(links, "pawn", pawn.cell)?,
            pace: links.rules.pace(pawn.options.mover.speed),
            minds_dislikes,
            labels: FxHashMap::default(),
            open: BinaryHeap::new(),
        })
    }
}

impl Search<'_> {
    /// A*, which finishes its ties. Gives the cheapest floor that it may stop on and `is_there`.
    fn spread(
        &mut self,
        estimate: impl Fn(Node) -> Cost,
        limit: Cost,
        is_there: impl Fn(&Self, Node) -> bool,
    ) -> Result<Option<Node>> {
        let Self { links, start, .. } = *self;
        self.labels
            .insert(start, Label { weight: 0, cost: 0, from: start, helper_edge: None, place: Place::default() });
        self.open.push(Reverse((estimate(start), 0, start)));
        let mut best: Option<(Cost, Cell, Node)> = None;
        while let Some(Reverse((total, weight, node))) = self.open.pop() {
            let label = self.labels[&node];
            if best.is_some_and(|best| total > best.0) {
                break;
            } else if weight > label.weight {
                continue;
            }
            if !label.place.is_on_an_ally && is_there(self, node) {
                best = best.into_iter().chain([(weight, links.cell(node), node)]).min();
            } else if !(label.place.is_in_a_zone && self.rules.zone_stops) {
                let mut outcome = Ok(());
                links.each_link(node, Travel::at(Flow::Forward, self.pace), |link| {
                    outcome =
                        std::mem::replace(&mut outcome, Ok(())).and_then(|()| self.offer(node, link, &estimate, limit));
                });
                outcome?;
            }
        }
        Ok(best.map(|best| best.2))
    }

    fn offer(&mut self, node: Node, link: Link, estimate: impl Fn(Node) -> Cost, limit: Cost) -> Result<()> {
        let known = self.labels.get(&link.to).copied();
        let Some(place) = known.map(|known| known.place).or_else(|| self.place_at(link.to)) else { return Ok(()) };
        let before = self.labels[&node];
        let toll = if place.is_in_a_zone { (f64::from(self.rules.zone_cost) * CELL_COST as f64) as Cost } else { 0 };
        let [weight, cost] = self.price(node, link);
        let weight = before.weight + toll + if self.minds_dislikes { weight } else { cost };
        let label =
            Label { weight, cost: before.cost + toll + cost, from: node, helper_edge: link.via.helper(), place };
        let rank = |label: &Label| (label.weight, self.links.cell(label.from), label.helper_edge);
        if weight > limit || known.is_some_and(|known| rank(&known) <= rank(&label)) {
            return Ok(());
        }
        self.labels.make_room(1)?;
        self.labels.insert(link.to, label);
        if known.is_none_or(|known| (known.weight, known.cost) != (label.weight, label.cost)) {
            self.open.make_room(1)?;
            self.open.push(Reverse((weight + estimate(link.to), weight, link.to)));
        }
        Ok(())
    }

    /// With dislikes, and without.
    fn price(&self, node: Node, link: Link) -> [Cost; 2] {
        let links = self.links;
        match link.via {
            Via::Step(dir) if self.rules.pays_for_cell_entered => {
                let rise = links.height(link.to) - links.height(node);
                [links.factor(link.to), links.time_factor(link.to)]
                    .map(|factor| links.rules.step_cost(dir, rise, [factor; 2]))
            }
            _ => [link.cost, links.timed_cost(node, link, self.pace)],
        }
    }

    fn is_an_enemy(&self, other: PawnId) -> bool {
        self.board.at(other).options.team != self.board.at(self.id).options.team
    }

    /// `None` where the pawn may not even pass.
    fn place_at(&self, node: Node) -> Option<Place> {
        let cells = cells_under(self.grid, self.links, node);
        let others = || cells.iter().filter_map(|&cell| self.board.owner_of(cell)).filter(|&other| other != self.id);
        if others().any(|other| !self.rules.passes_allies || self.is_an_enemy(other)) {
            return None;
        }
        let has_zones = self.rules.zone_stops || self.rules.zone_cost > 0.0;
        let controls = |other: PawnId| self.is_an_enemy(other) && self.board.at(other).options.has_zone;
        Some(Place {
            is_on_an_ally: others().next().is_some(),
            is_in_a_zone: has_zones && self.is_beside(node, Flow::Backward, controls),
        })
    }

    /// Whether a pawn of some kind is one step from the pawn on a floor. So walls and fences part them.
    fn is_beside(&self, node: Node, flow: Flow, counts: impl Fn(PawnId) -> bool) -> bool {
        let mut is_beside = false;
        for floor in
            cells_under(self.grid, self.links, node).iter().filter_map(|&cell| self.grid.node_in(self.ground, cell))
        {
            self.ground.each_link(floor, Travel::on_foot(flow), |link| {
                is_beside |= self.board.owner_of(self.ground.cell(link.to)).is_some_and(&counts);
            });
        }
        is_beside
    }

    /// Each floor must come after the one that it is entered from.
    fn steps_of(&self, floors: &[Node]) -> Result<Vec<PawnStep>> {
        let mut places = FxHashMap::default();
        places.make_room(floors.len())?;
        places.extend(floors.iter().copied().zip(0..));
        let mut steps = Vec::new();
        steps.try_extend(floors.iter().map(|floor| {
            let Label { cost, from, helper_edge, place, .. } = self.labels[floor];
            PawnStep {
                cell: self.links.cell(*floor),
                points: (cost as f64 / CELL_COST as f64) as f32,
                previous: places[&from],
                can_stop: !place.is_on_an_ally,
                helper_edge,
            }
        }))?;
        Ok(steps)
    }
}
