//! Follows each patch of the rim inwards through the samples.

use super::patches::{RingPatch, Sample};
use super::ring_shape::RingShape;
use super::trend::{Points, median, range};

/// Two patches are the same if they have this much of their joint length in common.
const LIKENESS: f64 = 0.6;
/// A flaw or a chance likeness may hide a patch for this many samples running.
const MOST_MISSES: usize = 3;
/// The rim is judged by the rings beyond this share of the radius.
pub const RECENT: f64 = 0.85;
/// A patch has lasted if it is seen as far in as that, and this often.
const LASTING: usize = 6;
/// It must be seen in this share of the samples since then. Patches of noise line up by chance now and then.
const STEADINESS: f64 = 0.8;
/// Widths differ by this many cells from ring to ring, just from how a border is jagged. The smallest boards
/// have to make do with less.
const JAGGEDNESS: f64 = 6.0;

/// A patch of the rim, and each of its edges as a position against the ring, innermost first.
pub struct Track {
    pub patch: RingPatch,
    pub from: Points,
    pub to: Points,
}

/// The patches of the last sample that have lasted, and are not stripes of a steady width.
pub fn sectors(shape: RingShape, samples: &[Sample]) -> Vec<Track> {
    let Some(rim) = samples.last() else { return Vec::new() };
    let has_lasted = |track: &Track| {
        let seen = track.from.len();
        let first_ring = track.from[0].0;
        let samples_since = samples.len() - samples.partition_point(|sample| (sample.ring as f64) < first_ring);
        seen >= LASTING && first_ring <= RECENT * rim.ring as f64 && seen as f64 >= STEADINESS * samples_since as f64
    };
    let tracks = rim.patches.iter().map(|&patch| follow(shape, patch, samples)).filter(has_lasted);
    tracks.filter(|track| widening(&track.from, &track.to).abs() > 0.25).collect()
}

fn follow(shape: RingShape, patch: RingPatch, samples: &[Sample]) -> Track {
    let mut from = Vec::new();
    let mut to = Vec::new();
    let mut misses = 0;
    let mut latest = patch;
    let mut latest_len = shape.len(samples[samples.len() - 1].ring) as f64;
    for sample in samples.iter().rev() {
        let len = shape.len(sample.ring) as f64;
        let start = latest.from * len / latest_len;
        let end = latest.to * len / latest_len;
        let is_alike = |it: &RingPatch| {
            let common = it.to.min(end) - it.from.max(start);
            it.solid == patch.solid && common >= LIKENESS * (it.to.max(end) - it.from.min(start))
        };
        // Near the start of a ring, the same patch may be found a lap earlier or later.
        let laps: &[f64] = if shape.is_closed() { &[0.0, -1.0, 1.0] } else { &[0.0] };
        let on_lap = |lap: &f64| {
            let middle = (start + end) / 2.0 - lap * len;
            let nearest = sample.patches.get(sample.patches.partition_point(|it| it.to < middle))?;
            Some(RingPatch { from: nearest.from + lap * len, to: nearest.to + lap * len, ..*nearest })
        };
        match laps.iter().filter_map(on_lap).find(is_alike) {
            Some(found) => {
                from.push((sample.ring as f64, found.from));
                to.push((sample.ring as f64, found.to));
                latest = found;
                latest_len = len;
                misses = 0;
            }
            None if misses == MOST_MISSES => break,
            None => misses += 1,
        }
    }
    from.reverse();
    to.reverse();
    Track { patch, from, to }
}

/// Where an edge crosses a ring, if it was seen there.
pub fn position_on(edge: &Points, ring: f64) -> Option<f64> {
    let index = edge.binary_search_by(|point| point.0.total_cmp(&ring)).ok()?;
    Some(edge[index].1)
}

/// Combines two edges' positions, on the rings that both were seen on.
pub fn paired(one: &Points, other: &Points, combine: impl Fn(f64, f64) -> f64) -> Points {
    let both = |&(ring, position): &(f64, f64)| Some((ring, combine(position, position_on(other, ring)?)));
    one.iter().filter_map(both).collect()
}

/// How the width between two edges has lately changed: 1 if in proportion to the radius, and 0 if not at all.
pub fn widening(from: &Points, to: &Points) -> f64 {
    let mut widths = paired(from, to, |from, to| to - from);
    let radius = widths[widths.len() - 1].0;
    widths.retain(|&(ring, _)| ring >= radius / 2.0);
    // The thirds are of the rings, since the last of a vast board's are measured more closely.
    let third = (radius - widths[0].0) / 3.0;
    let inner_third = &widths[..widths.partition_point(|it| it.0 <= widths[0].0 + third)];
    let outer_third = &widths[widths.partition_point(|it| it.0 < radius - third)..];
    let middle = |part: &[(f64, f64)]| (median(part.iter().map(|it| it.0)), median(part.iter().map(|it| it.1)));
    let (inner_ring, inner) = middle(inner_third);
    let (outer_ring, outer) = middle(outer_third);
    if (outer - inner).abs() <= JAGGEDNESS.min(radius / 8.0) {
        0.0
    } else {
        (outer - inner) / outer.max(inner) / (1.0 - inner_ring / outer_ring)
    }
}

/// The share by which the width between two edges has varied, in as many rings as a patch has to last.
pub fn unsteadiness(from: &Points, to: &Points) -> f64 {
    let widths = paired(from, to, |from, to| to - from);
    let (radius, width) = widths[widths.len() - 1];
    let (least, most) = range(widths.iter().filter(|it| it.0 >= RECENT * radius).map(|it| it.1));
    (most - least - 2.0 * JAGGEDNESS) / width
}
