//! A walk.

use crate::errors::Outcome;
use crate::job::Job;
use caracole::open::Subject;
use caracole::request::WalkReport;
use caracole::rules::{RuleOption, WalkRules};
use caracole::sequence::oeis::Entry;
use caracole::walk::{Visit, WalkPlan};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

#[pyclass(frozen, module = "caracole._native")]
pub struct Walk {
    pub subject: Subject,
}

#[derive(IntoPyObject)]
pub struct WalkEnd {
    trapped: bool,
    moves: u64,
    last: u64,
    highest: u64,
    x: i64,
    y: i64,
}

type Column<'py> = Bound<'py, PyArray1<i64>>;

impl Walk {
    fn plan(&self) -> &WalkPlan {
        self.subject.walk().expect("its subject is a walk")
    }

    /// `WIDTH` numbers for each cell of a path of so many moves.
    fn table<'py, const WIDTH: usize>(
        &self,
        py: Python<'py>,
        job: &Job,
        moves: u64,
        row: impl Fn(Visit) -> [i64; WIDTH] + Sync,
    ) -> Outcome<Column<'py>> {
        let values = job.run_for_numpy(py, |budget| {
            let count = (moves + 1) * WIDTH as u64;
            let _memory = budget.reserve("an array of that many moves", count * size_of::<i64>() as u64)?;
            let mut values = Vec::with_capacity(count as usize);
            self.plan().up_to(moves).each_visit(budget, |visit| {
                values.extend(row(visit));
                Ok(())
            })?;
            Ok(values)
        })?;
        Ok(values.into_pyarray(py))
    }
}

#[pymethods]
impl Walk {
    /// A pickle of version 0.2.0 has the first label beside JSON that may lack it.
    #[new]
    #[pyo3(signature = (json, max_steps, first = None))]
    fn from_json(json: &str, max_steps: u64, first: Option<u8>) -> Outcome<Walk> {
        let rules = WalkRules::from_json(json)?.with_options(first.map(|first| ("first", first.to_string())))?;
        Ok(Walk { subject: Subject::Walk(WalkPlan { rules, most_moves: max_steps }) })
    }

    fn to_json(&self) -> String {
        self.plan().rules.to_json()
    }

    fn max_steps(&self) -> u64 {
        self.plan().most_moves
    }

    fn with_options(&self, options: Vec<(String, String)>) -> Outcome<Walk> {
        Ok(Walk { subject: self.subject.with_options(&options)? })
    }

    fn arguments(&self) -> String {
        self.plan().rules.to_string()
    }

    fn piece(&self) -> String {
        self.plan().rules.piece().to_string()
    }

    fn options(&self) -> Vec<RuleOption> {
        self.plan().rules.options()
    }

    fn oeis(&self) -> Vec<&'static str> {
        Entry::of_walk(&self.plan().rules).into_iter().map(Entry::id).collect()
    }

    fn run(&self, py: Python, job: &Job) -> Outcome<WalkEnd> {
        let WalkReport { trapped, moves, last, highest, x, y, .. } =
            job.run(py, |budget| WalkReport::of(self.plan(), budget))?;
        Ok(WalkEnd { trapped, moves, last, highest, x, y })
    }

    fn labels<'py>(&self, py: Python<'py>, job: &Job, moves: u64) -> Outcome<Column<'py>> {
        self.table(py, job, moves, |visit| [i64::try_from(visit.label).expect("a walk stays below 10^18")])
    }

    /// The x and the y of each cell in turn.
    fn points<'py>(&self, py: Python<'py>, job: &Job, moves: u64) -> Outcome<Column<'py>> {
        self.table(py, job, moves, |visit| [visit.cell.x, visit.cell.y])
    }
}
