//! What the JSON of analyses and theorems has in common.

use num_rational::BigRational;
use serde_json::{Value, json};

/// Exact shares, of the empty cells and then of each army.
pub fn fractions(shares: &[BigRational]) -> Value {
    let armies: Vec<String> = shares[1..].iter().map(BigRational::to_string).collect();
    json!({"armies": armies, "empty": shares[0].to_string()})
}
