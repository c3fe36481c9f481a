//! Characters: agents whose bodies a [motor](crate::character) moves, as it does a lone follower's.
//!
//! The swarm decides where each one walks, as for any agent that the game drives. After the step, its motor turns that into
//! what the body is asked to do. Bodies are taken to be solid, so they take turns at leaps and rides.

mod control;
mod crossing;
mod driving;
mod seating;
mod turns;

use glam::DVec3;

use crate::Result;
use crate::character::{Footing, Motor};
use crate::memory::TryGrow;

#[derive(Clone, Copy, Default)]
pub(crate) struct Character {
    pub slot: u32,
    pub motor: Motor,
    /// Where its feet are and were a step ago, in world units along the grid's axes.
    pub place: DVec3,
    pub last_place: DVec3,
    pub footing: Footing,
    /// The level velocity that it meant to have in the last step.
    pub intent: DVec3,
    /// The seconds before it asks for a lane again.
    pub rests_for: f64,
    /// Those for which it has let others go first.
    pub deferred_for: f64,
    /// Whether it is an agent that the library moves, which has a motor only to ride a vehicle.
    pub is_on_loan: bool,
    /// How many corners its route had left before it moved. It means nothing between steps.
    pub corners_left: usize,
}

/// In order of slot.
#[derive(Default)]
pub(crate) struct Characters(pub Vec<Character>);

impl Characters {
    fn place_of(&self, slot: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&slot, |character| character.slot)
    }

    pub fn of(&self, slot: u32) -> Option<&Character> {
        self.place_of(slot).ok().map(|place| &self.0[place])
    }

    pub fn of_mut(&mut self, slot: u32) -> Option<&mut Character> {
        self.place_of(slot).ok().map(|place| &mut self.0[place])
    }

    pub fn make_room(&mut self, count: usize) -> Result<()> {
        self.0.make_room(count)
    }

    /// One that it does not have yet is at this place. There is room for it.
    fn get_or_add(&mut self, slot: u32, place: DVec3) -> &mut Character {
        let index = self.place_of(slot).unwrap_or_else(|index| {
            self.0.insert(index, Character { slot, place, last_place: place, ..Character::default() });
            index
        });
        &mut self.0[index]
    }

    pub fn remove(&mut self, slot: u32) {
        if let Ok(place) = self.place_of(slot) {
            self.0.remove(place);
        }
    }
}
