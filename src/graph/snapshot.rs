//! A graph's snapshots. Taking one costs nothing: later edits keep what undoes them, for as long as it lasts.

use std::sync::Arc;

use glam::Vec3;

use super::{EdgeId, Entry, Graph, GraphEdge, NodeId};
use crate::arena::Patch;
use crate::memory::{TryGrow, try_collect};
use crate::snapshot::{Stamp, Version};
use crate::{Result, Snapshot};

const NAME: &str = "a graph";

#[derive(Default)]
pub(super) struct Undo {
    pub nodes: Patch<Entry>,
    pub edges: Patch<GraphEdge>,
    pub up_axis: Option<Vec3>,
}

impl Graph {
    /// Notes how it is now. Until the snapshot is dropped or taken again, every edit keeps what it replaces.
    pub fn take_snapshot(&self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.put(NAME, Box::new((self.lineage.present(), self.stamp)));
        Ok(())
    }

    /// Puts it back as it was in one of its own snapshots, at the cost of the edits between then and now. Every other
    /// snapshot stays good, the later ones too.
    pub fn roll_back(&mut self, snapshot: &Snapshot) -> Result<()> {
        let (version, stamp): &(Arc<Version<Undo>>, Stamp) = snapshot.get(NAME)?;
        let (path, mut redos) = (self.lineage.path_from("graph", version)?, Vec::new());
        redos.make_room(path.hop_count())?;
        path.each_undo(|undo| {
            self.nodes.swap(&mut undo.nodes);
            self.edges.swap(&mut undo.edges);
            if let Some(up_axis) = &mut undo.up_axis {
                std::mem::swap(&mut self.up_axis, up_axis);
            }
            undo.nodes.slots().for_each(|slot| self.review_start(slot));
            redos.push(std::mem::take(undo));
            Ok(())
        })?;
        self.revision += u64::from(!redos.is_empty());
        self.lineage.turn_round(path, redos);
        self.stamp = *stamp;
        Ok(())
    }

    /// Names the state that it is in. Rolling back brings an earlier one back.
    pub(crate) fn stamp(&self) -> Stamp {
        self.stamp
    }

    /// What will undo an edit of these nodes and edges that adds so many of each, if a snapshot needs that.
    pub(super) fn undo_for(
        &self,
        (nodes, new_nodes): (impl Iterator<Item = NodeId>, usize),
        (edges, new_edges): (impl Iterator<Item = EdgeId>, usize),
    ) -> Result<Undo> {
        if !self.lineage.is_watched() {
            return Ok(Undo::default());
        }
        self.lineage.make_room()?;
        let copy = |Entry { node, exits, entrances }: &Entry| {
            let (exits, entrances) = (try_collect(exits.iter().copied())?, try_collect(entrances.iter().copied())?);
            Ok(Entry { node: node.clone(), exits, entrances })
        };
        Ok(Undo {
            nodes: self.nodes.patch(nodes.map(|node| node.0), new_nodes, copy)?,
            edges: self.edges.patch(edges.map(|edge| edge.0), new_edges, |&edge| Ok(edge))?,
            up_axis: None,
        })
    }

    /// Ends an edit.
    pub(super) fn revise(&mut self, undo: Undo) {
        self.revision += 1;
        self.stamp = Stamp::default();
        self.lineage.record(|| undo);
    }
}
