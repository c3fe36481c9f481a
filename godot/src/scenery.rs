//! Colliders on their way into scenery.

use wendway::{Collider, CostFactor, Geometry, Result, Role, Scenery, Surface, Transform};

use crate::prelude::*;

/// What a collider is, apart from its shape and its place.
#[derive(Clone, Copy)]
pub struct Purpose {
    pub role: Role,
    pub surface: Option<Surface>,
}

impl Purpose {
    pub const SOLID: Self = Self { role: Role::Solid, surface: Some(Surface::PLAIN) };

    /// Nobody walks on a top whose cost is 0.
    pub fn new(role: i32, cost: f32, tags: u32) -> Result<Self> {
        let role = [Role::Solid, Role::Floor, Role::OneWay, Role::Ladder].get(role as usize).copied();
        let cost = (cost != 0.0).then(|| CostFactor::new(cost)).transpose()?;
        Ok(Self {
            role: role.map_or_else(|| mistake("role must be from 0 to 3"), Ok)?,
            surface: cost.map(|cost| Surface { cost, tags }),
        })
    }

    pub fn ground(cost: f32) -> Result<Self> {
        Self::new(0, cost, 0).map(|solid| Self { role: Role::Floor, ..solid })
    }

    pub fn add(self, scenery: &mut Scenery, geometry: Geometry, transform: Transform) -> Result<()> {
        scenery.add(Collider { transform, role: self.role, surface: self.surface, geometry })
    }
}

/// One bad shape in a scene is no reason to have no level.
pub fn leave_out_if_bad(owner: &Node, added: Result<()>) {
    if let Err(error) = added {
        godot_warn!("{}: a shape is left out of the bake: {error}", owner.get_name());
    }
}
