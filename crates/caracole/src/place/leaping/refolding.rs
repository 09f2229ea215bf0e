//! Folds rings into a rim. No cell changes.
//!
//! Each field is given a fixed length in view, so rings that differ only in the lengths of their fields have the same
//! rim. That is also where fields are born, join and vanish.

use super::rim::{Fold, Margins, OUTSIDE, Rim, Side};
use crate::spelling::{Repeat, part_of, tidied};
use num_integer::Integer;
use std::ops::Range;

/// A rim with more columns in view is mostly noise.
pub const MOST_COLUMNS: usize = 1 << 16;
const LONGEST_BLOCK: usize = 1 << 11;

/// The blocks that a fold hides, and how that depends on the folds that it was made from.
#[derive(Clone, Debug, Default)]
pub struct Hidden {
    pub blocks: i64,
    /// Each earlier fold, and the blocks that are gained with each of its own.
    pub sources: Vec<(usize, i64)>,
}

impl Hidden {
    /// The same cells, in blocks that are so many times shorter.
    fn split(&mut self, times: usize) {
        self.blocks *= times as i64;
        self.sources.iter_mut().for_each(|(_, gain)| *gain *= times as i64);
    }
}

pub struct Refolded {
    pub rim: Rim,
    pub hidden: Vec<Hidden>,
    /// The earlier folds that are now in view, so that the rim is right only for the length that they had.
    pub unfolded: Vec<usize>,
}

/// Columns that repeat, with some more that are hidden among them.
struct Field {
    columns: Range<usize>,
    block: usize,
    hidden: Hidden,
}

struct Columns<'a> {
    letters: &'a [u8],
    margins: Margins,
}

impl Columns<'_> {
    fn len(&self) -> usize {
        self.letters.len() / self.margins.depth()
    }

    fn letters(&self, columns: Range<usize>) -> &[u8] {
        let depth = self.margins.depth();
        &self.letters[columns.start * depth..columns.end * depth]
    }

    /// As many of `bounds` as repeat the block that starts at a column.
    fn repeats_of(&self, start: usize, block: usize, bounds: Range<usize>) -> Range<usize> {
        let differs =
            |&column: &usize| self.letters(column..column + 1) != self.letters(column + block..column + block + 1);
        let first = (bounds.start..start).rfind(differs).map_or(bounds.start, |column| column + 1);
        let end = (start..bounds.end - block).find(differs).map_or(bounds.end, |column| column + block);
        first..end
    }

    /// The fields round some folds. `hidden` has the blocks of each, and the first is fold number `first_fold`.
    fn folded_fields(&self, folds: &[Fold], hidden: &[i64], first_fold: usize) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        let mut last_fold_end = 0;
        for (index, &Fold { at, block }) in folds.iter().enumerate() {
            let mut columns = self.repeats_of(at, block, 0..self.len());
            debug_assert!(columns.start + block <= at && last_fold_end + block <= at);
            let mut hidden = Hidden { blocks: hidden[index], sources: vec![(first_fold + index, 1)] };
            match fields.last_mut() {
                // Two periods that hold for their two lengths have a common divisor that does, by Fine and Wilf.
                Some(last)
                    if last.columns.end.min(columns.end)
                        >= last.columns.start.max(columns.start) + last.block + block =>
                {
                    let common = last.block.gcd(&block);
                    last.hidden.split(last.block / common);
                    hidden.split(block / common);
                    last.hidden.blocks += hidden.blocks;
                    last.hidden.sources.extend(hidden.sources);
                    last.block = common;
                    last.columns.end = columns.end;
                }
                last => {
                    if let Some(last) = last {
                        last.columns.end = last.columns.end.min(at - block);
                        columns.start = columns.start.max(last.columns.end);
                    }
                    fields.push(Field { columns, block, hidden });
                }
            }
            last_fold_end = at + block;
        }
        fields
    }

    /// Adds the fields that have grown long enough to fold, among columns that are in no other.
    fn add_new_fields(&self, mut gap: Range<usize>, fields: &mut Vec<Field>) {
        if gap.len() < 2 * self.margins.visible(1) {
            return;
        }
        let hash = |column: &[u8]| column.iter().fold(0u8, |hash, &letter| hash.wrapping_mul(37).wrapping_add(letter));
        let hashes: Vec<u8> = self.letters(gap.clone()).chunks_exact(self.margins.depth()).map(hash).collect();
        let guesses = tidied(&[Repeat::new(gap.start as i64..gap.end as i64, hashes)]);
        for guess in guesses.iter().filter(|guess| guess.repeats()) {
            let block = guess.word.len();
            let middle = (guess.cells.start + guess.cells.end) as usize / 2;
            if middle < gap.start || middle + block > gap.end {
                continue;
            }
            let columns = self.repeats_of(middle, block, gap.clone());
            if columns.len() >= 2 * self.margins.visible(block) {
                gap.start = columns.end;
                fields.push(Field { columns, block, hidden: Hidden::default() });
            }
        }
    }

    /// Adds a side to a rim in the making, with each of these fields at its usual length.
    fn fold(&self, fields: Vec<Field>, side: usize, refolded: &mut Refolded) {
        let depth = self.margins.depth();
        let Side { letters, folds } = &mut refolded.rim.sides[side];
        let mut done = 0;
        for Field { columns, block, mut hidden } in fields {
            letters.extend_from_slice(self.letters(done..columns.start));
            let visible = self.margins.visible(block);
            let mut len = columns.len() as i64 + hidden.blocks * block as i64;
            if len >= 2 * visible as i64 {
                hidden.blocks = (len - 2 * visible as i64) / block as i64;
                len -= hidden.blocks * block as i64;
                folds.push(Fold { at: letters.len() / depth + visible, block });
                refolded.hidden.push(hidden);
            } else {
                refolded.unfolded.extend(hidden.sources.iter().map(|&(fold, _)| fold));
            }
            let first_block = self.letters(columns.start..columns.start + block);
            letters.extend(first_block.iter().cycle().take(len as usize * depth));
            done = columns.end;
        }
        letters.extend_from_slice(self.letters(done..self.len()));
        letters.shrink_to_fit();
    }
}

/// Folds a rim afresh, given the blocks that each of its folds hides. Each has a block in view on both sides.
pub fn refold(rim: &Rim, hidden: &[i64]) -> Refolded {
    let margins = rim.margins;
    let mut refolded =
        Refolded { rim: Rim { margins, sides: Default::default() }, hidden: Vec::new(), unfolded: Vec::new() };
    let mut first_fold = 0;
    for (side, Side { letters, folds }) in rim.sides.iter().enumerate() {
        let columns = Columns { letters, margins };
        let mut fields = Vec::new();
        let mut done = 0;
        for field in columns.folded_fields(folds, &hidden[first_fold..], first_fold) {
            columns.add_new_fields(done..field.columns.start, &mut fields);
            done = field.columns.end;
            fields.push(field);
        }
        columns.add_new_fields(done..columns.len(), &mut fields);
        columns.fold(fields, side, &mut refolded);
        first_fold += folds.len();
    }
    refolded
}

/// The rim of some legs in a row, and the blocks that its folds hide. They are as many whole rings as it keeps. `None` if
/// too little of them repeats.
pub fn fold_legs(legs: &[Vec<Repeat>], margins: Margins) -> Option<(Rim, Vec<i64>)> {
    debug_assert_eq!(legs.len(), 4 * margins.depth());
    let mut rim = Rim { margins, sides: Default::default() };
    let mut hidden = Vec::new();
    for side in 0..4 {
        let newest_first: Vec<Vec<Repeat>> = legs[side..].iter().step_by(4).rev().map(|leg| tidied(leg)).collect();
        rim.sides[side] = fold_side(&newest_first, margins, &mut hidden)?;
    }
    let Refolded { rim, hidden, .. } = refold(&rim, &hidden);
    // A side with no fold is wider on every ring, so it cannot come round again.
    let can_cycle = rim.sides.iter().all(|side| !side.folds.is_empty()) && rim.columns() <= MOST_COLUMNS;
    can_cycle.then(|| (rim, hidden.iter().map(|it| it.blocks).collect()))
}

/// Hides the middle of each stretch of columns in which all of some legs repeat.
fn fold_side(legs: &[Vec<Repeat>], margins: Margins, hidden: &mut Vec<i64>) -> Option<Side> {
    let width = legs[0].last()?.cells.end;
    let mut stretches = vec![(0..width, 1)];
    for (age, leg) in (0..).zip(legs) {
        let mut common = Vec::new();
        for (columns, block) in stretches {
            for repeat in leg.iter().filter(|repeat| repeat.repeats()) {
                let shared = columns.start.max(repeat.cells.start + age)..columns.end.min(repeat.cells.end + age);
                let block: usize = repeat.word.len().lcm(&block);
                if block <= LONGEST_BLOCK && shared.end - shared.start >= 2 * margins.visible(block) as i64 {
                    common.push((shared, block));
                }
            }
        }
        stretches = common;
    }
    let mut side = Side::default();
    let mut done = 0;
    for (columns, block) in stretches {
        let at = columns.start + margins.visible(block) as i64;
        let blocks = (columns.end - at - margins.visible(block) as i64) / block as i64;
        add_columns(&mut side, legs, done..at)?;
        side.folds.push(Fold { at: side.letters.len() / legs.len(), block });
        hidden.push(blocks);
        done = at + blocks * block as i64;
    }
    add_columns(&mut side, legs, done..width)?;
    Some(side)
}

/// `None` if that makes the side too wide.
fn add_columns(side: &mut Side, legs: &[Vec<Repeat>], columns: Range<i64>) -> Option<()> {
    let depth = legs.len();
    let first = side.letters.len() / depth;
    let end = usize::try_from(first as i64 + columns.end - columns.start).ok().filter(|&end| end <= MOST_COLUMNS)?;
    side.letters.resize(end * depth, OUTSIDE);
    for (age, leg) in legs.iter().enumerate() {
        for repeat in part_of(leg, (columns.start - age as i64).max(0)..columns.end - age as i64) {
            let start = first + repeat.cells.start as usize + (age as i64 - columns.start).max(0) as usize;
            let letters = repeat.letters_from(repeat.cells.start).take(repeat.len() as usize);
            for (column, letter) in (start..).zip(letters) {
                side.letters[column * depth + age] = letter;
            }
        }
    }
    Some(())
}
