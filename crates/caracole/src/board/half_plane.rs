//! The half plane y ≥ 0 in arches: shell k goes up from (k,0), left, and down to (-k,0).

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, isqrt};

#[derive(Clone, Copy)]
pub struct HalfPlane;

impl Numbering for HalfPlane {
    fn shell_of(self, cell: Cell) -> Option<u64> {
        (cell.y >= 0).then(|| cell.reach())
    }

    fn shell_start(self, shell: u64) -> u64 {
        2 * shell * shell - shell
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let k = self.shell_of(cell)? as i64;
        let from_top = cell.x.abs() + k - cell.y;
        Some((2 * k * k + k + if cell.x > 0 { -from_top } else { from_top }) as u64)
    }

    fn shell(self, label: u64) -> u64 {
        (isqrt(8 * label + 1) + 1) / 4
    }

    fn leg(self, shell: u64, label: u64) -> Leg {
        let (start, k) = (self.shell_start(shell), shell as i64);
        match label - start {
            at if at <= shell => Leg::new(start, shell + 1, (k, 0), (0, 1)),
            at if at <= 3 * shell => Leg::new(start + shell + 1, 2 * shell, (k - 1, k), (-1, 0)),
            _ => Leg::new(start + 3 * shell + 1, shell, (-k, k - 1), (0, -1)),
        }
    }
}
