//! A body, as a resource.

use godot::prelude::*;
use wendway::{Body, BodyId, Grid, Result};

use crate::report::mistake;

/// An upright cylinder that walks, and perhaps jumps. It goes in a grid's `bodies`. Lengths are world units, so pixels in
/// 2D; the defaults are a person's in metres.
#[derive(GodotClass)]
#[class(init, tool, base=Resource)]
pub struct WendwayBody {
    /// Its middle keeps this far from walls and drops.
    #[export]
    #[init(val = Body::default().radius)]
    radius: f32,
    /// The free height that it needs.
    #[export]
    #[init(val = Body::default().height)]
    height: f32,
    /// The tallest step that it walks up or down.
    #[export]
    #[init(val = Body::default().step_height)]
    step_height: f32,
    /// The steepest ground that it walks on, in degrees.
    #[export(range = (0.0, 85.0))]
    #[init(val = Body::default().max_slope)]
    max_slope: f32,
    /// How high its feet get in a full jump, or 0 if it cannot jump.
    #[export]
    jump_height: f32,
    /// The longest safe drop, from floor to floor, or 0 if it never leaps down.
    #[export]
    drop_height: f32,
    /// Its greatest speed over the ground in a leap.
    #[export]
    #[init(val = Body::default().run_speed)]
    run_speed: f32,
    /// How quickly it gathers speed in a fall.
    #[export]
    #[init(val = Body::default().gravity)]
    gravity: f32,
    /// Its speed on a ladder, or 0 if it cannot climb.
    #[export]
    climb_speed: f32,
    /// Whether it can let itself fall through a one-way platform, by no more than `drop_height`.
    #[export]
    drops_through: bool,
}

pub fn resource_of(body: Body) -> Gd<WendwayBody> {
    let Body {
        radius,
        height,
        step_height,
        max_slope,
        jump_height,
        drop_height,
        run_speed,
        gravity,
        climb_speed,
        drops_through,
    } = body;
    Gd::from_object(WendwayBody {
        radius,
        height,
        step_height,
        max_slope,
        jump_height,
        drop_height,
        run_speed,
        gravity,
        climb_speed,
        drops_through,
    })
}

/// One whose steps suit its size.
pub fn walker(radius: f32, height: f32) -> Body {
    Body { step_height: 0.6 * radius, ..Body::new(radius, height) }
}

pub fn body_of(body: &Gd<WendwayBody>) -> Body {
    let body = body.bind();
    Body {
        radius: body.radius,
        height: body.height,
        step_height: body.step_height,
        max_slope: body.max_slope,
        jump_height: body.jump_height,
        drop_height: body.drop_height,
        run_speed: body.run_speed,
        gravity: body.gravity,
        climb_speed: body.climb_speed,
        drops_through: body.drops_through,
    }
}

pub fn body_on(grid: &Grid, body: &Gd<WendwayBody>) -> Result<BodyId> {
    match grid.bodies().position(|own| own == body_of(body)) {
        Some(index) => Ok(BodyId(index as u32 + 1)),
        None => mistake("the mover's body is not among those that its grid was baked for"),
    }
}
