//! A follower's [wait](Wait) before a new errand on a large level.

use glam::Vec3;

use super::{Ending, Follower};
use crate::Progress;
use crate::character::Moment;
use crate::query::{Wait, Warmup};

#[derive(Default)]
pub(super) struct Lookahead {
    /// The seconds that it has waited, while it does.
    pub waited: Option<f64>,
    warmup: Warmup,
}

impl Lookahead {
    pub fn after(waited: Option<f64>) -> Self {
        Self { waited, ..Self::default() }
    }

    pub fn stop(&mut self) {
        self.waited = None;
        self.warmup.stop();
    }
}

impl Follower {
    /// Comes before each new route.
    pub(super) fn look_ahead(&mut self, destination: Vec3, now: &Moment) -> Progress {
        let (links, goal) = (now.scout.links(), now.local(destination));
        let shift = self.anchors.basis.map(|last| goal - last * links.rules.cell_size);
        let begins = || Wait::is_due(links, shift, self.distance_left(now)).then_some(0.0);
        let Some(waited) = self.lookahead.waited.or_else(begins) else { return Progress::Done };
        let wait = Wait::for_a_trip(links, goal - now.here);
        if now.seconds == 0.0 || waited + now.seconds > wait.seconds {
            self.lookahead.stop();
            return Progress::Done;
        }
        self.basis = None;
        self.ending = Ending::Short;
        self.drop_route();
        self.lookahead.waited = Some(waited + now.seconds);
        self.lookahead.warmup.work(now.grid, self.motor.options.mover, [now.position, destination], wait, now.seconds);
        Progress::Working
    }
}
