//! Building and changing a grid. Each call applies whole or not at all.

use super::grid::Grid;
use crate::grid::Change;
use crate::memory::TryGrow;
use crate::{BakeOptions, Block, Cell, Edit, Feature, FeatureId, FloorMap, Legend, Mesh, Result};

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

    /// Replaces the ground under a mesh, or in a box of it, with what its triangles make. Features stay.
    pub fn bake(&mut self, mesh: &Mesh, options: &BakeOptions) -> Result<()> {
        self.change(|change| change.bake(mesh, options))
    }

    /// Makes one edit.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        self.change(|change| change.edit(&edit).map(drop))
    }

    /// Adds a helper edge, a fence, an extra floor or an area.
    pub fn add(&mut self, feature: impl Into<Feature>) -> Result<FeatureId> {
        let id = self.change(|change| change.edit(&Edit::Add(feature.into())))?;
        Ok(id.expect("adding gives an id"))
    }

    /// Moves, reprices or switches a feature, which keeps its id.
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
        self.change(|change| change.edit_all(edits, |id| ids.push(id)))?;
        Ok(ids)
    }

    fn change<T>(&mut self, make: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        let answer = self.stage(make)?;
        for network in self.networks.iter_mut() {
            let before = network.links.journal.now();
            network.links.refresh(&self.level, &self.log.touched);
            // Once most floors have changed, starting afresh is no slower than catching up.
            if network
                .links
                .journal
                .since(before)
                .is_none_or(|changes| changes.len() > network.links.floor_count().max(2048))
            {
                network.links.journal.forget();
            }
            network.index.absorb(&network.links, before);
        }
        self.log.clear();
        self.revision += 1;
        Ok(answer)
    }

    /// Changes the level and takes the memory that its links will need. After this, nothing can fail.
    pub(super) fn stage<T>(&mut self, make: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        make(&mut Change::begin(&mut self.level, &mut self.log))
            .and_then(|answer| {
                self.networks.iter_mut().try_for_each(|network| network.links.reserve(&self.level)).map(|()| answer)
            })
            .inspect_err(|_| self.log.abandon(&mut self.level))
    }
}
