//! Delivery timers, on a depot whose times are worked out from the level itself.

use std::f64::consts::SQRT_2;

use rand::{RngExt, SeedableRng};
use wendway::*;

use crate::support::*;

fn upstairs(x: i32) -> Vec3 {
    at(x, 0).with_y(3.0)
}

/// A street from x = 0 to 12, with a yard behind a fence. Scaffolding at z = 1 makes stairs from x = 4 up to a gallery
/// at y = 3, which runs from x = 2 to 12 with a bridge at x = 9. A lift takes 5 s up at x = 2, and a trampoline
/// throws from the street to the gallery at x = 12 in five times the walk, which is 15 at speed 1.
struct Depot {
    grid: Grid,
    deliveries: Deliveries,
    quote: Quote,
    lift: FeatureId,
    bridge: FeatureId,
}

const FREE: f32 = 4.0;
const CARRYING: f32 = 1.0;

impl Depot {
    fn new(options: DeliveryOptions) -> Self {
        let mut grid = level_with(
            GridOptions { diagonals: Diagonals::Never, ..GridOptions::default() },
            ".............\n...#.########",
        );
        grid.load_text(".......#...", Cell::new(2, 3, 0), &Legend::default()).unwrap();
        let deck = |place: Vec3| ExtraFloor::new(Shape::cuboid(place, Vec3::new(1.0, 0.0, 1.0)));
        for step in 1..=3 {
            grid.add(deck(at(4 + step, 1).with_y(step as f32))).unwrap();
        }
        let bridge = grid.add(deck(upstairs(9))).unwrap();
        grid.add(Fence::new(FencePlace::Along(Vec3::new(1.0, 0.0, 1.0), Vec3::new(3.0, 0.0, 1.0)))).unwrap();
        grid.add(Fence::new(FencePlace::Along(Vec3::new(5.0, 1.0, 1.0), Vec3::new(7.0, 2.0, 1.0)))).unwrap();
        grid.add(Fence::between(Cell::new(6, 2, 1), Cell::new(6, 3, 0))).unwrap();
        let lift = grid.add(HelperEdge::one_way(at(2, 0), upstairs(2), Price::Seconds(seconds(5.0)))).unwrap();
        grid.add(HelperEdge::one_way(at(12, 0), upstairs(12), Price::WalkingFactor(CostFactor::new(5.0).unwrap())))
            .unwrap();
        Self { grid, deliveries: Deliveries::new(options).unwrap(), quote: Quote::default(), lift, bridge }
    }

    fn start(&mut self, couriers: &[Vec3], package: Vec3, destination: Vec3) -> Result<DeliveryId> {
        let couriers: Vec<Courier> = couriers
            .iter()
            .map(|&position| Courier { position, free: mover(FREE), carrying: mover(CARRYING) })
            .collect();
        let errand =
            Errand { difficulty: 2.0, base_reward: 50.0, calibrated: true, ..Errand::new(&couriers, package, &[]) };
        self.deliveries.start(&self.grid, &Errand { destinations: &[destination], ..errand }, &mut self.quote)
    }

    fn step(&mut self, time: f64) -> Vec<(DeliveryEventKind, f64)> {
        self.deliveries.step(&self.grid, seconds(time)).unwrap();
        self.deliveries.events().drain().map(|event| (event.kind, (event.seconds * 1e3).round() / 1e3)).collect()
    }
}

#[test]
fn the_courier_behind_a_fence_is_not_the_nearest() {
    let mut depot = Depot::new(DeliveryOptions::default());
    depot.start(&[at(2, 1), at(6, 0)], at(2, 0), at(0, 0)).unwrap();
    assert_eq!((depot.quote.courier, depot.quote.reward), (1, 100.0));
    assert_time(Ok(depot.quote.timer), (4.0 / 4.0 + 2.0 + 10.0) * 2.0);
}

#[test]
fn the_carrier_takes_the_lift_where_the_runner_takes_the_stairs() {
    let mut depot = Depot::new(DeliveryOptions::default());
    depot.start(&[at(2, 0)], upstairs(2), upstairs(3)).unwrap();
    assert_time(Ok(depot.quote.fetch.seconds()), (3.0 + 3.0 * SQRT_2 + 6.0) / 4.0);
    depot.start(&[at(2, 0)], at(2, 0), upstairs(2)).unwrap();
    assert_eq!(
        (depot.quote.carry.seconds(), depot.quote.carry.points()[1].helper_edge),
        (seconds(5.0), Some(depot.lift))
    );
}

#[test]
fn an_impossible_delivery_names_its_leg() {
    let mut depot = Depot::new(DeliveryOptions::default());
    assert_refused(depot.start(&[at(0, 0)], at(3, 1), at(0, 0)), "fetch leg");
    assert_refused(depot.start(&[at(0, 0)], at(1, 0), at(3, 1)), "carry leg");
    assert_refused(depot.start(&[at(0, 0), Vec3::NAN], at(1, 0), at(2, 0)), "couriers[1]");
}

#[test]
fn whatever_is_in_the_air_counts_as_on_the_floor_beneath() {
    let (mut depot, jump) = (Depot::new(DeliveryOptions::default()), Vec3::Y * 1.3);
    let fallen = at(3, 0).with_y(-50.0);
    let id = depot.start(&[fallen, at(12, 0), at(0, 0) + jump, at(90, 0)], at(1, 0) + jump, at(9, 0)).unwrap();
    assert_eq!((depot.quote.courier, &depot.quote.passed_over[..]), (2, &[0, 3][..]));
    assert_time(Ok(depot.quote.timer), (0.25 + 8.0 + 10.0) * 2.0);
    depot.deliveries.report_pickup(&depot.grid, id, at(1, 0) + jump).unwrap();
    // Over the gallery, it lands on that.
    depot.deliveries.report_drop(&depot.grid, id, upstairs(9) + jump).unwrap();
    assert_eq!(depot.step(0.0), []);
    depot.deliveries.report_pickup(&depot.grid, id, upstairs(9)).unwrap();
    depot.deliveries.report_drop(&depot.grid, id, at(9, 0) + jump).unwrap();
    assert_eq!(depot.step(0.0), [(DeliveryEventKind::Delivered, 36.5)]);
}

#[test]
fn a_measured_time_sways_the_choice_of_route() {
    let mut depot = Depot::new(DeliveryOptions::default());
    let mut legs_after = |time: f64| {
        (0..60).for_each(|_| depot.deliveries.report_helper_edge(&depot.grid, depot.lift, seconds(time)).unwrap());
        depot.start(&[at(2, 0)], upstairs(2), upstairs(3)).unwrap();
        let fetch = depot.quote.fetch.seconds().get();
        depot.start(&[at(2, 0)], at(2, 0), upstairs(2)).unwrap();
        [fetch, depot.quote.carry.seconds().get()]
    };
    let stairs = 3.0 + 3.0 * SQRT_2 + 6.0;
    for (time, expected) in [(1.0, [1.0, 1.0]), (60.0, [stairs / 4.0, stairs])] {
        let found = legs_after(time);
        assert!((0..2).all(|leg| is_close(found[leg], expected[leg])), "{found:?} against {expected:?}");
    }
}

/// Each timer has to move by just what its route has changed by, though most are never searched for.
#[test]
fn timers_follow_edits_as_if_all_were_quoted_again_whatever_the_budget() {
    for (seed, requotes) in [(0, 1000), (1, 1000), (2, 1), (3, 5)] {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let (mut grid, walker) = (level(&plan(120, 120, |x, z| x % 12 != 5 || z % 16 > 11)), Mover::default());
        let mut deliveries =
            Deliveries::new(DeliveryOptions { requotes_per_step: requotes, ..DeliveryOptions::default() }).unwrap();
        let start = |_| {
            let [from, package, to] = [0; 3].map(|_| at(12 * rng.random_range(0..10), rng.random_range(0..120)));
            let couriers = [Courier { position: from, free: walker, carrying: walker }];
            (
                deliveries.start(&grid, &Errand::new(&couriers, package, &[to]), &mut Quote::default()).unwrap(),
                [from, package, to],
            )
        };
        let (running, mut features): (Vec<_>, Vec<_>) = ((0..20).map(start).collect(), Vec::new());
        for _ in 0..60 {
            let [door, far] = [0; 2].map(|_| at(12 * rng.random_range(0..10) + 6, 16 * rng.random_range(0..7) + 13));
            match rng.random_range(0..6) {
                0 | 1 => features.push(grid.add(Area::blocker(slab(door - Vec3::X, 0.5, 5.0))).unwrap()),
                2 => {
                    features.push(grid.add(Area::costing(slab(door, 6.0, 9.0), CostFactor::new(0.5).unwrap())).unwrap())
                }
                3 => features.push(grid.add(HelperEdge::one_way(door, far, Price::Seconds(seconds(9.0)))).unwrap()),
                _ if features.is_empty() => {}
                _ => grid.remove(features.swap_remove(rng.random_range(0..features.len()))).unwrap(),
            }
            (0..20u32.div_ceil(requotes)).for_each(|_| deliveries.step(&grid, Seconds::ZERO).unwrap());
            for &(id, [from, package, to]) in &running {
                let legs = [time(&grid, from, package), time(&grid, package, to)].map(|leg| leg.unwrap().get());
                let left = deliveries.state(id).unwrap().time_left.get();
                assert!((left - 10.0 - legs[0] - legs[1]).abs() < 0.01, "{left} against {legs:?}");
            }
        }
    }
}

/// From x = 4 it is 1 + 3√2 + 1 + 5 by the stairs and the bridge, and 8 + 15 by the trampoline.
const DETOUR: f64 = 2.0 * (23.0 - 7.0 - 3.0 * SQRT_2);

#[test]
fn a_falling_bridge_moves_the_timer_and_toggling_it_earns_nothing() {
    let rounded = (DETOUR * 1e3).round() / 1e3;
    for may_shorten in [true, false] {
        let mut depot = Depot::new(DeliveryOptions { may_shorten, ..DeliveryOptions::default() });
        let id = depot.start(&[at(0, 0)], at(1, 0), upstairs(12)).unwrap();
        depot.deliveries.report_pickup(&depot.grid, id, at(1, 0)).unwrap();
        depot.deliveries.report_position(&depot.grid, id, at(4, 0)).unwrap();
        let bridge = depot.grid.feature(depot.bridge).unwrap();
        for round in 0..3 {
            depot.grid.remove(depot.bridge).unwrap();
            assert_eq!(
                depot.step(0.0),
                Vec::from_iter((may_shorten || round == 0).then_some((DeliveryEventKind::Requoted, rounded)))
            );
            depot.bridge = depot.grid.add(bridge).unwrap();
            assert_eq!(depot.step(0.0), Vec::from_iter(may_shorten.then_some((DeliveryEventKind::Requoted, -rounded))));
        }
        assert_time(
            Ok(depot.deliveries.state(id).unwrap().time_left),
            depot.quote.timer.get() + if may_shorten { 0.0 } else { DETOUR },
        );
    }
}

#[test]
fn a_delivery_can_be_cut_off_dropped_fetched_again_and_finished() {
    let mut depot = Depot::new(DeliveryOptions::default());
    let id = depot.start(&[at(0, 0)], at(1, 0), at(9, 0)).unwrap();
    let gate = depot.grid.add(Fence::between(Cell::flat(3, 0), Cell::flat(4, 0))).unwrap();
    depot.grid.remove(depot.lift).unwrap();
    assert_eq!(depot.step(1.0), [(DeliveryEventKind::Impossible, 0.0)]);
    depot.grid.remove(gate).unwrap();
    assert_eq!(depot.step(1.0), [(DeliveryEventKind::Possible, 0.0)]);
    for place in [at(5, 0), at(9, 0)] {
        assert_refused(depot.deliveries.report_drop(&depot.grid, id, place), "has not been picked up");
        depot.deliveries.report_pickup(&depot.grid, id, at(5, 0)).unwrap();
        depot.deliveries.report_drop(&depot.grid, id, place).unwrap();
    }
    assert_eq!(depot.step(1.0), [(DeliveryEventKind::Delivered, (0.25 + 8.0 + 10.0) * 2.0 - 2.0)]);
}

#[test]
fn a_delivery_moves_with_its_grid() {
    let (mut depot, shift) = (Depot::new(DeliveryOptions::default()), Vec3::X * 100.0);
    let id = depot.start(&[at(0, 0)], at(0, 0), at(9, 0)).unwrap();
    depot.grid.set_transform(Transform::at(shift)).unwrap();
    depot.deliveries.report_pickup(&depot.grid, id, at(0, 0) + shift).unwrap();
    depot.deliveries.report_drop(&depot.grid, id, at(9, 0) + shift).unwrap();
    assert_eq!(depot.step(0.0), [(DeliveryEventKind::Delivered, 38.0)]);
}

#[test]
fn overtime_comes_half_the_time_for_10_to_20_seconds_at_any_frame_rate() {
    let play = |frame: f64| {
        let mut depot = Depot::new(DeliveryOptions::default());
        for _ in 0..4000 {
            depot.start(&[at(0, 0)], at(0, 0), at(0, 0)).unwrap();
        }
        let events: Vec<_> = (0..(35.0 / frame) as u32).flat_map(|_| depot.step(frame)).collect();
        let overtimes: Vec<f64> =
            events.iter().filter(|event| event.0 == DeliveryEventKind::Overtime).map(|event| event.1).collect();
        (events.len() - overtimes.len(), overtimes)
    };
    let (expired, overtimes) = play(0.125);
    assert!((1900..2100).contains(&overtimes.len()));
    for start in [10.0, 12.5, 15.0, 17.5] {
        assert!((430..570).contains(&overtimes.iter().filter(|&time| (start..start + 2.5).contains(time)).count()));
    }
    assert_eq!(expired, 4000 - overtimes.iter().filter(|&&time| time >= 15.0).count());
    assert_eq!(play(7.0), (expired, overtimes));
}

#[test]
fn calibration_finds_the_truth_though_a_tenth_of_the_players_idle() {
    for seed in 0..20 {
        let (mut depot, mut rng) = (Depot::new(DeliveryOptions::default()), rand_pcg::Pcg64Mcg::seed_from_u64(seed));
        for trip in 0..100 {
            let mut real =
                |time: f64| seconds(time * rng.random_range(0.9..1.1) + if trip % 10 == 3 { 120.0 } else { 0.0 });
            let Depot { grid, deliveries, lift, .. } = &mut depot;
            deliveries.report_helper_edge(grid, *lift, real(3.0)).unwrap();
            deliveries.report_trip(grid, Leg::Fetch, [at(0, 0), at(12, 0)], &mover(FREE), real(12.0 / 3.0)).unwrap();
            deliveries
                .report_trip(grid, Leg::Carry, [at(0, 0), upstairs(4)], &mover(CARRYING), real(4.0 / 0.5 + 3.0))
                .unwrap();
        }
        depot.start(&[at(9, 0)], at(0, 0), upstairs(2)).unwrap();
        for (found, truth) in [(depot.quote.fetch.seconds(), 9.0 / 3.0), (depot.quote.carry.seconds(), 2.0 / 0.5 + 3.0)]
        {
            assert!((found.get() / truth - 1.0).abs() < 0.05, "{found:?} against {truth}");
        }
    }
}

#[test]
fn a_timer_is_exact_after_ten_days_and_ten_kilometres_out() {
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    grid.load_text("....", Cell::flat(10_000, 10_000), &Legend::default()).unwrap();
    let mut deliveries =
        Deliveries::new(DeliveryOptions { buffer: seconds(864_000.0), ..DeliveryOptions::default() }).unwrap();
    let couriers = [Courier { position: at(10_000, 10_000), free: mover(1.0), carrying: mover(1.0) }];
    let destinations = [at(10_003, 10_000)];
    let id = deliveries
        .start(&grid, &Errand::new(&couriers, at(10_001, 10_000), &destinations), &mut Quote::default())
        .unwrap();
    (0..8_640_000).for_each(|_| deliveries.step(&grid, seconds(0.1)).unwrap());
    assert!((deliveries.state(id).unwrap().time_left.get() - 3.0).abs() < 1e-3);
}
