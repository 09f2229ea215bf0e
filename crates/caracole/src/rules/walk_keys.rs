//! What a walker compares cells by, and the moves that it may not make.

use crate::board::Cell;
use crate::error::{Error, Result, refuse};
use crate::number;
use crate::text::{self, grouped, quoted};
use std::{fmt, str::FromStr};

/// A number that each cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Its label.
    Label,
    /// How far its label is from the piece's.
    Gap,
    /// Its distance from the first cell.
    Norm(Norm),
    /// Something that its label's prime factors tell.
    Factors(OfFactors),
    /// The sum of its label's digits.
    DigitSum,
    /// Their product.
    DigitProduct,
    /// The term that is written on it.
    Written(Writing),
    /// The visited cells a move away, but at least this many.
    Crowd(u64),
}

/// A distance from the first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Norm {
    /// In a straight line.
    Euclidean,
    /// |x| + |y|
    Taxicab,
    /// max(|x|, |y|)
    Sup,
}

impl Norm {
    /// It is squared if it is Euclidean. On hexagons, the other two are both the fewest steps.
    #[inline(always)]
    pub(crate) fn of(self, Cell { x, y }: Cell, is_hex: bool) -> u64 {
        (match self {
            Norm::Euclidean => x * x + y * y + if is_hex { x * y } else { 0 },
            _ if is_hex => x.abs().max(y.abs()).max((x + y).abs()),
            Norm::Taxicab => x.abs() + y.abs(),
            Norm::Sup => x.abs().max(y.abs()),
        }) as u64
    }
}

/// What a label's prime factors tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OfFactors {
    /// 0 for a prime, and 1 for any other number.
    Prime,
    /// How many divisors it has.
    Divisors,
    /// How many primes divide it.
    DistinctPrimes,
    /// The largest of those.
    LargestPrime,
}

/// A sequence that is written along the board, a term to each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// The digits of 0, 1, 2, ...
    Digits,
    /// 1, and then the prime factors of 2, 3, 4, ...
    Factors,
    /// The divisors of 1, 2, 3, ...
    Divisors,
}

const QUANTITIES: [(Quantity, &str); 14] = [
    (Quantity::Label, "label"),
    (Quantity::Gap, "gap"),
    (Quantity::Norm(Norm::Euclidean), "euclidean"),
    (Quantity::Norm(Norm::Taxicab), "taxicab"),
    (Quantity::Norm(Norm::Sup), "sup"),
    (Quantity::Factors(OfFactors::Prime), "prime"),
    (Quantity::Factors(OfFactors::Divisors), "divisors"),
    (Quantity::Factors(OfFactors::DistinctPrimes), "distinct-primes"),
    (Quantity::Factors(OfFactors::LargestPrime), "largest-prime"),
    (Quantity::DigitSum, "digit-sum"),
    (Quantity::DigitProduct, "digit-product"),
    (Quantity::Written(Writing::Digits), "written:digits"),
    (Quantity::Written(Writing::Factors), "written:factors"),
    (Quantity::Written(Writing::Divisors), "written:divisors"),
];

/// Something to compare cells by: the least of a quantity wins, or the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// What is compared.
    pub quantity: Quantity,
    /// Whether the greatest wins.
    pub is_reversed: bool,
}

impl Key {
    /// The key by which the least wins.
    pub const fn least(quantity: Quantity) -> Key {
        Key { quantity, is_reversed: false }
    }

    /// What it prefers, to follow "It takes".
    pub(crate) fn words(self) -> String {
        let pick = |least: &'static str, most: &'static str| if self.is_reversed { most } else { least };
        let (fewest, least) = (pick("fewest", "most"), pick("least", "greatest"));
        match self.quantity {
            Quantity::Label => format!("the {} label", pick("lowest", "highest")),
            Quantity::Gap => format!("the label {} its own", pick("nearest to", "farthest from")),
            Quantity::Norm(norm) => {
                let how = ["in a straight line", "by |x| + |y|", "by max(|x|, |y|)"][norm as usize];
                format!("the cell {} the centre {how}", pick("nearest to", "farthest from"))
            }
            Quantity::Factors(OfFactors::Prime) => pick("a prime", "a label that is not prime").into(),
            Quantity::Factors(OfFactors::Divisors) => format!("the label with the {fewest} divisors"),
            Quantity::Factors(OfFactors::DistinctPrimes) => format!("the label with the {fewest} distinct primes"),
            Quantity::Factors(OfFactors::LargestPrime) => format!("the label whose largest prime is {least}"),
            Quantity::DigitSum => format!("the label with the {least} sum of digits"),
            Quantity::DigitProduct => format!("the label with the {least} product of digits"),
            Quantity::Written(writing) => {
                format!("the {least} {} written along the board", ["digit", "factor", "divisor"][writing as usize])
            }
            Quantity::Crowd(floor) => {
                format!("the cell with the {fewest} visited cells a move away (counted as at least {floor})")
            }
        }
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Key> {
        let lower = text.trim().to_lowercase();
        let (name, is_reversed) = lower.strip_prefix("max:").map_or((&*lower, false), |name| (name, true));
        let quantity = match (QUANTITIES.iter().find(|it| it.1 == name), name.strip_prefix("crowd")) {
            (Some(known), _) => known.0,
            (None, Some(floor)) => match floor.strip_prefix(':').map(number::count) {
                Some(Ok(floor)) => Quantity::Crowd(floor),
                _ => refuse!("{} needs a number, as in crowd:7", quoted(text)),
            },
            _ => {
                return Err(text::unknown(
                    "preference",
                    name,
                    QUANTITIES.map(|it| it.1).into_iter().chain(["crowd:N"]),
                ));
            }
        };
        Ok(Key { quantity, is_reversed })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_reversed { "max:" } else { "" })?;
        match self.quantity {
            Quantity::Crowd(floor) => write!(f, "crowd:{floor}"),
            quantity => f.write_str(QUANTITIES.iter().find(|it| it.0 == quantity).map_or("", |it| it.1)),
        }
    }
}

/// A kind of move that a walk may rule out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Forbidden {
    /// The same move twice running.
    Straight,
    /// One that crosses its own path.
    Crossing,
    /// A leap with no free L-shaped route.
    Lame,
    /// One between labels that have a factor in common.
    CommonFactor,
    /// One between labels that differ by this much or less, which is from 1 to a million.
    Gap(u64),
}

const FORBIDDEN: [(Forbidden, &str); 4] = [
    (Forbidden::Straight, "straight"),
    (Forbidden::Crossing, "crossing"),
    (Forbidden::Lame, "lame"),
    (Forbidden::CommonFactor, "common-factor"),
];

impl Forbidden {
    /// A rider has to look along a line until it is past the gap.
    pub(super) const WIDEST_GAP: u64 = 1_000_000;

    pub(crate) fn sentence(self) -> String {
        match self {
            Forbidden::Straight => "It never makes the same move twice running.".into(),
            Forbidden::Crossing => "It never crosses its own path.".into(),
            Forbidden::Lame => "Each leap needs an L-shaped route over cells that it has not visited.".into(),
            Forbidden::CommonFactor => "It never moves between labels that have a common factor.".into(),
            Forbidden::Gap(gap) => format!("Each move must change its label by more than {}.", grouped(gap)),
        }
    }
}

impl FromStr for Forbidden {
    type Err = Error;

    fn from_str(text: &str) -> Result<Forbidden> {
        if let Some(gap) = text.trim().to_lowercase().strip_prefix("gap") {
            return match gap.strip_prefix(':').map(number::count) {
                Some(Ok(gap)) => Ok(Forbidden::Gap(gap)),
                _ => refuse!("{} needs a number, as in gap:2", quoted(text)),
            };
        }
        if text.bytes().all(|it| it.is_ascii_digit()) {
            refuse!("{} is a number alone; write a gap without commas, as in gap:1000", quoted(text));
        }
        let names = FORBIDDEN.map(|(forbidden, name)| (name, forbidden));
        let with_gap = || text::unknown("kind of move", text, names.map(|it| it.0).into_iter().chain(["gap:N"]));
        text::choose("kind of move", text, &names).map_err(|_| with_gap())
    }
}

impl fmt::Display for Forbidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Forbidden::Gap(gap) => write!(f, "gap:{gap}"),
            _ => f.write_str(FORBIDDEN.iter().find(|it| it.0 == *self).map_or("", |it| it.1)),
        }
    }
}
