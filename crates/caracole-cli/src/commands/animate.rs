//! `caracole animate`

use crate::aim::{self, AimArgs};
use crate::args::{PlayArgs, SizeArgs, from_1_to};
use crate::console::refuse;
use crate::files::{self, Outputs};
use crate::game::Play;
use crate::style::StyleArgs;
use caracole::{BigInt, Budget, Error, Film, FilmFormat, OutputFile, Point, Result, number};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Film a game or a walk as it is played, or fly over the finished board
#[derive(clap::Args)]
#[command(mut_arg("opening", |arg| {
    let help = "The moves to show one by one [default: 10, if they are in view and there is no --zoom]. With a comma, \
        it is the game's forced opening: 0,1,2, or 5, for one label. Both may be given";
    arg.help(help).value_name("N|LABELS").help_heading(None)
}))]
#[command(after_help = "Examples:
  caracole animate -o knights.gif
  caracole animate knight zebra --radius 3000 --size 1920x1080 -o zebra.mp4
  caracole animate --move 1..400 --radius 12 --opening 0 -o start.gif
  caracole animate board.caracole --zoom 500k..40 --center 400k,0 -o dive.mp4
  caracole animate --walk knight -o trapped.apng")]
pub struct Args {
    /// The .gif, .apng (or .png) or .mp4 to write; MP4 needs ffmpeg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Film only these moves
    #[arg(long = "move", value_name = "A..B", value_parser = aim::range)]
    on_moves: Option<RangeInclusive<BigInt>>,
    /// Fly from one radius to another, in or out, over the finished board or during --move
    #[arg(long, value_name = "R1..R2", value_parser = radii, conflicts_with = "window")]
    zoom: Option<(BigInt, BigInt)>,
    /// Start the zoom with this cell in the middle, and glide to --center
    #[arg(long, alias = "start-centre", value_name = "X,Y", value_parser = aim::point, allow_hyphen_values = true)]
    #[arg(requires = "zoom")]
    start_center: Option<Point>,
    #[command(flatten)]
    aim: AimArgs,
    /// Rings 0 to R; with --center or --move and no --zoom, the cells on each side of a camera that stands still
    /// [default: 500, or all of a saved board]
    #[arg(long, value_name = "R", value_parser = aim::radius, allow_hyphen_values = true)]
    radius: Option<BigInt>,
    /// Exactly the first N cells
    #[arg(long, value_name = "N", value_parser = number::natural, conflicts_with = "radius", allow_hyphen_values = true)]
    cells: Option<BigInt>,
    /// How long the rest takes, in whole seconds up to 300
    #[arg(long, default_value_t = 6, value_parser = from_1_to::<300>)]
    seconds: u16,
    /// Frames a second, from 1 to 240, or to 50 in a GIF [default: 20; with --zoom 30, or 25 in a GIF]
    #[arg(long, value_name = "N")]
    fps: Option<f64>,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    play: PlayArgs,
}

fn radii(text: &str) -> Result<(BigInt, BigInt)> {
    if !text.contains("..") {
        return Err(Error::Input("a zoom goes from one radius to another; write it like 100000..50".into()));
    }
    aim::range(text).map(RangeInclusive::into_inner)
}

fn moves_to_show(text: &str) -> Result<u64> {
    match number::count(text) {
        Ok(moves @ ..=200) => Ok(moves),
        _ => refuse!("--opening shows 0 to 200 moves one by one; a forced opening has a comma, as in 0,1 or 5,"),
    }
}

pub fn run(mut args: Args, budget: &Budget) -> Result<()> {
    let opening = args.play.game.rules.opening.extract_if(.., |text| !text.contains(',')).last();
    let opening = opening.as_deref().map(moves_to_show).transpose()?;
    let play = args.play.play(budget)?;
    let format = FilmFormat::of(&args.output)?;
    Outputs::new(args.play.game.path()).spare_the_input(&args.output)?;
    let mut file = OutputFile::create(&args.output)?;
    let mut size = SizeArgs { radius: args.radius, cells: args.cells };
    let stands_still = args.zoom.is_none() && (args.aim.center.is_some() || args.on_moves.is_some());
    let camera_radius = size.radius.take_if(|_| stands_still);
    let has_size = size.radius.is_some() || size.cells.is_some();
    let mut source;
    let mut film = match play {
        Play::Place(subject) => {
            source = args.play.game.reaching(subject, args.on_moves.as_ref().map(|it| it.end()))?.source(budget)?;
            let cells = size.size().cells(&mut source)?;
            if has_size { Film::of(&mut source, cells) } else { Film::over(&mut source) }
        }
        Play::Walk(_) if has_size => {
            refuse!("a walk sets its own region; use --max-steps to film less of it, or --center to aim the camera")
        }
        Play::Walk(plan) => Film::of_walk(&plan.rules, plan.max_steps, budget),
    };
    if let Some(moves) = args.on_moves {
        film = film.moves(moves);
    }
    if let Some((from, to)) = args.zoom {
        film = film.zoom(from, to);
    }
    if let Some(centre) = args.start_center {
        film = film.start_centre(centre);
    }
    if let Some(centre) = args.aim.center {
        film = film.centre(centre);
    }
    if let Some(radius) = camera_radius {
        film = film.radius(radius);
    }
    if let Some(window) = args.aim.window {
        film = film.window(window);
    }
    if let Some(opening) = opening {
        film = film.opening(opening);
    }
    if let Some(rate) = args.fps {
        film = film.frames_per_second(rate);
    }
    film.seconds(args.seconds).style(args.style.style()).write(format, &mut file)?;
    files::commit(file)
}
