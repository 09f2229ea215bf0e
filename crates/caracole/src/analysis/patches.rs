//! Finds the stretches of a few consecutive rings in which each has one word.

use super::ring_shape::RingShape;
use crate::spelling::{Repeat, tidied, tidied_closely};

/// The rings of a sample. On a single one, two weaves may look alike.
pub const DEPTH: u64 = 6;
/// A patch has this many cells, and this share of its ring.
const NARROWEST: (f64, f64) = (40.0, 1.0 / 4000.0);

/// A board is *small* if its last ring has fewer cells than this. The sectors of one are narrower than those patches.
const SMALL_RING: i64 = 1200;

/// Finds patches. It looks more closely at the rings of a small board.
#[derive(Clone, Copy, Debug)]
pub struct PatchFinder {
    pub shape: RingShape,
    pub is_small: bool,
}

impl PatchFinder {
    pub fn new(shape: RingShape, radius: u64) -> PatchFinder {
        PatchFinder { shape, is_small: shape.len(radius) < SMALL_RING }
    }

    /// The fewest cells of a patch.
    fn narrowest(self, ring: u64) -> f64 {
        let len = self.shape.len(ring) as f64;
        if self.is_small { (len / 40.0).max(4.0) } else { NARROWEST.0.max(NARROWEST.1 * len) }
    }

    pub fn tidy(self, ring: u64, cells: &[Repeat]) -> Vec<Repeat<'static>> {
        if self.is_small { tidied_closely(cells, self.narrowest(ring) as usize + 2) } else { tidied(cells) }
    }

    /// The rings are tidy, and end with `ring`.
    pub fn sample(self, ring: u64, rings: &[Vec<Repeat>]) -> Sample {
        let shape = self.shape;
        let narrowest = self.narrowest(ring);
        let len = shape.len(ring) as f64;
        let is_wide = |patch: &RingPatch| patch.to - patch.from >= narrowest;
        let of_ring = |repeats: &Vec<Repeat>| -> Vec<RingPatch> {
            let own_len = repeats.last().map_or(1, |last| last.cells.end) as f64;
            let patch = |repeat: &Repeat| RingPatch {
                from: (repeat.cells.start as f64 * len / own_len).round(),
                to: (repeat.cells.end as f64 * len / own_len).round(),
                solid: if let [letter] = *repeat.word { Some(letter) } else { None },
            };
            repeats.iter().filter(|repeat| repeat.repeats()).map(patch).filter(is_wide).collect()
        };
        let in_common =
            |ones: Vec<RingPatch>, others: Vec<RingPatch>| overlaps(&ones, &others).filter(is_wide).collect();
        let whole = rings.iter().map(of_ring).reduce(in_common).unwrap_or_default();
        // Only a solid weave is the same on both sides of a corner, such as the one where a ring starts.
        let legs: Vec<RingPatch> =
            shape.legs(ring).map(|leg| RingPatch { from: leg.start as f64, to: leg.end as f64, solid: None }).collect();
        let cut = |&patch: &RingPatch| {
            if patch.solid.is_some() { vec![patch] } else { overlaps(&[patch], &legs).filter(is_wide).collect() }
        };
        let mut patches: Vec<RingPatch> = whole.iter().flat_map(cut).collect();
        if let [first, .., last] = &mut patches[..]
            && shape.is_closed()
            && (first.from, last.to) == (0.0, len)
            && first.solid.is_some()
            && first.solid == last.solid
        {
            last.to += first.to;
            patches.remove(0);
        }
        Sample { ring, patches }
    }
}

/// Its edges are positions on the outermost ring. One that runs past the ring's end goes on from its start.
#[derive(Clone, Copy, Debug)]
pub struct RingPatch {
    pub from: f64,
    pub to: f64,
    /// The letter of all its cells, if they are alike.
    pub solid: Option<u8>,
}

#[derive(Debug)]
pub struct Sample {
    /// The outermost.
    pub ring: u64,
    pub patches: Vec<RingPatch>,
}

fn overlaps(mut ones: &[RingPatch], mut others: &[RingPatch]) -> impl Iterator<Item = RingPatch> {
    std::iter::from_fn(move || {
        let one = *ones.first()?;
        let other = *others.first()?;
        if one.to < other.to {
            ones = &ones[1..]
        } else {
            others = &others[1..]
        }
        let solid = one.solid.filter(|_| one.solid == other.solid);
        Some(RingPatch { from: one.from.max(other.from), to: one.to.min(other.to), solid })
    })
}
