//! Single moves in order of time, for any number of armies and any leaps. The armies' words lie side by side, each in
//! a *lane*, so that a move closes its cells to all of them with a few vector instructions.

use super::army::ROUND;
use super::cluster::Cluster;
use crate::bits::{self, ArmySet};
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;

/// Words before the first cell and after the last, which leaps may land on.
const MARGIN: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct SingleMoves {
    /// For each word, each army's open cells.
    open: Vec<u64>,
    /// Likewise, its pieces.
    pieces: Vec<u64>,
    /// For each mover and each 64 shifts from `-reach` on, those that it closes to each army.
    patterns: Vec<u64>,
}

impl SingleMoves {
    /// Makes some cells final.
    #[inline(always)]
    pub fn play(&mut self, cpu: Cpu, cluster: &mut Cluster, armies: ArmySet, reach: usize, cells: Range<usize>) {
        macro_rules! in_lanes {
            ($lanes:literal) => {
                cpu.run(
                    #[inline(always)]
                    || self.play_lanes::<$lanes>(cluster, armies, reach, cells),
                )
            };
        }
        match armies.len() {
            ..=4 => in_lanes!(4),
            5..=8 => in_lanes!(8),
            9..=16 => in_lanes!(16),
            _ => in_lanes!(32),
        }
    }

    #[inline(always)]
    fn play_lanes<const ARMIES: usize>(
        &mut self,
        cluster: &mut Cluster,
        armies: ArmySet,
        reach: usize,
        cells: Range<usize>,
    ) {
        debug_assert!(armies.len() <= ARMIES && reach <= 64);
        let pattern_words = (2 * reach + 1).div_ceil(64);
        let patterns = zeros::<ARMIES>(&mut self.patterns, ARMIES * pattern_words);
        cluster.for_each_closing(
            armies,
            #[inline(always)]
            |link| {
                let bit = reach.wrapping_add_signed(link.shift as isize);
                patterns[armies.rank(link.from) * pattern_words + bit / 64][armies.rank(link.to)] |= 1 << (bit % 64);
            },
        );

        let seen = cells.start..cells.end + (armies.len() - 1) * reach;
        let words = seen.start / 64..seen.end.div_ceil(64);
        let open = zeros::<ARMIES>(&mut self.open, words.len() + 2 * MARGIN);
        let pieces = zeros::<ARMIES>(&mut self.pieces, words.len() + 2 * MARGIN);
        let mut first_rounds = [u64::MAX; ARMIES];
        for (lane, army) in armies.iter().enumerate() {
            let member = &cluster.members[army];
            first_rounds[lane] = member.clock / ROUND;
            for (open, word) in open[MARGIN..].iter_mut().zip(words.clone()) {
                open[lane] = member.row[word] & bits::mask_within(word, seen.clone());
            }
        }

        play_rounds(open, pieces, patterns, first_rounds, reach);

        for (lane, army) in armies.iter().enumerate() {
            for (pieces, word) in pieces[MARGIN..].iter().zip(words.start..cells.end.div_ceil(64)) {
                cluster.members[army].row[word] &= pieces[lane] | !bits::mask_within(word, cells.clone());
            }
        }
    }
}

#[inline(always)]
fn zeros<const ARMIES: usize>(buffer: &mut Vec<u64>, len: usize) -> &mut [[u64; ARMIES]] {
    buffer.clear();
    buffer.resize(ARMIES * len, 0);
    buffer.as_chunks_mut().0
}

/// Each army joins in its first round, and plays until it has no open cell. Here an army is known by its lane.
#[inline(always)]
fn play_rounds<const ARMIES: usize>(
    open: &mut [[u64; ARMIES]],
    pieces: &mut [[u64; ARMIES]],
    patterns: &[[u64; ARMIES]],
    mut first_rounds: [u64; ARMIES],
    reach: usize,
) {
    let pattern_words = patterns.len() / ARMIES;
    let end = open.len() - MARGIN;
    let mut playing = ArmySet::EMPTY;
    // The word of each army's last piece.
    let mut cursors = [MARGIN; ARMIES];
    let earliest = |rounds: &[u64; ARMIES]| rounds.iter().copied().fold(u64::MAX, u64::min);
    let mut next_join = earliest(&first_rounds);
    while next_join < u64::MAX {
        let mut round = next_join;
        for (lane, first_round) in first_rounds.iter_mut().enumerate() {
            if *first_round == round {
                playing.insert(lane);
                *first_round = u64::MAX;
            }
        }
        next_join = earliest(&first_rounds);
        while round < next_join && !playing.is_empty() {
            // The remainder changes nothing, but spares the tests of bounds.
            for lane in playing.iter().map(|lane| lane % ARMIES) {
                let mut word = cursors[lane];
                while word < end && open[word][lane] == 0 {
                    word += 1;
                }
                if word == end {
                    playing.remove(lane);
                    continue;
                }
                let bit = open[word][lane].trailing_zeros() as usize;
                cursors[lane] = word;
                pieces[word][lane] |= 1 << bit;

                let pattern_start = 64 * word + bit - reach;
                let shift = pattern_start % 64;
                for (index, pattern) in patterns[lane * pattern_words..][..pattern_words].iter().enumerate() {
                    let [low, high] = open[pattern_start / 64 + index..].first_chunk_mut().expect("there is a margin");
                    *low = from_fn(|lane| low[lane] & !(pattern[lane] << shift));
                    *high = from_fn(|lane| high[lane] & !(pattern[lane] >> 1 >> (63 - shift)));
                }
            }
            round += 1;
        }
    }
}
