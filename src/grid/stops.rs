//! The ends of vehicles' and launches' helper edges. They are put at a brink, where no body can stand, so they are moved back.

use std::borrow::Cow;

use super::Grid;
use crate::memory::try_collect_all;
use crate::{BodyId, Conveyance, Edit, Feature, HelperEdge, Mover, Result, Vec3};

impl Grid {
    /// The same edit, with such ends where the widest body fits.
    pub(super) fn with_room_at_the_stops(&self, mut edit: Edit) -> Result<Edit> {
        if let Edit::Add(Feature::HelperEdge(edge)) | Edit::Replace(_, Feature::HelperEdge(edge)) = &mut edit
            && edge.conveyance != Conveyance::Direct
        {
            *edge = HelperEdge { from: self.room_by(edge.from)?, to: self.room_by(edge.to)?, ..*edge };
        }
        Ok(edit)
    }

    pub(crate) fn with_room_at_all_stops<'a>(&self, edits: &'a [Edit]) -> Result<Cow<'a, [Edit]>> {
        let has_stops = |edit: &Edit| matches!(edit, Edit::Add(Feature::HelperEdge(edge)) | Edit::Replace(_, Feature::HelperEdge(edge)) if edge.conveyance != Conveyance::Direct);
        if !edits.iter().any(has_stops) {
            return Ok(Cow::Borrowed(edits));
        }
        try_collect_all(edits.iter().map(|&edit| self.with_room_at_the_stops(edit))).map(Cow::Owned)
    }

    /// One that has none nearby is left to be refused, or found by the audit.
    fn room_by(&self, position: Vec3) -> Result<Vec3> {
        let widest = (1..).zip(&self.level.bodies).max_by_key(|(_, body)| body.radius.to_bits());
        let Some((id, _)) = widest else { return Ok(position) };
        let class = self.class_of(&Mover::default().with_body(BodyId(id)))?;
        let links = &self.nav_graph(class)?.links;
        let Ok(end) = self.locate("end", position, class) else { return Ok(position) };
        let moved = self.node_at(links, end).filter(|&node| links.cell(node) != end.cell);
        Ok(moved.map_or(position, |node| self.frame().to_world(links.point(node))))
    }
}
