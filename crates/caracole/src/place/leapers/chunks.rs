//! Runs an [`Automaton`] over a long contest.
//!
//! Each of its steps is a load that waits for the last. So the contest is cut into *chunks*, which are played side by
//! side, and their loads overlap. A *layer* is one word of every chunk. With four chunks, and twelve words:
//!
//! ```text
//!             chunk 0   chunk 1   chunk 2   chunk 3
//! starts from  truth     guess     guess     guess
//! layer 0      word 0    word 3    word 6    word 9
//! layer 1      word 1    word 4    word 7    word 10
//! layer 2      word 2    word 5    word 8    word 11
//! ```
//!
//! Only the first chunk's starting state is known, but a wrong guess is soon forgotten:
//!
//! ```text
//! play every layer, from the guessed states
//! repeat:
//!     start each chunk from the state in which the one before it ended
//!     play layers until every chunk enters one in the same state as last time, and then stop
//! ```
//!
//! The result is exact, whatever the guesses were. Here armies are numbered from 0 among those in the contest.

use super::automaton::{
    ARMIES, Automaton, AutomatonState, GAVE_UP, LAG, OWNER_SHIFTS, STATE_BITS, StateId, Transition, TransitionTable,
    UNKNOWN,
};
use crate::bits;
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;

/// Enough to hide a load from the second-level cache, and few enough to stay in registers.
const CHUNKS: usize = 8;
/// Shorter chunks would be over before their guesses were forgotten.
pub const FEWEST_WORDS: usize = 2 * CHUNKS;
const STEPS_PER_WORD: usize = 32;

/// Each army's open cells. An army that is not there has no words.
pub type Rows<'a> = [&'a [u64]; ARMIES];

#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    /// Each army's open cells.
    open: [[u64; CHUNKS]; ARMIES],
    /// The states from which it was last played...
    before: [StateId; CHUNKS],
    /// ...and those that it led to.
    after: [StateId; CHUNKS],
    /// The low and the high bits of the [owners](Transition), for each quarter of the word and the `LAG` cells before
    /// it.
    owners: [[[u32; CHUNKS]; 4]; 2],
}

/// The symbols of a layer. Symbol `4 * i + j` of a chunk is `[j][chunk][i]`, an order that takes only shifts and masks.
type LayerSymbols = [[[u8; 8]; CHUNKS]; 4];
/// Every step through a layer.
type LayerSteps = [[Transition; CHUNKS]; STEPS_PER_WORD];

#[derive(Debug, Default)]
pub struct Chunks {
    /// Those of the last contest come first.
    layers: Vec<Layer>,
    chunk_len: usize,
    /// The low and the high bits of the owners, for the words that were played, in order.
    owners: [Vec<u64>; 2],
    /// The words before the automaton gave up.
    pub played: usize,
    /// Counting every pass.
    pub words_read: usize,
}

impl Chunks {
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.layers[..]) as u64
    }

    /// Plays some rows from a cell of their first word, where the armies are in these rounds.
    pub fn play(&mut self, cpu: Cpu, automaton: &mut Automaton, rows: Rows, first_cell: usize, rounds: [u64; ARMIES]) {
        let words = rows[0].len();
        self.chunk_len = words.div_ceil(CHUNKS);
        if self.layers.len() < self.chunk_len {
            self.layers.resize(self.chunk_len, Layer::default());
        }
        let layers = &mut self.layers[..self.chunk_len];
        cpu.run(
            #[inline(always)]
            || {
                fill_layers(layers, rows, first_cell);
                let guesses = guess_states(automaton, layers, rounds);
                let start = automaton.start(rounds);
                self.words_read = play_until_exact(automaton, layers, start, guesses, words);
                self.played = words_before_giving_up(layers, words);
                join_owners(layers, &mut self.owners);
            },
        )
    }

    /// The state in which it came to a word, if it played that too.
    pub fn state_before(&self, automaton: &Automaton, word: usize) -> Option<AutomatonState> {
        (word < self.played).then(|| automaton.state(self.layers[word % self.chunk_len].before[word / self.chunk_len]))
    }

    /// Goes on from a word with what another has played from one of its own.
    #[inline(always)]
    pub fn join(&mut self, word: usize, other: &Chunks, other_word: usize) {
        for (owners, others) in self.owners.iter_mut().zip(&other.owners) {
            owners.truncate(word);
            owners.extend_from_slice(&others[other_word..other.played]);
        }
        self.played = word + other.played - other_word;
    }

    /// Leaves only an army's pieces in some cells of its row, which start in its first word and end in its last.
    #[inline(always)]
    pub fn keep_pieces(&self, row: &mut [u64], army: usize, cells: Range<usize>) {
        let last = row.len() - 1;
        debug_assert!(cells.start / 64 == 0 && cells.end / 64 == last);
        let before = row[0] & !bits::mask_from(cells.start);
        let after = row[last] & bits::mask_from(cells.end);
        // A plane is flipped where the army's owner has a zero, so that its cells have ones in both.
        let owner = army as u64 + 1;
        let low_flip = if owner & 1 == 0 { !0 } else { 0 };
        let high_flip = if owner & 2 == 0 { !0 } else { 0 };
        for (word, (low, high)) in row.iter_mut().zip(self.owners[0].iter().zip(&self.owners[1])) {
            *word &= (low ^ low_flip) & (high ^ high_flip);
        }
        row[0] |= before;
        row[last] |= after;
    }
}

/// The rounds of some armies that take turns from the first, less any whole rounds.
#[inline(always)]
pub fn rounds_after(moves: u64, armies: usize) -> [u64; ARMIES] {
    from_fn(|army| u64::from((army as u64) < moves % armies as u64))
}

/// The cells on some words that are open to any army, from the first cell of those words on.
#[inline(always)]
pub fn count_open(rows: Rows, words: Range<usize>, first_cell: usize) -> u64 {
    let third = if rows[2].is_empty() { rows[1] } else { rows[2] };
    let [first, second, third] = [rows[0], rows[1], third].map(|row| &row[words.clone()]);
    let mut count = 0;
    for ((first, second), third) in first.iter().zip(second).zip(third) {
        count += u64::from((first | second | third).count_ones());
    }
    count - u64::from(((first[0] | second[0] | third[0]) & !bits::mask_from(first_cell)).count_ones())
}

/// Cuts rows into chunks, without the cells before `first_cell`. The last chunks are filled up with closed cells.
#[inline(always)]
fn fill_layers(layers: &mut [Layer], rows: Rows, first_cell: usize) {
    for (army, row) in rows.into_iter().enumerate() {
        let mut chunks = row.chunks(layers.len());
        for chunk in 0..CHUNKS {
            let words = chunks.next().unwrap_or(&[]);
            let (filled, padding) = layers.split_at_mut(words.len());
            for (layer, &word) in filled.iter_mut().zip(words) {
                layer.open[army][chunk] = word;
            }
            for layer in padding {
                layer.open[army][chunk] = 0;
            }
        }
        layers[0].open[army][0] &= bits::mask_from(first_cell);
    }
    for layer in layers {
        layer.before = [UNKNOWN; CHUNKS];
    }
}

/// A state for each chunk to start from. Rivals take nearly every open cell, so a count of those all but tells whose
/// turn it is. A guess that has this wrong lasts long.
#[inline(always)]
fn guess_states(automaton: &mut Automaton, layers: &[Layer], rounds: [u64; ARMIES]) -> [StateId; CHUNKS] {
    let mut open_cells = [0; CHUNKS];
    for layer in layers {
        let [first, second, third] = layer.open;
        let open_to_any = |chunk: usize| first[chunk] | second[chunk] | third[chunk];
        open_cells = from_fn(|chunk| open_cells[chunk] + u64::from(open_to_any(chunk).count_ones()));
    }
    let armies = automaton.armies();
    let by_turn: [StateId; ARMIES] = from_fn(|moves| automaton.start(rounds_after(moves as u64, armies)));
    from_fn(|chunk| {
        let moves_before: u64 = rounds.iter().chain(&open_cells[..chunk]).sum();
        by_turn[(moves_before % armies as u64) as usize]
    })
}

/// Plays until each of the first `words` words was last played from its true state. Returns how many it read.
#[inline(always)]
fn play_until_exact(
    automaton: &mut Automaton,
    layers: &mut [Layer],
    start: StateId,
    guesses: [StateId; CHUNKS],
    words: usize,
) -> usize {
    let chunk_len = layers.len();
    let mut states = guesses;
    let mut steps: LayerSteps = [[UNKNOWN; CHUNKS]; STEPS_PER_WORD];
    let mut words_read = 0;
    // Each pass makes at least one more chunk true.
    for _ in 0..CHUNKS {
        states[0] = start;
        for (index, layer) in layers.iter_mut().enumerate() {
            let is_padding = |chunk: usize| chunk * chunk_len + index >= words;
            if (0..CHUNKS).all(|chunk| states[chunk] == layer.before[chunk] || is_padding(chunk)) {
                return words_read;
            }
            layer.before = states;
            play_layer(automaton, layer, &mut steps);
            states = layer.after;
            words_read += CHUNKS;
        }
        states.rotate_right(1);
    }
    words_read
}

/// How many of `words` words come before the first in which the automaton gave up.
fn words_before_giving_up(layers: &[Layer], words: usize) -> usize {
    let chunk_len = layers.len();
    let has_given_up = |word: usize| layers[word % chunk_len].after[word / chunk_len] == GAVE_UP;
    for first in (0..words).step_by(chunk_len) {
        let last = words.min(first + chunk_len) - 1;
        // It never recovers, so a chunk's last word tells.
        if has_given_up(last) {
            return (first..last).find(|&word| has_given_up(word)).unwrap_or(last);
        }
    }
    words
}

/// Fills in a layer's `after` and `owners`. `steps` is scratch.
#[inline(always)]
fn play_layer(automaton: &mut Automaton, layer: &mut Layer, steps: &mut LayerSteps) {
    const LOW_PAIR_OF_EACH_BYTE: u64 = 0x0303_0303_0303_0303;
    let mut symbols: LayerSymbols = [[[0; 8]; CHUNKS]; 4];
    for (pair, symbols) in symbols.iter_mut().enumerate() {
        for (chunk, symbols) in symbols.iter_mut().enumerate() {
            let cells = |army: usize| (layer.open[army][chunk] >> (2 * pair) & LOW_PAIR_OF_EACH_BYTE) << (2 * army);
            *symbols = (cells(0) | cells(1) | cells(2)).to_le_bytes();
        }
    }

    loop {
        follow_table(&automaton.table, &symbols, layer.before, steps);
        layer.after = steps[STEPS_PER_WORD - 1].map(|step| step & STATE_BITS);
        if !layer.after.contains(&UNKNOWN) {
            break;
        }
        // Some chunks met a step that is not in the table. They learn all their steps, and the layer is played again.
        for chunk in (0..CHUNKS).filter(|&chunk| layer.after[chunk] == UNKNOWN) {
            let mut state = layer.before[chunk];
            for step in 0..STEPS_PER_WORD {
                state = automaton.learn(state, symbols[step % 4][chunk][step / 4]);
            }
        }
    }

    // Each step gives the owners of six cells, which start two cells after those of the step before.
    for (quarter, steps) in steps.as_chunks::<8>().0.iter().enumerate() {
        for (owners, shift) in layer.owners.iter_mut().zip(OWNER_SHIFTS) {
            let mut all = [0; CHUNKS];
            for (index, steps) in steps.iter().enumerate() {
                all = from_fn(|chunk| all[chunk] | (steps[chunk] >> shift & 63) << (2 * index));
            }
            owners[quarter] = all;
        }
    }
}

/// The inner loop. It is kept apart so that the chunks' states stay in registers.
#[inline(never)]
fn follow_table(table: &TransitionTable, symbols: &LayerSymbols, start: [StateId; CHUNKS], steps: &mut LayerSteps) {
    let mut last: [Transition; CHUNKS] = start;
    for (byte, steps) in steps.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for (steps, symbols) in steps.iter_mut().zip(symbols) {
            for chunk in 0..CHUNKS {
                last[chunk] = table[(last[chunk] & STATE_BITS) as usize + usize::from(symbols[chunk][byte])];
                steps[chunk] = last[chunk];
            }
        }
    }
}

/// Puts the layers' owners back in the order of the rows. Each quarter starts `LAG` cells early:
///
/// ```text
/// cell        -4  0      12      28      44      60  64
/// quarter      |   0     |   1   |   2   |   3   | 0 of the next word
/// ```
#[inline(always)]
fn join_owners(layers: &[Layer], planes: &mut [Vec<u64>; 2]) {
    let chunk_len = layers.len();
    for (bit, plane) in planes.iter_mut().enumerate() {
        let plane = bits::scratch(plane, CHUNKS * chunk_len);
        // The word after a chunk's last is the next chunk's first.
        let first_quarters = &layers[0].owners[bit][0];
        let mut next_quarters: [u64; CHUNKS] =
            from_fn(|chunk| first_quarters.get(chunk + 1).map_or(0, |&it| it.into()));
        for (index, layer) in layers.iter().enumerate().rev() {
            for (chunk, next_quarter) in next_quarters.iter_mut().enumerate() {
                let quarter = |quarter: usize| u64::from(layer.owners[bit][quarter][chunk]);
                let later = quarter(1) | quarter(2) << 16 | quarter(3) << 32 | *next_quarter << 48;
                *next_quarter = quarter(0);
                plane[chunk * chunk_len + index] = quarter(0) >> LAG | later << (16 - LAG);
            }
        }
    }
}
