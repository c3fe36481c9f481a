//! The records of groups, with the recipes of their two fields.

use serde::{Deserialize, Serialize};

use super::agents::load_point;
use super::floors::Floors;
use crate::grid::Node;
use crate::limits::MAX_TARGETS;
use crate::save::*;
use crate::swarm::goal::flow_field::Recipe;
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
    targets: Vec<[f64; 3]>,
    is_stirred: bool,
    recipe: RecipeRecord,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RecipeRecord {
    sources: Vec<(u32, CellRecord)>,
    gathers: bool,
    flees: bool,
    has_crowd_costs: bool,
}

impl GroupRecord {
    pub fn of(group: &Group, recipe: &Recipe, floor: fn(Node) -> u32) -> Self {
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
            is_stirred: group.is_stirred,
            recipe: RecipeRecord::of(recipe, floor),
        }
    }

    pub fn load(self, grid: &Grid, floors: &Floors) -> Result<(Group, Recipe)> {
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
        group.target_points = self.targets.into_iter().map(load_point).collect::<Result<_>>()?;
        group.is_stirred = self.is_stirred;
        Ok((group, self.recipe.load(floors)?))
    }
}

impl RecipeRecord {
    pub fn of(&Recipe { ref sources, gathers, flees, has_crowd_costs }: &Recipe, floor: fn(Node) -> u32) -> Self {
        Self {
            sources: sources.iter().map(|&(node, cell)| (floor(node), save_cell(cell))).collect(),
            gathers,
            flees,
            has_crowd_costs,
        }
    }

    pub fn load(self, floors: &Floors) -> Result<Recipe> {
        let source = |(floor, cell)| floors.node(floor).map(|node| Ok((node, load_cell(cell)?)));
        let sources = self.sources.into_iter().filter_map(source).collect::<Result<_>>()?;
        Ok(Recipe { sources, gathers: self.gathers, flees: self.flees, has_crowd_costs: self.has_crowd_costs })
    }
}
