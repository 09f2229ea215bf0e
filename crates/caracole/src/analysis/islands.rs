//! Mends solid patches that an island cuts in two. A band cuts a patch on every ring, and a string of islands on only some.

use super::patches::{RingPatch, Sample};
use super::ring_shape::RingShape;
use std::ops::Range;

/// The samples on each side in which the same patch is looked for whole.
const NEIGHBOURS: usize = 8;
/// An island is this many times narrower than the parts beside it.
const SLENDERNESS: f64 = 16.0;

pub fn mend(shape: RingShape, samples: &mut [Sample]) {
    // All are found first, so that a patch which was mended vouches for no other.
    let islands_of = |index: usize| -> Vec<bool> {
        let nearby = &samples[index.saturating_sub(NEIGHBOURS)..samples.len().min(index + NEIGHBOURS + 1)];
        (0..samples[index].patches.len()).map(|patch| ends_at_island(shape, &samples[index], patch, nearby)).collect()
    };
    let islands: Vec<Vec<bool>> = (0..samples.len()).map(islands_of).collect();
    for (sample, islands) in samples.iter_mut().zip(islands) {
        let mut mended: Vec<RingPatch> = Vec::new();
        let mut goes_on = false;
        for (&patch, ends_at_island) in sample.patches.iter().zip(islands) {
            match mended.last_mut() {
                Some(last) if goes_on => last.to = patch.to,
                _ => mended.push(patch),
            }
            goes_on = ends_at_island;
        }
        if goes_on && let [first, .., last] = &mut mended[..] {
            last.to = first.to + shape.len(sample.ring) as f64;
            mended.remove(0);
        }
        sample.patches = mended;
    }
}

fn ends_at_island(shape: RingShape, sample: &Sample, index: usize, nearby: &[Sample]) -> bool {
    let len = shape.len(sample.ring) as f64;
    let (patch, first) = (sample.patches[index], sample.patches[0]);
    let next = match sample.patches.get(index + 1) {
        Some(&next) => next,
        None if shape.is_closed() && index > 0 => RingPatch { from: first.from + len, to: first.to + len, ..first },
        None => return false,
    };
    let narrower = (patch.to - patch.from).min(next.to - next.from);
    if patch.solid.is_none() || patch.solid != next.solid || SLENDERNESS * (next.from - patch.to) > narrower {
        return false;
    }
    // A band moves a little from one sample to the next, so the whole patch has to reach well past the gap.
    let shares = (patch.to - narrower / 2.0) / len..(next.from + narrower / 2.0) / len;
    nearby.iter().any(|other| has_solid(shape, other, patch.solid, &shares))
}

/// Whether one patch of a letter covers some shares of the way round a ring.
fn has_solid(shape: RingShape, sample: &Sample, solid: Option<u8>, shares: &Range<f64>) -> bool {
    let len = shape.len(sample.ring) as f64;
    let covers = |lap: f64| {
        let (from, to) = ((shares.start + lap) * len, (shares.end + lap) * len);
        let patch = sample.patches.get(sample.patches.partition_point(|it| it.to < to));
        patch.is_some_and(|it| it.from <= from && it.solid == solid)
    };
    [0.0, -1.0, 1.0].into_iter().any(covers)
}
