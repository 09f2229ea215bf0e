//! `caracole render`

use crate::args::PlayArgs;
use crate::files::{self, Outputs};
use crate::game::Play;
use crate::style::StyleArgs;
use caracole::{BigInt, Budget, OutputFile, Picture, PictureFormat, Point, Result, number};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Draw any window of a game, a saved board, a proof or a walk
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole render --center 4000,0 --radius 300 -o band.png
  caracole render --move 1..6 -o worksheet.svg
  caracole render board.caracole --size 20000 --palette colourblind --legend -o poster.png
  caracole render --walk knight --center 10,23 --radius 6 -o trap.png")]
pub struct Args {
    /// The .png or .svg to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The cell in the middle of the picture
    #[arg(long, alias = "centre", value_name = "X,Y", value_parser = number::pair, allow_hyphen_values = true)]
    center: Option<(BigInt, BigInt)>,
    /// The cells on each side of the middle [default: 500, or to fit the saved board, moves or walk]
    #[arg(long, value_name = "R", value_parser = number::natural, allow_hyphen_values = true)]
    radius: Option<BigInt>,
    /// Draw the board just after move N, or a panel for each move of a range such as 1..6
    #[arg(long = "move", value_name = "N", value_parser = moves)]
    moves: Option<RangeInclusive<BigInt>>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    style: StyleArgs,
}

fn moves(text: &str) -> Result<RangeInclusive<BigInt>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Ok(number::natural(first)?..=number::natural(last.trim_start_matches('='))?)
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let play = args.play.play(budget)?;
    let format = PictureFormat::of(&args.output)?;
    Outputs::new(args.play.game.path()).spare_the_input(&args.output)?;
    let mut file = OutputFile::create(&args.output)?;
    let mut source;
    let (mut picture, first) = match play {
        Play::Place(subject) => {
            source = subject.source(budget)?;
            (Picture::of(&mut source), args.play.game.first())
        }
        Play::Walk(plan) => (Picture::of_walk(&plan.rules, plan.max_steps, budget), plan.first),
    };
    if let Some((x, y)) = args.center {
        picture = picture.centre(Point { x, y });
    }
    if let Some(radius) = args.radius {
        picture = picture.radius(radius);
    }
    if let Some(moves) = args.moves {
        picture = picture.moves(moves);
    }
    picture.style(args.style.style(first)).write(format, &mut file)?;
    files::commit(file)
}
