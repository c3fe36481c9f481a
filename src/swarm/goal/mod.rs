//! What an agent wants: its group's targets and the field that leads there, or a destination and a route of its own.

pub(super) mod agent_path;
mod bypass;
pub(super) mod crowd_cost;
pub(super) mod edits;
pub(super) mod extent;
pub(super) mod field;
pub(super) mod group;
pub(super) mod group_links;
pub(super) mod local_search;
pub(super) mod planner;
pub(super) mod ring;
pub(super) mod squad;
pub(super) mod target;
pub(super) mod waiting;
