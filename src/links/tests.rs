//! An edit links only so much again, and yet leaves the links of a fresh level.

use glam::Vec3;
use rand::RngExt;

use super::{Rim, Traits, Way};
use crate::{
    Area, BakeRequest, Body, Cell, Collider, CostFactor, Edit, Effect, Geometry, Grid, HelperEdge, Layout, Mover,
    Price, Scenery, Seconds, Shape, Surface, Transform,
};

const SIDE: f32 = 18.0;

/// All that a mover has of one floor, whatever its node.
#[derive(Debug, PartialEq)]
struct Floor {
    cell: Cell,
    way: Way,
    factor: f32,
    rim: Option<Rim>,
    other_decks: Vec<Cell>,
    rides: Vec<([Cell; 2], Option<super::leaps::Leap>)>,
}

fn floors(grid: &Grid, mover: &Mover) -> Vec<Floor> {
    let links = &grid.nav_graph(grid.class_of(mover).unwrap()).unwrap().links;
    let floor = |node| Floor {
        cell: links.cell(node),
        // A floor that has lost a ride is classified by another rule, which is as sound.
        way: Way { traits: links.way(node).traits - Traits::PLAIN, ..links.way(node) },
        factor: links.factor(node),
        rim: links.rim(node).copied(),
        other_decks: links.deck_steps_of(node).iter().map(|step| links.cell(step.to)).collect(),
        rides: links.helper_links_of(node).map(|it| ([it.from, it.to].map(|end| links.cell(end)), it.leap)).collect(),
    };
    let mut floors: Vec<Floor> = links.floors().map(floor).collect();
    floors.sort_unstable_by_key(|floor| floor.cell);
    floors
}

/// Turned crates, some of which lean and make ramps.
fn yard(body: Body, dice: &mut impl RngExt) -> Grid {
    let mut scenery = Scenery::new();
    let ground = Collider::new(Geometry::Box(Vec3::new(SIDE + 2.0, 1.0, SIDE + 2.0)));
    scenery.add(ground.at(Vec3::new(SIDE / 2.0, -0.5, SIDE / 2.0))).unwrap();
    for number in 0..14 {
        let [x, z, yaw, height] = [3.0..SIDE, 3.0..SIDE, 0.0..3.0, 0.4..2.4].map(|range| dice.random_range(range));
        let turn =
            glam::Quat::from_rotation_y(yaw) * glam::Quat::from_rotation_x(if number % 4 == 0 { 0.4 } else { 0.0 });
        let [x_axis, y_axis, z_axis] = Vec3::AXES.map(|axis| turn * axis);
        let transform = Transform { x_axis, y_axis, z_axis, origin: Vec3::new(x, 0.0, z) };
        scenery.add(Collider { transform, ..Collider::new(Geometry::Box(Vec3::new(1.7, height, 2.5))) }).unwrap();
    }
    let mut grid = Grid::for_bodies(&[body], Layout::default()).unwrap();
    grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    grid
}

fn random_area(dice: &mut impl RngExt) -> Area {
    let [x, z, yaw, wide, deep] =
        [0.0..SIDE, 0.0..SIDE, 0.0..3.0, 0.1..2.0, 0.1..2.0].map(|range| dice.random_range(range));
    let center = Vec3::new(x, 0.3, z);
    let shape = match dice.random_range(0..3) {
        0 => Shape::Cylinder { center, radius: wide / 2.0, height: 1.0 },
        _ => Shape::Box { center, size: Vec3::new(wide, 1.0, deep), yaw },
    };
    let mud = Surface { cost: CostFactor::new(2.0).unwrap(), tags: dice.random_range(0..2) };
    let blocker = Area::blocker(shape);
    if dice.random_range(0..3) == 0 { Area { effect: Effect::Cover(mud), ..blocker } } else { blocker }
}

/// Gives how many rides its floors had in the end.
fn assert_edits_leave_fresh_links(body: Body, seed: u64, rounds: usize) -> usize {
    let dice = &mut crate::dice::dice(seed, 0, 0);
    let mut grid = yard(body, dice);
    let movers = [Mover::default(), Mover { barred: 1, ..Mover::default() }];
    let areas: Vec<_> = (0..24).map(|_| grid.add(random_area(dice)).unwrap()).collect();
    let lift = HelperEdge::one_way(Vec3::ZERO, Vec3::X * 5.0, Price::Seconds(Seconds::ZERO));
    let lift_id = grid.add(lift).unwrap();
    for round in 0..rounds {
        movers.iter().for_each(|mover| drop(floors(&grid, mover)));
        for _ in 0..3 {
            grid.replace(areas[dice.random_range(0..areas.len())], random_area(dice)).unwrap();
        }
        grid.replace(lift_id, HelperEdge { enabled: round % 2 == 1, ..lift }).unwrap();
        let cell = Cell::new(dice.random_range(20..80), 2, dice.random_range(20..80));
        grid.edit(Edit::SetBlock(cell, None)).unwrap();
        let fresh = Grid::load(&grid.save().unwrap()).unwrap();
        for mover in &movers {
            let [found, expected] = [&grid, &fresh].map(|grid| floors(grid, mover));
            assert_eq!(found.iter().zip(&expected).find(|pair| pair.0 != pair.1), None, "seed {seed}, round {round}");
            assert_eq!(found.len(), expected.len(), "seed {seed}, round {round}");
        }
    }
    floors(&grid, &movers[0]).iter().map(|floor| floor.rides.len()).sum()
}

#[test]
fn an_edited_level_has_the_steps_and_rims_of_a_fresh_one() {
    for seed in 0..4 {
        assert_edits_leave_fresh_links(Body::default(), seed, 20);
    }
}

#[test]
fn an_edited_level_has_the_leaps_of_a_fresh_one() {
    for seed in 0..3 {
        let jumper = Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) };
        assert!(assert_edits_leave_fresh_links(jumper, seed, 8) > 500);
    }
}
