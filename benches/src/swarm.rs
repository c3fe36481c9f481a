//! A horde after a moving target, with every technique on: against DetourCrowd, and as it grows.
//!
//! Agents leave as they arrive, and times are for each agent that is left.

use std::ffi::c_void;

use rand::RngExt;
use rand::seq::SliceRandom;
use wendway::*;

use crate::maps;
use crate::measure::{Table, best_of_three, mean, median, percentile, quickest, timed};
use crate::scene::rng;

const FRAME: f64 = 1.0 / 60.0;
const STEPS: usize = 300;
const MOST_STEPS: usize = 1001;

/// An agent's radius and the default stop distance.
const REACH: f32 = 0.55;

struct Level {
    name: String,
    width: usize,
    floors: Vec<u8>,
    grid: Grid,
    /// The floors that can reach the target, shuffled.
    spawns: Vec<Vec3>,
    /// Where the target is at each step: it walks from the middle of the map and back at half the agents' speed.
    trail: Vec<Vec3>,
}

impl Level {
    fn new(name: &str, width: usize, floors: Vec<u8>) -> Self {
        let rows: Vec<String> =
            floors.chunks(width).map(|row| row.iter().map(|&floor| ['#', '.'][usize::from(floor)]).collect()).collect();
        let (grid, mover) = (Grid::from_text(&rows.join("\n")).unwrap(), Mover::default());
        let mut spawns: Vec<Vec3> =
            grid.floors(&mover).unwrap().into_iter().map(|cell| grid.position_of(cell)).collect();
        let middle = Vec3::new(width as f32, 0.0, rows.len() as f32) / 2.0;
        let start = *spawns.iter().min_by_key(|spawn| spawn.distance(middle) as u32).unwrap();
        let mut field = Field::default();
        field.start(&grid, &FieldQuery { places: &[start], ..FieldQuery::default() }).unwrap();
        spawns.retain(|&spawn| field.next_step(&grid, spawn).is_ok());
        spawns.shuffle(&mut rng());
        let far = *spawns.iter().find(|spawn| spawn.distance(start) > 20.0).unwrap();
        let route = grid.route(start, far, &mover).unwrap();
        let at = |step: usize| {
            route.points()[step / 30].position.lerp(route.points()[step / 30 + 1].position, (step % 30) as f32 / 30.0)
        };
        Self {
            name: name.into(),
            width,
            floors,
            trail: (0..MOST_STEPS).map(|step| at(500 - step.abs_diff(500))).collect(),
            grid,
            spawns,
        }
    }

    /// Open ground strewn with buildings, which cover about a fifth of it.
    fn town(side: usize) -> Self {
        let (mut floors, mut rng) = (vec![1; side * side], rng());
        for (x, z) in (0..side / 8).flat_map(|z| (0..side / 8).map(move |x| (8 * x, 8 * z))) {
            let [left, top, wide, deep] = [1..3, 1..3, 2..6, 2..6].map(|range| rng.random_range(range));
            (0..deep).for_each(|row| floors[(z + top + row) * side + x + left..][..wide].fill(0));
        }
        Self::new(&format!("town, {side} × {side}"), side, floors)
    }

    fn open(side: usize) -> Self {
        Self::new(&format!("open ground, {side} × {side}"), side, vec![1; side * side])
    }

    /// The same plan as a 3D level, baked for a body as wide as an agent.
    fn baked(&self) -> Self {
        let size = Vec3::new(self.width as f32, 1.0, (self.floors.len() / self.width) as f32);
        let cuboid = |corner: Vec3, size: Vec3| Collider {
            transform: Transform { x_axis: Vec3::X, y_axis: Vec3::Y, z_axis: Vec3::Z, origin: corner + size / 2.0 },
            ..Collider::new(Geometry::Box(size))
        };
        let mut scenery = Scenery::new();
        scenery.add(cuboid(Vec3::NEG_Y, size)).unwrap();
        for wall in (0..self.floors.len()).filter(|&cell| self.floors[cell] == 0) {
            let corner = Vec3::new((wall % self.width) as f32, 0.0, (wall / self.width) as f32);
            scenery.add(cuboid(corner, Vec3::new(1.0, 3.0, 1.0))).unwrap();
        }
        let mut grid = Grid::for_bodies(&[Body::new(0.3, 1.8)], Layout::default()).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        let (name, floors, spawns, trail) =
            (self.name.clone(), self.floors.clone(), self.spawns.clone(), self.trail.clone());
        Self { name, width: self.width, floors, grid, spawns, trail }
    }

    fn from_file(folder: &str, name: &str) -> Self {
        let (width, costs) = maps::read(format!("{folder}/{name}.map"));
        Self::new(name, width, costs.iter().map(|&cost| u8::from(cost > 0.0)).collect())
    }
}

struct Run {
    /// Nanoseconds an agent, for each step.
    steps: Vec<f64>,
    arrived: usize,
    swarm: Swarm,
}

/// How a chase is run.
#[derive(Clone, Copy)]
struct Chase {
    agents: usize,
    steps: usize,
    /// Whether a crate is dropped on a new floor before every tenth step.
    has_edits: bool,
    /// Whether the agents are of three sizes and in four groups, instead of all alike.
    is_mixed: bool,
    /// The radius and speed of one more agent, which stands idle on a pad beside the level.
    odd_one: Option<(f32, f32)>,
}

impl Chase {
    fn of(agents: usize) -> Self {
        Self { agents, steps: STEPS, has_edits: false, is_mixed: false, odd_one: None }
    }
}

fn muster(swarm: &mut Swarm, grid: &Grid, spawns: &[Vec3], is_mixed: bool) -> Vec<GroupId> {
    // Each group's radius. Together they cover about as much ground as a uniform horde.
    let radii = if is_mixed { &[0.2, 0.2, 0.3, 0.45][..] } else { &[0.3] };
    let add = |(&radius, spawns): (&f32, &[Vec3])| {
        let group = swarm.add_group(grid, GroupOptions::default()).unwrap();
        swarm.add_agents(grid, &AgentOptions { radius: Some(radius), ..AgentOptions::new(group) }, spawns).unwrap();
        group
    };
    radii.iter().zip(spawns.chunks(spawns.len().div_ceil(radii.len()))).map(add).collect()
}

fn add_odd_one(swarm: &mut Swarm, grid: &mut Grid, radius: f32, speed: f32) {
    for cell in (0..144).map(|place| Cell::flat(place % 12 - 14, place / 12)) {
        grid.edit(Edit::SetFloor { cell, lift: 0.0, surface: Surface::default() }).unwrap();
    }
    let mover = Mover { shape: MoverShape::Square((2.0 * radius).ceil() as u32), ..Mover::default() };
    let group = swarm.add_group(grid, GroupOptions { mover, ..GroupOptions::default() }).unwrap();
    let options =
        AgentOptions { radius: Some(radius), speed: Some(Speed::new(speed).unwrap()), ..AgentOptions::new(group) };
    swarm.add_agents(grid, &options, &[Vec3::new(-8.0, 0.0, 6.0)]).unwrap();
}

/// The first step builds a whole field, and is left out.
fn ours(level: &Level, chase: Chase, workers: &Workers) -> Run {
    let mut grid = Grid::load(&level.grid.save().unwrap()).unwrap();
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let groups = muster(&mut swarm, &grid, &level.spawns[..chase.agents], chase.is_mixed);
    if let Some((radius, speed)) = chase.odd_one {
        add_odd_one(&mut swarm, &mut grid, radius, speed);
    }
    let mut crates = level.spawns.iter().rev().filter(|spawn| spawn.distance(level.trail[0]) > 20.0);
    let step = |(number, &target): (usize, &Vec3)| {
        if chase.has_edits && number % 10 == 9 {
            grid.edit(Edit::RemoveFloor(grid.cell_at(*crates.next().unwrap()).unwrap())).unwrap();
        }
        let agents = swarm.agent_count() as f64;
        let (time, ()) = timed(|| {
            groups.iter().for_each(|&group| swarm.set_targets(&grid, group, &[target]).unwrap());
            swarm.step_on(workers, &grid, Seconds::new(FRAME).unwrap()).unwrap();
        });
        let arrived = swarm.events().drain().filter(|event| event.kind == SwarmEventKind::Arrived);
        let arrived: Vec<AgentId> = arrived.map(|event| event.agent).collect();
        swarm.remove_agents(&arrived).unwrap();
        1e3 * time / agents
    };
    let steps = level.trail[..chase.steps].iter().enumerate().map(step).collect::<Vec<_>>().split_off(1);
    Run { steps, arrived: chase.agents.saturating_sub(swarm.agent_count()), swarm }
}

fn steadied(level: &Level, chase: Chase, workers: &Workers) -> Run {
    (0..3).map(|_| ours(level, chase, workers)).reduce(|a, b| Run { steps: quickest(a.steps, b.steps), ..a }).unwrap()
}

#[allow(unsafe_code, reason = "the peer is a C++ library")]
fn detour(level: &Level, count: usize, is_cheap: bool) -> (f64, usize) {
    unsafe extern "C" {
        fn crowd_create(
            floors: *const u8,
            width: i32,
            depth: i32,
            positions: *const Vec3,
            count: i32,
            is_cheap: bool,
        ) -> *mut c_void;
        fn crowd_step(crowd: *mut c_void, target: &Vec3, turn: i32, turns: i32, seconds: f32, reach: f32) -> i32;
        fn crowd_destroy(crowd: *mut c_void);
    }
    let (depth, spawns) = (level.floors.len() / level.width, &level.spawns[..count]);
    // SAFETY: both arrays are as long as stated.
    let crowd = unsafe {
        crowd_create(level.floors.as_ptr(), level.width as i32, depth as i32, spawns.as_ptr(), count as i32, is_cheap)
    };
    assert!(!crowd.is_null(), "Recast could not bake {}", level.name);
    let (mut steps, mut left) = (Vec::new(), count);
    for (step, target) in (0..).zip(&level.trail[..STEPS]) {
        // Each agent hears of the target twice a second, as ours do.
        let (turn, turns) = if step == 0 { (0, 1) } else { (step % 30, 30) };
        // SAFETY: the crowd is alive.
        let (time, arrived) = timed(|| unsafe { crowd_step(crowd, target, turn, turns, FRAME as f32, REACH) });
        steps.push(1e3 * time / left as f64);
        left -= arrived as usize;
    }
    // SAFETY: it is not used again.
    unsafe { crowd_destroy(crowd) };
    (mean(&steps[1..]), count - left)
}

/// Baked ground has far more floors than tiles of the same plan, so its fields and lines cost more.
pub fn against_detour() {
    let mut table = Table::new(&[
        "Level",
        "agents",
        "ours, ns",
        "DetourCrowd, ns",
        "ratio",
        "to its cheapest avoidance",
        "ours arrived",
        "theirs arrived",
    ]);
    let mut on_baked_ground = Vec::new();
    for (level, count) in [
        (Level::town(64), 1000),
        (Level::from_file("mapf", "room-64-64-8"), 1000),
        (Level::from_file("mapf", "random-64-64-20"), 1000),
        (Level::town(200), 10_000),
        (Level::from_file("movingai/dao", "den520d"), 10_000),
    ] {
        let grounds = [&level, &level.baked()];
        let runs = || grounds.map(|level| ours(level, Chase::of(count), &Workers::default()));
        let before = runs();
        let (theirs, arrived) = detour(&level, count, false);
        let (cheap, _) = detour(&level, count, true);
        let after = runs();
        let [tiles, baked] = [0, 1].map(|ground| mean(&before[ground].steps).midpoint(mean(&after[ground].steps)));
        let agents = count as f64;
        table.row(
            &level.name,
            &[agents, tiles, theirs, theirs / tiles, cheap / tiles, after[0].arrived as f64, arrived as f64],
        );
        on_baked_ground.push((level.name, [baked, theirs / baked, baked / tiles, after[1].arrived as f64]));
    }
    table.geometric_mean();
    let mut table = Table::new(&["The same, baked", "ours, ns", "ratio", "÷ ours on tiles", "ours arrived"]);
    on_baked_ground.iter().for_each(|(name, figures)| table.row(name, figures));
    table.geometric_mean();
}

/// The last level is sparse, so building the field is most of its cost, and the field is most of its save.
pub fn scaling() {
    let mut table = Table::new(&[
        "Level",
        "agents",
        "ns an agent-step",
        "slowest in 100 ÷ median",
        "bytes an agent",
        "gain on two threads",
        "save ÷ step",
        "load ÷ step",
    ]);
    let workers = Workers::new(2).unwrap();
    for (side, count) in [(64, 1000), (200, 10_000), (640, 100_000), (1024, 1000)] {
        let level = Level::town(side);
        let run = steadied(&level, Chase::of(count), &Workers::default());
        let threaded = steadied(&level, Chase::of(count), &workers);
        assert_eq!(run.swarm.checksum(), threaded.swarm.checksum());
        let slow = percentile(&run.steps, 0.99) / median(&run.steps);
        let bytes = run.swarm.stats().agent_bytes as f64 / count as f64;
        let ((save, saved), step) = (best_of_three(|| run.swarm.save(&level.grid).unwrap()), mean(&run.steps));
        let (load, _) = best_of_three(|| Swarm::load(&level.grid, &saved).unwrap());
        let [save, load] = [save, load].map(|time| 1e3 * time / step / run.swarm.agent_count() as f64);
        table.row(&level.name, &[count as f64, step, slow, bytes, step / mean(&threaded.steps), save, load]);
    }
}

/// An army crosses open ground in a block, and stands there. Guards wait for a target that keeps out of their range.
pub fn resting() {
    let mut table = Table::new(&["At rest", "agents", "ns an agent-step", "÷ a moving horde's"]);
    let (level, agents) = (Level::open(200), 10_000);
    let moving = mean(&steadied(&Level::town(200), Chase::of(agents), &Workers::default()).steps);
    for name in ["In formation", "In a heap round a target", "Idle, with a moving target out of range"] {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let is_idle = name.starts_with("Idle");
        let options = GroupOptions { aggro_range: is_idle.then_some(5.0), ..GroupOptions::default() };
        let group = swarm.add_group(&level.grid, options).unwrap();
        let places: Vec<Vec3> =
            (0..agents).map(|n| Vec3::new((50 + n % 100) as f32, 0.0, (50 + n / 100) as f32)).collect();
        let ids = swarm.add_agents(&level.grid, &AgentOptions::new(group), &places).unwrap();
        if name == "In formation" {
            swarm.order_move(&level.grid, &ids, Vec3::new(100.0, 0.0, 110.0), &OrderOptions::default()).unwrap();
        }
        let step = |number: usize| {
            let target = if is_idle { Vec3::new(10.0, 0.0, 10.0 + number as f32 / 30.0) } else { places[5050] };
            let (time, ()) = timed(|| {
                swarm.set_targets(&level.grid, group, &[target]).unwrap();
                swarm.step(&level.grid, Seconds::new(FRAME).unwrap()).unwrap();
            });
            swarm.events().drain().for_each(drop);
            1e3 * time / agents as f64
        };
        let cost = mean(&(0..4200).map(step).skip(3600).collect::<Vec<_>>());
        let moves = swarm.agents(&level.grid).filter(|agent| agent.velocity != Vec3::ZERO).count();
        assert!(moves < agents / 100, "{moves} are not at rest");
        table.row(name, &[agents as f64, cost, cost / moving]);
    }
}

/// Four groups of three sizes, which share one field; and the uniform horde with one odd agent beside the level.
pub fn mixed() {
    let mut table = Table::new(&[
        "Level",
        "agents",
        "uniform, ns",
        "mixed ÷ uniform",
        "with one of speed 60",
        "with one of radius 4",
    ]);
    for (level, agents) in [(Level::town(64), 1000), (Level::town(200), 10_000), (Level::open(183), 10_000)] {
        let cost = |odd_one, is_mixed| {
            mean(&steadied(&level, Chase { is_mixed, odd_one, ..Chase::of(agents) }, &Workers::default()).steps)
        };
        let uniform = cost(None, false);
        let ratios = [cost(None, true), cost(Some((0.3, 60.0)), false), cost(Some((4.0, 4.0)), false)]
            .map(|cost| cost / uniform);
        table.row(&level.name, &[agents as f64, uniform, ratios[0], ratios[1], ratios[2]]);
    }
}

/// The step after an edit builds a small field again, and has the agents near the edit take aim again.
pub fn spikes() {
    let mut table = Table::new(&[
        "Level",
        "agents",
        "median step, µs",
        "slowest in 1,000 ÷ median",
        "slowest after an edit ÷ median",
    ]);
    for (level, agents) in
        [(Level::town(64), 1000), (Level::town(200), 10_000), (Level::open(183), 10_000), (Level::town(512), 1000)]
    {
        let run = |has_edits| {
            steadied(&level, Chase { steps: MOST_STEPS, has_edits, ..Chase::of(agents) }, &Workers::default()).steps
        };
        let (calm, edited) = (run(false), run(true));
        let after_edits: Vec<f64> = edited.iter().copied().skip(8).step_by(10).collect();
        let slowest = [percentile(&calm, 1.0) / median(&calm), percentile(&after_edits, 1.0) / median(&edited)];
        table.row(&level.name, &[agents as f64, median(&calm) * agents as f64 / 1e3, slowest[0], slowest[1]]);
    }
}
