//! After warm-up, queries and steps do not allocate.

use wendway::*;

#[test]
fn warm_queries_and_steps_do_not_allocate() {
    let at = |x: f32, z: f32| Vec3::new(x + 0.5, 0.0, z + 0.5);
    let mut grid =
        Grid::from_text(&"..........#.........SSS.....#.\n............................#.\n".repeat(20)).unwrap();
    grid.add(HelperEdge::two_way(at(0.0, 30.0), at(25.0, 3.0), Price::Seconds(Seconds::new(2.0).unwrap()))).unwrap();
    let (mover, from, to) = (Mover::default(), at(0.0, 0.0), at(27.0, 39.0));
    grid.prepare(&mover, Budget::UNLIMITED).unwrap();
    let (mut route, mut field, mut swarm) = (Route::default(), Field::default(), Swarm::new(SwarmOptions::default()));
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    swarm.add_agents(&grid, &AgentOptions::new(group), &[from, at(1.0, 0.0), at(2.0, 5.0)]).unwrap();

    let mut frame = |number: usize| {
        grid.shortest_time(from, to, &mover).unwrap();
        grid.shortest_time(from, at(29.0, 0.0), &mover).unwrap_err();
        grid.nearest(Ends::ToNearest(from, &[to, at(5.0, 30.0)]), &mover).unwrap();
        grid.line_of_sight(from, to, &mover).unwrap();
        let options = RouteOptions { closest: true, straighten: true };
        grid.find_route(Ends::Between(from, at(29.0, 9.0)), &mover, options, &mut route).unwrap();
        field.start(&grid, &FieldQuery { places: &[to], ..FieldQuery::default() }).unwrap();
        field.next_step(&grid, from).unwrap();
        swarm.set_targets(&grid, group, &[[from, to][number / 150 % 2]]).unwrap();
        swarm.step(&grid, Seconds::new(0.02).unwrap()).unwrap();
    };
    assert!(allocation_counter::measure(|| (0..900).for_each(&mut frame)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| (0..600).for_each(&mut frame)).count_total, 0);
}
