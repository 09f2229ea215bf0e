//! A film, as a caller asks for it.

use super::bitmap::BYTES_PER_PIXEL;
use super::board_reel::BoardReel;
use super::direction::Direction;
use super::flight::Flight;
use super::movie::{self, FilmFormat};
use super::route::Walker;
use super::still::Drawn;
use super::style::Style;
use super::supply;
use super::walk_film::WalkReel;
use super::wishes::{Size, Wishes};
use crate::board::{Cell, Point, Window};
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::output::OutputFile;
use crate::rules::WalkRules;
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::Signed;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

const DEFAULT_WIDTH: u32 = 600;
const LARGEST_SIDE: u32 = 4096;

/// A film of a game or a walk: the first moves one by one, then faster and farther. Or a flight over the finished board.
///
/// ```
/// use caracole::{Film, FilmFormat, Point, Source, Style};
///
/// let mut board = Source::live(&Default::default(), &Default::default());
/// let mut small = Style::default();
/// small.width = Some(64);
/// let mut gif = Vec::new();
/// Film::of(&mut board, 10_000).opening(3).seconds(1).style(small.clone()).write(FilmFormat::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF"));
///
/// let mut dive = Film::over(&mut board).zoom(1000, 10).centre(Point::new(300, 0)).seconds(2).style(small);
/// dive.write(FilmFormat::Apng, &mut std::io::sink())?;
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Film<'a> {
    drawn: Drawn<'a>,
    /// The size of a board.
    cells: Option<BigInt>,
    wishes: Wishes,
    zoom: Option<(BigInt, BigInt)>,
    start_centre: Option<Point>,
    opening: Option<u64>,
    seconds: u16,
    rate: Option<f64>,
}

impl<'a> Film<'a> {
    /// From the first move to the first `cells` cells.
    pub fn of(board: &'a mut Source, cells: impl Into<BigInt>) -> Film<'a> {
        Film { cells: Some(cells.into()), ..Film::over(board) }
    }

    /// Of as many cells as its moves or its camera need. If neither is set, that is all of a stored board, or else rings
    /// 0 to 500.
    pub fn over(board: &'a mut Source) -> Film<'a> {
        Film::new(Drawn::Board(board))
    }

    /// From the start to the trap or to `most_moves` moves, whichever comes first. That may be at most 300,000 moves.
    pub fn of_walk(rules: &WalkRules, most_moves: u64, budget: &Budget) -> Film<'a> {
        Film::new(Drawn::Walk(Walker { rules: rules.clone(), most_moves, budget: budget.clone() }))
    }

    fn new(drawn: Drawn<'a>) -> Film<'a> {
        let wishes = Wishes::default();
        Film { drawn, cells: None, wishes, zoom: None, start_centre: None, opening: None, seconds: 6, rate: None }
    }

    /// Films only these moves.
    pub fn moves<N: Into<BigInt>>(mut self, moves: RangeInclusive<N>) -> Self {
        let (first, last) = moves.into_inner();
        self.wishes.moves = Some(first.into()..=last.into());
        self
    }

    /// Keeps a cell in the middle. Unless it zooms, the camera then stands still.
    pub fn centre(mut self, centre: impl Into<Point>) -> Self {
        self.wishes.centre = Some(centre.into());
        self
    }

    /// Has the camera stand still, and show this many cells on each side of the centre.
    pub fn radius(mut self, radius: impl Into<BigInt>) -> Self {
        self.wishes.size = Some(Size::Radius(radius.into()));
        self
    }

    /// Has the camera stand still, and show exactly these cells.
    pub fn window(mut self, window: Window) -> Self {
        self.wishes.size = Some(Size::Window(window));
        self
    }

    /// Flies from one radius to another, in or out. The board is the finished one, unless moves are set.
    pub fn zoom(mut self, from: impl Into<BigInt>, to: impl Into<BigInt>) -> Self {
        self.zoom = Some((from.into(), to.into()));
        self
    }

    /// Starts a zoom with this cell in the middle, from which it glides to the centre.
    pub fn start_centre(mut self, centre: impl Into<Point>) -> Self {
        self.start_centre = Some(centre.into());
        self
    }

    /// Sets the moves to show one by one: up to 200. By default it is 10, if they would be seen and it does not zoom.
    pub fn opening(mut self, moves: u64) -> Self {
        self.opening = Some(moves);
        self
    }

    /// Sets how long the rest takes: 1 to 300 seconds, and 6 by default.
    pub fn seconds(mut self, seconds: u16) -> Self {
        self.seconds = seconds;
        self
    }

    /// Sets the frame rate: 1 to 240, and for a GIF up to 50. By default it is 20, and for a zoom 30, or 25 in a GIF.
    pub fn frames_per_second(mut self, rate: f64) -> Self {
        self.rate = Some(rate);
        self
    }

    /// Sets how it looks. It may be 4,096 pixels wide and high, and is 600 wide by default.
    pub fn style(mut self, style: Style) -> Self {
        self.wishes.style = style;
        self
    }

    fn flight(&self) -> Result<Option<Flight>> {
        let Some((from_radius, to_radius)) = self.zoom.clone() else {
            return if self.start_centre.is_some() {
                refuse!("only a zoom has a centre to start from")
            } else {
                Ok(None)
            };
        };
        if from_radius.is_negative() || to_radius.is_negative() {
            refuse!("a radius cannot be negative");
        } else if self.wishes.size.is_some() {
            refuse!("a zoom has its own radii, and takes no other radius or window");
        }
        let board = match &self.drawn {
            Drawn::Board(source) => source.game().arena(),
            Drawn::Walk(walker) => walker.rules.arena(),
        };
        let window = |centre: Option<&Point>, radius: BigInt| match centre {
            Some(centre) => Window::around(centre.clone(), radius),
            // A half or a quarter of the plane goes only one way from the first cell.
            None => {
                let low = |step: Cell| if board.label(step).is_some() { -&radius } else { BigInt::ZERO };
                Window::between(
                    Point::new(low(Cell::new(-1, 0)), low(Cell::new(0, -1))),
                    Point::new(radius.clone(), radius),
                )
            }
        };
        let centre = self.wishes.centre.as_ref();
        Ok(Some(Flight {
            from: window(self.start_centre.as_ref().or(centre), from_radius),
            to: window(centre, to_radius),
        }))
    }

    /// Passes every guard that needs no play.
    fn direction(&self, format: FilmFormat) -> Result<Direction> {
        let (mut wishes, flight) = (self.wishes.clone(), self.flight()?);
        wishes.style.check()?;
        let width = *wishes.style.width.get_or_insert(DEFAULT_WIDTH);
        let rate = self.rate.unwrap_or(match (&flight, format) {
            (None, _) => 20.0,
            (_, FilmFormat::Gif) => 25.0,
            _ => 30.0,
        });
        if let (None, Some(Size::Window(window))) = (wishes.style.height, &wishes.size)
            && window.rows() * 4 > window.columns() * 5
        {
            wishes.style.height = Some(width * 5 / 4);
        }
        if width.max(self.wishes.style.height.unwrap_or(0)) > LARGEST_SIDE {
            refuse!("an animation may be at most {} pixels wide and high", grouped(LARGEST_SIDE));
        } else if self.opening.is_some_and(|moves| moves > 200) || !(1..=300).contains(&self.seconds) {
            refuse!("a film opens with at most 200 moves, and the rest takes 1 to 300 seconds");
        } else if wishes.moves.as_ref().is_some_and(|moves| moves.is_empty() || moves.start().is_negative()) {
            refuse!("a range of moves goes upwards, from 0 or more");
        } else if wishes.style.blank {
            refuse!("only a picture can leave a move blank");
        }
        format.check(rate)?;
        Ok(Direction { wishes, flight, width, opening: self.opening, seconds: self.seconds, rate })
    }

    /// Films it. A live game is played once, and its source remembers the cells.
    pub fn write(&mut self, format: FilmFormat, output: &mut dyn Write) -> Result<()> {
        let direction = self.direction(format)?;
        let budget = match &self.drawn {
            Drawn::Board(source) => source.budget().clone(),
            Drawn::Walk(walker) => walker.budget.clone(),
        };
        let height = direction.wishes.style.height.unwrap_or(direction.width * 5 / 4);
        let _memory = budget.reserve("a film that large", u64::from(direction.width * height) * BYTES_PER_PIXEL)?;
        match &mut self.drawn {
            Drawn::Board(source) => {
                let mut live = supply::replacement(source, self.cells.as_ref(), self.wishes.last_move())?;
                let mut reel = BoardReel::new(live.as_mut().unwrap_or(source), self.cells.clone(), &direction)?;
                movie::write(&mut reel, format, direction.rate, &budget, output)
            }
            Drawn::Walk(walker) => {
                movie::write(&mut WalkReel::new(walker, &direction)?, format, direction.rate, &budget, output)
            }
        }
    }

    /// Films it to a `.gif`, an `.apng` or `.png`, or an `.mp4`, which appears whole or not at all.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let format = FilmFormat::of(path.as_ref())?;
        let mut file = OutputFile::create(path)?;
        self.write(format, &mut file)?;
        file.commit()
    }
}
