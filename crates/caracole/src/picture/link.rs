//! What a picture shows of its game, as fields of an explorer's link. `docs/explorer.md` describes them.

use super::wishes::{Region, Wishes};
use crate::board::Window;
use crate::history::Moment;
use crate::place::MAX_CELLS;
use crate::source::{Extent, Measure, Source};
use num_bigint::BigInt;

/// With more cells than this to play, the explorer does better to find the proof again.
const MOST_CELLS_TO_REPLAY: u64 = 10_000_000_000;

/// `moment` is that of the last panel.
pub fn of_board(
    source: &Source,
    wishes: &Wishes,
    region: &Region,
    moment: Option<&Moment>,
    measure: Measure,
) -> String {
    let (window, cells) = (&region.window, region.cells.as_ref());
    let used = moment.map(|moment| moment.used_cells().clone()).unwrap_or_default();
    let is_whole_board = cells.is_some() && wishes.moves.is_none();
    let needed = cells.cloned().or_else(|| window.cells_needed(source.game().arena()).map(BigInt::from));
    let needed = needed.and_then(|cells| u64::try_from(cells.max(used)).ok()).filter(|&cells| cells <= MAX_CELLS);
    let size = match (needed, source.extent()) {
        (Some(cells), Extent::Stored(stored)) if stored < cells => Some(stored),
        _ => needed,
    };
    let is_proved = source.extent() == Extent::Endless && needed.is_none_or(|cells| cells > MOST_CELLS_TO_REPLAY);
    let fields = [
        size.map(|cells| format!("&cells={}{}", cells.max(1), if is_whole_board { "&exact=1" } else { "" })),
        (!is_whole_board).then(|| frame(window)),
        moment.map(|moment| format!("&move={}", moment.moves())),
        wishes.style.circles.then(|| "&shape=circles".into()),
        wishes.style.attacked.then(|| "&closed=1".into()),
        (measure == Measure::Grain).then(|| "&view=grain".into()),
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
