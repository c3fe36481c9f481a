//! A hash of game state that is the same on every platform, for finding desyncs.
//!
//! A system's save records the checksum of its grid or graph, so what goes into those two is part of the save format.

use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// `std::hash::Hasher` would feed in native byte order and pointer widths, so values go in as 64-bit words instead.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checksum(u64);

impl Checksum {
    pub fn word(self, word: impl Into<u64>) -> Self {
        Self(xxh3_64_with_seed(&word.into().to_le_bytes(), self.0))
    }

    pub fn ints(self, values: impl IntoIterator<Item = i32>) -> Self {
        values.into_iter().fold(self, |sum, value| sum.word(value.cast_unsigned()))
    }

    pub fn floats<T: Into<f64>>(self, values: impl IntoIterator<Item = T>) -> Self {
        values.into_iter().fold(self, |sum, value| sum.word(value.into().to_bits()))
    }

    pub fn vector(self, vector: Vec3) -> Self {
        self.floats(vector.to_array())
    }

    /// Folds in a collection whose order means nothing.
    pub fn set(self, members: impl IntoIterator<Item = Checksum>) -> Self {
        self.word(members.into_iter().fold(0u64, |sum, member| sum.wrapping_add(member.0)))
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}

/// What [`Checksum::set`] folds in, kept up as members come and go.
#[derive(Clone, Copy, Default)]
pub(crate) struct SetSum(u64);

impl SetSum {
    pub fn add(&mut self, member: Checksum) {
        self.0 = self.0.wrapping_add(member.0);
    }

    pub fn remove(&mut self, member: Checksum) {
        self.0 = self.0.wrapping_sub(member.0);
    }
}

impl From<SetSum> for u64 {
    fn from(sum: SetSum) -> Self {
        sum.0
    }
}
