//! The section with extents, leashes, trains, and the squads that destinations have formed. A swarm with none of those has
//! none. Rings are laid out again.

use serde::{Deserialize, Serialize};

use super::agents::{load_offset, load_point};
use crate::limits::MAX_LENGTH;
use crate::save::{Many, Reader, Writer, damaged, sound};
use crate::swarm::Swarm;
use crate::swarm::goal::agent_path::AgentPath;
use crate::swarm::goal::agent_path::Jam;
use crate::swarm::goal::ring::SizedGoal;
use crate::swarm::goal::squad::{Rally, Squad};
use crate::swarm::orders::{Order, Task, Train};
use crate::{Extent, ExtentShape, FeatureId, Result, check};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum ShapeRecord {
    Point,
    Disc(f32),
    Box(f32, f32, f32),
    Blocker(u64),
}

/// The shape and the reach.
type ExtentRecord = (ShapeRecord, f32);

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct SquadRecord {
    /// The middle, the extent and whether it must be seen.
    goal: Option<([f64; 3], ExtentRecord, bool)>,
    rally: Option<[f64; 3]>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct PathRecord {
    extent: Option<ExtentRecord>,
    /// With whether it marches. That of one that marches in an order is with the orders.
    squad: Option<(u32, bool)>,
    jam: Jam,
    has_given_up: bool,
    disliked_at_first: u64,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct OrderRecord {
    extent: Option<ExtentRecord>,
    leash: Option<f32>,
    /// The head and the offsets.
    train: Option<([f64; 3], Many<[f32; 2]>)>,
    /// Each with its member's place.
    posts: Many<(u32, [f64; 3])>,
}

fn save_extent(Extent { shape, reach }: Extent) -> ExtentRecord {
    let shape = match shape {
        ExtentShape::Point => ShapeRecord::Point,
        ExtentShape::Disc { radius } => ShapeRecord::Disc(radius),
        ExtentShape::Box { width, depth, yaw } => ShapeRecord::Box(width, depth, yaw),
        ExtentShape::Blocker(id) => ShapeRecord::Blocker(id.0),
    };
    (shape, reach)
}

fn load_extent((shape, reach): ExtentRecord) -> Result<Extent> {
    let shape = match shape {
        ShapeRecord::Point => ExtentShape::Point,
        ShapeRecord::Disc(radius) => ExtentShape::Disc { radius },
        ShapeRecord::Box(width, depth, yaw) => ExtentShape::Box { width, depth, yaw },
        ShapeRecord::Blocker(id) => ExtentShape::Blocker(FeatureId(id)),
    };
    let extent = Extent { shape, reach };
    extent.check_lengths().map(|()| extent)
}

/// Those that say anything, each with its id or slot.
fn telling<K, R: Default + PartialEq>(records: impl Iterator<Item = (K, R)>) -> impl Iterator<Item = (K, R)> {
    records.filter(|(_, record)| *record != R::default())
}

pub(super) fn save(swarm: &Swarm, writer: &mut Writer) {
    let Swarm { groups, squads, crowd, paths, orders, .. } = swarm;
    let groups = || {
        let extents = |extents: &[Extent]| extents.iter().copied().map(save_extent).collect::<Many<_>>();
        telling(groups.arena.iter().map(move |(id, group)| (id, extents(&group.extents))))
    };
    let squads = || telling(squads.0.iter().map(|(id, squad)| (id, SquadRecord::of(squad))));
    let paths = || telling(crowd.agents.iter().filter_map(|it| Some((it.slot, PathRecord::of(paths.of(it)?)))));
    let orders = || telling(orders.arena.iter().map(|(id, order)| (id, OrderRecord::of(order))));
    if groups().next().is_some() || squads().next().is_some() || paths().next().is_some() || orders().next().is_some() {
        writer.section(b"GOAL");
        writer.put(&groups().collect::<Many<_>>());
        writer.put(&squads().collect::<Many<_>>());
        writer.put(&paths().collect::<Many<_>>());
        writer.put(&orders().collect::<Many<_>>());
    }
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"GOAL", 1)?.is_none() {
        return Ok(());
    }
    reader.each(|(id, extents): (u64, Many<ExtentRecord>)| {
        swarm.groups.arena.get_mut(id)?.extents = extents.load(load_extent)?;
        Ok(())
    })?;
    reader.each(|(id, record): (u64, SquadRecord)| record.load(swarm.squads.0.get_mut(id)?))?;
    reader.each(|(slot, PathRecord { extent, squad, jam, has_given_up, disliked_at_first }): (u32, PathRecord)| {
        let path = swarm.paths.by_slot.get_mut(&slot).ok_or_else(|| damaged("an extent has no destination"))?;
        path.extent = extent.map(load_extent).transpose()?;
        path.jam = jam;
        path.has_given_up = has_given_up;
        path.disliked_at_first = disliked_at_first;
        if let Some((squad, marches)) = squad {
            sound(swarm.squads.at(squad as usize).is_some(), "an agent has no squad")?;
            path.squad = Some(squad);
            path.marches = marches;
        }
        Ok(())
    })?;
    reader.each(|(id, record): (u64, OrderRecord)| record.load(swarm.orders.arena.get_mut(id)?))?;
    let mut ordered = swarm.orders.arena.iter().flat_map(|(_, order)| &order.squads);
    sound(ordered.all(|&id| swarm.squads.0.find(id).is_some_and(|it| it.rally.is_none())), "a squad has two goals")
}

impl PathRecord {
    fn of(path: &AgentPath) -> Self {
        let squad = path.squad.filter(|_| path.formation_slot.is_none() || !path.marches);
        Self {
            extent: path.extent.map(save_extent),
            squad: squad.map(|squad| (squad, path.marches)),
            jam: path.jam,
            has_given_up: path.has_given_up,
            disliked_at_first: path.disliked_at_first,
        }
    }
}

impl SquadRecord {
    fn of(squad: &Squad) -> Self {
        Self {
            goal: squad.goal.map(|goal| (goal.middle.into(), save_extent(goal.extent), goal.needs_sight)),
            rally: squad.rally.map(|rally| rally.point.into()),
        }
    }

    fn load(self, squad: &mut Squad) -> Result<()> {
        if let Some((middle, extent, needs_sight)) = self.goal {
            squad.goal = Some(SizedGoal { middle: load_point(middle)?, extent: load_extent(extent)?, needs_sight });
        }
        squad.rally = self.rally.map(load_point).transpose()?.map(|point| Rally { point, ..Rally::default() });
        Ok(())
    }
}

impl OrderRecord {
    fn of(order: &Order) -> Self {
        let train = |train: &Train| (train.head.into(), train.offsets.iter().map(|offset| offset.to_array()).collect());
        let posts = (0..).zip(&order.members).filter_map(|(place, member)| Some((place, member.post?.into())));
        Self {
            extent: order.extent.map(save_extent),
            leash: order.leash,
            train: order.train.as_ref().map(train),
            posts: posts.collect(),
        }
    }

    fn load(self, order: &mut Order) -> Result<()> {
        order.extent = self.extent.map(load_extent).transpose()?;
        order.leash = self.leash.map(|leash| check::within("leash", leash, 0.0..=MAX_LENGTH)).transpose()?;
        if let Some((head, offsets)) = self.train {
            let offsets = offsets.load(load_offset)?;
            let is_sound = matches!(order.task, Task::Follow(_)) && offsets.len() == order.stops[0].slots.len();
            sound(is_sound, "an order is at odds with its train")?;
            order.train = Some(Train { head: load_point(head)?, offsets });
        }
        self.posts.items()?.into_iter().try_for_each(|(place, post)| {
            let member = order.members.get_mut(place as usize).ok_or_else(|| damaged("a leash has no agent"))?;
            load_point(post).map(|post| member.post = Some(post))
        })
    }
}
