//! A board that is kept in memory as it is played.

use super::memory_store::MemoryStore;
use super::recorder::Recorder;
use super::store::Header;
use super::stored::Stored;
use super::tree::Tree;
use crate::budget::{Budget, Progress};
use crate::error::Result;
use crate::rules::Game;
use crate::source::Source;
use crate::text::grouped;

/// A board that is kept in memory as it grows, so that any part of it can be read at once. Parts that repeat are
/// kept only once, so a settled game takes very little.
///
/// ```
/// let mut board = caracole::MemoryBoard::new(&Default::default(), &Default::default());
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

    pub(crate) fn over(game: &Game, store: MemoryStore, header: Header, budget: &Budget) -> Result<MemoryBoard> {
        let source = Stored::new(Tree::new(game, header, store.clone(), budget)?).into_source();
        Ok(MemoryBoard { store, header, source, recorder: None })
    }

    /// How many cells it holds.
    pub fn cells(&self) -> u64 {
        self.header.cells
    }

    /// Its cells, to read.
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
        let played = self.play(&mut recorder, cells, steps);
        self.header = recorder.checkpoint(&mut self.store.writer())?;
        self.store.charge_to(self.source.budget());
        let grown = Stored::new(self.tree()?).into_source();
        self.source.log = std::mem::replace(&mut self.source, grown).log;
        self.recorder = played.is_ok().then_some(recorder);
        played
    }

    /// How far it has got towards `cells`, and the effort that this is expected to take. `None` before it has played.
    pub fn progress(&self, cells: u64) -> Option<Progress> {
        Some(self.recorder.as_ref()?.progress(cells))
    }

    fn play(&mut self, recorder: &mut Recorder, cells: u64, steps: u64) -> Result<()> {
        let budget = self.source.budget();
        for _ in 0..steps {
            // A checkpoint copies the open tiles.
            if budget.spare_memory() <= recorder.open_bytes() {
                return Err(budget.exceeded("this board", &format!("to go beyond {} cells", grouped(recorder.cells()))));
            }
            let stepped = recorder.step(cells, &mut self.store.writer());
            self.store.charge_to(budget);
            stepped?;
            if recorder.cells() >= cells {
                break;
            }
        }
        Ok(())
    }

    fn tree(&self) -> Result<Tree> {
        Tree::new(self.source.game(), self.header, self.store.clone(), self.source.budget())
    }

    /// Its nodes and its checkpoint, for any number of readers to share.
    pub(crate) fn into_parts(self) -> (MemoryStore, Header) {
        (self.store, self.header)
    }
}
