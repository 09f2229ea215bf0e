//! Turns GAME and its flags into a subject and its options.

use crate::args::{BoardArgs, GameArgs, PlayArgs, RuleArgs, WalkArgs};
use crate::console::tell;
use caracole::open::{Subject, open_walk};
use caracole::rules::RuleOption;
use caracole::shading::Colour;
use caracole::{Budget, Game, Result, refuse};
use std::ffi::OsStr;
use std::path::Path;

/// Those that are given.
pub fn given<const COUNT: usize>(options: [(&'static str, Option<String>); COUNT]) -> Vec<RuleOption> {
    options.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn switch(is_on: bool) -> Option<String> {
    is_on.then(|| "true".into())
}

/// The file or folder that a word names, if it names one.
pub fn path_of(word: &OsStr) -> Option<&Path> {
    let path = Path::new(word);
    (word.to_string_lossy().parse::<Game>().is_err() && path.exists()).then_some(path)
}

impl BoardArgs {
    pub fn options(&self) -> Vec<RuleOption> {
        let BoardArgs { board, within, without, first } = self.clone();
        given([("board", board), ("within", within), ("without", without), ("first", first)])
    }
}

impl RuleArgs {
    pub fn options(&self) -> Vec<RuleOption> {
        let RuleArgs { turns, opening, spirals, shared_cursor, blocking, moves } = self.clone();
        given([
            ("turns", turns),
            ("opening", opening),
            ("spirals", spirals),
            ("shared-cursor", switch(shared_cursor)),
            ("blocking", switch(blocking)),
            ("moves", moves.map(|moves| moves.to_string())),
        ])
    }
}

impl WalkArgs {
    pub fn options(&self) -> Vec<RuleOption> {
        let WalkArgs { start, max_steps, visits, step_back, prefer, forbid } = self.clone();
        given([
            ("start", start),
            ("max-steps", max_steps),
            ("visits", visits),
            ("step-back", switch(step_back)),
            ("prefer", prefer),
            ("forbid", forbid),
        ])
    }
}

impl GameArgs {
    pub fn path(&self) -> Option<&Path> {
        if let [word] = &self.words[..] { path_of(word) } else { None }
    }

    fn options(&self) -> Vec<RuleOption> {
        [given([("attacks", self.attacks.clone())]), self.board.options(), self.rules.options()].concat()
    }

    /// A flag takes one word, so the rest of a value that has a space in it is read as GAME.
    fn opened(&self, budget: &Budget) -> Result<Subject> {
        let advice = match self.words.last().and_then(|word| word.to_str()) {
            Some("landscape" | "portrait") => "to turn the paper, write it like --size A4-landscape",
            Some(word) if word.starts_with(char::is_alphabetic) && Colour::opaque(word).is_ok() => {
                "a list of colours has commas and no spaces, like --colours navy,gold"
            }
            Some(word) if word.parse::<u64>().is_ok() && self.board.without.is_some() => {
                "a list of labels has commas and no spaces, like --without 10,2084"
            }
            _ => return self.read_words(budget),
        };
        self.read_words(budget).map_err(|error| error.reworded(|text| format!("{text}; {advice}")))
    }

    fn read_words(&self, budget: &Budget) -> Result<Subject> {
        let is_file = |word: &Path| word.is_file() || word.extension().is_some_and(|it| !it.is_empty());
        match &self.words[..] {
            [] => Ok(Subject::Game(Game::default())),
            [word] => caracole::open(word, budget),
            words => match words.join(OsStr::new(" ")).to_string_lossy().parse() {
                Err(_) if words.iter().map(Path::new).any(is_file) => refuse!("a file is a whole game; give it alone"),
                parsed => parsed.map(Subject::Game),
            },
        }
    }

    fn with_options(&self, subject: &Subject, options: &[RuleOption]) -> Result<Subject> {
        let subject = subject.with_options(options)?;
        if self.rules.blocking && !subject.game()?.has_riders() {
            tell("No piece of this game is a rider, so --blocking changes none of its moves.");
        }
        Ok(subject)
    }

    /// A placement game, and whatever cells came with it.
    pub fn subject(&self, budget: &Budget) -> Result<Subject> {
        let subject = self.opened(budget)?;
        subject.game()?;
        self.with_options(&subject, &self.options())
    }
}

impl PlayArgs {
    pub fn path(&self) -> Option<&Path> {
        self.walk.as_deref().map_or(self.game.path(), path_of)
    }

    pub fn options(&self) -> Vec<RuleOption> {
        [self.game.options(), self.variant.options()].concat()
    }

    /// A game or a walk.
    pub fn subject(&self, budget: &Budget) -> Result<Subject> {
        let subject = match &self.walk {
            Some(piece) => open_walk(piece, budget)?,
            None => self.game.opened(budget)?,
        };
        self.game.with_options(&subject, &self.options())
    }
}
