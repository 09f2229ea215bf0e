//! What the counts within each radius are heading for.

use super::conjecture::{FINEST, fraction_for};
use super::report::{Conjecture, Limit, Standing};
use super::schedule::{ring_after, spacing};
use super::trend::{Points, Trend};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::ops::RangeInclusive;

/// A share that follows from the borders is dropped if the counts are further from it than this many times their error.
const DISAGREEMENT: f64 = 10.0;
/// Limits are fitted one by one. If they miss a total of 1 by more than this, the counts have no trend to speak of.
const MOST_SURPLUS: f64 = 0.002;

/// The first of some rings that were all counted, and each army's pieces on each.
pub fn per_ring(standings: &[Standing], rings: &RangeInclusive<u64>) -> (u64, Vec<Vec<u64>>) {
    let pairs =
        || standings.windows(2).filter(|pair| pair[0].ring + 1 == pair[1].ring && rings.contains(&pair[1].ring));
    let pieces = |pair: &[Standing]| {
        pair[1].counts.iter().zip(&pair[0].counts).map(|(now, before)| (now - before) as u64).collect()
    };
    (pairs().next().map_or(0, |pair| pair[1].ring), pairs().map(pieces).collect())
}

/// Without those that were taken only to count single rings.
pub fn thinned(mut standings: Vec<Standing>) -> Vec<Standing> {
    let last = standings[standings.len() - 1].ring;
    let mut next = 0;
    standings.retain(|it| {
        let is_kept = it.ring >= next || it.ring == last;
        if is_kept {
            next = ring_after(it.ring, spacing(it.ring, last), last);
        }
        is_kept
    });
    standings
}

/// Compares the largest head start in the outer half of the rings with that in the quarter before. It is 0 if the
/// head start has stood still for the last tenth, whatever it did until then.
pub fn head_start_power(standings: &[Standing]) -> Option<f64> {
    let radius = standings[standings.len() - 1].ring;
    let largest = |rings: RangeInclusive<u64>| {
        let head_starts = standings.iter().filter(|it| rings.contains(&it.ring)).flat_map(Standing::head_starts);
        Some(head_starts.fold(0.0, f64::max)).filter(|&head_start| head_start > 0.0)
    };
    let power = (largest(radius / 2..=radius)? / largest(radius / 4..=radius / 2)?).log2();
    let tenth = radius / 10;
    let stands_still = tenth > 0 && largest(radius - tenth..=radius) == largest(radius - 2 * tenth..=radius - tenth);
    Some(if stands_still { power.min(0.0) } else { power })
}

/// `implied` are the shares that follow from the sectors and their borders, which can be far less simple than any that
/// the counts alone could single out.
pub fn limits(standings: &[Standing], implied: Option<Conjecture<Vec<BigRational>>>) -> Vec<Limit> {
    let limit = |letter: usize| {
        // Bands and offsets add a fixed number of cells to each ring, so this is a line whose slope is the limit.
        let point = |pair: &[Standing]| {
            let [before, now] = [0, 1].map(|it| pair[it].by_letter().nth(letter).expect("it is an army or empty"));
            let ring = (pair[0].ring + pair[1].ring + 1) as f64 / 2.0;
            (ring, ring * (now - before) as f64 / (pair[1].cells - pair[0].cells) as f64)
        };
        let points: Points = standings.windows(2).map(point).collect();
        let trend = Trend::of(&points)?;
        // The share of the whole board has yet to get there, too.
        let lag = (standings[standings.len() - 1].shares()[letter] - trend.slope).abs();
        let error = Trend::foresight(&points, trend.slope)?.max(lag);
        let agrees = |it: &Conjecture<BigRational>| {
            it.value.to_f64().is_some_and(|share| {
                (share - trend.slope).abs() <= DISAGREEMENT * trend.error + FINEST.max(1.0 / trend.rings)
            })
        };
        let from_borders = implied.as_ref().map(|it| Conjecture { value: it.value[letter].clone(), chance: it.chance });
        let from_counts = fraction_for(trend).map(|Conjecture { value: (top, bottom), chance }| Conjecture {
            value: BigRational::new(top.into(), bottom.into()),
            chance,
        });
        let conjecture = from_borders.filter(agrees).or(from_counts);
        Some(Limit { share: trend.slope.clamp(0.0, 1.0), error, conjecture })
    };
    let add_up = |limits: &Vec<Limit>| (limits.iter().map(|it| it.share).sum::<f64>() - 1.0).abs() <= MOST_SURPLUS;
    (0..=standings[0].counts.len()).map(limit).collect::<Option<_>>().filter(add_up).unwrap_or_default()
}
