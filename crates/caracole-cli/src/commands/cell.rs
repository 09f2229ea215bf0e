//! `caracole cell`

use crate::aim;
use crate::args::GameArgs;
use crate::console::{say, tell};
use caracole::board::Point;
use caracole::request::{CellReport, WhichCell};
use caracole::{BigInt, Budget, Result, number};

/// Say who owns a cell and since when, or why it is empty
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("which").required(true),
    after_help = "Examples:
  caracole cell --label 7
  caracole cell board.caracole --at -40000,231 --json
  caracole cell --at 1e100,7"
)]
pub struct Args {
    /// The cell with this label
    #[arg(long, value_name = "N", group = "which", value_parser = number::natural, allow_hyphen_values = true)]
    label: Option<BigInt>,
    /// The cell at these coordinates
    #[arg(long, value_name = "X,Y", group = "which", value_parser = aim::point, allow_hyphen_values = true)]
    at: Option<Point>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let mut source = args.game.subject(budget)?.source(budget)?;
    let which = args.label.map(WhichCell::Label).or(args.at.map(WhichCell::At)).expect("clap requires one");
    let report = CellReport::of(&mut source, &which, None)?;
    source.game().caveat().into_iter().for_each(tell);
    say!("{}", if args.json { report.to_json() } else { report.sentences.join("\n  ") });
    Ok(())
}
