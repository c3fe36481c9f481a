//! A body, as a resource.

use godot::prelude::*;
use wendway::{Body, BodyId, Grid, Result};

use crate::report::mistake;

/// An upright cylinder that walks, and perhaps jumps. It goes in a grid's `bodies`. Lengths are world units. The defaults
/// are a person's in metres, and a 2D grid turns those that you have not changed into pixels.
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

/// Replaces each default that is still in metres by one in pixels.
pub fn convert_to_pixels(body: &mut Gd<WendwayBody>, pixels: Body) {
    let (metres, old) = (Body::default(), body_of(body));
    let or = |own: f32, default: f32, converted: f32| if own == default { converted } else { own };
    let radius = or(old.radius, metres.radius, pixels.radius);
    let height = or(old.height, metres.height, radius * pixels.height / pixels.radius);
    let mut body = body.bind_mut();
    body.radius = radius;
    body.height = height;
    body.step_height = or(old.step_height, metres.step_height, crate::fit::step_height_of(radius, height));
    body.run_speed = or(old.run_speed, metres.run_speed, pixels.run_speed);
    body.gravity = or(old.gravity, metres.gravity, pixels.gravity);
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
