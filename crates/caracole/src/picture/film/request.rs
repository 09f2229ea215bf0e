//! A film, as a caller asks for it.

use super::board_film::BoardFilm;
use super::encoding::{FilmFormat, FilmWriter};
use super::lengths::{MOST_SLOW_MOVES, Timing};
use super::plan::FilmPlan;
use super::timing::count;
use super::walk_film::WalkFilm;
use super::zoom::Zoom;
use crate::board::{Board, Cell, Point, Window};
use crate::budget::Budget;
use crate::error::{Result, refuse, setting};
use crate::format::Play;
use crate::picture::aim::Aim;
use crate::picture::canvas::bitmap::BYTES_PER_PIXEL;
use crate::picture::layout::Camera;
use crate::picture::request::PictureRequest;
use crate::picture::style::Style;
use crate::picture::walk::Walker;
use crate::source::{Size, Source};
use crate::text::grouped;
use crate::walk::WalkPlan;
use num_bigint::BigInt;
use num_traits::Signed;
use std::io::Write;

const DEFAULT_WIDTH: u32 = 600;
const LARGEST_FILM_SIDE: u32 = 4096;

/// A film of a game or a walk: the first moves one by one, then faster and farther. Or a zoom over the finished board.
///
/// ```
/// use caracole::picture::{FilmFormat, FilmRequest};
/// use caracole::source::{Size, Source};
///
/// let mut film = FilmRequest { slow_moves: Some(3), seconds: Some(2.0), ..FilmRequest::default() };
/// film.picture.size = Size::Cells(10_000.into());
/// film.picture.style.width = Some(64);
/// let mut gif = Vec::new();
/// film.write_board(&mut Source::live(&Default::default(), &Default::default()), FilmFormat::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF"));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FilmRequest {
    /// What it shows. With a centre or moves and no zoom, the camera stands still, and a radius is the camera's. Otherwise
    /// a radius is the size of the board. It may be 4,096 pixels wide and high, and is 600 wide by default.
    pub picture: PictureRequest,
    /// Fly from one radius to another, in or out. The board is the finished one, unless moves are set.
    pub zoom: Option<(BigInt, BigInt)>,
    /// Start a zoom with this cell in the middle, and glide to the centre.
    pub start_centre: Option<Point>,
    /// The moves to show one by one: up to 200. By default it is all of them if there is time, or else up to 10. A zoom
    /// has none unless it is asked.
    pub slow_moves: Option<u64>,
    /// The length of the whole film, to the nearest frame: 1 to 300 seconds. By default it is 18 with 10 slow moves,
    /// and 6 each way for a zoom.
    pub seconds: Option<f64>,
    /// Frames a second: 1 to 240, and for a GIF up to 50. By default it is 20, and for a zoom 30, or 25 in a GIF.
    pub rate: Option<f64>,
    /// Whether its end leads into its start. A zoom over a finished board goes there and back, and any other film
    /// dissolves into its first frame.
    pub loops: bool,
    /// Whether the board takes the room of the caption.
    pub omits_captions: bool,
}

impl FilmRequest {
    /// Fails if it is wrong whatever it is of.
    pub fn check(&self) -> Result<()> {
        let PictureRequest { aim, style, .. } = &self.picture;
        // A board's cells may be given beside a camera's place.
        Aim { cells: aim.cells.clone().filter(|_| aim.centre.is_none() && aim.window.is_none()), ..aim.clone() }
            .check()?;
        style.check()?;
        let Style { width, height, .. } = style.in_pixels();
        if width.max(height).is_some_and(|side| side > LARGEST_FILM_SIDE) {
            refuse!("a film may be at most {} pixels wide and high", grouped(LARGEST_FILM_SIDE));
        } else if self.slow_moves.is_some_and(|moves| moves > MOST_SLOW_MOVES) {
            refuse!("{} must be from 0 to {MOST_SLOW_MOVES}", setting("slow-moves"));
        } else if self.seconds.is_some_and(|seconds| !(1.0..=300.0).contains(&seconds)) {
            refuse!("{} must be from 1 to 300", setting("seconds"));
        } else if style.blank {
            refuse!("only a picture can leave a move blank");
        } else if style.cell_size.is_some() {
            refuse!("a film's camera sets the size of its cells, so it takes no {}", setting("cell-size"));
        } else if style.has_rule() || !self.picture.chosen_moves.is_empty() {
            refuse!("only a picture can state the rule, or show a list of moves");
        }
        match &self.zoom {
            None if self.start_centre.is_some() => refuse!("only a zoom has a centre to start from"),
            Some((from, to)) if from.is_negative() || to.is_negative() => refuse!("a radius cannot be negative"),
            Some(_) if aim.window.is_some() => refuse!("a zoom has its own radii, and takes no window"),
            _ => Ok(()),
        }
    }

    /// Films a placement game. A live one is played once, and its source remembers the cells.
    pub fn write_board(&self, source: &mut Source, format: FilmFormat, output: &mut dyn Write) -> Result<()> {
        let (mut plan, size) = self.plan(source.game().board(), format)?;
        let is_directed = plan.zoom.is_some() || plan.aim.has_place() || plan.aim.moves.is_some();
        let cells = match (size, &self.picture.size) {
            (size, Size::Moves(last)) => {
                let last = source.moves_up_to(last.clone())?;
                plan.aim.moves.get_or_insert(last.clone().min(1.into())..=last);
                size.map(|size| source.cells_of(&size))
            }
            (Some(size), _) => Some(source.cells_of(&size)),
            (None, size) => (!is_directed).then(|| source.cells_of(size)),
        };
        let budget = source.budget().clone();
        let _memory = budget.reserve("a film that large", frame_bytes(&plan))?;
        let play = Play::Game(source.game().clone());
        let film = &mut BoardFilm::new(source, cells.transpose()?, &plan)?;
        FilmWriter::new(film, plan.timing.rate, &budget).write(format, &play, output)
    }

    /// Films a walk of at most 300,000 moves.
    pub fn write_walk(
        &self,
        walk: &WalkPlan,
        budget: &Budget,
        format: FilmFormat,
        output: &mut dyn Write,
    ) -> Result<()> {
        let (plan, size) = self.plan(walk.rules.board(), format)?;
        if size.is_some() {
            let (steps, centre) = (setting("max-steps"), setting("center"));
            refuse!("a walk sets its own region; use {steps} to film less of it, or {centre} to aim the camera");
        }
        let _memory = budget.reserve("a film that large", frame_bytes(&plan))?;
        let film = &mut WalkFilm::new(&Walker { plan: walk.clone(), budget: budget.clone() }, &plan)?;
        FilmWriter::new(film, plan.timing.rate, budget).write(format, &Play::Walk(walk.rules.clone()), output)
    }

    /// Passes every guard that needs no play. With the plan comes the size that the aim gives the board, if it gives one.
    fn plan(&self, board: Board, format: FilmFormat) -> Result<(FilmPlan, Option<Size>)> {
        self.check()?;
        let mut aim = self.picture.aim.clone();
        let mut style = Style { paper: None, ..self.picture.style.in_pixels() };
        let stands_still = self.zoom.is_none() && (aim.centre.is_some() || aim.moves.is_some());
        let radius = aim.radius.take_if(|_| !stands_still);
        let size = aim.cells.take().map(Size::Cells).or(radius.map(Size::Radius));

        let width = *style.width.get_or_insert(DEFAULT_WIDTH);
        if aim.window.as_ref().is_some_and(|window| window.rows() * 4 > window.columns() * 5) {
            style.height.get_or_insert(width * 5 / 4);
        }
        let rate = self.rate.unwrap_or(match (&self.zoom, format) {
            (None, _) => 20.0,
            (_, FilmFormat::Gif) => 25.0,
            _ => 30.0,
        });
        format.check(rate)?;
        let zoom = self.zoom_on(board);
        let FilmRequest { seconds, slow_moves, loops, .. } = *self;
        let timing = Timing { seconds, slow_moves, rate, zooms: zoom.is_some(), loops };
        let moves = match (&aim.moves, &self.picture.size) {
            (Some(moves), _) => count(moves),
            (None, Size::Moves(last)) => u64::try_from(last).unwrap_or(u64::MAX),
            (None, _) if timing.zooms => 1,
            (None, _) => u64::MAX,
        };
        timing.check(moves)?;
        Ok((FilmPlan { board, aim, style, zoom, timing, has_captions: !self.omits_captions }, size))
    }

    fn zoom_on(&self, board: Board) -> Option<Zoom> {
        let (from_radius, to_radius) = self.zoom.clone()?;
        let camera = |centre: Option<&Point>, radius: BigInt| {
            // A half or a quarter of the plane goes only one way from the first cell.
            let low = |step: Cell| if board.label(step).is_some() { -&radius } else { BigInt::ZERO };
            let lowest = Point::new(low(Cell::new(-1, 0)), low(Cell::new(0, -1)));
            let window = match centre {
                Some(centre) => Window::around(centre.clone(), radius),
                None => Window::between(lowest, Point::new(radius.clone(), radius)),
            };
            Camera::on(board, &window)
        };
        let centre = self.picture.aim.centre.as_ref();
        Some(Zoom { from: camera(self.start_centre.as_ref().or(centre), from_radius), to: camera(centre, to_radius) })
    }
}

fn frame_bytes(plan: &FilmPlan) -> u64 {
    let width = plan.style.width.unwrap_or(DEFAULT_WIDTH);
    // A dissolve keeps the two frames that it mixes.
    let kept = if plan.timing.loops { 2 * 3 } else { 0 };
    u64::from(width * plan.style.height.unwrap_or(width * 5 / 4)) * (BYTES_PER_PIXEL + kept)
}
