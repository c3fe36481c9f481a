//! Where a strategy finds no route, or none of about the wanted length: the shortest one, and that one lengthened.
//!
//! A route is *fitted* by local search. From one of its nodes a search spreads over the free ones; wherever that meets the
//! route again or an end, there is another route, and the one whose length is nearest is taken.

use std::ops::ControlFlow;

use rand::RngExt;

use super::brief::Brief;
use super::draft::{Draft, filled};
use super::roads::{Road, Slot};
use super::spread::{Spread, Way};
use crate::dice::Dice;
use crate::memory::TryGrow;
use crate::{NodeFlags, Result};

/// Fitting ends within this share of the wanted length.
const CLOSE_ENOUGH: f64 = 0.02;

/// For each round, the most roads that one search meets. Wide detours come first, as small ones make a route wriggle.
const ROUNDS: [usize; 3] = [usize::MAX, 512, usize::MAX];

/// A round passes each node at most about so many times, and so many nodes more.
const PASSES: usize = 6;
const MORE_NODES: usize = 4096;

pub(super) struct Fitter<'a> {
    brief: &'a Brief,
    spread: Spread,
    /// For each node of the route, by its slot: how many roads lead up to it, and their length.
    places: Vec<(u32, f64)>,
    /// Roads that are to be put on the draft, the last first.
    waiting: Vec<Road>,
}

impl<'a> Fitter<'a> {
    pub async fn new(brief: &'a Brief, draft: &Draft<'_>) -> Result<Self> {
        let (count, mut waiting) = (draft.roads.nodes.len(), Vec::new());
        waiting.make_room(count)?;
        Ok(Self {
            brief,
            spread: Spread::new(draft).await?,
            places: filled(count, (0, 0.0), draft.meter).await?,
            waiting,
        })
    }

    /// Drafts the shortest route, leg by leg if it has `via` nodes. Says whether there is one.
    pub async fn draft_the_shortest(&mut self, draft: &mut Draft<'_>, via: &[Slot]) -> Result<bool> {
        let roads = draft.roads;
        let is_an_end = |node| roads.is(node, NodeFlags::END);
        if let [first, rest @ ..] = via {
            if !self.set_out(draft, via, |_| true, |node| node == *first, f64::INFINITY).await? {
                return Ok(false);
            }
            for &next in rest {
                if !self.drive_on(draft, |node| node == next).await? {
                    return Ok(false);
                }
            }
            return Ok(is_an_end(draft.node_back(0)) || self.drive_on(draft, is_an_end).await?);
        }
        if !roads.starts.iter().any(|&start| is_an_end(start)) {
            return self.set_out(draft, via, |_| true, is_an_end, f64::INFINITY).await;
        }
        // No start may be its own end. Any two nodes differ in some bit of their slots, which parts them.
        let (mut least, mut start) = (f64::INFINITY, 0);
        for (bit, side) in (0..=roads.nodes.len().ilog2()).flat_map(|bit| [(bit, 0), (bit, 1)]) {
            let is_a_source = |node: Slot| node >> bit & 1 == side;
            let is_a_goal = |node| is_an_end(node) && !is_a_source(node);
            if self.set_out(draft, via, is_a_source, is_a_goal, least).await? {
                least = draft.length;
                start = draft.start;
                self.waiting.splice(.., draft.route.iter().rev().copied());
            }
        }
        if least < f64::INFINITY {
            draft.begin(start, std::iter::empty());
            self.waiting.drain(..).rev().for_each(|road| draft.push(road));
        }
        Ok(least < f64::INFINITY)
    }

    /// Drafts the shortest way from some of the starts to a goal, if it is shorter than `limit`.
    async fn set_out(
        &mut self,
        draft: &mut Draft<'_>,
        via: &[Slot],
        is_a_source: impl Fn(Slot) -> bool,
        is_a_goal: impl Fn(Slot) -> bool,
        limit: f64,
    ) -> Result<bool> {
        let kept = || self.brief.kept().skip(self.brief.via.len() - via.len());
        let sources = draft.roads.starts.iter().copied().filter(|&start| is_a_source(start));
        let Some(first) = sources.clone().next() else { return Ok(false) };
        draft.begin(first, kept());
        let Some(way) = nearest(&mut self.spread, draft, sources, is_a_goal, limit).await? else { return Ok(false) };
        draft.begin(self.spread.back_from(way).last().unwrap_or(way).from, kept());
        draft.follow(self.spread.back_from(way).map(|way| way.road));
        Ok(true)
    }

    async fn drive_on(&mut self, draft: &mut Draft<'_>, is_a_goal: impl Fn(Slot) -> bool) -> Result<bool> {
        let (here, is_a_goal) = (std::iter::once(draft.node_back(0)), |node| is_a_goal(node) && !draft.is_used(node));
        let way = nearest(&mut self.spread, draft, here, is_a_goal, f64::INFINITY).await?;
        Ok(way.map(|way| draft.follow(self.spread.back_from(way).map(|way| way.road))).is_some())
    }

    /// Brings a whole route nearer to a length.
    pub async fn fit(&mut self, draft: &mut Draft<'_>, length: f64, dice: &mut Dice) -> Result<()> {
        self.note_places(draft, 0);
        for most_met in ROUNDS {
            let allowed = self.spread.work + PASSES * draft.roads.nodes.len() + MORE_NODES;
            let (mut place, mut in_vain) = (0, 0);
            while in_vain <= draft.route.len() && self.spread.work < allowed {
                if (draft.length - length).abs() <= CLOSE_ENOUGH * length {
                    return Ok(());
                }
                if self.improve(draft, place, length, most_met).await? {
                    place = dice.random_range(0..=draft.route.len() as u32) as usize;
                    in_vain = 0;
                } else {
                    // A prime stride comes to every place once, and to all parts of a long route soon.
                    place = ((place as u64 + 2_147_483_647) % (draft.route.len() as u64 + 1)) as usize;
                    in_vain += 1;
                }
            }
        }
        Ok(())
    }

    fn note_places(&mut self, draft: &Draft, first: usize) {
        self.places[draft.start as usize] = (0, 0.0);
        let mut length = self.places[draft.node_back(draft.route.len() - first) as usize].1;
        for (count, &road) in (first as u32 + 1..).zip(&draft.route[first..]) {
            length += draft.roads.length(road);
            self.places[draft.roads.target(road) as usize] = (count, length);
        }
    }

    /// Takes the best other way on from the node after so many roads, and says whether there was one.
    async fn improve(&mut self, draft: &mut Draft<'_>, place: usize, wanted: f64, mut most_met: usize) -> Result<bool> {
        let (roads, from) = (draft.roads, draft.node_back(draft.route.len() - place));
        let via = &self.brief.via;
        let passed = via.partition_point(|&via| self.places[via as usize].0 as usize <= place);
        let next_via = via.get(passed).map(|&via| self.places[via as usize].0);
        let behind = self.places[from as usize].1;
        // The margin keeps rounding from passing for a gain.
        let (mut error, mut best) = ((draft.length - wanted).abs() - 1e-6 * wanted, None);
        let meet = |way: Way| {
            let (to, length) = (roads.target(way.road), behind + way.length);
            let (count, along) = self.places[to as usize];
            let is_ahead = draft.is_used(to) && count as usize > place && next_via.is_none_or(|via| count <= via);
            let is_an_end = roads.is(to, NodeFlags::END)
                && next_via.is_none_or(|via| is_ahead && via == count && passed + 1 == self.brief.via.len());
            let rejoining = is_ahead.then_some((length + draft.length - along, count as usize));
            let ending = (is_an_end && (is_ahead || !draft.is_used(to))).then_some((length, draft.route.len()));
            for (length, resumes) in rejoining.into_iter().chain(ending) {
                if (length - wanted).abs() < error {
                    error = (length - wanted).abs();
                    best = Some((way, resumes));
                }
            }
            most_met -= 1;
            if most_met == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(wanted + error - behind) }
        };
        self.spread.search(draft, std::iter::once(from), meet).await?;
        let Some((way, resumes)) = best else { return Ok(false) };
        draft.meter.spend(draft.route.len() - place).await;
        self.waiting.splice(.., draft.route[resumes..].iter().rev().copied());
        (place..draft.route.len()).for_each(|_| _ = draft.pop());
        draft.follow(self.spread.back_from(way).map(|way| way.road));
        self.waiting.drain(..).rev().for_each(|road| draft.push(road));
        self.note_places(draft, place);
        Ok(true)
    }
}

async fn nearest(
    spread: &mut Spread,
    draft: &Draft<'_>,
    sources: impl Iterator<Item = Slot>,
    is_a_goal: impl Fn(Slot) -> bool,
    mut limit: f64,
) -> Result<Option<Way>> {
    let mut best = None;
    let meet = |way: Way| {
        if way.length < limit && is_a_goal(draft.roads.target(way.road)) {
            limit = way.length;
            best = Some(way);
        }
        ControlFlow::Continue(limit)
    };
    spread.search(draft, sources, meet).await.map(|()| best)
}
