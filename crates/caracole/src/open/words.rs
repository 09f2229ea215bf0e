//! Tells a game's name from a file's.

use super::file::InputFile;
use super::link;
use super::subject::Subject;
use crate::budget::Budget;
use crate::error::{Error, Result, refuse};
use crate::rules::{Game, Piece};
use std::ffi::OsStr;
use std::path::Path;

/// Opens anything that the command line takes as GAME: a piece for each army, a preset's name, a share link, or the
/// path of a game file, a saved board, a proof, a PNG that Caracole wrote or a save of ulam-leapers. A name wins over a
/// file that is called the same.
///
/// ```
/// use caracole::{Budget, Subject};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("game.toml");
/// let budget = Budget::default();
/// let by_name = caracole::open("knight zebra", &budget)?;
/// std::fs::write(&path, by_name.game()?.to_toml())?;
///
/// let from_file = caracole::open(&path, &budget)?;
/// assert!(matches!(from_file, Subject::Game(_)));
/// assert_eq!(from_file.source(&budget)?.counts(1000)?, by_name.source(&budget)?.counts(1000)?);
/// # Ok::<(), caracole::Error>(())
/// ```
pub fn open(game: impl AsRef<OsStr>, budget: &Budget) -> Result<Subject> {
    let (text, path) = (game.as_ref().to_string_lossy(), Path::new(game.as_ref()));
    let unknown: Error = match text.parse::<Game>() {
        Ok(game) => return Ok(Subject::Game(game)),
        Err(error) => error,
    };
    let starts_as_sequence = text.split_once('/').is_some_and(|(first, _)| first.parse::<Piece>().is_ok());
    let looks_like_path = text.contains(['.', '\\']) || text.contains('/') && !starts_as_sequence;
    if let Some(fields) = link::fields_of(&text).filter(|_| !path.exists()) {
        return link::read(&fields);
    } else if path.is_dir() {
        refuse!("{text} is a folder; only caracole explore opens a survey's");
    } else if path.exists() || looks_like_path && text.contains(char::is_alphabetic) {
        return InputFile::open(path)?.read(budget);
    } else if text.to_lowercase().starts_with("trapped") {
        refuse!("that is a walk, not a placement game; try caracole walk knight, or --walk knight");
    }
    Err(unknown)
}
