//! Finds the floors that can be reached from some places, and asks for chunks only as it comes near them.
//!
//! It errs toward keeping. It walks as a mover one cell wide with every door open, and takes any floor that is near enough
//! and low enough for a leap as reached by one.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bake::raster::{Chunk, Scope};
use crate::level::{BodyInCells, Change, ContourKind, Level, Node, Placed, SEARCH_RADIUS, Slots, Span};
use crate::limits::MAX_CELLS;
use crate::links::{EDIT_REACH, Links};
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Tile};
use crate::{Budget, Error, Grid, Progress, Result, check};

/// Where to take floors as reached: in these columns, from one height to another.
type Landing = (Rect, [Height; 2]);

#[derive(Default)]
pub(super) struct ReachabilityFilter {
    /// Each with its index, its position in the world, and its point in grid space.
    places: Vec<(usize, Vec3, DVec3)>,
    landings: Vec<Landing>,
    open: Vec<Node>,
    /// For each sheet.
    reached: Vec<Slots>,
    asked_for: FxHashSet<Chunk>,
    /// The last sheet around which all was found baked.
    ready: Option<usize>,
    /// The least and the greatest height reached in each tile, and the tiles in which they have changed.
    heights: FxHashMap<Tile, [Height; 2]>,
    widened: Vec<Tile>,
}

impl ReachabilityFilter {
    pub fn new(level: &Level, places: &[Vec3]) -> Result<Self> {
        let mut filter = Self::default();
        for (index, &place) in places.iter().enumerate().rev() {
            let point = level.point("position", place).map_err(|error| error.at("reachable_from", index))?;
            filter.places.try_push((index, place, point))?;
        }
        let step = level.rules.jump.max(level.rules.drop) + CELL_HEIGHT;
        let around = |rect: Rect, height: Height| (rect, [height - step, height + step]);
        for placed in level.features.values() {
            match placed {
                Placed::HelperEdge { ends, .. } => {
                    ends.iter().try_for_each(|end| {
                        filter.landings.try_push(around(Rect::of(end.column()), end.y * CELL_HEIGHT))
                    })?;
                }
                Placed::ExtraFloor { floor, .. } if floor.is_vehicle => {}
                Placed::ExtraFloor { footprint, .. } => {
                    filter.landings.try_push(around(footprint.rect.grown(1), footprint.top))?
                }
                Placed::Fence { .. } | Placed::Area { .. } => {}
            }
        }
        Ok(filter)
    }

    /// Goes on until it is done, out of budget, or has put chunks into `wanted`.
    pub fn spread(
        &mut self,
        grid: &Grid,
        scope: Scope,
        wanted: &mut Vec<Chunk>,
        budget: &mut Budget,
    ) -> Result<Progress> {
        let (level, links) = (&grid.level, &grid.plain_nav_graph().links);
        self.reached.grow_to(level.terrain.sheet_count(), Slots::default())?;
        while !budget.is_spent() && wanted.is_empty() {
            budget.spend(1);
            if let Some(&node) = self.open.last() {
                let around = || links.column(node).tile().rect().grown(EDIT_REACH);
                if self.ready == Some(node.sheet()) || self.has(around(), scope, wanted)? {
                    self.ready = Some(node.sheet());
                    self.open.pop();
                    self.open.make_room(64)?;
                    links.each_neighbour(node, |next| self.reach(links, next));
                    self.note_height(level, links, node)?;
                }
            } else if let Some(&(index, place, point)) = self.places.last() {
                let sideways = f64::from(level.rules.options.snap_sideways) / level.rules.shorter_side();
                if self.has(
                    Rect::of(Column::under(point)).grown((sideways as i32).min(SEARCH_RADIUS) + 1),
                    scope,
                    wanted,
                )? {
                    let node = level.land(point).and_then(|landing| links.node_in(level, landing.cell));
                    let no_floor = || Error::OffGrid(level.unplaced("position", place)).at("reachable_from", index);
                    self.reach(links, node.ok_or_else(no_floor)?);
                    self.places.pop();
                }
            } else if let Some(&(rect, [low, high])) = self.landings.last() {
                if self.has(rect, scope, wanted)? {
                    self.landings.pop();
                    for &sheet in level.terrain.tiles_in(rect).flat_map(|tile| level.terrain.sheets_of(tile)) {
                        budget.spend(self.land_on(links, sheet as usize, (rect, [low, high])));
                    }
                }
            } else if let Some(tile) = self.widened.pop() {
                self.landings.try_push(self.leaps_from(level, tile))?;
            } else {
                return Ok(Progress::Done);
            }
        }
        Ok(Progress::Working)
    }

    /// Whether all of `rect` is baked. If not, it asks for the rest.
    fn has(&mut self, rect: Rect, scope: Scope, wanted: &mut Vec<Chunk>) -> Result<bool> {
        for chunk in Chunk::all_in(rect.clipped(scope.traced)).filter(|&chunk| self.asked_for.insert(chunk)) {
            wanted.try_push(chunk)?;
        }
        check::at_most("reachable cells in one bake", self.asked_for.len() as u64 * Chunk::AREA, MAX_CELLS)?;
        Ok(wanted.is_empty())
    }

    #[inline]
    fn reach(&mut self, links: &Links, node: Node) {
        if !self.reached[node.sheet()].has(node.slot()) && links.way(node).stands() {
            self.reached[node.sheet()].set(node.slot(), true);
            self.open.push(node);
        }
    }

    /// Gives the work that it took.
    fn land_on(&mut self, links: &Links, sheet: usize, (rect, [low, high]): Landing) -> usize {
        if self.reached[sheet].count() >= links.floor_count_of(sheet) {
            return 1;
        }
        for node in links
            .floors_of(sheet)
            .filter(|&node| rect.contains(links.column(node)) && (low..=high).contains(&links.height(node)))
        {
            self.reach(links, node);
        }
        Tile::SLOTS / 4
    }

    fn note_height(&mut self, level: &Level, links: &Links, node: Node) -> Result<()> {
        if !level.bodies.iter().any(|body| body.leaps()) {
            return Ok(());
        }
        let (tile, height) = (links.column(node).tile(), links.height(node));
        let [low, high] = self.heights.entry(tile).or_insert([Height::MAX, Height::MIN]);
        if !(*low..=*high).contains(&height) {
            *low = height.min(*low);
            *high = height.max(*high);
            if !self.widened.iter().rev().take(8).any(|&other| other == tile) {
                self.widened.try_push(tile)?;
            }
        }
        Ok(())
    }

    fn leaps_from(&self, level: &Level, tile: Tile) -> Landing {
        let most = |measure: fn(&BodyInCells) -> i32| {
            level.bodies.iter().filter(|body| body.leaps()).map(measure).max().unwrap_or(0)
        };
        let [low, high] = self.heights[&tile];
        let mut heights = [low - most(|body| body.drop + 2 * body.step), high + most(|body| body.jump)];
        let (reach, mut beyond) = (most(|body| body.leap_reach()), most(|body| body.run_up_cells()));
        let leap = most(|body| body.height + body.jump.max(body.drop));
        let near = tile.rect().grown(reach).tiles().filter_map(|near| level.contours.of(near));
        for (_, ladder) in near.filter(|tracing| tracing.has_ladders).flat_map(|tracing| tracing.all()) {
            let [foot, top] = [ladder.low - leap, ladder.high + leap];
            if ladder.kind == ContourKind::Ladder && foot <= high && top >= low {
                heights = [heights[0].min(foot), heights[1].max(top)];
                beyond = reach;
            }
        }
        (tile.rect().grown(reach + beyond), heights)
    }

    /// Makes the floors of some sheets that were not reached unwalkable. They stay as solids, which ceilings and arcs need.
    pub fn weed(&self, change: &mut Change, sheets: Range<usize>) -> Result<()> {
        for sheet in sheets {
            let terrain = &mut change.level.terrain;
            let used = terrain.used(sheet);
            let mut is_changed = false;
            for node in
                used.iter().filter(|&slot| !self.reached[sheet].has(slot)).map(|slot| Node::new(sheet as u32, slot))
            {
                is_changed |= terrain.span(node).surface.is_some();
                terrain.put(node, Span { surface: None, ..terrain.span(node) });
            }
            if is_changed {
                change.touch(change.level.terrain.sheet_place(sheet).0.rect())?;
            }
        }
        Ok(())
    }
}
