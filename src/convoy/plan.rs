//! Making candidates, and keeping the best.

use rand::seq::IndexedRandom;

use super::brief::Brief;
use super::draft::{Draft, Obstacle};
use super::fitting::Fitter;
use super::roads::{Road, Roads, Slot};
use super::score::{Outline, Score};
use super::slices::Meter;
use super::{Concessions, Strategy, crossing, wander};
use crate::dice::{Dice, dice};
use crate::memory::{TryGrow, try_collect};
use crate::{EdgeId, NoRoute, NodeFlags, NodeId, Result};

/// How many attempts a request gets for each candidate that it asks for.
const ATTEMPTS: u32 = 4;

/// At most so many routes are fitted.
const MOST_FITTED: u32 = 6;

/// A route that misses the wanted length by a greater share has given that up.
const LENGTH_TOLERANCE: f32 = 0.25;

/// Work units for scoring a road.
const SCORE_WORK: usize = 8;

pub(super) struct Candidate {
    pub start: NodeId,
    pub edges: Vec<EdgeId>,
    pub score: Score,
    pub concessions: Concessions,
}

struct Plan<'a> {
    brief: &'a Brief,
    outline: Outline,
    draft: Draft<'a>,
    /// Best first.
    kept: Vec<Candidate>,
    least_length_error: f32,
    obstacles: [u32; 3],
}

pub(super) async fn candidates(brief: &Brief, roads: &Roads, meter: &Meter) -> Result<Vec<Candidate>> {
    let (outline, draft) = (Outline::of(roads, meter).await, Draft::new(roads, meter).await?);
    let mut plan =
        Plan { brief, outline, draft, kept: Vec::new(), least_length_error: f32::INFINITY, obstacles: [0; 3] };
    plan.follow_the_strategy().await?;
    if plan.kept.is_empty() || plan.least_length_error > LENGTH_TOLERANCE && brief.weights.length_error > 0.0 {
        plan.fall_back().await?;
    }
    Ok(plan.kept)
}

impl Plan<'_> {
    async fn follow_the_strategy(&mut self) -> Result<()> {
        let (length, strategy) = (self.brief.length, self.brief.strategy);
        let (mut made, mut spare) = (0, Vec::new());
        spare.make_room(if strategy == Strategy::Wander { self.draft.roads.nodes.len() } else { 0 })?;
        // Roads wind, so the length aimed for is corrected by how the last candidates came out.
        let mut aim = length * if strategy == Strategy::Wander { 0.8 } else { 0.7 };
        for attempt in 0..self.brief.candidates * ATTEMPTS {
            if made == self.brief.candidates {
                break;
            }
            if let Err(obstacle) = self.make(aim, &mut spare, &mut dice(self.brief.seed, 0, attempt.into())).await {
                self.obstacles[obstacle as usize] += 1;
                continue;
            }
            let correction = (length / self.consider().await? as f32).clamp(0.5, 2.0).sqrt();
            (aim, made) = ((aim * correction).clamp(length / 16.0, length * 2.0), made + 1);
        }
        Ok(())
    }

    async fn make(&mut self, aim: f32, spare: &mut Vec<Road>, dice: &mut Dice) -> Result<(), Obstacle> {
        self.pass_the_via_nodes(dice).await?;
        match self.brief.strategy {
            Strategy::Wander => wander::finish(&mut self.draft, spare, aim, dice).await,
            _ => crossing::finish(&mut self.draft, &self.outline, aim, self.brief.strategy.intermediates(), dice).await,
        }
    }

    async fn pass_the_via_nodes(&mut self, dice: &mut Dice) -> Result<(), Obstacle> {
        self.draft.meter.spend(1 + self.brief.via.len()).await;
        self.draft.begin(*self.draft.roads.starts.choose(dice).expect("there is a start"), self.brief.kept());
        for &via in &self.brief.via {
            self.draft.drive_to(|node| node == via, dice).await.ok_or(Obstacle::Via)?;
        }
        Ok(())
    }

    /// The first route is the shortest, which is found if there is any. The others set out from random starts.
    async fn fall_back(&mut self) -> Result<()> {
        let (brief, roads) = (self.brief, self.draft.roads);
        let (mut fitter, mut made) = (Fitter::new(brief, &self.draft).await?, 0);
        let is_an_end = |node| roads.is(node, NodeFlags::END);
        for attempt in 0..MOST_FITTED * ATTEMPTS {
            let dice = &mut dice(brief.seed, 1, attempt.into());
            let is_whole = match attempt {
                0 => fitter.draft_the_shortest(&mut self.draft, &brief.via).await?,
                _ => {
                    self.pass_the_via_nodes(dice).await.is_ok() && self.draft.drive_to(is_an_end, dice).await.is_some()
                }
            };
            if is_whole {
                let length = f64::from(brief.length) - self.lead_in(self.draft.start);
                fitter.fit(&mut self.draft, length.max(0.0), dice).await?;
                self.consider().await?;
                made += 1;
            }
            if made == brief.candidates.min(MOST_FITTED) || made == 0 && brief.via.is_empty() {
                break;
            }
        }
        // A convoy on its last stretch of road has only to drive on.
        if let ([start], [], Some(_)) = (&roads.starts[..], &brief.via[..], brief.lead_in)
            && is_an_end(*start)
        {
            self.draft.begin(*start, std::iter::empty());
            self.consider().await?;
        }
        if !self.kept.is_empty() {
            return Ok(());
        }
        let [to_via, to_intermediate, to_end] = self.obstacles;
        let blames_via = !brief.via.is_empty() && fitter.draft_the_shortest(&mut self.draft, &[]).await?;
        Err(NoRoute::Convoy { to_via: to_via.max(blames_via.into()), to_intermediate, to_end }.into())
    }

    fn lead_in(&self, start: Slot) -> f64 {
        self.brief.lead_in.map_or(0.0, |position| position.distance(self.draft.roads.position(start)).into())
    }

    /// Keeps the draft if it is among the best. Gives its length.
    async fn consider(&mut self) -> Result<f64> {
        let Draft { roads, meter, start, ref route, .. } = self.draft;
        meter.spend(SCORE_WORK * route.len()).await;
        let (score, length) = Score::of(&self.draft, &self.outline, self.brief);
        self.least_length_error = self.least_length_error.min(score.length_error);
        let (start, edges) = (roads.nodes[start as usize].id, || route.iter().map(|&road| roads.edge(road)));
        let place = self.kept.partition_point(|other| other.score.total >= score.total);
        let is_known = |other: &Candidate| other.start == start && other.edges.iter().copied().eq(edges());
        if place < self.brief.best && !self.kept[..place].iter().any(is_known) {
            self.kept.make_room(1)?;
            let concessions = self.concessions(&score);
            self.kept.insert(place, Candidate { start, edges: try_collect(edges())?, score, concessions });
            self.kept.truncate(self.brief.best);
        }
        Ok(length)
    }

    fn concessions(&self, score: &Score) -> Concessions {
        let Draft { roads, ref route, .. } = self.draft;
        let passed = route.iter().rev().skip(1).filter(|&&road| roads.is(roads.target(road), NodeFlags::INTERMEDIATE));
        let wanted = self.brief.strategy.intermediates().min(roads.intermediates.len());
        let mut concessions = Concessions::empty();
        concessions.set(Concessions::INTERMEDIATES, passed.count() < wanted);
        concessions.set(Concessions::LENGTH, score.length_error > LENGTH_TOLERANCE);
        concessions
    }
}
