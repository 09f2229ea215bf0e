//! The one error type, and how its message is put into each reader's own terms.

use std::sync::Arc;
use std::{fmt, io};

/// Why something could not be done. Its text is one line, fit to show to a user, and its wording may change. To act on
/// an error, match its [kind](Self::kind). An error of the system's that led to it is its
/// [source](std::error::Error::source).
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    /// It may hold [`setting`]s and [`action`]s.
    message: String,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// What went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request is wrong: a broken file, an absurd size.
    Input,
    /// A name is not that of any piece, board, rule or the like.
    Unknown {
        /// The known name most like it, if any is close.
        closest: Option<String>,
    },
    /// The request is sound, but the work failed.
    Failed,
    /// The work's budget was cancelled.
    Cancelled,
    /// The work was not begun, since it could not fit in its budget's memory.
    TooLarge {
        /// In bytes.
        needed: u64,
    },
    /// The work came to need more than its budget's memory.
    OutOfMemory {
        /// In bytes.
        budget: u64,
    },
    /// The answer lies beyond the cells that a source may play, or the moves that a walk may make.
    OutOfReach {
        /// Those cells or moves. There is none if a proof shows that no limit would be enough.
        limit: Option<u64>,
    },
    /// The search found no proof, which shows nothing either way.
    NoProof {
        /// The rings that it looked through.
        rings: u64,
        /// Their cells.
        cells: u64,
    },
    /// A saved board is damaged.
    Damaged,
    /// Saving a board would replace a file that holds something else.
    WouldReplace,
    /// Whoever was reading the output has closed it.
    ClosedPipe,
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something that a message names, and that each front end spells in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention<'a> {
    /// A rule, or a field of a request, such as `max-steps`. It is a flag to a command, and a keyword to Python.
    Setting(&'a str),
    /// Something to do, such as `prove`.
    Action(&'a str),
}

/// A mention lies between two of these. They are control characters, which a user's quoted text never has.
const MENTION: char = '\u{1}';
const ACTION: char = '\u{2}';

/// A setting's name, for a message.
pub(crate) fn setting(name: &str) -> String {
    format!("{MENTION}{name}{MENTION}")
}

/// An action's name, for a message.
pub(crate) fn action(name: &str) -> String {
    format!("{MENTION}{ACTION}{name}{MENTION}")
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details { kind, message: message.into(), cause: None }))
    }

    /// For a request that is wrong.
    pub fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    /// For work that failed.
    pub fn failed(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Failed, message)
    }

    /// The same error, with what led to it. That is added to its message.
    pub fn because(mut self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        let cause = cause.into();
        let separator = if self.0.message.is_empty() { "" } else { ": " };
        self.0.message += &format!("{separator}{cause}");
        self.0.cause = Some(cause.into());
        self
    }

    /// The same error, with its message changed: to say where it arose, or what to do about it.
    pub fn reworded(mut self, change: impl FnOnce(&str) -> String) -> Error {
        self.0.message = change(&self.0.message);
        self
    }

    /// The same error, as one in the value of a setting.
    pub fn in_setting(self, name: &str) -> Error {
        self.reworded(|cause| format!("{}: {cause}", setting(name)))
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// Whether the fault lies in what was asked, or in a file that was given, and not in the work.
    pub fn is_bad_input(&self) -> bool {
        use ErrorKind::*;
        matches!(self.kind(), Input | Unknown { .. } | TooLarge { .. } | Damaged | WouldReplace)
    }

    /// Whether work came to need more than its budget's memory.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.kind(), ErrorKind::OutOfMemory { .. })
    }

    /// Whether the answer lies beyond a limit on cells or moves.
    pub fn is_out_of_reach(&self) -> bool {
        matches!(self.kind(), ErrorKind::OutOfReach { .. })
    }

    /// The message for a reader who has their own names for things. `spell` gives `None` for what that reader lacks,
    /// and advice that names it is left out.
    ///
    /// ```
    /// use caracole::{Game, error::Mention};
    ///
    /// let error = Game::default().with_options([("board", "hex:5")]).unwrap_err();
    /// let flag = |mention: Mention| if let Mention::Setting(name) = mention { Some(format!("--{name}")) } else { None };
    /// assert_eq!(error.worded(flag), "--board: the hex board has no width; --within bounds it");
    /// assert_eq!(error.worded(|_| None), "board: the hex board has no width");
    /// ```
    pub fn worded(&self, spell: impl Fn(Mention) -> Option<String>) -> String {
        let advice = match self.kind() {
            ErrorKind::TooLarge { needed: u64::MAX } => String::new(),
            ErrorKind::TooLarge { .. } | ErrorKind::OutOfMemory { .. } => {
                format!("; {} sets the budget", setting("memory"))
            }
            ErrorKind::WouldReplace => format!("; {} replaces it", setting("force")),
            _ => String::new(),
        };
        worded(&(self.0.message.clone() + &advice), &spell)
    }
}

/// A message is its cause, and then any advice, each after a semicolon.
fn worded(message: &str, spell: &dyn Fn(Mention) -> Option<String>) -> String {
    let mut clauses = Vec::new();
    for (index, clause) in message.split("; ").enumerate() {
        let mut text = String::new();
        let mut is_understood = true;
        for (place, part) in clause.split(MENTION).enumerate() {
            let name = part.trim_start_matches(ACTION);
            let spelled = match place % 2 {
                0 => Some(part.to_owned()),
                _ if part.starts_with(ACTION) => spell(Mention::Action(name)),
                _ => spell(Mention::Setting(name)),
            };
            is_understood &= spelled.is_some();
            text += spelled.as_deref().unwrap_or(name);
        }
        if index == 0 || is_understood {
            clauses.push(text);
        }
    }
    clauses.join("; ")
}

/// It names settings as [`with_options`](crate::Game::with_options) and the requests do.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |mention: Mention| match mention {
            Mention::Setting(name) => Some(name.to_owned()),
            Mention::Action(_) => None,
        };
        f.write_str(&worded(&self.0.message, &plain))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Error) -> bool {
        self.kind() == other.kind() && self.0.message == other.0.message
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&**self.0.cause.as_ref()?)
    }
}

/// For a failure to write a result.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Failed };
        Error::new(kind, "cannot write the output").because(error)
    }
}

/// The error for a saved board that is not as it was written.
pub(crate) fn damaged(what: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("the saved board is damaged: {what}"))
}

/// Returns early with an error of the kind [`Input`](ErrorKind::Input). It takes what `format!` does.
#[macro_export]
macro_rules! refuse {
    ($($text:tt)*) => { return Err($crate::Error::input(format!($($text)*))) };
}
pub(crate) use refuse;

/// Fails if more than one of some settings is given.
pub(crate) fn at_most_one(settings: &[(&str, bool)]) -> Result<()> {
    let mut given = settings.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| setting(name));
    match (given.next(), given.next()) {
        (Some(one), Some(other)) => refuse!("give {one} or {other}, and not both"),
        _ => Ok(()),
    }
}
