//! A game's analysis.

use crate::board::Board;
use crate::errors::Outcome;
use crate::job::Job;
use crate::keywords::{named, parsed};
use crate::requests::{self, Options};
use caracole::analysis::BorderPoint;
use caracole::output::OutputFile;
use caracole::picture::PictureFormat;
use caracole::request;
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, module = "caracole._native")]
pub struct Analysis(caracole::analysis::Analysis);

#[pymethods]
impl Analysis {
    #[new]
    fn new(py: Python, job: &Job, board: &Board, size: Options) -> Outcome<Analysis> {
        let size = requests::size(size)?;
        job.run(py, |budget| request::analyse(&board.subject, &size, true, budget)).map(Analysis)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    /// For each border, its ring, x, y and offset on each ring that it was found on.
    fn border_points(&self) -> Vec<Vec<(u64, i64, i64, f64)>> {
        let row = |point: &BorderPoint| (point.ring, point.cell.x, point.cell.y, point.offset);
        self.0.borders.iter().map(|border| border.points.iter().map(row).collect()).collect()
    }

    fn chart(&self, py: Python) -> Outcome<Vec<u8>> {
        let mut png = Vec::new();
        py.detach(|| self.0.write_chart(PictureFormat::Png, Default::default(), &mut png))?;
        Ok(png)
    }

    fn save(&self, py: Python, path: PathBuf, palette: &Bound<PyAny>) -> Outcome<()> {
        let palette = named("palette", parsed(palette))?;
        let mut file = OutputFile::create(path)?;
        Ok(py.detach(|| self.0.fill(&mut file, palette).and_then(|()| file.commit()))?)
    }
}
