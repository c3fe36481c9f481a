//! How agents move, and what holds at every step.

use wendway::*;

use super::{BOTH_ORDERS, FRAME, Order, Stage};
use crate::support::*;

const ROOMS: &str = "aaaaa#....#...
                     aaaaa...#.#.#.
                     aaaaa...#...#X
                     aaaaa#..#...#.";

#[test]
fn open_ground_is_crossed_in_a_straight_line_at_full_speed() {
    for (x, z) in [(39, 16), (199, 70)] {
        let mut stage = Stage::drawn(&open(200, 71));
        stage.add(&[at(0, 0)]);
        stage.chase(&[at(x, z)]);
        let (time, distance) = (stage.clear(FRAME).unwrap(), f64::from(x).hypot(z.into()));
        assert!((time - (distance - 0.55) / 4.0).abs() < 3.0 * FRAME, "{time}");
    }
}

#[test]
fn mud_slows_an_agent() {
    let time = Stage::drawn("aSSSSSSX").clear(FRAME).unwrap();
    assert!((time - 18.45 / 4.0).abs() < 0.1, "{time}");
}

/// A crossing of 20 cells, with a pond of 10 by 5 in the way.
#[test]
fn agents_are_sped_by_a_tag_cost_and_go_round_what_they_dislike() {
    let crossing = |cost: TagCost, gap: usize, way: Order| {
        let mut grid = level(&open(21, 5 + gap));
        let surface = Surface { tags: 4, ..Surface::PLAIN };
        grid.apply(
            &(0..50)
                .map(|n| Edit::SetFloor { cell: Cell::flat(5 + n % 10, n / 10), lift: 0.0, surface })
                .collect::<Vec<_>>(),
        )
        .unwrap();
        grid.set_tag_costs(&[cost]).unwrap();
        let mut stage =
            Stage::on(grid, GroupOptions { mover: Mover { keys: 1, ..mover(4.0) }, ..GroupOptions::default() });
        let id = stage.add_one(at(0, 2));
        stage.order(way, &[id], at(20, 2));
        stage.run(0.5);
        let foretold = 0.5 + stage.progress(id).time_left.unwrap().get();
        let (mut time, mut is_wet) = (0.5, false);
        while stage.progress(id).arrival == Arrival::Pending && time < 20.0 {
            stage.step(FRAME);
            let Vec3 { x, z, .. } = stage.first().position;
            time += FRAME;
            is_wet = is_wet || (5.5..14.5).contains(&x) && z < 4.5;
        }
        assert!((time - foretold).abs() < 0.25, "it took {time} s, not {foretold}");
        (time, is_wet)
    };
    let quick = TagCost { factor: CostFactor::new(0.5).unwrap(), ..TagCost::new(1, 4) };
    let disliked = TagCost::new(1, 4).with_dislike(9.0);
    for way in BOTH_ORDERS {
        let [boat, detour, wader] = [crossing(quick, 3, way), crossing(disliked, 3, way), crossing(disliked, 0, way)];
        assert!(boat.1, "{boat:?}");
        assert!((boat.0 - 14.45 / 4.0).abs() < 0.15, "{boat:?}");
        assert!(!detour.1, "{detour:?}");
        assert!(detour.0 < 23.0 / 4.0, "{detour:?}");
        assert!(wader.1, "{wader:?}");
        assert!((wader.0 - 19.45 / 4.0).abs() < 0.15, "{wader:?}");
    }
}

#[test]
fn a_mixed_crowd_keeps_out_of_walls_and_each_other_under_every_rule_and_frame_time() {
    for (diagonals, frame) in ALL_RULES.into_iter().zip([FRAME, 0.25, 0.05, FRAME]) {
        let mut stage =
            Stage::drawn_with(GridOptions { diagonals, ..GridOptions::default() }, GroupOptions::default(), ROOMS);
        let fast: Vec<AgentId> = stage.ids().into_iter().step_by(3).collect();
        stage.swarm.set_speeds(&fast, &vec![30.0; fast.len()]).unwrap();
        stage.add_sized(0.1, &[1.0, 2.0, 3.0].map(|x| Vec3::new(x, 0.0, 2.0)));
        assert!(stage.clear(frame).is_some(), "{diagonals:?} left {:?}", stage.agents());
    }
}

#[test]
fn a_wide_agent_takes_the_wide_door() {
    let wide = GroupOptions { mover: Mover { shape: MoverShape::Square(2), ..mover(4.0) }, ..GroupOptions::default() };
    let mut stage = Stage::drawn_with(GridOptions::default(), wide, "...#...\n.......\n...#...\n.......\n.......");
    let giant = AgentOptions { radius: Some(0.9), ..AgentOptions::new(stage.group) };
    stage.swarm.add_agents(&stage.grid, &giant, &[Vec3::new(1.0, 0.0, 1.0)]).unwrap();
    stage.chase(&[Vec3::new(6.0, 0.0, 1.0)]);
    while stage.first().position.x < 3.5 {
        stage.step(FRAME);
        assert_ne!(stage.first().state, AgentState::Blocked);
    }
    assert!((stage.first().position.z - 4.0).abs() <= 0.11);
    assert!(stage.clear(FRAME).is_some());
}

#[test]
fn a_fence_holds_a_crowd_until_it_is_removed() {
    let mut stage = Stage::drawn("aa...X\naa....");
    let fence =
        stage.grid.add(Fence::new(FencePlace::Along(Vec3::new(3.0, 0.0, 0.0), Vec3::new(3.0, 0.0, 2.0)))).unwrap();
    assert_eq!(stage.clear(0.25), None);
    assert!(stage.agents().iter().all(|agent| agent.position.x < 2.71 && agent.state == AgentState::NoRoute));
    assert_eq!(stage.events(), [SwarmEventKind::Unreachable; 4]);
    stage.grid.remove(fence).unwrap();
    assert!(stage.clear(FRAME).is_some());
}

#[test]
fn a_door_that_shuts_turns_an_agent_at_once() {
    let mut stage = Stage::drawn("a.......X\n.#######.\n.........");
    stage.run(0.5);
    stage.grid.edit(Edit::RemoveFloor(Cell::flat(7, 0))).unwrap();
    stage.run(2.0 * FRAME);
    assert!(stage.first().velocity.x < -3.9);
    assert!(stage.clear(FRAME).is_some());
}

#[test]
fn agents_on_two_storeys_pass_each_other() {
    let mut stage = Stage::drawn("......");
    stage.grid.add(ExtraFloor::new(Shape::cuboid(Vec3::new(3.0, 3.0, 0.5), Vec3::new(6.0, 0.0, 1.0)))).unwrap();
    let ids = stage.add(&[at(0, 0), at(5, 0) + 3.0 * Vec3::Y]);
    stage.swarm.set_destinations(&stage.grid, &ids, &[at(5, 0), at(0, 0) + 3.0 * Vec3::Y]).unwrap();
    stage.run(1.2);
    assert_eq!(stage.events(), [SwarmEventKind::Arrived; 2]);
}

#[test]
fn agents_spawned_on_one_spot_spread_out() {
    let mut stage = Stage::drawn(&open(9, 9));
    stage.add(&[at(0, 1); 50]);
    stage.run(20.0);
    stage.assert_sound();
}

#[test]
fn a_crowd_packs_around_its_target_stands_still_and_wakes_when_that_moves() {
    let mut stage = Stage::drawn(&format!("{}{}", format!("{}\n", "a".repeat(25)).repeat(8), open(25, 22)));
    stage.chase(&[at(12, 20)]);
    stage.run(25.0);
    let packed = stage.assert_sound();
    let is_at_rest = |agent: &AgentView| matches!(agent.state, AgentState::Arrived | AgentState::Settled);
    assert_eq!(packed.iter().find(|agent| !is_at_rest(agent) || agent.position.distance(at(12, 20)) > 7.5), None);
    stage.run(5.0);
    assert!(packed.iter().zip(stage.assert_sound()).all(|(before, after)| before.position == after.position));
    stage.chase(&[at(12, 2)]);
    stage.run(25.0);
    assert!(stage.agents().iter().all(|agent| agent.position.distance(at(12, 2)) < 9.0));
    assert_eq!(stage.swarm.stats().squeezes, 0);
}

#[test]
fn a_settled_crowd_lets_a_stranger_through() {
    let mut stage = Stage::drawn("...aaaa...\n...aaXa...\n...aaaa...");
    stage.run(5.0);
    let stranger = stage.add(&[at(0, 1)]);
    stage.swarm.set_destinations(&stage.grid, &stranger, &[at(9, 1)]).unwrap();
    stage.run(8.0);
    assert_eq!(
        (stage.swarm.agent(&stage.grid, stranger[0]).unwrap().state, stage.swarm.stats().squeezes),
        (AgentState::Arrived, 0)
    );
}

#[test]
fn a_horde_gathers_around_a_crate_that_it_cannot_climb() {
    let mut stage = Stage::drawn("aaa#.........\naaa#.........\naaa#.........\naaa..........\n.............");
    stage.grid.add(ExtraFloor::new(Shape::cuboid(at(8, 2) + Vec3::Y, Vec3::new(1.0, 2.0, 1.0)))).unwrap();
    stage.chase(&[at(8, 2) + 2.0 * Vec3::Y]);
    stage.run(15.0);
    let is_by_it = |agent: &AgentView| agent.state == AgentState::NoRoute && agent.position.distance(at(8, 2)) < 3.0;
    assert!(
        stage.assert_sound().iter().all(|agent| is_by_it(agent) && agent.velocity == Vec3::ZERO),
        "{:?}",
        stage.agents()
    );
}

#[test]
fn an_agent_whose_floor_goes_finds_another_or_waits_for_one() {
    let mut stage = Stage::drawn("a.");
    for (edit, state, x) in [
        (Edit::RemoveFloor(Cell::flat(0, 0)), AgentState::Idle, 1),
        (Edit::RemoveFloor(Cell::flat(1, 0)), AgentState::OffGrid, 1),
        (Edit::floor(Cell::flat(0, 0)), AgentState::Idle, 0),
    ] {
        stage.grid.edit(edit).unwrap();
        stage.step(0.5);
        assert_eq!((stage.first().state, stage.first().position.x as i32), (state, x));
    }
}

#[test]
fn agents_are_as_exact_ten_kilometres_out_and_after_ten_days() {
    let times = [(0, 0.0), (10_000, 864_000.0)].map(|(far, wait)| {
        let mut grid = Grid::new(GridOptions::default()).unwrap();
        grid.load_text(&open(30, 9), Cell::flat(far, -far), &Legend::default()).unwrap();
        let mut stage = Stage::on(grid, GroupOptions::default());
        let ids = stage.add(&[at(far, -far)]);
        stage.swarm.set_speeds(&ids, &[0.05]).unwrap();
        stage.step(wait);
        stage.chase(&[at(far + 29, 8 - far)]);
        stage.run(100.0);
        stage.first().position.distance(at(far, -far)) / 0.05
    });
    assert!(times.iter().all(|time| (time - 100.0).abs() < 0.05), "{times:?}");
}

#[test]
fn a_replay_gives_the_same_bits_on_any_number_of_threads() {
    let play = |workers: Workers| {
        let mut stage = Stage::drawn(&format!(
            "{}{}#.#\n{}",
            format!("{}\n", "a".repeat(40)).repeat(20),
            "#".repeat(37),
            open(40, 4)
        ));

        for step in 0..300 {
            stage.chase(&[at(step / 20, 23)]);
            stage.swarm.step_on(&workers, &stage.grid, seconds(FRAME)).unwrap();
        }
        stage.agents()
    };
    let alone = play(Workers::default());
    assert!(alone.iter().any(|agent| agent.position.z > 21.0));
    assert!([1, 3].iter().all(|&threads| alone == play(Workers::new(threads).unwrap())));
}

#[test]
fn threads_read_out_what_one_does_though_agents_were_removed() {
    let mut stage = Stage::drawn(&format!("{}X{}", format!("{}\n", "a".repeat(100)).repeat(90), ".".repeat(99)));
    stage.step(FRAME);
    let gone: Vec<_> = stage
        .ids()
        .into_iter()
        .enumerate()
        .filter(|(place, _)| place % 7 == 0 || (2000..5000).contains(place))
        .map(|(_, id)| id)
        .collect();
    stage.swarm.remove_agents(&gone).unwrap();
    let expected: Vec<_> =
        stage.swarm.agents_between(&stage.grid, 0.5).unwrap().flat_map(|agent| [Some(agent), None]).collect();
    for workers in [Workers::default(), Workers::new(3).unwrap()] {
        let mut out = vec![None; expected.len()];
        let write = |out: &mut [_]| {
            stage.swarm.write_agents(&workers, &stage.grid, 0.5, (out, 2), |items, agent| items[0] = Some(agent))
        };
        assert!(write(&mut out[1..]).is_err());
        assert!(out.iter().all(Option::is_none));
        write(&mut out).unwrap();
        assert!(out == expected);
    }
}
