//! Plays a move at a time.

use super::board::{Board, Point, square_label};
use super::cursor::{ArmsCursor, Axes, Cursor, EAST, LegCursor};
use super::game::Game;
use super::grid::{Attacks, Grid};
use super::primes::Primes;
use super::riders::Mask;
use super::round::{Octant, RoundCursor};
use std::cell::RefCell;

/// The system refuses much more than this, even though only the cells that are touched take memory.
const MOST_CELLS: i64 = 1 << 31;

struct Player<M, C> {
    cursor: C,
    kinds: Vec<Attacks>,
    next_kind: usize,
    victims: M,
    count: u64,
}

impl<M: Mask, C> Player<M, C> {
    #[inline(always)]
    fn place<const RARE: bool>(&mut self, grid: &mut Grid<M, RARE>, cell: Point) {
        grid.place(cell, &self.kinds[self.next_kind], self.victims);
        self.next_kind = if self.next_kind + 1 == self.kinds.len() { 0 } else { self.next_kind + 1 };
    }
}

/// The last ring of the grid, and whether an army that leaves it can pass without changing the counts.
fn last_ring(game: &Game) -> (i64, bool) {
    if let Board::Inward(side) = game.board {
        return ((side - 1) / 2, true);
    }
    if let Some(within) = game.within {
        return (within, true);
    }
    if game.board == Board::Hilbert {
        return (game.ring + 2, false);
    }
    if game.pieces().all(|piece| piece.rides.is_empty() && piece.one_way_rides.is_empty()) {
        // Cursors only go outward, so a piece's effect comes inward by at most one leap for each army.
        let reach = game.pieces().flat_map(|piece| &piece.leaps).map(|(x, y)| x.abs() + y.abs()).max().unwrap_or(0);
        return (game.ring + (game.armies.len() as i64 + 1) * (reach + 1), true);
    }
    // A rider matters from any distance, so it gets all the room that there is.
    let fits = |&ring: &i64| {
        let ((left, bottom), (right, top)) = game.board.corners(ring);
        (right - left + 1) * (top - bottom + 1) <= MOST_CELLS
    };
    ((1..=12).rev().map(|times| times * game.ring + 99).find(fits).unwrap_or(game.ring), false)
}

/// Each army's pieces, unless one ran off the grid.
pub fn counts<M: Mask>(game: &Game) -> Option<Vec<u64>> {
    let has_rays = game.pieces().any(|piece| !piece.one_way_rides.is_empty());
    if has_rays || game.without_primes { play_on_board::<M, true>(game) } else { play_on_board::<M, false>(game) }
}

fn play_on_board<M: Mask, const RARE: bool>(game: &Game) -> Option<Vec<u64>> {
    match game.board {
        Board::Round => {
            let octant = RefCell::new(Octant::default());
            play::<M, _, RARE>(game, |_| RoundCursor::new(&octant))
        }
        Board::Arms(2) => play::<M, _, RARE>(game, |_| ArmsCursor::<2>::new()),
        Board::Arms(_) => play::<M, _, RARE>(game, |_| ArmsCursor::<4>::new()),
        board => play::<M, _, RARE>(game, |axes| LegCursor::new(board, axes)),
    }
}

// Each copy of the loop has the registers to itself.
#[inline(never)]
fn play<M: Mask, C: Cursor, const RARE: bool>(game: &Game, new_cursor: impl Fn(Axes) -> C) -> Option<Vec<u64>> {
    let board = game.board;
    let (last_ring, may_pass) = last_ring(game);
    let mut grid = Grid::<M, RARE>::new(game, last_ring);
    let mut primes = Primes::default();
    let mut players = Vec::new();
    for army in &game.armies {
        let kinds = army.kinds.iter().map(|piece| grid.attacks(piece)).collect();
        let victims = M::try_from(army.victims).ok().expect("the mask has a bit for each army");
        players.push(Player { cursor: new_cursor(army.axes), kinds, next_kind: 0, victims, count: 0 });
    }

    let cursor_on = |label: u64| {
        let mut cursor = new_cursor(EAST);
        let mut labels = 0..;
        cursor.seek(board, last_ring, |_| labels.next() == Some(label)).then_some(cursor)
    };
    for cursor in game.without_labels.iter().filter_map(|&label| cursor_on(label)) {
        grid.remove(cursor.cell());
    }

    let mut turns = game.turns.clone();
    let mut latest = new_cursor(EAST);
    for &label in &game.opening {
        latest = cursor_on(label)?;
        players[turns[0]].place(&mut grid, latest.cell());
        players[turns[0]].count += u64::from(label < game.cells);
        turns.rotate_left(1);
    }

    let mut is_final = false;
    while !is_final {
        is_final = true;
        for &army in &turns {
            let player = &mut players[army];
            let cursor = &mut player.cursor;
            if game.shared_cursor && latest.label() > cursor.label() {
                *cursor = latest;
            }
            let mut has_cell = cursor.seek(board, last_ring, |cell| grid.is_open(cell, army));
            while RARE && game.without_primes && has_cell {
                // A cursor on another spiral counts along that one.
                let label = if game.armies[army].axes == EAST { cursor.label() } else { square_label(cursor.cell()) };
                if !primes.has(label as usize) {
                    break;
                }
                grid.remove(cursor.cell());
                has_cell = cursor.seek(board, last_ring, |cell| grid.is_open(cell, army));
            }
            if !has_cell {
                if may_pass {
                    continue;
                }
                return None;
            }
            if game.shared_cursor {
                latest = *cursor;
            }
            if cursor.label() < game.cells {
                player.count += 1;
                is_final = false;
            }
            player.place(&mut grid, player.cursor.cell());
        }
    }
    Some(players.iter().map(|player| player.count).collect())
}
