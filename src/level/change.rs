//! A change to a level in progress: it notes which columns it touches, and can be taken back whole.

use std::sync::Arc;

use super::attributes::FloorAttributes;
use super::contour::Contour;
use super::feature::{Effect, FeatureId};
use super::fences::Panel;
use super::layer::{Node, Slots};
use super::sheet::Sheet;
use super::terrain::{GROUND, Span};
use super::tracing::Tracing;
use super::{Depth, Level, Placed, Touched};
use crate::memory::{TryGrow, probe_batch};
use crate::space::{Column, Height, Rect, Tile};
use crate::{Breakable, Cell, Result, Tags};

/// One step of a change. The bulkier ones keep their data in lists of their own, as a big map takes millions of steps.
#[derive(Clone, Copy)]
enum Step {
    InsertedSpan(Node),
    RemovedSpan(Node),
    AddedPanel,
    RemovedPanel,
    SetFeature,
    SetBreakable,
    SetTracing,
    SetCoverage,
    SetSheet(u32),
}

/// What a change did. Reused from one change to the next, so small edits do not allocate.
#[derive(Default)]
pub(crate) struct ChangeLog {
    /// Every column whose floors, sides or helper edges may differ now.
    pub touched: Vec<Rect>,
    depth: Depth,
    tags: Tags,
    steps: Vec<Step>,
    spans: Vec<Span>,
    panels: Vec<Panel>,
    features: Vec<(FeatureId, Option<Placed>)>,
    breakables: Vec<(FeatureId, Option<Breakable>)>,
    tracings: Vec<(Tile, Option<Arc<Tracing>>)>,
    coverings: Vec<(Tile, Slots)>,
    sheets: Vec<Sheet>,
    /// The sheets that it added, or took from the free ones.
    claimed: Vec<u32>,
    bounds: Option<[Cell; 2]>,
    last_id: u64,
    is_streamed: bool,
    sheet_count: usize,
}

pub(crate) struct Change<'a> {
    pub level: &'a mut Level,
    log: &'a mut ChangeLog,
}

impl<'a> Change<'a> {
    pub fn begin(level: &'a mut Level, log: &'a mut ChangeLog) -> Self {
        log.clear();
        level.terrain.claimed = Vec::new();
        log.bounds = level.bounds;
        log.last_id = level.last_id;
        log.is_streamed = level.is_streamed;
        log.sheet_count = level.terrain.sheet_count();
        Self { level, log }
    }

    pub fn touch(&mut self, rect: Rect) -> Result<()> {
        self.touch_to(Depth::Ground, rect)
    }

    pub(super) fn touch_area(&mut self, effect: Effect, rect: Rect) -> Result<()> {
        let Effect::Cover(cover) = effect else { return self.touch_to(Depth::Blockers, rect) };
        self.log.tags |= cover.tags;
        self.touch_to(Depth::Surface, rect)
    }

    pub(super) fn touch_helper_edge(&mut self, ends: [Cell; 2]) -> Result<()> {
        ends.into_iter().try_for_each(|end| self.touch_to(Depth::Surface, Rect::of(end.checked("cell")?.column())))
    }

    fn touch_to(&mut self, depth: Depth, rect: Rect) -> Result<()> {
        self.log.depth = self.log.depth.max(depth);
        match self.log.touched.last_mut() {
            Some(last) if last.union(rect).area() <= last.area() + rect.area() => *last = last.union(rect),
            _ => self.log.touched.try_push(rect)?,
        }
        Ok(())
    }

    /// As [`touch`](Self::touch) where ground is laid, which is loaded from then on.
    pub fn touch_ground(&mut self, rect: Rect) -> Result<()> {
        for part in rect.by_tile() {
            self.set_coverage(part.min.tile(), self.level.coverage.of(part.min.tile()).with(Slots::of(part)))?;
        }
        self.touch(rect)
    }

    pub fn touch_feature(&mut self, placed: &Placed) -> Result<()> {
        match placed {
            Placed::HelperEdge { ends, .. } => ends.iter().try_for_each(|end| self.touch(Rect::of(end.column()))),
            Placed::Fence { panels, .. } => panels.iter().try_for_each(|panel| self.touch(panel.side.rect())),
            Placed::ExtraFloor { footprint, .. } | Placed::Area { footprint, .. } => self.touch(footprint.rect),
        }
    }

    /// Says whether that was a change.
    pub(super) fn set_coverage(&mut self, tile: Tile, columns: Slots) -> Result<bool> {
        let old = self.level.coverage.of(tile);
        if old != columns {
            self.log.steps.make_room(1)?;
            self.level.coverage.make_room()?;
            self.log.coverings.try_push((tile, old))?;
            self.log.steps.push(Step::SetCoverage);
            self.level.coverage.set(tile, columns);
        }
        Ok(old != columns)
    }

    /// The caller touches the columns.
    pub(super) fn set_sheet(&mut self, number: u32, sheet: &Sheet) -> Result<()> {
        probe_batch(self.log.sheets.len(), Sheet::MOST_BYTES)?;
        self.log.steps.make_room(1)?;
        self.log.sheets.make_room(1)?;
        self.log.steps.push(Step::SetSheet(number));
        self.log.sheets.push(self.level.terrain.swap_sheet(number, sheet.clone()));
        Ok(())
    }

    /// Puts a sheet that has spans where there are none yet. The caller touches the columns.
    pub fn insert_sheet(&mut self, sheet: &Sheet) -> Result<()> {
        let number = self.level.terrain.sheet_for(sheet.tile, sheet.deck)?;
        self.set_sheet(number, sheet)?;
        if let Some((rect, [low, high])) = sheet.used.bounds(sheet.tile).zip(sheet.extent()) {
            self.include(rect.min.cell_at(low), rect.max.cell_at(high));
        }
        Ok(())
    }

    /// Packs the ground that was written to. Touches what else the change bears on: the far ends of helper edges, and the
    /// tiles of new sheets.
    pub fn finish(&mut self) -> Result<()> {
        self.log.pack(self.level);
        let ChangeLog { touched, depth, claimed, .. } = &mut *self.log;
        for rect in (0..touched.len()).filter(|_| self.level.has_helper_edges()) {
            for column in touched[rect].columns() {
                let ends = self.level.helper_edges_at(column).flat_map(|(_, _, ends)| ends.map(Cell::column));
                ends.filter(|&end| end != column).try_for_each(|end| touched.try_push(Rect::of(end)))?;
            }
        }
        let terrain = &self.level.terrain;
        if !terrain.claimed.is_empty() {
            *depth = Depth::Ground;
        }
        touched.try_extend(terrain.claimed.iter().map(|&sheet| terrain.sheet_place(sheet as usize).0.rect()))?;
        claimed.try_extend(terrain.claimed.iter().copied())
    }

    /// Widens the level's bounds to hold the box from `low` to `high`.
    #[inline]
    pub fn include(&mut self, low: Cell, high: Cell) {
        let [min, max] = self.level.bounds.get_or_insert([low, high]);
        *min = Cell::new(min.x.min(low.x), min.y.min(low.y), min.z.min(low.z));
        *max = Cell::new(max.x.max(high.x), max.y.max(high.y), max.z.max(high.z));
    }

    /// The caller touches the column, as it usually can a whole rectangle at once.
    #[inline]
    pub fn insert_span(&mut self, column: Column, span: Span) -> Result<()> {
        self.log.steps.make_room(1)?;
        let before = if let Some(&Step::InsertedSpan(node)) = self.log.steps.last() { Some(node) } else { None };
        let node = self.level.terrain.insert(column, span, before)?;
        self.log.steps.push(Step::InsertedSpan(node));
        self.include(column.cell_at(span.bottom), column.cell_at(span.top));
        Ok(())
    }

    /// Takes out one span that `matches`, if the column has one.
    pub fn take_span(&mut self, column: Column, matches: impl Fn(&Span) -> bool) -> Result<Option<Span>> {
        let Some((node, span)) = self.level.terrain.spans(column).find(|(_, span)| matches(span)) else {
            return Ok(None);
        };
        self.remove_span(node).map(|()| Some(span))
    }

    pub(super) fn remove_span(&mut self, node: Node) -> Result<()> {
        self.log.steps.make_room(1)?;
        self.log.spans.try_push(self.level.terrain.span(node))?;
        self.log.steps.push(Step::RemovedSpan(node));
        self.level.terrain.remove(node);
        Ok(())
    }

    /// Empties a column of ground strictly between two heights.
    pub fn carve(&mut self, column: Column, low: Height, high: Height) -> Result<()> {
        while let Some(span) = self.take_span(column, |s| s.owner == GROUND && s.top > low && s.bottom < high)? {
            if span.bottom < low {
                self.insert_span(column, Span { top: low, attributes: FloorAttributes::default(), ..span })?;
            }
            if span.top > high {
                self.insert_span(column, Span { bottom: high, ..span })?;
            }
        }
        Ok(())
    }

    /// The caller touches the columns.
    pub fn set_tracing(&mut self, tile: Tile, tracing: Option<Arc<Tracing>>) -> Result<()> {
        self.log.steps.make_room(1)?;
        self.log.tracings.make_room(1)?;
        self.level.contours.make_room()?;
        self.log.steps.push(Step::SetTracing);
        self.log.tracings.push((tile, self.level.contours.swap(tile, tracing)));
        Ok(())
    }

    /// Takes out the contours of some columns from one height to another, as the ground there is no longer what was baked.
    pub fn erase_contours(&mut self, rect: Rect, [low, high]: [Height; 2]) -> Result<()> {
        if self.level.contours.is_empty() {
            return Ok(());
        }
        for part in rect.by_tile() {
            let tile = part.min.tile();
            let Some(old) = self.level.contours.of(tile) else { continue };
            let mut kept = Vec::new();
            for (slot, contour) in old.all() {
                let [bottom, top] = contour.extent();
                let is_clear = !part.contains(tile.column(slot)) || top < low || bottom > high;
                let remains = [
                    is_clear.then_some(contour),
                    (!is_clear && bottom < low).then_some(Contour { high: low, ..contour }),
                    (!is_clear && top > high).then_some(Contour { low: high, ..contour }),
                ];
                remains.into_iter().flatten().try_for_each(|contour| kept.try_push((slot.into(), contour)))?;
            }
            self.touch(part)?;
            self.set_tracing(tile, Tracing::new(&mut kept)?)?;
        }
        Ok(())
    }

    pub fn add_panel(&mut self, panel: Panel) -> Result<()> {
        self.level.fences.make_room()?;
        self.log_panel(Step::AddedPanel, panel)?;
        self.level.fences.add(panel);
        Ok(())
    }

    pub fn remove_panel(&mut self, panel: Panel) -> Result<()> {
        self.log_panel(Step::RemovedPanel, panel)?;
        self.level.fences.remove(panel);
        Ok(())
    }

    fn log_panel(&mut self, step: Step, panel: Panel) -> Result<()> {
        self.touch(panel.side.rect())?;
        self.log.steps.make_room(1)?;
        self.log.panels.try_push(panel)?;
        self.log.steps.push(step);
        Ok(())
    }

    /// Files a feature under `id`, or clears it. Its spans and panels are the caller's to add or remove.
    pub fn set_feature(&mut self, id: FeatureId, placed: Option<Placed>) -> Result<()> {
        self.log.steps.make_room(1)?;
        self.log.features.make_room(1)?;
        placed.iter().try_for_each(|placed| self.level.make_room_for(placed))?;
        self.log.steps.push(Step::SetFeature);
        self.log.features.push((id, self.level.swap_feature(id, placed)));
        Ok(())
    }

    /// The caller touches the feature's columns.
    pub(super) fn file_breakable(&mut self, id: FeatureId, breakable: Option<Breakable>) -> Result<()> {
        self.log.steps.make_room(1)?;
        self.log.breakables.make_room(1)?;
        self.log.steps.push(Step::SetBreakable);
        self.log.breakables.push((id, self.level.swap_breakable(id, breakable)));
        Ok(())
    }

    /// Undoes the last change as a change of its own, so that it can be done again.
    pub fn revert(&mut self, last: &ChangeLog) -> Result<()> {
        const PAIRED: &str = "each step logged its data";
        let mut spans = last.spans.iter();
        let mut panels = last.panels.iter();
        let mut sheets = last.sheets.iter();
        let (mut features, mut breakables) = (last.features.iter(), last.breakables.iter());
        let (mut tracings, mut coverings) = (last.tracings.iter(), last.coverings.iter());
        self.log.touched.try_extend(last.touched.iter().copied())?;
        self.log.steps.make_room(last.steps.len())?;
        for &step in last.steps.iter().rev() {
            match step {
                Step::InsertedSpan(node) => self.remove_span(node)?,
                Step::RemovedSpan(node) => {
                    self.log.steps.push(Step::InsertedSpan(node));
                    self.level.terrain.put(node, *spans.next_back().expect(PAIRED));
                }
                Step::AddedPanel => self.remove_panel(*panels.next_back().expect(PAIRED))?,
                Step::RemovedPanel => self.add_panel(*panels.next_back().expect(PAIRED))?,
                Step::SetFeature => {
                    let (id, placed) = features.next_back().expect(PAIRED);
                    self.set_feature(*id, placed.clone())?;
                }
                Step::SetBreakable => {
                    let &(id, breakable) = breakables.next_back().expect(PAIRED);
                    self.file_breakable(id, breakable)?;
                }
                Step::SetTracing => {
                    let (tile, tracing) = tracings.next_back().expect(PAIRED);
                    self.set_tracing(*tile, tracing.clone())?;
                }
                Step::SetCoverage => {
                    let &(tile, columns) = coverings.next_back().expect(PAIRED);
                    self.set_coverage(tile, columns)?;
                }
                Step::SetSheet(number) => self.set_sheet(number, sheets.next_back().expect(PAIRED))?,
            }
        }
        // Panels touch their sides again, and the list would grow with every turn.
        self.log.touched.clear();
        self.log.touched.extend(&last.touched);
        self.log.depth = last.depth;
        self.log.tags = last.tags;
        self.level.bounds = last.bounds;
        self.level.last_id = last.last_id;
        self.level.is_streamed = last.is_streamed;
        Ok(())
    }
}

impl ChangeLog {
    pub fn as_touched(&self) -> Touched<'_> {
        Touched { rects: &self.touched, depth: self.depth, tags: self.tags }
    }

    /// Whether the level is just as it was.
    pub fn is_void(&self, level: &Level) -> bool {
        self.steps.is_empty()
            && self.touched.is_empty()
            && (self.bounds, self.last_id, self.is_streamed) == (level.bounds, level.last_id, level.is_streamed)
            && self.sheet_count == level.terrain.sheet_count()
    }

    /// The sheets that may be empty now, some perhaps more than once.
    pub fn thinned_sheets(&self) -> impl Iterator<Item = usize> {
        let thinned = self.steps.iter().filter_map(|step| match *step {
            Step::RemovedSpan(node) => Some(node.sheet()),
            Step::SetSheet(number) => Some(number as usize),
            _ => None,
        });
        let mut last = None;
        let distinct = thinned.filter(move |&sheet| last.replace(sheet) != Some(sheet));
        distinct.chain(self.claimed.iter().map(|&sheet| sheet as usize))
    }

    /// Puts the level back as it was, each floor in its old slot.
    fn undo(&mut self, level: &mut Level) {
        const PAIRED: &str = "each step logged its data";
        while let Some(step) = self.steps.pop() {
            match step {
                Step::InsertedSpan(node) => level.terrain.remove(node),
                Step::RemovedSpan(node) => level.terrain.put(node, self.spans.pop().expect(PAIRED)),
                Step::AddedPanel => level.fences.remove(self.panels.pop().expect(PAIRED)),
                Step::RemovedPanel => level.fences.add(self.panels.pop().expect(PAIRED)),
                Step::SetFeature => {
                    let (id, placed) = self.features.pop().expect(PAIRED);
                    level.swap_feature(id, placed);
                }
                Step::SetBreakable => {
                    let (id, breakable) = self.breakables.pop().expect(PAIRED);
                    level.swap_breakable(id, breakable);
                }
                Step::SetTracing => {
                    let (tile, tracing) = self.tracings.pop().expect(PAIRED);
                    level.contours.swap(tile, tracing);
                }
                Step::SetCoverage => {
                    let (tile, columns) = self.coverings.pop().expect(PAIRED);
                    level.coverage.set(tile, columns);
                }
                Step::SetSheet(number) => drop(level.terrain.swap_sheet(number, self.sheets.pop().expect(PAIRED))),
            }
        }
        level.bounds = self.bounds;
        level.last_id = self.last_id;
        level.is_streamed = self.is_streamed;
    }

    /// As [`undo`](Self::undo), and frees the sheets that were added, which nothing else may have seen yet.
    pub fn abandon(&mut self, level: &mut Level) {
        self.undo(level);
        level.terrain.unclaim(self.sheet_count);
        self.pack(level);
        self.clear();
    }

    fn pack(&self, level: &mut Level) {
        if self.depth == Depth::Ground {
            self.touched.iter().for_each(|&rect| level.terrain.pack(rect));
        }
    }

    /// Forgets the change, and gives back the memory that a large one took.
    pub fn clear(&mut self) {
        const KEPT: usize = 1024;
        if self.steps.capacity() > KEPT || self.touched.capacity() > KEPT {
            *self = Self::default();
        }
        self.touched.clear();
        self.depth = Depth::default();
        self.tags = 0;
        self.steps.clear();
        self.spans.clear();
        self.panels.clear();
        self.features.clear();
        self.breakables.clear();
        self.tracings.clear();
        self.coverings.clear();
        self.sheets.clear();
        self.claimed.clear();
    }
}

impl Level {
    fn swap_breakable(&mut self, id: FeatureId, breakable: Option<Breakable>) -> Option<Breakable> {
        let old = self.breakables.remove(&id);
        self.breakables.extend(breakable.map(|breakable| (id, breakable)));
        old
    }

    pub(super) fn swap_feature(&mut self, id: FeatureId, placed: Option<Placed>) -> Option<Placed> {
        let old = self.features.remove(&id);
        for (placed, listed) in [(&old, false), (&placed, true)] {
            let Some(placed) = placed else { continue };
            let sum = placed.checksum().word(id.0);
            if listed {
                self.feature_sum.add(sum)
            } else {
                self.feature_sum.remove(sum)
            }
            match placed {
                Placed::HelperEdge { ends, .. } => {
                    ends.iter().for_each(|end| self.helper_ends.set(end.column(), id, listed.then_some(())));
                }
                Placed::Area { footprint, .. } => {
                    footprint.rect.tiles().for_each(|tile| self.areas.set(tile, id, listed.then_some(footprint.rect)));
                }
                Placed::ExtraFloor { floor, .. } if !floor.is_vehicle => {
                    self.extra_floor_count = self.extra_floor_count + usize::from(listed) - usize::from(!listed);
                }
                Placed::ExtraFloor { .. } | Placed::Fence { .. } => {}
            }
        }
        self.features.extend(placed.map(|placed| (id, placed)));
        old
    }
}
