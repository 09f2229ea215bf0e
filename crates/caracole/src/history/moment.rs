//! The board after some move, and the move itself.

use super::piece::Placed;
use crate::board::Point;
use crate::error::{Result, refuse};
use crate::rules::Turn;
use crate::source::{Holder, Source};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// The skipped cells that are told...
const MOST_SKIPS: usize = 6;
/// ...and the cells that are looked at to find them.
const MOST_LOOKS: usize = 40;

/// The board just after some number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    moves: BigInt,
    pieces: Vec<BigInt>,
    /// For each army, the label just after its last piece. The board at this moment is the final one, cut off there.
    pub(crate) cuts: Vec<BigInt>,
}

impl Moment {
    /// The moves made.
    pub fn moves(&self) -> &BigInt {
        &self.moves
    }

    /// Each army's pieces.
    pub fn pieces(&self) -> &[BigInt] {
        &self.pieces
    }

    /// Each army goes along the labels and never turns back. This is where each looks next: just after its last piece.
    pub fn runners(&self) -> &[BigInt] {
        &self.cuts
    }

    /// This many cells, from the first, are already as they will stay.
    pub fn final_cells(&self) -> &BigInt {
        self.cuts.iter().min().expect("a game has an army")
    }

    /// This many cells, from the first, hold every piece so far.
    pub fn used_cells(&self) -> &BigInt {
        self.cuts.iter().max().expect("a game has an army")
    }
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveHistory {
    /// The piece that it placed.
    pub piece: Placed,
    /// The first few empty cells that the army passed over to make it.
    pub skipped: Vec<Skipped>,
    /// Whether it may have passed over more than those.
    pub skipped_more: bool,
}

/// An empty cell that an army could not take.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its label.
    pub label: BigInt,
    /// Where it is.
    pub point: Point,
    /// The first piece to keep the army out.
    pub blocker: Placed,
}

impl Source {
    /// How many moves are made before any army places a piece beyond the first `cells` cells.
    pub fn moves_within(&mut self, cells: impl Into<BigInt>) -> Result<BigInt> {
        let pieces = self.counts(cells)?;
        Ok(self.game().rules().turns.moves_with(&pieces))
    }

    /// The board once this many moves are made.
    pub fn moment(&mut self, moves: impl Into<BigInt>) -> Result<Moment> {
        let moves = moves.into();
        // Each move takes a cell.
        self.check_reach(&moves)?;
        let pieces = self.game().rules().turns.pieces_after(&moves);
        let cuts = pieces.iter().enumerate().map(|(army, count)| self.cut(army, count)).collect::<Result<_>>()?;
        Ok(Moment { moves, pieces, cuts })
    }

    /// The label just after an army's first `pieces` pieces.
    fn cut(&mut self, army: usize, pieces: &BigInt) -> Result<BigInt> {
        if pieces.is_zero() { Ok(BigInt::ZERO) } else { Ok(self.nth(Holder::Army(army), &(pieces - 1))? + 1) }
    }

    /// What happened on a move, counting from 1.
    ///
    /// ```
    /// let mut board = caracole::Source::live(&Default::default(), &Default::default());
    /// let told = board.one_move(5)?.sentence(board.game(), 0);
    /// assert_eq!(told, "Black skips 4, attacked by Red's knight on 1, and takes 5.");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn one_move(&mut self, on_move: impl Into<BigInt>) -> Result<MoveHistory> {
        let on_move = on_move.into();
        if !on_move.is_positive() {
            refuse!("moves count from 1");
        }
        self.check_reach(&on_move)?;
        let board = self.game().board();
        let Turn { army, rank } = self.game().rules().turns.after::<BigInt>(&(&on_move - 1));
        let mut label = self.cut(army, &rank)?;
        let taken = self.nth(Holder::Army(army), &rank)?;
        let mut skipped = Vec::new();
        for _ in 0..MOST_LOOKS {
            if label >= taken || skipped.len() == MOST_SKIPS {
                break;
            }
            let was_empty = self.piece_on(&label)?.is_none_or(|piece| piece.on_move > on_move);
            if was_empty {
                let point = Point::of_label(board, &label)?;
                let attackers = self.attackers(&point, &on_move)?;
                let blocker = attackers.into_iter().find(|piece| self.game().keeps_out(piece.army, army));
                skipped.extend(blocker.map(|blocker| Skipped { label: label.clone(), point, blocker }));
            }
            label += 1;
        }
        let piece = Placed { army, point: Point::of_label(board, &taken)?, label: taken, on_move };
        Ok(MoveHistory { skipped_more: label < piece.label, piece, skipped })
    }
}
