//! Reads a file by what it holds, whatever it is called. It is opened once, so it may be a pipe.

use super::foreign;
use super::proof_file::{ProofFile, in_file};
use super::subject::Subject;
use crate::budget::Budget;
use crate::error::{Error, Result, refuse};
use crate::format::MAX_GAME_FILE_BYTES;
use crate::format::{Link, LinkView, Play, uls};
use crate::proof::Unchecked;
use crate::rules::Game;
use crate::text::{decode, undecoded};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// What a file seems to hold, by its first bytes or else its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A saved board.
    Board,
    /// A PNG, which may carry a game or a walk.
    Picture,
    /// A proof.
    Proof,
    /// A save of ulam-leapers.
    UlamLeapers,
    /// A kind that is known to hold no game, and what it is called, such as "a JPEG".
    Foreign(&'static str),
    /// Anything else, which is read as a game file, or as a link if it is one.
    Text,
}

/// A file of which only the start has been read. [`open`](crate::open()) does all of this in one call.
#[derive(Debug)]
pub struct InputFile {
    path: PathBuf,
    /// At least a byte more than any game file has, so that a longer one shows.
    start: Vec<u8>,
    /// `None` if `start` is all of it.
    rest: Option<File>,
}

fn from_io(error: io::Error) -> Error {
    Error::input("").because(error)
}

impl InputFile {
    /// Opens a file or a pipe, and reads its start.
    pub fn open(path: impl AsRef<Path>) -> Result<InputFile> {
        let (path, mut start) = (path.as_ref(), Vec::new());
        let opened = File::open(path).and_then(|mut file| {
            file.by_ref().take(MAX_GAME_FILE_BYTES as u64 + 1).read_to_end(&mut start)?;
            Ok(file)
        });
        let rest = opened.map_err(|error| in_file(path, from_io(error)))?;
        Ok(InputFile { path: path.into(), start, rest: Some(rest) })
    }

    /// A file that is in memory, as in a browser. Its name is for messages, and hints at its kind.
    ///
    /// ```
    /// let game: caracole::Game = "knight zebra".parse()?;
    /// let file = caracole::open::InputFile::of_bytes("game.toml", game.to_toml().into_bytes());
    /// assert_eq!(file.read(&Default::default())?.game()?, &game);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn of_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> InputFile {
        InputFile { path: name.as_ref().into(), start: bytes, rest: None }
    }

    /// The size and the view that a PNG carries, if it does.
    pub fn view(&self) -> Option<LinkView> {
        LinkView::of_png(&self.start)
    }

    fn is_named(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// What it seems to hold.
    pub fn kind(&self) -> FileKind {
        if let Some(what) = foreign::by_contents(&self.start) {
            FileKind::Foreign(what)
        } else if self.start.starts_with(b"SQLite format 3\0") || self.is_named("caracole") {
            FileKind::Board
        } else if self.start.starts_with(b"\x89PNG") || self.is_named("png") {
            FileKind::Picture
        } else if self.start.starts_with(uls::MAGIC) || self.is_named("uls") {
            FileKind::UlamLeapers
        } else if self.is_named("json") || decode(&self.start).0.trim_start().starts_with('{') {
            FileKind::Proof
        } else {
            foreign::by_name(&self.path).map_or(FileKind::Text, FileKind::Foreign)
        }
    }

    /// Reads it.
    pub fn read(mut self, budget: &Budget) -> Result<Subject> {
        let subject = match self.kind() {
            FileKind::Board => self.board(),
            FileKind::Picture => Play::of_png(&self.start).map(Subject::from),
            FileKind::Proof => self.proof(budget),
            FileKind::UlamLeapers => uls::game(&self.start).map(Subject::Game),
            FileKind::Foreign(what) => {
                Err(Error::input(format!("it is {what}, and no game can be read from that kind of file")))
            }
            FileKind::Text => self.game_file(),
        };
        subject.map_err(|error| in_file(&self.path, error))
    }

    #[cfg(feature = "saved")]
    fn board(&mut self) -> Result<Subject> {
        use crate::saved::SavedBoard;
        // A shell may pass a file that has no name any more.
        let has_name = |file: &File| file.metadata().is_ok_and(|it| it.is_file()) && self.path.canonicalize().is_ok();
        let board = match &mut self.rest {
            Some(file) if has_name(file) => SavedBoard::open(&self.path),
            Some(file) => SavedBoard::from_stream(&mut self.start.chain(file)),
            None => SavedBoard::from_stream(&mut &self.start[..]),
        };
        board.map(Subject::Saved)
    }

    #[cfg(not(feature = "saved"))]
    fn board(&mut self) -> Result<Subject> {
        refuse!("it is a saved board, which needs the library's 'saved' feature")
    }

    fn proof(&mut self, budget: &Budget) -> Result<Subject> {
        let mut json = std::mem::take(&mut self.start);
        if let Some(rest) = &mut self.rest {
            let more = caracole_check::MAX_BYTES + 1 - json.len();
            rest.take(more as u64).read_to_end(&mut json).map_err(from_io)?;
        }
        // One that is too long has to stay so, to be refused for that.
        if json.len() <= caracole_check::MAX_BYTES {
            let (text, is_intact) = decode(&json);
            if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| !is_intact) {
                return Err(undecoded(&text, offset));
            }
            json = text.into_owned().into_bytes();
        }
        Ok(Subject::Proof(ProofFile::new(Unchecked::from_json(&json, budget)?, &self.path)))
    }

    fn game_file(&self) -> Result<Subject> {
        if self.start.len() > MAX_GAME_FILE_BYTES {
            refuse!("a game file may be at most 1 MB");
        }
        let (text, is_intact) = decode(&self.start);
        match Link::find(&text) {
            Some(link) => subject_of(link?),
            None if has_no_settings(&text) => refuse!("it is neither a game file nor a link"),
            None => Game::from_decoded(&text, is_intact).map(Subject::Game),
        }
    }
}

/// Whether a text has words, and none that sets anything. A complaint about its syntax would only puzzle.
fn has_no_settings(text: &str) -> bool {
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|it| it.is_alphanumeric() || "_-.\"'".contains(it));
    let is_setting = |line: &str| line.starts_with("[[") || line.split_once('=').is_some_and(|it| is_key(it.0.trim()));
    // A game file in UTF-16 with no mark has these between its letters.
    let text = text.replace('\0', "");
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    lines.peek().is_some() && !lines.any(is_setting)
}

/// A link's size and view are for the explorer alone.
pub fn subject_of(link: Link) -> Result<Subject> {
    match link.play {
        Some(play) => Ok(play.into()),
        None if link.view.tour.is_some() => refuse!("that link names a tour and no game; open it in a browser"),
        None => refuse!("that link names no game; in a shell, which stops at &, put all of it in quotes"),
    }
}
