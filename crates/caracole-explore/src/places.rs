//! Labels and places on a board, whatever is played on it.

use crate::protocol::{Area, Label, Place};
use caracole::{BigInt, Board, Cell, Error, Point, Result, Window, number};

const MOST_LABELS: u64 = 40_000;

#[derive(Clone, Copy)]
pub struct Numbering {
    pub board: Board,
    /// The label shown for the first cell.
    pub first: u8,
}

/// The corners of the rings that hold the first `cells` cells.
pub fn corners(board: Board, cells: impl Into<BigInt>) -> Result<Vec<Place>> {
    let window = Window::of_first(board, cells)?;
    Ok(vec![Place::of(window.low().clone()), Place::of(window.high().clone())])
}

/// Row by row from the lowest.
pub fn labels(Numbering { board, first }: Numbering, area: &Area) -> Result<Vec<Option<Label>>> {
    let low = area.low.point();
    if (u64::from(area.columns) + 2).saturating_mul(u64::from(area.rows) + 2) > MOST_LABELS {
        return Err(Error::Input("that is too many labels at once".into()));
    }
    let (columns, rows) = (i64::from(area.columns), i64::from(area.rows));
    // One more row and column on each side, to see where the spiral goes.
    let cells = |margin: i64| {
        (-margin..rows + margin).flat_map(move |y| (-margin..columns + margin).map(move |x| Cell::new(x, y)))
    };
    let all: Vec<Option<BigInt>> = cells(1).map(|cell| low.offset(cell).label(board)).collect();
    let at = |cell: Cell| all[((cell.y + 1) * (columns + 2) + cell.x + 1) as usize].as_ref();
    let entry = |cell: Cell| {
        let label = at(cell)?;
        let next: BigInt = label + 1;
        let step =
            (0..9).map(|index| Cell::new(index % 3 - 1, index / 3 - 1)).find(|&step| at(cell + step) == Some(&next));
        let shown: BigInt = label + first;
        let text = if shown.bits() > 33 { format!("…{:06}", shown % 1_000_000) } else { shown.to_string() };
        Some(Label(text, step.unwrap_or_default().x, step.unwrap_or_default().y))
    };
    Ok(cells(0).map(entry).collect())
}

/// One comma or space makes `X,Y`, unless it could only be a thousands mark, as in `1,000`.
pub fn locate(Numbering { board, first }: Numbering, text: &str) -> Result<Place> {
    let text = &if text.contains(',') { text.into() } else { text.split_whitespace().collect::<Vec<_>>().join(",") };
    let thousands =
        text.split_once(',').is_some_and(|(_, rest)| rest.contains(',') || rest.starts_with('0') && rest.len() == 3);
    let point = if text.contains(',') && !thousands {
        number::pair(text).map(|(x, y)| Point { x, y })?
    } else {
        match number::natural(text)? {
            label if label < first.into() => return Err(Error::Input("labels of walks start at 1".into())),
            label => Point::of_label(board, &(label - first))?,
        }
    };
    match point.label(board) {
        Some(_) => Ok(Place::of(point)),
        None => Err(Error::Input(format!("that cell is not on the {board} board"))),
    }
}
