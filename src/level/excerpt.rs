//! A rectangle of columns, with all heights: cutting it out of a level, clearing it, and laying it down again.
//!
//! A feature belongs to the one column that is its *anchor*, however far it reaches.

use glam::{DVec2, DVec3, Vec3};
use smallvec::SmallVec;

use super::change::Change;
use super::contour::Contour;
use super::feature::{FeatureId, FencePlace, Shape};
use super::fences::{Panel, Side};
use super::footprint::Footprint;
use super::layer::{Node, Slots};
use super::save::load_height;
use super::sheet::Sheet;
use super::terrain::{GROUND, Span};
use super::tracing::Tracing;
use super::{Level, Placed};
use crate::memory::{TryGrow, try_collect};
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Tile};
use crate::{Cell, Result};

/// A level that has nothing outside a rectangle. Its extra floors have no spans.
pub(crate) struct Excerpt {
    pub level: Level,
    pub rect: Rect,
}

impl Placed {
    /// A vehicle goes from region to region, so it and the edges that it serves are part of none.
    pub fn anchor(&self) -> Option<Column> {
        match self {
            Placed::HelperEdge { edge, .. } if edge.conveyance.vehicle().is_some() => None,
            Placed::ExtraFloor { floor, .. } if floor.is_vehicle => None,
            Placed::HelperEdge { ends, .. } => Some(ends[0].column()),
            Placed::Fence { panels, .. } => panels.first().map(|panel| panel.side.column),
            Placed::ExtraFloor { footprint, .. } | Placed::Area { footprint, .. } => Some(footprint.middle()),
        }
    }
}

impl Level {
    /// The features whose anchors lie in a part of a tile, oldest first.
    fn anchored_in(&self, part: Rect) -> Result<Vec<FeatureId>> {
        let (tile, mut ids) = (part.min.tile(), Vec::new());
        if self.features.is_empty() {
            return Ok(ids);
        }
        ids.try_extend(self.areas_in(tile, part).map(|(id, ..)| id))?;
        ids.try_extend(
            self.nodes_in(part).map(|node| FeatureId(self.terrain.span(node).owner)).filter(|id| id.0 != GROUND),
        )?;
        if self.has_helper_edges() {
            ids.try_extend(part.columns().flat_map(|column| self.helper_edges_at(column)).map(|(id, ..)| id))?;
        }
        if self.fences.any_in(tile) {
            ids.try_extend(
                Side::all_of(part).flat_map(|side| self.fences.on(side)).map(|panel| FeatureId(panel.owner)),
            )?;
        }
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|id| self.features.get(id).and_then(Placed::anchor).is_some_and(|anchor| part.contains(anchor)));
        Ok(ids)
    }

    /// Every span in a part of a tile, deck by deck.
    fn nodes_in(&self, part: Rect) -> impl Iterator<Item = Node> {
        self.terrain.sheets_of(part.min.tile()).iter().flat_map(move |&sheet| {
            self.terrain.used(sheet as usize).within(Slots::of(part)).iter().map(move |slot| Node::new(sheet, slot))
        })
    }

    /// The baked walls on the sides of some columns.
    pub(super) fn walls_of(&self, part: Rect) -> impl Iterator<Item = Panel> {
        let has_any = part.grown(1).tiles().any(|tile| self.fences.any_in(tile));
        let sides = has_any.then(|| Side::all_of(part)).into_iter().flatten();
        sides.flat_map(|side| self.fences.on(side)).copied().filter(|panel| panel.owner == GROUND)
    }

    fn contours_in(&self, part: Rect) -> impl Iterator<Item = (Column, Contour)> {
        let tile = part.min.tile();
        let all = self.contours.of(tile).into_iter().flat_map(Tracing::all);
        all.map(move |(slot, contour)| (tile.column(slot), contour)).filter(move |&(column, _)| part.contains(column))
    }

    pub fn excerpt(&self, rect: Rect) -> Result<Excerpt> {
        let mut level = self.bare()?;
        level.last_id = self.last_id;
        for part in rect.by_tile() {
            let tile = part.min.tile();
            for node in self.nodes_in(part).filter(|&node| self.terrain.span(node).owner == GROUND) {
                let sheet = level.terrain.sheet_for(tile, self.terrain.sheet_place(node.sheet()).1)?;
                level.terrain.put(Node::new(sheet, node.slot()), self.terrain.span(node));
            }
            for panel in self.walls_of(part) {
                level.fences.make_room()?;
                if !level.fences.on(panel.side).contains(&panel) {
                    level.fences.add(panel);
                }
            }
            for id in self.anchored_in(part)? {
                level.make_room_for(&self.features[&id])?;
                level.swap_feature(id, Some(self.features[&id].clone()));
                level.breakables.extend(self.breakables.get(&id).map(|&breakable| (id, breakable)));
            }
            let contours = self.contours_in(part).map(|(column, contour)| (column.slot().into(), contour));
            level.contours.make_room()?;
            level.contours.swap(tile, Tracing::new(&mut try_collect(contours)?)?);
        }
        Ok(Excerpt { level, rect })
    }
}

/// How far an excerpt is moved.
#[derive(Clone, Copy)]
pub(crate) struct Shift(pub Cell);

impl Shift {
    pub fn column(self, column: Column) -> Column {
        column.offset(self.0.x, self.0.z)
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect { min: self.column(rect.min), max: self.column(rect.max) }
    }

    fn back(self) -> Self {
        Self(Cell::new(-self.0.x, -self.0.y, -self.0.z))
    }

    fn cell(self, cell: Cell) -> Result<Cell> {
        Cell::new(cell.x + self.0.x, cell.y + self.0.y, cell.z + self.0.z).checked("with the offset, the cell")
    }

    fn height(self, height: Height) -> Result<Height> {
        load_height(height.saturating_add(self.0.y * CELL_HEIGHT))
    }

    fn panel(self, panel: Panel) -> Result<Panel> {
        let rise = self.0.y * CELL_HEIGHT;
        let column = self.column(panel.side.column);
        column
            .offset((column.x < 0).into(), (column.z < 0).into())
            .cell_at(0)
            .checked("with the offset, the fence at")?;
        let (low, high) = (panel.low.saturating_add(rise), panel.high.saturating_add(rise));
        Ok(Panel { side: Side { column, ..panel.side }, low, high, ..panel })
    }

    fn footprint(self, footprint: Footprint) -> Result<Footprint> {
        [footprint.rect.min, footprint.rect.max].into_iter().try_for_each(|end| self.cell(end.cell_at(0)).map(drop))?;
        Ok(Footprint {
            rect: self.rect(footprint.rect),
            bottom: self.height(footprint.bottom)?,
            top: self.height(footprint.top)?,
            center: footprint.center + DVec2::new(self.0.x.into(), self.0.z.into()) * footprint.cell_size,
            ..footprint
        })
    }
}

impl Change<'_> {
    /// Takes out the ground and the features of a part of a tile, which is then not loaded.
    pub fn unload(&mut self, part: Rect) -> Result<()> {
        let tile = part.min.tile();
        self.level.is_streamed = true;
        self.level.anchored_in(part)?.into_iter().try_for_each(|id| self.remove_feature(id))?;
        self.erase_contours(part, [Height::MIN, Height::MAX])?;
        let mut has_changed = self.set_coverage(tile, self.level.coverage.of(tile).without(Slots::of(part)))?;
        for sheet in SmallVec::<[u32; 4]>::from_slice(self.level.terrain.sheets_of(tile)) {
            has_changed |= self.remove_ground(sheet, Slots::of(part))?;
        }
        // A wall on the border stays for as long as the ground on either side of it does.
        let is_needed = |panel: &Panel| panel.side.rect().columns().any(|column| self.level.coverage.has(column));
        for panel in try_collect(self.level.walls_of(part).filter(|panel| !is_needed(panel)))? {
            self.remove_panel(panel)?;
        }
        if has_changed { self.touch(part) } else { Ok(()) }
    }

    /// Says whether a sheet had any in those slots.
    fn remove_ground(&mut self, number: u32, slots: Slots) -> Result<bool> {
        let sheet = self.level.terrain.sheet(number);
        let ground: Slots = sheet.used.within(slots).iter().filter(|&slot| sheet.span(slot).owner == GROUND).collect();
        if ground == sheet.used && !ground.is_empty() {
            self.set_sheet(number, &Sheet::at(sheet.tile, sheet.deck))?;
        } else {
            ground.iter().try_for_each(|slot| self.remove_span(Node::new(number, slot)))?;
        }
        Ok(!ground.is_empty())
    }

    /// Puts the ground of an excerpt in place of all that is in a part of a tile. Gives how many spans that laid.
    pub fn lay_excerpt(&mut self, Excerpt { level: from, .. }: &Excerpt, shift: Shift, part: Rect) -> Result<usize> {
        self.unload(part)?;
        self.touch_ground(part)?;
        let (source, mut count) = (shift.back().rect(part), 0);
        if self.level.bounds.is_none() {
            self.include(part.min.cell_at(shift.0.y * CELL_HEIGHT), part.max.cell_at(shift.0.y * CELL_HEIGHT));
        }
        let y = self.level.bounds.map_or(0, |[min, _]| min.y);
        self.include(Cell::new(part.min.x, y, part.min.z), Cell::new(part.max.x, y, part.max.z));
        for piece in source.by_tile() {
            for node in from.nodes_in(piece) {
                let span = from.terrain.span(node);
                let (bottom, top) = (shift.height(span.bottom)?, shift.height(span.top)?);
                let column = shift.column(piece.min.tile().column(node.slot()));
                self.insert_span(column, Span { bottom, top, owner: GROUND, ..span })?;
                count += 1;
            }
        }
        for panel in from.walls_of(source) {
            let panel = shift.panel(panel)?;
            if !self.level.fences.on(panel.side).contains(&panel) {
                self.add_panel(panel)?;
            }
        }
        self.lay_contours(from, shift, source, part.min.tile()).map(|()| count)
    }

    fn lay_contours(&mut self, from: &Level, shift: Shift, source: Rect, tile: Tile) -> Result<()> {
        let mut contours = Vec::new();
        for (column, contour) in source.by_tile().flat_map(|piece| from.contours_in(piece)) {
            let high = shift.height(contour.high)?;
            let contour = Contour { low: high - contour.depth(), high, ..contour };
            contours.try_push((shift.column(column).slot().into(), contour))?;
        }
        if contours.is_empty() {
            return Ok(());
        }
        let kept = self.level.contours_in(tile.rect());
        contours.try_extend(kept.map(|(column, contour)| (column.slot().into(), contour)))?;
        self.set_tracing(tile, Tracing::new(&mut contours)?)
    }

    /// Adds one of an excerpt's features under a new id.
    pub fn lay_feature(
        &mut self,
        Excerpt { level: from, .. }: &Excerpt,
        shift: Shift,
        old: FeatureId,
    ) -> Result<FeatureId> {
        self.level.last_id += 1;
        let (id, frame) = (FeatureId(self.level.last_id), self.level.frame);
        let cells = DVec3::new(shift.0.x.into(), shift.0.y.into(), shift.0.z.into());
        let carry = |position: &mut Vec3| *position = frame.to_world(from.frame.to_grid(*position) + cells);
        let carry_shape = |(Shape::Box { center, .. } | Shape::Cylinder { center, .. }): &mut Shape| carry(center);
        let mut placed = from.features[&old].clone();
        match &mut placed {
            Placed::HelperEdge { edge, ends, .. } => {
                [&mut edge.from, &mut edge.to].into_iter().for_each(carry);
                *ends = [shift.cell(ends[0])?, shift.cell(ends[1])?];
            }
            Placed::Fence { fence, panels, .. } => {
                match &mut fence.place {
                    FencePlace::Between(a, b) => (*a, *b) = (shift.cell(*a)?, shift.cell(*b)?),
                    FencePlace::At(position) => carry(position),
                    FencePlace::Along(start, end) => [start, end].into_iter().for_each(carry),
                }
                for panel in panels {
                    *panel = Panel { owner: id.0, ..shift.panel(*panel)? };
                }
            }
            Placed::ExtraFloor { floor, footprint } => {
                carry_shape(&mut floor.shape);
                *footprint = shift.footprint(*footprint)?;
            }
            Placed::Area { area, footprint } => {
                carry_shape(&mut area.shape);
                *footprint = shift.footprint(*footprint)?;
            }
        }
        self.put_down(id, placed)?;
        from.breakables.get(&old).map_or(Ok(()), |&breakable| self.file_breakable(id, Some(breakable))).map(|()| id)
    }
}
