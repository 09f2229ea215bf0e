//! Closes the cells that new pieces stand on or attack.

use super::Army;
use crate::bits::{self, Window};
use crate::board::{Leg, Numbering, with_numbering};
use crate::{Board, Cell};
use std::ops::Range;

/// Where one leap takes a run of pieces.
#[derive(Clone, Debug)]
struct Image {
    /// The lowest label hit.
    start: u64,
    /// The run's bits, in the pieces' own words or, if the leap turns it around, in their mirror image.
    source: Range<usize>,
    mirrored: bool,
}

impl Image {
    fn end(&self) -> u64 {
        self.start + self.source.len() as u64
    }
}

#[derive(Debug)]
pub struct Spreader {
    board: Board,
    images: Vec<Image>,
    mirror: Vec<u64>,
    merged: Vec<u64>,
}

impl Spreader {
    pub fn new(board: Board) -> Spreader {
        Spreader { board, images: Vec::new(), mirror: Vec::new(), merged: Vec::new() }
    }

    pub fn spread_one(&self, armies: &mut [Army], attacker: usize, label: u64, cell: Cell) {
        close_one(armies, u32::MAX >> (32 - armies.len()), label);
        for leap in 0..armies[attacker].leaps.len() {
            if let Some(target) = self.board.label(cell + armies[attacker].leaps[leap]) {
                close_one(armies, armies[attacker].victims, target);
            }
        }
    }

    /// Spreads all of `attacker`'s pieces on `leg`.
    #[inline(always)]
    pub fn spread(&mut self, armies: &mut [Army], attacker: usize, pieces: &Window, leg: Leg) {
        if leg.len == 0 {
            return;
        }
        let everyone = u32::MAX >> (32 - armies.len());
        close(armies, everyone & !(1 << attacker), leg.start, &pieces.words, pieces.indices(leg.labels()));

        let victims = armies[attacker].victims;
        with_numbering!(self.board, board => self.find_images(board, armies, attacker, pieces, leg));
        if self.images.iter().any(|image| image.mirrored) {
            let words = &pieces.words[pieces.index(leg.start) / 64..pieces.index(leg.end()).div_ceil(64)];
            self.mirror.clear();
            self.mirror.extend(words.iter().rev().map(|word| word.reverse_bits()).chain([0]));
        }
        let source = |image: &Image| if image.mirrored { &self.mirror[..] } else { &pieces.words[..] };
        if victims.count_ones() <= 1 {
            for image in &self.images {
                close(armies, victims, image.start, source(image), image.source.clone());
            }
            return;
        }
        // Shift once for all victims: merge the images that overlap, lined up with the victims' words.
        self.images.sort_unstable_by_key(|image| image.start);
        for group in self.images.chunk_by(|a, b| b.start < a.end()) {
            let (start, end) = (group[0].start, group.iter().map(Image::end).max().unwrap_or(0));
            let base = start / 64 * 64;
            bits::reset(&mut self.merged, (end - base) as usize);
            for image in group {
                bits::or_run(&mut self.merged, (image.start - base) as usize, source(image), image.source.clone());
            }
            close(armies, victims, start, &self.merged, (start - base) as usize..(end - base) as usize);
        }
    }

    /// Lists the runs that the pieces attack. Cells around a corner form no run, and are closed at once.
    fn find_images(&mut self, board: impl Numbering, armies: &mut [Army], attacker: usize, pieces: &Window, leg: Leg) {
        self.images.clear();
        let victims = armies[attacker].victims;
        let Some(rearmost) = bits::ones_of(victims.into()).map(|victim| armies[victim].cursor).min() else { return };
        let run = pieces.indices(leg.labels());
        let words = &pieces.words[..run.end.div_ceil(64)];
        let first = bits::next::<true>(words, run.start);
        for leap in 0..armies[attacker].leaps.len() {
            let (leap, mut at) = (armies[attacker].leaps[leap], first);
            while at < run.end {
                let mut len = 1;
                let cell = leg.cell(pieces.label(at)) + leap;
                if let (Some(shell), Some(label)) = (board.shell_of(cell), board.label(cell)) {
                    let (target, left) = (board.leg(shell, label), (run.end - at) as u64);
                    let mirrored = target.step == -leg.step;
                    if mirrored || target.step == leg.step {
                        len = left.min(if mirrored { label + 1 - target.start } else { target.end() - label }) as usize;
                    }
                    let (start, from) =
                        if mirrored { (label + 1 - len as u64, 64 * words.len() - at - len) } else { (label, at) };
                    if len == 1 {
                        close_one(armies, victims, label);
                    } else if start + len as u64 > rearmost {
                        self.images.push(Image { start, source: from..from + len, mirrored });
                    }
                }
                at = bits::next::<true>(words, at + len);
            }
        }
    }
}

#[inline(always)]
fn close_one(armies: &mut [Army], victims: u32, label: u64) {
    for victim in bits::ones_of(victims.into()) {
        if label >= armies[victim].cursor {
            armies[victim].closed.set(label);
        }
    }
}

/// Closes the labels from `start` whose bits in the run are set.
#[inline(always)]
fn close(armies: &mut [Army], victims: u32, start: u64, words: &[u64], run: Range<usize>) {
    let end = start + run.len() as u64;
    for victim in bits::ones_of(victims.into()) {
        let Army { cursor, closed, .. } = &mut armies[victim];
        if *cursor < end {
            let passed = cursor.saturating_sub(start);
            closed.cover(end);
            let at = closed.index(start + passed);
            bits::or_run(&mut closed.words, at, words, run.start + passed as usize..run.end);
        }
    }
}
