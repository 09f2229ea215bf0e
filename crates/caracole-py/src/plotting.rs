//! The colours that `plot` hands to Matplotlib.

use crate::board::Board;
use crate::errors::{Outcome, refuse};
use crate::job::Job;
use crate::keywords::{named, parsed};
use crate::requests::{self, Options};
use caracole::board::Window;
use caracole::shading::Palette;
use caracole::{BigInt, request};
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
}

#[pyfunction]
#[pyo3(signature = (job, /, board, board_size, **options))]
pub fn shade<'py>(
    py: Python<'py>,
    job: &Job,
    board: &Board,
    board_size: Options,
    options: Option<Bound<PyDict>>,
) -> Outcome<Shaded<'py>> {
    let request = requests::picture(board_size, options)?;
    let plot = job.run_for_numpy(py, |budget| {
        request::with_picture(&board.subject, &request, budget, |picture| picture.plot(MOST_PIXELS))
    })?;
    if [plot.window.low(), plot.window.high()].iter().any(|corner| corner.x.bits().max(corner.y.bits()) > MOST_BITS) {
        refuse!("Matplotlib's coordinates are exact only to about 7e13; picture() and array() go farther");
    }
    Ok(Shaded {
        pixels: plot.pixels.into_pyarray(py).reshape([plot.grid.rows, plot.grid.columns, 4])?,
        covered: edges(&plot.grid.window()),
        asked: edges(&plot.window),
    })
}

/// The colours of a walk's path from start to end, of its start, and of its trap.
#[pyfunction]
pub fn walk_colours(palette: &Bound<PyAny>) -> Outcome<(Vec<String>, String, String)> {
    let palette = Palette::new(named("palette", parsed(palette))?, None);
    let path = (0..=u8::MAX).map(|time| palette.path(f64::from(time) / f64::from(u8::MAX)).to_string());
    Ok((path.collect(), palette.start.to_string(), palette.trap.to_string()))
}
