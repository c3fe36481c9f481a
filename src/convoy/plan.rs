//! Making candidates.

use rand::seq::IndexedRandom;

use super::brief::Brief;
use super::census::Census;
use super::draft::{Draft, Obstacle};
use super::fitting::Fitter;
use super::history::Repeat;
use super::roads::{Road, Roads, Slot};
use super::score::{Outline, Score};
use super::shortlist::{Candidate, LENGTH_TOLERANCE, Shortlist};
use super::slices::Meter;
use super::{Concessions, Strategy, crossing, wander};
use crate::dice::{Dice, dice};
use crate::memory::{TryGrow, try_collect};
use crate::{NoRoute, NodeFlags, Result};

/// How many attempts a request gets for each candidate that it asks for.
const ATTEMPTS: u32 = 4;

/// At most so many routes are fitted.
const MOST_FITTED: u32 = 6;

/// The search for a new mission goes on until one is within this share of the wanted length.
const CLOSE: f32 = 0.05;

/// How many steps a census may take for each candidate that a request asks for.
const CENSUS_STEPS: usize = 2048;

/// Work units for scoring a road.
const SCORE_WORK: usize = 8;

struct Plan<'a> {
    brief: &'a Brief,
    outline: Outline,
    draft: Draft<'a>,
    shortlist: Shortlist<'a>,
    obstacles: [u32; 3],
}

pub(super) async fn candidates(brief: &Brief, roads: &Roads, meter: &Meter) -> Result<Vec<Candidate>> {
    let (outline, draft) = (Outline::of(roads, meter).await, Draft::new(roads, meter).await?);
    let mut plan = Plan { brief, outline, draft, shortlist: Shortlist::new(brief), obstacles: [0; 3] };
    plan.follow(brief.strategy, Round::Strategy).await?;
    // A crossing has only so many ways to go, and a wander finds the others.
    if brief.wants_variety() && !plan.shortlist.has_a_new_one_within(CLOSE) {
        plan.follow(Strategy::Wander, Round::Variety).await?;
    }
    if !plan.shortlist.has_a_new_one_within(if brief.wants_variety() { CLOSE } else { LENGTH_TOLERANCE }) {
        plan.fall_back().await?;
    }
    if brief.wants_variety() && !plan.shortlist.has_a_new_one_within(LENGTH_TOLERANCE) {
        plan.take_a_census().await?;
    }
    Ok(plan.shortlist.into_best())
}

/// Each has its own random draws.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Strategy,
    FallBack,
    Variety,
    Census,
}

impl Plan<'_> {
    async fn follow(&mut self, strategy: Strategy, round: Round) -> Result<()> {
        let length = self.brief.length;
        let (mut made, mut spare) = (0, Vec::new());
        spare.make_room(if strategy == Strategy::Wander { self.draft.roads.nodes.len() } else { 0 })?;
        // Roads wind, so the length aimed for is corrected by how the last candidates came out.
        let mut aim = length * if strategy == Strategy::Wander { 0.8 } else { 0.7 };
        for attempt in 0..self.brief.candidates * ATTEMPTS {
            if made == self.brief.candidates {
                break;
            }
            let dice = &mut dice(self.brief.seed, round as u64, attempt.into());
            if let Err(obstacle) = self.make(strategy, aim, &mut spare, dice).await {
                self.obstacles[obstacle as usize] += u32::from(round == Round::Strategy);
                continue;
            }
            let correction = (length / self.consider().await? as f32).clamp(0.5, 2.0).sqrt();
            aim = (aim * correction).clamp(length / 16.0, length * 2.0);
            made += 1;
        }
        Ok(())
    }

    async fn make(
        &mut self,
        strategy: Strategy,
        aim: f32,
        spare: &mut Vec<Road>,
        dice: &mut Dice,
    ) -> Result<(), Obstacle> {
        self.pass_the_via_nodes(dice).await?;
        match strategy {
            Strategy::Wander => wander::finish(&mut self.draft, spare, aim, dice).await,
            _ => crossing::finish(&mut self.draft, &self.outline, aim, strategy.intermediates(), dice).await,
        }
    }

    async fn pass_the_via_nodes(&mut self, dice: &mut Dice) -> Result<(), Obstacle> {
        self.pass_them_from(*self.draft.roads.starts.choose(dice).expect("there is a start"), dice).await
    }

    async fn pass_them_from(&mut self, start: Slot, dice: &mut Dice) -> Result<(), Obstacle> {
        self.draft.meter.spend(1 + self.brief.via.len()).await;
        self.draft.begin(start, self.brief.kept());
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
            let dice = &mut dice(brief.seed, Round::FallBack as u64, attempt.into());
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
        if !self.shortlist.is_empty() {
            return Ok(());
        }
        let [to_via, to_intermediate, to_end] = self.obstacles;
        let blames_via = !brief.via.is_empty() && fitter.draft_the_shortest(&mut self.draft, &[]).await?;
        Err(NoRoute::Convoy { to_via: to_via.max(blames_via.into()), to_intermediate, to_end }.into())
    }

    /// Looks among all routes for new missions and for a nearer length, as far as its steps go.
    async fn take_a_census(&mut self) -> Result<()> {
        let (brief, roads) = (self.brief, self.draft.roads);
        let longest = f64::from(brief.length * (1.0 + self.shortlist.length_tolerance()));
        let dice = &mut dice(brief.seed, Round::Census as u64, 0);
        let mut steps_left = CENSUS_STEPS * brief.candidates as usize;
        let mut made = 0;
        for &start in &roads.starts {
            if steps_left == 0 {
                break;
            }
            // The way to the `via` nodes may take a search of the whole graph.
            steps_left = steps_left.saturating_sub(brief.via.len().min(1) * roads.nodes.len());
            if self.pass_them_from(start, dice).await.is_err() {
                continue;
            }
            let mut census = Census::new(&self.draft);
            while census.next(&mut self.draft, longest, &mut steps_left).await {
                let error = (self.draft.length as f32 - brief.length).abs() / brief.length;
                if error > self.shortlist.length_tolerance() {
                    continue;
                }
                steps_left = steps_left.saturating_sub(self.draft.route.len());
                let is_nearer = error < self.shortlist.least_length_error();
                if is_nearer || made < brief.candidates && self.repeat().await.is_none() {
                    self.consider().await?;
                    made += 1;
                }
            }
        }
        Ok(())
    }

    fn lead_in(&self, start: Slot) -> f64 {
        let roads = self.draft.roads;
        self.brief.lead_in.map_or(0.0, |position| roads.turned(position).distance(roads.position(start)).into())
    }

    /// Offers the draft to the shortlist. Gives its length.
    async fn consider(&mut self) -> Result<f64> {
        let Draft { roads, meter, start, ref route, .. } = self.draft;
        meter.spend(SCORE_WORK * route.len()).await;
        let (score, length) = Score::of(&self.draft, &self.outline, self.brief);
        let repeat = if self.brief.wants_variety() { self.repeat().await } else { None };
        let mut concessions = self.concessions(&score);
        concessions.set(Concessions::VARIETY, repeat.is_some());
        let edges = try_collect(route.iter().map(|&road| roads.edge(road)))?;
        self.shortlist.offer(Candidate { start: roads.nodes[start as usize].id, edges, score, concessions, repeat })?;
        Ok(length)
    }

    async fn repeat(&self) -> Option<Repeat> {
        let Draft { roads, meter, ref route, .. } = self.draft;
        meter.spend(self.brief.history.routes.len() * route.len()).await;
        self.brief.history.repeat_by(route.iter().map(|&road| (roads.edge(road), roads.length(road))))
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
