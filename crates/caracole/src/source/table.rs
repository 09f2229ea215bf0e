//! Cells with their moves, as a table.

use super::history::{BATCH, Cutoff, Numbered};
use super::reading::Source;
use crate::board::{Cell, Window};
use crate::budget::Unit;
use crate::decimal::{CsvWriter, Decimal};
use crate::error::{Result, refuse};
use num_bigint::BigInt;
use std::io::Write;

const MOST_ROWS: u64 = 1_000_000_000;
const HEADER: &str = "label,x,y,army,move";

#[inline(always)]
fn write_row<N: Decimal, C: Decimal>(
    table: &mut CsvWriter,
    label: &N,
    [x, y]: [&C; 2],
    piece: Option<Numbered<N>>,
) -> Result<()> {
    table.field(label);
    table.field(x);
    table.field(y);
    table.field(&piece.as_ref().map_or(0, |piece| piece.army as u64 + 1));
    table.last_field(&piece.map(|piece| piece.on_move))
}

impl Source {
    /// Writes a CSV with a row for each cell of a window that is on the board, however far out, and up to 10^9 of them:
    /// `label,x,y,army,move`. They come in the order of their labels. Its armies count from 1, and an empty cell has
    /// army 0 and no move.
    pub fn write_csv(&mut self, window: &Window, cutoff: Cutoff, output: &mut dyn Write) -> Result<()> {
        self.check_numbered(window)?;
        let first_cells = self.first_cells_in(window, cutoff);
        if first_cells.unwrap_or(window.area()) > MOST_ROWS {
            refuse!(
                "a CSV has a row for each cell, and may have at most 10^9; choose fewer, or save a .caracole board"
            );
        }
        match first_cells {
            Some(cells) => self.write_first_rows(cells, output),
            None => self.write_rows_in(window, cutoff, output),
        }
    }

    /// The moves that put the pieces in a window, in order. It reads every cell, and leaves out those from the label
    /// `end` on.
    pub fn moves_in(&mut self, window: &Window, end: Option<&BigInt>) -> Result<Vec<BigInt>> {
        self.check_numbered(window)?;
        let mut moves = Vec::new();
        self.each_cell_in(window, end, &mut |_, _, piece| {
            moves.extend(piece.map(|piece| piece.on_move));
            Ok(())
        })?;
        moves.sort_unstable();
        Ok(moves)
    }

    fn write_first_rows(&mut self, cells: u64, output: &mut dyn Write) -> Result<()> {
        let mut table = CsvWriter::new(output, HEADER)?;
        let (board, first) = (self.game().board(), self.game().first_label());
        let mut ranks = vec![0u64; self.game().armies().len()];
        for from in (0..cells).step_by(BATCH as usize) {
            let mut labels = from..;
            self.each_piece(&from.into(), BATCH.min(cells - from), &mut ranks, |piece| {
                let label = labels.next().expect("labels go on");
                let Cell { x, y } = board.cell(label);
                write_row(&mut table, &(label + first), [&x, &y], piece)
            })?;
            self.budget().report(Unit::Cells, from, cells)?;
        }
        Ok(())
    }

    fn write_rows_in(
        &mut self,
        window: &Window,
        Cutoff { cells, moment }: Cutoff,
        output: &mut dyn Write,
    ) -> Result<()> {
        let (board, first) = (self.game().board(), self.game().first_label());
        self.check_reach(&window.last_label(board).map_or(BigInt::ZERO, |label| label + 1))?;
        let mut table = CsvWriter::new(output, HEADER)?;
        self.each_cell_in(window, cells, &mut |label, point, piece| {
            let is_placed = |piece: &Numbered<BigInt>| moment.is_none_or(|it| piece.on_move <= *it.moves());
            write_row(&mut table, &(label + first), [&point.x, &point.y], piece.filter(is_placed))
        })
    }
}
