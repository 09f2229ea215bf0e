//! `caracole render`

use crate::args::{PlayArgs, WalkPlan, default_radius};
use crate::failure::{Result, refuse};
use crate::output::{self, OutputFile};
use crate::picture::board::{BoardScene, Cells, Moment};
use crate::picture::frame::{Frame, Window};
use crate::picture::path::{PathScene, Route};
use crate::picture::sheet::Sheet;
use crate::picture::{self, Metadata, Style};
use crate::saved;
use crate::subject::{Origin, Play, Subject};
use caracole::__private::source::{Point, Source, farthest_shell, shell_of};
use caracole::__private::text::grouped;
use caracole::__private::{game, number};
use num_bigint::BigInt;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

const MOST_PANELS: usize = 100;
const PANEL_WIDTH: u32 = 520;
/// The most counts to hold for a game in play. A larger picture goes through a temporary saved board.
const MOST_COUNTS: usize = 1 << 25;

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
    moves: Option<Moves>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    style: Style,
}

#[derive(Clone)]
struct Moves(Vec<BigInt>);

fn moves(text: &str) -> Result<Moves, String> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let read = |text: &str| number::natural(text.trim_start_matches('=')).map_err(|error| error.to_string());
    let (from, to) = (read(from)?, read(to)?);
    match usize::try_from(&to - &from) {
        Ok(more @ ..MOST_PANELS) => Ok(Moves((0..=more).map(|index| &from + index).collect())),
        _ => Err(format!("a range goes upwards, over at most {MOST_PANELS} moves")),
    }
}

pub fn run(args: Args) -> Result<()> {
    let play = args.play.play()?;
    let (kind, mut file) = (output::kind_of(&args.output, &["png", "svg"])?, OutputFile::create(&args.output)?);
    match &play {
        Play::Place(subject) => {
            let (mut sheet, _scratch) = game_sheet(&args, subject, kind)?;
            picture::write(&mut sheet, &Metadata::game(&subject.game), kind, &mut file)?;
        }
        Play::Walk(plan) => {
            picture::write(&mut walk_sheet(&args, plan)?, &Metadata::walk(&plan.rules), kind, &mut file)?
        }
    }
    file.commit()
}

impl Args {
    fn window(&self, board: caracole::Board, default_radius: BigInt) -> Result<Window> {
        let radius = self.radius.clone().unwrap_or(default_radius);
        Ok(match self.center.clone() {
            Some((x, y)) => Window::around(board, &Point { x, y }, &radius),
            None => caracole::__private::source::shell_start(board, &(&radius + 1))
                .map(|_| Window::whole(board, &radius))?,
        })
    }

    fn sheet(&self, natural_width: u32, game: Option<&caracole::Game>) -> Sheet {
        let panels = self.moves.as_ref().map_or(1, |moves| moves.0.len());
        let default = if panels > 1 {
            PANEL_WIDTH * (panels as f64).sqrt().ceil().max(panels.min(3) as f64) as u32
        } else {
            natural_width
        };
        Sheet::new(self.style.size.unwrap_or(default), panels, panels > 1, &self.style, game)
    }
}

fn game_sheet(args: &Args, subject: &Subject, kind: &str) -> Result<(Sheet, Option<tempfile::TempDir>)> {
    let (board, mut source) = (subject.game.board(), subject.source(u64::MAX)?);
    let moves = args.moves.as_ref().map_or(&[][..], |moves| &moves.0);
    if let (Some(last), Origin::Live) = (moves.last(), &subject.origin) {
        subject.playable(last)?;
    }
    let moments = moves.iter().map(|moves| Moment::after(&mut *source, moves, true)).collect::<Result<Vec<_>>>()?;
    let farthest = moments.last().and_then(|moment| moment.cuts.iter().max()).map(|cut| (cut - 1u32).max(BigInt::ZERO));
    let radius = match (farthest, subject.saved_cells()) {
        (Some(label), _) if args.center.is_none() && board.cells_within(500).is_some() => {
            let reach = subject.game.armies().iter().map(|army| game::moves(army).reach()).max().unwrap_or(0);
            shell_of(board, &label) + reach.max(2)
        }
        (Some(label), _) if args.center.is_none() => shell_of(board, &label) + 1,
        (_, Some(cells @ 1..)) if args.center.is_none() => board.shell(cells - 1).into(),
        _ if args.center.is_some() => 500.into(),
        _ => default_radius(board).into(),
    };
    let window = args.window(board, radius)?;
    let mut sheet = args.sheet(window.natural_width(args.style.wants_detail()), Some(&subject.game));
    let frame = Frame::at_level(&window, sheet.panel_width(), window.level_for(sheet.panel_width()));
    if kind == "svg"
        && (frame.width > 8192 || frame.is_close() && frame.columns * frame.rows * moves.len().max(1) > 1_100_000)
    {
        refuse!("an SVG may be 8,192 pixels wide and draw about a million cells as shapes; write a PNG instead");
    }

    let (mut end, mut scratch) = (source.drawn_cells().map(BigInt::from), None);
    let cells = if matches!(subject.origin, Origin::Live) {
        let needed = frame.small_bounds().and_then(|(low, high)| board.cells_within(farthest_shell(board, low, high)));
        let needed = subject.playable(&needed.unwrap_or(u64::MAX).into())?;
        if frame.columns * frame.rows * subject.game.armies().len() <= MOST_COUNTS {
            Cells::Held(Rc::new(source.shares(&frame.grid(0..frame.rows))?))
        } else {
            let (board, folder) = saved::scratch_board(&subject.game, needed)?;
            scratch = Some(folder);
            Cells::Read(Rc::new(RefCell::new(Box::new(board) as Box<dyn Source>)))
        }
    } else {
        Cells::Read(Rc::new(RefCell::new(source)))
    };
    if frame.small_bounds().is_none() && end.is_some() {
        refuse!("that window is far beyond the saved board");
    } else if args.center.is_none() && board == caracole::Board::Diamond {
        // Its rings leave the corners of their rectangle out, as `place` draws them.
        end = end.into_iter().chain(caracole::__private::source::shell_start(board, &(&window.high.x + 1))).min();
    }

    let mut moments: Vec<Option<Moment>> = moments.into_iter().map(Some).collect();
    moments.resize_with(moments.len().max(1), || None);
    for moment in moments {
        let story = moment.as_ref().and_then(|moment| moment.story.as_ref()).filter(|_| moves.len() > 1);
        let caption = story.map(|story| {
            format!("Move {}: {}", grouped(&story.piece.on_move), story.sentence(&subject.game, subject.first))
        });
        let (game, cells, style, end) = (subject.game.clone(), cells.clone(), args.style.clone(), end.clone());
        let scene = |frame| BoardScene { game, frame, cells, style, first: subject.first, end, moment };
        sheet.add(frame.clone(), caption.unwrap_or_default(), scene);
    }
    Ok((sheet, scratch))
}

fn walk_sheet(args: &Args, plan: &WalkPlan) -> Result<Sheet> {
    let small = |moves: &BigInt| u64::try_from(moves).unwrap_or(u64::MAX);
    let moves = args.moves.as_ref().map_or(vec![u64::MAX], |moves| moves.0.iter().map(small).collect());
    let route = Rc::new(Route::trace(plan, moves[moves.len() - 1])?);
    if args.moves.is_some() && moves[moves.len() - 1] > route.moves {
        refuse!("the walk has only {} moves", grouped(route.moves));
    }
    let window = if args.center.is_some() || args.radius.is_some() {
        args.window(plan.rules.board, 20.into())?
    } else {
        route.window()
    };
    let mut sheet = args.sheet(super::walk::DEFAULT_WIDTH, None);
    if [&window.low, &window.high].iter().any(|corner| corner.x.bits().max(corner.y.bits()) > 33) {
        refuse!("that window is farther out than any walk goes");
    }
    let frame = Frame::new(&window, sheet.panel_width(), 1.into());
    for &count in &moves {
        let label = route
            .squares
            .get(count as usize)
            .and_then(|&cell| plan.rules.board.label(cell))
            .filter(|_| moves.len() > 1);
        let caption = label.map(|label| format!("Move {}: on {}", grouped(count), grouped(plan.shown(label + 1))));
        sheet.add(frame.clone(), caption.unwrap_or_default(), |frame| {
            PathScene::new(route.clone(), frame, &args.style, count)
        });
    }
    Ok(sheet)
}
