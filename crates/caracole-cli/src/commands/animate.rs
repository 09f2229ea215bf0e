//! `caracole animate`

use crate::args::{PlayArgs, SizeArgs};
use crate::console::refuse;
use crate::files::{self, Outputs};
use crate::game::Play;
use crate::style::StyleArgs;
use caracole::{Budget, Film, FilmFormat, OutputFile, Result};
use std::path::PathBuf;

/// Film a game or a walk: the first moves one by one, then faster and farther
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole animate -o knights.gif
  caracole animate knight zebra --radius 3000 --seconds 12 --size 1080 -o zebra.mp4
  caracole animate --walk knight -o trapped.apng")]
pub struct Args {
    /// The .gif, .apng (or .png) or .mp4 to write; MP4 needs ffmpeg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The moves to show one by one
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(0..=200))]
    opening: u64,
    /// How long the rest takes
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..=300))]
    seconds: u16,
    #[command(flatten)]
    region: SizeArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let play = args.play.play(budget)?;
    let format = FilmFormat::of(&args.output)?;
    Outputs::new(args.play.game.path()).spare_the_input(&args.output)?;
    let mut file = OutputFile::create(&args.output)?;
    let mut source;
    let (film, first) = match play {
        Play::Place(subject) => {
            source = subject.source(budget)?;
            let cells = args.region.cells(&source)?;
            (Film::of(&mut source, cells), args.play.game.first())
        }
        Play::Walk(_) if args.region.radius.is_some() || args.region.cells.is_some() => {
            refuse!("a walk sets its own region; use --max-steps to film less of it")
        }
        Play::Walk(plan) => (Film::of_walk(&plan.rules, plan.max_steps, budget), plan.first),
    };
    film.opening(args.opening).seconds(args.seconds).style(args.style.style(first)).write(format, &mut file)?;
    files::commit(file)
}
