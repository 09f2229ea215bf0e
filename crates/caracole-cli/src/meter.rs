//! The progress bar, and the warning that work will take days.

use caracole::budget::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::Write;
use std::sync::Once;
use std::time::{Duration, Instant};

/// Work that ends sooner needs no bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// The pace of a task is not judged on less than this.
const TRIAL: Duration = Duration::from_secs(2);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const REDRAW: Duration = Duration::from_millis(50);
/// The bar's length. A task's total effort is an estimate, and changes.
const STEPS: u64 = 1000;

/// It appears only on a terminal, and only once the work has proved to be long. Dropping it takes it away.
pub struct Meter {
    bar: ProgressBar,
    next_drawing: Instant,
    is_shown: bool,
    task: Option<Task>,
}

/// A new task, or a resumed run, did not do its first part just now.
struct Task {
    started: Instant,
    first: Progress,
    last: Progress,
}

impl Task {
    fn time_left(&self, elapsed: Duration) -> Option<Duration> {
        let spent = self.last.effort_done - self.first.effort_done;
        let left = self.last.effort_total.saturating_sub(self.last.effort_done);
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * left as f64 / spent as f64).ok()
    }

    fn rate(&self, elapsed: Duration) -> String {
        let rate = (self.last.done - self.first.done) as f64 / elapsed.as_secs_f64().max(1e-3);
        let power = (rate.max(1.0).log10() / 3.0) as usize;
        match ["", "k", "M", "G", "T"].get(power) {
            Some(prefix) => format!("{:.1}{prefix} {}/s", rate / 1000f64.powi(power as i32), self.last.unit),
            None => format!("{rate:.1e} {}/s", self.last.unit),
        }
    }
}

impl Meter {
    pub fn new() -> Meter {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}").expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden()).with_style(style);
        Meter { bar, next_drawing: Instant::now() + PATIENCE, is_shown: false, task: None }
    }

    pub fn show(&mut self, progress: Progress) {
        let now = Instant::now();
        let goes_on = |Task { last, .. }: &Task| {
            last.unit == progress.unit && last.done <= progress.done && last.effort_done <= progress.effort_done
        };
        let task = self.task.take().filter(goes_on).unwrap_or(Task { started: now, first: progress, last: progress });
        let task = self.task.insert(Task { last: progress, ..task });
        if now < self.next_drawing {
            return;
        }
        self.next_drawing = now + REDRAW;
        let elapsed = now - task.started;
        let left = task.time_left(elapsed);
        let left_in_words = left.map_or(String::new(), |left| format!("  {:#} left", HumanDuration(left)));
        self.bar.set_message(task.rate(elapsed) + &left_in_words);
        self.bar
            .set_position((STEPS as f64 * progress.effort_done as f64 / progress.effort_total.max(1) as f64) as u64);
        if !std::mem::replace(&mut self.is_shown, true) {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if let Some(left) = left.filter(|&left| elapsed > TRIAL && left > DAY) {
            static WARNING: Once = Once::new();
            let warn = || {
                writeln!(
                    std::io::stderr(),
                    "At this pace, this will take about {}. Ctrl-C stops it.",
                    HumanDuration(left)
                )
            };
            WARNING.call_once(|| drop(self.bar.suspend(warn)));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
