//! The terminal: results, messages and the progress bar.

use crate::meter::Meter;
use caracole::budget::Progress;
use caracole::error::{Error, Mention};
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

/// Prints a message. If nobody is reading them, there is nobody to tell.
pub fn tell(message: impl std::fmt::Display) {
    clear_progress();
    writeln!(std::io::stderr(), "{message}").ok();
}

/// An error on one line, with the command's own names for things.
pub fn worded(error: &Error) -> String {
    let text = error.worded(|mention| {
        Some(match mention {
            Mention::Setting(name) => format!("--{name}"),
            Mention::Action("oeis-list") => "caracole oeis --list".into(),
            Mention::Action("sweep") => "caracole terms --walk".into(),
            Mention::Action(name) => format!("caracole {name}"),
        })
    });
    text.replace(char::is_control, " ")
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
