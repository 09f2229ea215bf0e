//! Sequences made from other sequences: differences, runs and the like.

use super::selection::{Emit, Ending, Selection, Transform};
use crate::error::{Error, Result, refuse, setting};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// Lists the terms that a selection asks for, and ignores its transforms.
pub type Lister<'a> = &'a mut dyn FnMut(&Selection, Emit) -> Result<Ending>;

/// The most terms to read in a row without finding one, since `nonzero` or `runs` may never give another.
const MOST_BARREN: u64 = 100_000_000;

/// A transform at work.
struct Reshaper {
    transform: Transform,
    last: Option<BigInt>,
    /// How many times running `last` has come.
    run: u64,
}

impl Reshaper {
    /// `None` stands for the end of the sequence.
    fn take(&mut self, term: Option<BigInt>) -> Option<BigInt> {
        match self.transform {
            Transform::Abs => term.map(|term| term.abs()),
            Transform::Nonzero => term.filter(|term| !term.is_zero()),
            Transform::Differences => {
                let before = std::mem::replace(&mut self.last, term);
                Some(self.last.as_ref()? - before?)
            }
            Transform::Runs => {
                let ended = (term != self.last).then(|| std::mem::take(&mut self.run));
                self.last = term;
                self.run += 1;
                ended.filter(|&run| run > 0).map(BigInt::from)
            }
        }
    }
}

fn through(stages: &mut [Reshaper], term: BigInt) -> Option<BigInt> {
    stages.iter_mut().try_fold(term, |term, stage| stage.take(Some(term)))
}

/// Hands `emit` the selected terms of a sequence, after the selection's transforms.
pub fn reshaped(selection: &Selection, list: Lister, emit: Emit) -> Result<Ending> {
    if selection.skip.is_negative() {
        refuse!("the number of terms to skip cannot be negative");
    } else if selection.then.is_empty() {
        return list(selection, emit);
    }
    let mut stages: Vec<Reshaper> =
        selection.then.iter().map(|&transform| Reshaper { transform, last: None, run: 0 }).collect();
    // If each term comes from a known place, the terms before it need not be read.
    let (mut skip, start) =
        if selection.keeps_indices() { (0, selection.skip.clone()) } else { (skip_of(selection)?, BigInt::ZERO) };
    let mut left = selection.count;
    let mut deliver = |term: BigInt, left: &mut u64| match skip.checked_sub(1) {
        Some(fewer) => {
            skip = fewer;
            Ok(())
        }
        None => emit(term).map(|()| *left -= 1),
    };
    // It is not known how many terms are needed, and a game should not be played much further than that.
    let mut part = Selection { skip: start, count: left.saturating_add(stages.len() as u64), ..selection.clone() };
    let mut barren = 0;
    while left > 0 {
        let outcome = list(&part, &mut |term| {
            barren += 1;
            if let Some(term) = through(&mut stages, term) {
                barren = 0;
                deliver(term, &mut left)?;
            }
            if left == 0 || barren == MOST_BARREN {
                return Err(Error::failed(format!(
                    "{} found no term among {} in a row",
                    setting("then"),
                    grouped(barren)
                )));
            }
            Ok(())
        });
        match outcome {
            _ if left == 0 => {}
            Ok(Ending::Complete) => {
                part.skip += part.count;
                part.count = part.count.saturating_mul(2);
            }
            Ok(ending @ (Ending::Trapped | Ending::Over)) => {
                for index in 0..stages.len() {
                    let last = stages[index].take(None).and_then(|term| through(&mut stages[index + 1..], term));
                    if let Some(term) = last
                        && left > 0
                    {
                        deliver(term, &mut left)?;
                    }
                }
                return Ok(if left == 0 { Ending::Complete } else { ending });
            }
            stopped => return stopped,
        }
    }
    Ok(Ending::Complete)
}

fn skip_of(selection: &Selection) -> Result<u64> {
    match u64::try_from(&selection.skip) {
        Ok(skip) if skip <= 10_000_000_000 => Ok(skip),
        _ => refuse!("runs and nonzero read every term from the first, so they can skip at most 10^10"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(then: &str, skip: u64, count: u64) -> (Vec<i64>, Ending) {
        let terms = [3, 3, -1, 0, 0, 0, 2, 2];
        let mut list = |part: &Selection, emit: Emit| {
            let from = usize::try_from(&part.skip).unwrap();
            terms.iter().skip(from).take(part.count as usize).try_for_each(|&term| emit(term.into()))?;
            Ok(if from + part.count as usize > terms.len() { Ending::Over } else { Ending::Complete })
        };
        let selection =
            Selection { then: Transform::list(then).unwrap(), skip: skip.into(), ..Selection::first(count) };
        let mut found = Vec::new();
        let ending = reshaped(&selection, &mut list, &mut |term| {
            found.push(term.try_into().unwrap());
            Ok(())
        });
        (found, ending.unwrap())
    }

    #[test]
    fn transforms_apply_in_order_and_to_the_very_end() {
        assert_eq!(read("differences", 0, 9), (vec![0, -4, 1, 0, 0, 2, 0], Ending::Over));
        assert_eq!(read("differences,abs", 1, 2), (vec![4, 1], Ending::Complete));
        assert_eq!(read("runs", 0, 9), (vec![2, 1, 3, 2], Ending::Over));
        assert_eq!(read("runs", 3, 1), (vec![2], Ending::Complete));
        assert_eq!(read("nonzero,runs,differences", 0, 9), (vec![-1, 1], Ending::Over));
        assert_eq!(read("runs,runs", 0, 9), (vec![1, 1, 1, 1], Ending::Over));
    }
}
