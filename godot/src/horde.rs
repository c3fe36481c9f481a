//! What a swarm node shares with its agent nodes.

use wendway::sync::Bound;
use wendway::{GroupId, Swarm};

/// A swarm with the group that its node made. Agent nodes hold it too, so either may be freed first.
pub struct Horde {
    pub swarm: Bound<Swarm>,
    pub group: GroupId,
}
