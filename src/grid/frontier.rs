//! The frontier: where the loaded ground of a streamed grid ends.

use glam::{DVec3, Vec3Swizzles};

use super::Grid;
use crate::level::Node;
use crate::links::Links;
use crate::space::{Column, Tile};

impl Grid {
    /// Whether a region has ever been cleared or loaded.
    pub(crate) fn is_streamed(&self) -> bool {
        self.level.is_streamed
    }

    /// Whether ground may yet come anywhere on the straight line between two points of grid space. If so, the lack of a
    /// route proves nothing.
    pub(crate) fn awaits_ground_between(&self, from: DVec3, to: DVec3) -> bool {
        let steps = (to - from).xz().abs().max_element().ceil();
        let awaits = |point| self.awaits_ground(Column::under(point));
        self.is_streamed()
            && (awaits(to) || (0..steps as u32).any(|step| awaits(from.lerp(to, f64::from(step) / steps))))
    }

    /// The floor of a class that is nearest to a point, however far off. Ties go to the least cell.
    pub(crate) fn nearest_loaded_node(&self, links: &Links, point: DVec3) -> Option<Node> {
        let distance_in_plan = |&sheet: &usize| {
            let rect = self.level.terrain.sheet_place(sheet).0.rect();
            let nearest = point.xz().clamp(rect.min.corner(), rect.max.corner() + 1.0);
            links.rules.distance(DVec3::new(nearest.x - point.x, 0.0, nearest.y - point.z))
        };
        let nearest_in = |sheet| {
            let distance = |node| self.distance_to_floor(point, links.column(node), links.height(node)).to_bits();
            links.floors_of(sheet).map(|node| (distance(node), links.cell(node), node)).min()
        };
        let sheets = || (0..links.sheet_count()).filter(|&sheet| !self.level.terrain.used(sheet).is_empty());
        let (least, most) = sheets()
            .map(|sheet| distance_in_plan(&sheet))
            .fold((f64::MAX, 0.0), |(least, most), distance| (distance.min(least), distance.max(most)));
        // Only the sheets that may hold it are linked.
        let mut margin = f64::from(Tile::SIDE) * links.rules.shorter_side();
        loop {
            let near = sheets().filter(|sheet| distance_in_plan(sheet) <= least + margin);
            let nearest = near.filter_map(nearest_in).min();
            if least + margin >= most || nearest.is_some_and(|(bits, ..)| f64::from_bits(bits) <= least + margin) {
                return nearest.map(|(.., node)| node);
            }
            margin *= 4.0;
        }
    }
}
