//! What a proof claims.

use serde::Deserialize;

/// A game, and a claim about its board, in stages. Ring m is legs 4m to 4m + 3 of the spiral, and starts at (-m,-m).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// 1 or 2. Version 1 has a single stage, whose first periods are replayed. Version 2 is replayed only just past
    /// its start ring.
    pub version: u8,
    /// For each army, the offsets (dx,dy) that its piece attacks.
    pub offsets: Vec<Vec<(i32, i32)>>,
    /// Row i, column j is 1 when army i keeps army j out, and otherwise 0.
    pub keeps_out: Vec<Vec<u8>>,
    /// The first ring of the first stage.
    pub start_ring: u32,
    /// Each army's pieces before the start ring.
    pub ranks: Vec<u64>,
    /// Each starts on the ring after the last of the one before, so they can neither overlap nor leave a gap.
    pub stages: Vec<Stage>,
}

/// Some whole periods of rings.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// The rings in a period.
    pub period: u32,
    /// How many periods it lasts. The last stage has `None`, and lasts for ever.
    pub periods: Option<u32>,
    /// In period k, counting from 0, the stage's leg `4 * period * k + i` is the segments `legs[i]` in order.
    pub legs: Vec<Vec<Segment>>,
}

/// A word, repeated `a + b * k` times in period k of its stage.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    /// A letter for each cell: `0` for empty, and `1` to `9` then `a` to `w` for the armies.
    pub word: String,
    /// The repeats in the stage's period 0.
    pub a: u32,
    /// The repeats added in each period. It may be negative, if the stage ends in time.
    pub b: i64,
}

impl Segment {
    /// 0 for empty and n for the n-th army. A byte that is no letter gives a number that is no army.
    pub(crate) fn letters(&self) -> impl Iterator<Item = usize> + Clone {
        self.word.bytes().map(|byte| char::from(byte).to_digit(36).map_or(usize::MAX, |digit| digit as usize))
    }

    pub(crate) fn repeats(&self, k: i128) -> i128 {
        i128::from(self.a) + i128::from(self.b) * k
    }
}

impl Stage {
    /// Its rings, if it ends.
    pub(crate) fn rings(&self) -> Option<i128> {
        self.periods.map(|periods| i128::from(periods) * i128::from(self.period))
    }
}

impl Certificate {
    pub(crate) fn reach(&self) -> i128 {
        reach(&self.offsets)
    }
}

/// The largest |dx| or |dy|, and at least 1.
pub fn reach(offsets: &[Vec<(i32, i32)>]) -> i128 {
    offsets.iter().flatten().flat_map(|&(dx, dy)| [dx, dy]).map(|d| i128::from(d).abs()).fold(1, i128::max)
}
