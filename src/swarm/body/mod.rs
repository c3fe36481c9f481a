//! How an agent's body moves: what it can touch, the move that is left to it, and the floor or helper edge under it.

pub(super) mod bins;
pub(super) mod collide;
pub(super) mod contacts;
pub(super) mod discs;
pub(super) mod footing;
pub(super) mod impulse;
pub(super) mod lanes;
pub(super) mod neighbours;
pub(super) mod passengers;
pub(super) mod rescue;
pub(super) mod ride;
pub(super) mod walls;
