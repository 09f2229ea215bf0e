//! What a GAME turns out to be.

use super::proof_file::ProofFile;
use crate::budget::Budget;
use crate::error::{Error, Result, action, refuse, setting};
use crate::format::Play;
use crate::number;
use crate::proof::{Proof, Proved};
use crate::rules::{GAME_OPTIONS, Game, Rule, WALK_OPTIONS};
use crate::sequence::Sweep;
use crate::source::{Size, Source};
use crate::walk::WalkPlan;
use num_bigint::BigInt;

const MAX_STEPS: &str = "max-steps";

/// Whatever [`open`](crate::open()) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// A placement game, with no cells yet.
    Game(Game),
    /// A walk.
    Walk(WalkPlan),
    /// A saved board.
    #[cfg(feature = "saved")]
    Saved(crate::saved::SavedBoard),
    /// A proof, which is checked before any of it is used.
    Proof(ProofFile),
}

impl From<Play> for Subject {
    fn from(play: Play) -> Subject {
        match play {
            Play::Game(game) => Subject::Game(game),
            Play::Walk(rules) => Subject::Walk(rules.into()),
        }
    }
}

impl From<Proof> for Subject {
    fn from(proof: Proof) -> Subject {
        Proved::Repeats(proof).into()
    }
}

impl From<Proved> for Subject {
    fn from(proof: Proved) -> Subject {
        Subject::Proof(proof.into())
    }
}

impl Subject {
    /// Its placement game. It is an error if it is a walk.
    pub fn game(&self) -> Result<&Game> {
        match self {
            Subject::Game(game) => Ok(game),
            Subject::Walk(_) => refuse!("that is a walk, not a placement game; try {}", action("walk")),
            #[cfg(feature = "saved")]
            Subject::Saved(board) => Ok(board.game()),
            Subject::Proof(proof) => Ok(proof.game()),
        }
    }

    /// Its walk. It is an error if it is a placement game.
    pub fn walk(&self) -> Result<&WalkPlan> {
        match self {
            Subject::Walk(plan) => Ok(plan),
            _ => refuse!("that is a placement game, not a walk; try {}", action("place")),
        }
    }

    /// Another game in its place. It keeps its cells if that has the same rules.
    pub fn for_game(&self, game: &Game) -> Subject {
        let kept = match self {
            #[cfg(feature = "saved")]
            Subject::Saved(board) => board.for_game(game).map(Subject::Saved).ok(),
            Subject::Proof(proof) => proof.for_game(game).map(Subject::Proof),
            Subject::Game(_) | Subject::Walk(_) => None,
        };
        kept.unwrap_or_else(|| Subject::Game(game.clone()))
    }

    /// Changes the rules of [a game](Game::with_options) or [a walk](crate::rules::WalkRules::with_options). A walk also
    /// takes `max-steps`. A saved board or a proof whose rules change is played afresh.
    pub fn with_options(&self, options: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Subject> {
        options.iter().try_for_each(|(_, value)| check_is_not_swept(value.as_ref()))?;
        if let Subject::Walk(plan) = self {
            let (rules, most_moves) = walk_options(options)?;
            let rules = plan.rules.clone().with_options(rules)?;
            return Ok(Subject::Walk(WalkPlan { rules, most_moves: most_moves.unwrap_or(plan.most_moves) }));
        }
        let options = || options.iter().map(|(name, value)| (name.as_ref(), value.as_ref()));
        let is_for_walks =
            |name: &str| name == MAX_STEPS || WALK_OPTIONS.contains(&name) && !GAME_OPTIONS.contains(&name);
        if let Some((name, _)) = options().find(|(name, _)| is_for_walks(name)) {
            refuse!("{} is for walks, and this is a placement game; add {}", setting(name), setting("walk"));
        }
        Ok(self.for_game(&self.game()?.clone().with_options(options())?))
    }

    /// Itself and a size, as they are to be played. Where blocked riders stop is one of their rules, and not a size.
    pub fn sized(&self, size: &Size) -> Result<(Subject, Size)> {
        match size {
            Size::Moves(moves) if self.game()?.has_blocking() => Ok((self.stopping_at(moves)?, Size::Usual)),
            _ => Ok((self.clone(), size.clone())),
        }
    }

    /// The same, but if it has blocked riders, they stop after this move.
    pub(crate) fn stopping_at(&self, moves: &BigInt) -> Result<Subject> {
        let Some(game) = self.game().ok().filter(|game| game.has_blocking()) else { return Ok(self.clone()) };
        let last_move = u64::try_from(moves).unwrap_or(u64::MAX);
        Ok(self.for_game(&game.clone().with_rules([Rule::LastMove(Some(last_move))])?))
    }

    /// The same, but blocked riders play on to a move that is asked about.
    pub(crate) fn reaching(&self, on_move: &BigInt) -> Result<Subject> {
        let is_short = self.game().ok().and_then(Game::last_move).is_some_and(|last| *on_move > last.into());
        if is_short { self.stopping_at(on_move) } else { Ok(self.clone()) }
    }

    /// Its board, to read. It is an error if it is a walk, or a proof that the checker refuses.
    pub fn source(&self, budget: &Budget) -> Result<Source> {
        match self {
            Subject::Game(_) | Subject::Walk(_) => Ok(Source::live(self.game()?, budget)),
            #[cfg(feature = "saved")]
            Subject::Saved(board) => Source::saved(board, budget),
            Subject::Proof(proof) => match proof.board(budget)? {
                Some(proof) => Ok(proof.source(budget)),
                None => Ok(Source::live(proof.game(), budget)),
            },
        }
    }
}

pub fn check_is_not_swept(text: &str) -> Result<()> {
    if Sweep::is_in(text) {
        refuse!("{{n}} makes a sweep, which is a sequence of walks; use {}", action("sweep"));
    }
    Ok(())
}

/// The name of a rule, and its value as it was typed.
type RuleText<'a> = (&'a str, &'a str);

/// A walk's options that are rules, and the most moves that it may make, if they say.
pub fn walk_options(options: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<(Vec<RuleText<'_>>, Option<u64>)> {
    let mut rules = Vec::new();
    let mut most_moves = None;
    for (name, value) in options {
        match name.as_ref() {
            MAX_STEPS => most_moves = Some(number::count(value.as_ref()).map_err(|error| error.in_setting(MAX_STEPS))?),
            "moves" => return Err(moves_of_walk()),
            name if GAME_OPTIONS.contains(&name) && !WALK_OPTIONS.contains(&name) => {
                refuse!("{} is for placement games, and this is a walk", setting(name))
            }
            name => rules.push((name, value.as_ref())),
        }
    }
    Ok((rules, most_moves))
}

/// The error for stopping a walk as a placement game is stopped.
pub fn moves_of_walk() -> Error {
    let [moves, max_steps] = ["moves", MAX_STEPS].map(setting);
    Error::input(format!("{moves} is for placement games, and this is a walk; {max_steps} stops a walk"))
}
