//! Cells with their moves, as a table.

use super::counting::{BATCH, Numbered};
use super::types::Moment;
use crate::board::{Cell, Window};
use crate::budget::Unit;
use crate::error::{Result, refuse};
use crate::source::Source;
use num_bigint::BigInt;
use std::fmt::Display;
use std::io::Write;

const MOST_ROWS: u64 = 1_000_000_000;
const HEADER: &str = "label,x,y,army,move";

fn write_row(output: &mut dyn Write, cell: [&dyn Display; 3], piece: Option<Numbered<impl Display>>) -> Result<()> {
    let [label, x, y] = cell;
    Ok(match piece {
        Some(Numbered { army, on_move, .. }) => writeln!(output, "{label},{x},{y},{},{on_move}", army + 1),
        None => writeln!(output, "{label},{x},{y},0,"),
    }?)
}

impl Source {
    /// Writes a CSV with a row for each of the first `cells` cells, up to 10^9: `label,x,y,army,move`. Its armies count
    /// from 1, and an empty cell has army 0 and no move.
    pub fn write_csv(&mut self, cells: impl Into<BigInt>, output: &mut dyn Write) -> Result<()> {
        let cells = self.playable(&cells.into())?;
        if cells > MOST_ROWS {
            refuse!("a CSV has a row for each cell, and may have at most 10^9; save a .caracole board instead");
        }
        writeln!(output, "{HEADER}")?;
        let (board, first) = (self.game().arena(), self.game().first_label());
        let mut ranks = vec![0u64; self.game().armies().len()];
        for from in (0..cells).step_by(BATCH as usize) {
            let mut labels = from..;
            self.each_piece(&from.into(), BATCH.min(cells - from), &mut ranks, |_, piece| {
                let label = labels.next().expect("labels go on");
                let Cell { x, y } = board.cell(label);
                write_row(output, [&(label + u64::from(first)), &x, &y], piece)
            })?;
            self.budget().report(Unit::Cells, from, cells)?;
        }
        Ok(())
    }

    /// Like [`write_csv`](Self::write_csv), for the cells of a window that are on the board, however far out. They come in
    /// the order of their labels, as they end up or as they stand at a moment. With `cells`, only that many first cells
    /// count.
    pub fn write_window_csv(
        &mut self,
        window: &Window,
        cells: Option<&BigInt>,
        moment: Option<&Moment>,
        output: &mut dyn Write,
    ) -> Result<()> {
        if window.columns() * window.rows() > MOST_ROWS.into() {
            refuse!("a CSV has a row for each cell, and may have at most 10^9; choose a smaller window");
        }
        let (board, first) = (self.game().arena(), self.game().first_label());
        self.check_reach(&window.last_label(board).map_or(BigInt::ZERO, |label| label + 1))?;
        writeln!(output, "{HEADER}")?;
        self.each_cell_in(window, cells, &mut |label, point, piece| {
            let is_placed = |piece: &Numbered<BigInt>| moment.is_none_or(|it| piece.on_move <= it.moves);
            write_row(output, [&(label + first), &point.x, &point.y], piece.filter(is_placed))
        })
    }
}
