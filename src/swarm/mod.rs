//! A horde of discs that chase targets over a grid without entering walls or each other.
//!
//! A step is made in ticks, and a tick in two halves. First every agent *decides* on a move, reading the others; then
//! every agent *moves* and takes aim again, reading only itself. So the order of the work never matters, and threads
//! give the same bits. What agents share (stamps, rides, events) is settled between the halves, in the crowd's order.

mod agent;
mod aim;
mod clock;
mod collide;
mod contacts;
mod control;
mod crowd;
mod crowd_weight;
mod decide;
mod detour;
mod discs;
mod errand;
mod event;
mod field;
mod footing;
mod group;
mod look_ahead;
mod motion;
mod neighbours;
mod options;
mod read;
mod ride;
mod right_of_way;
mod save;
mod spot;
mod step;
mod traffic;
mod walls;

use glam::Vec3;

use self::agent::Agent;
pub use self::agent::{AgentId, AgentOptions, AgentState};
use self::clock::Clock;
use self::crowd::Crowd;
use self::crowd_weight::Tolls;
pub use self::discs::Disc;
use self::errand::Errands;
pub use self::event::{SwarmEvent, SwarmEventKind};
use self::field::Field;
use self::group::Groups;
pub use self::group::{GroupId, GroupOptions};
pub use self::options::{SwarmOptions, Techniques};
pub use self::read::{AgentView, SwarmStats, TrafficArrow};
use self::ride::Rides;
use self::traffic::Traffic;
use crate::{Events, Grid, Result};

/// Agents in groups, each group chasing its targets. Pass the same grid to every call.
pub struct Swarm {
    options: SwarmOptions,
    clock: Clock,
    groups: Groups,
    /// For each group's slot, the field that is being built behind the one that its agents read.
    drafts: Vec<Field>,
    tolls: Tolls,
    crowd: Crowd,
    errands: Errands,
    rides: Rides,
    traffic: Traffic,
    discs: Vec<discs::Placed>,
    events: Events<SwarmEvent>,
    squeezes: u64,
    /// The grid's revision at the last step.
    revision: Option<u64>,
    scratch: step::Scratch,
}

impl Swarm {
    /// A swarm with no groups or agents.
    pub fn new(options: SwarmOptions) -> Result<Self> {
        Ok(Self {
            options: options.checked()?,
            clock: Clock::default(),
            groups: Groups::default(),
            drafts: Vec::new(),
            tolls: Tolls::default(),
            crowd: Crowd::default(),
            errands: Errands::default(),
            rides: Rides::default(),
            traffic: Traffic::default(),
            discs: Vec::new(),
            events: Events::default(),
            squeezes: 0,
            revision: None,
            scratch: step::Scratch::default(),
        })
    }

    /// How it behaves.
    pub fn options(&self) -> &SwarmOptions {
        &self.options
    }

    /// Changes how it behaves, from the next step.
    pub fn set_options(&mut self, options: SwarmOptions) -> Result<()> {
        self.options = options.checked()?;
        Ok(())
    }

    /// Adds a group, with no target yet.
    pub fn add_group(&mut self, grid: &Grid, options: GroupOptions) -> Result<GroupId> {
        let id = self.groups.add(grid, options)?;
        self.drafts.resize_with(self.groups.arena.slot_count(), Field::default);
        Ok(id)
    }

    /// What a group is like.
    pub fn group_options(&self, group: GroupId) -> Result<&GroupOptions> {
        Ok(&self.groups[self.groups.slot_of(group)?].options)
    }

    /// Changes what a group is like. Its mover is fixed: move the agents to another group instead.
    pub fn set_group_options(&mut self, group: GroupId, options: GroupOptions) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        self.groups[slot].set_options(options)
    }

    /// Removes a group and its agents.
    pub fn remove_group(&mut self, group: GroupId) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        for index in (0..self.crowd.agents.len()).rev() {
            if self.crowd.agents[index].group == slot {
                self.remove_at(index);
            }
        }
        self.drafts[usize::from(slot)] = Field::default();
        self.groups.arena.remove(group.0).map(drop)
    }

    /// Says what a group chases or flees; each agent minds the nearest. Call it as often as the targets move.
    /// A target in the air counts as on the floor beneath it. With none, the agents stand still.
    pub fn set_targets(&mut self, grid: &Grid, group: GroupId, targets: &[Vec3]) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        self.groups[slot].set_targets(grid, targets)
    }

    /// Adds an agent at each position and gives their ids. If one cannot be placed, none is added.
    pub fn add_agents(&mut self, grid: &Grid, options: &AgentOptions, positions: &[Vec3]) -> Result<Vec<AgentId>> {
        let slot = self.groups.slot_of(options.group)?;
        let links = &grid.network(self.groups[slot].class)?.links;
        agent::check_radius(options.radius, links)?;
        let place = |index: usize| {
            Agent::new(grid, links, slot, options, positions[index]).map_err(|error| error.at("positions", index))
        };
        self.crowd.add(positions.len(), place)
    }

    /// Removes agents. If one id is unknown, none is removed.
    pub fn remove_agents(&mut self, ids: &[AgentId]) -> Result<()> {
        self.crowd.check(ids)?;
        for &id in ids {
            // An id that is listed twice is gone the second time.
            if let Ok(index) = self.crowd.index_of(id) {
                self.remove_at(index);
            }
        }
        Ok(())
    }

    fn remove_at(&mut self, index: usize) {
        let seat = self.crowd.remove_at(index).seat;
        self.errands.cancel(seat);
        self.rides.take(seat);
    }

    /// What has happened since the game last asked.
    pub fn events(&mut self) -> &mut Events<SwarmEvent> {
        &mut self.events
    }
}
