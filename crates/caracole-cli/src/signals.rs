//! Ctrl-C, a request to terminate, and a hang-up.

use caracole::Budget;
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::time::Duration;

pub const INTERRUPTED_STATUS: u8 = 130;
/// How long work has to notice an interrupt and clean up.
const GRACE: Duration = Duration::from_secs(1);

static SAVING: AtomicBool = AtomicBool::new(false);
/// The signal that came, or 0.
static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// Work that is saving has to reach its next checkpoint after an interrupt, however long that takes.
pub fn set_saving(is_saving: bool) {
    SAVING.store(is_saving, Relaxed);
}

/// Work that does not notice soon is ended anyway, unless it is saving. A second interrupt ends it at once.
pub fn cancel_on_interrupt(budget: &Budget) {
    let budget = budget.clone();
    let on_interrupt = move || {
        if !budget.is_cancelled() {
            budget.cancel();
            if SAVING.load(Relaxed) {
                return;
            }
            std::thread::sleep(GRACE);
        }
        die_of_signal();
        std::process::exit(INTERRUPTED_STATUS.into());
    };
    // Without a handler the signal just ends the process, which no file minds.
    listen(on_interrupt).ok();
}

/// Ends the process by the signal that interrupted it, if one did. A shell takes any other ending to mean that the signal
/// was dealt with, and goes on with its script.
pub fn end_if_interrupted() {
    if RECEIVED.load(Relaxed) != 0 {
        std::io::stdout().flush().ok();
        die_of_signal();
    }
}

/// It returns only on a system without signals.
fn die_of_signal() {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(RECEIVED.load(Relaxed)).ok();
}

#[cfg(unix)]
fn listen(on_interrupt: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use libc::{SIGHUP, SIGINT, SIGTERM};
    // That is how `nohup` asks for a run to go on.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            RECEIVED.store(signal, Relaxed);
            on_interrupt();
        }
    });
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With no new action, the call changes nothing, and only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen(on_interrupt: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(on_interrupt)
}
