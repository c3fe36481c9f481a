//! What edits cost, and the questions that should need no flood.

use rand::RngExt;
use wendway::*;

use crate::maps;
use crate::measure::{Table, best_of_three, median, timed};
use crate::peer::Peer;
use crate::scene::{Scene, assert_same};

/// Each edit meets prepared indexes, and gets no time to sharpen them before the query.
pub fn edit_then_query() {
    let mut table = Table::new(&["Map", "Query, µs", "Edit, µs", "Both / query", "closing edits", "opening edits"]);
    for mut scene in maps::flat() {
        let mut route = Route::default();
        let mut alone = Vec::new();
        let mut edits = Vec::new();
        let mut ratios = [Vec::new(), Vec::new()];
        for number in 0..scene.trips.len() {
            if number % 4 == 0 {
                scene.prepare();
            }
            let (trip, opens) = (scene.trips[number], number % 2 == 1);
            let (before, _) = best_of_three(|| scene.route(trip, &mut route));
            let edit = scene.random_edit(opens);
            let (editing, ()) = timed(|| scene.grid.edit(edit).unwrap());
            let (after, answer) = timed(|| scene.route(trip, &mut route));
            if number % 10 == 9 {
                assert_same(answer, scene.peer.a_star(trip[0], trip[1]));
            }
            alone.push(before);
            edits.push(editing);
            ratios[usize::from(opens)].push((editing + after) / before);
        }
        table.row(
            &scene.name,
            &[median(&alone), median(&edits), median(&ratios.concat()), median(&ratios[0]), median(&ratios[1])],
        );
    }
    table.geometric_mean();
}

/// The goal is a walled-in floor; or the mover is, with a helper edge that leads only in.
pub fn refusals() {
    let mut table = Table::new(&["Map", "Flood, µs", "Refusal, ns", "Ratio", "Ratio for a pit"]);
    for mut scene in maps::flat() {
        let start = scene.trips[59][0];
        let cut_off = [scene.trips[59][1], scene.trips[30][1]].map(|cell| {
            for wall in (0..9)
                .filter(|&n| n != 4)
                .filter_map(|n| scene.peer.beside(cell, (n % 3 - 1, n / 3 - 1)))
                .collect::<Vec<_>>()
            {
                scene.peer.costs[wall] = 0.0;
                scene.grid.edit(Edit::RemoveFloor(scene.cell(wall))).unwrap();
            }
            scene.position(cell)
        });
        let from = scene.position(start);
        scene.grid.add(HelperEdge::one_way(from, cut_off[1], Price::Seconds(Seconds::ZERO))).unwrap();
        scene.peer.work_out_moves();
        scene.prepare();
        let (flood, ()) = best_of_three(|| assert!(!scene.peer.flood(start, scene.trips[59][1])));
        let refuse = |from, to| {
            let ask = |_| assert!(scene.grid.shortest_time(from, to, &Mover::default()).unwrap_err().is_no_route());
            best_of_three(|| (0..1000).for_each(ask)).0
        };
        let (island, pit) = (refuse(from, cut_off[0]), refuse(cut_off[1], from));
        table.row(&scene.name, &[flood, island, flood * 1000.0 / island, flood * 1000.0 / pit]);
    }
    table.geometric_mean();
}

fn tower(at: Vec3) -> Area {
    Area::blocker(Shape::cuboid(at + Vec3::Y, Vec3::new(3.0, 2.0, 3.0)))
}

pub fn moving_blockers() {
    let mut table = Table::new(&["Grid", "Median move of a 3 × 3 blocker, µs"]);
    for side in [256, 2048] {
        let mut scene = Scene::new("", Peer::flat(side, vec![1.0; side * side]));
        scene.prepare();
        let id = scene.grid.add(tower(Vec3::ZERO)).unwrap();
        let mut hop = |_| {
            let place = scene.random_floor();
            let tower = tower(scene.position(place));
            timed(|| scene.grid.replace(id, tower).unwrap()).0
        };
        table.row(&format!("{side} × {side}"), &[median(&(0..2001).map(&mut hop).collect::<Vec<_>>())]);
    }
    among_crates();
    moving_floors();
}

/// A deck of 4 × 4 moves above the crates, as in one frame.
fn moving_floors() {
    let mut table = Table::new(&["Moving a deck", "Sideways, µs", "Upward, µs"]);
    for (name, is_vehicle) in [("An extra floor", false), ("A vehicle", true)] {
        let times = [Vec3::X, Vec3::Y].map(|way| {
            let shape = |frame| Shape::cuboid(Vec3::splat(5.0) + way * frame as f32 / 30.0, Vec3::new(4.0, 0.5, 4.0));
            let deck = |frame: u32| ExtraFloor { is_vehicle, ..ExtraFloor::new(shape(frame)) };
            let mut grid = yard(Body::default());
            let id = grid.add(deck(0)).unwrap();
            grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
            let total = timed(|| (1..=300).for_each(|frame| grid.replace(id, deck(frame)).unwrap())).0;
            total / 300.0
        });
        table.row(name, &times);
    }
}

/// Eight by eight turned crates, 3 apart.
fn yard(body: Body) -> Grid {
    let (mut scenery, mut rng) = (Scenery::new(), crate::scene::rng());
    scenery.add(Collider::new(Geometry::Box(Vec3::new(28.0, 1.0, 28.0))).at(Vec3::new(12.0, -0.5, 12.0))).unwrap();
    for number in 0..64 {
        let size = Vec3::new(1.7, rng.random_range(0.4..1.1), 1.7);
        let (sin, cos) = rng.random_range(0.0..3.0_f32).sin_cos();
        let origin = Vec3::new((number % 8) as f32 * 3.0 + 1.5, size.y / 2.0, (number / 8) as f32 * 3.0 + 1.5);
        let [x_axis, z_axis] = [Vec3::new(cos, 0.0, -sin), Vec3::new(sin, 0.0, cos)];
        let transform = Transform { x_axis, y_axis: Vec3::Y, z_axis, origin };
        scenery.add(Collider { transform, ..Collider::new(Geometry::Box(size)) }).unwrap();
    }
    let mut grid = Grid::for_bodies(&[body], Layout::default()).unwrap();
    grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    grid
}

/// What the same edits cost a body that walks and one that jumps: alone, and with the next query, which renews the leaps.
fn among_crates() {
    let place = |frame: u32| Shape::cuboid(Vec3::new(10.5 + 0.3 * (frame % 11) as f32, 0.0, 12.0), Vec3::ONE);
    let lift = HelperEdge::two_way(Vec3::new(6.0, 0.0, 6.0), Vec3::new(9.0, 0.0, 9.0), Price::Seconds(Seconds::ZERO));
    let kinds: [(&str, &dyn Fn(u32) -> Feature); 3] = [
        ("Moving a blocker", &|frame| Area::blocker(place(frame)).into()),
        ("Moving mud", &|frame| Area::costing(place(frame), CostFactor::new(3.0).unwrap()).into()),
        ("Switching a lift", &|frame| HelperEdge { enabled: frame % 2 == 0, ..lift }.into()),
    ];
    let mut grids = [Body::default(), Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) }].map(yard);
    let mut table =
        Table::new(&["Among crates", "A walker, µs", "A jumper, µs", "Times as long", "With the next route"]);
    let [from, to] = [Vec3::new(0.0, 0.0, 12.0), Vec3::new(24.0, 0.0, 12.0)];
    for (name, feature) in kinds {
        let [walker, jumper] = grids.each_mut().map(|grid| {
            let id = grid.add(feature(0)).unwrap();
            grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
            let mut play = |frame| {
                let editing = timed(|| grid.replace(id, feature(frame)).unwrap()).0;
                (editing, editing + timed(|| grid.route(from, to, &Mover::default()).unwrap()).0)
            };
            let (edits, with_routes): (Vec<f64>, Vec<f64>) = (1..=33).map(&mut play).unzip();
            grid.remove(id).unwrap();
            [median(&edits), median(&with_routes)]
        });
        table.row(name, &[walker[0], jumper[0], jumper[0] / walker[0], jumper[1] / walker[1]]);
    }
}

/// Whether a tower of 3 × 3 would cut a trip off, against a breadth-first flood of the level with the tower built.
pub fn previews() {
    let mut table = Table::new(&["Map", "Flood, µs", "Median preview, µs", "Ratio"]);
    for mut scene in maps::flat() {
        scene.prepare();
        let (mut floods, mut previews) = (Vec::new(), Vec::new());
        for [from, to] in scene.trips.clone().into_iter().step_by(3) {
            let place = scene.random_floor();
            let edits = [Edit::Add(tower(scene.position(place)).into())];
            let pair = [[from, to].map(|end| scene.position(end))];
            let (preview, answer) = best_of_three(|| scene.grid.preview(&edits, &pair, &Mover::default()).unwrap());
            previews.push(preview);

            let costs = scene.peer.costs.clone();
            (0..9).for_each(|n| {
                scene
                    .peer
                    .beside(place, (n % 3 - 1, n / 3 - 1))
                    .into_iter()
                    .for_each(|cell| scene.peer.costs[cell] = 0.0)
            });
            scene.peer.work_out_moves();
            let (flood, reachable) = timed(|| scene.peer.flood(from, to));
            assert_eq!(answer[0], reachable && scene.peer.costs[from] > 0.0);
            floods.push(flood);
            scene.peer.costs = costs;
        }
        table.row(&scene.name, &[median(&floods), median(&previews), median(&floods) / median(&previews)]);
    }
    table.geometric_mean();
}
