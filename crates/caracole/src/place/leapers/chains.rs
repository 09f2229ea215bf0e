//! Runs an [`Automaton`] over a long contest.
//!
//! Each of its steps waits for the last. So the contest is cut into chunks, which are played side by side from guessed
//! states. A wrong guess is soon forgotten: each chunk is played again from where the one before it ended, until it
//! meets its first run. The result is exact, whatever the guesses were.

use super::army::ROUND;
use super::automaton::{ARMIES, Automaton, Closings, LAG, LOST, OWNER_SHIFTS, RANGE, STATE, Step, Table, UNKNOWN};
use super::cluster::Cluster;
use crate::bits::{self, members as each};
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;

/// Enough to hide a load from the second-level cache, and few enough to stay in registers.
const CHAINS: usize = 8;
/// Shorter chunks would be over before their guesses were forgotten.
const FEWEST_WORDS: usize = 2 * CHAINS;
const STEPS_PER_WORD: usize = 32;
/// Groups of rivals that get an automaton. Each may take 2 MB.
const MOST_AUTOMATA: usize = 8;

/// One word of every chunk.
#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    open: [[u64; CHAINS]; ARMIES],
    before: [Step; CHAINS],
    after: [Step; CHAINS],
    /// Each bit of `army + 1`, for each quarter of the word and the `LAG` cells before it.
    owners: [[[u32; CHAINS]; 4]; 2],
}

#[derive(Debug, Default)]
pub struct Chains {
    automata: Vec<Automaton>,
    layers: Vec<Layer>,
    /// Each bit of `army + 1`, for the words that were played.
    owners: [Vec<u64>; 2],
    /// The most words to take on at once. Those after armies part are read in vain, so it shrinks when they do.
    reach: usize,
}

/// A copy learns its steps afresh.
impl Clone for Chains {
    fn clone(&self) -> Chains {
        Chains::default()
    }
}

impl Chains {
    pub fn bytes(&self) -> u64 {
        self.automata.iter().map(Automaton::bytes).sum::<u64>() + (self.layers.len() * size_of::<Layer>()) as u64
    }

    /// Whether it can play some armies, on enough cells to be worth while.
    #[inline(always)]
    pub fn suit(cluster: &Cluster, armies: u32, range: usize, cells: usize) -> bool {
        let are_rivals = cluster.members[armies.trailing_zeros() as usize].rivals & armies == armies;
        (2..=ARMIES).contains(&(armies.count_ones() as usize))
            && are_rivals
            && range <= RANGE
            && cells >= 64 * (FEWEST_WORDS + 1)
    }

    /// Makes some of the first cells final, and returns where those end. It gives up if that is less than a word.
    /// It also returns how many words it read, counting every pass.
    pub fn play(
        &mut self,
        cpu: Cpu,
        cluster: &mut Cluster,
        armies: u32,
        cells: Range<usize>,
    ) -> (Option<usize>, usize) {
        let size = armies.count_ones() as usize;
        let mut closings: Closings = from_fn(|army| [u32::from(army < size) << RANGE; ARMIES]);
        let rank = |army: usize| bits::rank(armies, army);
        for link in cluster.links_between(armies, armies) {
            closings[rank(link.from)][rank(link.to)] |= 1 << (RANGE as i32 + link.shift);
        }
        if self.automata.len() < MOST_AUTOMATA && self.automata.iter().all(|it| it.closings != closings) {
            self.automata.push(Automaton::new(closings));
        }
        let Some(automaton) = self.automata.iter_mut().find(|it| it.closings == closings) else {
            return (None, CHAINS);
        };
        self.reach = self.reach.clamp(2 * FEWEST_WORDS, 1 << 10);
        let words = cells.start / 64..(cells.end / 64).min(cells.start / 64 + self.reach);
        let depth = words.len().div_ceil(CHAINS);
        self.layers.resize(self.layers.len().max(depth), Layer::default());
        let layers = &mut self.layers[..depth];
        cpu.run(
            #[inline(always)]
            || {
                let (mut rounds, mut rows): ([u64; ARMIES], [&[u64]; ARMIES]) = Default::default();
                for (rank, member) in each(armies).map(|army| &cluster.members[army]).enumerate() {
                    (rounds[rank], rows[rank]) = (member.clock / ROUND, &member.row[words.clone()]);
                }
                let wanted = deal(rows, cells.start, layers);
                let read = run(automaton, layers, rounds, wanted, words.len());
                let played = words_before_lost(layers, words.len());
                self.reach = if played == words.len() { 2 * self.reach } else { self.reach / 4 };
                if played < 2 {
                    return (None, read);
                }
                gather_owners(layers, &mut self.owners);
                for (rank, army) in each(armies).enumerate() {
                    let row = &mut cluster.members[army].row[words.start..][..played];
                    keep_pieces(row, &self.owners, rank, cells.start % 64..64 * played - LAG);
                }
                (Some(64 * (words.start + played) - LAG), read)
            },
        )
    }
}

/// Cuts rows into chunks, without the cells before `first_cell`. Returns how many cells of each are open to anybody.
#[inline(always)]
fn deal(rows: [&[u64]; ARMIES], first_cell: usize, layers: &mut [Layer]) -> [u64; CHAINS] {
    let depth = layers.len();
    for (army, row) in rows.into_iter().enumerate() {
        let mut chunks = row.chunks(depth);
        for chain in 0..CHAINS {
            let (played, padding) = layers.split_at_mut(chunks.clone().next().map_or(0, <[u64]>::len));
            played
                .iter_mut()
                .zip(chunks.next().unwrap_or(&[]))
                .for_each(|(layer, &word)| layer.open[army][chain] = word);
            padding.iter_mut().for_each(|layer| layer.open[army][chain] = 0);
        }
        layers[0].open[army][0] &= bits::mask_from(first_cell);
    }
    let mut wanted = [0; CHAINS];
    for layer in layers {
        let [first, second, third] = layer.open;
        wanted = from_fn(|chain| wanted[chain] + u64::from((first[chain] | second[chain] | third[chain]).count_ones()));
        layer.before = [UNKNOWN; CHAINS];
    }
    wanted
}

/// Plays every word from its true state, and returns how many it read.
#[inline(always)]
fn run(
    automaton: &mut Automaton,
    layers: &mut [Layer],
    rounds: [u64; ARMIES],
    wanted: [u64; CHAINS],
    words: usize,
) -> usize {
    // Rivals take nearly every open cell, which all but tells whose turn it is. A guess that has this wrong lasts long.
    let size = automaton.size() as u64;
    let turns: [Step; ARMIES] = from_fn(|next| automaton.start(from_fn(|army| u64::from(army < next))));
    let moves_before = |chain: usize| rounds.iter().chain(&wanted[..chain]).sum::<u64>();
    let mut states: [Step; CHAINS] = from_fn(|chain| turns[(moves_before(chain) % size) as usize]);
    let (start, depth) = (automaton.start(rounds), layers.len());
    let mut steps = [[UNKNOWN; CHAINS]; STEPS_PER_WORD];
    // Each pass makes at least one more chunk true.
    let mut read = 0;
    for _ in 0..CHAINS {
        states[0] = start;
        for (index, layer) in layers.iter_mut().enumerate() {
            if (0..CHAINS).all(|chain| states[chain] == layer.before[chain] || chain * depth + index >= words) {
                return read;
            }
            layer.before = states;
            play_layer(automaton, layer, &mut steps);
            states = layer.after;
            read += CHAINS;
        }
        states.rotate_right(1);
    }
    read
}

fn words_before_lost(layers: &[Layer], words: usize) -> usize {
    let depth = layers.len();
    let is_lost = |word: usize| layers[word % depth].after[word / depth] == LOST;
    let mut chunks = (0..words).step_by(depth).map(|first| first..words.min(first + depth));
    chunks.find(|chunk| is_lost(chunk.end - 1)).and_then(|mut chunk| chunk.find(|&word| is_lost(word))).unwrap_or(words)
}

/// Symbol `4 * i + j` of a chain's word is `[j][chain][i]`, an order that takes only shifts and masks to make.
type Symbols = [[[u8; 8]; CHAINS]; 4];

#[inline(always)]
fn play_layer(automaton: &mut Automaton, layer: &mut Layer, steps: &mut [[Step; CHAINS]; STEPS_PER_WORD]) {
    let mut symbols: Symbols = [[[0; 8]; CHAINS]; 4];
    for (pair, symbols) in symbols.iter_mut().enumerate() {
        for (chain, symbols) in symbols.iter_mut().enumerate() {
            let cells = |army: usize| (layer.open[army][chain] >> (2 * pair) & 0x0303_0303_0303_0303) << (2 * army);
            *symbols = (cells(0) | cells(1) | cells(2)).to_le_bytes();
        }
    }
    loop {
        follow(&automaton.table, &symbols, layer.before, steps);
        layer.after = steps[STEPS_PER_WORD - 1].map(|step| step & STATE);
        if !layer.after.contains(&UNKNOWN) {
            break;
        }
        for chain in (0..CHAINS).filter(|&chain| layer.after[chain] == UNKNOWN) {
            let symbols = (0..STEPS_PER_WORD).map(|step| symbols[step % 4][chain][step / 4]);
            symbols.fold(layer.before[chain], |state, symbol| automaton.learn(state, symbol));
        }
    }
    for (quarter, steps) in steps.as_chunks::<8>().0.iter().enumerate() {
        for (owners, shift) in layer.owners.iter_mut().zip(OWNER_SHIFTS) {
            let mut all = [0; CHAINS];
            for (index, steps) in steps.iter().enumerate() {
                all = from_fn(|chain| all[chain] | (steps[chain] >> shift & 63) << (2 * index));
            }
            owners[quarter] = all;
        }
    }
}

/// The inner loop. It is kept apart so that the chains' states stay in registers.
#[inline(never)]
fn follow(table: &Table, symbols: &Symbols, mut last: [Step; CHAINS], steps: &mut [[Step; CHAINS]; STEPS_PER_WORD]) {
    for (byte, steps) in steps.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for (steps, symbols) in steps.iter_mut().zip(symbols) {
            for chain in 0..CHAINS {
                last[chain] = table[(last[chain] & STATE) as usize + usize::from(symbols[chain][byte])];
                steps[chain] = last[chain];
            }
        }
    }
}

/// Joins the chunks' owners.
#[inline(always)]
fn gather_owners(layers: &[Layer], planes: &mut [Vec<u64>; 2]) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        let plane = bits::scratch(plane, CHAINS * layers.len());
        // The owners of a word's last cells come with the next word.
        let mut late: [u64; CHAINS] =
            from_fn(|chain| layers[0].owners[bit][0].get(chain + 1).map_or(0, |&it| it.into()));
        for (index, layer) in layers.iter().enumerate().rev() {
            for (chain, late) in late.iter_mut().enumerate() {
                let quarter = |quarter: usize| u64::from(layer.owners[bit][quarter][chain]);
                let rest = quarter(1) | quarter(2) << 16 | quarter(3) << 32 | std::mem::replace(late, quarter(0)) << 48;
                plane[chain * layers.len() + index] = quarter(0) >> LAG | rest << (16 - LAG);
            }
        }
    }
}

/// Leaves only an army's pieces in some cells of its row, which start in its first word and end in its last.
#[inline(always)]
fn keep_pieces(row: &mut [u64], owners: &[Vec<u64>; 2], army: usize, cells: Range<usize>) {
    let last = row.len() - 1;
    let (before, after) = (row[0] & !bits::mask_from(cells.start), row[last] & bits::mask_from(cells.end));
    let [low_flip, high_flip] = [0, 1].map(|bit| ((army as u64 + 1) >> bit & 1).wrapping_sub(1));
    for (word, (low, high)) in row.iter_mut().zip(owners[0].iter().zip(&owners[1])) {
        *word &= (low ^ low_flip) & (high ^ high_flip);
    }
    row[0] |= before;
    row[last] |= after;
}
