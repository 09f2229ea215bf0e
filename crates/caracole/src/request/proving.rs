//! Looks for a proof.

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result, action, refuse, setting};
use crate::proof::{ProofSearch, Proved};
use crate::rules::Game;
use crate::text::grouped;

/// Looks for a proof through `max_cells`, or else with [the usual effort](ProofSearch::usual). Finding none is an error of
/// the kind [`NoProof`](ErrorKind::NoProof).
pub fn prove(game: &Game, max_cells: Option<u64>, budget: &Budget) -> Result<Proved> {
    let mut search = match max_cells {
        Some(cells @ ..=ProofSearch::MAX_CELLS) => ProofSearch::new(game, cells, budget)?,
        Some(_) => refuse!("{} may be at most 10^15, which is as far as the search goes", setting("max-cells")),
        None => ProofSearch::usual(game, budget)?,
    };
    if let Some(proof) = search.finish()? {
        return Ok(Proved::Repeats(proof));
    }
    let no_swings = match search.swings()? {
        Ok(proof) => return Ok(Proved::Swings(proof)),
        Err(obstacle) => {
            obstacle.map_or(String::new(), |it| format!(". A search for borders that swing stopped, because {it}"))
        }
    };
    let rings = search.rings();
    let cells = search.cells();
    let hint = if search.counts_repeat() { "; the counts do look periodic" } else { "" };
    let further = search.obstacle().map_or_else(|| format!("{} looks further", setting("max-cells")), String::from);
    let message = format!(
        "no proof found within {} rings ({} cells){hint}{no_swings}. That shows nothing either way; {further}; {} says what the game is doing",
        grouped(rings),
        grouped(cells),
        action("analyse")
    );
    Err(Error::new(ErrorKind::NoProof { rings, cells }, message))
}
