//! The one error type.

use std::fmt;

/// Why something could not be done. Its text is one line, fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The request is wrong: an unknown piece, a broken file, an absurd size.
    Input(String),
    /// The request is sound, but the work ran into a limit or failed.
    Failed(String),
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Error::Input(text) | Error::Failed(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Error {}

/// Returns early with an [`Error::Input`].
macro_rules! refuse {
    ($($text:tt)*) => { return Err($crate::Error::Input(format!($($text)*))) };
}
pub(crate) use refuse;
