//! A film, as a caller asks for it.

use super::board_film::BoardReel;
use super::movie::{self, FilmFormat};
use super::route::Walker;
use super::still::Drawn;
use super::style::Style;
use super::supply;
use super::timing::Timing;
use super::walk_film::WalkReel;
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::output::OutputFile;
use crate::rules::WalkRules;
use crate::source::{Extent, Source};
use crate::text::grouped;
use crate::tiles::Stored;
use num_bigint::BigInt;
use std::io::Write;
use std::path::Path;

const DEFAULT_WIDTH: u32 = 600;
const LARGEST_WIDTH: u32 = 4096;

/// A film of a game or a walk: the first moves one by one, then faster and farther.
///
/// ```
/// use caracole::{Film, FilmFormat, Source, Style};
///
/// let mut board = Source::live(&Default::default(), &Default::default());
/// let mut small = Style::default();
/// small.width = Some(64);
/// let mut gif = Vec::new();
/// Film::of(&mut board, 10_000).opening(3).seconds(1).style(small).write(FilmFormat::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF"));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Film<'a> {
    drawn: Drawn<'a>,
    /// For a board.
    cells: BigInt,
    timing: Timing,
    style: Style,
}

impl<'a> Film<'a> {
    /// From the first move to the first `cells` cells.
    pub fn of(board: &'a mut Source, cells: impl Into<BigInt>) -> Film<'a> {
        Film::new(Drawn::Board(board), cells.into())
    }

    /// From the start to the trap or to `most_moves` moves, whichever comes first. That may be at most 300,000 moves.
    pub fn of_walk(rules: &WalkRules, most_moves: u64, budget: &Budget) -> Film<'a> {
        Film::new(Drawn::Walk(Walker { rules: rules.clone(), most_moves, budget: budget.clone() }), BigInt::ZERO)
    }

    fn new(drawn: Drawn<'a>, cells: BigInt) -> Film<'a> {
        Film { drawn, cells, timing: Timing { opening: 10, seconds: 6 }, style: Style::default() }
    }

    /// Sets the moves to show one by one: up to 200, and 10 by default.
    pub fn opening(mut self, moves: u64) -> Self {
        self.timing.opening = moves;
        self
    }

    /// Sets how long the rest takes: 1 to 300 seconds, and 6 by default.
    pub fn seconds(mut self, seconds: u16) -> Self {
        self.timing.seconds = seconds;
        self
    }

    /// Sets how it looks. It may be 4,096 pixels wide, and is 600 by default.
    pub fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }

    /// Films it.
    pub fn write(&mut self, format: FilmFormat, output: &mut dyn Write) -> Result<()> {
        let Film { drawn, cells, timing, style } = self;
        style.check()?;
        let width = style.width.unwrap_or(DEFAULT_WIDTH);
        if width > LARGEST_WIDTH {
            refuse!("an animation may be at most {} pixels wide", grouped(LARGEST_WIDTH));
        } else if timing.opening > 200 || !(1..=300).contains(&timing.seconds) {
            refuse!("a film opens with at most 200 moves, and the rest takes 1 to 300 seconds");
        }
        format.check_encoder()?;
        let budget = match drawn {
            Drawn::Board(source) => source.budget().clone(),
            Drawn::Walk(walker) => walker.budget.clone(),
        };
        let _memory = budget.reserve("a film that wide", movie::frame_bytes(width))?;
        let source = match drawn {
            Drawn::Board(source) => source,
            Drawn::Walk(walker) => {
                return movie::write(&mut WalkReel::new(walker, style, width, *timing)?, format, &budget, output);
            }
        };
        let cells @ 1.. = source.playable(cells)? else { refuse!("a film needs at least one cell") };
        let mut stored = match source.extent() {
            Extent::Endless => None,
            Extent::Stored(held) if held >= cells => None,
            _ => Some(Stored::new(supply::store(source.game(), cells, &budget)?).into_source()),
        };
        let source = stored.as_mut().unwrap_or(source);
        movie::write(&mut BoardReel::new(source, cells, style, width, *timing)?, format, &budget, output)
    }

    /// Films it to a `.gif`, an `.apng` or `.png`, or an `.mp4`, which appears whole or not at all.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let format = FilmFormat::of(path.as_ref())?;
        let mut file = OutputFile::create(path)?;
        self.write(format, &mut file)?;
        file.commit()
    }
}
