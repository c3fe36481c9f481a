//! Shows what each of the swarm's seven techniques does: five scenes with all on, with each left out, and with only the
//! first few. Prints the table of `docs/techniques.md`, and writes animated pictures to `target/exhibition`, of
//! those and of eleven skirmishes with mixed armies.

mod film;
mod ground;
#[allow(dead_code, reason = "the tour uses the rest")]
#[path = "../tour/picture.rs"]
mod picture;
mod scenes;
mod skirmishes;

use std::path::Path;

use ground::Ground;
use scenes::{CORNER, CORRIDOR, DOOR, MAZE, Score, TWO_AT_A_DOOR};
use wendway::Techniques;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const SEEDS: u64 = 20;

fn main() -> Outcome {
    let folder = Path::new("target/exhibition");
    std::fs::create_dir_all(folder)?;
    for skirmish in &skirmishes::SKIRMISHES {
        film::record_skirmish(skirmish, &folder.join(format!("skirmish-{}.gif", skirmish.name)))?;
    }
    let name = |flag: &str| flag.to_lowercase().replace('_', " ");
    let all = Techniques::all();
    let without = all.iter_names().map(|(flag, technique)| (format!("without {}", name(flag)), all - technique));
    let first = (1..6).map(|count| (format!("first {count}"), all.iter().take(count).collect()));
    let line_ups: Vec<(String, Techniques)> = [("all".into(), all)].into_iter().chain(without).chain(first).collect();

    for scene in [CORNER, TWO_AT_A_DOOR, MAZE, CORRIDOR, DOOR] {
        println!("\n### {}\n", scene.name.replace('-', " "));
        println!(
            "| Techniques | Arrived | Seeds cleared | Clearing time, s | Spread | Squeezes |\n|---|--:|--:|--:|--:|--:|"
        );
        for (label, techniques) in &line_ups {
            let scores = (0..SEEDS).map(|seed| scene.play(Ground::Tiles, *techniques, seed, |_, _, _| ()));
            print_row(label, &scores.collect::<Result<Vec<_>, _>>()?);
            film::record(&scene, *techniques, &folder.join(format!("{}-{}.gif", scene.name, label.replace(' ', "-"))))?;
        }
        for ground in &Ground::ALL[1..] {
            let scores = (0..SEEDS).map(|seed| scene.play(*ground, all, seed, |_, _, _| ()));
            print_row(&name(&format!("all, {ground:?}")), &scores.collect::<Result<Vec<_>, _>>()?);
        }
    }
    Ok(())
}

fn print_row(label: &str, scores: &[Score]) {
    let mean = |value: fn(&Score) -> f64| scores.iter().map(value).sum::<f64>() / scores.len() as f64;
    let times: Vec<f64> = scores.iter().filter_map(|score| score.cleared).collect();
    let time =
        if times.is_empty() { "–".into() } else { format!("{:.1}", times.iter().sum::<f64>() / times.len() as f64) };
    println!(
        "| {label} | {:.0} % | {} | {time} | {:.2} | {:.1} |",
        mean(|score| 100.0 * score.arrived as f64 / score.agents as f64),
        times.len(),
        mean(|score| score.spread.into()),
        mean(|score| score.squeezes as f64),
    );
}
