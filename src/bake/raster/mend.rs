//! A body is several cells wide, so a bevel or a crack that holds one probe is nothing to it.

use super::Recipe;
use super::solids::Solid;
use crate::Result;
use crate::lists::Lists;
use crate::memory::{TryGrow, try_collect};
use crate::space::{CELL_HEIGHT, Height, Rect};

/// Gives a floor to each column that lacks one between two that are a step apart. Gives the floors that are new, each
/// with the index of its column. `slope` is the steepest that every body walks on.
pub(super) fn mend(solids: &mut Lists<Solid>, rect: Rect, slope: u8, recipe: &Recipe) -> Result<Vec<(u32, Solid)>> {
    let is_gentle = |solid: &&Solid| solid.is_walkable && solid.attributes.slope <= slope;
    let (mut bevels, mut cracks) = (Vec::new(), Vec::<(u32, Solid)>::new());
    for (index, strides) in doubtful_columns(solids, rect, recipe.step, |solid| is_gentle(&solid))? {
        let own = solids.get(index);
        for stride in strides.into_iter().flatten() {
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

/// The columns in which the floors to the west or the north may not go on, with the strides back to those.
fn doubtful_columns(
    solids: &Lists<Solid>,
    rect: Rect,
    step: Height,
    is_gentle: impl Fn(&Solid) -> bool,
) -> Result<Vec<(usize, [Option<usize>; 2])>> {
    #[derive(Clone, Copy)]
    enum Floors {
        None,
        One(Height),
        Unknown,
    }
    let floors = try_collect((0..rect.area() as usize).map(|index| match solids.get(index) {
        [] => Floors::None,
        [solid] if is_gentle(solid) => Floors::One(solid.top),
        [_] => Floors::None,
        _ => Floors::Unknown,
    }))?;
    let width = rect.width();
    let mut doubtful = Vec::new();
    for z in 1..rect.depth().saturating_sub(1) {
        for index in z * width + 1..(z + 1) * width - 1 {
            let may_break = |stride: &usize| match (floors[index - stride], floors[index]) {
                (Floors::None, _) => false,
                (Floors::One(before), Floors::One(own)) => (own - before).abs() > step,
                _ => true,
            };
            let strides = [Some(1).filter(may_break), Some(width).filter(may_break)];
            if strides != [None; 2] {
                doubtful.try_push((index, strides))?;
            }
        }
    }
    Ok(doubtful)
}
