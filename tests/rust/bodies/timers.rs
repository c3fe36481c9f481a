//! How long a body takes, and timers that hold while it is off the ground.

use super::physics::swung;
use super::*;

fn start(grid: &Grid, options: DeliveryOptions, [from, to]: [Vec3; 2]) -> (Deliveries, DeliveryId, Quote) {
    let couriers = [Courier { position: from, free: having(1), carrying: having(1) }];
    let (mut deliveries, mut quote) = (Deliveries::new(options).unwrap(), Quote::default());
    let id = deliveries.start(grid, &Errand::new(&couriers, from, &[to]), &mut quote).unwrap();
    deliveries.report_pickup(grid, id, from).unwrap();
    (deliveries, id, quote)
}

#[test]
fn a_body_is_timed_along_its_straight_line_unless_cells_are_asked_for() {
    let mut tiles = level(&open(30, 20));
    tiles.add_body(person()).unwrap();
    let plain = |yaw| baked(&[person()], &[Solid::between([0.0, 30.0], [-1.0, 0.0], [0.0, 20.0]).swung(yaw)]);
    for (grid, yaw) in [(tiles, 0.0), (plain(0.0), 0.0), (plain(0.8), 0.8)] {
        let [from, to] = [[2.5, 0.0, 2.5], [26.5, 0.0, 12.5]].map(|end| Vec3::from(swung(end, yaw)));
        let straight = 26.0 / 5.0;
        assert_time(grid.shortest_time(from, to, &having(1)), straight);
        assert_time(grid.route(from, to, &having(1)).map(|route| route.seconds()), straight);
        assert_time(grid.nearest(Ends::ToNearest(from, &[to]), &having(1)).map(|it| it.seconds), straight);
        assert_time(Ok(start(&grid, DeliveryOptions::default(), [from, to]).2.carry.seconds()), straight);
        let by_cells =
            start(&grid, DeliveryOptions { style: RouteStyle::Cells, ..DeliveryOptions::default() }, [from, to]).2;
        assert!(by_cells.carry.seconds().get() > 1.07 * straight);
    }
}

/// Reports positions along a line through `places`, through a save half way, with a door that opens and shuts.
fn events_along(grid: &mut Grid, places: &[[f32; 3]], door: Area) -> Vec<DeliveryEventKind> {
    let places: Vec<Vec3> = places.iter().map(|&place| place.into()).collect();
    let (mut deliveries, id, _) = start(grid, DeliveryOptions::default(), [places[0], places[places.len() - 1]]);
    let positions = places.array_windows().flat_map(|[a, b]| (0..=60).map(|share| a.lerp(*b, share as f32 / 60.0)));
    for (frame, position) in positions.enumerate() {
        deliveries.report_position(grid, id, position).unwrap();
        if frame % 20 == 0 {
            deliveries = Deliveries::load(grid, &deliveries.save(grid).unwrap()).unwrap();
            let shut = grid.add(door).unwrap();
            deliveries.step(grid, seconds(0.001)).unwrap();
            grid.remove(shut).unwrap();
        }
        deliveries.step(grid, seconds(0.001)).unwrap();
    }
    deliveries.events().drain().map(|event| event.kind).collect()
}

#[test]
fn a_timer_holds_when_the_ferry_under_its_courier_is_taken_away_or_slowed() {
    let banks = [[0.0, 10.0], [20.0, 30.0]].map(|x| Solid::between(x, [-1.0, 0.0], [0.0, 1.0]));
    let layouts = [Layout::default(), Layout { origin: Vec3::Z * 0.5, ..Layout::default().with_side_view(true) }];
    let ferry = |price| HelperEdge::one_way(at(9, 0), at(20, 0), Price::Seconds(seconds(price)));
    for is_removed in [false, true] {
        let grids = layouts.map(|layout| baked_as(layout, &[person()], &scenery_of(&banks)));
        for mut grid in grids.into_iter().chain([level("..........__________..........")]) {
            if grid.bodies().count() == 0 {
                grid.add_body(Body::new(0.4, 1.0)).unwrap();
            }
            let edge = grid.add(ferry(6.0)).unwrap();
            let (mut deliveries, id, _) = start(&grid, DeliveryOptions::default(), [at(2, 0), at(28, 0)]);
            for x in 2..28 {
                deliveries.report_position(&grid, id, at(x, 0)).unwrap();
                match x {
                    15 if is_removed => grid.remove(edge).unwrap(),
                    15 => grid.replace(edge, ferry(60.0)).unwrap(),
                    _ => {}
                }
                deliveries.step(&grid, seconds(0.001)).unwrap();
            }
            assert_eq!(deliveries.events().drain().collect::<Vec<_>>(), []);
        }
    }
}

#[test]
fn a_timer_holds_on_a_lift_a_ferry_and_a_jump() {
    for layout in [Layout::default(), Layout::default().with_side_view(true)] {
        let bank = |x, top| Solid::between(x, [-9.0, top], [-2.0, 2.0]);
        let lift =
            |from: [f32; 3], to: [f32; 3]| HelperEdge::one_way(from.into(), to.into(), Price::Seconds(seconds(5.0)));
        let in_the_gap = |y| Area::blocker(Shape::cuboid(Vec3::new(10.2, y, 0.0), Vec3::new(0.2, 0.1, 4.0)));

        let mut tower = baked_as(layout, &[person()], &scenery_of(&[bank([0.0, 12.0], 0.0), bank([12.0, 18.0], 6.0)]));
        tower.add(lift([11.0, 0.0, 0.0], [13.0, 6.0, 0.0])).unwrap();
        let up = [[2.0, 0.0, 0.0], [11.0, 0.0, 0.0], [11.0, 6.0, 0.0], [16.0, 6.0, 0.0]];
        assert_eq!(events_along(&mut tower, &up, in_the_gap(-5.0)), []);

        // From the shallow bed there is no way on, and from the other a long one that the door cuts.
        for (bed, has_a_way_out) in [(-0.8, false), (-4.0, true)] {
            let solids = [bank([0.0, 6.0], 0.0), bank([6.0, 12.0], bed), bank([12.0, 18.0], 0.0)];
            let mut river = baked_as(layout, &[person()], &scenery_of(&solids));
            river.add(lift([5.0, 0.0, 0.0], [13.0, 0.0, 0.0])).unwrap();
            if has_a_way_out {
                river.add(lift([11.2, bed, 0.0], [13.0, 0.0, 0.0])).unwrap();
            }
            assert_eq!(
                events_along(&mut river, &[[2.0, 0.0, 0.0], [16.0, 0.0, 0.0]], in_the_gap(bed + 0.1)),
                [],
                "{bed}"
            );
        }

        let solids = [bank([0.0, 9.0], 0.0), bank([9.0, 11.0], -1.5), bank([11.0, 18.0], 0.0)];
        let mut gap = baked_as(layout, &[jumper()], &scenery_of(&solids));
        let over = [[2.0, 0.0, 0.0], [8.5, 0.0, 0.0], [10.0, 0.2, 0.0], [11.5, 0.0, 0.0], [16.0, 0.0, 0.0]];
        assert_eq!(events_along(&mut gap, &over, in_the_gap(-5.0)), []);

        // Whoever has really fallen in is told, whether the game reports its feet or its middle.
        for height in [0.0, 0.9] {
            let (mut deliveries, id, _) = start(&gap, DeliveryOptions::default(), [over[0].into(), over[4].into()]);
            deliveries.report_position(&gap, id, Vec3::new(10.0, -1.5 + height, 0.0)).unwrap();
            assert!(!deliveries.state(id).unwrap().is_possible);
        }
    }
}

#[test]
fn a_drop_within_a_body_s_width_delivers_however_fine_the_cells() {
    for cell in [0.2, 0.1] {
        let yard = scenery_of(&[Solid::between([0.0, 9.0], [-1.0, 0.0], [0.0, 3.0])]);
        let grid = baked_as(Layout { cell_size: Some(cell), ..Layout::default() }, &[person()], &yard);
        for (short, is_delivered) in [(0.7, true), (1.5, false)] {
            let [from, to] = [1.0, 7.0].map(|x| Vec3::new(x, 0.0, 1.5));
            let (mut deliveries, id, _) = start(&grid, DeliveryOptions::default(), [from, to]);
            deliveries.report_drop(&grid, id, to - Vec3::X * short).unwrap();
            assert_eq!(deliveries.state(id).is_err(), is_delivered);
        }
    }
}
