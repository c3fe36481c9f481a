//! Which of a scene's nodes a grid bakes, and their colliders.

use super::*;
use crate::boundaries::{self, Extent};
use crate::sources::{self, Found};

impl GridClass {
    pub fn is_a_ladder(&self, node: &Gd<Node>) -> bool {
        !self.ladder_group.is_empty() && node.is_in_group(&self.ladder_group) && node.is_class(COLLISION_OBJECT)
    }

    /// Its ladders at and below a node, and the nodes of these kinds that its `collision_mask` lets in.
    pub fn nodes_of(&self, source: &Gd<Node>, kinds: u32) -> Found {
        let is_on_a_layer = |node: &Gd<Node>| {
            node.get("collision_layer").try_to::<u32>().ok().is_none_or(|layers| layers & self.collision_mask != 0)
        };
        let mut found = sources::find(source, kind_of_source);
        found.retain(|(kind, node)| self.is_a_ladder(node) || kind & kinds != 0 && is_on_a_layer(node));
        found
    }

    pub fn node_scenery(&mut self, nodes: &Found) -> ww::Result<ww::Scenery> {
        let mut survey = std::mem::take(&mut self.survey);
        let scenery = survey.read(nodes, |node| self.state_of(node), |own, node| self.add_node(own, node));
        self.survey = survey;
        scenery
    }

    /// Adds the world boundaries among some nodes, around what the scenery has. If there are any, gives how far they reach.
    pub fn add_boundaries(
        &mut self,
        scenery: &mut ww::Scenery,
        nodes: &Found,
        grid: &ww::Grid,
    ) -> ww::Result<Option<Extent>> {
        let solids = nodes.iter().filter(|(_, node)| !self.is_a_ladder(node));
        let all: Vec<_> = solids.flat_map(|(_, node)| boundaries_of(node, grid)).collect();
        let bounds = self.request(grid).bounds;
        let reach = boundaries::reach(&all, grid, scenery.bounds(grid), bounds);
        self.survey.endless_grounds =
            all.iter().filter(|boundary| bounds.is_none() && boundary.is_ground(grid)).count();
        self.survey.boundaries = ww::Scenery::new();
        for boundary in &all {
            let added = colliders::add_boundary(&mut self.survey.boundaries, boundary, reach, grid);
            crate::scenery::leave_out_if_bad(&self.base(), added);
        }
        scenery.append(&self.survey.boundaries)?;
        Ok((!all.is_empty()).then_some(reach))
    }
}
