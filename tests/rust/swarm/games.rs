//! Random mixed games on uneven ground, with an edit and new orders in every frame. `WENDWAY_SEEDS=200` plays more.
//!
//! A fence parts the level from end to end, and the game never moves anybody across it.

use std::collections::{HashMap, VecDeque};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use super::never_stuck::whole_series;
use super::{FRAME, Reversals, Stage, radius};
use crate::support::*;

const WIDTH: i32 = 64;
const DEPTH: i32 = 40;
const FENCE: f32 = 44.0;

/// The size in cells, the radius and the number of each group.
const ARMIES: [(u32, f32, usize); 4] = [(1, 0.25, 40), (1, 0.45, 30), (2, 0.8, 8), (3, 1.3, 3)];

struct Game {
    stage: Stage,
    dice: Pcg64Mcg,
    groups: Vec<GroupId>,
    is_west: HashMap<AgentId, bool>,
    holders: HashMap<AgentId, Vec3>,
    buildings: VecDeque<FeatureId>,
}

fn hills(dice: &mut Pcg64Mcg) -> Grid {
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let rocks: Vec<Vec3> = (0..14).map(|_| at(dice.random_range(0..WIDTH), dice.random_range(0..DEPTH))).collect();
    for (x, z) in (0..WIDTH).flat_map(|x| (0..DEPTH).map(move |z| (x, z))) {
        let lift = 0.2 + 0.1 * ((x as f32 / 3.0).sin() + (z as f32 / 4.0).cos());
        if rocks.iter().all(|rock| rock.distance(at(x, z)) > 1.5) {
            grid.edit(Edit::SetFloor { cell: Cell::flat(x, z), lift, surface: Surface::PLAIN }).unwrap();
        }
    }
    grid.add(Fence::new(FencePlace::Along(Vec3::X * FENCE, Vec3::new(FENCE, 0.0, DEPTH as f32)))).unwrap();
    grid
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut dice = Pcg64Mcg::seed_from_u64(seed);
        let stage = Stage::on(hills(&mut dice), GroupOptions::default());
        let (groups, is_west, holders, buildings) = Default::default();
        let mut game = Self { stage, dice, groups, is_west, holders, buildings };
        for (size, radius, count) in ARMIES {
            game.stage.next_group_of_size(size);
            game.groups.push(game.stage.group);
            (0..count).for_each(|_| game.recruit(radius));
        }
        game
    }

    fn recruit(&mut self, radius: f32) {
        let id = loop {
            let place = self.somewhere();
            let options = AgentOptions {
                radius: Some(radius),
                user_data: radius.to_bits().into(),
                ..AgentOptions::new(self.stage.group)
            };
            if let Ok(ids) = self.stage.swarm.add_agents(&self.stage.grid, &options, &[place]) {
                break ids[0];
            }
        };
        let handling = match self.dice.random_range(0..10) {
            0 => Handling { acceleration: Some(8.0), ..Handling::default() },
            1 => Handling::default().with_turn_rate(5.0),
            2 => Handling::default().with_mass(4.0),
            _ => Handling::default(),
        };
        self.stage.swarm.set_handling(&[id], handling).unwrap();
        self.stage.swarm.set_speeds(&[id], &[*[3.0, 4.0, 4.0, 6.0, 20.0].choose(&mut self.dice).unwrap()]).unwrap();
        self.is_west.insert(id, self.stage.agent(id).position.x < FENCE);
    }

    fn somewhere(&mut self) -> Vec3 {
        at(self.dice.random_range(0..WIDTH), self.dice.random_range(0..DEPTH)) + Vec3::Y * 0.2
    }

    fn build(&mut self) {
        let site = self.somewhere();
        let shape = slab(site, self.dice.random_range(1.0..3.0), self.dice.random_range(1.0..3.0));
        let area = if self.dice.random_ratio(1, 3) {
            // One that is built over moves, even if it holds its position.
            self.holders.retain(|_, post| (*post - site).abs().max_element() > 4.0);
            Area::blocker(shape)
        } else {
            Area::costing(shape, CostFactor::new(3.0).unwrap())
        };
        self.buildings.push_back(self.stage.grid.add(area).unwrap());
        if self.buildings.len() > 20 {
            self.stage.grid.remove(self.buildings.pop_front().unwrap()).unwrap();
        }
    }

    fn command(&mut self) {
        let agents = self.stage.agents();
        let [agent, other] = [0; 2].map(|_| *agents.choose(&mut self.dice).unwrap());
        let ids = [agent.id];
        let place = self.somewhere();
        let group = *self.groups.choose(&mut self.dice).unwrap();
        let Stage { swarm, grid, .. } = &mut self.stage;
        match self.dice.random_range(0..100) {
            0..2 => swarm.set_targets(grid, group, &[place]),
            2..4 => {
                self.holders.insert(agent.id, agent.position);
                swarm.set_holding(&ids, true)
            }
            4..24 => {
                self.holders.remove(&agent.id);
                swarm.set_holding(&ids, false)
            }
            24..30 => swarm.add_impulses(grid, &ids, &[(place - agent.position).clamp_length_max(15.0)]),
            30..34 if agent.group == other.group && self.is_west[&agent.id] == self.is_west[&other.id] => {
                self.holders.remove(&agent.id);
                swarm.set_holding(&ids, false).and(swarm.set_positions(grid, &ids, &[other.position]))
            }
            34..60 => swarm.set_destinations(grid, &ids, &[place]),
            _ => swarm.clear_destinations(&ids),
        }
        .unwrap();
    }

    fn step(&mut self) -> Vec<AgentView> {
        self.stage.step(FRAME);
        let agents = self.stage.agents();
        for agent in &agents {
            assert_eq!(agent.position.x < FENCE, self.is_west[&agent.id], "{agent:?} crossed the fence");
            assert!(
                self.holders.get(&agent.id).is_none_or(|post| post.with_y(0.0) == agent.position.with_y(0.0)),
                "{agent:?} was moved"
            );
        }
        agents
    }

    /// The edits stop, and everybody is sent to one of two places on its own side.
    fn muster(&mut self) -> HashMap<AgentId, Vec3> {
        let Stage { swarm, grid, .. } = &mut self.stage;
        self.buildings.drain(..).for_each(|building| grid.remove(building).unwrap());
        self.holders.clear();
        let [west, east] = [at(20, 20), at(54, 20)];
        self.groups.iter().for_each(|&group| swarm.set_targets(grid, group, &[west, east]).unwrap());
        let ids = self.stage.ids();
        self.stage.swarm.set_holding(&ids, false).unwrap();
        self.stage.swarm.clear_destinations(&ids).unwrap();
        let goals: HashMap<_, _> = ids.iter().map(|id| (*id, if self.is_west[id] { west } else { east })).collect();
        ids.iter().step_by(3).for_each(|id| self.stage.send(&[*id], goals[id]));
        goals
    }
}

/// Gives the reversals an agent-second.
fn play(seed: u64) -> f64 {
    let mut game = Game::new(seed);
    let mut reversals = Reversals::default();
    for _ in 0..600 {
        game.command();
        game.build();
        reversals.watch(&game.step());
    }
    let goals = game.muster();
    (0..2700).for_each(|_| reversals.watch(&game.step()));
    let (unrest, agents) = (game.stage.unrest(5.0), game.stage.agents());
    let squeezes = game.stage.swarm.stats().squeezes;
    println!("seed {seed}: {:.3} reversals an agent-second, {squeezes} squeezes, unrest {unrest:.3}", reversals.rate());
    assert!(reversals.rate() < 0.2, "seed {seed}");
    assert!(unrest < 0.05, "seed {seed}");
    game.stage.assert_sound();
    let packed = agents.iter().map(|agent| radius(agent).powi(2)).sum::<f32>().sqrt();
    for agent in &agents {
        let mover = game.stage.swarm.group_options(agent.group).unwrap().mover;
        let is_cut_off = || game.stage.grid.shortest_time(agent.position, goals[&agent.id], &mover).is_err();
        let is_in_the_heap = agent.position.distance(goals[&agent.id]) < 2.5 * packed;
        assert!(is_in_the_heap || is_cut_off(), "seed {seed}: {agent:?} is left out of a heap of {packed}");
    }
    reversals.rate()
}

#[test]
fn mixed_games_keep_agents_on_their_sides_move_smoothly_and_end_at_rest() {
    let games = whole_series().unwrap_or(4);
    let mean = (0..games).map(play).sum::<f64>() / games as f64;
    assert!(mean < 0.15, "{mean} reversals an agent-second");
}
