//! Which of a scene's nodes a grid bakes, and their colliders.

use super::*;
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
}
