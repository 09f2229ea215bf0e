//! Checks a proof about a placement game whose rings never repeat, because a border swings about a line, ever more widely.
//!
//! It uses none of Caracole's engines. `docs/swings.md` gives the argument, and the files follow it:
//!
//! | Step | Files | It shows that |
//! |---|---|---|
//! | 1 | `shape.rs` | The certificate is well formed. |
//! | 2 | `edges.rs`, `window.rs` | Each edge of a machine with three counters plays one ring of the game. |
//! | 3 | `start.rs` | That machine starts on the board that plain play gives. |
//! | 4 | `machine.rs`, `stage.rs`, `switch.rs`, `swings.rs` | Between two barriers, each stage leads to another. |
//! | 5 | `run.rs` | The machine comes to a large swing between those barriers. |
//! | 6 | `barrier.rs` | No run of stages crosses either. |
//! | 7 | `theorem.rs` | So the board has these sectors, borders and shares. |
//!
//! `int.rs`, `form.rs` and `poly.rs` are the arithmetic.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod barrier;
mod certificate;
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
mod theorem;
mod window;

pub use caracole_check::Refusal;
pub use certificate::{Barrier, Bounds, Certificate, Cycle, Edge, FORMAT, Field, Node, Start};
pub use shape::check as check_shape;
pub use switch::FARTHEST;
pub use theorem::{Sector, Theorem};

use machine::Machine;
use poly::Range;
use refusal::Meter;
use swings::Swings;
use switch::Switch;

/// Accepts a certificate only if the theorem that it returns is true of its game. It takes about `memory` bytes at most.
///
/// `go_on` is asked often, and may say no. It hears about how many thousandths of the work are done.
pub fn check(certificate: &Certificate, memory: u64, go_on: &dyn Fn(u64) -> bool) -> Result<Theorem, Refusal> {
    let t0 = std::time::Instant::now();
    shape::check(certificate)?;
    let meter = Meter::new(memory, go_on);
    edges::check(certificate, &meter, 0..200)?;
    eprintln!("edges {:?}", t0.elapsed());

    let Bounds { leap_from, upper, lower, .. } = &certificate.bounds;
    let machine = Machine::new(certificate, &meter);
    let switches = certificate.cycles.iter().map(|cycle| Switch::after(&machine, cycle));
    let switches = switches.collect::<Result<Vec<_>, _>>()?;
    eprintln!("switches {:?}", t0.elapsed());
    let between_barriers = |size| Ok(Range::new(upper.rings(size, size)?.low, lower.rings(size, size)?.high));
    let swings = Swings::new(&machine, &switches, *leap_from, &[], between_barriers)?;
    swings.check_steady()?;
    eprintln!("steady {:?}", t0.elapsed());
    let handed_over = run::follow(&swings, 250..400)?;
    eprintln!("run {:?} {handed_over:?}", t0.elapsed());
    barrier::check(&machine, &switches, 1, 400..600)?;
    eprintln!("upper {:?}", t0.elapsed());
    barrier::check(&machine, &switches, -1, 600..800)?;
    eprintln!("lower {:?}", t0.elapsed());

    // The replay is last only because a false certificate is seldom caught there.
    start::check(certificate, &meter, 800..1000)?;
    eprintln!("replay {:?}", t0.elapsed());
    theorem::read(certificate, handed_over.ring)
}
