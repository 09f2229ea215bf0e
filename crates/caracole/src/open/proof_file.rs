//! A proof that is checked when it is first used, so that whatever else is wrong with a request is found at once.

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::proof::{Proof, Proved, Unchecked};
use crate::rules::Game;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A proof whose game is known. The rest of it can be had only once the checker has accepted it. Clones share that work.
#[derive(Clone)]
pub struct ProofFile {
    game: Game,
    state: Arc<Mutex<State>>,
}

#[derive(Clone)]
enum State {
    Unchecked(Arc<Unchecked>, PathBuf),
    Checked(Proved),
}

/// Says which file an error is about.
pub fn in_file(path: &Path, error: Error) -> Error {
    match error.kind() {
        ErrorKind::Cancelled => error,
        _ if error.is_bad_input() => error.reworded(|cause| format!("cannot read {}: {cause}", path.display())),
        _ => error.reworded(|cause| format!("{}: {cause}", path.display())),
    }
}

impl From<Proved> for ProofFile {
    fn from(proof: Proved) -> ProofFile {
        ProofFile { game: proof.game().clone(), state: Arc::new(Mutex::new(State::Checked(proof))) }
    }
}

impl fmt::Debug for ProofFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProofFile").field("game", &self.game.arguments()).finish_non_exhaustive()
    }
}

impl ProofFile {
    pub(super) fn new(proof: Unchecked, path: &Path) -> ProofFile {
        ProofFile {
            game: proof.game().clone(),
            state: Arc::new(Mutex::new(State::Unchecked(Arc::new(proof), path.into()))),
        }
    }

    /// The game that it is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// `None` if that game has other rules.
    pub(super) fn for_game(&self, game: &Game) -> Option<ProofFile> {
        (game.rules() == self.game.rules()).then(|| ProofFile { game: game.clone(), state: self.state.clone() })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False for a proof of swings, whose game has to be played.
    pub fn gives_cells(&self) -> bool {
        match &*self.lock() {
            State::Unchecked(proof, _) => matches!(**proof, Unchecked::Repeats(_)),
            State::Checked(proof) => matches!(proof, Proved::Repeats(_)),
        }
    }

    /// The board that it describes, if the checker accepts it. One that [gives no cells](Self::gives_cells) is not checked.
    pub fn board(&self, budget: &Budget) -> Result<Option<Proof>> {
        self.gives_cells().then(|| Ok(self.checked(budget)?.repeating()?.clone())).transpose()
    }

    /// The proof, if the checker accepts it.
    pub fn checked(&self, budget: &Budget) -> Result<Proved> {
        // The lock is not held while it checks, since that would keep another thread from being cancelled.
        let state = self.lock().clone();
        let proof = match state {
            State::Checked(proof) => proof,
            State::Unchecked(proof, path) => proof.check(budget).map_err(|error| in_file(&path, error))?,
        };
        *self.lock() = State::Checked(proof.clone());
        proof.for_game(&self.game)
    }
}
