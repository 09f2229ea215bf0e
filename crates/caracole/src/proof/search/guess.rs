//! Guesses the description of some rings whose counts repeat.

use super::fit;
use crate::budget::{Budget, Reservation, Unit};
use crate::error::Result;
use crate::place::Placement;
use crate::proof::description::Description;
use crate::proof::legs;
use crate::spelling::{Repeat, letters_of, tidied};
use std::ops::Range;

/// Cells to look at while trying multiples of a period...
const SAMPLE_CELLS: i64 = 1 << 26;
/// ...unless that is fewer rings than this.
const FEWEST_SAMPLES: i64 = 64;
/// Whole periods to fit, each of which costs about as much as playing the rings.
const ATTEMPTS: usize = 3;

/// A description that holds for three periods or more from the first of `rings`, where `at_first` stands. Its period
/// is a multiple of the one given.
pub fn guess(at_first: &Placement, rings: Range<i64>, period: i64, budget: &Budget) -> Result<Option<Description>> {
    let _three_legs = budget.reserve("looking that far", 6 * rings.end as u64)?;
    for period in likely_periods(at_first, rings.clone(), period, budget)? {
        if let Some(description) = describe(at_first, rings.start, period, budget)? {
            return Ok(Some(description));
        }
    }
    Ok(None)
}

/// The first few multiples of `period` at which the first of `rings` fits.
fn likely_periods(at_first: &Placement, rings: Range<i64>, period: i64, budget: &Budget) -> Result<Vec<i64>> {
    let mut placement = at_first.copy_within(budget)?;
    let mut samples = Vec::<Vec<Vec<Repeat>>>::new();
    let mut likely = Vec::new();
    let mut memory = Reservation::default();
    let mut bytes = 0;
    let most_samples = (SAMPLE_CELLS / (8 * rings.end)).max(FEWEST_SAMPLES);
    let last_cell = legs::start(rings.end, 0);
    for ring in rings.step_by(period as usize).take(most_samples as usize) {
        let sides = (0..4).map(|side| Ok(tidied(&legs::play(&mut placement, ring, side, budget)?)));
        let sample = sides.collect::<Result<Vec<_>>>()?;
        bytes += sample.iter().flatten().map(|repeat| 64 + repeat.word.len() as u64).sum::<u64>();
        if !budget.resize(&mut memory, bytes) {
            return Err(budget.exceeded("the search for a proof", "to go on"));
        }
        samples.push(sample);
        budget.report(Unit::Cells, placement.cells(), last_cell)?;
        let multiple = (samples.len() - 1) / 2;
        let fits = |side: usize| {
            let [first, second, third] = [0, 1, 2].map(|copy| letters_of(&samples[copy * multiple][side]));
            fit::leg([&first, &second, &third]).is_some()
        };
        if samples.len() % 2 == 1 && multiple > 0 && (0..4).all(fits) {
            likely.push(multiple as i64 * period);
        }
        if likely.len() == ATTEMPTS {
            break;
        }
    }
    Ok(likely)
}

/// Fits every leg of a period.
pub fn describe(at_start: &Placement, start_ring: i64, period: i64, budget: &Budget) -> Result<Option<Description>> {
    let mut players = [at_start.copy_within(budget)?, at_start.copy_within(budget)?, at_start.copy_within(budget)?];
    let mut fitted = Vec::new();
    for (ring, side) in legs::of(start_ring..start_ring + period) {
        let mut copy = |k: usize| -> Result<Vec<u8>> {
            Ok(letters_of(&legs::play(&mut players[k], ring + period * k as i64, side, budget)?))
        };
        let Some(runs) = fit::leg([&copy(0)?, &copy(1)?, &copy(2)?]) else { return Ok(None) };
        fitted.push(runs);
        budget.report(Unit::Cells, players[0].cells(), legs::start(start_ring + period, 0))?;
    }
    Ok(Some(Description { start_ring, period, periods: None, legs: fitted }))
}
