//! Everything that a game has said about its world: terrain, features and the rules.

mod adoption;
mod attributes;
mod bits;
mod body;
mod breakable;
mod bulk;
mod change;
mod contour;
mod conveyance;
mod coverage;
mod edit;
mod excerpt;
mod feature;
mod fences;
mod flat_walls;
mod footprint;
mod gait;
mod ground_diff;
mod layer;
mod likeness;
mod loan;
mod mover;
mod packed;
mod packer;
mod platform;
mod records;
mod rules;
mod save;
mod sheet;
mod sight;
mod snap;
mod tag_cost;
mod terrain;
#[cfg(test)]
mod tests;
mod text;
mod touched;
mod tracing;

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::adoption::FeatureSet;
pub(crate) use self::attributes::{FloorAttributes, Marks, StepEnd, grade_of, half_degrees};
pub use self::body::{Body, BodyId, Layout};
pub(crate) use self::body::{BodyInCells, LEAST_RADIUS, SNUG};
pub use self::breakable::Breakable;
pub(crate) use self::breakable::Obstacles;
pub(crate) use self::bulk::map_rect;
pub use self::bulk::{Block, FloorMap};
pub(crate) use self::change::{Change, ChangeLog};
use self::contour::Contours;
pub(crate) use self::contour::{ABYSS, Contour, ContourKind, PROBE};
pub(crate) use self::conveyance::time_of_flight;
pub use self::conveyance::{Conveyance, Timetable};
use self::coverage::Coverage;
pub use self::edit::Edit;
pub(crate) use self::excerpt::{Excerpt, Shift};
pub use self::feature::{Area, Effect, ExtraFloor, Feature, FeatureId, Fence, FencePlace, HelperEdge, Price, Shape};
use self::fences::Fences;
pub(crate) use self::fences::{Panel, Side};
pub(crate) use self::footprint::Footprint;
pub use self::gait::Gait;
pub(crate) use self::ground_diff::{GroundCopy, TileDiff};
pub(crate) use self::layer::{Layer, Node, Slots};
pub(crate) use self::loan::{Loan, OwnedLevel};
pub(crate) use self::mover::{Class, TagsInUse};
pub use self::mover::{Mover, MoverShape};
pub(crate) use self::packed::Hillside;
pub(crate) use self::platform::{Platform, PlatformPose};
pub(crate) use self::records::{
    CellRecord, MoverRecord, SurfaceRecord, TransformRecord, load_amount, load_cell, load_surface, load_transform,
    load_vector, save_cell, save_surface, save_transform,
};
pub(crate) use self::rules::{
    CELL_COST, Cost, MAX_COST, OpenGround, Pace, ROUNDED_DOWN, RoughGround, Rules, StepCosts, round_cost,
};
pub use self::rules::{Diagonals, GridOptions};
pub(crate) use self::save::{SheetPlaceRecord, load_height};
pub(crate) use self::sheet::Sheet;
pub(crate) use self::snap::SEARCH_RADIUS;
pub use self::snap::Snap;
pub use self::tag_cost::TagCost;
pub(crate) use self::tag_cost::{Factors, TagCostTable};
pub use self::terrain::Surface;
use self::terrain::Terrain;
pub(crate) use self::terrain::{Floor, GROUND, Span};
pub use self::text::{Legend, decode_text};
pub(crate) use self::touched::{Depth, Touched};
pub(crate) use self::tracing::Tracing;
use crate::checksum::{Checksum, SetSum};
use crate::limits::{MAX_COST_FACTOR, MIN_COST_FACTOR};
use crate::memory::{TryRoom, map_bytes, probe_batch};
use crate::space::{Column, Frame, Height, Rect, Tile, Transform, cells_of, floor};
use crate::{Cell, CostFactor, Error, Result, check};

/// A feature as it was given, with the place on the grid that was worked out for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placed {
    HelperEdge { edge: HelperEdge, ends: [Cell; 2], moved: [f32; 2] },
    Fence { fence: Fence, panels: Vec<Panel>, moved: f32 },
    ExtraFloor { floor: ExtraFloor, footprint: Footprint },
    Area { area: Area, footprint: Footprint },
}

impl Placed {
    pub fn feature(&self) -> Feature {
        match *self {
            Placed::HelperEdge { edge, .. } => edge.into(),
            Placed::Fence { fence, .. } => fence.into(),
            Placed::ExtraFloor { floor, .. } => floor.into(),
            Placed::Area { area, .. } => area.into(),
        }
    }

    /// Fences and extra floors need add little: their panels and spans are summed where they are stored.
    pub(super) fn checksum(&self) -> Checksum {
        let sum = Checksum::default().word(self.feature().user_data());
        match self {
            Placed::HelperEdge { edge, ends: [from, to], .. } => {
                let price = match edge.price {
                    Price::Seconds(seconds) => seconds.0,
                    Price::WalkingFactor(factor) => -f64::from(factor.0),
                };
                let ends = [from.x, from.y, from.z, to.x, to.y, to.z, edge.two_way.into(), edge.enabled.into()];
                edge.conveyance.checksum(sum.ints(ends).floats([price]).word(edge.tags).word(edge.capacity))
            }
            Placed::Area { area, footprint } => match area.effect {
                Effect::Block => sum.set([footprint.checksum()]),
                Effect::Cover(cover) => sum.set([footprint.checksum()]).floats([cover.cost.0]).word(cover.tags),
            },
            Placed::ExtraFloor { floor, footprint } if floor.is_vehicle => sum.set([footprint.checksum()]),
            Placed::Fence { .. } | Placed::ExtraFloor { .. } => sum,
        }
    }
}

/// The ids of the features that touch each place, in rising order, each with a note that spares looking it up.
pub(super) struct Directory<Place, Note>(FxHashMap<Place, SmallVec<[(FeatureId, Note); 2]>>);

impl<Place: Copy + Eq + std::hash::Hash, Note> Directory<Place, Note> {
    pub fn at(&self, place: Place) -> &[(FeatureId, Note)] {
        self.0.get(&place).map_or(&[], |entries| entries)
    }

    /// With no note, takes it off the list.
    pub fn set(&mut self, place: Place, id: FeatureId, note: Option<Note>) {
        let entries = self.0.entry(place).or_default();
        match (entries.binary_search_by_key(&id, |entry| entry.0), note) {
            (Err(index), Some(note)) => entries.insert(index, (id, note)),
            (Ok(index), None) => drop(entries.remove(index)),
            _ => {}
        }
        if entries.is_empty() {
            self.0.remove(&place);
        }
    }
}

pub(crate) struct Level {
    pub rules: Rules,
    pub frame: Frame,
    pub terrain: Terrain,
    pub fences: Fences,
    pub contours: Contours,
    /// Its bodies, in order of id.
    pub bodies: Vec<BodyInCells>,
    /// Whether it is one row of columns, whose north and south sides nobody minds.
    pub is_side_view: bool,
    /// If so, no mover is a square of cells. The plain class then has floors but no steps, and a bake makes no fences.
    pub is_for_bodies: bool,
    pub features: BTreeMap<FeatureId, Placed>,
    pub tag_costs: Vec<TagCost>,
    /// Only of blockers and fences.
    pub breakables: BTreeMap<FeatureId, Breakable>,
    /// The least and the greatest cell that has ever been part of the level.
    pub bounds: Option<[Cell; 2]>,
    pub(super) last_id: u64,
    pub coverage: Coverage,
    /// Whether a region has ever been cleared or loaded.
    pub is_streamed: bool,
    pub(super) areas: Directory<Tile, Rect>,
    pub(super) helper_ends: Directory<Column, ()>,
    pub(super) feature_sum: SetSum,
    /// Without the vehicles.
    pub(super) extra_floor_count: usize,
}

impl Level {
    pub fn new(options: GridOptions) -> Result<Self> {
        let rules = Rules::new(options)?;
        Ok(Self {
            rules,
            frame: Frame::new(Transform::at(options.origin), rules.cell_size)?.tiled(rules.tiling()),
            terrain: Terrain::default(),
            fences: Fences::default(),
            contours: Contours::default(),
            bodies: Vec::new(),
            is_side_view: false,
            is_for_bodies: false,
            features: BTreeMap::new(),
            tag_costs: Vec::new(),
            breakables: BTreeMap::new(),
            bounds: None,
            last_id: 0,
            areas: Directory(FxHashMap::default()),
            helper_ends: Directory(FxHashMap::default()),
            coverage: Coverage::default(),
            is_streamed: false,
            feature_sum: SetSum::default(),
            extra_floor_count: 0,
        })
    }

    /// One with the same options, place, bodies and tag costs, and nothing in it.
    pub fn bare(&self) -> Result<Self> {
        let mut bare = Self::new(self.rules.options)?;
        bare.frame = self.frame;
        bare.is_for_bodies = self.is_for_bodies;
        bare.is_side_view = self.is_side_view;
        bare.bodies = self.bodies.clone();
        bare.tag_costs = self.tag_costs.clone();
        Ok(bare)
    }

    /// Comes before a feature is filed.
    pub(super) fn make_room_for(&mut self, placed: &Placed) -> Result<()> {
        probe_batch(self.features.len(), 4 * size_of::<Placed>())?;
        match placed {
            // Looking up a place takes room too.
            Placed::HelperEdge { .. } => self.helper_ends.0.make_room(3),
            Placed::Area { footprint, .. } => {
                let tiles = footprint.rect.tile_count();
                (0..tiles).try_for_each(|tile| probe_batch(tile, 256))?;
                self.areas.0.make_room(tiles + 1)
            }
            Placed::Fence { .. } | Placed::ExtraFloor { .. } => Ok(()),
        }
    }

    /// A world position in grid space, refused unless it lies within the coordinate limits.
    #[inline]
    pub fn point(&self, name: &str, position: Vec3) -> Result<DVec3> {
        let point = self.frame.to_grid(check::finite(name, position)?);
        Self::cell_of(name, point).map(|_| point)
    }

    #[inline]
    pub fn cell_of(name: &str, point: DVec3) -> Result<Cell> {
        Cell::new(floor(point.x), floor(point.y), floor(point.z)).checked(name)
    }

    pub fn floors(&self, column: Column) -> impl Iterator<Item = Floor> + '_ {
        self.terrain.floors(column, self.rules.headroom)
    }

    pub fn floor_in(&self, cell: Cell) -> Option<Floor> {
        self.floors(cell.column()).find(|floor| cell.column().cell_at(floor.height) == cell)
    }

    /// The middle of a cell's floor in grid space; the middle of its bottom if it has none.
    pub fn center_of(&self, cell: Cell) -> DVec3 {
        let y = self.floor_in(cell).map_or(cell.y.into(), |floor| cells_of(floor.height));
        DVec3::new(f64::from(cell.x) + 0.5, y, f64::from(cell.z) + 0.5)
    }

    pub fn require_floor(&self, what: &'static str, cell: Cell) -> Result<Floor> {
        self.floor_in(cell)
            .ok_or_else(|| Error::OffGrid(self.unplaced(what, self.frame.to_world(self.center_of(cell)))))
    }

    pub fn placed(&self, id: FeatureId) -> Result<&Placed> {
        self.features.get(&id).ok_or(Error::UnknownId { kind: "feature", id: id.0 })
    }

    /// The areas that reach into `rect`, oldest first, which is the order in which their factors multiply.
    pub fn areas_in(&self, tile: Tile, rect: Rect) -> impl Iterator<Item = (FeatureId, Effect, &Footprint)> {
        let near = self.areas.at(tile).iter().filter(move |(_, own)| own.clipped(rect).area() > 0);
        near.filter_map(|(id, _)| match &self.features[id] {
            Placed::Area { area, footprint } => Some((*id, area.effect, footprint)),
            _ => None,
        })
    }

    /// A floor's surface with these areas on it, or `None` if one blocks a mover that needs this headroom.
    #[inline]
    pub fn covered<'a>(
        &self,
        column: Column,
        floor: &Floor,
        areas: impl IntoIterator<Item = (FeatureId, Effect, &'a Footprint)>,
        headroom: Height,
    ) -> Option<Surface> {
        let mut surface = floor.surface;
        let headroom = |effect: &Effect| if matches!(effect, Effect::Block) { headroom } else { self.rules.headroom };
        for (_, effect, _) in
            areas.into_iter().filter(|(_, effect, area)| area.covers(column, floor.height, headroom(effect)))
        {
            let Effect::Cover(cover) = effect else { return None };
            surface.cost = CostFactor((surface.cost.0 * cover.cost.0).clamp(MIN_COST_FACTOR, MAX_COST_FACTOR));
            surface.tags |= cover.tags;
        }
        Some(surface)
    }

    pub fn has_helper_edges(&self) -> bool {
        !self.helper_ends.0.is_empty()
    }

    /// A helper edge and the cells of its ends.
    pub fn helper_edge(&self, id: FeatureId) -> Option<(&HelperEdge, [Cell; 2])> {
        match self.features.get(&id)? {
            Placed::HelperEdge { edge, ends, .. } => Some((edge, *ends)),
            _ => None,
        }
    }

    /// The helper edges with an end in `column`.
    pub fn helper_edges_at(&self, column: Column) -> impl Iterator<Item = (FeatureId, &HelperEdge, [Cell; 2])> {
        let with_id = |&(id, ())| self.helper_edge(id).map(|(edge, ends)| (id, edge, ends));
        self.helper_ends.at(column).iter().filter_map(with_id)
    }

    pub fn checksum(&self) -> Checksum {
        let (mut sum, floor_attributes) = (self.checksum_of_cells(), self.terrain.sums()[1]);
        if floor_attributes != 0 || !self.contours.is_empty() {
            sum = sum.word(floor_attributes).word(self.contours.checksum().finish());
        }
        if self.is_streamed { sum.word(self.coverage.checksum().finish()) } else { sum }
    }

    /// Leaves out what is finer than a cell, so that a system's save still fits a level that a later version has baked.
    pub fn checksum_of_cells(&self) -> Checksum {
        let Transform { x_axis, y_axis, z_axis, origin } = self.frame.transform;
        let sum = [x_axis, y_axis, z_axis, origin]
            .into_iter()
            .fold(self.rules.checksum(), Checksum::vector)
            .word(Checksum::default().word(self.terrain.sums()[0]).finish())
            .word(self.fences.checksum().finish())
            .word(self.feature_sum)
            .word(self.last_id);
        let sum = self
            .breakables
            .iter()
            .fold(sum, |sum, (id, breakable)| sum.word(id.0).floats([breakable.seconds.0]).word(breakable.spared_by));
        self.tag_costs.iter().fold(self.checksum_bodies(sum), |sum, cost| {
            sum.word(cost.keys).word(cost.ground).floats([cost.factor.0, cost.dislike])
        })
    }

    pub fn bytes(&self) -> usize {
        let directories = map_bytes(&self.areas.0) + map_bytes(&self.helper_ends.0);
        self.terrain.bytes()
            + self.fences.bytes()
            + self.contours.bytes()
            + self.coverage.bytes()
            + directories
            + self.features.len() * size_of::<Placed>()
    }
}
