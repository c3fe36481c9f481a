//! A horde of discs that chase targets over a grid without entering walls or each other.
//!
//! A step is made in substeps, and a substep in two halves. First every agent *decides* on a move, reading the others; then
//! every agent *moves* and takes aim again, reading only itself. So the order of the work never matters, and threads
//! give the same bits. What agents share (doorways, rides, events) is settled between the halves, in the crowd's order.
//!
//! Each part uses only those after it: `characters`, `orders`, `steering`, `goal`, `body` and `agent`.

mod agent;
mod boarding;
mod body;
mod characters;
mod clock;
mod control;
mod event;
mod forgetting;
mod goal;
mod ids;
mod moving;
mod options;
mod orders;
mod pacing;
mod planning;
mod progress;
mod rallying;
mod read;
mod save;
mod setbacks;
mod snapshot;
mod steering;
mod step;

use glam::Vec3;
use rustc_hash::FxHashMap;

use self::agent::{Agent, Crowd, Teams};
pub use self::agent::{AgentOptions, Handling, TeamRules};
pub use self::body::discs::Disc;
use self::body::discs::PlacedDisc;
use self::body::impulse::Impulses;
use self::body::lanes::Lanes;
use self::body::passengers::Passengers;
use self::body::ride::Rides;
use self::characters::Characters;
use self::clock::Clock;
pub use self::event::{SwarmEvent, SwarmEventKind};
use self::goal::agent_path::AgentPaths;
use self::goal::edits::Edits;
pub use self::goal::extent::{Extent, ExtentShape};
use self::goal::field::{FieldSlot, Fields, Request};
pub use self::goal::group::GroupOptions;
use self::goal::group::Groups;
use self::goal::squad::Squads;
pub use self::ids::{AgentId, GroupId, OrderId};
pub use self::options::{SwarmOptions, Techniques};
use self::orders::Orders;
pub use self::orders::{AgentOrder, Formation, OrderOptions};
pub use self::progress::{AgentProgress, Arrival};
pub use self::read::{AgentView, SwarmStats, TrafficArrow};
use self::setbacks::Setbacks;
use self::steering::traffic::Traffic;
use crate::limits::MAX_DISCS;
use crate::memory::TryGrow;
use crate::{Events, FeatureId, Grid, Result, check};

/// Agents in groups, each group chasing its targets. Pass the same grid to every call.
pub struct Swarm {
    options: SwarmOptions,
    clock: Clock,
    groups: Groups,
    fields: Fields,
    crowd: Crowd,
    paths: AgentPaths,
    orders: Orders,
    squads: Squads,
    /// By their slots, what the game has been told that agents wait before.
    breaking: FxHashMap<u32, FeatureId>,
    rides: Rides,
    characters: Characters,
    lanes: Lanes,
    passengers: Passengers,
    impulses: Impulses,
    teams: Teams,
    traffic: Traffic,
    discs: Vec<PlacedDisc>,
    events: Events<SwarmEvent>,
    squeezes: u64,
    edits: Edits,
    setbacks: Setbacks,
    scratch: step::Scratch,
    found: read::Found,
    /// What the last rollback replaced. The next is copied into it, so that one which fails changes nothing.
    spare: Option<Box<Self>>,
}

impl Swarm {
    /// A swarm with no groups or agents.
    pub fn new(options: SwarmOptions) -> Result<Self> {
        Ok(Self {
            options: options.checked()?,
            clock: Clock::default(),
            groups: Groups::default(),
            fields: Fields::default(),
            crowd: Crowd::default(),
            paths: AgentPaths::default(),
            orders: Orders::default(),
            squads: Squads::default(),
            breaking: FxHashMap::default(),
            rides: Rides::default(),
            characters: Characters::default(),
            lanes: Lanes::default(),
            passengers: Passengers::default(),
            impulses: Impulses::default(),
            teams: Teams::default(),
            traffic: Traffic::default(),
            discs: Vec::new(),
            events: Events::default(),
            squeezes: 0,
            edits: Edits::default(),
            setbacks: Setbacks::default(),
            scratch: step::Scratch::default(),
            found: read::Found::default(),
            spare: None,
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
        self.fields.make_room_for_a_group()?;
        let id = self.groups.add(grid, options)?;
        self.fields.cover_groups(self.groups.arena.slot_count())?;
        Ok(id)
    }

    /// What a group is like.
    pub fn group_options(&self, group: GroupId) -> Result<&GroupOptions> {
        Ok(&self.groups[self.groups.slot_of(group)?].options)
    }

    /// Changes what a group is like. Its mover is fixed: move the agents to another group instead.
    pub fn set_group_options(&mut self, group: GroupId, options: GroupOptions) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        let old = self.groups[slot].options;
        self.groups[slot].set_options(options)?;
        if options.flees != old.flees {
            self.fields.request(FieldSlot::of_group(slot), Request::NewTargets);
        }
        if (options.stop_distance, options.stop_needs_sight) != (old.stop_distance, old.stop_needs_sight) {
            self.seek_other_rings(slot);
        }
        Ok(())
    }

    /// Removes a group and its agents.
    pub fn remove_group(&mut self, group: GroupId) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        for index in (0..self.crowd.agents.len()).rev() {
            if self.crowd.agents[index].group == slot {
                self.remove_at(index);
            }
        }
        self.fields.forget_group(slot);
        self.groups.arena.remove(group.0).map(drop)
    }

    /// Says what a group chases or flees; each agent minds the nearest. Call it as often as the targets move.
    /// A target in the air counts as on the floor beneath it. With none, the agents stand still.
    pub fn set_targets(&mut self, grid: &Grid, group: GroupId, targets: &[Vec3]) -> Result<()> {
        self.set_sized_targets(grid, group, targets, &[])
    }

    /// As [`set_targets`](Self::set_targets), with one extent for all of them or one for each. Agents take the nearest free
    /// place round a target, and the rest wait behind. A group that flees minds only the positions.
    pub fn set_sized_targets(
        &mut self,
        grid: &Grid,
        group: GroupId,
        targets: &[Vec3],
        extents: &[Extent],
    ) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        if self.groups[slot].set_targets(grid, targets, extents)? {
            self.fields.request(FieldSlot::of_group(slot), Request::NewTargets);
        }
        Ok(())
    }

    /// Replaces the moving discs. Call it as often as they move. An agent that touches a disc over its target has arrived.
    pub fn set_discs(&mut self, grid: &Grid, discs: &[Disc]) -> Result<()> {
        check::at_most("discs in one swarm", discs.len() as u64, MAX_DISCS)?;
        let place = |disc| PlacedDisc::new(grid, disc);
        for (index, disc) in discs.iter().enumerate() {
            place(disc).map_err(|error| error.at("discs", index))?;
        }
        self.discs.make_room(discs.len().saturating_sub(self.discs.len()))?;
        self.discs.clear();
        self.discs.extend(discs.iter().flat_map(place));
        Ok(())
    }

    /// What a team's agents may do to others.
    pub fn team_rules(&self, team: u32) -> Result<TeamRules> {
        Ok(self.teams.0[agent::check_team(team)?])
    }

    /// Says whom a team's agents may push, and squeeze through. Agents join a team by their [`Handling`].
    pub fn set_team_rules(&mut self, team: u32, rules: TeamRules) -> Result<()> {
        self.teams.0[agent::check_team(team)?] = rules;
        Ok(())
    }

    /// Adds an agent at each position and gives their ids. If one cannot be placed, none is added.
    /// One that the game drives may start in the air above a floor.
    pub fn add_agents(&mut self, grid: &Grid, options: &AgentOptions, positions: &[Vec3]) -> Result<Vec<AgentId>> {
        let slot = self.groups.slot_of(options.group)?;
        self.extend_lease(grid);
        let links = &grid.nav_graph(self.groups[slot].class)?.links;
        if let Some(radius) = options.radius {
            agent::check_radius(radius, links)?;
        }
        let speed = self.groups[slot].options.mover.speed;
        let place = |index: usize| {
            Agent::new(grid, links, slot, speed, options, positions[index])
                .map_err(|error| error.at("positions", index))
        };
        let ids = self.crowd.add(positions.len(), place)?;
        let added = &self.crowd.agents[self.crowd.agents.len() - ids.len()..];
        self.setbacks.allows(self.passengers.note(added, &grid.level));
        Ok(ids)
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
        self.drop_orders(index);
        let slot = self.crowd.remove_at(index).slot;
        self.breaking.remove(&slot);
        self.paths.cancel(slot);
        self.rides.take(slot);
        self.characters.remove(slot);
        self.lanes.release(slot);
        self.passengers.remove(slot);
        self.impulses.cancel(slot);
    }

    /// What has happened since the game last asked.
    pub fn events(&mut self) -> &mut Events<SwarmEvent> {
        &mut self.events
    }
}
