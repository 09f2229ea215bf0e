//! Lists runs beside their yardsticks, the worst first.

use super::runs::{Ending, Run};
use crate::bench::figures::{figure, median};

pub struct Row {
    pub line: String,
    pub run: Run,
    /// The seconds of what it is set beside, if that gave an answer.
    pub yardstick: Option<f64>,
}

impl Row {
    pub fn new(line: &str, run: Run, yardstick: Option<&Run>) -> Row {
        Row { line: line.into(), run, yardstick: yardstick.filter(|it| it.is_done()).map(|it| it.seconds) }
    }

    /// Its time over the yardstick's. A refusal has none.
    pub fn ratio(&self) -> Option<f64> {
        let is_refused = matches!(self.run.ending, Ending::Refused(_));
        self.yardstick.filter(|_| !is_refused).map(|yardstick| self.run.seconds / yardstick)
    }
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "missed" }
}

pub fn median_ratio<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Option<f64> {
    let ratios: Vec<f64> = rows.into_iter().filter_map(Row::ratio).collect();
    (!ratios.is_empty()).then(|| median(ratios))
}

pub fn print_rows<'a>(title: &str, rows: impl IntoIterator<Item = &'a Row>) {
    println!("\n{title}\n{:>8} {:>8} {:>7}", "seconds", "beside", "ratio");
    for row @ Row { line, run, yardstick } in rows {
        println!("{run:>8} {:>8} {:>7}  caracole {line}", figure(*yardstick, 3, ""), figure(row.ratio(), 2, ""));
        if let Ending::Refused(message) = &run.ending {
            println!("{:>27}{message}", "");
        }
    }
}

/// By ratio, and then those that have none by time.
pub fn print_worst<'a>(title: &str, rows: impl IntoIterator<Item = &'a Row>, most: usize) {
    let mut rows: Vec<&Row> = rows.into_iter().collect();
    rows.sort_by(|a, b| b.run.seconds.total_cmp(&a.run.seconds));
    rows.sort_by(|a, b| b.ratio().unwrap_or(0.0).total_cmp(&a.ratio().unwrap_or(0.0)));
    print_rows(title, rows.into_iter().take(most));
}

/// The worst of some rows, under their median and how many miss the target, if there is one.
pub fn print_summary(what: &str, rows: &[Row], target: Option<f64>) {
    let mut title = format!("{what}: median ratio {} of {}", figure(median_ratio(rows), 2, ""), rows.len());
    if let Some(most) = target {
        let misses = rows.iter().filter(|row| row.ratio().is_some_and(|ratio| ratio > most)).count();
        title += &format!(", with {misses} above {most} ({})", verdict(misses == 0));
    }
    print_worst(&title, rows, 4);
}
