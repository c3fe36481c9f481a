//! The records of groups, with the plans of their two fields.

use serde::{Deserialize, Serialize};

use super::agents::load_wish;
use super::floors::Floors;
use crate::grid::Node;
use crate::limits::MAX_TARGETS;
use crate::save::*;
use crate::swarm::field::Plan;
use crate::swarm::group::Group;
use crate::{Grid, GroupOptions, Result};

#[derive(Serialize, Deserialize)]
pub(super) struct GroupRecord {
    mover: MoverRecord,
    flees: bool,
    aggro_range: Option<f32>,
    aggro_needs_sight: bool,
    stop_distance: f32,
    stop_needs_sight: bool,
    game_ends_rides: bool,
    targets: Vec<[f64; 3]>,
    is_stirred: bool,
    plan: PlanRecord,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PlanRecord {
    sources: Vec<(u32, CellRecord)>,
    gathers: bool,
    flees: bool,
    is_tolled: bool,
}

impl GroupRecord {
    pub fn of(group: &Group, floor: fn(Node) -> u32) -> Self {
        let GroupOptions {
            mover,
            flees,
            aggro_range,
            aggro_needs_sight,
            stop_distance,
            stop_needs_sight,
            game_ends_rides,
        } = group.options;
        Self {
            mover: MoverRecord::of(mover),
            flees,
            aggro_range,
            aggro_needs_sight,
            stop_distance,
            stop_needs_sight,
            game_ends_rides,
            targets: group.wishes.iter().map(|&wish| wish.into()).collect(),
            is_stirred: group.is_stirred,
            plan: PlanRecord::of(&group.field.plan, floor),
        }
    }

    pub fn load(self, grid: &Grid, floors: &Floors) -> Result<Group> {
        let Self { flees, aggro_range, aggro_needs_sight, stop_distance, stop_needs_sight, game_ends_rides, .. } = self;
        let mover = self.mover.load()?;
        let mut group = Group::new(
            grid,
            GroupOptions {
                mover,
                flees,
                aggro_range,
                aggro_needs_sight,
                stop_distance,
                stop_needs_sight,
                game_ends_rides,
            },
        )?;
        sound(self.targets.len() as u64 <= MAX_TARGETS, "a group has too many targets")?;
        group.wishes = self.targets.into_iter().map(load_wish).collect::<Result<_>>()?;
        group.is_stirred = self.is_stirred;
        group.field.follow(self.plan.load(floors)?);
        Ok(group)
    }
}

impl PlanRecord {
    pub fn of(&Plan { ref sources, gathers, flees, is_tolled }: &Plan, floor: fn(Node) -> u32) -> Self {
        Self {
            sources: sources.iter().map(|&(node, cell)| (floor(node), save_cell(cell))).collect(),
            gathers,
            flees,
            is_tolled,
        }
    }

    pub fn load(self, floors: &Floors) -> Result<Plan> {
        let source = |(floor, cell)| floors.node(floor).map(|node| Ok((node, load_cell(cell)?)));
        let sources = self.sources.into_iter().filter_map(source).collect::<Result<_>>()?;
        Ok(Plan { sources, gathers: self.gathers, flees: self.flees, is_tolled: self.is_tolled })
    }
}
