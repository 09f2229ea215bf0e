//! Which armies each empty cell is closed to.

use crate::protocol::{Area, Closures};
use crate::shown::Shown;
use caracole::{BigInt, Cell, Error, Grid, Moment, Result};
use std::collections::HashMap;

const MOST_CELLS: u64 = 80_000;
/// A rider attacks from anywhere, so each request looks at every rider on the board, and every cell.
const MOST_RIDERS: u32 = 200_000;
const MOST_RIDER_CELLS: u64 = 1 << 28;

/// Appends 32 bits for each cell, lowest row first, with one set for each army that a piece keeps out of it.
pub fn of_area(board: &mut Shown, area: &Area, moment: Option<&Moment>, data: &mut Vec<u8>) -> Result<Closures> {
    if u64::from(area.columns.max(1)) * u64::from(area.rows.max(1)) > MOST_CELLS {
        return Err(Error::Input("that is too many cells at once".into()));
    }
    let Some(riders) = Riders::on(board, moment)? else {
        return Ok(Closures { refusal: Some("This board is too large to mark what its riders attack.".into()) });
    };
    let game = board.game().clone();
    let armies = 0..game.armies().len();
    let victims_of = |army| armies.clone().filter(|&other| game.keeps_out(army, other)).map(|it| 1 << it).sum();
    let victims: Vec<u32> = armies.clone().map(victims_of).collect();
    let leaps = armies.clone().flat_map(|army| game.moves(army).leaps());
    let margin = leaps.map(|leap| leap.x.abs().max(leap.y.abs())).fold(0, i64::max);

    let (low, columns, rows) = (area.low.point(), i64::from(area.columns), i64::from(area.rows));
    let [wide, high] = [columns, rows].map(|cells| (cells + 2 * margin) as usize);
    let grid = Grid { origin: low.offset(Cell::new(-margin, -margin)), level: 0, columns: wide, rows: high };
    let patch = board.patch(&grid, moment)?;
    let owners: Vec<Option<usize>> = (0..wide * high).map(|index| patch.leader(index % wide, index / wide)).collect();
    let is_shown = |cell: Cell| patch.is_shown((cell.x + margin) as usize, (cell.y + margin) as usize);
    let owner =
        |cell: Cell| owners[(cell.y + margin) as usize * wide + (cell.x + margin) as usize].filter(|_| is_shown(cell));

    // A cell that is shown on a board with riders is near enough for this.
    let corner = low.to_cell().unwrap_or_default();
    for cell in (0..rows).flat_map(|y| (0..columns).map(move |x| Cell::new(x, y))) {
        let attacks = |&army: &usize| {
            let moves = game.moves(army);
            moves.leaps().iter().any(|&leap| owner(cell - leap) == Some(army))
                || moves.rides().iter().any(|&ride| riders.reach(army, ride, corner + cell))
        };
        let attackers = armies.clone().filter(|_| is_shown(cell) && owner(cell).is_none()).filter(attacks);
        data.extend(attackers.fold(0, |closed, army| closed | victims[army]).to_le_bytes());
    }
    Ok(Closures { refusal: None })
}

/// One army's ride along one line, which is named by its cell nearest the centre.
#[derive(PartialEq, Eq, Hash)]
struct Line {
    army: usize,
    ride: Cell,
    base: Cell,
}

impl Line {
    /// The line through a cell, and the rides from its base to that cell.
    fn through(army: usize, ride: Cell, cell: Cell) -> (Line, i64) {
        let rides = (cell.x * ride.x + cell.y * ride.y).div_euclid(ride.x * ride.x + ride.y * ride.y);
        (Line { army, ride, base: cell - ride * rides }, rides)
    }
}

/// The rearmost rider on each line, which attacks all that any other there does.
struct Riders(HashMap<Line, i64>);

impl Riders {
    /// `None` if there are too many to look at.
    fn on(board: &mut Shown, moment: Option<&Moment>) -> Result<Option<Riders>> {
        let (game, mut rearmost) = (board.game().clone(), HashMap::new());
        for army in (0..game.armies().len()).filter(|&army| !game.moves(army).rides().is_empty()) {
            let end = moment.and_then(|moment| u64::try_from(&moment.runners()[army]).ok()).unwrap_or(board.size());
            if end > MOST_RIDER_CELLS || board.source().counts(end)?[army] > BigInt::from(MOST_RIDERS) {
                return Ok(None);
            }
            board.source().scan(0..end, |span| {
                for cell in span.pieces(army).map(|label| game.board().cell(label)) {
                    for (line, rides) in game.moves(army).rides().iter().map(|&ride| Line::through(army, ride, cell)) {
                        rearmost.entry(line).and_modify(|least| *least = rides.min(*least)).or_insert(rides);
                    }
                }
            })?;
        }
        Ok(Some(Riders(rearmost)))
    }

    fn reach(&self, army: usize, ride: Cell, cell: Cell) -> bool {
        let (line, rides) = Line::through(army, ride, cell);
        self.0.get(&line).is_some_and(|&rearmost| rearmost < rides)
    }
}
