//! Taking, summing up and printing timings.

use std::time::Instant;

/// Seconds, and the result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

pub fn print_summary(what: &str, ratios: &[f64]) {
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        println!("The twelve classics over {what}: geometric mean {:.0}x, worst {worst:.0}x", geometric_mean(ratios));
    }
}

/// A figure for a table, or a dash.
pub fn figure(value: Option<f64>, decimals: usize, unit: &str) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}{unit}"))
}
