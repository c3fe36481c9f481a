//! The records of features. Each holds what the game gave and the place that was worked out for it, as the grid may have
//! been moved or edited since.

use serde::{Deserialize, Serialize};

use super::load_height;
use crate::level::fences::{Panel, Side};
use crate::level::footprint::{Footprint, Outline};
use crate::level::{
    CellRecord, Level, Placed, SurfaceRecord, load_cell, load_surface, load_vector, save_cell, save_surface,
};
use crate::limits::{MAX_COORDINATE, MAX_FEATURE_CELLS};
use crate::save::*;
use crate::space::{Column, Dir, Rect};
use crate::{
    Area, CostFactor, Effect, ExtraFloor, Fence, FencePlace, HelperEdge, Price, Result, Seconds, Shape, check,
};

#[derive(Serialize, Deserialize)]
pub(super) enum FeatureRecord {
    HelperEdge {
        given: [[f32; 3]; 2],
        price: PriceRecord,
        two_way: bool,
        enabled: bool,
        tags: u32,
        capacity: u32,
        user_data: u64,
        ends: [CellRecord; 2],
        moved: [f32; 2],
    },
    Fence {
        given: FencePlaceRecord,
        one_way: bool,
        tags: u32,
        user_data: u64,
        panels: Vec<PanelRecord>,
        moved: f32,
    },
    ExtraFloor {
        given: ShapeRecord,
        surface: SurfaceRecord,
        user_data: u64,
        footprint: FootprintRecord,
    },
    /// A blocker has no surface.
    Area {
        given: ShapeRecord,
        surface: Option<SurfaceRecord>,
        user_data: u64,
        footprint: FootprintRecord,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) enum PriceRecord {
    Seconds(f64),
    WalkingFactor(f32),
}

#[derive(Serialize, Deserialize)]
pub(super) enum FencePlaceRecord {
    Between(CellRecord, CellRecord),
    At([f32; 3]),
    Along([f32; 3], [f32; 3]),
}

#[derive(Serialize, Deserialize)]
pub(super) enum ShapeRecord {
    Box { center: [f32; 3], size: [f32; 3], yaw: f32 },
    Cylinder { center: [f32; 3], radius: f32, height: f32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct FootprintRecord {
    corners: [[i32; 2]; 2],
    heights: [i32; 2],
    center: [f64; 2],
    outline: OutlineRecord,
}

#[derive(Serialize, Deserialize)]
enum OutlineRecord {
    Box { half: [f64; 2], x_axis: [f64; 2] },
    Circle { radius: f64 },
}

#[derive(Clone, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PanelRecord {
    column: [i32; 2],
    side: u8,
    low: i32,
    high: i32,
    only: Option<u8>,
    tags: u32,
}

impl FeatureRecord {
    pub fn of(placed: &Placed) -> Self {
        match *placed {
            Placed::HelperEdge {
                edge: HelperEdge { from, to, price, two_way, enabled, tags, capacity, user_data, .. },
                ends,
                moved,
            } => {
                let price = match price {
                    Price::Seconds(seconds) => PriceRecord::Seconds(seconds.0),
                    Price::WalkingFactor(factor) => PriceRecord::WalkingFactor(factor.0),
                };
                Self::HelperEdge {
                    given: [from.into(), to.into()],
                    price,
                    two_way,
                    enabled,
                    tags,
                    capacity,
                    user_data,
                    ends: ends.map(save_cell),
                    moved,
                }
            }
            Placed::Fence { fence: Fence { place, one_way, tags, user_data }, ref panels, moved } => {
                let given = match place {
                    FencePlace::Between(a, b) => FencePlaceRecord::Between(save_cell(a), save_cell(b)),
                    FencePlace::At(position) => FencePlaceRecord::At(position.into()),
                    FencePlace::Along(from, to) => FencePlaceRecord::Along(from.into(), to.into()),
                };
                Self::Fence {
                    given,
                    one_way,
                    tags,
                    user_data,
                    panels: panels.iter().map(PanelRecord::of).collect(),
                    moved,
                }
            }
            Placed::ExtraFloor { floor: ExtraFloor { shape, surface, user_data, .. }, footprint } => Self::ExtraFloor {
                given: ShapeRecord::of(shape),
                surface: save_surface(surface),
                user_data,
                footprint: FootprintRecord::of(footprint),
            },
            Placed::Area { area: Area { shape, effect, user_data }, footprint } => {
                let surface = if let Effect::Cover(surface) = effect { Some(save_surface(surface)) } else { None };
                Self::Area {
                    given: ShapeRecord::of(shape),
                    surface,
                    user_data,
                    footprint: FootprintRecord::of(footprint),
                }
            }
        }
    }

    pub fn load(self, id: u64, level: &Level) -> Result<Placed> {
        Ok(match self {
            Self::HelperEdge { given: [from, to], price, two_way, enabled, tags, capacity, user_data, ends, moved } => {
                let price = match price {
                    PriceRecord::Seconds(seconds) => Price::Seconds(Seconds::new(seconds)?),
                    PriceRecord::WalkingFactor(factor) => Price::WalkingFactor(CostFactor::new(factor)?),
                };
                let (from, to) = (load_vector(from)?, load_vector(to)?);
                let edge =
                    HelperEdge { two_way, enabled, tags, capacity, user_data, ..HelperEdge::one_way(from, to, price) };
                Placed::HelperEdge { edge, ends: [load_cell(ends[0])?, load_cell(ends[1])?], moved }
            }
            Self::Fence { given, one_way, tags, user_data, panels, moved } => {
                let place = match given {
                    FencePlaceRecord::Between(a, b) => FencePlace::Between(load_cell(a)?, load_cell(b)?),
                    FencePlaceRecord::At(position) => FencePlace::At(load_vector(position)?),
                    FencePlaceRecord::Along(from, to) => FencePlace::Along(load_vector(from)?, load_vector(to)?),
                };
                let panels = panels.into_iter().map(|panel| panel.load(id)).collect::<Result<_>>()?;
                Placed::Fence { fence: Fence { place, one_way, tags, user_data }, panels, moved }
            }
            Self::ExtraFloor { given, surface, user_data, footprint } => {
                let floor = ExtraFloor { surface: load_surface(surface)?, user_data, ..ExtraFloor::new(given.load()?) };
                Placed::ExtraFloor { floor, footprint: footprint.load(level)? }
            }
            Self::Area { given, surface, user_data, footprint } => {
                let effect = surface.map(load_surface).transpose()?.map_or(Effect::Block, Effect::Cover);
                Placed::Area {
                    area: Area { shape: given.load()?, effect, user_data },
                    footprint: footprint.load(level)?,
                }
            }
        })
    }
}

impl ShapeRecord {
    fn of(shape: Shape) -> Self {
        match shape {
            Shape::Box { center, size, yaw } => Self::Box { center: center.into(), size: size.into(), yaw },
            Shape::Cylinder { center, radius, height } => Self::Cylinder { center: center.into(), radius, height },
        }
    }

    fn load(self) -> Result<Shape> {
        Ok(match self {
            Self::Box { center, size, yaw } => {
                Shape::Box { center: load_vector(center)?, size: load_vector(size)?, yaw }
            }
            Self::Cylinder { center, radius, height } => {
                Shape::Cylinder { center: load_vector(center)?, radius, height }
            }
        })
    }
}

/// A fence may stand on the far side of the last column.
fn load_column(column: [i32; 2]) -> Result<Column> {
    let [x, z] =
        column.map(|coordinate| check::within("a column", coordinate, -MAX_COORDINATE - 1..=MAX_COORDINATE + 1));
    Ok(Column { x: x?, z: z? })
}

impl FootprintRecord {
    fn of(Footprint { rect, bottom, top, center, outline, .. }: Footprint) -> Self {
        let outline = match outline {
            Outline::Box { half, x_axis } => OutlineRecord::Box { half: half.into(), x_axis: x_axis.into() },
            Outline::Circle { radius } => OutlineRecord::Circle { radius },
        };
        Self {
            corners: [rect.min, rect.max].map(|column| [column.x, column.z]),
            heights: [bottom, top],
            center: center.into(),
            outline,
        }
    }

    fn load(self, level: &Level) -> Result<Footprint> {
        let rect = Rect { min: load_column(self.corners[0])?, max: load_column(self.corners[1])? };
        let (bottom, top) = (load_height(self.heights[0])?, load_height(self.heights[1])?);
        let outline = match self.outline {
            OutlineRecord::Box { half, x_axis } => Outline::Box { half: half.into(), x_axis: x_axis.into() },
            OutlineRecord::Circle { radius } => Outline::Circle { radius },
        };
        let cell_size = glam::DVec2::new(level.rules.cell_size.x, level.rules.cell_size.z);
        let footprint = Footprint {
            rect,
            bottom,
            top,
            center: self.center.into(),
            cell_size,
            outline,
            tiling: level.rules.tiling(),
        };
        // A shape at the limit overhangs into one more row and column.
        let is_sound =
            bottom <= top && rect.area() <= 2 * MAX_FEATURE_CELLS && rect.grown(1).contains(footprint.middle());
        sound(is_sound && rect.area() > 0, "a shape is inside out or too large").map(|()| footprint)
    }
}

impl PanelRecord {
    pub fn of(&Panel { side, low, high, only, tags, .. }: &Panel) -> Self {
        Self {
            column: [side.column.x, side.column.z],
            side: side.number(),
            low,
            high,
            only: only.map(|dir| dir as u8),
            tags,
        }
    }

    pub fn load(self, owner: u64) -> Result<Panel> {
        let side = Side { column: load_column(self.column)?, dir: numbered(self.side, &Side::DIRS)? };
        let only = self.only.map(|dir| numbered(dir, &Dir::ALL)).transpose()?;
        Ok(Panel { side, low: self.low, high: self.high, only, tags: self.tags, owner })
    }
}
