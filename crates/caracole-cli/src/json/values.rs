//! Numbers as JSON.

use caracole::{BigInt, BigRational};
use serde_json::{Value, json};

/// An integer as a JSON number, however large.
pub fn number(value: &BigInt) -> Value {
    value.to_string().parse().expect("digits are JSON")
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// Exact shares, of the empty cells and then of each army.
pub fn fractions(shares: &[BigRational]) -> Value {
    let armies: Vec<String> = shares[1..].iter().map(BigRational::to_string).collect();
    json!({"armies": armies, "empty": shares[0].to_string()})
}
