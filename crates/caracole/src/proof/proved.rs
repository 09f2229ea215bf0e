//! A proof of either kind.

use super::read::checked::{Proof, UncheckedProof};
use super::read::file::bytes_to_read;
use super::read::other_json::is_of_swings;
use super::scope::refused;
use super::swinging::checked::{self as swings, SwingProof};
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::rules::Game;
use crate::text::grouped;

/// What a checker has accepted about a game.
#[derive(Clone, Debug)]
pub enum Proved {
    /// Its rings repeat, so every cell is known.
    Repeats(Proof),
    /// Its borders swing about fixed lines.
    Swings(Box<SwingProof>),
}

/// What a proof file says, which may be false.
pub enum Unchecked {
    Repeats(UncheckedProof),
    Swings(Game, Box<caracole_swing::Certificate>),
}

impl Unchecked {
    pub fn from_json(json: &[u8], budget: &Budget) -> Result<Unchecked> {
        // This kind comes first, so that its files, which may be huge, are not read once more for their format.
        let repeating = UncheckedProof::from_json(json, budget);
        if repeating.is_ok() || !is_of_swings(json) {
            return repeating.map(Unchecked::Repeats);
        }
        let _parsing = budget.reserve("reading that proof", bytes_to_read(json))?;
        let (game, certificate) = swings::read(json)?;
        Ok(Unchecked::Swings(game, certificate.into()))
    }

    pub fn game(&self) -> &Game {
        match self {
            Unchecked::Repeats(proof) => &proof.game,
            Unchecked::Swings(game, _) => game,
        }
    }

    pub fn check(&self, budget: &Budget) -> Result<Proved> {
        match self {
            Unchecked::Repeats(proof) => proof.check(budget).map(Proved::Repeats),
            Unchecked::Swings(game, certificate) => {
                SwingProof::check(game, *certificate.clone(), budget)?.map(Proved::from).map_err(refused)
            }
        }
    }
}

impl From<SwingProof> for Proved {
    fn from(proof: SwingProof) -> Proved {
        Proved::Swings(proof.into())
    }
}

impl Proved {
    /// Reads a proof file of either kind, and checks it. Errors are as for [`Proof::from_json`].
    pub fn from_json(json: &[u8], budget: &Budget) -> Result<Proved> {
        Unchecked::from_json(json, budget)?.check(budget)
    }

    /// The game that it is about.
    pub fn game(&self) -> &Game {
        match self {
            Proved::Repeats(proof) => proof.game(),
            Proved::Swings(proof) => proof.game(),
        }
    }

    /// The same proof, with the names and the colours of `game`. It is an error if that game has other rules.
    pub fn for_game(&self, game: &Game) -> Result<Proved> {
        match self {
            Proved::Repeats(proof) => proof.for_game(game).map(Proved::Repeats),
            Proved::Swings(proof) => proof.for_game(game).map(Proved::from),
        }
    }

    /// The proof, if its rings repeat. Only then are there formulas, or a proof for Coq.
    pub fn repeating(&self) -> Result<&Proof> {
        match self {
            Proved::Repeats(proof) => Ok(proof),
            Proved::Swings(_) => {
                refuse!("this game's borders swing, and only a game whose rings repeat has formulas or a proof for Coq")
            }
        }
    }

    /// The proof file.
    pub fn to_json(&self) -> String {
        match self {
            Proved::Repeats(proof) => proof.to_json(),
            Proved::Swings(proof) => proof.to_json(),
        }
    }

    /// What `caracole prove --json` prints.
    pub fn report_json(&self, budget: &Budget) -> Result<String> {
        match self {
            Proved::Repeats(proof) => Ok(proof.theorem(budget)?.to_json_with(&proof.formulas(budget)?)),
            Proved::Swings(proof) => Ok(proof.theorem_json()),
        }
    }

    /// The theorem in words, starting with its game, and how it was checked.
    pub fn report(&self, budget: &Budget) -> Result<String> {
        match self {
            Proved::Repeats(proof) => Ok(format!(
                "{}\n{}\nThe checker replayed {} rings, and checked all the rest by algebra.",
                proof.theorem(budget)?.text(),
                proof.formulas(budget)?.lines().join("\n"),
                grouped(proof.replayed_rings())
            )),
            Proved::Swings(proof) => Ok(proof.text()),
        }
    }
}
