//! Fits a straight line to something that is measured on many rings.

/// Each is a ring and a value, innermost first.
pub type Points = Vec<(f64, f64)>;

/// A fit may start at each of these shares of the radius. The early rings of a game are often unlike the rest.
const STARTS: [f64; 6] = [1.0 / 32.0, 1.0 / 16.0, 1.0 / 8.0, 1.0 / 4.0, 1.0 / 2.0, 3.0 / 4.0];
/// Fewer points than this cannot show whether parts of them agree.
const FEWEST_POINTS: usize = 12;

/// The rings to come may surprise this many times as much as those before did.
const MARGIN: f64 = 2.0;

/// How fast a value grows with the ring, in the end.
#[derive(Clone, Copy, Debug)]
pub struct Trend {
    pub slope: f64,
    /// The most by which a fit to two thirds of the rings differs.
    pub error: f64,
    /// How many rings were fitted.
    pub rings: f64,
}

impl Trend {
    /// The steadiest of several fits: from each start, and with or without a term in √r. `None` if there are too few
    /// points.
    pub fn of(points: &[(f64, f64)]) -> Option<Trend> {
        let radius = points.last()?.0;
        let outer = |start: &f64| &points[points.partition_point(|it| it.0 < start * radius)..];
        let ranges = STARTS.iter().map(outer).filter(|range| range.len() >= FEWEST_POINTS);
        let fits = ranges.flat_map(|range| [false, true].map(|has_root| Trend::over(range, has_root)));
        fits.min_by(|one, other| one.error.total_cmp(&other.error))
    }

    /// How far off a slope may prove, four times as far out. The fits to one board agree far better than that, since a
    /// pattern can hold for thousands of rings and then turn. So this asks how far off it would have been to say it of
    /// half of the rings, or of a quarter. `None` if the points do not go back that far.
    pub fn foresight(points: &[(f64, f64)], slope: f64) -> Option<f64> {
        let radius = points.last()?.0;
        let miss = |share: f64| {
            let earlier = Trend::of(&points[..points.partition_point(|it| it.0 <= share * radius)])?;
            Some((earlier.slope - slope).abs() + earlier.error)
        };
        Some(MARGIN * miss(1.0)?.max(miss(0.5)?).max(miss(0.25)?))
    }

    fn over(points: &[(f64, f64)], has_root: bool) -> Trend {
        let whole = tapered_slope(points, has_root);
        let part = points.len() * 2 / 3;
        let parts = (0..=4).map(|step| &points[step * (points.len() - part) / 4..][..part]);
        let error = parts.map(|part| (tapered_slope(part, has_root) - whole).abs()).fold(0.0, f64::max);
        Trend { slope: whole, error, rings: points[points.len() - 1].0 - points[0].0 }
    }
}

/// Least squares. Each point is weighed by the rings that it stands for, and the weights fade out at both ends, so that
/// a swing which is cut short there does not tilt the line.
fn tapered_slope(points: &[(f64, f64)], has_root: bool) -> f64 {
    let first = points[0];
    let last = points[points.len() - 1];
    let rings_around = |index: usize| points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
    let start = first.0 - rings_around(0) / 2.0;
    let end = last.0 + rings_around(points.len() - 1) / 2.0;
    let weight =
        |(index, point): (usize, &(f64, f64))| rings_around(index) * ((point.0 - start) * (end - point.0)).powi(2);
    let weights: Vec<f64> = points.iter().enumerate().map(weight).collect();
    let dot = |one: &[f64], other: &[f64]| (0..weights.len()).map(|at| weights[at] * one[at] * other[at]).sum::<f64>();
    let without = |term: &mut Vec<f64>, other: &[f64]| {
        let part = dot(term, other) / dot(other, other);
        term.iter_mut().zip(other).for_each(|(value, other)| *value -= part * other);
    };
    // What is left of the ring, once the other terms are taken out of it, is all that can explain the slope.
    let (ones, mut rings): (Vec<f64>, Vec<f64>) = points.iter().map(|it| (1.0, it.0)).unzip();
    without(&mut rings, &ones);
    if has_root {
        let mut roots = points.iter().map(|it| it.0.sqrt()).collect();
        without(&mut roots, &ones);
        without(&mut rings, &roots);
    }
    // Fitting only what the chord leaves keeps rounding errors small.
    let chord = (last.1 - first.1) / (last.0 - first.0);
    let values: Vec<f64> = points.iter().map(|it| it.1 - first.1 - chord * (it.0 - first.0)).collect();
    chord + dot(&values, &rings) / dot(&rings, &rings)
}

/// The slope of the plain line that fits two or more points.
pub fn slope(points: &[(f64, f64)]) -> f64 {
    tapered_slope(points, false)
}

/// Each value less that line, which is placed so that the median is 0.
pub fn less_trend(points: &[(f64, f64)]) -> Points {
    let slope = slope(points);
    let level = median(points.iter().map(|&(ring, value)| value - slope * ring));
    points.iter().map(|&(ring, value)| (ring, value - slope * ring - level)).collect()
}

/// From the least value to the greatest.
pub fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// There must be a value.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
