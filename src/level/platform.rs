//! The top of an extra floor, as something that moves with whoever stands on it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::footprint::Outline;
use super::{FeatureId, GROUND, Level, Node, Placed};

/// Where a platform is, in world units along the grid's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlatformPose {
    /// The middle of its top.
    pub middle: DVec3,
    pub x_axis: DVec2,
}

impl PlatformPose {
    /// In its own axes, from its middle.
    pub fn aboard(&self, place: DVec3) -> DVec2 {
        let offset = (place - self.middle).xz();
        DVec2::new(self.x_axis.dot(offset), self.x_axis.perp_dot(offset))
    }

    /// The inverse of [`aboard`](Self::aboard), on its top.
    pub fn place_of(&self, spot: DVec2) -> DVec3 {
        self.middle + self.x_axis.rotate(spot).extend(0.0).xzy()
    }

    /// Where a place goes when the platform moves on to a later pose.
    pub fn carry(&self, place: DVec3, later: &Self) -> DVec3 {
        later.place_of(self.aboard(place)) + DVec3::Y * (place.y - self.middle.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Platform {
    pub pose: PlatformPose,
    outline: Outline,
}

impl Platform {
    /// The nearest spot that is so far inside its edge, or as far as any is.
    pub fn within(&self, spot: DVec2, inset: f64) -> DVec2 {
        let reach = self.reach_within(inset);
        match self.outline {
            Outline::Box { .. } => spot.clamp(-reach, reach),
            Outline::Circle { .. } => spot.clamp_length_max(reach.x),
        }
    }

    /// How far such spots lie along its own axes.
    pub fn reach_within(&self, inset: f64) -> DVec2 {
        let half = match self.outline {
            Outline::Box { half, .. } => half,
            Outline::Circle { radius } => DVec2::splat(radius),
        };
        (half - inset).max(DVec2::ZERO)
    }

    /// How far a place is from it in plan.
    pub fn distance_to(&self, place: DVec3) -> f64 {
        let spot = self.pose.aboard(place);
        spot.distance(self.within(spot, 0.0))
    }
}

impl Level {
    /// `None` unless that is an extra floor.
    pub fn platform(&self, id: FeatureId) -> Option<Platform> {
        let Placed::ExtraFloor { footprint, .. } = self.features.get(&id)? else { return None };
        let x_axis = if let Outline::Box { x_axis, .. } = footprint.outline { x_axis } else { DVec2::X };
        let middle = footprint.center.extend(self.world_height(footprint.top)).xzy();
        Some(Platform { pose: PlatformPose { middle, x_axis }, outline: footprint.outline })
    }

    /// The extra floor that a floor is part of.
    #[inline]
    pub fn extra_floor_at(&self, floor: Node) -> Option<FeatureId> {
        let owner = self.terrain.sheet(floor.sheet() as u32).span(floor.slot()).owner;
        (owner != GROUND).then_some(FeatureId(owner))
    }

    pub fn has_extra_floors(&self) -> bool {
        self.extra_floor_count > 0
    }
}
