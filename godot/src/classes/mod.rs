//! The classes that come in 2D and 3D. This module is compiled once for each, as a part of `two` and of `three`, and is
//! generic over what its parent calls a `Point`, a `CellId` and a `Spatial` node.

mod agent;
mod agent_alone;
mod agent_in_swarm;
mod agent_physics;
mod agent_signals;
mod bake;
pub mod character;
mod command;
mod convoy_job;
mod convoys;
mod deliveries;
mod desire;
mod edits;
mod features;
mod graph;
mod grid;
mod grid_baking;
mod grid_bodies;
mod grid_converting;
mod grid_fitting;
mod grid_following;
mod grid_inspecting;
mod grid_members;
mod grid_properties;
mod grid_refitting;
mod grid_sources;
mod grid_storing;
mod jobs;
mod orders;
mod pawns;
mod region_job;
mod rooms;
mod scout;
mod swarm;
mod vehicle;
mod walkers;
mod waypoints;

use self::bake::BakeClass;
use self::character::Figure;
use self::convoy_job::ConvoyJobClass;
use self::convoys::GraphRouteClass;
use self::edits::EditsClass;
use self::graph::GraphClass;
pub use self::grid::GridClass;
use self::jobs::{FieldClass, RouteClass};
use self::orders::OrderClass;
use self::region_job::RegionJobClass;
use self::scout::ScoutClass;
use self::swarm::SwarmClass;
use super::*;

fn all_inward(points: &Points) -> Vec<Vec3> {
    points.as_slice().iter().map(|&point| inward(point)).collect()
}

/// Converts the arguments and the answer of a `get_seen`.
fn cells_seen(
    eye: CellId,
    range: f32,
    opaque: u32,
    facing: Point,
    cone: f32,
    look: impl FnOnce(&ww::Sight, &mut Vec<ww::Cell>) -> Option<()>,
) -> Array<CellId> {
    let sight = ww::Sight { eye: cell_in(eye), range, facing: inward(facing), cone: cone.to_radians(), opaque };
    let mut seen = Vec::new();
    look(&sight, &mut seen);
    seen.into_iter().map(cell_out).collect()
}

fn position_of(node: &Spatial) -> Vec3 {
    inward(node.get_global_position())
}

fn grid_of(node: &Node, path: &NodePath) -> ww::Result<Arc<Shared<ww::Grid>>> {
    grid_for(node, path)?.bind_mut().shared()
}

/// As [`grid_of`], for a system that could not go over to other cells.
fn settled_grid_of(node: &Node, path: &NodePath) -> ww::Result<Arc<Shared<ww::Grid>>> {
    grid_for(node, path)?.bind_mut().editable()
}

/// The one that a path names, or else the one above a node, or else the nearest to it in the tree.
fn grid_for(node: &Node, path: &NodePath) -> ww::Result<Gd<GridClass>> {
    let own = related(node, path);
    if own.is_ok() || !path.is_empty() || !node.is_inside_tree() {
        return own;
    }
    let all = node.get_tree().get_nodes_in_group(GRID_GROUP);
    let grids: Vec<_> = all.iter_shared().filter(|grid| grid.is_inside_tree()).collect();
    let nearest = ancestors(node).find_map(|ancestor| grids.iter().find(|&grid| ancestor.is_ancestor_of(grid)));
    let nearest = nearest.and_then(|grid| grid.clone().try_cast().ok());
    nearest.map_or_else(|| mistake(format!("it needs a {} in the scene", GridClass::class_id())), Ok)
}

/// For a system that goes over to the next grid when the node bakes other cells.
fn tenancy_of(node: &Node, path: &NodePath) -> ww::Result<Tenancy> {
    Ok(grid_for(node, path)?.bind_mut().host()?.tenancy.clone())
}

fn graph_of(node: &Node, path: &NodePath) -> ww::Result<Arc<Shared<ww::Graph>>> {
    Ok(related::<GraphClass>(node, path)?.bind_mut().shared())
}

/// So that a query straight after `hide` or `show` gets the new answer.
fn refresh_on_showing(shown: &Gd<Node>, refreshed: &Gd<Node>) {
    let refresh = refreshed.callable("refresh");
    if !shown.is_connected("visibility_changed", &refresh) {
        shown.clone().connect("visibility_changed", &refresh);
    }
}
