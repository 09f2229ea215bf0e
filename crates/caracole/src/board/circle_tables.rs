//! The cells with 0 ≤ y ≤ x in order of distance, for [the round board](super::round). Each thread keeps a table for each
//! ring that it has lately used.

use super::cell::Cell;
use super::numbering::isqrt;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A coordinate in any of them fits 16 bits.
pub const MOST_RINGS: usize = 1 << 16;
/// Enough for the longest leaps of two armies that are far apart.
const FEWEST_KEPT: usize = 400;
const BYTES_ALWAYS_KEPT: usize = 8 << 20;

/// The cells inside each ring, or 0 until that is needed.
static INSIDE: [AtomicU64; MOST_RINGS] = [const { AtomicU64::new(0) }; MOST_RINGS];

thread_local! {
    static TABLES: RefCell<CircleTables> =
        const { RefCell::new(CircleTables { by_ring: Vec::new(), kept: VecDeque::new(), bytes: 0 }) };
}

/// The distance from (0,0), rounded up.
#[inline(always)]
pub fn ring_of(Cell { x, y }: Cell) -> u64 {
    let square = x.unsigned_abs().pow(2) + y.unsigned_abs().pow(2);
    if square == 0 { 0 } else { isqrt(square - 1) + 1 }
}

pub fn cells_inside(ring: u64) -> u64 {
    let Some(radius) = ring.checked_sub(1) else { return 0 };
    let known = &INSIDE[ring as usize];
    if known.load(Relaxed) == 0 {
        let quarter: u64 = (0..radius).map(|x| isqrt(radius * radius - x * x)).sum();
        known.store(1 + 4 * quarter, Relaxed);
    }
    known.load(Relaxed)
}

#[inline(always)]
pub fn has_eight_reflections(Cell { x, y }: Cell) -> bool {
    (y != 0) & (y != x)
}

pub struct CircleTables {
    /// One that has been dropped has only its start.
    by_ring: Vec<RingTable>,
    /// The rings that are kept for now, oldest first.
    kept: VecDeque<usize>,
    bytes: usize,
}

impl CircleTables {
    #[inline(always)]
    pub fn with<T>(read: impl FnOnce(&mut CircleTables) -> T) -> T {
        TABLES.with_borrow_mut(read)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The first label among the reflections of a cell, other than (0,0).
    #[inline(always)]
    pub fn first_of_group(&mut self, cell: Cell) -> u64 {
        let ring = ring_of(cell) as usize;
        if self.by_ring.get(ring).is_none_or(|table| table.offsets.is_empty()) {
            self.add_offsets(ring);
        }
        let table = &self.by_ring[ring];
        table.start + u64::from(table.offsets[slot(cell)])
    }

    /// The cell among whose reflections a label is, and the first of their labels.
    #[inline(always)]
    pub fn group_of(&mut self, ring: u64, label: u64) -> (Cell, u64) {
        let table = self.get(ring as usize);
        let [x, y] = table.cells[(label - table.start) as usize / 4];
        let cell = Cell::new(x.into(), y.into());
        (cell, table.start + u64::from(table.offsets[slot(cell)]))
    }

    /// Each cell of a ring, other than ring 0, and the first label of its reflections.
    pub fn groups(&mut self, ring: u64) -> impl Iterator<Item = (Cell, u64)> {
        let table = self.get(ring as usize);
        let cells = table.cells.iter().map(|&[x, y]| Cell::new(x.into(), y.into()));
        cells.map(|cell| (cell, table.start + u64::from(table.offsets[slot(cell)])))
    }

    #[inline(always)]
    fn get(&mut self, ring: usize) -> &RingTable {
        if self.by_ring.get(ring).is_none_or(|table| table.cells.is_empty()) {
            self.add(ring);
            self.kept.push_back(ring);
        }
        &self.by_ring[ring]
    }

    /// A walk may sweep to and fro over thousands of rings. So the half of a table that it needs is kept for good, if that
    /// has been dropped before.
    #[cold]
    fn add_offsets(&mut self, ring: usize) {
        let was_dropped = self.by_ring.get(ring).is_some_and(|table| table.start > 0);
        self.add(ring);
        if was_dropped {
            self.bytes -= 4 * std::mem::take(&mut self.by_ring[ring].cells).capacity();
        } else {
            self.kept.push_back(ring);
        }
    }

    #[cold]
    fn add(&mut self, ring: usize) {
        assert!((1..MOST_RINGS).contains(&ring));
        while self.kept.len() >= FEWEST_KEPT && self.bytes > BYTES_ALWAYS_KEPT {
            let oldest = &mut self.by_ring[self.kept.pop_front().expect("some are kept")];
            self.bytes -= oldest.bytes();
            *oldest = RingTable { start: oldest.start, ..RingTable::default() };
        }
        self.by_ring.resize_with(self.by_ring.len().max(ring + 1), RingTable::default);
        self.bytes -= self.by_ring[ring].bytes();
        self.by_ring[ring] = RingTable::new(ring as u64);
        self.bytes += self.by_ring[ring].bytes();
    }
}

#[derive(Default)]
struct RingTable {
    start: u64,
    /// The cell whose reflections have each four labels.
    cells: Vec<[u16; 2]>,
    /// By [`slot`]: how many of the ring's labels come before a cell's reflections.
    offsets: Vec<u32>,
}

/// A ring has at most two cells in a row, side by side.
#[inline(always)]
fn slot(Cell { x, y }: Cell) -> usize {
    (2 * y + (x & 1)) as usize
}

impl RingTable {
    fn new(ring: u64) -> RingTable {
        let inner = (ring - 1).pow(2);
        let last_row = isqrt(ring * ring / 2);
        let mut sorted = Vec::with_capacity(ring as usize);
        for y in 0..=last_row {
            let last = isqrt(ring * ring - y * y);
            for x in [last - 1, last].into_iter().filter(|&x| x >= y && x * x + y * y > inner) {
                // At one distance, the spiral comes first to the cell with the least x.
                sorted.push((x * x + y * y) << 32 | x << 16 | y);
            }
        }
        sorted.sort_unstable();

        let mut cells = Vec::with_capacity(2 * sorted.len());
        let mut offsets = vec![0; 2 * (last_row as usize + 1)];
        for key in sorted {
            let [x, y] = [(key >> 16) as u16, key as u16];
            let cell = Cell::new(x.into(), y.into());
            offsets[slot(cell)] = 4 * cells.len() as u32;
            cells.push([x, y]);
            if has_eight_reflections(cell) {
                cells.push([x, y]);
            }
        }
        RingTable { start: cells_inside(ring), cells, offsets }
    }

    fn bytes(&self) -> usize {
        4 * (self.cells.capacity() + self.offsets.len())
    }
}
