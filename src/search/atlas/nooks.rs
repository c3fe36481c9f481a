//! Finding the lots that a search need not pass through.
//!
//! A *nook* is a lot whose neighbours adjoin one another all along its side, so that a way past it is as good as a way
//! through, or nearly. With one set aside, its neighbour may be the next. A search need enter only those that lead to its goal.

use smallvec::SmallVec;

use super::district::{District, Lot, Portal};
use crate::Result;
use crate::memory::TryGrow;

const KEPT: u32 = u32::MAX;

/// In parts. A thin lot beside a wide one may have its neighbours round a corner. That is a little farther to go, but less so
/// than straight lines gain in the open.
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
        let mut first = 0;
        for (lot, &rank) in district.lots.iter().zip(&self.ranks) {
            for portal in
                &mut district.inner[std::mem::replace(&mut first, lot.inner_end as usize)..lot.inner_end as usize]
            {
                portal.is_into_a_nook = self.ranks[usize::from(portal.lot)] < rank;
                portal.is_out_of_a_nook = self.ranks[usize::from(portal.lot)] > rank;
            }
        }
        Ok(())
    }

    fn kept<'a>(&'a self, district: &'a District, lot: u16) -> impl Iterator<Item = &'a Portal> {
        district.inner_portals(lot).iter().filter(|portal| self.ranks[usize::from(portal.lot)] == KEPT)
    }

    fn is_a_nook(&self, district: &District, lot: u16) -> bool {
        if !district.doors(lot).is_empty() || district.seams.binary_search_by_key(&lot, |seam| seam.lot).is_ok() {
            return false;
        }
        let portals: SmallVec<[_; 16]> = self.kept(district, lot).collect();
        let sides = portals.iter().fold(0_u8, |sides, portal| sides | 1 << portal.side as u8).count_ones();
        let thickness = |lot: u16| {
            let Lot { min, max, .. } = district.lots[usize::from(lot)];
            (max[0] - min[0]).min(max[1] - min[1])
        };
        // Round a corner, two neighbours adjoin by way of a third lot, or where one reaches past the corner.
        let adjoin = |a: &Portal, b: &Portal| {
            let is_on_the_way = |next: &Portal| next.lot != lot && next.left == a.left;
            let goes_round = || {
                let third = self.kept(district, a.lot).find(|next| is_on_the_way(next));
                third.is_some_and(|third| {
                    third.lot == b.lot
                        || self.kept(district, third.lot).any(|next| is_on_the_way(next) && next.lot == b.lot)
                })
            };
            a.left == b.right && (a.side == b.side || goes_round())
        };
        let joints = portals.iter().filter(|a| portals.iter().any(|b| adjoin(a, b))).count();
        (sides == 1
            || sides == 2 && thickness(lot) < THIN && portals.iter().any(|portal| thickness(portal.lot) >= WIDE))
            && joints + 1 == portals.len()
    }

    pub fn bytes(&self) -> usize {
        self.ranks.bytes()
    }
}
