//! A picture, as a caller asks for it.

use super::board_layout::{self, Layout};
use super::cell_files::{BoardCells, WalkCells};
use super::encoding::PictureFormat;
use super::route::Walker;
use super::style::{Colouring, Style};
use super::wishes::{Size, Wishes};
use super::{supply, walk_layout};
use crate::board::{Point, Window};
use crate::budget::Budget;
use crate::error::Result;
use crate::output::OutputFile;
use crate::rules::WalkRules;
use crate::source::{Array, Measure, Source};
use num_bigint::BigInt;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

/// What a picture or a film is of.
#[derive(Debug)]
pub enum Drawn<'a> {
    Board(&'a mut Source),
    Walk(Walker),
}

/// A picture of any window of a board or a walk, at any scale and any move.
///
/// Close up, cells show their pieces and labels. Far out, a pixel is the mix of all the cells under it.
///
/// ```
/// use caracole::{Budget, Picture, PictureFormat, Point, Source, WalkRules};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("band.png");
/// let budget = Budget::default();
/// let mut board = Source::live(&Default::default(), &budget);
/// Picture::of(&mut board).centre(Point::new(900, 0)).radius(100).save(&path)?;
///
/// let mut svg = Vec::new();
/// let knight = WalkRules::new("knight".parse()?);
/// Picture::of_walk(&knight, 1_000_000, &budget).moves(1..=6).write(PictureFormat::Svg, &mut svg)?;
/// assert!(svg.starts_with(b"<svg") && path.exists());
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Picture<'a> {
    drawn: Drawn<'a>,
    wishes: Wishes,
}

impl<'a> Picture<'a> {
    /// Unless told otherwise, it shows all of a stored board, or else rings 0 to 500.
    pub fn of(board: &'a mut Source) -> Picture<'a> {
        Picture { drawn: Drawn::Board(board), wishes: Wishes::default() }
    }

    /// Unless told otherwise, it shows the whole path, up to the trap or `most_moves` moves.
    pub fn of_walk(rules: &WalkRules, most_moves: u64, budget: &Budget) -> Picture<'a> {
        let walker = Walker { rules: rules.clone(), most_moves, budget: budget.clone() };
        Picture { drawn: Drawn::Walk(walker), wishes: Wishes::default() }
    }

    /// Shows the first `cells` cells.
    pub fn cells(mut self, cells: impl Into<BigInt>) -> Self {
        self.wishes.size = Some(Size::Cells(cells.into()));
        self
    }

    /// Shows rings 0 to `radius`, or with a centre, that many cells on each side of it. If the [`Style`] has a height, that
    /// is along the shorter side, and more cells fill the rest.
    pub fn radius(mut self, radius: impl Into<BigInt>) -> Self {
        self.wishes.size = Some(Size::Radius(radius.into()));
        self
    }

    /// Shows exactly these cells, in place of a centre and a radius.
    pub fn window(mut self, window: Window) -> Self {
        self.wishes.size = Some(Size::Window(window));
        self
    }

    /// Puts a cell in the middle.
    pub fn centre(mut self, centre: impl Into<Point>) -> Self {
        self.wishes.centre = Some(centre.into());
        self
    }

    /// Shows a panel for each of up to 100 moves, with the board as it stands just after it.
    pub fn moves<N: Into<BigInt>>(mut self, moves: RangeInclusive<N>) -> Self {
        let (first, last) = moves.into_inner();
        self.wishes.moves = Some(first.into()..=last.into());
        self
    }

    /// Sets how it looks.
    pub fn style(mut self, style: Style) -> Self {
        self.wishes.style = style;
        self
    }

    /// Does some work on its board, which is played again if a stored one stops short of its moves.
    fn on_board<T>(source: &mut Source, wishes: &Wishes, work: impl FnOnce(&mut Source) -> Result<T>) -> Result<T> {
        let mut live = supply::replacement(source, None, wishes.last_move())?;
        work(live.as_mut().unwrap_or(source))
    }

    /// Fails if it is too large or too far out to draw, without playing the board that it would show.
    pub fn check(&mut self, format: PictureFormat) -> Result<()> {
        self.wishes.style.check()?;
        match &mut self.drawn {
            Drawn::Board(source) => Picture::on_board(source, &self.wishes, |source| {
                let layout = Layout::new(source, &self.wishes)?;
                layout.admit(source, self.wishes.style.colouring.dearest_measure(), format).map(drop)
            }),
            Drawn::Walk(walker) => walk_layout::page(walker, &self.wishes, format).map(drop),
        }
    }

    /// Shares or grain: the one that it is drawn in. To settle [`Colouring::Auto`], a live source plays what it would
    /// show, and remembers that.
    pub fn colouring(&mut self) -> Result<Colouring> {
        self.wishes.style.check()?;
        let Drawn::Board(source) = &mut self.drawn else { return Ok(Colouring::Shares) };
        let measure = Picture::on_board(source, &self.wishes, |it| {
            Layout::new(it, &self.wishes)?.measure(it, PictureFormat::Png)
        })?;
        Ok(if measure == Measure::Grain { Colouring::Grain } else { Colouring::Shares })
    }

    /// How much there is to see in a finished board: the number of shades that it has, in effect. One flat colour or even
    /// noise has 1, and halves of red and black have 2. `docs/atlas.md` states the measure. A walk has 1.
    pub fn shades(&mut self) -> Result<f64> {
        self.wishes.style.check()?;
        let Drawn::Board(source) = &mut self.drawn else { return Ok(1.0) };
        Picture::on_board(source, &self.wishes, |it| Layout::new(it, &self.wishes)?.shades(it))
    }

    /// Sentences on why any of it is blank.
    pub fn notes(&mut self) -> Result<Vec<String>> {
        self.wishes.style.check()?;
        match &mut self.drawn {
            Drawn::Board(source) => {
                Picture::on_board(source, &self.wishes, |source| board_layout::notes(source, &self.wishes))
            }
            Drawn::Walk(_) => Ok(Vec::new()),
        }
    }

    /// Draws it. A live source remembers what it played for this, so drawing it again costs little.
    pub fn write(&mut self, format: PictureFormat, output: &mut dyn Write) -> Result<()> {
        self.wishes.style.check()?;
        match &mut self.drawn {
            Drawn::Board(source) => Picture::on_board(source, &self.wishes, |source| {
                let budget = source.budget().clone();
                Layout::new(source, &self.wishes)?.page(source, &self.wishes, format)?.write(&budget, output)
            }),
            Drawn::Walk(walker) => walk_layout::page(walker, &self.wishes, format)?.write(&walker.budget, output),
        }
    }

    /// Draws it to a `.png` or an `.svg`, which appears whole or not at all.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let format = PictureFormat::of(path.as_ref())?;
        let mut file = OutputFile::create(path)?;
        self.write(format, &mut file)?;
        file.commit()
    }

    /// The cells of its window, however far out, at one move at most. For a walk, it has 1 for each cell visited.
    pub fn array(&mut self) -> Result<Array> {
        match &mut self.drawn {
            Drawn::Board(source) => {
                Picture::on_board(source, &self.wishes, |it| BoardCells::of(it, &self.wishes)?.array(it))
            }
            Drawn::Walk(walker) => WalkCells::of(walker, &self.wishes)?.array(),
        }
    }

    /// Writes those cells [as a table](Source::write_window_csv). For a walk, it has `move,label,x,y` for each square in
    /// the window.
    pub fn write_csv(&mut self, output: &mut dyn Write) -> Result<()> {
        match &mut self.drawn {
            Drawn::Board(source) => {
                Picture::on_board(source, &self.wishes, |it| BoardCells::of(it, &self.wishes)?.write_csv(it, output))
            }
            Drawn::Walk(walker) => WalkCells::of(walker, &self.wishes)?.write_csv(output),
        }
    }
}
