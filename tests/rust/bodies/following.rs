//! Followers, the updates of a bake, and what an editor draws.

use super::*;

const FRAME: f32 = 1.0 / 60.0;

/// Moves a weightless body as it is told, until it stops. Gives the events of each frame that had any.
fn follow(follower: &mut Follower, grid: &Grid, position: &mut Vec3, frames: usize) -> Vec<FollowerEvents> {
    let mut events = Vec::new();
    for _ in 0..frames {
        let steering = follower.step(grid, *position, Footing::Weightless, seconds(FRAME.into())).unwrap();
        *position += steering.velocity * FRAME;
        events.extend(steering.events.iter());
        if matches!(steering.state, AgentState::Arrived | AgentState::NoRoute | AgentState::Idle) {
            break;
        }
    }
    events
}

fn bound_for(destination: Vec3, mover: Mover) -> Follower {
    let mut follower = Follower::new(FollowerOptions { mover, ..FollowerOptions::default() }).unwrap();
    follower.set_destination(destination).map(|()| follower).unwrap()
}

#[test]
fn a_follower_takes_the_time_of_its_route_and_never_enters_a_solid() {
    let mut leaps = 0;
    for seed in 0..4 {
        let grid = baked(&[jumper()], &archipelago(seed));
        for route in some_routes(&grid, &having(1), 30).iter().filter(|route| route.points().len() > 1) {
            let (mut position, goal) = (route.points()[0].position, route.points().last().unwrap().position);
            let (mut follower, frames) = (bound_for(goal, having(1)), route.seconds().get() as f32 / FRAME);
            let mut events = Vec::new();
            for _ in 0..(1.25 * frames) as usize + 30 {
                let chest = |feet: Vec3| feet + Vec3::Y;
                let before = position;
                events.extend(follow(&mut follower, &grid, &mut position, 1));
                assert!(grid.is_visible(chest(before), chest(position)).unwrap(), "seed {seed}: {position}");
            }
            let count = |kind| events.iter().filter(|&&event| event == kind).count();
            assert!(position.distance(goal) < 0.3, "seed {seed}: at {position}, not {goal}, after {events:?}");
            assert_eq!(
                [FollowerEvents::ARRIVED, FollowerEvents::ROUTE_CHANGED, FollowerEvents::STUCK].map(count),
                [1, 1, 0]
            );
            leaps += count(FollowerEvents::LEAP_ENDED);
        }
    }
    assert!(leaps > 30, "{leaps}");
}

#[test]
fn a_follower_goes_round_what_is_built_in_its_way_and_as_near_as_it_can() {
    let (mut grid, mut position) = (level(&open(12, 5)), at(0, 0));
    let mut follower = bound_for(at(11, 0), mover(4.0));
    follow(&mut follower, &grid, &mut position, 30);
    (0..4).for_each(|z| grid.edit(Edit::RemoveFloor(Cell::flat(6, z))).unwrap());
    follow(&mut follower, &grid, &mut position, 30);
    assert!(follower.route().points().iter().any(|point| point.cell.z == 4));
    grid.edit(Edit::RemoveFloor(Cell::flat(6, 4))).unwrap();
    let events = follow(&mut follower, &grid, &mut position, 600);
    assert!(events.contains(&FollowerEvents::UNREACHABLE));
    assert!(!events.contains(&FollowerEvents::ARRIVED));
    assert!(position.distance(at(5, 0)) < 0.6, "{position}");
    grid.edit(Edit::SetFloor { cell: Cell::flat(6, 0), lift: 0.0, surface: Surface::PLAIN }).unwrap();
    (0..300).for_each(|_| drop(follow(&mut follower, &grid, &mut position, 1)));
    assert!(position.distance(at(11, 0)) < 0.2, "{position}");
}

#[test]
fn a_weightless_follower_stays_on_a_walkway_however_that_lies() {
    for trial in 0..24 {
        let (yaw, shift) = ((trial / 6) as f32 * 0.4, (trial % 6) as f32 * 0.035);
        let span = |from: f32, to: f32| [from + shift, to + shift];
        let solids = [
            Solid::between([-9.0, 9.0], [-1.0, 0.0], [-9.0, 9.0]),
            Solid::between(span(-1.0, 6.0), [2.3, 2.5], span(-1.0, 1.0)).swung(yaw),
            Solid::between(span(-1.0, 1.0), [2.3, 2.5], span(-1.0, 6.0)).swung(yaw),
        ];
        let grid = baked(&[person()], &solids);
        let [mut position, goal] = [[5.0, 2.5, 0.0], [0.0, 2.5, 5.0]].map(|end| Vec3::from(physics::swung(end, yaw)));
        let mut follower = bound_for(goal, having(1));
        for _ in 0..150 {
            follow(&mut follower, &grid, &mut position, 1);
            let [x, y, z] = physics::swung(position.into(), -yaw);
            assert!((y - 2.5).abs() < 0.05, "trial {trial}: it fell at {position}");
            assert!(x.min(z) - shift < 1.0, "trial {trial}: it is over the edge at {position}");
        }
        assert!(position.distance(goal) < 0.2, "trial {trial}: {position}");
    }
}

#[test]
fn a_destination_that_moves_in_every_frame_brings_few_routes() {
    let (grid, mut position) = (level(&open(100, 40)), at(0, 0));
    let (mut follower, mut routes) = (bound_for(at(99, 0), mover(4.0)), 0);
    for frame in 0..600 {
        follower.set_destination(at(99, 0) + Vec3::Z * frame as f32 / 20.0).unwrap();
        routes += follow(&mut follower, &grid, &mut position, 1).len();
    }
    assert!((3..8).contains(&routes), "{routes}");
}

#[test]
fn a_ride_takes_its_time_or_waits_for_the_game() {
    let mut grid = level("..###..");
    grid.add(HelperEdge::one_way(at(1, 0), at(5, 0), Price::Seconds(seconds(2.0)))).unwrap();
    let (mut follower, mut position) = (bound_for(at(6, 0), mover(60.0)), at(1, 0));
    follow(&mut follower, &grid, &mut position, 60);
    assert!(position.distance(at(3, 0)) < 0.1, "{position}");
    assert!(follow(&mut follower, &grid, &mut position, 70).contains(&FollowerEvents::ARRIVED));

    follower.set_options(FollowerOptions { game_ends_rides: true, ..*follower.options() }).unwrap();
    position = at(0, 0);
    let events = follow(&mut follower, &grid, &mut position, 300);
    assert!(position == at(1, 0), "{position} {events:?}");
    assert!(events.last() == Some(&FollowerEvents::RIDE_STARTED), "{position} {events:?}");
    position = at(5, 0);
    follower.end_ride();
    assert!(follow(&mut follower, &grid, &mut position, 9).contains(&FollowerEvents::ARRIVED));
}

#[test]
fn a_body_that_does_not_move_is_stuck_once_and_bad_input_is_refused() {
    let (grid, mut follower) = (level("......"), bound_for(at(5, 0), mover(4.0)));
    let mut step = |position| follower.step(&grid, position, Footing::Grounded, seconds(0.1));
    let stuck: Vec<usize> =
        (0..50).filter(|_| step(at(0, 0)).unwrap().events.contains(FollowerEvents::STUCK)).collect();
    assert!(matches!(stuck[..], [19..=21]), "{stuck:?}");
    assert_eq!(step(at(0, 0)).unwrap().applied_to(Vec3::new(9.0, -3.0, 9.0)), Vec3::new(4.0, -3.0, 0.0));
    assert_refused(step(Vec3::NAN), "position");
    assert_refused(follower.set_destination(Vec3::INFINITY), "destination");
    assert_refused(
        Follower::new(FollowerOptions { stop_distance: -1.0, ..FollowerOptions::default() }),
        "stop_distance",
    );
}

#[test]
fn an_update_gives_the_floors_of_a_whole_bake_and_touches_only_what_moved() {
    let (mut solids, request) = (archipelago(3), BakeRequest::default());
    let (mut grid, mut earlier) = (baked(&[jumper()], &solids), scenery_of(&solids));
    for (index, moved) in [(0, 0.0), (1, 0.7), (4, -1.3), (7, 40.0)] {
        if moved != 0.0 {
            solids[index] =
                Solid::standing(Vec3::new(moved + index as f32, 1.0, 3.0), Vec3::new(2.0, 1.1, 1.3)).turned(moved);
        }
        let (scenery, revision) = (scenery_of(&solids), grid.revision());
        BakeJob::update(&grid, &earlier, &scenery, &request).unwrap().finish(&mut grid).unwrap();
        assert_eq!(grid.revision() == revision, moved == 0.0);
        assert_eq!(places(&grid, &having(1)), places(&baked(&[jumper()], &solids), &having(1)), "solid {index}");
        earlier = scenery;
    }
    let far = grid.floors(&having(1)).unwrap().into_iter().max_by_key(|cell| cell.z).unwrap();
    grid.edit(Edit::RemoveFloor(far)).unwrap();
    solids.push(Solid::standing(Vec3::ZERO, Vec3::ONE));
    BakeJob::update(&grid, &earlier, &scenery_of(&solids), &request).unwrap().finish(&mut grid).unwrap();
    assert!(grid.floor(far).is_none());
}

#[test]
fn a_vast_ground_is_baked_only_around_the_rest() {
    let house = Solid::standing(Vec3::new(300.0, 0.0, 0.0), Vec3::splat(4.0));
    let scenery = scenery_of(&[Solid::between([-2000.0, 2000.0], [-1.0, 0.0], [-2000.0, 2000.0]), house]);
    let mut grid = Grid::for_bodies(&[person()], Layout::default()).unwrap();
    assert_eq!(scenery.bounds(&grid), Some([Vec3::new(-2000.0, -1.0, -2000.0), Vec3::new(2000.0, 4.0, 2000.0)]));
    assert_refused(grid.bake_scenery(&scenery, &BakeRequest::default()), "give the bake bounds");
    grid.bake_scenery(&scenery, &BakeRequest { trims_vast_colliders: true, ..BakeRequest::default() }).unwrap();
    assert!(route(&grid, [[290.0, 0.0, 0.0], [310.0, 0.0, 0.0]], 1).is_ok());
    assert!(grid.stats().floors < 100_000);
}

#[test]
fn a_rectangle_on_the_screen_blocks_what_it_covers_of_an_isometric_map() {
    let mut grid = level(&open(20, 20));
    let [x_axis, z_axis] = [2.0, -2.0].map(|x| Vec3::new(x, 0.0, 1.0).normalize());
    grid.set_transform(Transform { x_axis, y_axis: Vec3::Y, z_axis, origin: Vec3::ZERO }).unwrap();
    let (center, half) = (grid.position_of(Cell::flat(10, 10)), Vec3::new(-5.0, 0.0, 1.0));
    grid.add(Area::blocker(grid.box_around(center, [half * Vec3::X, Vec3::ZERO, half * Vec3::Z]).unwrap())).unwrap();
    let free = grid.floors(&Mover::default()).unwrap();
    for cell in (0..400).map(|index| Cell::flat(index % 20, index / 20)) {
        let beyond = ((grid.position_of(cell) - center).abs() - half.abs()).max_element();
        assert!(if free.contains(&cell) { beyond > 0.0 } else { beyond < 0.95 }, "{cell}");
    }
}
