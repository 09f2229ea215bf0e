//! Integer sequences, from games, walks, sweeps, colourings and the OEIS.

use crate::board::Point;
use crate::budget::Budget;
use crate::error::{ErrorKind, Result, refuse, setting};
use crate::open::{Subject, moves_of_walk, walk_options};
use crate::place::{MAX_CELLS, most_cells};
use crate::rules::{DEFAULT_LAST_MOVE, Game, Rotation, WalkRules};
use crate::sequence::oeis::{Effort, Entry, Recipe};
use crate::sequence::{Colouring, ColouringView, MOST_COLOURED_CELLS};
use crate::sequence::{Emit, Ending, Selection, Sweep, SweepView, Term, Transform, View, WalkView};
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;

const USUAL_COUNT: u64 = 50;
/// About a minute, if a game's rings repeat.
const USUAL_CELLS: u64 = 100_000_000_000_000;
/// A board without long legs is played a move at a time.
const USUAL_SHORT_LEG_CELLS: u64 = 10_000_000_000;
/// A few seconds' search of a leaper's colouring, for a value that may never occur.
const USUAL_SEARCHED_CELLS: u64 = 100_000_000;
/// Differences and runs may need more moves than they give terms. Moves are played only when they are read.
const SPARE_MOVES: u64 = 1_000_000_000;

/// Which terms are wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The name of a view. The usual one is `army:1`, or `path` for a walk, `squares` for a sweep and `value` for a
    /// colouring.
    pub of: Option<String>,
    /// How many: 50, or fewer for a slow entry of the OEIS.
    pub count: Option<u64>,
    /// Terms to leave out at the start.
    pub skip: BigInt,
    /// For a view of cells, the step of a spoke to read it along: term n is at n times this, from n = 0.
    pub along: Option<Point>,
    /// What to make of the terms, in order.
    pub then: Vec<Transform>,
    /// For a placement game, the move at which its board stops.
    pub moves: Option<BigInt>,
    /// Whether they are of a board that the reader already has, and so knows where its blocked riders stop.
    pub is_of_own_board: bool,
    /// For a placement game, the cells after which to give up: 10^14, or 10^16 with riders, and fewer where it is slow.
    /// For a colouring it is 10^9, or 10^8 in search of one value.
    pub max_cells: Option<u64>,
    /// For a sweep, the term for a walk that is known never to be trapped.
    pub never: Option<i64>,
}

/// Terms that are ready to be listed.
#[derive(Debug)]
pub struct Listing {
    recipe: Listed,
    selection: Selection,
    /// The index that a b-file gives the first of them.
    pub first_index: BigInt,
    /// What must be said of them, if anything.
    pub caveat: Option<String>,
    /// Whether the cells to look through were not given, so that a game which leaps may go further.
    is_limit_usual: bool,
}

#[derive(Debug)]
enum Listed {
    Game(Subject, View),
    Walk(WalkRules, WalkView),
    Sweep(Sweep, SweepView),
    Colouring(Colouring, ColouringView),
    Entry(&'static Entry),
}

impl Terms {
    /// Those of a game or a walk.
    pub fn of(&self, subject: &Subject) -> Result<Listing> {
        self.check_not_never()?;
        let Subject::Walk(plan) = subject else { return self.of_game(subject) };
        let view: WalkView = self.of.as_deref().unwrap_or("path").parse()?;
        self.of_walks(Listed::Walk(plan.rules.clone(), view), view.offset(&plan.rules), plan.most_moves)
    }

    /// Those of a [`Sweep`]. Its options are those that a walk's [subject](Subject::with_options) takes.
    pub fn of_sweep(&self, piece: &str, options: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Listing> {
        if !Sweep::is_among(piece, options) {
            refuse!("a sweep has {{n}} in its piece or in a rule, for the term's number");
        }
        let (rules, most_moves) = walk_options(options)?;
        let mut sweep = Sweep::new(piece, rules)?;
        sweep.never = self.never;
        let effort = most_moves.unwrap_or(sweep.usual_effort());
        self.of_walks(Listed::Sweep(sweep, self.of.as_deref().unwrap_or("squares").parse()?), 1, effort)
    }

    /// Those of a piece's least-excluded colouring, in which each cell in turn gets the least value that no earlier cell
    /// which attacks it has. Its options are `board`, `within` and `first`, and its values start where its labels do.
    pub fn of_mex(&self, piece: &str, options: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Listing> {
        self.check_not_never()?;
        if self.moves.is_some() {
            refuse!("{} has no meaning for a colouring, in which nobody moves", setting("moves"));
        }
        let colouring = Colouring::new(piece, options)?;
        let view = colouring.view(self.of.as_deref())?;
        let effort = match (self.max_cells, view) {
            (Some(cells @ ..=MOST_COLOURED_CELLS), _) => cells,
            (Some(_), _) => {
                refuse!("{} may be at most {} for a colouring", setting("max-cells"), grouped(MOST_COLOURED_CELLS))
            }
            (None, ColouringView::Values) => MOST_COLOURED_CELLS,
            (None, ColouringView::CellsOf(_)) => USUAL_SEARCHED_CELLS,
        };
        let offset = view.offset(&colouring);
        self.listing(Listed::Colouring(colouring, view), offset, effort)
    }

    /// Those of an entry in the OEIS. It reads only `count` and `skip`. A walk may take `max_steps` moves, or else any
    /// number.
    pub fn of_entry(&self, entry: &'static Entry, max_steps: Option<u64>) -> Listing {
        let mut selection = Selection::first(self.count.or(entry.quick_terms()).unwrap_or(USUAL_COUNT));
        selection.skip = self.skip.clone();
        selection.effort = max_steps.unwrap_or(u64::MAX);
        Listing {
            recipe: Listed::Entry(entry),
            selection,
            first_index: &self.skip + entry.offset(),
            caveat: None,
            is_limit_usual: true,
        }
    }

    fn check_not_never(&self) -> Result<()> {
        if self.never.is_some() {
            refuse!("{} is for a sweep, which has {{n}} in its piece or a rule", setting("never"));
        }
        Ok(())
    }

    fn of_walks(&self, recipe: Listed, offset: u8, effort: u64) -> Result<Listing> {
        if self.moves.is_some() {
            return Err(moves_of_walk());
        }
        self.listing(recipe, offset, effort)
    }

    fn of_game(&self, subject: &Subject) -> Result<Listing> {
        let game = subject.game()?;
        let view = View::of_game(self.of.as_deref().unwrap_or("army:1"), game)?;
        let effort = match self.max_cells {
            Some(cells @ ..=MAX_CELLS) => cells,
            Some(_) => refuse!("{} may be at most {} (10^16)", setting("max-cells"), grouped(MAX_CELLS)),
            None => usual_cells(game),
        };
        // Of blocked riders, only the order of play is for good. Any other view is of the board after a stated move.
        let is_for_good = matches!(view, View::Turns | View::Labels);
        let is_stop_unstated =
            game.last_move() == Some(DEFAULT_LAST_MOVE) && matches!(subject, Subject::Game(_)) && !self.is_of_own_board;
        let subject = match &self.moves {
            Some(moves) => subject.stopping_at(moves)?,
            None if is_for_good => {
                let spare = if self.then.is_empty() { 0 } else { SPARE_MOVES };
                subject.reaching(&(&self.skip + self.count.unwrap_or(USUAL_COUNT) + spare))?
            }
            None if is_stop_unstated => refuse!(
                "blocked riders can reopen cells, so only the views labels and turns are final; {} gives {view} after that many moves",
                setting("moves")
            ),
            None => subject.clone(),
        };
        let caveat = subject.game()?.caveat().filter(|_| !is_for_good);
        Ok(Listing { caveat, ..self.listing(Listed::Game(subject, view), view.offset(game), effort)? })
    }

    fn listing(&self, recipe: Listed, offset: u8, effort: u64) -> Result<Listing> {
        let along = self.along.as_ref().map(|step| step.to_cell().filter(|step| step.reach() <= i32::MAX as u64));
        if along == Some(None) {
            refuse!("{} may step at most 2 billion cells", setting("along"));
        }
        let selection = Selection {
            skip: self.skip.clone(),
            count: self.count.unwrap_or(USUAL_COUNT),
            last_move: self.moves.clone(),
            effort,
            along: along.flatten(),
            then: self.then.clone(),
        };
        Ok(Listing {
            recipe,
            first_index: selection.first_index(offset),
            selection,
            caveat: None,
            is_limit_usual: self.max_cells.is_none(),
        })
    }
}

/// How many cells are worth looking through for the terms of a sequence, which may have no more.
fn usual_cells(game: &Game) -> u64 {
    if Rotation::of(game.rules()).is_none() || game.has_riders() {
        most_cells(game.rules())
    } else if !game.board().has_long_legs() {
        USUAL_SHORT_LEG_CELLS
    } else {
        USUAL_CELLS
    }
}

impl Listing {
    /// The most terms that it will list.
    pub fn count(&self) -> u64 {
        self.selection.count
    }

    /// The entries of the OEIS that these are terms of, among those that Caracole computes.
    pub fn oeis(&self) -> Vec<&'static Entry> {
        let recipe = match &self.recipe {
            Listed::Game(subject, view) => Recipe::Place(subject.game().expect("it has a view").clone(), *view),
            Listed::Walk(rules, view) => Recipe::Walk(rules.clone(), *view),
            Listed::Sweep(sweep, view) => Recipe::Table(sweep.clone(), *view),
            Listed::Colouring(colouring, view) => Recipe::Colouring(colouring.clone(), *view),
            Listed::Entry(entry) => return vec![entry],
        };
        Entry::of_sequence(&recipe, &self.selection)
    }

    /// Hands `emit` the terms as they are found, until it fails.
    pub fn run(&self, budget: &Budget, emit: Emit) -> Result<Ending> {
        let selection = &self.selection;
        let emit = &mut |terms: &[Term]| emit(terms).and_then(|()| budget.check());
        let listed = match &self.recipe {
            Listed::Game(subject, _) => {
                let source = subject.source(budget)?;
                let limited = if self.is_limit_usual { Source::with_limit_unless_it_leaps } else { Source::with_limit };
                return self.read(&mut limited(source, selection.effort), emit);
            }
            Listed::Walk(rules, view) => rules.each_batch(*view, selection, budget, emit),
            Listed::Sweep(sweep, view) => sweep.each_batch(*view, selection, budget, emit),
            Listed::Colouring(colouring, view) => {
                return advised(colouring.each_batch(*view, selection, budget, emit), advice_on_cells());
            }
            Listed::Entry(entry) => {
                let effort = Effort { moves_per_walk: selection.effort, ..Effort::default() };
                entry.each_batch(&selection.skip, selection.count, effort, budget, emit)
            }
        };
        advised(listed, format!("; {} raises the limit", setting("max-steps")))
    }

    /// The same for a placement game, from a source of it that is open already.
    pub fn read(&self, source: &mut Source, emit: Emit) -> Result<Ending> {
        let Listed::Game(_, view) = &self.recipe else { refuse!("those terms are not of a placement game") };
        let listed = view.each_batch(source, &self.selection, emit);
        advised(listed, advice_on_cells())
    }
}

fn advice_on_cells() -> String {
    format!(" before finding every term; {} raises it", setting("max-cells"))
}

/// Adds a way round the limit, if that is what stopped the terms.
fn advised(listed: Result<Ending>, advice: String) -> Result<Ending> {
    listed.map_err(|error| match error.kind() {
        ErrorKind::OutOfReach { limit: Some(_) } => error.reworded(|text| format!("{text}{advice}")),
        _ => error,
    })
}
