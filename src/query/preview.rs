//! Asking what edits would do, without making them.

use glam::Vec3;

use super::route::job::RouteJob;
use crate::grid::{Grid, NavGraph, Upkeep};
use crate::level::{Node, Pace};
use crate::links::{Flow, Links, Mark, Travel};
use crate::memory::TryGrow;
use crate::search::{Flood, Index, UNREACHED, Want};
use crate::{Budget, Edit, Mover, Result};

impl Grid {
    /// Says for each pair of positions whether the second could be reached from the first after `edits`: would this
    /// tower cut these places off? The grid is left exactly as it was.
    pub fn preview(&mut self, edits: &[Edit], pairs: &[[Vec3; 2]], mover: &Mover) -> Result<Vec<bool>> {
        self.check_pairs(pairs, mover)?;
        let class = self.class_of(mover)?;
        // The edits may bring one of its tags into use, and only its own links will hear of them.
        self.nav_graphs.get_own(&self.level, &self.edits, class, Upkeep::Eager, &mut { Budget::UNLIMITED })?;
        let mut known = Vec::new();
        known.make_room(pairs.len())?;
        {
            let NavGraph { links, index, .. } = &*self.nav_graph(class)?;
            for &pair in pairs {
                let ends = self.end_nodes(links, pair)?;
                known.push(
                    Some(ends)
                        .filter(|ends| matches!(*ends, [Some(from), Some(to)] if index.rules_in(links, from, to))),
                );
            }
        }

        let edits = self.with_room_at_all_stops(edits)?;
        self.stage(|change| change.edit_all(&edits, drop))?;
        let links = &mut self.nav_graphs.get_mut(&self.level, class).links;
        let before =
            links.note_before(&self.level, &self.log.touched).inspect_err(|_| self.log.abandon(&mut self.level))?;
        let tried = links.try_out(&self.level, self.log.as_touched());
        let answers = tried.and_then(|()| self.with_job(|job| self.answer(job, pairs, mover, before.mark, &known)));
        self.log.abandon(&mut self.level);
        self.nav_graphs.get_mut(&self.level, class).links.take_back(before);
        answers
    }

    fn answer(
        &self,
        job: &mut RouteJob,
        pairs: &[[Vec3; 2]],
        mover: &Mover,
        before: Mark,
        known: &[Option<[Option<Node>; 2]>],
    ) -> Result<Vec<bool>> {
        let NavGraph { links, index, .. } = &*self.nav_graphs.as_it_is(&self.level, self.class_of(mover)?);
        let pace = links.rules.pace(mover.speed);
        let changes = links.journal.since(before);
        // The indexes have not been told, so they hold only if nothing was opened.
        let only_closes = changes.is_some_and(|changes| changes.iter().all(|change| !change.opened));
        let unindexed = Index::default();
        let index = if only_closes { index } else { &unindexed };
        let changed = changes.unwrap_or_default().iter().map(|change| change.node);
        let is_bypassed =
            only_closes && known.iter().any(Option::is_some) && has_bypass(links, changed, pace, &mut job.flood)?;

        let mut answer = |(&pair, known): (&[Vec3; 2], &Option<_>)| {
            let ends = self.end_nodes(links, pair)?;
            let [Some(from), Some(to)] = ends else { return Ok(false) };
            if is_bypassed && *known == Some(ends) || index.rules_out(from, to) {
                return Ok(!index.rules_out(from, to));
            }
            job.search.start(links, index, [from], to, (Travel::at(Flow::Forward, pace), &[]), Want::Any)?;
            job.search.advance(links, index, &mut { Budget::UNLIMITED })?;
            Ok(job.search.cost().is_some())
        };
        crate::memory::try_collect_all(pairs.iter().zip(known).map(&mut answer))
    }
}

/// Whether the floors that lost a link can all still reach each other close by. Then every old route has a detour.
fn has_bypass(
    links: &Links,
    changed: impl Iterator<Item = Node> + Clone,
    pace: Pace,
    flood: &mut Flood,
) -> Result<bool> {
    let rim = changed.filter(|&node| links.way(node).stands());
    let Some(first) = rim.clone().next() else { return Ok(true) };
    let step = links.rules.level_costs(links.factor(first))[0];
    let reach = step * (2 * rim.clone().count().isqrt() as u64 + 2);
    for flow in [Flow::Forward, Flow::Backward] {
        flood.start(links, [first], Travel::at(flow, pace), reach);
        flood.advance(links, &mut { Budget::UNLIMITED })?;
        if rim.clone().any(|node| flood.cost(node) == UNREACHED) {
            return Ok(false);
        }
    }
    Ok(true)
}
