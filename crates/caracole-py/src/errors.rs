//! The library's errors, as Python's exceptions.

use caracole::error::{ErrorKind, Mention};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(caracole, Error, PyRuntimeError, "A sound request whose work failed, or ran into a limit.");
create_exception!(caracole, NoProof, Error, "The search found no proof, which shows nothing either way.");

/// An exception. Unlike `PyErr`, it lets `?` take the library's errors too.
pub struct Raised(pub PyErr);

pub type Outcome<T> = Result<T, Raised>;

/// Python's own name for something.
fn spell(mention: Mention) -> Option<String> {
    Some(match mention {
        Mention::Setting("walk") => return None,
        Mention::Setting(name @ ("force" | "blocking" | "yes" | "every-matrix")) => name.replace('-', "_") + "=True",
        Mention::Setting(name) => name.replace('-', "_") + "=",
        Mention::Action("oeis-list") => "caracole.oeis_entries".into(),
        Mention::Action("explore") => "the command caracole explore".into(),
        Mention::Action(name) => format!("caracole.{name}"),
    })
}

impl From<caracole::Error> for Raised {
    fn from(error: caracole::Error) -> Raised {
        // A keyword that heads the message needs no mark to tell it from a word.
        let text = error.worded(spell).replacen("=: ", ": ", 1);
        Raised(match error.kind() {
            ErrorKind::OutOfMemory { .. } => PyMemoryError::new_err(text),
            ErrorKind::NoProof { .. } => NoProof::new_err(text),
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
    ($($text:tt)*) => { return Err(caracole::Error::input(format!($($text)*)).into()) };
}
pub(crate) use refuse;
