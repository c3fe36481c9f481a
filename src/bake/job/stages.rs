//! The stages of a bake.

use super::BakeJob;
use crate::bake::raster::{Baked, Chunk, Scope, Soup, Work};
use crate::memory::TryGrow;
use crate::{Budget, Error, Progress, Result, Workers};

/// Work units for a span that is laid and linked, and for a sheet that is kept empty.
const SPAN_WORK: usize = 8;
const SHEET_WORK: usize = 64;

/// So many sheets are dealt with between looks at the budget.
const SHEETS_AT_A_TIME: usize = 64;

#[derive(Clone)]
pub(super) enum Stage {
    Gathering,
    Numbering,
    Baking,
    /// The floors that were not reached are taken out, from this sheet on.
    Weeding(usize),
    Done,
    Finished,
    Failed(Error),
}

/// Where baked chunks go.
pub(super) enum BakeTarget {
    NewLevel,
    /// They wait to be laid into the old level, part by part.
    Aside(Vec<(Scope, Vec<Baked>)>),
}

impl BakeJob {
    /// Gives the stage to go on with.
    pub(super) fn work_on_stage(&mut self, workers: &Workers, budget: &mut Budget) -> Result<Stage> {
        Ok(match self.stage {
            Stage::Gathering if !self.gatherer.advance(&self.new.level, &mut self.soup, budget)?.is_done() => {
                Stage::Gathering
            }
            Stage::Gathering => self.settle_scope().map(|()| Stage::Numbering)?,
            Stage::Numbering if self.old_sheets.is_empty() => Stage::Baking,
            Stage::Numbering => {
                let sheets = self.old_sheets.drain(self.old_sheets.len().saturating_sub(SHEETS_AT_A_TIME)..);
                budget.spend(SHEET_WORK * sheets.len());
                self.new.change(|change| sheets.rev().try_for_each(|place| change.level.terrain.append(place)))?;
                Stage::Numbering
            }
            Stage::Baking if !self.chunks.is_empty() => self.bake_chunks(workers, budget).map(|()| Stage::Baking)?,
            Stage::Baking if self.parts.len() > 1 => {
                self.parts.pop();
                self.list_chunks().map(|()| Stage::Baking)?
            }
            Stage::Baking => match self.filter.as_mut().zip(self.scope) {
                Some((filter, scope)) => match filter.spread(&self.new, scope, &mut self.chunks, budget)? {
                    Progress::Done => {
                        self.end_baking();
                        Stage::Weeding(0)
                    }
                    Progress::Working => Stage::Baking,
                },
                None => {
                    self.end_baking();
                    Stage::Done
                }
            },
            Stage::Weeding(first) => {
                let sheets = first..self.new.level.terrain.sheet_count().min(first + SHEETS_AT_A_TIME / 8);
                budget.spend(4 * SPAN_WORK * SHEET_WORK * sheets.len());
                self.filter
                    .iter()
                    .try_for_each(|filter| self.new.change(|change| filter.weed(change, sheets.clone())))?;
                if sheets.is_empty() { Stage::Done } else { Stage::Weeding(sheets.end) }
            }
            Stage::Done | Stage::Finished | Stage::Failed(_) => self.stage.clone(),
        })
    }

    pub(super) fn share_done(&self) -> f32 {
        let share = |done: usize, left: usize| done as f32 / (done + left + 1) as f32;
        match self.stage {
            Stage::Gathering => 0.05 * self.gatherer.share_done(),
            Stage::Numbering | Stage::Failed(_) => 0.0,
            // How far it will spread is not known, so it seems always to have a good way left.
            Stage::Baking if self.filter.is_some() => 0.05 + 0.85 * share(self.baked_count, self.chunks.len() + 32),
            Stage::Baking => 0.05 + 0.95 * share(self.baked_count, self.chunks.len() + self.parts.len() - 1),
            Stage::Weeding(sheet) => 0.9 + 0.1 * share(sheet, self.new.level.terrain.sheet_count() - sheet),
            Stage::Done | Stage::Finished => 1.0,
        }
    }

    fn settle_scope(&mut self) -> Result<()> {
        let scope = match self.scope {
            Some(scope) => scope,
            None => Scope::around(&self.new.level, self.soup.bounds, self.filter.is_some())?,
        };
        self.scope = Some(scope);
        if self.parts.is_empty() {
            self.parts.try_push(scope)?;
        }
        self.list_chunks()
    }

    /// Gives back the memory that only baking needed.
    fn end_baking(&mut self) {
        self.soup = Soup::new(Scope::EVERYWHERE);
        self.new.level.terrain.trim();
    }

    fn present_part(&self) -> Scope {
        *self.parts.last().expect("the scope has been settled")
    }

    fn list_chunks(&mut self) -> Result<()> {
        let part = self.present_part();
        if let BakeTarget::Aside(parts) = &mut self.target {
            parts.try_push((part, Vec::new()))?;
        }
        if self.filter.is_none() {
            Chunk::all_in(part.traced).try_for_each(|chunk| self.chunks.try_push(chunk))?;
            self.chunks.reverse();
        }
        Ok(())
    }

    fn bake_chunks(&mut self, workers: &Workers, budget: &mut Budget) -> Result<()> {
        let scope = self.present_part();
        let at_a_time = if workers.count() == 1 { 1 } else { 2 * workers.count() };
        let chunks = self.chunks.drain(self.chunks.len().saturating_sub(at_a_time)..).rev();
        let mut batch: Vec<_> = chunks.map(|chunk| (chunk, self.work, None)).collect();
        let soup = &self.soup;
        let recipe = &self.recipe;
        let before = self.work;
        workers.each(&mut batch, |(chunk, work, baked)| *baked = Some(Baked::new(soup, *chunk, scope, recipe, work)));
        for (_, Work(work), baked) in batch {
            let (baked, work) = (baked.expect("each was baked")?, (work - before.0) as usize);
            self.work.spend(work)?;
            self.baked_count += 1;
            budget.spend(SHEET_WORK + work + SPAN_WORK * baked.effort());
            match &mut self.target {
                BakeTarget::Aside(parts) => parts.last_mut().expect("its part was listed").1.try_push(baked)?,
                BakeTarget::NewLevel if baked.is_empty() => {}
                BakeTarget::NewLevel => self.new.change(|change| {
                    change
                        .touch_ground(baked.rect.clipped(scope.rect))
                        .and_then(|()| change.touch(baked.rect))
                        .and_then(|()| change.lay(baked, scope))
                })?,
            }
        }
        Ok(())
    }
}
