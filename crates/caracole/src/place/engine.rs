//! What the engines have in common.

use crate::error::Error;
use crate::stream::Sink;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Why an engine stopped short of the cells that it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMemory,
    /// One army is so far ahead of another that the time would grow with the square of the cells.
    RunawayArmy,
    /// An army has come to the last label that can be recorded.
    OutOfLabels,
}

pub fn out_of_labels() -> Error {
    Error::failed("an army has run beyond the 4 billion cells on which a game with these rules can be played")
}

/// When an engine stops: at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cells: u64,
    /// A value of [`Engine::work`].
    pub work: u64,
    /// Bytes. Passing this is a [`Halt`].
    pub memory: u64,
}

/// The bounds are those that a [`Placement`](super::Placement) has.
pub trait Engine: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn duplicate(&self) -> Box<dyn Engine>;

    /// Plays on, and hands `sink` the cells that become final.
    fn play(&mut self, limits: Limits, sink: Sink) -> Result<(), Halt>;

    /// Lets it use up to so many threads from now on. No cell depends on that.
    fn allow_threads(&mut self, _threads: usize) {}

    /// How many cells have been handed out.
    fn finished(&self) -> u64;

    /// Each army's pieces among those cells.
    fn counts(&self) -> Vec<u64>;

    fn memory(&self) -> u64;

    /// What it has done so far, in units of about a nanosecond. It is counted and not timed, so it is the same on
    /// every machine. Sharing noise among threads adds a few parts in a hundred.
    fn work(&self) -> u64;
}
