//! Groups: agents that chase the same targets by the same field.

use std::ops::{Index, IndexMut};

use glam::{DVec2, DVec3, Vec3};

use super::agent::{middle_of, to_plane};
use super::follow::Guide;
use crate::grid::{Class, Column, Links, Mark, Node};
use crate::limits::{MAX_GROUPS, MAX_LENGTH};
use crate::memory::TryGrow;
use crate::{Error, Grid, Mover, Result, Speed, check};

/// Names a group within its swarm. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(pub u64);

/// What a group is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupOptions {
    /// Its agents' size in cells and their tags. Its speed decides between a lift and the stairs.
    pub mover: Mover,
    /// An agent has arrived when its edge is this near a target, in world units.
    pub stop_distance: f32,
}

impl Default for GroupOptions {
    fn default() -> Self {
        Self { mover: Mover::at(Speed(4.0)), stop_distance: 0.25 }
    }
}

/// Where a group is stored, which is what its agents hold.
pub(super) type GroupSlot = u16;

/// A target, brought down to a floor that the group can stand on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub node: Node,
    pub position: DVec2,
}

pub(super) struct Group {
    pub id: GroupId,
    pub options: GroupOptions,
    pub class: Class,
    /// The targets as given, in grid space.
    pub wishes: Vec<DVec3>,
    pub targets: Vec<Target>,
    pub guide: Guide,
    /// The state of the links at the last step, and whether they had changed since the one before.
    pub mark: Mark,
    pub is_edited: bool,
}

impl Group {
    pub fn set_targets(&mut self, grid: &Grid, targets: &[Vec3]) -> Result<()> {
        let class = self.class;
        let point = |(index, &target)| {
            grid.level
                .point("position", target)
                .and(grid.anchor("position", target, class))
                .map_err(|error| error.at("targets", index))
        };
        targets.iter().enumerate().try_for_each(|target| point(target).map(drop))?;
        self.wishes.make_room(targets.len())?;
        self.targets.make_room(targets.len())?;
        self.wishes.clear();
        self.wishes.extend(targets.iter().enumerate().flat_map(point));
        Ok(())
    }

    /// Finds the floor under each target, or failing that the nearest one.
    pub fn ground_targets(&mut self, grid: &Grid, links: &Links) {
        let ground = |&wish: &DVec3| {
            let below =
                links.nodes_in(&grid.level, Column::under(wish)).filter(|&node| links.point(node).y <= wish.y + 0.5);
            if let Some(node) = below.max_by_key(|&node| links.height(node)) {
                return Some(Target { node, position: to_plane(links, wish) });
            }
            nearest_footing(grid, links, wish, f64::INFINITY)
                .map(|node| Target { node, position: middle_of(links, node) })
        };
        self.targets.clear();
        self.targets.extend(self.wishes.iter().filter_map(ground));
    }

    pub fn nearest_target(&self, position: DVec2) -> Option<&Target> {
        self.targets
            .iter()
            .min_by(|a, b| a.position.distance_squared(position).total_cmp(&b.position.distance_squared(position)))
    }
}

/// The nearest floor that a class can stand on, at most `reach` world units to the side.
pub(super) fn nearest_footing(grid: &Grid, links: &Links, point: DVec3, reach: f64) -> Option<Node> {
    let landing =
        grid.level.nearest_floor(point, reach, |landing| links.node_in(&grid.level, landing.cell).is_some())?;
    links.node_in(&grid.level, landing.cell)
}

#[derive(Default)]
pub(super) struct Groups {
    pub slots: Vec<Option<Group>>,
    pub last_id: u64,
}

impl Groups {
    pub fn add(&mut self, grid: &Grid, options: GroupOptions) -> Result<GroupId> {
        check::within("stop_distance", options.stop_distance, 0.0..=MAX_LENGTH)?;
        let class = Class { moves_freely: grid.level.rules.for_free_movers().is_some(), ..options.mover.class()? };
        let slot = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        check::at_most("groups in one swarm", slot as u64 + 1, MAX_GROUPS)?;
        let mark = grid.network(class)?.links.journal.now();
        self.last_id += 1;
        let id = GroupId(self.last_id);
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        self.slots[slot] = Some(Group {
            id,
            options,
            class,
            wishes: Vec::new(),
            targets: Vec::new(),
            guide: Guide::default(),
            mark,
            is_edited: false,
        });
        Ok(id)
    }

    pub fn slot_of(&self, id: GroupId) -> Result<GroupSlot> {
        let slot = self.slots.iter().position(|slot| slot.as_ref().is_some_and(|group| group.id == id));
        slot.map(|slot| slot as GroupSlot).ok_or(Error::UnknownId { kind: "group", id: id.0 })
    }

    pub fn remove(&mut self, id: GroupId) -> Result<GroupSlot> {
        self.slot_of(id).inspect(|&slot| self.slots[usize::from(slot)] = None)
    }
}

const OUTLIVES: &str = "a group outlives its agents";

impl Index<GroupSlot> for Groups {
    type Output = Group;

    fn index(&self, slot: GroupSlot) -> &Group {
        self.slots[usize::from(slot)].as_ref().expect(OUTLIVES)
    }
}

impl IndexMut<GroupSlot> for Groups {
    fn index_mut(&mut self, slot: GroupSlot) -> &mut Group {
        self.slots[usize::from(slot)].as_mut().expect(OUTLIVES)
    }
}
