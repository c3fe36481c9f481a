//! Random draws that replay.

use rand::SeedableRng;
pub(crate) use rand_pcg::Pcg64Mcg as Dice;

use crate::checksum::Checksum;

/// A generator for one thing on one occasion, so that draws do not depend on the order in which things are taken.
pub(crate) fn dice(seed: u64, id: u64, occasion: u64) -> Dice {
    Dice::seed_from_u64(Checksum::default().word(seed).word(id).word(occasion).finish())
}
