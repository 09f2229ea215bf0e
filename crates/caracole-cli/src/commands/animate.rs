//! `caracole animate`

use crate::aim::{self, AimArgs};
use crate::args::{PlayArgs, hide_if};
use crate::files;
use crate::style::StyleArgs;
use caracole::board::Point;
use caracole::picture::{Aim, FilmFormat, FilmRequest, PictureRequest};
use caracole::request::{self, Outputs};
use caracole::{BigInt, Budget, Result, number, refuse};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Film a game or a walk as it is played, or fly over the finished board
#[derive(clap::Args)]
#[command(mut_args(|arg| hide_if(&["cell_size", "dpi"], arg)))]
#[command(after_help = "Examples:
  caracole animate -o knights.gif
  caracole animate knight zebra --radius 3000 --size 1920x1080 -o zebra.mp4
  caracole animate --move 1..16 --seconds 20 --spiral -o lesson.mp4
  caracole animate cycle-knights --view grain --zoom 3k..200 --loop -o loop.mp4
  caracole animate board.caracole --zoom 500k..40 --center 400k,0 -o dive.mp4
  caracole animate --walk knight -o trapped.apng")]
pub struct Args {
    /// The .gif, .apng (or .png) or .mp4 to write; MP4 needs ffmpeg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Film only these moves
    #[arg(long = "move", value_name = "A..B", value_parser = number::range)]
    on_moves: Option<RangeInclusive<BigInt>>,
    /// Fly from one radius to another, in or out, over the finished board or during --move
    #[arg(long, value_name = "R1..R2", value_parser = radii)]
    zoom: Option<(BigInt, BigInt)>,
    /// Start the zoom with this cell in the middle, and glide to --center
    #[arg(long, alias = "start-centre", value_name = "X,Y", value_parser = aim::point, allow_hyphen_values = true)]
    start_center: Option<Point>,
    #[command(flatten)]
    aim: AimArgs,
    /// Rings 0 to R; with --center or --move and no --zoom, the cells on each side of a camera that stands still
    /// [default: 500, or all of a saved board]
    #[arg(long, value_name = "R", value_parser = aim::radius, allow_hyphen_values = true)]
    radius: Option<BigInt>,
    /// Exactly the first N cells
    #[arg(long, value_name = "N", value_parser = number::natural, allow_hyphen_values = true)]
    cells: Option<BigInt>,
    /// The moves to show one by one, up to 200 [default: all if there is time, or else up to 10; none with --zoom]
    #[arg(long, value_name = "N", value_parser = number::count)]
    slow_moves: Option<u64>,
    /// The length of the whole film, from 1 to 300 [default: 18 with 10 slow moves; with --zoom, 6 each way]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// End where it starts: a zoom goes there and back, and a film of moves dissolves into its first frame
    #[arg(long = "loop")]
    loops: bool,
    /// Leave out the caption, and give its room to the board
    #[arg(long)]
    no_captions: bool,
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
        refuse!("a zoom goes from one radius to another; write it like 100000..50");
    }
    number::range(text).map(RangeInclusive::into_inner)
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.trim().trim_end_matches('s').parse().map_err(|_| "write a number of seconds, such as 30 or 7.5")
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.play.subject(budget)?;
    let mut file = files::create(&mut Outputs::new(args.play.path()), &args.output, &FilmFormat::KINDS)?;
    let AimArgs { center, window } = args.aim;
    let aim = Aim { centre: center, radius: args.radius, cells: args.cells, window, moves: args.on_moves };
    let film = FilmRequest {
        picture: PictureRequest { aim, style: args.style.style(), ..PictureRequest::default() },
        zoom: args.zoom,
        start_centre: args.start_center,
        slow_moves: args.slow_moves,
        seconds: args.seconds,
        rate: args.fps,
        loops: args.loops,
        omits_captions: args.no_captions,
    };
    request::film(&subject, &film, FilmFormat::of(&args.output)?, budget, &mut file)?;
    files::commit(file)
}
