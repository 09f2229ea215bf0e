//! Checks a certificate: a finite description of what a placement game does on the whole infinite board.
//!
//! It uses none of Caracole's engines. `docs/checker.md` gives the argument, and the files follow it:
//!
//! | File | Step |
//! |---|---|
//! | `certificate.rs` | The description is well formed. |
//! | `rule.rs` | From some ring on, the described board obeys the game's local rule. |
//! | `replay.rs` | Up to that ring, the described board is the one that plain play gives. |
//!
//! `spiral.rs` is the geometry, `growth.rs` the arithmetic, and `pattern.rs` reads cells off the description.
//!
//! ```
//! // A single army whose piece attacks nothing fills the board.
//! let proof = br#"{"format": "caracole-proof", "version": 1,
//!   "offsets": [[]], "keeps_out": [[0]], "start_ring": 0, "period": 1, "ranks": [0],
//!   "legs": [[{"word": "1", "a": 1, "b": 2}], [{"word": "1", "a": 1, "b": 2}],
//!            [{"word": "1", "a": 2, "b": 2}], [{"word": "1", "a": 2, "b": 2}]]}"#;
//! let certificate = caracole_check::Certificate::from_json(proof)?;
//! caracole_check::check(&certificate, &mut |_cells, _total| true)?;
//! # Ok::<(), caracole_check::Refusal>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod certificate;
mod growth;
mod pattern;
mod refusal;
mod replay;
mod rule;
mod spiral;

pub use certificate::{Certificate, MAX_BYTES, Segment};
pub use refusal::Refusal;

use refusal::MAX_RING;

/// Accepts a certificate only if it describes the game's board from its start ring on, for ever. Returns the number
/// of rings that it replayed.
///
/// `go_on` is asked often, and may say no. It hears how many cells are replayed and how many are needed, starting
/// before any are. Until the number needed is known, it hears 0 and 0.
pub fn check(certificate: &Certificate, go_on: &mut dyn FnMut(u64, u64) -> bool) -> Result<u64, Refusal> {
    check_within(certificate, u64::MAX, go_on)
}

/// Like [`check`], but its replay holds at most about `memory` bytes.
pub fn check_within(
    certificate: &Certificate,
    memory: u64,
    go_on: &mut dyn FnMut(u64, u64) -> bool,
) -> Result<u64, Refusal> {
    certificate.check_shape()?;
    let first_period = rule::holds_from(certificate, &mut || go_on(0, 0))?;
    let rings =
        i128::from(certificate.start_ring) + i128::from(certificate.period) * first_period + certificate.reach();
    if rings > MAX_RING {
        return Err(Refusal::TooLarge("it needs more than 100,000 rings replayed"));
    }
    replay::compare(certificate, rings as i64, memory, go_on).map(|()| rings as u64)
}
