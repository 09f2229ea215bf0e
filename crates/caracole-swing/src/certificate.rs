//! What a proof holds. None of it is trusted. `docs/swings.md` defines each field.

use caracole_check::{MAX_BYTES, Refusal};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// The `format` of its file.
pub const FORMAT: &str = "caracole-swing";

/// A game, a machine with three counters that plays it a ring at a time, and bounds that those counters keep.
///
/// The counters are the ring m, the offset d and the lead l. A *form* is (c + am + bd + el) / `denominator`, and is
/// written `[c, a, b, e]`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// [`FORMAT`].
    pub format: String,
    /// 1.
    pub version: u64,
    /// Names and colours for people, which are not read here.
    #[serde(default, skip_serializing)]
    pub game: IgnoredAny,
    /// For each army, the offsets (dx,dy) that its piece attacks.
    pub offsets: Vec<Vec<(i32, i32)>>,
    /// Row i, column j is 1 when army i keeps army j out, and otherwise 0.
    pub keeps_out: Vec<Vec<u8>>,
    /// Where the machine takes over from plain play, at node 0.
    pub start: Start,
    /// That of every form.
    pub denominator: i64,
    /// Every edge needs m to be at least this many times |d|.
    pub narrowness: i64,
    /// The ring that stands for ring m, once the fields are folded.
    pub small_ring: u32,
    /// In the order of the spiral.
    pub fields: Vec<Field>,
    /// How the swings are followed.
    pub bounds: Bounds,
    /// The cycles that the machine spends most rings in.
    pub cycles: Vec<Cycle>,
    /// Folded legs, with a letter for each cell. Nodes and edges refer to them by number.
    pub legs: Vec<String>,
    /// The states of the machine.
    pub nodes: Vec<Node>,
}

/// The counters where the machine starts.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// m.
    pub ring: u32,
    /// d.
    pub offset: i64,
    /// l.
    pub lead: i64,
    /// Each army's pieces before the rings of node 0.
    pub ranks: Vec<u64>,
}

/// A long stretch of a side that repeats. Most of it is hidden in a fold.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// From 0 to 3.
    pub side: usize,
    /// The cells in a block.
    pub block: usize,
    /// The coefficient of m in the form for the hidden blocks.
    pub per_ring: i64,
    /// That of d.
    pub per_offset: i64,
}

/// The rings just before ring m, as many as a leap can cross.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Four for each ring.
    pub legs: Vec<usize>,
    /// For each field, the cells before its fold on the oldest ring, and the constant of its form.
    pub folds: Vec<(usize, i64)>,
    /// For each army, a form. They differ as the armies' pieces before these rings do.
    pub ranks: Vec<[i64; 4]>,
    /// Forms without their last coefficient. There is one more than there are edges.
    pub cuts: Vec<[i64; 3]>,
    /// Edge i is taken if l is at least cut i, and below the next. `None` if nothing is claimed there.
    pub edges: Vec<Option<Edge>>,
}

/// One ring. It adds `rate * d + gain` to l, then `shift` to d, and 1 to m.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the struct's own comment defines the last three")]
pub struct Edge {
    /// Ring m and some more, as they would be if the board ended there.
    pub legs: Vec<usize>,
    /// The node that it leads to.
    pub next: usize,
    pub shift: i64,
    pub rate: i64,
    pub gain: i64,
}

/// Edges that lead from a node back to it. A round of them changes d and l as one [`Edge`] does.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the struct's own comment defines the last three")]
pub struct Cycle {
    /// That node.
    pub head: usize,
    /// The edges in a round.
    pub rings: i64,
    pub shift: i64,
    pub rate: i64,
    pub gain: i64,
}

/// The constants of the argument about swings. The *size* of a swing is |d| at the start of a stage.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// Sizes that differ by a multiple of this are followed together.
    pub modulus: i64,
    /// No stage changes the size by more than this.
    pub slack: i64,
    /// The least size at which the true run goes by whole stages.
    pub leap_from: i64,
    /// The size stays above this, once the true run has been left.
    pub floor: i64,
    /// It stays below the curve m = `ceiling` × size². This is a numerator and a denominator.
    pub ceiling: (i64, i64),
    /// Near the ceiling, a stage is cut after k × size / modulus + c rounds, for each (k, c).
    pub pauses: Vec<(i64, i64)>,
    /// A swing is *small* if m is at least this times size².
    pub small: i64,
    /// The stages for which a near-tie is followed, before its leads are rounded.
    pub patience: u32,
}

/// Read first, so that a newer file is refused for its version and not for its contents.
#[derive(Deserialize)]
struct Heading {
    version: u64,
}

impl Certificate {
    /// Reads a file, without checking it.
    pub fn from_json(json: &[u8]) -> Result<Certificate, Refusal> {
        if json.len() > MAX_BYTES {
            return Err(Refusal::TooLarge("a proof may be at most 128 MB"));
        }
        let broken = |error: serde_json::Error| {
            Refusal::Malformed(format!("it is not a whole proof: {:.300}", error.to_string()))
        };
        let Heading { version } = serde_json::from_slice(json).map_err(broken)?;
        if version != 1 {
            let cause = format!("it is a version {version} proof of swings, and this checker reads version 1");
            return Err(Refusal::Malformed(cause));
        }
        serde_json::from_slice(json).map_err(broken)
    }

    /// The most rings that a leap crosses, and so the rings of a node.
    pub(crate) fn reach(&self) -> usize {
        caracole_check::reach(&self.offsets) as usize
    }

    /// The columns on each side of a fold that have to repeat: a block, and a leap each way from it.
    pub(crate) fn margin(&self, field: &Field) -> usize {
        field.block + 2 * self.reach()
    }
}
