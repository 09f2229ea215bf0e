//! A node's rings and an edge's, on a small spiral, with each army's rank at each cell.
//!
//! ```text
//!                 |<------------------- these columns repeat ------------------->|
//!     ... in view |  reach  |  first block  |  reach  ||  reach  |  last block  |  reach  | in view ...
//!                                              hidden blocks
//! ```

use crate::certificate::{Certificate, Edge, Node};
use crate::form::{Form, Region};
use crate::int::int;
use crate::refusal::{Checked, Refusal, require};
use caracole_check::spiral;

/// 0 for an empty cell, and n for the n-th army.
pub fn letter(byte: u8) -> usize {
    char::from(byte).to_digit(36).map_or(0, |digit| digit as usize)
}

/// The board that all windows share. Its cells are numbered along the spiral, from the oldest ring of a node.
pub struct SmallBoard {
    reach: usize,
    /// For each cell from ring m on, the cell at each of `offsets`.
    neighbours: Vec<Vec<usize>>,
    /// For each army, the number of each offset from which it can be kept out, with the army that does so from there.
    rivals: Vec<Vec<(usize, usize)>>,
}

impl SmallBoard {
    pub fn new(certificate: &Certificate, new_rings: usize) -> SmallBoard {
        let armies = certificate.offsets.len();
        let mut offsets = vec![(0, 0)];
        // Any piece on the cell itself keeps every army out.
        let mut rivals = vec![(0..armies).map(|rival| (0, rival)).collect::<Vec<_>>(); armies];
        for (rival, leaps) in certificate.offsets.iter().enumerate() {
            for leap in leaps {
                if !offsets.contains(leap) {
                    offsets.push(*leap);
                }
                let number = offsets.iter().take_while(|offset| *offset != leap).count();
                for army in (0..armies).filter(|&army| certificate.keeps_out[rival][army] == 1) {
                    rivals[army].push((number, rival));
                }
            }
        }
        let reach = certificate.reach();
        let small_ring = i64::from(certificate.small_ring);
        let first_label = spiral::ring_start(small_ring - reach as i64);
        let mut neighbours = Vec::new();
        let mut cell = spiral::cell(0, small_ring, 0);
        for _ in spiral::ring_start(small_ring)..spiral::ring_start(small_ring + new_rings as i64) {
            let attacker = |&(dx, dy): &(i32, i32)| spiral::label(cell.0 - i64::from(dx), cell.1 - i64::from(dy));
            neighbours.push(offsets.iter().map(|offset| (attacker(offset) - first_label) as usize).collect());
            cell = spiral::next(cell);
        }
        SmallBoard { reach, neighbours, rivals }
    }

    /// About that of checking one cell.
    pub fn work(&self) -> usize {
        self.rivals.iter().map(Vec::len).sum()
    }
}

pub struct Window<'a> {
    board: &'a SmallBoard,
    region: &'a Region,
    letters: Vec<usize>,
    /// The first cell of each ring, and last the number of cells.
    ring_starts: Vec<usize>,
    /// Each fold on each ring: the cell after it, and the cells in its block.
    folds: Vec<(usize, usize)>,
    /// For each army, and each cell or the end: its pieces in view before there...
    in_view: Vec<Vec<i64>>,
    /// ...and for each number of folds that have been passed, the rest of its rank.
    hidden: Vec<Vec<Form>>,
    folds_passed: Vec<usize>,
}

impl<'a> Window<'a> {
    pub fn new(
        certificate: &Certificate,
        board: &'a SmallBoard,
        region: &'a Region,
        node: &Node,
        edge: &Edge,
    ) -> Checked<Window<'a>> {
        let mut letters = Vec::new();
        let mut ring_starts = vec![0];
        let mut folds = Vec::new();
        let mut hidden: Vec<Vec<Form>> = node.ranks.iter().map(|rank| vec![Form(rank.map(int))]).collect();
        let legs: Vec<usize> = node.legs.iter().chain(&edge.legs).copied().collect();
        for (ring, legs) in legs.chunks(4).enumerate() {
            let mut leg_starts = Vec::new();
            for &leg in legs {
                leg_starts.push(letters.len());
                letters.extend(certificate.legs[leg].bytes().map(letter));
            }
            ring_starts.push(letters.len());
            for (field, &(at, constant)) in certificate.fields.iter().zip(&node.folds) {
                // A fold runs straight across the rings, each of which starts one cell earlier than the last.
                let fold = leg_starts[field.side] + at + ring;
                let margin = certificate.margin(field);
                let around = &letters[fold - margin..fold + margin];
                require(around.starts_with(&around[field.block..]), "a field does not repeat round its fold")?;
                folds.push((fold, field.block));
                for (army, ranks) in hidden.iter_mut().enumerate() {
                    let pieces = around[..field.block].iter().filter(|&&letter| letter == army + 1).count();
                    ranks.push(ranks[ranks.len() - 1] + Form::hidden(field, constant) * pieces as i64);
                }
            }
        }
        let count_pieces = |army: usize| {
            let mut counts = vec![0];
            for (cell, &letter) in letters.iter().enumerate() {
                counts.push(counts[cell] + i64::from(letter == army + 1));
            }
            counts
        };
        let in_view = (0..hidden.len()).map(count_pieces).collect();
        let folds_passed = (0..=letters.len()).map(|cell| folds.partition_point(|&(fold, _)| fold <= cell)).collect();
        Ok(Window { board, region, letters, ring_starts, folds, in_view, hidden, folds_passed })
    }

    pub fn cells(&self) -> usize {
        self.letters.len()
    }

    /// An army's rank on leaving the oldest ring.
    pub fn next_rank(&self, army: usize, denominator: i64) -> Form {
        let cell = self.ring_starts[1];
        self.hidden[army][self.folds_passed[cell]] + Form::constant(int(self.in_view[army][cell]) * denominator)
    }

    /// True only if one army comes to one cell before another army comes to another, all over the region.
    fn is_before(&self, (early, early_cell): (usize, usize), (late, late_cell): (usize, usize)) -> Checked<bool> {
        let hidden =
            self.hidden[late][self.folds_passed[late_cell]] - self.hidden[early][self.folds_passed[early_cell]];
        let in_view = self.in_view[late][late_cell] - self.in_view[early][early_cell];
        // Between equal ranks, the order of the armies decides.
        self.region.keeps(hidden, i64::from(late <= early) - in_view)
    }

    /// Ring m is full before any army leaves the window, and the local rule holds on every new ring.
    pub fn check(&self) -> Checked {
        let reach = self.board.reach;
        for slow in 0..self.hidden.len() {
            for fast in 0..self.hidden.len() {
                let is_in_time = self.is_before((slow, self.ring_starts[reach + 1]), (fast, self.cells()))?;
                require(is_in_time, "an army may leave the edge's rings before the first of them is full")?;
            }
        }
        self.pairs().into_iter().try_for_each(|[first, last]| self.check_rule(first, last))
    }

    /// The first and the last of each set of new cells that are checked together. Most sets are one cell.
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        let reach = self.board.reach;
        let mut pairs = Vec::new();
        let mut done = self.ring_starts[reach];
        for &(fold, block) in &self.folds[self.folds_passed[done]..] {
            let start = fold - reach - block;
            let end = fold + reach + block;
            pairs.extend((done..start).map(|cell| [cell; 2]));
            // Cells whole blocks apart see the same pieces, at times that are linear. So two speak for all between.
            pairs.extend((start..start + block).map(|first| [first, first + (end - 1 - first) / block * block]));
            done = end;
        }
        pairs.extend((done..self.cells()).map(|cell| [cell; 2]));
        pairs
    }

    /// The local rule holds at two cells that have the same pieces round them, and by the same pieces.
    pub fn check_rule(&self, first: usize, last: usize) -> Checked {
        let neighbour =
            |cell: usize, offset: usize| self.board.neighbours[cell - self.ring_starts[self.board.reach]][offset];
        let at_each =
            |test: &dyn Fn(usize) -> Checked<bool>| Ok::<_, Refusal>(test(first)? && (last == first || test(last)?));
        for (army, rivals) in self.board.rivals.iter().enumerate() {
            let is_there =
                |&&(offset, rival): &&(usize, usize)| self.letters.get(neighbour(first, offset)) == Some(&(rival + 1));
            let pieces = rivals.iter().filter(is_there);
            if self.letters[first] == army + 1 {
                for &(offset, rival) in pieces.filter(|&&(offset, _)| offset > 0) {
                    let comes_first = at_each(&|cell| self.is_before((army, cell), (rival, neighbour(cell, offset))))?;
                    require(comes_first, "an army takes a cell that it may be kept out of")?;
                }
            } else {
                let mut is_kept_out = false;
                for &(offset, rival) in pieces {
                    is_kept_out =
                        is_kept_out || at_each(&|cell| self.is_before((rival, neighbour(cell, offset)), (army, cell)))?;
                }
                require(is_kept_out, "an army passes a cell that may be open to it")?;
            }
        }
        Ok(())
    }
}
