//! How a swarm's save names floors: by slot and the number of a sheet, with a table of where those sheets lay. A grid
//! that was loaded or rebuilt may number its sheets otherwise.
//!
//! Version 1 has every sheet of the grid, in order. Version 2 has those that the swarm names, each with its number.

use rustc_hash::FxHashMap;

use crate::level::Node;
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::save::{Many, Reader, Writer};
use crate::swarm::Swarm;
use crate::swarm::goal::agent_path::AgentPath;
use crate::{Grid, Result};

pub(super) fn save(swarm: &Swarm, grid: &Grid, writer: &mut Writer) -> Result<()> {
    let mut sheets = Vec::new();
    for sheet in swarm.floors().map(Node::sheet) {
        if sheets.last() != Some(&sheet) {
            sheets.try_push(sheet)?;
        }
    }
    sheets.sort_unstable();
    sheets.dedup();
    let records = sheets.into_iter().filter_map(|sheet| Some((sheet as u32, grid.place_of_sheet(sheet)?)));
    writer.versioned_section(b"SHET", 2).put(&records.collect::<Many<_>>());
    Ok(())
}

impl Swarm {
    /// A floor of every sheet that it names.
    pub(in crate::swarm) fn floors(&self) -> impl Iterator<Item = Node> {
        fn along(path: &AgentPath) -> impl Iterator<Item = Node> {
            path.corners.iter().map(|corner| corner.node).chain(path.target.map(|target| target.node))
        }
        let agents = self.crowd.agents.iter().flat_map(|agent| std::iter::once(agent.node).chain(agent.goal.floor()));
        let sources = self.squads.0.iter().flat_map(|(_, squad)| &squad.sources);
        agents
            .chain(self.paths.by_slot.values().flat_map(along))
            .chain(sources.chain(self.traffic.reservations.keys()).copied())
            .chain(self.fields.floors())
    }
}

/// For each sheet of the save that is still there, its number now.
pub(crate) struct Floors(FxHashMap<usize, u32>);

impl Floors {
    pub fn load(grid: &Grid, reader: &mut Reader) -> Result<Self> {
        let mut sheets = FxHashMap::default();
        let mut note = |saved: u32, place| {
            sheets.make_room(1).map(|()| sheets.extend(grid.sheet_at(place).map(|sheet| (saved as usize, sheet))))
        };
        let mut count = 0..;
        match reader.versioned_section(b"SHET", 2)? {
            1 => reader.each(|place| note(count.next().unwrap_or_default(), place))?,
            _ => reader.each(|(saved, place)| note(saved, place))?,
        }
        Ok(Self(sheets))
    }

    /// Those of a list that are still there.
    pub fn nodes(&self, saved: Many<u32>) -> Result<Vec<Node>> {
        try_collect(saved.items()?.into_iter().filter_map(|floor| self.node(floor)))
    }

    pub fn node(&self, saved: u32) -> Option<Node> {
        self.0.get(&Node(saved).sheet()).map(|&sheet| Node::new(sheet, Node(saved).slot()))
    }
}
