//! What can go wrong, said the way a colleague would say it.

use std::fmt;

use glam::Vec3;

use crate::Cell;

/// The result of any fallible call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A failed call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question was sound, and the answer is that there is no way.
    #[error("{0}")]
    NoRoute(NoRoute),
    /// Something cannot be put at a position, as no floor is there.
    #[error("{0}")]
    OffGrid(Unplaced),
    /// An argument has a value that makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A stated limit would be passed.
    #[error("{0}")]
    Limit(String),
    /// An id was never given out, or its owner is gone.
    #[error("there is no {kind} with id {id}; it was removed, or never added")]
    UnknownId {
        /// What the id should have named.
        kind: &'static str,
        /// The id as given.
        id: u64,
    },
    /// A map's text cannot be read.
    #[error("line {line}: {cause}")]
    BadText {
        /// The line at fault, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// Bytes are not a whole save of the right kind, or do not go with the grid or graph.
    #[error("{0}")]
    BadSave(String),
    /// The call came too early, such as reading a job that has not finished.
    #[error("{0}")]
    NotReady(&'static str),
    /// The grid or graph that an object works on is gone.
    #[error("the grid or graph that this object works on has been destroyed")]
    OwnerDestroyed,
    /// An earlier call on the object ran into a bug in the library.
    #[error("an earlier call on this object hit an internal error, so it can only be destroyed")]
    Poisoned,
    /// The system refused an allocation.
    #[error("out of memory: {0} bytes were refused")]
    OutOfMemory(usize),
    /// One item of a list is at fault.
    #[error("{list}[{index}]: {cause}")]
    InList {
        /// The list's name.
        list: &'static str,
        /// The item's place in it.
        index: usize,
        /// What is wrong with the item.
        cause: Box<Error>,
    },
    /// A bake did not fit in memory.
    #[error(
        "{cause}, {percent} % into a bake of {width} × {depth} cells; give the bake bounds or places to keep what is \
         reachable from, or give the grid larger cells"
    )]
    InBake {
        /// The cells that it covers along x.
        width: usize,
        /// Those along z.
        depth: usize,
        /// How far it had got.
        percent: u8,
        /// The refusal.
        cause: Box<Error>,
    },
}

impl Error {
    /// The error itself, without the lists or the bake that it was found in.
    pub fn cause(&self) -> &Error {
        match self {
            Error::InList { cause, .. } | Error::InBake { cause, .. } => cause.cause(),
            other => other,
        }
    }

    /// Whether this is the answer "no route" rather than a mistake.
    pub fn is_no_route(&self) -> bool {
        matches!(self.cause(), Error::NoRoute(_))
    }

    pub(crate) fn at(self, list: &'static str, index: usize) -> Error {
        Error::InList { list, index, cause: Box::new(self) }
    }
}

/// Why there is no route. Holds no heap memory, as games ask for impossible routes every frame.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// Both ends are floors, and nothing joins them.
    #[error("no route from {0} to {1}")]
    Between(Cell, Cell),
    /// Nothing joins this floor to any of several places.
    #[error("no route joins {0} to any of the places given")]
    ToAny(Cell),
    /// A point was asked for, and the mover can stand on none.
    #[error("the mover can stand nowhere there")]
    NoGround,
    /// An end lies in a wall, in the air or off the level.
    #[error("no route: {0}")]
    NoFloor(Unplaced),
    /// An end lies where a grid that is streamed has no ground loaded.
    #[error("no route: the ground at {0} {place} is not loaded", place = Point(*.1))]
    NotLoaded(&'static str, Vec3),
    /// An end is a floor on which this mover cannot stand.
    #[error("no route: the mover cannot stand at {1} ({0}): it is blocked, barred by a tag or too narrow")]
    CannotStand(&'static str, Cell),
    /// A delivery's first leg has no route.
    #[error("no route for the fetch leg: no courier can get to the package")]
    Fetch,
    /// A delivery's second leg has no route.
    #[error("no route for the carry leg: the courier cannot take the package to any destination")]
    Carry,
    /// No edges lead from one node of a graph to another.
    #[error("no route from node {0} to node {1}")]
    BetweenNodes(u64, u64),
    /// No route joins any start of a convoy to any end, or none was found that passes its via nodes.
    #[error("no convoy route: {}", if *to_via > 0 { NO_WAY_BY_VIA } else { "no edges lead from any start to any end" })]
    Convoy {
        /// The attempts that could not get to a via node, or on from it. With none, those are not at fault.
        to_via: u32,
        /// Those that could not get to an intermediate.
        to_intermediate: u32,
        /// Those that could not get to an end.
        to_end: u32,
    },
}

const NO_WAY_BY_VIA: &str = "no way was found that passes the via nodes in their order, and no node twice";

impl From<NoRoute> for Error {
    fn from(reason: NoRoute) -> Self {
        Error::NoRoute(reason)
    }
}

/// A position that snaps to no floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unplaced {
    /// What the position was given as.
    pub what: &'static str,
    /// The position, in world space.
    pub position: Vec3,
    /// The nearest floor and its distance, if there is one in the neighbourhood.
    pub nearest: Option<(Cell, f32)>,
    /// The grid's snap tolerance up or down.
    pub snap_height: f32,
    /// The grid's snap tolerance sideways.
    pub snap_sideways: f32,
}

impl fmt::Display for Unplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.what, Point(self.position))?;
        match self.nearest {
            Some((cell, distance)) => write!(
                f,
                "is {distance:.2} from the nearest floor, {cell}; the snap tolerance is {:?} up or down and {:?} sideways",
                self.snap_height, self.snap_sideways
            ),
            None => write!(f, "has no floor anywhere near it"),
        }
    }
}

/// Prints a position as `(4.0, 9.5, 2.0)`.
pub(crate) struct Point(pub Vec3);

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?}, {:?})", self.0.x, self.0.y, self.0.z)
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::invalid(format_args!($($message)+)).into());
        }
    };
}
pub(crate) use ensure;

#[cold]
#[inline(never)]
pub(crate) fn invalid(message: std::fmt::Arguments) -> Error {
    Error::Invalid(message.to_string())
}
