//! What a source can do by leaps, for a caller that has to stay responsive meanwhile. Any other question leaps by itself.

use super::reading::Source;
use crate::budget::Progress;
use crate::error::Result;
use crate::place::{MAX_FAR_CELLS, can_leap};
use num_bigint::BigInt;

impl Source {
    /// Whether its game is of leapers on the square spiral, under rules that let it leap over any rings that are steady.
    pub fn can_leap(&self) -> bool {
        can_leap(self.game().rules())
    }

    /// The most cells that its game may come to without settling: 10^25 if it [can leap](Self::can_leap), or 4×10^18 on a
    /// 32-bit machine, and otherwise [`most_cells`](Self::most_cells).
    pub fn most_leapt_cells(&self) -> u128 {
        if self.can_leap() { MAX_FAR_CELLS } else { self.most_cells().into() }
    }

    /// Works for a hundredth of a second or so on whether leaps are the way to so many cells: because they take far less time
    /// than playing every ring, or because nothing else goes so far. It is `None` until it knows.
    pub fn scout(&mut self, cells: &BigInt) -> Result<Option<bool>> {
        self.stretches.scout(cells)
    }

    /// The answer to that.
    pub(crate) fn leaps_to(&mut self, cells: &BigInt) -> Result<bool> {
        self.stretches.leaps_to(cells)
    }

    /// Works for as long towards its first `cells` cells, so that later questions about them are quick. It returns how far it
    /// has got, or `None` once it is there.
    pub fn approach(&mut self, cells: &BigInt) -> Result<Option<Progress>> {
        self.check_reach(cells)?;
        self.stretches.approach(cells)
    }

    /// Has it draw even near blocks from its leaps, if it can leap. That suits many small patches of a game that leaps well.
    pub fn draw_by_leaps(&mut self) {
        self.stretches.always_leaps = self.stretches.may_leap;
    }
}
