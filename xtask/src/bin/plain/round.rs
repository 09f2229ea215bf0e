//! The round board, whose cells go by distance, and then by their labels on the square spiral.

use super::board::{Board, Point};
use super::cursor::Cursor;
use std::cell::RefCell;

/// The cells with 0 ≤ y ≤ x, in order. The others are their mirror images, so only these need sorting.
#[derive(Default)]
pub struct Octant {
    cells: Vec<(u32, u32)>,
    /// For each y, the least x that is not yet listed.
    next_x: Vec<u64>,
}

impl Octant {
    fn cell(&mut self, index: usize) -> Point {
        while index >= self.cells.len() {
            self.add_ring();
        }
        let (x, y) = self.cells[index];
        (x.into(), y.into())
    }

    fn add_ring(&mut self) {
        let k = self.next_x.len() as u64;
        self.next_x.push(k);
        // A key is three numbers of 21 bits: the squared distance less that of the ring before, then x, then y.
        // Of two cells at one distance, that with the lesser x is earlier on the square spiral.
        const BITS: u32 = 21;
        const LOW: u64 = (1 << BITS) - 1;
        let inner = k.saturating_sub(1).pow(2);
        let mut keys = Vec::with_capacity(self.next_x.len());
        for (y, x) in (0u64..).zip(&mut self.next_x) {
            while x.pow(2) + y.pow(2) <= k.pow(2) {
                let excess = x.pow(2) + y.pow(2) - inner;
                keys.push(excess << (2 * BITS) | *x << BITS | y);
                *x += 1;
            }
        }
        keys.sort_unstable();
        self.cells.extend(keys.iter().map(|key| ((key >> BITS & LOW) as u32, (key & LOW) as u32)));
    }
}

#[derive(Clone, Copy)]
pub struct RoundCursor<'a> {
    /// All the cursors share it.
    octant: &'a RefCell<Octant>,
    /// A place in the octant.
    index: usize,
    squared_distance: i64,
    /// From `image` on, these are the mirror images of that cell that it has not passed.
    images: [Point; 8],
    image: usize,
    label: u64,
}

impl RoundCursor<'_> {
    pub fn new(octant: &RefCell<Octant>) -> RoundCursor<'_> {
        RoundCursor { octant, index: 0, squared_distance: 0, images: [(0, 0); 8], image: 7, label: 0 }
    }

    #[inline(always)]
    fn next_images(&mut self) {
        self.index += 1;
        let (x, y) = self.octant.borrow_mut().cell(self.index);
        self.squared_distance = x * x + y * y;
        if y == 0 || y == x {
            self.images[4..].copy_from_slice(&[(x, y), (-y, x), (-x, -y), (y, -x)]);
            self.image = 4;
        } else {
            self.images = [(x, -y), (x, y), (y, x), (-y, x), (-x, y), (-x, -y), (-y, -x), (y, -x)];
            self.image = 0;
        }
    }
}

impl Cursor for RoundCursor<'_> {
    fn cell(&self) -> Point {
        self.images[self.image]
    }

    fn label(&self) -> u64 {
        self.label
    }

    #[inline(always)]
    fn seek(&mut self, _: Board, last_ring: i64, mut is_open: impl FnMut(Point) -> bool) -> bool {
        while self.squared_distance <= last_ring * last_ring {
            for image in self.image..8 {
                if is_open(self.images[image]) {
                    self.label += (image - self.image) as u64;
                    self.image = image;
                    return true;
                }
            }
            self.label += (8 - self.image) as u64;
            self.next_images();
        }
        false
    }
}
