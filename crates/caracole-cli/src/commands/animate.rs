//! `caracole animate`

use crate::args::{PlayArgs, SizeArgs, WalkPlan};
use crate::failure::{Result, refuse};
use crate::output::{self, OutputFile};
use crate::picture::board::{BoardScene, Cells, Moment, SharedSource};
use crate::picture::frame::{Frame, Window};
use crate::picture::movie::{self, FRAMES_PER_SECOND};
use crate::picture::path::{MOST_LINES, PathScene, Route};
use crate::picture::sheet::Sheet;
use crate::picture::{Metadata, Scene, Style};
use crate::saved;
use crate::subject::{Origin, Play, Subject};
use caracole::__private::source::{Point, shell_of};
use caracole::__private::text::grouped;
use num_bigint::BigInt;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

const DEFAULT_WIDTH: u32 = 600;
const LARGEST_WIDTH: u32 = 4096;
/// In frames.
const OPENING_PAUSE: u16 = 18;
const FINAL_PAUSE: u16 = 60;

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
    style: Style,
}

pub fn run(args: Args) -> Result<()> {
    let (play, kind) = (args.play.play()?, output::kind_of(&args.output, &["gif", "apng", "png", "mp4"])?);
    if args.width() > LARGEST_WIDTH {
        refuse!("an animation may be at most {} pixels wide", grouped(LARGEST_WIDTH));
    }
    movie::check_encoder(kind)?;
    let mut file = OutputFile::create(&args.output)?;
    match &play {
        Play::Place(subject) => film_game(&args, subject, kind, &mut file)?,
        Play::Walk(plan) => film_walk(&args, plan, kind, &mut file)?,
    }
    file.commit()
}

impl Args {
    fn width(&self) -> u32 {
        self.style.size.unwrap_or(DEFAULT_WIDTH)
    }

    /// The length of each frame, with this many opening moves.
    fn ticks(&self, opening: u64) -> Vec<u16> {
        let rush = std::iter::repeat_n(1, usize::from(self.seconds * FRAMES_PER_SECOND));
        std::iter::repeat_n(OPENING_PAUSE, opening as usize).chain(rush).chain([FINAL_PAUSE]).collect()
    }

    /// Grows from `from` to `to` by a steady factor, with a gentle start and end. `None` during the opening.
    fn growth(&self, frame: usize, opening: u64, from: f64, to: f64) -> Option<f64> {
        let time = ((frame as u64).checked_sub(opening)? + 1) as f64 / f64::from(self.seconds * FRAMES_PER_SECOND + 1);
        Some(from * (to / from).powf(time * time * (3.0 - 2.0 * time)))
    }
}

/// A frame on the window that has `reach` cells to each side of the first cell, or to one side on a quarter plane.
fn camera(whole: &Window, reach: f64, width: u32) -> Frame {
    let cells = BigInt::from(reach.ceil() as i64);
    let within = |corner: &Point| Point {
        x: corner.x.clone().clamp(-&cells, cells.clone()),
        y: corner.y.clone().clamp(-&cells, cells.clone()),
    };
    let window = Window { board: whole.board, low: within(&whole.low), high: within(&whole.high) };
    let mut frame = Frame::at_level(&window, width, window.level_for(width));
    frame.height = Frame::at_level(whole, width, whole.level_for(width)).height;
    frame.magnify(if cells > whole.high.x { 1.0 } else { (reach.ceil() + 0.5) / (reach + 0.5) });
    frame
}

fn film_game(args: &Args, subject: &Subject, kind: &str, file: &mut OutputFile) -> Result<()> {
    let (game, board) = (&subject.game, subject.game.board());
    let cells = subject.playable(&args.region.cells(board, subject.saved_cells())?)?;
    let (source, _scratch): (Box<dyn caracole::__private::source::Source>, _) = match subject.origin {
        Origin::Saved { cells: saved, .. } if saved >= cells => (subject.source(0)?, None),
        _ => saved::scratch_board(game, cells).map(|(board, folder)| (Box::new(board) as _, Some(folder)))?,
    };
    let source: SharedSource = Rc::new(RefCell::new(source));
    let whole = Window::whole(board, &shell_of(board, &(cells - 1).into()));
    let extent = i64::try_from(&whole.high.x).unwrap_or(0) as f64;
    // The moves made by the time that the first army reaches a label.
    let moves_to = |label: u64| -> Result<BigInt> {
        let ranks = source.borrow_mut().ranks(&label.min(cells).into())?;
        Ok(ranks.iter().zip(0u32..).map(|(rank, army)| rank * ranks.len() + army).min().unwrap_or_default())
    };
    let opening = u64::try_from(moves_to(cells)?).unwrap_or(0).min(args.opening);
    let opening_cells = Moment::after(&mut **source.borrow_mut(), &opening.into(), false)?.cuts.into_iter().max();
    let opening_cells = opening_cells.and_then(|cut| u64::try_from(cut).ok()).unwrap_or(0).max(1) as f64;
    let ticks = args.ticks(opening);

    let mut frames = |index: usize| -> Result<Box<dyn Scene>> {
        let shown = args.growth(index, opening, opening_cells, cells as f64);
        let last = index + 1 == ticks.len();
        let moves = shown
            .map_or(Ok((index + 1).into()), |shown| moves_to(shown as u64))?
            .max(opening.min(index as u64 + 1).into());
        let reach = extent * (shown.unwrap_or(opening_cells) / cells as f64).sqrt();
        let frame = camera(&whole, (reach + 1.6).max(3.0).min(extent), args.width());
        let moment =
            (!last).then(|| Moment::after(&mut **source.borrow_mut(), &moves, moves.bits() < 9)).transpose()?;
        let caption = match moment.as_ref().and_then(|moment| moment.story.as_ref()) {
            Some(story) if shown.is_none() => format!("Move {moves}: {}", story.sentence(game, subject.first)),
            _ if last => format!("{} cells", grouped(cells)),
            _ => format!("Move {}", grouped(moves)),
        };
        let mut sheet = Sheet::new(args.width(), 1, true, &args.style, Some(game));
        let (game, style, end) = (game.clone(), args.style.clone(), Some(cells.into()));
        sheet.add(frame, caption, |frame| BoardScene {
            game,
            frame,
            cells: Cells::Read(source.clone()),
            style,
            first: subject.first,
            end,
            moment,
        });
        Ok(Box::new(sheet))
    };
    movie::write(&mut frames, &ticks, &Metadata::game(game), kind, file)
}

fn film_walk(args: &Args, plan: &WalkPlan, kind: &str, file: &mut OutputFile) -> Result<()> {
    if args.region.radius.is_some() || args.region.cells.is_some() {
        refuse!("a walk sets its own region; use --max-steps to film less of it");
    }
    let route = Rc::new(Route::trace(plan, MOST_LINES + 1)?);
    if route.moves > MOST_LINES {
        refuse!("a film can show {} moves, and this walk is longer; add --max-steps", grouped(MOST_LINES));
    }
    let (opening, whole) = (args.opening.min(route.moves), route.window());
    let ticks = args.ticks(opening);
    let (low, high, start) =
        (whole.low.small().unwrap_or_default(), whole.high.small().unwrap_or_default(), route.squares[0]);
    let near = route.squares[..=opening as usize]
        .iter()
        .map(|&cell| (cell.x - start.x).abs().max((cell.y - start.y).abs()))
        .max();
    let (near, far) = (near.unwrap_or(0) as f64 + 1.5, (high.x - low.x + 1) as f64 / 2.0);

    let mut frames = |index: usize| -> Result<Box<dyn Scene>> {
        let grown = args.growth(index, opening, opening.max(1) as f64, route.moves.max(1) as f64);
        let moves = grown.map_or(index as u64 + 1, |moves| moves.round() as u64).min(route.moves);
        // A walk covers an area that grows with its moves.
        let share = (grown.unwrap_or(0.0) - opening as f64).max(0.0) / (route.moves - opening).max(1) as f64;
        let reach = (near * near + (far * far - near * near) * (1.3 * share).min(1.0)).sqrt().min(far);
        let mut frame = Frame::new(&whole, args.width(), 1.into());
        frame.close_in(start - low, far / reach);
        let label = plan.rules.board.label(route.squares[moves as usize]).map_or(0, |label| plan.shown(label + 1));
        let state = if route.trapped && moves == route.moves { "trapped on" } else { "on" };
        let mut sheet = Sheet::new(args.width(), 1, true, &args.style, None);
        sheet.add(frame, format!("Move {}: {state} {}", grouped(moves), grouped(label)), |frame| {
            PathScene::new(route.clone(), frame, &args.style, moves)
        });
        Ok(Box::new(sheet))
    };
    movie::write(&mut frames, &ticks, &Metadata::walk(&plan.rules), kind, file)
}
