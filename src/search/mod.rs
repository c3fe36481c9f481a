//! Routes, fields, regions and lines of sight over [`Links`](crate::grid::Links). Knows nothing of the systems.

mod astar;
mod buckets;
mod crow;
mod estimate;
mod flood;
mod index;
mod jump;
mod label;
mod labels;
mod open_list;
mod overlay;
mod pages;
mod regions;
mod sheet_map;
mod sight;
mod toil;
mod trace;

pub(crate) use astar::{Search, Want};
pub(crate) use buckets::Buckets;
pub(crate) use flood::{Flood, UNREACHED};
pub(crate) use index::Index;
pub(crate) use pages::Pages;
pub(crate) use regions::{Region, Regions};
pub(crate) use sight::{Surcharges, across_square, body_line, body_line_over, sees, timed_body_line};
pub(crate) use trace::{Run, Tracer};
