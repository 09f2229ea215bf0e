//! `caracole cell`

use crate::args::GameArgs;
use crate::console::{refuse, say, tell};
use crate::game::caveat;
use crate::json;
use caracole::text::grouped;
use caracole::{BigInt, Budget, Extent, Point, Result, Source, number};

/// Say who owns a cell and since when, or why it is empty
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("which").required(true),
    after_help = "Examples:
  caracole cell --label 7
  caracole cell board.caracole --at -40000,231 --json
  caracole cell proof.json --label 1e100"
)]
pub struct Args {
    /// The cell with this label
    #[arg(long, value_name = "N", group = "which", value_parser = number::natural, allow_hyphen_values = true)]
    label: Option<BigInt>,
    /// The cell at these coordinates
    #[arg(long, value_name = "X,Y", group = "which", value_parser = number::pair, allow_hyphen_values = true)]
    at: Option<(BigInt, BigInt)>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let mut source = args.game.subject(budget)?.source(budget)?;
    let (board, first) = (source.game().arena(), source.game().first_label());
    let label = match (args.label, args.at) {
        (Some(label), _) if label >= first.into() => label - first,
        (_, Some((x, y))) => match (Point { x, y }).label(board) {
            Some(label) => label,
            None => refuse!("that cell is not on the {board} board, or is too far out to number"),
        },
        _ => refuse!("labels start at {first}"),
    };
    if let Extent::Stored(cells) = source.extent()
        && label >= cells.into()
    {
        if !source.game().has_blocking() {
            refuse!("that cell is beyond the {} that are saved; extend the board with caracole place", grouped(cells));
        }
        // The saved cells hold the whole game.
        source = Source::live(&source.game().clone(), budget);
    }
    let history = source.cell(label)?;
    caveat(source.game()).into_iter().for_each(tell);
    match args.json {
        true => say!("{}", json::cell(&history, first)),
        false => say!("{}", history.sentences(source.game()).join("\n  ")),
    }
    Ok(())
}
