//! The quarter plane in L-shaped shells: odd ones from the x axis to the y axis, even ones back.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct Quadrant;

impl Numbering for Quadrant {
    fn shell_of(self, cell: Cell) -> Option<u64> {
        (cell.x >= 0 && cell.y >= 0).then(|| cell.reach())
    }

    fn shell_start(self, shell: u64) -> u64 {
        shell * shell
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let k = self.shell_of(cell)? as i64;
        Some((k * k + k + if k % 2 == 1 { cell.y - cell.x } else { cell.x - cell.y }) as u64)
    }

    fn shell(self, label: u64) -> u64 {
        isqrt(label)
    }

    fn leg(self, shell: u64, label: u64) -> Leg {
        let (start, corner, k) = (shell * shell, shell * shell + shell, shell as i64);
        match (shell % 2 == 1, label <= corner) {
            (true, true) => Leg::new(start, shell + 1, (k, 0), (0, 1)),
            (true, false) => Leg::new(corner + 1, shell, (k - 1, k), (-1, 0)),
            (false, true) => Leg::new(start, shell + 1, (0, k), (1, 0)),
            (false, false) => Leg::new(corner + 1, shell, (k, k - 1), (0, -1)),
        }
    }
}
