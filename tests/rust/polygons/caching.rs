//! No answer depends on which links a grid has at hand.

use super::grounds::Ground;
use super::*;

/// Crates that a body can jump onto.
fn crates(seed: u64) -> Ground {
    let (mut scene, mut rng) = (Scene::new(20.0, Vec2::ZERO), Pcg64Mcg::seed_from_u64(seed));
    scene.add_ground([0.0, 26.0], [0.0, 26.0]);
    for _ in 0..8 {
        let [x, z, angle, top] = [2.0..24.0, 2.0..24.0, 0.0..3.2, 0.4..1.1].map(|range| rng.random_range(range));
        scene.add_solid(Outline::rectangle(Vec2::new(x, z), Vec2::splat(2.0), angle), [0.0, top]);
    }
    let grid = scene.bake(Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) });
    Ground { name: format!("crates {seed}"), seed, grid, mover: mover(3.0) }
}

fn tiles_for_a_wide_square(seed: u64) -> Ground {
    let grid = level(&plan(70, 70, |x, z| x % 11 > 2 || z % 9 > 3));
    Ground { name: "wide square".into(), seed, grid, mover: Mover { shape: MoverShape::Square(3), ..mover(3.0) } }
}

const KINDS: [fn(u64) -> Ground; 6] = [
    Ground::tiles_for_a_body,
    tiles_for_a_wide_square,
    Ground::walled_yard,
    Ground::ragged_navmesh,
    Ground::side_view,
    crates,
];

fn random_feature(places: &[Vec3], rng: &mut Pcg64Mcg) -> Feature {
    let [here, there] = [(); 2].map(|()| places[rng.random_range(1..places.len())]);
    let shape = Shape::Box { center: here + Vec3::X, size: Vec3::new(1.2, 1.0, 2.5), yaw: rng.random_range(0.0..3.0) };
    let cover = |cost, tags| Effect::Cover(Surface { tags, ..Surface::costing(cost).unwrap() });
    match rng.random_range(0..6) {
        0 => HelperEdge::two_way(here, there, Price::Seconds(seconds(1.0))).into(),
        1 => Area { effect: cover(3.0, 0), ..Area::blocker(shape) }.into(),
        2 => Area { effect: cover(1.0, 1), ..Area::blocker(shape) }.into(),
        3 => ExtraFloor::new(Shape::cuboid(here + Vec3::Y * 0.6, Vec3::new(4.0, 0.2, 4.0))).into(),
        _ => Area::blocker(shape).into(),
    }
}

fn answers(grid: &Grid, mover: Mover, field: &mut Field, places: &[Vec3]) -> Vec<String> {
    let mut answers = Vec::new();
    for (&ends, seed) in places.as_chunks().0.iter().zip(0..) {
        for style in [RouteStyle::AnyAngle, RouteStyle::Cells] {
            answers.push(format!("{:?}", find(grid, &RouteQuery { mover, ..query(ends, style) })));
        }
        let scout = grid.scout(&mover).unwrap();
        answers.push(format!("{:?}", scout.cast_ray(ends[0], ends[1])));
        answers.push(format!("{:?}", scout.random_point(Scatter::WithIslands, seed)));
        drop(scout);
        answers.push(format!("{:?}", field.time_at(grid, ends[1])));
    }
    answers
}

#[test]
fn a_grid_with_little_or_no_cache_answers_as_a_fresh_one_after_edits_and_previews() {
    for (kind, limit) in KINDS.into_iter().flat_map(|kind| [(kind, 0), (kind, 60_000)]) {
        let ground = kind(limit as u64);
        let places: Vec<Vec3> = (0..6).map(|seed| ground.somewhere(seed)).collect();
        let (Ground { mut grid, name, mover, seed }, mut ids) = (ground, Vec::new());
        let (mover, mut rng) = (Mover { barred: 1, ..mover }, Pcg64Mcg::seed_from_u64(seed));
        grid.set_cache_limit(limit);
        let field_on = |grid: &Grid| {
            let mut field = Field::default();
            field.start(grid, &FieldQuery { places: &places[..2], mover, ..FieldQuery::default() }).map(|()| field)
        };
        let mut field = field_on(&grid).unwrap();
        for round in 0..8 {
            // A helper edge whose end has been covered is refused.
            ids.extend(grid.add(random_feature(&places, &mut rng)).ok());
            if round % 3 == 2 {
                grid.remove(ids.swap_remove(0)).unwrap();
            }
            let tried = [Edit::Add(random_feature(&places, &mut rng))];
            let mut fresh = Grid::load(&grid.save().unwrap()).unwrap();
            let [found, expected] =
                [&mut grid, &mut fresh].map(|it| it.preview(&tried, places.as_chunks().0, &mover).ok());
            assert_eq!(found, expected, "{name}, round {round}");
            grid.prepare(&mover, Budget::new(rng.random_range(0..100_000))).unwrap();

            let fresh = Grid::load(&grid.save().unwrap()).unwrap();
            // The places may have been built over.
            let Ok(mut fresh_field) = field_on(&fresh) else { continue };
            let expected = answers(&fresh, mover, &mut fresh_field, &places);
            for (found, expected) in answers(&grid, mover, &mut field, &places).iter().zip(&expected) {
                assert_eq!(found, expected, "{name}, round {round}");
            }
        }
    }
}

#[test]
fn leaps_are_drawn_the_same_however_the_level_was_made() {
    let Ground { mut grid, mover, .. } = crates(3);
    let corners = [Cell::flat(0, 0), Cell::flat(63, 63)];
    let (lines, region) = (grid.leap_lines(&mover).unwrap(), grid.save_region(corners).unwrap());
    grid.clear_region(corners).unwrap();
    grid.load_region(&region, Cell::default()).unwrap();
    assert!(!lines.is_empty());
    assert_eq!(grid.leap_lines(&mover).unwrap(), lines);
    assert_eq!(Grid::load(&grid.save().unwrap()).unwrap().leap_lines(&mover).unwrap(), lines);
}

#[test]
fn a_swarm_moves_the_same_with_no_cache() {
    for kind in KINDS {
        let [usual, uncached] = [None, Some(0)].map(|limit| {
            let mut ground = kind(1);
            let places: Vec<Vec3> = (0..12).map(|seed| ground.somewhere(seed)).collect();
            ground.grid.set_cache_limit(limit.unwrap_or(ground.grid.cache_limit()));
            let (grid, mut swarm) = (&ground.grid, Swarm::new(SwarmOptions::default()).unwrap());
            let group = swarm.add_group(grid, GroupOptions { mover: ground.mover, ..GroupOptions::default() }).unwrap();
            let agents = swarm.add_agents(grid, &AgentOptions::new(group), &places[1..]).unwrap();
            swarm.set_targets(grid, group, &places[..1]).unwrap();
            (0..20).for_each(|_| swarm.step(grid, seconds(0.1)).unwrap());
            let ends: Vec<Vec3> = agents.iter().map(|&agent| swarm.agent(grid, agent).unwrap().position).collect();
            assert!(ends.iter().zip(&places[1..]).any(|(end, start)| end.distance(*start) > 1.0), "{}", ground.name);
            ends
        });
        assert_eq!(usual, uncached);
    }
}

fn plain_with_posts(side: f32, body: Body) -> Grid {
    let mut scene = Scene::new(0.0, Vec2::ZERO);
    scene.add_ground([0.0, side], [0.0, side]);
    for [x, z] in (0..(side * side / 400.0) as u32).map(|post| [post % (side as u32 / 20), post / (side as u32 / 20)]) {
        let middle = Vec2::new(x as f32, z as f32) * 20.0 + 10.0;
        scene.add_solid(Outline::rectangle(middle, Vec2::splat(2.0), 0.5), [0.0, 1.0]);
    }
    scene.bake(body)
}

#[test]
fn a_first_question_takes_about_as_much_work_on_a_large_level_as_on_a_small_one() {
    let bodies = [Body::default(), Body::default().with_jump_height(1.2)];
    for (body, style) in bodies.into_iter().flat_map(|body| [(body, RouteStyle::AnyAngle), (body, RouteStyle::Cells)]) {
        let [small, large] = [40.0, 160.0].map(|side| {
            let (grid, mut job) = (plain_with_posts(side, body), RouteJob::default());
            job.start(&grid, &query([at(5, 5), at(15, 15)], style)).unwrap();
            (1..).find(|_| job.advance(&grid, Budget::new(20_000)).unwrap().is_done()).unwrap()
        });
        assert!(large <= 2 * small + 3, "{large} slices against {small}");
    }
}

#[test]
fn links_keep_to_the_limit_and_preparing_leaves_none() {
    let mut grid = plain_with_posts(160.0, Body::default());
    let bytes_a_floor = |grid: &Grid| grid.stats().index_bytes as f64 / grid.stats().floors as f64;
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    assert!(bytes_a_floor(&grid) < 2.0, "{:?}", grid.stats());

    let (prepared, limit) = (grid.stats().index_bytes, 500_000);
    grid.set_cache_limit(limit);
    for z in (5..160).step_by(20) {
        find(&grid, &query([at(1, z), at(150, z + 9)], RouteStyle::Cells)).unwrap();
    }
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    assert!((limit / 2..limit * 5 / 4).contains(&(grid.stats().index_bytes - prepared)), "{:?}", grid.stats());
}

#[test]
fn a_wide_square_can_preview_new_ground() {
    let mut grid = level(&open(8, 8));
    let bridge = ExtraFloor::new(Shape::cuboid(Vec3::new(34.0, -0.1, 4.0), Vec3::new(52.0, 0.2, 4.0)));
    let (wide, floors) = (Mover { shape: MoverShape::Square(3), ..Mover::default() }, grid.stats().floors);
    assert_eq!(grid.preview(&[Edit::Add(bridge.into())], &[[at(3, 3), at(55, 3)]], &wide).unwrap(), [true]);
    assert_eq!(grid.stats().floors, floors);
    assert_no_route(grid.shortest_time(at(3, 3), at(55, 3), &wide));
}

#[test]
fn on_a_large_level_a_follower_thinks_for_a_moment_whatever_is_cached_or_saved() {
    let (body, goal) = (Body::default().with_jump_height(1.2), at(70, 45));
    let trails = [false, true].map(|is_warm| {
        let (grid, mut feet) = (plain_with_posts(160.0, body), at(5, 5));
        let mut follower = Follower::new(FollowerOptions { mover: mover(5.0), ..FollowerOptions::default() }).unwrap();
        follower.set_destination(goal).unwrap();
        if is_warm {
            grid.route(feet, goal, &mover(5.0)).unwrap();
        }
        let mut step = |_| {
            if is_warm {
                follower = Follower::load(&grid, &follower.save(&grid).unwrap()).unwrap();
            }
            let steering = follower.step(&grid, feet, Footing::Weightless, seconds(0.02)).unwrap();
            assert!(steering.is_reachable);
            feet += steering.velocity * 0.02;
            (steering.state, feet)
        };
        (0..40).map(&mut step).collect::<Vec<_>>()
    });
    assert_eq!(trails[0], trails[1]);
    let waited = trails[0].iter().take_while(|step| step.0 == AgentState::Planning).count();
    assert!((1..=20).contains(&waited), "{waited}");
    assert!(trails[0][waited..].iter().all(|step| step.0 == AgentState::Moving));
}

#[test]
fn so_does_an_agent_before_a_long_trip() {
    let trails = [false, true].map(|is_warm| {
        let (grid, goal) = (plain_with_posts(160.0, Body::default()), at(150, 125));
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
        let ids = swarm.add_agents(&grid, &AgentOptions::new(group), &[at(5, 5)]).unwrap();
        swarm.set_destinations(&grid, &ids, &[goal]).unwrap();
        let mut step = |_| {
            if is_warm {
                grid.route(at(5, 5), goal, &mover(4.0)).unwrap();
                swarm = Swarm::load(&grid, &swarm.save(&grid).unwrap()).unwrap();
            }
            swarm.step(&grid, seconds(0.02)).unwrap();
            (swarm.agent(&grid, ids[0]).unwrap().state, swarm.checksum())
        };
        (0..30).map(&mut step).collect::<Vec<_>>()
    });
    assert_eq!(trails[0], trails[1]);
    let waited = trails[0].iter().take_while(|step| step.0 == AgentState::Planning).count();
    assert!((5..=20).contains(&waited), "{waited}");
}

#[test]
fn jobs_in_slices_are_not_held_up_by_a_crate_that_moves_far_away() {
    let slices = [false, true].map(|does_move| {
        let mut grid = plain_with_posts(120.0, Body::default().with_jump_height(1.2));
        let blocker =
            |slice: usize| Area::blocker(Shape::cuboid(at(105, 110) + Vec3::X * (slice % 5) as f32, Vec3::ONE));
        let id = grid.add(blocker(0)).unwrap();
        let (mut field, mut job) = (Field::default(), RouteJob::default());
        let places = [at(5, 5)];
        field
            .start(&grid, &FieldQuery { places: &places, within: Some(seconds(15.0)), ..FieldQuery::default() })
            .unwrap();
        job.start(&grid, &query([at(5, 5), at(40, 25)], RouteStyle::Cells)).unwrap();
        (1..1000).position(|slice| {
            grid.replace(id, blocker(if does_move { slice } else { 0 })).unwrap();
            let progress = [field.advance(&grid, Budget::new(2000)), job.advance(&grid, Budget::new(2000))];
            progress.into_iter().all(|progress| progress.unwrap().is_done())
        })
    });
    assert!(slices[1].unwrap() <= slices[0].unwrap() * 5 / 4, "{slices:?}");
}

#[test]
fn the_way_to_a_goal_that_is_cut_off_is_found_without_a_look_at_every_floor() {
    let mut grid = plain_with_posts(160.0, Body::default());
    grid.add(Area::blocker(Shape::cuboid(Vec3::new(80.0, 1.0, 80.0), Vec3::new(2.0, 2.0, 170.0)))).unwrap();
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    let mut job = RouteJob::default();
    job.start(&grid, &RouteQuery { closest: true, ..query([at(5, 5), at(150, 125)], RouteStyle::AnyAngle) }).unwrap();
    let slices = (0..1000).position(|_| job.advance(&grid, Budget::new(10_000)).unwrap().is_done()).unwrap();
    assert!(slices * 10_000 < grid.stats().floors / 2, "{slices}");
    let end = job.route().unwrap().points().last().unwrap().position;
    assert!(end.distance(Vec3::new(78.6, 0.0, 125.5)) < 0.3, "{end}");
}

#[test]
fn a_grid_keeps_prepared_for_its_followers_and_swarms() {
    let mut grid = level(&plan(40, 40, |x, z| x % 11 > 2 || z % 9 > 3));
    let [wide, wider] = [2, 3].map(|side| Mover { shape: MoverShape::Square(side), ..mover(1.0) });
    let mut follower = Follower::new(FollowerOptions { mover: wide, ..FollowerOptions::default() }).unwrap();
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    swarm.add_group(&grid, GroupOptions { mover: wider, ..GroupOptions::default() }).unwrap();
    for _ in 0..200 {
        follower.step(&grid, at(6, 6), Footing::Weightless, seconds(0.02)).unwrap();
        swarm.step(&grid, seconds(0.02)).unwrap();
        grid.keep_prepared(&Mover::default(), Budget::new(4000)).unwrap();
    }
    for mover in [Mover::default(), wide, wider] {
        assert!(grid.prepare(&mover, Budget::new(1)).unwrap().is_done());
    }
}
