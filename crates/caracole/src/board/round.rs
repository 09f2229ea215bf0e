//! The plane in order of distance from (0,0), and then of the square spiral. Ring k has the cells with k-1 < distance ≤ k.
//!
//! A label counts the cells within a circle, for which there is no formula. So each thread keeps tables of the rings that it
//! has lately used. They hold only the cells with 0 ≤ y ≤ x, since a cell's reflections have the labels next to its own.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, RingForm, isqrt};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const LAST_RING: u64 = 40_000;
/// Enough for the corners of a square round the last ring, and for a leap beyond. A coordinate in any of them fits 16 bits.
const RINGS: usize = 1 << 16;
/// Enough for the longest leaps of two armies that are far apart.
const FEWEST_KEPT: usize = 400;
const BYTES_ALWAYS_KEPT: usize = 8 << 20;

/// Each ring's first label, or 0 until that is needed.
static STARTS: [AtomicU64; RINGS] = [const { AtomicU64::new(0) }; RINGS];

thread_local! {
    static TABLES: RefCell<Tables> = const { RefCell::new(Tables { by_ring: Vec::new(), kept: VecDeque::new(), bytes: 0 }) };
}

struct Tables {
    by_ring: Vec<Option<Box<RingTable>>>,
    /// Their rings, oldest first.
    kept: VecDeque<usize>,
    bytes: usize,
}

impl Tables {
    #[inline(always)]
    fn get(&mut self, ring: usize) -> &RingTable {
        if self.by_ring.get(ring).is_none_or(Option::is_none) {
            self.add(ring);
        }
        self.by_ring[ring].as_ref().expect("it has been added")
    }

    #[cold]
    fn add(&mut self, ring: usize) {
        assert!(ring < RINGS);
        while self.kept.len() >= FEWEST_KEPT && self.bytes > BYTES_ALWAYS_KEPT {
            let oldest = self.kept.pop_front().and_then(|ring| self.by_ring[ring].take());
            self.bytes -= oldest.expect("it was kept").bytes();
        }
        let table = RingTable::new(ring as u64);
        self.bytes += table.bytes();
        self.kept.push_back(ring);
        self.by_ring.resize_with(self.by_ring.len().max(ring + 1), || None);
        self.by_ring[ring] = Some(Box::new(table));
    }
}

struct RingTable {
    start: u64,
    /// The cell (x,y) whose reflections have each four labels.
    cells: Vec<[u16; 2]>,
    /// By [`slot`]: how many of the ring's labels come before a cell's reflections.
    offsets: Vec<u32>,
}

/// A ring has at most two cells in a row, side by side.
#[inline(always)]
fn slot(x: u64, y: u64) -> usize {
    (2 * y + x % 2) as usize
}

impl RingTable {
    fn new(ring: u64) -> RingTable {
        debug_assert!(ring > 0);
        let last_row = isqrt(ring * ring / 2);
        let mut sorted = Vec::new();
        for y in 0..=last_row {
            let first = ((ring - 1).pow(2).checked_sub(y * y)).map_or(0, |square| isqrt(square) + 1);
            let row = first.max(y)..=isqrt(ring * ring - y * y);
            // At one distance, the spiral comes first to the cell with the least x.
            sorted.extend(row.map(|x| (x * x + y * y) << 32 | x << 16 | y));
        }
        sorted.sort_unstable();

        let mut cells = Vec::with_capacity(2 * sorted.len());
        let mut offsets = vec![0; slot(1, last_row) + 1];
        for key in sorted {
            let [x, y] = [(key >> 16) as u16, key as u16];
            offsets[slot(x.into(), y.into())] = 4 * cells.len() as u32;
            cells.push([x, y]);
            if has_eight_reflections(x.into(), y.into()) {
                cells.push([x, y]);
            }
        }
        RingTable { start: Round.ring_start(ring), cells, offsets }
    }

    fn bytes(&self) -> usize {
        4 * (self.cells.capacity() + self.offsets.len())
    }
}

#[inline(always)]
fn has_eight_reflections(x: u64, y: u64) -> bool {
    (y != 0) & (y != x)
}

#[derive(Clone, Copy)]
pub struct Round;

impl Numbering for Round {
    fn ring_form(self) -> RingForm {
        RingForm::Scattered
    }

    fn last_numbered(self) -> Option<u64> {
        Some(LAST_RING)
    }

    fn table_bytes(self) -> u64 {
        TABLES.with_borrow(|tables| tables.bytes as u64)
    }

    #[inline(always)]
    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        let square = x.unsigned_abs().pow(2) + y.unsigned_abs().pow(2);
        Some(if square == 0 { 0 } else { isqrt(square - 1) + 1 })
    }

    fn ring_start(self, ring: u64) -> u64 {
        let Some(radius) = ring.checked_sub(1) else { return 0 };
        let known = &STARTS[ring as usize];
        if known.load(Relaxed) == 0 {
            let quarter: u64 = (0..radius).map(|x| isqrt(radius * radius - x * x)).sum();
            known.store(1 + 4 * quarter, Relaxed);
        }
        known.load(Relaxed)
    }

    #[inline(always)]
    fn label(self, cell: Cell) -> Option<u64> {
        let Cell { x, y } = cell;
        let long = cell.reach();
        let short = x.unsigned_abs().min(y.unsigned_abs());
        if long == 0 {
            return Some(0);
        }
        // The spiral's sides are the right, the top, the left and the bottom. Each has two reflections, or one.
        let side = 2 * u64::from((x + y < 0) | (x + y == 0) & (x > 0))
            + u64::from((x * x < y * y) | (x * y < 0) & (x * x == y * y));
        let is_past_middle = (x * y > 0) ^ (side % 2 == 1);
        let reflection = if has_eight_reflections(long, short) { 2 * side + u64::from(is_past_middle) } else { side };
        let ring = self.ring_at(cell).filter(|&ring| ring < RINGS as u64)? as usize;
        TABLES.with_borrow_mut(|tables| {
            let table = tables.get(ring);
            Some(table.start + u64::from(table.offsets[slot(long, short)]) + reflection)
        })
    }

    fn ring(self, label: u64) -> u64 {
        // The cells within a circle differ from its area by less than a ring.
        let guess = (label as f64 / std::f64::consts::PI).sqrt() as u64;
        (guess..).find(|&ring| label < self.ring_start(ring + 1)).expect("every label has a ring")
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        if ring == 0 {
            return Leg::of_cell(0, Cell::default());
        }
        let (long, short, reflection) = TABLES.with_borrow_mut(|tables| {
            let table = tables.get(ring as usize);
            let offset = label - table.start;
            let [x, y] = table.cells[offset as usize / 4].map(u64::from);
            (x, y, offset - u64::from(table.offsets[slot(x, y)]))
        });
        let (side, is_past_middle) = match has_eight_reflections(long, short) {
            true => (reflection / 2, reflection % 2 == 1),
            false => (reflection, true),
        };
        let on_right = Cell::new(long as i64, if is_past_middle { short as i64 } else { -(short as i64) });
        let turned = Cell::new(-on_right.y, on_right.x);
        Leg::of_cell(label, [on_right, turned, -on_right, -turned][side as usize])
    }
}
