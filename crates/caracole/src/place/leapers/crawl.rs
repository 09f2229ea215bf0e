//! Single moves in order of time, for any number of armies and any leaps. The armies' words lie side by side, so that
//! a move closes its cells to all of them with a few vector instructions.

use super::army::ROUND;
use super::cluster::Cluster;
use crate::bits::{self, members as each};
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;

/// Words before the first cell and after the last, which leaps may land on.
const MARGIN: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Crawler {
    /// For each word, each army's open cells.
    open: Vec<u64>,
    /// Likewise, its pieces.
    pieces: Vec<u64>,
    /// For each mover and each 64 shifts from `-range` on, those that it closes to each army.
    patterns: Vec<u64>,
}

impl Crawler {
    /// Makes some cells final.
    #[inline(always)]
    pub fn play(&mut self, cpu: Cpu, cluster: &mut Cluster, armies: u32, range: usize, cells: Range<usize>) {
        macro_rules! in_lanes {
            ($lanes:literal) => {
                cpu.run(
                    #[inline(always)]
                    || self.play_lanes::<$lanes>(cluster, armies, range, cells),
                )
            };
        }
        match armies.count_ones() {
            ..=4 => in_lanes!(4),
            5..=8 => in_lanes!(8),
            9..=16 => in_lanes!(16),
            _ => in_lanes!(32),
        }
    }

    #[inline(always)]
    fn play_lanes<const LANES: usize>(
        &mut self,
        cluster: &mut Cluster,
        armies: u32,
        range: usize,
        cells: Range<usize>,
    ) {
        let seen = cells.start..cells.end + (armies.count_ones() as usize - 1) * range;
        let words = seen.start / 64..seen.end.div_ceil(64);
        let layers = (2 * range + 1).div_ceil(64);
        let open = zeros::<LANES>(&mut self.open, words.len() + 2 * MARGIN);
        let pieces = zeros::<LANES>(&mut self.pieces, words.len() + 2 * MARGIN);
        let patterns = zeros::<LANES>(&mut self.patterns, LANES * layers);
        let mut close = |from: usize, to: usize, shift: i32| {
            let bit = range.wrapping_add_signed(shift as isize);
            patterns[bits::rank(armies, from) * layers + bit / 64][bits::rank(armies, to)] |= 1 << (bit % 64);
        };
        cluster.links_between(armies, armies).for_each(|link| close(link.from, link.to, link.shift));
        let mut first_rounds = [u64::MAX; LANES];
        for (lane, army) in each(armies).enumerate() {
            let member = &cluster.members[army];
            each(member.rivals & armies).for_each(|rival| close(army, rival, 0));
            first_rounds[lane] = member.clock / ROUND;
            for (open, word) in open[MARGIN..].iter_mut().zip(words.clone()) {
                open[lane] = member.row[word] & bits::mask_within(word, seen.clone());
            }
        }

        play_rounds(open, pieces, patterns, first_rounds, range);

        for (lane, army) in each(armies).enumerate() {
            for (pieces, word) in pieces[MARGIN..].iter().zip(words.start..cells.end.div_ceil(64)) {
                cluster.members[army].row[word] &= pieces[lane] | !bits::mask_within(word, cells.clone());
            }
        }
    }
}

#[inline(always)]
fn zeros<const LANES: usize>(buffer: &mut Vec<u64>, len: usize) -> &mut [[u64; LANES]] {
    buffer.clear();
    buffer.resize(LANES * len, 0);
    buffer.as_chunks_mut().0
}

/// Each army joins in its first round, and plays until it has no open cell.
#[inline(always)]
fn play_rounds<const LANES: usize>(
    open: &mut [[u64; LANES]],
    pieces: &mut [[u64; LANES]],
    patterns: &[[u64; LANES]],
    mut first_rounds: [u64; LANES],
    range: usize,
) {
    let (layers, end) = (patterns.len() / LANES, open.len() - MARGIN);
    let (mut playing, mut words) = (0u32, [MARGIN; LANES]);
    let earliest = |rounds: &[u64; LANES]| rounds.iter().copied().fold(u64::MAX, u64::min);
    let mut next_join = earliest(&first_rounds);
    while next_join < u64::MAX {
        let mut round = next_join;
        for (lane, first) in first_rounds.iter_mut().enumerate().filter(|(_, first)| **first == next_join) {
            (playing, *first) = (playing | 1 << lane, u64::MAX);
        }
        next_join = earliest(&first_rounds);
        while round < next_join && playing != 0 {
            for lane in each(playing).map(|lane| lane % LANES) {
                let mut word = words[lane];
                while word < end && open[word][lane] == 0 {
                    word += 1;
                }
                if word == end {
                    playing &= !(1 << lane);
                    continue;
                }
                let bit = open[word][lane].trailing_zeros() as usize;
                words[lane] = word;
                pieces[word][lane] |= 1 << bit;
                let lowest = 64 * word + bit - range;
                for (layer, pattern) in patterns[lane * layers..][..layers].iter().enumerate() {
                    let (word, shift) = (lowest / 64 + layer, lowest % 64);
                    let [low, high] = open[word..].first_chunk_mut().expect("there is a margin");
                    *low = from_fn(|lane| low[lane] & !(pattern[lane] << shift));
                    *high = from_fn(|lane| high[lane] & !(pattern[lane] >> 1 >> (63 - shift)));
                }
            }
            round += 1;
        }
    }
}
