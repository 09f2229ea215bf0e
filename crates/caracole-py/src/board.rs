//! The cells of a placement game: live, saved or proved.

use crate::errors::{Outcome, refuse};
use crate::game::Game;
use crate::integer::Integer;
use crate::job::Job;
use crate::keywords::{self, Keywords, named};
use crate::shelf::{self, Shelved};
use caracole::{BigInt, Extent, Result, Source, Subject};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a count takes in Python, as an `int` in a list and then in an array.
const BYTES_PER_COUNT: u64 = 96;

#[pyclass(frozen, module = "caracole._native")]
pub struct Board {
    /// What its source is shelved under.
    pub id: u64,
    pub subject: Subject,
    #[pyo3(get)]
    pub game: Game,
}

#[derive(IntoPyObject)]
pub struct Tally {
    cells: BigInt,
    radius: BigInt,
    counts: Vec<BigInt>,
    /// Those after which it was counted, if its cells are not all final.
    moves: Option<BigInt>,
}

impl Board {
    pub fn of(subject: Subject) -> Result<Board> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let game = Game { game: subject.game()?.clone() };
        Ok(Board { id: NEXT_ID.fetch_add(1, Relaxed), subject, game })
    }

    /// Runs work on a source that is kept for the next call, unless the work fails.
    pub fn read<T: Send>(
        &self,
        py: Python,
        job: &Job,
        work: impl FnOnce(&mut Source) -> Result<T> + Send,
    ) -> Outcome<T> {
        let (kept, watched) = match shelf::take(self.id, job.memory) {
            Some(Shelved { source, watched, .. }) => (Some(source), watched),
            None => (None, job.budget()),
        };
        let (answer, source) = job.watch(py, &watched, None, || {
            let mut source = kept.map_or_else(|| self.subject.source(&watched.budget), Ok)?;
            Ok((work(&mut source)?, source))
        })?;
        shelf::put(Shelved { board: self.id, memory: job.memory, source, watched });
        Ok(answer)
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        shelf::forget(self.id);
    }
}

#[pymethods]
impl Board {
    #[new]
    fn live(game: &Game) -> Outcome<Board> {
        Ok(Board::of(Subject::Game(game.game.clone()))?)
    }

    /// The board of another game. It keeps its cells if that has the same rules.
    fn showing(&self, game: &Game) -> Outcome<Board> {
        Ok(Board::of(self.subject.for_game(&game.game))?)
    }

    pub fn path(&self) -> Option<&Path> {
        if let Subject::Saved(board) = &self.subject { Some(board.path()) } else { None }
    }

    fn proof(&self) -> Option<String> {
        if let Subject::Proof(proof) = &self.subject { Some(proof.to_json()) } else { None }
    }

    /// The cells that a `radius` or `cells` stands for, and whether a saved board lacks some of them.
    #[pyo3(signature = (job, /, **size))]
    fn measure(&self, py: Python, job: &Job, size: Option<Bound<PyDict>>) -> Outcome<(BigInt, bool)> {
        let size = Keywords::new(size).size()?;
        self.read(py, job, |source| {
            let cells = size.cells(source)?;
            let is_short = matches!(source.extent(), Extent::Stored(saved) if cells > saved.into());
            Ok((cells, is_short))
        })
    }

    fn count(&self, py: Python, job: &Job, cells: BigInt) -> Outcome<Tally> {
        self.read(py, job, |source| {
            let counts = source.counts(cells.clone())?;
            let moves = source.game().last_move().map(|_| counts.iter().sum());
            Ok(Tally { radius: source.game().arena().ring_of(&(&cells - 1))?, cells, counts, moves })
        })
    }

    /// The board as it stands after some moves, out to the ring of its farthest piece.
    fn count_after(&self, py: Python, job: &Job, moves: &Bound<PyAny>) -> Outcome<Tally> {
        let moves = named("moves", keywords::count(moves))?;
        self.read(py, job, |source| {
            let (moves, board) = (source.moves_up_to(moves)?, source.game().arena());
            let moment = source.moment(moves.clone())?;
            let cells = moment.cells(board)?;
            let radius = board.ring_of(&(&cells - 1))?;
            Ok(Tally { cells, radius, counts: moment.pieces().to_vec(), moves: Some(moves) })
        })
    }

    /// Each army's pieces in each ring in turn, from `start` to just before `stop`. Cells from `end` on are left out.
    fn ring_counts(
        &self,
        py: Python,
        job: &Job,
        start: &Bound<PyAny>,
        stop: &Bound<PyAny>,
        end: Option<BigInt>,
    ) -> Outcome<Vec<Integer>> {
        let (start, stop) = (named("start", keywords::natural(start))?, named("stop", keywords::natural(stop))?);
        if stop < start {
            refuse!("the rings stop before they start");
        }
        let rings = u64::try_from(&stop - &start).unwrap_or(u64::MAX);
        let bytes_per_ring = self.game.game.armies().len() as u64 * (BYTES_PER_COUNT + stop.bits() / 4);
        let _memory = job.budget().budget.reserve("counting that many rings", rings.saturating_mul(bytes_per_ring))?;
        self.read(py, job, |source| {
            let board = source.game().arena();
            let cut_at = end.filter(|end| rings > 0 && board.ring_start(&stop).is_ok_and(|cells| cells > *end));
            let whole_rings = rings - u64::from(cut_at.is_some());
            let mut counts = source.ring_counts(start, whole_rings)?.concat();
            if let Some(end) = cut_at {
                let inside = source.counts(board.ring_start(&(&stop - 1))?)?;
                counts.extend(source.counts(end)?.into_iter().zip(inside).map(|(through, inside)| through - inside));
            }
            Ok(counts.into_iter().map(Integer::from).collect())
        })
    }
}
