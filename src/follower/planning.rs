//! When a follower needs a new route, and finding it.

use glam::{DVec3, Vec3};

use super::{Basis, Ending, Follower};
use crate::character::{BLOCKED_AFTER, Errand, Moment, level};
use crate::grid::if_any;
use crate::space::Column;
use crate::{AgentState, Ends, FollowerEvents, Footing, Gait, Result, RouteQuery, RouteStyle};

/// A route that still stands after an edit is kept for so many seconds, before a quicker one is looked for.
const KEPT_AFTER_AN_EDIT: f64 = 1.0;

/// After so many seconds in the air, it may have come down anywhere.
const LONGEST_STUMBLE: f64 = 0.5;
/// A physics engine may wedge a body that is pressed against a bare triangle, so it keeps this share of its radius off.
const WALL_MARGIN: f32 = 0.1;

impl Follower {
    pub(super) fn keep_a_route(&mut self, now: &Moment) -> Result<()> {
        if self.motor.crossing.is_some() {
            return Ok(());
        }
        let Some(destination) = self.destination else {
            self.basis = None;
            self.lookahead.stop();
            self.ending = Ending::Short;
            self.drop_route();
            return Ok(());
        };
        let is_in_the_air = now.footing == Footing::Airborne && !self.route.points().is_empty();
        if is_in_the_air {
            return Ok(());
        }
        if !self.is_route_good(destination, now)? && self.look_ahead(destination, now).is_done() {
            // Another route is neither headway nor a setback.
            let behind = (self.distance_left(now) - self.least_left).min(now.cell);
            self.find_route(destination, now)?;
            self.least_left = self.distance_left(now) - behind;
        }
        if self.basis.is_some() && self.ending == Ending::Short {
            self.motor.refuse(self.is_resting);
        }
        Ok(())
    }

    fn is_route_good(&mut self, destination: Vec3, now: &Moment) -> Result<bool> {
        let Some(basis) = self.basis else { return Ok(false) };
        let cursor = now.grid.edits.now();
        let waits_for_ground = self.state() == AgentState::Unloaded;
        let is_dated = f64::from(destination.distance(basis.destination))
            > (self.distance_left(now) / 10.0).max(rounding_at(destination, now))
            || basis.found_at != cursor && (basis.age >= KEPT_AFTER_AN_EDIT || waits_for_ground);
        if self.route.points().is_empty() {
            return Ok(!is_dated && basis.age < KEPT_AFTER_AN_EDIT);
        }
        let has_come_down = self.motor.airborne > LONGEST_STUMBLE;
        if is_dated || has_come_down || self.has_strayed(now) || self.stalls_past(4.0 * BLOCKED_AFTER, now) {
            return Ok(false);
        }
        let stands =
            basis.checked_at == cursor || now.grid.check_route(&self.route, self.next.saturating_sub(1))?.stands();
        self.basis = Some(Basis { checked_at: cursor, ..basis }).filter(|_| stands);
        Ok(stands)
    }

    /// Whether it has been pushed or put away from the stretch that it should be on.
    fn has_strayed(&self, now: &Moment) -> bool {
        let Some(before) = self.next.checked_sub(1).or(self.is_resting.then_some(0)) else { return false };
        let [from, to] = [before, self.next].map(|index| now.offset_to(&self.route.points()[index]));
        let along = level(to - from);
        let share = (-from.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let is_on_another_storey = |end: DVec3| level(end).length() < now.cell && !now.is_level_with(end.y / 2.0);
        level(from + along * share).length() > 2.0 * now.leeway
            || is_on_another_storey(to) && is_on_another_storey(from)
    }

    fn find_route(&mut self, destination: Vec3, now: &Moment) -> Result<()> {
        let start = if_any(now.ground_at(now.position))?.filter(|&start| !is_stranded(start, now));
        let is_walled_in = if_any(now.scout.is_walled_in(now.position))? == Some(true);
        let start = start.filter(|_| !is_walled_in);
        let beneath = now.grid.footing(destination, now.scout.links().class)?.unwrap_or(destination);
        let goal = if_any(now.ground_at(beneath))?;
        let wall_margin =
            now.body.filter(|_| now.footing != Footing::Weightless).map_or(0.0, |body| body.radius * WALL_MARGIN);
        let find = |(start, goal)| {
            let query = RouteQuery::new(Ends::Between(start, goal), self.motor.options.mover);
            now.grid.find_route(
                &RouteQuery { style: RouteStyle::AnyAngle, closest: true, wall_margin, ..query },
                &mut self.route,
            )
        };
        let is_found = start.zip(goal).map(find).map(if_any).transpose()?.flatten().is_some();
        let has_moved = self.basis.is_some_and(|basis| f64::from(basis.destination.distance(destination)) > now.leeway);
        let is_new = has_moved || self.basis.is_none();
        if !is_found {
            self.drop_route();
        }
        if let Err(error) = self.anchors.fix_route(now.grid.frame(), self.route.points(), destination) {
            self.basis = None;
            self.drop_route();
            return Err(error);
        }
        let cursor = now.grid.edits.now();
        self.basis = Some(Basis { destination, found_at: cursor, checked_at: cursor, age: 0.0 });
        let ending = self.ending_for(beneath, now);
        if ending == Ending::Short && (self.ending != Ending::Short || has_moved) {
            self.motor.errand = Errand::Open;
        }
        self.is_resting &= ending == self.ending && !is_new;
        self.ending = ending;
        self.next = 0;
        self.has_crossed = false;
        self.motor.airborne = 0.0;
        if let Some(first) = self.route.points().first() {
            self.motor.events |= FollowerEvents::ROUTE_CHANGED;
            // One that stands just off the ground that it may use need not go back first.
            let is_walked = self.route.points().get(1).is_some_and(|second| second.gait == Gait::Walk);
            self.next = usize::from(is_walked && level(now.offset_to(first)).length() <= now.cell / 2.0);
        }
        Ok(())
    }

    fn ending_for(&self, destination: Vec3, now: &Moment) -> Ending {
        let end = self.route.points().last().map(|end| end.position);
        let is_by_the_destination = end.is_some_and(|end| {
            let short = now.local(destination) - now.local(end);
            level(short).length() <= now.leeway + f64::from(self.motor.options.stop_distance)
                && short.y.abs() <= f64::from(now.grid.options().snap_height)
        });
        let [from, to] = [end.unwrap_or(now.position), destination].map(|position| now.grid.frame().to_grid(position));
        if is_by_the_destination && !now.grid.awaits_ground(Column::under(to)) {
            Ending::AtTheDestination
        } else if now.grid.awaits_ground_between(from, to) {
            Ending::AtTheFrontier
        } else {
            Ending::Short
        }
    }

    pub(super) fn drop_route(&mut self) {
        if !self.route.points.is_empty() {
            self.motor.events |= FollowerEvents::ROUTE_CHANGED;
        }
        self.route.points.clear();
        self.anchors.points.clear();
        self.next = 0;
        self.is_resting = false;
    }
}

/// How far one place on a moving grid may seem to move, when the game works out its world position in every frame.
fn rounding_at(position: Vec3, now: &Moment) -> f64 {
    let magnitude = position.abs().max(now.grid.transform().origin.abs()).max_element();
    f64::from(4.0 * f32::EPSILON * magnitude) + now.cell / 1000.0
}

/// Whether the ground under the body is not loaded, and the nearest that is lies too far off to step to.
fn is_stranded(nearest: Vec3, now: &Moment) -> bool {
    now.grid.awaits_ground(Column::under(now.grid.frame().to_grid(now.position)))
        && level(now.local(nearest) - now.here).length() > now.leeway
}
