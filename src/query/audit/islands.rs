//! Islands and pits, and the helper edges that would join them to the mainland.

use super::{AuditOptions, Finding, FindingKind, rounded};
use crate::level::SEARCH_RADIUS;
use crate::links::Links;
use crate::memory::{TryGrow, probe_batch, try_collect, try_filled};
use crate::search::{Land, Lands};
use crate::space::{Dir, Rect};
use crate::{Cell, CostFactor, FeatureId, Grid, HelperEdge, Price, Result};

/// What is learnt about a land while its floors are walked.
#[derive(Clone, Copy, Default)]
struct Notes {
    /// The shortest leap: its length, and its cells on this land and on the mainland.
    leap: Option<(f64, Cell, Cell)>,
    has_ground: bool,
    extra_floor: Option<u64>,
}

impl Lands {
    pub(super) fn report(
        &self,
        grid: &Grid,
        links: &Links,
        options: &AuditOptions,
        findings: &mut Vec<Finding>,
    ) -> Result<()> {
        let count = self.extents.len();
        let is_reported =
            |&land: &Land| land != self.mainland && self.extents[land].0 >= options.least_floors.max(1) as usize;
        let mut lands = try_collect((0..count).filter(is_reported))?;
        if lands.is_empty() {
            return Ok(());
        }
        lands.sort_unstable_by_key(|&land| self.rank(land));
        let can_enter = self.entered_from_the_mainland()?;
        let notes = self.take_notes(grid, links, options.leap.into())?;

        for land in lands {
            let (floors, notes) = (self.extents[land].0, notes[land]);
            let cell = notes.leap.map(|(_, cell, _)| cell).or(self.extents[land].1).unwrap_or_default();
            let place = rounded(grid.position_of(cell));
            let size = if floors == 1 { "1 floor".into() } else { format!("{floors} floors") };
            let extra_floor = notes.extra_floor.filter(|_| !notes.has_ground && !can_enter[land]).map(FeatureId);
            let (kind, problem) = match extra_floor {
                Some(id) => (
                    FindingKind::StrandedFloor,
                    format!(
                        "Extra floor {id} at {place} cannot be reached: it is too high, too low or too far from the floors around it."
                    ),
                ),
                None if can_enter[land] => {
                    (FindingKind::Pit, format!("A pit of {size} at {place} can be entered but not left."))
                }
                None => (
                    FindingKind::Island,
                    format!("An island of {size} at {place} cannot be reached from the mainland."),
                ),
            };
            let remedy = match notes.leap {
                Some((length, _, shore)) => {
                    let shore = rounded(grid.position_of(shore));
                    format!("A helper edge to {shore}, {length:.1} away, would join it.")
                }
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
        let mut notes = try_filled(self.extents.len(), Notes::default())?;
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
                let offer = (
                    links.rules.distance_between(links.point(node), links.point(shore)),
                    links.cell(node),
                    links.cell(shore),
                );
                if offer.0 <= leap && notes.leap.is_none_or(|best| offer < best) {
                    notes.leap = Some(offer);
                }
            }
        }
        Ok(notes)
    }
}
