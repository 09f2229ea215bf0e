//! Opens anything that can be a GAME, and writes texts.

use crate::board::Board;
use crate::errors::Outcome;
use crate::integer::Integer;
use crate::job::Job;
use crate::walk::Walk;
use caracole::BigInt;
use caracole::open::{Subject, open_walk};
use caracole::output::OutputFile;
use caracole::sequence::{TermFormat, TermWriter};
use pyo3::prelude::*;
use std::path::PathBuf;

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "it goes straight to Python")]
pub enum Opened {
    Board(Board),
    Walk(Walk),
}

#[pyfunction]
pub fn open(py: Python, job: &Job, word: PathBuf) -> Outcome<Opened> {
    Ok(match job.run(py, |budget| caracole::open(&word, budget))? {
        subject @ Subject::Walk(_) => Opened::Walk(Walk { subject }),
        subject => Opened::Board(Board::of(subject)?),
    })
}

/// The classic walk of a piece, or the walk in a PNG or a link.
#[pyfunction]
pub fn walk(py: Python, job: &Job, word: PathBuf) -> Outcome<Walk> {
    Ok(Walk { subject: job.run(py, |budget| open_walk(&word, budget))? })
}

/// The file's name must end in the extension of a proof, or else of a game file.
#[pyfunction]
pub fn write_text(py: Python, path: PathBuf, text: &str, is_proof: bool) -> Outcome<()> {
    OutputFile::kind(&path, if is_proof { &["json"] } else { &["toml"] })?;
    Ok(py.detach(|| OutputFile::write_whole(&path, text))?)
}

/// It returns a warning if the OEIS would not take the file.
#[pyfunction]
pub fn write_b_file(py: Python, path: PathBuf, terms: Vec<Integer>, first_index: BigInt) -> Outcome<Option<String>> {
    OutputFile::kind(&path, &["txt"])?;
    let write = || {
        let mut file = OutputFile::create(&path)?;
        let mut writer = TermWriter::new(&mut file, TermFormat::BFile, first_index);
        terms.into_iter().try_for_each(|term| writer.write(&[term.into()]))?;
        let warning = writer.finish()?;
        file.commit().map(|()| warning)
    };
    Ok(py.detach(write)?)
}
