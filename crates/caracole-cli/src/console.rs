//! The terminal: results, messages and the progress bar.

use caracole::{Error, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Work that ends sooner needs no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Prints a line of the result. Unlike `println!`, it reports a closed pipe instead of panicking.
macro_rules! say {
    ($($text:tt)*) => { $crate::console::print_result(format_args!($($text)*))? };
}
pub(crate) use say;

static STDOUT_HOLDS_A_FILE: AtomicBool = AtomicBool::new(false);

/// Sends results to standard error from now on, so that they do not spoil a file.
pub fn leave_stdout_to_a_file() {
    STDOUT_HOLDS_A_FILE.store(true, Relaxed);
}

pub fn print_result(line: std::fmt::Arguments) -> std::io::Result<()> {
    clear_progress();
    match STDOUT_HOLDS_A_FILE.load(Relaxed) {
        true => writeln!(std::io::stderr(), "{line}"),
        false => writeln!(std::io::stdout(), "{line}"),
    }
}

/// Returns early with an [`Error::Input`].
macro_rules! refuse {
    ($($text:tt)*) => { return Err(caracole::Error::Input(format!($($text)*))) };
}
pub(crate) use refuse;

/// Prints a message. If nobody is reading them, there is nobody to tell.
pub fn tell(message: impl std::fmt::Display) {
    clear_progress();
    writeln!(std::io::stderr(), "{message}").ok();
}

/// Adds the option that helps with this kind of error, in any command.
pub fn with_advice(error: Error) -> Error {
    let advice = match error {
        Error::TooLarge(_) | Error::OutOfMemory(_) => "--memory sets the budget",
        Error::WouldReplace(_) => "--force replaces it",
        _ => return error,
    };
    error.reworded(|text| format!("{text}; {advice}"))
}

/// A progress bar that appears only on a terminal, and only once the work has proved to be long.
struct Meter {
    bar: ProgressBar,
    hidden_until: Option<Instant>,
    last: Option<Progress>,
}

fn meter() -> MutexGuard<'static, Option<Meter>> {
    static METER: Mutex<Option<Meter>> = Mutex::new(None);
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn show_progress(progress: Progress) {
    meter().get_or_insert_with(Meter::new).show(progress);
}

/// Takes the bar away until there is more progress.
pub fn clear_progress() {
    if let Some(meter) = meter().take() {
        meter.bar.finish_and_clear();
    }
}

impl Meter {
    fn new() -> Meter {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {rate} {msg}/s  {eta} left")
            .expect("the template is well formed")
            .with_key("rate", |state: &ProgressState, text: &mut dyn std::fmt::Write| {
                let power = (state.per_sec().max(1.0).log10() / 3.0).min(4.0) as usize;
                let rate = state.per_sec() / 1000f64.powi(power as i32);
                write!(text, "{rate:.1}{}", ["", "k", "M", "G", "T"][power]).ok();
            });
        Meter {
            bar: ProgressBar::hidden().with_style(style),
            hidden_until: Some(Instant::now() + PATIENCE),
            last: None,
        }
    }

    fn show(&mut self, progress: Progress) {
        let last = self.last.replace(progress);
        self.bar.set_length(progress.total);
        self.bar.set_position(progress.done);
        if last.is_none_or(|last| last.unit != progress.unit || last.done > progress.done) {
            // A new stage, or a resumed run, did not do its first part just now.
            self.bar.reset_eta();
            self.bar.set_message(progress.unit.to_string());
        }
        if self.hidden_until.take_if(|time| *time < Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}
