//! The attack matrix as text. A row is a word whose bit j is column j.

use super::options::items;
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
        "previous" | "rps" | "rock-paper-scissors" => Some(1 << ((army + armies - 1) % armies)),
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
    if rule.contains('>') {
        return arrows(&rule, armies);
    } else if !rule.starts_with(|c: char| c.is_ascii_digit()) {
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

/// Such as `1>2,2>3` or `1>2>3`, where each army keeps out the one that it points to.
fn arrows(rule: &str, armies: usize) -> Result<Vec<u32>> {
    let mut rows = vec![0; armies];
    let joined = rule.replace("->", ">").split('>').map(str::trim).collect::<Vec<_>>().join(">");
    for chain in items(&joined) {
        let army = |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|&army| army < armies);
        let Some(chain) = chain.split('>').map(army).collect::<Option<Vec<usize>>>().filter(|it| it.len() > 1) else {
            refuse!("{} needs an army from 1 to {armies} on each side of >, as in 1>2", quoted(chain));
        };
        chain.windows(2).for_each(|pair| rows[pair[0]] |= 1 << pair[1]);
    }
    Ok(rows)
}

pub fn matrix(rows: &[u32]) -> String {
    let digits = |row: &u32| (0..rows.len()).map(|column| (row >> column & 1).to_string()).collect::<String>();
    rows.iter().map(digits).collect::<Vec<_>>().join(",")
}

pub fn name(rows: &[u32]) -> String {
    let rule = RULES.iter().find(|rule| named(rule, rows.len()).is_some_and(|named| named == rows));
    rule.map_or_else(|| matrix(rows), |rule| rule.to_string())
}

pub fn table(rows: &[u32]) -> Vec<Vec<bool>> {
    rows.iter().map(|row| (0..rows.len()).map(|column| row >> column & 1 == 1).collect()).collect()
}
