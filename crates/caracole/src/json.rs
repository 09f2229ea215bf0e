//! What the JSON of reports has in common.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// Exact shares, of the empty cells and then of each army.
pub fn fractions(shares: &[BigRational]) -> Value {
    let armies: Vec<String> = shares[1..].iter().map(BigRational::to_string).collect();
    json!({"armies": armies, "empty": shares[0].to_string()})
}

/// Writes an integer as a JSON number, however large.
pub fn number<S: Serializer>(value: &BigInt, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(value.to_string()).expect("digits are JSON").serialize(serializer)
}

pub fn optional_number<S: Serializer>(value: &Option<BigInt>, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => number(value, serializer),
        None => serializer.serialize_none(),
    }
}

pub fn text(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}
