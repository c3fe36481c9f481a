//! Travellers whose goal lies on or beyond ground that is not loaded.

use wendway::*;

use crate::support::*;

const FRAME: f64 = 1.0 / 20.0;

/// In world units, along the grid's x.
const LENGTH: f32 = 96.0;
const CHUNKS: i32 = 8;

/// A strip of ground, of which only the chunks around a traveller are loaded.
struct World {
    grid: Grid,
    chunks: Vec<([Cell; 2], Vec<u8>)>,
    loaded: Vec<bool>,
    start: Vec3,
    goal: Vec3,
}

impl World {
    fn of(mut grid: Grid, [start, goal]: [Vec3; 2]) -> Self {
        let [min, max] = grid.bounds().unwrap();
        let width = (max.x - min.x) / CHUNKS + 1;
        let chunk = |index| {
            let corners =
                [Cell { x: min.x + index * width, ..min }, Cell { x: min.x + (index + 1) * width - 1, ..max }];
            (corners, grid.save_region(corners).unwrap())
        };
        let chunks: Vec<_> = (0..CHUNKS).map(chunk).collect();
        chunks.iter().for_each(|chunk| grid.clear_region(chunk.0).unwrap());
        let mut world = Self { grid, loaded: vec![false; chunks.len()], chunks, start, goal };
        world.stream(&[start], 1);
        world
    }

    /// Keeps the chunks that are within so many of some positions.
    fn stream(&mut self, positions: &[Vec3], reach: usize) {
        let index = |&position| {
            let x = self.grid.cell_at(position).unwrap().x;
            self.chunks.iter().position(|chunk| x <= chunk.0[1].x).unwrap()
        };
        let middles: Vec<usize> = positions.iter().map(index).collect();
        for (index, (corners, bytes)) in self.chunks.iter().enumerate() {
            let is_wanted = middles.iter().any(|middle| middle.abs_diff(index) <= reach);
            match (std::mem::replace(&mut self.loaded[index], is_wanted), is_wanted) {
                (false, true) => drop(self.grid.load_region(bytes, Cell::default()).unwrap()),
                (true, false) => self.grid.clear_region(*corners).unwrap(),
                _ => {}
            }
        }
    }
}

/// Tiles with pillars, blocks, baked ground that is turned, and a platformer's. Some are crossed toward -x.
fn worlds() -> Vec<World> {
    let tiles = level(&plan(LENGTH as i32, 12, |x, z| x % 7 != 6 || z % 4 > 1));
    let mut blocks = Grid::new(GridOptions::default()).unwrap();
    for cell in (0..LENGTH as i32).flat_map(|x| (0..8).map(move |z| Cell::new(x, x / 30, z))) {
        blocks.edit(Edit::SetBlock(cell, Some(Surface::PLAIN))).unwrap();
    }
    let baked = |layout| {
        let mut grid = Grid::for_bodies(&[Body::default()], layout).unwrap();
        let corners = [[0.0, -4.0], [0.0, 4.0], [LENGTH, 4.0], [LENGTH, -4.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
        let mut scenery = Scenery::new();
        scenery.add(Collider::new(Geometry::Hull(&[corners, corners.map(|top| top - Vec3::Y)].concat()))).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).map(|()| grid).unwrap()
    };
    let mut turned = baked(Layout::default());
    let x_axis = Vec3::new(0.8, 0.0, 0.6);
    turned
        .set_transform(Transform { x_axis, y_axis: Vec3::Y, z_axis: x_axis.cross(Vec3::Y), origin: Vec3::ZERO })
        .unwrap();
    vec![
        World::of(tiles, [at(2, 6), at(88, 6)]),
        World::of(blocks, [above(Cell::new(88, 3, 4)), above(Cell::new(5, 1, 4))]),
        World::of(turned, [x_axis * 90.0, x_axis * 6.0]),
        World::of(baked(Layout::default().with_side_view(true)), [Vec3::X * 3.0, Vec3::X * 90.0]),
    ]
}

/// How the game streams: it holds off for a while, and it may keep the goal's own chunk loaded too.
fn stream_around(world: &mut World, frame: usize, positions: &[Vec3], keeps_the_goal: bool) {
    let goal = keeps_the_goal.then_some(world.goal);
    let kept = if frame < HELD_OFF { &[world.start] } else { positions };
    world.stream(&kept.iter().copied().chain(goal).collect::<Vec<_>>(), 1);
}

const HELD_OFF: usize = 160;

#[test]
fn a_follower_waits_at_the_frontier_and_goes_on_as_more_is_loaded() {
    for keeps_the_goal in [false, true] {
        for (number, mut world) in worlds().into_iter().enumerate() {
            let options = FollowerOptions { mover: mover(4.0), stop_distance: 1.0, ..FollowerOptions::default() };
            let (mut follower, mut position) = (Follower::new(options).unwrap(), world.start);
            follower.set_destination(world.goal).unwrap();
            let arrival = (0..660).find(|&frame| {
                stream_around(&mut world, frame, &[position], keeps_the_goal);
                let steering = follower.step(&world.grid, position, Footing::Weightless, seconds(FRAME)).unwrap();
                position += steering.velocity * FRAME as f32;
                assert!(steering.is_reachable, "world {number}");
                assert!(!steering.events.intersects(FollowerEvents::UNREACHABLE | FollowerEvents::STUCK));
                assert!(
                    frame != HELD_OFF - 1 || steering.state == AgentState::Unloaded,
                    "world {number}: {steering:?}"
                );
                steering.events.contains(FollowerEvents::ARRIVED)
            });
            assert!(arrival.is_some(), "world {number}: it stops at {position}");
            assert!(position.distance(world.goal) < 1.2, "world {number}: it arrives at {position}");
        }
    }
}

#[test]
fn a_follower_on_ground_that_is_not_loaded_waits_where_it_is() {
    let mut world = worlds().remove(0);
    let mut follower = Follower::new(FollowerOptions::default()).unwrap();
    follower.set_destination(world.start).unwrap();
    let mut step = |world: &World| follower.step(&world.grid, world.goal, Footing::Weightless, seconds(FRAME)).unwrap();
    assert_eq!(step(&world).state, AgentState::Unloaded);
    world.stream(&[world.goal], 1);
    assert_eq!(step(&world).state, AgentState::Moving);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Target,
    Destination,
    Order(Formation<'static>),
}

/// A twin is loaded afresh now and then, and must never differ.
fn cross(mut world: World, way: Way, keeps_the_goal: bool, what: &str) {
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(&world.grid, GroupOptions::default()).unwrap();
    let along = ((world.goal - world.start) * Vec3::new(1.0, 0.0, 1.0)).normalize();
    let places = [-1.0, 0.0, 1.0, 2.0].map(|place| world.start + along * place);
    let ids = swarm.add_agents(&world.grid, &AgentOptions::new(group), &places).unwrap();
    stream_around(&mut world, 0, &[], keeps_the_goal);
    match way {
        Way::Target => swarm.set_targets(&world.grid, group, &[world.goal]),
        Way::Destination => swarm.set_destinations(&world.grid, &ids, &[world.goal; 4]),
        Way::Order(formation) => swarm
            .order_move(&world.grid, &ids, world.goal, &OrderOptions { formation, ..OrderOptions::default() })
            .map(drop),
    }
    .unwrap();

    let mut twin = Swarm::new(SwarmOptions::default()).unwrap();
    let mut reports = Vec::new();
    for frame in 0..760 {
        let agents: Vec<AgentView> = swarm.agents(&world.grid).collect();
        for agent in &agents {
            assert_ne!(agent.state, AgentState::NoRoute, "{what}");
            assert!(frame != HELD_OFF || agent.state == AgentState::Unloaded, "{what}: {agent:?}");
        }
        stream_around(
            &mut world,
            frame,
            &agents.iter().map(|agent| agent.position).collect::<Vec<_>>(),
            keeps_the_goal,
        );
        if frame % 50 == 0 {
            twin = Swarm::load(&world.grid, &swarm.save(&world.grid).unwrap()).unwrap();
        }
        swarm.step(&world.grid, seconds(FRAME)).unwrap();
        twin.step(&world.grid, seconds(FRAME)).unwrap();
        assert_eq!(twin.checksum(), swarm.checksum(), "{what}, frame {frame}");
        for event in swarm.events().drain().collect::<Vec<_>>() {
            assert!(!matches!(event.kind, SwarmEventKind::Unreachable | SwarmEventKind::OrderFailed), "{what}");
            if matches!(event.kind, SwarmEventKind::Arrived | SwarmEventKind::OrderDone) {
                let position = swarm.agent(&world.grid, event.agent).unwrap().position;
                assert!(position.distance(world.goal) < 4.0, "{what}: {event:?} at {position}");
                reports.push(event.kind);
            }
        }
    }
    let done = reports.iter().filter(|&&kind| kind == SwarmEventKind::OrderDone).count();
    assert_eq!(done, if matches!(way, Way::Order(_)) { 4 } else { 0 }, "{what}");
    assert!(reports.contains(&SwarmEventKind::Arrived), "{what}");
    assert!(swarm.agents(&world.grid).all(|agent| agent.position.distance(world.goal) < 4.0), "{what}");
}

#[test]
fn agents_wait_at_the_frontier_and_go_on_as_more_is_loaded() {
    for way in [Way::Target, Way::Destination, Way::Order(Formation::Heap), Way::Order(Formation::Block)] {
        for keeps_the_goal in [false, true] {
            for (number, world) in worlds().into_iter().enumerate() {
                cross(world, way, keeps_the_goal, &format!("{way:?} in world {number}, {keeps_the_goal}"));
            }
        }
    }
}

#[test]
fn a_formation_is_fitted_round_walls_that_are_loaded_after_the_order() {
    let mut world = worlds().remove(0);
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(&world.grid, GroupOptions::default()).unwrap();
    let places: Vec<Vec3> = (0..12).map(|z| at(2, z)).collect();
    let ids = swarm.add_agents(&world.grid, &AgentOptions::new(group), &places).unwrap();
    swarm.order_move(&world.grid, &ids, at(41, 4), &OrderOptions::default()).unwrap();
    world.stream(&[world.start], 4);
    (0..500).for_each(|_| swarm.step(&world.grid, seconds(FRAME)).unwrap());
    for id in ids {
        let order = swarm.order_of(&world.grid, id).unwrap().unwrap();
        assert!(order.is_done);
        assert!(world.grid.floor(world.grid.cell_at(order.slot).unwrap()).is_some(), "{order:?}");
        assert!(swarm.agent(&world.grid, id).unwrap().position.distance(order.slot) < 0.5, "{order:?}");
    }
}

#[test]
fn a_goal_that_turns_out_to_be_walled_off_is_unreachable() {
    let mut world = World::of(level(&plan(96, 6, |x, _| x != 40)), [at(2, 2), at(44, 2)]);
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(&world.grid, GroupOptions::default()).unwrap();
    let ids = swarm.add_agents(&world.grid, &AgentOptions::new(group), &[at(2, 1), at(2, 2), at(2, 3)]).unwrap();
    swarm.set_targets(&world.grid, group, &[world.goal]).unwrap();
    swarm.set_destinations(&world.grid, &ids[1..2], &[world.goal]).unwrap();
    swarm.order_move(&world.grid, &ids[2..], world.goal, &OrderOptions::default()).unwrap();
    let mut run = |world: &World| {
        (0..200).for_each(|_| swarm.step(&world.grid, seconds(FRAME)).unwrap());
        swarm.events().drain().map(|event| (event.agent, event.kind)).collect::<Vec<_>>()
    };
    assert_eq!(run(&world), []);
    world.stream(&[world.start], 4);
    let events = run(&world);
    assert!(events.contains(&(ids[0], SwarmEventKind::Unreachable)), "{events:?}");
    assert!(events.contains(&(ids[1], SwarmEventKind::Unreachable)), "{events:?}");
    assert!(events.contains(&(ids[2], SwarmEventKind::OrderFailed)), "{events:?}");
}

#[test]
fn a_target_that_is_not_loaded_is_as_far_off_as_it_really_is() {
    let world = worlds().remove(0);
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let mut chase = |aggro_range, targets: &[Vec3]| {
        let group = swarm.add_group(&world.grid, GroupOptions { aggro_range, ..GroupOptions::default() }).unwrap();
        let id = swarm.add_agents(&world.grid, &AgentOptions::new(group), &[at(22, 6)]).unwrap()[0];
        swarm.set_targets(&world.grid, group, targets).unwrap();
        (0..160).for_each(|_| swarm.step(&world.grid, seconds(FRAME)).unwrap());
        swarm.agent(&world.grid, id).unwrap().state
    };
    assert_eq!(chase(None, &[world.goal, world.start]), AgentState::Arrived);
    assert_eq!(chase(Some(10.0), &[world.goal]), AgentState::Idle);
}
