//! Sequences that take one number from each of a family of walks.

use super::batches::{Emit, one_by_one};
use super::reshaping::{Shortcut, reshaped};
use super::selection::{Ending, Selection};
use super::term::Term;
use crate::budget::{Budget, Unit};
use crate::error::{Error, Result, refuse, setting};
use crate::rules::{USUAL_LEAPS, WalkRules};
use crate::text::{self, grouped, quoted};
use crate::walk::Walk;
use num_bigint::BigInt;
use std::ops::ControlFlow;
use std::str::FromStr;

/// The number that a sweep takes from each walk. It parses from `squares`, `moves`, `last` or `highest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SweepView {
    /// The cells that it visits.
    Squares,
    /// Its moves: one less.
    Moves,
    /// The label that it is trapped on.
    Last,
    /// The highest label that it visits.
    Highest,
}

impl FromStr for SweepView {
    type Err = Error;

    fn from_str(name: &str) -> Result<SweepView> {
        use SweepView::*;
        text::choose(
            "view of a sweep",
            name,
            &[("squares", Squares), ("moves", Moves), ("last", Last), ("highest", Highest)],
        )
    }
}

/// A walk for each term of a sequence. In its piece and options, `{n}` stands for the term's number, from 1, and
/// `{n+1}` or `{n-1}` for one near it. `{row}` and `{column}` read a triangle by rows: (1,1), (2,1), (2,2), (3,1), ...
///
/// ```
/// use caracole::Budget;
/// use caracole::sequence::{Selection, Sweep, SweepView};
///
/// let (sweep, mut traps) = (Sweep::new("knight", [("start", "{n}")])?, Vec::new());
/// sweep.each_term(SweepView::Squares, &Selection::first(3), &Budget::default(), |term| Ok(traps.push(term)))?;
/// assert_eq!(traps, [2016, 880, 2741].map(Into::into));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    piece: String,
    options: Vec<(String, String)>,
    /// It ends, with [`Ending::MovesSpent`], once its walks together pass this many moves. There is no limit at first.
    pub most_moves: u64,
    /// The term for a walk that is [known never to be trapped](WalkRules::is_never_trapped). Without one, that is an error.
    pub never: Option<i64>,
}

impl Sweep {
    /// The options are those of [`WalkRules::with_options`].
    pub fn new<Name: Into<String>, Value: Into<String>>(
        piece: &str,
        options: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<Sweep> {
        let options = options.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let sweep = Sweep { piece: piece.into(), options, most_moves: u64::MAX, never: None };
        sweep.options.iter().map(|it| &*it.1).chain([piece]).try_for_each(|text| filled(text, 1).map(drop))?;
        Ok(sweep)
    }

    /// Whether a piece, or the value of any option, has a place for the term's number.
    pub fn is_among(piece: &str, options: &[(impl AsRef<str>, impl AsRef<str>)]) -> bool {
        Sweep::is_in(piece) || options.iter().any(|(_, value)| Sweep::is_in(value.as_ref()))
    }

    pub(crate) fn is_in(text: &str) -> bool {
        text.contains(['{', '}'])
    }

    /// The [usual effort](WalkRules::usual_effort) for each of its walks.
    pub fn usual_effort(&self) -> u64 {
        self.rules(1).map_or(USUAL_LEAPS, |rules| rules.usual_effort())
    }

    /// The walk for term `n`, counting from 1.
    pub fn rules(&self, n: u64) -> Result<WalkRules> {
        let rules = || {
            let options = self.options.iter().map(|(name, value)| Ok((name, filled(value, n)?)));
            WalkRules::new(filled(&self.piece, n)?.parse()?).with_options(options.collect::<Result<Vec<_>>>()?)
        };
        rules().map_err(|error: Error| error.reworded(|cause| format!("for n = {n}: {cause}")))
    }

    /// Hands `emit` terms, in order. The selection's effort is the most moves of each walk: one that is not trapped by
    /// then is [`OutOfReach`](crate::error::ErrorKind::OutOfReach), and never a term.
    pub fn each_term(
        &self,
        view: SweepView,
        selection: &Selection,
        budget: &Budget,
        emit: impl FnMut(BigInt) -> Result<()>,
    ) -> Result<Ending> {
        self.each_batch(view, selection, budget, &mut one_by_one(emit))
    }

    pub(crate) fn each_batch(
        &self,
        view: SweepView,
        selection: &Selection,
        budget: &Budget,
        emit: Emit,
    ) -> Result<Ending> {
        selection.check_not_along()?;
        let mut spent = 0;
        let mut list = |part: &Selection, emit: Emit| self.list(view, part, &mut spent, budget, emit);
        reshaped(selection, Shortcut::default(), &mut list, emit)
    }

    fn list(&self, view: SweepView, part: &Selection, spent: &mut u64, budget: &Budget, emit: Emit) -> Result<Ending> {
        let Some(skip) = u64::try_from(&part.skip).ok().filter(|&skip| skip < 1 << 60) else {
            refuse!("a sweep has at most 10^18 terms");
        };
        let walk = |index: u64, budget: &Budget| {
            let rules = self.rules(skip + index + 1)?;
            self.outcome(&rules, view, part, budget).map(|outcome| (rules, outcome))
        };
        let mut ending = Ending::Complete;
        let take = |index: u64, walked: Result<(WalkRules, WalkTerm)>| {
            let (rules, WalkTerm { term, moves }) = walked?;
            *spent += moves;
            if *spent >= self.most_moves {
                ending = Ending::MovesSpent;
                return Ok(ControlFlow::Break(()));
            }
            let n = skip + index + 1;
            let untrapped = || format!("for n = {n}, {rules} is not trapped within {} moves", grouped(moves));
            emit(&[term.ok_or_else(|| part.out_of_moves(untrapped()))?])?;
            budget.report(Unit::Terms, index + 1, part.count).map(ControlFlow::Continue)
        };
        budget.in_parallel(part.count, walk, take)?;
        Ok(ending)
    }

    fn outcome(&self, rules: &WalkRules, view: SweepView, part: &Selection, budget: &Budget) -> Result<WalkTerm> {
        if rules.is_never_trapped() {
            let Some(term) = self.never else {
                refuse!("{rules} is known never to be trapped, so it has no term; {} gives it one", setting("never"));
            };
            return Ok(WalkTerm { term: Some(term.into()), moves: 0 });
        }
        let mut walk = Walk::new(rules)?;
        walk.skip(part.effort.min(self.most_moves), budget)?;
        let term = match view {
            SweepView::Squares => walk.moves() + 1,
            SweepView::Moves => walk.moves(),
            SweepView::Last => rules.shown(walk.label()),
            SweepView::Highest => rules.shown(walk.highest()),
        };
        Ok(WalkTerm { term: walk.is_trapped().then(|| term.into()), moves: walk.moves() })
    }
}

struct WalkTerm {
    /// `None` if the walk has not ended within its limit.
    term: Option<Term>,
    moves: u64,
}

/// The text, with a number in place of each pair of braces.
fn filled(text: &str, n: u64) -> Result<String> {
    let row = ((8 * u128::from(n)).isqrt() as u64).div_ceil(2);
    let number = |inside: &str| {
        let inside = inside.replace(' ', "").to_lowercase();
        let (name, shift) = inside.split_at(inside.find(['+', '-']).unwrap_or(inside.len()));
        let base = [("n", n), ("row", row), ("column", n - row * (row - 1) / 2)].into_iter().find(|it| it.0 == name)?.1;
        Some(i128::from(base) + i128::from(if shift.is_empty() { 0 } else { shift.parse::<i64>().ok()? }))
    };
    let mut chunks = text.split('{');
    let mut result = chunks.next().unwrap_or_default().to_string();
    for chunk in chunks {
        match chunk.split_once('}').and_then(|(inside, rest)| Some((number(inside)?, rest))) {
            Some((number, rest)) => result += &format!("{number}{rest}"),
            None => refuse!("{} cannot be swept; write {{n}}, {{n+1}}, {{n-1}}, {{row}} or {{column}}", quoted(text)),
        }
    }
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_stand_for_the_terms_number() {
        let all = |text| (1..=7).map(|n| filled(text, n).unwrap()).collect::<Vec<_>>().join(" ");
        assert_eq!(all("{n-1},{ N + 1 }"), "0,2 1,3 2,4 3,5 4,6 5,7 6,8");
        assert_eq!(all("{row+1},{column}"), "2,1 3,1 3,2 4,1 4,2 4,3 5,1");
        assert!(["{m}", "{n", "{2n}", "{n+}"].iter().all(|text| filled(text, 1).is_err()));
    }
}
