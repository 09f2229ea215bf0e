//! Numbers and lists, worded as in Caracole's own messages.

use crate::error::{Error, ErrorKind, Result};
use std::borrow::Cow;

/// A user's text in quotes, cut short and kept to one line.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("'{shown}{}'", if text.chars().count() > LONGEST { "…" } else { "" })
}

/// Whether a character has no place in a name or a title, and none in XML.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() && !character.is_whitespace() || character == '\u{fffe}' || character == '\u{ffff}'
}

/// The known name most like `name`, if any is close.
pub(crate) fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(60).collect();
    known
        .into_iter()
        .map(|option| (strsim::damerau_levenshtein(&name, &option.to_lowercase()), option))
        .filter(|&(distance, option)| distance <= (option.chars().count() / 3).max(1))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, option)| option)
}

/// The name to suggest in place of an unknown one: the closest, or else the first that starts in the same way.
pub(crate) fn likeliest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let start = name.get(..6).map(str::to_lowercase);
    let starts_alike =
        || known.iter().copied().find(|known| start.as_ref().is_some_and(|start| known.starts_with(start)));
    closest(name, known.iter().copied()).or_else(starts_alike)
}

/// The error for a name that is not among the `known` ones.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let closest = likeliest(name, &known);
    let hint = match closest {
        Some(option) => format!("did you mean '{option}'?"),
        None if known.len() > 18 => format!("some are {}", known[..8].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    };
    Error::new(
        ErrorKind::Unknown { closest: closest.map(String::from) },
        format!("unknown {what} {}; {hint}", quoted(name)),
    )
}

/// A name without what people vary in typing it: its letter case, and what separates its words.
pub(crate) fn letters(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', '_', ' '], "")
}

/// The value that goes with a name.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(known, _)| letters(known) == letters(name));
    found.map(|&(_, value)| value).ok_or_else(|| unknown(what, name, choices.iter().map(|&(known, _)| known)))
}

/// A whole number with commas between its thousands.
///
/// ```
/// assert_eq!(caracole::text::grouped(-1234567), "-1,234,567");
/// ```
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if (digits.len() - index).is_multiple_of(3) && text.ends_with(|c: char| c.is_ascii_digit()) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun, such as "1 cell" or "1,200 cells".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The text of a file in UTF-8, or in whatever its byte-order mark says, and whether all of it decoded. What did not
/// becomes U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    (text, !had_errors)
}

pub(crate) const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

/// The error for the line of a text that has this offset, if it did not decode.
pub(crate) fn undecoded(text: &str, offset: usize) -> Error {
    Error::input(format!("line {} has letters that are not UTF-8; {SAVE_AS_UTF_8}", line_at(text, offset)))
}

/// Counting from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Text that stays text in an element or an attribute, of SVG or HTML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// "a", "a and b", "a, b and c".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Adds each list that has any lines to a report, under its heading.
pub(crate) fn with_lists<const N: usize>(mut report: String, lists: [(&str, Vec<String>); N]) -> String {
    for (heading, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        report += &format!("\n{heading}:\n  {}", lines.join("\n  "));
    }
    report
}
