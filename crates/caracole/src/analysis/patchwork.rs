//! Tells changing patches from noise, in a stretch that is neither a sector nor a band.
//!
//! A wide stretch is judged in parts, and each part on all the recent rings. If it were judged whole, or on one ring,
//! a board with both would go from no noise to all noise and back between one radius and the next.

use super::patches::Sample;
use super::report::{RegionKind, RimStretch};
use super::ring_shape::RingShape;
use super::tracking::{RECENT, position_on};
use super::trend::Points;

/// No part is wider than this share of the ring.
const WIDEST_PART: f64 = 1.0 / 16.0;
/// A part is not called noise if this much of it is in large patches...
const PATCHWORK: f64 = 0.75;
/// ...which have this share of the ring, or a quarter of the stretch. A crowd of small ones that come and go is noise.
const LARGE_PATCH: f64 = 0.02;

/// Cuts what lies between two edges into changing patches and noise. Both edges end on the rim.
pub fn patches_and_noise(shape: RingShape, from: &Points, to: &Points, samples: &[Sample]) -> Vec<RimStretch> {
    let (radius, start) = from[from.len() - 1];
    let end = to[to.len() - 1].1;
    let parts = ((end - start) / (WIDEST_PART * shape.len(radius as u64) as f64)).ceil() as usize;
    let recent = samples.iter().rev().take_while(|sample| sample.ring as f64 >= RECENT * radius);
    let crossings: Vec<Crossing> = recent.filter_map(|sample| Crossing::of(shape, from, to, sample)).collect();
    let mut stretches: Vec<RimStretch> = Vec::new();
    for part in 0..parts {
        let shares = [part, part + 1].map(|edge| edge as f64 / parts as f64);
        let covered: f64 = crossings.iter().map(|crossing| crossing.in_large_patches(shares)).sum();
        let is_patchwork = covered > PATCHWORK * crossings.len() as f64;
        let kind = if is_patchwork { RegionKind::Patches } else { RegionKind::Noise };
        let [from, to] = shares.map(|share| start + share * (end - start));
        match stretches.last_mut() {
            Some(last) if last.kind == kind => last.to = to,
            _ => stretches.push(RimStretch { kind, from, to }),
        }
    }
    stretches
}

/// A stretch, on the ring of one sample.
struct Crossing {
    /// The ends of each large patch, from 0 at the stretch's start to 1 at its end.
    large_patches: Vec<[f64; 2]>,
}

impl Crossing {
    /// `None` unless both edges were seen on that ring, and apart.
    fn of(shape: RingShape, from: &Points, to: &Points, sample: &Sample) -> Option<Crossing> {
        let start = position_on(from, sample.ring as f64)?;
        let width = position_on(to, sample.ring as f64)? - start;
        if width <= 0.0 {
            return None;
        }
        let len = shape.len(sample.ring) as f64;
        let large = (LARGE_PATCH * len / width).min(0.25);
        let share = |position: f64| ((position - start) / width).clamp(0.0, 1.0);
        let on_lap =
            |lap: f64| sample.patches.iter().map(move |patch| [share(patch.from + lap), share(patch.to + lap)]);
        let patches = [-len, 0.0, len].into_iter().flat_map(on_lap);
        Some(Crossing { large_patches: patches.filter(|[from, to]| to - from >= large).collect() })
    }

    /// The share of a part that is in large patches.
    fn in_large_patches(&self, [start, end]: [f64; 2]) -> f64 {
        let shared = |[from, to]: &[f64; 2]| (to.min(end) - from.max(start)).max(0.0);
        self.large_patches.iter().map(shared).sum::<f64>() / (end - start)
    }
}
