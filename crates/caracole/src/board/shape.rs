//! A board with its width and its bound: the cells that a game has, and their labels.

use super::cell::{Cell, Leg};
use super::kinds::{BoardKind, with_numbering};
use super::numbering::{MAX_COORDINATE, MAX_LABEL, Numbering, RingForm};
use crate::error::{Error, Result, refuse, setting};
use crate::number;
use crate::text::{counted, grouped};
use std::{fmt, str::FromStr};

const WIDEST_STRIP: u64 = 10_000_000;
/// All its cells can be played a move at a time.
const WIDEST_INWARD: u64 = 60_000;
/// Cells are numbered this far beyond the last ring, since those inside it may be attacked from there.
const MARGIN: u64 = 1000;

/// The cells that a game has, and their labels: a way to number them, with a width if that needs one, and perhaps a last ring.
///
/// ```
/// use caracole::board::{Board, Cell};
/// let snake = Board::snake(21)?.with_last_ring(Some(20))?;
/// assert_eq!((snake.cell(21), snake.cells()), (Cell::new(20, -1), Some(441)));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    kind: BoardKind,
    /// 0 if it has none.
    width: u64,
    within: Option<u64>,
    /// The number of its cells, if it ends.
    end: Option<u64>,
}

impl Default for Board {
    fn default() -> Board {
        Board::Square
    }
}

/// The usual boards that need no width. Every board can be parsed from its name, and [`all`](Self::all) has the others.
#[allow(non_upper_case_globals, reason = "they read as an enum's variants do")]
impl Board {
    /// The square spiral: right from (0,0), then counterclockwise.
    pub const Square: Board = Board::endless(BoardKind::Square);
    /// The hexagonal spiral, in axial coordinates.
    pub const Hex: Board = Board::endless(BoardKind::Hex);
    /// A spiral whose rings are |x| + |y| = k.
    pub const Diamond: Board = Board::endless(BoardKind::Diamond);
    /// The quarter plane, in L-shaped rings walked back and forth.
    pub const Quadrant: Board = Board::endless(BoardKind::Quadrant);
    /// The quarter plane, by antidiagonals.
    pub const Antidiagonal: Board = Board::endless(BoardKind::Antidiagonal);
    /// The half plane y ≥ 0, in arches.
    pub const HalfPlane: Board = Board::endless(BoardKind::HalfPlane);
    /// The quarter plane, along the Hilbert curve.
    pub const Hilbert: Board = Board::endless(BoardKind::Hilbert);
}

impl Board {
    const fn endless(kind: BoardKind) -> Board {
        Board { kind, width: 0, within: None, end: None }
    }

    fn of_width(kind: BoardKind, width: u64) -> Result<Board> {
        let widest = if kind == BoardKind::Inward { WIDEST_INWARD } else { WIDEST_STRIP };
        if !(1..=widest).contains(&width) {
            refuse!("the {kind} board needs a width from 1 to {}, as in {kind}:21", grouped(widest));
        }
        let end = (kind == BoardKind::Inward).then_some(width * width);
        Ok(Board { kind, width, within: None, end })
    }

    /// A strip whose rows all run right.
    pub fn rows(width: u64) -> Result<Board> {
        Board::of_width(BoardKind::Rows, width)
    }

    /// A strip whose rows run right and left in turn.
    pub fn snake(width: u64) -> Result<Board> {
        Board::of_width(BoardKind::Snake, width)
    }

    /// A square, numbered clockwise from its top left corner inward.
    pub fn inward(side: u64) -> Result<Board> {
        Board::of_width(BoardKind::Inward, side)
    }

    /// Every board that needs no width.
    pub fn all() -> impl Iterator<Item = Board> {
        BoardKind::all().filter(|kind| !kind.has_width()).map(Board::endless)
    }

    /// The same board, on which only rings 0 to `last` exist, or all of them.
    pub fn with_last_ring(self, last: Option<u64>) -> Result<Board> {
        if self.kind == BoardKind::Inward {
            return match last {
                Some(_) => refuse!("the {self} board has its own edge, so {} has no meaning there", setting("within")),
                None => Ok(self),
            };
        }
        let whole = Board { within: None, end: None, ..self };
        let Some(last) = last else { return Ok(whole) };
        let Some(cells) = whole.cells_within(last) else {
            refuse!("the {self} board has no ring {}; the last is {}", grouped(last), grouped(whole.last_numbered()));
        };
        Ok(Board { within: Some(last), end: Some(cells), ..whole })
    }

    /// How its cells are numbered.
    #[inline]
    pub(crate) fn kind(self) -> BoardKind {
        self.kind
    }

    /// The cells across a strip or an inward board. It is 0 for any other.
    pub fn width(self) -> u64 {
        self.width
    }

    /// The ring that it was [given as its last](Self::with_last_ring).
    pub fn last_ring(self) -> Option<u64> {
        self.within
    }

    /// How many cells it has, if it ends.
    pub fn cells(self) -> Option<u64> {
        self.end
    }

    /// Says where it ends, if it does.
    pub(crate) fn bound_sentence(self) -> Option<String> {
        let cells = counted(self.end?, "cell");
        Some(match self.within {
            Some(last) if self.is_strip() => format!("The board has only {cells}, in {}.", counted(last + 1, "row")),
            Some(last) => format!("The board has only {cells}, out to ring {}.", grouped(last)),
            None => format!("The board has only {cells}."),
        })
    }

    /// How its cells are numbered, such as "along a spiral".
    pub fn words(self) -> &'static str {
        self.kind.words()
    }

    /// Whether its cells are hexagons.
    #[inline]
    pub fn is_hex(self) -> bool {
        with_numbering!(self, it => it.is_hex())
    }

    /// Whether it is `rows` or `snake`.
    pub fn is_strip(self) -> bool {
        matches!(self.kind, BoardKind::Rows | BoardKind::Snake)
    }

    /// Whether it is the square spiral without end, the one board that numbers cells at any distance.
    pub fn is_classic(self) -> bool {
        self == Board::default()
    }

    /// The cell with this label, counting from 0.
    ///
    /// # Panics
    /// May panic if the board does not [number](Self::cells_within) so many cells.
    pub fn cell(self, label: u64) -> Cell {
        self.leg(label).cell(label)
    }

    /// The label of a cell, counting from 0. `None` if it is off the board, or far beyond the cells that it
    /// [numbers](Self::cells_within).
    pub fn label(self, cell: Cell) -> Option<u64> {
        let label = (cell.reach() <= self.farthest()).then(|| with_numbering!(self, it => it.label(cell)));
        label.flatten().filter(|&label| self.end.is_none_or(|end| label < end))
    }

    /// The ring that holds a label. All of an `inward` board is ring 0.
    ///
    /// # Panics
    /// May panic if the board does not [number](Self::cells_within) so many cells.
    pub fn ring(self, label: u64) -> u64 {
        with_numbering!(self, it => it.ring(label))
    }

    /// How many cells lie in rings 0 to `radius`. `None` if that is more than 10^18, or 10^9 rows of a strip,
    /// or 40,000 rings of `round`.
    pub fn cells_within(self, radius: u64) -> Option<u64> {
        match self.end {
            Some(end) if radius >= self.ring(end - 1) => Some(end),
            _ => (radius <= self.last_numbered()).then(|| self.ring_start(radius + 1)),
        }
    }

    /// The last ring that can be numbered in full.
    pub(crate) fn last_numbered(self) -> u64 {
        with_numbering!(self, it => it.last_numbered()).unwrap_or_else(|| self.ring(MAX_LABEL) - 1)
    }

    /// The largest coordinate of a cell that it numbers.
    #[inline]
    pub(crate) fn farthest(self) -> u64 {
        with_numbering!(self, it => it.last_numbered()).map_or(MAX_COORDINATE as u64, |ring| ring + MARGIN)
    }

    /// The last label whose cell can be found, even beyond the end of the board.
    pub(crate) fn last_label(self) -> u64 {
        with_numbering!(self, it => it.last_numbered()).map_or(MAX_LABEL, |ring| self.ring_start(ring + 1) - 1)
    }

    /// The memory that this thread holds to number its cells.
    pub(crate) fn table_bytes(self) -> u64 {
        with_numbering!(self, it => it.table_bytes())
    }

    /// Like `ring_start` and `leg`, it goes on beyond the last ring.
    pub(crate) fn ring_at(self, cell: Cell) -> Option<u64> {
        with_numbering!(self, it => it.ring_at(cell))
    }

    pub(crate) fn ring_start(self, ring: u64) -> u64 {
        with_numbering!(self, it => it.ring_start(ring))
    }

    pub(crate) fn leg(self, label: u64) -> Leg {
        with_numbering!(self, it => it.leg(it.ring(label), label))
    }

    /// How many arms take its labels in turn: 1, on all but a spiral of several.
    pub(crate) fn arms(self) -> u64 {
        with_numbering!(self, it => it.arms())
    }

    /// What a label gains with each step along the line that its cells are numbered on. `round` has no such line.
    pub fn labels_per_step(self) -> Option<u64> {
        (self.kind != BoardKind::Round).then(|| self.arms())
    }

    /// Whether its rings are a few straight legs each.
    #[inline]
    pub fn has_long_legs(self) -> bool {
        with_numbering!(self, it => it.ring_form()) == RingForm::Straight
    }

    /// Whether each ring is as thick as all those before it.
    pub(crate) fn has_doubling_rings(self) -> bool {
        with_numbering!(self, it => it.ring_form()) == RingForm::Doubling
    }

    /// The directions in which its legs run.
    pub(crate) fn steps(self) -> Vec<Cell> {
        /// Every board has shown them all by then.
        const LEGS: usize = 16;
        let mut steps: Vec<Cell> = self.legs(0..MAX_LABEL).take(LEGS).map(|leg| leg.step).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// From how near to the end of a leg a leap may go round the corner, or off the side of the board.
    pub(crate) fn corner_for(self, leap: Cell, step: Cell) -> u64 {
        let splay = with_numbering!(self, it => it.splay());
        leap.along(step).unsigned_abs() + splay * leap.across(step).unsigned_abs()
    }

    /// The most rings that any of some leaps crosses. If it has no long legs, it is the most rows and columns together.
    pub(crate) fn depth_of<'a>(self, leaps: impl Iterator<Item = &'a Cell>) -> u64 {
        let steps = if self.has_long_legs() { self.steps() } else { vec![Cell::new(1, 1), Cell::new(1, -1)] };
        leaps.flat_map(|leap| steps.iter().map(|&step| leap.across(step).unsigned_abs())).fold(0, u64::max)
    }

    /// How many of the first rings no leap of some [depth](Self::depth_of) joins to a ring, or to any beyond it.
    pub(crate) fn rings_clear_of(self, ring: u64, depth: u64) -> u64 {
        if !self.has_doubling_rings() {
            return ring.saturating_sub(depth);
        }
        if ring >= 2 && 1 << (ring - 2) >= depth { ring - 1 } else { 0 }
    }

    /// The legs that cover these labels, cut to fit.
    pub(crate) fn legs(self, labels: std::ops::Range<u64>) -> impl Iterator<Item = Leg> {
        let mut next = labels.start;
        std::iter::from_fn(move || {
            let leg = (next < labels.end).then(|| self.leg(next).part(next..labels.end))?;
            next = leg.end();
            Some(leg)
        })
    }

    /// The cells of the 64 labels from one on.
    pub(crate) fn cells_from(self, first: u64) -> [Cell; 64] {
        let mut cells = [Cell::default(); 64];
        with_numbering!(self, it => {
            let mut ring = it.ring(first);
            let mut done = 0;
            while done < cells.len() {
                let end = (it.ring_start(ring + 1) - first).min(64) as usize;
                it.fill(ring, first + done as u64, &mut cells[done..end]);
                ring += 1;
                done = end;
            }
        });
        cells
    }

    /// The last ring that touches the rectangle from `low` to `high`.
    pub(crate) fn farthest_ring(self, low: Cell, high: Cell) -> u64 {
        // A strip may pass between the corners.
        let right = if self.is_strip() && low.x <= 0 { high.x.min(0) } else { high.x };
        let corners = [low, Cell::new(right, high.y), Cell::new(low.x, high.y), Cell::new(right, low.y)];
        corners.into_iter().filter_map(|corner| self.ring_at(corner)).max().unwrap_or(0)
    }

    /// A cell of the rectangle from `low` to `high` that is in the first ring to touch it, if any does.
    #[inline]
    pub(crate) fn innermost(self, low: Cell, high: Cell) -> Cell {
        with_numbering!(self, it => it.innermost(low, high))
    }

    /// The corners of the smallest rectangle that holds rings 0 to `radius`.
    pub(crate) fn bounds(self, radius: u64) -> (Cell, Cell) {
        let radius = radius.min(self.within.unwrap_or(u64::MAX));
        let extent = |step: Cell| {
            let (mut inside, mut outside) = (0, MAX_COORDINATE);
            while outside - inside > 1 {
                let middle = (inside + outside) / 2;
                let across = Cell::new(step.y.abs(), step.x.abs()) * MAX_COORDINATE;
                let innermost = self.innermost(step * middle - across, step * middle + across);
                let within = self.ring_at(innermost).is_some_and(|ring| ring <= radius);
                *(if within { &mut inside } else { &mut outside }) = middle;
            }
            step * inside
        };
        (extent(Cell::new(-1, 0)) + extent(Cell::new(0, -1)), extent(Cell::new(1, 0)) + extent(Cell::new(0, 1)))
    }
}

/// Its name, such as `hex` or `rows:21`. The last ring is no part of that.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind.has_width() { write!(f, "{}:{}", self.kind, self.width) } else { self.kind.fmt(f) }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        let whole_name = text.parse::<BoardKind>();
        if whole_name.is_err() && text.trim().to_lowercase().starts_with("arms") {
            refuse!("a spiral may have two arms or four, as in arms:2");
        }
        let with_width = text.split_once(':').filter(|_| whole_name.is_err());
        let (name, width) = with_width.map_or((text, None), |(name, width)| (name, Some(width)));
        let kind: BoardKind = name.parse()?;
        match width {
            _ if kind.has_width() => Board::of_width(kind, width.and_then(|it| number::count(it).ok()).unwrap_or(0)),
            Some(_) => refuse!("the {kind} board has no width; {} bounds it", setting("within")),
            None => Ok(Board::endless(kind)),
        }
    }
}
