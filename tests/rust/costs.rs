//! Tag costs, reaches, start times and many classes, on levels small enough to work out by hand.

use wendway::*;

use crate::support::*;

const BOAT: Tags = 1;
const VILLAGER: Tags = 2;
const WATER: Tags = 4;

fn factor(factor: f32) -> CostFactor {
    CostFactor::new(factor).unwrap()
}

fn holding(keys: Tags) -> Mover {
    Mover { keys, ..Mover::default() }
}

/// A ring of floors, with water in the middle of its near side.
fn ford() -> Grid {
    let mut grid = level("...\n.#.\n...");
    let surface = Surface { tags: WATER, ..Surface::PLAIN };
    grid.edit(Edit::SetFloor { cell: Cell::flat(1, 0), lift: 0.0, surface }).unwrap();
    let costs =
        [TagCost { factor: factor(0.5), ..TagCost::new(BOAT, WATER) }, TagCost::new(VILLAGER, WATER).with_dislike(9.0)];
    grid.set_tag_costs(&costs).unwrap();
    grid
}

fn find(grid: &Grid, ends: Ends, reach: Reach) -> Result<Route> {
    let mut route = Route::default();
    grid.find_route(&RouteQuery { ends, reach, ..RouteQuery::default() }, &mut route).map(|()| route)
}

#[test]
fn a_factor_changes_the_time_and_a_dislike_only_the_choice() {
    let grid = ford();
    for (keys, across, into) in [(0, 2.0, 1.0), (BOAT, 1.5, 0.75), (VILLAGER, 6.0, 1.0), (BOAT | VILLAGER, 1.5, 0.75)] {
        assert_time(grid.shortest_time(at(0, 0), at(2, 0), &holding(keys)), across);
        assert_time(grid.shortest_time(at(0, 0), at(1, 0), &holding(keys)), into);
    }
}

#[test]
fn disliked_ground_that_has_come_and_gone_changes_no_bit_of_a_route() {
    let mut grid = level(&open(30, 30));
    grid.set_tag_costs(&[TagCost::new(VILLAGER, WATER).with_dislike(3.0)]).unwrap();
    let water = Effect::Cover(Surface { tags: WATER, ..Surface::PLAIN });
    let pond = grid.add(Area { effect: water, ..Area::blocker(slab(at(28, 28), 2.0, 2.0)) }).unwrap();
    grid.shortest_time(at(1, 1), at(9, 9), &holding(VILLAGER)).unwrap();
    grid.remove(pond).unwrap();
    let fresh = Grid::load(&grid.save().unwrap()).unwrap();
    for goal in 0..625 {
        let ends = Ends::Between(at(3, 7), at(goal % 25, goal / 25));
        let query = RouteQuery { style: RouteStyle::Straightened, ..RouteQuery::new(ends, holding(VILLAGER)) };
        let [mut found, mut expected] = [(); 2].map(|()| Route::default());
        grid.find_route(&query, &mut found).and(fresh.find_route(&query, &mut expected)).unwrap();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_quote_pays_tag_costs_and_a_running_timer_follows_a_change_of_them() {
    let (mut grid, mut quote) = (ford(), Quote::default());
    let mut deliveries = Deliveries::new(DeliveryOptions::default()).unwrap();
    let couriers = [Courier { position: at(0, 0), free: holding(BOAT), carrying: holding(VILLAGER) }];
    let destinations = [at(0, 0)];
    let id = deliveries.start(&grid, &Errand::new(&couriers, at(2, 0), &destinations), &mut quote).unwrap();
    assert_time(Ok(quote.fetch.seconds()), 1.5);
    assert_time(Ok(quote.carry.seconds()), 6.0);

    grid.set_tag_costs(&[TagCost { factor: factor(4.0), ..TagCost::new(BOAT | VILLAGER, WATER) }]).unwrap();
    deliveries.step(&grid, Seconds::ZERO).unwrap();
    assert_time(deliveries.state(id).map(|state| state.time_left), quote.timer.get() + 2.5);
}

#[test]
fn tag_costs_are_saved_and_count_in_the_checksum() {
    let (grid, mut other) = (ford(), ford());
    other.set_tag_costs(&[]).unwrap();
    assert_ne!(grid.checksum(), other.checksum());
    assert_time(other.shortest_time(at(0, 0), at(2, 0), &holding(BOAT)), 2.0);
    other.restore(&grid.save().unwrap()).unwrap();
    assert_eq!((other.checksum(), other.tag_costs()), (grid.checksum(), grid.tag_costs()));
    assert_time(other.shortest_time(at(0, 0), at(2, 0), &holding(BOAT)), 1.5);
}

#[test]
fn a_bad_cost_range_or_start_time_is_named_and_changes_nothing() {
    let mut grid = ford();
    let (before, good) = ((grid.checksum(), grid.revision()), TagCost::new(1, 1));
    for dislike in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(grid.set_tag_costs(&[good, good.with_dislike(dislike)]), "costs[1]: dislike");
    }
    assert_refused(grid.set_tag_costs(&[TagCost::new(0, 1)]), "no mover");
    assert_refused(grid.set_tag_costs(&[TagCost::new(1, 0)]), "no floor");
    assert_refused(grid.set_tag_costs(&[good; 257]), "256");
    assert_eq!(before, (grid.checksum(), grid.revision()));

    let ends = Ends::Between(at(0, 0), at(2, 2));
    for range in [-1.0, f32::NAN, 257.0] {
        assert_refused(find(&grid, ends, Reach::Within(range)), "range");
    }
    assert_refused(find(&grid, Ends::FromNearest(&[at(0, 0)], at(1, 1)), Reach::Beside), "one start");
    let query = FieldQuery { places: &[at(0, 0)], start_times: &[Seconds::ZERO; 2], ..FieldQuery::default() };
    assert_refused(Field::default().start(&grid, &query), "2 start times");
}

#[test]
fn a_miner_walks_to_a_side_of_the_wall_that_no_fence_guards() {
    let mut grid = level("...\n.#.\n...");
    let end = |grid: &Grid| {
        let route = find(grid, Ends::Between(at(0, 1), at(1, 1)), Reach::Beside).unwrap();
        (route.points().last().unwrap().cell, route.seconds().get())
    };
    assert_eq!(end(&grid), (Cell::flat(0, 1), 0.0));
    grid.edit(Edit::SetFloor { cell: Cell::flat(1, 1), lift: 0.0, surface: Surface::PLAIN }).unwrap();
    grid.add(Fence::between(Cell::flat(0, 1), Cell::flat(1, 1))).unwrap();
    grid.edit(Edit::RemoveFloor(Cell::flat(0, 0))).unwrap();
    assert_eq!(end(&grid), (Cell::flat(1, 2), 2.0));
}

#[test]
fn an_archer_shoots_across_a_moat_or_else_comes_as_close_as_it_can() {
    let (grid, ends) = (level("......###."), Ends::Between(at(0, 0), at(9, 0)));
    assert_time(find(&grid, ends, Reach::Within(6.0)).map(|route| route.seconds()), 3.0);
    assert!(find(&grid, ends, Reach::Within(3.9)).unwrap_err().is_no_route());
    let mut route = Route::default();
    let query = RouteQuery {
        ends,
        closest: true,
        style: RouteStyle::Straightened,
        reach: Reach::Within(3.9),
        ..RouteQuery::default()
    };
    grid.find_route(&query, &mut route).unwrap();
    assert_eq!((route.is_partial(), route.seconds().get(), route.points().len()), (true, 5.0, 2));
}

#[test]
fn a_flee_field_leads_past_the_threat_out_of_a_dead_end() {
    let grid = level(&open(30, 1));
    let (mut threat, mut flight) = (Field::default(), Field::default());
    threat.start(&grid, &FieldQuery { places: &[at(3, 0)], ..FieldQuery::default() }).unwrap();
    let floors = threat.reached(&grid).unwrap();
    let places: Vec<Vec3> = floors.iter().map(|floor| grid.position_of(floor.cell)).collect();
    let dangers: Vec<Seconds> = floors.iter().map(|floor| seconds(100.0 - 1.5 * floor.seconds.get())).collect();
    flight.start(&grid, &FieldQuery { places: &places, start_times: &dangers, ..FieldQuery::default() }).unwrap();
    assert_eq!(flight.next_step(&grid, at(1, 0)).unwrap().cell, Cell::flat(2, 0));
    assert_eq!(flight.next_step(&grid, at(29, 0)).unwrap().cell, Cell::flat(29, 0));
    assert_time(flight.time_at(&grid, at(1, 0)), 28.0 + 100.0 - 1.5 * 26.0);
}

/// Ten walls in a row, each with a locked door on the straight way and a gap far to the side.
#[test]
fn a_thousand_sets_of_keys_each_get_their_own_route_and_share_the_rest() {
    let is_open = |x: i32, z: i32| x % 20 != 10 || z == 0 || z == 60;
    let mut grid =
        level_with(GridOptions { diagonals: Diagonals::Never, ..GridOptions::default() }, &plan(200, 64, is_open));
    for door in 0..10 {
        grid.add(Fence {
            tags: 1 << door,
            ..Fence::between(Cell::flat(20 * door + 10, 0), Cell::flat(20 * door + 11, 0))
        })
        .unwrap();
    }
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    let alone = grid.stats().index_bytes;
    for keys in 0..1000 {
        // One trip to the side and back passes any number of walls.
        assert_time(
            grid.shortest_time(at(0, 0), at(199, 0), &holding(1023 - keys)),
            if keys == 0 { 199.0 } else { 319.0 },
        );
        let first_two = if keys & 3 == 3 { 39.0 } else { 159.0 };
        assert_time(grid.shortest_time(at(0, 0), at(39, 0), &holding(keys)), first_two);
    }
    assert!(grid.stats().classes > 1000, "{:?} beside {alone}", grid.stats());
    assert!(grid.stats().index_bytes < 100 * alone, "{:?} beside {alone}", grid.stats());
}

#[test]
fn a_new_class_is_linked_only_around_its_trip_and_as_far_as_a_detour_takes_it() {
    let grid = level(&plan(512, 512, |x, z| x != 20 || z > 200));
    let (wide, before) = (Mover { shape: MoverShape::Square(2), ..Mover::default() }, grid.stats().index_bytes);
    assert_time(grid.shortest_time(Vec3::new(300.0, 0.0, 300.0), Vec3::new(310.0, 0.0, 300.0), &wide), 10.0);
    assert!(grid.stats().index_bytes - before < before / 8);
    let around = grid.shortest_time(Vec3::new(19.0, 0.0, 2.0), Vec3::new(22.0, 0.0, 2.0), &wide);
    assert_time(around, 200.0 + 3.0 + 200.0);
}
