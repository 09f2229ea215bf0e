//! Pictures and arrays, of a board or a walk.

use crate::board::Board;
use crate::errors::{Outcome, refuse};
use crate::files::write_whole;
use crate::job::Job;
use crate::keywords::Keywords;
use crate::style::{Aim, style};
use crate::walk::Walk;
use caracole::{Budget, OutputFile, Picture, PictureFormat, Result, Style};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::{Path, PathBuf};

#[derive(FromPyObject)]
pub enum Drawn {
    Board(Py<Board>),
    Walk(Py<Walk>),
}

impl Drawn {
    /// Its source is its own, since a picture may leave much in it.
    fn with_picture<T>(&self, budget: &Budget, work: impl FnOnce(Picture) -> Result<T>) -> Result<T> {
        match self {
            Drawn::Board(board) => work(Picture::of(&mut board.get().subject.source(budget)?)),
            Drawn::Walk(walk) => work(Picture::of_walk(&walk.get().rules, walk.get().max_steps, budget)),
        }
    }

    /// Writes a file whole, unless it is the one that the cells are read from.
    pub fn write(&self, path: &Path, write: impl FnOnce(&mut OutputFile) -> Result<()>) -> Result<()> {
        if let (Drawn::Board(board), Ok(destination)) = (self, OutputFile::destination(path))
            && board.get().path() == Some(&destination)
        {
            refuse!("cannot write {}: it is this board's own file; choose another name", path.display());
        }
        write_whole(path, write)
    }
}

fn read_picture(options: Option<Bound<PyDict>>) -> Outcome<(Aim, Style)> {
    let keywords = Keywords::new(options);
    let wishes = (Aim::read(&keywords)?, style(&keywords)?);
    keywords.finish().map(|()| wishes)
}

/// Fails if a keyword cannot be read, so that the mistake is reported where it is made.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn check_picture(options: Option<Bound<PyDict>>) -> Outcome<()> {
    read_picture(options).map(drop)
}

/// Writes a picture, or its cells, to a file. Without one it returns a PNG. With either come its notes.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, path, **options))]
pub fn picture(
    py: Python,
    job: &Job,
    drawn: Drawn,
    path: Option<PathBuf>,
    options: Option<Bound<PyDict>>,
) -> Outcome<(Vec<u8>, Vec<String>)> {
    let (aim, style) = read_picture(options)?;
    let draw = |picture: Picture| {
        let (mut picture, mut png) = (aim.applied_to(picture).style(style), Vec::new());
        let Some(path) = &path else {
            picture.write(PictureFormat::Png, &mut png)?;
            return Ok((png, picture.notes()?));
        };
        let kind = OutputFile::kind(path, &["png", "svg", "npy", "csv"])?;
        drawn.write(path, |file| match kind {
            "npy" => picture.array()?.write_npy(file),
            "csv" => picture.write_csv(file),
            _ => picture.write(PictureFormat::of(path)?, file),
        })?;
        Ok((png, if ["png", "svg"].contains(&kind) { picture.notes()? } else { Vec::new() }))
    };
    job.run(py, |budget| drawn.with_picture(budget, draw))
}

/// NumPy takes over the library's own bytes.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, **options))]
pub fn array<'py>(
    py: Python<'py>,
    job: &Job,
    drawn: Drawn,
    options: Option<Bound<PyDict>>,
) -> Outcome<Bound<'py, PyArray2<u8>>> {
    let keywords = Keywords::new(options);
    let aim = Aim::read(&keywords)?;
    keywords.finish()?;
    let array =
        job.run_for_numpy(py, |budget| drawn.with_picture(budget, |picture| aim.applied_to(picture).array()))?;
    let shape = [array.rows().len(), array.values().len() / array.rows().len()];
    Ok(array.into_values().into_pyarray(py).reshape(shape)?)
}
