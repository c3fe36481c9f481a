//! The coarse level: searches from [square](crate::links::square) to square, after Block A* (Yap and others, 2011).
//!
//! A [`Survey`] goes outward from a search's target, and a [`Guide`] turns what it found into an estimate that is nearly
//! exact. Both give only lower bounds, so no answer depends on them. An edit costs the tables of the squares that it
//! touches and no others, and a square without one is crossed by spreading over its floors.

mod crossing;
mod guide;
mod landmarks;
mod lanes;
mod survey;
mod tables;

pub(super) use self::guide::{Guide, Standing};
pub(super) use self::landmarks::{Fix, Landmarks};
pub(super) use self::lanes::Builder;
pub(super) use self::survey::Survey;
pub(super) use self::tables::Tables;
