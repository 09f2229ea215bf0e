//! How far a game can go.

use crate::board::MAX_LABEL;
use crate::error::{Result, refuse};
use crate::rules::{MAX_RECORDED_CELLS, Rotation, Rules};
use crate::text::grouped;
use num_bigint::BigInt;

/// The most cells that can be played one ring after another, and so listed in full or saved: 10^16. That takes minutes if
/// the rings repeat. A [`Source`](crate::source::Source) leaps further.
pub const MAX_CELLS: u64 = MAX_LABEL / 100;

/// The most cells that a game with these rules can be played to.
pub fn most_cells(rules: &Rules) -> u64 {
    let numbered = rules.board.cells_within(rules.board.last_numbered()).expect("that ring is numbered");
    numbered.min(if Rotation::of(rules).is_some() { MAX_CELLS } else { MAX_RECORDED_CELLS })
}

/// Whether it is of leapers on the square spiral, under rules that let it leap over any rings that are steady.
pub fn can_leap(rules: &Rules) -> bool {
    Rotation::of(rules).is_some_and(|rotation| rotation.can_leap())
}

/// The number of cells, if every ring of a game can be played that far. It is a quick look, for before any work starts.
pub fn playable(rules: &Rules, cells: &BigInt) -> Result<u64> {
    let most = most_cells(rules);
    match u64::try_from(cells) {
        Ok(cells) if cells <= most => Ok(cells),
        _ if rules.board.cells().is_some() => refuse!("that is beyond the board, which has {} cells", grouped(most)),
        _ if most < MAX_CELLS => refuse!("that is too far to play: this game's limit is {} cells", grouped(most)),
        _ if can_leap(rules) => refuse!("that is too far to keep every ring: the limit is 10^16 cells"),
        _ => refuse!(
            "that is too far to play: the limit is 10^16 cells, since only leapers on the square spiral can leap further"
        ),
    }
}
