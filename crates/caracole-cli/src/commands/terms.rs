//! `caracole terms`

use crate::args::{PlayArgs, WalkPlan};
use crate::console::{Meter, tell};
use crate::failure::{Failure, Result, refuse};
use crate::sequence::{Emit, FormatArgs};
use crate::subject::{Origin, Play, Subject};
use caracole::__private::source::terms::{self, Wanted};
use caracole::__private::text::grouped;
use caracole::__private::walk::terms::{self as walk_terms, Ending};
use caracole::__private::{game, number, place};
use num_bigint::BigInt;

const DEFAULT_MAX_CELLS: u64 = 10_000_000_000;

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
    /// Give up after this many cells [default: 1e10, or 1e16 with riders]
    #[arg(long, value_name = "N", value_parser = number::count, help_heading = None)]
    max_cells: Option<u64>,
    #[command(flatten, next_help_heading = "Output")]
    format: FormatArgs,
}

pub fn run(args: Args) -> Result<()> {
    if args.from.bits() == 0 {
        refuse!("--from counts terms from 1");
    }
    let play = args.play.play()?;
    args.format.write(&args.offset + &args.from - 1, |emit| match &play {
        Play::Place(subject) => of_game(&args, subject, emit),
        Play::Walk(plan) => of_walk(&args, plan, emit),
    })
}

fn of_game(args: &Args, subject: &Subject, emit: Emit) -> Result<()> {
    let default = if game::has_riders(&subject.game) { place::MAX_CELLS } else { DEFAULT_MAX_CELLS };
    let most_cells = args.max_cells.unwrap_or(default);
    let view = args.of.as_deref().unwrap_or("army:1").parse()?;
    let wanted = Wanted { view, skip: &args.from - 1, count: args.count, first: subject.first, most_cells };
    terms::terms(&mut *subject.source(most_cells)?, &wanted, emit).map_err(|error| match error.into() {
        Failure::Failed(text) if text.contains("limit of") => Failure::Failed(match subject.origin {
            Origin::Saved { .. } => {
                format!("{text}, just past the end of the saved board; extend it with caracole place")
            }
            _ => format!("{text} before finding every term; --max-cells raises it"),
        }),
        other => other,
    })
}

fn of_walk(args: &Args, plan: &WalkPlan, emit: Emit) -> Result<()> {
    let view = args.of.as_deref().unwrap_or("path").parse()?;
    let skip = u64::try_from(&args.from - 1).unwrap_or(u64::MAX);
    let wanted = walk_terms::Wanted { view, skip, count: args.count, first: plan.first, max_steps: plan.max_steps };
    let mut meter = Meter::new("steps");
    let goal = skip.saturating_add(args.count).min(plan.max_steps);
    match walk_terms::terms(&plan.rules, &wanted, emit, &mut |moves| meter.update(moves, goal.max(moves)))? {
        Ending::Complete => Ok(()),
        Ending::Trapped => {
            tell("The piece is trapped there, so the sequence ends.");
            Ok(())
        }
        Ending::StepLimit => Err(Failure::Failed(format!(
            "stopped at the limit of {} moves; --max-steps raises it",
            grouped(plan.max_steps)
        ))),
    }
}
