//! Finding the lots that a search need not pass through.
//!
//! A *nook* is a lot whose neighbours adjoin one another all along its side, so that a way past it is as good as a way
//! through, or nearly. With one set aside, its neighbour may be the next. A search need enter only those that lead to its goal.
//! A nook may have one seam, if that goes on in its neighbour's.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::district::{District, Lot, Passage, Portal};
use crate::Result;
use crate::memory::TryGrow;

const KEPT: u32 = u32::MAX;

/// In parts. A thin lot beside a thicker or a wide one may have its neighbours round a corner. That is a little farther to go, but
/// less so than straight lines gain in the open.
const THIN: u8 = 16;
const WIDE: u8 = 12;

#[derive(Default)]
pub(super) struct Nooks {
    /// For each lot, how many were set aside before it.
    ranks: Vec<u32>,
}

impl Nooks {
    pub fn mark(&mut self, district: &mut District) -> Result<()> {
        self.ranks.clear();
        self.ranks.grow_to(district.lots.len(), KEPT)?;
        let mut count = 0;
        // Small lots were cut last.
        for lot in (0..district.lots.len()).rev().cycle().take(2 * district.lots.len()) {
            if self.ranks[lot] == KEPT && self.is_a_nook(district, lot as u16) {
                self.ranks[lot] = count;
                count += 1;
            }
        }
        for (lot, &rank) in district.lots.iter_mut().zip(&self.ranks) {
            lot.is_a_nook = rank != KEPT;
            for portal in &mut district.portals[lot.portals[0] as usize..lot.portals[1] as usize] {
                portal.passage = match self.ranks[usize::from(portal.to.lot)].cmp(&rank) {
                    Ordering::Less => Passage::IntoANook,
                    Ordering::Equal => Passage::Through,
                    Ordering::Greater => Passage::OutOfANook,
                };
            }
        }
        Ok(())
    }

    fn kept<'a>(&'a self, district: &'a District, lot: u16) -> impl Iterator<Item = &'a Portal> {
        district.portals(lot).iter().filter(|portal| self.ranks[usize::from(portal.to.lot)] == KEPT)
    }

    fn is_a_nook(&self, district: &District, lot: u16) -> bool {
        let seams = district.seams(lot);
        if !district.doors(lot).is_empty() || seams.len() > 1 {
            return false;
        }
        let portals: SmallVec<[_; 16]> = self.kept(district, lot).collect();
        let sides = portals.iter().fold(0_u8, |sides, portal| sides | 1 << portal.side as u8).count_ones();
        let thickness = |lot: u16| {
            let Lot { min, max, .. } = district.lots[usize::from(lot)];
            (max[0] - min[0]).min(max[1] - min[1])
        };
        let is_slight = || {
            thickness(lot) < THIN && portals.iter().any(|portal| thickness(portal.to.lot) >= thickness(lot).min(WIDE))
        };
        // Round a corner, two neighbours adjoin by way of a third lot, or where one reaches past the corner.
        let adjoin = |a: &Portal, b: &Portal| {
            let is_on_the_way = |next: &Portal| next.to.lot != lot && next.left == a.left;
            let goes_round = || {
                let third = self.kept(district, a.to.lot).find(|next| is_on_the_way(next));
                third.is_some_and(|third| {
                    third.to == b.to
                        || self.kept(district, third.to.lot).any(|next| is_on_the_way(next) && next.to == b.to)
                })
            };
            a.left == b.right && (a.side == b.side || goes_round())
        };
        let goes_on = |seam: Portal| {
            let seams_of = |portal: &Portal| district.seams(portal.to.lot).iter().map(|it| it.as_a_portal(district));
            let meets = |next: Portal| next.side == seam.side && (next.left == seam.right || next.right == seam.left);
            portals.iter().any(|portal| seams_of(portal).any(meets))
        };
        let has_the_shape = match seams {
            [seam] => sides == 1 && is_slight() && goes_on(seam.as_a_portal(district)),
            _ => sides == 1 || sides == 2 && is_slight(),
        };
        has_the_shape && portals.iter().filter(|a| portals.iter().any(|b| adjoin(a, b))).count() + 1 == portals.len()
    }

    pub fn bytes(&self) -> usize {
        self.ranks.bytes()
    }
}
