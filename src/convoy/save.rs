//! Saving and loading what a convoy planner remembers.

use super::ConvoyPlanner;
use super::history::{History, REMEMBERED};
use crate::save::{self, Kind, Many, Owner, Writer, sound};
use crate::{EdgeId, Graph, Result, Snapshot};

const NAME: &str = "a convoy planner";

impl ConvoyPlanner {
    /// Notes how it is now.
    pub fn take_snapshot(&self, graph: &Graph, snapshot: &mut Snapshot) -> Result<()> {
        self.write(None).map(|save| snapshot.put_save(NAME, graph.stamp(), save))
    }

    /// Puts it back as it was in a snapshot. The graph must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, graph: &Graph, snapshot: &Snapshot) -> Result<()> {
        Self::read(None, snapshot.save_of(NAME, "graph", graph.stamp())?).map(|old| *self = old)
    }

    /// The routes that it remembers, as bytes that are the same on every platform.
    pub fn save(&self, graph: &Graph) -> Result<Vec<u8>> {
        self.write(Some(graph.checksum()))
    }

    fn write(&self, owner: Owner) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::CONVOY_PLANNER, owner);
        writer
            .section(b"RCNT")
            .list(self.history.routes.iter().map(|edges| edges.iter().map(|edge| edge.0).collect::<Many<u64>>()));
        writer.finish()
    }

    /// The planner that was saved. The graph must be as it was then.
    pub fn load(graph: &Graph, bytes: &[u8]) -> Result<Self> {
        Self::read(Some(graph.checksum()), bytes)
    }

    fn read(owner: Owner, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::CONVOY_PLANNER, |reader| {
            reader.check_owner("graph", owner)?;
            let recent = reader.section(b"RCNT")?.list(|edges: Many<u64>| edges.load(|edge| Ok(EdgeId(edge))))?;
            sound(
                recent.len() <= REMEMBERED && recent.iter().all(|edges| edges.is_sorted()),
                "its routes are too many or out of order",
            )?;
            Ok(Self { history: History { routes: recent.into() } })
        })
    }
}
