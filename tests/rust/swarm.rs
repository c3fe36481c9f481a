//! The swarm's techniques, and what holds at every step.

use wendway::*;

use crate::support::*;

const FRAME: f64 = 1.0 / 60.0;

struct Scene {
    grid: Grid,
    swarm: Swarm,
    group: GroupId,
}

impl Scene {
    /// Agents stand on `a`, and chase `X`.
    fn drawn(text: &str, techniques: Techniques) -> Self {
        Self::drawn_with(GridOptions::default(), text, techniques)
    }

    fn drawn_with(options: GridOptions, text: &str, techniques: Techniques) -> Self {
        let cells = text
            .lines()
            .zip(0..)
            .flat_map(|(row, z)| row.trim().chars().zip(0..).map(move |(symbol, x)| (symbol, at(x, z))));
        let marked = |mark| {
            cells.clone().filter(|&(symbol, _)| symbol == mark).map(|(_, position)| position).collect::<Vec<_>>()
        };
        let (grid, mut swarm) = (
            level_with(options, &text.replace(['a', 'X'], ".")),
            Swarm::new(SwarmOptions { techniques, ..SwarmOptions::default() }),
        );
        let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
        swarm.set_targets(&grid, group, &marked('X')).unwrap();
        swarm.add_agents(&grid, &AgentOptions::new(group), &marked('a')).unwrap();
        Self { grid, swarm, group }
    }

    fn agents(&self) -> Vec<AgentView> {
        self.swarm.agents(&self.grid).collect()
    }

    fn step(&mut self, time: f64) {
        self.swarm.step(&self.grid, seconds(time)).unwrap();
    }

    /// Steps until everybody has arrived and left, and gives the time; `None` after a minute.
    fn clear(&mut self, frame: f64) -> Option<f64> {
        (1..(60.0 / frame) as u32).map(|step| f64::from(step) * frame).find(|_| {
            self.step(frame);
            self.assert_sound();
            let arrived: Vec<AgentId> =
                self.agents().iter().filter(|agent| agent.state == AgentState::Arrived).map(|agent| agent.id).collect();
            self.swarm.remove_agents(&arrived).unwrap();
            self.swarm.agent_count() == 0
        })
    }

    /// No agent is in a wall, and no two overlap by more than 5 % of a radius.
    fn assert_sound(&self) {
        let afoot: Vec<Vec3> = self
            .agents()
            .iter()
            .filter(|agent| agent.state != AgentState::Riding)
            .map(|agent| agent.position)
            .collect();
        for (index, &position) in afoot.iter().enumerate() {
            for angle in 0..16 {
                let (sin, cos) = (angle as f32 * std::f32::consts::FRAC_PI_8).sin_cos();
                let rim = position + Vec3::new(cos, 0.0, sin) * 0.29;
                assert!(self.grid.floor(self.grid.cell_at(rim).unwrap()).is_some(), "{position} is in a wall");
            }
            assert!(
                afoot[..index].iter().all(|other| other.distance(position) > 0.585),
                "{position} overlaps another agent"
            );
        }
    }
}

const CORNER: &str = ".......
                      ...#...
                      a..#..X
                      ...#...
                      .......";

#[test]
fn direct_chase_sticks_at_a_wall_and_sidestepping_frees_it() {
    let mut stuck = Scene::drawn(CORNER, Techniques::DIRECT_CHASE);
    assert_eq!((stuck.clear(FRAME), stuck.agents()[0].state), (None, AgentState::Blocked));
    let sidestepping = Scene::drawn(CORNER, Techniques::DIRECT_CHASE | Techniques::SIDESTEP).clear(FRAME).unwrap();
    let by_field = Scene::drawn(CORNER, Techniques::FIELD).clear(FRAME).unwrap();
    assert!(by_field < 2.1 && by_field < sidestepping);
}

#[test]
fn open_ground_is_crossed_in_a_straight_line_at_full_speed() {
    let mut scene = Scene::drawn(&format!("a{}X", &open(40, 17)[1..17 * 41 - 2]), Techniques::all());
    let time = scene.clear(FRAME).unwrap();
    assert!((time - (39f64.hypot(16.0) - 0.55) / 4.0).abs() < 3.0 * FRAME, "{time}");
}

#[test]
fn mud_slows_an_agent() {
    let time = Scene::drawn("aSSSSSSX", Techniques::all()).clear(FRAME).unwrap();
    assert!((time - 18.45 / 4.0).abs() < 0.1, "{time}");
}

#[test]
fn two_agents_that_reach_a_door_as_mirror_images_both_pass() {
    let mirrored = "a..#...\n......X\na..#...";
    assert_eq!(Scene::drawn(mirrored, Techniques::FIELD).clear(FRAME), None);
    assert!(Scene::drawn(mirrored, Techniques::all()).clear(FRAME).is_some_and(|time| time < 2.6));
}

const ROOMS: &str = "aaaaa#....#...
                     aaaaa...#.#.#.
                     aaaaa...#...#X
                     aaaaa#..#...#.";

#[test]
fn a_crowd_keeps_out_of_walls_and_each_other_under_every_rule_and_frame_time() {
    for (diagonals, frame) in ALL_RULES.into_iter().zip([FRAME, 0.25, 0.05, FRAME]) {
        let mut scene =
            Scene::drawn_with(GridOptions { diagonals, ..GridOptions::default() }, ROOMS, Techniques::all());
        let fast: Vec<AgentId> = scene.agents().iter().step_by(3).map(|agent| agent.id).collect();
        scene.swarm.set_speeds(&fast, &vec![30.0; fast.len()]).unwrap();
        assert!(scene.clear(frame).is_some(), "{diagonals:?} left {:?}", scene.agents());
    }
}

#[test]
fn right_of_way_clears_a_door_that_the_field_alone_wedges() {
    assert_eq!(Scene::drawn(ROOMS, Techniques::FIELD).clear(FRAME), None);
    let time = Scene::drawn(ROOMS, Techniques::FIELD | Techniques::RIGHT_OF_WAY).clear(FRAME).unwrap();
    assert!(time < 15.0, "{time}");
}

#[test]
fn a_fence_holds_a_crowd_until_it_is_removed() {
    let mut scene = Scene::drawn("aa...X\naa....", Techniques::all());
    let fence =
        scene.grid.add(Fence::new(FencePlace::Along(Vec3::new(3.0, 0.0, 0.0), Vec3::new(3.0, 0.0, 2.0)))).unwrap();
    assert_eq!(scene.clear(0.25), None);
    assert!(scene.agents().iter().all(|agent| agent.position.x < 2.71 && agent.state == AgentState::NoRoute));
    scene.grid.remove(fence).unwrap();
    assert!(scene.clear(FRAME).is_some());
}

#[test]
fn an_agent_rides_a_lift_for_as_long_as_it_takes() {
    let mut scene = Scene::drawn("a#X", Techniques::all());
    scene.grid.add(HelperEdge::one_way(at(0, 0), at(2, 0), Price::Seconds(seconds(2.0)))).unwrap();
    (0..61).for_each(|_| scene.step(FRAME));
    assert!(scene.agents()[0].state == AgentState::Riding && scene.agents()[0].position.distance(at(1, 0)) < 0.01);
    assert!((scene.clear(FRAME).unwrap() - 1.0).abs() < 3.0 * FRAME);
}

#[test]
fn agents_spawned_on_one_spot_spread_out() {
    let mut scene = Scene::drawn(&open(9, 9), Techniques::all());
    scene.swarm.add_agents(&scene.grid, &AgentOptions::new(scene.group), &[at(0, 1); 50]).unwrap();
    (0..1200).for_each(|_| scene.step(FRAME));
    scene.assert_sound();
}

#[test]
fn an_agent_whose_floor_goes_finds_another_or_waits_for_one() {
    let mut scene = Scene::drawn("a.", Techniques::all());
    for (edit, state, x) in [
        (Edit::RemoveFloor(Cell::flat(0, 0)), AgentState::Idle, 1),
        (Edit::RemoveFloor(Cell::flat(1, 0)), AgentState::OffGrid, 1),
        (Edit::floor(Cell::flat(0, 0)), AgentState::Idle, 0),
    ] {
        scene.grid.edit(edit).unwrap();
        scene.step(0.5);
        assert_eq!((scene.agents()[0].state, scene.agents()[0].position.x as i32), (state, x));
    }
}

#[test]
fn a_target_is_reached_in_every_corner_and_in_the_air() {
    for cell in level(&ROOMS.replace(['a', 'X'], ".")).floors(&Mover::default()).unwrap() {
        let mut scene = Scene::drawn(&ROOMS.replace('a', ".").replace('X', "a"), Techniques::all());
        scene.swarm.set_targets(&scene.grid, scene.group, &[above(cell) + Vec3::new(0.49, 7.0, -0.49)]).unwrap();
        assert!(scene.clear(0.05).is_some(), "{cell} is a hiding place");
    }
}

#[test]
fn a_replay_gives_the_same_bits() {
    let play = |seed| {
        let mut scene = Scene::drawn(ROOMS, Techniques::all());
        let positions: Vec<Vec3> = scene.agents().iter().map(|agent| agent.position).collect();
        scene.swarm = Swarm::new(SwarmOptions { seed, ..SwarmOptions::default() });
        let group = scene.swarm.add_group(&scene.grid, GroupOptions::default()).unwrap();
        scene.swarm.add_agents(&scene.grid, &AgentOptions::new(group), &positions).unwrap();
        for step in 0..600 {
            scene.swarm.set_targets(&scene.grid, group, &[at(13, step / 50 % 4)]).unwrap();
            scene.step(FRAME);
        }
        scene.swarm.checksum()
    };
    assert_ne!(play(1), play(2));
    // If this changes, so must SIMULATION_VERSION.
    assert_eq!((SIMULATION_VERSION, play(1)), (1, 4_355_163_204_104_989_850));
}
