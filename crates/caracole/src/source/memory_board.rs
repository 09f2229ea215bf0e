//! A board that is kept in memory as it is played.

use super::reading::Source;
use crate::budget::{Budget, Progress};
use crate::error::Result;
use crate::rules::{Game, MAX_REACH};
use crate::tiles::{Header, MemoryStore, Recorder, Tree};

/// Rings beyond the last cell that its source plays to answer: enough for the attackers of any stored cell.
const SPARE_RINGS: u64 = 2 * MAX_REACH + 1;

/// A source that soon gives up on what the board lacks.
fn source_of(tiles: Tree) -> Source {
    let board = tiles.game().board();
    let cells = tiles.cells();
    let for_leapers = board.cells_within(board.ring(cells) + SPARE_RINGS).filter(|_| !tiles.game().has_riders());
    Source::over(tiles, None).with_limit(for_leapers.unwrap_or(64 * cells + (1 << 20)))
}

/// A board that is kept in memory as it grows, so that any part of it can be read at once. Parts that repeat are
/// kept only once, so a settled game takes very little.
///
/// ```
/// let mut board = caracole::source::MemoryBoard::new(&Default::default(), &Default::default());
/// board.grow(1_000_000)?;
/// assert_eq!(board.source().owner(999_999)?, Some(1));
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct MemoryBoard {
    store: MemoryStore,
    header: Header,
    source: Source,
    /// `None` before the first step, and after a failure.
    recorder: Option<Recorder>,
}

impl MemoryBoard {
    /// A board with no cells yet.
    pub fn new(game: &Game, budget: &Budget) -> MemoryBoard {
        MemoryBoard::over(game, MemoryStore::default(), Header::default(), budget).expect("an empty board is sound")
    }

    /// A board that starts with the cells of a saved one. The file is only read.
    #[cfg(feature = "saved")]
    pub fn saved(board: &crate::saved::SavedBoard, budget: &Budget) -> Result<MemoryBoard> {
        let (store, header) = board.in_memory(budget)?;
        MemoryBoard::over(board.game(), store, header, budget)
    }

    fn over(game: &Game, store: MemoryStore, header: Header, budget: &Budget) -> Result<MemoryBoard> {
        let source = source_of(Tree::new(game, header, store.clone(), budget)?);
        Ok(MemoryBoard { store, header, source, recorder: None })
    }

    /// How many cells it holds.
    pub fn cells(&self) -> u64 {
        self.header.cells
    }

    /// Its cells, to read. It plays only just past them, and fails as out of reach beyond that.
    pub fn source(&mut self) -> &mut Source {
        &mut self.source
    }

    /// Plays on until it holds `cells` cells. If that fails, it keeps those that were played.
    pub fn grow(&mut self, cells: u64) -> Result<()> {
        self.grow_in_steps(cells, u64::MAX)
    }

    /// Like [`grow`](Self::grow), but it stops after this many steps, of a few hundredths of a second each.
    pub fn grow_in_steps(&mut self, cells: u64, steps: u64) -> Result<()> {
        if self.source.playable(&cells.into())? <= self.cells() {
            return Ok(());
        }
        let mut recorder = match self.recorder.take() {
            Some(recorder) => recorder,
            None => Recorder::resume(&mut self.tree()?)?,
        };
        let played = recorder.play_into_memory(&self.store, cells, steps);
        self.header = recorder.checkpoint(&mut self.store.writer())?;
        self.store.charge_to(self.source.budget());
        let grown = source_of(self.tree()?);
        self.source.log = std::mem::replace(&mut self.source, grown).log;
        self.recorder = played.is_ok().then_some(recorder);
        played
    }

    /// How far it has got towards `cells`, and the effort that this is expected to take. `None` before it has played.
    pub fn progress(&self, cells: u64) -> Option<Progress> {
        Some(self.recorder.as_ref()?.progress(cells))
    }

    fn tree(&self) -> Result<Tree> {
        Tree::new(self.source.game(), self.header, self.store.clone(), self.source.budget())
    }

    /// Its nodes and its checkpoint, for any number of readers to share.
    pub(crate) fn into_parts(self) -> (MemoryStore, Header) {
        (self.store, self.header)
    }
}
