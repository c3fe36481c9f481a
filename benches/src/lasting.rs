//! Worlds that stream, roll back and last: each cost against the work that caused it, or on a small world and a large one.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::measure::{Table, best_of_three, mean, median, percentile, timed};

fn at(x: i32, z: i32) -> Vec3 {
    Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5)
}

fn frame() -> Seconds {
    Seconds::new(1.0 / 60.0).unwrap()
}

/// Rooms of 32 × 32 cells with a door in each wall. No wall is on an even column and an even row.
fn rooms(side: i32) -> Grid {
    let is_wall = |along: i32, across: i32| across % 32 == 15 && along % 32 > 3;
    let cost =
        |place: i32| if is_wall(place % side, place / side) || is_wall(place / side, place % side) { 0.0 } else { 1.0 };
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let costs = (0..side * side).map(cost).collect::<Vec<_>>();
    grid.set_floors(&FloorMap { width: side as u32, depth: side as u32, costs: Some(&costs), ..FloorMap::default() })
        .unwrap();
    grid
}

fn floor_within(side: i32, dice: &mut Pcg64Mcg) -> Vec3 {
    at(2 * dice.random_range(0..side / 2), 2 * dice.random_range(0..side / 2))
}

fn crate_at(place: Vec3) -> Area {
    Area::blocker(Shape::cuboid(place, Vec3::splat(0.9)))
}

/// A player crosses a chunk in 16 frames, with three loaded, and 200 agents are spawned about them in each.
/// A frame is a slice of loading and a step of the swarm. Each row's times are those of its last 400 chunks.
pub fn streaming() {
    const CHUNK: i32 = 128;
    let region = |first: Cell| [first, Cell::flat(first.x + CHUNK - 1, first.z + CHUNK - 1)];
    let corner = |chunk: i32| {
        Cell::flat(chunk / 100 * CHUNK, CHUNK * if chunk / 100 % 2 == 0 { chunk % 100 } else { 99 - chunk % 100 })
    };
    let (bytes, mut dice) = (rooms(CHUNK).save_region(region(Cell::default())).unwrap(), Pcg64Mcg::seed_from_u64(0));
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    let mut agents = Vec::new();
    let mut frames = Vec::new();
    let mut table = Table::new(&["Chunks of 128 × 128 walked", "Memory, kB", "Mean frame, µs", "99th percentile, µs"]);
    grid.load_region(&bytes, corner(0)).unwrap();
    for chunk in 0..10_000 {
        let first = at(corner(chunk).x, corner(chunk).z) - at(0, 0);
        swarm.remove_agents(&agents).unwrap();
        let places: Vec<Vec3> = (0..200).map(|_| first + floor_within(CHUNK, &mut dice)).collect();
        agents = swarm.add_agents(&grid, &AgentOptions::new(group), &places).unwrap();
        let mut job = None;
        for step in 0..16 {
            let play = || -> Result<()> {
                match &mut job {
                    None => job = Some(RegionJob::new(&bytes, corner(chunk + 1))?),
                    Some(_) if step == 1 && chunk >= 2 => grid.clear_region(region(corner(chunk - 2)))?,
                    Some(job) => drop(job.advance(&mut grid, Budget::new(20_000))?),
                }
                swarm.set_targets(&grid, group, &[first + at(64, 8 * step)])?;
                swarm.step(&grid, frame())
            };
            frames.push(timed(|| { play }().unwrap()).0);
            swarm.events().drain().for_each(drop);
        }
        assert_eq!(job.map(|job| job.progress()), Some(1.0));
        if [500, 2000, 10_000].contains(&(chunk + 1)) {
            let stats = grid.stats();
            let own = swarm.stats();
            let last = &frames[frames.len() - 16 * 400..];
            let bytes = stats.level_bytes + stats.index_bytes + stats.search_bytes + own.field_bytes + own.agent_bytes;
            table.row(&(chunk + 1).to_string(), &[bytes as f64 / 1e3, mean(last), percentile(last, 0.99)]);
        }
    }
}

/// 2,000 agents chase within 256 × 256 cells, and a crate moves among them in every frame.
struct Chase {
    grid: Grid,
    swarm: Swarm,
    group: GroupId,
    the_crate: FeatureId,
}

impl Chase {
    fn on(side: i32) -> Self {
        let (mut grid, mut swarm) = (rooms(side), Swarm::new(SwarmOptions::default()).unwrap());
        let (group, mut dice) = (swarm.add_group(&grid, GroupOptions::default()).unwrap(), Pcg64Mcg::seed_from_u64(0));
        let places: Vec<Vec3> = (0..2000).map(|_| floor_within(256, &mut dice)).collect();
        swarm.add_agents(&grid, &AgentOptions::new(group), &places).unwrap();
        let mut chase = Self { the_crate: grid.add(crate_at(at(1, 1))).unwrap(), grid, swarm, group };
        (0..120).for_each(|number| chase.play(number, true));
        chase
    }

    fn play(&mut self, number: i32, edits: bool) {
        if edits {
            self.grid.replace(self.the_crate, crate_at(at(number * 37 % 250, number * 91 % 250))).unwrap();
        }
        self.swarm.set_targets(&self.grid, self.group, &[at(128, 64 + number / 20 * 2)]).unwrap();
        self.swarm.step(&self.grid, frame()).unwrap();
        self.swarm.events().drain().for_each(drop);
    }

    /// As rollback netcode does: a snapshot in every frame, and back eight in each. Gives µs a frame for eight plain steps,
    /// and for the rollback with its eight steps and snapshots.
    fn roll(side: i32, edits: bool) -> [f64; 2] {
        let [mut plain, mut rolled] = [0; 2].map(|_| Self::on(side));
        let plain_time = timed(|| (120..328).for_each(|number| plain.play(number, edits))).0 / 208.0 * 8.0;
        let mut ring: [[Snapshot; 2]; 8] = Default::default();
        let keep_and_play = |it: &mut Self, [grid, swarm]: &mut [Snapshot; 2], number| {
            it.grid.take_snapshot(grid).and(it.swarm.take_snapshot(&it.grid, swarm)).unwrap();
            it.play(number, edits);
        };
        (120..128).for_each(|number| keep_and_play(&mut rolled, &mut ring[number as usize % 8], number));
        let again = |now: i32| {
            let (time, ()) = timed(|| {
                let [grid, swarm] = &ring[now as usize % 8];
                rolled.grid.roll_back(grid).and_then(|()| rolled.swarm.roll_back(&rolled.grid, swarm)).unwrap();
                (now - 8..now).for_each(|number| keep_and_play(&mut rolled, &mut ring[number as usize % 8], number));
            });
            keep_and_play(&mut rolled, &mut ring[now as usize % 8], now);
            time
        };
        let rolled_time = mean(&(128..328).map(again).collect::<Vec<_>>());
        assert_eq!([plain.grid.checksum(), plain.swarm.checksum()], [rolled.grid.checksum(), rolled.swarm.checksum()]);
        [plain_time, rolled_time]
    }
}

pub fn rollback() {
    let mut table = Table::new(&["Grid, 2,000 agents", "8 steps, µs", "Rolled back and replayed, µs", "Ratio"]);
    for (side, edits) in [(512, false), (512, true), (4096, false), (4096, true)] {
        let [plain, rolled] = Chase::roll(side, edits);
        table.row(
            &format!("{side} × {side}{}", if edits { ", an edit a frame" } else { "" }),
            &[plain, rolled, rolled / plain],
        );
    }
    let mut table = Table::new(&[
        "Grid",
        "The swarm's save, µs",
        "A long route, µs",
        "The first after a restore in which one cell differs",
    ]);
    for side in [512, 2048] {
        let Chase { mut grid, swarm, .. } = Chase::on(side);
        let (saving, save) = (best_of_three(|| swarm.save(&grid).unwrap()).0, grid.save().unwrap());
        let route = |grid: &Grid| grid.shortest_time(at(2, 40), at(side - 2, side - 80), &Mover::default()).unwrap();
        grid.edit(Edit::RemoveFloor(Cell::flat(40, 40))).unwrap();
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        let before = best_of_three(|| route(&grid)).0;
        grid.restore(&save).unwrap();
        table.row(&format!("{side} × {side}"), &[saving, before, timed(|| route(&grid)).0]);
    }
}

/// A crate moves before each step. Timers that do not follow edits still look whether a route that it cuts has another way.
pub fn timers() {
    let mut table =
        Table::new(&["1,000 deliveries on 512 × 512", "Quoting them all, ms", "Mean step, ms", "Longest step, ms"]);
    for (name, follows_edits, within) in
        [("A crate in a corner", true, 4), ("A crate anywhere", true, 512), ("Not following edits", false, 512)]
    {
        let mut grid = rooms(512);
        let mut dice = Pcg64Mcg::seed_from_u64(0);
        let mover = Mover::default();
        grid.prepare(&mover, Budget::UNLIMITED).unwrap();
        let mut deliveries = Deliveries::new(DeliveryOptions { follows_edits, ..DeliveryOptions::default() }).unwrap();
        let mut start = |_| {
            let [position, package, goal] = [0; 3].map(|_| floor_within(480, &mut dice));
            let couriers = [Courier { position, free: mover, carrying: mover }];
            deliveries.start(&grid, &Errand::new(&couriers, package, &[goal]), &mut Quote::default()).unwrap();
        };
        let quoting = timed(|| (0..1000).for_each(&mut start)).0 / 1e3;
        let id = grid.add(crate_at(at(1, 1))).unwrap();
        let step = |_| {
            grid.replace(id, crate_at(floor_within(within, &mut dice) + Vec3::X)).unwrap();
            grid.prepare(&mover, Budget::UNLIMITED).unwrap();
            timed(|| deliveries.step(&grid, frame()).unwrap()).0 / 1e3
        };
        let steps: Vec<f64> = (0..100).map(step).collect();
        table.row(name, &[quoting, mean(&steps), percentile(&steps, 1.0)]);
    }
}

/// Each blocker moves half a cell in every frame, and a query follows.
/// One that is set as it was costs the call, and no edit.
pub fn many_blockers() {
    let measure = |count: usize| {
        let (mut grid, mut dice) = (rooms(512), Pcg64Mcg::seed_from_u64(0));
        let places: Vec<Vec3> = (0..count).map(|_| floor_within(480, &mut dice)).collect();
        let ids: Vec<FeatureId> = places.iter().map(|&place| grid.add(crate_at(place)).unwrap()).collect();
        let mut put = |frame: i32| {
            let moved = |place: &Vec3| crate_at(*place + Vec3::X * frame as f32 / 2.0);
            let (time, _) = timed(|| {
                ids.iter().zip(&places).for_each(|(&id, place)| grid.replace(id, moved(place)).unwrap());
                grid.is_reachable(at(500, 500), at(0, 500), &Mover::default())
            });
            time / 1e3
        };
        let moving = median(&(1..22).map(&mut put).collect::<Vec<_>>());
        [moving, median(&[21; 9].map(put))]
    };
    let (few, many) = (measure(500), measure(5000));
    let mut table = Table::new(&["A frame on 512 × 512, ms", "500 blockers", "5,000", "Ratio"]);
    for (row, name) in ["All moved", "All set as they were"].into_iter().enumerate() {
        table.row(name, &[few[row], many[row], many[row] / few[row]]);
    }
}

pub fn large_graphs() {
    let measure = |side: usize| {
        let flags = |x: usize| {
            if x == 0 || x == side - 1 { NodeFlags::START | NodeFlags::END } else { NodeFlags::INTERMEDIATE }
        };
        let node =
            |place: usize| GraphNode::new(at((place % side) as i32, (place / side) as i32) * 10.0, flags(place % side));
        let (mut graph, nodes) = (Graph::default(), (0..side * side).map(node).collect::<Vec<_>>());
        let (adding_nodes, ids) = timed(|| graph.add_nodes(&nodes).unwrap());
        let back = |place: usize| {
            [(!place.is_multiple_of(side)).then(|| place - 1), place.checked_sub(side)].map(|to| Some((place, to?)))
        };
        let both_ways = |(a, b): (usize, usize)| [GraphEdge::new(ids[a], ids[b]), GraphEdge::new(ids[b], ids[a])];
        let edges: Vec<GraphEdge> = (0..ids.len()).flat_map(back).flatten().flat_map(both_ways).collect();
        let adding = (adding_nodes + timed(|| graph.add_edges(&edges).unwrap()).0) / ids.len() as f64;

        let neighbours =
            |edge: &GraphEdge| timed(|| assert_eq!(graph.shortest_route(edge.from, edge.to).unwrap().length(), 10.0)).0;
        let route = median(&edges.iter().step_by(edges.len() / 101).map(neighbours).collect::<Vec<_>>());
        let mut walkers = Walkers::new(WalkerOptions::default()).unwrap();
        let spawn = median(&[0; 101].map(|_| timed(|| walkers.spawn(&graph, Spawn::default(), 1).unwrap()).0));

        let request = ConvoyRequest { candidates: 4, ..ConvoyRequest::new(15.0 * side as f32, 1) };
        let (mut job, mut slices) = (ConvoyJob::new(&ConvoyPlanner::default(), &graph, &request).unwrap(), Vec::new());
        while job.routes().is_none() {
            slices.push(timed(|| job.advance(&graph, Budget::new(10_000)).unwrap()).0);
        }
        assert_eq!(job.routes().unwrap(), ConvoyPlanner::default().plan(&graph, &request).unwrap());
        [adding, route, spawn, median(&slices), percentile(&slices, 1.0)]
    };
    let (small, large) = (measure(100), measure(1000));
    let mut table = Table::new(&["Measure, µs", "10,000 nodes", "1,000,000", "Ratio"]);
    let names = [
        "A node with its edges, in bulk",
        "A route between neighbours",
        "One spawn",
        "A convoy plan's median slice",
        "Its longest slice",
    ];
    for (row, name) in names.into_iter().enumerate() {
        table.row(name, &[small[row], large[row], large[row] / small[row]]);
    }
}
