//! `caracole render`

use crate::aim::{self, AimArgs};
use crate::args::PlayArgs;
use crate::files::{self, Outputs};
use crate::game::Play;
use crate::style::{StyleArgs, draw};
use caracole::{BigInt, Budget, OutputFile, Picture, Result};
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
    #[arg(long, requires = "on_moves")]
    blank: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let play = args.play.play(budget)?;
    let kind = OutputFile::kind(&args.output, &["png", "svg", "npy", "csv"])?;
    Outputs::new(args.play.game.path()).spare_the_input(&args.output)?;
    let mut file = OutputFile::create(&args.output)?;
    let mut source;
    let mut picture = match play {
        Play::Place(subject) => {
            source = args.play.game.reaching(subject, args.on_moves.as_ref().map(|it| it.end()))?.source(budget)?;
            Picture::of(&mut source)
        }
        Play::Walk(plan) => Picture::of_walk(&plan.rules, plan.max_steps, budget),
    };
    if let Some(centre) = args.aim.center {
        picture = picture.centre(centre);
    }
    if let Some(radius) = args.radius {
        picture = picture.radius(radius);
    }
    if let Some(window) = args.aim.window {
        picture = picture.window(window);
    }
    if let Some(moves) = args.on_moves {
        picture = picture.moves(moves);
    }
    let mut style = args.style.style();
    style.blank = args.blank;
    picture = picture.style(style);
    match kind {
        "npy" => picture.array()?.write_npy(&mut file)?,
        "csv" => picture.write_csv(&mut file)?,
        _ => draw(&mut picture, &mut file)?,
    }
    files::commit(file)
}
