//! One grid takes the place of another: features and systems go over to it, and a checksum says when that is needed.

use wendway::*;

use crate::support::*;

const WEST: Vec3 = Vec3::new(-6.5, 0.0, 0.5);
const EAST: Vec3 = Vec3::new(6.5, 0.0, 0.5);

fn yard(width: f32) -> Scenery {
    let mut scenery = Scenery::new();
    scenery.add(Collider::new(Geometry::Box(Vec3::new(width, 1.0, 8.0))).at(Vec3::NEG_Y / 2.0)).unwrap();
    scenery
}

fn baked(mut grid: Grid, width: f32) -> Grid {
    grid.bake_scenery(&yard(width), &BakeRequest::default()).unwrap();
    grid
}

fn of_cells(side: f32) -> Grid {
    Grid::new(GridOptions { cell_size: Vec3::new(side, 1.0, side), ..GridOptions::default() }).unwrap()
}

/// The same yard in finer cells, in turned ones, for a body, and for a body from the side.
fn successors() -> Vec<Grid> {
    let mut turned = of_cells(0.8);
    let (x_axis, z_axis) = (Vec3::new(0.8, 0.0, 0.6), Vec3::new(-0.6, 0.0, 0.8));
    turned.set_transform(Transform { x_axis, z_axis, ..Transform::at(Vec3::new(3.0, -2.0, 1.0)) }).unwrap();
    let body = [Body::new(0.3, 1.8)];
    let mut side_view = Grid::for_bodies(&body, Layout::default().with_side_view(true)).unwrap();
    side_view.set_transform(Transform::at(Vec3::Z * 0.45)).unwrap();
    let grids = [of_cells(0.5), turned, Grid::for_bodies(&body, Layout::default()).unwrap(), side_view];
    grids.into_iter().map(|grid| baked(grid, 20.0)).collect()
}

#[test]
fn features_keep_their_ids_and_their_places_in_the_world() {
    for mut new in successors() {
        let mut old = baked(of_cells(1.0), 20.0);
        let fence = Fence { one_way: true, ..Fence::new(FencePlace::Along(Vec3::Z * -5.0, Vec3::Z * 5.0)) };
        let fence = old.add(fence).unwrap();
        let lift = old.add(HelperEdge::one_way(WEST, EAST, Price::Seconds(seconds(30.0)))).unwrap();
        let breakable = Some(Breakable::new(seconds(3.0)));
        old.set_breakable(fence, breakable).unwrap();
        old.set_tag_costs(&[TagCost::new(1, 2)]).unwrap();

        assert_eq!(new.adopt_features(&old).unwrap(), []);
        assert!((time(&new, WEST, EAST).unwrap().get() - 30.0).abs() < 0.2);
        assert!(time(&new, EAST, WEST).unwrap().get() < 15.0);
        assert_eq!(new.breakable(fence).unwrap(), breakable);
        assert_eq!(new.tag_costs(), old.tag_costs());
        new.remove(lift).unwrap();
        assert_no_route(time(&new, WEST, EAST));
        assert!(new.add(Area::blocker(slab(WEST, 1.0, 1.0))).unwrap() > lift);
    }
}

#[test]
fn a_one_way_fence_between_two_cells_covers_their_side_in_finer_ones() {
    for (from, to) in [(at(0, 0), at(1, 0)), (at(1, 0), at(0, 0)), (at(0, 0), at(0, 1)), (at(0, 1), at(0, 0))] {
        let mut old = baked(of_cells(1.0), 20.0);
        let [a, b] = [from, to].map(|end| old.cell_at(end).unwrap());
        old.add(Fence { one_way: true, ..Fence::between(a, b) }).unwrap();
        let mut new = baked(of_cells(0.2), 20.0);
        new.adopt_features(&old).unwrap();
        assert!(time(&new, from, to).unwrap().get() > 1.4);
        assert_time(time(&new, to, from), 1.0);
    }
}

#[test]
fn a_one_way_fence_keeps_its_way_in_a_mirrored_grid() {
    let mut old = baked(of_cells(1.0), 20.0);
    old.add(Fence { one_way: true, ..Fence::new(FencePlace::Along(Vec3::Z * -5.0, Vec3::Z * 5.0)) }).unwrap();
    let mut new = of_cells(1.0);
    new.set_transform(Transform { x_axis: Vec3::NEG_X, ..Transform::at(Vec3::ZERO) }).unwrap();
    let mut new = baked(new, 20.0);
    new.adopt_features(&old).unwrap();
    assert_no_route(time(&new, WEST, EAST));
    assert_time(time(&new, EAST, WEST), 13.0);
}

#[test]
fn a_box_stays_as_it_lay_when_the_cells_turn() {
    for mut new in successors().into_iter().take(3) {
        let mut old = baked(of_cells(1.0), 20.0);
        old.add(Area::blocker(Shape::cuboid(Vec3::Y, Vec3::new(1.0, 2.0, 9.0)))).unwrap();
        new.adopt_features(&old).unwrap();
        assert_no_route(time(&new, WEST, EAST));
        assert!(time(&new, Vec3::new(2.0, 0.0, -3.0), Vec3::new(2.0, 0.0, 3.0)).unwrap().get() < 7.5);
    }
}

#[test]
fn a_feature_with_no_floor_left_is_named_and_a_grid_with_features_is_refused() {
    let mut old = baked(of_cells(1.0), 20.0);
    let lift = old.add(HelperEdge::one_way(WEST, EAST, Price::Seconds(seconds(1.0)))).unwrap();
    let mut new = baked(of_cells(0.5), 4.0);
    assert_eq!(new.adopt_features(&old).unwrap(), [lift]);
    assert_refused(old.adopt_features(&new), "features of its own");
}

#[test]
fn agents_keep_their_ids_places_targets_destinations_and_orders() {
    for new in successors() {
        let old = baked(of_cells(1.0), 20.0);
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&old, GroupOptions::default()).unwrap();
        let ids = swarm.add_agents(&old, &AgentOptions::new(group), &[at(2, 0), at(0, 0), at(-2, 0)]).unwrap();
        let goals = [EAST, at(2, 0), WEST];
        swarm.set_targets(&old, group, &goals[..1]).unwrap();
        swarm.set_destinations(&old, &ids[1..2], &goals[1..2]).unwrap();
        let order = swarm.order_move(&old, &ids[2..], goals[2], &OrderOptions::default()).unwrap();
        swarm.step(&old, seconds(0.2)).unwrap();
        let before: Vec<Vec3> = swarm.agents(&old).map(|agent| agent.position).collect();

        swarm.move_to(&old, &new).unwrap();
        for (agent, before) in swarm.agents(&new).zip(before) {
            assert!(agent.position.distance(before) < 0.05, "{} was {before}", agent.position);
        }
        let mut swarm = Swarm::load(&new, &swarm.save(&new).unwrap()).unwrap();
        (0..200).for_each(|_| swarm.step(&new, seconds(0.02)).unwrap());
        for (&id, goal) in ids.iter().zip(goals) {
            let position = swarm.agent(&new, id).unwrap().position;
            assert!(position.distance(goal) < 0.8, "{position} is not at {goal}");
        }
        let state = swarm.order_of(&new, ids[2]).unwrap().unwrap();
        assert_eq!((state.order, state.is_done), (order, true));
    }
}

#[test]
fn a_squad_on_the_march_and_a_rider_carry_on() {
    for mut new in successors().into_iter().take(3) {
        let mut old = baked(of_cells(1.0), 20.0);
        old.add(HelperEdge::one_way(WEST, EAST, Price::Seconds(seconds(1.0)))).unwrap();
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&old, GroupOptions::default()).unwrap();
        let starts: Vec<Vec3> = (-3..3).map(|z| at(-7, z)).collect();
        let ids = swarm.add_agents(&old, &AgentOptions::new(group), &starts).unwrap();
        swarm.order_move(&old, &ids, EAST, &OrderOptions::default()).unwrap();
        (0..30).for_each(|_| swarm.step(&old, seconds(0.02)).unwrap());
        assert!(swarm.agents(&old).any(|agent| agent.state == AgentState::Riding));
        new.adopt_features(&old).unwrap();
        swarm.move_to(&old, &new).unwrap();
        (0..500).for_each(|_| swarm.step(&new, seconds(0.02)).unwrap());
        for &id in &ids {
            assert!(swarm.order_of(&new, id).unwrap().unwrap().is_done);
            assert!(swarm.agent(&new, id).unwrap().position.distance(EAST) < 3.0);
        }
    }
}

#[test]
fn a_delivery_keeps_its_timer_and_is_delivered() {
    for new in successors() {
        let old = baked(of_cells(1.0), 20.0);
        let mut deliveries = Deliveries::new(DeliveryOptions::default()).unwrap();
        let couriers = [Courier { position: WEST, free: mover(5.0), carrying: mover(5.0) }];
        let id = deliveries.start(&old, &Errand::new(&couriers, at(0, 0), &[EAST]), &mut Quote::default()).unwrap();
        deliveries.step(&old, seconds(2.0)).unwrap();
        let before = deliveries.state(id).unwrap().time_left.get();

        deliveries.move_to(&old, &new).unwrap();
        deliveries.step(&new, seconds(1.0)).unwrap();
        assert!((deliveries.state(id).unwrap().time_left.get() - (before - 1.0)).abs() < 0.4);
        deliveries.report_pickup(&new, id, at(0, 0)).unwrap();
        deliveries.report_drop(&new, id, EAST).unwrap();
        assert!(deliveries.events().drain().any(|event| event.kind == DeliveryEventKind::Delivered));
    }
}

#[test]
fn desire_paths_still_join_their_points() {
    for new in successors() {
        let old = baked(of_cells(1.0), 20.0);
        let mut paths = DesirePaths::new(&old, DesireOptions::default()).unwrap();
        let kind = paths.kind(KindId::EXIT).unwrap();
        paths.set_kind(KindId::EXIT, Kind { range: 100.0, ..kind }).unwrap();
        let point =
            |place| Point { cell: old.cell_at(place).unwrap(), kind: KindId::EXIT, importance: None, user_data: 0 };
        paths.add_points(&old, &[point(WEST), point(EAST)]).unwrap();
        paths.move_to(&old, &new).unwrap();
        assert!((paths.pairs(&new).unwrap()[0].length - WEST.distance(EAST)).abs() < 1.5);
    }
}

/// A grid with a jumper's body, that jumper, and the same ground without the body: as tiles, and baked. A pit parts the ends.
fn grids_with_and_without_a_jumper() -> [(Grid, Mover, Grid); 2] {
    let tiles = || level(&["...._...."; 3].join("\n"));
    let baked = || {
        let mut grid = Grid::for_bodies(&[Body::default()], Layout::default()).unwrap();
        let mut scenery = Scenery::new();
        for x in [2.0, 7.0] {
            scenery.add(Collider::new(Geometry::Box(Vec3::new(4.0, 1.0, 3.0))).at(Vec3::new(x, -0.5, 1.5))).unwrap();
        }
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        grid
    };
    [(tiles(), tiles()), (baked(), baked())].map(|(mut old, new)| {
        let body = old.add_body(jumper()).unwrap();
        (old, mover(4.0).with_body(body), new)
    })
}

fn jumper() -> Body {
    Body { jump_height: 1.0, ..Body::default() }
}

#[test]
fn a_swarm_is_refused_by_a_grid_until_that_has_its_bodies() {
    for (old, mover, mut new) in grids_with_and_without_a_jumper() {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&old, GroupOptions { mover, ..GroupOptions::default() }).unwrap();
        let id = swarm.add_agents(&old, &AgentOptions::new(group), &[at(0, 1)]).unwrap()[0];
        swarm.set_targets(&old, group, &[at(8, 1)]).unwrap();
        let before = swarm.checksum();
        assert_refused(swarm.move_to(&old, &new), &format!("group {} has body", group.0));
        assert_eq!(swarm.checksum(), before);

        new.add_body(jumper()).unwrap();
        swarm.move_to(&old, &new).unwrap();
        (0..200).for_each(|_| swarm.step(&new, seconds(0.05)).unwrap());
        assert_eq!(swarm.agent(&new, id).unwrap().state, AgentState::Arrived);
    }
}

#[test]
fn deliveries_are_refused_by_a_grid_until_that_has_their_bodies() {
    for (old, mover, mut new) in grids_with_and_without_a_jumper() {
        let mut deliveries = Deliveries::new(DeliveryOptions::default()).unwrap();
        let couriers = [Courier { position: at(0, 1), free: Mover::default(), carrying: mover }];
        let id = deliveries.start(&old, &Errand::new(&couriers, at(1, 1), &[at(8, 1)]), &mut Quote::default()).unwrap();
        let before = deliveries.checksum();
        assert_refused(deliveries.move_to(&old, &new), "which the new grid lacks");
        assert_eq!(deliveries.checksum(), before);

        new.add_body(jumper()).unwrap();
        deliveries.move_to(&old, &new).unwrap();
        deliveries.step(&new, seconds(1.0)).unwrap();
        assert!(deliveries.state(id).unwrap().is_possible);
    }
}

#[test]
fn desire_paths_are_refused_by_a_grid_until_that_has_their_body() {
    for (old, mover, mut new) in grids_with_and_without_a_jumper() {
        let mut paths = DesirePaths::new(&old, DesireOptions { mover, ..DesireOptions::default() }).unwrap();
        let before = paths.checksum();
        assert_refused(paths.move_to(&old, &new), "which the new grid lacks");
        assert_eq!(paths.checksum(), before);

        new.add_body(jumper()).unwrap();
        paths.move_to(&old, &new).unwrap();
        assert_eq!(paths.checksum(), before, "they keep their mover");
    }
}

#[test]
fn a_scenerys_checksum_follows_its_shapes_on_the_grid_and_not_their_order() {
    let heights = [0.0, 1.0, f32::NAN, 1.0];
    let shapes = [Geometry::Box(Vec3::ONE), Geometry::Sphere(2.0), Geometry::HeightMap(HeightMap::new(2, &heights))];
    let colliders = shapes.map(Collider::new);
    let checksum = |colliders: &[Collider], origin| {
        let (mut scenery, mut grid) = (Scenery::new(), of_cells(1.0));
        grid.set_transform(Transform::at(origin)).unwrap();
        colliders.iter().for_each(|&collider| scenery.add(collider).unwrap());
        scenery.checksum(&grid)
    };
    let [cube, ball, hill] = colliders;
    let first = checksum(&colliders, Vec3::ZERO);
    assert_eq!(checksum(&[hill, cube, ball], Vec3::ZERO), first);
    assert_eq!(checksum(&colliders.map(|collider| collider.at(EAST)), EAST), first);
    let steeper = Collider::new(Geometry::HeightMap(HeightMap::new(2, &[0.0, 1.0, f32::NAN, 0.5])));
    for other in
        [hill.at(Vec3::X / 10.0), hill.with_role(Role::OneWay), Collider { surface: None, ..hill }, steeper, ball]
    {
        assert_ne!(checksum(&[cube, ball, other], Vec3::ZERO), first);
    }
}
