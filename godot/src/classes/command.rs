//! The node that gives a swarm's agents an order from the scene.

use super::agent::AgentClass;
use super::*;

/// An order that a designer places in the scene: to go to this node, to patrol from it round its children, or to follow a leader.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayCommandND)]
pub struct CommandClass {
    /// What the agents do.
    #[export(enum = (Move, Patrol, Follow))]
    kind: i32,
    /// Their formation and the rest. With none, they form a block.
    #[export]
    order: Option<Gd<OrderClass>>,
    /// The agent nodes at and below these get the order. With none, all of the swarm's agents do.
    #[export]
    agent_paths: Array<NodePath>,
    /// For `Follow`, the leader's agent node or its character.
    #[export]
    leader_path: NodePath,
    /// Whether it gives the order by itself, once, as soon as those agents have joined the swarm.
    #[export]
    #[init(val = true)]
    auto_give: bool,
    /// The swarm, if that is not above it in the tree.
    #[export]
    swarm_path: NodePath,
    /// For how many physics frames the agents have been there.
    frames_with_agents: u32,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for CommandClass {
    fn physics_process(&mut self, _delta: f64) {
        if !self.auto_give || is_editor() || self.frames_with_agents > 1 {
            return;
        }
        // A mistake is reported by `give`. Agent nodes join all through a frame, so it waits for the next.
        if !self.own_agents().is_ok_and(|agents| agents.is_empty() || agents.contains(0)) {
            self.frames_with_agents += 1;
        }
        if self.frames_with_agents > 1 {
            self.give(PackedInt64Array::new());
        }
    }

    fn process(&mut self, _delta: f64) {
        let (mut lines, node) = (Lines::default(), self.to_gd().upcast());
        if is_editor() && self.kind == Self::PATROL {
            let places = all_inward(&self.places());
            lines.path(&[&places[..], &places[..1]].concat(), overlay::ROUTE);
        }
        draw(&mut self.overlay, node, lines);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(related::<SwarmClass>(&self.base(), &self.swarm_path).err())
    }
}

#[godot_api]
impl CommandClass {
    /// They go to this node.
    #[constant]
    const MOVE: i32 = 0;
    /// They go round this node and its children, for good.
    #[constant]
    const PATROL: i32 = 1;
    /// They keep by the leader.
    #[constant]
    const FOLLOW: i32 = 2;

    /// Gives the order now, to these agents or with none to its own. Gives the id that the swarm's signals have for it, or 0.
    #[func]
    fn give(&mut self, #[opt(default = &PackedInt64Array::new())] agents: PackedInt64Array) -> i64 {
        let given =
            if agents.is_empty() { self.own_agents() } else { Ok(agents) }.and_then(|agents| self.give_to(agents));
        self.or_report(given).unwrap_or(0)
    }
}

impl CommandClass {
    fn give_to(&self, agents: PackedInt64Array) -> ww::Result<i64> {
        let (mut swarm, order) = (related::<SwarmClass>(&self.base(), &self.swarm_path)?, self.order.clone());
        Ok(match self.kind {
            Self::MOVE => swarm.bind_mut().order_move(agents, self.base().get_global_position(), order),
            Self::PATROL => swarm.bind_mut().order_patrol(agents, self.places(), order),
            Self::FOLLOW if self.leader_path.is_empty() => return mistake("it needs a leader_path to follow"),
            Self::FOLLOW => {
                let Some(&leader) = self.agents_at(&self.leader_path)?.first() else {
                    return mistake("there is no agent at or below its leader_path");
                };
                let followers = agents.as_slice().iter().copied().filter(|&agent| agent != leader).collect();
                swarm.bind_mut().order_follow(followers, leader, order)
            }
            other => return mistake(format!("kind is {other}, but must be from 0 to 2")),
        })
    }

    fn places(&self) -> Points {
        let children: Vec<_> =
            self.base().get_children().iter_shared().filter_map(|it| it.try_cast::<Spatial>().ok()).collect();
        [self.base().get_global_position()]
            .into_iter()
            .chain(children.iter().map(|it| it.get_global_position()))
            .collect()
    }

    /// With 0 for a node that has yet to join.
    fn own_agents(&self) -> ww::Result<PackedInt64Array> {
        if self.agent_paths.is_empty() {
            return Ok(related::<SwarmClass>(&self.base(), &self.swarm_path)?.bind_mut().get_agents());
        }
        let lists = self.agent_paths.iter_shared().map(|path| self.agents_at(&path)).collect::<ww::Result<Vec<_>>>()?;
        Ok(lists.concat().into())
    }

    fn agents_at(&self, path: &NodePath) -> ww::Result<Vec<i64>> {
        let Some(node) = at_path::<Node>(&self.base(), path) else {
            return mistake(format!("there is no node at \"{path}\""));
        };
        let agents = node.clone().try_cast::<AgentClass>().ok().into_iter().chain(descendants(&node));
        Ok(agents.map(|agent| agent.bind().get_agent_id()).collect())
    }
}
