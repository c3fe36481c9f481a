//! Opens the scenes of release 0.1 that list their layers.

use wendway::Result;

use super::grid_fitting::is_a_map;
use super::*;
use crate::fit::Mode;
use crate::sources;

impl GridClass {
    /// The node that holds them all becomes the source, and what else is there is ignored.
    pub(super) fn convert_layer_paths(&mut self) -> Result<()> {
        let layer = |path: &NodePath| {
            let found = at_path::<Node>(&self.base(), path).filter(is_a_map);
            found.map_or_else(|| mistake(format!("there is no TileMapLayer at \"{path}\"")), Ok)
        };
        let layers = self.fitting.layer_paths.iter().map(layer).collect::<Result<Vec<_>>>()?;
        let Some(first) = layers.first() else { return Ok(()) };
        self.fitting.layer_paths.clear();
        let anchor_path = self.base().get_path_to(first);
        self.anchor_path = anchor_path;
        let holds_all = |node: &Gd<Node>| layers.iter().all(|layer| layer == node || node.is_ancestor_of(layer));
        let named = at_path::<Node>(&self.base(), &self.source_path).filter(|_| !self.source_path.is_empty());
        let start = named.clone().unwrap_or(first.clone());
        let Some(source) = [start.clone()].into_iter().chain(ancestors(&start)).find(holds_all) else { return Ok(()) };
        if named.is_none() {
            self.sources &= sources::MAPS | sources::DISABLED_LAYERS;
        }
        self.mode = match self.given_bodies().is_empty() {
            true if named.is_none() => Mode::Tiles,
            true => Mode::ShapesInCells,
            false => Mode::Shapes,
        } as i32;
        let is_named = |node: &Gd<Node>| named.as_ref().is_none_or(|named| named == node || named.is_ancestor_of(node));
        let is_listed = |node: &Gd<Node>| layers.iter().any(|layer| layer == node || node.is_ancestor_of(layer));
        for (kind, node) in self.level_below(&source) {
            if !is_listed(&node) && (kind == sources::MAPS || !is_named(&node)) {
                let path = self.base().get_path_to(&node);
                self.ignored_paths.push(&path);
            }
        }
        self.source_path = self.base().get_path_to(&source);
        Ok(())
    }
}
