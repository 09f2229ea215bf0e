//! Tells a game's name from a file's.

use super::file::{InputFile, subject_of};
use super::subject::{Subject, check_is_not_swept};
use crate::budget::Budget;
use crate::error::{Error, Result, action, refuse};
use crate::format::Link;
use crate::rules::{Game, Piece, WalkRules};
use std::ffi::OsStr;
use std::path::Path;

/// Opens anything that the command line takes as GAME: a piece for each army, a preset's name, a share link, or the
/// path of a game file, a saved board, a proof, a PNG that Caracole wrote or a save of ulam-leapers. A name wins over a
/// file that is called the same.
///
/// ```
/// use caracole::{Budget, open::Subject};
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
    if let Some(link) = Link::find(&text).filter(|_| !path.exists()) {
        return subject_of(link?);
    } else if has_address(&text) && !path.exists() {
        return Err(Link::foreign());
    } else if text.starts_with('{') && text.contains(':') && !path.exists() {
        refuse!("that is JSON, and no game; name a piece for each army, as in knight zebra");
    } else if path.is_dir() {
        refuse!("{text} is a folder; {} opens a survey's", action("explore"));
    } else if path.exists() || looks_like_path && text.contains(char::is_alphabetic) {
        return InputFile::open(path)?.read(budget);
    } else if text.strip_prefix(['A', 'a']).is_some_and(|rest| rest.len() == 6 && rest.parse::<u32>().is_ok()) {
        refuse!("{text} is an entry of the OEIS, not a game; try {}", action("oeis"));
    } else if text.to_lowercase().starts_with("trapped") {
        refuse!("that is a walk, not a placement game; try {}", action("walk"));
    }
    Err(unknown)
}

fn has_address(text: &str) -> bool {
    text.contains("://") || text.contains("/#")
}

/// Opens a walk: the classic one of a piece, or the one in a PNG or a link.
pub fn open_walk(walk: impl AsRef<OsStr>, budget: &Budget) -> Result<Subject> {
    let text = walk.as_ref().to_string_lossy();
    check_is_not_swept(&text)?;
    match text.parse() {
        Err(_) if Path::new(walk.as_ref()).exists() || text.contains('#') || has_address(&text) => {
            match open(&walk, budget)? {
                walk @ Subject::Walk(_) => Ok(walk),
                _ => refuse!("{text} holds a placement game, not a walk; try {}", action("place")),
            }
        }
        piece => Ok(Subject::Walk(WalkRules::new(piece?).into())),
    }
}
