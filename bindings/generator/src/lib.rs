//! Puts the C header in order, and writes from it the C++ and C# wrappers and the tests that hold them to it.
//!
//! It relies on the conventions of `docs/c-api.md`: [`method`] tells from names and types what each parameter is for.

pub mod abi;
pub mod chapters;
pub mod cpp;
pub mod csharp;
mod docs;
mod enums;
pub mod header;
pub mod interface;
mod method;
pub mod spy;

pub use method::function_prefix;
