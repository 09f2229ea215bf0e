//! Proofs of what a game does for ever. Only `caracole-check` is trusted to accept one: everything here guesses
//! certificates, or reads those that it has accepted.

mod cells;
mod file;
mod fit;
mod legs;
mod search;
mod shares;
mod theorem;
mod wording;

pub use caracole_check::{Certificate, MAX_BYTES, Refusal};
pub use search::{Search, default_effort};
pub use theorem::Theorem;

use crate::error::{Error, Result, refuse};
use crate::tiles::{MemoryStore, Tiled};
use crate::{Board, Game};
use legs::Description;

/// Hears how many cells are played and how many are wanted. An error stops the work.
pub type Watch<'a> = &'a mut dyn FnMut(u64, u64) -> Result<()>;

/// A certificate that the checker has accepted, as a source of cells at any distance.
pub struct Proof {
    game: Game,
    certificate: Certificate,
    description: Description,
    totals: Vec<Vec<(i64, i64)>>,
    /// The cells before the start ring.
    core: Tiled,
    store: MemoryStore,
    /// The rings that the checker played.
    pub replayed: u64,
}

impl Proof {
    /// Reads and checks a proof file. A false proof is [`Error::Failed`], and one that is no proof [`Error::Input`].
    pub fn read(json: &[u8], watch: Watch) -> Result<Proof> {
        let (game, certificate) = file::read(json)?;
        Proof::check(&game, certificate, watch)?.map_err(refused)
    }

    fn check(game: &Game, certificate: Certificate, watch: Watch) -> Result<Result<Proof, Refusal>> {
        let mut watched = Ok(());
        let verdict = caracole_check::check(&certificate, &mut |done, total| {
            watched = watch(done, total);
            watched.is_ok()
        });
        let replayed = match watched.map(|()| verdict)? {
            Ok(rings) => rings,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let description = Description::of(&certificate);
        let store = MemoryStore::default();
        let core = store.record(game, legs::start(description.start_ring, 0), watch)?;
        let totals = cells::totals(&description.legs, game.armies().len());
        Ok(Ok(Proof { game: game.clone(), certificate, description, totals, core, store, replayed }))
    }

    /// The same proof, sharing its core.
    pub fn duplicate(&self) -> Result<Proof> {
        Ok(Proof {
            core: self.store.board(&self.game, self.core.header())?,
            store: self.store.clone(),
            game: self.game.clone(),
            certificate: self.certificate.clone(),
            description: self.description.clone(),
            totals: self.totals.clone(),
            replayed: self.replayed,
        })
    }

    pub fn to_json(&self) -> String {
        file::write(&self.game, &self.certificate)
    }

    pub fn theorem(&self) -> Result<Theorem> {
        Theorem::of(&self.game, &self.description)
    }
}

fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Malformed(cause) => Error::Input(cause),
        other => Error::Failed(format!("the proof is refused: {other}")),
    }
}

/// Whether the checker covers this kind of game.
pub fn check_provable(game: &Game) -> Result<()> {
    if game.board() != Board::Square {
        refuse!("proofs cover the square spiral only, not the {} board", game.board());
    } else if game.has_riders() {
        refuse!("proofs cover leapers only; a rider attacks from any distance, so no local rule holds");
    }
    Ok(())
}

#[cfg(test)]
mod tests;
