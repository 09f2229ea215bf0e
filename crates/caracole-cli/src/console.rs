//! The terminal: results, messages, progress and Ctrl-C.

use caracole::__private::source::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SAVING: AtomicBool = AtomicBool::new(false);

/// Prints a line of the result. Unlike `println!`, it reports a closed pipe instead of panicking.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($text)*)?
    }};
}
pub(crate) use say;

/// Prints a message. If nobody is reading them, there is nobody to tell.
pub fn tell(message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

pub const INTERRUPTED_STATUS: u8 = 130;

/// Lets work notice Ctrl-C and clean up. Work that does not notice soon is ended anyway, unless it is saving.
pub fn catch_interrupts() {
    let handler = || {
        let again = INTERRUPTED.swap(true, Relaxed);
        if !again && SAVING.load(Relaxed) {
            return;
        }
        std::thread::sleep(Duration::from_secs(if again { 0 } else { 1 }));
        std::process::exit(INTERRUPTED_STATUS.into());
    };
    // Without a handler the signal just ends the process, which no file minds.
    ctrlc::set_handler(handler).ok();
}

pub fn set_saving(saving: bool) {
    SAVING.store(saving, Relaxed);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub fn check_interrupt() -> caracole::Result<()> {
    if interrupted() { Err(caracole::Error::Failed("interrupted".into())) } else { Ok(()) }
}

/// A progress bar that appears only on a terminal, and only once the work has proved to be long.
pub struct Meter {
    bar: ProgressBar,
    hidden_until: Option<Instant>,
}

impl Meter {
    pub fn new(unit: &'static str) -> Meter {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {rate}  {eta} left")
            .expect("the template is well formed")
            .with_key("rate", move |state: &ProgressState, text: &mut dyn std::fmt::Write| {
                let power = (state.per_sec().max(1.0).log10() / 3.0).min(4.0) as usize;
                let rate = state.per_sec() / 1000f64.powi(power as i32);
                write!(text, "{rate:.1}{} {unit}/s", ["", "k", "M", "G", "T"][power]).ok();
            });
        let bar = ProgressBar::hidden().with_style(style);
        Meter { bar, hidden_until: Some(Instant::now() + Duration::from_millis(500)) }
    }

    /// Fails once the user has pressed Ctrl-C.
    pub fn update(&mut self, done: u64, total: u64) -> caracole::Result<()> {
        let first = self.bar.length().is_none();
        self.bar.set_length(total);
        self.bar.set_position(done);
        if first {
            // A resumed run did not do its first cells just now.
            self.bar.reset_eta();
        }
        if self.hidden_until.take_if(|time| *time < Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        check_interrupt()
    }

    /// Prints a message above the bar.
    pub fn tell(&self, message: String) {
        self.bar.suspend(|| tell(message));
    }

    pub fn into_progress(mut self) -> Progress {
        Box::new(move |done, total| self.update(done, total))
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
