//! The scenes, and how one is played and scored. The tests pin the techniques' effects on these too.

use rand::{RngExt, SeedableRng};
use wendway::*;

use super::ground::Ground;

/// Agents on `a` chase `A`, and those on `b` chase `B`.
pub struct Scene {
    pub name: &'static str,
    pub map: &'static str,
    /// How far from the middle of its cell an agent may start. With none, mirror images stay exact.
    pub jitter: f32,
}

pub const CORNER: Scene = Scene {
    name: "corner",
    jitter: 0.15,
    map: ".........
          ....#....
          a...#...A
          ....#....
          .........",
};

pub const TWO_AT_A_DOOR: Scene = Scene {
    name: "two-at-a-door",
    jitter: 0.0,
    map: "a...#....
          ....#....
          ........A
          ....#....
          a...#....",
};

pub const MAZE: Scene = Scene {
    name: "maze",
    jitter: 0.15,
    map: "aaaaaaa#......#.......
          aaaaaaa..####.........
          aaaaaaa########.......
          aaaaaaa########.......
          aaaaaaa...........A...
          aaaaaaa########.......
          aaaaaaa########.......
          aaaaaaa..####.........
          aaaaaaa#......#.......",
};

pub const CORRIDOR: Scene = Scene {
    name: "corridor",
    jitter: 0.15,
    map: "..aaa####################bbb..
          ..aaa####################bbb..
          B.aaa....................bbb.A
          ..aaa####################bbb..
          ..aaa####################bbb..",
};

pub const DOOR: Scene = Scene {
    name: "door",
    jitter: 0.15,
    map: "aaaaa...#......
          aaaaa...#......
          aaaaa...#......
          aaaaa.........A
          aaaaa...#......
          aaaaa...#......
          aaaaa...#......",
};

pub const FRAME: f64 = 1.0 / 60.0;

/// A scene that has not cleared by then is stuck.
pub const LONGEST: f64 = 60.0;

#[derive(Debug)]
pub struct Score {
    pub agents: usize,
    pub arrived: usize,
    /// When the last agent arrived, if all did.
    pub cleared: Option<f64>,
    /// From 0, when all came at their target from one direction, to 1, when from all sides alike.
    pub spread: f32,
    pub squeezes: u64,
}

impl Scene {
    pub fn marked(&self, mark: char) -> impl Iterator<Item = Vec3> {
        let rows = self.map.lines().zip(0..);
        let cells = rows.flat_map(|(row, z)| row.trim().chars().zip(0..).map(move |(symbol, x)| (symbol, x, z)));
        cells
            .filter(move |cell| cell.0 == mark)
            .map(|(_, x, z): (_, u8, u8)| Vec3::new(f32::from(x) + 0.5, 0.0, f32::from(z) + 0.5))
    }

    /// Arrived agents leave. `watch` sees every step, with the first group.
    pub fn play(
        &self,
        ground: Ground,
        techniques: Techniques,
        seed: u64,
        mut watch: impl FnMut(&Grid, &Swarm, GroupId),
    ) -> Result<Score> {
        let grid = ground.build(&self.map.replace(['a', 'A', 'b', 'B'], "."))?;
        let mut swarm = Swarm::new(SwarmOptions { seed, techniques, ..SwarmOptions::default() })?;
        let mut dice = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut jitter = || dice.random_range(-1.0..1.0) * self.jitter;
        let mut groups = Vec::new();
        for (agents, target) in [('a', 'A'), ('b', 'B')] {
            let group = swarm.add_group(&grid, ground.group()?)?;
            let places: Vec<Vec3> =
                self.marked(agents).map(|place| ground.place(place + Vec3::new(jitter(), 0.0, jitter()))).collect();
            swarm.add_agents(&grid, &AgentOptions::new(group), &places)?;
            swarm.set_targets(
                &grid,
                group,
                &self.marked(target).map(|place| ground.place(place)).collect::<Vec<_>>(),
            )?;
            groups.push(group);
        }
        let (agents, target) = (swarm.agent_count(), ground.place(self.marked('A').sum()));
        let (mut time, mut approaches) = (0.0, Vec::new());
        while swarm.agent_count() > 0 && time < LONGEST {
            swarm.step(&grid, Seconds::new(FRAME)?)?;
            time += FRAME;
            watch(&grid, &swarm, groups[0]);
            let arrived: Vec<AgentView> =
                swarm.agents(&grid).filter(|agent| agent.state == AgentState::Arrived).collect();
            let first_group = arrived.iter().filter(|agent| agent.group == groups[0]);
            approaches.extend(first_group.map(|agent| (target - agent.position).normalize_or_zero()));
            swarm.remove_agents(&arrived.iter().map(|agent| agent.id).collect::<Vec<_>>())?;
        }
        let mean = approaches.iter().sum::<Vec3>() / approaches.len() as f32;
        Ok(Score {
            agents,
            arrived: agents - swarm.agent_count(),
            cleared: (swarm.agent_count() == 0).then_some(time),
            spread: (1.0 - mean.length()).max(0.0),
            squeezes: swarm.stats().squeezes,
        })
    }
}
