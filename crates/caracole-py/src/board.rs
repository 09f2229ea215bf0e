//! The cells of a placement game: live, saved or proved.

use crate::errors::{Outcome, refuse};
use crate::game::Game;
use crate::integer::Integer;
use crate::job::Job;
use crate::keywords::{self, named};
use crate::requests::{self, Options};
use crate::source_cache::{self, CachedSource};
use caracole::open::Subject;
use caracole::request::{CellReport, Export, PieceReport, WhichCell};
use caracole::source::Source;
use caracole::{BigInt, Result};
use pyo3::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a count takes in Python, as an `int` in a list and then in an array.
const BYTES_PER_COUNT: u64 = 96;

#[pyclass(frozen, module = "caracole._native")]
pub struct Board {
    /// What its source is cached under.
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

/// Its label, x, y, army and move.
type Piece = (BigInt, BigInt, BigInt, usize, Option<BigInt>);

fn piece(PieceReport { label, x, y, army, on_move, .. }: PieceReport) -> Piece {
    (label, x, y, army, on_move)
}

#[derive(IntoPyObject)]
pub struct History {
    cell: Piece,
    kept_out: Vec<(usize, Piece)>,
    sentences: Vec<String>,
}

impl Board {
    pub fn of(subject: Subject) -> Result<Board> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let game = Game { game: subject.game()?.clone() };
        Ok(Board { id: NEXT_ID.fetch_add(1, Relaxed), subject, game })
    }

    /// Runs work on a source that is kept for the next call, unless the work fails.
    fn read<T: Send>(&self, py: Python, job: &Job, work: impl FnOnce(&mut Source) -> Result<T> + Send) -> Outcome<T> {
        let (kept, watched) = match source_cache::take(self.id, job.memory) {
            Some(CachedSource { source, watched, .. }) => (Some(source), watched),
            None => (None, job.budget()),
        };
        let (answer, source) = job.watch(py, &watched, None, || {
            let mut source = kept.map_or_else(|| self.subject.source(&watched.budget), Ok)?;
            Ok((work(&mut source)?, source))
        })?;
        source_cache::put(CachedSource { board: self.id, memory: job.memory, source, watched });
        Ok(answer)
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        source_cache::forget(self.id);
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

    fn is_proof(&self) -> bool {
        matches!(self.subject, Subject::Proof(_))
    }

    fn is_live(&self) -> bool {
        matches!(self.subject, Subject::Game(_))
    }

    /// The text of its proof, once the checker has accepted that.
    fn proof(&self, py: Python, job: &Job) -> Outcome<String> {
        let Subject::Proof(proof) = &self.subject else { refuse!("this board has no proof") };
        job.run(py, |budget| Ok(proof.checked(budget)?.to_json()))
    }

    /// Counts it, and writes it to a file if one is given. With the counts comes where its cells now are.
    fn place(
        &self,
        py: Python,
        job: &Job,
        size: Options,
        path: Option<PathBuf>,
        force: bool,
    ) -> Outcome<(Board, Tally)> {
        let picture = requests::picture(size, None)?;
        let export =
            Export { paths: path.into_iter().collect(), picture, force, input: self.path().map(PathBuf::from) };
        source_cache::forget(self.id);
        let (subject, tally) = job.run(py, |budget| export.place(&self.subject, budget, &mut |_| {}))?;
        let subject = match subject {
            Subject::Proof(proof) if !proof.gives_cells() => Subject::Game(proof.game().clone()),
            other => other,
        };
        let counts = tally.armies.into_iter().map(|army| army.count).collect();
        Ok((Board::of(subject)?, Tally { cells: tally.cells, radius: tally.radius, counts, moves: tally.moves }))
    }

    /// With `last_move`, it knows of no later piece.
    fn cell(&self, py: Python, job: &Job, label: &Bound<PyAny>, last_move: Option<BigInt>) -> Outcome<History> {
        let which = WhichCell::Label(named("label", keywords::natural(label))?);
        let report = self.read(py, job, |source| CellReport::of(source, &which, last_move.as_ref()))?;
        let kept_out = report.kept_out.into_iter().map(|reason| (reason.army, piece(reason.by))).collect();
        Ok(History { cell: piece(report.cell), kept_out, sentences: report.sentences })
    }

    fn verify(&self, py: Python, job: &Job) -> Outcome<()> {
        let Subject::Saved(saved) = &self.subject else {
            refuse!("only a board that was opened from a file is verified")
        };
        source_cache::forget(self.id);
        job.run(py, |budget| saved.clone().verify(budget).map(drop))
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
            let board = source.game().board();
            let cut_at = end.filter(|end| rings > 0 && board.big_ring_start(&stop).is_ok_and(|cells| cells > *end));
            let whole_rings = rings - u64::from(cut_at.is_some());
            let mut counts = source.ring_counts(start, whole_rings)?.concat();
            if let Some(end) = cut_at {
                let inside = source.counts(board.big_ring_start(&(&stop - 1))?)?;
                counts.extend(source.counts(end)?.into_iter().zip(inside).map(|(through, inside)| through - inside));
            }
            Ok(counts.into_iter().map(Integer::from).collect())
        })
    }
}
