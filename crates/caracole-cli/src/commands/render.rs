//! `caracole render`

use crate::aim::{self, AimArgs};
use crate::args::PlayArgs;
use crate::files;
use crate::style::{StyleArgs, either};
use caracole::output::OutputFile;
use caracole::picture::{Aim, PictureRequest, Style};
use caracole::request::Export;
use caracole::{BigInt, Budget, Picture, Result};
use std::path::PathBuf;

/// Draw any window of a game or a walk, a worksheet, or a survey's contact sheet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole render --center 4000,0 --radius 300 -o band.png
  caracole render cycle-knights --view grain --size 1920x1080 -o grain.png
  caracole render --move 5,9,14,23 --blank -o worksheet.pdf
  caracole render knight zebra --colours navy,gold --size 60x40cm -o print.pdf
  caracole render proof.json --window 1e100,-20,1e100+99,20 -o cells.npy
  caracole render --walk knight --center 10,23 --radius 6 -o trap.png")]
pub struct Args {
    /// The .png, .svg or .pdf to draw, or the .npy or .csv to write its cells to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    aim: AimArgs,
    /// The cells on each side of the middle [default: 500, or to fit the saved board, moves or walk]
    #[arg(long, value_name = "R", value_parser = aim::radius, allow_hyphen_values = true)]
    radius: Option<BigInt>,
    /// Draw the board just after move N, or a panel for each of 1..6 or 5,7,9
    #[arg(long = "move", value_name = "N")]
    on_moves: Option<String>,
    /// Ask the reader for those moves, and show none of them
    #[arg(long)]
    blank: bool,
    /// State the rule, and show how the pieces move [default: for the first moves, on paper]
    #[arg(long, overrides_with = "no_rule", help_heading = "Pictures")]
    rule: bool,
    /// Leave out the rule
    #[arg(long, help_heading = "Pictures")]
    no_rule: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.play.subject(budget)?;
    OutputFile::kind(&args.output, &Picture::KINDS)?;
    let AimArgs { center, window } = args.aim;
    let mut picture = PictureRequest {
        aim: Aim { centre: center, radius: args.radius, cells: None, window, moves: None },
        style: Style { blank: args.blank, rule: either(args.rule, args.no_rule), ..args.style.style() },
        ..PictureRequest::default()
    };
    if let Some(moves) = &args.on_moves {
        picture = picture.with_moves(moves).map_err(|error| error.in_setting("move"))?;
    }
    let export = Export { paths: vec![args.output], picture, force: false, input: args.play.path().map(PathBuf::from) };
    files::export(&export, |listen| export.write(&subject, budget, listen))
}
