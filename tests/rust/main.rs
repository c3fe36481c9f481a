//! Tests through the public Rust API.

mod support;

mod exactness;
