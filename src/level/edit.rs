//! The edits that a game makes during play.

use super::change::Change;
use super::feature::{Effect, ExtraFloor, Feature, FeatureId};
use super::footprint::Footprint;
use super::terrain::{GROUND, Span, Surface};
use super::{Level, Placed, fences};
use crate::error::ensure;
use crate::memory::try_collect;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, height_of};
use crate::{Cell, Result, check};

/// One change to a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a cell a floor, or changes the one that it has.
    SetFloor {
        /// The cell that a mover would stand in.
        cell: Cell,
        /// How high in the cell the floor lies, from 0 up to 1.
        lift: f32,
        /// What the floor is made of.
        surface: Surface,
    },
    /// Takes a cell's floor away. On a flat map that leaves a wall. A block stays, and cannot be walked on.
    RemoveFloor(Cell),
    /// Fills a cell. Its top is the floor of the cell above, unless the surface is `None`.
    SetBlock(Cell, Option<Surface>),
    /// Empties a cell of solid ground.
    RemoveBlock(Cell),
    /// Adds a feature under a new id.
    Add(Feature),
    /// Moves, reprices or switches a feature, which keeps its id and its kind.
    Replace(FeatureId, Feature),
    /// Removes a feature, and restores what was beneath it.
    Remove(FeatureId),
}

impl Edit {
    /// Gives a cell a plain floor at its bottom.
    pub fn floor(cell: Cell) -> Self {
        Edit::SetFloor { cell, lift: 0.0, surface: Surface::PLAIN }
    }

    /// Whether it might make some trip quicker.
    pub(crate) fn may_open(&self) -> bool {
        match self {
            Edit::Add(Feature::Fence(_)) => false,
            Edit::Add(Feature::Area(area)) => area.effect != Effect::Block,
            _ => true,
        }
    }
}

impl Change<'_> {
    /// Makes one edit, and gives the id of the feature that it was about.
    pub fn edit(&mut self, edit: &Edit) -> Result<Option<FeatureId>> {
        match *edit {
            Edit::SetFloor { cell, lift, surface } => {
                let lift = height_of(check::within("lift", lift, 0.0..=1.0)?.into()).min(CELL_HEIGHT - 1);
                self.touch_ground(Rect::of(cell.checked("cell")?.column()))?;
                self.set_floor(cell.column(), cell.y * CELL_HEIGHT + lift, Some(surface))?;
            }
            Edit::RemoveFloor(cell) => {
                self.touch_known_cell(cell)?;
                self.set_floor(cell.column(), cell.y * CELL_HEIGHT, None)?;
            }
            Edit::SetBlock(cell, surface) => {
                self.touch_ground(Rect::of(cell.checked("cell")?.column()))?;
                let bottom = cell.y * CELL_HEIGHT;
                self.fill(cell.column(), Span::ground(bottom, bottom + CELL_HEIGHT, surface))?;
            }
            Edit::RemoveBlock(cell) => {
                self.touch_known_cell(cell)?;
                let heights = [cell.y, cell.y + 1].map(|y| y * CELL_HEIGHT);
                self.carve(cell.column(), heights[0], heights[1])?;
                self.erase_contours(Rect::of(cell.column()).grown(1), heights)?;
            }
            Edit::Add(feature) => {
                self.level.last_id += 1;
                let id = FeatureId(self.level.last_id);
                return self.put_down(id, self.level.place(id, feature)?).map(|()| Some(id));
            }
            Edit::Replace(id, feature) => {
                let (old, new) = (self.level.placed(id)?.feature().kind(), feature.kind());
                ensure!(old == new, "id {id} is of the kind \"{old}\" and cannot become \"{new}\"");
                return self.replace_feature(id, self.level.place(id, feature)?).map(|()| Some(id));
            }
            Edit::Remove(id) => return self.remove_feature(id).map(|()| Some(id)),
        }
        Ok(None)
    }

    fn replace_feature(&mut self, id: FeatureId, placed: Placed) -> Result<()> {
        match (self.level.placed(id)?, &placed) {
            (old, new) if old == new => Ok(()),
            (Placed::Area { area: old, footprint: before }, Placed::Area { area: new, footprint: after })
                if old.effect == new.effect && !self.level.is_exact(old) && before.covers_the_same(after) =>
            {
                self.set_feature(id, Some(placed))
            }
            (Placed::ExtraFloor { floor: old, .. }, Placed::ExtraFloor { floor: new, .. })
                if old.is_vehicle && new.is_vehicle =>
            {
                self.set_feature(id, Some(placed))
            }
            (
                &Placed::ExtraFloor { floor: old, footprint: before },
                Placed::ExtraFloor { floor: new, footprint: after },
            ) if !old.is_vehicle && !new.is_vehicle && span_of(id, &old, &before) == span_of(id, new, after) => {
                self.slide_floor(span_of(id, new, after), [&before, after])?;
                self.set_feature(id, Some(placed))
            }
            _ => {
                self.lift_off(id)?;
                self.put_down(id, placed)?;
                self.review_breakable(id)
            }
        }
    }

    /// Changes only the columns that an extra floor leaves or comes to.
    fn slide_floor(&mut self, span: Span, [before, after]: [&Footprint; 2]) -> Result<()> {
        for (own, other, comes) in [(before, after, false), (after, before, true)] {
            for part in own.rect.by_tile() {
                let columns = || part.columns().filter(|&column| own.holds(column) && !other.holds(column));
                let Some(rect) = columns().map(Rect::of).reduce(Rect::union) else { continue };
                if comes {
                    self.touch_ground(rect)?;
                    columns().try_for_each(|column| self.insert_span(column, span))?;
                } else {
                    self.touch(rect)?;
                    columns().try_for_each(|column| self.take_span(column, |old| old.owner == span.owner).map(drop))?;
                }
            }
        }
        Ok(())
    }

    /// They come and go with it.
    fn touch_edges_served_by(&mut self, vehicle: FeatureId) -> Result<()> {
        try_collect(self.level.ends_served_by(vehicle))?.into_iter().try_for_each(|ends| self.touch_helper_edge(ends))
    }

    pub(super) fn remove_feature(&mut self, id: FeatureId) -> Result<()> {
        self.lift_off(id)?;
        self.review_breakable(id)
    }

    /// What no longer stands in the way is no longer breakable.
    fn review_breakable(&mut self, id: FeatureId) -> Result<()> {
        let is_an_obstacle = self.level.features.get(&id).is_some_and(Placed::is_an_obstacle);
        if is_an_obstacle || !self.level.breakables.contains_key(&id) { Ok(()) } else { self.file_breakable(id, None) }
    }

    pub fn edit_all(&mut self, edits: &[Edit], mut report: impl FnMut(Option<FeatureId>)) -> Result<()> {
        let mut edit = |(index, edit)| self.edit(edit).map(&mut report).map_err(|error| error.at("edits", index));
        edits.iter().enumerate().try_for_each(&mut edit)
    }

    fn touch_cell(&mut self, cell: Cell) -> Result<()> {
        self.touch(Rect::of(cell.checked("cell")?.column()))
    }

    /// Removing what is not there is no mistake, but removing outside the level is.
    fn touch_known_cell(&mut self, cell: Cell) -> Result<()> {
        self.touch_cell(cell)?;
        if !self.level.encloses(self.level.center_of(cell)) {
            self.level.require_floor("the middle of the cell to remove", cell)?;
        }
        Ok(())
    }

    /// Puts the floor of the cell that holds `top` at that height, or with no surface takes it away.
    pub(super) fn set_floor(&mut self, column: Column, top: Height, surface: Option<Surface>) -> Result<()> {
        let cell = column.cell_at(top);
        let old = self.take_span(column, |span| span.owner == GROUND && column.cell_at(span.top) == cell)?;
        match (old.filter(|old| old.bottom < old.top), surface) {
            (Some(solid), None) => self.insert_span(column, Span { surface, ..solid }),
            (Some(solid), Some(_)) => self.insert_span(column, Span::ground(solid.bottom.min(top), top, surface)),
            (None, Some(_)) => self.insert_span(column, Span::ground(top, top, surface)),
            (None, None) => Ok(()),
        }
    }

    /// A pit is a floor that nobody walks on. Over other ground it is a hole, to be dropped through.
    pub(super) fn set_pit(&mut self, column: Column, top: Height) -> Result<()> {
        self.set_floor(column, top, None)?;
        if self.level.terrain.spans(column).any(|(_, span)| span.owner == GROUND && span.bottom <= top) {
            return Ok(());
        }
        self.insert_span(column, Span::ground(top, top, None))
    }

    /// Makes a stretch of a column solid, joining it to solid of the same surface above and below.
    pub(crate) fn fill(&mut self, column: Column, mut span: Span) -> Result<()> {
        if self.level.terrain.spans(column).next().is_none() {
            return self.insert_span(column, span);
        }
        self.carve(column, span.bottom, span.top)?;
        self.take_span(column, |other| other.owner == GROUND && other.top == span.top)?;
        let joins = |other: &Span| other.owner == GROUND && other.surface == span.surface && other.bottom < other.top;
        let below = self.take_span(column, |other| joins(other) && other.top == span.bottom)?;
        let above = self.take_span(column, |other| joins(other) && other.bottom == span.top)?;
        span.bottom = below.map_or(span.bottom, |below| below.bottom);
        if let Some(above) = above {
            span = Span { bottom: span.bottom, ..above };
        }
        self.insert_span(column, span)
    }

    /// Takes on another level's features just as they lie there. It has none of its own.
    pub fn adopt_features(&mut self, other: &Level) -> Result<()> {
        self.level.last_id = other.last_id;
        other.features.iter().try_for_each(|(&id, placed)| self.put_down(id, placed.clone()))?;
        other.breakables.iter().try_for_each(|(&id, &breakable)| self.file_breakable(id, Some(breakable)))
    }

    pub(super) fn put_down(&mut self, id: FeatureId, placed: Placed) -> Result<()> {
        match &placed {
            Placed::HelperEdge { ends, .. } => self.touch_helper_edge(*ends)?,
            Placed::Fence { panels, .. } => panels.iter().try_for_each(|&panel| self.add_panel(panel))?,
            Placed::ExtraFloor { floor, .. } if floor.is_vehicle => self.touch_edges_served_by(id)?,
            Placed::ExtraFloor { floor, footprint } => {
                let span = span_of(id, floor, footprint);
                self.touch_ground(footprint.rect)?;
                footprint.floor_columns().try_for_each(|column| self.insert_span(column, span))?;
            }
            Placed::Area { area, footprint } => self.touch_area(area.effect, footprint.rect)?,
        }
        self.set_feature(id, Some(placed))
    }

    fn lift_off(&mut self, id: FeatureId) -> Result<()> {
        match self.level.placed(id)?.clone() {
            Placed::HelperEdge { ends, .. } => self.touch_helper_edge(ends)?,
            Placed::Fence { panels, .. } => panels.into_iter().try_for_each(|panel| self.remove_panel(panel))?,
            Placed::ExtraFloor { floor, .. } if floor.is_vehicle => self.touch_edges_served_by(id)?,
            Placed::ExtraFloor { footprint, .. } => {
                self.touch(footprint.rect)?;
                for column in footprint.floor_columns() {
                    self.take_span(column, |span| span.owner == id.0)?;
                }
            }
            Placed::Area { area, footprint } => self.touch_area(area.effect, footprint.rect)?,
        }
        self.set_feature(id, None)
    }
}

fn span_of(id: FeatureId, floor: &ExtraFloor, footprint: &Footprint) -> Span {
    Span { owner: id.0, ..Span::ground(footprint.bottom, footprint.top, Some(floor.surface)) }
}

impl Level {
    /// Works out where a feature lies.
    pub(super) fn place(&self, id: FeatureId, feature: Feature) -> Result<Placed> {
        Ok(match feature {
            Feature::HelperEdge(edge) => {
                let from = self.snap("helper edge start", edge.from)?;
                let to = self.snap("helper edge end", edge.to)?;
                self.check_conveyance(&edge, [from.cell, to.cell])?;
                Placed::HelperEdge { edge, ends: [from.cell, to.cell], moved: [from.distance, to.distance] }
            }
            Feature::Fence(fence) => {
                let (panels, moved) = fences::place(self, &fence, id.0)?;
                Placed::Fence { fence, panels, moved }
            }
            Feature::ExtraFloor(floor) => Placed::ExtraFloor { floor, footprint: Footprint::new(self, &floor.shape)? },
            Feature::Area(area) => Placed::Area { area, footprint: Footprint::new(self, &area.shape)? },
        })
    }
}
