//! A proof as JSON. `docs/checker.md` describes it.

use super::other_json;
use crate::board::Board;
use crate::error::{Error, Result, refuse};
use crate::format::GameFile;
use crate::proof::scope::{blank_certificate, refused};
use crate::rules::Game;
use caracole_check::{Certificate, Refusal, Segment, Stage};
use serde::Deserialize;
use serde_json::json;

/// With more segments than this, each is an array, which takes a third of the room.
const MOST_NAMED_SEGMENTS: usize = 200_000;

/// The memory that [`read`] may take. A list or an object takes far more of it than its text does.
pub fn bytes_to_read(json: &[u8]) -> u64 {
    if json.len() > caracole_check::MAX_BYTES {
        // It is refused unread, and more memory would not help.
        return 0;
    }
    3 * json.len() as u64 + 200 * json.iter().filter(|byte| b"[{".contains(byte)).count() as u64
}

pub fn read(json: &[u8]) -> Result<(Game, Certificate)> {
    let certificate = Certificate::from_json(json).map_err(|refusal| match refusal {
        Refusal::Malformed(_) => other_json::refusal(json).unwrap_or_else(|| refused(refusal)),
        _ => refused(refusal),
    })?;
    // The checker looks at the shape before it asks to go on, and names a fault in it best.
    if let Err(refusal @ Refusal::Malformed(_)) = caracole_check::rings_to_replay(&certificate, &mut || false) {
        return Err(refused(refusal));
    }
    Ok((game_of(json, &certificate.offsets, &certificate.keeps_out)?, certificate))
}

/// A checker does not read the game's names, so here they are held to the rules that it does read.
pub fn game_of(json: &[u8], offsets: &[Vec<(i32, i32)>], keeps_out: &[Vec<u8>]) -> Result<Game> {
    #[derive(Deserialize)]
    struct Named {
        game: Option<serde_json::Map<String, serde_json::Value>>,
    }
    let unreadable = |error: serde_json::Error| {
        Error::input(format!("its game is broken: {}", error.to_string().chars().take(200).collect::<String>()))
    };
    let game = match serde_json::from_slice::<Named>(json).map_err(unreadable)?.game {
        Some(keys) => Game::from_keys(&keys)?,
        None => unnamed_game(offsets, keeps_out)?,
    };
    let rules = blank_certificate(game.rules())?;
    let mut offsets = offsets.to_vec();
    offsets.iter_mut().for_each(|offsets| offsets.sort_unstable());
    if offsets != rules.offsets || keeps_out != rules.keeps_out {
        refuse!("its game is not the one that its offsets and keeps_out describe");
    }
    Ok(game)
}

fn unnamed_game(offsets: &[Vec<(i32, i32)>], keeps_out: &[Vec<u8>]) -> Result<Game> {
    let piece = |offsets: &Vec<(i32, i32)>| {
        let parts: Vec<String> = offsets.iter().map(|(dx, dy)| format!("@{dx},{dy}")).collect();
        if parts.is_empty() { "blank".parse() } else { parts.join("+").parse() }
    };
    let rows: Vec<String> = keeps_out.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
    Game::new(Board::Square, offsets.iter().map(piece).collect::<Result<Vec<_>>>()?)?.with_attacks(&rows.join(","))
}

/// With a line for each field and each segment, or for each leg if it is large. A certificate keeps the version that it was checked as.
pub fn write(game: &Game, certificate: &Certificate) -> String {
    let Certificate { version, offsets, keeps_out, start_ring, ranks, stages } = certificate;
    let mut heading = json!({
        "format": "caracole-proof", "version": version, "game": GameFile::of(game), "offsets": offsets,
        "keeps_out": keeps_out, "start_ring": start_ring,
    });
    let is_large = stages.iter().flat_map(|stage| &stage.legs).map(Vec::len).sum::<usize>() > MOST_NAMED_SEGMENTS;
    let claim = if let (1, [only]) = (version, &stages[..]) {
        heading["period"] = only.period.into();
        format!("\"legs\": [\n{}\n  ]", legs(only, is_large))
    } else {
        format!("\"stages\": [{}]", stages.iter().map(|it| stage(it, is_large)).collect::<Vec<_>>().join(", "))
    };
    heading["ranks"] = json!(ranks);
    let fields = heading.as_object().into_iter().flatten().map(|(name, value)| format!("  \"{name}\": {value},\n"));
    format!("{{\n{}  {claim}\n}}\n", fields.collect::<String>())
}

fn stage(stage: &Stage, is_large: bool) -> String {
    let periods = stage.periods.map_or(String::new(), |periods| format!("\"periods\": {periods}, "));
    format!("{{\"period\": {}, {periods}\"legs\": [\n{}\n  ]}}", stage.period, legs(stage, is_large))
}

fn legs(stage: &Stage, is_large: bool) -> String {
    let segment = |Segment { word, a, b }: &Segment| match is_large {
        true => format!(r#"["{word}",{a},{b}]"#),
        false => format!(r#"{{"a": {a}, "b": {b}, "word": "{word}"}}"#),
    };
    let separator = if is_large { "," } else { ",\n     " };
    let leg = |leg: &Vec<Segment>| format!("    [{}]", leg.iter().map(segment).collect::<Vec<_>>().join(separator));
    stage.legs.iter().map(leg).collect::<Vec<_>>().join(",\n")
}
