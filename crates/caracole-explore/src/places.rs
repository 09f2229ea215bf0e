//! Labels and places on a board, whatever is played on it.

use crate::protocol::{Area, Label, Located, Place};
use caracole::board::{Cell, Point, Window};
use caracole::rules::{FirstLabel, LeftOut};
use caracole::text::grouped;
use caracole::{BigInt, Board, Error, Result, number};

const MOST_LABELS: u64 = 40_000;

#[derive(Clone, Copy)]
pub struct ShownLabels<'a> {
    pub board: Board,
    /// The label shown for the first cell.
    pub first: FirstLabel,
    pub left_out: &'a LeftOut,
}

/// The corners of the rings that hold the first `cells` cells.
pub fn corners(board: Board, cells: impl Into<BigInt>) -> Result<Vec<Place>> {
    let window = Window::of_first(board, cells)?;
    Ok(vec![Place::of(window.low().clone()), Place::of(window.high().clone())])
}

/// Row by row from the lowest.
pub fn labels(ShownLabels { board, first, left_out }: ShownLabels, area: &Area) -> Result<Vec<Option<Label>>> {
    let low = area.low.point();
    if (u64::from(area.columns) + 2).saturating_mul(u64::from(area.rows) + 2) > MOST_LABELS {
        return Err(Error::input("that is too many labels at once"));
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
        let next: BigInt = label + board.labels_per_step().unwrap_or(0);
        let step =
            (0..9).map(|index| Cell::new(index % 3 - 1, index / 3 - 1)).find(|&step| at(cell + step) == Some(&next));
        let shown: BigInt = label + first;
        let text = match u64::try_from(label) {
            Ok(label) if left_out.holds(label) => LeftOut::MARK.into(),
            _ if shown.bits() > 33 => format!("…{:06}", shown % 1_000_000),
            _ => shown.to_string(),
        };
        Some(Label(text, step.unwrap_or_default().x, step.unwrap_or_default().y))
    };
    Ok(cells(0).map(entry).collect())
}

/// Reads whatever the page prints: `Cell 12,345`, `x = 1,213, y = 44` or `(146, 4112)`. Named coordinates may come in
/// either order. Commas before groups of three digits mark thousands, and any other comma or space parts two
/// coordinates.
pub fn locate(ShownLabels { board, first, .. }: ShownLabels, text: &str) -> Result<Located> {
    let plain = text.to_lowercase().replace('−', "-").replace("cell", " ").replace("square", " ");
    let names: String = plain.chars().filter(|letter| "xy".contains(*letter)).collect();
    let plain = plain.replace(['x', 'y', '=', ':', ';'], " ").replace(" ,", " ").replace(", ", " ");
    let words: Vec<&str> =
        plain.split(|it: char| it.is_whitespace() || "()[]".contains(it)).filter(|it| !it.is_empty()).collect();
    let of_pair = |x: &str, y: &str| Ok::<_, Error>(Point::new(number::integer(x)?, number::integer(y)?));
    let (point, note) = match words[..] {
        [x, y] if names == "xy" => (of_pair(x, y)?, None),
        [y, x] if names == "yx" => (of_pair(x, y)?, None),
        _ if !names.is_empty() => return Err(Error::input("give both coordinates, as in x = 3, y = -5")),
        [] => return Err(Error::input("type a label, such as 2084, or two coordinates, such as 3, -5")),
        [x, y] => (of_pair(x, y)?, None),
        [word] if word.contains(',') && (text.contains('(') || !is_grouped(word)) => {
            (number::pair(word).map(|(x, y)| Point { x, y })?, None)
        }
        _ => {
            let label = first.read(number::natural(&words.join(" "))?)?;
            let pair = words[0].split_once(',').filter(|(_, y)| y.len() == 3 && !y.starts_with('0'));
            let note = pair.map(|(x, y)| format!("For the cell at x = {x}, y = {y}, put a space after the comma."));
            (Point::of_label(board, &label)?, note)
        }
    };
    match point.label(board) {
        Some(_) => Ok(Located { cell: Place::of(point), note }),
        None => Err(Error::input(format!("that cell is not on the {board} board"))),
    }
}

/// Whether it is a label as the page prints one.
fn is_grouped(word: &str) -> bool {
    word.replace(',', "").parse::<BigInt>().is_ok_and(|label| label >= BigInt::ZERO && grouped(label) == word)
}
