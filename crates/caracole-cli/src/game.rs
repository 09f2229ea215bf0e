//! Turns GAME and its options into a game or a walk.

use crate::args::{BoardArgs, GameArgs, PlayArgs, RuleArgs, WalkArgs};
use crate::console::{refuse, tell};
use caracole::text::grouped;
use caracole::{BigInt, Budget, Error, Game, Result, RuleOption, Subject, Sweep, WalkRules};
use std::ffi::OsStr;
use std::path::Path;

pub enum Play {
    /// It is not a walk.
    Place(Subject),
    Walk(WalkPlan),
}

/// A walk, and how far to take it.
pub struct WalkPlan {
    pub rules: WalkRules,
    pub max_steps: u64,
}

/// Those that are given.
fn given<const COUNT: usize>(options: [(&'static str, Option<String>); COUNT]) -> Vec<RuleOption> {
    options.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn switch(is_on: bool) -> Option<String> {
    is_on.then(|| "true".into())
}

impl BoardArgs {
    pub fn options(&self) -> Vec<RuleOption> {
        let first = self.first.map(|first| first.to_string());
        given([("board", self.board.clone()), ("within", self.within.clone()), ("first", first)])
    }
}

impl RuleArgs {
    /// All but `--moves`.
    pub fn options(&self) -> Vec<RuleOption> {
        let RuleArgs { turns, opening, spirals, shared_cursor, blocking, moves: _ } = self;
        given([
            ("turns", turns.clone()),
            ("opening", (!opening.is_empty()).then(|| opening.join(","))),
            ("spirals", spirals.clone()),
            ("shared-cursor", switch(*shared_cursor)),
            ("blocking", switch(*blocking)),
        ])
    }
}

impl GameArgs {
    /// The file or folder that GAME names, if it names one.
    pub fn path(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        (word.to_string_lossy().parse::<Game>().is_err() && Path::new(word).exists()).then(|| Path::new(word))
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

    /// It applies `--moves` only to blocked riders.
    fn with_options(&self, subject: Subject) -> Result<Subject> {
        let attacks = given([("attacks", self.attacks.clone())]);
        let options = [attacks, self.board.options(), self.rules.options()].concat();
        let game = subject.game()?.clone().with_options(options)?;
        if self.rules.blocking && !game.has_riders() {
            tell("No piece of this game is a rider, so --blocking changes none of its moves.");
        }
        if !matches!(subject, Subject::Game(_)) && subject.game()?.rules() != game.rules() {
            refuse!("options cannot change the game of a saved board or a proof");
        }
        let subject = subject.for_game(&game);
        match self.rules.moves {
            Some(moves) if subject.game()?.has_blocking() => stopping_at(subject, moves),
            _ => Ok(subject),
        }
    }

    fn check_moves(&self, subject: Subject) -> Result<Subject> {
        if self.rules.moves.is_some() && !subject.game()?.has_blocking() {
            refuse!("without --blocking, only place takes --moves; render and animate have --move");
        }
        Ok(subject)
    }

    /// A placement game, and whatever cells came with it.
    pub fn subject(&self, budget: &Budget) -> Result<Subject> {
        self.check_moves(self.subject_to_stop(budget)?)
    }

    /// The same, for a command that can stop any game after `--moves`.
    pub fn subject_to_stop(&self, budget: &Budget) -> Result<Subject> {
        self.with_options(self.opened(budget)?)
    }

    /// Lets blocked riders play on to a move that is asked about, unless `--moves` says where they stop.
    pub fn reaching(&self, subject: Subject, on_move: Option<&BigInt>) -> Result<Subject> {
        let on_move = on_move.map_or(0, |it| u64::try_from(it).unwrap_or(u64::MAX));
        let is_short = subject.game()?.last_move().is_some_and(|last| last < on_move) && self.rules.moves.is_none();
        if is_short { stopping_at(subject, on_move) } else { Ok(subject) }
    }
}

/// A saved board of blocked riders is of no use for any other last move.
fn stopping_at(subject: Subject, moves: u64) -> Result<Subject> {
    let game = subject.game()?.clone().with_options([("moves", moves.to_string())])?;
    Ok(subject.for_game(&game))
}

/// What must be said of any board of a game, if anything.
pub fn caveat(game: &Game) -> Option<String> {
    let moves = grouped(game.last_move()?);
    Some(format!(
        "This is the board after {moves} moves. Blocked riders can reopen cells, so none is known to be final."
    ))
}

impl WalkArgs {
    fn options(&self) -> Vec<RuleOption> {
        let WalkArgs { start, max_steps: _, visits, step_back, prefer, forbid } = self.clone();
        given([
            ("start", start),
            ("visits", visits),
            ("step-back", switch(step_back)),
            ("prefer", prefer),
            ("forbid", forbid),
        ])
    }

    fn with_board(&self, board: &BoardArgs) -> Vec<RuleOption> {
        [self.options(), board.options()].concat()
    }

    pub fn plan(&self, rules: WalkRules, board: &BoardArgs) -> Result<WalkPlan> {
        let options = self.with_board(board);
        if options.iter().any(|(_, value)| Sweep::is_in(value)) {
            refuse!("{SWEEPS}");
        }
        let rules = rules.with_options(options)?;
        Ok(WalkPlan { max_steps: self.max_steps.unwrap_or(rules.usual_effort()), rules })
    }
}

const SWEEPS: &str = "{n} makes a sweep, which is a sequence: use caracole terms --walk";

/// The classic walk of a piece.
pub fn walk_of(piece: &str) -> Result<WalkRules> {
    if Sweep::is_in(piece) {
        refuse!("{SWEEPS}");
    }
    piece.parse().map(WalkRules::new)
}

impl PlayArgs {
    fn check_walk(&self) -> Result<()> {
        let game = &self.game;
        if game.attacks.is_some() || game.rules.moves.is_some() || !game.rules.options().is_empty() {
            refuse!("that option is for placement games, and this is a walk");
        }
        Ok(())
    }

    /// The sweep that the options make, if any has a place for the term's number, and the most moves of each walk.
    pub fn sweep(&self) -> Result<Option<(Sweep, u64)>> {
        let options = self.variant.with_board(&self.game.board);
        let is_swept = options.iter().map(|it| &it.1).chain(&self.walk).any(|text| Sweep::is_in(text));
        let Some(piece) = self.walk.as_ref().filter(|_| is_swept) else {
            return if is_swept { refuse!("only walks can be swept; add --walk PIECE") } else { Ok(None) };
        };
        self.check_walk()?;
        let sweep = Sweep::new(piece, options)?;
        let max_steps = self.variant.max_steps.unwrap_or(sweep.usual_effort());
        Ok(Some((sweep, max_steps)))
    }

    pub fn play(&self, budget: &Budget) -> Result<Play> {
        let subject = match &self.walk {
            Some(piece) => Subject::Walk(walk_of(piece).map_err(|error| match caracole::open(piece, budget) {
                Ok(Subject::Walk(_)) => {
                    Error::Input("a walk's file or link is a whole GAME; give it without --walk".into())
                }
                _ => error,
            })?),
            None => self.game.opened(budget)?,
        };
        match subject {
            Subject::Walk(rules) => self.check_walk().and(self.variant.plan(rules, &self.game.board)).map(Play::Walk),
            _ if self.variant.max_steps.is_some() || !self.variant.options().is_empty() => {
                refuse!("that option is for walks; add --walk PIECE")
            }
            _ => self.game.check_moves(self.game.with_options(subject)?).map(Play::Place),
        }
    }
}
