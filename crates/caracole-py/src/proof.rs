//! Finds and reads proofs.

use crate::board::Board;
use crate::errors::{NoProof, Outcome, refuse};
use crate::game::Game;
use crate::job::Job;
use crate::keywords::{self, named};
use caracole::text::grouped;
use caracole::{Proof, ProofSearch, Subject};
use pyo3::prelude::*;

#[pyfunction]
pub fn prove(py: Python, job: &Job, game: &Game, max_cells: Option<Bound<PyAny>>) -> Outcome<Board> {
    let max_cells = named("max_cells", max_cells.as_ref().map(keywords::count).transpose())?;
    let (found, search) = job.run(py, |budget| {
        let mut search = match max_cells {
            Some(cells) => ProofSearch::new(&game.game, cells, budget)?,
            None => ProofSearch::usual(&game.game, budget)?,
        };
        Ok((search.finish()?, search))
    })?;
    let Some(proof) = found else {
        let (rings, cells) = (grouped(search.rings()), grouped(search.cells()));
        let further = search.obstacle().unwrap_or("max_cells looks further");
        let text =
            format!("no proof found within {rings} rings ({cells} cells). That shows nothing either way; {further}");
        return Err(NoProof::new_err(text).into());
    };
    Ok(Board::of(Subject::Proof(proof))?)
}

/// Checks a proof file's text.
#[pyfunction]
pub fn read_proof(py: Python, job: &Job, json: &str) -> Outcome<Board> {
    let proof = job.run(py, |budget| Proof::from_json(json.as_bytes(), budget))?;
    Ok(Board::of(Subject::Proof(proof))?)
}

#[pyfunction]
pub fn theorem(py: Python, job: &Job, board: &Board) -> Outcome<String> {
    let Subject::Proof(proof) = &board.subject else { refuse!("only a proof has a theorem") };
    job.run(py, |budget| Ok(proof.theorem(budget)?.to_json()))
}
