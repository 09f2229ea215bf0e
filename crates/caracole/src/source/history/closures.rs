//! Which armies each empty cell is closed to.

use super::cutoff::Cutoff;
use super::types::{Moment, Placed};
use crate::board::{Cell, Point, Window};
use crate::error::{Error, ErrorKind, Result};
use crate::measure::{Grid, Measure};
use crate::place::Lines;
use crate::rules::Rules;
use crate::source::reading::Source;
use num_bigint::BigInt;

/// A rider attacks from anywhere, so every rider on the board is looked at, and every cell.
const MOST_RIDERS: u32 = 200_000;
const MOST_RIDER_CELLS: u64 = 1 << 28;

impl Source {
    /// For each cell of a window, lowest row first, the armies that some piece keeps out of it: bit k is for army k. A cell
    /// that is taken, left out or cut off has none. On the finished board, an empty cell is closed to all, unless blocked riders
    /// stopped short of it.
    ///
    /// ```
    /// use caracole::{board::{Cell, Window}, source::{Cutoff, Source}};
    ///
    /// let mut board = Source::live(&Default::default(), &Default::default());
    /// let after_one = Cutoff { cells: None, moment: Some(&board.moment(1)?) };
    /// assert_eq!(board.closures(&Window::between(Cell::new(1, 1), Cell::new(2, 1)), after_one)?, [0, 0b10]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`TooLarge`](ErrorKind::TooLarge) at a moment with more than 200,000 riders in an army, or with riders on more than
    /// 2^28 cells.
    pub fn closures(&mut self, window: &Window, cutoff: Cutoff) -> Result<Vec<u32>> {
        self.closures_without(window, cutoff, &[])
    }

    /// The same at a moment, as if some of its pieces had been lifted off the board.
    pub(crate) fn closures_without(&mut self, window: &Window, cutoff: Cutoff, lifted: &[Placed]) -> Result<Vec<u32>> {
        let Cutoff { cells, moment } = cutoff;
        let game = self.game().clone();
        let _memory = self.budget().reserve("marking that many cells", window.area().saturating_mul(24))?;
        let grid = Grid::covering(window, 0);
        let Grid { columns, rows, .. } = grid;
        let stopped = game.last_move().filter(|_| moment.is_none()).map(|last| self.moves_up_to(last)).transpose()?;
        let stopped = stopped.map(|moves| self.moment(moves)).transpose()?;
        let moment = moment.or(stopped.as_ref());
        let around = moment.map(|moment| Attackers::around(self, &grid, moment, lifted)).transpose()?;
        let patch = self.patch(&grid, Cutoff { cells, moment }, Measure::Shares)?;
        let vacated: Vec<usize> = lifted.iter().filter_map(|piece| index_in(&grid, &piece.point)).collect();
        let label_of = |offset: Cell| u64::try_from(grid.origin.offset(offset).label(game.board())?).ok();
        let is_left_out =
            |offset: Cell| !game.left_out().is_empty() && label_of(offset).is_some_and(|it| game.left_out().holds(it));
        let closed = |index: usize| {
            let (column, row) = (index % columns, index / columns);
            match &around {
                _ if is_left_out(Cell::new(column as i64, row as i64)) => 0,
                _ if !patch.shown[index] || patch.leader(column, row).is_some() && !vacated.contains(&index) => 0,
                None => u32::MAX >> (32 - game.armies().len()),
                Some(around) => around.victims(game.rules(), Cell::new(column as i64, row as i64)),
            }
        };
        Ok((0..columns * rows).map(closed).collect())
    }
}

/// Where a cell comes among those of a grid, lowest row first, if it is one of them.
fn index_in(grid: &Grid, point: &Point) -> Option<usize> {
    let column = usize::try_from(&point.x - &grid.origin.x).ok().filter(|&column| column < grid.columns)?;
    let row = usize::try_from(&point.y - &grid.origin.y).ok().filter(|&row| row < grid.rows)?;
    Some(row * grid.columns + column)
}

/// The pieces that may attack a grid of cells at one moment.
struct Attackers {
    /// The army and kind on each of the grid's cells, and in a margin as wide as a leap, lowest row first.
    near: Vec<Option<(u8, u16)>>,
    columns: i64,
    margin: i64,
    riders: Lines,
    /// The grid's first cell. One that is shown on a board with riders is near enough for this.
    corner: Cell,
}

impl Attackers {
    fn around(source: &mut Source, grid: &Grid, moment: &Moment, lifted: &[Placed]) -> Result<Attackers> {
        let (margin, riders) = (source.game().rules().reach() as usize, riders_at(source, moment, lifted)?);
        let wider = grid.widened(margin);
        let patch =
            source.patch(&wider, Cutoff { cells: Some(moment.used_cells()), moment: Some(moment) }, Measure::Shares)?;
        let owner = |index| patch.leader(index % wider.columns, index / wider.columns).map(|army| (army as u8, 0));
        let mut near: Vec<_> = (0..wider.columns * wider.rows).map(owner).collect();
        if source.game().rules().has_sequences() {
            source.each_cell_in(&wider.window(), Some(moment.used_cells()), &mut |_, point, piece| {
                let index = index_in(&wider, point).expect("the cell is in the window");
                near[index] = near[index].zip(piece).map(|((army, _), piece)| (army, piece.kind as u16));
                Ok(())
            })?;
        }
        lifted.iter().filter_map(|piece| index_in(&wider, &piece.point)).for_each(|index| near[index] = None);
        let (columns, margin) = (wider.columns as i64, margin as i64);
        Ok(Attackers { near, columns, margin, riders, corner: grid.origin.to_cell().unwrap_or_default() })
    }

    /// The armies that are kept out of a cell of the grid.
    fn victims(&self, rules: &Rules, cell: Cell) -> u32 {
        let piece_on = |at: Cell| self.near[((at.y + self.margin) * self.columns + at.x + self.margin) as usize];
        let mut victims = 0;
        for (army, own) in rules.armies.iter().enumerate() {
            for (kind, moves) in own.kinds.iter().enumerate() {
                if moves.leaps.iter().any(|&leap| piece_on(cell - leap) == Some((army as u8, kind as u16))) {
                    victims |= own.victims;
                }
            }
            victims |= u32::from(self.riders.keep_out(self.corner + cell, 1 << army)) << army;
        }
        victims
    }
}

fn riders_at(source: &mut Source, moment: &Moment, lifted: &[Placed]) -> Result<Lines> {
    let rules = source.game().rules().clone();
    let mut lines = Lines::new(&rules);
    let matters = |&army: &usize| rules.blocking || rules.armies[army].has_riders();
    for army in (0..rules.armies.len()).filter(|_| rules.has_riders()).filter(matters) {
        let end = u64::try_from(&moment.runners()[army]).unwrap_or(u64::MAX);
        if end > MOST_RIDER_CELLS || moment.pieces()[army] > BigInt::from(MOST_RIDERS) {
            return Err(Error::new(
                ErrorKind::TooLarge { needed: end },
                "this board is too large to mark what its riders attack",
            ));
        }
        let (own, mut kinds) = (&rules.armies[army], rules.armies[army].kinds.iter().cycle());
        let mut add = |label: u64| {
            let moves = kinds.next().expect("the kinds go round for ever");
            if lifted.iter().all(|piece| piece.label != label.into()) {
                lines.add(rules.board.cell(label), moves, own.victims, |_| {});
            }
        };
        match source.record() {
            Some(mut record) => record.entries(moment)?.filter(|it| it.army == army).for_each(|it| add(it.label)),
            None => source.scan(0..end, |span| {
                span.pieces(army).for_each(&mut add);
                Ok(())
            })?,
        }
    }
    Ok(lines)
}
