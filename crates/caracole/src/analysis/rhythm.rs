//! Periods in the counts per ring.

use super::report::Rhythm;
use super::trend::{self, Points};

/// Fewer rings than this show nothing.
const FEWEST_RINGS: usize = 12;
/// A rhythm brings the correlation back up by this much, after it has fallen...
const RISE: f64 = 0.4;
/// ...and to at least this, and to this many times what noise would give.
const LEAST_CORRELATION: (f64, f64) = (0.2, 5.0);

/// The least period at which every count grows by a steady amount, given the counts of consecutive rings.
pub fn exact_period(counts: &[Vec<u64>]) -> Option<usize> {
    (1..=counts.len() / 3).find(|&period| {
        counts.windows(2 * period + 1).all(|rings| {
            let mut triples = rings[0].iter().zip(&rings[period]).zip(&rings[2 * period]);
            triples.all(|((first, second), third)| first + third == 2 * second)
        })
    })
}

/// An exact rhythm, or else the strongest rough one, and any that is left when that is averaged out.
pub fn rhythms(counts: &[Vec<u64>]) -> Vec<Rhythm> {
    if let Some(period) = exact_period(counts).filter(|_| counts.len() >= FEWEST_RINGS) {
        return vec![Rhythm { period: period as u64, is_exact: true, correlation: 1.0, rings: counts.len() as u64 }];
    }
    let Some(quick) = rough_rhythm(counts) else { return Vec::new() };
    let total = |rings: &[Vec<u64>]| (0..rings[0].len()).map(|army| rings.iter().map(|it| it[army]).sum()).collect();
    let slow = rough_rhythm(&counts.chunks_exact(quick.period as usize).map(total).collect::<Vec<_>>());
    let in_rings = |it: Rhythm| Rhythm { period: it.period * quick.period, rings: quick.rings, ..it };
    [quick].into_iter().chain(slow.map(in_rings)).collect()
}

fn rough_rhythm(counts: &[Vec<u64>]) -> Option<Rhythm> {
    let rings = Some(counts.len() as u64).filter(|_| counts.len() >= FEWEST_RINGS)?;
    let correlations = autocorrelation(counts);
    let least = LEAST_CORRELATION.0.max(LEAST_CORRELATION.1 / (rings as f64).sqrt());
    let mut trough = 1.0f64;
    let mut peaks = Vec::new();
    for (lag, three) in (1..).zip(correlations.windows(3)) {
        trough = trough.min(three[1]);
        if three[1] >= three[0].max(three[2]).max(least).max(trough + RISE) {
            peaks.push((lag, three[1]));
        }
    }
    // Multiples of a period correlate nearly as well, and may by chance do better.
    let best = trend::range(peaks.iter().map(|it| it.1)).1;
    let first = peaks.iter().find(|it| it.1 >= 0.9 * best)?.0;
    let (period, correlation) =
        *peaks.iter().filter(|it| (first..first * 3 / 2 + 1).contains(&it.0)).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Rhythm { period, is_exact: false, correlation, rings })
}

/// For each lag from 0 to a quarter of the rings, over all armies together.
fn autocorrelation(counts: &[Vec<u64>]) -> Vec<f64> {
    let mut sums = vec![0.0; counts.len() / 4 + 2];
    for army in 0..counts[0].len() {
        let points: Points = counts.iter().enumerate().map(|(ring, it)| (ring as f64, it[army] as f64)).collect();
        let residues = trend::less_trend(&points);
        let mean = residues.iter().map(|it| it.1).sum::<f64>() / residues.len() as f64;
        let wave: Vec<f64> = residues.iter().map(|it| it.1 - mean).collect();
        for (lag, sum) in sums.iter_mut().enumerate() {
            *sum += dot(&wave[lag..], &wave) / (wave.len() - lag) as f64;
        }
    }
    sums.iter().map(|sum| (sum / sums[0]).clamp(-1.0, 1.0)).collect()
}

/// As far as `one` goes. Several sums at once are several times as fast.
fn dot(one: &[f64], other: &[f64]) -> f64 {
    let mut sums = [0.0; 8];
    for (ones, others) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += ones[lane] * others[lane]);
    }
    let rest = one.len() / 8 * 8..one.len();
    sums.iter().sum::<f64>() + rest.map(|at| one[at] * other[at]).sum::<f64>()
}
