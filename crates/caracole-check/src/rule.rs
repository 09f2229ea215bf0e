//! Step 2: the local rule holds on every cell from some ring on. This file sees that no leg is left out, and `leg.rs`
//! checks each.
//!
//! A moving ring is never read outside its own stage, so a leg with a neighbour across a join is checked on a fixed
//! ring. A pass there decides the rule exactly, so only a limit refuses a true stage that ends. Any larger first period
//! would do for a pass as well as the least, so two checkers need not agree on it.

use crate::certificate::Certificate;
use crate::growth::Growth;
use crate::leg::{Checker, Leg};
use crate::pattern::{Layer, Pattern};
use crate::periods::Periods;
use crate::refusal::{MAX_RING, Refusal};

/// The ring from which the rule is shown to hold. No cell from there on has a neighbour before the start ring.
pub fn holds_from(certificate: &Certificate, go_on: &mut dyn FnMut() -> bool) -> Result<i128, Refusal> {
    let reach = certificate.reach();
    let first_ring = i128::from(certificate.start_ring) + reach;
    let mut pattern = Pattern::new(certificate);
    let mut work = 0;
    let mut start = certificate.start_ring.into();
    for stage in &certificate.stages {
        let end = start + stage.rings().unwrap_or(0);
        pattern.hold(start - reach, end + reach);
        let layer = pattern.layer_of(start);
        assert_eq!(layer.start_ring, start);
        let mut checker = Checker::new(certificate, &pattern, &mut work, go_on);
        // For each leg, the last period in which it has yet to be shown.
        let mut unshown = vec![layer.last_period.unwrap_or(0); layer.legs.len()];
        if layer.last_period.is_none() {
            for (index, unshown) in unshown.iter_mut().enumerate() {
                *unshown = checker.check(moving(layer, index), Periods { from: 0, last: None })? - 1;
            }
            let settled_ring = start + layer.period * (1 + unshown.iter().copied().fold(-1, i128::max));
            if certificate.version == 1 {
                return Ok(settled_ring);
            } else if settled_ring > MAX_RING {
                return Err(Refusal::TooLarge("its comparisons do not settle by ring 20,000,000"));
            }
        }
        for (index, last) in unshown.into_iter().enumerate() {
            descend(moving(layer, index), last, first_ring, |leg, periods| checker.check(leg, periods))?;
        }
        start = end;
    }
    Ok(first_ring)
}

/// One of a stage's legs, in period k.
fn moving(layer: &Layer, index: usize) -> Leg<'_> {
    Leg { layer, side: index % 4, ring: Growth::linear(layer.start_ring + index as i128 / 4, layer.period) }
}

/// Checks a leg in every period from `last` down to 0, or to `first_ring`. It takes as many periods at once as it can.
/// Where it can take none, as near a join, it puts k in and checks that one fixed ring.
fn descend<'a>(
    leg: Leg<'a>,
    mut last: i128,
    first_ring: i128,
    mut pass: impl FnMut(Leg<'a>, Periods) -> Result<i128, Refusal>,
) -> Result<(), Refusal> {
    while last >= 0 && leg.ring.at(last) >= first_ring {
        let together = (last > 0).then(|| pass(leg, Periods { from: 0, last: Some(last) }));
        match together {
            Some(Ok(from)) => last = from - 1,
            None | Some(Err(Refusal::Phase | Refusal::Unproved(_))) => {
                pass(Leg { ring: Growth::linear(leg.ring.at(last), 0), ..leg }, Periods::ONE)?;
                last -= 1;
            }
            Some(Err(refusal)) => return Err(refusal),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_descent_shows_every_ring_whatever_its_passes_do() {
        let layer = Layer { start_ring: 10, period: 3, last_period: Some(8), legs: Vec::new() };
        // Each pair of bits says whether a pass fails, or how many periods it shows.
        for (mut outcomes, first_ring) in (0..1 << 14).flat_map(|bits| [(bits, 0), (bits, 14), (bits, 15)]) {
            let mut shown = BTreeSet::new();
            let pass = |leg: Leg, periods: Periods| {
                let (last, count) = (periods.last.unwrap(), if leg.ring.is_fixed() { 1 } else { outcomes & 3 });
                outcomes >>= 2;
                let from = (last + 1 - count).max(0);
                shown.extend((from..=last).map(|k| leg.ring.at(k)));
                if count == 0 { Err(Refusal::Phase) } else { Ok(from) }
            };
            assert_eq!(descend(moving(&layer, 5), 8, first_ring, pass), Ok(()));
            assert!((11..=35).step_by(3).all(|ring| ring < first_ring || shown.contains(&ring)), "{shown:?}");
        }
    }
}
