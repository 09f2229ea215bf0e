//! `caracole render`

use crate::aim::{self, AimArgs};
use crate::args::PlayArgs;
use crate::files;
use crate::style::StyleArgs;
use caracole::output::OutputFile;
use caracole::picture::{Aim, PictureRequest, Style};
use caracole::request::Export;
use caracole::{BigInt, Budget, Picture, Result};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Draw any window of a game, a saved board, a proof or a walk, or write its cells
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole render --center 4000,0 --radius 300 -o band.png
  caracole render cycle-knights --view grain --size 1920x1080 -o grain.png
  caracole render --move 1..6 --attacked --blank -o worksheet.svg
  caracole render board.caracole --size 20000 --palette grey -o poster.png
  caracole render proof.json --window 1e100,-20,1e100+99,20 -o cells.npy
  caracole render --walk knight --center 10,23 --radius 6 -o trap.png")]
pub struct Args {
    /// The .png or .svg to draw, or the .npy or .csv to write its cells to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    aim: AimArgs,
    /// The cells on each side of the middle [default: 500, or to fit the saved board, moves or walk]
    #[arg(long, value_name = "R", value_parser = aim::radius, allow_hyphen_values = true)]
    radius: Option<BigInt>,
    /// Draw the board just after move N, or a panel for each move of a range such as 1..6
    #[arg(long = "move", value_name = "N", value_parser = aim::range)]
    on_moves: Option<RangeInclusive<BigInt>>,
    /// Stop each panel just before its move, and ask the reader for it
    #[arg(long)]
    blank: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.play.subject(budget)?;
    OutputFile::kind(&args.output, &Picture::KINDS)?;
    let AimArgs { center, window } = args.aim;
    let picture = PictureRequest {
        aim: Aim { centre: center, radius: args.radius, cells: None, window, moves: args.on_moves },
        style: Style { blank: args.blank, ..args.style.style() },
        ..PictureRequest::default()
    };
    let export = Export { paths: vec![args.output], picture, force: false, input: args.play.path().map(PathBuf::from) };
    files::export(&export, |listen| export.write(&subject, budget, listen))
}
