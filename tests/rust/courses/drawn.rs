//! Courses that each hold one kind of leap. They are drawn along x, and run on every ground that can hold them.

use wendway::*;

use super::course::{Course, Ground};
use super::solid::{Solid, at_height, in_plan};
use super::{follow, route_for};
use crate::support::seconds;

const FRAME: f32 = 1.0 / 60.0;
const BAKED: [Ground; 3] = [Ground::Baked, Ground::Turned, Ground::Side];
const ALL: [Ground; 5] = [Ground::Tiles, Ground::Blocks, Ground::Baked, Ground::Turned, Ground::Side];

fn jumper() -> Body {
    Body { radius: 0.3, drop_height: 3.0, ..Body::default().with_jump_height(1.25) }
}

fn climber() -> Body {
    Body { climb_speed: 2.0, ..Body::default() }
}

fn bar(x: [f32; 2], y: [f32; 2]) -> Solid {
    Solid::between(x, y, [-2.0, 2.0])
}

fn ladder(x: f32, y: [f32; 2]) -> Solid {
    Solid::between([x - 0.05, x + 0.05], y, [-0.3, 0.3]).with_role(Role::Ladder)
}

fn heading(ground: Ground) -> Vec2 {
    Vec2::from_angle(if ground == Ground::Turned { 0.5 } else { 0.0 })
}

fn drawn(ground: Ground, body: Body, solids: &[Solid]) -> Course {
    Course { ground, body, solids: solids.iter().map(|solid| solid.placed(Vec3::ZERO, heading(ground))).collect() }
}

fn place(ground: Ground, [x, y]: [f32; 2]) -> Vec3 {
    at_height(heading(ground).rotate(Vec2::new(x, if ground.is_of_cells() { 0.5 } else { 0.0 })), y)
}

/// The leaps of the route, if there is one. A character must complete it.
#[track_caller]
fn leaps(course: &Course, ends: [[f32; 2]; 2]) -> Option<Vec<Gait>> {
    let (grid, trip) = (course.grid(), ends.map(|end| place(course.ground, end)));
    let route = route_for(course, &grid, trip)?;
    let limit = 1.2 * route.seconds().get() as f32 + 0.5;
    assert_eq!(follow(course, &grid, trip, limit, FRAME), Ok(()), "{:?} {ends:?}", course.ground);
    Some(route.points().iter().map(|point| point.gait).filter(|&gait| gait != Gait::Walk).collect())
}

#[test]
fn a_stair_of_whole_blocks_is_jumped_up_and_down() {
    let stair = [0.0, 1.0, 2.0, 3.0].map(|step| bar([step, step + 1.0], [-1.0, step]));
    for ground in ALL {
        for radius in [0.2, 0.3, 0.35] {
            let course = drawn(ground, Body { radius, drop_height: 1.5, ..jumper() }, &stair);
            assert_eq!(leaps(&course, [[0.5, 0.0], [3.5, 3.0]]), Some(vec![Gait::Jump; 3]), "{ground:?} {radius}");
            assert_eq!(leaps(&course, [[3.5, 3.0], [0.5, 0.0]]).map(|it| it.len()), Some(3), "{ground:?} {radius}");
        }
        let weak = drawn(ground, jumper().with_jump_height(0.95), &stair);
        assert_eq!(leaps(&weak, [[0.5, 0.0], [1.5, 1.0]]), None, "{ground:?}");
    }
}

#[test]
fn a_body_as_wide_as_a_cell_gets_up_and_down_a_ledge() {
    for ground in ALL {
        let terrace = [bar([0.0, 4.0], [-1.0, 0.0]), bar([4.0, 8.0], [-1.0, 1.0])];
        let course = drawn(ground, Body { radius: 0.5, ..jumper() }, &terrace);
        assert_eq!(leaps(&course, [[1.5, 0.0], [6.5, 1.0]]), Some(vec![Gait::Jump]), "{ground:?}");
        assert_eq!(leaps(&course, [[6.5, 1.0], [1.5, 0.0]]), Some(vec![Gait::Drop]), "{ground:?}");
    }
}

#[test]
fn a_small_platform_is_reached_at_any_angle() {
    for degrees in (0..90).step_by(4) {
        let end = at_height(Vec2::from_angle((degrees as f32).to_radians()) * 4.4, 0.0);
        let stone = Solid::between([-0.42, 0.42], [-1.0, 0.0], [-0.42, 0.42]);
        let solids = vec![stone, stone.placed(end, Vec2::from_angle(degrees as f32))];
        let course = Course { ground: Ground::Turned, body: jumper(), solids };
        assert_eq!(follow(&course, &course.grid(), [Vec3::ZERO, end], 2.0, FRAME), Ok(()), "{degrees}");
    }
}

#[test]
fn a_parapet_is_jumped_over_and_down_from() {
    for ground in BAKED {
        let with_a_parapet = |top: f32| {
            let solids = [bar([0.0, 1.0], [-1.0, 1.5]), bar([1.0, 1.2], [-1.0, top]), bar([1.2, 2.3], [-1.0, 0.0])];
            leaps(&drawn(ground, jumper(), &solids), [[0.5, 1.5], [1.8, 0.0]])
        };
        assert_eq!([2.5, 2.8].map(with_a_parapet), [Some(vec![Gait::Jump]), None], "{ground:?}");
    }
}

#[test]
fn a_gap_under_a_low_roof_is_hopped() {
    for ground in BAKED {
        let under = |roof: f32| {
            let solids = [bar([0.0, 3.0], [-1.0, 0.0]), bar([3.8, 7.0], [-1.0, 0.0]), bar([0.0, 7.0], [roof, 3.0])];
            leaps(&drawn(ground, jumper(), &solids), [[1.0, 0.0], [6.0, 0.0]])
        };
        assert_eq!([2.0, 1.83].map(under), [Some(vec![Gait::Jump]), None], "{ground:?}");
    }
}

/// Storeys at 0, 3 and 6, each with a hatch of this width round the origin, and a ladder.
fn tower(ground: Ground, width: f32, lid: Option<Role>, ladder_at: f32) -> Course {
    let hatch = [-width / 2.0, width / 2.0];
    let mut solids = vec![bar([-3.0, 3.0], [-1.0, 0.0]), ladder(ladder_at, [0.0, 6.0])];
    for storey in [[2.7, 3.0], [5.7, 6.0]] {
        solids.extend([bar([-3.0, hatch[0]], storey), bar([hatch[1], 3.0], storey)]);
        if ground != Ground::Side {
            solids.extend([[-2.0, hatch[0]], [hatch[1], 2.0]].map(|z| Solid::between(hatch, storey, z)));
        }
        solids.extend(lid.map(|role| Solid::between(hatch, [storey[1] - 0.1, storey[1]], hatch).with_role(role)));
    }
    drawn(ground, climber(), &solids)
}

#[test]
fn a_ladder_passes_a_hatch_that_the_body_fits_through_and_no_ceiling() {
    let cases =
        [(1.1, None, true), (1.1, Some(Role::OneWay), true), (1.1, Some(Role::Solid), false), (0.7, None, false)];
    for (ground, (width, lid, passes)) in BAKED.into_iter().flat_map(|ground| cases.map(|case| (ground, case))) {
        for ladder_at in [0.0, width / 2.0 - 0.05] {
            let course = tower(ground, width, lid, ladder_at);
            for ends in [[[-2.0, 0.0], [2.0, 6.0]], [[2.0, 6.0], [-2.0, 3.0]], [[-2.0, 3.0], [2.0, 0.0]]] {
                let expected = passes.then(|| vec![Gait::Climb]);
                assert_eq!(leaps(&course, ends), expected, "{ground:?} {width} {lid:?} {ladder_at} {ends:?}");
            }
        }
    }
}

#[test]
fn a_ladder_may_start_and_end_a_jump_from_the_floor() {
    let low = bar([0.0, 4.0], [-1.0, 0.0]);
    let on_a_wall = [low, bar([4.0, 8.0], [-1.0, 6.0]), ladder(3.95, [1.8, 5.0])];
    let over_a_void = [low, bar([9.0, 12.0], [5.0, 6.0]), ladder(6.5, [0.5, 6.0])];
    for ground in BAKED {
        for (solids, top) in [(on_a_wall, [6.0, 6.0]), (over_a_void, [11.0, 6.0])] {
            let [leaper, walker] =
                [Body { climb_speed: 2.0, ..jumper() }, climber()].map(|it| drawn(ground, it, &solids));
            for ends in [[[1.0, 0.0], top], [top, [1.0, 0.0]]] {
                assert_eq!(leaps(&leaper, ends), Some(vec![Gait::Climb]), "{ground:?} {ends:?}");
                assert_eq!(leaps(&walker, ends), None, "{ground:?} {ends:?}");
            }
        }
    }
}

#[test]
fn a_climb_follows_an_edit_at_a_landing_that_lies_far_from_its_ladder() {
    let solids = [bar([0.0, 4.0], [-1.0, 0.0]), bar([11.0, 14.0], [5.0, 6.0]), ladder(7.5, [0.0, 6.5])];
    for ground in BAKED {
        let course = drawn(ground, Body { climb_speed: 2.0, ..jumper() }, &solids);
        let (mut grid, trip) = (course.grid(), [[1.0, 0.0], [13.5, 6.0]].map(|end| place(ground, end)));
        let before = route_for(&course, &grid, trip);
        assert!(before.is_some(), "{ground:?}");
        let wall = Shape::Box { center: place(ground, [11.5, 8.0]), size: Vec3::new(2.0, 4.0, 9.0), yaw: 0.0 };
        let blocker = grid.add(Area::blocker(wall)).unwrap();
        let fresh = Grid::load(&grid.save().unwrap()).unwrap();
        assert_eq!(grid.leap_lines(&course.mover()), fresh.leap_lines(&course.mover()), "{ground:?}");
        assert_ne!(route_for(&course, &grid, trip), before, "{ground:?}");
        grid.remove(blocker).unwrap();
        assert_eq!(route_for(&course, &grid, trip), before, "{ground:?}");
    }
}

#[test]
fn a_swarm_s_agent_climbs_through_the_hatches_and_so_does_its_saved_self() {
    for ground in BAKED {
        let course = tower(ground, 1.1, None, 0.5);
        let grid = course.grid();
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&grid, GroupOptions { mover: course.mover(), ..GroupOptions::default() }).unwrap();
        swarm.add_agents(&grid, &AgentOptions::new(group), &[place(ground, [-2.0, 0.0])]).unwrap();
        swarm.set_targets(&grid, group, &[place(ground, [2.0, 6.0])]).unwrap();
        let agent = |swarm: &Swarm| swarm.agents(&grid).next().unwrap();
        for _ in 0..150 {
            let mut again = Swarm::load(&grid, &swarm.save(&grid).unwrap()).unwrap();
            for swarm in [&mut swarm, &mut again] {
                swarm.step(&grid, seconds(0.05)).unwrap();
            }
            let feet = agent(&swarm).position;
            assert_eq!(agent(&again).position, feet);
            let mut beside = course.solids.iter().filter(|solid| solid.fills(feet.y + 0.05, feet.y + 1.75));
            assert!(beside.all(|solid| solid.distance_to(in_plan(feet)) > 0.35), "{ground:?} {feet}");
        }
        assert_eq!(agent(&swarm).state, AgentState::Arrived, "{ground:?}");
    }
}

fn shelves(ground: Ground, body: Body) -> Course {
    let shelf = |top: f32| bar([0.0, 6.0], [top - 0.1, top]).with_role(Role::OneWay);
    drawn(ground, body, &[bar([0.0, 6.0], [-1.0, 0.0]), shelf(2.5), shelf(5.0)])
}

#[test]
fn only_a_body_that_may_drops_through_one_way_platforms() {
    let dropper = Body { drop_height: 3.0, drops_through: true, ..Body::default() };
    for ground in BAKED {
        let down = |body| leaps(&shelves(ground, body), [[3.0, 5.0], [3.0, 0.0]]);
        assert_eq!(down(dropper), Some(vec![Gait::DropThrough; 2]), "{ground:?}");
        assert_eq!(down(Body { drops_through: false, ..dropper }), None, "{ground:?}");
        assert_eq!(down(Body { drop_height: 2.4, ..dropper }), None, "{ground:?}");
    }
}

#[test]
fn dropping_through_is_saved_and_counts_in_the_checksum() {
    let bodies = [false, true].map(|drops_through| Body { drops_through, ..jumper() });
    let grids = bodies.map(|body| shelves(Ground::Side, body).grid());
    assert_ne!(grids[0].checksum(), grids[1].checksum());
    for (grid, body) in grids.iter().zip(bodies) {
        let loaded = Grid::load(&grid.save().unwrap()).unwrap();
        assert_eq!(loaded.bodies().collect::<Vec<_>>(), [body]);
        assert_eq!(loaded.checksum(), grid.checksum());
    }
}

#[test]
fn a_drop_lands_on_the_first_of_some_stairs_that_is_in_reach() {
    let stairs = (0..8).map(|step| bar([0.0, 0.4].map(|x| x + 0.4 * step as f32), [-4.5, -3.3 + 0.2 * step as f32]));
    let solids = Vec::from_iter(stairs.chain([bar([-3.0, 0.0], [-4.5, 0.0]), bar([3.2, 6.0], [-4.5, -1.8])]));
    for ground in BAKED {
        let course = drawn(ground, Body { drop_height: 3.0, ..Body::default() }, &solids);
        assert_eq!(leaps(&course, [[-1.5, 0.0], [4.5, -1.8]]), Some(vec![Gait::Drop]), "{ground:?}");
    }
}
