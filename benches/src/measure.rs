//! Clocks, averages and tables.

use std::hint::black_box;
use std::time::Instant;

/// Microseconds that `work` takes, and its answer.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let answer = black_box(work());
    (start.elapsed().as_secs_f64() * 1e6, answer)
}

/// The quickest of three runs, since the machine's other work only ever adds time.
pub fn best_of_three<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    (0..3).map(|_| timed(&mut work)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Passes over what was not measured.
pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    mean(&values.filter(|value| !value.is_nan()).map(f64::ln).collect::<Vec<_>>()).exp()
}

/// Runs that take the same steps can count each at its quickest. That leaves out the machine's own hiccups.
pub fn quickest(a: Vec<f64>, b: Vec<f64>) -> Vec<f64> {
    a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect()
}

pub fn median(values: &[f64]) -> f64 {
    percentile(values, 0.5)
}

/// A Markdown table, printed as it is measured.
pub struct Table(Vec<Vec<f64>>);

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        println!("\n| {} |\n|---|{}", headings.join(" | "), "--:|".repeat(headings.len() - 1));
        Self(Vec::new())
    }

    pub fn row(&mut self, name: &str, values: &[f64]) {
        let digits = |value: f64| {
            usize::from(value < 99.95 && value.fract() != 0.0) + usize::from(value < 9.995 && value.fract() != 0.0)
        };
        let cells: Vec<String> =
            values.iter().map(|&value| format!("{value:.*}", digits(value)).replace("NaN", "–")).collect();
        println!("| {name} | {} |", cells.join(" | "));
        self.0.push(values.to_vec());
    }

    pub fn geometric_mean(mut self) {
        let mean = |column: usize| geometric_mean(self.0.iter().map(|row| row[column]));
        let means: Vec<f64> = (0..self.0.first().map_or(0, Vec::len)).map(mean).collect();
        self.row("**geometric mean**", &means);
    }
}
