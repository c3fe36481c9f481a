//! Taking features from one level to another, which may have other cells or lie elsewhere.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::change::Change;
use super::feature::{Area, ExtraFloor, Feature, FeatureId, Fence, FencePlace, HelperEdge, Shape};
use super::fences::Panel;
use super::footprint::Footprint;
use super::{Level, Placed};
use crate::error::ensure;
use crate::memory::{TryGrow, try_collect};
use crate::space::{Frame, cells_of};
use crate::{Breakable, Error, Result, TagCost};

/// A copy of all that a level has but its ground.
pub(crate) struct FeatureSet {
    frame: Frame,
    cell_size: DVec3,
    last_id: u64,
    /// Extra floors come first, as the others may stand on them.
    entries: Vec<Entry>,
    pub tag_costs: Vec<TagCost>,
}

struct Entry {
    id: FeatureId,
    placed: Placed,
    /// Where it is in the world now. What the game gave may be in cells, or from before the grid was moved.
    in_world: Feature,
    breakable: Option<Breakable>,
}

impl FeatureSet {
    pub fn of(level: &Level) -> Result<Self> {
        let entry = |(&id, placed): (&FeatureId, &Placed)| Entry {
            id,
            placed: placed.clone(),
            in_world: level.in_world(placed),
            breakable: level.breakables.get(&id).copied(),
        };
        let mut entries = try_collect(level.features.iter().map(entry))?;
        entries.sort_unstable_by_key(|entry| (!matches!(entry.placed, Placed::ExtraFloor { .. }), entry.id));
        Ok(Self {
            frame: level.frame,
            cell_size: level.rules.cell_size,
            last_id: level.last_id,
            entries,
            tag_costs: try_collect(level.tag_costs.iter().copied())?,
        })
    }
}

impl Change<'_> {
    /// Gives the ids of those that found no place.
    pub fn adopt(&mut self, features: &FeatureSet) -> Result<Vec<FeatureId>> {
        let level = &self.level;
        ensure!(level.features.is_empty(), "the grid has features of its own, whose ids might clash with the other's");
        let has_the_same_cells = level.frame.transform == features.frame.transform
            && level.rules.cell_size == features.cell_size
            && level.rules.tiling() == features.frame.tiling;
        self.level.last_id = self.level.last_id.max(features.last_id);
        let mut lost = Vec::new();
        for entry in &features.entries {
            let placed = match has_the_same_cells {
                true => Ok(entry.placed.clone()),
                false => self.level.place(entry.id, turned(entry.in_world, &features.frame, &self.level.frame)),
            };
            match placed {
                Ok(placed) => {
                    self.put_down(entry.id, placed)?;
                    if entry.breakable.is_some() {
                        self.file_breakable(entry.id, entry.breakable)?;
                    }
                }
                Err(error @ Error::OutOfMemory(_)) => return Err(error),
                Err(_) => lost.try_push(entry.id)?,
            }
        }
        Ok(lost)
    }
}

impl Level {
    fn in_world(&self, placed: &Placed) -> Feature {
        match *placed {
            Placed::HelperEdge { edge, ends, .. } => {
                let [from, to] = ends.map(|end| self.frame.to_world(self.center_of(end)));
                HelperEdge { from, to, ..edge }.into()
            }
            Placed::Fence { fence, ref panels, .. } => {
                Fence { place: self.line_along(panels).unwrap_or(fence.place), ..fence }.into()
            }
            Placed::ExtraFloor { floor, ref footprint } => {
                ExtraFloor { shape: self.shape_on(footprint, floor.shape), ..floor }.into()
            }
            Placed::Area { area, ref footprint } => Area { shape: self.shape_on(footprint, area.shape), ..area }.into(),
        }
    }

    fn shape_on(&self, footprint: &Footprint, mut shape: Shape) -> Shape {
        let flat = footprint.center / footprint.cell_size;
        let height = cells_of(footprint.bottom).midpoint(cells_of(footprint.top));
        let (Shape::Box { center, .. } | Shape::Cylinder { center, .. }) = &mut shape;
        *center = self.frame.to_world(self.rules.tiling().to_grid(DVec3::new(flat.x, height, flat.y)));
        shape
    }

    /// From the start of a fence's first panel to the end of its last.
    fn line_along(&self, panels: &[Panel]) -> Option<FencePlace> {
        let (first, last) = (panels.first().filter(|_| self.rules.options.hexagons.is_none())?, panels.last()?);
        let stopped = first.only.unwrap_or(first.side.dir);
        let heading = match panels.len() {
            1 => DVec2::new(stopped.dx().into(), stopped.dz().into()).perp(),
            _ => last.side.middle() - first.side.middle(),
        };
        Some(FencePlace::Along(self.end_of(first, -heading), self.end_of(last, heading)))
    }

    /// The end of a panel that lies toward `heading`, on the floor that it parts.
    fn end_of(&self, panel: &Panel, heading: DVec2) -> Vec3 {
        let along = if panel.side.is_south() { DVec2::X } else { DVec2::Y };
        let flat = panel.side.middle() + along * 0.5_f64.copysign(along.dot(heading));
        let floors = panel.side.rect().columns().flat_map(|column| self.floors(column));
        let height = floors.map(|floor| floor.height).filter(|height| (panel.low..=panel.high).contains(height)).max();
        self.frame.to_world(DVec3::new(flat.x, cells_of(height.unwrap_or(panel.low)), flat.y))
    }
}

/// A box's yaw counts from its grid's axes, and so does the hand on which a one-way fence is open.
fn turned(mut feature: Feature, old: &Frame, new: &Frame) -> Feature {
    if let Feature::ExtraFloor(ExtraFloor { shape, .. }) | Feature::Area(Area { shape, .. }) = &mut feature
        && let Shape::Box { yaw, .. } = shape
    {
        let old_x = new.vector_to_local(old.transform.x_axis).xz();
        *yaw += libm::atan2(-old_x.y, old_x.x) as f32;
    }
    if let Feature::Fence(Fence { place: FencePlace::Along(from, to), .. }) = &mut feature
        && old.mirrors() != new.mirrors()
    {
        std::mem::swap(from, to);
    }
    feature
}
