//! The attack matrix as text. A row is a word whose bit j is column j.

use crate::error::{Result, refuse};
use crate::text::{self, quoted};

const RULES: [&str; 5] = ["all", "others", "previous", "next", "none"];

pub fn default_rule(armies: usize) -> &'static str {
    if armies == 1 { "all" } else { "others" }
}

fn named(rule: &str, armies: usize) -> Option<Vec<u32>> {
    let everyone = u32::MAX >> (32 - armies);
    let row = |army: usize| match rule {
        "all" => Some(everyone),
        "others" => Some(everyone & !(1 << army)),
        "previous" => Some(1 << ((army + armies - 1) % armies)),
        "next" => Some(1 << ((army + 1) % armies)),
        "none" => Some(0),
        _ => None,
    };
    (0..armies).map(row).collect()
}

pub fn parse(rule: &str, armies: usize) -> Result<Vec<u32>> {
    let rule = rule.trim().to_lowercase();
    if let Some(rows) = named(&rule, armies) {
        return Ok(rows);
    }
    if !rule.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(text::unknown("attack rule", &rule, RULES));
    }
    let rows: Vec<&str> = rule.split([',', ';', '/', ' ', '\n', '\r', '\t']).filter(|row| !row.is_empty()).collect();
    if rows.iter().any(|row| row.contains(|c| c != '0' && c != '1')) {
        refuse!("the attack matrix {} may hold only 0 and 1", quoted(&rule));
    }
    if rows.len() != armies || rows.iter().any(|row| row.len() != armies) {
        refuse!("the attack matrix {} must be {armies} by {armies}: a row and a column for each army", quoted(&rule));
    }
    Ok(rows.iter().map(|row| row.bytes().rev().fold(0, |bits, digit| bits << 1 | u32::from(digit - b'0'))).collect())
}

pub fn matrix(rows: &[u32]) -> String {
    let digits = |row: &u32| (0..rows.len()).map(|column| (row >> column & 1).to_string()).collect::<String>();
    rows.iter().map(digits).collect::<Vec<_>>().join(",")
}

pub fn name(rows: &[u32]) -> String {
    let rule = RULES.iter().find(|rule| named(rule, rows.len()).is_some_and(|named| named == rows));
    rule.map_or_else(|| matrix(rows), |rule| rule.to_string())
}
