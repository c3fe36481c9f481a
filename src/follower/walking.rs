//! The stretches that a follower walks.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Ending, Follower, FollowerEvents, Footing, Moment, Motion, level};
use crate::space::Segment;
use crate::{AgentState, Gait};

/// A place to leap from, or to stop at, is met to this share of a cell.
const PRECISION: f64 = 0.05;
/// A body that is within this share of a cell of its line has moved as it was told.
const ON_THE_LINE: f64 = 0.001;

/// While it is held up it goes through a round of so many seconds, in which it hops if it is before a step, and steps aside.
const ROUND: f64 = 0.5;
const HOP: Range<f64> = 0.06..0.12;
const SIDESTEP: Range<f64> = 0.15..0.22;

impl Follower {
    /// After so many seconds without headway it is blocked.
    pub(super) const BLOCKED_AFTER: f64 = 0.2;

    pub(super) fn walk(&mut self, now: &Moment) -> Motion {
        if self.route.points().is_empty() || self.rests(now) {
            return Motion::still(self.state());
        }
        let speed = f64::from(self.options.mover.speed.get() / now.scout.time_factor_at(now.position));
        let reach = speed * now.seconds;
        match self.aim_at_missed_corner(reach, now).or_else(|| self.aim_along_route(reach, now)) {
            Some(aim) => self.stride(self.sidestep(aim, now).unwrap_or(aim), now),
            None => self.begin_crossing(now),
        }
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
        if is_on_the_stretch || self.stalled > Self::BLOCKED_AFTER || is_clear(&self.next) {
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

    /// A physics engine may catch a body on a seam in flat ground, which it gets over from another side.
    fn sidestep(&self, aim: DVec3, now: &Moment) -> Option<DVec3> {
        let hand = if self.stalled % (2.0 * ROUND) < ROUND { 0.5 } else { -0.5 };
        let is_free = |aside: &DVec3| {
            let end = now.position + now.to_world(aside.normalize_or_zero() * now.leeway);
            now.scout.cast_ray(now.position, end) == Ok(None)
        };
        let sides = [hand, -hand].map(|hand| aim.cross(DVec3::Y) * hand);
        sides.into_iter().filter(|_| SIDESTEP.contains(&(self.stalled % ROUND))).find(is_free)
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
            || self.stalled > Self::BLOCKED_AFTER && offset.length() <= now.leeway
    }

    fn rests(&mut self, now: &Moment) -> bool {
        let ahead = &self.route.points()[self.next..];
        let is_all_walked = ahead.iter().skip(usize::from(self.has_crossed)).all(|point| point.gait == Gait::Walk);
        let slack = if self.stalled > Self::BLOCKED_AFTER || self.is_resting { now.cell } else { PRECISION * now.cell };
        // It goes right up to the frontier, or the game might never load more.
        let stop_distance = if self.ending == Ending::AtTheFrontier { 0.0 } else { self.options.stop_distance };
        let is_there = is_all_walked
            && self.distance_left(now) <= f64::from(stop_distance) + slack
            && (self.is_resting || now.footing != Footing::Airborne);
        if is_there && !self.is_resting && self.ending == Ending::AtTheDestination {
            self.events |= FollowerEvents::ARRIVED;
        }
        self.is_resting = is_there;
        is_there
    }

    fn stride(&self, aim: DVec3, now: &Moment) -> Motion {
        let state = if self.stalled > Self::BLOCKED_AFTER { AgentState::Blocked } else { AgentState::Moving };
        let mut motion = Motion { velocity: aim / now.seconds, overrides_gravity: false, state };
        match (now.footing, now.body) {
            (Footing::Weightless, _) => {
                let ground = now.ground_after(aim);
                motion.velocity.y = ground.map_or(0.0, |ground| (now.local(ground).y - now.here.y) / now.seconds);
            }
            // Few character controllers climb a step by themselves.
            (Footing::Grounded, Some(body)) if HOP.contains(&(self.stalled % ROUND)) => {
                let ahead = now.position + now.to_world(aim.normalize_or_zero() * now.leeway);
                let rise = now.scout.ground_point(ahead).map_or(0.0, |ground| now.local(ground).y - now.here.y);
                if rise > 0.0 {
                    let height = rise.min(body.step_height.into()) + now.cell / 2.0;
                    motion.velocity.y = (2.0 * f64::from(body.gravity) * height).sqrt();
                    motion.overrides_gravity = true;
                }
            }
            _ => {}
        }
        motion
    }
}
