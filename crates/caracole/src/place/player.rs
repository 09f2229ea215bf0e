//! What plays a game: an engine alone, or the leapers' engine and the leaps by turns.

use super::engine::{Engine, Halt, Limits};
use super::leaping::{Leaping, Output};
use crate::budget::{Budget, cores};
use crate::stream::Sink;

#[derive(Debug)]
pub enum Player {
    Engine(Box<dyn Engine>),
    Leaping(Box<Leaping>),
}

impl Player {
    pub fn finished(&self) -> u128 {
        match self {
            Player::Engine(engine) => engine.finished().into(),
            Player::Leaping(leaping) => leaping.finished(),
        }
    }

    pub fn memory(&self) -> u64 {
        match self {
            Player::Engine(engine) => engine.memory(),
            Player::Leaping(leaping) => leaping.memory(),
        }
    }

    pub fn work(&self) -> u64 {
        match self {
            Player::Engine(engine) => engine.work(),
            Player::Leaping(leaping) => leaping.allowance.work(),
        }
    }

    /// Its work without that of trying to leap, which comes in lumps and tells nothing of the rings to come.
    pub fn engine_work(&self) -> u64 {
        match self {
            Player::Engine(engine) => engine.work(),
            Player::Leaping(leaping) => leaping.allowance.played,
        }
    }

    /// Its threads spin, so it has no use for more than there are cores.
    pub fn allow_threads(&mut self, budget: &Budget) {
        let threads = budget.threads().min(cores());
        match self {
            Player::Engine(engine) => engine.allow_threads(threads),
            Player::Leaping(leaping) => leaping.allow_threads(threads),
        }
    }

    /// With no sink it may leap.
    pub fn play(&mut self, cells: u128, work: u64, memory: u64, sink: Sink) -> Result<(), Halt> {
        match self {
            Player::Engine(engine) => engine.play(Limits { cells: cells as u64, work, memory }, sink),
            Player::Leaping(leaping) => leaping.play(cells, work, memory, sink.map_or(Output::Nothing, Output::Spans)),
        }
    }
}

impl Clone for Player {
    fn clone(&self) -> Player {
        match self {
            Player::Engine(engine) => Player::Engine(engine.duplicate()),
            Player::Leaping(leaping) => Player::Leaping(leaping.clone()),
        }
    }
}
