//! Random levels with storeys, costs, fences, helper edges and edits.

use super::*;
use crate::support::worlds::World;

fn worlds() -> impl Iterator<Item = (u64, World)> {
    let world = |seed| (seed, if seed % 12 == 0 { World::large(seed) } else { World::with_tag_costs(seed) });
    (0..std::env::var("WENDWAY_SEEDS").map_or(360, |seeds| seeds.parse().unwrap())).map(world)
}

fn trip(world: &mut World, floors: &[(Cell, f64)], mover: &Mover) -> [Vec3; 2] {
    [(); 2].map(|()| {
        floors.choose(&mut world.rng).map(|&(cell, height)| world.model.standing(cell, height, mover)).unwrap()
    })
}

#[test]
fn there_is_a_line_wherever_the_model_has_a_route_and_it_is_about_as_quick() {
    let mut shares = Vec::new();
    for (seed, mut world) in worlds() {
        let (mover, options) = (world.mover(), world.model.options);
        world.model.options =
            GridOptions { diagonals: Diagonals::BothSidesOpen, diagonal_counts_as_straight: false, ..options };
        let (graph, floors) = (world.model.graph(&mover), world.floors());
        let can_stand = world.grid.floors(&mover).unwrap();
        let floors: Vec<_> = floors.into_iter().filter(|floor| can_stand.binary_search(&floor.0).is_ok()).collect();
        let Some(&(start, height)) = floors.choose(&mut world.rng) else { continue };
        let times = graph.times_from(&[start]);
        for &(goal, goal_height) in floors.sample(&mut world.rng, 12) {
            let [from, to] =
                [(start, height), (goal, goal_height)].map(|(cell, y)| world.model.standing(cell, y, &mover));
            let found = find(&world.grid, Ends::Between(from, to), &mover, any_angle());
            assert_eq!(found.is_ok(), times.contains_key(&goal), "seed {seed}, {start} to {goal}");
            let Ok(route) = found else { continue };
            let Ok(RouteState::Stands(time)) = world.grid.check_route(&route, 0) else {
                panic!("seed {seed}: {route:?}")
            };
            assert_time(Ok(time), route.seconds().get());
            if !world.model.has_dislikes(&mover) && times[&goal] > 1.0 {
                // It goes over a rise that a route by cells may go round.
                let is_level = floors.iter().all(|floor| floor.1 == height);
                assert!(
                    !is_level || time.get() < times[&goal] + f64::from(options.cell_size.z / mover.speed.get()),
                    "seed {seed}: {time:?} for {}",
                    times[&goal]
                );
                shares.push(time.get() / times[&goal]);
            }
        }
    }
    assert!(shares.len() > 800);
    assert!(shares.iter().sum::<f64>() < 0.98 * shares.len() as f64);
}

#[test]
fn the_answer_follows_from_the_level_alone_however_it_is_sliced_and_edited() {
    let mut found = 0;
    for (seed, mut world) in worlds().step_by(2) {
        let mover = world.mover();
        let floors = world.floors();
        let mut job = RouteJob::default();
        for round in 0..6 {
            let [from, to] = trip(&mut world, &floors, &mover);
            let plain = RouteQuery { ends: Ends::Between(from, to), mover, closest: round == 5, ..any_angle() };
            let smooth = RouteQuery { wall_margin: 0.7, corner_radius: 2.0, follows_ground: true, ..plain };
            let query = if round % 2 == 0 { plain } else { smooth };
            if job.start(&world.grid, &query).is_err() {
                continue;
            }
            let floors_at_the_ends = |grid: &Grid| [from, to].map(|end| grid.snap(end).ok().map(|snap| snap.cell));
            let before = floors_at_the_ends(&world.grid);
            let mut outcome = Ok(Progress::Working);
            for slice in 0.. {
                outcome = job.advance(&world.grid, Budget::new(world.rng.random_range(1..400)));
                if outcome != Ok(Progress::Working) {
                    break;
                } else if slice < 40 && slice % 8 == 7 {
                    world.edit();
                    world.prepare_at_random(&mover);
                }
            }
            let mut route = Route::default();
            let expected = world.twin().find_route(&query, &mut route);
            if before == floors_at_the_ends(&world.grid) && mover.shape != MoverShape::Square(2) {
                assert_eq!(
                    outcome.ok().and(job.route()),
                    expected.ok().and(Some(&route)),
                    "seed {seed}, round {round}"
                );
            }
            if let Some(route) = job.route() {
                assert!(world.grid.check_route(route, 0).unwrap().stands(), "seed {seed}, round {round}: {route:?}");
                found += 1;
            }
        }
    }
    assert!(found > 250, "{found}");
}

#[test]
fn no_answer_depends_on_the_decks_that_floors_are_stored_on() {
    for (seed, mut world) in worlds().step_by(3) {
        let floors = world.floors();
        let mut edits: Vec<_> = floors
            .iter()
            .map(|&(cell, y)| Edit::SetFloor { cell, lift: y.rem_euclid(1.0) as f32, surface: Surface::PLAIN })
            .collect();
        let grids = [(); 2].map(|()| {
            rand::seq::SliceRandom::shuffle(&mut edits[..], &mut world.rng);
            let mut grid = Grid::new(world.model.options).unwrap();
            grid.apply(&edits).map(|_| grid).unwrap()
        });
        for _ in 0..10 {
            let [from, to] = trip(&mut world, &floors, &Mover::default());
            let [a, b] = grids.each_ref().map(|grid| {
                let scout = grid.scout(&Mover::default()).unwrap();
                let points =
                    [Scatter::Anywhere, Scatter::Within(from, 5.0)].map(|scatter| scout.random_point(scatter, seed));
                (
                    find(grid, Ends::Between(from, to), &Mover::default(), any_angle()),
                    points,
                    scout.nearest_wall(from, 9.0),
                )
            });
            assert!(
                a == b,
                "seed {seed}: {:?}",
                format!("{a:#?}").lines().zip(format!("{b:#?}").lines()).find(|(a, b)| a != b)
            );
        }
    }
}
