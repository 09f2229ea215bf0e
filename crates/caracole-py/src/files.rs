//! Opens anything that can be a GAME, and saves boards and texts.

use crate::board::Board;
use crate::errors::{Outcome, refuse};
use crate::game::Game;
use crate::job::Job;
use crate::shelf;
use crate::walk::Walk;
use caracole::{BigInt, BoardWriter, OutputFile, Result, Subject, Sweep, WalkRules};
use pyo3::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "it goes straight to Python's heap")]
pub enum Opened {
    Game(Game),
    Walk(Walk),
    /// A saved board or a proof.
    Board(Board),
}

#[pyfunction]
pub fn open(py: Python, job: &Job, word: PathBuf) -> Outcome<Opened> {
    Ok(match job.run(py, |budget| caracole::open(&word, budget))? {
        Subject::Game(game) => Opened::Game(Game { game }),
        Subject::Walk(rules) => Opened::Walk(Walk::usual(rules)),
        subject => Opened::Board(Board::of(subject)?),
    })
}

/// The classic walk of a piece, or the walk in a PNG or a link.
#[pyfunction]
pub fn open_walk(py: Python, job: &Job, word: PathBuf) -> Outcome<Walk> {
    let text = word.to_string_lossy();
    match text.parse() {
        _ if Sweep::is_in(&text) => refuse!("{{n}} makes a sweep, which is a sequence: use caracole.sweep"),
        Err(_) if word.exists() || text.contains('#') => match job.run(py, |budget| caracole::open(&word, budget))? {
            Subject::Walk(rules) => Ok(Walk::usual(rules)),
            _ => refuse!("{text} holds a placement game, not a walk; try caracole.place"),
        },
        piece => Ok(Walk::usual(WalkRules::new(piece?))),
    }
}

/// Saves a board's first cells, going on from any that the file or the board holds already.
#[pyfunction]
pub fn save_board(py: Python, job: &Job, board: &Board, path: PathBuf, cells: BigInt, force: bool) -> Outcome<Board> {
    OutputFile::kind(&path, &["caracole"])?;
    // Closing a file drops all of the process's locks on it, so no reader may be closed while it is written.
    shelf::forget(board.id);
    let (game, cells) = (&board.game.game, u64::try_from(cells).unwrap_or(u64::MAX));
    let saved = job.run(py, |budget| {
        let writer =
            if force { BoardWriter::replacing(&path, game, budget)? } else { BoardWriter::open(&path, game, budget)? };
        let mut writer = if let Subject::Saved(saved) = &board.subject { writer.starting_from(saved) } else { writer };
        Ok(Subject::Saved(writer.extend(cells)?).for_game(writer.game()))
    })?;
    Ok(Board::of(saved)?)
}

#[pyfunction]
pub fn verify(py: Python, job: &Job, board: &Board) -> Outcome<()> {
    let Subject::Saved(saved) = &board.subject else { refuse!("only a board that was opened from a file is verified") };
    shelf::forget(board.id);
    job.run(py, |budget| saved.clone().verify(budget).map(drop))
}

/// Fails unless a file's name ends in one of these.
#[pyfunction]
pub fn check_name(path: PathBuf, extensions: Vec<String>) -> Outcome<()> {
    const KNOWN: [&str; 8] = ["png", "svg", "csv", "npy", "caracole", "toml", "json", "txt"];
    let known = |extension: &String| KNOWN.into_iter().find(|known| known == extension);
    Ok(OutputFile::kind(&path, &extensions.iter().filter_map(known).collect::<Vec<_>>()).map(drop)?)
}

#[pyfunction]
pub fn write_text(py: Python, path: PathBuf, text: &str) -> Outcome<()> {
    Ok(py.detach(|| write_whole(&path, |file| Ok(file.write_all(text.as_bytes())?)))?)
}

/// The file appears whole or not at all.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut OutputFile) -> Result<()>) -> Result<()> {
    let mut file = OutputFile::create(path)?;
    write(&mut file)?;
    file.commit()
}
