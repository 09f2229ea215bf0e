//! Turns GAME and its options into a game or a walk.

use crate::args::{BoardArgs, GameArgs, PlayArgs, WalkArgs};
use crate::console::refuse;
use caracole::{Budget, Game, Result, Subject, Walk, WalkRules};
use std::ffi::OsStr;
use std::path::Path;

const DEFAULT_MAX_STEPS: u64 = 100_000_000;

pub enum Play {
    /// It is not a walk.
    Place(Subject),
    Walk(WalkPlan),
}

/// A walk, and how to show it.
pub struct WalkPlan {
    pub rules: WalkRules,
    pub max_steps: u64,
    /// The label shown for the first cell.
    pub first: u8,
}

impl WalkPlan {
    /// A label of the library's, as the user wants it shown.
    pub fn shown(&self, label: u64) -> u64 {
        label - 1 + u64::from(self.first)
    }
}

impl GameArgs {
    /// The label shown for the first cell of a placement game.
    pub fn first(&self) -> u8 {
        self.board.first.unwrap_or(0)
    }

    /// The file or folder that GAME names, if it names one.
    pub fn path(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        word.to_string_lossy().parse::<Game>().is_err().then(|| Path::new(word))
    }

    fn opened(&self, budget: &Budget) -> Result<Subject> {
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

    fn with_options(&self, subject: Subject) -> Result<Subject> {
        let mut game = subject.game()?.clone();
        if let Some(rule) = &self.attacks {
            game = game.with_attacks(rule)?;
        }
        if let Some(board) = self.board.board {
            game = game.with_board(board)?;
        }
        match subject {
            Subject::Game(_) => Ok(Subject::Game(game)),
            _ if subject.game()?.rules() == game.rules() => Ok(subject),
            _ => refuse!("--attacks and --board cannot change the game of a saved board or a proof"),
        }
    }

    /// A placement game, and whatever cells came with it.
    pub fn subject(&self, budget: &Budget) -> Result<Subject> {
        self.with_options(self.opened(budget)?)
    }
}

impl WalkArgs {
    fn is_used(&self) -> bool {
        let WalkArgs { start, max_steps, visits, step_back, prefer } = self;
        start.is_some() || max_steps.is_some() || visits.is_some() || *step_back || prefer.is_some()
    }

    pub fn plan(&self, mut rules: WalkRules, board: &BoardArgs) -> Result<WalkPlan> {
        let first = board.first.unwrap_or(1);
        if let Some(start) = self.start {
            let Some(index) = start.checked_sub(first.into()) else {
                refuse!("labels of walks start at 1; see --first")
            };
            rules.start = index.saturating_add(1);
        }
        rules.board = board.board.unwrap_or(rules.board);
        rules.visits = self.visits.unwrap_or(rules.visits);
        rules.step_back |= self.step_back;
        rules.preference = self.prefer.unwrap_or(rules.preference);
        Walk::new(&rules)?;
        Ok(WalkPlan { rules, max_steps: self.max_steps.unwrap_or(DEFAULT_MAX_STEPS), first })
    }
}

impl PlayArgs {
    pub fn play(&self, budget: &Budget) -> Result<Play> {
        let subject = match &self.walk {
            Some(piece) => Subject::Walk(WalkRules::new(piece.clone())),
            None => self.game.opened(budget)?,
        };
        match subject {
            Subject::Walk(rules) => self.variant.plan(rules, &self.game.board).map(Play::Walk),
            _ if self.variant.is_used() => refuse!("that option is for walks; add --walk PIECE"),
            _ => self.game.with_options(subject).map(Play::Place),
        }
    }
}
