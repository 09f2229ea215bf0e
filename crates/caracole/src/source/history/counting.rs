//! Goes through cells in label order, and numbers their pieces.

use crate::board::{Board, Cell, Point, Window};
use crate::budget::Unit;
use crate::error::Result;
use crate::rules::Count;
use crate::source::reading::Source;
use num_bigint::BigInt;

/// Cells to read at once.
pub const BATCH: u64 = 1 << 18;

/// A piece, with its place in the order of play.
#[derive(Clone, Debug)]
pub struct Numbered<N> {
    pub army: usize,
    /// The pieces that its army placed before it.
    pub rank: N,
    pub on_move: N,
    pub kind: usize,
}

type CellSink<'a> = &'a mut dyn FnMut(&BigInt, &Point, Option<Numbered<BigInt>>) -> Result<()>;

impl Source {
    /// Hands `take` the piece on each of `len` labels. `ranks` are each army's pieces below them, and are moved on.
    pub(crate) fn each_piece<N: Count>(
        &mut self,
        from: &BigInt,
        len: u64,
        ranks: &mut [N],
        mut take: impl FnMut(Option<Numbered<N>>) -> Result<()>,
    ) -> Result<()> {
        let owners = self.owners(from, len as usize)?;
        let first_label = u64::try_from(from).unwrap_or(u64::MAX);
        if let Some(log) = &mut self.log {
            log.play_cells(first_label + len)?;
        }
        let rules = self.game().rules();
        for (offset, owner) in (0..).zip(owners) {
            let piece = owner.map(usize::from).map(|army| {
                let (rank, on_move) = match &self.log {
                    Some(log) => {
                        let entry =
                            log.entry_on(first_label + offset, u64::MAX).expect("the log has every final piece");
                        (log.rank(entry).into(), entry.on_move.into())
                    }
                    None => (ranks[army].clone(), rules.turns.move_of(army, ranks[army].clone())),
                };
                ranks[army].inc();
                Numbered { army, kind: rules.armies[army].kind_of(&rank), rank, on_move }
            });
            take(piece)?;
        }
        Ok(())
    }

    /// Hands `take` each cell of a window that is on the board and before `end`, in the order of their labels.
    pub(crate) fn each_cell_in(&mut self, window: &Window, end: Option<&BigInt>, take: CellSink) -> Result<()> {
        let (board, area) = (self.game().board(), window.area());
        let mut done = 0;
        for mut label in self.entries(window)?.into_iter().filter(|label| end.is_none_or(|end| label < end)) {
            let mut ranks = self.ranks(&label)?;
            loop {
                let mut points = points_from(board, &label, window);
                points.truncate(end.and_then(|end| usize::try_from(end - &label).ok()).unwrap_or(usize::MAX));
                let (len, mut rest) = (points.len() as u64, points.iter());
                self.each_piece(&label.clone(), len, &mut ranks, |piece| {
                    take(&label, rest.next().expect("each label has its point"), piece)?;
                    label += 1;
                    Ok(())
                })?;
                done += len;
                self.budget().report(Unit::Cells, done, area)?;
                if len < BATCH {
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
