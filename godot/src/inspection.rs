//! A grid's picture and audit, for the editor.

use godot::prelude::*;
use wendway::{AuditOptions, Finding, Grid, Mover, Result, Vec3};

use crate::overlay::{self, Lines};

pub type Places = Vec<(String, Vec3)>;

#[derive(Default)]
pub struct Inspection {
    pub picture: Lines,
    pub findings: Vec<Finding>,
}

pub fn inspect(grid: &Grid, mover: &Mover, places: &Places) -> Result<Inspection> {
    Ok(Inspection { picture: picture(grid, mover, places)?, findings: audit(grid, mover, places)? })
}

pub fn audit(grid: &Grid, mover: &Mover, places: &Places) -> Result<Vec<Finding>> {
    let places: Vec<(&str, Vec3)> = places.iter().map(|(name, position)| (&name[..], *position)).collect();
    // A body spans several of its cells, so those would make too fine a measure.
    let (unit, least_floors) =
        grid.bodies().next().map_or((grid.options().cell_size.x, 1), |body| (3.0 * body.radius, 16));
    grid.audit(&AuditOptions { mover: *mover, places: &places, leap: 3.0 * unit, far_snap: 0.75 * unit, least_floors })
}

/// The mainland is blue, and other regions take hues that are far from each other.
fn colour_of(region: u32) -> Color {
    Color::from_hsv((0.55 + 0.381_966 * f64::from(region)).fract(), 0.85, 0.8).with_alpha(0.7)
}

fn picture(grid: &Grid, mover: &Mover, places: &Places) -> Result<Lines> {
    let (mut lines, up) = (Lines::default(), grid.transform().y_axis);
    for patch in grid.floor_patches(mover)? {
        let [a, b, c, d] = patch.corners;
        if grid.is_side_view() {
            let thickness = up * grid.options().cell_size.x;
            lines.quad([a, b, b + thickness, a + thickness], colour_of(patch.region).with_alpha(0.9));
        } else {
            // Slopes are darker, as the picture is not lit.
            let steepness = 1.0 - (d - b).cross(c - a).normalize_or(up).dot(up).abs().min(1.0);
            lines.quad(patch.corners, colour_of(patch.region).darkened(f64::from(steepness.sqrt()) * 0.7));
        }
    }
    for edge in grid.floor_edges(mover)? {
        lines.line(edge.from, edge.to, if edge.is_wall { overlay::WALL } else { overlay::INNER_EDGE });
    }
    grid.leap_lines(mover)?.into_iter().for_each(|[from, to]| lines.line(from, to, overlay::LEAP));
    for route in places.windows(2).filter_map(|pair| grid.route(pair[0].1, pair[1].1, mover).ok()) {
        lines.path(&route.points().iter().map(|point| point.position).collect::<Vec<_>>(), overlay::ROUTE);
    }
    Ok(lines)
}
