//! The certificate, and step 1: its shape. Every later step relies on these checks.

use crate::refusal::{MAX_RING, Refusal};
use crate::spiral;
use serde::{Deserialize, de::IgnoredAny};

/// The largest proof file.
pub const MAX_BYTES: usize = 32 << 20;
const MAX_ARMIES: usize = 32;
const MAX_REACH: i128 = 64;

/// A game, and a claim about its board. Ring m is legs 4m to 4m + 3 of the spiral, and starts at (-m,-m).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// For each army, the offsets (dx,dy) that its piece attacks.
    pub offsets: Vec<Vec<(i32, i32)>>,
    /// Row i, column j is 1 when army i keeps army j out, and otherwise 0.
    pub keeps_out: Vec<Vec<u8>>,
    /// The first ring described.
    pub start_ring: u32,
    /// The rings in a period.
    pub period: u32,
    /// Each army's pieces before the start ring.
    pub ranks: Vec<u64>,
    /// In period k, counting from 0, leg `4 * (start_ring + period * k) + i` is the segments `legs[i]` in order.
    pub legs: Vec<Vec<Segment>>,
}

/// A word, repeated `a + b * k` times in period k.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    /// A letter for each cell: `0` for empty, and `1` to `9` then `a` to `w` for the armies.
    pub word: String,
    /// The repeats in period 0.
    pub a: u32,
    /// The repeats added in each period.
    pub b: u32,
}

/// Read first, so that a newer file is refused for its version and not for its contents.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    /// Names and colours for people. The game that is checked is `offsets` and `keeps_out`.
    #[serde(rename = "game")]
    _game: Option<IgnoredAny>,
    offsets: Vec<Vec<(i32, i32)>>,
    keeps_out: Vec<Vec<u8>>,
    start_ring: u32,
    period: u32,
    ranks: Vec<u64>,
    legs: Vec<Vec<Segment>>,
}

fn require(holds: bool, cause: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Malformed(cause.into())) }
}

impl Segment {
    /// 0 for empty and n for the n-th army. A byte that is no letter gives a number that is no army.
    pub(crate) fn letters(&self) -> impl Iterator<Item = usize> + Clone {
        self.word.bytes().map(|byte| char::from(byte).to_digit(36).map_or(usize::MAX, |digit| digit as usize))
    }
}

impl Certificate {
    /// Reads a proof file, without checking it.
    pub fn from_json(json: &[u8]) -> Result<Certificate, Refusal> {
        if json.len() > MAX_BYTES {
            return Err(Refusal::TooLarge("a proof may be at most 32 MB"));
        }
        let unreadable = |error: serde_json::Error| {
            Refusal::Malformed(format!(
                "it is not a whole proof: {}",
                error.to_string().chars().take(200).collect::<String>()
            ))
        };
        let Heading { format, version } = serde_json::from_slice(json).map_err(unreadable)?;
        require(format == "caracole-proof", "its format is not caracole-proof")?;
        require(version == 1, &format!("it is a version {version} proof, and this checker reads version 1"))?;
        let Version1 { offsets, keeps_out, start_ring, period, ranks, legs, .. } =
            serde_json::from_slice(json).map_err(unreadable)?;
        Ok(Certificate { offsets, keeps_out, start_ring, period, ranks, legs })
    }

    /// The largest |dx| or |dy|, and at least 1.
    pub(crate) fn reach(&self) -> i128 {
        self.offsets.iter().flatten().flat_map(|&(dx, dy)| [dx, dy]).map(|d| i128::from(d).abs()).fold(1, i128::max)
    }

    pub(crate) fn check_shape(&self) -> Result<(), Refusal> {
        let (armies, start, period) = (self.offsets.len(), i128::from(self.start_ring), i128::from(self.period));
        require((1..=MAX_ARMIES).contains(&armies), "it must have 1 to 32 armies")?;
        require(self.reach() <= MAX_REACH, "an offset reaches more than 64 cells")?;
        for offsets in &self.offsets {
            let distinct: std::collections::BTreeSet<_> = offsets.iter().collect();
            require(distinct.len() == offsets.len() && !distinct.contains(&(0, 0)), "an offset is repeated or 0,0")?;
        }
        let is_row = |row: &Vec<u8>| row.len() == armies && row.iter().all(|&entry| entry <= 1);
        require(
            self.keeps_out.len() == armies && self.keeps_out.iter().all(is_row),
            "keeps_out is not a square of 0s and 1s with a row for each army",
        )?;
        require(self.ranks.len() == armies, "it must have a rank for each army")?;
        require(
            period >= 1 && self.legs.len() as i128 == 4 * period,
            "it must have four legs for each ring of a period",
        )?;

        let segments = || self.legs.iter().flatten();
        let letters: usize = segments().map(|segment| segment.word.len()).sum();
        if start + period > MAX_RING {
            return Err(Refusal::TooLarge("its first period ends beyond ring 100,000"));
        } else if letters > (1 << 25) / armies || segments().count() > (1 << 21) / armies {
            return Err(Refusal::TooLarge("it has more than 2^25 letters or 2^21 segments, times its armies"));
        }
        let is_word = |segment: &Segment| !segment.word.is_empty() && segment.letters().all(|letter| letter <= armies);
        require(segments().all(is_word), "a word is empty, or has a letter that is no army")?;
        require(segments().all(|segment| segment.a > 0 || segment.b > 0), "a segment is never repeated")?;
        for (index, leg) in self.legs.iter().enumerate() {
            let cells = |repeats: fn(&Segment) -> u32| -> i128 {
                leg.iter().map(|segment| i128::from(repeats(segment)) * segment.word.len() as i128).sum()
            };
            let length = spiral::length(index % 4, start + index as i128 / 4);
            require(
                cells(|it| it.a) == length && cells(|it| it.b) == 2 * period,
                &format!("leg {index} has the wrong length"),
            )?;
        }
        // The local rule determines the board only if no army runs out of pieces.
        let lasts = |army| segments().any(|it| it.letters().any(|letter| letter == army));
        require((1..=armies).all(lasts), "an army has no piece beyond the start ring")
    }
}
