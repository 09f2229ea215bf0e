//! Cells with their moves, as a table.

use super::moment::Moment;
use crate::board::{Board, Cell, Point, Window};
use crate::budget::Unit;
use crate::error::{Result, refuse};
use crate::source::Source;
use num_bigint::BigInt;
use std::fmt::Display;
use std::io::Write;

const MOST_ROWS: u64 = 1_000_000_000;
/// Rows between reports of progress.
const BATCH: u64 = 1 << 18;
const HEADER: &str = "label,x,y,army,move";

/// `piece` is an army and its move.
fn write_row(output: &mut dyn Write, cell: [&dyn Display; 3], piece: Option<(usize, impl Display)>) -> Result<()> {
    let [label, x, y] = cell;
    Ok(match piece {
        Some((army, on_move)) => writeln!(output, "{label},{x},{y},{},{on_move}", army + 1),
        None => writeln!(output, "{label},{x},{y},0,"),
    }?)
}

impl Source {
    /// Writes a CSV with a row for each of the first `cells` cells, up to 10^9: `label,x,y,army,move`. Its armies count
    /// from 1, and an empty cell has army 0 and no move. `first` is the label to show for the first cell.
    pub fn write_csv(&mut self, cells: impl Into<BigInt>, first: u8, output: &mut dyn Write) -> Result<()> {
        let cells = self.playable(&cells.into())?;
        if cells > MOST_ROWS {
            refuse!("a CSV has a row for each cell, and may have at most 10^9; save a .caracole board instead");
        }
        writeln!(output, "{HEADER}")?;
        let (board, turns) = (self.game().board(), self.game().rules().turns);
        let mut ranks = vec![0u64; self.game().armies().len()];
        for from in (0..cells).step_by(BATCH as usize) {
            let owners = self.owners(&from.into(), BATCH.min(cells - from) as usize)?;
            for (label, owner) in (from..).zip(owners) {
                let (Cell { x, y }, owner) = (board.cell(label), owner.map(usize::from));
                let piece = owner.map(|army| (army, turns.move_of(army, ranks[army])));
                write_row(output, [&(label + u64::from(first)), &x, &y], piece)?;
                owner.into_iter().for_each(|army| ranks[army] += 1);
            }
            self.budget().report(Unit::Cells, from, cells)?;
        }
        Ok(())
    }

    /// Like [`write_csv`](Self::write_csv), for the cells of a window that are on the board, however far out. They come in
    /// the order of their labels, as they end up or as they stand at a moment.
    pub fn write_window_csv(
        &mut self,
        window: &Window,
        moment: Option<&Moment>,
        first: u8,
        output: &mut dyn Write,
    ) -> Result<()> {
        let Some(area) = u64::try_from(window.columns() * window.rows()).ok().filter(|&area| area <= MOST_ROWS) else {
            refuse!("a CSV has a row for each cell, and may have at most 10^9; choose a smaller window");
        };
        let (board, turns) = (self.game().board(), self.game().rules().turns);
        self.check_reach(&window.last_label(board).map_or(BigInt::ZERO, |label| label + 1))?;
        writeln!(output, "{HEADER}")?;
        let mut written = 0;
        for mut label in self.entries(window)? {
            let mut ranks = self.ranks(&label)?;
            loop {
                let points = points_from(board, &label, window);
                let owners = self.owners(&label, points.len())?;
                for (Point { x, y }, owner) in points.iter().zip(owners) {
                    let owner = owner.map(usize::from);
                    let piece = owner.map(|army| (army, turns.move_of(army, ranks[army].clone())));
                    let is_placed = |(_, on_move): &(usize, BigInt)| moment.is_none_or(|it| on_move <= it.moves());
                    write_row(output, [&(&label + first), x, y], piece.filter(is_placed))?;
                    owner.into_iter().for_each(|army| ranks[army] += 1);
                    label += 1;
                }
                written += points.len() as u64;
                self.budget().report(Unit::Cells, written, area)?;
                if points.len() < BATCH as usize {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The labels at which the numbering comes into a window, in order.
    fn entries(&self, window: &Window) -> Result<Vec<BigInt>> {
        let board = self.game().board();
        let [columns, rows] = [window.columns(), window.rows()].map(|side| i64::try_from(side).expect("they are few"));
        let _memory =
            self.budget().reserve("a window that long", (columns + rows) as u64 * (128 + window.low().x.bits()))?;
        let mut entries = Vec::new();
        for row in 0..rows {
            for label in (0..columns).filter_map(|column| window.low().offset(Cell::new(column, row)).label(board)) {
                if !Point::of_label(board, &(&label - 1)).is_ok_and(|before| window.holds_point(&before)) {
                    entries.push(label);
                }
            }
            self.budget().report(Unit::Rows, row as u64, rows as u64)?;
        }
        entries.sort_unstable();
        Ok(entries)
    }
}

/// The cells from a label on, until they leave a window or make a batch.
fn points_from(board: Board, label: &BigInt, window: &Window) -> Vec<Point> {
    let points = (0..BATCH).map_while(|offset| Point::of_label(board, &(label + offset)).ok());
    points.take_while(|point| window.holds_point(point)).collect()
}
