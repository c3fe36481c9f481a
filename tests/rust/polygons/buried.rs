//! A mover that an area lands on comes out on its own side of the wall behind it.

use super::scene::Kind;
use super::*;

const LAVA: Tags = 1;

/// A room of 12 × 10 that a wall along z = 5 parts, but for a door at the east end.
struct Room {
    name: String,
    scene: Scene,
    grid: Grid,
    mover: Mover,
    /// As near to the wall as the mover gets.
    position: Vec3,
}

fn rooms() -> Vec<Room> {
    let mover = Mover { barred: LAVA, ..mover(3.0) };
    let fence = Fence::new(FencePlace::Along(Vec3::new(0.0, 0.0, 5.0), Vec3::new(10.0, 0.0, 5.0)));
    let mut rooms = Vec::new();
    for (is_fenced, has_a_body) in [(false, false), (false, true), (true, false), (true, true)] {
        let options = GridOptions { snap_sideways: 2.0, ..GridOptions::default() };
        let mut grid = level_with(options, &plan(12, 10, |x, z| is_fenced || z != 5 || x >= 10));
        if is_fenced {
            grid.add(fence).unwrap();
        }
        let mover = if has_a_body { mover.with_body(grid.add_body(Body::default()).unwrap()) } else { mover };
        let name = format!("tiles, fenced {is_fenced}, body {has_a_body}");
        rooms.push(Room { name, scene: Scene::new(0.0, Vec2::ZERO), grid, mover, position: Vec3::new(4.5, 0.0, 4.45) });
    }
    for (degrees, thickness) in [(0.0, 0.2), (0.0, 0.02), (31.0, 0.2), (58.0, 0.02)] {
        let mut scene = Scene::new(degrees, Vec2::new(0.03, 0.07));
        scene.add_ground([0.0, 12.0], [0.0, 10.0]);
        scene.add_obstacle(Outline::between([-1.0, 10.0], [5.0, 5.0 + thickness]), Kind::Wall);
        let (grid, position) = (scene.bake(Body::default()), scene.at(4.5, 0.0, 4.55));
        rooms.push(Room { name: format!("a wall of {thickness} at {degrees}°"), scene, grid, mover, position });
    }
    rooms
}

impl Room {
    /// Blockers and barred ground, from small ones to some whose own edge is farther off than the wall's far side.
    fn areas(&self) -> Vec<Area> {
        let lava = Effect::Cover(Surface { tags: LAVA, ..Surface::default() });
        let shapes = [0.6, 1.4, 2.8, 5.0].map(|side| {
            self.scene.placed(Outline::between([4.5 - 0.6 * side, 4.5 + 0.4 * side], [4.9 - side, 4.9])).shape()
        });
        shapes
            .into_iter()
            .flat_map(|shape| [Effect::Block, lava].map(|effect| Area { effect, ..Area::blocker(shape) }))
            .collect()
    }

    fn is_on_this_side(&self, position: Vec3) -> bool {
        self.scene.own(position).y < 5.0
    }

    fn goal(&self) -> Vec3 {
        self.scene.at(4.5, 0.0, 8.5)
    }
}

/// `is_right` is asked about each room with each area in it.
#[track_caller]
fn assert_in_each_room(is_right: impl Fn(&Room) -> bool) {
    let mut faults = Faults::default();
    for mut room in rooms() {
        for area in room.areas() {
            let id = room.grid.add(area).unwrap();
            faults.check(is_right(&room), || format!("{}: {area:?}", room.name));
            room.grid.remove(id).unwrap();
        }
    }
    faults.assert_none();
}

#[test]
fn the_nearest_point_to_a_buried_mover_is_on_its_own_side() {
    assert_in_each_room(|room| {
        room.is_on_this_side(room.grid.scout(&room.mover).unwrap().nearest_point(room.position).unwrap())
    });
}

#[test]
fn a_buried_mover_slides_out_on_its_own_side_or_not_at_all() {
    assert_in_each_room(|room| {
        let end = room.grid.scout(&room.mover).unwrap().slide(room.position, room.scene.at(4.55, 0.0, 4.5));
        end.map_or_else(|error| error.is_no_route(), |end| room.is_on_this_side(end))
    });
}

#[test]
fn a_buried_mover_s_route_starts_on_its_own_side_or_not_at_all() {
    assert_in_each_room(|room| {
        let trip = |style| RouteQuery { mover: room.mover, ..query([room.position, room.goal()], style) };
        let mut routes =
            [RouteStyle::AnyAngle, RouteStyle::Cells].into_iter().filter_map(|style| find(&room.grid, &trip(style)));
        routes.all(|route| room.is_on_this_side(route.points()[0].position))
    });
}

/// Where a follower is in each frame of ten seconds, and its last state.
fn trail(room: &Room) -> (Vec<Vec3>, AgentState) {
    let mut follower = Follower::new(FollowerOptions { mover: room.mover, ..FollowerOptions::default() }).unwrap();
    follower.set_destination(room.goal()).unwrap();
    let (mut positions, mut state) = (vec![room.position], AgentState::Idle);
    for frame in 0..500 {
        let steering = follower.step(&room.grid, positions[frame], Footing::Weightless, seconds(0.02)).unwrap();
        positions.push(positions[frame] + steering.velocity * 0.02);
        state = steering.state;
    }
    (positions, state)
}

#[test]
fn a_buried_follower_walks_out_and_goes_by_the_door() {
    assert_in_each_room(|room| {
        let (positions, state) = trail(room);
        let first_beyond = positions.into_iter().find(|&position| !room.is_on_this_side(position));
        state == AgentState::Arrived && first_beyond.is_some_and(|position| room.scene.own(position).x > 9.0)
    });
}

#[test]
fn a_follower_whose_whole_side_is_buried_stays_where_it_is() {
    for mut room in rooms() {
        room.grid.add(Area::blocker(room.scene.placed(Outline::between([0.0, 12.0], [0.0, 4.9])).shape())).unwrap();
        room.grid.add(Area::blocker(room.scene.placed(Outline::between([9.5, 12.0], [4.0, 7.0])).shape())).unwrap();
        let (positions, state) = trail(&room);
        assert_eq!(state, AgentState::NoRoute, "{}", room.name);
        assert_eq!(positions.last(), Some(&room.position), "{}", room.name);
    }
}

#[test]
fn a_buried_agent_is_put_down_on_its_own_side() {
    let mut faults = Faults::default();
    for mut room in rooms() {
        for area in room.areas() {
            let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
            let options = GroupOptions { mover: room.mover, ..GroupOptions::default() };
            let group = swarm.add_group(&room.grid, options).unwrap();
            let agent = swarm.add_agents(&room.grid, &AgentOptions::new(group), &[room.position]).unwrap()[0];
            let id = room.grid.add(area).unwrap();
            swarm.step(&room.grid, seconds(0.02)).unwrap();
            let position = swarm.agent(&room.grid, agent).unwrap().position;
            faults.check(room.is_on_this_side(position), || format!("{}: {area:?}", room.name));
            room.grid.remove(id).unwrap();
        }
    }
    faults.assert_none();
}

#[test]
fn an_agent_that_a_baked_solid_is_built_over_comes_out_on_its_own_side() {
    let mut faults = Faults::default();
    // In the open, against the wall, and across it. The last two have their nearest free floor beyond the wall.
    for (degrees, [x, z]) in [0.0, 31.0].into_iter().flat_map(|degrees| {
        [[[4.0, 5.0], [3.6, 4.7]], [[2.5, 6.5], [2.5, 5.0]], [[2.5, 6.5], [2.5, 5.3]]].map(|plan| (degrees, plan))
    }) {
        let mut scene = Scene::new(degrees, Vec2::new(0.03, 0.07));
        scene.add_ground([0.0, 12.0], [0.0, 10.0]);
        scene.add_obstacle(Outline::between([-1.0, 10.0], [5.0, 5.02]), Kind::Wall);
        let mut grid = scene.bake(Body::default());
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
        let agent = swarm.add_agents(&grid, &AgentOptions::new(group), &[scene.at(4.5, 0.0, 4.2)]).unwrap()[0];
        scene.add_obstacle(Outline::between(x, z), Kind::Wall);
        grid.bake_scenery(&scene.scenery, &BakeRequest::default()).unwrap();
        swarm.step(&grid, seconds(0.02)).unwrap();
        let view = swarm.agent(&grid, agent).unwrap();
        let is_right = view.state == AgentState::Idle && scene.own(view.position).y < 5.0;
        faults.check(is_right, || format!("{x:?} by {z:?} at {degrees}°: {view:?}"));
    }
    faults.assert_none();
}
