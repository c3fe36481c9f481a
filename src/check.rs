//! Checks on values as they enter, so that the code inside needs none.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use glam::Vec3;

use crate::error::{Point, ensure};
use crate::{Error, Result};

/// Passes a number that lies in `range`. NaN lies in none.
#[inline(never)]
pub(crate) fn within<T: PartialOrd + Debug>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    ensure!(range.contains(&value), "{name} is {value:?}; it must be from {:?} to {:?}", range.start(), range.end());
    Ok(value)
}

pub(crate) fn finite(name: &str, position: Vec3) -> Result<Vec3> {
    if position.is_finite() { Ok(position) } else { Err(not_finite(name, position)) }
}

#[cold]
#[inline(never)]
fn not_finite(name: &str, position: Vec3) -> Error {
    Error::Invalid(format!("{name} is {}; every coordinate must be finite", Point(position)))
}

pub(crate) fn at_most(what: &str, count: u64, limit: u64) -> Result<()> {
    if count > limit { Err(too_many(what, count, limit)) } else { Ok(()) }
}

#[cold]
#[inline(never)]
pub(crate) fn too_many(what: &str, count: u64, limit: u64) -> Error {
    Error::Limit(format!("{count} {what} is too many; the limit is {limit}"))
}
