//! Tests through the public Rust API.

mod support;

mod audit;
mod baking;
mod building;
mod cases;
mod exactness;
mod features;
mod swarm;
