//! What a picture shows of its game, as fields of an explorer's link. `docs/explorer.md` describes them.

use super::wishes::Wishes;
use crate::board::Window;
use crate::place::MAX_CELLS;
use crate::source::{Extent, Source};
use num_bigint::BigInt;

/// With more cells than this to play, the explorer does better to find the proof again.
const MOST_CELLS_TO_REPLAY: u64 = 10_000_000_000;

/// `cells` is given if the window was made to hold that many. `used` holds every piece up to the last move.
pub fn of_board(source: &Source, wishes: &Wishes, window: &Window, cells: Option<&BigInt>, used: BigInt) -> String {
    let is_whole_board = cells.is_some() && wishes.moves.is_none();
    let needed = cells.cloned().or_else(|| window.cells_needed(source.game().board()).map(BigInt::from));
    let needed = needed.and_then(|cells| u64::try_from(cells.max(used)).ok()).filter(|&cells| cells <= MAX_CELLS);
    let size = match (needed, source.extent()) {
        (Some(cells), Extent::Stored(stored)) if stored < cells => Some(stored),
        _ => needed,
    };
    let is_proved = source.extent() == Extent::Endless && needed.is_none_or(|cells| cells > MOST_CELLS_TO_REPLAY);
    let fields = [
        size.map(|cells| format!("&cells={}{}", cells.max(1), if is_whole_board { "&exact=1" } else { "" })),
        (!is_whole_board).then(|| frame(window)),
        wishes.moves.as_ref().map(|moves| format!("&move={}", moves.end())),
        wishes.style.circles.then(|| "&shape=circles".into()),
        is_proved.then(|| "&proved=1".into()),
    ];
    format!("v=1{}", fields.into_iter().flatten().collect::<String>())
}

/// The window is given unless it just fits the path, and the move unless the walk ends there.
pub fn of_walk(window: Option<&Window>, last_move: Option<u64>) -> String {
    let on_move = last_move.map(|last| format!("&move={last}"));
    format!("v=1{}{}", window.map(frame).unwrap_or_default(), on_move.unwrap_or_default())
}

fn frame(window: &Window) -> String {
    let (columns, rows) = (window.columns(), window.rows());
    let (x, y): (BigInt, BigInt) = (&window.low().x + &columns / 2, &window.low().y + &rows / 2);
    format!("&x={x}&y={y}&radius={}", columns.max(rows) / 2)
}
