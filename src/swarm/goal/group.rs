//! Groups: agents that chase or flee the same targets by the same field.

use std::ops::{Index, IndexMut};

use glam::{DVec3, Vec3};

use super::edits::Edits;
use super::extent::Extent;
use super::ring::{Ring, SizedGoal};
use super::target::{Target, point_of};
use crate::arena::{Arena, slot_of};
use crate::error::ensure;
use crate::level::{Class, Node};
use crate::limits::{MAX_GROUPS, MAX_LENGTH, MAX_TARGETS};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::snapshot::{Replica, copy_replicas};
use crate::space::Column;
use crate::swarm::agent::{Agent, Flags, Half, PlanePosition, pitch_of, usual_radius};
use crate::swarm::body::discs::PlacedDisc;
use crate::swarm::ids::{GroupId, GroupSlot};
use crate::{Grid, Mover, Result, Speed, check};

/// What a group is like. Distances are straight lines, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupOptions {
    /// Its agents' body or size, their tags and their speed, which is 4 by default. This speed decides between a lift
    /// and the stairs, even for an agent that has its own.
    pub mover: Mover,
    /// Whether its agents run from the targets instead.
    pub flees: bool,
    /// An agent minds a target only this near. With `None` it does so at any distance, but turns from an order only for
    /// one within its stop distance plus 20 times the radius that the group's agents have by default.
    pub aggro_range: Option<f32>,
    /// Whether an agent must see a target to notice it. It then keeps after it for as long as it is in range.
    pub aggro_needs_sight: bool,
    /// An agent has arrived when its edge is this near a target.
    pub stop_distance: f32,
    /// Whether it must also see the target, with no wall, fence or storey between.
    pub stop_needs_sight: bool,
    /// Whether a ride lasts until the game ends it, instead of for the helper edge's time.
    pub game_ends_rides: bool,
}

impl Default for GroupOptions {
    fn default() -> Self {
        Self {
            mover: Mover::at(Speed(4.0)),
            flees: false,
            aggro_range: None,
            aggro_needs_sight: false,
            stop_distance: 0.25,
            stop_needs_sight: true,
            game_ends_rides: false,
        }
    }
}

impl GroupOptions {
    fn checked(self) -> Result<Self> {
        check::within("stop_distance", self.stop_distance, 0.0..=MAX_LENGTH)?;
        check::within("aggro_range", self.aggro_range.unwrap_or_default(), 0.0..=MAX_LENGTH)?;
        Ok(self)
    }
}

/// The class of an agent with this mover.
pub(crate) fn class_of(grid: &Grid, mover: &Mover) -> Result<Class> {
    grid.free_class_of(mover)
}

/// A target that moves farther than this many pitches at once is as good as a new one.
pub(crate) const LEAP: f64 = 8.0;

/// In agents' widths beyond the stop distance: how near a target interrupts an order, if the group has no aggro range.
const ACQUISITION_RANGE: f32 = 10.0;

/// The chase then ends at this many times that range, which leaves room to go round what is between them.
const PURSUIT: f32 = 2.0;

/// Of more targets than this, one that is deep inside something is approached only at its nearest floor.
const MOST_SURROUNDED: usize = 32;

pub(crate) struct Group {
    pub options: GroupOptions,
    pub class: Class,
    /// That of an agent with no radius of its own.
    width: f32,
    pitch: u8,
    /// The targets as given, in grid space.
    pub target_points: Vec<DVec3>,
    /// None, one for all of those, or one for each.
    pub extents: Vec<Extent>,
    /// For each of those, or none while no target needs one.
    rings: Vec<Ring>,
    /// Those that have a floor. One with a ring stands only for its [middle](Ring::middle).
    pub targets: Vec<Target>,
    /// Whether its agents should all take aim again in the next substep.
    pub must_aim_again: bool,
    /// Whether a target has moved since the last step.
    pub is_astir: bool,
}

impl Group {
    pub fn new(grid: &Grid, options: GroupOptions) -> Result<Self> {
        let class = class_of(grid, &options.mover)?;
        let options = options.checked()?;
        let links = &grid.nav_graph(class)?.links;
        let (width, pitch) = (2.0 * usual_radius(links), pitch_of(links));
        let (target_points, extents, rings, targets) = Default::default();
        Ok(Self {
            options,
            class,
            width,
            pitch,
            target_points,
            extents,
            rings,
            targets,
            must_aim_again: false,
            is_astir: false,
        })
    }

    pub fn set_options(&mut self, options: GroupOptions) -> Result<()> {
        ensure!(options.mover == self.options.mover, "a group's mover is fixed; move its agents to another group");
        self.must_aim_again |= options.checked()? != self.options;
        self.options = options;
        Ok(())
    }

    /// Says whether they are others than before, rather than the same a little farther on.
    pub fn set_targets(&mut self, grid: &Grid, targets: &[Vec3], extents: &[Extent]) -> Result<bool> {
        check::at_most("targets of one group", targets.len() as u64, MAX_TARGETS)?;
        let class = self.class;
        let point = |(index, &target)| match point_of(grid, "position", target) {
            Ok(point) => Ok(class.anchor(point)),
            Err(error) => Err(error.at("targets", index)),
        };
        targets.iter().enumerate().try_for_each(|target| point(target).map(drop))?;
        Extent::check_all(extents, targets.len(), grid)?;
        self.extents.make_room(extents.len().saturating_sub(self.extents.len()))?;
        self.target_points.make_room(targets.len().saturating_sub(self.target_points.len()))?;
        self.make_room_for(targets.len())?;
        let points = || targets.iter().enumerate().flat_map(point);
        let leap = LEAP * f64::from(self.pitch);
        let has_leapt = points().zip(&self.target_points).any(|(new, &old)| new.distance_squared(old) > leap * leap);
        let are_others = has_leapt || targets.len() != self.target_points.len() || extents != self.extents;
        self.must_aim_again |= are_others;
        self.is_astir |= !points().eq(self.target_points.iter().copied());
        self.extents.clear();
        self.extents.extend(extents);
        self.target_points.clear();
        self.target_points.extend(points());
        Ok(are_others)
    }

    /// Bringing so many targets down to their floors needs no memory after this.
    pub fn make_room_for(&mut self, targets: usize) -> Result<()> {
        self.targets.make_room(targets.saturating_sub(self.targets.len()))
    }

    #[inline]
    pub fn ring_of(&self, target: &Target) -> Option<&Ring> {
        self.rings.get(usize::from(target.index))?.if_any()
    }

    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.rings.iter().filter_map(Ring::if_any)
    }

    /// The target that an agent minds, unless it has a destination.
    #[inline]
    pub fn target_of(&self, agent: &Agent) -> Option<&Target> {
        self.targets.get(usize::from(agent.waypoint)).filter(|_| agent.is(Flags::ALERT) && !agent.has_destination())
    }

    /// The same, unless that has a ring.
    #[inline]
    pub fn point_minded_by(&self, agent: &Agent) -> Option<&Target> {
        self.target_of(agent).filter(|target| self.ring_of(target).is_none())
    }

    /// A target or, if it has a ring, the part of it that is nearest to an agent.
    #[inline]
    pub fn near_side_of(&self, target: &Target, agent: &Agent, half: Half) -> Target {
        let foot = |ring: &Ring| Target { index: target.index, ..*ring.nearest_foot(agent.position, half) };
        self.ring_of(target).map_or(*target, foot)
    }

    /// The floors that its field leads to.
    pub fn sources(&self) -> impl Iterator<Item = Node> {
        self.targets.iter().flat_map(|target| {
            let ring = self.ring_of(target);
            ring.into_iter().flat_map(Ring::posts).chain(ring.is_none().then_some(target.node))
        })
    }

    /// Whether its agents have to notice a target first.
    #[inline]
    pub fn is_wary(&self) -> bool {
        self.options.aggro_range.is_some() || self.options.aggro_needs_sight
    }

    /// The index of the target that one of its agents has noticed, or notices now.
    #[inline]
    pub fn minded_by(&self, agent: &Agent, links: &Links, half: Half) -> Option<usize> {
        self.minded_within(self.options.aggro_range, agent, links, half)
    }

    /// The target that one of its agents would turn to from an order, or keeps chasing if it has done so.
    pub fn noticed_under_orders(&self, agent: &Agent, links: &Links, half: Half) -> Option<Target> {
        let range = self.range_under_orders(agent, !agent.has_destination());
        let index = self.minded_within(Some(range), agent, links, half)?;
        Some(self.near_side_of(&self.targets[index], agent, half))
    }

    /// Whether one that has turned from an order would keep up the chase where it stands.
    pub fn is_in_chase_range(&self, agent: &Agent, links: &Links, half: Half) -> bool {
        let nearest = self.nearest_target(agent.position, half).map(|index| &self.targets[index]);
        nearest
            .is_some_and(|target| self.distance_to(target, agent, links, half) <= self.range_under_orders(agent, true))
    }

    /// How near a target the edge of one of its agents must come.
    pub fn reach_to(&self, target: &Target, agent: &Agent) -> f32 {
        let extent = Extent::nth(&self.extents, target.index.into());
        self.stop_distance_of(agent).max(extent.map_or(0.0, |extent| extent.reach))
    }

    pub fn range_under_orders(&self, agent: &Agent, is_chasing: bool) -> f32 {
        let stop_distance = agent.stop_distance.get().unwrap_or(self.options.stop_distance);
        let stop_distance = self.extents.iter().map(|extent| extent.reach).fold(stop_distance, f32::max);
        let acquisition = stop_distance + ACQUISITION_RANGE * self.width;
        self.options.aggro_range.unwrap_or(if is_chasing { PURSUIT * acquisition } else { acquisition })
    }

    #[inline]
    fn minded_within(&self, range: Option<f32>, agent: &Agent, links: &Links, half: Half) -> Option<usize> {
        self.nearest_target(agent.position, half).filter(|&index| {
            let target = &self.targets[index];
            let is_seen =
                || !target.is_stand_in && self.near_side_of(target, agent, half).is_seen_by(agent, links, half);
            range.is_none_or(|range| self.distance_to(target, agent, links, half) <= range)
                && (agent.is(Flags::ALERT) || !self.options.aggro_needs_sight || is_seen())
        })
    }

    /// To the target itself, as a stand-in may be far nearer.
    #[inline]
    fn distance_to(&self, target: &Target, agent: &Agent, links: &Links, half: Half) -> f32 {
        let true_place = match self.target_points.get(usize::from(target.index)).filter(|_| target.is_stand_in) {
            Some(&point) => Target { position: PlanePosition::at(point, self.class, half), ..*target },
            None => self.near_side_of(target, agent, half),
        };
        true_place.distance_from(agent, links, half)
    }

    /// Tells whether a target counts. One on ground that is not loaded does only if there are no others.
    pub fn what_counts<'a>(&self, grid: &'a Grid) -> impl Fn(DVec3) -> bool + use<'a> {
        let is_loaded = |point| !grid.awaits_ground(Column::under(point));
        let is_any_loaded = self.target_points.iter().copied().any(is_loaded);
        move |point| is_loaded(point) || !is_any_loaded
    }

    /// Where memory is short, a target counts as a point.
    pub fn ground_targets(&mut self, grid: &Grid, links: &Links, discs: &[PlacedDisc], edits: &Edits) -> Result<()> {
        let mut targets = std::mem::take(&mut self.targets);
        let mut rings = std::mem::take(&mut self.rings);
        let mut outcome = Ok(());
        let what_counts = self.what_counts(grid);
        targets.clear();
        rings.truncate(self.target_points.len());
        for (index, point) in (0..=u16::MAX).zip(self.target_points.iter().copied()) {
            let counts = what_counts(point);
            let under = counts.then(|| Target::under(point, grid, links)).flatten();
            let goal = self.sized_goal(index, under, grid, links).filter(|_| counts);
            if goal.is_some() && rings.len() < self.target_points.len() {
                outcome = rings.make_room(self.target_points.len() - rings.len());
                rings.resize_with(self.target_points.len().min(rings.capacity()), Ring::default);
            }
            let middle = rings.get_mut(usize::from(index)).and_then(|ring| {
                outcome = std::mem::replace(&mut outcome, Ok(())).and(ring.keep_round(goal, edits, grid, links));
                ring.if_any().map(|ring| ring.middle(links))
            });
            targets.extend(middle.or(under).map(|target| Target { index, ..target.among(discs, links) }));
        }
        self.targets = targets;
        self.rings = rings;
        outcome
    }

    /// A target that is deep inside something has about the size of that, unless it was given one.
    fn sized_goal(&self, index: u16, under: Option<Target>, grid: &Grid, links: &Links) -> Option<SizedGoal> {
        let point = self.target_points[usize::from(index)];
        let of_its_depth = || {
            let under = under.filter(|_| self.target_points.len() <= MOST_SURROUNDED)?;
            under.depth(point, grid, links).map(Extent::disc)
        };
        let extent = Extent::nth(&self.extents, index.into()).or_else(of_its_depth).filter(|_| !self.options.flees)?;
        Some(SizedGoal::new(self.class.middle(point), extent, &self.options))
    }

    /// How near one of its agents' edges must be to a target or destination. It goes right up to a stand-in, or the
    /// game might never load more.
    #[inline]
    pub fn stop_distance_of(&self, agent: &Agent) -> f32 {
        // A character's path says how near its destination it stops.
        if agent.is(Flags::AWAITS_GROUND) || agent.is_a_character() && agent.has_destination() {
            return 0.0;
        }
        agent.stop_distance.get().unwrap_or(self.options.stop_distance)
    }

    /// The index of the target that is nearest in a straight line.
    #[inline]
    pub fn nearest_target(&self, position: PlanePosition, half: Half) -> Option<usize> {
        let offset = |target: &Target| match self.ring_of(target) {
            Some(ring) => ring.offset_from(position, half),
            None => position.to(target.position, half),
        };
        (0..self.targets.len()).min_by_key(|&index| offset(&self.targets[index]).length_squared().to_bits())
    }
}

pub(crate) struct Groups {
    pub arena: Arena<Group>,
}

impl Default for Groups {
    fn default() -> Self {
        Self { arena: Arena::new("group") }
    }
}

impl Groups {
    pub fn add(&mut self, grid: &Grid, options: GroupOptions) -> Result<GroupId> {
        check::at_most("groups in one swarm", self.arena.len() as u64 + 1, MAX_GROUPS)?;
        self.arena.insert(Group::new(grid, options)?).map(GroupId)
    }

    pub fn slot_of(&self, id: GroupId) -> Result<GroupSlot> {
        self.arena.get(id.0).map(|_| slot_of(id.0) as GroupSlot)
    }
}

impl Replica for Groups {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.arena.copy_with(&source.arena, |old, source| {
            let lists = old.map(|old| (old.target_points, old.extents, old.rings, old.targets));
            let (target_points, extents, rings, targets) = lists.unwrap_or_default();
            let mut group = Group { target_points, extents, rings, targets, ..*source };
            group.target_points.copy_from(&source.target_points)?;
            group.extents.copy_from(&source.extents)?;
            copy_replicas(&mut group.rings, &source.rings)?;
            group.targets.copy_from(&source.targets)?;
            group.make_room_for(source.target_points.len()).map(|()| group)
        })
    }
}

const OUTLIVES: &str = "a group outlives its agents";

impl Index<GroupSlot> for Groups {
    type Output = Group;

    #[inline]
    fn index(&self, slot: GroupSlot) -> &Group {
        self.arena.at(slot.into()).expect(OUTLIVES)
    }
}

impl IndexMut<GroupSlot> for Groups {
    fn index_mut(&mut self, slot: GroupSlot) -> &mut Group {
        self.arena.at_mut(slot.into()).expect(OUTLIVES)
    }
}
