//! Integer sequences, from games, walks, sweeps and the OEIS.

use crate::board::Board;
use crate::errors::{Outcome, refuse};
use crate::integer::Integer;
use crate::job::{Job, cores};
use crate::keywords::{self, Keywords, count, natural, text};
use crate::walk::Walk;
use caracole::oeis::{Effort, Entry};
use caracole::{BigInt, Budget, Cell, Ending, Error, Extent, Result, Selection, Sweep, Transform, View, WalkView};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// What a term takes here and then in a Python list, apart from its digits.
const BYTES_PER_TERM: u64 = 112;
const USUAL_COUNT: u64 = 50;

type Emit<'a> = &'a mut dyn FnMut(BigInt) -> Result<()>;

/// Terms, and the index of the first.
type Indexed = (Py<PyList>, BigInt);

/// Lists the terms of a sequence whose first has the index `offset`. If that stops early, the exception has those that
/// were found, as its `terms`.
fn collect(
    py: Python,
    job: &Job,
    selection: &Selection,
    offset: u8,
    advice: &str,
    list: impl FnOnce(&Budget, Emit) -> Result<Ending> + Send,
) -> Outcome<Indexed> {
    let mut terms = Vec::new();
    let outcome = job.run(py, |budget| {
        let bytes = selection.count.saturating_mul(BYTES_PER_TERM + selection.skip.bits() / 2);
        let _memory = budget.reserve("a list of that many terms", bytes)?;
        let listed = list(budget, &mut |term| {
            terms.push(Integer::from(term));
            budget.check()
        });
        listed.map_err(|error| match error {
            Error::OutOfReach(_) => error.reworded(|text| format!("{text}{advice}")),
            _ => error,
        })
    });
    let terms = PyList::new(py, terms)?;
    // A Ctrl-C that came meanwhile would otherwise be raised just after the terms are returned, and lose them.
    match py.check_signals().and(outcome.map_err(PyErr::from)) {
        Ok(_) => Ok((terms.unbind(), selection.first_index(offset))),
        Err(error) => Ok(error.value(py).setattr("terms", terms).and(Err(error))?),
    }
}

fn step(value: &Bound<PyAny>) -> Result<Cell> {
    match keywords::pair(value).map(|(x, y)| (i32::try_from(x), i32::try_from(y)))? {
        (Ok(x), Ok(y)) => Ok(Cell::new(x.into(), y.into())),
        _ => refuse!("a step may be at most 2 billion cells"),
    }
}

/// Reads `count`, `skip`, `along` and `then`.
fn selection(keywords: &Keywords) -> Outcome<Selection> {
    let mut selection = Selection::first(keywords.get("count", count)?.unwrap_or(USUAL_COUNT));
    selection.skip = keywords.get("skip", natural)?.unwrap_or_default();
    selection.along = keywords.get("along", step)?;
    selection.then = keywords.get("then", |steps| Transform::list(&text(steps)?))?.unwrap_or_default();
    Ok(selection)
}

const MORE_STEPS: &str = "; max_steps raises the limit";

#[pyfunction]
#[pyo3(signature = (job, /, board, view, **options))]
pub fn board_terms(
    py: Python,
    job: &Job,
    board: &Board,
    view: &str,
    options: Option<Bound<PyDict>>,
) -> Outcome<Indexed> {
    let (view, keywords) = (View::of_game(view, &board.game.game)?, Keywords::new(options));
    let (mut selection, max_cells) = (selection(&keywords)?, keywords.get("max_cells", count)?);
    selection.last_move = keywords.get("last_move", natural)?;
    let advice = match board.path() {
        Some(_) => ", just past the end of the saved board",
        None => " before finding every term; max_cells raises it",
    };
    collect(py, job, &selection, view.offset(&board.game.game), advice, |budget, emit| {
        let (mut source, mut selection) = (board.subject.source(budget)?, selection.clone());
        selection.effort = max_cells.unwrap_or(source.usual_effort());
        if source.extent() == Extent::Live {
            source = source.with_limit(selection.effort);
        }
        source.each_term(view, &selection, emit)
    })
}

#[pyfunction]
#[pyo3(signature = (job, /, walk, view, **options))]
pub fn walk_terms(py: Python, job: &Job, walk: &Walk, view: &str, options: Option<Bound<PyDict>>) -> Outcome<Indexed> {
    let (view, mut selection) = (view.parse::<WalkView>()?, selection(&Keywords::new(options))?);
    selection.effort = walk.max_steps;
    collect(py, job, &selection, view.offset(&walk.rules), MORE_STEPS, |budget, emit| {
        walk.rules.each_term(view, &selection, budget, emit)
    })
}

#[pyfunction]
#[pyo3(signature = (job, /, piece, rules, view, **options))]
pub fn sweep(
    py: Python,
    job: &Job,
    piece: &str,
    rules: Vec<(String, String)>,
    view: &str,
    options: Option<Bound<PyDict>>,
) -> Outcome<Indexed> {
    if !rules.iter().map(|rule| &*rule.1).chain([piece]).any(Sweep::is_in) {
        refuse!("a sweep has {{n}} in its piece or in a rule, for the term's number");
    }
    let keywords = Keywords::new(options);
    let (view, mut sweep, mut selection) = (view.parse()?, Sweep::new(piece, rules)?, selection(&keywords)?);
    selection.effort = keywords.get("max_steps", count)?.unwrap_or(sweep.usual_effort());
    let small = |term: BigInt| i64::try_from(term).map_err(|_| Error::Input("it must fit 64 bits".into()));
    (sweep.never, sweep.threads) = (keywords.get("never", |term| small(keywords::integer(term)?))?, cores());
    collect(py, job, &selection, 1, MORE_STEPS, |budget, emit| sweep.each_term(view, &selection, budget, emit))
}

#[pyfunction]
#[pyo3(signature = (job, /, name, **options))]
pub fn oeis(py: Python, job: &Job, name: &str, options: Option<Bound<PyDict>>) -> Outcome<Indexed> {
    let (entry, keywords) = (Entry::find(name)?, Keywords::new(options));
    let count = keywords.get("count", count)?.or(entry.quick_terms()).unwrap_or(USUAL_COUNT);
    let mut effort = Effort::default();
    effort.moves_per_walk = keywords.get("max_steps", keywords::count)?.unwrap_or(u64::MAX);
    effort.threads = cores();
    let offset = u8::try_from(entry.offset()).expect("an entry starts near 0");
    collect(py, job, &Selection::first(count), offset, MORE_STEPS, |budget, emit| {
        entry.each_term(count, effort, budget, emit)
    })
}

/// Each one's number, offset and command.
#[pyfunction]
pub fn oeis_entries() -> Vec<(&'static str, u64, String)> {
    Entry::all().iter().map(|entry| (entry.id(), entry.offset(), entry.command())).collect()
}
