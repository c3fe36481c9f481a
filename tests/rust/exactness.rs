//! Holds every fast path to a plain Dijkstra, on random levels under random edits.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use wendway::*;

use crate::support::model::Graph;
use crate::support::worlds::World;
use crate::support::{is_close, seconds};

/// The model's view of a world for one mover.
struct Truth {
    /// What counts in the choice of a route, and the times if those differ.
    graph: Graph,
    timed: Option<Graph>,
    mover: Mover,
}

impl Truth {
    fn of(world: &World, mover: Mover) -> Self {
        let timed = world.model.has_dislikes(&mover).then(|| world.model.graph(&mover));
        Self { graph: world.model.graph_with(&mover, true), timed, mover }
    }

    /// The floors from which a goal is reached, for any reach but its own floor.
    fn reaching(&self, world: &World, goal: Vec3, reach: Reach) -> Vec<Cell> {
        let reaches = |cell: &Cell| world.model.reaches(*cell, self.graph.heights[cell], &self.mover, goal, reach);
        self.graph.links.keys().copied().filter(reaches).collect()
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
        let (mut time, mut counted) = (0.0, 0.0);
        for pair in points.windows(2) {
            let link =
                |graph: &Graph| graph.link(pair[0].cell, pair[1].cell, pair[1].helper_edge).expect("the link exists");
            counted += link(&self.graph);
            time += link(self.timed.as_ref().unwrap_or(&self.graph));
            assert!(is_close(pair[1].seconds.get(), time), "{:?} should be reached at {time}", pair[1]);
        }
        assert!(is_close(counted, expected), "the route counts {counted} instead of {expected}");
    }
}

fn find(grid: &Grid, query: RouteQuery) -> Result<Route> {
    let mut route = Route::default();
    grid.find_route(&query, &mut route).map(|()| route)
}

/// Dear tests get only a share of the cases.
fn config(one_in: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(64u32, |cases| cases.parse().unwrap()).div_ceil(one_in);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    fn times_and_routes_match_dijkstra(seed in any::<u64>()) {
        under_edits(World::with_tag_costs(seed), check_trips);
    }

    #[test]
    fn the_nearest_of_many_matches_dijkstra(seed in any::<u64>()) {
        under_edits(World::with_tag_costs(seed), check_nearest);
    }

    #[test]
    fn the_closest_reachable_floor_is_reached_and_none_is_closer(seed in any::<u64>()) {
        under_edits(World::with_tag_costs(seed), check_closest);
    }

    #[test]
    fn goals_are_reached_from_beside_and_from_a_range_as_by_dijkstra(seed in any::<u64>()) {
        under_edits(World::with_tag_costs(seed), check_reach);
    }

    #[test]
    fn a_preview_tells_the_truth_and_leaves_no_trace(seed in any::<u64>()) {
        under_edits(World::with_tag_costs(seed), check_preview);
    }

    #[test]
    fn a_straightened_route_is_no_slower_and_stands(seed in any::<u64>()) {
        under_edits(World::with_tag_costs(seed), check_straightened);
    }

    #[test]
    fn fields_match_dijkstra_through_edits_between_slices(seed in any::<u64>()) {
        check_field(&mut World::with_tag_costs(seed));
    }

    #[test]
    fn a_sliced_route_is_the_whole_one_despite_edits(seed in any::<u64>()) {
        check_sliced_route(&mut World::with_tag_costs(seed));
    }

    #[test]
    fn hexagons_match_dijkstra(seed in any::<u64>()) {
        under_edits(World::of_hexagons(seed, false), |world, truth| {
            [check_trips, check_nearest, check_reach, check_preview].iter().for_each(|check| check(world, truth))
        });
    }

    #[test]
    fn fields_and_sliced_routes_on_hexagons_match_dijkstra(seed in any::<u64>()) {
        for check in [check_field, check_sliced_route, check_restoring] {
            check(&mut World::of_hexagons(seed, false));
        }
    }

    #[test]
    fn removing_blockers_in_any_order_restores_every_answer(seed in any::<u64>()) {
        check_restoring(&mut World::with_tag_costs(seed));
    }
}

proptest! {
    #![proptest_config(config(10))]

    #[test]
    fn long_routes_over_hills_and_mud_match_dijkstra(seed in any::<u64>()) {
        under_edits(World::large(seed), |world, truth| {
            [check_trips, check_nearest, check_reach, check_straightened].iter().for_each(|check| check(world, truth))
        });
    }

    #[test]
    fn long_routes_over_hexagons_match_dijkstra(seed in any::<u64>()) {
        under_edits(World::of_hexagons(seed, true), |world, truth| {
            [check_trips, check_nearest, check_reach].iter().for_each(|check| check(world, truth))
        });
    }

    #[test]
    fn a_long_sliced_route_is_the_whole_one_despite_edits(seed in any::<u64>()) {
        check_sliced_route(&mut World::large(seed));
    }
}

fn under_edits(mut world: World, check: fn(&mut World, &Truth)) {
    let movers = [world.mover(), world.mover()];
    for round in 0..6 {
        let mover = movers[round % 3 / 2];
        world.prepare_at_random(&Mover { speed: movers[1].speed, ..mover });
        (0..world.rng.random_range(0..5)).for_each(|_| world.edit());
        if world.rng.random_bool(0.15) {
            world.change_tag_costs();
        }
        let truth = Truth::of(&world, mover);
        check(&mut world, &truth);
    }
}

fn check_trips(world: &mut World, truth: &Truth) {
    let (mover, twin) = (&truth.mover, world.twin());
    // Listing its floors links a class whole, which queries are to do without too.
    let lister = if world.rng.random_bool(0.2) { &world.grid } else { &twin };
    assert_eq!(lister.floors(mover).unwrap(), truth.graph.links.keys().copied().collect::<Vec<_>>());
    assert_eq!(world.grid.checksum(), twin.checksum());
    for _ in 0..2 {
        let Some((start, from)) = truth.pick(world) else { return };
        let times = truth.graph.times_from(&[start]);
        for _ in 0..10 {
            let (goal, to) = truth.pick(world).unwrap();
            let time = world.grid.shortest_time(from, to, mover);
            assert_eq!(world.grid.is_reachable(from, to, mover), Ok(times.contains_key(&goal)));
            let route = world.grid.route(from, to, mover);
            assert_eq!(route, twin.route(from, to, mover), "the route depends on the indexes");
            assert_eq!(time, route.as_ref().map(Route::seconds).map_err(Error::clone));
            assert_eq!(route.as_ref().err().map(Error::is_no_route), (!times.contains_key(&goal)).then_some(true));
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
        let nearest = world.grid.nearest(ends, &truth.mover);
        let route = find(&world.grid, RouteQuery::new(ends, truth.mover));
        assert_eq!(route.as_ref().err().map(Error::is_no_route), (!times.contains_key(&one)).then_some(true));
        if let Ok(route) = route {
            assert_eq!(nearest.map(|nearest| (nearest.index, nearest.seconds)), Ok((route.chosen(), route.seconds())));
            let other = many[route.chosen()];
            let (from, to) = if matches!(ends, Ends::ToNearest(..)) { (one, other) } else { (other, one) };
            truth.check_route(&route, from, to, times[&one]);
        }
    }
}

/// A reach, and up to four goals near floors. Neither lies on the edge of a cell or a range.
fn pick_goals(world: &mut World, truth: &Truth) -> (Reach, Vec<Vec3>) {
    let reach =
        if world.rng.random() { Reach::Beside } else { Reach::Within(world.rng.random_range(0..12) as f32 + 0.4321) };
    let aside = Vec3::new(world.rng.random_range(-2..3) as f32 + 0.13, 0.07, 0.21) * world.model.options.cell_size;
    (reach, truth.pick_many(world).1.into_iter().map(|goal| goal + aside).collect())
}

fn check_reach(world: &mut World, truth: &Truth) {
    let Some((start, from)) = truth.pick(world) else { return };
    let (reach, goals) = pick_goals(world, truth);
    let ends = if let [goal] = goals[..] { Ends::Between(from, goal) } else { Ends::ToNearest(from, &goals) };
    let find = |grid: &Grid| find(grid, RouteQuery { reach, ..RouteQuery::new(ends, truth.mover) });
    let route = find(&world.grid);
    let floors = goals.iter().map(|&goal| truth.reaching(world, goal, reach)).collect::<Vec<_>>();
    assert_eq!(route, find(&world.twin()));
    let Some(&best) = truth.graph.reversed().times_from(&floors.concat()).get(&start) else {
        return assert!(route.unwrap_err().is_no_route());
    };
    let route = route.unwrap();
    let end = route.points().last().unwrap().cell;
    assert!(floors[route.chosen()].contains(&end));
    truth.check_route(&route, start, end, best);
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
    let query = RouteQuery { closest: true, ..RouteQuery::new(Ends::Between(from, wish), truth.mover) };
    let route = find(&world.grid, query).unwrap();
    let end = route.points().last().unwrap().cell;
    truth.check_route(&route, start, end, times[&end]);
    assert!(times.keys().all(|cell| distance(cell) >= distance(&end) - 1e-3));
    let is_as_close = |cell: &Cell| distance(cell) == distance(&end) && route.is_partial();
    assert!(times.iter().all(|(cell, &time)| !is_as_close(cell) || time > times[&end] - 1e-3));
    assert_eq!(Ok(route), find(&world.twin(), query));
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
    let query = RouteQuery { style: RouteStyle::Straightened, ..RouteQuery::new(Ends::Between(from, to), truth.mover) };
    let straight = find(&world.grid, query).unwrap();
    assert!(straight.seconds() <= stepped.seconds() || truth.timed.is_some());
    assert_eq!(Ok(&straight), find(&world.twin(), query).as_ref());
    let Ok(RouteState::Stands(time)) = world.grid.check_route(&straight, 0) else { panic!("a new route is broken") };
    assert!(is_close(time.get(), straight.seconds().get()));
    let rides = |route: &Route| route.points().iter().filter_map(|point| point.helper_edge).collect::<Vec<_>>();
    assert_eq!(rides(&straight), rides(&stepped));

    // Wherever a corner of the body passes, the model has a floor.
    let columns: BTreeSet<_> = truth.graph.links.keys().map(|cell| (cell.x, cell.z)).collect();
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
    let (mover, mut field) = (world.mover(), Field::default());
    let truth = Truth::of(world, mover);
    let (_, places) = truth.pick_many(world);
    let (reach, places) = if world.rng.random() { (Reach::Floor, places) } else { pick_goals(world, &truth) };
    let starts: Vec<Seconds> =
        places.iter().map(|_| seconds(*[0.0, 0.0, 1.2345, 6.789].choose(&mut world.rng).unwrap())).collect();
    let (outward, within) = (world.rng.random(), world.rng.random_bool(0.3).then(|| seconds(7.3171)));
    let query = FieldQuery { places: &places, mover, outward, within, reach, start_times: &starts };
    if field.start(&world.grid, &query).is_err() {
        return assert!(places.is_empty());
    }
    let mut unbounded = Field::default();
    unbounded.start(&world.grid, &FieldQuery { within: None, ..query }).unwrap();
    for _ in 0..5 {
        for _ in 0..world.rng.random_range(0..5) {
            field.advance(&world.grid, Budget::new(world.rng.random_range(0..600))).unwrap();
            if world.rng.random_bool(0.1) { world.change_tag_costs() } else { world.edit() }
        }
        let truth = Truth::of(world, mover);
        let floors_of = |place: usize| match reach {
            // An edit may have given the place another floor.
            Reach::Floor => {
                let stay = world.grid.route(places[place], places[place], &mover);
                stay.iter().map(|route| route.points()[0].cell).collect()
            }
            _ => truth.reaching(world, places[place], reach),
        };
        let sources: Vec<(Cell, f64)> = starts
            .iter()
            .enumerate()
            .flat_map(|(place, start)| floors_of(place).into_iter().map(|cell| (cell, start.get())))
            .collect();
        if sources.is_empty() {
            return assert!(field.reached(&world.grid).unwrap_err().is_no_route());
        }
        let reached = check_whole_field(world, &truth, &mut unbounded, &sources, outward);
        let is_within = |floor: &Reached| within.is_none_or(|within| floor.seconds <= within);
        assert_eq!(field.reached(&world.grid).unwrap(), reached.into_iter().filter(is_within).collect::<Vec<_>>());
    }
}

/// Each floor's next step must be one of the best, and its time that step's and the time from there.
fn check_whole_field(
    world: &World,
    truth: &Truth,
    field: &mut Field,
    sources: &[(Cell, f64)],
    outward: bool,
) -> Vec<Reached> {
    let turned = |graph: &Graph| if outward { graph.clone() } else { graph.reversed() };
    let (graph, timed) = (turned(&truth.graph), turned(truth.timed.as_ref().unwrap_or(&truth.graph)));
    let counted = graph.times_starting_at(sources.iter().copied());
    let reached = field.reached(&world.grid).unwrap().to_vec();
    let times: BTreeMap<Cell, f64> = reached.iter().map(|floor| (floor.cell, floor.seconds.get())).collect();
    assert_eq!(times.keys().collect::<Vec<_>>(), counted.keys().collect::<Vec<_>>());
    for (&cell, &time) in &times {
        let position = world.model.standing(cell, graph.heights[&cell], &truth.mover);
        let next = field.next_step(&world.grid, position).unwrap();
        assert_eq!(field.time_at(&world.grid, position).map(Seconds::get), Ok(time));
        if next.cell == cell {
            assert!(is_close(time, counted[&cell]));
            assert!(sources.iter().any(|&(source, start)| source == cell && is_close(start, time)));
        } else {
            let step = |graph: &Graph| graph.link(next.cell, cell, next.helper_edge).unwrap();
            assert!(is_close(counted[&next.cell] + step(&graph), counted[&cell]));
            assert!(is_close(times[&next.cell] + step(&timed), time));
        }
    }
    reached
}

fn check_sliced_route(world: &mut World) {
    let (mover, mut job) = (world.mover(), RouteJob::default());
    for _ in 0..6 {
        let floors = world.twin().floors(&mover).unwrap();
        let Some([(start, from), (goal, to)]) = floors.sample_array(&mut world.rng).map(|cells: [Cell; 2]| {
            let height =
                |cell| (world.grid.position_of(cell) - world.model.options.origin).y / world.model.options.cell_size.y;
            cells.map(|cell| (cell, world.model.standing(cell, height(cell).into(), &mover)))
        }) else {
            return;
        };
        let closest = world.rng.random();
        let may_straighten = world.model.options.hexagons.is_none();
        let style = if world.rng.random() && may_straighten { RouteStyle::Straightened } else { RouteStyle::Cells };
        let query = RouteQuery { closest, style, ..RouteQuery::new(Ends::Between(from, to), mover) };
        job.start(&world.grid, &query).unwrap();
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
            assert_eq!(sliced, find(&world.twin(), query));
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
