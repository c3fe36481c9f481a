//! A plan as a job that runs in slices. One that is made in one call is the same job with no limit on its budget.

use std::sync::Arc;

use super::brief::Brief;
use super::roads::Roads;
use super::shortlist::Candidate;
use super::slices::Sliced;
use super::{ConvoyPlanner, ConvoyRequest, ConvoyRoute, plan};
use crate::memory::TryGrow;
use crate::snapshot::Stamp;
use crate::{Budget, Error, Graph, GraphRoute, Progress, Result};

#[derive(Default)]
enum Stage {
    #[default]
    Begin,
    Copy(Roads),
    Plan(Sliced<Result<Vec<Candidate>>>),
    Done(Vec<ConvoyRoute>),
    Failed(Error),
}

/// Plans convoy routes a slice at a time, so that no frame stalls on a large graph. With no edit meanwhile, they are those
/// that [`ConvoyPlanner::plan`] gives.
///
/// Edits do not hold it up. It gives only routes that still stand when it finishes, and starts afresh if none does.
pub struct ConvoyJob {
    brief: Arc<Brief>,
    stage: Stage,
    /// The graph's, when copying began.
    stamp: Stamp,
}

impl ConvoyJob {
    /// Checks the request and notes what the planner remembers. It does no searching yet.
    pub fn new(planner: &ConvoyPlanner, graph: &Graph, request: &ConvoyRequest) -> Result<Self> {
        Ok(Self { brief: Arc::new(Brief::new(planner, graph, request)?), stage: Stage::Begin, stamp: graph.stamp() })
    }

    /// Works until the routes are found or the budget is spent. With no route, that is the error.
    pub fn advance(&mut self, graph: &Graph, mut budget: Budget) -> Result<Progress> {
        loop {
            match &self.stage {
                Stage::Done(_) => return Ok(Progress::Done),
                Stage::Failed(error) => return Err(error.clone()),
                _ if budget.is_spent() => return Ok(Progress::Working),
                _ => {}
            }
            let stage = std::mem::take(&mut self.stage);
            self.stage = match self.next_stage(stage, graph, &mut budget) {
                Ok(stage) => stage,
                Err(error @ Error::OutOfMemory(_)) => return Err(error),
                Err(_) if self.stamp != graph.stamp() => Stage::Begin,
                Err(error) => Stage::Failed(error),
            };
        }
    }

    /// The best routes, best first, once [`advance`](Self::advance) is done.
    pub fn routes(&self) -> Option<&[ConvoyRoute]> {
        if let Stage::Done(routes) = &self.stage { Some(routes) } else { None }
    }

    pub(crate) fn into_routes(self) -> Vec<ConvoyRoute> {
        if let Stage::Done(routes) = self.stage { routes } else { Vec::new() }
    }

    fn next_stage(&mut self, stage: Stage, graph: &Graph, budget: &mut Budget) -> Result<Stage> {
        Ok(match stage {
            Stage::Begin => {
                self.stamp = graph.stamp();
                self.brief.check_pins(graph).and_then(|()| Roads::new(graph)).map(Stage::Copy)?
            }
            Stage::Copy(mut roads) => match roads.copy(graph, &self.brief, budget)? {
                Progress::Working => Stage::Copy(roads),
                Progress::Done => {
                    let brief = self.brief.clone();
                    Stage::Plan(Sliced::new(|meter| async move { plan::candidates(&brief, &roads, &meter).await }))
                }
            },
            Stage::Plan(mut plan) => match plan.advance(budget) {
                None => Stage::Plan(plan),
                Some(candidates) => self.finish(graph, candidates?)?,
            },
            Stage::Done(_) | Stage::Failed(_) => stage,
        })
    }

    fn finish(&self, graph: &Graph, candidates: Vec<Candidate>) -> Result<Stage> {
        self.brief.check_pins(graph)?;
        let mut routes = Vec::new();
        for Candidate { start, edges, score, concessions, .. } in candidates {
            let mut ends = edges.iter().map(|&edge| graph.edge(edge).ok());
            if ends.try_fold(start, |at, edge| edge.filter(|edge| edge.from == at).map(|edge| edge.to)).is_some() {
                let route = GraphRoute::new(graph, self.brief.lead_in, start, edges.into_iter())?;
                routes.try_push(ConvoyRoute { route, score, concessions })?;
            }
        }
        Ok(if routes.is_empty() { Stage::Begin } else { Stage::Done(routes) })
    }
}
