//! The one error type.

use std::{fmt, io};

/// Why something could not be done. Its text is one line, fit to show to a user, and its wording may change: to act
/// on an error, match its variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The request is wrong: an unknown piece, a broken file, an absurd size.
    Input(String),
    /// The request is sound, but the work ran into a limit or failed.
    Failed(String),
    /// The work's budget was cancelled.
    Cancelled(String),
    /// The work was not begun, since it could not fit in its budget's memory.
    TooLarge(String),
    /// The work came to need more than its budget's memory.
    OutOfMemory(String),
    /// The answer lies beyond the cells that a source may play, or the moves that a walk may make.
    OutOfReach(String),
    /// A saved board is damaged.
    Damaged(String),
    /// Saving a board would replace a file that holds something else.
    WouldReplace(String),
    /// Whoever was reading the output has closed it.
    ClosedPipe(String),
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Evaluates to the text of an error, by reference.
macro_rules! text_of {
    ($error:expr) => {{
        let (Error::Input(text)
        | Error::Failed(text)
        | Error::Cancelled(text)
        | Error::TooLarge(text)
        | Error::OutOfMemory(text)
        | Error::OutOfReach(text)
        | Error::Damaged(text)
        | Error::WouldReplace(text)
        | Error::ClosedPipe(text)) = $error;
        text
    }};
}

impl Error {
    /// The same kind of error, with its text changed: to say where it arose, or what to do about it.
    pub fn reworded(mut self, change: impl FnOnce(&str) -> String) -> Error {
        let text = text_of!(&mut self);
        *text = change(text);
        self
    }

    /// Whether the fault lies in what was asked, or in a file that was given, and not in the work.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Error::Input(_) | Error::TooLarge(_) | Error::Damaged(_) | Error::WouldReplace(_))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(text_of!(self))
    }
}

impl std::error::Error for Error {}

/// For a failure to write a result.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Error::ClosedPipe("the output was closed".into()),
            _ => Error::Failed(format!("cannot write the output: {error}")),
        }
    }
}

/// The error for a saved board that is not as it was written.
pub(crate) fn damaged(what: impl fmt::Display) -> Error {
    Error::Damaged(format!("the saved board is damaged: {what}"))
}

/// Returns early with an [`Error::Input`].
macro_rules! refuse {
    ($($text:tt)*) => { return Err($crate::error::Error::Input(format!($($text)*))) };
}
pub(crate) use refuse;
