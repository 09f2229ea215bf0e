//! Looks for a proof.

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result, action, refuse, setting};
use crate::proof::{Proof, ProofSearch, Proved};
use crate::rules::Game;
use crate::text::grouped;

/// Looks for a proof through `max_cells`, or else with [the usual effort](ProofSearch::usual). Finding none is an error of
/// the kind [`NoProof`](ErrorKind::NoProof).
pub fn prove(game: &Game, max_cells: Option<u64>, budget: &Budget) -> Result<Proved> {
    let mut search = start(game, max_cells, budget)?;
    if let Some(proof) = search.finish()? {
        return Ok(Proved::Repeats(proof));
    }
    search.swings()?.map(Proved::from).map_err(|obstacle| {
        let stopped = obstacle.map(|it| format!(". A search for borders that swing stopped, because {it}"));
        no_proof(&search, &stopped.unwrap_or_default())
    })
}

/// The same, for a proof that Coq can check.
pub fn prove_for_coq(game: &Game, max_cells: Option<u64>, budget: &Budget) -> Result<Proof> {
    let mut search = start(game, max_cells, budget)?;
    let scope =
        ". Coq needs the rings to repeat; a game whose borders swing, such as three knights, can be proved to a .json";
    search.finish()?.ok_or_else(|| no_proof(&search, scope))
}

fn start(game: &Game, max_cells: Option<u64>, budget: &Budget) -> Result<ProofSearch> {
    match max_cells {
        Some(cells @ ..=ProofSearch::MAX_CELLS) => ProofSearch::new(game, cells, budget),
        Some(_) => refuse!("{} may be at most 10^15, which is as far as the search goes", setting("max-cells")),
        None => ProofSearch::usual(game, budget),
    }
}

fn no_proof(search: &ProofSearch, of_swings: &str) -> Error {
    let rings = search.rings();
    let cells = search.cells();
    let hint = if search.counts_repeat() { "; the counts do look periodic" } else { "" };
    let further = search.obstacle().map_or_else(|| format!("{} looks further", setting("max-cells")), String::from);
    let message = format!(
        "no proof found within {} rings ({} cells){hint}{of_swings}. That shows nothing either way; {further}; {} says what the game is doing",
        grouped(rings),
        grouped(cells),
        action("analyse")
    );
    Error::new(ErrorKind::NoProof { rings, cells }, message)
}
