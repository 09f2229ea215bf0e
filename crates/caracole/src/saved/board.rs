//! A saved board, to read.

use super::files::{JOURNAL, SideFile, side_file};
use super::lock::Lock;
use super::reader::BoardReader;
use super::recovery;
use super::snapshot::{LogStatus, Snapshot};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::tiles::{Header, MemoryStore, Tree};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempPath;

/// A board in a `.caracole` file. Reading it takes no lock and leaves no trace, even while it is being extended.
///
/// ```
/// use caracole::{Budget, Game, saved::SavedBoard, source::Source};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("knights.caracole");
/// let budget = Budget::default();
/// SavedBoard::save(&path, &Game::default(), 10_000, &budget)?;
///
/// let saved = SavedBoard::open(&path)?;
/// let larger = SavedBoard::save(&path, saved.game(), 2001 * 2001, &budget)?; // goes on from the 10,000
/// assert_eq!(Source::saved(&larger, &budget)?.counts(larger.cells())?[0], 1_952_318.into());
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SavedBoard {
    /// Absolute, with no links, since the log lies beside the real file.
    pub(super) path: PathBuf,
    game: Game,
    cells: u64,
    /// The file, if it is a copy of what came through a pipe.
    _copy: Option<Arc<TempPath>>,
}

impl SavedBoard {
    /// Reads a board's game and size. The file is opened again for each source.
    pub fn open(path: impl AsRef<Path>) -> Result<SavedBoard> {
        let path = path.as_ref().canonicalize().map_err(|error| Error::input("").because(error))?;
        let Snapshot { game, header, .. } = Snapshot::open(&path)?;
        Ok(SavedBoard { path, game, cells: header.cells, _copy: None })
    }

    /// SQLite has to seek, so a board that comes as a stream is copied to a temporary file.
    pub(crate) fn from_stream(stream: &mut dyn Read) -> Result<SavedBoard> {
        let copied = tempfile::NamedTempFile::new().and_then(|mut copy| {
            std::io::copy(stream, &mut copy)?;
            Ok(copy.into_temp_path())
        });
        let copy = copied.map_err(|error| Error::failed("cannot copy it to a temporary file").because(error))?;
        let board = SavedBoard::open(&copy)?;
        Ok(SavedBoard { _copy: Some(Arc::new(copy)), ..board })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same board, with the names, the colours and the first label of `game`. The file stays as it is. It is an error
    /// if that game has other rules.
    pub fn for_game(&self, game: &Game) -> Result<SavedBoard> {
        self.game.check_same_rules("board", game)?;
        Ok(SavedBoard { game: game.clone(), ..self.clone() })
    }

    /// Where its file is: an absolute path with no links.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many cells it held when it was opened or last verified.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    pub(super) fn snapshot(&self) -> Result<Snapshot> {
        let snapshot = Snapshot::open(&self.path)?;
        if snapshot.game.rules() != self.game.rules() {
            return Err(Error::failed(format!("{} now holds a different game", self.path.display())));
        }
        Ok(snapshot)
    }

    /// Its tiles, as of its last checkpoint.
    pub(crate) fn tree(&self, budget: &Budget) -> Result<Tree> {
        BoardReader::tree(self.snapshot()?, budget)
    }

    /// The same, in a store to which more can be written. The file is only read.
    pub(crate) fn in_memory(&self, budget: &Budget) -> Result<(MemoryStore, Header)> {
        let snapshot = self.snapshot()?;
        let header = snapshot.header;
        Ok((MemoryStore::over(BoardReader::new(snapshot, budget)), header))
    }

    /// Checks every node against its hash, every zoom level against its tiles, and the tiles against the counts per
    /// ring. It returns the number of distinct nodes, or [`Damaged`](crate::error::ErrorKind::Damaged).
    ///
    /// If a crash left files beside a sound board, this also makes it one plain file again, where it may write.
    pub fn verify(&mut self, budget: &Budget) -> Result<u64> {
        if side_file(&self.path, JOURNAL) == SideFile::Sqlite {
            self.tidy(budget);
        }
        let snapshot = self.snapshot()?;
        snapshot.check_pages()?;
        let has_own_log = [LogStatus::Own, LogStatus::Plausible].contains(&snapshot.log);
        let mut tree = BoardReader::tree(snapshot, budget)?;
        let nodes = tree.verify()?;
        self.cells = tree.cells();
        drop(tree);
        if has_own_log {
            self.tidy(budget);
        }
        Ok(nodes)
    }

    /// A board that is being written, or is not ours to write, stays as it is, and is sound all the same.
    fn tidy(&self, budget: &Budget) {
        let may_write = std::fs::File::options().write(true).open(&self.path).is_ok();
        if let Some(Ok(_lock)) = may_write.then(|| Lock::take(&self.path)) {
            recovery::open_to_write(&self.path, budget).ok();
        }
    }
}
