//! Plays a move at a time. Each cell, and each line of a rider, has a mask of the armies that it is closed to.

use super::board::{Board, Cursor, EAST, Point};
use super::game::{Game, Piece};
use std::ops::{BitOrAssign, Not};

/// The system refuses much more than this, even though only the cells that are touched take memory.
const MOST_CELLS: i64 = 1 << 31;

pub trait Mask: Copy + Default + BitOrAssign + Not<Output = Self> + Into<u32> + TryFrom<u32> {}
impl Mask for u16 {}
impl Mask for u32 {}

/// All the lines of one ride.
struct Lines<M> {
    ride: Point,
    /// A ride that skips cells has several lines through the same points, which a remainder by this tells apart.
    strands: i64,
    closed: Vec<M>,
}

impl<M: Mask> Lines<M> {
    fn new(ride @ (dx, dy): Point, farthest: Point) -> Lines<M> {
        let skips = (2..=dx.abs().max(dy.abs())).any(|factor| dx % factor == 0 && dy % factor == 0);
        let strands = if skips { dx.abs().max(dy.abs()) } else { 1 };
        let half = (farthest.0 * dy.abs() + farthest.1 * dx.abs() + 1) * strands;
        Lines { ride, strands, closed: vec![M::default(); 2 * half as usize] }
    }

    fn index(&self, (x, y): Point) -> usize {
        let (dx, dy) = self.ride;
        let mut line = x * dy - y * dx;
        if self.strands > 1 {
            let along = if dx.abs() == self.strands { x } else { y };
            line = line * self.strands + along.rem_euclid(self.strands);
        }
        (self.closed.len() / 2).wrapping_add_signed(line as isize)
    }
}

/// A piece, as offsets in the grid and indices of lines.
struct Attacks {
    offsets: Vec<isize>,
    lines: Vec<usize>,
}

struct Grid<M> {
    closed: Vec<M>,
    width: i64,
    origin: i64,
    lines: Vec<Lines<M>>,
    /// A leap that is wider than the board lands nowhere.
    widest_leap: i64,
}

impl<M: Mask> Grid<M> {
    /// It has a margin, so that no leap needs a test.
    fn new(game: &Game, last_ring: i64) -> Grid<M> {
        let ((left, bottom), (right, top)) = game.board.corners(last_ring);
        let leaps = || game.pieces().flat_map(|piece| &piece.leaps);
        let widest_leap = leaps().map(|leap| leap.0.abs()).filter(|&dx| dx <= right - left).max().unwrap_or(0);
        let tallest_leap = leaps().map(|leap| leap.1.abs()).max().unwrap_or(0);
        // An odd width keeps the cells of a column out of each other's cache sets.
        let width = (right - left + 1 + 2 * widest_leap) | 1;
        let height = top - bottom + 1 + 2 * tallest_leap;
        let mut rides: Vec<Point> = game.pieces().flat_map(|piece| piece.rides.clone()).collect();
        rides.sort();
        rides.dedup();
        Grid {
            closed: vec![M::default(); (width * height) as usize],
            width,
            origin: (tallest_leap - bottom) * width + widest_leap - left,
            lines: rides.into_iter().map(|ride| Lines::new(ride, (right.max(-left), top.max(-bottom)))).collect(),
            widest_leap,
        }
    }

    fn attacks(&self, piece: &Piece) -> Attacks {
        let leaps = piece.leaps.iter().filter(|leap| leap.0.abs() <= self.widest_leap);
        Attacks {
            offsets: leaps.map(|(dx, dy)| (dy * self.width + dx) as isize).collect(),
            lines: (0..self.lines.len()).filter(|&index| piece.rides.contains(&self.lines[index].ride)).collect(),
        }
    }

    fn index(&self, (x, y): Point) -> usize {
        (self.origin + y * self.width + x) as usize
    }

    fn is_open(&self, cell: Point, army: usize) -> bool {
        let mut by_lines = M::default();
        for lines in &self.lines {
            by_lines |= lines.closed[lines.index(cell)];
        }
        // Asking the lines first spares the grid most reads where riders have closed much.
        by_lines.into() >> army & 1 == 0 && self.closed[self.index(cell)].into() >> army & 1 == 0
    }

    #[inline(always)]
    fn place(&mut self, cell: Point, attacks: &Attacks, victims: M) {
        let index = self.index(cell);
        let closed = self.closed.as_mut_slice();
        closed[index] = !M::default();
        for &offset in &attacks.offsets {
            closed[index.wrapping_add_signed(offset)] |= victims;
        }
        for &ride in &attacks.lines {
            let line = self.lines[ride].index(cell);
            self.lines[ride].closed[line] |= victims;
        }
    }
}

struct Player<M> {
    cursor: Cursor,
    kinds: Vec<Attacks>,
    next_kind: usize,
    victims: M,
    count: u64,
}

impl<M: Mask> Player<M> {
    #[inline(always)]
    fn place(&mut self, grid: &mut Grid<M>, cell: Point) {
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
    if game.pieces().all(|piece| piece.rides.is_empty()) {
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
    let board = game.board;
    let (last_ring, may_pass) = last_ring(game);
    let mut grid = Grid::<M>::new(game, last_ring);
    let mut players = Vec::new();
    for army in &game.armies {
        let kinds = army.kinds.iter().map(|piece| grid.attacks(piece)).collect();
        let victims = M::try_from(army.victims).ok().expect("the mask has a bit for each army");
        players.push(Player { cursor: Cursor::new(board, army.axes), kinds, next_kind: 0, victims, count: 0 });
    }

    let mut turns = game.turns.clone();
    let mut latest = Cursor::new(board, EAST);
    for &label in &game.opening {
        latest = Cursor::new(board, EAST);
        let mut labels = 0..;
        latest.seek(board, last_ring, |_| labels.next() == Some(label));
        players[turns[0]].place(&mut grid, latest.cell);
        players[turns[0]].count += u64::from(label < game.cells);
        turns.rotate_left(1);
    }

    let mut is_final = false;
    while !is_final {
        is_final = true;
        for &army in &turns {
            let player = &mut players[army];
            let cursor = &mut player.cursor;
            if game.shared_cursor && latest.label > cursor.label {
                *cursor = latest;
            }
            if !cursor.seek(board, last_ring, |cell| grid.is_open(cell, army)) {
                if may_pass {
                    continue;
                }
                return None;
            }
            if game.shared_cursor {
                latest = *cursor;
            }
            if cursor.label < game.cells {
                player.count += 1;
                is_final = false;
            }
            player.place(&mut grid, player.cursor.cell);
        }
    }
    Some(players.iter().map(|player| player.count).collect())
}
