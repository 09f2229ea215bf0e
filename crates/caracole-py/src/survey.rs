//! A survey, whose tasks Python may send to other processes.

use crate::errors::Outcome;
use crate::job::Job;
use crate::keywords::{Keywords, count, pair, parsed, switch, text};
use crate::requests;
use caracole::picture::PictureFormat;
use caracole::request::Outputs;
use caracole::survey::{self, Findings, SurveyRun, Task};
use caracole::{BigInt, Error, number};
use caracole_cli::explorer_url;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::PathBuf;
use std::sync::Mutex;

#[pyclass(frozen, module = "caracole._native")]
pub struct Survey {
    run: SurveyRun,
    /// A sentence on each game that has failed.
    failures: Mutex<Vec<String>>,
}

fn shard(value: &Bound<PyAny>) -> caracole::Result<(u64, u64)> {
    let small = |number: BigInt| number::count(&number.to_string());
    let (shard, shards) = pair(value)?;
    Ok((small(shard)?, small(shards)?))
}

impl Survey {
    fn note(&self, failure: &str) {
        self.failures.lock().expect("nothing panics while holding it").push(failure.into());
    }
}

#[pymethods]
impl Survey {
    #[new]
    #[pyo3(signature = (folder, pieces, rules, /, **options))]
    fn new(
        folder: PathBuf,
        pieces: String,
        rules: Vec<(String, String)>,
        options: Option<Bound<PyDict>>,
    ) -> Outcome<Survey> {
        let keywords = Keywords::new(options);
        let survey = survey::Survey {
            folder,
            pieces,
            rules,
            armies: keywords.get("armies", count)?,
            every_matrix: keywords.get("every_matrix", switch)?.unwrap_or(false),
            radius: keywords.get("radius", count)?,
            sample: keywords.get("sample", count)?,
            seed: keywords.get("seed", count)?,
            prove_cells: keywords.get("prove_cells", count)?,
            shard: keywords.get("shard", shard)?,
            is_confirmed: keywords.get("yes", switch)?.unwrap_or(false),
            colouring: keywords.get("view", parsed)?,
            explorer_url: keywords.get("explorer_url", |url| explorer_url(&text(url)?).map_err(Error::input))?,
        };
        keywords.finish()?;
        Ok(Survey { run: survey.start()?, failures: Mutex::default() })
    }

    fn turns(&self) -> u64 {
        self.run.turns()
    }

    fn task(&self, turn: u64) -> Outcome<Option<Vec<u8>>> {
        Ok(self.run.task(turn)?.as_ref().map(Task::to_bytes))
    }

    fn keep(&self, findings: &[u8]) -> Outcome<()> {
        if let Some(failure) = self.run.keep(Findings::from_bytes(findings)?) {
            self.note(&failure);
        }
        Ok(())
    }

    fn play(&self, py: Python, job: &Job) -> Outcome<()> {
        job.run(py, |budget| self.run.play(budget, |failure| self.note(failure)))
    }

    /// The JSON of each record, and the failures.
    fn publish(&self, py: Python, job: &Job) -> Outcome<(Vec<String>, Vec<String>)> {
        let records = job.run(py, |budget| self.run.publish(budget))?.records;
        let failures = self.failures.lock().expect("nothing panics while holding it").clone();
        Ok((records.iter().map(|record| record.to_json()).collect(), failures))
    }
}

#[pyfunction]
pub fn run_survey_task(py: Python, job: &Job, task: &[u8]) -> Outcome<Vec<u8>> {
    job.run(py, |budget| Ok(Task::from_bytes(task)?.run(budget)?.to_bytes()))
}

#[pyfunction]
#[pyo3(signature = (job, /, folder, path, **options))]
pub fn contact_sheet(
    py: Python,
    job: &Job,
    folder: PathBuf,
    path: PathBuf,
    options: Option<Bound<PyDict>>,
) -> Outcome<()> {
    let sheet = requests::contact_sheet(options)?;
    job.run(py, |budget| {
        let (_, mut file) = Outputs::new(None).create(&path, &PictureFormat::KINDS)?;
        sheet.fill(&folder, &mut file, budget)?;
        file.commit()
    })
}
