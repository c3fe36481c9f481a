//! Games that go by turns: routes on hexagons, fields of view, and a turn of many pawns.

use std::collections::BTreeSet;
use std::ffi::{c_int, c_void};

use rand::seq::IndexedRandom;
use wendway::*;

use crate::maps::{self, Ground};
use crate::measure::{Table, best_of_three, mean, median, timed};
use crate::scene::rng;

/// A map's walls.
struct Plan {
    width: i32,
    depth: i32,
    is_open: Vec<bool>,
}

impl Plan {
    fn of(name: &str) -> Self {
        let peer = maps::on(name, Ground::Flat).peer;
        Self {
            width: peer.width as i32,
            depth: peer.depth as i32,
            is_open: peer.costs.iter().map(|&cost| cost > 0.0).collect(),
        }
    }

    fn has(&self, x: i32, z: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.depth).contains(&z) && self.is_open[(z * self.width + x) as usize]
    }

    fn grid(&self, options: GridOptions) -> Grid {
        let costs: Vec<f32> = self.is_open.iter().map(|&is_open| f32::from(is_open)).collect();
        let (width, depth) = (self.width as u32, self.depth as u32);
        let mut grid = Grid::new(options).unwrap();
        grid.set_floors(&FloorMap { width, depth, costs: Some(&costs), ..FloorMap::default() }).unwrap();
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        grid
    }
}

/// Floors at random that can all be reached from each other.
fn joined_floors(grid: &Grid, count: usize) -> Vec<Cell> {
    let (floors, rng) = (grid.floors(&Mover::default()).unwrap(), &mut rng());
    let sample: Vec<Cell> = floors.sample(rng, 3 * count).copied().collect();
    let joined_to = |hub: &Cell| {
        let hub = grid.position_of(*hub);
        let is_joined = |cell: &Cell| grid.is_reachable(hub, grid.position_of(*cell), &Mover::default()).unwrap();
        sample.iter().copied().filter(is_joined).take(count).collect::<Vec<_>>()
    };
    sample[..5].iter().map(joined_to).max_by_key(Vec::len).unwrap()
}

/// The `pathfinding` crate's A* has each hexagon's moves worked out beforehand, and the exact distance over open ground.
/// It takes the first of the many routes that tie. We look at them all, so that our choice does not depend on the indexes.
pub fn routes_on_hexagons() {
    const AROUND: [[[i32; 2]; 6]; 2] =
        [[[1, 0], [-1, 0], [0, 1], [-1, 1], [0, -1], [-1, -1]], [[1, 0], [-1, 0], [1, 1], [0, 1], [1, -1], [0, -1]]];
    let mut table = Table::new(&["Map", "Wendway, µs", "A*, µs", "Times quicker", "For the time alone"]);
    for name in maps::live_names() {
        let plan = Plan::of(name);
        let grid = plan.grid(GridOptions { hexagons: Some(Hexagons::OddRows), ..GridOptions::default() });
        let moves_of = |place: i32| {
            let (x, z) = (place % plan.width, place / plan.width);
            (0..6).zip(AROUND[z as usize % 2]).map(|(bit, [dx, dz])| u8::from(plan.has(x + dx, z + dz)) << bit).sum()
        };
        let moves: Vec<u8> = (0..plan.width * plan.depth).map(moves_of).collect();
        let a_star = |&[from, to]: &[Cell; 2]| {
            let successors = |&(x, z): &(i32, i32)| {
                let bits = moves[(z * plan.width + x) as usize];
                let open = (0..6).zip(AROUND[z as usize % 2]).filter(move |(bit, _)| bits >> bit & 1 != 0);
                open.map(move |(_, [dx, dz])| ((x + dx, z + dz), 1))
            };
            let estimate = |&(x, z): &(i32, i32)| {
                let (along, rows) = ((x - z / 2) - (to.x - to.z / 2), z - to.z);
                along.abs().max(rows.abs()).max((along + rows).abs())
            };
            pathfinding::prelude::astar(&(from.x, from.z), successors, estimate, |&at| at == (to.x, to.z)).unwrap().1
        };
        let ends = joined_floors(&grid, 120);
        let trips = ends.as_chunks::<2>().0;
        let mut route = Route::default();
        let mut ours = |&[from, to]: &[Cell; 2]| {
            let ends = Ends::Between(grid.position_of(from), grid.position_of(to));
            grid.find_route(&RouteQuery::new(ends, Mover::default()), &mut route).unwrap();
            route.points().len() as i32 - 1
        };
        let (own, steps) = best_of_three(|| trips.iter().map(&mut ours).collect::<Vec<_>>());
        let (peer, expected) = best_of_three(|| trips.iter().map(a_star).collect::<Vec<_>>());
        let time_of = |&[from, to]: &[Cell; 2]| {
            grid.shortest_time(grid.position_of(from), grid.position_of(to), &Mover::default()).unwrap().get().round()
                as i32
        };
        let (timing, times) = best_of_three(|| trips.iter().map(time_of).collect::<Vec<_>>());
        assert_eq!([&steps, &times], [&expected; 2]);
        table.row(name, &[own / trips.len() as f64, peer / trips.len() as f64, peer / own, peer / timing]);
    }
    table.geometric_mean();
}

const SYMMETRIC_SHADOWCAST: c_int = 13;

#[allow(unsafe_code, reason = "libtcod is a C library")]
unsafe extern "C" {
    fn TCOD_map_new(width: c_int, height: c_int) -> *mut c_void;
    fn TCOD_map_delete(map: *mut c_void);
    fn TCOD_map_set_properties(map: *mut c_void, x: c_int, y: c_int, is_transparent: bool, is_walkable: bool);
    fn TCOD_map_compute_fov(map: *mut c_void, x: c_int, y: c_int, radius: c_int, walls: bool, kind: c_int) -> c_int;
    fn TCOD_map_is_in_fov(map: *const c_void, x: c_int, y: c_int) -> bool;
}

/// libtcod clears its whole map for each view, so it gets a window of the usual size for a roguelike.
/// The two do not list quite the same cells; the tests hold ours to the algorithm's definition, and to symmetry.
#[allow(unsafe_code, reason = "libtcod is a C library")]
pub fn sight() {
    const WINDOW: [i32; 2] = [80, 50];
    let mut table =
        Table::new(&["Map and range", "Wendway, µs", "libtcod, µs", "Times quicker", "Cells that differ, %"]);
    for (name, radius) in maps::live_names().flat_map(|name| [8, 16, 40].map(|radius| (name, radius))) {
        let whole = Plan::of(name);
        let middle = joined_floors(&whole.grid(GridOptions::default()), 2)[0];
        let corner = [middle.x - WINDOW[0] / 2, middle.z - WINDOW[1] / 2];
        let cells = || (0..WINDOW[1]).flat_map(|z| (0..WINDOW[0]).map(move |x| Cell::flat(x, z)));
        let is_inside = |cell: Cell| (1..WINDOW[0] - 1).contains(&cell.x) && (1..WINDOW[1] - 1).contains(&cell.z);
        let is_open =
            cells().map(|cell| is_inside(cell) && whole.has(corner[0] + cell.x, corner[1] + cell.z)).collect();
        let plan = Plan { width: WINDOW[0], depth: WINDOW[1], is_open };
        // SAFETY: any size will do.
        let (grid, map) = (plan.grid(GridOptions::default()), unsafe { TCOD_map_new(WINDOW[0], WINDOW[1]) });
        // SAFETY: the map lives, and the cell is on it.
        cells().for_each(|Cell { x, z, .. }| unsafe {
            TCOD_map_set_properties(map, x, z, plan.has(x, z), plan.has(x, z))
        });
        let eyes: Vec<Cell> = grid.floors(&Mover::default()).unwrap().sample(&mut rng(), 200).copied().collect();
        let mut seen = Vec::new();
        // libtcod leaves out the cells that are at the very range.
        let ours =
            |eye, seen: &mut _| grid.field_of_view(&Sight::from(eye).within(radius as f32 - 1e-3), seen).unwrap();
        let theirs = |eye: Cell| {
            // SAFETY: the map lives, and the eye is on it.
            assert!(unsafe { TCOD_map_compute_fov(map, eye.x, eye.z, radius, true, SYMMETRIC_SHADOWCAST) } >= 0)
        };
        let (own, ()) = best_of_three(|| eyes.iter().for_each(|&eye| ours(eye, &mut seen)));
        let (peer, ()) = best_of_three(|| eyes.iter().copied().for_each(theirs));
        let [mut differing, mut all] = [0; 2];
        for &eye in &eyes {
            ours(eye, &mut seen);
            theirs(eye);
            let expected: BTreeSet<Cell> =
                // SAFETY: the map lives, and the cell is on it.
                cells().filter(|cell| unsafe { TCOD_map_is_in_fov(map, cell.x, cell.z) }).collect();
            differing += expected.symmetric_difference(&seen.iter().copied().collect()).count();
            all += expected.len();
        }
        // SAFETY: it is not used again.
        unsafe { TCOD_map_delete(map) };
        let count = eyes.len() as f64;
        table.row(
            &format!("{name}, {radius}"),
            &[own / count, peer / count, peer / own, 100.0 * differing as f64 / all as f64],
        );
    }
    table.geometric_mean();
}

/// A thousand pawns with goals of their own, beside a horde of as many after one target.
/// The first turn finds every pawn's route, and is left out of the mean.
pub fn pawns() {
    const COUNT: usize = 1000;
    let headings =
        ["Map", "First turn, ms", "Median turn, µs", "Mean turn, µs", "Swarm's step, µs", "Mean over that", "MB"];
    let mut table = Table::new(&headings);
    for name in ["32room_000", "8room_000", "maze512-4-0", "random512-10-0", "AR0011SR"]
        .into_iter()
        .filter(|name| maps::is_wanted(name))
    {
        let grid = Plan::of(name).grid(GridOptions::default());
        let cells = joined_floors(&grid, 2 * COUNT);
        let mut pawns = Pawns::default();
        for (&start, &goal) in cells.iter().zip(&cells[COUNT..]) {
            let id = pawns.add(&grid, start, &PawnOptions::default()).unwrap();
            pawns.set_goal(id, Some(goal)).unwrap();
        }
        let mut most_bytes = 0;
        let mut turn = |_| {
            let (time, moved) = timed(|| pawns.take_turn(&grid).unwrap());
            assert!(moved > COUNT / 2);
            most_bytes = most_bytes.max(pawns.bytes());
            time
        };
        let turns: Vec<f64> = (0..100).map(&mut turn).collect();

        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
        let positions: Vec<Vec3> = cells.iter().map(|&cell| grid.position_of(cell)).collect();
        swarm.add_agents(&grid, &AgentOptions::new(group), &positions[..COUNT]).unwrap();
        swarm.set_targets(&grid, group, &positions[COUNT..=COUNT]).unwrap();
        let steps: Vec<f64> =
            (0..300).map(|_| timed(|| swarm.step(&grid, Seconds::new(1.0 / 60.0).unwrap()).unwrap()).0).collect();
        let (turn, step) = (mean(&turns[1..]), mean(&steps[1..]));
        table.row(name, &[turns[0] / 1e3, median(&turns), turn, step, turn / step, most_bytes as f64 / 1e6]);
    }
}
