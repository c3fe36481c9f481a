//! After warm-up, queries and steps do not allocate.

use wendway::*;

#[test]
fn warm_queries_and_steps_do_not_allocate() {
    let at = |x: f32, z: f32| Vec3::new(x + 0.5, 0.0, z + 0.5);
    let mut grid =
        Grid::from_text(&"..........#.........SSS.....#.\n............................#.\n".repeat(20)).unwrap();
    grid.add(HelperEdge::two_way(at(0.0, 30.0), at(25.0, 3.0), Price::Seconds(Seconds::new(2.0).unwrap()))).unwrap();
    let mover = Mover::default();
    let from = at(0.0, 0.0);
    let to = at(27.0, 39.0);
    grid.prepare(&mover, Budget::UNLIMITED).unwrap();
    let mut route = Route::default();
    let mut field = Field::default();
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    swarm.add_agents(&grid, &AgentOptions::new(group), &[from, at(1.0, 0.0), at(2.0, 5.0)]).unwrap();

    let mut frame = |number: usize| {
        grid.shortest_time(from, to, &mover).unwrap();
        grid.shortest_time(from, at(29.0, 0.0), &mover).unwrap_err();
        grid.nearest(Ends::ToNearest(from, &[to, at(5.0, 30.0)]), &mover).unwrap();
        grid.line_of_sight(from, to, &mover).unwrap();
        let query = RouteQuery {
            closest: true,
            style: RouteStyle::Straightened,
            ..RouteQuery::new(Ends::Between(from, at(29.0, 9.0)), mover)
        };
        grid.find_route(&query, &mut route).unwrap();
        field.start(&grid, &FieldQuery { places: &[to], ..FieldQuery::default() }).unwrap();
        field.next_step(&grid, from).unwrap();
        swarm.set_targets(&grid, group, &[[from, to][number / 150 % 2]]).unwrap();
        swarm.step(&grid, Seconds::new(0.02).unwrap()).unwrap();
        swarm.events().drain().for_each(drop);
    };
    assert!(allocation_counter::measure(|| (0..2400).for_each(&mut frame)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| (0..600).for_each(&mut frame)).count_total, 0);
}

#[test]
fn a_million_steps_with_things_coming_and_going_keep_memory_flat() {
    let at = |x: usize, z: usize| Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5);
    let mut grid = Grid::from_text("......\n..##..\n......").unwrap();
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let mut deliveries = Deliveries::new(DeliveryOptions::default()).unwrap();
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    swarm.set_targets(&grid, group, &[at(5, 1)]).unwrap();
    let frame = Seconds::new(0.05).unwrap();
    let mover = Mover::default();
    let mut crate_id = None;
    let fill_the_journals =
        |_| grid.add(Area::blocker(Shape::cuboid(at(2, 0), Vec3::splat(0.5)))).and_then(|id| grid.remove(id));
    (0..20_000).try_for_each(fill_the_journals).unwrap();
    let mut step = |number: usize| {
        if number.is_multiple_of(40) {
            let ids = swarm.add_agents(&grid, &AgentOptions::new(group), &[at(0, 0), at(0, 2)]).unwrap();
            swarm.set_destinations(&grid, &ids[..1], &[at(5, number % 3)]).unwrap();
            let couriers = [Courier { position: at(0, 0), free: mover, carrying: mover }];
            deliveries.start(&grid, &Errand::new(&couriers, at(5, 0), &[at(0, 1)]), &mut Quote::default()).unwrap();
        }
        if number.is_multiple_of(170) {
            crate_id.take().into_iter().for_each(|id| grid.remove(id).unwrap());
            crate_id = grid.add(Area::blocker(Shape::cuboid(at(2, number % 4), Vec3::splat(0.5)))).ok();
        }
        swarm.step(&grid, frame).and(deliveries.step(&grid, frame)).unwrap();
        deliveries.events().drain().for_each(drop);
        let arrived =
            swarm.events().drain().filter(|event| event.kind == SwarmEventKind::Arrived).map(|event| event.agent);
        let arrived: Vec<AgentId> = arrived.collect();
        swarm.remove_agents(&arrived).unwrap();
    };
    (0..200_000).for_each(&mut step);
    let growth = allocation_counter::measure(|| (0..1_000_000).for_each(&mut step)).bytes_current;
    assert!(growth < 8192, "{growth}");
}
