//! Building and changing a grid. Each call applies whole or not at all.

use super::Grid;
use crate::level::Change;
use crate::memory::{TryGrow, try_collect};
use crate::{Block, Breakable, Cell, Edit, Feature, FeatureId, FloorMap, Legend, Result, TagCost};

impl Grid {
    /// Lays a flat map from rows of characters or a Moving AI `.map`, with its first character at `first`.
    ///
    /// Blank lines, spaces around a row, any line ends and a byte-order mark are all passed over.
    pub fn load_text(&mut self, text: &str, first: Cell, legend: &Legend) -> Result<()> {
        self.change(|change| change.load_text(text, first, legend))
    }

    /// Lays a rectangle of floors from arrays of costs, heights and tags.
    pub fn set_floors(&mut self, map: &FloorMap) -> Result<()> {
        self.change(|change| change.set_floors(map))
    }

    /// Adds solid blocks. One with enough headroom above it carries a floor.
    pub fn add_blocks(&mut self, blocks: &[Block]) -> Result<()> {
        self.change(|change| change.add_blocks(blocks))
    }

    /// Makes one edit.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let edit = self.with_room_at_the_stops(edit)?;
        self.change_that(edit.may_open(), |change| change.edit(&edit).map(drop))
    }

    /// Adds a helper edge, a fence, an extra floor or an area.
    pub fn add(&mut self, feature: impl Into<Feature>) -> Result<FeatureId> {
        let edit = self.with_room_at_the_stops(Edit::Add(feature.into()))?;
        let id = self.change_that(edit.may_open(), |change| change.edit(&edit))?;
        Ok(id.expect("adding gives an id"))
    }

    /// Moves, reprices or switches a feature, which keeps its id. Setting one as it is costs nothing.
    pub fn replace(&mut self, id: FeatureId, feature: impl Into<Feature>) -> Result<()> {
        self.edit(Edit::Replace(id, feature.into()))
    }

    /// Removes a feature, and restores what was beneath it.
    pub fn remove(&mut self, id: FeatureId) -> Result<()> {
        self.edit(Edit::Remove(id))
    }

    /// Makes edits in order, each seeing those before it, and gives for each the feature that it was about.
    /// If one is bad, none is made.
    pub fn apply(&mut self, edits: &[Edit]) -> Result<Vec<Option<FeatureId>>> {
        let mut ids = Vec::new();
        ids.make_room(edits.len())?;
        let edits = self.with_room_at_all_stops(edits)?;
        self.change_that(edits.iter().any(Edit::may_open), |change| change.edit_all(&edits, |id| ids.push(id)))?;
        Ok(ids)
    }

    /// Says what tagged ground costs the movers that hold certain keys, in place of all that was said before. To whatever
    /// works on the grid, that is an edit of the ground with those tags.
    pub fn set_tag_costs(&mut self, costs: &[TagCost]) -> Result<()> {
        TagCost::check_all(costs)?;
        self.swap_tag_costs(try_collect(costs.iter().copied())?);
        Ok(())
    }

    pub(super) fn swap_tag_costs(&mut self, costs: Vec<TagCost>) {
        let (old, costs) = (std::mem::replace(&mut self.level.tag_costs, costs), &self.level.tag_costs);
        let kept = old.iter().zip(costs).take_while(|(old, new)| old == new).count();
        let ground = old[kept..].iter().chain(&costs[kept..]).fold(0, |ground, cost| ground | cost.ground);
        if ground != 0 {
            self.nav_graphs.follow_tag_costs(&self.level, ground);
            self.revise_everything();
        }
    }

    /// The tag costs, as they were last given.
    pub fn tag_costs(&self) -> &[TagCost] {
        &self.level.tag_costs
    }

    /// Says what it takes to break a blocker or a fence, or with `None` that nobody can. A swarm's agents then weigh that
    /// against the way round. To all else it stays a wall.
    pub fn set_breakable(&mut self, id: FeatureId, breakable: Option<Breakable>) -> Result<()> {
        self.change(|change| change.set_breakable(id, breakable))
    }

    /// What it takes to break a feature, if anybody can.
    pub fn breakable(&self, id: FeatureId) -> Result<Option<Breakable>> {
        self.level.placed(id).map(|_| self.level.breakables.get(&id).copied())
    }

    pub(crate) fn change<T>(&mut self, make: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        self.change_that(true, make)
    }

    pub(super) fn change_that<T>(&mut self, may_open: bool, make: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        self.recycle();
        self.lineage.make_room()?;
        let answer = self.stage(make)?;
        if self.log.is_void(&self.level) {
            return Ok(answer);
        }
        let mut log = std::mem::take(&mut self.log);
        self.nav_graphs.follow(&self.level, log.as_touched());
        self.revise(&log.touched, may_open);
        self.note_bare_tiles(log.thinned_sheets());
        self.lineage.record(|| std::mem::take(&mut log));
        log.clear();
        self.log = log;
        Ok(answer)
    }

    /// Changes the level and takes the memory that its links will need. After this, nothing can fail.
    pub(crate) fn stage<T>(&mut self, make: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        let mut change = Change::begin(&mut self.level, &mut self.log);
        let answer = make(&mut change).and_then(|answer| change.finish().map(|()| answer));
        answer
            .and_then(|answer| self.nav_graphs.reserve(&self.level, &self.log.touched).map(|()| answer))
            .inspect_err(|_| self.log.abandon(&mut self.level))
    }
}
