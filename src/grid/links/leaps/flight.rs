//! The arc of a leap, and the choice of one that clears what is in the way.

use glam::DVec2;

use super::profile::Obstacle;
use crate::grid::lie::grade_of;
use crate::grid::{Gauge, cells_of};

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
        let (airborne, launch, gravity) =
            ((seconds - f64::from(self.run_up)).max(0.0), f64::from(self.launch), f64::from(self.gravity));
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

/// A leap from one point of a profile to another. Their x is along it, and their y is up.
pub(super) struct Attempt<'a> {
    pub gauge: &'a Gauge,
    /// The height of a cell.
    pub unit: f64,
    pub obstacles: &'a [Obstacle],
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
        cells_of(self.gauge.step) * self.unit + self.gauge.radius * grade_of(slope).min(1.0)
    }

    /// Each with the distances from the start at which the body first and last overlaps it in plan.
    fn in_plan(&self) -> impl Iterator<Item = ([f64; 2], &Obstacle)> {
        let span = |Obstacle { from, to, .. }: &Obstacle| {
            if self.to.x >= self.from.x {
                [from - self.from.x, to - self.from.x]
            } else {
                [self.from.x - to, self.from.x - from]
            }
        };
        let all = self.obstacles.iter().map(move |obstacle| (span(obstacle), obstacle));
        all.filter(|([first, last], _)| *last > 0.0 && *first < self.length())
    }

    /// Running off the edge.
    pub fn drop(&self) -> Option<Flight> {
        let (body, fall) = (&self.gauge.body, -self.rise());
        if fall <= cells_of(self.gauge.step) * self.unit || fall > f64::from(body.drop_height) + self.unit / 32.0 {
            return None;
        }
        let is_underfoot =
            |obstacle: &Obstacle| (obstacle.high - self.from.y).abs() <= self.footing(self.gauge.slope).min(fall / 2.0);
        let mut run_up = 0.0;
        while let Some(([_, last], _)) =
            self.in_plan().find(|&([first, last], it)| first <= run_up && last > run_up && is_underfoot(it))
        {
            run_up = last;
        }
        let airborne = (2.0 * fall / f64::from(body.gravity)).sqrt();
        let speed = (self.length() - run_up) / airborne;
        let is_possible = run_up <= 3.0 * self.gauge.radius + 2.0 * self.gauge.cell.max_element()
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
        let body = &self.gauge.body;
        let [jump, drop, speed, gravity] =
            [body.jump_height, body.drop_height, body.run_speed, body.gravity].map(f64::from);
        let (rise, step) = (self.rise(), cells_of(self.gauge.step) * self.unit);
        // The fall counts from the top of the arc.
        let (least, most) = (rise.max(0.0), jump.min(drop.max(jump) + step + rise));
        if most <= least || -rise > drop.max(step) + self.unit / 32.0 {
            return None;
        }
        EFFORTS.into_iter().find_map(|effort| {
            let peak = least + (most - least) * effort;
            let launch = (2.0 * gravity * peak).sqrt();
            let airborne = (launch + (2.0 * gravity * (peak - rise)).sqrt()) / gravity;
            [0.0, RUN_OUT * self.gauge.radius].into_iter().find_map(|run_out| {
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
        let (length, seconds, graze) = (self.length(), f64::from(flight.seconds), self.unit / 16.0);
        let feet = |time: f64| self.from.y + flight.height_after(time, self.rise());
        let peak_time = f64::from(flight.run_up + flight.launch / flight.gravity);
        self.in_plan().all(|([first, last], obstacle)| {
            let [enters, leaves] = if length == 0.0 {
                [0.0, seconds]
            } else {
                [first.max(0.0), last.min(length)].map(|at| at / length * seconds)
            };
            let mut top = obstacle.high;
            let ends = [(self.from.y, first <= run_up), (self.to.y, last >= length)];
            for ((end, is_there), own_slope) in ends.into_iter().zip(self.slopes) {
                // A one-way platform may hang just above other ground.
                let footing = self.footing(if obstacle.is_one_way { own_slope } else { self.gauge.slope });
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
                || highest + f64::from(self.gauge.body.height) <= obstacle.low + graze
        })
    }
}
