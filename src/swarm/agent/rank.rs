//! Who passes first.

/// Less is stronger. The low bits count how often a rank has been inherited, so that it never turns back on its owner
/// and dies out in a ring of agents that hand it to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(pub u32);

const HOPS: u32 = 63;

/// Among groupmates, inheritance only has to take apart the arch across a door.
const HOPS_AMONG_GROUPMATES: u32 = 4;

impl Default for Rank {
    fn default() -> Self {
        Self::NONE
    }
}

impl Rank {
    /// Of a moving disc.
    pub const DISC: Self = Self(0);
    pub const CORNERED: Self = Self(HOPS + 1);
    pub const AT_REST: Self = Self(2 * (HOPS + 1));
    pub const NONE: Self = Self(u32::MAX);

    /// Of an agent with so many cells to go.
    #[inline]
    pub fn of(cells: f32) -> Self {
        Self((cells + 2.0).max(1.0).to_bits() & !HOPS)
    }

    /// The strongest rank that is weaker than this one.
    pub fn next(self) -> Self {
        Self((self.0 | HOPS).saturating_add(1))
    }

    /// Slots settle ties.
    #[inline]
    pub fn with_slot(self, slot: u32) -> u64 {
        u64::from(self.0) << 32 | u64::from(slot)
    }

    pub fn passed_on(self, is_foreign: bool) -> Self {
        if self.0 & HOPS < if is_foreign { HOPS } else { HOPS_AMONG_GROUPMATES } {
            Self(self.0 + 1)
        } else {
            Self::NONE
        }
    }
}
