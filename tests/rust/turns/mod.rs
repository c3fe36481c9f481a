//! Games that are made of cells: hexagons, pawns, sight, cover and rooms.

mod cover;
mod hexagons;
mod moves;
mod rooms;
mod sight;
mod steps;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::*;

/// Squares with four and with eight neighbours, and hexagons in every layout.
fn tilings() -> impl Iterator<Item = GridOptions> + Clone {
    let squares =
        [Diagonals::Never, Diagonals::BothSidesOpen].map(|diagonals| GridOptions { diagonals, ..Default::default() });
    squares.into_iter().chain(Hexagons::ALL.map(of_hexagons))
}

fn of_hexagons(layout: Hexagons) -> GridOptions {
    GridOptions { hexagons: Some(layout), ..GridOptions::default() }
}

fn four_ways() -> GridOptions {
    GridOptions { diagonals: Diagonals::Never, ..GridOptions::default() }
}

/// A square map on which each symbol is drawn from some.
fn scatter(rng: &mut Pcg64Mcg, side: usize, symbols: &str) -> String {
    let mut symbol = |x| if x == side { '\n' } else { symbols.as_bytes()[rng.random_range(0..symbols.len())].into() };
    (0..side * (side + 1)).map(|place| symbol(place % (side + 1))).collect()
}

fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

fn floors_of(grid: &Grid) -> Vec<Cell> {
    grid.floors(&Mover::default()).unwrap()
}

/// The floors that are one step from one.
fn neighbours(grid: &Grid, cell: Cell) -> Vec<Cell> {
    let around = (0..9).filter(|&n| n != 4).map(|n| Cell::new(cell.x + n % 3 - 1, cell.y, cell.z + n / 3 - 1));
    around.filter(|&next| is_a_step(grid, cell, next)).collect()
}

fn is_a_step(grid: &Grid, from: Cell, to: Cell) -> bool {
    let route = || grid.route(grid.position_of(from), grid.position_of(to), &Mover::default());
    grid.floor(to).is_some() && route().is_ok_and(|route| route.points().iter().map(|point| point.cell).eq([from, to]))
}

fn toward(places: &[Vec3], mover: Mover) -> FieldQuery<'_> {
    FieldQuery { places, mover, ..FieldQuery::default() }
}
