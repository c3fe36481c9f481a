pub mod board;
pub mod fuzz;
pub mod game;
pub mod model;
pub mod visibility;
pub mod worlds;

use wendway::{Cell, Diagonals, Grid, GridOptions, Legend, Mover, Seconds, Shape, Speed, Vec3};

/// The folder of the benchmark maps.
pub fn data() -> std::path::PathBuf {
    std::env::var_os("WENDWAY_DATA")
        .map_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data").into(), Into::into)
}

/// The middle of a flat map's cell.
pub fn at(x: i32, z: i32) -> Vec3 {
    above(Cell::flat(x, z))
}

/// The middle of the bottom of a unit cell.
pub fn above(cell: Cell) -> Vec3 {
    Vec3::new(cell.x as f32 + 0.5, cell.y as f32, cell.z as f32 + 0.5)
}

pub fn seconds(value: f64) -> Seconds {
    Seconds::new(value).unwrap()
}

pub fn mover(speed: f32) -> Mover {
    Mover::at(Speed::new(speed).unwrap())
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-4 + 2e-5 * b.abs()
}

#[track_caller]
pub fn assert_time(time: wendway::Result<Seconds>, expected: f64) {
    let time = time.unwrap().get();
    assert!(is_close(time, expected), "took {time} s instead of {expected}");
}

#[track_caller]
pub fn assert_refused<T>(result: wendway::Result<T>, words: &str) {
    let message = result.err().expect("the call should have failed").to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

pub fn level(text: &str) -> Grid {
    Grid::from_text(text).unwrap()
}

pub fn level_with(options: GridOptions, text: &str) -> Grid {
    let mut grid = Grid::new(options).unwrap();
    grid.load_text(text, Cell::default(), &Legend::default()).unwrap();
    grid
}

/// The rows of an open map.
pub fn open(width: usize, depth: usize) -> String {
    (".".repeat(width) + "\n").repeat(depth)
}

/// The rows of a map with floors where `is_open` says.
pub fn plan(width: i32, depth: i32, is_open: impl Fn(i32, i32) -> bool) -> String {
    let row = |z| (0..width).map(|x| if is_open(x, z) { '.' } else { '#' }).chain(['\n']).collect::<String>();
    (0..depth).map(row).collect()
}

/// A box that stands on flat ground.
pub fn slab(center: Vec3, width: f32, depth: f32) -> Shape {
    Shape::Box { center, size: Vec3::new(width, 1.0, depth), yaw: 0.0 }
}

pub fn time(grid: &Grid, from: Vec3, to: Vec3) -> wendway::Result<Seconds> {
    grid.shortest_time(from, to, &Mover::default())
}

#[track_caller]
pub fn assert_no_route<T>(result: wendway::Result<T>) {
    assert!(result.is_err_and(|error| error.is_no_route()));
}

pub const ALL_RULES: [Diagonals; 4] =
    [Diagonals::Never, Diagonals::BothSidesOpen, Diagonals::OneSideOpen, Diagonals::Always];
