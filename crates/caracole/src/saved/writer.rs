//! Saves a board, or extends one.

use super::board::SavedBoard;
use super::connect;
use super::files::{self, JOURNAL, LOCK, LOG, LOG_INDEX, SideFile, side_file};
use super::lock::Lock;
use super::reader::BoardReader;
use super::recovery;
use super::schema::{self, cause};
use super::serial;
use super::snapshot::{MOST_ATTEMPTS, Snapshot};
use super::storing::play_into;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::output::{LONGEST_NAME, OutputFile, failed_to_write, hidden_beside, new_draft, unwritable};
use crate::place::playable;
use crate::rules::{Game, Rule};
use crate::tiles::Recorder;
use rusqlite::Connection;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

impl SavedBoard {
    /// Saves a game's first `cells` cells, going on from those that the file already holds. A [`BoardWriter`] has more
    /// choices.
    pub fn save(path: impl AsRef<Path>, game: &Game, cells: u64, budget: &Budget) -> Result<SavedBoard> {
        BoardWriter::open(path, game, budget)?.extend(cells)
    }
}

/// The sole right to write one saved board. It changes nothing until it is told to [`extend`](Self::extend) it.
#[derive(Debug)]
pub struct BoardWriter {
    destination: PathBuf,
    /// Where the board is while it is written: its destination, unless that name leaves no room for a suffix.
    path: PathBuf,
    game: Game,
    budget: Budget,
    start: FirstCells,
    cells: u64,
    _lock: Lock,
}

/// Where the first cells come from.
#[derive(Debug)]
enum FirstCells {
    Nothing,
    /// They are at the writer's path already.
    InPlace,
    CopyOf(Box<SavedBoard>),
}

impl BoardWriter {
    /// Takes up the board at `path`, or gets ready to make one. If the file holds anything but a board with this
    /// game's rules, that is [`WouldReplace`](crate::error::ErrorKind::WouldReplace).
    /// The board keeps its names and colours, except where the game has its own.
    pub fn open(path: impl AsRef<Path>, game: &Game, budget: &Budget) -> Result<BoardWriter> {
        BoardWriter::new(path.as_ref(), game, budget, Err)
    }

    /// Like [`open`](Self::open), but a file that holds anything else will be replaced.
    pub fn replacing(path: impl AsRef<Path>, game: &Game, budget: &Budget) -> Result<BoardWriter> {
        BoardWriter::new(path.as_ref(), game, budget, |_| Ok(None))
    }

    fn new(
        shown: &Path,
        game: &Game,
        budget: &Budget,
        if_taken: fn(Error) -> Result<Option<SavedBoard>>,
    ) -> Result<BoardWriter> {
        let destination = OutputFile::destination(shown)?;
        files::check_length(&destination).map_err(|error| unwritable(shown, error))?;
        let path = working_path(&destination);
        let lock = Lock::take(&path)?;
        recovery::check_side_files(&path)?;
        // A crash may have left one.
        fs::remove_file(draft_path(&path)).ok();
        if side_file(&path, JOURNAL) == SideFile::Sqlite && files::is_board(&path) {
            recovery::open_to_write(&path, budget)?;
        }
        let named = |error: Error| error.reworded(|text| format!("{} {text}", shown.display()));
        let at_destination = board_of(game, &destination).map_err(named).or_else(if_taken)?;
        let in_place = if path == destination { at_destination.clone() } else { board_of(game, &path).unwrap_or(None) };
        let stored = in_place.as_ref().or(at_destination.as_ref());
        let game = stored.map_or_else(|| game.clone(), |board| game.clone().dressed_like(board.game()));
        // The cells of blocked riders may change, so a board that is to stop later is made afresh.
        let has_our_cells = |board: &SavedBoard| board.game().rules() == game.rules();
        let (cells, start) = match (in_place.filter(has_our_cells), at_destination.filter(has_our_cells)) {
            (Some(board), other) if other.as_ref().is_none_or(|other| other.cells() <= board.cells()) => {
                (board.cells(), FirstCells::InPlace)
            }
            (_, Some(board)) => (board.cells(), FirstCells::CopyOf(Box::new(board))),
            (_, None) => (0, FirstCells::Nothing),
        };
        Ok(BoardWriter { destination, path, game, budget: budget.clone(), start, cells, _lock: lock })
    }

    /// If the board has yet to be made, it starts as a copy of another with the same rules.
    pub fn starting_from(mut self, other: &SavedBoard) -> BoardWriter {
        if matches!(self.start, FirstCells::Nothing) && other.game().rules() == self.game.rules() {
            self.cells = other.cells();
            self.start = FirstCells::CopyOf(Box::new(other.clone()));
        }
        self
    }

    /// The game, with the names, the colours and the first label that the board will have.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many cells the board holds, or will start with.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// Whether the file holds those cells, so that a later writer would go on from them.
    pub fn has_saved(&self) -> bool {
        match &self.start {
            FirstCells::Nothing => false,
            FirstCells::InPlace => true,
            FirstCells::CopyOf(board) => board.path == self.destination,
        }
    }

    /// Plays on until the board holds at least `cells` cells. There is a checkpoint every few seconds, and when the
    /// work is cancelled or fails; the board is whole at its last one, whatever happens.
    pub fn extend(&mut self, cells: u64) -> Result<SavedBoard> {
        playable(self.game.rules(), &cells.into())?;
        if !matches!(self.start, FirstCells::InPlace) {
            self.create()?;
        }
        let outcome = match cells > self.cells || *SavedBoard::open(&self.path)?.game() != self.game {
            true => self.play_to(cells.max(self.cells)),
            false if recovery::has_leftovers(&self.path) => recovery::open_to_write(&self.path, &self.budget).map(drop),
            false => Ok(()),
        };
        if self.path != self.destination && !recovery::has_leftovers(&self.path) {
            fs::rename(&self.path, &self.destination).map_err(|error| self.failed(error))?;
            self.start = FirstCells::CopyOf(Box::new(SavedBoard::open(&self.destination)?));
        }
        outcome.and_then(|()| SavedBoard::open(&self.destination))
    }

    fn failed(&self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        failed_to_write(&self.destination, cause)
    }

    /// Builds the new file beside its place and moves it in, so that it is never seen half made.
    fn create(&mut self) -> Result<()> {
        let draft = new_draft(draft_path(&self.path), &self.destination);
        let draft = draft.map_err(|error| unwritable(&self.destination, error))?;
        if let FirstCells::CopyOf(board) = &self.start {
            self.cells = self.copy(board, &draft)?;
        }
        // If the file system has no locks, this fails before an old file is lost.
        let made = connect::to_write(&draft).and_then(|connection| match self.start {
            FirstCells::CopyOf(_) => Ok(()),
            _ => schema::initialise(&connection, &self.game),
        });
        made.map_err(|error| self.failed(cause(&error)))?;
        // Windows cannot replace a file that is open.
        let hint = if cfg!(windows) { "; close whatever has it open" } else { "" };
        draft.persist(&self.path).map_err(|error| self.failed(format!("{error}{hint}")))?;
        self.start = FirstCells::InPlace;
        // The old file needed these for as long as it was there.
        [LOG, LOG_INDEX, JOURNAL].into_iter().try_for_each(|suffix| recovery::remove_leftover(&self.path, suffix))
    }

    /// Copies one checkpoint of a board over a draft, and returns its cells.
    fn copy(&self, board: &SavedBoard, draft: &Path) -> Result<u64> {
        for _ in 0..MOST_ATTEMPTS {
            self.budget.check()?;
            let snapshot = board.snapshot()?;
            let file = File::create(draft).map_err(|error| self.failed(error))?;
            let copied = snapshot.connection.execute("VACUUM INTO ?", [connect::uri(draft)]);
            if snapshot.outdated().is_none() {
                copied.map_err(|error| self.failed(cause(&error)))?;
                return file.sync_all().map(|()| snapshot.header.cells).map_err(|error| self.failed(error));
            }
        }
        Err(self.failed("the board to copy is changing too fast; try again once it is finished"))
    }

    fn play_to(&mut self, cells: u64) -> Result<()> {
        // Closing any file drops the process's locks on it, so all reading comes before SQLite's lock is taken.
        let recorder = Recorder::resume(&mut BoardReader::tree(Snapshot::open(&self.path)?, &self.budget)?)?;
        let serial = serial::draw().map_err(|error| self.failed(error))?;
        let mut connection = recovery::open_to_write(&self.path, &self.budget)?;
        begin_log(&connection, serial).map_err(|error| self.failed(cause(&error)))?;
        let outcome = play_into(&mut connection, &self.game, recorder, cells, &self.budget);
        self.cells = outcome.cells.unwrap_or(self.cells);
        let ended = connect::end_log(&connection).and_then(|()| serial::write(&connection, serial::AT_REST));
        let ended = ended.map_err(|error| cause(&error));
        outcome.written.and(ended).map_err(|cause| self.failed(cause)).and(outcome.played)
    }
}

fn working_path(destination: &Path) -> PathBuf {
    let name = destination.file_name().expect("a destination is a file");
    if name.len() + LOCK.len() <= LONGEST_NAME { destination.into() } else { hidden_beside(destination) }
}

/// Where a new board is made. Only the holder of the board's lock touches it.
fn draft_path(board: &Path) -> PathBuf {
    hidden_beside(board).with_extension("new")
}

/// The board of this game at a path, perhaps stopped at an earlier move, or `None` if nothing is there. An error's text
/// follows the file's name.
fn board_of(game: &Game, path: &Path) -> Result<Option<SavedBoard>> {
    if !path.metadata().is_ok_and(|found| found.len() > 0) {
        return Ok(None);
    }
    match SavedBoard::open(path) {
        Ok(board) if board.game().rules() == game.rules() || goes_on_from(game, board.game()) => Ok(Some(board)),
        Ok(board) => {
            Err(Error::new(ErrorKind::WouldReplace, format!("holds a different game ({})", board.game().arguments())))
        }
        Err(error) => Err(Error::new(ErrorKind::WouldReplace, "cannot be read").because(error)),
    }
}

/// Whether blocked riders are played to a later move.
fn goes_on_from(game: &Game, earlier: &Game) -> bool {
    let Some(moves) = game.last_move().filter(|&moves| earlier.last_move().is_some_and(|it| it < moves)) else {
        return false;
    };
    earlier.clone().with_rules([Rule::LastMove(Some(moves))]).is_ok_and(|later| later.rules() == game.rules())
}

fn begin_log(connection: &Connection, serial: i32) -> rusqlite::Result<()> {
    // The next change reaches the disk, and takes this one with it.
    connection.pragma_update(None, "synchronous", "off")?;
    serial::write(connection, serial)?;
    connection.pragma_update(None, "synchronous", "normal")?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    connection.pragma_update(None, "wal_autocheckpoint", 0)
}
