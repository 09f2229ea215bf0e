//! The colours that `plot` hands to Matplotlib.

use crate::board::Board;
use crate::errors::{Outcome, refuse};
use crate::job::Job;
use crate::keywords::{Keywords, named};
use crate::style::{self, Aim};
use caracole::{Arena, BigInt, Colouring, Grid, Palette, Point, Result, Subject, Window};
use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A larger window is shaded in blocks of cells.
const MOST_PIXELS: u32 = 2048;
/// Matplotlib takes axes to be empty if their span is under 10^-15 of their coordinates.
const MOST_BITS: u64 = 46;

/// The least and the greatest x, and then y.
type Edges = (BigInt, BigInt, BigInt, BigInt);

fn edges(window: &Window) -> Edges {
    let (low, high) = (window.low().clone(), window.high().clone());
    (low.x, high.x, low.y, high.y)
}

#[derive(IntoPyObject)]
pub struct Shaded<'py> {
    /// RGBA, top row first.
    pixels: Bound<'py, PyArray3<u8>>,
    /// The cells that the pixels cover, which are whole blocks.
    covered: Edges,
    asked: Edges,
    /// On whatever could mislead in it.
    notes: Vec<&'static str>,
}

/// The cells that are aimed at, and how many they are if they are the first.
fn region(aim: &Aim, board: Arena) -> Result<(Window, Option<BigInt>)> {
    let cells = match aim {
        Aim { window: Some(window), .. } => return Ok((window.clone(), None)),
        Aim { centre: Some(centre), radius, .. } => {
            let radius = radius.clone().unwrap_or(board.default_radius().into());
            return Ok((Window::around(centre.clone(), radius), None));
        }
        Aim { radius: Some(radius), .. } => board.ring_start(&(radius + 1))?,
        Aim { cells: Some(cells), .. } if *cells > BigInt::ZERO => cells.clone(),
        _ => refuse!("a plot needs at least one cell"),
    };
    Ok((Window::of_first(board, cells.clone())?, Some(cells)))
}

/// The finest grid that covers a window with about [`MOST_PIXELS`] blocks a side.
fn grid_over(window: &Window) -> Result<Grid> {
    let (low, high) = (window.low(), window.high());
    if [&low.x, &low.y, &high.x, &high.y].iter().any(|coordinate| coordinate.bits() > MOST_BITS) {
        refuse!("Matplotlib's coordinates are exact only to about 7e13; picture() and array() go farther");
    }
    let level = ((window.columns().max(window.rows()) - 1u8) / MOST_PIXELS).bits() as u32;
    let blocks =
        |low: &BigInt, high: &BigInt| usize::try_from((high >> level) - (low >> level) + 1u8).expect("they are few");
    let origin = Point::new(&low.x >> level, &low.y >> level);
    Ok(Grid { origin, level, columns: blocks(&low.x, &high.x), rows: blocks(&low.y, &high.y) })
}

#[pyfunction]
#[pyo3(signature = (job, /, board, **options))]
pub fn shade<'py>(py: Python<'py>, job: &Job, board: &Board, options: Option<Bound<PyDict>>) -> Outcome<Shaded<'py>> {
    let (game, keywords) = (&board.game.game, Keywords::new(options));
    let aim = Aim::read(&keywords)?;
    let colouring = keywords.get("view", style::colouring)?.unwrap_or_default();
    let palette = Palette::new(keywords.get("palette", style::palette)?.unwrap_or_default(), Some(game));
    keywords.finish()?;
    if aim.moves.as_ref().is_some_and(|moves| moves.start() != moves.end()) {
        refuse!("a plot is of one move, not of a range");
    }
    let (window, cells) = region(&aim, game.arena())?;
    let grid = grid_over(&window)?;
    let needed = cells.clone().unwrap_or(window.cells_needed(game.arena()).unwrap_or(u64::MAX).into());
    let is_beyond_file = matches!(&board.subject, Subject::Saved(saved) if needed > saved.cells().into());
    let pixels = job.run_for_numpy(py, |budget| {
        let mut source = board.subject.source(budget)?;
        let moment = aim.moves.map(|moves| source.moment(moves.end().clone())).transpose()?;
        let patch = match (colouring, cells) {
            (Colouring::Shares, Some(cells)) => source.patch_of_first(cells, &grid, moment.as_ref())?,
            (Colouring::Shares, None) => source.patch(&grid, moment.as_ref())?,
            (_, cells) => source.grain_patch(cells.as_ref(), &grid, moment.as_ref())?,
        };
        let is_plainer = colouring == Colouring::Auto && !palette.grain_shows_more(&patch);
        Ok(palette.shade(&if is_plainer { patch.without_grain() } else { patch }).into_flattened())
    })?;
    let pixels = pixels.into_pyarray(py).reshape([grid.rows, grid.columns, 4])?;
    let notes = [is_beyond_file.then_some("The plot is blank beyond the cells that are saved.")];
    Ok(Shaded {
        pixels,
        covered: edges(&grid.window()),
        asked: edges(&window),
        notes: notes.into_iter().flatten().collect(),
    })
}

/// The colours of a walk's path from start to end, of its start, and of its trap.
#[pyfunction]
pub fn walk_colours(palette: &Bound<PyAny>) -> Outcome<(Vec<String>, String, String)> {
    let palette = Palette::new(named("palette", style::palette(palette))?, None);
    let path = (0..=u8::MAX).map(|time| palette.path(f64::from(time) / f64::from(u8::MAX)).to_string());
    Ok((path.collect(), palette.start.to_string(), palette.trap.to_string()))
}
