//! Edits and features from the plain values that scripts give.

use wendway::{Cell, CostFactor, Edit, Feature, Fence, HelperEdge, Price, Result, Seconds, Surface, Vec3};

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
