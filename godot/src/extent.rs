//! The resource that gives a goal a size and a reach.

use godot::prelude::*;
use wendway::{Extent, ExtentShape, FeatureId, Result};

use crate::report::mistake;

/// The size of a target, a destination or the place of an order, and how near it agents come. They take the nearest free
/// place round it, and the rest wait behind.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WendwayExtent {
    /// The ground that it takes up.
    #[export(enum = (Point, Disc, Box, Blocker))]
    shape: i32,
    /// An agent has arrived when its edge is this near the shape, or within its stop distance.
    #[export]
    reach: f32,
    /// Of a disc.
    #[export]
    radius: f32,
    /// A box's full size along the grid's x and z, or x and y in 2D, before it is turned.
    #[export]
    size: Vector2,
    /// Radians by which a box is turned: a node's `rotation.y` in 3D, and the negative of its `rotation` in 2D.
    #[export]
    yaw: f32,
    /// The id of a blocker.
    #[var]
    blocker: i64,
}

#[godot_api]
impl WendwayExtent {
    /// It takes up no ground.
    #[constant]
    const POINT: i32 = 0;
    /// A circle with a `radius`.
    #[constant]
    const DISC: i32 = 1;
    /// A rectangle with a `size` and a `yaw`.
    #[constant]
    const BOX: i32 = 2;
    /// That of a `blocker`, wherever it is moved. Once it is gone, the goal is a point again.
    #[constant]
    const BLOCKER: i32 = 3;
}

/// Null is a plain point.
pub fn extent_of(resource: &Option<Gd<WendwayExtent>>) -> Result<Extent> {
    let Some(extent) = resource.as_ref().map(Gd::bind) else { return Ok(Extent::default()) };
    let shape = match extent.shape {
        WendwayExtent::POINT => ExtentShape::Point,
        WendwayExtent::DISC => ExtentShape::Disc { radius: extent.radius },
        WendwayExtent::BOX => ExtentShape::Box { width: extent.size.x, depth: extent.size.y, yaw: extent.yaw },
        WendwayExtent::BLOCKER => ExtentShape::Blocker(FeatureId(extent.blocker as u64)),
        other => return mistake(format!("an extent's shape is {other}, but must be from 0 to 3")),
    };
    Ok(Extent { shape, reach: extent.reach })
}

/// For a property, which is read again after its blocker has gone. The goal is then a point.
pub fn lasting_extent_of(resource: &Option<Gd<WendwayExtent>>, grid: &wendway::Grid) -> Result<Extent> {
    extent_of(resource).map(|extent| match extent.shape {
        ExtentShape::Blocker(id) if grid.feature(id).is_err() => Extent { shape: ExtentShape::Point, ..extent },
        _ => extent,
    })
}

pub fn extents_of(resources: &AnyArray) -> Result<Vec<Extent>> {
    let read = |(index, item): (usize, Variant)| match item.try_to() {
        Ok(resource) => extent_of(&resource),
        Err(_) => mistake(format!("extents[{index}] is {item}, but must be a WendwayExtent or null")),
    };
    resources.iter_shared().enumerate().map(read).collect()
}
