//! The records of values that several objects hold.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{BodyId, Cell, CostFactor, Mover, MoverShape, Result, Speed, Surface, Transform, check};

pub(crate) type CellRecord = [i32; 3];

pub(crate) fn save_cell(cell: Cell) -> CellRecord {
    [cell.x, cell.y, cell.z]
}

pub(crate) fn load_cell([x, y, z]: CellRecord) -> Result<Cell> {
    Cell::new(x, y, z).checked("a cell")
}

pub(crate) fn load_vector(vector: [f32; 3]) -> Result<Vec3> {
    check::finite("a position", vector.into())
}

/// A time, length or weight that no game could have exceeded.
pub(crate) fn load_amount(amount: f64) -> Result<f64> {
    check::within("an amount", amount, 0.0..=1e30)
}

/// The three axes and the origin.
pub(crate) type TransformRecord = [[f32; 3]; 4];

pub(crate) fn save_transform(Transform { x_axis, y_axis, z_axis, origin }: Transform) -> TransformRecord {
    [x_axis, y_axis, z_axis, origin].map(Vec3::into)
}

pub(crate) fn load_transform(record: TransformRecord) -> Transform {
    let [x_axis, y_axis, z_axis, origin] = record.map(Vec3::from);
    Transform { x_axis, y_axis, z_axis, origin }
}

/// The cost factor and the tags.
pub(crate) type SurfaceRecord = (f32, u32);

pub(crate) fn save_surface(surface: Surface) -> SurfaceRecord {
    (surface.cost.0, surface.tags)
}

pub(crate) fn load_surface((cost, tags): SurfaceRecord) -> Result<Surface> {
    Ok(Surface { cost: CostFactor::new(cost)?, tags })
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MoverRecord {
    speed: f32,
    size: u32,
    barred: u32,
    keys: u32,
}

/// A record's size is this much more than the id of a mover's body.
const BODY_OFFSET: u32 = 1 << 30;

impl MoverRecord {
    pub fn of(Mover { speed, shape, barred, keys }: Mover) -> Self {
        let size = match shape {
            MoverShape::Square(size) => size,
            MoverShape::Body(id) => BODY_OFFSET + id.0,
        };
        Self { speed: speed.0, size, barred, keys }
    }

    pub fn load(self) -> Result<Mover> {
        let shape =
            self.size.checked_sub(BODY_OFFSET).map_or(MoverShape::Square(self.size), |id| MoverShape::Body(BodyId(id)));
        let mover = Mover { speed: Speed::new(self.speed)?, shape, barred: self.barred, keys: self.keys };
        mover.check().map(|()| mover)
    }
}
