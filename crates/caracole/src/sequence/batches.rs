//! Terms are handed on in batches, so that the calls between their finder and their reader cost little.

use super::selection::Ending;
use super::term::Term;
use crate::budget::Budget;
use crate::error::Result;
use num_bigint::BigInt;

/// Takes the next few terms, as soon as they are found. An error stops the work.
pub type Emit<'a> = &'a mut dyn FnMut(&[Term]) -> Result<()>;

/// Work is cancelled only between batches, and a far term may take a millisecond to write.
const MOST_TERMS: usize = 256;
/// A small term in a list that may have doubled.
const LISTED_TERM_BYTES: u64 = 96;

/// Gathers terms into batches. It must be flushed before any work that may be slow, or may fail.
pub struct Batcher<'a> {
    terms: Vec<Term>,
    emit: Emit<'a>,
}

impl<'a> Batcher<'a> {
    pub fn new(emit: Emit<'a>) -> Batcher<'a> {
        Batcher { terms: Vec::new(), emit }
    }

    #[inline(always)]
    pub fn push(&mut self, term: Term) -> Result<()> {
        self.terms.push(term);
        if self.terms.len() == MOST_TERMS { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        if !self.terms.is_empty() {
            (self.emit)(&self.terms)?;
            self.terms.clear();
        }
        Ok(())
    }
}

/// Emits terms that are all at hand.
pub fn emit_all(mut terms: impl Iterator<Item = Term>, emit: Emit) -> Result<()> {
    let mut batch = Vec::new();
    loop {
        batch.extend(terms.by_ref().take(MOST_TERMS));
        if batch.is_empty() {
            return Ok(());
        }
        emit(&batch)?;
        batch.clear();
    }
}

/// Hands `take` each term of each batch.
pub fn one_by_one(mut take: impl FnMut(BigInt) -> Result<()>) -> impl FnMut(&[Term]) -> Result<()> {
    move |terms| terms.iter().try_for_each(|term| take(term.to_bigint()))
}

/// The terms that `list` emits, which are at most `count`.
pub fn collected(count: u64, budget: &Budget, list: impl FnOnce(Emit) -> Result<Ending>) -> Result<Vec<BigInt>> {
    let _memory = budget.reserve("a list of that many terms", count.saturating_mul(LISTED_TERM_BYTES))?;
    let mut all = Vec::new();
    list(&mut |terms| {
        all.extend(terms.iter().map(Term::to_bigint));
        Ok(())
    })?;
    Ok(all)
}
