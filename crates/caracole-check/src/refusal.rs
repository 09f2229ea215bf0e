//! How a check can fail.

use std::fmt;

/// No stage starts beyond this ring, and no ring beyond it is checked singly. `growth.rs` relies on that.
pub(crate) const MAX_RING: i128 = 20_000_000;
const MAX_REPLAYED_RINGS: i128 = 100_000;

/// Why a certificate is not accepted. A refusal says nothing about the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// It is not a certificate, or its parts do not fit together.
    Malformed(String),
    /// The board that it describes is not the game's, or could not be shown to be.
    Unproved(String),
    /// Its words slide against each other from one period to the next. A multiple of the period may do.
    Phase,
    /// Checking it would pass a limit.
    TooLarge(&'static str),
    /// The caller stopped the check.
    Stopped,
    /// The check needs more memory than the caller of [`check`](crate::check) allows.
    Memory,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Malformed(cause) | Refusal::Unproved(cause) => f.write_str(cause),
            Refusal::Phase => f.write_str("its words do not keep their phase from one period to the next"),
            Refusal::TooLarge(cause) => write!(f, "it is too large to check: {cause}"),
            Refusal::Memory => f.write_str("its check needs more memory than it was given"),
            Refusal::Stopped => f.write_str("the check was stopped"),
        }
    }
}

impl std::error::Error for Refusal {}

pub(crate) fn require(holds: bool, cause: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Malformed(cause.into())) }
}

pub(crate) fn within_replay(rings: i128) -> Result<(), Refusal> {
    if rings > MAX_REPLAYED_RINGS {
        return Err(Refusal::TooLarge("it needs more than 100,000 rings replayed"));
    }
    Ok(())
}
