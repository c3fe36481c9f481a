//! The recipes of the fields that are being built, and the crowd costs of both sets.
//!
//! Version 1 has one list of costs in each set, which is taken for movers one cell wide. Wider ones get theirs with the next set.

use super::floors::Floors;
use super::groups::RecipeRecord;
use crate::limits::MAX_MOVER_SIZE;
use crate::memory::TryGrow;
use crate::save::{Reader, Writer, sound};
use crate::swarm::goal::fields::Fields;
use crate::{Grid, Result};

pub(super) fn save(fields: &Fields, writer: &mut Writer) -> Result<()> {
    writer.list(fields.next.fields.iter().map(|field| RecipeRecord::of(&field.recipe, |node| node.0)));
    for costs in fields.current.crowd_costs.0.iter().chain(&fields.next.crowd_costs.0) {
        writer.put(&!costs.is_empty()).list(crowded_floors(costs)?.iter());
    }
    Ok(())
}

pub(super) fn load(fields: &mut Fields, reader: &mut Reader, version: u32, grid: &Grid, floors: &Floors) -> Result<()> {
    let recipes = reader.list(|record: RecipeRecord| record.load(floors))?;
    sound(recipes.len() == fields.next.fields.len(), "its fields are at odds with its groups")?;
    for (field, recipe) in fields.next.fields.iter_mut().zip(recipes) {
        field.follow(recipe);
    }
    for set in [&mut fields.current, &mut fields.next] {
        for costs in &mut set.crowd_costs.0[..if version == 1 { 1 } else { MAX_MOVER_SIZE as usize }] {
            load_costs(costs, reader, grid, floors)?;
        }
    }
    Ok(())
}

fn load_costs(costs: &mut Vec<u8>, reader: &mut Reader, grid: &Grid, floors: &Floors) -> Result<()> {
    let is_in_use: bool = reader.take()?;
    costs.grow_to(if is_in_use { grid.node_count() } else { 0 }, 0)?;
    reader.each(|(floor, cost): (u32, u8)| {
        if let Some(place) = floors.node(floor).and_then(|node| costs.get_mut(node.index())) {
            *place = cost;
        }
        Ok(())
    })
}

fn crowded_floors(costs: &[u8]) -> Result<Vec<(u32, u8)>> {
    let mut floors = Vec::new();
    for (first, row) in (0..).step_by(16).zip(costs.as_chunks::<16>().0).filter(|(_, row)| **row != [0; 16]) {
        (first..).zip(*row).filter(|&(_, cost)| cost != 0).try_for_each(|floor| floors.try_push(floor))?;
    }
    Ok(floors)
}
