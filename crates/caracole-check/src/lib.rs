//! Checks a certificate: a finite description of what a placement game does on the whole infinite board.
//!
//! It uses none of Caracole's engines. `docs/checker.md` gives the argument, and the files follow it:
//!
//! | File | Step |
//! |---|---|
//! | `shape.rs` | The description is well formed. |
//! | `rule.rs`, `leg.rs` | From some ring on, the described board obeys the game's local rule. |
//! | `replay.rs` | Up to that ring, the described board is the one that plain play gives. |
//!
//! `spiral.rs` is the geometry, `growth.rs` and `periods.rs` the arithmetic, and `pattern.rs` reads cells off the
//! description.
//!
//! ```
//! // A single army whose piece attacks nothing fills the board.
//! let proof = br#"{"format": "caracole-proof", "version": 2,
//!   "offsets": [[]], "keeps_out": [[0]], "start_ring": 0, "ranks": [0],
//!   "stages": [{"period": 1, "legs": [
//!     [{"word": "1", "a": 1, "b": 2}], [{"word": "1", "a": 1, "b": 2}],
//!     [{"word": "1", "a": 2, "b": 2}], [{"word": "1", "a": 2, "b": 2}]]}]}"#;
//! let certificate = caracole_check::Certificate::from_json(proof)?;
//! caracole_check::check(&certificate, u64::MAX, &mut |_cells, _total| true)?;
//! # Ok::<(), caracole_check::Refusal>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod certificate;
mod file;
mod growth;
mod leg;
mod pattern;
mod periods;
mod refusal;
mod replay;
mod rule;
mod shape;
pub mod spiral;

pub use certificate::{Certificate, Segment, Stage, reach};
pub use file::MAX_BYTES;
pub use refusal::Refusal;
pub use shape::{MAX_LETTERS, MAX_SEGMENTS, check_rules};

/// Accepts a certificate only if it describes the game's board from its start ring on, for ever. Returns the number
/// of rings that it replayed, in at most about `memory` bytes.
///
/// `go_on` is asked often, and may say no. It hears how many cells are replayed and how many are needed, starting
/// before any are. Until the number needed is known, it hears 0 and 0.
pub fn check(certificate: &Certificate, memory: u64, go_on: &mut dyn FnMut(u64, u64) -> bool) -> Result<u64, Refusal> {
    shape::check(certificate)?;
    refusal::within_replay(certificate.start_ring.into())?;
    let rings = rule::holds_from(certificate, &mut || go_on(0, 0))? + certificate.reach();
    refusal::within_replay(rings)?;
    replay::compare(certificate, rings as i64, memory, go_on)?;
    Ok(rings as u64)
}

/// Accepts a certificate whose stages all end only if plain play gives their rings. It says nothing of later ones.
pub fn check_finite(
    certificate: &Certificate,
    memory: u64,
    go_on: &mut dyn FnMut(u64, u64) -> bool,
) -> Result<(), Refusal> {
    let rings = shape::check_finite(certificate)?;
    refusal::within_replay(rings)?;
    replay::compare(certificate, rings as i64, memory, go_on)
}

/// The first two steps of a check, for a search to try its guesses on. **Passing them proves nothing**, until the
/// rings that it returns are replayed too.
pub fn rings_to_replay(certificate: &Certificate, go_on: &mut dyn FnMut() -> bool) -> Result<u64, Refusal> {
    shape::check(certificate)?;
    Ok((rule::holds_from(certificate, go_on)? + certificate.reach()) as u64)
}
