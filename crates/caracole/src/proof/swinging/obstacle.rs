//! Why a search for swings stops.

use crate::error::Error;

pub enum Stop {
    /// The game is not of the kind that the argument suits. It ends a sentence that has "because".
    Obstacle(&'static str),
    /// The work could not be finished.
    Error(Error),
}

pub type Found<T> = Result<T, Stop>;

impl From<&'static str> for Stop {
    fn from(obstacle: &'static str) -> Stop {
        Stop::Obstacle(obstacle)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Error(error)
    }
}
