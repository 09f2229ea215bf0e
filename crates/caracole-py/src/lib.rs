//! `caracole._native`: the library, as the Python package in `python/caracole` calls it. Nothing here is public, and
//! `_native.pyi` states its types.

mod analysis;
mod board;
mod cell;
mod drawing;
mod errors;
mod files;
mod filming;
mod game;
mod integer;
mod job;
mod keywords;
mod plotting;
mod proof;
mod sequences;
mod shelf;
mod style;
mod walk;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    use crate::{
        analysis::Analysis,
        board::Board,
        cell::cell,
        drawing::{array, check_picture, picture},
        errors::{Error, NoProof},
        files::{check_name, open, open_walk, save_board, verify, write_text},
        filming::{check_film, film},
        game::{Game, pieces, presets},
        job::Job,
        keywords::digits,
        plotting::{shade, walk_colours},
        proof::{prove, read_proof, theorem},
        sequences::{board_terms, oeis, oeis_entries, sweep, walk_terms},
        walk::Walk,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| caracole_cli::run(words))
    }
}
