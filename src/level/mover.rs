//! Who is travelling.

use glam::DVec3;

use crate::limits::{MAX_BODIES, MAX_MOVER_SIZE};
use crate::{BodyId, Result, Speed, TagCost, Tags, check};

/// The room that a mover takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoverShape {
    /// A square of so many cells a side. One of even size reaches a cell further toward +x and +z. On a grid for bodies, a
    /// square of 1 stands for the first body.
    Square(u32),
    /// One of its grid's bodies.
    Body(BodyId),
}

/// Who is travelling: how fast, how wide, and where they may go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    /// World units a second on plain ground.
    pub speed: Speed,
    /// The room that it takes.
    pub shape: MoverShape,
    /// It keeps off floors and helper edges that have any of these tags.
    pub barred: Tags,
    /// It passes fences that have any of these tags, and pays the [`TagCost`]s that name any.
    pub keys: Tags,
}

impl Default for Mover {
    fn default() -> Self {
        Self::at(Speed::ONE)
    }
}

impl Mover {
    /// A mover one cell wide, with no tags.
    pub fn at(speed: Speed) -> Self {
        Self { speed, shape: MoverShape::Square(1), barred: 0, keys: 0 }
    }

    /// With one of its grid's bodies, in place of a square of cells.
    pub fn with_body(self, body: BodyId) -> Self {
        Self { shape: MoverShape::Body(body), ..self }
    }

    /// Whether they differ in speed at most, and so have the same links and indexes.
    pub(crate) fn has_the_ways_of(&self, other: &Self) -> bool {
        *self == Self { speed: self.speed, ..*other }
    }

    /// As far as that can be done without its grid.
    pub(crate) fn check(&self) -> Result<()> {
        match self.shape {
            MoverShape::Body(body) => check::within("the mover's body", body.0, 1..=MAX_BODIES as u32).map(drop),
            MoverShape::Square(size) => check::within("the mover's size", size, 1..=MAX_MOVER_SIZE).map(drop),
        }
    }
}

/// What decides where a mover can step. Movers of one class share their links and indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Class {
    /// For a body, that of the square which holds it.
    pub size: i32,
    /// The id of its body, or 0.
    pub body: u8,
    pub barred: Tags,
    pub keys: Tags,
    /// Whether it is a disc that moves in any direction and cuts no corner, whatever the grid's diagonal rule.
    pub moves_freely: bool,
    /// Whether its links pass through what it could break.
    pub breaks: bool,
}

impl Default for Class {
    fn default() -> Self {
        Self { size: 1, body: 0, barred: 0, keys: 0, moves_freely: false, breaks: false }
    }
}

/// The tags on floors and helper edges, and those that open fences or spare breakables.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TagsInUse {
    pub ground: Tags,
    pub fences: Tags,
    pub has_breakables: bool,
}

impl TagsInUse {
    pub fn add(&mut self, other: Self) {
        self.ground |= other.ground;
        self.fences |= other.fences;
        self.has_breakables |= other.has_breakables;
    }
}

impl Class {
    pub fn has_a_body(self) -> bool {
        self.body != 0
    }

    /// The class with the fewest tags that has the same links where there are only these.
    pub fn among(self, tags: TagsInUse, costs: &[TagCost]) -> Self {
        let keys =
            costs.iter().filter(|cost| cost.ground & tags.ground != 0).fold(tags.fences, |keys, cost| keys | cost.keys);
        Self {
            barred: self.barred & tags.ground,
            keys: self.keys & keys,
            breaks: self.breaks && tags.has_breakables,
            ..self
        }
    }

    /// Where a body's own cell is, when its middle is at a point of grid space.
    pub fn anchor(self, middle: DVec3) -> DVec3 {
        middle - DVec3::new(self.center_offset(), 0.0, self.center_offset())
    }

    /// The inverse of [`anchor`](Self::anchor).
    pub fn middle(self, anchor: DVec3) -> DVec3 {
        anchor + DVec3::new(self.center_offset(), 0.0, self.center_offset())
    }

    /// How far, in cells along x and z, the middle of the body lies from the middle of its cell.
    pub fn center_offset(self) -> f64 {
        if self.size % 2 == 0 { 0.5 } else { 0.0 }
    }
}
