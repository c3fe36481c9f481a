//! Tests through the public Rust API.

mod support;

mod any_angle;
mod audit;
mod baking;
mod bodies;
mod building;
mod cases;
mod characters;
mod convoy;
mod costs;
mod courses;
mod delivery;
mod desire;
mod drawing;
mod exactness;
mod extremes;
mod features;
mod frontier;
mod layers;
mod polygons;
mod positions;
mod replacing;
mod rollback;
mod saving;
mod streaming;
mod swarm;
mod turns;
mod waypoints;
