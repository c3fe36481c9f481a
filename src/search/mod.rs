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
mod overlay;
mod regions;
mod sheet_map;
mod sight;
mod trace;

pub(crate) use astar::{Search, Want};
pub(crate) use flood::{Flood, Terms, UNREACHED};
pub(crate) use index::Index;
pub(crate) use regions::{Region, Regions};
pub(crate) use sight::{Surcharges, across_square, body_line, body_line_over, sees};
pub(crate) use trace::{Run, Tracer};

//TEMP
pub(crate) static COUNTS: [std::sync::atomic::AtomicUsize; 12] = [const { std::sync::atomic::AtomicUsize::new(0) }; 12];
#[inline(always)]
pub(crate) fn count(i: usize, n: usize) { use std::sync::atomic::Ordering::Relaxed; COUNTS[i].store(COUNTS[i].load(Relaxed) + n, Relaxed); }
#[allow(unsafe_code)] #[unsafe(no_mangle)] extern "C" fn wwcount(i: usize) -> usize { COUNTS[i].swap(0, std::sync::atomic::Ordering::Relaxed) }
pub(crate) fn knob(i: usize, d: usize) -> usize { static K: std::sync::OnceLock<Vec<Option<usize>>> = std::sync::OnceLock::new(); K.get_or_init(|| (0..10).map(|i| std::env::var(format!("K{i}")).ok().map(|v| v.parse().unwrap())).collect())[i].unwrap_or(d) }
