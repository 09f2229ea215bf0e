//! A proof as JSON. `docs/checker.md` describes it.

use super::scope::{blank_certificate, refused};
use crate::board::Board;
use crate::error::{Error, Result, refuse};
use crate::rules::{Game, GameFile};
use caracole_check::{Certificate, Refusal};
use serde::Deserialize;
use serde_json::json;

/// The checker does not read the game's names, so here they are held to the rules that it does read.
pub fn read(json: &[u8]) -> Result<(Game, Certificate)> {
    #[derive(Deserialize)]
    struct Named {
        game: Option<GameFile>,
    }
    let certificate = Certificate::from_json(json).map_err(refused)?;
    // The checker looks at the shape before it asks to go on, and names a fault in it best.
    if let Err(refusal @ Refusal::Malformed(_)) = caracole_check::check(&certificate, &mut |_, _| false) {
        return Err(refused(refusal));
    }
    let unreadable = |error: serde_json::Error| {
        Error::Input(format!("its game is broken: {}", error.to_string().chars().take(200).collect::<String>()))
    };
    let game = match serde_json::from_slice::<Named>(json).map_err(unreadable)?.game {
        Some(file) => file.game()?,
        None => unnamed_game(&certificate)?,
    };
    let rules = blank_certificate(game.rules())?;
    let mut offsets = certificate.offsets.clone();
    offsets.iter_mut().for_each(|offsets| offsets.sort_unstable());
    if offsets != rules.offsets || certificate.keeps_out != rules.keeps_out {
        refuse!("its game is not the one that its offsets and keeps_out describe");
    }
    Ok((game, certificate))
}

fn unnamed_game(certificate: &Certificate) -> Result<Game> {
    let piece = |offsets: &Vec<(i32, i32)>| {
        offsets.iter().map(|(dx, dy)| format!("@{dx},{dy}")).collect::<Vec<_>>().join("+").parse()
    };
    let rows: Vec<String> = certificate.keeps_out.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
    Game::new(Board::Square, certificate.offsets.iter().map(piece).collect::<Result<Vec<_>>>()?)?
        .with_attacks(&rows.join(","))
}

/// With a line for each field and each segment.
pub fn write(game: &Game, certificate: &Certificate) -> String {
    let Certificate { offsets, keeps_out, start_ring, period, ranks, legs } = certificate;
    let heading = json!({
        "format": "caracole-proof", "version": 1, "game": GameFile::of(game), "offsets": offsets,
        "keeps_out": keeps_out, "start_ring": start_ring, "period": period, "ranks": ranks,
    });
    let fields = heading.as_object().into_iter().flatten().map(|(name, value)| format!("  \"{name}\": {value},\n"));
    let leg = |segments: &Vec<caracole_check::Segment>| {
        let lines = segments.iter().map(|it| format!(r#"{{"a": {}, "b": {}, "word": "{}"}}"#, it.a, it.b, it.word));
        format!("    [{}]", lines.collect::<Vec<_>>().join(",\n     "))
    };
    format!(
        "{{\n{}  \"legs\": [\n{}\n  ]\n}}\n",
        fields.collect::<String>(),
        legs.iter().map(leg).collect::<Vec<_>>().join(",\n")
    )
}
