//! Integer sequences, from games, walks, sweeps, colourings and the OEIS.

use crate::drawing::Drawn;
use crate::errors::Outcome;
use crate::integer::Integer;
use crate::job::Job;
use crate::keywords::{self, named};
use crate::requests::{self};
use caracole::BigInt;
use caracole::request::Listing;
use caracole::sequence::oeis::Entry;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::types::PyList;

/// What a term takes here and then in a Python list, apart from its digits.
const BYTES_PER_TERM: u64 = 112;

/// Terms, the index of the first, and the entries of the OEIS that they are from.
type Indexed = (Py<PyList>, BigInt, Vec<&'static str>);

/// If the listing stops early, the exception has the terms that were found, as its `terms`.
fn collect(py: Python, job: &Job, listing: Listing) -> Outcome<Indexed> {
    let mut terms = Vec::new();
    let outcome = job.run(py, |budget| {
        let bytes = listing.count().saturating_mul(BYTES_PER_TERM + listing.first_index.bits() / 2);
        let _memory = budget.reserve("a list of that many terms", bytes)?;
        listing.run(budget, &mut |batch| {
            terms.extend(batch.iter().map(Integer::from));
            Ok(())
        })
    });
    let terms = PyList::new(py, terms)?;
    let entries = listing.oeis().into_iter().map(Entry::id).collect();
    // A Ctrl-C that came meanwhile would otherwise be raised just after the terms are returned, and lose them.
    match py.check_signals().and(outcome.map_err(PyErr::from)) {
        Ok(_) => Ok((terms.unbind(), listing.first_index, entries)),
        Err(error) => Ok(error.value(py).setattr("terms", terms).and(Err(error))?),
    }
}

#[pyfunction]
#[pyo3(signature = (job, /, drawn, **options))]
pub fn terms(py: Python, job: &Job, drawn: Drawn, options: Option<Bound<PyDict>>) -> Outcome<Indexed> {
    collect(py, job, requests::terms(options)?.of(drawn.subject())?)
}

#[pyfunction]
#[pyo3(signature = (job, /, piece, rules, **options))]
pub fn sweep(
    py: Python,
    job: &Job,
    piece: &str,
    rules: Vec<(String, String)>,
    options: Option<Bound<PyDict>>,
) -> Outcome<Indexed> {
    collect(py, job, requests::terms(options)?.of_sweep(piece, &rules)?)
}

#[pyfunction]
#[pyo3(signature = (job, /, piece, rules, **options))]
pub fn mex(
    py: Python,
    job: &Job,
    piece: &str,
    rules: Vec<(String, String)>,
    options: Option<Bound<PyDict>>,
) -> Outcome<Indexed> {
    collect(py, job, requests::terms(options)?.of_mex(piece, &rules)?)
}

#[pyfunction]
#[pyo3(signature = (job, /, name, max_steps, **options))]
pub fn oeis(
    py: Python,
    job: &Job,
    name: &str,
    max_steps: Option<Bound<PyAny>>,
    options: Option<Bound<PyDict>>,
) -> Outcome<Indexed> {
    let max_steps = named("max_steps", max_steps.as_ref().map(keywords::count).transpose())?;
    collect(py, job, requests::terms(options)?.of_entry(Entry::find(name)?, max_steps))
}

/// Each one's number, offset, command and description.
#[pyfunction]
pub fn oeis_entries() -> Vec<(&'static str, u64, String, &'static str)> {
    Entry::all().iter().map(|entry| (entry.id(), entry.offset(), entry.command(), entry.description())).collect()
}
