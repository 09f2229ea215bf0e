//! Checks a proof about a placement game whose borders swing about fixed lines, by up to a multiple of the ring's square root.
//!
//! It uses none of Caracole's engines. `docs/swings.md` gives the argument, and the files follow it:
//!
//! | Step | Files | It shows that |
//! |---|---|---|
//! | 1 | `shape.rs` | The certificate is well formed. |
//! | 2 | `edges.rs`, `window.rs` | Each edge of a machine with three counters plays one ring of the game. |
//! | 3 | `start.rs` | That machine starts on the board that plain play gives. |
//! | 4 | `machine.rs`, `stage.rs`, `switch.rs`, `swings.rs` | Under a ceiling on the size of a swing, each stage leads to another. |
//! | 5 | `run.rs` | The machine comes to a large swing under that ceiling. |
//! | 6 | `drift.rs` | No run of stages takes the size through the ceiling, or below a floor. |
//! | 7 | `theorem.rs` | So the board has these sectors, borders and shares. |
//!
//! `int.rs`, `form.rs` and `poly.rs` are the arithmetic.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod certificate;
mod drift;
mod edges;
mod form;
mod int;
mod machine;
mod poly;
mod refusal;
mod run;
mod shape;
mod stage;
mod start;
mod swings;
mod switch;
#[cfg(test)]
mod tests;
mod theorem;
mod window;

pub use caracole_check::Refusal;
pub use certificate::{Bounds, Certificate, Cycle, Edge, FORMAT, Field, Node, Start};
pub use shape::check as check_shape;
pub use switch::FARTHEST;
pub use theorem::{Sector, Theorem};

use drift::Limit;
use machine::Machine;
use refusal::Meter;
use swings::Swings;
use switch::Switch;

/// Progress is counted in this many steps.
pub const STEPS: u64 = 1000;

/// Accepts a certificate only if the theorem that it returns is true of its game. It takes about `memory` bytes at most.
///
/// `go_on` is asked often, and may say no. It hears about how many of the [`STEPS`] are done.
pub fn check(certificate: &Certificate, memory: u64, go_on: &dyn Fn(u64) -> bool) -> Result<Theorem, Refusal> {
    shape::check(certificate)?;
    let meter = Meter::new(memory, go_on);
    edges::check(certificate, &meter, 0..40)?;
    let last = check_machine(certificate, &meter)?;
    // The replay is last only because a false certificate is seldom caught there.
    start::check(certificate, &meter, 500..STEPS)?;
    theorem::read(certificate, last.ring)
}

/// Steps 4 to 6. Returns the state up to which the true run was followed.
fn check_machine(certificate: &Certificate, meter: &Meter) -> Result<run::State, Refusal> {
    let machine = Machine::new(certificate, meter);
    let switches = Switch::all(&machine)?;
    let last = run::follow(&Swings::under_ceiling(&machine, &switches)?, 50..100)?;
    drift::check(&machine, &switches, Limit::Ceiling, 100..300)?;
    drift::check(&machine, &switches, Limit::Floor, 300..500)?;
    Ok(last)
}
