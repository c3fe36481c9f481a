//! Helper edges, fences and extra floors that snapped far or do nothing.

use super::{AuditOptions, Finding, FindingKind, rounded};
use crate::level::Placed;
use crate::links::{Flow, Links, Travel};
use crate::memory::TryGrow;
use crate::search::{Flood, UNREACHED};
use crate::{Budget, Cell, FeatureId, Grid, Result};

pub(super) fn check(grid: &Grid, links: &Links, options: &AuditOptions) -> Result<Vec<Finding>> {
    let level = &grid.level;
    let (mut findings, mut flood) = (Vec::new(), Flood::default());
    for (&id, placed) in &level.features {
        // One for each end of a helper edge, and one for the whole.
        findings.make_room(3)?;
        let mut report = |kind, position, message| findings.push(Finding::new(kind, position, Some(id), message));
        match placed {
            Placed::HelperEdge { edge, ends, moved } => {
                for (name, (&cell, &moved)) in ["start", "end"].into_iter().zip(ends.iter().zip(moved)) {
                    let position = grid.position_of(cell);
                    let place = rounded(position);
                    if grid.floor(cell).is_none_or(|floor| floor.surface.is_none()) {
                        let cause = if grid.floor(cell).is_none() { "hangs in the air" } else { "is under a blocker" };
                        let message = format!(
                            "The {name} of helper edge {id} {cause} at {place}, so nobody can use it. Move it onto a free floor."
                        );
                        report(FindingKind::DanglingHelperEdge, position, message);
                    } else if moved > options.far_snap {
                        let message = format!(
                            "The {name} of helper edge {id} moved {moved:.2} to land on {place}. Put it on the floor that is meant."
                        );
                        report(FindingKind::FarSnap, position, message);
                    }
                }
                if edge.enabled && is_no_quicker_than_walking(grid, links, options, id, *ends, &mut flood)? {
                    let message = format!(
                        "Helper edge {id} from {} to {} is no quicker than walking, so this mover never takes it. Make it quicker, or remove it.",
                        rounded(grid.position_of(ends[0])),
                        rounded(grid.position_of(ends[1]))
                    );
                    report(FindingKind::IdleHelperEdge, grid.position_of(ends[0]), message);
                }
            }
            Placed::Fence { panels, moved, .. } => {
                let (side, tiling) = (panels[0].side, level.rules.tiling());
                let cell = side.column.cell_at(panels[0].low);
                let middle = tiling.middle(side.column).midpoint(tiling.middle(side.beyond()));
                let position =
                    level.frame.to_world(tiling.to_grid(glam::DVec3::new(middle.x, cell.y.into(), middle.y)));
                let place = rounded(position);
                if !panels
                    .iter()
                    .any(|panel| level.steps_across(panel.side).any(|(dir, height)| panel.stops(dir, height)))
                {
                    let message = format!(
                        "Fence {id} beside {place} blocks nothing, as no step crosses it. Move it between two floors, or remove it."
                    );
                    report(FindingKind::IdleFence, position, message);
                } else if *moved > options.far_snap {
                    let message = format!(
                        "Fence {id} moved {moved:.2} up or down to stand beside {place}. Put it on the floor that is meant."
                    );
                    report(FindingKind::FarSnap, position, message);
                }
            }
            Placed::ExtraFloor { floor, .. } if floor.is_vehicle => {}
            Placed::ExtraFloor { footprint, .. } => {
                let is_its_own =
                    |column| level.floors(column).any(|floor| level.terrain.span(floor.node).owner == id.0);
                if !footprint.floor_columns().any(is_its_own) {
                    let position = grid.position_of(footprint.middle().cell_at(footprint.top));
                    let place = rounded(position);
                    let message = format!(
                        "Extra floor {id} at {place} is buried or lacks headroom, so nobody can stand on it. Move it clear."
                    );
                    report(FindingKind::BuriedFloor, position, message);
                }
            }
            Placed::Area { .. } => {}
        }
    }
    Ok(findings)
}

fn is_no_quicker_than_walking(
    grid: &Grid,
    links: &Links,
    options: &AuditOptions,
    id: FeatureId,
    ends: [Cell; 2],
    flood: &mut Flood,
) -> Result<bool> {
    let mut helper_links = links.node_in(&grid.level, ends[0]).into_iter().flat_map(|from| links.helper_links_of(from));
    let Some(helper_link) = helper_links.find(|helper_link| helper_link.id == id) else {
        return Ok(ends[0] == ends[1]);
    };
    let cost = helper_link.cost(links.rules.pace(options.mover.speed));
    for flow in [Flow::Forward, Flow::Backward].into_iter().take(1 + usize::from(helper_link.two_way)) {
        flood.start(links, [helper_link.from], Travel::on_foot(flow), cost);
        flood.advance(links, &mut { Budget::UNLIMITED })?;
        if flood.cost(helper_link.to) == UNREACHED {
            return Ok(false);
        }
    }
    Ok(true)
}
