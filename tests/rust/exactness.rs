//! Holds every fast path to a plain Dijkstra, on random levels under random edits.

use std::collections::BTreeMap;

use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use wendway::*;

use crate::support::model::Graph;
use crate::support::worlds::World;
use crate::support::{is_close, seconds};

/// The model's view of a world for one mover.
struct Truth {
    graph: Graph,
    mover: Mover,
}

impl Truth {
    fn of(world: &World, mover: Mover) -> Self {
        Self { graph: world.model.graph(&mover), mover }
    }

    fn pick(&self, world: &mut World) -> Option<(Cell, Vec3)> {
        let cell = *self.graph.links.keys().choose(&mut world.rng)?;
        Some((cell, world.model.standing(cell, self.graph.heights[&cell], &self.mover)))
    }

    fn pick_many(&self, world: &mut World) -> (Vec<Cell>, Vec<Vec3>) {
        (0..world.rng.random_range(1..5)).filter_map(|_| self.pick(world)).unzip()
    }

    /// Walks a route link by link, and checks the time at each point.
    fn check_route(&self, route: &Route, from: Cell, to: Cell, expected: f64) {
        let points = route.points();
        assert_eq!((points[0].cell, points[points.len() - 1].cell), (from, to));
        let mut time = 0.0;
        for pair in points.windows(2) {
            time += self
                .graph
                .link(pair[0].cell, pair[1].cell, pair[1].helper_edge)
                .expect("the route takes a link that exists");
            assert!(is_close(pair[1].seconds.get(), time), "{:?} should be reached at {time}", pair[1]);
        }
        assert!(is_close(time, expected), "the route takes {time} instead of {expected}");
    }
}

#[track_caller]
fn assert_agrees(found: Result<Seconds>, expected: Option<&f64>) {
    match (&found, expected) {
        (Ok(found), Some(&expected)) if is_close(found.get(), expected) => {}
        (Err(error), None) if error.is_no_route() => {}
        _ => panic!("found {found:?} instead of {expected:?}"),
    }
}

fn find(grid: &Grid, ends: Ends, mover: &Mover, options: RouteOptions) -> Result<Route> {
    let mut route = Route::default();
    grid.find_route(ends, mover, options, &mut route).map(|()| route)
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(64, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn times_and_routes_match_dijkstra(seed in any::<u64>()) {
        under_edits(seed, check_trips);
    }

    #[test]
    fn the_nearest_of_many_matches_dijkstra(seed in any::<u64>()) {
        under_edits(seed, check_nearest);
    }

    #[test]
    fn the_closest_reachable_floor_is_reached_and_none_is_closer(seed in any::<u64>()) {
        under_edits(seed, check_closest);
    }

    #[test]
    fn a_preview_tells_the_truth_and_leaves_no_trace(seed in any::<u64>()) {
        under_edits(seed, check_preview);
    }

    #[test]
    fn a_straightened_route_is_no_slower_and_stands(seed in any::<u64>()) {
        under_edits(seed, check_straightened);
    }

    #[test]
    fn fields_match_dijkstra_through_edits_between_slices(seed in any::<u64>()) {
        check_field(&mut World::new(seed));
    }

    #[test]
    fn a_sliced_route_is_the_whole_one_despite_edits(seed in any::<u64>()) {
        check_sliced_route(&mut World::new(seed));
    }

    #[test]
    fn removing_blockers_in_any_order_restores_every_answer(seed in any::<u64>()) {
        check_restoring(&mut World::new(seed));
    }
}

fn under_edits(seed: u64, check: fn(&mut World, &Truth)) {
    let mut world = World::new(seed);
    let movers = [world.mover(), world.mover()];
    for round in 0..6 {
        let mover = movers[round % 3 / 2];
        world.prepare_at_random(&Mover { speed: movers[1].speed, ..mover });
        (0..world.rng.random_range(0..5)).for_each(|_| world.edit());
        let truth = Truth::of(&world, mover);
        check(&mut world, &truth);
    }
}

fn check_trips(world: &mut World, truth: &Truth) {
    let (mover, twin) = (&truth.mover, world.twin());
    assert_eq!(world.grid.floors(mover).unwrap(), truth.graph.links.keys().copied().collect::<Vec<_>>());
    assert_eq!(world.grid.checksum(), twin.checksum());
    for _ in 0..2 {
        let Some((start, from)) = truth.pick(world) else { return };
        let times = truth.graph.times_from(&[start]);
        for _ in 0..10 {
            let (goal, to) = truth.pick(world).unwrap();
            assert_agrees(world.grid.shortest_time(from, to, mover), times.get(&goal));
            assert_eq!(world.grid.is_reachable(from, to, mover), Ok(times.contains_key(&goal)));
            let route = world.grid.route(from, to, mover);
            assert_eq!(route, twin.route(from, to, mover), "the route depends on the indexes");
            if let Some(&time) = times.get(&goal) {
                truth.check_route(&route.unwrap(), start, goal, time);
            }
        }
    }
}

fn check_nearest(world: &mut World, truth: &Truth) {
    let Some((one, position)) = truth.pick(world) else { return };
    let (many, positions) = truth.pick_many(world);
    for (ends, times) in [
        (Ends::FromNearest(&positions, position), truth.graph.times_from(&many)),
        (Ends::ToNearest(position, &positions), truth.graph.reversed().times_from(&many)),
    ] {
        assert_agrees(world.grid.nearest(ends, &truth.mover).map(|nearest| nearest.seconds), times.get(&one));
        if let Ok(route) = find(&world.grid, ends, &truth.mover, RouteOptions::default()) {
            let other = many[route.chosen()];
            let (from, to) = if matches!(ends, Ends::ToNearest(..)) { (one, other) } else { (other, one) };
            truth.check_route(&route, from, to, times[&one]);
        }
    }
}

fn check_closest(world: &mut World, truth: &Truth) {
    let Some((start, from)) = truth.pick(world) else { return };
    let times = truth.graph.times_from(&[start]);
    let wish = from
        + Vec3::new(world.rng.random_range(-50.0..50.0), 40.0, world.rng.random_range(-9.0..9.0))
            * world.rng.random_range(0.3..1.0);
    let wish = if world.rng.random() { wish } else { truth.pick(world).unwrap().1 };
    let half = world.model.options.cell_size.with_y(0.0) / 2.0;
    let distance = |cell: &Cell| {
        let middle = world.model.standing(*cell, truth.graph.heights[cell], &truth.mover);
        wish.clamp(middle - half, middle + half).distance(wish)
    };
    let (ends, options) = (Ends::Between(from, wish), RouteOptions { closest: true, ..RouteOptions::default() });
    let route = find(&world.grid, ends, &truth.mover, options).unwrap();
    let end = route.points().last().unwrap().cell;
    truth.check_route(&route, start, end, times[&end]);
    assert!(times.keys().all(|cell| distance(cell) >= distance(&end) - 1e-3));
    let is_as_close = |cell: &Cell| distance(cell) == distance(&end) && route.is_partial();
    assert!(times.iter().all(|(cell, &time)| !is_as_close(cell) || time > times[&end] - 1e-3));
    assert_eq!(Ok(route), find(&world.twin(), ends, &truth.mover, options));
}

fn check_preview(world: &mut World, truth: &Truth) {
    let (Some((start, from)), Some((goal, to))) = (truth.pick(world), truth.pick(world)) else { return };
    let kind = world.rng.random_range(0..6);
    let Some((thing, feature)) = world.feature(kind, &world.floors()) else { return };
    if world.rng.random() {
        world.grid.prepare(&truth.mover, Budget::UNLIMITED).unwrap();
    }
    let before = (world.grid.checksum(), world.grid.revision(), world.grid.route(from, to, &truth.mover));
    let reachable = world.grid.preview(&[Edit::Add(feature)], &[[from, to]], &truth.mover).unwrap();
    assert_eq!(before, (world.grid.checksum(), world.grid.revision(), world.grid.route(from, to, &truth.mover)));

    let mut twin = world.twin();
    twin.add(feature).unwrap();
    assert_eq!(Ok(reachable[0]), twin.is_reachable(from, to, &truth.mover));
    let mut model = world.model.clone();
    model.things.insert(FeatureId(u64::MAX), thing);
    let after = model.graph(&truth.mover);
    if after.links.contains_key(&start) && after.links.contains_key(&goal) {
        assert_eq!(reachable[0], after.times_from(&[start]).contains_key(&goal));
    }
}

fn check_straightened(world: &mut World, truth: &Truth) {
    let (Some((_, from)), Some((_, to))) = (truth.pick(world), truth.pick(world)) else { return };
    let Ok(stepped) = world.grid.route(from, to, &truth.mover) else { return };
    let options = RouteOptions { straighten: true, ..RouteOptions::default() };
    let straight = find(&world.grid, Ends::Between(from, to), &truth.mover, options).unwrap();
    assert!(straight.seconds() <= stepped.seconds());
    let Ok(RouteState::Stands(time)) = world.grid.check_route(&straight, 0) else { panic!("a new route is broken") };
    assert!(is_close(time.get(), straight.seconds().get()));
    let rides = |route: &Route| route.points().iter().filter_map(|point| point.helper_edge).collect::<Vec<_>>();
    assert_eq!(rides(&straight), rides(&stepped));

    // Wherever a corner of the body passes, the model has a floor.
    let columns: Vec<_> = truth.graph.links.keys().map(|cell| (cell.x, cell.z)).collect();
    let is_shortcut = |pair: &&[RoutePoint]| {
        pair[1].helper_edge.is_none() && truth.graph.link(pair[0].cell, pair[1].cell, None).is_none()
    };
    for pair in straight.points().windows(2).filter(is_shortcut) {
        let [a, b] = [0, 1].map(|end| crate::support::above(pair[end].cell));
        for sample in 0..400 {
            let corner = a.lerp(b, (sample / 4) as f32 / 99.0)
                + Vec3::new([-0.49, 0.49][sample % 2], 0.0, [-0.49, 0.49][sample / 2 % 2]);
            assert!(columns.contains(&(corner.x.floor() as i32, corner.z.floor() as i32)), "{pair:?} grazes a wall");
        }
    }
}

fn check_field(world: &mut World) {
    let mover = world.mover();
    let (goals, places) = Truth::of(world, mover).pick_many(world);
    let (outward, within) = (world.rng.random(), world.rng.random_bool(0.3).then(|| seconds(7.3171)));
    let mut field = Field::default();
    if field.start(&world.grid, &FieldQuery { places: &places, mover, outward, within }).is_err() {
        return assert!(goals.is_empty());
    }
    for _ in 0..5 {
        for _ in 0..world.rng.random_range(0..5) {
            field.advance(&world.grid, Budget::new(world.rng.random_range(0..600))).unwrap();
            world.edit();
        }
        let truth = Truth::of(world, mover);
        let graph = if outward { truth.graph } else { truth.graph.reversed() };
        let goals: Vec<Cell> = goals.iter().copied().filter(|goal| graph.links.contains_key(goal)).collect();
        let mut times: BTreeMap<Cell, f64> = graph.times_from(&goals);
        times.retain(|_, time| within.is_none_or(|within| *time <= within.get()));
        let reached = field.reached(&world.grid).unwrap().to_vec();
        assert_eq!(
            reached.iter().map(|floor| floor.cell).collect::<Vec<_>>(),
            times.keys().copied().collect::<Vec<_>>()
        );
        for floor in reached {
            assert_agrees(Ok(floor.seconds), times.get(&floor.cell));
            let next = field
                .next_step(&world.grid, world.model.standing(floor.cell, graph.heights[&floor.cell], &mover))
                .unwrap();
            let step = if goals.contains(&floor.cell) {
                0.0
            } else {
                graph.link(next.cell, floor.cell, next.helper_edge).unwrap()
            };
            assert!(is_close(times[&next.cell] + step, times[&floor.cell]));
        }
    }
}

fn check_sliced_route(world: &mut World) {
    let (mover, mut job) = (world.mover(), RouteJob::default());
    for _ in 0..6 {
        let truth = Truth::of(world, mover);
        let (Some((start, from)), Some((goal, to))) = (truth.pick(world), truth.pick(world)) else { return };
        let options = RouteOptions { closest: world.rng.random(), straighten: world.rng.random() };
        job.start(&world.grid, Ends::Between(from, to), &mover, options).unwrap();
        let mut edits = 3;
        let sliced = loop {
            match job.advance(&world.grid, Budget::new(world.rng.random_range(1..60))) {
                Ok(Progress::Working) if edits > 0 && world.rng.random_bool(0.2) => {
                    edits -= 1;
                    world.edit();
                    world.prepare_at_random(&mover);
                }
                Ok(Progress::Working) => {}
                other => break other.map(|_| job.route().unwrap().clone()),
            }
        };
        // A job keeps the cells that it was given, where a new query would snap again.
        if [(start, from), (goal, to)]
            .iter()
            .all(|&(cell, at)| world.grid.snap(at - Vec3::new(0.01, 0.0, 0.01)).is_ok_and(|snap| snap.cell == cell))
        {
            assert_eq!(sliced, find(&world.twin(), Ends::Between(from, to), &mover, options));
        }
    }
}

fn check_restoring(world: &mut World) {
    let mover = world.mover();
    let truth = Truth::of(world, mover);
    let places: Vec<Vec3> = (0..8).filter_map(|_| truth.pick(world)).map(|(_, position)| position).collect();
    let routes = |grid: &Grid| places.windows(2).map(|pair| grid.route(pair[0], pair[1], &mover)).collect::<Vec<_>>();
    let before = routes(&world.grid);
    let mut ids = Vec::new();
    for kind in [3, 3, 3, 3, 3, 2, 1] {
        ids.extend(world.feature(kind, &world.floors()).and_then(|(_, feature)| world.grid.add(feature).ok()));
        world.prepare_at_random(&mover);
    }
    ids.shuffle(&mut world.rng);
    ids.into_iter().for_each(|id| world.grid.remove(id).unwrap());
    assert_eq!(routes(&world.grid), before);
}
