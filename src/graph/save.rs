//! Saving and loading a graph.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{EdgeId, Entry, Graph, GraphEdge, GraphNode, NodeFlags, NodeId};
use crate::arena::Arena;
use crate::level::load_vector;
use crate::memory::{TryGrow, probe_batch, try_collect};
use crate::save::{Kind, Many, Writer, damaged, sound};
use crate::{Result, save};

#[derive(Serialize, Deserialize)]
struct NodeRecord {
    position: [f32; 3],
    name: String,
    flags: u32,
    user_data: u64,
}

#[derive(Serialize, Deserialize)]
struct EdgeRecord {
    from: u64,
    to: u64,
    length: Option<f32>,
    weight: f32,
    user_data: u64,
}

impl Graph {
    /// Its nodes and edges with their ids, as bytes that are the same on every platform.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::new(Kind::GRAPH);
        self.nodes.save(writer.section(b"NODE"), |Entry { node, .. }| NodeRecord {
            position: node.position.into(),
            name: node.name.clone(),
            flags: node.flags.bits(),
            user_data: node.user_data,
        });
        self.edges.save(writer.section(b"EDGE"), |&GraphEdge { from, to, length, weight, user_data }| EdgeRecord {
            from: from.0,
            to: to.0,
            length,
            weight,
            user_data,
        });
        // Draws and tie-breaks go by the order of a node's exits, and new ids by that of its entrances.
        let exits = self.nodes.iter().flat_map(|(_, entry)| entry.exits.iter().map(|exit| exit.edge.0));
        let entrances = self.nodes.iter().flat_map(|(_, entry)| entry.entrances.iter().map(|edge| edge.0));
        writer.section(b"ORDR").put(&exits.collect::<Many<_>>()).put(&entrances.collect::<Many<_>>());
        if self.up_axis != Vec3::Y {
            writer.section(b"UPAX").put(&self.up_axis.to_array());
        }
        writer.finish()
    }

    /// The graph that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::GRAPH, |reader| {
            let mut count = 0;
            let nodes =
                Arena::load("node", reader.section(b"NODE")?, |NodeRecord { position, name, flags, user_data }| {
                    let flags = NodeFlags::from_bits(flags).ok_or_else(|| damaged("a node has an unknown flag"))?;
                    let node = GraphNode { position: position.into(), name, flags, user_data };
                    node.check()?;
                    count += 1;
                    probe_batch(count, 64)?;
                    Ok(Entry { node, exits: Vec::new(), entrances: Vec::new() })
                })?;
            let edges =
                Arena::load("edge", reader.section(b"EDGE")?, |EdgeRecord { from, to, length, weight, user_data }| {
                    Ok(GraphEdge { from: NodeId(from), to: NodeId(to), length, weight, user_data })
                })?;
            let mut graph = Self { nodes, edges, revision: 1, ..Self::default() };
            let exits = reader.section(b"ORDR")?.list(|id| Ok(EdgeId(id)))?;
            let entrances = reader.list(|id| Ok(EdgeId(id)))?;
            if reader.optional_section(b"UPAX", 1)?.is_some() {
                graph.up_axis = load_vector(reader.take()?)?;
                sound(graph.up_axis.is_normalized(), "its up axis is no direction")?;
            }
            for &id in graph.each_once(&exits)? {
                let (exit, from) = (graph.exit(id)?, graph.edge(id)?.from);
                graph.nodes.get_mut(from.0)?.exits.try_push(exit)?;
            }
            for &id in graph.each_once(&entrances)? {
                let to = graph.edge(id)?.to;
                graph.nodes.get_mut(to.0)?.entrances.try_push(id)?;
            }
            for slot in 0..graph.node_slots() {
                graph.starts.make_room(1)?;
                graph.review_start(slot);
            }
            Ok(graph)
        })
    }

    fn each_once<'a>(&self, edges: &'a [EdgeId]) -> Result<&'a [EdgeId]> {
        let mut distinct = try_collect(edges.iter().copied())?;
        distinct.sort_unstable();
        distinct.dedup();
        sound(distinct.len() == edges.len() && edges.len() == self.edges.len(), "its edges are not each listed once")
            .map(|()| edges)
    }

    /// Puts it back as it was saved. To its walkers, that is one large edit, and it is the end of its snapshots.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        if self.save()? != bytes {
            *self = Self { revision: self.revision + 1, ..Self::load(bytes)? };
        }
        Ok(())
    }
}
