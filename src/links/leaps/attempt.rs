//! The choice of an arc that clears what is in the way.

use std::cell::{Cell, LazyCell};

use glam::DVec2;

use super::flight::Flight;
use super::profile::{MARGIN, Obstacle};
use crate::level::{BodyInCells, Gait, grade_of};
use crate::space::cells_of;

/// A jump tries no more heights than this, to get under one thing and over another.
const MOST_PEAKS: usize = 5;

/// A jump that is short of speed may land this share of its radius before its end, where there is always ground.
const RUN_OUT: f64 = 0.9;

/// A drop is brisk at this share of the run speed or more.
const BRISK: f64 = 0.3;

/// The share of the run speed at which a leap travels, if it need not take all its time in the air for that.
const EASY: f64 = 0.5;

/// A game's physics may carry a jump too high, by as much as it rises in so many seconds.
const OVERSHOOT: f64 = 1.0 / 60.0;

/// No leap that ends `rise` above its start is longer than this. `None` if there can be none.
pub(super) fn farthest(body: &BodyInCells, unit: f64, gait: Gait, rise: f64) -> Option<f64> {
    let [speed, gravity] = [body.in_world.run_speed, body.in_world.gravity].map(f64::from);
    let falling = |height: f64| (2.0 * height / gravity).sqrt();
    if gait == Gait::Jump {
        let peak = highest_peak(body, unit, rise)?;
        Some(speed * (falling(peak) + falling(peak - rise)) + RUN_OUT * body.radius)
    } else {
        let is_safe = -rise > cells_of(body.step) * unit && -rise <= f64::from(body.in_world.drop_height) + unit / 32.0;
        is_safe.then(|| speed * falling(-rise) + longest_run_up(body))
    }
}

/// That of a jump which ends `rise` above its start. The fall counts from there.
fn highest_peak(body: &BodyInCells, unit: f64, rise: f64) -> Option<f64> {
    let [jump, drop] = [body.in_world.jump_height, body.in_world.drop_height].map(f64::from);
    let step = cells_of(body.step) * unit;
    let peak = jump.min(drop.max(jump) + step + rise);
    (peak > rise.max(0.0) && -rise <= drop.max(step) + unit / 32.0).then_some(peak)
}

fn longest_run_up(body: &BodyInCells) -> f64 {
    3.0 * body.radius + 2.0 * body.cell.max_element()
}

/// Why a jump of some height fails.
#[derive(Clone, Copy)]
enum Miss {
    TooLow,
    /// With the peak that would stay beneath what it hit.
    TooHigh(f64),
}

/// The upward part of a jump.
#[derive(Clone, Copy)]
struct Bound {
    peak: f64,
    launch: f64,
    airborne: f64,
}

/// A leap from one point of a profile to another. Their x is along it, and their y is up.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub body: &'a BodyInCells,
    /// The height of a cell.
    pub unit: f64,
    pub obstacles: &'a [Obstacle],
    /// The place among them of the last that was in the way.
    pub culprit: &'a Cell<usize>,
    pub from: DVec2,
    pub to: DVec2,
    /// Of the ground at both ends. An end on a ladder has none.
    pub slopes: [Option<u8>; 2],
}

impl Attempt<'_> {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, slopes: [self.slopes[1], self.slopes[0]], ..self }
    }

    fn length(&self) -> f64 {
        (self.to.x - self.from.x).abs()
    }

    fn rise(&self) -> f64 {
        self.to.y - self.from.y
    }

    fn step(&self) -> f64 {
        cells_of(self.body.step) * self.unit
    }

    /// Heights are rounded by less than this.
    fn graze(&self) -> f64 {
        self.unit / 16.0
    }

    /// How far from an edge above it a leap must end, or the body may come down on that. One that is no wider than a cell
    /// has no choice of floors.
    fn berth(&self) -> f64 {
        if self.body.radius_in_cells > 1 { self.body.radius / 8.0 } else { 0.0 }
    }

    /// The free height that it needs. To and from a ladder it is carried a little above its way.
    fn tall(&self) -> f64 {
        f64::from(self.body.in_world.height) + if self.is_afoot() { 0.0 } else { self.body.radius / 8.0 }
    }

    fn run_speed(&self) -> f64 {
        self.body.in_world.run_speed.into()
    }

    /// Ground this much higher than the body's middle is what it stands on.
    fn footing(&self, slope: u8) -> f64 {
        self.step() + self.body.radius * grade_of(slope).min(1.0)
    }

    /// The distances from the start at which the body first and last overlaps an obstacle in plan, if it does.
    #[inline]
    fn span_of(&self, Obstacle { from, to, .. }: &Obstacle) -> Option<[f64; 2]> {
        let start = self.from.x;
        let [first, last] = if self.to.x >= start { [from - start, to - start] } else { [start - to, start - from] };
        (last > 0.0 && first < self.length()).then_some([first, last])
    }

    /// How much higher than its floor a jump may start, with the body's rim on a step.
    fn lift(&self) -> f64 {
        let footing = self.slopes[0].map_or(0.0, |slope| self.footing(slope));
        let underfoot = self.obstacles.iter().filter(|it| (it.from..=it.to).contains(&self.from.x));
        underfoot.map(|obstacle| obstacle.high - self.from.y).filter(|&top| top <= footing).fold(0.0, f64::max)
    }

    /// Each that the body overlaps somewhere in plan, but for one-way platforms, with its span.
    fn solids(&self) -> impl Iterator<Item = ([f64; 2], &Obstacle)> {
        let solids = self.obstacles.iter().filter(|obstacle| !obstacle.is_one_way);
        solids.filter_map(|obstacle| Some((self.span_of(obstacle)?, obstacle)))
    }

    /// The least height, from that of its end up to `most`, at which the body can go level from one end to the other.
    pub fn lowest_level_way(&self, most: f64) -> Option<f64> {
        let (tall, ground) = (self.tall(), self.from.y + self.footing(self.body.slope));
        let mut height = self.to.y;
        while height <= most + self.graze() {
            let is_in_the_way = |&([first, _], obstacle): &([f64; 2], &Obstacle)| {
                let is_underfoot = first <= 0.0 && obstacle.high <= ground;
                !is_underfoot && obstacle.high > height + self.graze() && obstacle.low < height + tall - self.graze()
            };
            let Some((_, obstacle)) = self.solids().find(is_in_the_way) else { return Some(height) };
            height = obstacle.high;
        }
        None
    }
}

/// Drops.
impl Attempt<'_> {
    /// The seconds of the fall, if that is safe and more than a step.
    fn falling_time(&self) -> Option<f64> {
        farthest(self.body, self.unit, Gait::Drop, self.rise())?;
        Some((-2.0 * self.rise() / f64::from(self.body.in_world.gravity)).sqrt())
    }

    /// Running off the edge. Where the end lies close under that, it gets over the end early rather than creep.
    pub fn drop(&self) -> Option<Flight> {
        let (airborne, run_up) = (self.falling_time()?, self.run_up());
        let flown = self.length() - run_up;
        let even_speed = flown / airborne;
        if run_up > longest_run_up(self.body) || flown <= self.berth() {
            return None;
        }
        let at = |speed: f64| {
            let flight = Flight {
                seconds: (run_up / speed + airborne) as f32,
                run_up: (run_up / speed) as f32,
                gravity: self.body.in_world.gravity,
                sinking: if speed > even_speed { (airborne - flown / speed) as f32 } else { 0.0 },
                ..Flight::default()
            };
            (speed <= self.run_speed() && self.first_hit(flight, run_up, |_| true).is_none()).then_some(flight)
        };
        at(if even_speed >= BRISK * self.run_speed() { even_speed } else { EASY * self.run_speed() })
    }

    /// How far the ground that it starts on bears it.
    fn run_up(&self) -> f64 {
        let footing = self.slopes[0].map_or(0.0, |slope| self.footing(slope));
        let heights = self.from.y - footing.min(-self.rise() / 2.0)..=self.from.y + footing;
        let is_underfoot = |obstacle: &&Obstacle| heights.contains(&obstacle.high);
        let (mut run_up, mut known) = (0.0, -1.0);
        while run_up > known {
            known = run_up;
            for [first, last] in
                self.obstacles.iter().filter(is_underfoot).filter_map(|obstacle| self.span_of(obstacle))
            {
                run_up = if first <= run_up { last.max(run_up) } else { run_up };
            }
        }
        run_up
    }

    /// Letting go of a ladder, or of the one-way platform that it stands on.
    pub fn fall(&self) -> Option<Flight> {
        // From just beneath a platform, it would step back up.
        let airborne = self.falling_time().filter(|_| !self.is_afoot() || -self.rise() > 2.0 * self.step())?;
        let flight = Flight { seconds: airborne as f32, gravity: self.body.in_world.gravity, ..Flight::default() };
        let left = self.slopes[0].map_or(f64::MAX, |slope| self.from.y - self.footing(slope).min(-self.rise() / 2.0));
        let counts = |obstacle: &Obstacle| !obstacle.is_one_way || obstacle.high < left;
        (self.length() <= self.run_speed() * airborne && self.first_hit(flight, 0.0, counts).is_none())
            .then_some(flight)
    }
}

/// Jumps.
impl Attempt<'_> {
    /// One that keeps its speed over the ground from end to end.
    pub fn jump(&self) -> Option<Flight> {
        self.highest(|bound| {
            let mut outcome = Err(Miss::TooLow);
            for run_out in [0.0, RUN_OUT * self.body.radius].into_iter().take(if self.is_afoot() { 2 } else { 1 }) {
                let flown = self.length() - run_out;
                let seconds = if run_out == 0.0 { bound.airborne } else { bound.airborne * self.length() / flown };
                if outcome.is_err() && (0.0..=self.run_speed() * bound.airborne).contains(&flown) && seconds.is_finite()
                {
                    outcome = self.check(self.flight_of(bound, seconds));
                }
            }
            outcome
        })
    }

    /// One that goes straight up beside a wall until it can get over, and straight down once it is over its end.
    pub fn steered_jump(&self) -> Option<Flight> {
        self.highest(|bound| {
            self.steer(bound, EASY * self.run_speed()).or_else(|_| self.steer(bound, self.run_speed()))
        })
    }

    fn is_afoot(&self) -> bool {
        self.slopes.iter().all(Option::is_some)
    }

    /// The highest jump that fits, since many games have only one.
    fn highest(&self, fly: impl Fn(Bound) -> Result<Flight, Miss>) -> Option<Flight> {
        let (rise, gravity) = (self.rise(), f64::from(self.body.in_world.gravity));
        let (mut least, mut most) = (rise.max(0.0), highest_peak(self.body, self.unit, rise)?);
        let mut peak = most;
        for _ in 0..MOST_PEAKS {
            if most <= least {
                break;
            }
            let launch = (2.0 * gravity * peak).sqrt();
            let airborne = (launch + (2.0 * gravity * (peak - rise)).sqrt()) / gravity;
            peak = match fly(Bound { peak, launch, airborne }) {
                Ok(flight) => return Some(flight),
                Err(Miss::TooLow) => {
                    least = peak;
                    least.midpoint(most)
                }
                Err(Miss::TooHigh(beneath)) => {
                    most = peak;
                    if least < beneath && beneath < most { beneath } else { least.midpoint(most) }
                }
            };
        }
        None
    }

    fn flight_of(&self, bound: Bound, seconds: f64) -> Flight {
        let gravity = self.body.in_world.gravity;
        Flight { seconds: seconds as f32, launch: bound.launch as f32, gravity, ..Flight::default() }
    }

    fn steer(&self, bound: Bound, speed: f64) -> Result<Flight, Miss> {
        let (gravity, tall) = (f64::from(self.body.in_world.gravity), self.tall());
        let (mut rising, mut wall) = (0.0, 0.0);
        for ([first, _], obstacle) in self.solids() {
            let top = obstacle.high - self.from.y;
            if first > 0.0 && top > self.graze() && top < bound.peak {
                let spare = (bound.peak - top - 1.5 * MARGIN * f64::from(self.body.in_world.jump_height)).max(0.0);
                let delay = (bound.launch - (2.0 * gravity * spare).sqrt()) / gravity - first / speed;
                if delay > rising {
                    rising = delay;
                    wall = first;
                }
            }
        }
        let arrives = rising + self.length() / speed;
        if !self.is_afoot() {
            let flight = Flight { rising: rising as f32, ..self.flight_of(bound, bound.airborne) };
            return if arrives <= bound.airborne { self.check(flight) } else { Err(Miss::TooLow) };
        }
        if arrives - RUN_OUT * self.body.radius / speed > bound.airborne {
            return Err(Miss::TooLow);
        }
        // A game that has only the launch sets off at once. The wall has to hold its body back, and not let it under.
        let flight = self.flight_of(bound, arrives.max(bound.airborne));
        let head = self.from.y + flight.height_after(wall / speed, self.rise()) + tall;
        let holds_back = |([first, _], obstacle): ([f64; 2], &Obstacle)| {
            (0.0..=wall + self.graze()).contains(&first) && obstacle.low < head && obstacle.high > head - tall
        };
        if rising > 0.0 && !self.solids().any(holds_back) {
            return Err(Miss::TooLow);
        }
        self.check(Flight { rising: rising as f32, sinking: (bound.airborne - arrives).max(0.0) as f32, ..flight })
    }

    fn check(&self, jump: Flight) -> Result<Flight, Miss> {
        let Some(hit) = self.first_hit(jump, 0.0, |_| true) else { return Ok(jump) };
        // It goes on to the lowest roof, as no answer may depend on the order of the obstacles.
        let mut room = self.room_under(hit).ok_or(Miss::TooLow)?;
        while let Some(hit) = self.first_hit(jump, 0.0, |other| self.room_under(other).is_none_or(|own| own < room)) {
            room = self.room_under(hit).ok_or(Miss::TooLow)?;
        }
        let overshoot = OVERSHOOT * (2.0 * f64::from(jump.gravity) * room.max(0.0)).sqrt();
        Err(Miss::TooHigh(room - self.lift() - overshoot))
    }

    /// The highest peak that stays beneath an obstacle. `None` if even the straight line between the ends does not.
    fn room_under(&self, obstacle: &Obstacle) -> Option<f64> {
        let tall = if obstacle.is_one_way { 2.0 * self.graze() } else { self.tall() };
        let room = obstacle.low - tall - self.from.y - self.graze();
        let line_at = |along: f64| self.rise() * (along / self.length().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        self.span_of(obstacle)?.into_iter().all(|along| line_at(along) < room).then_some(room)
    }
}

impl Attempt<'_> {
    /// An obstacle that counts and is in the way.
    #[inline]
    fn first_hit(&self, flight: Flight, run_up: f64, counts: impl Fn(&Obstacle) -> bool) -> Option<&Obstacle> {
        let (length, seconds, graze) = (self.length(), f64::from(flight.seconds), self.graze());
        let feet = |time: f64| self.from.y + flight.height_after(time, self.rise());
        let peak_time = f64::from(flight.run_up + flight.launch / flight.gravity);
        let (pace, lowest) = (flight.travel_time() / length, self.from.y.min(self.to.y));
        let time_at = |along: f64| f64::from(flight.rising) + along * pace;
        let (footing, berth, tall) = (self.footing(self.body.slope), self.berth(), self.tall());
        let own_footings = self.slopes.map(|slope| slope.map(|slope| self.footing(slope)));
        // A jump that touches a roof falls short.
        let spare = LazyCell::new(|| {
            if flight.launch > 0.0 { self.lift() + OVERSHOOT * f64::from(flight.launch) } else { -graze }
        });
        let clears = |[first, last]: [f64; 2], obstacle: &Obstacle| {
            let enters = if first <= 0.0 { 0.0 } else { time_at(first) };
            let is_at_the_end = last >= length - berth;
            let leaves = if is_at_the_end { seconds } else { time_at(last).max(enters) };
            let mut top = obstacle.high;
            let ends = [(self.from.y, first <= run_up, first > 0.0), (self.to.y, is_at_the_end, last < length)];
            for ((end, is_there, is_beside), own_footing) in ends.into_iter().zip(own_footings) {
                // What lies under a body that stands is ground, however it slopes. A one-way platform may hang above that.
                let footing =
                    own_footing.map_or(0.0, |own| if obstacle.is_one_way || is_beside { own } else { footing });
                if is_there && obstacle.margin == 0.0 && (end..=end + footing).contains(&top) {
                    top = end;
                }
            }
            // The edge that it jumps from cannot trip it.
            let rises_from_it = enters < peak_time && top <= self.from.y + graze;
            let margin = if first > run_up && !rises_from_it { obstacle.margin } else { 0.0 };
            let highest = feet(peak_time.clamp(enters, leaves));
            let stays_under = |roof: f64| highest <= roof + graze && highest + *spare <= roof;
            if obstacle.is_one_way {
                let is_clearly_over = highest >= top + margin;
                let is_stepped_on = first < self.body.radius && (self.from.y..self.from.y + self.step()).contains(&top);
                return stays_under(top - 2.0 * graze) && !is_stepped_on
                    || is_clearly_over && feet(leaves) >= top - graze;
            }
            (feet(enters) - margin).min(feet(leaves)) >= top - graze || stays_under(obstacle.low - tall)
        };
        let is_in_the_way = |obstacle: &Obstacle| {
            obstacle.high + obstacle.margin > lowest
                && self.span_of(obstacle).is_some_and(|span| counts(obstacle) && !clears(span, obstacle))
        };
        // What stopped the last try is likely to stop this one.
        if !self.obstacles.get(self.culprit.get()).is_some_and(is_in_the_way) {
            self.culprit.set(self.obstacles.iter().position(is_in_the_way)?);
        }
        self.obstacles.get(self.culprit.get())
    }
}
