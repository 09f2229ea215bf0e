//! Fractions that fit a measurement far better than chance.

use super::report::Conjecture;
use super::trend::Trend;

/// A fraction is offered if a number at random would fit one as well less often than this.
const MOST_CHANCE: f64 = 0.01;
/// It may miss by this many times the error, which is only an estimate.
const LEEWAY: f64 = 5.0;
/// Rounding hides any smaller error in a slope.
pub const FINEST: f64 = 1e-13;
const LARGEST_DENOMINATOR: i64 = 100_000;

/// A numerator and a denominator.
pub type Fraction = (i64, i64);

/// The fraction with the least denominator that a slope fits far better than chance.
pub fn fraction_for(trend: Trend) -> Option<Conjecture<Fraction>> {
    let fit = |(top, bottom): Fraction| {
        // A line of whole cells does not show its slope more finely than this.
        let error = trend.error + (bottom as f64 * trend.rings).powf(-1.5).max(FINEST);
        let miss = (top as f64 / bottom as f64 - trend.slope).abs();
        // There are about 3q²/π² fractions between 0 and 1 with a denominator of q or less.
        let as_simple = (0.304 * (bottom as f64).powi(2)).ceil();
        // A miss may be on either side, and the leeway about doubles the chances.
        let chance = 4.0 * error.max(miss) * as_simple;
        (miss <= LEEWAY * error).then_some(Conjecture { value: (top, bottom), chance })
    };
    convergents(trend.slope).find_map(fit).filter(|it| it.chance <= MOST_CHANCE)
}

/// Those of a number's continued fraction. Any fraction that fits far better than chance is among them.
fn convergents(number: f64) -> impl Iterator<Item = Fraction> {
    let mut rest = number;
    let mut last = (1, 0);
    let mut before = (0, 1);
    std::iter::from_fn(move || {
        let whole = rest.floor();
        let next = (whole * last.0 as f64 + before.0 as f64, whole * last.1 as f64 + before.1 as f64);
        rest = 1.0 / (rest - whole);
        before = last;
        last = (next.0 as i64, next.1 as i64);
        (next.1 <= LARGEST_DENOMINATOR as f64).then_some(last)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    fn guess(slope: f64, error: f64) -> Option<Fraction> {
        fraction_for(Trend { slope, error, rings: 1e5 }).map(|it| it.value)
    }

    #[test]
    fn a_fraction_needs_a_measurement_that_is_good_enough() {
        assert_eq!(guess(5.0 / 17.0 + 1e-7, 1e-6), Some((5, 17)));
        assert_eq!(guess(5.0 / 17.0 + 1e-7, 1e-3), None);
        assert_eq!([guess(3.0, 0.0), guess(-1e-13, 0.0), guess(2.0 - 1e-13, 0.0)], [(3, 1), (0, 1), (2, 1)].map(Some));
    }

    #[test]
    fn a_number_at_random_gets_one_as_seldom_as_is_claimed() {
        let mut random = SmallRng::seed_from_u64(1);
        for error in [1e-4, 1e-6, 1e-9] {
            let offered = (0..100_000).filter_map(|_| guess(random.random(), error)).count();
            assert!((100..1500).contains(&offered), "{offered} at {error}");
        }
    }
}
