//! The library's errors, as Python's exceptions.

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(caracole, Error, PyRuntimeError, "A sound request whose work failed, or ran into a limit.");
create_exception!(caracole, NoProof, Error, "The search found no proof, which shows nothing either way.");

/// An exception. Unlike `PyErr`, it lets `?` take the library's errors too.
pub struct Raised(pub PyErr);

pub type Outcome<T> = Result<T, Raised>;

impl From<caracole::Error> for Raised {
    fn from(error: caracole::Error) -> Raised {
        use caracole::Error::{OutOfMemory, TooLarge, WouldReplace};
        let text = match error {
            TooLarge(_) | OutOfMemory(_) => format!("{error}; memory= sets the budget"),
            WouldReplace(_) => format!("{error}; force=True replaces it"),
            _ => error.to_string(),
        };
        Raised(match error {
            OutOfMemory(_) => PyMemoryError::new_err(text),
            _ if error.is_bad_input() => PyValueError::new_err(text),
            _ => Error::new_err(text),
        })
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Raised {
        Raised(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> PyErr {
        raised.0
    }
}

/// Returns early with bad input, which becomes a `ValueError`.
macro_rules! refuse {
    ($($text:tt)*) => { return Err(caracole::Error::Input(format!($($text)*)).into()) };
}
pub(crate) use refuse;
