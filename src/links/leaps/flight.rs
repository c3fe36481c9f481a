//! The arc of a leap, and the choice of one that clears what is in the way.

use std::cell::Cell;

use glam::DVec2;

use super::profile::Obstacle;
use crate::level::{BodyInCells, Gait, grade_of};
use crate::space::cells_of;

/// A leap keeps its speed over the ground from end to end. It may run level before it falls, and after it lands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flight {
    pub seconds: f32,
    /// Upward, in world units a second.
    pub launch: f32,
    /// The seconds before it leaves the ground.
    pub run_up: f32,
    /// 0 on a ladder.
    pub gravity: f32,
}

impl Flight {
    /// How far above its start it is after some seconds, if it ends `rise` above that.
    pub fn height_after(&self, seconds: f64, rise: f64) -> f64 {
        let airborne = (seconds - f64::from(self.run_up)).max(0.0);
        let launch = f64::from(self.launch);
        let gravity = f64::from(self.gravity);
        if gravity == 0.0 {
            return rise * (seconds / f64::from(self.seconds)).min(1.0);
        }
        let height = (launch - gravity * airborne / 2.0) * airborne;
        if gravity * airborne > launch { height.max(rise) } else { height }
    }

    /// Its upward speed then.
    pub fn climb_after(&self, seconds: f64, rise: f64) -> f64 {
        if self.gravity == 0.0 {
            return rise / f64::from(self.seconds);
        }
        let climb = f64::from(self.launch) - f64::from(self.gravity) * (seconds - f64::from(self.run_up)).max(0.0);
        if climb < 0.0 && self.height_after(seconds, rise) == rise { 0.0 } else { climb }
    }
}

/// Shares of the spare height that a jump tries in turn, where a ceiling stops a full one.
const EFFORTS: [f64; 3] = [1.0, 0.55, 0.25];

/// A jump that is short of speed may land this share of its radius before its end, where there is always ground.
const RUN_OUT: f64 = 0.9;

/// No leap that ends `rise` above its start is longer than this.
pub(super) fn farthest(body: &BodyInCells, gait: Gait, rise: f64) -> f64 {
    let [jump, speed, gravity] =
        [body.in_world.jump_height, body.in_world.run_speed, body.in_world.gravity].map(f64::from);
    let falling = |height: f64| (2.0 * height.max(0.0) / gravity).sqrt();
    match gait {
        Gait::Drop => speed * falling(-rise) + longest_run_up(body),
        _ => speed * (falling(jump) + falling(jump - rise)) + RUN_OUT * body.radius,
    }
}

fn longest_run_up(body: &BodyInCells) -> f64 {
    3.0 * body.radius + 2.0 * body.cell.max_element()
}

/// A leap from one point of a profile to another. Their x is along it, and their y is up.
pub(super) struct Attempt<'a> {
    pub body: &'a BodyInCells,
    /// The height of a cell.
    pub unit: f64,
    pub obstacles: &'a [Obstacle],
    /// The place among them of the last that was in the way.
    pub culprit: &'a Cell<usize>,
    pub from: DVec2,
    pub to: DVec2,
    /// Of the ground at both ends.
    pub slopes: [u8; 2],
}

impl Attempt<'_> {
    fn length(&self) -> f64 {
        (self.to.x - self.from.x).abs()
    }

    fn rise(&self) -> f64 {
        self.to.y - self.from.y
    }

    /// Ground this much higher than the body's middle is what it stands on.
    fn footing(&self, slope: u8) -> f64 {
        cells_of(self.body.step) * self.unit + self.body.radius * grade_of(slope).min(1.0)
    }

    /// The distances from the start at which the body first and last overlaps an obstacle in plan, if it does.
    #[inline]
    fn span_of(&self, Obstacle { from, to, .. }: &Obstacle) -> Option<[f64; 2]> {
        let start = self.from.x;
        let [first, last] = if self.to.x >= start { [from - start, to - start] } else { [start - to, start - from] };
        (last > 0.0 && first < self.length()).then_some([first, last])
    }

    /// Running off the edge.
    pub fn drop(&self) -> Option<Flight> {
        let (body, fall) = (&self.body.in_world, -self.rise());
        if fall <= cells_of(self.body.step) * self.unit || fall > f64::from(body.drop_height) + self.unit / 32.0 {
            return None;
        }
        let footing = self.footing(self.body.slope).min(fall / 2.0);
        let is_underfoot = |obstacle: &&Obstacle| (obstacle.high - self.from.y).abs() <= footing;
        let (mut run_up, mut known) = (0.0, -1.0);
        while run_up > known {
            known = run_up;
            for [first, last] in
                self.obstacles.iter().filter(is_underfoot).filter_map(|obstacle| self.span_of(obstacle))
            {
                run_up = if first <= run_up { last.max(run_up) } else { run_up };
            }
        }
        let airborne = (2.0 * fall / f64::from(body.gravity)).sqrt();
        let speed = (self.length() - run_up) / airborne;
        let is_possible = run_up <= longest_run_up(self.body)
            && (0.02 * f64::from(body.run_speed)..=body.run_speed.into()).contains(&speed);
        let flight = Flight {
            seconds: (self.length() / speed) as f32,
            launch: 0.0,
            run_up: (run_up / speed) as f32,
            gravity: body.gravity,
        };
        (is_possible && self.is_clear(flight, run_up)).then_some(flight)
    }

    /// The highest jump that fits, since many games have only one.
    pub fn jump(&self) -> Option<Flight> {
        let body = &self.body.in_world;
        let [jump, drop, speed, gravity] =
            [body.jump_height, body.drop_height, body.run_speed, body.gravity].map(f64::from);
        let (rise, step) = (self.rise(), cells_of(self.body.step) * self.unit);
        // The fall counts from the top of the arc.
        let (least, most) = (rise.max(0.0), jump.min(drop.max(jump) + step + rise));
        if most <= least || -rise > drop.max(step) + self.unit / 32.0 {
            return None;
        }
        EFFORTS.into_iter().find_map(|effort| {
            let peak = least + (most - least) * effort;
            let launch = (2.0 * gravity * peak).sqrt();
            let airborne = (launch + (2.0 * gravity * (peak - rise)).sqrt()) / gravity;
            [0.0, RUN_OUT * self.body.radius].into_iter().find_map(|run_out| {
                let flown = self.length() - run_out;
                let seconds = if run_out == 0.0 { airborne } else { airborne * self.length() / flown };
                let flight =
                    Flight { seconds: seconds as f32, launch: launch as f32, run_up: 0.0, gravity: body.gravity };
                ((0.0..=speed * airborne).contains(&flown) && seconds.is_finite() && self.is_clear(flight, 0.0))
                    .then_some(flight)
            })
        })
    }

    fn is_clear(&self, flight: Flight, run_up: f64) -> bool {
        let length = self.length();
        let seconds = f64::from(flight.seconds);
        let graze = self.unit / 16.0;
        let feet = |time: f64| self.from.y + flight.height_after(time, self.rise());
        let peak_time = f64::from(flight.run_up + flight.launch / flight.gravity);
        let (pace, lowest) = (seconds / length, self.from.y.min(self.to.y));
        let (footing, own_footings) = (self.footing(self.body.slope), self.slopes.map(|slope| self.footing(slope)));
        let clears = |([first, last], obstacle): ([f64; 2], &Obstacle)| {
            let [enters, leaves] =
                if length == 0.0 { [0.0, seconds] } else { [first.max(0.0), last.min(length)].map(|at| at * pace) };
            let mut top = obstacle.high;
            let ends = [(self.from.y, first <= run_up), (self.to.y, last >= length)];
            for ((end, is_there), own_footing) in ends.into_iter().zip(own_footings) {
                // A one-way platform may hang just above other ground.
                let footing = if obstacle.is_one_way { own_footing } else { footing };
                if is_there && obstacle.margin == 0.0 && (end..=end + footing).contains(&top) {
                    top = end;
                }
            }
            let margin = if first > run_up { obstacle.margin } else { 0.0 };
            let highest = feet(peak_time.clamp(enters, leaves));
            if obstacle.is_one_way {
                let is_clearly_over = highest >= top + margin;
                return highest < top - graze || is_clearly_over && feet(leaves) >= top - graze;
            }
            (feet(enters) - margin).min(feet(leaves)) >= top - graze
                || highest + f64::from(self.body.in_world.height) <= obstacle.low + graze
        };
        // What stopped the last try is likely to stop this one.
        let is_in_the_way = |obstacle: &Obstacle| {
            obstacle.high + obstacle.margin > lowest
                && self.span_of(obstacle).is_some_and(|span| !clears((span, obstacle)))
        };
        if self.obstacles.get(self.culprit.get()).is_some_and(is_in_the_way) {
            return false;
        }
        let Some(culprit) = self.obstacles.iter().position(is_in_the_way) else { return true };
        self.culprit.set(culprit);
        false
    }
}
