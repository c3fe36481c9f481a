//! Who is travelling.

use glam::DVec3;

use crate::limits::MAX_MOVER_SIZE;
use crate::{Result, Speed, TagCost, Tags, check};

/// Who is travelling: how fast, how wide, and where they may go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct Mover {
    /// World units a second on plain ground.
    pub speed: Speed,
    /// The side of its square body, in cells. A body of even size reaches one cell further toward +x and +z.
    pub size: u32,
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
        Self { speed, size: 1, barred: 0, keys: 0 }
    }

    pub(crate) fn class(&self) -> Result<Class> {
        let size = check::within("the mover's size", self.size, 1..=MAX_MOVER_SIZE)?;
        Ok(Class { size: size as i32, barred: self.barred, keys: self.keys, ..Class::default() })
    }
}

/// What decides where a mover can step. Movers of one class share their links and indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Class {
    pub size: i32,
    pub barred: Tags,
    pub keys: Tags,
    /// Whether it is a disc that moves in any direction and cuts no corner, whatever the grid's diagonal rule.
    pub moves_freely: bool,
    /// Whether its links pass through what it could break.
    pub breaks: bool,
}

impl Default for Class {
    fn default() -> Self {
        Self { size: 1, barred: 0, keys: 0, moves_freely: false, breaks: false }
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
        (self.ground, self.fences) = (self.ground | other.ground, self.fences | other.fences);
        self.has_breakables |= other.has_breakables;
    }
}

impl Class {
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

    /// How far, in cells along x and z, the middle of the body lies from the middle of its cell.
    pub fn center_offset(self) -> f64 {
        if self.size % 2 == 0 { 0.5 } else { 0.0 }
    }
}
