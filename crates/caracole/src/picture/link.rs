//! What a picture shows of its game, so that the explorer can open it on the same view.

use super::aim::ShownCells;
use super::request::PictureRequest;
use crate::board::Window;
use crate::format::LinkView;
use crate::measure::Measure;
use crate::place::MAX_CELLS;
use crate::source::{Moment, Source};
use num_bigint::BigInt;

/// With more cells than this to play, the explorer does better to find the proof again.
const MOST_CELLS_TO_REPLAY: u64 = 10_000_000_000;

/// `moment` is that of the last panel.
pub fn of_board(
    source: &Source,
    request: &PictureRequest,
    region: &ShownCells,
    moment: Option<&Moment>,
    measure: Measure,
) -> LinkView {
    let used = moment.map(|moment| moment.used_cells().clone()).unwrap_or_default();
    let is_whole_board = region.cells.is_some() && moment.is_none();
    let needed = region.cells.clone().or_else(|| region.window.cells_needed(source.game().board()).map(BigInt::from));
    let needed = needed.and_then(|cells| u64::try_from(cells.max(used)).ok()).filter(|&cells| cells <= MAX_CELLS);
    LinkView {
        cells: needed.map(|cells| cells.max(1).into()),
        is_exact: is_whole_board && needed.is_some(),
        on_move: moment.map(|moment| moment.moves().clone()),
        has_circles: request.style.circles,
        marks_closed: request.style.attacked,
        has_grain: measure == Measure::Grain,
        is_proved: source.is_endless() && needed.is_none_or(|cells| cells > MOST_CELLS_TO_REPLAY),
        ..if is_whole_board { LinkView::default() } else { framing(&region.window) }
    }
}

/// The window is given unless it just fits the path, and the move unless the walk ends there.
pub fn of_walk(window: Option<&Window>, last_move: Option<u64>) -> LinkView {
    LinkView { on_move: last_move.map(BigInt::from), ..window.map(framing).unwrap_or_default() }
}

fn framing(window: &Window) -> LinkView {
    let x = &window.low().x + window.columns() / 2;
    let y = &window.low().y + window.rows() / 2;
    let radius = window.columns().max(window.rows()) / 2;
    LinkView { centre: Some((x * 1000, y * 1000)), radius: Some(radius), ..LinkView::default() }
}
