//! The period with which a stage is best stated. A leap's may be longer than its legs need, and the checker needs one after
//! which the words of neighbouring rings are in phase again.

use crate::stage::{Description, Run, legs};
use num_integer::Integer;
use std::collections::BTreeSet;

/// A longer period is absurd.
const MOST_MULTIPLES: i64 = 1 << 15;

/// The same pattern with its least period, and with no end.
pub fn shortest(stage: &Description) -> Description {
    let divisors = (1..stage.period).filter(|period| stage.period % period == 0);
    let fits =
        |shorter: &Description| shorter.restated(stage.start_ring, stage.period / shorter.period).legs == stage.legs;
    divisors.map(|period| with_period(stage, period)).find(fits).unwrap_or_else(|| stage.restated(stage.start_ring, 1))
}

/// Its first rings, growing as fast as they do.
fn with_period(stage: &Description, period: i64) -> Description {
    let run = |run: &Run| Run { b: run.b * period / stage.period, ..run.clone() };
    let legs = stage.legs[..4 * period as usize].iter().map(|leg| leg.iter().map(run).collect()).collect();
    Description { start_ring: stage.start_ring, period, periods: None, extra_rings: 0, legs }
}

/// How many periods it takes for every border to move by whole words along the fields of the rings around it. With a
/// shorter period the checker would have to take the rings one by one. `None` if it is absurdly many.
pub fn multiple_in_phase(description: &Description, reach: i64) -> Option<i64> {
    // Each run's word, and how fast its two ends move.
    let speeds = |ring: i64, side: usize| {
        description.legs[description.place(ring, side).0].iter().scan(0, |speed, run| {
            let start = std::mem::replace(speed, *speed + run.b * run.len());
            Some((run.len(), start.min(*speed)..start.max(*speed)))
        })
    };
    let mut multiple = 1;
    for (ring, side) in legs::of(0..description.period) {
        let nearby = (ring - 2 * reach..=ring + 2 * reach).flat_map(|ring| speeds(ring, side));
        let borders: BTreeSet<i64> = nearby.map(|(_, ends)| ends.start).collect();
        for (word, ends) in speeds(ring, side) {
            let mut needed = borders.range(ends.clone()).map(|border| word / word.gcd(&(border - ends.start)));
            multiple =
                needed.try_fold(multiple, |all: i64, it| Some(all.lcm(&it)).filter(|&all| all < MOST_MULTIPLES))?;
        }
    }
    Some(multiple)
}
