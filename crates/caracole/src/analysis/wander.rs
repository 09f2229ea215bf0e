//! How a border strays from a straight line, and whether it swings.
//!
//! Its spread about a line is taken in each doubling of the radius, and the median power of r is rounded to 0, ½ or 1.
//! That needs two doublings to compare.

use super::report::{Growth, JAGGED, Swing};
use super::schedule::close_from;
use super::trend::{self, Points, median};

/// Sizes are compared over this many doublings of the radius, at most.
const OCTAVES: i32 = 4;
const FEWEST_POINTS: usize = 6;
const FEWEST_SWINGS: usize = 4;
/// Swings are regular if nearly all are within this share of their median length.
const REGULARITY: f64 = 0.2;
/// A sawtooth goes one way for at least this share of the time.
const SAWTOOTH: f64 = 0.6;

/// The points of the outer half of the rings, then of the quarter before, and so on, as far as those are covered.
fn octaves(points: &[(f64, f64)]) -> impl Iterator<Item = &[(f64, f64)]> {
    let first = points[0].0;
    let radius = points[points.len() - 1].0;
    let beyond = move |ring: f64| points.partition_point(|it| it.0 <= ring);
    let ends = (0..OCTAVES)
        .map(move |octave| radius / 2f64.powi(octave))
        .take_while(move |&end| end == radius || first <= 0.6 * end);
    ends.map(move |end| &points[beyond(end / 2.0)..beyond(end)]).take_while(|octave| octave.len() >= FEWEST_POINTS)
}

/// How a size grows, given its value in each octave from the outermost. One odd octave does not sway it.
fn growth(sizes: &[f64]) -> Option<Growth> {
    let pairs = (0..sizes.len()).flat_map(|inner| (0..inner).map(move |outer| (outer, inner)));
    let powers = pairs.map(|(outer, inner)| (sizes[outer] / sizes[inner]).log2() / (inner - outer) as f64);
    (sizes.len() > 1).then(|| match median(powers) {
        ..0.25 => Growth::Bounded,
        ..0.75 => Growth::SquareRoot,
        _ => Growth::Linear,
    })
}

/// How far some positions stray from the line that fits them.
pub fn spread(points: &[(f64, f64)]) -> f64 {
    let (low, high) = trend::range(trend::less_trend(points).into_iter().map(|it| it.1));
    high - low
}

pub fn wanders(points: &[(f64, f64)]) -> Option<Growth> {
    let spreads: Vec<f64> = octaves(points).map(spread).collect();
    // Rings on which it was still straight say nothing of how it wanders now.
    let wandering = spreads.iter().take_while(|&&spread| spread > JAGGED).count();
    if *spreads.first()? <= JAGGED { Some(Growth::Bounded) } else { growth(&spreads[..wandering]) }
}

/// A regular swing in the outer rings, whose period and amplitude grow as the border wanders.
pub fn swing(points: &[(f64, f64)], wanders: Growth) -> Option<Swing> {
    let radius = points[points.len() - 1].0;
    let power = wanders.power();
    // The points have to be evenly spread, and close enough for the swing. One that grows with the radius is slow.
    let close = close_from(radius as u64) as f64;
    let outer = match wanders {
        Growth::Linear if close > 0.0 => &points[..points.partition_point(|it| it.0 <= close)],
        Growth::Linear => points,
        _ => &points[points.partition_point(|it| it.0 < close.max(radius / 2.0))..],
    };
    if outer.len() < FEWEST_POINTS {
        return None;
    }
    // On these scales every swing is alike: as long and as wide as it is at the rim.
    let phase = |ring: f64| match wanders {
        Growth::Linear => radius * ring.ln(),
        _ => radius * (ring / radius).powf(1.0 - power) / (1.0 - power),
    };
    let residues = trend::less_trend(outer);
    let wave: Points =
        residues.iter().map(|&(ring, offset)| (phase(ring), offset / (ring / radius).powf(power))).collect();
    let (low, high) = trend::range(wave.iter().map(|it| it.1));
    let rising = wave.windows(2).filter(|pair| pair[1].1 > pair[0].1).count() as f64 / (wave.len() - 1) as f64;
    // The slow flank is timed best.
    let starts = crossings(&wave, if rising >= 0.5 { (low, high) } else { (high, low) });
    let lengths: Vec<f64> = starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    if high - low <= JAGGED || lengths.len() < FEWEST_SWINGS || wave.len() < 4 * lengths.len() {
        return None;
    }
    let usual = median(lengths.iter().copied());
    let regular: Vec<f64> =
        lengths.iter().copied().filter(|length| (length / usual - 1.0).abs() <= REGULARITY).collect();
    (10 * regular.len() >= 9 * lengths.len()).then(|| Swing {
        period: regular.iter().sum::<f64>() / regular.len() as f64,
        amplitude: (high - low) / 2.0,
        is_sawtooth: rising.max(1.0 - rising) >= SAWTOOTH,
        count: lengths.len() as u64,
    })
}

/// Where a wave passes half way from one extreme to the other, having come from near the first.
fn crossings(wave: &[(f64, f64)], (from, to): (f64, f64)) -> Vec<f64> {
    let mut found = Vec::new();
    let mut is_armed = false;
    for pair in wave.windows(2) {
        let [before, after] = [pair[0].1, pair[1].1].map(|value| (value - from) / (to - from));
        is_armed |= before < 0.3;
        if is_armed && after >= 0.5 {
            found.push(pair[0].0 + (pair[1].0 - pair[0].0) * (0.5 - before) / (after - before));
            is_armed = false;
        }
    }
    found
}
