//! A game's analysis.

use crate::board::Board;
use crate::errors::Outcome;
use crate::files::write_whole;
use crate::job::Job;
use crate::keywords::{Keywords, named};
use crate::style;
use caracole::{BorderPoint, OutputFile, PictureFormat, Subject};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::io::Write;
use std::path::PathBuf;

#[pyclass(frozen, module = "caracole._native")]
pub struct Analysis(caracole::Analysis);

#[pymethods]
impl Analysis {
    /// It takes `radius` or `cells`.
    #[new]
    #[pyo3(signature = (job, /, board, **size))]
    fn new(py: Python, job: &Job, board: &Board, size: Option<Bound<PyDict>>) -> Outcome<Analysis> {
        let size = Keywords::new(size).size()?;
        job.run(py, |budget| {
            let cells = size.cells_to_analyse(&mut board.subject.source(budget)?)?;
            let analysis = caracole::Analysis::of(&board.game.game, cells, budget)?;
            Ok(Analysis(match &board.subject {
                Subject::Proof(proof) => analysis.with_proven_shares(&proof.theorem(budget)?.shares),
                _ => analysis,
            }))
        })
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The lines on the rim's regions, and those on the borders.
    fn lines(&self) -> (Vec<String>, Vec<String>) {
        (self.0.region_lines(), self.0.border_lines())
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
        let palette = named("palette", style::palette(palette))?;
        let kind = OutputFile::kind(&path, &["png", "svg", "csv", "json"])?;
        let write = |file: &mut OutputFile| match kind {
            "csv" => self.0.write_csv(file),
            "json" => Ok(writeln!(file, "{}", self.0.to_json())?),
            _ => self.0.write_chart(PictureFormat::of(&path)?, palette, file),
        };
        Ok(py.detach(|| write_whole(&path, write))?)
    }
}
