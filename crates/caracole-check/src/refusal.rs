//! How a check can fail.

use std::fmt;

/// The checker plays no ring beyond this, which also bounds every number that it meets.
pub(crate) const MAX_RING: i128 = 100_000;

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
    /// The caller stopped the replay.
    Stopped,
    /// The replay needs more memory than the caller of [`check_within`](crate::check_within) allows.
    Memory,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Malformed(cause) | Refusal::Unproved(cause) => f.write_str(cause),
            Refusal::Phase => f.write_str("its words do not keep their phase from one period to the next"),
            Refusal::TooLarge(cause) => write!(f, "it is too large to check: {cause}"),
            Refusal::Memory => f.write_str("its replay needs more memory than it was given"),
            Refusal::Stopped => f.write_str("the check was stopped"),
        }
    }
}

impl std::error::Error for Refusal {}
