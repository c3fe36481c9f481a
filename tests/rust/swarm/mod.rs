//! The swarm.

mod attack_move;
mod control;
mod crowds;
mod dislikes;
mod extents;
mod fields;
mod games;
#[path = "../../../examples/exhibition/ground.rs"]
pub mod ground;
mod grounds;
mod groups;
mod handling;
mod motion;
mod never_stuck;
mod orders;
#[path = "../../../examples/exhibition/scenes.rs"]
mod scenes;
mod sieges;
mod sleep;
mod squads;
mod techniques;

use std::collections::HashMap;
use std::ops::Range;

use wendway::*;

use self::scenes::FRAME;
use crate::support::*;

struct Stage {
    grid: Grid,
    swarm: Swarm,
    group: GroupId,
}

/// The two ways of telling an agent where to go.
#[derive(Clone, Copy, Debug)]
enum Order {
    ByTarget,
    ByDestination,
}

const BOTH_ORDERS: [Order; 2] = [Order::ByTarget, Order::ByDestination];

fn radius(agent: &AgentView) -> f32 {
    if agent.user_data == 0 { 0.3 } else { f32::from_bits(agent.user_data as u32) }
}

/// The middles of a rectangle of cells.
fn block(xs: Range<i32>, zs: Range<i32>) -> Vec<Vec3> {
    xs.flat_map(|x| zs.clone().map(move |z| at(x, z))).collect()
}

/// Counts sharp turns: those of over 120 degrees between two steps, at over a unit a second.
#[derive(Default)]
struct Reversals {
    velocities: HashMap<AgentId, Vec3>,
    count: u32,
    agent_seconds: f64,
}

impl Reversals {
    fn watch(&mut self, agents: &[AgentView]) {
        for &AgentView { id, velocity, .. } in agents {
            let before = self.velocities.insert(id, velocity).unwrap_or_default();
            let is_brisk = before.length().min(velocity.length()) > 1.0;
            self.count += u32::from(is_brisk && before.normalize().dot(velocity.normalize()) < -0.5);
            self.agent_seconds += FRAME;
        }
    }

    fn rate(&self) -> f64 {
        f64::from(self.count) / self.agent_seconds
    }
}

impl Stage {
    /// A flat level with no agents yet.
    fn planned(width: i32, depth: i32, is_open: impl Fn(i32, i32) -> bool) -> Self {
        Self::drawn(&plan(width, depth, is_open))
    }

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

    fn switch_off(&mut self, technique: Techniques) {
        self.swarm
            .set_options(SwarmOptions { techniques: Techniques::all() - technique, ..SwarmOptions::default() })
            .unwrap();
    }

    fn chase(&mut self, targets: &[Vec3]) {
        self.swarm.set_targets(&self.grid, self.group, targets).unwrap();
    }

    fn add(&mut self, positions: &[Vec3]) -> Vec<AgentId> {
        self.swarm.add_agents(&self.grid, &AgentOptions::new(self.group), positions).unwrap()
    }

    fn add_one(&mut self, position: Vec3) -> AgentId {
        self.add(&[position])[0]
    }

    /// An agent's own value is its radius, for [`radius`] to read.
    fn add_sized(&mut self, radius: f32, positions: &[Vec3]) -> Vec<AgentId> {
        let options =
            AgentOptions { radius: Some(radius), user_data: radius.to_bits().into(), ..AgentOptions::new(self.group) };
        self.swarm.add_agents(&self.grid, &options, positions).unwrap()
    }

    /// What is added or chased from here on belongs to a new group.
    fn next_group(&mut self) {
        self.next_group_of_size(1);
    }

    fn next_group_of_size(&mut self, size: u32) {
        let options =
            GroupOptions { mover: Mover { shape: MoverShape::Square(size), ..mover(4.0) }, ..GroupOptions::default() };
        self.group = self.swarm.add_group(&self.grid, options).unwrap();
    }

    fn send(&mut self, ids: &[AgentId], destination: Vec3) {
        self.swarm.set_destinations(&self.grid, ids, &vec![destination; ids.len()]).unwrap();
    }

    fn order(&mut self, way: Order, ids: &[AgentId], goal: Vec3) {
        match way {
            Order::ByTarget => self.chase(&[goal]),
            Order::ByDestination => self.send(ids, goal),
        }
    }

    fn command(&mut self, ids: &[AgentId], place: Vec3, options: OrderOptions) -> OrderId {
        self.swarm.order_move(&self.grid, ids, place, &options).unwrap()
    }

    fn order_of(&self, id: AgentId) -> AgentOrder {
        self.swarm.order_of(&self.grid, id).unwrap().unwrap()
    }

    /// Steps until something holds, and gives the time. It must within `limit`.
    #[track_caller]
    fn until(&mut self, limit: f64, mut holds: impl FnMut(&mut Self) -> bool) -> f64 {
        let frames = (1..(limit / FRAME) as u32).find(|_| {
            self.step(FRAME);
            holds(self)
        });
        let Some(frames) = frames else { panic!("not within {limit} s: {:#?}", self.stragglers()) };
        f64::from(frames) * FRAME
    }

    fn stragglers(&self) -> Vec<(Vec3, AgentState, Option<Vec3>)> {
        let moving = self
            .agents()
            .into_iter()
            .filter(|agent| !matches!(agent.state, AgentState::Arrived | AgentState::Settled))
            .take(6);
        let slot = |id| self.swarm.order_of(&self.grid, id).unwrap().map(|order| order.slot);
        moving.map(|agent| (agent.position, agent.state, slot(agent.id))).collect()
    }

    fn are_done(&self, ids: &[AgentId]) -> bool {
        ids.iter().map(|&id| self.order_of(id)).all(|order| order.is_done && order.queued == 0)
    }

    fn agent(&self, id: AgentId) -> AgentView {
        self.swarm.agent(&self.grid, id).unwrap()
    }

    fn progress(&self, id: AgentId) -> AgentProgress {
        self.swarm.progress(&self.grid, id).unwrap()
    }

    /// The seconds until an agent has arrived, or infinity if it has not within a minute.
    fn time_to_arrive(&mut self, id: AgentId) -> f64 {
        let frames = (1..3600).find(|_| {
            self.step(FRAME);
            self.agent(id).state == AgentState::Arrived
        });
        frames.map_or(f64::INFINITY, |frames| f64::from(frames) * FRAME)
    }

    /// How far the agents walk in so many seconds, in the mean.
    fn unrest(&mut self, time: f64) -> f32 {
        let frames = (0..(time / FRAME) as u32).map(|_| {
            self.step(FRAME);
            self.agents().iter().map(|agent| agent.velocity.length() * FRAME as f32).sum::<f32>()
        });
        frames.sum::<f32>() / self.swarm.agent_count() as f32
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

    /// Runs on, and checks that a swarm that is loaded or rolled back from here does the same.
    #[track_caller]
    fn assert_replays(&mut self, time: f64) {
        let (saved, mut snapshot) = (self.swarm.save(&self.grid).unwrap(), Snapshot::default());
        self.swarm.take_snapshot(&self.grid, &mut snapshot).unwrap();
        self.run(time);
        let checksum = self.swarm.checksum();
        self.swarm.roll_back(&self.grid, &snapshot).unwrap();
        self.run(time);
        assert_eq!(self.swarm.checksum(), checksum, "after a rollback");
        self.swarm = Swarm::load(&self.grid, &saved).unwrap();
        self.run(time);
        assert_eq!(self.swarm.checksum(), checksum, "after a load");
    }

    /// Gives how many it removed.
    fn remove_where(&mut self, is_done: impl Fn(&AgentView) -> bool) -> usize {
        let done: Vec<AgentId> = self.swarm.agents(&self.grid).filter(is_done).map(|agent| agent.id).collect();
        self.swarm.remove_agents(&done).unwrap();
        done.len()
    }

    /// Steps until everybody has arrived and left, and gives the time; `None` once nobody has for five minutes.
    fn clear(&mut self, frame: f64) -> Option<f64> {
        let (mut time, mut last_arrival) = (0.0, 0.0);
        while self.swarm.agent_count() > 0 && time - last_arrival < 300.0 {
            self.step(frame);
            time += frame;
            self.assert_sound();
            if self.remove_where(|agent| agent.state == AgentState::Arrived) > 0 {
                last_arrival = time;
            }
        }
        (self.swarm.agent_count() == 0).then_some(time)
    }

    /// No agent is in a wall, and outside squeezes no two overlap by more than 5 % of a radius.
    fn assert_sound(&self) -> Vec<AgentView> {
        let mut agents = self.agents();
        agents.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x));
        let is_baked = self.grid.bodies().len() > 0;
        let widest = agents.iter().map(radius).fold(0.0, f32::max);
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
                // Baked walls lie at any angle, so there only the overlaps are checked.
                let is_floor = || is_baked || self.grid.floor(self.grid.cell_at(beside).unwrap()).is_some();
                assert!(gap > 0.97 * radius(agent).min(0.5) || is_floor(), "{agent:?} is in a wall");
            }
            let near = agents[index + 1..].iter().take_while(|other| other.position.x < place.x + 2.0 * widest);
            for other in near.filter(takes_room).filter(|_| takes_room(&agent)) {
                let least = radius(agent) + radius(other) - 0.05 * radius(agent).min(radius(other));
                assert!(other.position.distance(place) > least, "{agent:?} overlaps {other:?}");
            }
        }
        agents
    }
}

fn count(events: &[SwarmEventKind], kind: SwarmEventKind) -> usize {
    events.iter().filter(|&&event| event == kind).count()
}
