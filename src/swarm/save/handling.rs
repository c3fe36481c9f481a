//! The section with the teams, the impulses, and each agent's handling and memory. The first format has none.

use serde::{Deserialize, Serialize};

use super::agents::load_offset;
use crate::Result;
use crate::memory::TryGrow;
use crate::save::{Reader, Writer, damaged, load_count, sound};
use crate::space::Dirs;
use crate::swarm::Swarm;
use crate::swarm::agent::{Agent, CoarsePosition, Flags, Handling, TeamRules};
use crate::swarm::goal::agent_path::AgentPath;
use crate::swarm::goal::target::Target;

/// The acceleration, turn rate, mass, team and stop distance.
type HandlingRecord = (Option<f32>, Option<f32>, f32, u32, Option<f32>);

#[derive(Serialize, Deserialize)]
struct AgentRecord {
    /// Left out while it is the default.
    handling: Option<HandlingRecord>,
    bound_for: [i16; 3],
    exits: u8,
    rested: u8,
    stuck: u8,
    skirting: u8,
    /// The timer tick until which it looks for no way round, and whether its destination had no floor.
    path: Option<(u64, bool)>,
}

pub(super) fn save(swarm: &Swarm, writer: &mut Writer) {
    writer.put(&swarm.teams.0.map(|rules| (rules.pushes, rules.squeezes_through)));
    writer.list(swarm.impulses.list.iter().map(|&(slot, velocity)| (slot, velocity.to_array())));
    writer.list(swarm.crowd.agents.iter().map(|agent| AgentRecord::of(agent, swarm.paths.of(agent))));
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader) -> Result<()> {
    let teams: [(u32, u32); _] = reader.take()?;
    swarm.teams.0 = teams.map(|(pushes, squeezes_through)| TeamRules { pushes, squeezes_through });
    reader.each(|(slot, velocity): (u32, [f32; 2])| {
        sound(swarm.crowd.slots.at(slot as usize).is_some(), "an impulse has no agent")?;
        sound(swarm.impulses.list.last().is_none_or(|last| last.0 < slot), "the impulses are out of order")?;
        let index = swarm.crowd.index_in(slot);
        swarm.crowd.agents[index].flags |= Flags::HAS_IMPULSE;
        swarm.impulses.list.try_push((slot, load_offset(velocity)?))
    })?;
    let mut agents = swarm.crowd.agents.iter_mut();
    reader.each(|record: AgentRecord| {
        let agent = agents.next().ok_or_else(|| damaged("a handling has no agent"))?;
        record.load(agent, swarm.paths.by_slot.get_mut(&agent.slot))
    })?;
    sound(agents.next().is_none(), "an agent has no handling")
}

impl AgentRecord {
    fn of(agent: &Agent, path: Option<&AgentPath>) -> Self {
        let handling @ Handling { acceleration, turn_rate, mass, team, stop_distance } = agent.handling();
        Self {
            handling: (handling != Handling::default()).then_some((acceleration, turn_rate, mass, team, stop_distance)),
            bound_for: agent.bound_for.0,
            exits: agent.exits.0,
            rested: agent.timers.rested,
            stuck: agent.timers.stuck,
            skirting: agent.timers.skirting,
            path: path.map(|path| (path.rests_until, path.target.is_some_and(|target| target.is_displaced))),
        }
    }

    fn load(self, agent: &mut Agent, path: Option<&mut AgentPath>) -> Result<()> {
        if let Some((acceleration, turn_rate, mass, team, stop_distance)) = self.handling {
            agent.set_handling(Handling { acceleration, turn_rate, mass, team, stop_distance }.checked()?);
        }
        agent.bound_for = CoarsePosition(self.bound_for);
        agent.exits = Dirs(self.exits);
        agent.timers.rested = self.rested;
        agent.timers.stuck = self.stuck;
        agent.timers.skirting = self.skirting;
        if let Some((path, (rests_until, is_displaced))) = path.zip(self.path) {
            path.rests_until = load_count(rests_until)?;
            path.target = path.target.map(|target| Target { is_displaced, ..target });
        }
        Ok(())
    }
}
