//! The stretches that a follower walks.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Ending, Follower};
use crate::character::{BLOCKED_AFTER, Course, Crossing, Errand, Moment, Motion, PRECISION, Passage, level};
use crate::links::{Flight, Trajectory};
use crate::space::Segment;
use crate::{AgentState, Footing, Gait};

/// A body that is within this share of a cell of its line has moved as it was told.
const ON_THE_LINE: f64 = 0.001;

impl Follower {
    pub(super) fn walk(&mut self, now: &Moment) -> Motion {
        if self.motor.options.is_stopped || self.route.points().is_empty() || self.rests(now) {
            return Motion::still(self.state());
        }
        let speed = f64::from(self.motor.options.mover.speed.get() / now.scout.time_factor_at(now.position));
        let reach = self.motor.pace(speed, self.distance_left(now), now) * now.seconds;
        match self.aim_at_missed_corner(reach, now).or_else(|| self.aim_along_route(reach, now)) {
            Some(aim) => self.motor.stride(aim, now),
            None => self.begin_crossing(now),
        }
    }

    fn begin_crossing(&mut self, now: &Moment) -> Motion {
        let [from, to] = [self.next - 1, self.next].map(|index| self.route.points()[index]);
        let ride = Trajectory::Flight(Flight::straight((to.seconds.0 - from.seconds.0) as f32));
        let trajectory = now.scout.trajectory_between(&from, &to).or((to.gait == Gait::Ride).then_some(ride));
        self.basis.take_if(|_| trajectory.is_none());
        let needs_footing = |trajectory| matches!(trajectory, Trajectory::Flight(flight) if flight.gravity > 0.0);
        let trajectory = trajectory.filter(|&it| now.footing != Footing::Airborne || !needs_footing(it));
        let Some((link, trajectory)) = to.link().zip(trajectory) else { return Motion::still(AgentState::Moving) };
        let (ends, vehicle) = ([from, to].map(|point| now.local(point.position)), now.grid.vehicle_of(link));
        let is_away = |id| now.grid.level.platform(id).is_none_or(|vehicle| !now.is_docked(&vehicle, ends[0]));
        if vehicle.is_some_and(is_away) {
            return Motion::still(AgentState::Queueing);
        }
        let passage = vehicle.map(|vehicle| Passage::on(vehicle, DVec2::ZERO));
        self.motor.begin(Crossing::new(Course { link, ends, trajectory, passage }, now));
        self.cross(now).unwrap_or(Motion::still(AgentState::Moving))
    }

    /// A step past a corner goes through its tip. Where the game slides the body along what it meets, a sharp tip turns it
    /// down the near side. Then this gives the level move to the last corner that it has a clear way to.
    fn aim_at_missed_corner(&self, reach: f64, now: &Moment) -> Option<DVec3> {
        let points = self.route.points();
        let offset_to = |index: usize| level(now.offset_to(&points[index]));
        let is_close_behind =
            |&index: &usize| points[index + 1].gait == Gait::Walk && offset_to(index).length() <= reach + now.leeway;
        let mut behind = (0..self.next).rev().take_while(is_close_behind).peekable();
        let stretch = Segment(offset_to(*behind.peek()?).xz(), offset_to(self.next).xz());
        let is_on_the_stretch = stretch.nearest_to(DVec2::ZERO).length() <= ON_THE_LINE * now.cell;
        let is_clear = |&index: &usize| now.scout.cast_ray(now.position, points[index].position) == Ok(None);
        if is_on_the_stretch || self.motor.stalled > BLOCKED_AFTER || is_clear(&self.next) {
            return None;
        }
        let way = offset_to(behind.find(is_clear)?);
        (way.length() > ON_THE_LINE * now.cell).then(|| way.clamp_length_max(reach))
    }

    /// Passes the points that are within `reach`, and gives the level move that goes as far along the route. What is left of
    /// the step after a corner is spent beyond it, so that the body stays on the line. `None` if a leap or a ride is next.
    fn aim_along_route(&mut self, mut reach: f64, now: &Moment) -> Option<DVec3> {
        let mut aim = DVec3::ZERO;
        while !self.is_before_a_crossing() {
            let offset = now.offset_to(&self.route.points()[self.next]);
            let way = level(offset) - aim;
            let is_within_reach = !self.must_stop_at_next() && way.length() <= reach;
            // A corner that is still ahead is not cut, however near it is.
            let is_ahead = is_within_reach && way.dot(self.heading(now)) > 0.0;
            let is_met = aim == DVec3::ZERO && !is_ahead && self.has_met(level(offset), now);
            let can_pass = is_met || is_within_reach;
            if !can_pass || self.is_next_the_last() {
                return Some(aim + way.clamp_length_max(reach));
            }
            if self.is_on_the_wrong_storey(offset.y, now) {
                // With no basis, it finds a new route.
                self.basis = None;
                return Some(aim);
            }
            if !is_met {
                reach -= way.length();
                aim = level(offset);
            }
            self.pass_point();
        }
        None
    }

    fn is_before_a_crossing(&self) -> bool {
        self.route.points()[self.next].gait != Gait::Walk && !self.has_crossed
    }

    fn is_next_the_last(&self) -> bool {
        self.next + 1 == self.route.points().len()
    }

    /// Whether the walk ends at its next point, which it therefore has to meet exactly.
    fn must_stop_at_next(&self) -> bool {
        self.route.points().get(self.next + 1).is_none_or(|after| after.gait != Gait::Walk)
    }

    /// Whether it stands under or over its next point, which is `rise` above it, and not by it.
    fn is_on_the_wrong_storey(&self, rise: f64, now: &Moment) -> bool {
        self.next > 0 && !now.is_level_with(rise / 2.0) && now.footing != Footing::Airborne
    }

    /// Along the stretch that leads to its next point.
    fn heading(&self, now: &Moment) -> DVec3 {
        let points = self.route.points();
        now.local(points[self.next].position) - now.local(points[self.next.saturating_sub(1)].position)
    }

    /// Whether it is at its next point, has run past it, or is held just short of it.
    fn has_met(&self, offset: DVec3, now: &Moment) -> bool {
        let is_past = offset.dot(self.heading(now)) < 0.0 && offset.length() <= now.cell;
        offset.length() <= PRECISION * now.cell
            || is_past
            || self.motor.stalled > BLOCKED_AFTER && offset.length() <= now.leeway
    }

    fn rests(&mut self, now: &Moment) -> bool {
        let ahead = &self.route.points()[self.next..];
        let is_all_walked = ahead.iter().skip(usize::from(self.has_crossed)).all(|point| point.gait == Gait::Walk);
        let slack = if self.motor.stalled > BLOCKED_AFTER || self.is_resting { now.cell } else { PRECISION * now.cell };
        // It goes right up to the frontier, or the game might never load more.
        let stop_distance = if self.ending == Ending::AtTheFrontier { 0.0 } else { self.motor.options.stop_distance };
        let distance_left = self.distance_left(now);
        let is_in_sight = is_all_walked && self.is_next_the_last() && self.ending == Ending::AtTheDestination;
        let touches = self.motor.touches(is_in_sight.then_some(distance_left), now);
        let is_there = (touches || is_all_walked && distance_left <= f64::from(stop_distance) + slack)
            && (self.is_resting || now.footing != Footing::Airborne);
        if is_there && self.ending == Ending::AtTheDestination && now.footing != Footing::Airborne {
            self.motor.arrive();
        }
        // One that has been put elsewhere arrives anew.
        if distance_left > f64::from(stop_distance) + 2.0 * now.leeway && !is_there && self.motor.errand == Errand::Over
        {
            self.motor.send(false);
        }
        self.is_resting = is_there;
        is_there
    }
}
