//! Building the indexes that a game's queries need, ahead of them.

use super::{Extent, Grid};
use crate::level::Class;
use crate::{Budget, Mover, Progress, Result};

/// What an index speeds up.
enum Routes {
    Lines,
    Cells,
}

impl Grid {
    /// Builds the indexes that speed up a mover's queries, or sharpens them after edits. They are those of its own style
    /// of route, and of any other that the game has asked for. A game that has asked only for routes at any angle is spared
    /// the indexes for routes by cells.
    ///
    /// No answer depends on it. Call it with [`Budget::UNLIMITED`] while loading and a small budget every frame; it
    /// returns at once when there is nothing to do.
    pub fn prepare(&mut self, mover: &Mover, mut budget: Budget) -> Result<Progress> {
        self.recycle();
        let (class, free_class) = (self.class_of(mover)?, self.free_class_of(mover)?);
        let has_two_classes = free_class != class && self.nav_graphs.is_complete(&self.level, free_class);
        if has_two_classes && !self.prepare_class(free_class, mover, &mut budget)?.is_done() {
            return Ok(Progress::Working);
        }
        self.prepare_class(class, mover, &mut budget)
    }

    fn prepare_class(&mut self, class: Class, mover: &Mover, budget: &mut Budget) -> Result<Progress> {
        let Some(class) = self.nav_graph_within(class, Extent::Whole, budget)?.map(|nav_graph| nav_graph.links.class)
        else {
            return Ok(Progress::Working);
        };
        let nav_graph = self.nav_graphs.complete_graph(class);
        let asks_only_for_lines = nav_graph.usage.is_only_at_any_angle() && !nav_graph.index.is_in_use();
        let navmesh = nav_graph.navmesh.get_mut();
        let has_lines = navmesh.is_in_use() || asks_only_for_lines || class.has_a_body();
        let (links, pace) = (&nav_graph.links, self.level.rules.pace(mover.speed));
        // Where the ground's cost varies, a line is found by way of a route by cells, so what that needs comes first.
        let order =
            if navmesh.has_one_factor() { [Routes::Lines, Routes::Cells] } else { [Routes::Cells, Routes::Lines] };
        for routes in order {
            let progress = match routes {
                Routes::Lines if !has_lines => continue,
                Routes::Lines => navmesh.prepare(&self.level, links, budget)?,
                Routes::Cells if asks_only_for_lines && navmesh.has_one_factor() => continue,
                Routes::Cells => nav_graph.index.advance(links, pace, budget)?,
            };
            if !progress.is_done() {
                return Ok(Progress::Working);
            }
        }
        Ok(Progress::Done)
    }
}
