//! Rules as text, by the names of their flags. The command line, game files, links and surveys all speak in these.

use crate::board::Arena;
use crate::error::{Result, refuse};
use crate::number;
use crate::text::quoted;

/// A rule's name, as in its flag, and its value. A rule that is just on has the value `true`.
pub type RuleOption = (&'static str, String);

pub const ON: &str = "true";

pub fn switch(name: &str, value: &str) -> Result<bool> {
    match &*value.trim().to_lowercase() {
        "true" | "1" => Ok(true),
        "false" | "0" | "" => Ok(false),
        _ => refuse!("{name} is true or false, not {}", quoted(value)),
    }
}

/// A number, or `None` for a blank.
pub fn count(name: &str, value: &str) -> Result<Option<u64>> {
    let counted = (!value.trim().is_empty()).then(|| number::count(value)).transpose();
    counted.map_err(|error| error.reworded(|cause| format!("--{name}: {cause}")))
}

/// The label of the first cell, or `None` for a blank.
pub fn first_label(value: &str) -> Result<Option<u8>> {
    match count("first", value)? {
        Some(other @ 2..) => refuse!("the first label is 0 or 1, not {other}"),
        first => Ok(first.map(|first| first as u8)),
    }
}

/// The items of a list, which commas or spaces separate.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|it: char| it.is_whitespace() || ",;[]".contains(it)).filter(|item| !item.is_empty())
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

pub fn of_arena(arena: Arena) -> [Option<RuleOption>; 2] {
    let board = (arena.kind() != Default::default()).then(|| ("board", arena.to_string()));
    [board, arena.last_shell().map(|shell| ("within", shell.to_string()))]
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
