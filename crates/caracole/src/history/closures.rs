//! Which armies each empty cell is closed to.

use super::moment::Moment;
use crate::board::{Cell, Window};
use crate::error::{Error, Result};
use crate::rules::Moves;
use crate::source::{Grid, Measure, Patch, Source};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

/// A rider attacks from anywhere, so every rider on the board is looked at, and every cell.
const MOST_RIDERS: u32 = 200_000;
const MOST_RIDER_CELLS: u64 = 1 << 28;

impl Source {
    /// For each cell of a window, lowest row first, the armies that some piece keeps out of it: bit k is for army k. A cell
    /// that is taken or not shown has none. With `cells`, only that many are shown. With no moment, it is for the finished
    /// board, where an empty cell is closed to all.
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
    /// [`Error::TooLarge`] at a moment with more than 200,000 riders in an army, or with riders on more than 2^28 cells.
    pub fn closures(&mut self, cells: Option<&BigInt>, window: &Window, moment: Option<&Moment>) -> Result<Vec<u32>> {
        let game = self.game().clone();
        let area = u64::try_from(window.columns() * window.rows()).unwrap_or(u64::MAX);
        let _memory = self.budget().reserve("marking that many cells", area.saturating_mul(24))?;
        let [columns, rows] =
            [window.columns(), window.rows()].map(|side| usize::try_from(side).expect("they fit in memory"));
        let grid = Grid { origin: window.low().clone(), level: 0, columns, rows };
        // It is read first, since a live source then has the window too.
        let around = moment.map(|moment| Attackers::around(self, &grid, moment)).transpose()?;
        let patch = self.checked_patch(cells, &grid, moment, Measure::Shares)?;
        let armies = 0..game.armies().len();
        let victims_of = |army| armies.clone().filter(|&other| game.keeps_out(army, other)).map(|it| 1 << it).sum();
        let victims: Vec<u32> = armies.clone().map(victims_of).collect();
        let closed = |index: usize| {
            let (column, row) = (index % columns, index / columns);
            match &around {
                _ if !patch.shown[index] || patch.leader(column, row).is_some() => 0,
                None => u32::MAX >> (32 - armies.len()),
                Some(around) => {
                    let attacks =
                        |&army: &usize| around.attack(army, game.moves(army), Cell::new(column as i64, row as i64));
                    armies.clone().filter(attacks).fold(0, |closed, army| closed | victims[army])
                }
            }
        };
        Ok((0..columns * rows).map(closed).collect())
    }
}

/// The pieces that may attack a grid of cells at one moment.
struct Attackers {
    /// The grid's cells, and a margin as wide as a leap.
    near: Patch,
    margin: i64,
    riders: Riders,
    /// The grid's first cell. One that is shown on a board with riders is near enough for this.
    corner: Cell,
}

impl Attackers {
    fn around(source: &mut Source, grid: &Grid, moment: &Moment) -> Result<Attackers> {
        let (margin, riders) = (source.game().rules().reach() as i64, Riders::at(source, moment)?);
        let near = source.patch(&grid.widened(margin as usize), Some(moment))?;
        Ok(Attackers { near, margin, riders, corner: grid.origin.to_cell().unwrap_or_default() })
    }

    /// Whether an army attacks a cell of the grid.
    fn attack(&self, army: usize, moves: &Moves, cell: Cell) -> bool {
        let holds =
            |from: Cell| self.near.share(army, (from.x + self.margin) as usize, (from.y + self.margin) as usize) > 0;
        moves.leaps().iter().any(|&leap| holds(cell - leap))
            || moves.rides().iter().any(|&ride| self.riders.reach(army, ride, self.corner + cell))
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
    fn at(source: &mut Source, moment: &Moment) -> Result<Riders> {
        let (game, mut rearmost) = (source.game().clone(), FxHashMap::default());
        for army in (0..game.armies().len()).filter(|&army| game.moves(army).is_rider()) {
            let end = u64::try_from(&moment.runners()[army]).unwrap_or(u64::MAX);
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
