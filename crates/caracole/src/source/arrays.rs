//! A window of the board, a byte to each cell.

use super::history::{Cutoff, Moment};
use super::reading::Source;
use crate::board::{Board, Cell, Window};
use crate::budget::Unit;
use crate::error::{Result, refuse};
use crate::measure::{Array, Grid, Measure};
use crate::place::MoveLog;
use crate::stream::Span;
use num_bigint::BigInt;
use std::ops::Range;

/// Shares to read from tiles or stages at once.
const STRIP_SHARES: usize = 1 << 20;

impl Source {
    /// The cells of a window, however far out.
    ///
    /// ```
    /// use caracole::{board::{Cell, Window}, source::{Cutoff, Source}};
    ///
    /// let mut board = Source::live(&Default::default(), &Default::default());
    /// let middle = board.array(&Window::around(Cell::new(0, 0), 1), Cutoff::default())?;
    /// assert_eq!(middle.rows().collect::<Vec<_>>(), [[2, 2, 1], [1, 1, 2], [2, 0, 0]]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn array(&mut self, window: &Window, cutoff: Cutoff) -> Result<Array> {
        let board = self.game().board();
        let needed = self.cells_to_read(window, cutoff.cells)?;
        let is_far = self.leaps_to(&needed.into())?;
        let mut array = Array::blank(window.clone(), self.budget())?;
        match (cutoff.moment, &self.log) {
            (Some(moment), Some(log)) => fill_from_log(&mut array, board, log, moment, needed),
            _ => self.fill(&mut array, cutoff, needed, is_far)?,
        }
        array.leave_out(board, near(cutoff.cells));
        Ok(array)
    }

    /// The same after some moves. A game that has to be played counts them as it goes, and is played only once.
    #[cfg(feature = "picture")]
    pub(crate) fn array_after(&mut self, window: &Window, cells: Option<&BigInt>, moves: BigInt) -> Result<Array> {
        let needed = self.cells_to_read(window, cells)?;
        if self.is_recorded() || self.stretches.tiles.cells() > 0 || self.leaps_to(&needed.into())? {
            let moment = self.moment_in(window, moves)?;
            return self.array(window, Cutoff { cells, moment: moment.as_ref() });
        }
        let mut array = Array::blank(window.clone(), self.budget())?;
        let pieces = self.game().rules().turns.pieces_after(&moves);
        let mut to_come: Vec<u64> = pieces.iter().map(|count| count.try_into().unwrap_or(u64::MAX)).collect();
        let mut from = 0;
        while from < needed && to_come.iter().any(|&count| count > 0) {
            let to = needed.min(from + from / 8 + 4096);
            self.fill_by_labels(&mut array, from..to, |span, army| {
                let (count, allowed) = (span.count(army), to_come[army]);
                to_come[army] = allowed.saturating_sub(count);
                match allowed {
                    0 => 0,
                    _ if allowed >= count => u64::MAX,
                    _ => span.pieces(army).nth(allowed as usize).expect("the span has more pieces than that"),
                }
            })?;
            from = to;
        }
        array.leave_out(self.game().board(), near(cells));
        Ok(array)
    }

    /// How many of the board's first cells it takes to fill a window.
    fn cells_to_read(&self, window: &Window, cells: Option<&BigInt>) -> Result<u64> {
        self.check_numbered(window)?;
        let whole = window.cells_needed(self.game().board()).unwrap_or(u64::MAX);
        let needed = whole.min(near(cells).unwrap_or(u64::MAX));
        self.check_reach(&needed.into())?;
        Ok(needed)
    }

    /// Reads the first `needed` cells of the finished board, and takes away the pieces that come after the cutoff's moment.
    fn fill(&mut self, array: &mut Array, cutoff: Cutoff, needed: u64, is_far: bool) -> Result<()> {
        // A whole board is quicker to read in the order of its labels than in rows, if those run in lines.
        let known = match self.first_cells_in(array.window(), cutoff) {
            Some(_) if self.game().board().has_long_legs() => 0,
            _ if is_far => u64::MAX,
            _ => self.stretches.tiles.cells(),
        };
        if known > 0 {
            self.fill_by_rows(array, (!is_far).then(|| known.into()).as_ref())?;
        }
        let used = cutoff.moment.map_or(needed, |moment| used_among(moment, needed));
        if known < used {
            self.fill_by_labels(array, known..used, |_, _| u64::MAX)?;
        }
        for (army, cut) in cutoff.moment.iter().flat_map(|moment| moment.runners()).enumerate() {
            array.cut_off(self.game().board(), army, cut)?;
        }
        Ok(())
    }

    /// The board after some moves, unless a window is by then as it will stay. That spares playing far beyond the window.
    #[cfg(feature = "picture")]
    pub(crate) fn moment_in(&mut self, window: &Window, moves: BigInt) -> Result<Option<Moment>> {
        let needed = window.cells_needed(self.game().board());
        let ends = self.game().board().cells().is_some() || self.game().last_move().is_some();
        let Some(needed) = needed.filter(|&needed| moves > needed.into() && !ends) else {
            return self.moment(moves).map(Some);
        };
        if self.is_recorded() {
            // The first moment at which the window is final serves for any later one.
            let mut moment = self.moment(needed)?;
            while *moment.moves() < moves && *moment.final_cells() < needed.into() {
                moment = self.moment(moves.clone().min(moment.moves() + needed / 8 + 1u8))?;
            }
            return Ok(Some(moment));
        }
        let placed = self.game().rules().turns.pieces_after(&moves);
        if self.counts(needed)?.iter().zip(&placed).all(|(inside, placed)| inside <= placed) {
            return Ok(None);
        }
        self.moment(moves).map(Some)
    }

    pub(super) fn check_numbered(&self, window: &Window) -> Result<()> {
        let board = self.game().board();
        if !board.is_classic() && window.near_corners().is_none() {
            refuse!("that window is too far out for the {board} board to number");
        }
        Ok(())
    }

    /// The number of cells, if a window is near, and holds all of a finished board's first cells.
    pub(super) fn first_cells_in(&self, window: &Window, cutoff: Cutoff) -> Option<u64> {
        let cells = cutoff.cells.filter(|_| cutoff.moment.is_none())?;
        let is_whole = window.holds(&Window::of_first(self.game().board(), cells.clone()).ok()?);
        self.playable(cells).ok().filter(|_| is_whole && window.near_corners().is_some())
    }

    /// `cut` hears of each span and army, and gives the label from which its pieces are left out.
    fn fill_by_labels(
        &mut self,
        array: &mut Array,
        labels: Range<u64>,
        mut cut: impl FnMut(&Span, usize) -> u64,
    ) -> Result<()> {
        let (low, high) = array.window().near_corners().expect("the window can be played to");
        let corner = array.top_left();
        let armies = self.game().armies().len();
        self.scan(labels, |span| {
            let shown = span.leg.clip(low, high);
            for army in 0..armies {
                let end = cut(span, army);
                let Some(leg) = shown.filter(|leg| leg.start < end).map(|leg| leg.part(0..end)) else { continue };
                let pieces = span.part(leg).pieces(army);
                pieces.for_each(|label| array.set(leg.cell(label) - corner, army as u8 + 1));
            }
            Ok(())
        })
    }

    /// Reads the cells before `end`, and perhaps some more.
    fn fill_by_rows(&mut self, array: &mut Array, end: Option<&BigInt>) -> Result<()> {
        let whole = Grid::covering(array.window(), 0);
        let columns = whole.columns;
        let armies = self.game().armies().len();
        let strip_rows = (STRIP_SHARES / columns / armies).max(1);
        for (index, strip) in array.values.rchunks_mut(strip_rows * columns).enumerate() {
            let origin = whole.origin.offset(Cell::new(0, (index * strip_rows) as i64));
            let grid = Grid { origin, level: 0, columns, rows: strip.len() / columns };
            let shares = self.shares(&grid, end, Measure::Shares)?;
            for (row, values) in strip.rchunks_exact_mut(columns).enumerate() {
                for army in 0..armies {
                    let held = values.iter_mut().zip(shares.row(army, row)).filter(|(_, share)| **share > 0);
                    held.for_each(|(value, _)| *value = army as u8 + 1);
                }
            }
            self.budget().report(Unit::Rows, (index * strip_rows) as u64, whole.rows as u64)?;
        }
        Ok(())
    }
}

fn near(cells: Option<&BigInt>) -> Option<u64> {
    cells.and_then(|cells| u64::try_from(cells).ok())
}

/// How many of the first `cells` cells it takes to hold all the pieces on them at a moment.
fn used_among(moment: &Moment, cells: u64) -> u64 {
    u64::try_from(moment.used_cells()).map_or(cells, |used| used.min(cells))
}

/// Reads the first `cells` cells at a moment, which the log has been played to.
fn fill_from_log(array: &mut Array, board: Board, log: &MoveLog, moment: &Moment, cells: u64) {
    // A recorded game has no pieces that far out.
    let Some((low, high)) = array.window().near_corners() else { return };
    let corner = array.top_left();
    let moves = u64::try_from(moment.moves()).expect("they are in the log");
    for leg in board.legs(0..used_among(moment, cells)).filter_map(|leg| leg.clip(low, high)) {
        for entry in leg.labels().filter_map(|label| log.entry_on(label, moves)) {
            array.set(leg.cell(entry.label) - corner, entry.army as u8 + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::place::reference_moves;
    use crate::rules::Game;
    use crate::rules::random::{random_board, random_game, random_variant};
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    #[test]
    fn an_array_at_a_move_has_the_pieces_of_the_moves_so_far() {
        let mut random = SmallRng::seed_from_u64(8);
        for round in 0..200 {
            let (board, _) = random_board(&mut random);
            let game = if round % 2 == 0 { random_variant(&mut random) } else { random_game(&mut random, board, 3, 3) };
            let moves = reference_moves(&game, random.random_range(0..150));
            let reach = random.random_range(1..10);
            let mut corner = || Cell::new(random.random_range(-reach..=reach), random.random_range(-reach..=reach));
            let window = Window::between(corner(), corner());
            let mut source = Source::live(&game, &Budget::default());
            let moment = source.moment(moves.len()).unwrap();
            let array = source.array(&window, Cutoff { cells: None, moment: Some(&moment) }).unwrap();
            #[cfg(feature = "picture")]
            assert_eq!(source.array_after(&window, None, moves.len().into()).unwrap().values(), array.values());
            for (row, values) in (0..).zip(array.rows()) {
                for (column, &value) in (0..).zip(values) {
                    let label = game.board().label(array.top_left() + Cell::new(column, -row));
                    let code_on = |label| moves.iter().find(|it| it.1 == label).map_or(0, |it| it.0 as u8 + 1);
                    assert_eq!(value, label.map_or(Array::NO_CELL, code_on), "{}", game.arguments());
                }
            }
        }
    }

    #[test]
    fn a_far_array_is_cut_at_each_armys_newest_piece() {
        let game: Game = "wazir ferz".parse().unwrap();
        let mut source = Source::live(&game, &Budget::default());
        let moment = source.moment(BigInt::from(10).pow(40)).unwrap();
        for cut in moment.runners() {
            let window = Window::around(crate::board::Point::of_label(game.board(), cut).unwrap(), 4);
            let finished = source.array(&window, Cutoff::default()).unwrap();
            let array = source.array(&window, Cutoff { cells: None, moment: Some(&moment) }).unwrap();
            for (index, (&value, &code)) in (0..).zip(array.values().iter().zip(finished.values())) {
                let label = window.low().offset(Cell::new(index % 9, 8 - index / 9)).label(game.board()).unwrap();
                let is_placed = code > 0 && label < moment.runners()[usize::from(code) - 1];
                assert_eq!(value, if is_placed { code } else { 0 });
            }
        }
    }
}
