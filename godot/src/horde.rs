//! What a swarm node shares with its agent nodes.

use std::collections::{BTreeMap, BTreeSet};

use godot::obj::InstanceId;
use wendway::sync::Bound;
use wendway::{AgentId, Grid, GroupId, Swarm, Vec3};

/// A swarm with the group that its node made. Agent nodes hold it too, so either may be freed first.
pub struct Horde {
    pub swarm: Bound<Swarm>,
    pub group: GroupId,
    pub roll: Roll,
}

/// Which agent each node is.
#[derive(Default)]
pub struct Roll {
    pub members: BTreeMap<InstanceId, Member>,
    /// The driven agents of a restored swarm that no node is yet.
    unclaimed: BTreeSet<AgentId>,
    /// Whether the members have yet to be matched with those. That waits, as the game may put its bodies back afterwards.
    is_outdated: bool,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub id: AgentId,
    /// Whether gravity acts on its body.
    pub has_weight: bool,
    pub feet: Feet,
    /// The physics body that it steers.
    pub character: Option<InstanceId>,
}

/// Where a character touches the ground: below a place in the space of a node.
#[derive(Clone, Copy)]
pub struct Feet {
    pub node: InstanceId,
    pub place: Vec3,
    pub drop: Vec3,
}

/// In cells. A node that is this near a saved agent is taken to be that one.
const SAME_PLACE: f32 = 1.0;

impl Roll {
    pub fn hear_of_a_restore(&mut self, swarm: &Swarm) {
        self.unclaimed = swarm.driven_agents().collect();
        self.is_outdated = true;
    }

    /// After a restore, gives each node the agent that was saved where it stands, or else the one with its id, or else the
    /// nearest. One for which none is left joins anew.
    pub fn catch_up(&mut self, swarm: &Swarm, grid: &Grid, position_of: impl Fn(Feet) -> Option<Vec3>) {
        if !std::mem::take(&mut self.is_outdated) {
            return;
        }
        let mut waiting = std::mem::take(&mut self.members);
        for pass in 0..3 {
            waiting.retain(|&node, &mut member| {
                let claimed = position_of(member.feet).and_then(|position| match pass {
                    0 => self.claim_at(position, swarm, grid),
                    1 => self.unclaimed.take(&member.id),
                    _ => self.claim_within(f32::MAX, position, swarm, grid),
                });
                self.members.extend(claimed.map(|id| (node, Member { id, ..member })));
                claimed.is_none()
            });
        }
    }

    pub fn claim_at(&mut self, position: Vec3, swarm: &Swarm, grid: &Grid) -> Option<AgentId> {
        self.claim_within(SAME_PLACE * grid.options().cell_size.x, position, swarm, grid)
    }

    fn claim_within(&mut self, range: f32, position: Vec3, swarm: &Swarm, grid: &Grid) -> Option<AgentId> {
        let distance = |&id: &AgentId| Some((swarm.agent(grid, id).ok()?.position.distance(position), id));
        let (_, id) =
            self.unclaimed.iter().filter_map(distance).filter(|it| it.0 <= range).min_by_key(|it| it.0.to_bits())?;
        self.unclaimed.take(&id)
    }
}
