//! `caracole cell`

use crate::args::GameArgs;
use crate::console::say;
use crate::failure::{Result, refuse};
use crate::subject::Origin;
use caracole::__private::number;
use caracole::__private::source::{Point, explain};
use caracole::__private::text::grouped;
use num_bigint::BigInt;

/// Say who owns a cell and since when, or why it is empty
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("which").required(true),
    after_help = "Examples:
  caracole cell --label 7
  caracole cell board.caracole --at -40000,231 --json
  caracole cell proof.json --label 10^100"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The cell with this label
    #[arg(long, value_name = "N", group = "which", value_parser = number::natural, allow_hyphen_values = true)]
    label: Option<BigInt>,
    /// The cell at these coordinates
    #[arg(long, value_name = "X,Y", group = "which", value_parser = number::pair, allow_hyphen_values = true)]
    at: Option<(BigInt, BigInt)>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let subject = args.game.subject()?;
    let board = subject.game.board();
    let label = match (args.label, args.at) {
        (Some(label), _) if label >= subject.first.into() => label - subject.first,
        (_, Some((x, y))) => match (Point { x, y }).label(board) {
            Some(label) => label,
            None => refuse!("that cell is not on the {board} board, or is too far out to number"),
        },
        _ => refuse!("labels start at {}", subject.first),
    };
    match subject.origin {
        Origin::Saved { cells, .. } if label >= cells.into() => {
            refuse!("that cell is beyond the {} that are saved; extend the board with caracole place", grouped(cells))
        }
        Origin::Live => drop(subject.playable(&(&label + 1))?),
        _ => {}
    }
    let story = explain::cell(&mut *subject.source(u64::MAX)?, &label)?;
    match args.json {
        true => say!("{}", story.json(subject.first)),
        false => say!("{}", story.sentences(&subject.game, subject.first).join("\n  ")),
    }
    Ok(())
}
