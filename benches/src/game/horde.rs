//! A horde that chases the player. Each that reaches them dies, and a new one comes out of a street nearby.

use super::*;

const MOST: usize = 1000;
const SPAWNS_A_FRAME: usize = 5;
const SPEED: f32 = 4.0;

pub struct Horde {
    swarm: Swarm,
    group: GroupId,
    pub kills: usize,
}

impl Horde {
    pub fn new(stage: &Stage) -> Result<Self> {
        let mut swarm = Swarm::new(SwarmOptions::default())?;
        let mover = Mover::at(Speed::new(SPEED)?).with_body(WALKER);
        let group = swarm.add_group(&stage.grid, GroupOptions { mover, ..GroupOptions::default() })?;
        Ok(Self { swarm, group, kills: 0 })
    }

    pub fn step(&mut self, stage: &mut Stage) -> Result<()> {
        let spawns = SPAWNS_A_FRAME.min(MOST - self.swarm.agent_count());
        let places: Vec<Vec3> = (0..spawns).map(|_| stage.street_nearby()).collect();
        self.swarm.add_agents(&stage.grid, &AgentOptions::new(self.group), &places)?;
        self.swarm.set_targets(&stage.grid, self.group, &[stage.player()])?;
        self.swarm.step(&stage.grid, frame())?;
        let arrivals = self.swarm.events().drain().filter(|event| event.kind == SwarmEventKind::Arrived);
        let dead: Vec<AgentId> = arrivals.map(|event| event.agent).collect();
        self.kills += dead.len();
        self.swarm.remove_agents(&dead)
    }
}
