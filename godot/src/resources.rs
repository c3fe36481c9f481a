//! The settings that several nodes share, as resources.

use godot::prelude::*;
use wendway::{CostFactor, Grid, GroupOptions, Mover, MoverShape, Reach, Result, Speed, TagCost};

use crate::body::{WendwayBody, body_on};
use crate::report::{mistake, unsigned};

/// Who is travelling: how fast, how wide, and where they may go.
#[derive(GodotClass)]
#[class(init, tool, base=Resource)]
pub struct WendwayMover {
    /// World units a second on plain ground. With 0 it is 1 in a query, and an agent's is 4, or 64 in 2D.
    #[export]
    speed: f32,
    /// The side of its square body, in cells.
    #[export(range = (1.0, 16.0))]
    #[init(val = 1)]
    size: i64,
    /// It keeps off floors and helper edges that have any of these tags.
    #[export(flags_3d_navigation)]
    barred_tags: u32,
    /// It passes fences that have any of these tags, and pays the grid's tag costs that name any.
    #[export(flags_3d_navigation)]
    key_tags: u32,
    /// One of its grid's `bodies`, which it has in place of a square of cells. With none it has the first, if there are any.
    #[export]
    pub body: Option<Gd<WendwayBody>>,
}

pub type MoverRef = Option<Gd<WendwayMover>>;

/// With none, it has speed 1, and is one cell wide or has the grid's first body.
pub fn mover_on(grid: &Grid, mover: &MoverRef) -> Result<Mover> {
    let Some(mover) = mover.as_ref().map(Gd::bind) else { return Ok(Mover::default()) };
    let square = Mover {
        speed: own_speed(mover.speed)?.unwrap_or(Mover::default().speed),
        shape: MoverShape::Square(unsigned("size", mover.size)?),
        barred: mover.barred_tags,
        keys: mover.key_tags,
    };
    mover.body.as_ref().map_or(Ok(square), |body| Ok(square.with_body(body_on(grid, body)?)))
}

pub fn mover_at(grid: &Grid, mover: &MoverRef, speed: f32) -> Result<Mover> {
    Ok(Mover { speed: Speed::new(speed)?, ..mover_on(grid, mover)? })
}

/// Makes tagged floors and helper edges slower, quicker or less welcome for some movers: a boat is quick on water, a tank
/// slow in woods, and a villager goes round fire. It goes in a grid's `tag_costs`, where those that apply multiply.
#[derive(GodotClass)]
#[class(init, tool, base=Resource)]
pub struct WendwayTagCost {
    /// It holds for movers whose `key_tags` have any of these.
    #[export(flags_3d_navigation)]
    key_tags: u32,
    /// It holds on floors and helper edges that have any of these tags.
    #[export(flags_3d_navigation)]
    ground_tags: u32,
    /// They take this many times as long to cross.
    #[export]
    #[init(val = TagCost::default().factor.get())]
    factor: f32,
    /// In the choice of a route, their time counts this many times over. It changes no time.
    #[export]
    #[init(val = TagCost::default().dislike)]
    dislike: f32,
}

/// Empty places in the list, as the editor makes them, are passed over.
pub fn tag_costs_of(costs: &Array<Option<Gd<WendwayTagCost>>>) -> Result<Vec<TagCost>> {
    let read = |cost: Gd<WendwayTagCost>| {
        let WendwayTagCost { key_tags, ground_tags, factor, dislike } = *cost.bind();
        Ok(TagCost { keys: key_tags, ground: ground_tags, factor: CostFactor::new(factor)?, dislike })
    };
    costs.iter_shared().flatten().map(read).collect()
}

/// From the number of a `REACH_` constant.
pub fn reach_of(reach: i32, range: f32) -> Result<Reach> {
    let reach = [Reach::Floor, Reach::Beside, Reach::Within(range)].get(reach as usize).copied();
    reach.map_or_else(|| mistake("reach must be from 0 to 2"), Ok)
}

/// `None` for 0, which leaves it to the mover.
pub fn own_speed(speed: f32) -> Result<Option<Speed>> {
    (speed != 0.0).then(|| Speed::new(speed)).transpose()
}

/// The speed that a node has set, or else that of its mover, or else the usual one for cells of this size.
pub fn agent_speed(own: f32, mover: &MoverRef, unit: f32) -> f32 {
    let set = [own, mover.as_ref().map_or(0.0, |mover| mover.bind().speed)];
    set.into_iter().find(|&speed| speed != 0.0).unwrap_or(GroupOptions::default().mover.speed.get() * unit)
}

/// How a group of a swarm's agents behaves. Distances are straight lines, in world units.
#[derive(GodotClass)]
#[class(init, tool, base=Resource)]
pub struct WendwayGroup {
    /// Its agents' speed, their body or size in cells, and their tags. This is fixed once the group is in use.
    #[export]
    mover: Option<Gd<WendwayMover>>,
    /// Whether its agents run from the targets instead.
    #[export]
    flees: bool,
    /// An agent minds a target only this near. 0 is any distance.
    #[export]
    aggro_range: f32,
    /// Whether an agent must see a target to notice it.
    #[export]
    aggro_needs_sight: bool,
    /// An agent has arrived when its edge is this near a target.
    #[export]
    #[init(val = GroupOptions::default().stop_distance)]
    stop_distance: f32,
    /// Whether it must also see the target.
    #[export]
    #[init(val = GroupOptions::default().stop_needs_sight)]
    stop_needs_sight: bool,
    /// Whether a ride on a helper edge lasts until `end_rides` is called.
    #[export]
    game_ends_rides: bool,
}

pub fn group_of(grid: &Grid, group: &Option<Gd<WendwayGroup>>, speed: f32, unit: f32) -> Result<GroupOptions> {
    let speed = agent_speed(speed, &group.as_ref().and_then(|group| group.bind().mover.clone()), unit);
    let Some(group) = group.as_ref().map(Gd::bind) else {
        return Ok(GroupOptions { mover: mover_at(grid, &None, speed)?, ..GroupOptions::default() });
    };
    Ok(GroupOptions {
        mover: mover_at(grid, &group.mover, speed)?,
        flees: group.flees,
        aggro_range: Some(group.aggro_range).filter(|&range| range != 0.0),
        aggro_needs_sight: group.aggro_needs_sight,
        stop_distance: group.stop_distance,
        stop_needs_sight: group.stop_needs_sight,
        game_ends_rides: group.game_ends_rides,
    })
}

/// `None` for 0, which leaves it to the mover. An agent is no wider than its body.
pub fn own_radius(grid: &Grid, mover: &Mover, radius: f32) -> Option<f32> {
    let body = match mover.shape {
        MoverShape::Body(id) => grid.body(id).ok(),
        MoverShape::Square(_) => grid.bodies().next(),
    };
    (radius != 0.0).then(|| body.filter(|body| body.radius < radius).map_or(radius, |body| body.radius))
}

/// That of the circle within a mover's square of cells. A body sets its own limit.
pub fn widest_radius(grid: &Grid, mover: &Mover) -> f32 {
    let cell = grid.options().cell_size;
    match mover.shape {
        MoverShape::Square(size) if grid.bodies().len() == 0 => size as f32 * cell.x.min(cell.z) / 2.0,
        _ => f32::MAX,
    }
}
