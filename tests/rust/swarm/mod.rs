//! The swarm.

mod control;
mod motion;
mod never_stuck;
#[path = "../../../examples/exhibition/scenes.rs"]
mod scenes;
mod techniques;

use wendway::*;

use self::scenes::FRAME;
use crate::support::*;

struct Stage {
    grid: Grid,
    swarm: Swarm,
    group: GroupId,
}

impl Stage {
    /// Agents stand on `a`, and chase `X`.
    fn drawn(text: &str) -> Self {
        Self::drawn_with(GridOptions::default(), GroupOptions::default(), text)
    }

    fn drawn_with(options: GridOptions, group: GroupOptions, text: &str) -> Self {
        let cells = text
            .lines()
            .zip(0..)
            .flat_map(|(row, z)| row.trim().chars().zip(0..).map(move |(symbol, x)| (symbol, at(x, z))));
        let marked = |mark| {
            cells.clone().filter(|&(symbol, _)| symbol == mark).map(|(_, position)| position).collect::<Vec<_>>()
        };
        let mut stage = Self::on(level_with(options, &text.replace(['a', 'X'], ".")), group);
        stage.chase(&marked('X'));
        stage.add(&marked('a'));
        stage
    }

    fn on(grid: Grid, options: GroupOptions) -> Self {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        Self { group: swarm.add_group(&grid, options).unwrap(), grid, swarm }
    }

    fn chase(&mut self, targets: &[Vec3]) {
        self.swarm.set_targets(&self.grid, self.group, targets).unwrap();
    }

    fn add(&mut self, positions: &[Vec3]) -> Vec<AgentId> {
        self.swarm.add_agents(&self.grid, &AgentOptions::new(self.group), positions).unwrap()
    }

    /// What is added or chased from here on belongs to a new group.
    fn next_group(&mut self) {
        self.group = self.swarm.add_group(&self.grid, GroupOptions::default()).unwrap();
    }

    fn agents(&self) -> Vec<AgentView> {
        self.swarm.agents(&self.grid).collect()
    }

    fn first(&self) -> AgentView {
        self.agents()[0]
    }

    fn ids(&self) -> Vec<AgentId> {
        self.agents().iter().map(|agent| agent.id).collect()
    }

    fn events(&mut self) -> Vec<SwarmEventKind> {
        self.swarm.events().drain().map(|event| event.kind).collect()
    }

    fn step(&mut self, time: f64) {
        self.swarm.step(&self.grid, seconds(time)).unwrap();
    }

    fn run(&mut self, time: f64) {
        (0..(time / FRAME).round() as u32).for_each(|_| self.step(FRAME));
    }

    /// Steps until everybody has arrived and left, and gives the time; `None` once nobody has for five minutes.
    fn clear(&mut self, frame: f64) -> Option<f64> {
        let (mut time, mut last_arrival) = (0.0, 0.0);
        while self.swarm.agent_count() > 0 && time - last_arrival < 300.0 {
            self.step(frame);
            time += frame;
            let agents = self.assert_sound();
            let arrived: Vec<AgentId> =
                agents.iter().filter(|agent| agent.state == AgentState::Arrived).map(|agent| agent.id).collect();
            self.swarm.remove_agents(&arrived).unwrap();
            last_arrival = if arrived.is_empty() { last_arrival } else { time };
        }
        (self.swarm.agent_count() == 0).then_some(time)
    }

    /// No agent is in a wall, and outside squeezes no two overlap by more than 5 % of a radius. An agent's own value is
    /// how many hundredths its radius is below 0.3.
    fn assert_sound(&self) -> Vec<AgentView> {
        let mut agents = self.agents();
        agents.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x));
        let radius = |agent: &AgentView| 0.3 - agent.user_data as f32 / 100.0;
        let may_hide_a_squeeze = |state| state == AgentState::Arrived && self.swarm.stats().squeezes > 0;
        let takes_room = |agent: &&AgentView| {
            !matches!(agent.state, AgentState::Riding | AgentState::Squeezing) && !may_hide_a_squeeze(agent.state)
        };
        for (index, agent) in agents.iter().enumerate().filter(|(_, agent)| agent.state != AgentState::Riding) {
            let place = agent.position;
            let corner = Vec3::new(place.x.round(), place.y, place.z.round());
            for beside in
                [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]].map(|[x, z]| corner + Vec3::new(x, 0.0, z))
            {
                let gap = ((place - beside).abs() - 0.5).max(Vec3::ZERO).length();
                let is_floor = || self.grid.floor(self.grid.cell_at(beside).unwrap()).is_some();
                assert!(gap > 0.97 * radius(agent) || is_floor(), "{agent:?} is in a wall");
            }
            let near = agents[index + 1..].iter().take_while(|other| other.position.x < place.x + 0.6);
            for other in near.filter(takes_room).filter(|_| takes_room(&agent)) {
                let least = radius(agent) + radius(other) - 0.05 * radius(agent).min(radius(other));
                assert!(other.position.distance(place) > least, "{agent:?} overlaps {other:?}");
            }
        }
        agents
    }
}
