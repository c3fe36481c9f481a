//! Riding a lift or a ferry. The game moves the vehicle as it likes, so each step goes by where that is now.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{AgentState, Crossed, Footing, Moment, Motion, PRECISION, level};
use crate::FeatureId;
use crate::level::Platform;

/// In berths: the widest gap that it steps over, and the farthest that it walks from a helper edge's end to a vehicle.
const WIDEST_GAP: f64 = 0.5;
const LONGEST_GANGWAY: f64 = 10.0;

/// A ride on a vehicle.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub vehicle: FeatureId,
    /// Where on that it stands.
    pub seat: DVec2,
    pub has_boarded: bool,
}

impl Moment<'_> {
    /// Whether one could walk between a vehicle and an end of a helper edge.
    pub fn is_docked(&self, vehicle: &Platform, end: DVec3) -> bool {
        let step = self.body.map_or(self.cell / 2.0, |body| f64::from(body.step_height).max(self.cell / 4.0));
        let distance = vehicle.distance_to(end);
        if (vehicle.pose.middle.y - end.y).abs() > step / 2.0 || distance > LONGEST_GANGWAY * self.berth() {
            return false;
        }
        let side = vehicle.pose.place_of(vehicle.within(vehicle.pose.aboard(end), 0.0));
        let gap = |hit: crate::Hit| distance - f64::from(hit.distance) - self.berth();
        let hit = self.scout.cast_ray(self.position_of(end), self.position_of(side));
        hit.is_ok_and(|hit| hit.map_or(0.0, gap) <= WIDEST_GAP * self.berth())
    }

    /// The place on a vehicle from which one steps off toward an end.
    pub fn gangway(&self, vehicle: &Platform, end: DVec3) -> DVec3 {
        vehicle.pose.place_of(vehicle.within(vehicle.pose.aboard(end), self.berth()))
    }
}

impl Passage {
    pub fn on(vehicle: FeatureId, seat: DVec2) -> Self {
        Self { vehicle, seat, has_boarded: false }
    }

    pub(super) fn advance(&mut self, [start, end]: [DVec3; 2], now: &Moment) -> Crossed {
        let Some(vehicle) = now.grid.level.platform(self.vehicle) else { return Crossed::Over { is_there: false } };
        let is_level = |place: DVec3| now.is_level_with(place.y - now.here.y);
        let off_its_side = if is_level(vehicle.pose.middle) { vehicle.distance_to(now.here) } else { f64::MAX };
        let is_aboard = off_its_side == 0.0;
        self.has_boarded |= is_aboard;
        let is_by_the_end = is_level(end) && now.here.distance(end) < now.here.distance(start);
        if self.has_boarded && is_by_the_end && is_ashore(end, is_aboard, now) {
            return Crossed::Over { is_there: true };
        }
        let may_step_on = self.has_boarded && off_its_side <= WIDEST_GAP * now.berth();
        let (aim, floor) = if is_aboard && now.is_docked(&vehicle, end) {
            (way_off(&vehicle, end, now), vehicle.pose.middle.y)
        } else if is_aboard {
            (vehicle.pose.place_of(self.seat), vehicle.pose.middle.y)
        } else if self.has_boarded && is_by_the_end {
            (end, end.y)
        } else if may_step_on || is_level(start) && now.is_docked(&vehicle, start) {
            (now.gangway(&vehicle, now.here), start.y)
        } else {
            return Crossed::Over { is_there: false };
        };
        let climb = if now.footing == Footing::Weightless { (floor - now.here.y) / now.seconds } else { 0.0 };
        let way = Some(level(aim - now.here)).filter(|way| way.length() > PRECISION * now.cell || !is_aboard);
        let velocity = (way.unwrap_or_default() / now.seconds).clamp_length_max(now.speed).with_y(climb);
        Crossed::NotYet(Motion { velocity, overrides_gravity: false, state: AgentState::Riding })
    }
}

/// Whether it is at the end, or on ground that leads there.
fn is_ashore(end: DVec3, is_aboard: bool, now: &Moment) -> bool {
    let is_on_the_ground = || {
        let place = now.scout.nearest_point(now.position).map(|position| now.local(position));
        place.is_ok_and(|place| level(place - now.here).length() <= PRECISION * now.cell)
    };
    level(end - now.here).length() <= 2.0 * PRECISION * now.cell || !is_aboard && is_on_the_ground()
}

/// By the gangway, unless the straight way to the end leaves the vehicle by the same side.
fn way_off(vehicle: &Platform, end: DVec3, now: &Moment) -> DVec3 {
    let gangway = now.gangway(vehicle, end);
    let outward = (end - gangway).xz().normalize_or_zero();
    let aside = outward.perp_dot((now.here - gangway).xz()).abs();
    if aside <= now.berth() / 2.0 { end } else { gangway }
}
