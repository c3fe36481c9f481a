//! Saving and loading what a convoy planner remembers.

use super::{ConvoyPlanner, RECENT};
use crate::save::{self, Kind, Writer, sound};
use crate::{EdgeId, Graph, Result};

impl ConvoyPlanner {
    /// The routes that it remembers, as bytes that are the same on every platform.
    pub fn save(&self, graph: &Graph) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::CONVOY_PLANNER, graph.checksum());
        writer
            .section(b"RCNT")
            .list(self.recent.iter().map(|edges| edges.iter().map(|edge| edge.0).collect::<Vec<u64>>()));
        writer.finish()
    }

    /// The planner that was saved. The graph must be as it was then.
    pub fn load(graph: &Graph, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::CONVOY_PLANNER, |reader| {
            reader.check_owner("graph", graph.checksum())?;
            let recent = reader
                .section(b"RCNT")?
                .list(|edges: Vec<u64>| Ok(edges.into_iter().map(EdgeId).collect::<Vec<_>>()))?;
            sound(
                recent.len() <= RECENT && recent.iter().all(|edges| edges.is_sorted()),
                "its routes are too many or out of order",
            )?;
            Ok(Self { recent: recent.into() })
        })
    }
}
