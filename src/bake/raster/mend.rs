//! A body is several cells wide, so a bevel or a crack that holds one probe is nothing to it.

use super::Recipe;
use super::solids::Solid;
use crate::Result;
use crate::lists::Lists;
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Rect};

/// Gives a floor to each column that lacks one between two that are a step apart. Gives the floors that are new, each
/// with the index of its column. `slope` is the steepest that every body walks on.
pub(super) fn mend(solids: &mut Lists<Solid>, rect: Rect, slope: u8, recipe: &Recipe) -> Result<Vec<(u32, Solid)>> {
    let is_gentle = |solid: &&Solid| solid.is_walkable && solid.attributes.slope <= slope;
    let (mut bevels, mut cracks) = (Vec::new(), Vec::<(u32, Solid)>::new());
    for index in rect.grown(-1).columns().map(|column| rect.index(column)) {
        let own = solids.get(index);
        let is_alike = |beside: usize| matches!((own, solids.get(beside)), ([own], [other]) if is_gentle(&own) && (own.top - other.top).abs() <= recipe.step);
        for stride in [1, rect.width()].into_iter().filter(|stride| !is_alike(index - stride)) {
            for before in solids.get(index - stride).iter().filter(is_gentle) {
                let is_near = |solid: &&Solid| (solid.top - before.top).abs() <= recipe.step + CELL_HEIGHT / 16;
                if own.iter().filter(is_gentle).any(|solid| is_near(&solid)) {
                    continue;
                }
                let Some(after) = solids.get(index + stride).iter().filter(is_gentle).find(is_near) else { continue };
                let (low, high) = (before.top.min(after.top), before.top.max(after.top));
                let reach = (low - recipe.step)..=(high + recipe.headroom);
                match own.iter().rposition(|solid| solid.top >= *reach.start() && solid.bottom <= *reach.end()) {
                    Some(place) if own[place].surface.is_some() && own[place].top <= low + recipe.step => {
                        bevels.try_push((index, place, before.attributes.slope))?;
                    }
                    None if cracks
                        .last()
                        .is_none_or(|(last, other)| *last != index as u32 || !reach.contains(&other.top)) =>
                    {
                        cracks.try_push((index as u32, Solid { bottom: low, top: low, ..*before }))?;
                    }
                    _ => {}
                }
            }
        }
    }
    for (index, place, slope) in bevels {
        let solid = &mut solids.get_mut(index)[place];
        solid.is_walkable = true;
        solid.attributes.slope = slope;
    }
    Ok(cracks)
}
