//! Turns GAME into a game, and a source for its cells.

use crate::args::{GameArgs, PlayArgs, WalkPlan};
use crate::console::Meter;
use crate::failure::{Failure, Result, refuse};
use crate::{picture, saved};
use caracole::__private::game::{self, file};
use caracole::__private::place::MAX_CELLS;
use caracole::__private::proof::{self, Proof};
use caracole::__private::source::{Replay, Source};
use caracole::{Game, WalkRules};
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Subject {
    pub game: Game,
    pub origin: Origin,
    /// The label shown for the first cell.
    pub first: u8,
}

pub enum Origin {
    Live,
    Saved {
        path: PathBuf,
        cells: u64,
    },
    /// Checked already.
    Proved(Box<Proof>),
}

pub enum Play {
    Place(Subject),
    Walk(WalkPlan),
}

pub enum Loaded {
    Game(Game, Origin),
    Walk(WalkRules),
}

/// Reads a file by what it holds, whatever it is called.
pub fn load(path: &Path) -> Result<Loaded> {
    let unreadable = |cause: &dyn std::fmt::Display| Failure::reading(path, cause);
    let bytes = read_start(path, file::MAX_BYTES + 1)?;
    let named = |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    if bytes.starts_with(saved::MAGIC) || named("caracole") {
        let (game, header) = saved::describe(path)?;
        Ok(Loaded::Game(game, Origin::Saved { path: path.into(), cells: header.cells }))
    } else if bytes.starts_with(b"\x89PNG") || named("png") {
        picture::read_metadata(&bytes).map_err(|failure| unreadable(&failure.message()))
    } else if looks_like_proof(path, &bytes) {
        let proof = read_proof(path)?;
        Ok(Loaded::Game(proof.game().clone(), Origin::Proved(Box::new(proof))))
    } else if ["svg", "csv", "npy", "gif", "mp4"].into_iter().any(named) {
        Err(unreadable(&"a GAME may be a TOML file, a saved board, a proof or a PNG"))
    } else if bytes.len() > file::MAX_BYTES {
        Err(unreadable(&"a game file may be at most 1 MB"))
    } else {
        Ok(Loaded::Game(Game::from_toml(&file::decode(&bytes)).map_err(|error| unreadable(&error))?, Origin::Live))
    }
}

pub fn looks_like_proof(path: &Path, start: &[u8]) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        || file::decode(start).trim_start().starts_with('{')
}

/// Reads and checks a proof.
pub fn read_proof(path: &Path) -> Result<Proof> {
    let (bytes, mut meter) = (read_start(path, proof::MAX_BYTES + 1)?, Meter::new("cells"));
    let json = if bytes.len() > proof::MAX_BYTES { bytes } else { file::decode(&bytes).into_bytes() };
    Proof::read(&json, &mut |done, total| meter.update(done, total)).map_err(|error| match error.into() {
        Failure::Input(cause) => Failure::reading(path, cause),
        other => Failure::Failed(format!("{}: {}", path.display(), other.message())),
    })
}

pub fn read_start(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(most_bytes as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Failure::reading(path, error))
}

impl GameArgs {
    fn loaded(&self) -> Result<Loaded> {
        let looks_like_file = |word: &String| word.contains(['.', '/', '\\']) && word.contains(char::is_alphabetic);
        match (&self.words[..], self.words.join(" ").parse::<Game>()) {
            ([], _) => Ok(Loaded::Game(Game::default(), Origin::Live)),
            (_, Ok(game)) => Ok(Loaded::Game(game, Origin::Live)),
            ([word], _) if Path::new(word).is_dir() => {
                refuse!("{word} is a folder; only caracole explore opens a survey's")
            }
            ([word], _) if looks_like_file(word) || Path::new(word).is_file() => load(Path::new(word)),
            ([word], _) if word.to_lowercase().starts_with("trapped") => {
                refuse!("that is a walk, not a placement game; try caracole walk knight, or --walk knight")
            }
            (words, _) if words.iter().any(looks_like_file) => refuse!("a file is a whole game; give it alone"),
            (_, Err(error)) => Err(error.into()),
        }
    }

    fn apply(&self, original: Game, origin: Origin) -> Result<Subject> {
        let mut game = original.clone();
        if let Some(rule) = &self.attacks {
            game = game.with_attacks(rule)?;
        }
        if let Some(board) = self.board.board {
            game = game.with_board(board)?;
        }
        if !matches!(origin, Origin::Live) && !game::same_rules(&game, &original) {
            refuse!("--attacks and --board cannot change the game of a saved board or a proof");
        }
        Ok(Subject { game, origin, first: self.board.first.unwrap_or(0) })
    }

    pub fn subject(&self) -> Result<Subject> {
        match self.loaded()? {
            Loaded::Game(game, origin) => self.apply(game, origin),
            Loaded::Walk(rules) => {
                refuse!("that picture shows a walk, not a placement game; try: caracole walk {rules}")
            }
        }
    }
}

impl PlayArgs {
    pub fn play(&self) -> Result<Play> {
        let loaded =
            self.walk.clone().map_or_else(|| self.game.loaded(), |piece| Ok(Loaded::Walk(WalkRules::new(piece))))?;
        match loaded {
            Loaded::Walk(rules) => Ok(Play::Walk(self.variant.plan(rules, &self.game.board)?)),
            Loaded::Game(..) if self.variant.is_used() => refuse!("that option is for walks; add --walk PIECE"),
            Loaded::Game(game, origin) => Ok(Play::Place(self.game.apply(game, origin)?)),
        }
    }
}

impl Subject {
    /// A game with no file behind it is played as far as `limit` cells.
    pub fn source(&self, limit: u64) -> Result<Box<dyn Source>> {
        Ok(match &self.origin {
            Origin::Live => {
                Box::new(Replay::new(&self.game, limit.min(MAX_CELLS), Meter::new("cells").into_progress()))
            }
            Origin::Saved { path, .. } => Box::new(saved::open(path)?),
            Origin::Proved(proof) => Box::new(proof.duplicate()?),
        })
    }

    pub fn saved_cells(&self) -> Option<u64> {
        if let Origin::Saved { cells, .. } = self.origin { Some(cells) } else { None }
    }

    /// The number of cells, if the game can be played that far on this machine.
    pub fn playable(&self, cells: &num_bigint::BigInt) -> Result<u64> {
        let Some(cells) = u64::try_from(cells).ok().filter(|&cells| cells <= MAX_CELLS) else {
            refuse!(
                "that is too far to play: the limit is 10^16 cells, or any number with a proof (see caracole prove)"
            );
        };
        crate::output::check_memory("playing that far", caracole::__private::place::memory_needed(&self.game, cells))?;
        Ok(cells)
    }
}
