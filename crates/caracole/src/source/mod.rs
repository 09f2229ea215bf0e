//! One interface to a finished board, whether it is being played, was saved, or is described by a proof.

pub mod explain;
mod replay;
mod shares;
mod tally;
pub mod terms;

pub use replay::{Progress, Replay, farthest_shell, play_in_steps};
pub use shares::{Grid, Shares};
pub use tally::Tally;

use crate::board::MAX_LABEL;
use crate::error::{Error, Result, refuse};
use crate::text::grouped;
use crate::{Board, Cell, Game, Span};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

/// Labels count from 0 and armies from 0.
pub trait Source {
    fn game(&self) -> &Game;

    /// The number of cells that it will answer for.
    fn limit(&self) -> BigInt;

    /// Whether a far cell costs no more than a near one.
    fn is_endless(&self) -> bool {
        false
    }

    /// Each army's pieces on the labels below `label`.
    fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>>;

    /// Streams `len` cells. With each span comes the label, in the span's own terms, that stands for `from`.
    fn scan(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()>;

    /// Each army's share of each block.
    fn shares(&mut self, grid: &Grid) -> Result<Shares>;

    /// If [`shares`](Self::shares) leaves cells out, how many it knows.
    fn drawn_cells(&self) -> Option<u64> {
        None
    }
}

/// A cell that may be very far out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: BigInt,
    pub y: BigInt,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Point {
        Point { x: cell.x.into(), y: cell.y.into() }
    }
}

impl Point {
    pub fn offset(&self, by: Cell) -> Point {
        Point { x: &self.x + by.x, y: &self.y + by.y }
    }

    pub fn small(&self) -> Option<Cell> {
        Some(Cell::new((&self.x).try_into().ok()?, (&self.y).try_into().ok()?))
    }

    /// `None` off the board. Only the square spiral numbers cells of any distance.
    pub fn label(&self, board: Board) -> Option<BigInt> {
        if board != Board::Square {
            return board.label(self.small()?).map(BigInt::from);
        }
        let ring = self.x.abs().max(self.y.abs());
        let from_corner: BigInt = 2 * &ring + &self.x - &self.y;
        Some(4 * &ring * &ring + if (&self.x + &self.y).is_positive() { -from_corner } else { from_corner })
    }

    pub fn of_label(board: Board, label: &BigInt) -> Result<Point> {
        if let Some(label) = u64::try_from(label).ok().filter(|&label| label <= MAX_LABEL) {
            return Ok(board.cell(label).into());
        } else if board != Board::Square || label.is_negative() {
            refuse!("the {board} board has no such label; the limit is 10^18");
        }
        let ring: BigInt = (label.sqrt() + 1) / 2;
        let past_corner: BigInt = label - 4 * &ring * &ring;
        let (distance, side): (BigInt, BigInt) = (past_corner.abs(), 2 * &ring);
        let (first, second) = (distance.clone().min(side.clone()), (distance - side).max(BigInt::zero()));
        let (right, down) = if past_corner.is_negative() { (first, second) } else { (second, first) };
        Ok(Point { x: right - &ring, y: ring - down })
    }
}

/// The first label of a shell, which is the number of cells inside it.
pub fn shell_start(board: Board, shell: &BigInt) -> Result<BigInt> {
    if shell.is_zero() {
        return Ok(BigInt::zero());
    } else if board == Board::Square {
        let side: BigInt = 2 * shell - 1;
        return Ok(side.pow(2));
    }
    match u64::try_from(shell - 1).ok().and_then(|radius| board.cells_within(radius)) {
        Some(cells) => Ok(cells.into()),
        None => refuse!("that radius holds more than 10^18 cells of the {board} board"),
    }
}

/// The shell that holds a label.
pub fn shell_of(board: Board, label: &BigInt) -> BigInt {
    match u64::try_from(label) {
        Ok(label) if label <= MAX_LABEL => board.shell(label).into(),
        _ => (label.sqrt() + 1) / 2,
    }
}

/// Checks a label against a source's limit.
pub fn within(label: &BigInt, limit: u64) -> Result<u64> {
    u64::try_from(label).ok().filter(|&label| label <= limit).ok_or_else(|| out_of_reach(limit))
}

fn out_of_reach(limit: impl ToString) -> Error {
    Error::Failed(match grouped(limit) {
        cells if cells.len() < 40 => format!("stopped at the limit of {cells} cells"),
        _ => "there are no more such cells with labels of up to 20,000 digits".into(),
    })
}

/// The army on a label, if any.
pub fn owner(source: &mut dyn Source, label: &BigInt) -> Result<Option<usize>> {
    let mut owner = None;
    source.scan(label, 1, &mut |span, label| owner = owner.or(span.owner(label)))?;
    Ok(owner)
}

/// The label of the `n`-th cell (from 0) of some kind, given how many of that kind lie below a label with these ranks.
pub fn find(source: &mut dyn Source, n: &BigInt, below: impl Fn(&BigInt, &[BigInt]) -> BigInt) -> Result<BigInt> {
    let limit = source.limit();
    let mut passes = |label: &BigInt| Ok::<_, Error>(below(label, &source.ranks(label)?) > *n);
    // No kind has more than n cells below label n. Small steps spare a game in play; only a proof gets far.
    let mut low = n.clone().min(limit.clone());
    let mut high = loop {
        if low >= limit {
            return Err(out_of_reach(limit));
        }
        let step = if low.bits() > 64 { &low << (low.bits() / 64) } else { &low / 4 + 64 };
        let high = (&low + step).min(limit.clone());
        if passes(&high)? {
            break high;
        }
        low = high;
    };
    while &high - &low > BigInt::one() {
        let middle = (&low + &high) / 2;
        if passes(&middle)? { high = middle } else { low = middle }
    }
    Ok(low)
}

/// The label of an army's `n`-th piece, counting from 0.
pub fn nth_piece(source: &mut dyn Source, army: usize, n: &BigInt) -> Result<BigInt> {
    find(source, n, |_, ranks| ranks[army].clone())
}

/// For each army, the label just after its last piece once `moves` moves are made. The board at that moment is the
/// final board cut off there.
pub fn cuts_after(source: &mut dyn Source, moves: &BigInt) -> Result<Vec<BigInt>> {
    let armies = source.game().armies().len();
    let cut = |army: usize| {
        let pieces: BigInt = (moves + (armies - 1 - army)) / armies;
        if pieces.is_zero() { Ok(pieces) } else { Ok(nth_piece(source, army, &(pieces - 1))? + 1) }
    };
    (0..armies).map(cut).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_points_and_labels_agree() {
        let far = BigInt::from(10).pow(50);
        for (x, y) in [(1, 1), (-1, 1), (-1, -1), (1, -1), (0, 1), (0, -1), (1, 0), (-1, 0)] {
            for near in [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)] {
                let point = Point { x: &far * x + near.0, y: &far * y + near.1 };
                assert_eq!(Point::of_label(Board::Square, &point.label(Board::Square).unwrap()), Ok(point));
            }
        }
        for label in 0..500 {
            assert_eq!(Point::from(Board::Square.cell(label)).label(Board::Square), Some(label.into()));
        }
    }
}
