//! Formulas in the notation of the OEIS.

use super::counts::{Formula, RingFormulas};
use crate::text::grouped;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

/// Polynomials are written out if all the armies together have no more than this many for a ring.
const MOST_CASES: usize = 16;
/// A recurrence is written out if it has no more terms than this...
const MOST_TERMS: usize = 12;
/// ...and its signature if that is no longer than this.
const LONGEST_SIGNATURE: usize = 32;

impl RingFormulas {
    /// The formulas and the recurrences, as an entry of the OEIS states them. Long ones are left to the JSON.
    pub fn lines(&self) -> Vec<String> {
        let has_few_cases = self.ring.iter().map(Formula::period).sum::<usize>() <= MOST_CASES;
        let mut lines = Vec::new();
        for (index, army) in self.game.armies().iter().enumerate() {
            for (place, formula) in [("ring n", &self.ring[index]), ("rings 0 to n", &self.within[index])] {
                lines.push(format!("{}'s pieces on {place}:", army.name()));
                let is_short = has_few_cases || formula.period() == 1;
                let cases = if is_short { formula.case_lines() } else { vec![formula.summary()] };
                lines.extend(cases.into_iter().chain(formula.recurrence_lines()).map(|line| format!("  {line}")));
            }
        }
        lines
    }
}

impl Formula {
    fn case_lines(&self) -> Vec<String> {
        let line = |from: u64| {
            let remainder = (from % self.period() as u64) as usize;
            let condition = match (self.period(), remainder) {
                (1, _) => format!("n >= {from}"),
                (2, 0) => format!("even n >= {from}"),
                (2, _) => format!("odd n >= {from}"),
                (period, _) => format!("n == {remainder} (mod {period}), n >= {from}"),
            };
            format!("a(n) = {} for {condition}.", self.polynomial(remainder))
        };
        (self.from_ring()..).take(self.period()).map(line).collect()
    }

    fn summary(&self) -> String {
        let kind = if self.degree() == 1 { "linear" } else { "quadratic" };
        let period = self.period();
        format!("a(n) is {kind} for each value of n mod {period}, for n >= {}. The JSON has each.", self.from_ring())
    }

    /// Such as "(4*n^2 - n + 3)/3".
    fn polynomial(&self, remainder: usize) -> String {
        let numerators = self.cases[remainder];
        let common = numerators.iter().fold(self.denominator, |common, it| common.gcd(it));
        let terms = numerators.iter().zip(["", "n", "n^2"]).rev();
        let top = sum(terms.map(|(numerator, power)| ((numerator / common).into(), power.into())));
        match self.denominator / common {
            1 => top,
            bottom if top.contains(' ') => format!("({top})/{bottom}"),
            bottom => format!("{top}/{bottom}"),
        }
    }

    fn recurrence_lines(&self) -> Vec<String> {
        let signature = self.signature();
        let items: Vec<String> = signature.iter().map(BigInt::to_string).collect();
        let described = match items.len() {
            ..=LONGEST_SIGNATURE => format!("({})", items.join(",")),
            order => format!("of order {}, which is in the JSON", grouped(order)),
        };
        if signature.iter().filter(|it| !it.is_zero()).count() <= MOST_TERMS {
            return vec![format!("{} Signature {described}.", self.recurrence(signature, 1))];
        }
        // Differences a period apart always give one, and it has few terms.
        let binomials: &[i8] = if self.degree() == 1 { &[2, -1] } else { &[3, -3, 1] };
        let binomials: Vec<BigInt> = binomials.iter().map(|&it| it.into()).collect();
        let after = self.recurs_from_ring() - 1;
        let shortest = format!("The shortest recurrence holds for n > {after}, and has a signature {described}.");
        vec![self.recurrence(&binomials, self.period()), shortest]
    }

    /// With these coefficients for terms that are `step` apart.
    fn recurrence(&self, coefficients: &[BigInt], step: usize) -> String {
        let terms = coefficients.iter().zip(1..).map(|(it, back)| (it.clone(), format!("a(n-{})", back * step)));
        let first = self.from_ring() + (coefficients.len() * step) as u64;
        format!("a(n) = {} for n > {}.", sum(terms), first - 1)
    }
}

/// Multiples of some names, added up. A blank name stands for 1.
fn sum(terms: impl Iterator<Item = (BigInt, String)>) -> String {
    let mut text = String::new();
    for (factor, name) in terms.filter(|it| !it.0.is_zero()) {
        text += match (text.is_empty(), factor.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match factor.abs().to_string() {
            size if name.is_empty() => size,
            size if size == "1" => name,
            size => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
