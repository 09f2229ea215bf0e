//! Sequences made from other sequences: differences, runs and the like.

use super::batches::{Batcher, Emit};
use super::selection::{Ending, Selection, Transform};
use super::term::Term;
use crate::error::{Error, Result, refuse, setting};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::Signed;

/// Lists the terms that a selection asks for, and ignores its transforms.
pub type Lister<'a> = &'a mut dyn FnMut(&Selection, Emit) -> Result<Ending>;

/// The most terms to read in a row without finding one, since `nonzero` or `runs` may never give another.
const MOST_BARREN: u64 = 100_000_000;

/// Where to start reading a sequence whose terms depend on those before them.
#[derive(Default)]
pub struct Shortcut {
    /// The terms that need not be read.
    pub start: BigInt,
    /// How many of the selection's skipped terms they would give.
    pub passed: BigInt,
    /// Their sum, if the first transform takes sums.
    pub sum: Option<Term>,
}

/// A transform at work.
struct Reshaper {
    transform: Transform,
    last: Option<Term>,
    /// How many times running `last` has come.
    run: u64,
}

impl Reshaper {
    #[inline(always)]
    fn take(&mut self, term: Term) -> Option<Term> {
        match self.transform {
            Transform::Abs => Some(term.abs()),
            Transform::Nonzero => (term != Term::ZERO).then_some(term),
            Transform::Differences => {
                let difference = self.last.as_ref().map(|before| &term - before);
                self.last = Some(term);
                difference
            }
            Transform::Sums => {
                self.last = Some(self.last.as_ref().unwrap_or(&Term::ZERO) + &term);
                self.last.clone()
            }
            Transform::Runs => {
                let ended = if self.last.as_ref() == Some(&term) { None } else { self.end_run() };
                self.last = Some(term);
                self.run += 1;
                ended
            }
        }
    }

    /// The length of the run so far, if it is counting one.
    #[inline(always)]
    fn end_run(&mut self) -> Option<Term> {
        let run = std::mem::take(&mut self.run);
        (run > 0).then(|| run.into())
    }
}

#[inline(always)]
fn through(stages: &mut [Reshaper], term: Term) -> Option<Term> {
    stages.iter_mut().try_fold(term, |term, stage| stage.take(term))
}

/// Passes on the selected ones of the terms that result.
struct Delivery<'a> {
    skip: u64,
    left: u64,
    batcher: Batcher<'a>,
}

impl Delivery<'_> {
    #[inline(always)]
    fn take(&mut self, term: Term) -> Result<()> {
        if self.skip > 0 {
            self.skip -= 1;
        } else if self.left > 0 {
            self.left -= 1;
            self.batcher.push(term)?;
        }
        Ok(())
    }
}

/// Hands `emit` the selected terms of a sequence, after the selection's transforms.
pub fn reshaped(selection: &Selection, shortcut: Shortcut, list: Lister, emit: Emit) -> Result<Ending> {
    if selection.skip.is_negative() {
        refuse!("the number of terms to skip cannot be negative");
    } else if selection.then.is_empty() {
        return list(selection, emit);
    }
    let mut stages: Vec<Reshaper> =
        selection.then.iter().map(|&transform| Reshaper { transform, last: None, run: 0 }).collect();
    // If each term comes from a known place, the terms before it need not be read.
    let Shortcut { start, passed, sum } = match selection.then.iter().all(Transform::is_local) {
        true => Shortcut { start: selection.skip.clone(), passed: selection.skip.clone(), sum: None },
        false => shortcut,
    };
    stages[0].last = sum;
    debug_assert!(passed <= selection.skip);
    let skip = readable(&selection.skip - passed)?;
    let mut delivery = Delivery { skip, left: selection.count, batcher: Batcher::new(emit) };
    // It is not known how many terms are needed, and a game should not be played much further than that.
    let count = selection.count.saturating_add(stages.len() as u64);
    let mut part = Selection { skip: start, count, ..selection.clone() };
    let mut barren = 0;
    while delivery.left > 0 {
        let mut has_all = false;
        let outcome = list(&part, &mut |terms| {
            for term in terms {
                barren += 1;
                if let Some(term) = through(&mut stages, term.clone()) {
                    barren = 0;
                    delivery.take(term)?;
                } else if barren == MOST_BARREN {
                    break;
                }
            }
            delivery.batcher.flush()?;
            has_all = delivery.left == 0;
            if has_all || barren == MOST_BARREN {
                let message = format!("{} found no term among {} in a row", setting("then"), grouped(barren));
                return Err(Error::failed(message));
            }
            Ok(())
        });
        match outcome {
            _ if has_all => {}
            Ok(Ending::Complete) => {
                part.skip += part.count;
                part.count = part.count.saturating_mul(2);
            }
            Ok(ending @ (Ending::Trapped | Ending::Over)) => {
                for index in 0..stages.len() {
                    let last = stages[index].end_run().and_then(|term| through(&mut stages[index + 1..], term));
                    last.map_or(Ok(()), |term| delivery.take(term))?;
                }
                delivery.batcher.flush()?;
                return Ok(if delivery.left == 0 { Ending::Complete } else { ending });
            }
            stopped => return stopped,
        }
    }
    Ok(Ending::Complete)
}

/// A number of terms to skip by reading them.
fn readable(skip: BigInt) -> Result<u64> {
    match u64::try_from(skip) {
        Ok(skip) if skip <= 10_000_000_000 => Ok(skip),
        _ => refuse!("each term of this sequence needs all those before it, so at most 10^10 can be skipped"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(then: &str, skip: u64, count: u64) -> (Vec<i64>, Ending) {
        let terms = [3, 3, -1, 0, 0, 0, 2, 2i64];
        let mut list = |part: &Selection, emit: Emit| {
            let from = usize::try_from(&part.skip).unwrap();
            terms.iter().skip(from).take(part.count as usize).try_for_each(|&term| emit(&[term.into()]))?;
            Ok(if from + part.count as usize > terms.len() { Ending::Over } else { Ending::Complete })
        };
        let selection =
            Selection { then: Transform::list(then).unwrap(), skip: skip.into(), ..Selection::first(count) };
        let mut found = Vec::new();
        let ending = reshaped(&selection, Shortcut::default(), &mut list, &mut |terms| {
            found.extend(terms.iter().map(|term| term.to_i64().unwrap()));
            Ok(())
        });
        (found, ending.unwrap())
    }

    #[test]
    fn transforms_apply_in_order_and_to_the_very_end() {
        assert_eq!(read("differences", 0, 9), (vec![0, -4, 1, 0, 0, 2, 0], Ending::Over));
        assert_eq!(read("differences,abs", 1, 2), (vec![4, 1], Ending::Complete));
        assert_eq!(read("sums", 0, 9), (vec![3, 6, 5, 5, 5, 5, 7, 9], Ending::Over));
        assert_eq!(read("differences,sums", 4, 2), (vec![-3, -1], Ending::Complete));
        assert_eq!(read("runs", 0, 9), (vec![2, 1, 3, 2], Ending::Over));
        assert_eq!(read("runs", 3, 1), (vec![2], Ending::Complete));
        assert_eq!(read("nonzero,runs,differences", 0, 9), (vec![-1, 1], Ending::Over));
        assert_eq!(read("runs,runs", 0, 9), (vec![1, 1, 1, 1], Ending::Over));
    }
}
