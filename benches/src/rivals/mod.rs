//! Every peer that finds routes or fields, on the same list of steps as Wendway and under the peer's own rules.
//!
//! Preparing includes building the level, and the memory is the heap's growth by the last step.

mod crates;
mod scripts;
mod trial;

use wendway::Diagonals;

use self::trial::{ROUNDING, Report, Trial};
use crate::maps;
use crate::measure::{Table, geometric_mean};

#[derive(Clone, Copy, PartialEq)]
enum Work {
    FlatRoutes,
    Fields,
    /// Each route follows an edit, and their times count together.
    WeightedRoutes,
}

struct Rival {
    name: &'static str,
    work: Work,
    diagonals: Diagonals,
    /// The quickest counts, unless it gives longer routes and another does not.
    settings: &'static [&'static str],
    run: fn(&Trial, &str) -> Report,
    takes: fn(&str) -> bool,
}

const PATHFINDING: Rival = Rival {
    name: "pathfinding",
    work: Work::FlatRoutes,
    diagonals: Diagonals::BothSidesOpen,
    settings: &["A*"],
    run: crates::pathfinding,
    takes: |_| true,
};

const LIBTCOD: Rival = Rival {
    name: "libtcod A*",
    diagonals: Diagonals::Always,
    settings: &["AStar", "Pathfinder"],
    run: scripts::libtcod,
    ..PATHFINDING
};

/// Contracting takes `fast_paths` too long on large open maps, so it gets small and narrow ones, which suit it best.
const CONTRACTED: [&str; 5] = ["arena", "ht_chantry", "den520d", "maze512-4-0", "random512-35-0"];

const RIVALS: [Rival; 7] = [
    PATHFINDING,
    Rival { name: "grid_pathfinding", settings: &["plain", "pruning"], run: crates::grid_pathfinding, ..LIBTCOD },
    Rival { name: "fast_paths", run: crates::fast_paths, takes: |map| CONTRACTED.contains(&map), ..PATHFINDING },
    LIBTCOD,
    Rival { name: "libtcod field", work: Work::Fields, settings: &["dijkstra2d", "Pathfinder"], ..LIBTCOD },
    Rival { name: "AStarGrid2D", settings: &["plain", "jumping"], run: scripts::godot_grid, ..PATHFINDING },
    Rival { name: "AStar3D", work: Work::WeightedRoutes, run: scripts::godot_graph, ..PATHFINDING },
];

const FIGURES: [&str; 10] =
    ["", "Query, µs", "ours", "ratio", "Preparing, ms", "ours", "Bytes a floor", "ours", "Edit, µs", "ours"];

/// The figures under those headings.
fn duel(rival: &Rival, trial: &Trial) -> Vec<f64> {
    // Ours is over so soon that one hiccup of the machine would swamp it.
    let mut ours = [0; 3].map(|_| trial.run_ours(rival.diagonals));
    ours.sort_by(|a, b| trial.query_time(a).total_cmp(&trial.query_time(b)));
    let ours = &ours[1];
    let reports = rival.settings.iter().map(|setting| (rival.run)(trial, setting));
    let rank = |theirs: &Report| (theirs.excess_over(ours) > ROUNDING, trial.query_time(theirs) as u64);
    let theirs = reports.min_by_key(rank).unwrap();
    let excess = theirs.excess_over(ours);
    assert!(excess < 0.05, "{} gives other answers on {}", rival.name, trial.name);
    if excess > ROUNDING {
        eprintln!("{}'s routes on {} are up to {:.2} % longer", rival.name, trial.name, 100.0 * excess);
    }
    let both = |figure: &dyn Fn(&Report) -> f64| [figure(&theirs), figure(ours)];
    let queries = both(&|report| trial.query_time(report));
    let rest = [
        both(&|report| report.preparing / 1e3),
        both(&|report| report.bytes / trial.level.floor_count() as f64),
        both(&|report| trial.edit_time(report)),
    ];
    [&queries[..], &[queries[0] / queries[1]], rest.as_flattened()].concat()
}

pub fn all() {
    let wanted = std::env::var("PEERS").unwrap_or_default();
    let mut results = Vec::new();
    for rival in RIVALS.iter().filter(|rival| rival.name.contains(&wanted)) {
        let scenes: Vec<_> =
            if rival.work == Work::WeightedRoutes { maps::weighted().collect() } else { maps::flat().collect() };
        let mut table = Table::new(&[&[rival.name], &FIGURES[1..]].concat());
        let measure = |scene| {
            let trial = Trial::new(scene, rival.work);
            let figures = duel(rival, &trial);
            table.row(&trial.name, &figures);
            (trial.name, figures)
        };
        let rows: Vec<(String, Vec<f64>)> =
            scenes.into_iter().filter(|scene| (rival.takes)(&scene.name)).map(measure).collect();
        results.extend((!rows.is_empty()).then_some((rival, rows)));
    }

    let mut means = Table::new(&[&["Peer"], &FIGURES[1..]].concat());
    for (rival, rows) in &results {
        let mean = |column: usize| geometric_mean(rows.iter().map(|row| row.1[column]));
        means.row(rival.name, &(0..FIGURES.len() - 1).map(mean).collect::<Vec<_>>());
    }
    results.retain(|(rival, _)| rival.work != Work::WeightedRoutes);
    let Some((_, maps)) = results.first() else { return };
    let mut ratios =
        Table::new(&["Map"].into_iter().chain(results.iter().map(|result| result.0.name)).collect::<Vec<_>>());
    for (map, _) in maps {
        let ratio =
            |rows: &[(String, Vec<f64>)]| rows.iter().find(|row| row.0 == *map).map_or(f64::NAN, |row| row.1[2]);
        ratios.row(map, &results.iter().map(|(_, rows)| ratio(rows)).collect::<Vec<_>>());
    }
    ratios.geometric_mean();
}
