//! JSON that is given where a proof would do, and is something else.

use crate::error::{Error, action};
use crate::rules::Piece;
use crate::rules::options::split_flags;
use crate::text::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

/// Caracole's reports and records are shorter, and a tree of a longer text would take much memory.
const MOST_BYTES: usize = 1 << 18;
const NEITHER: &str = "neither a game file nor a proof";

/// Whether its `format` is that of a proof of swings. This reads the whole text.
pub fn is_of_swings(json: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Heading {
        format: String,
    }
    serde_json::from_slice(json).is_ok_and(|Heading { format }| format == caracole_swing::FORMAT)
}

/// Says what a text is that the checker could not read. `None` if it was meant as a proof, whose faults the checker names best.
pub fn refusal(json: &[u8]) -> Option<Error> {
    let text = String::from_utf8_lossy(json);
    let has = |word: &str| text.contains(&format!("\"{word}\""));
    if is_of_swings(json) {
        return Some(Error::input("it is a proof of swings, which gives no cells"));
    } else if has("caracole-proof") || has("offsets") && has("keeps_out") {
        return None;
    }
    Some(match (own_output(json), serde_json::from_slice::<IgnoredAny>(json)) {
        (Some(message), _) => Error::input(message),
        (None, Ok(_)) => Error::input(format!("it is JSON that is {NEITHER}; a game file is TOML")),
        (None, Err(error)) => Error::input("it is not valid JSON, and so not a whole proof").because(error),
    })
}

/// What it is and what to give in its place, if Caracole wrote it.
fn own_output(json: &[u8]) -> Option<String> {
    // A survey's games.jsonl has a value on each line.
    let start = &json[..json.len().min(MOST_BYTES)];
    let first: Value = Deserializer::from_slice(start).into_iter().next()?.ok()?;
    let arguments = |key: &str| {
        let arguments = first[key].as_str()?;
        Piece::line_up(split_flags(arguments).0).is_ok().then(|| quoted(arguments))
    };
    if first["format"] == "caracole-survey" {
        Some(format!("it is a survey's settings, and {NEITHER}; {} opens the folder that it is in", action("explore")))
    } else if first["number"].is_u64() && arguments("game").is_some() {
        Some(format!("it is a survey's record, and {NEITHER}; give the game's PNG or its proof, from the games folder"))
    } else if let Some(game) = arguments("game") {
        Some(format!("it is a report on a game, and {NEITHER}; give the game itself, which is {game}"))
    } else {
        let walk = arguments("walk")?;
        Some(format!("it is a report on a walk, and {NEITHER}; give the walk itself, which is {walk}"))
    }
}
