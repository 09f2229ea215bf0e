//! Where leaps land on the `round` board, whose labels are dear to work out.
//!
//! A cell's eight reflections are a *group* of consecutive labels. A leap from the n-th of one group lands on the n-th of
//! another, unless it comes to an axis or a diagonal. So the groups that are in reach are looked up once for all eight.

use super::batcher::Row;
use super::cells::{Cells, page_of};
use super::mask::Mask;
use crate::bits;
use crate::board::round::{Round, reflected};
use crate::board::{Cell, CircleTables, Numbering};
use std::hint::select_unpredictable;
use std::ops::Range;

/// For one kind of piece.
#[derive(Clone, Debug)]
pub struct Reflections {
    own_leaps: Vec<Cell>,
    /// Every leap of every reflection, as it looks from the group's cell with 0 < y < x.
    leaps: Vec<Cell>,
    /// For each of those, a bit for each reflection that makes it.
    makers: Vec<u8>,
    /// No leap crosses more rings, rows or diagonals.
    depth: i64,
    /// The first label of each group that is within a leap of the army's ring, at `y * width + x`. Cells that share a
    /// place are never both so near.
    firsts: Vec<u64>,
    width: i64,
    /// The first ring that is yet to be entered there.
    next_ring: u64,
    /// That of the army's stretch.
    ring: u64,
    /// The labels that were last looked up...
    group: Range<u64>,
    /// ...and what each leap adds to their indices, if it is the same for all.
    offsets: Vec<usize>,
    is_regular: bool,
}

impl Reflections {
    pub fn new(own_leaps: &[Cell]) -> Reflections {
        let mut leaps: Vec<Cell> =
            own_leaps.iter().flat_map(|&leap| (0..8).map(move |it| reflected(leap, it))).collect();
        leaps.sort_unstable();
        leaps.dedup();
        let makers_of = |&leap: &Cell| (0..8).map(|it| u8::from(own_leaps.contains(&reflected(leap, it))) << it).sum();
        let depth = leaps.iter().map(|leap| leap.x.abs() + leap.y.abs()).fold(0, i64::max);
        Reflections {
            makers: leaps.iter().map(makers_of).collect(),
            offsets: vec![0; leaps.len()],
            leaps,
            depth,
            firsts: Vec::new(),
            width: 3 * depth + 4,
            next_ring: 1,
            ring: 0,
            own_leaps: own_leaps.into(),
            group: 0..0,
            is_regular: false,
        }
    }

    pub fn bytes(&self) -> usize {
        8 * self.firsts.capacity()
    }

    /// Readies it for a stretch, which lies in one ring. Pages may have moved since the last.
    pub fn aim(&mut self, ring: u64) {
        let depth = self.depth as u64;
        let end = ring + depth + 1;
        self.firsts.resize((end * (self.width as u64 + 1)) as usize, 0);
        CircleTables::with(|tables| {
            for ring in self.next_ring.max(ring.saturating_sub(depth))..end {
                for (cell, first) in tables.groups(ring) {
                    self.firsts[(cell.y * self.width + cell.x) as usize] = first;
                }
            }
        });
        self.next_ring = end;
        self.ring = ring;
        self.group = 0..0;
    }

    /// Lists what a row of pieces attacks, given its first label.
    #[inline(always)]
    pub fn list_hits<M: Mask>(&mut self, row: &mut Row, cells: &mut Cells<M>, first_label: u64) {
        let mut at = 0;
        while at < row.len {
            let ahead = bits::word_at(&row.words, at);
            if ahead & 1 == 0 {
                at += ahead.trailing_zeros() as usize;
                continue;
            }
            let label = first_label + at as u64;
            self.look_up(cells, label, row.index + at);
            let passed = (label - self.group.start) as usize;
            if self.is_regular {
                let pieces = (ahead << passed) as u8;
                let first_index = (row.index + at).wrapping_sub(passed);
                let hit = |(&offset, &makers): (&usize, &u8)| (first_index.wrapping_add(offset), pieces & makers);
                row.hits.extend(self.offsets.iter().zip(&self.makers).map(hit));
            } else {
                let from = Round.leg(self.ring, label).first;
                let targets = self.own_leaps.iter().filter_map(|&leap| Round.label(from + leap));
                let held_from = cells.held_from;
                row.hits.extend(targets.filter(|&target| target >= held_from).map(|target| (cells.index(target), 1)));
            }
            at = (self.group.end - first_label) as usize;
        }
    }

    /// Closes what the piece on a label attacks, given its index. It returns false, with nothing done, if it cannot.
    #[inline(always)]
    pub fn close<M: Mask>(&mut self, cells: &mut Cells<M>, label: u64, index: usize, victims: M) -> bool {
        if !self.group.contains(&label) {
            self.look_up(cells, label, index);
        }
        if self.is_regular {
            let closed = &mut cells.closed[..];
            let own_bit = 1 << (label - self.group.start);
            for (&offset, &makers) in self.offsets.iter().zip(&self.makers) {
                closed[index.wrapping_add(offset)] |= select_unpredictable(makers & own_bit != 0, victims, M::NONE);
            }
        }
        self.is_regular
    }

    /// Moves on to the group of a label that has an index.
    #[inline(always)]
    fn look_up<M: Mask>(&mut self, cells: &Cells<M>, label: u64, index: usize) {
        self.group = label..label + 1;
        self.is_regular = false;
        let (cell, first) = CircleTables::with(|tables| tables.group_of(self.ring, label));
        if cell.y <= self.depth || cell.x - cell.y <= self.depth {
            return;
        }
        let first_index = index.wrapping_sub((label - first) as usize);
        for (offset, &leap) in self.offsets.iter_mut().zip(&self.leaps) {
            let target = self.firsts[((cell.y + leap.y) * self.width + cell.x + leap.x) as usize];
            // Closing the piece's own cell changes nothing.
            let target = select_unpredictable(target + 8 <= cells.held_from, first, target);
            let Some(index) = cells.shortcut(target).filter(|_| target + 8 <= page_of(target).end) else { return };
            *offset = index.wrapping_sub(first_index);
        }
        self.group = first..first + 8;
        self.is_regular = true;
    }
}
