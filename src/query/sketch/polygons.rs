//! A body's polygons and their edges, laid on the ground.

use glam::DVec3;

use super::drape;
use super::surface::Surface;
use crate::Result;
use crate::level::Node;
use crate::memory::try_collect;
use crate::search::navmesh::Reader;

/// Gives a floor of each patch's polygon, and the patch's corners in grid space.
pub(super) fn each_patch(reader: &Reader, mut visit: impl FnMut(Node, [DVec3; 4]) -> Result<()>) -> Result<()> {
    each_polygon(reader, |surface| {
        let Surface { district, polygon, .. } = *surface;
        let corners = try_collect(district.edges_of(polygon).iter().map(|edge| edge.start.as_dvec2()))?;
        let floor = surface.floor_by(district.middle_of(polygon));
        drape::polygon(surface, &corners, &mut |patch| visit(floor, patch))
    })
}

/// Gives the ends of each piece of an edge in grid space, and whether it is a wall.
pub(super) fn each_edge(reader: &Reader, mut visit: impl FnMut([DVec3; 2], bool) -> Result<()>) -> Result<()> {
    each_polygon(reader, |surface| {
        for number in surface.district.numbers_of(surface.polygon) {
            let edge = surface.district.edge(number);
            let is_wall = reader.twin(surface.district, number).is_none();
            // The polygon beyond has the same edge the other way round.
            if is_wall || edge.start.to_array() < edge.end.to_array() {
                drape::line(surface, edge.ends(), &mut |ends| visit(ends, is_wall))?;
            }
        }
        Ok(())
    })
}

fn each_polygon(reader: &Reader, mut visit: impl FnMut(&Surface) -> Result<()>) -> Result<()> {
    for number in reader.navmesh.districts() {
        let Some(district) = reader.district(number) else { break };
        for polygon in (0..district.polygons.len() as u32).filter(|&polygon| !district.is_an_adapter(polygon)) {
            visit(&Surface { reader, district, polygon })?;
        }
    }
    reader.vouch_for(())
}
