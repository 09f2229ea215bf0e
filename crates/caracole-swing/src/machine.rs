//! The nodes and edges as a machine, stepped for whole boxes of counters at once. From here on there is no board.

use crate::certificate::{Certificate, Cycle, Edge};
use crate::int::int;
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, Meter, needed, require};

/// That of stepping one box over one edge.
const WORK_TO_STEP: u64 = 15;
/// No round or switch may take more rings.
const MOST_RINGS: i64 = 10_000;
/// A stage starts when l is from this many rounds' change away from 0...
pub const NEAR: i64 = 3;
/// ...to this many.
pub const FAR: i64 = 5;

/// What some edges in a row do: m gains `rings`, d gains `shift`, and l gains `rate * d` and a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub rings: i64,
    pub shift: i64,
    pub rate: i64,
    /// Bounds on that constant.
    pub least_gain: i64,
    pub most_gain: i64,
}

impl Path {
    pub fn round_of(&Cycle { rings, shift, rate, gain, .. }: &Cycle) -> Path {
        Path { rings, shift, rate, least_gain: gain, most_gain: gain }
    }

    fn then(self, edge: &Edge) -> Checked<Path> {
        let gain = int(edge.rate) * self.shift + edge.gain;
        Ok(Path {
            rings: self.rings + 1,
            shift: (int(self.shift) + edge.shift).get()?,
            rate: (int(self.rate) + edge.rate).get()?,
            least_gain: (gain + self.least_gain).get()?,
            most_gain: (gain + self.most_gain).get()?,
        })
    }

    /// Whether the two differ only in their gains.
    pub fn is_like(self, other: Path) -> bool {
        (self.rings, self.shift, self.rate) == (other.rings, other.shift, other.rate)
    }

    /// With the gains of a like path too.
    pub fn hull(self, other: Path) -> Path {
        debug_assert!(self.is_like(other));
        Path {
            least_gain: self.least_gain.min(other.least_gain),
            most_gain: self.most_gain.max(other.most_gain),
            ..self
        }
    }

    /// What it adds to l.
    pub fn lift(self, offset: Range) -> Range {
        offset * self.rate + Range::new(self.least_gain, self.most_gain)
    }
}

/// For each t, the rings from `first` to `last`, or for ever.
#[derive(Clone, Copy, Debug)]
pub struct Rings {
    pub first: Poly,
    pub last: Option<Poly>,
}

impl Rings {
    pub fn from(first: Poly) -> Rings {
        Rings { first, last: None }
    }

    pub fn later(self, rings: impl Into<Poly> + Copy) -> Rings {
        Rings { first: self.first + rings, last: self.last.map(|last| last + rings) }
    }
}

/// For each t, the states at a node whose counters are in three ranges.
#[derive(Clone, Copy, Debug)]
pub struct Boxed {
    pub node: usize,
    pub ring: Rings,
    pub offset: Range,
    pub lead: Range,
}

impl Boxed {
    /// The least and the greatest value of a cut, where there is one.
    fn values(&self, [one, per_ring, per_offset]: [i64; 3]) -> (Option<Poly>, Option<Poly>) {
        let rest = Range::exactly(one) + self.offset * per_offset;
        let first = Some(self.ring.first * per_ring);
        let last = if per_ring == 0 { first } else { self.ring.last.map(|last| last * per_ring) };
        let (low, high) = if per_ring < 0 { (last, first) } else { (first, last) };
        (low.map(|low| low + rest.low), high.map(|high| high + rest.high))
    }
}

impl Cycle {
    /// That of l while the machine goes round, and that of d when it starts to. Each round takes d the other way.
    pub(crate) fn sign(&self) -> i64 {
        -self.shift.signum()
    }

    /// The leads that are from `near` to `far` rounds' change from 0, when |d| is `size`.
    pub(crate) fn leads(&self, size: Poly, near: i64, far: i64) -> Range {
        Range::new(size * near, size * far) * self.rate * self.sign()
    }
}

/// A node's cuts and edges, where neighbours that do the same to the counters are one.
struct Choices<'a> {
    cuts: Vec<[i64; 3]>,
    edges: Vec<Option<&'a Edge>>,
}

pub struct Machine<'a> {
    pub certificate: &'a Certificate,
    pub meter: &'a Meter<'a>,
    choices: Vec<Choices<'a>>,
    /// For each node, the number of the cycle that it is the head of.
    pub cycle_at: Vec<Option<usize>>,
}

impl<'a> Machine<'a> {
    pub fn new(certificate: &'a Certificate, meter: &'a Meter<'a>) -> Machine<'a> {
        let effect = |edge: &Option<&Edge>| edge.map(|edge| (edge.next, edge.shift, edge.rate, edge.gain));
        let mut choices = Vec::new();
        for node in &certificate.nodes {
            let mut joined = Choices { cuts: vec![node.cuts[0]], edges: Vec::new() };
            for (edge, &cut) in node.edges.iter().map(Option::as_ref).zip(&node.cuts[1..]) {
                if joined.edges.last().map(effect) == Some(effect(&edge)) {
                    joined.cuts.pop();
                } else {
                    joined.edges.push(edge);
                }
                joined.cuts.push(cut);
            }
            choices.push(joined);
        }
        let mut cycle_at = vec![None; choices.len()];
        for (number, cycle) in certificate.cycles.iter().enumerate() {
            cycle_at[cycle.head] = Some(number);
        }
        Machine { certificate, meter, choices, cycle_at }
    }

    /// Takes a box over one more ring of a path, by every edge that cannot be ruled out, in the order of their leads. Every
    /// state in it has an edge, and |d| is at most `size` and the slack afterwards.
    pub fn step(&self, states: &Boxed, path: Path, size: Poly) -> Checked<Vec<(Boxed, Path)>> {
        let Certificate { start, denominator, narrowness, bounds, .. } = self.certificate;
        let Choices { cuts, edges } = &self.choices[states.node];
        self.meter.spend(WORK_TO_STEP * cuts.len() as u64)?;
        require(path.rings < MOST_RINGS, "a round or a switch does not end")?;
        let least_ring = states.ring.first;
        let is_narrow = Range::new(least_ring * -1, least_ring).surely_holds(states.offset * *narrowness)?;
        require(least_ring.surely_at_least(i64::from(start.ring))?, "a swing may come before the start ring")?;
        require(is_narrow, "a swing may be too wide for its ring")?;
        let scaled = states.lead * *denominator;
        let is_covered = match (states.values(cuts[0]), states.values(cuts[edges.len()])) {
            ((_, Some(from)), (Some(below), _)) => Range::new(from, below - 1).surely_holds(scaled)?,
            _ => false,
        };
        require(is_covered, "a swing may pass the last cut of a node")?;

        let mut outcomes = Vec::new();
        for (edge, cuts) in edges.iter().zip(cuts.windows(2)) {
            let (from, _) = states.values(cuts[0]);
            let (_, below) = states.values(cuts[1]);
            let between = Range::new(from.unwrap_or(scaled.low), below.map_or(scaled.high, |below| below - 1));
            let Some(lead) = states.lead.meet(between.over(*denominator))? else { continue };
            let edge = needed(*edge, "a swing may come where a node has no edge")?;
            let after = Boxed {
                node: edge.next,
                ring: states.ring.later(1),
                offset: states.offset + Range::exactly(edge.shift),
                lead: lead + Path::default().then(edge)?.lift(states.offset),
            };
            let widest = size + bounds.slack;
            require(Range::new(widest * -1, widest).surely_holds(after.offset)?, "a swing may overshoot its size")?;
            outcomes.push((after, path.then(edge)?));
        }
        Ok(outcomes)
    }
}
