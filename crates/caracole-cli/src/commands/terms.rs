//! `caracole terms`

use crate::args::{PlayArgs, cores, mention_limit};
use crate::console::{refuse, tell};
use crate::game::{Play, WalkPlan, caveat};
use crate::sequence::{Emit, FormatArgs, tell_ending};
use caracole::{
    BigInt, Budget, Cell, Ending, Error, Extent, Result, Selection, Subject, Sweep, Transform, View, WalkView, number,
};

/// Print an integer sequence from a game or a walk
#[derive(clap::Args)]
// Clap turns an n in braces into a new line, unless an empty style stands between them.
#[command(after_help = "Views of a game:
  army:K    the labels that army K holds          empty     the labels that stay empty
  turns     labels in order of play               occupied  the labels that any army holds
  ring:K    army K's pieces in each ring          owner     each cell's army, or 0
  move      the move that fills each cell, or 0   rank      each piece's number in its army, or 0
  signed    each label, negated for army 2, or 0  labels    labels in order of play, never negated
  lead      army 1's pieces less army 2's, up to each cell
K is an army's number or its name. With two armies, turns and rank negate the second army's terms.

Views of a walk:
  path      its labels                            retreats  the labels that it steps back from
  key       its first key's value along the path  unvisited the labels that it never visits

A sweep has a walk for each term. In its piece or options, {\x1b[mn}, {n+1} and {n-1} stand for the term's
number, and {row} and {column} for its place in a triangle. Its views are squares, moves, last
and highest.

Examples:
  caracole terms --of army:1 -n 20
  caracole terms knight --of army:1 -n 10000 --format bfile
  caracole terms --of signed --along 1,0 --then nonzero,abs
  caracole terms --walk zebra -n 100
  caracole terms --walk knight --start \"{\x1b[mn}\" --of last")]
pub struct Args {
    /// Which sequence [default: army:1; path for a walk; squares for a sweep]
    #[arg(long, value_name = "VIEW")]
    of: Option<String>,
    /// How many terms
    #[arg(short = 'n', long, value_name = "COUNT", default_value = "50", value_parser = number::count)]
    count: u64,
    /// Read a view of cells (owner, move, rank or signed) at n times this step, from n = 0
    #[arg(long, value_name = "DX,DY", value_parser = step, allow_hyphen_values = true)]
    along: Option<Cell>,
    /// Make another sequence of it: any of differences, runs, abs and nonzero, in order
    #[arg(long, value_name = "STEPS")]
    then: Option<String>,
    /// Start at the N-th term, counting from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::natural)]
    from: BigInt,
    /// The b-file index of the sequence's first term [default: the label of its cell, 0 by ring or with --along,
    /// a path's first label, and 1 for a list]
    #[arg(long, value_name = "N", value_parser = number::integer, allow_hyphen_values = true)]
    offset: Option<BigInt>,
    /// Give up after this many cells [default: 1e14; 1e16 with riders; 1e10 on hilbert]
    #[arg(long, value_name = "N", value_parser = number::count)]
    max_cells: Option<u64>,
    #[command(flatten, next_help_heading = "Output")]
    format: FormatArgs,
    #[command(flatten)]
    play: PlayArgs,
    /// In a sweep, the term for a walk that is known never to be trapped, such as the ferz's
    #[arg(long, value_name = "TERM", allow_hyphen_values = true, help_heading = "Walks")]
    never: Option<i64>,
}

fn step(text: &str) -> Result<Cell> {
    match number::pair(text).map(|(x, y)| (i32::try_from(x), i32::try_from(y)))? {
        (Ok(x), Ok(y)) => Ok(Cell::new(x.into(), y.into())),
        _ => refuse!("a step may be at most 2 billion cells"),
    }
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    if args.from == BigInt::ZERO {
        refuse!("--from counts terms from 1");
    }
    let write = |offset: u8, produce: &mut dyn FnMut(Emit) -> Result<Ending>| {
        let index = match &args.offset {
            Some(offset) => offset + &args.from - 1,
            None => selection(&args, 0)?.first_index(offset),
        };
        args.format.write(index, args.play.game.path(), budget, produce).map(tell_ending)
    };
    if let Some((mut sweep, max_steps)) = args.play.sweep()? {
        return write(1, &mut |emit| of_sweep(&args, &mut sweep, max_steps, budget, emit));
    } else if args.never.is_some() {
        refuse!("--never is for a sweep, which has {{n}} in its piece or an option");
    }
    match args.play.play(budget)? {
        Play::Place(subject) => {
            let view = View::of_game(args.of.as_deref().unwrap_or("army:1"), subject.game()?)?;
            let subject = for_view(&args, subject, view)?;
            write(view.offset(subject.game()?), &mut |emit| of_game(&args, &subject, view, budget, emit))
        }
        Play::Walk(plan) => {
            let view: WalkView = args.of.as_deref().unwrap_or("path").parse()?;
            write(view.offset(&plan.rules), &mut |emit| of_walk(&args, &plan, view, budget, emit))
        }
    }
}

fn selection(args: &Args, effort: u64) -> Result<Selection> {
    let mut selection = Selection::first(args.count);
    selection.skip = &args.from - 1;
    selection.effort = effort;
    selection.along = args.along;
    selection.then = Transform::list(args.then.as_deref().unwrap_or_default())?;
    Ok(selection)
}

/// Adds a way round the limit, if that is what stopped the terms.
fn advising<T>(outcome: Result<T>, advice: &str) -> Result<T> {
    outcome.map_err(|error| match error {
        Error::OutOfReach(_) => error.reworded(|text| format!("{text}{advice}")),
        _ => error,
    })
}

fn of_game(args: &Args, subject: &Subject, view: View, budget: &Budget, emit: Emit) -> Result<Ending> {
    let mut source = subject.source(budget)?;
    let most_cells = args.max_cells.unwrap_or(source.usual_effort());
    let advice = match source.extent() {
        Extent::Live => {
            mention_limit("--max-cells", args.max_cells, source.most_cells());
            source = source.with_limit(most_cells);
            " before finding every term; --max-cells raises it"
        }
        Extent::Stored(_) => ", just past the end of the saved board; extend it with caracole place",
        _ => "",
    };
    advising(source.each_term(view, &selection(args, most_cells)?, emit), advice)
}

/// Of blocked riders, only the order of play is for good. Any other view is of the board after a stated move.
fn for_view(args: &Args, subject: Subject, view: View) -> Result<Subject> {
    let Some(caveat) = caveat(subject.game()?) else { return Ok(subject) };
    if matches!(view, View::Turns | View::Labels) {
        // Differences and runs may need more terms than they give. Moves are played only when they are read.
        let spare = if args.then.is_some() { 1_000_000_000 } else { 0 };
        return args.play.game.reaching(subject, Some(&(&args.from - 1 + args.count + spare)));
    } else if args.play.game.rules.moves.is_none() && matches!(subject, Subject::Game(_)) {
        refuse!(
            "blocked riders can reopen cells, so only --of labels or turns is final; --moves N gives {view} after N moves"
        );
    }
    tell(caveat);
    Ok(subject)
}

fn of_walk(args: &Args, plan: &WalkPlan, view: WalkView, budget: &Budget, emit: Emit) -> Result<Ending> {
    let listed = plan.rules.each_term(view, &selection(args, plan.max_steps)?, budget, emit);
    advising(listed, "; --max-steps raises the limit")
}

fn of_sweep(args: &Args, sweep: &mut Sweep, max_steps: u64, budget: &Budget, emit: Emit) -> Result<Ending> {
    let view = args.of.as_deref().unwrap_or("squares").parse()?;
    (sweep.threads, sweep.never) = (cores(), args.never);
    advising(sweep.each_term(view, &selection(args, max_steps)?, budget, emit), "; --max-steps raises the limit")
}
