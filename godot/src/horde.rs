//! What a swarm node shares with its agent nodes.

use std::collections::HashMap;

use wendway::sync::Bound;
use wendway::{AgentId, GroupId, Swarm, SwarmEvent};

/// A swarm with the group that its node made. Agent nodes hold it too, so either may be freed first.
pub struct Horde {
    pub swarm: Bound<Swarm>,
    pub group: GroupId,
    /// For each agent that is a node, what happened to it in the last step.
    pub inboxes: HashMap<AgentId, Vec<SwarmEvent>>,
}
