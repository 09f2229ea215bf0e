//! A walk.

use crate::errors::Outcome;
use crate::job::Job;
use crate::keywords::{self, named};
use caracole::oeis::Entry;
use caracole::{Cell, RuleOption, WalkRules};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

/// Its rules, and how far to take it.
#[pyclass(frozen, module = "caracole._native")]
pub struct Walk {
    pub rules: WalkRules,
    pub max_steps: u64,
}

#[derive(IntoPyObject)]
pub struct Ending {
    trapped: bool,
    moves: u64,
    last: u64,
    highest: u64,
    x: i64,
    y: i64,
}

type Column<'py> = Bound<'py, PyArray1<i64>>;

impl Walk {
    pub fn usual(rules: WalkRules) -> Walk {
        Walk { max_steps: rules.usual_effort(), rules }
    }

    /// `WIDTH` numbers for each square, from its label and its cell.
    fn table<'py, const WIDTH: usize>(
        &self,
        py: Python<'py>,
        job: &Job,
        moves: u64,
        row: impl Fn(u64, Cell) -> [i64; WIDTH] + Sync,
    ) -> Outcome<Column<'py>> {
        let values = job.run_for_numpy(py, |budget| {
            let count = (moves + 1) * WIDTH as u64;
            let _memory = budget.reserve("an array of that many moves", count * size_of::<i64>() as u64)?;
            let (mut walk, mut values) = (caracole::Walk::new(&self.rules)?, Vec::with_capacity(count as usize));
            values.extend(row(walk.label(), walk.cell()));
            walk.advance_within(moves, budget, |step| values.extend(row(step.label, step.cell)))?;
            Ok(values)
        })?;
        Ok(values.into_pyarray(py))
    }
}

#[pymethods]
impl Walk {
    #[new]
    fn from_json(json: &str, max_steps: u64, first: u8) -> Outcome<Walk> {
        // The JSON in a pickle of version 0.2.0 may lack its first label.
        Ok(Walk { rules: WalkRules::from_json(json)?.with_options([("first", first.to_string())])?, max_steps })
    }

    fn __getnewargs__(&self) -> (String, u64, u8) {
        (self.rules.to_json(), self.max_steps, self.first())
    }

    #[getter]
    fn first(&self) -> u8 {
        self.rules.first_label()
    }

    fn with_options(&self, options: Vec<(String, String)>, max_steps: Option<Bound<PyAny>>) -> Outcome<Walk> {
        let max_steps = named("max_steps", max_steps.as_ref().map(keywords::count).transpose())?;
        let rules = self.rules.clone().with_options(options)?;
        Ok(Walk { max_steps: max_steps.unwrap_or(rules.usual_effort()), rules })
    }

    fn arguments(&self) -> String {
        self.rules.to_string()
    }

    fn piece(&self) -> String {
        self.rules.piece.to_string()
    }

    fn options(&self) -> Vec<RuleOption> {
        self.rules.options()
    }

    fn format_version(&self) -> u32 {
        self.rules.format_version()
    }

    fn oeis(&self) -> Vec<&'static str> {
        Entry::of_walk(&self.rules).into_iter().map(Entry::id).collect()
    }

    fn run(&self, py: Python, job: &Job) -> Outcome<Ending> {
        job.run(py, |budget| {
            let mut walk = caracole::Walk::new(&self.rules)?;
            walk.skip_within(self.max_steps, budget)?;
            let (last, highest, Cell { x, y }) =
                (self.rules.shown(walk.label()), self.rules.shown(walk.highest()), walk.cell());
            Ok(Ending { trapped: walk.is_trapped(), moves: walk.moves(), last, highest, x, y })
        })
    }

    fn labels<'py>(&self, py: Python<'py>, job: &Job, moves: u64) -> Outcome<Column<'py>> {
        self.table(py, job, moves, |label, _| {
            [i64::try_from(self.rules.shown(label)).expect("a walk stays below 10^18")]
        })
    }

    /// The x and the y of each square in turn.
    fn points<'py>(&self, py: Python<'py>, job: &Job, moves: u64) -> Outcome<Column<'py>> {
        self.table(py, job, moves, |_, cell| [cell.x, cell.y])
    }
}
