//! The crowd-weight technique: floors with agents on them cost more in the field.

use crate::Result;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Flags};
use crate::swarm::options::{SwarmOptions, Techniques};

/// Fills `costs` with each floor's extra cost in plain steps, as the crowd stands now. With the technique off, it is empty.
pub(super) fn measure(costs: &mut Vec<u8>, agents: &[Agent], options: &SwarmOptions, node_count: usize) -> Result<()> {
    costs.clear();
    if !options.uses(Techniques::CROWD_WEIGHT | Techniques::FIELD) {
        return Ok(());
    }
    costs.grow_to(node_count, 0)?;
    for agent in agents.iter().filter(|agent| agent.is_afoot()) {
        let is_held = agent.is(Flags::BLOCKED | Flags::STOPPED | Flags::PAUSED) || agent.is_at_rest();
        let cost = &mut costs[agent.node.index()];
        *cost = (*cost).max(if is_held { options.blocked_weight } else { options.occupied_weight });
    }
    Ok(())
}
