//! A picture, as a caller asks for it.

use super::aim::{BOARD_RADIUS, ShownCells, WALK_RADIUS};
use super::board::{BoardLayout, ColourGrid, plot};
use super::layout::PictureFormat;
use super::request::PictureRequest;
use super::style::{Colouring, Style};
use super::walk::{Walker, check_has_move, check_nearness, saturated, walk_page};
use crate::board::{Point, Window};
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::measure::{Array, Measure};
use crate::output::OutputFile;
use crate::source::{Cutoff, Source};
use crate::walk::WalkPlan;
use num_bigint::BigInt;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

/// A picture of any window of a board or a walk, at any scale and any move.
///
/// Close up, cells show their pieces and labels. Far out, a pixel is the mix of all the cells under it.
///
/// ```
/// use caracole::{Budget, Picture, board::Point, picture::PictureFormat, rules::WalkRules, source::Source};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("band.png");
/// let budget = Budget::default();
/// let mut board = Source::live(&Default::default(), &budget);
/// Picture::of(&mut board).centre(Point::new(900, 0)).radius(100).save(&path)?;
///
/// let mut svg = Vec::new();
/// let knight = WalkRules::new("knight".parse()?);
/// Picture::of_walk(&knight.into(), &budget).moves(1..=6).write(PictureFormat::Svg, &mut svg)?;
/// assert!(svg.starts_with(b"<svg") && path.exists());
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Picture<'a> {
    drawn: Drawn<'a>,
    request: PictureRequest,
}

/// What a picture is of.
#[derive(Debug)]
enum Drawn<'a> {
    Board(&'a mut Source),
    Walk(Box<Walker>),
}

impl<'a> Picture<'a> {
    /// The endings of the files that it can [`fill`](Self::fill).
    pub const KINDS: [&'static str; 5] = ["png", "svg", "pdf", "csv", "npy"];

    /// Unless told otherwise, it shows all of a saved board, or else rings 0 to 500.
    pub fn of(board: &'a mut Source) -> Picture<'a> {
        Picture { drawn: Drawn::Board(board), request: PictureRequest::default() }
    }

    /// Unless told otherwise, it shows the whole path.
    pub fn of_walk(plan: &WalkPlan, budget: &Budget) -> Picture<'a> {
        let walker = Walker { plan: plan.clone(), budget: budget.clone() };
        Picture { drawn: Drawn::Walk(Box::new(walker)), request: PictureRequest::default() }
    }

    /// Sets all that it shows. The next few methods each set one part.
    pub fn with(self, request: &PictureRequest) -> Self {
        Picture { request: request.clone(), ..self }
    }

    /// Shows rings 0 to `radius`, or with a centre, that many cells on each side of it.
    pub fn radius(mut self, radius: impl Into<BigInt>) -> Self {
        self.request.aim.radius = Some(radius.into());
        self
    }

    /// Puts a cell in the middle.
    pub fn centre(mut self, centre: impl Into<Point>) -> Self {
        self.request.aim.centre = Some(centre.into());
        self
    }

    /// Shows a panel for each of up to 100 moves, with the board as it stands just after it.
    pub fn moves<N: Into<BigInt>>(mut self, moves: RangeInclusive<N>) -> Self {
        let (first, last) = moves.into_inner();
        self.request.aim.moves = Some(first.into()..=last.into());
        self.request.chosen_moves.clear();
        self
    }

    /// Sets how it looks.
    pub fn style(mut self, style: Style) -> Self {
        self.request.style = style;
        self
    }

    /// Fails if it is too large or too far out to draw, without playing the board that it would show.
    pub fn check(&mut self, format: PictureFormat) -> Result<()> {
        match &mut self.drawn {
            Drawn::Board(source) => BoardLayout::new(source, &self.request, format)?.admit().map(drop),
            Drawn::Walk(walker) => walk_page(walker, &self.request, format).map(drop),
        }
    }

    /// Shares or grain: the one that it is drawn in. To settle [`Colouring::Auto`], a live source plays what it would
    /// show, and remembers that.
    pub fn colouring(&mut self) -> Result<Colouring> {
        let Drawn::Board(source) = &mut self.drawn else { return Ok(Colouring::Shares) };
        let measure = BoardLayout::new(source, &self.request, PictureFormat::Png)?.settle_measure()?;
        Ok(if measure == Measure::Grain { Colouring::Grain } else { Colouring::Shares })
    }

    /// How much there is to see in a finished board: the number of shades that it has, in effect. One flat colour or even
    /// noise has 1, and halves of red and black have 2. `docs/atlas.md` states the measure. A walk has 1.
    pub fn shades(&mut self) -> Result<f64> {
        let Drawn::Board(source) = &mut self.drawn else { return Ok(1.0) };
        BoardLayout::new(source, &self.request, PictureFormat::Png)?.shades()
    }

    /// A sentence on why it is blank, if it is.
    pub fn note(&self) -> Option<String> {
        let Drawn::Board(source) = &self.drawn else { return None };
        let board = source.game().board();
        let window = self.request.aim.region(board, BOARD_RADIUS).ok()?.window;
        window.last_label(board).is_none().then(|| format!("That window is off the {board} board, so it is blank."))
    }

    /// Draws it. A live source remembers what it played for this, so drawing it again costs little.
    pub fn write(&mut self, format: PictureFormat, output: &mut dyn Write) -> Result<()> {
        match &mut self.drawn {
            Drawn::Board(source) => {
                let budget = source.budget().clone();
                BoardLayout::new(source, &self.request, format)?.page()?.write(&budget, output)
            }
            Drawn::Walk(walker) => walk_page(walker, &self.request, format)?.write(&walker.budget, output),
        }
    }

    /// Draws it, or writes its cells, as a file's name asks.
    pub fn fill(&mut self, file: &mut OutputFile) -> Result<()> {
        match OutputFile::kind(file.path(), &Picture::KINDS)? {
            "csv" => self.write_csv(file),
            "npy" => self.array()?.write_npy(file),
            _ => self.write(PictureFormat::of(file.path())?, file),
        }
    }

    /// Writes a `.png`, `.svg`, `.pdf`, `.csv` or `.npy`, which appears whole or not at all.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = OutputFile::create(path)?;
        self.fill(&mut file)?;
        file.commit()
    }

    /// The cells of its window, however far out, at one move at most. For a walk, it has 1 for each cell visited.
    pub fn array(&mut self) -> Result<Array> {
        match &mut self.drawn {
            Drawn::Board(source) => match shown_cells(source, &self.request)? {
                (region, Some(moves)) => source.array_after(&region.window, region.cells.as_ref(), moves),
                (region, None) => source.array(&region.window, Cutoff { cells: region.cells.as_ref(), moment: None }),
            },
            Drawn::Walk(walker) => {
                let (plan, window) = walk_and_window(walker, &self.request)?;
                // With no window, it reaches to the ring of the highest label.
                let whole = || Window::of_first(plan.rules.board(), plan.run(&walker.budget)?.highest());
                plan.array(window.map_or_else(whole, Ok)?, &walker.budget)
            }
        }
    }

    /// Writes those cells as a table: [a board's](Source::write_csv), or [a walk's](WalkPlan::write_csv).
    pub fn write_csv(&mut self, output: &mut dyn Write) -> Result<()> {
        match &mut self.drawn {
            Drawn::Board(source) => {
                let (ShownCells { window, cells, .. }, moves) = shown_cells(source, &self.request)?;
                let moment = moves.map(|moves| source.moment_in(&window, moves)).transpose()?.flatten();
                source.write_csv(&window, Cutoff { cells: cells.as_ref(), moment: moment.as_ref() }, output)
            }
            Drawn::Walk(walker) => {
                let (plan, window) = walk_and_window(walker, &self.request)?;
                plan.write_csv(window.as_ref(), &walker.budget, output)
            }
        }
    }

    /// Those cells as colours, for another program to draw, in about `most_pixels` blocks a side at most.
    pub fn plot(&mut self, most_pixels: u32) -> Result<ColourGrid> {
        let Drawn::Board(source) = &mut self.drawn else { refuse!("a walk is plotted from its path") };
        let mut request = self.request.clone();
        // The axes keep the board's size at every move, so that plots can be compared.
        if !request.aim.has_place() {
            request.aim.cells = Some(source.cells_of(&request.size)?);
        }
        let (ShownCells { window, cells, .. }, moves) = shown_cells(source, &request)?;
        let moment = moves.map(|moves| source.moment(moves)).transpose()?;
        plot(source, &window, Cutoff { cells: cells.as_ref(), moment: moment.as_ref() }, &request.style, most_pixels)
    }
}

/// The cells that a picture of a board would show, and the moves after which it would show them.
fn shown_cells(source: &mut Source, request: &PictureRequest) -> Result<(ShownCells, Option<BigInt>)> {
    let request = request.settled(source, false)?;
    let region = request.aim.region(source.game().board(), BOARD_RADIUS)?;
    Ok((region, request.only_move()?))
}

/// As much of a walk as a picture would show, and its window if it is given one.
fn walk_and_window(walker: &Walker, request: &PictureRequest) -> Result<(WalkPlan, Option<Window>)> {
    request.check()?;
    let mut plan = walker.plan.clone();
    if let Some(asked) = request.only_move()?.as_ref().map(saturated) {
        plan = plan.up_to(asked);
        check_has_move(plan.run(&walker.budget)?.moves(), asked)?;
    }
    if !request.aim.has_place() {
        return Ok((plan, None));
    }
    let window = request.aim.region(plan.rules.board(), WALK_RADIUS)?.window;
    check_nearness(&window)?;
    Ok((plan, Some(window)))
}
