//! Films, of a board or a walk.

use crate::drawing::Drawn;
use crate::errors::{Outcome, refuse};
use crate::job::Job;
use crate::keywords::{self, Keywords, count, text};
use crate::style::{Aim, style};
use caracole::{BigInt, BoardSize, Error, Film, FilmFormat, Point, Style};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::PathBuf;

/// What a film is asked to show.
struct Script {
    size: Option<BoardSize>,
    camera: Aim,
    style: Style,
    zoom: Option<(BigInt, BigInt)>,
    start_centre: Option<Point>,
    opening: Option<u64>,
    seconds: Option<u16>,
    rate: Option<f64>,
}

impl Script {
    fn read(options: Option<Bound<PyDict>>) -> Outcome<Script> {
        let keywords = Keywords::new(options);
        let (mut camera, zoom) = (Aim::read(&keywords)?, keywords.get("zoom", keywords::pair)?);
        // As in `caracole animate`, a radius is the board's size unless the camera stands still.
        let stands_still = zoom.is_none() && (camera.centre.is_some() || camera.moves.is_some());
        let radius = camera.radius.take_if(|_| !stands_still).map(BoardSize::Radius);
        let script = Script {
            size: camera.cells.take().map(BoardSize::Cells).or(radius),
            camera,
            style: style(&keywords)?,
            zoom,
            start_centre: keywords.get("start_center", keywords::point)?,
            opening: keywords.get("opening", count)?,
            seconds: keywords.get("seconds", count)?.map(|seconds| u16::try_from(seconds).unwrap_or(u16::MAX)),
            rate: keywords.get("fps", |rate| text(rate)?.parse().map_err(|_| Error::Input("it is a number".into())))?,
        };
        keywords.finish().map(|()| script)
    }

    fn applied_to(self, film: Film) -> Film {
        let film = self.camera.moves.into_iter().fold(film.style(self.style), Film::moves);
        let film = self.camera.centre.into_iter().fold(film, Film::centre);
        let film = self.camera.radius.into_iter().fold(film, Film::radius);
        let film = self.camera.window.into_iter().fold(film, Film::window);
        let film = self.zoom.into_iter().fold(film, |film, (from, to)| film.zoom(from, to));
        let film = self.start_centre.into_iter().fold(film, Film::start_centre);
        let film = self.opening.into_iter().fold(film, Film::opening);
        let film = self.seconds.into_iter().fold(film, Film::seconds);
        self.rate.into_iter().fold(film, Film::frames_per_second)
    }
}

/// Fails if a keyword cannot be read, so that the mistake is reported where it is made.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn check_film(options: Option<Bound<PyDict>>) -> Outcome<()> {
    Script::read(options).map(drop)
}

/// Writes a film to a file. Without one it returns a GIF.
#[pyfunction]
#[pyo3(signature = (job, /, drawn, path, **options))]
pub fn film(
    py: Python,
    job: &Job,
    drawn: Drawn,
    path: Option<PathBuf>,
    options: Option<Bound<PyDict>>,
) -> Outcome<Vec<u8>> {
    let script = Script::read(options)?;
    job.run(py, |budget| {
        let mut source;
        let film = match (&drawn, &script.size) {
            (Drawn::Walk(_), Some(_)) => refuse!("a walk sets its own region; use move to film less, or center to aim"),
            (Drawn::Walk(walk), None) => Film::of_walk(&walk.get().rules, walk.get().max_steps, budget),
            (Drawn::Board(board), size) => {
                source = board.get().subject.source(budget)?;
                match size.as_ref().map(|size| size.cells(&mut source)).transpose()? {
                    Some(cells) => Film::of(&mut source, cells),
                    None => Film::over(&mut source),
                }
            }
        };
        let (mut film, mut gif) = (script.applied_to(film), Vec::new());
        match &path {
            Some(path) => drawn.write(path, |file| film.write(FilmFormat::of(path)?, file))?,
            None => film.write(FilmFormat::Gif, &mut gif)?,
        }
        Ok(gif)
    })
}
