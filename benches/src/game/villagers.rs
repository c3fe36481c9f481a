//! Followers that run errands near the player, to a street or to the top of a crate, and obey clicks on roofs.

use super::*;

const MOST: usize = 40;
const SPEED: f32 = 5.0;

/// One joins, and the player clicks, once in so many frames.
const JOIN_EVERY: usize = 10;
const CLICK_EVERY: usize = 90;

/// No trip is longer than this many times the straight line, and this much more.
const DETOUR: [f32; 2] = [1.3, 20.0];

/// One that is sent to a roof stops no farther than this from its middle, in plan.
const BY_A_HOUSE: f32 = 7.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub errands: usize,
    pub leaps: usize,
    pub roofs: usize,
}

struct Villager {
    follower: Follower,
    feet: Vec3,
    is_bound_for_a_roof: bool,
    /// The frame by which its trip must be over.
    due: usize,
}

#[derive(Default)]
pub struct Villagers {
    all: Vec<Villager>,
    pub tally: Tally,
}

impl Villagers {
    pub fn obey_a_click(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.frame % CLICK_EVERY != CLICK_EVERY - 1 {
            return Ok(());
        }
        let chosen = stage.dice.random_range(0..self.all.len());
        let villager = &mut self.all[chosen];
        villager.send(stage.block_nearby().roof, stage)?;
        villager.is_bound_for_a_roof = true;
        self.tally.roofs += 1;
        Ok(())
    }

    pub fn step(&mut self, stage: &mut Stage) -> Result<()> {
        if self.all.len() < MOST && stage.frame.is_multiple_of(JOIN_EVERY) {
            self.all.push(Villager::new(stage)?);
        }
        self.all.iter_mut().try_for_each(|villager| villager.step(stage, &mut self.tally))
    }

    pub fn check(&self) {
        assert!(self.tally.errands >= MOST, "only {} errands were run", self.tally.errands);
        assert!(self.tally.leaps > 0, "no follower leapt");
    }
}

impl Villager {
    fn new(stage: &mut Stage) -> Result<Self> {
        let mover = Mover::at(Speed::new(SPEED)?).with_body(JUMPER);
        let follower = Follower::new(FollowerOptions { mover, ..FollowerOptions::default() })?;
        let feet = stage.street_nearby();
        let mut villager = Self { follower, feet, is_bound_for_a_roof: false, due: 0 };
        villager.take_an_errand(stage)?;
        Ok(villager)
    }

    fn send(&mut self, destination: Vec3, stage: &Stage) -> Result<()> {
        let longest = DETOUR[0] * self.feet.distance(destination) + DETOUR[1];
        self.due = stage.frame + (longest / SPEED / FRAME) as usize;
        self.follower.set_destination(destination)
    }

    fn take_an_errand(&mut self, stage: &mut Stage) -> Result<()> {
        self.is_bound_for_a_roof = false;
        let destination = if stage.dice.random() { stage.block_nearby().crate_top } else { stage.street_nearby() };
        self.send(destination, stage)
    }

    fn step(&mut self, stage: &mut Stage, tally: &mut Tally) -> Result<()> {
        let steering = self.follower.step(&stage.grid, self.feet, Footing::Weightless, frame())?;
        self.feet += steering.velocity * FRAME;
        tally.leaps += usize::from(steering.events.contains(FollowerEvents::LEAP_ENDED));
        let (feet, destination) = (self.feet, self.follower.destination().unwrap());
        assert!(stage.frame <= self.due, "a follower at {feet} is overdue at {destination}");
        match steering.state {
            AgentState::Arrived | AgentState::NoRoute if self.is_bound_for_a_roof => {
                let aside = (destination - feet).with_y(0.0).length();
                assert!(aside <= BY_A_HOUSE, "a follower stops at {feet}, far from the roof at {destination}");
                self.take_an_errand(stage)
            }
            AgentState::Arrived => {
                assert!(feet.distance(destination) < 0.5, "a follower at {feet} says that it is at {destination}");
                tally.errands += 1;
                self.take_an_errand(stage)
            }
            AgentState::NoRoute => panic!("a follower at {feet} has no route to {destination}"),
            _ => Ok(()),
        }
    }
}
