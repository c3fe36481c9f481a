//! How a grid keeps up with a level that changes.

use super::*;
use crate::fit::Mode;
use crate::listeners::Comings;
use crate::survey::{lies_below, node_in_the_tree};

/// The editor looks at the characters of a level again and again, unless it has more parts than this.
const SMALL: usize = 2000;

impl GridClass {
    pub(super) fn is_watching(&self) -> bool {
        self.auto_bake >= if is_editor() { 1 } else { 2 }
    }

    /// Cells that are the map's own need no bake, so a game follows them by default.
    fn follows_cells(&self) -> bool {
        self.fit.mode == Mode::Tiles && self.auto_bake != 0 && !is_editor()
    }

    /// `is_due` says whether it is one of the frames in which it looks at its settings.
    pub(super) fn follow_the_level(&mut self, is_due: bool) {
        let awaits_a_level = self.awaits_a_level() && self.auto_bake != 0;
        let comings = self.comings_if(self.is_watching() || awaits_a_level);
        if awaits_a_level && comings.iter().any(|&node| self.could_be_a_level(node)) {
            _ = if self.is_watching() { self.bake_behind() } else { self.bake_now(true) };
            return;
        }
        if !self.is_watching() && !self.follows_cells() {
            return;
        }
        let mut has_changed = self.with_survey(|survey, grid, source| {
            comings.into_iter().for_each(|node| survey.hear_of(node));
            survey.advance(grid, source)
        });
        if self.baking.progress().is_some() {
            return;
        }
        if self.follows_cells() {
            let followed = self.follow_changed_cells();
            self.or_report(followed);
        }
        has_changed |= is_editor() && !self.survey.changed_cells.is_empty();
        if !self.is_watching() {
            return;
        }
        if is_due && is_editor() && self.survey.part_count() < SMALL {
            // What is wrong is told by the bake.
            drop(self.fit_itself());
        }
        let is_by_cells = self.fit.mode == Mode::Tiles;
        if (is_due && self.has_other_settings()) || (has_changed && (is_editor() || is_by_cells)) {
            self.bake_behind();
        } else if has_changed {
            self.bake_what_was_surveyed();
        }
    }

    /// Starts or stops listening to the tree, and gives the nodes that have entered or left it.
    fn comings_if(&mut self, listens: bool) -> Vec<InstanceId> {
        if !listens {
            self.comings = None;
        } else if self.comings.is_none() {
            self.comings = Some(Comings::to(self.base().get_tree()));
            self.with_survey(|survey, _, source| survey.look_below(source.instance_id()));
        }
        self.comings.iter().flat_map(Comings::take).collect()
    }

    fn could_be_a_level(&self, node: InstanceId) -> bool {
        let is_a_source = |node: &Gd<Node>| kind_of_source(node).is_some_and(|kind| kind < crate::sources::LADDERS);
        let (node, viewport) = (node_in_the_tree(node).filter(is_a_source), self.base().get_viewport());
        node.zip(viewport).is_some_and(|(node, viewport)| lies_below(self, &viewport.upcast(), &node))
    }
}
