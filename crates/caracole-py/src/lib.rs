//! `caracole._native`: the library, as the Python package in `python/caracole` calls it. Nothing here is public, and
//! `_native.pyi` states its types.

mod analysis;
mod board;
mod drawing;
mod errors;
mod files;
mod game;
mod integer;
mod job;
mod keywords;
mod plotting;
mod proof;
mod requests;
mod sequences;
mod source_cache;
mod survey;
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
        drawing::{array, check_film, check_picture, film, link, png, save},
        errors::{Error, NoProof},
        files::{open, walk, write_b_file, write_text},
        game::{Game, pieces, presets},
        job::Job,
        keywords::digits,
        plotting::{shade, walk_colours},
        proof::{first_whole_ring, formulas, prove, read_proof, theorem, write_coq},
        sequences::{mex, oeis, oeis_entries, sweep, terms},
        survey::{Survey, contact_sheet, run_survey_task},
        walk::Walk,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| caracole_cli::run(words))
    }
}
