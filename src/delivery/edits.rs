//! Following edits: hearing which deliveries they may affect, and timing those again a few in each step.

use super::Deliveries;
use super::running::{Context, DeliveryId};
use super::watch::{Doubt, Lookout};
use crate::grid::{Listener, Touch};
use crate::{Grid, Result, Route, Seconds};

pub(super) struct Edits {
    pub listener: Listener,
    /// No ground has had a lower cost factor. A grid forgets that when it is loaded.
    pub least_factor: f32,
    /// The slot whose turn is next, when more deliveries are in doubt than a step can time.
    pub turn: usize,
    pub route: Route,
    touches: Vec<Touch>,
    lookout: Lookout,
}

impl Default for Edits {
    fn default() -> Self {
        Self {
            listener: Listener::default(),
            least_factor: 1.0,
            turn: 0,
            route: Route::default(),
            touches: Vec::new(),
            lookout: Lookout::default(),
        }
    }
}

impl Deliveries {
    pub(super) fn hear_of_edits(&mut self, grid: &Grid) -> Result<()> {
        let Edits { listener, least_factor, touches, lookout, .. } = &mut self.edits;
        listener.unheard(grid, touches);
        if touches.is_empty() {
            return Ok(());
        }
        *least_factor = least_factor.min(grid.least_factor());
        lookout.forget();
        for &touch in &*touches {
            self.running.values_mut().try_for_each(|running| running.hear(grid, touch, *least_factor, lookout))?;
        }
        listener.hear(grid, touches);
        Ok(())
    }

    /// Does every search of a step, so that one which fails leaves all timers as they were.
    pub(super) fn time_those_due(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        let Edits { turn, route, .. } = &mut self.edits;
        let least = if self.options.follows_edits { Doubt::Time } else { Doubt::Way };
        let mut left = self.options.requotes_per_step;
        let mut next = *turn;
        let slots = self.running.slot_count();
        for slot in (*turn..slots).chain(0..slots.min(*turn)) {
            let Some(running) = self.running.at_mut(slot) else { continue };
            running.follow_grid(grid);
            running.is_timed = running.doubt >= least && (left > 0 || running.state.time_left <= time);
            if running.is_timed {
                running.time_from(grid, running.itinerary(), route)?;
                next = if left > 0 { slot + 1 } else { next };
                left = left.saturating_sub(1);
            }
        }
        *turn = if left == 0 { next } else { 0 };
        Ok(())
    }

    /// Lends one delivery, which has heard of all edits.
    pub(super) fn with<T>(
        &mut self,
        grid: &Grid,
        id: DeliveryId,
        call: impl FnOnce(&mut super::Running, &mut Context) -> Result<T>,
    ) -> Result<T> {
        self.running.get(id.0)?;
        self.hear_of_edits(grid)?;
        let running = self.running.get_mut(id.0)?;
        let unmoved = running.places_if_moved(grid)?;
        running.follow_grid(grid);
        let options = &self.options;
        let events = &mut self.events;
        let route = &mut self.edits.route;
        let answer = call(running, &mut Context { grid, options, events, route });
        if let Some(places) = unmoved.filter(|_| answer.is_err()) {
            running.put_back(places);
        }
        answer
    }
}
