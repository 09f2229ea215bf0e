//! Finds and reads proofs.

use crate::board::Board;
use crate::errors::{Outcome, refuse};
use crate::game::Game;
use crate::job::Job;
use crate::keywords::{self, named};
use caracole::open::Subject;
use caracole::output::OutputFile;
use caracole::proof::{Proved, Theorem};
use caracole::request;
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyfunction]
pub fn prove(py: Python, job: &Job, game: &Game, max_cells: Option<Bound<PyAny>>) -> Outcome<Board> {
    let max_cells = named("max_cells", max_cells.as_ref().map(keywords::count).transpose())?;
    job.run(py, |budget| Board::of(request::prove(&game.game, max_cells, budget)?.into()))
}

/// Checks a proof file's text.
#[pyfunction]
pub fn read_proof(py: Python, job: &Job, json: &str) -> Outcome<Board> {
    job.run(py, |budget| Board::of(Proved::from_json(json.as_bytes(), budget)?.into()))
}

#[pyfunction]
pub fn theorem(py: Python, job: &Job, board: &Board) -> Outcome<String> {
    let Subject::Proof(proof) = &board.subject else { refuse!("only a proof has a theorem") };
    job.run(py, |budget| match proof.checked(budget)? {
        Proved::Repeats(proof) => Ok(proof.theorem(budget)?.to_json()),
        Proved::Swings(proof) => Ok(proof.theorem_json()),
    })
}

#[pyfunction]
pub fn formulas(py: Python, job: &Job, board: &Board) -> Outcome<String> {
    let Subject::Proof(proof) = &board.subject else { refuse!("only a proof has formulas") };
    job.run(py, |budget| Ok(proof.checked(budget)?.repeating()?.formulas(budget)?.to_json()))
}

#[pyfunction]
pub fn write_coq(py: Python, job: &Job, board: &Board, path: PathBuf) -> Outcome<()> {
    let Subject::Proof(proof) = &board.subject else { refuse!("only a proof can be written for Coq") };
    job.run(py, |budget| OutputFile::write_whole(&path, &proof.checked(budget)?.repeating()?.to_coq(budget)?))
}

#[pyfunction]
pub fn first_whole_ring(ring: i64) -> i64 {
    Theorem::first_whole_ring(ring)
}
