//! The peers that run in a process of their own. Each script reads a trial as JSON, times itself and prints a report.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::trial::{Report, Step, Trial};

pub fn libtcod(trial: &Trial, setting: &str) -> Report {
    run(program("PYTHON").arg("libtcod.py"), trial, setting)
}

pub fn godot_grid(trial: &Trial, setting: &str) -> Report {
    run(program("GODOT").args(["--headless", "--script", "astar_grid.gd", "--"]), trial, setting)
}

/// `AStar3D`'s built-in costs price a step by the floor entered, so over swamp its routes are a little longer.
pub fn godot_graph(trial: &Trial, setting: &str) -> Report {
    run(program("GODOT").args(["--headless", "--script", "astar_graph.gd", "--"]), trial, setting)
}

fn program(variable: &str) -> Command {
    let path = std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable}, or run `cargo xtask compare`"));
    let mut command = Command::new(path);
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts"));
    command
}

/// An edit comes with the new moves of the cells around it.
fn describe(trial: &Trial) -> Value {
    let (level, mut edited) = (&trial.level, trial.level.clone());
    let step = |&step| match step {
        Step::Route(from, to) => json!({ "kind": "route", "from": from, "to": to }),
        Step::Field(goal) => json!({ "kind": "field", "from": goal }),
        Step::SetOpen(cell, is_open) => {
            let moves: Vec<_> =
                edited.set_open(cell, is_open).into_iter().map(|cell| (cell, edited.moves[cell])).collect();
            json!({ "kind": "edit", "cell": cell, "is_open": is_open, "moves": moves })
        }
    };
    json!({
        "width": level.width,
        "depth": level.depth,
        "costs": level.costs,
        "heights": level.heights,
        "moves": level.moves,
        "stairs": level.edges().collect::<Vec<_>>(),
        "steps": trial.steps.iter().map(step).collect::<Vec<_>>(),
    })
}

fn run(command: &mut Command, trial: &Trial, setting: &str) -> Report {
    let file = std::env::temp_dir().join(format!("wendway-trial-{}.json", std::process::id()));
    std::fs::write(&file, describe(trial).to_string()).unwrap();
    let output = command.arg(&file).arg(setting).output().unwrap();
    std::fs::remove_file(file).unwrap();
    let report = String::from_utf8_lossy(&output.stdout).lines().find_map(|line| serde_json::from_str(line).ok());
    let (preparing, bytes, times, answers): (_, _, _, Vec<_>) =
        report.unwrap_or_else(|| panic!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(answers.len(), trial.steps.len());
    Report { preparing, bytes, times, answers }
}
