//! The coarse level: searches from [cluster](crate::links::cluster) to cluster, after Block A* (Yap and others, 2011).
//!
//! A [`ClusterSearch`] goes outward from a search's target, and a [`ClusterHeuristic`] turns what it found into an
//! estimate that is nearly exact. Both give only lower bounds, so no answer depends on them. An edit costs the tables
//! of the clusters that it touches and no others, and a cluster without one is crossed by spreading over its floors.

mod cluster_heuristic;
mod cluster_search;
mod crossing;
mod landmarks;
mod lanes;
mod tables;

pub(super) use self::cluster_heuristic::{ClusterHeuristic, Standing};
pub(super) use self::cluster_search::ClusterSearch;
pub(super) use self::landmarks::{Fix, Landmarks};
pub(super) use self::lanes::Builder;
pub(super) use self::tables::Tables;
