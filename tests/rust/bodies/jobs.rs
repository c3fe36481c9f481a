//! Bakes in slices, on threads, within bounds, and of what can be reached.

use super::*;

fn house_on_a_plain() -> Scenery {
    scenery_of(&[
        Solid::between([-1000.0, 1000.0], [-1.0, 0.0], [-1000.0, 1000.0]),
        Solid::between([2.0, 6.0], [0.0, 3.0], [2.0, 6.0]),
    ])
}

fn fresh(body: Body) -> Grid {
    Grid::for_bodies(&[body], Layout::default()).unwrap()
}

#[test]
fn slices_and_threads_give_the_same_level_and_the_old_one_serves_meanwhile() {
    let scenery = scenery_of(&archipelago(1));
    let whole = baked_as(Layout::default(), &[jumper()], &scenery);
    for (workers, budget) in [(Workers::default(), 1), (Workers::default(), 5_000), (Workers::new(3).unwrap(), 1)] {
        let mut grid = baked(&[jumper()], &archipelago(2));
        let old_routes = some_routes(&grid, &having(1), 5);
        let mut job = BakeJob::new(&grid, &scenery, &BakeRequest::default()).unwrap();
        let mut shares = vec![job.progress()];
        while !job.advance_on(&workers, Budget::new(budget)).unwrap().is_done() {
            shares.push(job.progress());
        }
        assert!(shares.len() > 3, "{shares:?}");
        assert!(shares.is_sorted(), "{shares:?}");
        assert!(shares.last() < Some(&1.0), "{shares:?}");
        assert!(job.progress() == 1.0, "{shares:?}");
        assert_eq!(some_routes(&grid, &having(1), 5), old_routes);
        job.finish(&mut grid).unwrap();
        assert_eq!(grid.checksum(), whole.checksum());
        assert_eq!(some_routes(&grid, &having(1), 20), some_routes(&whole, &having(1), 20));
        assert_refused(job.finish(&mut grid), "finished already");
    }
}

#[test]
fn features_and_agents_outlive_a_bake() {
    let yard = Solid::between([0.0, 20.0], [-1.0, 0.0], [0.0, 8.0]);
    let wall = Solid::between([9.0, 10.0], [0.0, 3.0], [0.0, 6.0]);
    let (mut grid, mut swarm) = (baked(&[person()], &[yard]), Swarm::new(SwarmOptions::default()).unwrap());
    let group = swarm.add_group(&grid, GroupOptions { mover: having(1), ..GroupOptions::default() }).unwrap();
    let agent = swarm.add_agents(&grid, &AgentOptions::new(group), &[Vec3::new(1.0, 0.0, 1.0)]).unwrap()[0];
    swarm.set_targets(&grid, group, &[Vec3::new(19.0, 0.0, 1.0)]).unwrap();
    let mut job = BakeJob::new(&grid, &scenery_of(&[yard, wall]), &BakeRequest::default()).unwrap();
    assert!(job.advance(Budget::UNLIMITED).unwrap().is_done());
    swarm.step(&grid, seconds(1.0)).unwrap();
    let door = grid.add(Area::blocker(Shape::cuboid(Vec3::new(9.5, 1.0, 7.0), Vec3::splat(2.0)))).unwrap();
    job.finish(&mut grid).unwrap();
    assert_no_route(route(&grid, [[1.0, 0.0, 1.0], [19.0, 0.0, 1.0]], 1));
    grid.remove(door).unwrap();
    (0..100).for_each(|_| swarm.step(&grid, seconds(0.1)).unwrap());
    assert_eq!(swarm.agent(&grid, agent).unwrap().state, AgentState::Arrived);
}

#[test]
fn of_a_plain_two_kilometres_wide_only_the_bounds_are_baked() {
    let mut grid = fresh(person());
    let before = grid.checksum();
    assert_refused(grid.bake_scenery(&house_on_a_plain(), &BakeRequest::default()), "bounds");
    assert_eq!(grid.checksum(), before);
    grid.bake_scenery(
        &house_on_a_plain(),
        &BakeRequest::default().within([Vec3::splat(-10.0), Vec3::new(10.0, 2.0, 10.0)]),
    )
    .unwrap();
    assert_eq!(grid.stats().floors, 100 * 100 - 20 * 20);
}

#[test]
fn only_what_can_be_reached_is_kept_by_walking_or_by_leaps() {
    let mut scenery = house_on_a_plain();
    for (x, z) in [
        ([-10.0, 10.0], [-11.0, -10.0]),
        ([-10.0, 10.0], [10.0, 11.0]),
        ([-11.0, -10.0], [-11.0, 11.0]),
        ([10.0, 11.0], [-11.0, 11.0]),
    ] {
        Solid::between(x, [0.0, 5.0], z).add_to(&mut scenery);
    }
    let mut grid = fresh(person());
    let request = BakeRequest { reachable_from: &[Vec3::ZERO], ..BakeRequest::default() };
    grid.bake_scenery(&scenery, &request).unwrap();
    assert_eq!(grid.stats().floors, 100 * 100 - 20 * 20);
    assert!(grid.stats().level_bytes < 4 << 20);
    assert_refused(
        grid.bake_scenery(&scenery, &BakeRequest { reachable_from: &[Vec3::Y * 99.0], ..request }),
        "reachable_from[0]",
    );

    for seed in 0..4 {
        let (whole, mut kept) = (baked(&[jumper()], &archipelago(seed)), fresh(jumper()));
        let places = places(&whole, &having(1));
        kept.bake_scenery(&scenery_of(&archipelago(seed)), &BakeRequest { reachable_from: &places[..1], ..request })
            .unwrap();
        for &place in places.iter().step_by(37) {
            let time = |grid: &Grid| grid.shortest_time(places[0], place, &having(1)).ok();
            assert!(
                time(&whole).is_none() || time(&kept) == time(&whole),
                "seed {seed}, {place}: {:?} for {:?}",
                time(&kept),
                time(&whole)
            );
        }
    }
}

#[test]
fn a_box_baked_again_gives_the_routes_of_a_whole_new_bake() {
    for seed in 0..4 {
        let mut solids = archipelago(seed);
        let mut grid = baked(&[jumper()], &solids);
        some_routes(&grid, &having(1), 1);
        solids.push(Solid::standing(Vec3::new(6.5, 0.0, 4.0), Vec3::new(2.0, 2.5, 2.0)).turned(0.4));
        let around = [Vec3::new(4.5, -9.0, 2.0), Vec3::new(8.5, 9.0, 6.0)];
        grid.bake_scenery(&scenery_of(&solids), &BakeRequest::default().within(around)).unwrap();
        assert!(
            some_routes(&grid, &having(1), 60) == some_routes(&baked(&[jumper()], &solids), &having(1), 60),
            "seed {seed}"
        );
    }
}
