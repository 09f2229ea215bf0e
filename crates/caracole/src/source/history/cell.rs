//! Why a cell is as it is.

use super::types::{CellHistory, Placed};
use crate::board::Point;
use crate::error::{Result, refuse};
use crate::source::reading::Source;
use num_bigint::BigInt;

impl Source {
    /// Who holds the cell with this label and since when, or why it is empty.
    ///
    /// ```
    /// let mut board = caracole::source::Source::live(&Default::default(), &Default::default());
    /// assert_eq!(board.cell(4)?.piece.unwrap().on_move, 6.into());
    /// let told = board.cell(7)?.sentences(board.game());
    /// assert_eq!(told[..2], ["Cell 7 at (0,-1) stays empty.", "Black is kept out by Red's knight on 4 (move 6)."]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn cell(&mut self, label: impl Into<BigInt>) -> Result<CellHistory> {
        let label = label.into();
        self.check_label(&label)?;
        let point = Point::of_label(self.game().board(), &label)?;
        if let Some(mut record) = self.record() {
            return record.cell(&label);
        }
        let ranks = self.ranks(&label)?;
        let piece = self.piece_on(&label)?;
        let blockers = if piece.is_some() { Vec::new() } else { self.blockers(&point, ranks)? };
        Ok(CellHistory { label, point, piece, blockers })
    }

    /// Like [`cell`](Self::cell), for the cell at these coordinates.
    pub fn cell_at(&mut self, point: impl Into<Point>) -> Result<CellHistory> {
        let board = self.game().board();
        match point.into().label(board) {
            Some(label) => self.cell(label),
            None => refuse!("that cell is not on the {board} board, or is too far out to number"),
        }
    }

    /// `ranks` are each army's pieces below the cell, so an army passes the cell on the move of that rank.
    fn blockers(&mut self, point: &Point, ranks: Vec<BigInt>) -> Result<Vec<Option<Placed>>> {
        let (turns, armies) = (&self.game().rules().turns, ranks.len());
        let passings = ranks.into_iter().enumerate().map(|(army, rank)| turns.move_of(army, rank));
        let last_passing = passings.max().expect("a game has an army");
        let attackers = self.attackers(point, &last_passing)?;
        let first_against = |victim| attackers.iter().find(|piece| self.game().keeps_out(piece.army, victim)).cloned();
        Ok((0..armies).map(first_against).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::budget::Budget;
    use crate::rules::random::{random_game, random_riders};
    use rand::{SeedableRng, rngs::SmallRng};

    #[test]
    fn every_army_was_kept_out_of_an_empty_cell_before_it_looked() {
        let mut random = SmallRng::seed_from_u64(3);
        for board in Board::all().flat_map(|board| [board; 2]) {
            for game in [random_game(&mut random, board, 4, 3), random_riders(&mut random, board)] {
                let mut source = Source::live(&game, &Budget::default());
                for label in 0..60 {
                    let (story, ranks) = (source.cell(label).unwrap(), source.counts(label).unwrap());
                    assert_eq!(story.blockers.len(), if story.piece.is_some() { 0 } else { ranks.len() });
                    for (victim, blocker) in story.blockers.iter().map(|it| it.as_ref().unwrap()).enumerate() {
                        let leap = story.point.to_cell().unwrap() - blocker.point.to_cell().unwrap();
                        assert!(game.keeps_out(blocker.army, victim) && blocker.moves(&game).attacks(leap));
                        assert!(blocker.on_move <= &ranks[victim] * ranks.len() + victim);
                    }
                }
            }
        }
    }
}
