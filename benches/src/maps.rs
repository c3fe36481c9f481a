//! The benchmark maps: Moving AI's, read from `../shared/data` or `WENDWAY_DATA`, and levels made from them.

use std::path::{Path, PathBuf};

use rand::RngExt;

use crate::peer::Peer;
use crate::scene::Scene;

const TRIPS: usize = 60;

pub fn data() -> PathBuf {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    std::env::var_os("WENDWAY_DATA").map_or_else(default, PathBuf::from)
}

fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let entries =
        std::fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}; set WENDWAY_DATA", folder.display()));
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut maps: Vec<PathBuf> =
        paths.flat_map(|path| if path.is_dir() { maps_in(&path) } else { vec![path] }).collect();
    maps.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    maps
}

pub fn is_wanted(name: &str) -> bool {
    name.contains(&std::env::var("MAPS").unwrap_or_default())
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// A map's width and its cost factors.
pub fn read(path: impl AsRef<Path>) -> (usize, Vec<f32>) {
    let text = std::fs::read_to_string(data().join(path)).unwrap();
    let rows: Vec<&str> = text.lines().skip(4).collect();
    let factor = |symbol| match symbol {
        '.' | 'G' => 1.0,
        'S' => 3.0,
        'W' => 6.0,
        _ => 0.0,
    };
    (rows[0].len(), rows.concat().chars().map(factor).collect())
}

/// The 16 maps of even cost, each with trips spread through its scenario file.
pub fn flat() -> impl Iterator<Item = Scene> {
    maps_in(&data().join("movingai")).into_iter().filter(|path| is_wanted(&name_of(path))).map(|path| {
        let (width, costs) = read(&path);
        let mut scene = Scene::new(&name_of(&path), Peer::flat(width, costs));
        let scenarios = std::fs::read_to_string(path.with_extension("map.scen")).unwrap();
        let lines: Vec<&str> = scenarios.lines().skip(1).filter(|line| !line.is_empty()).collect();
        for line in (0..TRIPS).map(|trip| lines[(2 * trip + 1) * lines.len() / (2 * TRIPS)]) {
            let numbers: Vec<usize> = line.split_whitespace().skip(4).take(4).map(|n| n.parse().unwrap()).collect();
            scene.trips.push([numbers[1] * width + numbers[0], numbers[3] * width + numbers[2]]);
        }
        scene
    })
}

/// Maps with swamp and water, towers of four storeys, and hills, each with random trips.
pub fn weighted() -> impl Iterator<Item = Scene> {
    let terrain = maps_in(&data().join("terrain")).into_iter().map(|path| {
        let (width, costs) = read(&path);
        (name_of(&path), Peer::flat(width, costs))
    });
    let made = [
        ("4 storeys of Berlin_0_256", tower("movingai/cities/Berlin_0_256.map")),
        ("4 storeys of den520d", tower("movingai/dao/den520d.map")),
        ("4 storeys of 32room_000", tower("movingai/rooms/32room_000.map")),
        ("IceFloes on hills", hills("movingai/sc1/IceFloes.map")),
    ];
    let levels = terrain.chain(made.map(|(name, peer)| (name.to_owned(), peer)));
    levels.filter(|(name, _)| is_wanted(name)).map(|(name, peer)| Scene::new(&name, peer).with_random_trips(TRIPS))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Flat,
    /// Cost factors from 1 to 4, in quarters.
    Mud,
    /// Six cells from trough to crest.
    Hills,
}

/// Towns, caves, rooms, a maze, noise and open country.
pub fn live_names() -> impl Iterator<Item = &'static str> {
    let names = [
        "Berlin_0_256",
        "brc202d",
        "den520d",
        "32room_000",
        "8room_000",
        "maze512-4-0",
        "random512-10-0",
        "IceFloes",
        "AR0011SR",
    ];
    names.into_iter().filter(|name| is_wanted(name))
}

/// A flat map's walls, on ground that varies in waves some fifty cells long.
pub fn on(name: &str, ground: Ground) -> Scene {
    let path = maps_in(&data().join("movingai")).into_iter().find(|path| name_of(path) == name).unwrap();
    let (width, costs) = read(path);
    let mut peer = Peer::flat(width, costs);
    for cell in 0..peer.costs.len() {
        let (x, z) = ((cell % width) as f32, (cell / width) as f32);
        let wave = (x / 17.0).sin() * (z / 23.0).cos() + ((x + 2.0 * z) / 11.0).sin() / 2.0;
        match ground {
            Ground::Flat => {}
            Ground::Mud => peer.costs[cell] *= 1.0 + (8.0 * wave.abs()).floor() / 4.0,
            Ground::Hills => peer.heights[cell] = (128.0 * (wave + 1.5)).round() / 64.0,
        }
    }
    Scene::new(name, peer)
}

/// A 256 × 256 corner of a map, stacked four times, each turned over, with six flights of stairs between storeys.
fn tower(path: &str) -> Peer {
    const SIDE: usize = 256;
    let (width, plan) = read(path);
    let mut peer = Peer::flat(SIDE, vec![0.0; SIDE * SIDE * 4]);
    peer.depth = SIDE;
    for cell in 0..peer.costs.len() {
        let x = cell % SIDE;
        let z = cell / SIDE % SIDE;
        let storey = cell / (SIDE * SIDE);
        let (x, z) = (if storey & 1 == 0 { x } else { SIDE - 1 - x }, if storey & 2 == 0 { z } else { SIDE - 1 - z });
        peer.costs[cell] = plan[z * width + x];
        peer.heights[cell] = 4.0 * storey as f32;
    }
    let mut rng = crate::scene::rng();
    let mut flights = 0;
    while flights < 18 {
        let foot = (flights / 6 * SIDE + rng.random_range(2..SIDE - 2)) * SIDE + rng.random_range(2..SIDE - 8);
        let well = (0..7)
            .flat_map(|x| [0, SIDE, 2 * SIDE].map(|z| foot - SIDE - 1 + x + z))
            .flat_map(|cell| [cell, cell + SIDE * SIDE]);
        if well.clone().any(|cell| peer.costs[cell] == 0.0) {
            continue;
        }
        well.filter(|cell| (1..=4).contains(&(cell % SIDE).wrapping_sub(foot % SIDE)))
            .for_each(|cell| peer.costs[cell] = 0.0);
        for step in 1..=3 {
            peer.costs[foot + step] = 1.0;
            peer.heights[foot + step] = peer.heights[foot] + step as f32;
        }
        let (top, landing) = (foot + 3, foot + 4 + SIDE * SIDE);
        peer.costs[landing] = 1.0;
        peer.join(top, landing, 2f64.sqrt(), true);
        flights += 1;
    }
    peer
}

/// A map draped over rolling ground, so that no two neighbouring floors are level.
fn hills(path: &str) -> Peer {
    let (width, costs) = read(path);
    let mut peer = Peer::flat(width, costs);
    for (cell, height) in peer.heights.iter_mut().enumerate() {
        let (x, z) = ((cell % width) as f32, (cell / width) as f32);
        *height = ((6.0 * (x / 23.0).sin() + 5.0 * (z / 17.0 + x / 41.0).cos()) * 256.0).round() / 256.0;
    }
    peer
}
