//! The nodes that are floors or fences by being in a grid's groups.

use std::collections::BTreeMap;

use super::*;
use crate::shapes::Wish;

/// By node, by whether it is a fence, and by which of that node's features it is.
#[derive(Default)]
pub struct Members(BTreeMap<(i64, bool, usize), Attachment>);

impl Members {
    pub fn has(&self, id: ww::FeatureId) -> bool {
        self.0.values().any(|member| member.id() == Some(id))
    }

    pub fn failures(&self) -> impl Iterator<Item = ww::Error> {
        self.0.values().filter_map(Attachment::failure)
    }
}

impl GridClass {
    pub(super) fn follow_members(&mut self, host: &Rc<Host>) {
        let mut former = std::mem::take(&mut self.members.0);
        for (group, is_fence) in [(self.floor_group.clone(), false), (self.fence_group.clone(), true)] {
            let nodes = if group.is_empty() { Array::new() } else { self.base().get_tree().get_nodes_in_group(&group) };
            for node in nodes.iter_shared().filter_map(|node| node.try_cast::<Spatial>().ok()) {
                refresh_on_showing(&node.clone().upcast(), &self.to_gd().upcast());
                if !node.is_visible_in_tree() {
                    continue;
                }
                let wishes = wishes_of(&node, is_fence, host)
                    .map_or_else(|error| vec![Err(error)], |all| all.into_iter().map(Ok).collect());
                for (index, wish) in wishes.into_iter().enumerate() {
                    let key = (node.instance_id().to_i64(), is_fence, index);
                    let mut member = former.remove(&key).unwrap_or_default();
                    if member.put(host, wish) && !is_editor() {
                        report(|| node.clone().upcast(), member.failure().map_or(Ok(()), Err));
                    }
                    self.members.0.insert(key, member);
                }
            }
        }
        former.values_mut().for_each(Attachment::remove);
    }
}

fn wishes_of(node: &Gd<Spatial>, is_fence: bool, host: &Host) -> ww::Result<Vec<Wish>> {
    if !is_fence {
        return Ok(vec![Wish::Floor(bounds_of(node)?, ww::Surface::PLAIN)]);
    }
    let along_polygons: Vec<Wish> =
        outlines_of(node).iter().flat_map(|corners| crate::shapes::fences_along(corners)).collect();
    if along_polygons.is_empty() {
        return host.grid.read(|grid| Ok(crate::shapes::fences_of(bounds_of(node)?, grid.options().cell_size.x)));
    }
    Ok(along_polygons)
}
