//! Routes, fields, regions and lines of sight over [`Links`](crate::links::Links). Knows nothing of the systems.

mod any_angle;
mod astar;

mod buckets;
mod detour;
mod distance_heuristic;
mod effort;
mod estimate;
mod flood;
mod flood_costs;
mod index;
mod jump;
mod label;
mod labels;
mod lands;
pub(crate) mod navmesh;
mod open_list;
mod overlay;
mod pages;
mod prices;
mod regions;
mod sheet_map;
mod sight;
mod trace;
mod trace_line;

pub(crate) use any_angle::{Bend, Catchment, Cause, Pilot, Trip};
pub(crate) use astar::{Search, Want};
pub(crate) use buckets::Buckets;
pub(crate) use detour::Detour;
pub(crate) use distance_heuristic::DistanceHeuristic;
pub(crate) use flood::{Flood, UNREACHED};
pub(crate) use index::Index;
pub(crate) use lands::{Land, Lands};
pub(crate) use pages::Pages;
pub(crate) use prices::{Prices, Timings};
pub(crate) use regions::{Region, Regions};
pub(crate) use sight::{
    Surcharges, across_square, body_line, body_line_over, crosses_dislikes, disliked_length, rolling_line,
    rolling_line_over, sees, timed_body_line,
};
pub(crate) use trace::{Run, Tracer};
pub(crate) use trace_line::{Halt, Impact, Place, line_cost, neighbour, walk_to};
