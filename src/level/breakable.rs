//! Blockers and fences that a swarm's agents may break, and which of them stand in the way of a step.

use smallvec::SmallVec;

use super::change::Change;
use super::feature::{Effect, FeatureId};
use super::fences::{Panel, Side};
use super::mover::Class;
use super::{Level, Placed};
use crate::error::ensure;
use crate::space::{Column, Dir, Height, Rect};
use crate::{Result, Seconds, Tags};

/// What it takes to break a blocker or a fence. A swarm weighs that against the way round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Breakable {
    /// How long breaking it takes.
    pub seconds: Seconds,
    /// Movers whose [`keys`](crate::Mover::keys) have any of these tags leave it standing, as its builders would.
    pub spared_by: Tags,
}

impl Breakable {
    /// One that any mover breaks in this time.
    pub fn new(seconds: Seconds) -> Self {
        Self { seconds, spared_by: 0 }
    }

    pub(crate) fn yields_to(&self, keys: Tags) -> bool {
        self.spared_by & keys == 0
    }
}

/// In rising order.
pub(crate) type Obstacles = SmallVec<[FeatureId; 4]>;

impl Placed {
    pub(super) fn is_an_obstacle(&self) -> bool {
        match self {
            Placed::Area { area, .. } => area.effect == Effect::Block,
            placed => matches!(placed, Placed::Fence { .. }),
        }
    }
}

impl Change<'_> {
    pub fn set_breakable(&mut self, id: FeatureId, breakable: Option<Breakable>) -> Result<()> {
        let placed = self.level.placed(id)?.clone();
        ensure!(placed.is_an_obstacle(), "feature {id} is neither a blocker nor a fence, so it cannot be broken");
        self.touch_feature(&placed)?;
        self.file_breakable(id, breakable)
    }
}

impl Level {
    /// Whether the links of `class` are made as if this feature were not there.
    pub fn is_broken_by(&self, id: FeatureId, class: Class) -> bool {
        class.breaks && self.yields_to(id, class.keys)
    }

    fn yields_to(&self, id: FeatureId, keys: Tags) -> bool {
        self.breakables.get(&id).is_some_and(|breakable| breakable.yields_to(keys))
    }

    /// What a mover has to break to take a straight step, other than what it is in the midst of already.
    pub fn breakables_ahead(&self, class: Class, from: Column, height: Height, dir: Dir) -> Obstacles {
        let mut ahead = self.breakables_along(class, [from, from.step(dir)], height, dir);
        let around = self.breakables_along(class, [from; 2], height, dir);
        ahead.retain(|id| !around.contains(id));
        ahead
    }

    fn breakables_along(&self, class: Class, path: [Column; 2], height: Height, heading: Dir) -> Obstacles {
        let square = |column: Column| {
            let min = column.offset((1 - class.size) / 2, (1 - class.size) / 2);
            Rect { min, max: min.offset(class.size - 1, class.size - 1) }
        };
        let (rect, keys) = (square(path[0]).union(square(path[1])), class.keys);
        let floor = |column| {
            let floors = self.floors(column).map(|floor| floor.height);
            floors.min_by_key(|&floor| ((floor - height).abs(), floor)).unwrap_or(height)
        };
        let mut found = Obstacles::new();
        for part in rect.by_tile() {
            let tile = part.min.tile();
            for (id, _, footprint) in self.areas_in(tile, part) {
                let covers = |column| footprint.covers(column, floor(column), self.rules.headroom);
                let is_met = match self.body_of(class) {
                    Some(body) => {
                        footprint.is_near(path, body.berth_from(footprint))
                            && footprint.is_level_with(floor(footprint.column_toward(path[0])), body.height)
                    }
                    None => footprint.rect.clipped(part).columns().any(covers),
                };
                found.extend(is_met.then_some(id));
            }
            if !self.fences.any_in(tile) {
                continue;
            }
            let sides = part.columns().flat_map(|column| Side::of(column, self.rules.tiling()));
            for side in sides.filter(|side| rect.contains(side.rect().max)) {
                let stops = |panel: &&Panel| {
                    let height = floor(side.column).max(floor(side.rect().max));
                    panel.tags & keys == 0 && panel.stops(heading, height)
                };
                found.extend(self.fences.on(side).iter().filter(stops).map(|panel| FeatureId(panel.owner)));
            }
        }
        found.retain(|id| self.yields_to(*id, keys));
        found.sort_unstable();
        found.dedup();
        found
    }
}
