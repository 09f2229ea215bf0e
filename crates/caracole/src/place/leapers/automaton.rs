//! Two or three rivals with short leaps, as a finite automaton that reads two cells at a step.
//!
//! Rivals keep close clocks, so little need be known at any point of their leg: how far apart the clocks are, and the
//! last few cells, whose moves may wait on cells that are not yet read. A noisy game meets a few thousand such states.
//! Each step is worked out by the plain rule the first time that it is needed, and is one load from then on.

use rustc_hash::FxHashMap;
use std::array::from_fn;

pub const ARMIES: usize = 3;
/// The longest leap along the leg.
pub const RANGE: usize = 2;
/// A move waits only for earlier armies, each within range of the last. So it is made at most this many cells late.
pub const LAG: usize = (ARMIES - 1) * RANGE;
/// Armies that are this many rounds apart are parting, and would only fill the table.
pub const WIDEST_GAP: u64 = 40;

/// A table entry. It holds the next state, and the owners of the two cells read and of the `LAG` before them.
pub type Step = u32;
/// The bits of a step that hold its state, as the index of that state's first entry.
pub const STATE: Step = 0x7_ffc0;
/// Where each bit of `army + 1` starts, for six cells.
pub const OWNER_SHIFTS: [u32; 2] = [0, 26];
/// A step that has not been worked out leads here, and so does every step from here.
pub const UNKNOWN: Step = 0;
/// Likewise when the clocks have parted or the table is full.
pub const LOST: Step = SYMBOLS as Step;

/// A symbol has two bits for each army, which say whether the two cells are open to it.
const SYMBOLS: usize = 1 << (2 * ARMIES);
/// Any state and any byte index the table, so the inner loop needs no bounds test.
pub type Table = [Step; STATE as usize + 256];

/// Bit `RANGE + shift` of `[from][to]` is set if a piece of `from` closes to `to` the cell that lies `shift` further on.
/// An army that is not there closes nothing, not even its own cell.
pub type Closings = [[u32; ARMIES]; ARMIES];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct State {
    /// Each army's round, less the least of them.
    rounds: [u8; ARMIES],
    /// The last `LAG` cells read and the next `RANGE`, with a bit while the army may still take the cell.
    open: [u8; ARMIES],
}

#[derive(Debug)]
pub struct Automaton {
    pub closings: Closings,
    pub table: Box<Table>,
    states: Vec<State>,
    numbers: FxHashMap<State, Step>,
}

impl Automaton {
    pub fn new(closings: Closings) -> Automaton {
        let mut table: Box<Table> = vec![UNKNOWN; size_of::<Table>() / 4].try_into().expect("it has a table's size");
        table[LOST as usize..][..SYMBOLS].fill(LOST);
        Automaton { closings, table, states: vec![State::default(); 2], numbers: FxHashMap::default() }
    }

    /// How many armies it plays.
    pub fn size(&self) -> usize {
        self.closings.iter().filter(|closes| closes[0] != 0).count()
    }

    /// The memory that has been touched.
    pub fn bytes(&self) -> u64 {
        (self.states.len() * (4 * SYMBOLS + 32)) as u64
    }

    /// The state before any cell is read.
    pub fn start(&mut self, rounds: [u64; ARMIES]) -> Step {
        self.number(rounds, [!0 << LAG; ARMIES])
    }

    /// Works out a step if it is unknown, and returns the state that it leads to.
    pub fn learn(&mut self, from: Step, symbol: u8) -> Step {
        let entry = from as usize + usize::from(symbol);
        if self.table[entry] == UNKNOWN {
            self.table[entry] = self.work_out(self.states[from as usize / SYMBOLS], symbol);
        }
        self.table[entry] & STATE
    }

    fn work_out(&mut self, state: State, symbol: u8) -> Step {
        // Cells that are not yet read count as open, so that no move is made which they could affect.
        let closed = |army: usize| u32::from(!symbol >> (2 * army) & 3) << LAG;
        let mut open: [u32; ARMIES] =
            from_fn(|army| (u32::from(state.open[army]) | !0 << (LAG + RANGE)) & !closed(army));
        let (mut rounds, mut owners) = (state.rounds.map(u64::from), 0);
        while let Some(army) = (0..ARMIES).find(|&army| self.can_move(army, rounds, open)) {
            let piece = 1 << open[army].trailing_zeros();
            open = from_fn(|other| open[other] & !((piece * self.closings[army][other]) >> RANGE));
            rounds[army] += 1;
            for (bit, shift) in OWNER_SHIFTS.into_iter().enumerate() {
                owners |= (piece * ((army as u32 + 1) >> bit & 1)) << shift;
            }
        }
        self.number(rounds, open.map(|cells| cells >> 2)) | owners
    }

    /// Whether an army's lowest open cell has been read, and touches no open cell of an army that moves before it.
    fn can_move(&self, army: usize, rounds: [u64; ARMIES], open: [u32; ARMIES]) -> bool {
        let cell = open[army].trailing_zeros() as usize;
        let is_clear_of = |other: usize| {
            let closed_from = self.closings[other][army].reverse_bits() >> (31 - 2 * RANGE);
            let touched = (self.closings[army][other] | closed_from) << cell >> RANGE;
            (rounds[other], other) >= (rounds[army], army) || touched & open[other] == 0
        };
        cell < LAG + 2 && (0..ARMIES).all(is_clear_of)
    }

    fn number(&mut self, rounds: [u64; ARMIES], open: [u32; ARMIES]) -> Step {
        let least = rounds[..self.size()].iter().copied().fold(u64::MAX, u64::min);
        let rounds: [u64; ARMIES] = from_fn(|army| if army < self.size() { rounds[army] } else { least });
        if rounds.iter().any(|round| round - least >= WIDEST_GAP) {
            return LOST;
        }
        let open = open.map(|cells| (cells & !(!0 << (LAG + RANGE))) as u8);
        let (state, next) =
            (State { rounds: rounds.map(|round| (round - least) as u8), open }, self.states.len() * SYMBOLS);
        if next > STATE as usize {
            return self.numbers.get(&state).copied().unwrap_or(LOST);
        }
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            next as Step
        })
    }
}
