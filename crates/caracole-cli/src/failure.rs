//! How a command can end badly, and the exit status for each way.

use std::{fmt::Display, io, path::Path};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Input(String),
    Failed(String),
    /// Whoever read our output has what they wanted.
    ClosedPipe,
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Returns early with a [`Failure::Input`].
macro_rules! refuse {
    ($($text:tt)*) => { return Err($crate::failure::Failure::Input(format!($($text)*))) };
}
pub(crate) use refuse;

impl Failure {
    /// Bad input, in a file.
    pub fn reading(path: &Path, cause: impl Display) -> Failure {
        Failure::Input(format!("cannot read {}: {cause}", path.display()))
    }

    pub fn message(&self) -> &str {
        match self {
            Failure::Input(text) | Failure::Failed(text) => text,
            Failure::ClosedPipe => "the output was closed",
        }
    }
}

impl From<caracole::Error> for Failure {
    fn from(error: caracole::Error) -> Failure {
        match error {
            caracole::Error::Input(text) => Failure::Input(text),
            other => Failure::Failed(other.to_string()),
        }
    }
}

/// For callbacks that the library makes.
impl From<Failure> for caracole::Error {
    fn from(failure: Failure) -> caracole::Error {
        match failure {
            Failure::Input(text) => caracole::Error::Input(text),
            other => caracole::Error::Failed(other.message().into()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Failed(format!("cannot write the output: {error}")),
        }
    }
}

impl From<png::EncodingError> for Failure {
    fn from(error: png::EncodingError) -> Failure {
        io::Error::other(error).into()
    }
}
