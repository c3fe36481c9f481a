//! Islands and pits, and the helper edges that would join them to the mainland.

use std::cmp::Reverse;

use super::{AuditOptions, Finding, FindingKind};
use crate::grid::{Dir, Flow, Links, Node, Rect, SEARCH_RADIUS};
use crate::memory::{TryGrow, probe_batch, try_collect, try_filled};
use crate::search::{Region, Regions};
use crate::{Cell, CostFactor, FeatureId, Grid, HelperEdge, Price, Result};

/// Regions that can all reach each other, named by one of them.
type Land = usize;

pub(super) struct Lands {
    regions: Regions,
    land_of: Vec<Land>,
    /// Each land's floor count and least cell.
    extents: Vec<(usize, Option<Cell>)>,
    mainland: Land,
}

/// What is learnt about a land while its floors are walked.
#[derive(Clone, Copy, Default)]
struct Notes {
    /// The shortest leap: its length, and its cells on this land and on the mainland.
    leap: Option<(f64, Cell, Cell)>,
    has_ground: bool,
    extra_floor: Option<u64>,
}

impl Lands {
    /// Kosaraju's algorithm over the regions.
    pub fn new(links: &Links) -> Result<Self> {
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
            (*floors, *least) = (*floors + 1, Some(least.map_or(cell, |least| least.min(cell))));
        }
        lands.mainland = (0..count).min_by_key(|&land| lands.rank(land)).unwrap_or(0);
        Ok(lands)
    }

    fn rank(&self, land: Land) -> (Reverse<usize>, Option<Cell>) {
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

    pub fn report(
        &self,
        grid: &Grid,
        links: &Links,
        options: &AuditOptions,
        findings: &mut Vec<Finding>,
    ) -> Result<()> {
        let count = self.land_of.len();
        let is_reported =
            |&land: &Land| land != self.mainland && self.extents[land].0 >= options.least_floors.max(1) as usize;
        let mut lands = try_collect((0..count).filter(is_reported))?;
        if lands.is_empty() {
            return Ok(());
        }
        lands.sort_unstable_by_key(|&land| self.rank(land));
        let mut can_enter = try_filled(count, false)?;
        walk(&self.regions, self.mainland, Flow::Forward, &mut can_enter, drop)?;
        let notes = self.take_notes(grid, links, options.leap.into())?;

        for land in lands {
            let (floors, notes) = (self.extents[land].0, notes[land]);
            let cell = notes.leap.map(|(_, cell, _)| cell).or(self.extents[land].1).unwrap_or_default();
            let size = if floors == 1 { "1 floor".into() } else { format!("{floors} floors") };
            let extra_floor = notes.extra_floor.filter(|_| !notes.has_ground && !can_enter[land]).map(FeatureId);
            let (kind, problem) = match extra_floor {
                Some(id) => (
                    FindingKind::StrandedFloor,
                    format!(
                        "Extra floor {id} at {cell} cannot be reached: it is too high, too low or too far from the floors around it."
                    ),
                ),
                None if can_enter[land] => {
                    (FindingKind::Pit, format!("A pit of {size} at {cell} can be entered but not left."))
                }
                None => {
                    (FindingKind::Island, format!("An island of {size} at {cell} cannot be reached from the mainland."))
                }
            };
            let remedy = match notes.leap {
                Some((length, _, shore)) => format!("A helper edge to {shore}, {length:.1} away, would join it."),
                None => "Open a way to it, or remove it.".into(),
            };
            let edge = |(_, from, to)| {
                HelperEdge::two_way(grid.position_of(from), grid.position_of(to), Price::WalkingFactor(CostFactor::ONE))
            };
            let finding = Finding::new(kind, grid.position_of(cell), extra_floor, format!("{problem} {remedy}"));
            probe_batch(findings.len(), 256)?;
            findings.try_push(Finding { floors, proposal: notes.leap.map(edge), ..finding })?;
        }
        Ok(())
    }

    fn take_notes(&self, grid: &Grid, links: &Links, leap: f64) -> Result<Vec<Notes>> {
        let side = links.rules.cell_size.x.min(links.rules.cell_size.z);
        let mut notes = try_filled(self.land_of.len(), Notes::default())?;
        for node in links.floors().filter(|&node| !self.is_mainland(node)) {
            let (notes, owner) = (&mut notes[self.land(node)], grid.level.terrain.span(node).owner);
            notes.has_ground |= owner == 0;
            notes.extra_floor = Some(notes.extra_floor.map_or(owner, |other| other.min(owner)));
            // A floor with a step to every side can only be nearest to a mainland straight above or below it.
            let is_shore = !Dir::STRAIGHT.into_iter().all(|dir| links.way(node).back.has(dir));
            let reach = notes.leap.map_or(leap, |(length, ..)| length);
            let radius = if is_shore { ((reach / side) as i32).min(SEARCH_RADIUS) } else { 0 };
            let near = Rect::of(links.column(node))
                .grown(radius)
                .columns()
                .flat_map(|column| links.nodes_in(&grid.level, column));
            for shore in near.filter(|&other| self.is_mainland(other)) {
                let offer =
                    (links.rules.distance(links.point(shore) - links.point(node)), links.cell(node), links.cell(shore));
                if offer.0 <= leap && notes.leap.is_none_or(|best| offer < best) {
                    notes.leap = Some(offer);
                }
            }
        }
        Ok(notes)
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
