//! A strip that goes down without end. Shell k is the row y = -k.

use super::cell::{Cell, Leg};
use super::numbering::Numbering;

#[derive(Clone, Copy)]
pub struct Strip {
    pub width: u64,
    /// Whether odd rows run left.
    pub snakes: bool,
}

impl Strip {
    fn runs_left(self, row: u64) -> bool {
        self.snakes && row % 2 == 1
    }
}

impl Numbering for Strip {
    fn shell_of(self, Cell { x, y }: Cell) -> Option<u64> {
        ((0..self.width as i64).contains(&x) && y <= 0).then_some(y.unsigned_abs())
    }

    fn shell_start(self, shell: u64) -> u64 {
        shell * self.width
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let (row, column) = (self.shell_of(cell)?, cell.x as u64);
        Some(self.shell_start(row) + if self.runs_left(row) { self.width - 1 - column } else { column })
    }

    fn shell(self, label: u64) -> u64 {
        label / self.width
    }

    fn leg(self, shell: u64, _: u64) -> Leg {
        let (x, step) = if self.runs_left(shell) { (self.width as i64 - 1, -1) } else { (0, 1) };
        Leg::new(self.shell_start(shell), self.width, (x, -(shell as i64)), (step, 0))
    }
}
