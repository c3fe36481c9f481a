//! The peers that are Rust crates. Each returns every cell of its route.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

use super::trial::{Report, Step, Trial};
use crate::measure::timed;
use crate::peer::Peer;

pub fn pathfinding(trial: &Trial, _: &str) -> Report {
    let mut level = trial.level.clone();
    let prepare = || {
        level.work_out_moves();
        level.clone()
    };
    Report::of(&trial.steps, prepare, |level, step| match step {
        Step::Route(from, to) => timed(|| level.a_star(from, to)),
        Step::SetOpen(cell, is_open) => (timed(|| level.set_open(cell, is_open)).0, None),
        Step::Field(_) => unreachable!("it is asked for routes"),
    })
}

pub fn grid_pathfinding(trial: &Trial, setting: &str) -> Report {
    let level = &trial.level;
    let point = |cell| Point::new(level.xz(cell).0 as i32, level.xz(cell).1 as i32);
    let prepare = || {
        let mut grid = PathingGrid::new(level.width, level.depth, false);
        for (cell, &cost) in level.costs.iter().enumerate() {
            grid.grid.set_point(point(cell), cost == 0.0);
        }
        grid.improved_pruning = setting == "pruning";
        grid.initialize();
        grid.generate_components();
        grid
    };
    Report::of(&trial.steps, prepare, |grid, step| match step {
        Step::Route(from, to) => {
            let (time, route) = timed(|| grid.get_path_single_goal(point(from), point(to), false));
            let step = |pair: &[Point]| f64::from(pair[1].x - pair[0].x).hypot(f64::from(pair[1].y - pair[0].y));
            (time, route.map(|route| route.windows(2).map(step).sum()))
        }
        Step::SetOpen(cell, is_open) => (timed(|| grid.set_point(point(cell), !is_open)).0, None),
        Step::Field(_) => unreachable!("it is asked for routes"),
    })
}

pub fn fast_paths(trial: &Trial, _: &str) -> Report {
    let level = &trial.level;
    let floors: Vec<usize> = (0..level.costs.len()).filter(|&cell| level.costs[cell] > 0.0).collect();
    let node = |cell| floors.binary_search(&cell).unwrap();
    let prepare = || {
        let mut input = fast_paths::InputGraph::new();
        for (from, &cell) in floors.iter().enumerate() {
            level.links(cell).for_each(|(to, cost)| _ = input.add_edge(from, node(to), cost as usize));
        }
        input.freeze();
        let graph = fast_paths::prepare(&input);
        (fast_paths::create_calculator(&graph), graph)
    };
    let routes = trial.steps.split(|step| !matches!(step, Step::Route(..))).next().unwrap();
    Report::of(routes, prepare, |(calculator, graph), step| {
        let Step::Route(from, to) = step else { unreachable!("it allows no edit") };
        let (from, to) = (node(from), node(to));
        timed(|| calculator.calc_path(graph, from, to).and_then(|route| Peer::seconds(route.get_weight() as u64)))
    })
}
