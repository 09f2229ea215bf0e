//! Saves a board, or extends one.

use super::board::SavedBoard;
use super::codec::header_checksum;
use super::connect;
use super::files::{self, JOURNAL, LOCK, LOG, LOG_INDEX, Neighbour, neighbour};
use super::lock::Lock;
use super::reader::Reader;
use super::recovery;
use super::schema::{self, FIRST_SERIAL, cause};
use super::snapshot::{MOST_ATTEMPTS, Snapshot};
use super::storing::play_into;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::output::{LONGEST_NAME, OutputFile, draft_beside, failed_to_write, unwritable};
use crate::rules::Game;
use crate::source::Source;
use crate::tiles::{Header, Recorder};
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
    start: Start,
    cells: u64,
    _lock: Lock,
}

/// Where the first cells come from.
#[derive(Debug)]
enum Start {
    Nothing,
    /// They are at the writer's path already.
    InPlace,
    CopyOf(Box<SavedBoard>),
}

impl BoardWriter {
    /// Takes up the board at `path`, or gets ready to make one. If the file holds anything but a board with this
    /// game's rules, that is [`Error::WouldReplace`].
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
        recovery::check_neighbours(&path)?;
        if neighbour(&path, JOURNAL) == Neighbour::Sqlite && files::is_board(&path) {
            recovery::open_to_write(&path, budget)?;
        }
        let named = |error: Error| error.reworded(|text| format!("{} {text}", shown.display()));
        let at_destination = board_of(game, &destination).map_err(named).or_else(if_taken)?;
        let in_place = if path == destination { at_destination.clone() } else { board_of(game, &path).unwrap_or(None) };
        let (cells, start) = match (in_place, at_destination) {
            (Some(board), other) if other.as_ref().is_none_or(|other| other.cells() <= board.cells()) => {
                (board.cells(), Start::InPlace)
            }
            (_, Some(board)) => (board.cells(), Start::CopyOf(Box::new(board))),
            (_, None) => (0, Start::Nothing),
        };
        Ok(BoardWriter { destination, path, game: game.clone(), budget: budget.clone(), start, cells, _lock: lock })
    }

    /// If the board has yet to be made, it starts as a copy of another with the same rules.
    pub fn starting_from(mut self, other: &SavedBoard) -> BoardWriter {
        if matches!(self.start, Start::Nothing) && other.game().rules() == self.game.rules() {
            (self.cells, self.start) = (other.cells(), Start::CopyOf(Box::new(other.clone())));
        }
        self
    }

    /// How many cells the board holds, or will start with.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// Whether the file holds those cells, so that a later writer would go on from them.
    pub fn has_saved(&self) -> bool {
        match &self.start {
            Start::Nothing => false,
            Start::InPlace => true,
            Start::CopyOf(board) => board.path == self.destination,
        }
    }

    /// Plays on until the board holds at least `cells` cells. There is a checkpoint every few seconds, and when the
    /// work is cancelled or fails; the board is whole at its last one, whatever happens.
    pub fn extend(&mut self, cells: u64) -> Result<SavedBoard> {
        Source::live(&self.game, &self.budget).playable(&cells.into())?;
        if !matches!(self.start, Start::InPlace) {
            self.create()?;
        }
        let outcome = match cells > self.cells {
            true => self.play_to(cells),
            false if recovery::has_leftovers(&self.path) => recovery::open_to_write(&self.path, &self.budget).map(drop),
            false => Ok(()),
        };
        if self.path != self.destination && !recovery::has_leftovers(&self.path) {
            fs::rename(&self.path, &self.destination).map_err(|error| self.failed(error))?;
            self.start = Start::CopyOf(Box::new(SavedBoard::open(&self.destination)?));
        }
        outcome.and_then(|()| SavedBoard::open(&self.destination))
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        failed_to_write(&self.destination, cause)
    }

    /// Builds the new file beside its place and moves it in, so that it is never seen half made.
    fn create(&mut self) -> Result<()> {
        let draft = draft_beside(&self.path).map_err(|error| unwritable(&self.destination, error))?;
        if let Start::CopyOf(board) = &self.start {
            self.cells = self.copy(board, &draft)?;
        }
        // If the file system has no locks, this fails before an old file is lost.
        let made = connect::to_write(&draft).and_then(|connection| match self.start {
            Start::CopyOf(_) => Ok(()),
            _ => schema::initialise(&connection, &self.game),
        });
        made.map_err(|error| self.failed(cause(&error)))?;
        // SQLite would replay an old file's log into the new one.
        [LOG, LOG_INDEX, JOURNAL].into_iter().try_for_each(|suffix| recovery::remove_leftover(&self.path, suffix))?;
        draft.persist(&self.path).map_err(|error| self.failed(error))?;
        self.start = Start::InPlace;
        Ok(())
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
        let mut tree = Reader::tree(Snapshot::open(&self.path)?, &self.budget)?;
        let (recorder, header) = (Recorder::resume(&mut tree)?, tree.header());
        drop(tree);
        let mut connection = recovery::open_to_write(&self.path, &self.budget)?;
        begin_log(&connection, first_serial(header, cells)).map_err(|error| self.failed(cause(&error)))?;
        let outcome = play_into(&mut connection, &self.game, recorder, cells, &self.budget);
        self.cells = outcome.cells.unwrap_or(self.cells);
        let ended = connect::end_log(&connection).map_err(|error| cause(&error));
        outcome.written.and(ended).map_err(|cause| self.failed(cause)).and(outcome.played)
    }
}

fn working_path(destination: &Path) -> PathBuf {
    let name = destination.file_name().expect("a destination is a file");
    if name.len() + LOCK.len() <= LONGEST_NAME {
        return destination.into();
    }
    // The same name each time lets a run go on after a crash.
    destination.with_file_name(format!(".caracole-{:016x}", xxhash_rust::xxh3::xxh3_64(name.as_encoded_bytes())))
}

/// The board of this game at a path, or `None` if nothing is there. An error's text follows the file's name.
fn board_of(game: &Game, path: &Path) -> Result<Option<SavedBoard>> {
    if !path.metadata().is_ok_and(|found| found.len() > 0) {
        return Ok(None);
    }
    match SavedBoard::open(path) {
        Ok(board) if board.game().rules() == game.rules() => Ok(Some(board)),
        Ok(board) if goes_on_from(game, board.game()) => Ok(None),
        Ok(board) => Err(Error::WouldReplace(format!("holds a different game ({})", board.game().arguments()))),
        Err(error) => Err(Error::WouldReplace(format!("cannot be read: {error}"))),
    }
}

/// Whether blocked riders are played to a later move. Their cells may change, so their board is made afresh.
fn goes_on_from(game: &Game, earlier: &Game) -> bool {
    let Some(moves) = game.last_move().filter(|&moves| earlier.last_move().is_some_and(|it| it < moves)) else {
        return false;
    };
    earlier.clone().with_options([("moves", moves.to_string())]).is_ok_and(|later| later.rules() == game.rules())
}

/// It differs from run to run, but the same run always makes the same file.
fn first_serial(start: Header, goal: u64) -> i32 {
    let checksum = header_checksum(&goal.to_string(), start);
    FIRST_SERIAL + (u128::from_le_bytes(checksum) % (FIRST_SERIAL as u128 / 2)) as i32
}

fn begin_log(connection: &Connection, serial: i32) -> rusqlite::Result<()> {
    // The next change reaches the disk, and takes this one with it.
    connection.pragma_update(None, "synchronous", "off")?;
    schema::set_serial(connection, serial)?;
    connection.pragma_update(None, "synchronous", "normal")?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    connection.pragma_update(None, "wal_autocheckpoint", 0)
}
