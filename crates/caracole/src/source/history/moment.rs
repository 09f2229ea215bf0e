//! The board after some move, and the move itself.

use super::types::{MOST_LOOKS, MOST_SKIPS, Moment, MoveHistory, Placed, Skipped};
use crate::board::Point;
use crate::error::{Result, refuse};
use crate::rules::Turn;
use crate::source::reading::Source;
use crate::stage::Holder;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

impl Source {
    /// How many moves are made before any army places a piece beyond the first `cells` cells.
    pub fn moves_within(&mut self, cells: impl Into<BigInt>) -> Result<BigInt> {
        let cells = cells.into();
        self.check_reach(&cells)?;
        if let Some(log) = &mut self.log {
            return log.moves_within(u64::try_from(cells).expect("they are within reach")).map(BigInt::from);
        }
        let pieces = self.counts(cells)?;
        Ok(self.game().rules().turns.moves_with(&pieces))
    }

    /// The board once this many moves are made.
    pub fn moment(&mut self, moves: impl Into<BigInt>) -> Result<Moment> {
        let moves = moves.into();
        if let Some(mut record) = self.record().filter(|_| !moves.is_negative()) {
            return record.moment(&moves);
        }
        // Each move takes a cell.
        self.check_reach(&moves)?;
        let pieces = self.game().rules().turns.pieces_after(&moves);
        let cuts = pieces.iter().enumerate().map(|(army, count)| self.cut(army, count)).collect::<Result<Vec<_>>>()?;
        let [final_cells, used_cells] =
            [cuts.iter().min(), cuts.iter().max()].map(|it| it.expect("a game has an army").clone());
        Ok(Moment { moves, pieces, cuts, final_cells, used_cells })
    }

    /// Fails if a move is surely out of reach. It plays only a game on a bounded board, to say where that ends.
    #[cfg(feature = "picture")]
    pub(crate) fn check_move(&mut self, on_move: &BigInt) -> Result<()> {
        if self.game().board().cells().is_some_and(|cells| *on_move > cells.into()) {
            self.moment(on_move.clone())?;
        }
        // Each move takes a cell.
        self.check_reach(on_move)
    }

    /// The moves of a game, if it has fewer than `most`, or else `most`.
    pub fn moves_up_to(&mut self, most: impl Into<BigInt>) -> Result<BigInt> {
        let most = most.into();
        let ends = self.game().board().cells().is_some() || self.game().last_move().is_some();
        match &mut self.log {
            Some(log) if ends && !most.is_negative() => {
                log.play_moves(most.try_into().unwrap_or(u64::MAX)).map(BigInt::from)
            }
            _ => Ok(most),
        }
    }

    /// The label just after an army's first `pieces` pieces.
    fn cut(&mut self, army: usize, pieces: &BigInt) -> Result<BigInt> {
        if pieces.is_zero() { Ok(BigInt::ZERO) } else { Ok(self.nth(Holder::Army(army), &(pieces - 1))? + 1) }
    }

    /// What happened on a move, counting from 1.
    ///
    /// ```
    /// let mut board = caracole::source::Source::live(&Default::default(), &Default::default());
    /// let told = board.one_move(5)?.sentence(board.game());
    /// assert_eq!(told, "Black skips 4, attacked by Red's knight on 1, and takes 5.");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn one_move(&mut self, on_move: impl Into<BigInt>) -> Result<MoveHistory> {
        let on_move = on_move.into();
        if !on_move.is_positive() {
            refuse!("moves count from 1");
        } else if let Some(mut record) = self.record() {
            return record.one_move(&on_move);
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
        let piece = Placed {
            army,
            point: Point::of_label(board, &taken)?,
            label: taken,
            on_move,
            kind: self.game().rules().armies[army].kind_of(&rank),
        };
        Ok(MoveHistory { skipped_more: label < piece.label, piece, skipped, stops: Vec::new() })
    }
}
