//! Every cell with its move, as a table.

use crate::board::Cell;
use crate::budget::Unit;
use crate::error::{Result, refuse};
use crate::source::Source;
use num_bigint::BigInt;
use std::io::Write;

const MOST_ROWS: u64 = 1_000_000_000;
/// Rows between reports of progress.
const BATCH: u64 = 1 << 18;

impl Source {
    /// Writes a CSV with a row for each of the first `cells` cells, up to 10^9: `label,x,y,army,move`. Its armies count
    /// from 1, and an empty cell has army 0 and no move. `first` is the label to show for the first cell.
    pub fn write_csv(&mut self, cells: impl Into<BigInt>, first: u8, output: &mut dyn Write) -> Result<()> {
        let cells = self.playable(&cells.into())?;
        if cells > MOST_ROWS {
            refuse!("a CSV has a row for each cell, and may have at most 10^9; save a .caracole board instead");
        }
        writeln!(output, "label,x,y,army,move")?;
        let (board, turns) = (self.game().board(), self.game().rules().turns);
        let mut ranks = vec![0u64; self.game().armies().len()];
        for from in (0..cells).step_by(BATCH as usize) {
            let owners = self.owners(&from.into(), BATCH.min(cells - from) as usize)?;
            for (label, owner) in (from..).zip(owners) {
                let Cell { x, y } = board.cell(label);
                let label = label + u64::from(first);
                match owner.map(usize::from) {
                    Some(army) => {
                        writeln!(output, "{label},{x},{y},{},{}", army + 1, turns.move_of(army, ranks[army]))?;
                        ranks[army] += 1;
                    }
                    None => writeln!(output, "{label},{x},{y},0,")?,
                }
            }
            self.budget().report(Unit::Cells, from, cells)?;
        }
        Ok(())
    }
}
