//! The keys and values of a game file, however an editor or a person has spaced and spelled them.

use crate::error::{Error, Result, refuse};
use crate::text::{SAVE_AS_UTF_8, line_at, quoted, undecoded};
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Keys are in lower case, with `_` for `-`. Numbers stay text, to be read as a flag's are.
///
/// Unless the text `is_intact`, U+FFFD stands for bytes that did not decode. That does no harm in a comment.
pub fn parse(text: &str, is_intact: bool) -> Result<Map<String, Value>> {
    let text = tidied(text);
    let complaint = |error: toml::de::Error| {
        let place = error.span().map_or(String::new(), |span| place_of(&text, span.start));
        let message: String = error.message().replace(char::is_control, " ").chars().take(200).collect();
        let cure = if is_intact && !text.contains('\0') { String::new() } else { format!("; {SAVE_AS_UTF_8}") };
        Error::input(format!("{place}{message}{cure}"))
    };
    let table = DeTable::parse(&text).map_err(complaint)?;
    Document { text: &text, is_intact }.table(table.get_ref())
}

/// The line that has an offset, and its key if it starts with one.
fn place_of(text: &str, offset: usize) -> String {
    let number = line_at(text, offset);
    let assignment = text.lines().nth(number - 1).and_then(|line| line.split_once('='));
    let is_key =
        |key: &&str| (1..=20).contains(&key.len()) && key.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
    match assignment.map(|(key, _)| key.trim()).filter(is_key) {
        Some(key) => format!("line {number}: {key}: "),
        None => format!("line {number}: "),
    }
}

fn tidied(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").replace('\u{feff}', "");
    // Tables called [[Army]] and [[army]] have to be one list, to keep the order of the turns.
    let tidy = |line: &str| if line.trim_start().starts_with("[[") { line.to_lowercase() } else { line.into() };
    text.trim_end_matches(['\0', '\u{1a}']).lines().map(tidy).collect::<Vec<_>>().join("\n")
}

struct Document<'a> {
    text: &'a str,
    is_intact: bool,
}

impl Document<'_> {
    fn table(&self, table: &DeTable) -> Result<Map<String, Value>> {
        let mut keys = Map::new();
        for (key, value) in table {
            let plain_key = key.get_ref().trim().to_lowercase().replace('-', "_");
            if keys.insert(plain_key, self.value(value)?).is_some() {
                refuse!("the key {} is spelled in two ways", quoted(key.get_ref()));
            }
        }
        Ok(keys)
    }

    fn value(&self, value: &Spanned<DeValue>) -> Result<Value> {
        Ok(match value.get_ref() {
            DeValue::String(text) if !self.is_intact && text.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(undecoded(self.text, value.span().start));
            }
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Boolean(is_on) => (*is_on).into(),
            DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
                Ok(small) => small.to_string().into(),
                Err(_) => number.to_string().into(),
            },
            DeValue::Float(_) | DeValue::Datetime(_) => self.text[value.span()].into(),
            DeValue::Array(items) => items.iter().map(|item| self.value(item)).collect::<Result<_>>()?,
            DeValue::Table(table) => self.table(table)?.into(),
        })
    }
}
