//! Whether a swarm's cost follows its agents rather than the map, and whether any step stands out.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::maps;
use crate::measure::{Table, mean, median, percentile, quickest, timed};
use crate::scene::rng;

struct Level {
    grid: Grid,
    /// The floors of the largest region.
    floors: Vec<Vec3>,
}

/// One game on a level, with the microseconds of each step so far.
struct Game<'a> {
    level: &'a mut Level,
    swarm: Swarm,
    dice: Pcg64Mcg,
    steps: Vec<f64>,
}

fn at(x: i32, z: i32) -> Vec3 {
    Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5)
}

impl Level {
    fn of(width: usize, costs: &[f32]) -> Self {
        let mut grid = Grid::new(GridOptions::default()).unwrap();
        let (width, depth) = (width as u32, (costs.len() / width) as u32);
        grid.set_floors(&FloorMap { width, depth, costs: Some(costs), ..FloorMap::default() }).unwrap();
        Self { grid, floors: Vec::new() }
    }

    fn from_file(name: &str) -> Self {
        let (width, costs) = maps::read(format!("movingai/{name}.map"));
        let Self { mut grid, .. } = Self::of(width, &costs);
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        let all: Vec<Vec3> =
            grid.floors(&Mover::default()).unwrap().into_iter().map(|cell| grid.position_of(cell)).collect();
        let region_of = |start: &Vec3| -> Vec<Vec3> {
            all.iter().copied().filter(|&floor| grid.is_reachable(floor, *start, &Mover::default()).unwrap()).collect()
        };
        let floors =
            all.iter().step_by(all.len() / 7).map(region_of).find(|region| region.len() > all.len() / 2).unwrap();
        Self { grid, floors }
    }

    /// Open ground with a pillar in every eighth row and column.
    fn with_pillars(side: usize) -> Self {
        let costs: Vec<f32> =
            (0..side * side).map(|cell| f32::from(cell % 8 != 0 || !(cell / side).is_multiple_of(8))).collect();
        Self::of(side, &costs)
    }

    /// Plays a game three times, and gives each step at its quickest with the last game's swarm.
    fn play(&mut self, script: impl Fn(&mut Game)) -> (Vec<f64>, Swarm) {
        let mut once = || {
            let swarm = Swarm::new(SwarmOptions::default()).unwrap();
            let mut game = Game { level: self, swarm, dice: rng(), steps: Vec::new() };
            script(&mut game);
            (game.steps, game.swarm)
        };
        [once(), once(), once()].into_iter().reduce(|a, b| (quickest(a.0, b.0), b.1)).unwrap()
    }
}

impl Game<'_> {
    fn somewhere(&mut self) -> Vec3 {
        self.level.floors[self.dice.random_range(0..self.level.floors.len())]
    }

    /// The floors that are nearest to a random one, by the walk.
    fn camp(&mut self, count: usize) -> Vec<Vec3> {
        let (middle, mut field) = (self.somewhere(), Field::default());
        let within = Seconds::new(6.0 + 2.0 * (count as f64).sqrt()).ok();
        field.start(&self.level.grid, &FieldQuery { places: &[middle], within, ..FieldQuery::default() }).unwrap();
        field.advance(&self.level.grid, Budget::UNLIMITED).unwrap();
        let mut floors = field.reached(&self.level.grid).unwrap().to_vec();
        floors.sort_by(|a, b| a.seconds.get().total_cmp(&b.seconds.get()));
        floors.iter().take(count).map(|floor| self.level.grid.position_of(floor.cell)).collect()
    }

    fn add(&mut self, positions: &[Vec3]) -> (GroupId, Vec<AgentId>) {
        let group = self.swarm.add_group(&self.level.grid, GroupOptions::default()).unwrap();
        (group, self.swarm.add_agents(&self.level.grid, &AgentOptions::new(group), positions).unwrap())
    }

    fn chase(&mut self, group: GroupId, target: Vec3) {
        self.swarm.set_targets(&self.level.grid, group, &[target]).unwrap();
    }

    fn order(&mut self, ids: &[AgentId], place: Vec3) {
        self.swarm.order_move(&self.level.grid, ids, place, &OrderOptions::default()).unwrap();
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            let time = Seconds::new(1.0 / 60.0).unwrap();
            self.steps.push(timed(|| self.swarm.step(&self.level.grid, time).unwrap()).0);
            self.swarm.events().drain().for_each(drop);
        }
    }

    /// Steps with a crate dropped somewhere for each one.
    fn run_edited(&mut self, steps: usize) {
        for _ in 0..steps {
            let shape = Shape::cuboid(self.somewhere(), Vec3::splat(0.9));
            let id = self.level.grid.add(Area::blocker(shape)).unwrap();
            self.level.grid.prepare(&Mover::default(), Budget::new(4000)).unwrap();
            self.run(1);
            self.level.grid.remove(id).unwrap();
        }
    }

    fn add_squads(&mut self, is_ordered: bool) {
        for _ in 0..80 {
            let (camp, goal) = (self.camp(20), self.somewhere());
            let (group, ids) = self.add(&camp);
            if is_ordered { self.order(&ids, goal) } else { self.chase(group, goal) }
        }
    }

    fn count(&self, state: AgentState) -> usize {
        self.swarm.agents(&self.level.grid).filter(|agent| agent.state == state).count()
    }
}

pub fn all() {
    let (mut aurora, mut paris) = (Level::from_file("sc1/Aurora"), Level::from_file("cities/Paris_0_1024"));
    costs_and_spikes(&mut aurora, &mut paris);
    sizes();
    setting_off(&mut aurora);
    giving_orders(&mut aurora);
}

/// A swarm's first step counts here too. The dense horde is 1,200 agents on 64 × 64 open cells.
fn costs_and_spikes(aurora: &mut Level, paris: &mut Level) {
    let (dense, _) = Level::of(64, &[1.0; 64 * 64]).play(|game| {
        let (group, _) = game.add(&(0..1200).map(|place| at(place % 40, place / 40 * 2)).collect::<Vec<_>>());
        game.chase(group, at(63, 32));
        game.run(120);
    });
    let dense = median(&dense) / 1200.0;
    let mut table = Table::new(&[
        "Game",
        "agents",
        "median step, µs",
        "an agent ÷ a dense horde's",
        "slowest step ÷ median",
        "fields, MB",
    ]);
    let mut row = |name: &str, (steps, swarm): (Vec<f64>, Swarm)| {
        let (agents, megabytes) = (swarm.agent_count() as f64, swarm.stats().field_bytes as f64 / 1e6);
        let slowest = percentile(&steps, 1.0) / median(&steps);
        table.row(name, &[agents, median(&steps), mean(&steps) / agents / dense, slowest, megabytes]);
    };
    for (name, is_ordered) in [("Eighty groups across Aurora", false), ("The same as eighty orders", true)] {
        row(
            name,
            aurora.play(|game| {
                game.add_squads(is_ordered);
                game.run(600);
                assert_eq!(game.count(AgentState::Planning), 0);
            }),
        );
    }
    row(
        "Those with an edit in every frame",
        aurora.play(|game| {
            game.add_squads(true);
            game.run_edited(600);
        }),
    );
    row(
        "One army on Aurora, ordered twice",
        aurora.play(|game| {
            let camp = game.camp(5000);
            let (_, ids) = game.add(&camp);
            for _ in 0..2 {
                let goal = game.somewhere();
                game.order(&ids, goal);
                game.run(300);
            }
        }),
    );
    row(
        "A horde all over Paris: a target, mud on it, a new target",
        paris.play(|game| {
            let spread: Vec<Vec3> = (0..2000).map(|_| game.somewhere()).collect();
            let ((group, _), [first, second]) = (game.add(&spread), [0; 2].map(|_| game.somewhere()));
            game.chase(group, first);
            game.run(200);
            let mud = Area::costing(Shape::cuboid(first, Vec3::new(5.0, 1.0, 5.0)), CostFactor::new(2.0).unwrap());
            let mud = game.level.grid.add(mud).unwrap();
            game.run(200);
            game.level.grid.remove(mud).unwrap();
            game.chase(group, second);
            game.run(200);
        }),
    );
    row(
        "Eighty squads at rest on Aurora",
        aurora.play(|game| {
            for _ in 0..80 {
                let camp = game.camp(20);
                let (group, _) = game.add(&camp);
                game.chase(group, camp[0]);
            }
            game.run(900);
            game.steps.drain(..600);
        }),
    );
}

fn sizes() {
    let mut table = Table::new(&["A step, µs", "256 × 256", "4096 × 4096", "ratio"]);
    let [small, large] = [256, 4096].map(|side| {
        let (mut level, middle) = (Level::with_pillars(side), side as i32 / 2);
        let (chase, _) = level.play(|game| {
            let places = (0..500).map(|place| at(middle - 39 + place % 20 * 4, middle - 37 + place / 20 * 3));
            let (group, _) = game.add(&places.collect::<Vec<_>>());
            for step in 0..300 {
                game.chase(group, at(middle + 1, middle + 1) + Vec3::X * step as f32 / 30.0);
                game.run(1);
            }
        });
        let (empty, _) = level.play(|game| {
            for place in 0..100 {
                let (group, _) = game.add(&[]);
                game.chase(group, at(place, 1));
            }
            game.run(300);
        });
        [mean(&chase), mean(&empty)]
    });
    for (name, row) in
        [("500 agents within 60 cells of a moving target", 0), ("A hundred empty groups with targets", 1)]
    {
        table.row(name, &[small[row], large[row], large[row] / small[row]]);
    }
}

/// Fifty squads are ordered in turn, each across the map, while 5,000 agents follow routes and every frame has an edit.
fn setting_off(aurora: &mut Level) {
    let mut game =
        Game { level: aurora, swarm: Swarm::new(SwarmOptions::default()).unwrap(), dice: rng(), steps: Vec::new() };
    let [starts, ends] = [0; 2].map(|_| (0..5000).map(|_| game.somewhere()).collect::<Vec<_>>());
    let (_, others) = game.add(&starts);
    game.swarm.set_destinations(&game.level.grid, &others, &ends).unwrap();
    game.run(640);
    let waits = (0..50).map(|_| {
        let (camp, goal) = (game.camp(20), game.somewhere());
        let (_, ids) = game.add(&camp);
        game.order(&ids, goal);
        let has_set_off = |_: &u32| {
            game.run_edited(1);
            let is_moving = |&&id: &&AgentId| game.swarm.agent(&game.level.grid, id).unwrap().velocity != Vec3::ZERO;
            ids.iter().filter(is_moving).count() > ids.len() / 2
        };
        f64::from((1..1000).find(has_set_off).unwrap())
    });
    let waits: Vec<f64> = waits.collect();
    let mut table = Table::new(&["Steps until a squad sets off", "median", "most"]);
    table.row("Among 5,000 under way, with an edit in every frame", &[median(&waits), percentile(&waits, 1.0)]);
}

/// Slots are laid out, fitted and dealt in the call that gives the order, so that work is not spread over steps.
fn giving_orders(aurora: &mut Level) {
    let mut table = Table::new(&["An order to a block", "the call, µs", "÷ a step of theirs"]);
    for count in [20, 500, 5000] {
        let (times, _) = aurora.play(|game| {
            let camp = game.camp(count);
            let (_, ids) = game.add(&camp);
            for _ in 0..10 {
                let goal = game.somewhere();
                let (call, ()) = timed(|| game.order(&ids, goal));
                game.steps.push(call);
                game.run(20);
            }
        });
        let calls: Vec<f64> = times.iter().copied().step_by(21).collect();
        table.row(&format!("{count} agents"), &[mean(&calls), mean(&calls) / median(&times)]);
    }
}
