//! A weightless body on a floor that moves. No physics carries it along, so the motor does.

use glam::DVec3;

use super::{Crossing, Footing, Moment};
use crate::FeatureId;
use crate::level::PlatformPose;

#[derive(Clone, Copy)]
pub(super) struct Foothold {
    pub floor: FeatureId,
    pub pose: PlatformPose,
    /// Where the body's last move was to end, with the floor in that pose.
    pub place: DVec3,
}

impl Foothold {
    /// `before` is the floor that it stood on. The cells under a moving floor lag behind its true edge, and run ahead of it.
    pub fn after(stride: DVec3, crossing: Option<&Crossing>, before: Option<FeatureId>, now: &Moment) -> Option<Self> {
        let (level, place) = (&now.grid.level, now.here + stride);
        let on = |floor, overhang| {
            let platform = level.platform(floor)?;
            let is_level = now.is_level_with(2.0 * (platform.pose.middle.y - place.y));
            (is_level && platform.distance_to(place) <= overhang).then_some(Self { floor, pose: platform.pose, place })
        };
        match crossing {
            _ if now.footing != Footing::Weightless => None,
            Some(crossing) => on(crossing.passage?.vehicle, 0.0),
            None if !level.has_extra_floors() => None,
            None => match now.scout.floor_under(now.position_of(place)) {
                Some(node) => on(level.extra_floor_at(node)?, now.cell),
                None => on(before?, now.cell),
            },
        }
    }

    /// Takes the body to where its floor has gone, unless the game has done so.
    pub fn carry(&self, now: &mut Moment) {
        let Some(platform) = now.grid.level.platform(self.floor) else { return };
        let carried = self.pose.carry(self.place, &platform.pose);
        let from_its_place = now.here.distance(self.place);
        if from_its_place < now.here.distance(carried) && from_its_place <= now.leeway {
            now.carried = carried - self.place;
            now.here += now.carried;
            now.position = now.position_of(now.here);
        }
    }
}
