//! How far floors are from the goals of pawns.
//!
//! Each goal has a search that runs back from it toward the first pawn that asked, and is taken up again whenever a floor is
//! asked about that it has not settled (reverse resumable A*: Silver, 2005). What it has settled is exact, so these are only a
//! cache: they are not saved, and any may be dropped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::board::{Board, cells_under};
use crate::grid::Cursor;
use crate::level::{CELL_COST, Class, Cost, Node, OpenGround, Pace};
use crate::links::{Flow, Links, Travel};
use crate::memory::{TryGrow, TryRoom, map_bytes};
use crate::search::Pages;
use crate::space::{Column, Rect};
use crate::{Cell, Grid, Result};

/// In 256ths of a plain step, so that one fits 31 bits.
pub(super) type Distance = u32;

pub(super) const UNREACHABLE: Distance = u32::MAX >> 1;
const UNIT: Cost = CELL_COST >> 8;

/// A way round a pawn that has no goal may be this much longer.
const ROUND_A_STANDING_PAWN: Distance = 64 << 8;

/// Past this, the searches that were begun first are dropped.
const MOST_BYTES: usize = 112 << 20;

/// A mover's class and the bits of its speed, and its goal.
pub(super) type Key = (Class, u32, Cell);

pub(super) fn coarse(cost: Cost) -> Distance {
    (cost / UNIT).clamp(1, UNREACHABLE.into()) as Distance
}

pub(super) fn steps_in(distance: Distance) -> u32 {
    distance >> 8
}

/// Ground over which no trip costs more than it really does, even by helper edges.
pub(super) fn least_ground(links: &Links, pace: Pace) -> OpenGround {
    let helpers = links.helpers();
    let gains = helpers.by_gain(pace).into_iter().filter_map(|mut list| list.next());
    let by_an_edge = gains.map(|(gain, _)| (0.999 * f64::from(links.least_edge_factor) / gain) as f32);
    links.rules.open_ground(by_an_edge.fold(links.least_factor, f32::min))
}

/// What a search runs over.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub grid: &'a Grid,
    pub links: &'a Links,
    pub pace: Pace,
    /// Only if some pawn has no goal.
    pub standing: Option<&'a Board>,
}

struct Search {
    key: Key,
    pace: Pace,
    /// Twice each floor's distance, and 1 more until that is settled.
    marks: Pages<u32>,
    /// By the whole way's estimate, and then nearest to the pawn.
    open: BinaryHeap<Reverse<(Distance, Reverse<Distance>, Node)>>,
    /// Its heuristic and the column that this is toward, once it has begun.
    aim: Option<(OpenGround, Column)>,
    /// Holds all that it has looked at.
    rect: Rect,
    is_wanted: bool,
}

#[derive(Default)]
pub(super) struct Distances {
    searches: Vec<Search>,
    places: FxHashMap<Key, usize>,
    cursor: Cursor,
    bytes: usize,
    next_to_drop: usize,
}

impl Distances {
    /// Drops the searches that edits have touched, and those that nobody has asked for since the last call.
    pub fn catch_up(&mut self, grid: &Grid) -> Result<()> {
        if self.searches.iter().any(|search| !search.is_wanted) {
            self.searches.retain(|search| search.is_wanted);
            self.places.clear();
            self.places.extend(self.searches.iter().map(|search| search.key).zip(0..));
        }
        let (since, is_edited) = (self.cursor, self.cursor != grid.edits.now());
        for search in &mut self.searches {
            search.is_wanted = false;
            let Some((ground, _)) = search.aim.filter(|_| is_edited) else { continue };
            let is_near = |rect: Rect| search.is_near(rect);
            let is_touched = grid.edits.rects_since(since).is_none_or(|mut rects| rects.any(is_near));
            if is_touched || ground != least_ground(&grid.nav_graph(search.key.0)?.links, search.pace).coarse(UNIT) {
                search.forget();
            }
        }
        self.cursor = grid.edits.now();
        self.bytes = self.searches.iter().map(Search::bytes).sum();
        Ok(())
    }

    pub fn forget_around(&mut self, rect: Rect) {
        self.searches.iter_mut().filter(|search| search.aim.is_some() && search.is_near(rect)).for_each(Search::forget);
    }

    /// Good until it next catches up.
    pub fn place_of(&mut self, key: Key, pace: Pace) -> Result<usize> {
        self.places.make_room(1)?;
        self.searches.make_room(1)?;
        let place = *self.places.entry(key).or_insert(self.searches.len());
        if place == self.searches.len() {
            let (marks, open, rect) = Default::default();
            self.searches.push(Search { key, pace, marks, open, aim: None, rect, is_wanted: true });
        }
        self.searches[place].is_wanted = true;
        Ok(place)
    }

    #[inline]
    pub fn known(&self, place: usize, node: Node) -> Option<Distance> {
        self.searches[place].marks.get(node).filter(|mark| mark & 1 == 0).map(|mark| mark >> 1)
    }

    #[inline]
    pub fn from(&mut self, place: usize, node: Node, terms: &Terms) -> Result<Distance> {
        self.known(place, node).map_or_else(|| self.search_on(place, (node, UNREACHABLE), terms), Ok)
    }

    /// Whether a floor's distance is no more than this. That takes far less searching than to know by how much it is more.
    #[inline]
    pub fn is_within(&mut self, place: usize, node: Node, most: Distance, terms: &Terms) -> Result<bool> {
        let search = &self.searches[place];
        let may_be = || search.aim.is_none() || search.may_reach(terms.links, node, most);
        match self.known(place, node) {
            None if may_be() => Ok(self.search_on(place, (node, most), terms)? <= most),
            known => Ok(known.is_some_and(|distance| distance <= most)),
        }
    }

    #[inline(never)]
    fn search_on(&mut self, place: usize, wanted: (Node, Distance), terms: &Terms) -> Result<Distance> {
        for _ in 0..self.searches.len() {
            if self.bytes <= MOST_BYTES {
                break;
            }
            self.next_to_drop = (self.next_to_drop + 1) % self.searches.len();
            if self.next_to_drop != place {
                self.bytes -= self.searches[self.next_to_drop].bytes();
                self.searches[self.next_to_drop].forget();
            }
        }
        let search = &mut self.searches[place];
        self.bytes -= search.bytes();
        let distance = search.settle(wanted, terms).inspect_err(|_| search.forget());
        self.bytes += search.bytes();
        distance
    }

    pub fn bytes(&self) -> usize {
        self.searches.iter().map(Search::bytes).sum::<usize>() + self.searches.bytes() + map_bytes(&self.places)
    }
}

impl Search {
    fn is_near(&self, rect: Rect) -> bool {
        rect.grown(self.key.0.size + 1).clipped(self.rect).area() > 0
    }

    fn forget(&mut self) {
        self.marks = Pages::default();
        self.open = BinaryHeap::new();
        self.aim = None;
    }

    #[inline]
    fn estimate(&self, column: Column) -> Distance {
        self.aim.map_or(0, |(ground, toward)| ground.between(column, toward).min(UNREACHABLE.into()) as Distance)
    }

    /// Whether a floor that is not settled may yet be, at no more than a distance.
    #[inline]
    fn may_reach(&self, links: &Links, node: Node, most: Distance) -> bool {
        self.open.peek().is_some_and(|next| next.0.0 <= most + self.estimate(links.column(node)))
    }

    /// Gives up on a floor that is farther than `most`.
    fn settle(&mut self, (wanted, most): (Node, Distance), terms: &Terms) -> Result<Distance> {
        let Terms { grid, links, pace, .. } = *terms;
        let goal = self.key.2;
        if self.aim.is_none() {
            self.aim = Some((least_ground(links, pace).coarse(UNIT), links.column(wanted)));
            self.rect = Rect::of(goal.column());
            grid.node_in(links, goal).map_or(Ok(()), |node| self.offer(links, node, 0))?;
        }
        let limit = most + self.estimate(links.column(wanted));
        while self.open.peek().is_some_and(|next| next.0.0 <= limit) {
            let Some(Reverse((_, Reverse(distance), node))) = self.open.pop() else { break };
            let mark = self.marks.get_mut(node, u32::MAX)?;
            if *mark != distance << 1 | 1 {
                continue;
            }
            *mark -= 1;
            let is_held = |board: &Board| {
                let mut owners = cells_under(grid, links, node).into_iter().filter_map(|cell| board.owner_of(cell));
                owners.any(|owner| board.at(owner).goal.is_none())
            };
            let onward =
                distance + if distance > 0 && terms.standing.is_some_and(is_held) { ROUND_A_STANDING_PAWN } else { 0 };
            let mut outcome = Ok(());
            links.each_link(node, Travel::at(Flow::Backward, pace), |link| {
                if outcome.is_ok() {
                    outcome = self.offer(links, link.to, onward.saturating_add(coarse(link.cost)));
                }
            });
            if outcome.map(|()| node == wanted)? {
                return Ok(distance);
            }
        }
        Ok(UNREACHABLE)
    }

    #[inline(always)]
    fn offer(&mut self, links: &Links, node: Node, distance: Distance) -> Result<()> {
        let mark = self.marks.get_mut(node, u32::MAX)?;
        if distance >= *mark >> 1 {
            return Ok(());
        }
        *mark = distance << 1 | 1;
        let column = links.column(node);
        self.rect = self.rect.union(Rect::of(column));
        self.open.make_room(1)?;
        self.open.push(Reverse((distance + self.estimate(column), Reverse(distance), node)));
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.marks.bytes() + self.open.capacity() * size_of::<(Distance, Distance, Node)>()
    }
}
