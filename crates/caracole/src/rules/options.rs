//! Rules as text, by name. The command line, game files, links and surveys all speak in these.

use super::first_label::FirstLabel;
use crate::board::{Board, BoardKind};
use crate::error::{Result, refuse};
use crate::number;
use crate::text::quoted;

/// A rule's name and its value. A rule that is just on has the value `true`.
pub type RuleOption = (&'static str, String);

pub const ON: &str = "true";

pub fn switch(value: &str) -> Result<bool> {
    match &*value.trim().to_lowercase() {
        "true" | "1" => Ok(true),
        "false" | "0" | "" => Ok(false),
        _ => refuse!("it is true or false, not {}", quoted(value)),
    }
}

/// A number, or `None` for a blank.
pub fn count(value: &str) -> Result<Option<u64>> {
    (!value.trim().is_empty()).then(|| number::count(value)).transpose()
}

/// The label of the first cell, or `None` for a blank.
pub fn first_label(value: &str) -> Result<Option<FirstLabel>> {
    Ok(match count(value)? {
        None => None,
        Some(0) => Some(FirstLabel::Zero),
        Some(1) => Some(FirstLabel::One),
        Some(other) => refuse!("the first label is 0 or 1, not {other}"),
    })
}

/// The items of a list, which commas or spaces separate.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|it: char| it.is_whitespace() || ",;[]".contains(it)).filter(|item| !item.is_empty())
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

pub fn of_board(board: Board) -> [Option<RuleOption>; 2] {
    let name = (board.kind() != BoardKind::Square).then(|| ("board", board.to_string()));
    [name, board.last_ring().map(|ring| ("within", ring.to_string()))]
}

/// Options as flags, each with a space before it.
pub fn flags(options: &[RuleOption]) -> String {
    let flag =
        |(name, value): &RuleOption| if value == ON { format!(" --{name}") } else { format!(" --{name} {value}") };
    options.iter().map(flag).collect()
}

/// Splits words such as `knight zebra --turns 1,2,2 --blocking` into those before the first flag, and the flags.
pub fn split_flags(words: &str) -> (&str, Vec<(&str, &str)>) {
    let mut chunks = words.split(" --").map(str::trim);
    let subject = chunks.next().unwrap_or_default();
    (subject, chunks.map(|flag| flag.split_once(' ').unwrap_or((flag, ON))).collect())
}
