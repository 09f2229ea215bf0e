//! Measures what a game is doing.

use crate::analysis::{Analyser, Analysis};
use crate::budget::Budget;
use crate::error::{Result, refuse, setting};
use crate::open::Subject;
use crate::source::{Size, Source};
use num_bigint::BigInt;

/// Most games play this far in under a second.
const USUAL_RADIUS: u64 = 10_000;

/// Analyses the whole rings of a board. The usual radius is 10,000, if a game is not recorded and has no size of its
/// own. It is a little quicker if it need not be charted. A proof that the rings repeat gives it the shares.
pub fn analyse(subject: &Subject, size: &Size, is_charted: bool, budget: &Budget) -> Result<Analysis> {
    let (subject, size) = &subject.sized(size)?;
    let cells = cells_to_analyse(subject, size, budget)?;
    let mut analyser = Analyser::new(subject.game()?, cells, budget)?;
    if !is_charted {
        analyser = analyser.without_charts();
    }
    let Subject::Proof(proof) = subject else { return analyser.run() };
    let Some(proof) = proof.board(budget)? else { return analyser.run() };
    let theorem = proof.theorem(budget)?;
    Ok(analyser.run()?.with_proven_shares(&theorem.shares))
}

fn cells_to_analyse(subject: &Subject, size: &Size, budget: &Budget) -> Result<BigInt> {
    let board = subject.game()?.board();
    let mut source = match (subject, size) {
        (_, Size::Moves(_)) => {
            refuse!(
                "an analysis needs finished cells, so give {} or {} in place of {}",
                setting("radius"),
                setting("cells"),
                setting("moves")
            )
        }
        #[cfg(feature = "saved")]
        (Subject::Saved(_), _) => return subject.source(budget)?.cells_of(size),
        _ => Source::live(subject.game()?, budget),
    };
    if *size != Size::Usual || source.is_recorded() || !board.has_long_legs() {
        return source.cells_of(size);
    }
    // A wide strip gets no more cells than the square spiral would.
    Ok(board.big_ring_start(&(USUAL_RADIUS + 1).into())?.min((2 * USUAL_RADIUS + 1).pow(2).into()))
}
