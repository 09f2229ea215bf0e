//! Sets of parallel lines, arranged so that a leg can skip past them. They are for riders that nothing blocks.
//!
//! Consecutive cells of a leg lie on evenly spaced lines. For a nightrider that rides by (1,2), and a leg along x:
//!
//! ```text
//! the leg's cells   a   b   c   d
//! their lines       1   3   5   7      a *stride* of 2, and a *residue* of 1
//! in the order met  0   1   2   3
//! ```
//!
//! The lines are kept in that order for every stride and residue, so a closed run of cells is a run of set bits.

use super::lines::Ride;
use crate::bits;
use crate::board::Cell;
use std::iter::repeat_n;

/// A set of integers, in 64-bit words, that jumps over long runs of members.
#[derive(Clone, Debug, Default)]
struct RunSet {
    /// The first word's members are 64 times this, and the 63 after.
    first_word: i64,
    words: Vec<u64>,
    /// From each full word, the distance to a later word with only full ones between. It is 0 from any other.
    jumps: Vec<u32>,
}

impl RunSet {
    /// Beyond the last word if there is none.
    #[inline(always)]
    fn index(&self, word: i64) -> usize {
        (word - self.first_word) as usize
    }

    #[inline(always)]
    fn word(&self, word: i64) -> u64 {
        self.words.get(self.index(word)).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn insert(&mut self, number: i64) {
        if self.index(number >> 6) >= self.words.len() {
            self.grow_to(number >> 6);
        }
        let index = self.index(number >> 6);
        self.words[index] |= 1 << (number & 63);
        if self.words[index] == !0 {
            self.jumps[index] = self.jumps[index].max(1);
        }
    }

    #[cold]
    fn grow_to(&mut self, word: i64) {
        if self.words.is_empty() {
            self.first_word = word;
        }
        let room = 4 + self.words.len() / 4;
        let (at, missing) = match usize::try_from(word - self.first_word) {
            Ok(index) => (self.words.len(), index - self.words.len() + room),
            Err(_) => (0, (self.first_word - word) as usize + room),
        };
        if word < self.first_word {
            self.first_word -= missing as i64;
        }
        self.words.reserve_exact(missing);
        self.words.splice(at..at, repeat_n(0, missing));
        self.jumps.reserve_exact(missing);
        self.jumps.splice(at..at, repeat_n(0, missing));
    }

    #[inline(always)]
    fn contains(&self, number: i64) -> bool {
        self.word(number >> 6) >> (number & 63) & 1 == 1
    }

    /// A bit for each of the 64 numbers from one on.
    #[inline(always)]
    fn word_at(&self, number: i64) -> u64 {
        bits::word_at(&[self.word(number >> 6), self.word((number >> 6) + 1)], (number & 63) as usize)
    }

    /// Given that the 64 numbers from `number` are members, how many in a row certainly are.
    #[inline(always)]
    fn run_from(&mut self, number: i64) -> u64 {
        let mut index = self.index((number >> 6) + 1);
        while let Some(&jump @ 1..) = self.jumps.get(index) {
            // Halving the path keeps later searches short.
            let further = jump + self.jumps.get(index + jump as usize).copied().unwrap_or(0);
            self.jumps[index] = further;
            index += further as usize;
        }
        (64 * (self.first_word + index as i64) - number).max(64) as u64
    }
}

/// The lines as the legs of one direction meet them.
#[derive(Clone, Debug)]
struct Crossing {
    step: Cell,
    stride: i64,
    by_residue: Vec<RunSet>,
}

impl Crossing {
    /// A cell's residue, and its line's place in the order met.
    #[inline(always)]
    fn locate(&self, ride: Ride, cell: Cell) -> (usize, i64) {
        let across = cell.across(ride.step);
        // Division is slow, and the usual riders need none.
        let number = match self.stride {
            1 | -1 => across * self.stride,
            2 | -2 => (across >> 1) * self.stride.signum(),
            stride => across.div_euclid(stride),
        };
        let residue = if ride.strands == 1 {
            across - self.stride * number
        } else {
            ride.line_through(cell - self.step * number)
        };
        (residue as usize, number)
    }

    /// Whether the legs along a step meet the lines in its order.
    #[inline(always)]
    fn serves(&self, ride: Ride, step: Cell) -> bool {
        self.stride == step.across(ride.step) && (ride.strands == 1 || self.step == step)
    }
}

/// Which cells of a leg, from some cell on, lie on a set's lines.
#[derive(Clone, Copy)]
pub enum OnLines {
    /// A bit for each of the next 64.
    Some(u64),
    /// At least this many in a row, which is at least 64.
    Run(u64),
}

#[derive(Clone, Debug)]
pub struct LineSet {
    pub ride: Ride,
    numbers: RunSet,
    crossings: Vec<Crossing>,
    /// A ride that goes one way has only these: for each line, the position of its hindmost piece.
    starts: Vec<i64>,
}

impl LineSet {
    /// For legs that run along these steps.
    pub fn new(ride: Ride, steps: &[Cell]) -> LineSet {
        let mut crossings: Vec<Crossing> = Vec::new();
        for &step in steps {
            let stride = step.across(ride.step);
            if stride != 0 && !ride.is_one_way && !crossings.iter().any(|crossing| crossing.serves(ride, step)) {
                let by_residue = vec![RunSet::default(); stride.unsigned_abs() as usize];
                crossings.push(Crossing { step, stride, by_residue });
            }
        }
        LineSet { ride, numbers: RunSet::default(), crossings, starts: Vec::new() }
    }

    #[inline(always)]
    pub fn holds(&self, cell: Cell) -> bool {
        if self.ride.is_one_way {
            return self.starts.get(self.ride.index_of(cell)).is_some_and(|&start| start < cell.dot(self.ride.step));
        }
        self.numbers.contains(self.ride.line_through(cell))
    }

    /// A bit for each of some cells that it holds.
    pub fn among(&self, cells: &[Cell; 64]) -> u64 {
        let step = self.ride.step;
        // The usual ride gets a loop of its own, which is twice as fast.
        if self.ride.strands == 1 && !self.ride.is_one_way {
            return bits_of(|at| self.numbers.contains(cells[at].across(step)));
        }
        bits_of(|at| self.holds(cells[at]))
    }

    /// Adds the line through a cell, and returns the bytes by which the set has grown.
    pub fn insert(&mut self, cell: Cell) -> usize {
        if self.ride.is_one_way {
            let index = self.ride.index_of(cell);
            let before = self.starts.capacity();
            self.starts.resize(self.starts.len().max(index + 1), i64::MAX);
            self.starts[index] = self.starts[index].min(cell.dot(self.ride.step));
            return (self.starts.capacity() - before) * size_of::<i64>();
        }
        let mut words = 0;
        let mut insert = |set: &mut RunSet, number: i64| {
            let before = set.words.len();
            set.insert(number);
            words += set.words.len() - before;
        };
        insert(&mut self.numbers, self.ride.line_through(cell));
        for crossing in &mut self.crossings {
            let (residue, number) = crossing.locate(self.ride, cell);
            insert(&mut crossing.by_residue[residue], number);
        }
        // Growing leaves holes in the heap, which come to nearly as much again.
        2 * words * (size_of::<u64>() + size_of::<u32>())
    }

    #[inline(always)]
    pub fn along(&mut self, cell: Cell, step: Cell) -> OnLines {
        if self.ride.is_one_way {
            return OnLines::Some(bits_of(|at| self.holds(cell + step * at as i64)));
        }
        let Some(crossing) = self.crossings.iter_mut().find(|crossing| crossing.serves(self.ride, step)) else {
            return self.along_own_direction(cell, step);
        };
        let (residue, number) = crossing.locate(self.ride, cell);
        let lines = &mut crossing.by_residue[residue];
        match lines.word_at(number) {
            u64::MAX => OnLines::Run(lines.run_from(number)),
            bits => OnLines::Some(bits),
        }
    }

    /// Such a leg goes round the strands of one straight line.
    #[inline(always)]
    fn along_own_direction(&self, cell: Cell, step: Cell) -> OnLines {
        debug_assert_eq!(step.across(self.ride.step), 0);
        let mut bits = 0;
        for strand in 0..self.ride.strands {
            bits |= u64::from(self.holds(cell + step * strand)) << strand;
        }
        let mut known = self.ride.strands;
        while known < 64 {
            bits |= bits << known;
            known *= 2;
        }
        if bits == u64::MAX { OnLines::Run(u64::MAX) } else { OnLines::Some(bits) }
    }
}

#[inline(always)]
fn bits_of(is_set: impl Fn(usize) -> bool) -> u64 {
    let mut bits = 0;
    for at in 0..64 {
        bits |= u64::from(is_set(at)) << at;
    }
    bits
}
