//! How an agent steers: the point that it aims at, and what it does about those in its way.

mod aim;
mod corner_offset;
mod decide;
pub(super) mod decision;
mod detour;
mod dislikes;
mod doorway;
mod downhill;
mod inertia;
mod look_ahead;
mod motion;
mod queue;
mod right_of_way;
mod route;
mod siege;
pub(super) mod sleep;
pub(super) mod substep;
pub(super) mod traffic;
