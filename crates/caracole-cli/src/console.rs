//! The terminal: results, messages and the progress bar.

use crate::meter::Meter;
use caracole::{Error, Progress};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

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

fn meter() -> MutexGuard<'static, Option<Meter>> {
    static METER: Mutex<Option<Meter>> = Mutex::new(None);
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn show_progress(progress: Progress) {
    meter().get_or_insert_with(Meter::new).show(progress);
}

/// Takes the bar away until there is more progress.
pub fn clear_progress() {
    drop(meter().take());
}

/// Prints each list that has any lines, under its heading.
pub fn say_lists<const N: usize>(lists: [(&str, Vec<String>); N]) -> caracole::Result<()> {
    for (heading, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        say!("{heading}:\n  {}", lines.join("\n  "));
    }
    Ok(())
}
