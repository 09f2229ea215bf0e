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
/// Guesses that outlive this many passes are about armies that hardly compete.
const PASSES: usize = 3;
/// Shorter chunks would be over before their guesses were forgotten.
const FEWEST_WORDS: usize = 2 * CHAINS;
const STEPS_PER_WORD: usize = 32;
/// Groups of rivals that get an automaton. Each may take 2 MB.
const MOST_AUTOMATA: usize = 4;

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
        armies.count_ones() as usize == ARMIES && are_rivals && range <= RANGE && cells >= 64 * (FEWEST_WORDS + 1)
    }

    /// Makes some of the first cells final, and returns where those end. It gives up if that is less than a word.
    pub fn play(&mut self, cpu: Cpu, cluster: &mut Cluster, armies: u32, cells: Range<usize>) -> Option<usize> {
        let mut members = each(armies);
        let group: [usize; ARMIES] = from_fn(|_| members.next().expect("there are enough armies"));
        let mut closings: Closings = [[1 << RANGE; ARMIES]; ARMIES];
        let rank = |army: usize| (armies & !(!0 << army)).count_ones() as usize;
        for link in cluster.links_between(armies, armies) {
            closings[rank(link.from)][rank(link.to)] |= 1 << (RANGE as i32 + link.shift);
        }
        if self.automata.len() < MOST_AUTOMATA && self.automata.iter().all(|it| it.closings != closings) {
            self.automata.push(Automaton::new(closings));
        }
        let automaton = self.automata.iter_mut().find(|it| it.closings == closings)?;
        let words = cells.start / 64..cells.end / 64;
        let depth = words.len().div_ceil(CHAINS);
        self.layers.resize(self.layers.len().max(depth), Layer::default());
        let layers = &mut self.layers[..depth];
        cpu.run(
            #[inline(always)]
            || {
                let rounds = group.map(|army| cluster.members[army].clock / ROUND);
                let wanted = deal(group.map(|army| &cluster.members[army].row[words.clone()]), cells.start, layers);
                let played = run(automaton, layers, rounds, wanted, words.len());
                let rows = cluster.members.get_disjoint_mut(group).expect("the armies differ");
                (played > 1).then(|| {
                    collect(layers, rows.map(|member| &mut member.row[words.start..][..played]), cells.start);
                    64 * (words.start + played) - LAG
                })
            },
        )
    }
}

/// Cuts rows into chunks, without the cells before `first_cell`. Returns how many cells of each are open to anybody.
#[inline(always)]
fn deal(rows: [&[u64]; ARMIES], first_cell: usize, layers: &mut [Layer]) -> [u64; CHAINS] {
    let (mut wanted, depth) = ([0; CHAINS], layers.len());
    for (index, layer) in layers.iter_mut().enumerate() {
        for (chain, wanted) in wanted.iter_mut().enumerate() {
            let word = chain * depth + index;
            let mask = if word == 0 { bits::mask_from(first_cell) } else { !0 };
            let open: [u64; ARMIES] = from_fn(|army| rows[army].get(word).map_or(0, |cells| cells & mask));
            (0..ARMIES).for_each(|army| layer.open[army][chain] = open[army]);
            *wanted += u64::from(open.iter().fold(0, |any, cells| any | cells).count_ones());
        }
        layer.before = [UNKNOWN; CHAINS];
    }
    wanted
}

/// Returns how many of the first words were played from their true states.
#[inline(always)]
fn run(
    automaton: &mut Automaton,
    layers: &mut [Layer],
    rounds: [u64; ARMIES],
    wanted: [u64; CHAINS],
    words: usize,
) -> usize {
    // Rivals take nearly every open cell, which all but tells whose turn it is. A guess that has this wrong lasts long.
    let turns: [Step; ARMIES] = from_fn(|next| automaton.start(from_fn(|army| u64::from(army < next))));
    let moves_before = |chain: usize| rounds.iter().chain(&wanted[..chain]).sum::<u64>();
    let mut states: [Step; CHAINS] = from_fn(|chain| turns[(moves_before(chain) % ARMIES as u64) as usize]);
    let (start, depth) = (automaton.start(rounds), layers.len());
    // Each pass makes at least one more chunk true.
    let mut played = words.min(PASSES * depth);
    'passes: for _ in 0..PASSES {
        states[0] = start;
        for (index, layer) in layers.iter_mut().enumerate() {
            if (0..CHAINS).all(|chain| states[chain] == layer.before[chain] || chain * depth + index >= words) {
                played = words;
                break 'passes;
            }
            layer.before = states;
            play_layer(automaton, layer);
            states = layer.after;
        }
        states.rotate_right(1);
    }
    for chain in (0..CHAINS).filter(|&chain| layers[depth - 1].after[chain] == LOST) {
        played = played.min(chain * depth + layers.partition_point(|layer| layer.after[chain] != LOST));
    }
    played
}

/// Symbol `4 * i + j` of a chain's word is `[j][chain][i]`, an order that takes only shifts and masks to make.
type Symbols = [[[u8; 8]; CHAINS]; 4];

#[inline(always)]
fn play_layer(automaton: &mut Automaton, layer: &mut Layer) {
    let (mut symbols, mut steps): (Symbols, _) = ([[[0; 8]; CHAINS]; 4], [[UNKNOWN; CHAINS]; STEPS_PER_WORD]);
    for (pair, symbols) in symbols.iter_mut().enumerate() {
        for (chain, symbols) in symbols.iter_mut().enumerate() {
            let cells = |army: usize| (layer.open[army][chain] >> (2 * pair) & 0x0303_0303_0303_0303) << (2 * army);
            *symbols = (cells(0) | cells(1) | cells(2)).to_le_bytes();
        }
    }
    loop {
        follow(&automaton.table, &symbols, layer.before, &mut steps);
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

/// Leaves only the pieces in the rows, from `first_cell` until the last `LAG` cells.
#[inline(always)]
fn collect(layers: &[Layer], mut rows: [&mut [u64]; ARMIES], first_cell: usize) {
    let (words, depth) = (rows[0].len(), layers.len());
    let ends = rows.each_ref().map(|row| [row[0] & !bits::mask_from(first_cell), row[words - 1] & !(!0 >> LAG)]);
    // The owners of a word's last cells come with the next word.
    let mut late = [0; 2];
    for chain in (0..words.div_ceil(depth)).rev() {
        for (index, layer) in layers[..depth.min(words - chain * depth)].iter().enumerate().rev() {
            let mut planes = [0; 2];
            for bit in 0..2 {
                let quarter = |quarter: usize| u64::from(layer.owners[bit][quarter][chain]);
                let rest = quarter(1) << (16 - LAG) | quarter(2) << (32 - LAG) | quarter(3) << (48 - LAG);
                planes[bit] = quarter(0) >> LAG | rest | std::mem::replace(&mut late[bit], quarter(0) << (64 - LAG));
            }
            let pieces = [planes[0] & !planes[1], planes[1] & !planes[0], planes[0] & planes[1]];
            (0..ARMIES).for_each(|army| rows[army][chain * depth + index] = pieces[army]);
        }
    }
    for (row, [before, after]) in rows.iter_mut().zip(ends) {
        row[0] |= before;
        row[words - 1] |= after;
    }
}
