//! Which armies each empty cell is closed to.

use super::moment::Moment;
use crate::board::{Cell, Window};
use crate::error::{Error, Result};
use crate::source::{Extent, Grid, Measure, Source};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

/// A rider attacks from anywhere, so every rider on the board is looked at, and every cell.
const MOST_RIDERS: u32 = 200_000;
const MOST_RIDER_CELLS: u64 = 1 << 28;

impl Source {
    /// For each cell of a window, lowest row first, the armies that some piece keeps out of it: bit k is for army k. A cell
    /// that is taken or not shown has none. With `cells`, it is for a board of only that many.
    ///
    /// ```
    /// use caracole::{Cell, Source, Window};
    ///
    /// let mut board = Source::live(&Default::default(), &Default::default());
    /// let after_one = board.moment(1)?;
    /// assert_eq!(board.closures(None, &Window::between(Cell::new(1, 1), Cell::new(2, 1)), Some(&after_one))?, [0, 0b10]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`] with more than 200,000 riders in an army, or with riders on more than 2^28 cells.
    pub fn closures(&mut self, cells: Option<&BigInt>, window: &Window, moment: Option<&Moment>) -> Result<Vec<u32>> {
        let game = self.game().clone();
        let area = u64::try_from(window.columns() * window.rows()).unwrap_or(u64::MAX);
        let _memory = self.budget().reserve("marking that many cells", area.saturating_mul(24))?;
        let [columns, rows] =
            [window.columns(), window.rows()].map(|side| i64::try_from(side).expect("they fit in memory"));
        let margin = game.rules().reach() as i64;
        let grid = Grid { origin: window.low().clone(), level: 0, columns: columns as usize, rows: rows as usize };
        let grid @ Grid { columns: wide, rows: high, .. } = grid.widened(margin as usize);
        let patch = self.checked_patch(cells, &grid, moment, Measure::Shares)?;
        let riders = Riders::on(self, cells, window, moment)?;

        let armies = 0..game.armies().len();
        let victims_of = |army| armies.clone().filter(|&other| game.keeps_out(army, other)).map(|it| 1 << it).sum();
        let victims: Vec<u32> = armies.clone().map(victims_of).collect();
        let leader = |index: usize| patch.leader(index % wide, index / wide).filter(|_| patch.shown[index]);
        let owners: Vec<Option<usize>> = (0..wide * high).map(leader).collect();
        let index_of = |cell: Cell| (cell.y + margin) as usize * wide + (cell.x + margin) as usize;
        // A cell that is shown on a board with riders is near enough for this.
        let corner = window.low().to_cell().unwrap_or_default();
        let closed = |cell: Cell| {
            let attacks = |&army: &usize| {
                let moves = game.moves(army);
                moves.leaps().iter().any(|&leap| owners[index_of(cell - leap)] == Some(army))
                    || moves.rides().iter().any(|&ride| riders.reach(army, ride, corner + cell))
            };
            let is_empty = patch.shown[index_of(cell)] && owners[index_of(cell)].is_none();
            armies.clone().filter(|_| is_empty).filter(attacks).fold(0, |closed, army| closed | victims[army])
        };
        Ok((0..rows).flat_map(|y| (0..columns).map(move |x| Cell::new(x, y))).map(closed).collect())
    }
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
struct Riders(FxHashMap<Line, i64>);

impl Riders {
    /// Those of a moment, or else of the board. A board with no end counts as far out as the window goes.
    fn on(source: &mut Source, cells: Option<&BigInt>, window: &Window, moment: Option<&Moment>) -> Result<Riders> {
        let (game, mut rearmost) = (source.game().clone(), FxHashMap::default());
        let size = cells.cloned().unwrap_or_else(|| match source.extent() {
            Extent::Stored(cells) => cells.into(),
            _ => window.cells_needed(game.board()).unwrap_or(u64::MAX).into(),
        });
        for army in (0..game.armies().len()).filter(|&army| game.moves(army).is_rider()) {
            let end = u64::try_from(moment.map_or(&size, |moment| &moment.runners()[army])).unwrap_or(u64::MAX);
            if end > MOST_RIDER_CELLS || source.counts(end)?[army] > BigInt::from(MOST_RIDERS) {
                return Err(Error::TooLarge("this board is too large to mark what its riders attack".into()));
            }
            source.scan(0..end, |span| {
                for cell in span.pieces(army).map(|label| game.board().cell(label)) {
                    for (line, rides) in game.moves(army).rides().iter().map(|&ride| Line::through(army, ride, cell)) {
                        rearmost.entry(line).and_modify(|least| *least = rides.min(*least)).or_insert(rides);
                    }
                }
            })?;
        }
        Ok(Riders(rearmost))
    }

    fn reach(&self, army: usize, ride: Cell, cell: Cell) -> bool {
        let (line, rides) = Line::through(army, ride, cell);
        self.0.get(&line).is_some_and(|&rearmost| rearmost < rides)
    }
}
