//! Where leaps land on the `round` board, whose labels are dear to work out.
//!
//! A cell's eight reflections are a *group* of consecutive labels. A leap from the n-th of one group lands on the n-th of
//! another, unless it comes to an axis or a diagonal. So the groups that are in reach are looked up once for all eight.

use super::batcher::Row;
use crate::bits;
use crate::board::round::{Round, folded, reflected};
use crate::board::{Cell, CircleTables, Numbering};

/// A leap, as it looks from a group's cell with 0 < y < x.
#[derive(Clone, Copy, Debug)]
struct FoldedLeap {
    /// What it adds to a place in [`Reflections::firsts`].
    step: i64,
    /// A bit for each reflection that makes it.
    makers: u8,
}

/// For one kind of piece.
#[derive(Clone, Debug)]
pub struct Reflections {
    leaps: Vec<Cell>,
    folded_leaps: Vec<FoldedLeap>,
    /// No leap crosses more rings, rows or diagonals.
    depth: i64,
    /// The ring of the army's stretch.
    ring: u64,
    ring_start: u64,
    /// The cell with 0 ≤ y ≤ x whose group has each four labels of that ring.
    folded_cells: Vec<[u32; 2]>,
    /// For each cell within a leap of that, at `y * width + x`: the low bits of its group's first label. Cells that share a
    /// place are never both so near. That of (0,0) is 0 from the start.
    firsts: Vec<u32>,
    width: i64,
    /// The first ring that is yet to be entered there.
    next_ring: u64,
}

impl Reflections {
    pub fn new(leaps: &[Cell]) -> Reflections {
        let depth = leaps.iter().map(|leap| leap.x.abs() + leap.y.abs()).fold(0, i64::max);
        let width = 3 * depth + 4;
        let mut images: Vec<Cell> = leaps.iter().flat_map(|&leap| (0..8).map(move |it| reflected(leap, it))).collect();
        images.sort_unstable();
        images.dedup();
        let folded_leap = |&image: &Cell| FoldedLeap {
            step: image.y * width + image.x,
            makers: (0..8).map(|it| u8::from(leaps.contains(&reflected(image, it))) << it).sum(),
        };
        Reflections {
            leaps: leaps.into(),
            folded_leaps: images.iter().map(folded_leap).collect(),
            depth,
            ring: 0,
            ring_start: 0,
            folded_cells: Vec::new(),
            firsts: Vec::new(),
            width,
            next_ring: 1,
        }
    }

    pub fn bytes(&self) -> usize {
        4 * self.firsts.capacity() + 8 * self.folded_cells.capacity()
    }

    /// Readies it for a stretch, which lies in one ring.
    pub fn aim(&mut self, ring: u64) {
        if ring == self.ring {
            return;
        }
        let depth = self.depth as u64;
        let end = ring + depth + 1;
        self.firsts.resize((end * (self.width as u64 + 1)) as usize, 0);
        CircleTables::with(|tables| {
            for ring in self.next_ring.max(ring.saturating_sub(depth))..end {
                for (cell, first) in tables.groups(ring) {
                    self.firsts[(cell.y * self.width + cell.x) as usize] = first as u32;
                }
            }
            self.folded_cells.clear();
            self.folded_cells.extend(tables.groups(ring).map(|(cell, _)| [cell.x as u32, cell.y as u32]));
        });
        self.next_ring = end;
        self.ring = ring;
        self.ring_start = Round.ring_start(ring);
    }

    /// Lists what some pieces of one group attack from `wanted_from` on. Bit 0 of `pieces` is for `label`, and has a piece.
    /// It returns the label after the last that it has dealt with.
    #[inline(always)]
    pub fn list(&self, label: u64, pieces: u64, wanted_from: u64, hits: &mut Hits) -> u64 {
        let [x, y] = self.folded_cells[(label - self.ring_start) as usize / 4].map(i64::from);
        let room = hits.room_for(self.folded_leaps.len());
        let mut count = 0;
        let place = y * self.width + x;
        let own_first = self.firsts[place as usize];
        let passed = (label as u32).wrapping_sub(own_first);
        let first = label - u64::from(passed);
        let first_at = |place: i64| {
            let distance = self.firsts[place as usize].wrapping_sub(own_first) as i32;
            first.wrapping_add_signed(distance.into())
        };
        if y <= self.depth || x - y <= self.depth {
            let from = Round.leg(self.ring, label).first;
            for (cell, passed) in self.leaps.iter().map(|&leap| folded(from + leap)) {
                let target = first_at(cell.y * self.width + cell.x) + passed;
                room[count] = (target, 1);
                count += usize::from(target >= wanted_from);
            }
            hits.len += count;
            return label + 1;
        }
        let pieces = (pieces << passed) as u8;
        for leap in &self.folded_leaps {
            let target = first_at(place + leap.step);
            // Whether it is wanted is hard to predict, so each is written, and only those are counted.
            room[count] = (target, pieces & leap.makers);
            count += usize::from((target + 8 > wanted_from) & (pieces & leap.makers != 0));
        }
        hits.len += count;
        first + 8
    }

    /// The same for a row of pieces, given its first label.
    #[inline(always)]
    pub fn list_row(&self, row: &Row, first_label: u64, wanted_from: u64, hits: &mut Hits) {
        let mut at = 0;
        while at < row.len {
            let ahead = bits::word_at(&row.words, at);
            let skipped = ahead.trailing_zeros();
            if skipped > 64 - 8 {
                at += 64 - 8;
                continue;
            }
            let label = first_label + at as u64 + u64::from(skipped);
            at = (self.list(label, ahead >> skipped, wanted_from, hits) - first_label) as usize;
        }
    }
}

/// Cells that are attacked: each is a label, and a bit for each of the eight cells from there.
#[derive(Clone, Debug, Default)]
pub struct Hits {
    /// Only the first `len` count.
    items: Vec<(u64, u8)>,
    len: usize,
}

impl Hits {
    #[inline(always)]
    fn room_for(&mut self, more: usize) -> &mut [(u64, u8)] {
        if self.items.len() < self.len + more {
            self.items.resize(2 * (self.len + more), (0, 0));
        }
        &mut self.items[self.len..]
    }

    #[inline(always)]
    pub fn take(&mut self) -> &[(u64, u8)] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}
