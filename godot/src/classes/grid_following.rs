//! How a grid keeps up with a level that changes.

use super::*;
use crate::fit::Mode;
use crate::listeners::Comings;
use crate::survey::{lies_below, node_in_the_tree};

/// The editor looks at the characters of a level again and again, unless it has more parts than this.
const SMALL: usize = 2000;

// The values of `auto_bake`.
const NEVER: i32 = 0;
const IN_THE_EDITOR: i32 = 1;
const IN_THE_GAME_TOO: i32 = 2;

impl GridClass {
    pub(super) fn is_watching(&self) -> bool {
        self.auto_bake >= if is_editor() { IN_THE_EDITOR } else { IN_THE_GAME_TOO }
    }

    /// A game follows a map's cells by default, unless it was given its bodies.
    pub(super) fn follows_cells(&self) -> bool {
        let has_measured = !self.fit.bodies.is_empty() && !self.is_watching();
        (self.fit.mode == Mode::Tiles || has_measured) && self.auto_bake != NEVER && !is_editor()
    }

    /// A cell that takes an edit is quick. Those that take a small bake have a frame to themselves. It never bakes the
    /// whole level for them, which would lose a script's edits.
    fn follow_changed_cells(&mut self) -> ww::Result<()> {
        const EDITS_IN_A_FRAME: usize = 128;
        if self.survey.changed_cells.is_empty() || self.survey.is_hurrying() {
            return Ok(());
        }
        // A map that was painted late is a new level.
        if self.baking.problem.is_some() && !self.has_floors() {
            self.think_again();
            self.bake_now(true);
            return Ok(());
        }
        let (grid, is_quick) = (self.shared()?, self.lays_cells_one_by_one());
        for _ in 0..if is_quick { EDITS_IN_A_FRAME } else { 1 } {
            let Some((map, cells)) = self.survey.take_changed_cells(!is_quick) else { break };
            if !node_in_the_tree(map).map_or(Ok(true), |map| self.reread_cells(&grid, map, &cells))? {
                self.bake_behind();
                break;
            }
        }
        Ok(())
    }

    /// `is_due` says whether it is one of the frames in which it looks at its settings.
    pub(super) fn follow_the_level(&mut self, is_due: bool) {
        let awaits_a_level = self.awaits_a_level() && self.auto_bake != NEVER;
        // The next level may have come in the very frame in which the last one went.
        let has_lost_its_level =
            !std::mem::replace(&mut self.fitting.was_without_a_level, awaits_a_level) && awaits_a_level;
        let comings = self.comings_if(self.is_watching() || awaits_a_level);
        if has_lost_its_level && self.sees_a_level()
            || awaits_a_level && comings.iter().any(|&node| self.could_be_a_level(node))
        {
            _ = if self.is_watching() { self.bake_behind() } else { self.bake_now(true) };
            return;
        }
        if !self.is_watching() && !self.follows_cells() {
            return;
        }
        if std::mem::take(&mut self.takes_its_maps_as_they_are) {
            self.complete_the_survey();
            self.survey.settle();
        }
        let mut has_changed = self.with_survey(|survey, grid, source| {
            comings.into_iter().filter(|_| grid.is_watching()).for_each(|node| survey.hear_of(node));
            survey.advance(grid, source, !grid.is_watching())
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
            if self.is_watching() {
                self.with_survey(|survey, _, source| survey.look_below(source.instance_id()));
            }
        }
        self.comings.iter().flat_map(Comings::take).collect()
    }

    fn could_be_a_level(&self, node: InstanceId) -> bool {
        let is_a_source = |node: &Gd<Node>| kind_of_source(node).is_some_and(|kind| kind < crate::sources::LADDERS);
        let (node, viewport) = (node_in_the_tree(node).filter(is_a_source), self.base().get_viewport());
        node.zip(viewport).is_some_and(|(node, viewport)| lies_below(self, &viewport.upcast(), &node))
    }
}
