//! A range of periods, which narrows until every fact that is relied on holds throughout it.

use crate::growth::Growth;
use crate::refusal::MAX_RING;

/// The values of k from `from` to `last`, or without end. Only `from` moves, and only up.
#[derive(Clone, Copy, Debug)]
pub struct Periods {
    pub from: i128,
    pub last: Option<i128>,
}

impl Periods {
    /// For numbers that do not depend on k.
    pub const ONE: Periods = Periods { from: 0, last: Some(0) };

    /// The highest that `from` may be.
    fn top(self) -> i128 {
        self.last.unwrap_or(MAX_RING)
    }

    pub fn is_empty(self) -> bool {
        self.from > self.top()
    }

    /// Numbers are ordered as they are in the last period, or for large k if there is no last.
    #[inline(always)]
    pub fn order(self, number: Growth) -> Growth {
        match self.last {
            Some(k) => Growth::linear(number.at(k), 0),
            None => number,
        }
    }

    /// Whether a number is at least 0 at `k`, and in every later period of the range.
    fn holds_from(self, number: Growth, k: i128) -> bool {
        // From k to k + 1 it changes by slope + curve * k. So it is lowest at an end, or where it stops falling.
        let Growth { curve, slope, .. } = number;
        let dips = curve > 0 && Growth::linear(slope, curve).at(k) < 0;
        let lowest = if dips { (-slope.div_euclid(curve)).min(self.last.unwrap_or(i128::MAX)) } else { k };
        number.at(lowest) >= 0 && self.order(number) >= Growth::default()
    }

    /// The longest end of the range in which `number >= 0` throughout. It may be empty.
    pub fn relying_on(self, number: Growth) -> Periods {
        if self.is_empty() || self.holds_from(number, self.from) {
            return self;
        } else if !self.holds_from(number, self.top()) {
            return Periods { from: self.top() + 1, ..self };
        }
        let mut fails = self.from;
        let mut holds = self.top();
        while holds - fails > 1 {
            let middle = (fails + holds) / 2;
            if self.holds_from(number, middle) {
                holds = middle;
            } else {
                fails = middle;
            }
        }
        Periods { from: holds, ..self }
    }

    pub fn rely_on(&mut self, number: Growth) {
        *self = self.relying_on(number);
    }

    /// Whether `number > 0` at the far end of the range. It relies on the answer.
    pub fn is_positive(&mut self, number: Growth) -> bool {
        let positive = self.order(number) > Growth::default();
        self.rely_on(if positive { number - 1.into() } else { -number });
        positive
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrowing_matches_trying_every_k() {
        for (curve, slope) in (-2..=3).flat_map(|curve| (-15..=15).map(move |slope| (curve, slope))) {
            for constant in -40..=130 {
                let number = Growth { curve, slope, constant };
                for (from, last) in [(0, None), (3, None), (0, Some(0)), (0, Some(4)), (2, Some(9)), (5, Some(40))] {
                    let expected = (from..=last.unwrap_or(400)).rev().take_while(|&k| number.at(k) >= 0).last();
                    let narrowed = Periods { from, last }.relying_on(number);
                    assert_eq!((!narrowed.is_empty()).then_some(narrowed.from), expected, "{number:?} to {last:?}");
                }
                assert_eq!(number.in_period(Growth::linear(-3, 1)).at(10), number.at(7));
                assert_eq!(number.in_period(Growth::linear(7, 0)).at(10), number.at(7));
            }
        }
    }
}
