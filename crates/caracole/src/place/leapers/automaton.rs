//! Two or three rivals with short leaps, as a finite automaton that reads two cells at a step.
//!
//! Rivals keep close clocks, so little need be known at any point of their leg: how far apart the clocks are, and the
//! last few cells, whose moves may wait on cells that are not yet read. A noisy game meets a few thousand such states.
//! Each step is worked out by the plain rule the first time that it is needed, and is one load from then on.
//!
//! ```text
//! cell              0   1   2   3   4   5   6   7
//!                 |  LAG, read    | this  | REACH |
//!                 |  already      | step  |       |
//! the state has     x   x   x   x   x   x             which cells each army may still take
//! the symbol has                    x   x             which cells are open to each army
//! the step gives    x   x   x   x   x   x             the owners of the cells that it settles
//! the next state            x   x   x   x   x   x
//! ```

use rustc_hash::FxHashMap;
use std::array::from_fn;

pub const ARMIES: usize = 3;
/// The longest leap along the leg.
pub const REACH: usize = 2;
/// A move waits only for earlier armies, each within reach of the last. So it is made at most this many cells late.
pub const LAG: usize = (ARMIES - 1) * REACH;
/// Armies that are this many rounds apart are parting, and would only fill the table.
const WIDEST_GAP: u64 = 40;

/// A symbol has two bits for each army, which say whether the two cells are open to it.
const SYMBOLS: usize = 1 << (2 * ARMIES);

/// A state, as the index of its first entry in the table. Adding a symbol gives the entry for that symbol.
pub type StateId = u32;
/// A step that has not been worked out leads here, and so does every step from here.
pub const UNKNOWN: StateId = 0;
/// Likewise when the clocks have parted or the table is full.
pub const GAVE_UP: StateId = SYMBOLS as StateId;

/// An entry of the table: the next state, and the *owners* of six cells. An owner is `army + 1`, or 0 for none yet.
///
/// ```text
/// bit   31 .. 26          18 .. 6          5 .. 0
///       high bit of       the next         low bit of
///       each owner        state            each owner
/// ```
pub type Transition = u32;
/// The bits of a transition that are its [`StateId`].
pub const STATE_BITS: Transition = 0x7_ffc0;
/// Where the low bits of the owners start, and where the high bits do.
pub const OWNER_SHIFTS: [u32; 2] = [0, 26];
/// Any state and any byte index it, so the inner loop needs no bounds test.
pub type TransitionTable = [Transition; STATE_BITS as usize + 256];

/// Bit `REACH + shift` of `[from][to]` is set if a piece of `from` closes to `to` the cell that lies `shift` further
/// on. An army that is not there closes nothing, not even its own cell.
pub type AttackMasks = [[u32; ARMIES]; ARMIES];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AutomatonState {
    /// Each army's round, less the least of them.
    rounds: [u8; ARMIES],
    /// The last `LAG` cells read and the next `REACH`, with a bit while the army may still take the cell.
    open: [u8; ARMIES],
}

#[derive(Clone, Debug)]
pub struct Automaton {
    pub attacks: AttackMasks,
    pub table: Box<TransitionTable>,
    /// In the order of their ids. The first two stand in for `UNKNOWN` and `GAVE_UP`.
    states: Vec<AutomatonState>,
    ids: FxHashMap<AutomatonState, StateId>,
}

impl Automaton {
    pub fn new(attacks: AttackMasks) -> Automaton {
        let entries = size_of::<TransitionTable>() / size_of::<Transition>();
        let mut table: Box<TransitionTable> = vec![UNKNOWN; entries].try_into().expect("it has a table's size");
        table[GAVE_UP as usize..][..SYMBOLS].fill(GAVE_UP);
        Automaton { attacks, table, states: vec![AutomatonState::default(); 2], ids: FxHashMap::default() }
    }

    /// How many armies it plays.
    pub fn armies(&self) -> usize {
        self.attacks.iter().filter(|masks| masks[0] != 0).count()
    }

    /// The memory that has been touched.
    pub fn bytes(&self) -> u64 {
        (self.states.len() * (4 * SYMBOLS + 32)) as u64
    }

    /// The state before any cell is read.
    pub fn start(&mut self, rounds: [u64; ARMIES]) -> StateId {
        self.id_of(rounds, [!0 << LAG; ARMIES])
    }

    /// What an id stands for. Another automaton may give the same state another id.
    pub fn state(&self, id: StateId) -> AutomatonState {
        self.states[id as usize / SYMBOLS]
    }

    /// Works out a step if it is unknown, and returns the state that it leads to.
    pub fn learn(&mut self, from: StateId, symbol: u8) -> StateId {
        debug_assert!(from != UNKNOWN && from & !STATE_BITS == 0 && usize::from(symbol) < SYMBOLS);
        let entry = from as usize + usize::from(symbol);
        if self.table[entry] == UNKNOWN {
            self.table[entry] = self.work_out(self.state(from), symbol);
        }
        self.table[entry] & STATE_BITS
    }

    /// Reads two cells, and makes every move that is then certain.
    fn work_out(&mut self, state: AutomatonState, symbol: u8) -> Transition {
        let mut open: [u32; ARMIES] = from_fn(|army| {
            // Cells that are not yet read count as open, so that no move is made which they could affect.
            let unread = !0 << (LAG + REACH);
            let read_as_closed = u32::from(!symbol >> (2 * army) & 3) << LAG;
            (u32::from(state.open[army]) | unread) & !read_as_closed
        });
        let mut rounds = state.rounds.map(u64::from);
        let mut owners = 0;
        while let Some(army) = (0..ARMIES).find(|&army| self.can_move(army, rounds, open)) {
            let cell = open[army].trailing_zeros();
            open = from_fn(|other| open[other] & !(self.attacks[army][other] << cell >> REACH));
            rounds[army] += 1;
            let owner = army as u32 + 1;
            for (bit, shift) in OWNER_SHIFTS.into_iter().enumerate() {
                owners |= (owner >> bit & 1) << (shift + cell);
            }
        }
        self.id_of(rounds, open.map(|cells| cells >> 2)) | owners
    }

    /// Whether an army's lowest open cell has been read, and touches no open cell of an army that moves before it.
    fn can_move(&self, army: usize, rounds: [u64; ARMIES], open: [u32; ARMIES]) -> bool {
        let cell = open[army].trailing_zeros() as usize;
        let is_clear_of = |other: usize| {
            let attacked_from = self.attacks[other][army].reverse_bits() >> (31 - 2 * REACH);
            let touched = (self.attacks[army][other] | attacked_from) << cell >> REACH;
            let moves_first = (rounds[other], other) < (rounds[army], army);
            !moves_first || touched & open[other] == 0
        };
        cell < LAG + 2 && (0..ARMIES).all(is_clear_of)
    }

    /// A new state is given the next id.
    fn id_of(&mut self, rounds: [u64; ARMIES], open: [u32; ARMIES]) -> StateId {
        let armies = self.armies();
        let least = rounds[..armies].iter().copied().fold(u64::MAX, u64::min);
        let gaps: [u64; ARMIES] = from_fn(|army| if army < armies { rounds[army] - least } else { 0 });
        if gaps.iter().any(|&gap| gap >= WIDEST_GAP) {
            return GAVE_UP;
        }
        let kept_cells = (1 << (LAG + REACH)) - 1;
        let state =
            AutomatonState { rounds: gaps.map(|gap| gap as u8), open: open.map(|cells| (cells & kept_cells) as u8) };
        if let Some(&id) = self.ids.get(&state) {
            return id;
        }
        let id = (self.states.len() * SYMBOLS) as StateId;
        if id > STATE_BITS {
            return GAVE_UP;
        }
        self.states.push(state);
        self.ids.insert(state, id);
        id
    }
}
