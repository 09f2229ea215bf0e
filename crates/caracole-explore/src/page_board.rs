//! The board that a page shows: the first cells of one that grows in memory or by leaps, or all of a proved one.

use crate::far_board::FarBoard;
use crate::wording;
use caracole::board::{Cell, Point, Window};
use caracole::budget::Progress;
use caracole::error::ErrorKind;
use caracole::measure::{Grid, Measure, Patch};
use caracole::proof::{Proof, Theorem};
use caracole::source::{Cutoff, MemoryBoard, Moment, Source};
use caracole::text::grouped;
use caracole::{BigInt, Budget, Error, Game, Result};

/// So many cells are kept in memory even if the game leaps, so that the first look at its centre is quick.
const NEAR_CELLS: u64 = 10_000_000;
/// No block's grain depends on one that is farther away than this.
const GRAIN_BORDER: usize = 10;

/// Cells that are known before the page asks.
#[non_exhaustive]
pub enum Known {
    /// The first cells, from which the board can grow.
    Board(Box<MemoryBoard>),
    /// All of them.
    Proof(Proof),
}

enum Cells {
    Played(Box<Played>),
    Proved(Box<Proved>),
}

struct Played {
    near: MemoryBoard,
    far: FarBoard,
}

struct Proved {
    proof: Proof,
    source: Source,
    theorem: Theorem,
}

pub struct PageBoard {
    /// It has the names and colours of the moment, which those of the cells may lack.
    game: Game,
    cells: Cells,
    /// The cells that are counted, and that the timeline covers. More may be held, so that going back costs nothing.
    size: BigInt,
    /// Why no more can be kept in memory.
    full: Option<String>,
    budget: Budget,
}

impl PageBoard {
    pub fn new(game: &Game, known: Option<Known>, budget: &Budget) -> Result<PageBoard> {
        let cells = match known {
            Some(Known::Board(board)) => Cells::played(*board, game, budget),
            Some(Known::Proof(proof)) => Cells::proved(proof, budget)?,
            None => Cells::played(MemoryBoard::new(game, budget), game, budget),
        };
        Ok(PageBoard { game: game.clone(), cells, size: BigInt::ZERO, full: None, budget: budget.clone() })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Takes the names and colours of a game, and says whether it could: the rules have to be the same.
    pub fn restyle(&mut self, game: &Game) -> bool {
        let same = self.game.rules() == game.rules();
        if same {
            self.game = game.clone();
        }
        same
    }

    pub fn size(&self) -> &BigInt {
        &self.size
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.cells, Cells::Proved(_))
    }

    /// The cells that it shows, unless it has no end.
    pub fn edge(&self) -> Option<BigInt> {
        matches!(&self.cells, Cells::Played(played) if !played.far.source.is_endless()).then(|| self.size.clone())
    }

    /// The part of a view that lies within the rings that it shows, if any does.
    pub fn played_part(&self, view: &Window) -> Result<Option<Window>> {
        let Some(cells) = self.edge() else { return Ok(Some(view.clone())) };
        let played = Window::of_first(self.game.board(), cells)?;
        let corner = |of: fn(&Window) -> &Point, pick: fn(BigInt, BigInt) -> BigInt| {
            let (one, other) = (of(view).clone(), of(&played).clone());
            Point::new(pick(one.x, other.x), pick(one.y, other.y))
        };
        let low = corner(Window::low, BigInt::max);
        let high = corner(Window::high, BigInt::min);
        Ok((low.x <= high.x && low.y <= high.y).then(|| Window::between(low, high)))
    }

    /// Whether it has grown by leaps.
    pub fn has_leapt(&self) -> bool {
        matches!(&self.cells, Cells::Played(played) if played.far.cells > BigInt::ZERO)
    }

    pub fn source(&mut self) -> &mut Source {
        let edge = self.edge();
        match &mut self.cells {
            Cells::Played(played) => match edge.is_some_and(|edge| edge <= played.near.cells().into()) {
                true => played.near.source(),
                false => &mut played.far.source,
            },
            Cells::Proved(proved) => &mut proved.source,
        }
    }

    /// For what shows names or labels. A saved board or a proof may have other names, or another first label.
    pub fn source_as_shown(&mut self) -> Result<&mut Source> {
        let game = self.game.clone();
        self.source().show_as(&game)?;
        Ok(self.source())
    }

    /// Readies some tiles that are about to be read.
    pub fn expect(&mut self, tiles: &[Grid]) -> Result<()> {
        let edge = self.edge();
        let far_tiles: Vec<Grid> = tiles.iter().filter(|tile| !self.is_in_memory(tile)).cloned().collect();
        match &mut self.cells {
            Cells::Played(played) => played.far.expect(&far_tiles, edge.as_ref()),
            Cells::Proved(_) => Ok(()),
        }
    }

    /// Whether all that it shows of a grid is, with the border that its grain needs.
    fn is_in_memory(&self, grid: &Grid) -> bool {
        let Cells::Played(played) = &self.cells else { return false };
        let needed = with_grain_border(grid).window().cells_needed(self.game.board()).map(BigInt::from);
        needed.into_iter().chain(self.edge()).any(|cells| cells <= played.near.cells().into())
    }

    pub fn patch(&mut self, grid: &Grid, moment: Option<&Moment>, measure: Measure) -> Result<Patch> {
        let cells = self.edge();
        let cutoff = Cutoff { cells: cells.as_ref(), moment };
        match (self.is_in_memory(grid), &mut self.cells) {
            (true, Cells::Played(played)) => played.near.source().patch(grid, cutoff, measure),
            _ => self.source().patch(grid, cutoff, measure),
        }
    }

    /// Plays or leaps towards a size for some steps. It returns why that size is out of reach, if it is.
    pub fn resize(&mut self, cells: &BigInt, steps: u64) -> Result<Option<String>> {
        let Cells::Played(played) = &mut self.cells else {
            self.size = cells.clone();
            return Ok(None);
        };
        let Played { near, far } = &mut **played;
        let mut obstacle = None;
        let mut near_cells = u64::try_from(cells).unwrap_or(u64::MAX);
        if near_cells > near.cells() {
            match far.grow(cells, steps) {
                Ok(false) => {}
                Ok(true) => near_cells = near_cells.min(NEAR_CELLS),
                Err(error) => {
                    obstacle = Some(why_full(error, &self.budget)?);
                    near_cells = NEAR_CELLS;
                }
            }
        }
        if self.full.is_none() && steps > 0 {
            self.full =
                near.grow_in_steps(near_cells, steps).err().map(|error| why_full(error, &self.budget)).transpose()?;
        }
        self.size = cells.clone().min(far.cells.clone().max(near.cells().into()));
        let is_full = *cells == near_cells.into() && self.size < *cells;
        Ok(obstacle.or(self.full.clone().filter(|_| is_full)))
    }

    /// How far the playing has got towards a size.
    pub fn progress(&self, cells: &BigInt) -> Option<Progress> {
        let Cells::Played(played) = &self.cells else { return None };
        let by_leaps = played.far.progress.filter(|progress| BigInt::from(progress.total) == *cells);
        by_leaps.or_else(|| played.near.progress(cells.try_into().ok()?).filter(|_| played.far.cells < *cells))
    }

    pub fn take_proof(&mut self, proof: Proof) -> Result<()> {
        self.cells = Cells::proved(proof, &self.budget)?;
        Ok(())
    }

    pub fn proof(&self) -> Result<Option<Proof>> {
        if let Cells::Proved(proved) = &self.cells { proved.proof.for_game(&self.game).map(Some) } else { Ok(None) }
    }

    pub fn theorem(&self) -> Option<Theorem> {
        let Cells::Proved(proved) = &self.cells else { return None };
        let mut theorem = proved.theorem.clone();
        theorem.game = self.game.clone();
        Some(theorem)
    }
}

/// Words for an error that only stops a board from growing.
fn why_full(error: Error, budget: &Budget) -> Result<String> {
    match error.kind() {
        ErrorKind::OutOfMemory { .. } | ErrorKind::TooLarge { .. } => {
            Ok(format!("This board has used its {} MB of memory, so it stops growing.", grouped(budget.memory() >> 20)))
        }
        ErrorKind::Failed | ErrorKind::Input => Ok(format!("This board stops growing: {}.", wording::message(&error))),
        _ => Err(error),
    }
}

/// The blocks that a grid's grain depends on.
pub fn with_grain_border(grid: &Grid) -> Grid {
    let origin = grid.origin.offset(Cell::new(-1, -1) * GRAIN_BORDER as i64);
    Grid { origin, level: grid.level, columns: grid.columns + 2 * GRAIN_BORDER, rows: grid.rows + 2 * GRAIN_BORDER }
}

impl Cells {
    fn played(near: MemoryBoard, game: &Game, budget: &Budget) -> Cells {
        Cells::Played(Box::new(Played { near, far: FarBoard::new(game, budget) }))
    }

    fn proved(proof: Proof, budget: &Budget) -> Result<Cells> {
        let source = proof.source(budget);
        let theorem = proof.theorem(budget)?;
        Ok(Cells::Proved(Box::new(Proved { proof, source, theorem })))
    }
}
