//! Integers that may pass 2^53 travel as strings.

use caracole::board::{Cell, Point};
use caracole::{BigInt, Error, number};
use serde::{Deserialize, Serialize};

/// An integer in a request, in any form that can be typed, or in a type that travels both ways.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string | bigint"))]
pub struct Big(pub BigInt);

/// A cell in a request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spot(Big, Big);

/// An integer in a reply.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Decimal(String);

/// A cell in a reply.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place(Decimal, Decimal);

impl TryFrom<String> for Big {
    type Error = Error;

    fn try_from(text: String) -> Result<Big, Error> {
        // Digits alone may run a little past the longest number that can be typed.
        let plain = (text.len() < number::MAX_DIGITS as usize + 100).then(|| text.parse().ok()).flatten();
        plain.map_or_else(|| number::integer(&text), Ok).map(Big)
    }
}

impl From<Big> for String {
    fn from(number: Big) -> String {
        number.0.to_string()
    }
}

impl Big {
    /// The nearest number that is not negative.
    pub fn natural(&self) -> BigInt {
        (&self.0).max(&BigInt::ZERO).clone()
    }

    /// The nearest number that fits.
    pub fn clamped(&self) -> u64 {
        u64::try_from((&self.0).max(&BigInt::ZERO)).unwrap_or(u64::MAX)
    }
}

impl Spot {
    pub fn point(&self) -> Point {
        Point::new(self.0.0.clone(), self.1.0.clone())
    }
}

impl Decimal {
    pub fn of(number: impl ToString) -> Decimal {
        Decimal(number.to_string())
    }
}

impl Place {
    pub fn of(point: impl Into<Point>) -> Place {
        let Point { x, y } = point.into();
        Place(Decimal::of(x), Decimal::of(y))
    }
}

/// A short step, whose numbers need no strings.
pub fn pair(step: Cell) -> (i64, i64) {
    (step.x, step.y)
}
