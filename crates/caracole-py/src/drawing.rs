//! Pictures, arrays, films, files and links, of a board or a walk. `size` is that of a board.

use crate::board::Board;
use crate::errors::Outcome;
use crate::job::Job;
use crate::requests::{self, Options};
use crate::source_cache;
use crate::walk::Walk;
use caracole::BigInt;
use caracole::format::{Link, LinkView, Play};
use caracole::open::Subject;
use caracole::picture::{FilmFormat, PictureFormat};
use caracole::request::{self, Event, Export, Outputs};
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
    pub fn subject(&self) -> &Subject {
        match self {
            Drawn::Board(board) => &board.get().subject,
            Drawn::Walk(walk) => &walk.get().subject,
        }
    }

    /// The file that its cells are read from.
    fn path(&self) -> Option<&Path> {
        if let Drawn::Board(board) = self { board.get().path() } else { None }
    }
}

/// Fails if a keyword is wrong, so that the mistake is reported where it is made.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn check_picture(options: Option<Bound<PyDict>>) -> Outcome<()> {
    requests::picture(None, options).map(drop)
}

/// The same for a film.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn check_film(options: Option<Bound<PyDict>>) -> Outcome<()> {
    requests::film(None, options).map(drop)
}

/// A PNG, with a note on it if it needs one.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, board_size, **options))]
pub fn png(
    py: Python,
    job: &Job,
    drawn: Drawn,
    board_size: Options,
    options: Option<Bound<PyDict>>,
) -> Outcome<(Vec<u8>, Option<String>)> {
    let request = requests::picture(board_size, options)?;
    let mut png = Vec::new();
    let note = job.run(py, |budget| {
        request::with_picture(drawn.subject(), &request, budget, |picture| {
            picture.write(PictureFormat::Png, &mut png)?;
            Ok(picture.note())
        })
    })?;
    Ok((png, note))
}

/// Writes any file that a board or a walk has, and returns a note on it if it needs one.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, board_size, path, force, **options))]
pub fn save(
    py: Python,
    job: &Job,
    drawn: Drawn,
    board_size: Options,
    path: PathBuf,
    force: bool,
    options: Option<Bound<PyDict>>,
) -> Outcome<Option<String>> {
    let picture = requests::picture(board_size, options)?;
    let export = Export { paths: vec![path], picture, force, input: drawn.path().map(PathBuf::from) };
    if let Drawn::Board(board) = &drawn {
        source_cache::forget(board.get().id);
    }
    let mut note = None;
    let mut listen = |event: Event| {
        if let Event::Note(text) = event {
            note = Some(text.into());
        }
    };
    job.run(py, |budget| export.write(drawn.subject(), budget, &mut listen))?;
    Ok(note)
}

/// NumPy takes over the library's own bytes.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, board_size, **options))]
pub fn array<'py>(
    py: Python<'py>,
    job: &Job,
    drawn: Drawn,
    board_size: Options,
    options: Option<Bound<PyDict>>,
) -> Outcome<Bound<'py, PyArray2<u8>>> {
    let request = requests::picture(board_size, options)?;
    let array = job.run_for_numpy(py, |budget| {
        request::with_picture(drawn.subject(), &request, budget, |picture| picture.array())
    })?;
    let shape = [array.rows().len(), array.values().len() / array.rows().len()];
    Ok(array.into_values().into_pyarray(py).reshape(shape)?)
}

/// Writes a film to a file. Without one it returns a GIF.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, board_size, path, **options))]
pub fn film(
    py: Python,
    job: &Job,
    drawn: Drawn,
    board_size: Options,
    path: Option<PathBuf>,
    options: Option<Bound<PyDict>>,
) -> Outcome<Vec<u8>> {
    let request = requests::film(board_size, options)?;
    let mut gif = Vec::new();
    job.run(py, |budget| {
        let Some(path) = &path else {
            return request::film(drawn.subject(), &request, FilmFormat::Gif, budget, &mut gif);
        };
        let (_, mut file) = Outputs::new(drawn.path()).create(path, &FilmFormat::KINDS)?;
        request::film(drawn.subject(), &request, FilmFormat::of(path)?, budget, &mut file)?;
        file.commit()
    })?;
    Ok(gif)
}

/// A share link, from `#` on. With a `radius`, it is a view of a proof.
#[pyfunction]
#[pyo3(signature = (drawn, *, cells = None, radius = None, on_move = None))]
pub fn link(drawn: Drawn, cells: Option<BigInt>, radius: Option<BigInt>, on_move: Option<BigInt>) -> Outcome<String> {
    let play = match drawn.subject() {
        Subject::Walk(plan) => Play::Walk(plan.rules.clone()),
        subject => Play::Game(subject.game()?.clone()),
    };
    let view = LinkView {
        is_exact: cells.is_some(),
        is_proved: radius.is_some(),
        cells,
        radius,
        on_move,
        ..LinkView::default()
    };
    Ok(Link { play: Some(play), view }.to_string())
}
