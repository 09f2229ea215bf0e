//! What a GAME turns out to be.

use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::proof::Proof;
use crate::rules::{Game, WalkRules};
use crate::source::Source;

/// Whatever [`open`](crate::open()) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// A placement game, with no cells yet.
    Game(Game),
    /// A walk, from its picture or its link.
    Walk(WalkRules),
    /// A saved board.
    #[cfg(feature = "saved")]
    Saved(crate::saved::SavedBoard),
    /// A proof, which has been checked.
    Proof(Proof),
}

impl Subject {
    /// Its placement game. It is an error if it is a walk.
    pub fn game(&self) -> Result<&Game> {
        match self {
            Subject::Game(game) => Ok(game),
            Subject::Walk(rules) => {
                refuse!("that is a walk, not a placement game; try: caracole walk {rules}")
            }
            #[cfg(feature = "saved")]
            Subject::Saved(board) => Ok(board.game()),
            Subject::Proof(proof) => Ok(proof.game()),
        }
    }

    /// Another game in its place. It keeps its cells if that has the same rules.
    pub fn for_game(&self, game: &Game) -> Subject {
        let kept = match self {
            #[cfg(feature = "saved")]
            Subject::Saved(board) => board.for_game(game).map(Subject::Saved).ok(),
            Subject::Proof(proof) => proof.for_game(game).map(Subject::Proof).ok(),
            Subject::Game(_) | Subject::Walk(_) => None,
        };
        kept.unwrap_or_else(|| Subject::Game(game.clone()))
    }

    /// Its board, to read. It is an error if it is a walk.
    pub fn source(&self, budget: &Budget) -> Result<Source> {
        match self {
            Subject::Game(_) | Subject::Walk(_) => Ok(Source::live(self.game()?, budget)),
            #[cfg(feature = "saved")]
            Subject::Saved(board) => board.source(budget),
            Subject::Proof(proof) => Ok(proof.source(budget)),
        }
    }
}
