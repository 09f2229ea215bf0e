//! `caracole terms`

use crate::args::{PlayArgs, mention_limit};
use crate::console::{refuse, tell};
use crate::game::{Play, WalkPlan};
use crate::sequence::{Emit, FormatArgs};
use caracole::{BigInt, Board, Budget, Ending, Error, Extent, MAX_CELLS, Result, Selection, Subject, number};

/// About a minute, if a game's rings repeat.
const DEFAULT_MAX_CELLS: u64 = 100_000_000_000_000;
/// The Hilbert curve is played a move at a time.
const DEFAULT_MAX_HILBERT_CELLS: u64 = 10_000_000_000;

/// Print an integer sequence from a game or a walk
#[derive(clap::Args)]
#[command(after_help = "Views of a game:
  army:K    the labels that army K holds          empty     the labels that stay empty
  turns     labels in order of play               occupied  the labels that any army holds
  ring:K    army K's pieces in each ring          owner     each cell's army, or 0
  move      the move that fills each cell, or 0   rank      each piece's number in its army, or 0
  signed    each label, negated for army 2, or 0  lead      army 1's pieces less army 2's, up to each cell
With two armies, turns and rank negate the second army's terms.

Views of a walk:
  path      its labels                            retreats  the labels that it steps back from

Examples:
  caracole terms --of army:1 -n 20
  caracole terms knight --of army:1 -n 10000 --format bfile
  caracole terms --walk zebra -n 100")]
pub struct Args {
    #[command(flatten)]
    play: PlayArgs,
    /// Which sequence [default: army:1, or path for a walk]
    #[arg(long, value_name = "VIEW", help_heading = None)]
    of: Option<String>,
    /// How many terms
    #[arg(short = 'n', long, value_name = "COUNT", default_value = "50", value_parser = number::count, help_heading = None)]
    count: u64,
    /// Start at the N-th term, counting from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::natural, help_heading = None)]
    from: BigInt,
    /// The b-file index of the sequence's first term
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::integer, allow_hyphen_values = true, help_heading = None)]
    offset: BigInt,
    /// Give up after this many cells [default: 1e14; 1e16 with riders; 1e10 on hilbert]
    #[arg(long, value_name = "N", value_parser = number::count, help_heading = None)]
    max_cells: Option<u64>,
    #[command(flatten, next_help_heading = "Output")]
    format: FormatArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    if args.from == BigInt::ZERO {
        refuse!("--from counts terms from 1");
    }
    let play = args.play.play(budget)?;
    let index = &args.offset + &args.from - 1;
    let ending = args.format.write(index, args.play.game.path(), budget, |emit| match &play {
        Play::Place(subject) => of_game(&args, subject, budget, emit).map(|()| Ending::Complete),
        Play::Walk(plan) => of_walk(&args, plan, budget, emit),
    })?;
    if ending == Ending::Trapped {
        tell("The piece is trapped there, so the sequence ends.");
    }
    Ok(())
}

fn selection(args: &Args, first: u8, effort: u64) -> Selection {
    let mut selection = Selection::first(args.count);
    selection.skip = &args.from - 1;
    selection.first_label = Some(first);
    selection.effort = effort;
    selection
}

/// Adds a way round the limit, if that is what stopped the terms.
fn advising<T>(outcome: Result<T>, advice: &str) -> Result<T> {
    outcome.map_err(|error| match error {
        Error::OutOfReach(_) => error.reworded(|text| format!("{text}{advice}")),
        _ => error,
    })
}

fn of_game(args: &Args, subject: &Subject, budget: &Budget, emit: Emit) -> Result<()> {
    let view = args.of.as_deref().unwrap_or("army:1").parse()?;
    let mut source = subject.source(budget)?;
    let most_cells = args.max_cells.unwrap_or(match source.game() {
        game if game.has_riders() => MAX_CELLS,
        game if game.board() == Board::Hilbert => DEFAULT_MAX_HILBERT_CELLS,
        _ => DEFAULT_MAX_CELLS,
    });
    let advice = match source.extent() {
        Extent::Live => {
            mention_limit("--max-cells", args.max_cells, MAX_CELLS);
            source = source.with_limit(most_cells);
            " before finding every term; --max-cells raises it"
        }
        Extent::Stored(_) => ", just past the end of the saved board; extend it with caracole place",
        _ => "",
    };
    advising(source.each_term(view, &selection(args, args.play.game.first(), most_cells), emit), advice)
}

fn of_walk(args: &Args, plan: &WalkPlan, budget: &Budget, emit: Emit) -> Result<Ending> {
    let view = args.of.as_deref().unwrap_or("path").parse()?;
    let listed = plan.rules.each_term(view, &selection(args, plan.first, plan.max_steps), budget, emit);
    advising(listed, "; --max-steps raises it")
}
