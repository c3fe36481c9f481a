//! Where a change was made and what kind it was, which settle how much has to be linked again.

use crate::Tags;
use crate::space::Rect;

/// The most that a change has done to its columns. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Costs, tags and helper edges.
    #[default]
    Surface,
    Blockers,
    Ground,
}

#[derive(Clone, Copy)]
pub(crate) struct Touched<'a> {
    pub rects: &'a [Rect],
    pub depth: Depth,
    /// Those of the areas that came or went.
    pub tags: Tags,
}

impl<'a> Touched<'a> {
    /// Anything may have changed there.
    pub fn ground(rects: &'a [Rect]) -> Self {
        Self { rects, depth: Depth::Ground, tags: 0 }
    }

    pub fn costs(rects: &'a [Rect]) -> Self {
        Self { rects, depth: Depth::Surface, tags: 0 }
    }

    /// The same columns, with all that the other did as well.
    pub fn as_deep_as(self, other: Touched) -> Self {
        Self { depth: self.depth.max(other.depth), tags: self.tags | other.tags, ..self }
    }

    /// To a mover that is barred from a tag, an area with it takes the ground away.
    pub fn depth_for(self, barred: Tags) -> Depth {
        if self.tags & barred == 0 { self.depth } else { Depth::Ground }
    }
}
