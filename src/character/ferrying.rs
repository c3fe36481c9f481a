//! Riding a lift or a ferry. The game moves the vehicle as it likes, so each step goes by where that is now.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{AgentState, BLOCKED_AFTER, Crossed, Footing, Moment, Motion, PRECISION, level};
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
    /// Where it steps off to, while the vehicle is at the far end.
    pub exit: Option<DVec3>,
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

    /// Where one can step off a vehicle just now: at the end of its helper edge, beside what has been put there, or if all that
    /// is taken, back at the start.
    fn quay_for(&self, vehicle: &Platform, [start, end]: [DVec3; 2]) -> Option<DVec3> {
        let is_free = |place: &DVec3| self.scout.can_stand_on(*place / self.grid.level.rules.cell_size);
        let along = level(end - vehicle.pose.middle).normalize_or_zero().cross(DVec3::Y) * self.berth();
        let berths = (1..=if is_free(&end) { 0 } else { LONGEST_GANGWAY as i32 }).flat_map(|berths| [berths, -berths]);
        let places = std::iter::once(0).chain(berths).map(|berths| end + along * f64::from(berths)).filter(is_free);
        let way_back = places.clone().next().is_none().then_some(start);
        places.chain(way_back).find(|&place| self.is_docked(vehicle, place))
    }

    /// The place on a vehicle from which one steps off toward an end.
    pub fn gangway(&self, vehicle: &Platform, end: DVec3) -> DVec3 {
        vehicle.pose.place_of(vehicle.within(vehicle.pose.aboard(end), self.berth()))
    }
}

impl Passage {
    pub fn on(vehicle: FeatureId, seat: DVec2) -> Self {
        Self { vehicle, seat, has_boarded: false, exit: None }
    }

    pub(super) fn advance(&mut self, [start, end]: [DVec3; 2], stalled: f64, now: &Moment) -> Crossed {
        let Some(vehicle) = now.grid.level.platform(self.vehicle) else { return Crossed::Over { is_there: false } };
        let is_level = |place: DVec3| now.is_level_with(place.y - now.here.y);
        let off_its_side = if is_level(vehicle.pose.middle) { vehicle.distance_to(now.here) } else { f64::MAX };
        let is_aboard = off_its_side == 0.0;
        self.has_boarded |= is_aboard;
        if is_aboard {
            let quay = now.quay_for(&vehicle, [start, end]);
            self.exit = quay.map(|quay| self.exit.unwrap_or_else(|| exit_for(&vehicle, quay, now)));
        }
        let may_step_on = self.has_boarded && off_its_side <= WIDEST_GAP * now.berth();
        let (aim, floor) = match self.exit {
            Some(exit) if !is_level(exit) => return Crossed::Over { is_there: false },
            Some(exit) if level(exit - now.here).length() <= now.berth() / 4.0 => {
                return Crossed::Over { is_there: true };
            }
            Some(_) if !is_aboard && stalled > BLOCKED_AFTER => return Crossed::Over { is_there: true },
            Some(exit) if is_aboard => (way_off(&vehicle, exit, now), vehicle.pose.middle.y),
            Some(exit) => (exit, exit.y),
            None if is_aboard => (vehicle.pose.place_of(self.seat), vehicle.pose.middle.y),
            None if may_step_on || is_level(start) && now.is_docked(&vehicle, start) => {
                (now.gangway(&vehicle, now.here), start.y)
            }
            None => return Crossed::Over { is_there: false },
        };
        let climb = if now.footing == Footing::Weightless { (floor - now.here.y) / now.seconds } else { 0.0 };
        let way = Some(level(aim - now.here)).filter(|way| way.length() > PRECISION * now.cell || !is_aboard);
        let velocity = (way.unwrap_or_default() / now.seconds).clamp_length_max(now.speed).with_y(climb);
        Crossed::NotYet(Motion { velocity, overrides_gravity: false, state: AgentState::Riding })
    }
}

/// Straight ahead of it, where the quay is wide enough, so that many get off side by side.
fn exit_for(vehicle: &Platform, end: DVec3, now: &Moment) -> DVec3 {
    let along_the_quay = level(end - now.gangway(vehicle, end)).normalize_or_zero().cross(DVec3::Y);
    let abreast = end + along_the_quay * along_the_quay.dot(now.here - end);
    let is_on_the_quay = now.scout.cast_ray(now.position_of(end), now.position_of(abreast)) == Ok(None);
    if is_on_the_quay && now.is_docked(vehicle, abreast) { abreast } else { end }
}

/// By the gangway, unless the straight way to the exit leaves the vehicle by the same side.
fn way_off(vehicle: &Platform, exit: DVec3, now: &Moment) -> DVec3 {
    let gangway = now.gangway(vehicle, exit);
    let outward = (exit - gangway).xz().normalize_or_zero();
    let aside = outward.perp_dot((now.here - gangway).xz()).abs();
    if aside <= now.berth() / 2.0 { exit } else { gangway }
}
