//! The systems that can go at any angle.

use super::lines::{hills, on_the_hills};
use super::*;

#[test]
fn a_quote_across_open_ground_is_the_straight_line_and_stays_so_after_a_load() {
    let (mut grid, mut quote) = (level(&open(40, 40)), Quote::default());
    let options = DeliveryOptions { style: RouteStyle::AnyAngle, ..DeliveryOptions::default() };
    let mut deliveries = Deliveries::new(options).unwrap();
    let courier = [Courier { position: at(0, 0), free: Mover::default(), carrying: Mover::default() }];

    let id = deliveries.start(&grid, &Errand::new(&courier, at(12, 5), &[at(36, 15)]), &mut quote).unwrap();
    assert_time(Ok(quote.timer), 13.0 + 26.0 + 10.0);
    let mut loaded = Deliveries::load(&grid, &deliveries.save(&grid).unwrap()).unwrap();

    assert_eq!(loaded.checksum(), deliveries.checksum());
    loaded.set_options(DeliveryOptions::default()).unwrap();
    grid.edit(Edit::RemoveFloor(Cell::flat(0, 39))).unwrap();
    loaded.step(&grid, seconds(1.0)).unwrap();
    assert_time(loaded.state(id).map(|state| state.time_left), 48.0);
}

#[test]
fn a_desire_path_is_worn_straight_to_a_corner() {
    let grid = level(&plan(41, 30, |x, z| x != 20 || z > 8));
    let mut paths =
        DesirePaths::new(&grid, DesireOptions { fuzz: 0.0, any_angle: true, ..DesireOptions::default() }).unwrap();
    let kind = paths.add_kind(Kind { importance: 1.0, range: 99.0, reach: 99.0 }).unwrap();
    for x in [0, 40] {
        paths.add_points(&grid, &[Point { cell: Cell::flat(x, 0), kind, importance: None, user_data: 0 }]).unwrap();
    }

    let mut paths = DesirePaths::load(&grid, &paths.save(&grid).unwrap()).unwrap();
    assert!(is_close(paths.pairs(&grid).unwrap()[0].length.into(), 2.0 * 19_f64.hypot(9.0) + 2.0));
    let worn: Vec<Cell> = paths.wear(&grid).unwrap().iter().map(|wear| wear.cell).collect();
    let is_on_the_line =
        |cell: &Cell| (cell.z as f32 - cell.x.min(40 - cell.x).min(19) as f32 * 9.0 / 19.0).abs() <= 0.5;
    assert!(worn.len() == 41, "{worn:?}");
    assert!(worn.iter().all(is_on_the_line), "{worn:?}");
}

#[test]
fn a_graph_over_hills_has_no_corner_for_a_slope() {
    let mut grid = hills();
    for n in 0..9 {
        grid.add(Area::blocker(Shape::cuboid(at(18 + n % 3 * 32, 18 + n / 3 * 32), Vec3::splat(24.0)))).unwrap();
    }
    let mut flat = level(&open(100, 100));
    for n in 0..9 {
        flat.add(Area::blocker(Shape::cuboid(at(18 + n % 3 * 32, 18 + n / 3 * 32), Vec3::splat(24.0)))).unwrap();
    }
    let [hilly, flat] = [grid, flat].map(|grid| Graph::from_grid(&grid, &Mover::default()).unwrap());
    assert!(hilly.edges().len() > 8);
    assert!(hilly.nodes().len() <= flat.nodes().len(), "{} for {}", hilly.nodes().len(), flat.nodes().len());
}

#[test]
fn an_agent_walks_straight_over_hills_to_its_destination() {
    let (grid, mut swarm) = (hills(), Swarm::new(SwarmOptions::default()).unwrap());
    let [from, to] = [at(3, 8), at(60, 31)].map(on_the_hills);
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    let agents = swarm.add_agents(&grid, &AgentOptions::new(group), &[from]).unwrap();
    swarm.set_destinations(&grid, &agents, &[to]).unwrap();
    for _ in 0..200 {
        swarm.step(&grid, seconds(0.1)).unwrap();
        let aside =
            (swarm.agent(&grid, agents[0]).unwrap().position - from).with_y(0.0).reject_from((to - from).with_y(0.0));
        assert!(aside.length() < 0.5, "{aside}");
    }
    assert_eq!(swarm.agent(&grid, agents[0]).unwrap().state, AgentState::Arrived);
}
