//! The board that a page shows: the first cells of one that grows in memory, or all of a proved one.

use crate::wording;
use caracole::budget::Progress;
use caracole::error::ErrorKind;
use caracole::measure::{Grid, Measure, Patch};
use caracole::proof::{Proof, Theorem};
use caracole::source::{Cutoff, MemoryBoard, Moment, Source};
use caracole::text::grouped;
use caracole::{Budget, Game, Result};

/// Cells that are known before the page asks.
#[non_exhaustive]
pub enum Known {
    /// The first cells, from which the board can grow.
    Board(Box<MemoryBoard>),
    /// All of them.
    Proof(Proof),
}

enum Cells {
    Played(Box<MemoryBoard>),
    Proved(Box<Proved>),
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
    size: u64,
    /// Why no more can be played.
    full: Option<String>,
    budget: Budget,
}

impl PageBoard {
    pub fn new(game: &Game, known: Option<Known>, budget: &Budget) -> Result<PageBoard> {
        let cells = match known {
            Some(Known::Board(board)) => Cells::Played(board),
            Some(Known::Proof(proof)) => Cells::proved(proof, budget)?,
            None => Cells::Played(Box::new(MemoryBoard::new(game, budget))),
        };
        Ok(PageBoard { game: game.clone(), cells, size: 0, full: None, budget: budget.clone() })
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

    pub fn size(&self) -> u64 {
        self.size
    }

    /// The cells that it shows, unless it has no end.
    pub fn edge(&self) -> Option<u64> {
        matches!(self.cells, Cells::Played(_)).then_some(self.size)
    }

    pub fn source(&mut self) -> &mut Source {
        match &mut self.cells {
            Cells::Played(board) => board.source(),
            Cells::Proved(proved) => &mut proved.source,
        }
    }

    /// For what shows names or labels. A saved board or a proof may have other names, or another first label.
    pub fn source_as_shown(&mut self) -> Result<&mut Source> {
        let game = self.game.clone();
        self.source().show_as(&game)?;
        Ok(self.source())
    }

    pub fn patch(&mut self, grid: &Grid, moment: Option<&Moment>, measure: Measure) -> Result<Patch> {
        let cells = self.edge().map(Into::into);
        self.source().patch(grid, Cutoff { cells: cells.as_ref(), moment }, measure)
    }

    /// Plays towards a size for some steps. It returns why that size is out of reach, if it is.
    pub fn resize(&mut self, cells: u64, steps: u64) -> Result<Option<String>> {
        let Cells::Played(board) = &mut self.cells else {
            self.size = cells;
            return Ok(None);
        };
        if self.full.is_none() && steps > 0 {
            self.full = match board.grow_in_steps(cells, steps) {
                Ok(()) => None,
                Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory { .. } | ErrorKind::TooLarge { .. }) => {
                    let megabytes = grouped(self.budget.memory() >> 20);
                    Some(format!("This board has used its {megabytes} MB of memory, so it stops growing."))
                }
                Err(error) if *error.kind() == ErrorKind::Failed => {
                    Some(format!("This board stops growing: {}.", wording::message(&error)))
                }
                Err(error) => return Err(error),
            };
        }
        self.size = cells.min(board.cells());
        Ok(self.full.clone().filter(|_| self.size < cells))
    }

    /// How far the playing has got towards a size.
    pub fn progress(&self, cells: u64) -> Option<Progress> {
        if let Cells::Played(board) = &self.cells { board.progress(cells) } else { None }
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

impl Cells {
    fn proved(proof: Proof, budget: &Budget) -> Result<Cells> {
        let source = proof.source(budget);
        let theorem = proof.theorem(budget)?;
        Ok(Cells::Proved(Box::new(Proved { proof, source, theorem })))
    }
}
