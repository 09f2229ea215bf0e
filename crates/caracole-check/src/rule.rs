//! Step 2: the local rule holds on every cell from some ring on. This file sees that no leg is left out, and `leg.rs`
//! checks each.

use crate::certificate::StagedCertificate;
use crate::growth::Growth;
use crate::leg::{Checker, Leg};
use crate::pattern::{Layer, Pattern};
use crate::periods::Periods;
use crate::refusal::Refusal;

/// The ring from which the rule is shown to hold. No cell from there on has a neighbour before the start ring.
pub fn holds_from(certificate: &StagedCertificate, go_on: &mut dyn FnMut() -> bool) -> Result<i128, Refusal> {
    let pattern = Pattern::new(certificate);
    let mut checker = Checker::new(certificate, &pattern, go_on);
    let (endless, finite) = pattern.layers.split_last().expect("the shape has a stage");
    let for_ever = |index| checker.check(moving(endless, index), Periods { from: 0, last: None });
    let shown_from: Vec<i128> = (0..endless.legs.len()).map(for_ever).collect::<Result<_, _>>()?;
    if certificate.version == 1 {
        return Ok(endless.start_ring + endless.period * shown_from.into_iter().fold(0, i128::max));
    }
    let first_ring = i128::from(certificate.start_ring) + certificate.reach();
    for (index, shown_from) in shown_from.into_iter().enumerate() {
        descend(&mut checker, moving(endless, index), shown_from - 1, first_ring)?;
    }
    for layer in finite.iter().rev() {
        let last = layer.last.expect("the shape ends every stage but the last");
        (0..layer.legs.len()).try_for_each(|index| descend(&mut checker, moving(layer, index), last, first_ring))?;
    }
    Ok(first_ring)
}

/// One of a stage's legs, in period k.
fn moving(layer: &Layer, index: usize) -> Leg<'_> {
    Leg { layer, side: index % 4, ring: Growth::linear(layer.start_ring + index as i128 / 4, layer.period) }
}

/// Checks a leg in every period from `last` down to 0, or to `first_ring`. It takes as many periods at once as it can.
/// Where it can take none, as near a join, it puts k in and checks that one ring.
fn descend<'a>(checker: &mut Checker<'a>, leg: Leg<'a>, mut last: i128, first_ring: i128) -> Result<(), Refusal> {
    while last >= 0 && leg.ring.at(last) >= first_ring {
        let together = (last > 0).then(|| checker.check(leg, Periods { from: 0, last: Some(last) }));
        match together {
            Some(Ok(from)) => last = from - 1,
            None | Some(Err(Refusal::Phase | Refusal::Unproved(_))) => {
                checker.check(Leg { ring: Growth::linear(leg.ring.at(last), 0), ..leg }, Periods::ONE)?;
                last -= 1;
            }
            Some(Err(refusal)) => return Err(refusal),
        }
    }
    Ok(())
}
