//! Edits and features from the plain values that scripts give.

use wendway::{
    Breakable, Cell, CostFactor, Edit, Feature, Fence, HelperEdge, Legend, Price, Result, Seconds, Surface, Vec3,
};

pub fn surface(cost: f32, tags: u32) -> Result<Option<Surface>> {
    Ok(CostFactor::or_wall(cost)?.map(|cost| Surface { cost, tags }))
}

pub fn set_floor(cell: Cell, cost: f32, tags: u32) -> Result<Edit> {
    Ok(surface(cost, tags)?.map_or(Edit::RemoveFloor(cell), |surface| Edit::SetFloor { cell, lift: 0.0, surface }))
}

pub fn helper_edge([from, to]: [Vec3; 2], seconds: f64, two_way: bool) -> Result<Feature> {
    Ok(HelperEdge { two_way, ..HelperEdge::one_way(from, to, Price::Seconds(Seconds::new(seconds)?)) }.into())
}

pub fn fence([from, to]: [Cell; 2], one_way: bool) -> Feature {
    Fence { one_way, ..Fence::between(from, to) }.into()
}

/// With -1 seconds, nobody can break it.
pub fn breakable(seconds: f64, spared_by: u32) -> Result<Option<Breakable>> {
    if seconds == crate::report::NO_TIME {
        return Ok(None);
    }
    Ok(Some(Breakable { spared_by, ..Breakable::new(Seconds::new(seconds)?) }))
}

/// Each symbol has the cost and the tags at its place in the lists. A cost of 0 is a wall, and one of -1 a pit.
pub fn legend(symbols: &str, costs: &[f32], tags: &[i32]) -> Result<Legend> {
    let count = symbols.chars().count();
    if costs.len() != count || ![0, count].contains(&tags.len()) {
        return crate::report::mistake(format!(
            "the legend has {count} symbols, {} costs and {} tags",
            costs.len(),
            tags.len()
        ));
    }
    let mut legend = Legend::default();
    for (index, (symbol, &cost)) in symbols.chars().zip(costs).enumerate() {
        match cost {
            -1.0 => legend.set_pit(symbol)?,
            _ => legend.set(symbol, surface(cost, tags.get(index).map_or(0, |tags| tags.cast_unsigned()))?)?,
        }
    }
    Ok(legend)
}

pub fn lays_ground(edit: &Edit) -> bool {
    matches!(edit, Edit::SetFloor { .. } | Edit::SetBlock(..))
}
