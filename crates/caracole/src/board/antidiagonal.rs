//! The quarter plane by antidiagonals, each from the x axis to the y axis.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct Antidiagonal;

impl Numbering for Antidiagonal {
    fn shell_of(self, Cell { x, y }: Cell) -> Option<u64> {
        (x >= 0 && y >= 0).then_some((x + y) as u64)
    }

    fn shell_start(self, shell: u64) -> u64 {
        shell * (shell + 1) / 2
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        Some(self.shell_start(self.shell_of(cell)?) + cell.y as u64)
    }

    fn shell(self, label: u64) -> u64 {
        (isqrt(8 * label + 1) - 1) / 2
    }

    fn leg(self, shell: u64, _: u64) -> Leg {
        Leg::new(self.shell_start(shell), shell + 1, (shell as i64, 0), (-1, 1))
    }
}
