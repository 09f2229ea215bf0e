//! Plays a game into a file.

use super::database::{self, Database};
use super::storing::{QUEUE, store};
use crate::console::{self, Meter};
use crate::failure::{Failure, Result, refuse};
use crate::output::{self, unwritable};
use caracole::__private::game::{arguments, same_rules};
use caracole::__private::text::grouped;
use caracole::__private::tiles::{self, Change, Recorder, Tiled};
use caracole::{Game, Span};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The first checkpoint comes this soon, and the gaps double...
const FIRST_GAP: Duration = Duration::from_millis(500);
/// ...up to this, or to twenty times what a checkpoint takes.
const LONGEST_GAP: Duration = Duration::from_secs(8);
/// Changes to a message.
const BATCH: usize = 16;

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The right to write one board. SQLite's own lock lapses between transactions, so this is a file of its own.
struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    fn take(board: &Path) -> Result<Lock> {
        let path = beside(board, "-lock");
        let file = File::create(&path).map_err(|error| unwritable(board, error))?;
        // If the file is gone, its last holder removed it between our opening and locking it.
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) || !path.exists() {
            return Err(Failure::Failed(format!("another caracole is writing {}", board.display())));
        }
        Ok(Lock { path, _held: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

pub struct Saving {
    path: PathBuf,
    game: Game,
    pub cells: u64,
    _lock: Lock,
}

impl Saving {
    /// Takes up the board at `path`. If there is none, or `force` lets a different one go, it starts as a copy of
    /// `from`, or else empty.
    pub fn begin(shown: &Path, game: &Game, from: Option<&Path>, force: bool) -> Result<Saving> {
        let path = output::destination(shown)?;
        let lock = Lock::take(&path)?;
        let exists = path.metadata().is_ok_and(|found| found.len() > 0);
        let cells = match exists.then(|| super::describe(&path)) {
            Some(Ok((saved, header))) if same_rules(&saved, game) => header.cells,
            Some(Ok((saved, _))) if !force => {
                refuse!("{} holds a different game ({}); --force replaces it", shown.display(), arguments(&saved))
            }
            Some(Err(failure)) if !force => refuse!("{}; --force replaces it", failure.message()),
            _ => create(&path, game, from)?,
        };
        Ok(Saving { path, game: game.clone(), cells, _lock: lock })
    }

    pub fn board(&self) -> Result<Tiled> {
        super::open(&self.path)
    }

    /// Plays on to `cells`. `also` sees the new cells.
    pub fn extend(&mut self, cells: u64, also: &mut dyn FnMut(&Span)) -> Result<()> {
        if cells <= self.cells {
            return Ok(());
        }
        let mut recorder = Recorder::resume(&mut self.board()?)?;
        recorder.placement().set_memory_limit(output::memory_budget());
        console::set_saving(true);
        let (sender, receiver) = mpsc::sync_channel(QUEUE);
        let (played, stored) = std::thread::scope(|scope| {
            let store = scope.spawn(|| store(&self.path, &self.game, receiver, &mut self.cells));
            (play(recorder, cells, also, sender), store.join().expect("the storing thread does not panic"))
        });
        console::set_saving(false);
        let cause = match (stored, played) {
            (Err(error), _) => format!("cannot write {}: {error}", self.path.display()),
            (_, Err(error)) => error.to_string(),
            _ => return Ok(()),
        };
        let path = self.path.display().to_string();
        let path = if path.contains(|c: char| !c.is_alphanumeric() && !"/._-".contains(c)) {
            format!("'{path}'")
        } else {
            path
        };
        let saved = grouped(self.cells);
        Err(Failure::Failed(format!(
            "{cause}; {saved} cells are saved. To resume: caracole place {path} --cells {cells} -o {path}"
        )))
    }
}

/// Builds the new file beside its place and moves it in, so that it is never seen half made. Returns its cells.
fn create(path: &Path, game: &Game, from: Option<&Path>) -> Result<u64> {
    let draft = beside(path, "-new");
    let remove =
        |base: &Path, suffixes: &[&str]| suffixes.iter().for_each(|end| drop(fs::remove_file(beside(base, end))));
    remove(&draft, &["", "-journal", "-wal", "-shm"]);
    let made = match from {
        Some(from) => Database::open(from)?.copy_to(&draft),
        None => database::initialise(&draft, game),
    };
    let placed = made.map_err(std::io::Error::other).and_then(|()| {
        // SQLite would replay an old file's log into the new one.
        remove(path, &["-wal", "-shm"]);
        fs::rename(&draft, path)
    });
    remove(&draft, &["", "-journal"]);
    placed.map_err(|error| Failure::Failed(format!("cannot write {}: {error}", path.display())))?;
    Ok(super::describe(path)?.1.cells)
}

fn play(
    mut recorder: Recorder,
    cells: u64,
    also: &mut dyn FnMut(&Span),
    sender: mpsc::SyncSender<Vec<Change>>,
) -> caracole::Result<()> {
    let mut batch = Vec::new();
    let mut write = |change: Change| {
        let urgent = matches!(change, Change::Commit(_));
        batch.push(change);
        if urgent || batch.len() >= BATCH {
            sender
                .send(std::mem::take(&mut batch))
                .map_err(|_| caracole::Error::Failed("the file was closed".into()))?;
        }
        Ok(())
    };
    let (mut meter, mut gap, mut last) = (Meter::new("cells"), FIRST_GAP, Instant::now());
    let mut outcome = Ok(());
    while outcome.is_ok() && recorder.cells() < cells {
        if last.elapsed() > gap {
            let start = Instant::now();
            recorder.checkpoint(&mut write)?;
            (gap, last) = ((2 * gap).min(LONGEST_GAP).max(20 * start.elapsed()), Instant::now());
        }
        outcome = recorder.step(cells, also, &mut write).and_then(|()| meter.update(recorder.cells(), cells));
    }
    recorder.checkpoint(&mut write).and(outcome)
}

/// Plays a game into a temporary file, for pictures that need more of it than memory should hold. The file lasts as
/// long as the folder returned.
pub fn scratch_board(game: &Game, cells: u64) -> Result<(Tiled, tempfile::TempDir)> {
    output::check_memory("drawing that", tiles::memory_needed(game, cells))?;
    let folder = tempfile::tempdir()?;
    let mut saving = Saving::begin(&folder.path().join("scratch.caracole"), game, None, false)?;
    saving
        .extend(cells, &mut |_| {})
        .map_err(|failure| Failure::Failed(failure.message().split(';').next().unwrap_or_default().into()))?;
    Ok((saving.board()?, folder))
}
