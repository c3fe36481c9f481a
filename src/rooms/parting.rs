//! Finding out whether a room has come apart, at a cost that follows its smaller parts (Even and Shiloach, 1981).
//!
//! A search sets out from each floor round an edit, and they take a floor each in turn. Two that meet go on as one. One that
//! runs dry while another goes on has found a part. The last needs to look no farther.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::Result;
use crate::level::Node;
use crate::memory::{TryGrow, TryRoom, try_collect};

struct Search {
    /// Its own number, or that of one that it has met and goes on in.
    leader: usize,
    first: Node,
    open: VecDeque<Node>,
}

impl Survey<'_> {
    pub fn split(&mut self, seeds: &[Node]) -> Result<()> {
        let with_its_room =
            |(place, &seed): (usize, &Node)| Some((self.rooms.entries.at(self.slot_at(seed)?)?.id, place));
        let mut by_room = try_collect(seeds.iter().enumerate().filter_map(with_its_room))?;
        by_room.sort_unstable();
        for room in by_room.chunk_by(|first, second| first.0 == second.0) {
            self.split_room(room.iter().map(|&(_, place)| seeds[place]))?;
        }
        Ok(())
    }

    /// For floors of one room.
    fn split_room(&mut self, seeds: impl Iterator<Item = Node>) -> Result<()> {
        let mut finders = FxHashMap::<Node, usize>::default();
        let mut searches = Vec::new();
        for first in seeds {
            finders.make_room(1)?;
            finders.insert(first, searches.len());
            searches.try_push(Search { leader: searches.len(), first, open: try_collect([first])?.into() })?;
        }
        let slot = self.slot_at(searches[0].first);
        let mut turns: VecDeque<usize> = try_collect(0..searches.len())?.into();
        let mut going = searches.len();
        while let Some(own) = turns.pop_front().filter(|_| going > 1) {
            if searches[own].leader != own {
                continue;
            }
            let Some(floor) = searches[own].open.pop_front() else {
                going -= 1;
                self.split_off(searches[own].first)?;
                continue;
            };
            for next in self.neighbours(floor).into_iter().filter(|&next| self.slot_at(next) == slot) {
                finders.make_room(1)?;
                if let Some(&finder) = finders.get(&next) {
                    going -= usize::from(absorb(&mut searches, own, finder)?);
                } else {
                    finders.insert(next, own);
                    searches[own].open.make_room(1)?;
                    searches[own].open.push_back(next);
                }
            }
            turns.push_back(own);
        }
        Ok(())
    }

    fn split_off(&mut self, first: Node) -> Result<()> {
        let rest = self.slot_at(first).expect("only floors of a room are searched");
        let part = self.found_room(first)?;
        self.take_over(first, part)?;
        self.note_split(rest, part)
    }
}

/// Has a search go on for another that it has met. Says whether they were two until now.
fn absorb(searches: &mut [Search], own: usize, mut other: usize) -> Result<bool> {
    while searches[other].leader != other {
        searches[other].leader = searches[searches[other].leader].leader;
        other = searches[other].leader;
    }
    let Ok([own_search, other_search]) = searches.get_disjoint_mut([own, other]) else { return Ok(false) };
    if own_search.open.len() < other_search.open.len() {
        std::mem::swap(&mut own_search.open, &mut other_search.open);
    }
    own_search.open.make_room(other_search.open.len())?;
    own_search.open.append(&mut other_search.open);
    other_search.leader = own;
    Ok(true)
}
