//! Writes the C++ and C# wrappers from the C header, and the tests that hold them to it.
//!
//! It relies on the conventions of `docs/c-api.md`: [`method`] tells from names and types what each parameter is for.

pub mod abi;
pub mod cpp;
pub mod csharp;
mod docs;
mod enums;
pub mod header;
pub mod interface;
mod method;
pub mod spy;
