//! Tests that call every regular method of a wrapper, against a *spy*: a stand-in for the library.
//!
//! Every byte of an argument is a *tag* that follows from its name. The callers are written from the wrappers' recorded
//! signatures and the spy from the C header, so an argument that ends up in another's place has the wrong tag. The spy
//! tags its outputs in the same way, and prints the name of each function that is called.

mod cpp;
mod csharp;
mod library;

pub use self::cpp::cpp_caller;
pub use self::csharp::csharp_caller;
pub use self::library::library;
use crate::method::{Method, Role, is_count};

/// A program, and the functions that the spy must report while it runs, in order.
pub struct Caller {
    pub source: String,
    pub calls: Vec<String>,
}

impl Caller {
    /// The spy's output must name the expected functions. One may come twice running, as a list is counted first.
    pub fn check(&self, output: &str) -> Result<(), String> {
        let mut called: Vec<&str> = output.lines().collect();
        let mut wanted: Vec<&str> = self.calls.iter().map(String::as_str).collect();
        called.dedup();
        wanted.dedup();
        match (0..=wanted.len()).find(|&place| wanted.get(place) != called.get(place)) {
            Some(place) => Err(format!("{:?} should have been called, not {:?}", wanted.get(place), called.get(place))),
            None => Ok(()),
        }
    }
}

/// Follows from the place that the C parameter of this name has. As a float's bytes too, each is a finite number.
fn tag(method: &Method, name: &str) -> usize {
    let place = method.parameters.iter().position(|parameter| parameter.name == name);
    DEFAULTS + 1 + place.unwrap_or_else(|| panic!("{} has no parameter called {name}", method.function.name))
}

/// The tag of an option struct's defaults.
const DEFAULTS: usize = 32;

/// How many items an array or a count has: 3 for a method's first count, and one more for each after it.
fn length(method: &Method, name: &str) -> usize {
    let before = method.parameters.iter().take_while(|parameter| parameter.name != name);
    3 + before.filter(|parameter| is_count(parameter.name) && parameter.role != Role::ListCount).count()
}

/// The spy lists so many records.
const LISTED: usize = 2;
