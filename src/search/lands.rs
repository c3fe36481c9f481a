//! Lands: sets of floors that can all reach each other. The largest is the mainland.

use std::cmp::Reverse;

use super::regions::{Region, Regions};
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::memory::{TryGrow, try_collect, try_filled};
use crate::{Cell, Result};

/// Regions that can all reach each other, named by one of them.
pub(crate) type Land = usize;

pub(crate) struct Lands {
    regions: Regions,
    land_of: Vec<Land>,
    /// Each land's floor count and least cell.
    pub extents: Vec<(usize, Option<Cell>)>,
    pub mainland: Land,
}

impl Lands {
    /// Kosaraju's algorithm over the regions.
    pub fn new(links: &Links) -> Result<Self> {
        links.link_all()?;
        let regions = Regions::scan(links)?;
        let count = regions.scanned().len();
        let (mut seen, mut finished) = (try_filled(count, false)?, Vec::new());
        finished.make_room(count)?;
        for region in 0..count {
            walk(&regions, region, Flow::Forward, &mut seen, |region| finished.push(region))?;
        }
        let mut land_of = try_filled(count, 0)?;
        seen.fill(false);
        for land in finished.into_iter().rev() {
            walk(&regions, land, Flow::Backward, &mut seen, |region| land_of[region] = land)?;
        }

        let mut lands = Self { regions, land_of, extents: try_filled(count, (0, None))?, mainland: 0 };
        for node in links.floors() {
            let (land, cell) = (lands.land(node), links.cell(node));
            let (floors, least) = &mut lands.extents[land];
            *floors += 1;
            *least = Some(least.map_or(cell, |least| least.min(cell)));
        }
        lands.mainland = (0..count).min_by_key(|&land| lands.rank(land)).unwrap_or(0);
        Ok(lands)
    }

    pub fn rank(&self, land: Land) -> (Reverse<usize>, Option<Cell>) {
        (Reverse(self.extents[land].0), self.extents[land].1)
    }

    /// Each land's place among them all, the largest first.
    pub fn ranks(&self) -> Result<Vec<u32>> {
        let (mut lands, mut ranks) = (try_collect(0..self.extents.len())?, try_filled(self.extents.len(), 0)?);
        lands.sort_unstable_by_key(|&land| self.rank(land));
        lands.into_iter().zip(0..).for_each(|(land, rank)| ranks[land] = rank);
        Ok(ranks)
    }

    pub fn land(&self, node: Node) -> Land {
        self.land_of[self.regions.of(node).expect("every floor was scanned") as usize]
    }

    pub fn is_mainland(&self, node: Node) -> bool {
        self.land(node) == self.mainland
    }

    pub fn are_joined(&self, a: Node, b: Node) -> bool {
        self.land(a) == self.land(b)
    }

    /// For each land, whether a route leads there from the mainland.
    pub fn entered_from_the_mainland(&self) -> Result<Vec<bool>> {
        let mut can_enter = try_filled(self.extents.len(), false)?;
        walk(&self.regions, self.mainland, Flow::Forward, &mut can_enter, drop)?;
        Ok(can_enter)
    }

    pub fn bytes(&self) -> usize {
        self.regions.bytes() + self.land_of.bytes() + self.extents.bytes()
    }
}

/// Goes depth first from `start` over the regions not yet seen, and reports each as it is left for the last time.
fn walk(regions: &Regions, start: usize, flow: Flow, seen: &mut [bool], mut finish: impl FnMut(usize)) -> Result<()> {
    if std::mem::replace(&mut seen[start], true) {
        return Ok(());
    }
    let mut stack = vec![(start, regions.beside(start as Region, flow))];
    while let Some((region, onward)) = stack.last_mut() {
        match onward.find(|&next| !std::mem::replace(&mut seen[next as usize], true)) {
            Some(next) => stack.try_push((next as usize, regions.beside(next, flow)))?,
            None => {
                finish(*region);
                stack.pop();
            }
        }
    }
    Ok(())
}
