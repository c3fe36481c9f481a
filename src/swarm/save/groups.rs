//! The records of groups.

use serde::{Deserialize, Serialize};

use super::agents::load_point;
use crate::level::{CellRecord, MoverRecord};
use crate::limits::MAX_TARGETS;
use crate::save::*;
use crate::swarm::goal::group::Group;
use crate::{Grid, GroupOptions, Result};

#[derive(Serialize, Deserialize)]
pub(crate) struct GroupRecord {
    mover: MoverRecord,
    flees: bool,
    aggro_range: Option<f32>,
    aggro_needs_sight: bool,
    stop_distance: f32,
    stop_needs_sight: bool,
    game_ends_rides: bool,
    targets: Many<[f64; 3]>,
    must_aim_again: bool,
}

/// What the first format built a field from: the targets' floors and cells, and three flags. It is only passed over.
pub(super) type RecipeRecord = (Many<(u32, CellRecord)>, bool, bool, bool);

impl GroupRecord {
    pub fn of(group: &Group) -> Self {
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
            targets: group.target_points.iter().map(|&point| point.into()).collect(),
            must_aim_again: group.must_aim_again,
        }
    }

    pub fn load(self, grid: &Grid) -> Result<Group> {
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
        group.target_points = self.targets.load(load_point)?;
        sound(group.target_points.len() as u64 <= MAX_TARGETS, "a group has too many targets")?;
        group.make_room_for(group.target_points.len())?;
        group.must_aim_again = self.must_aim_again;
        Ok(group)
    }
}
