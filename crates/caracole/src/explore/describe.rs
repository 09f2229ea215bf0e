//! What the page shows about games, pieces and presets.

use crate::game::{self, colour::Colour, file::GameFile, presets};
use crate::piece::{self, Moves};
use crate::walk::file::WalkFile;
use crate::{Board, Cell, Game, Piece, Result, WalkRules, oeis, proof};
use serde_json::{Value, json};

fn steps(steps: &[Cell]) -> Value {
    steps.iter().map(|step| json!([step.x, step.y])).collect()
}

fn figure(piece: &Piece, moves: &Moves) -> Value {
    json!({
        "name": piece.to_string(), "glyph": piece::glyph(piece), "leaps": steps(&moves.leaps),
        "rides": steps(&moves.rides),
    })
}

pub fn game(game: &Game) -> Value {
    let count = game.armies().len();
    let army = |(index, army): (usize, &crate::Army)| {
        json!({
            "name": army.name(), "colour": Colour(army.colour()).to_string(), "avoids": game::avoids(game, index),
            "piece": figure(army.piece(), &army.moves),
            "keepsOut": (0..count).map(|victim| game.keeps_out(index, victim)).collect::<Value>(),
        })
    };
    json!({
        "spec": {"game": GameFile::of(game)}, "board": game.board().to_string(), "arguments": game::arguments(game),
        "armies": game.armies().iter().enumerate().map(army).collect::<Value>(), "walker": null,
        "file": game.to_toml(), "oeis": oeis::for_game(game),
        "preset": presets::matching(game).map(|preset| preset.name),
        "unprovable": proof::check_provable(game).err().map(|error| error.to_string()),
    })
}

pub fn walk(rules: &WalkRules) -> Result<Value> {
    Ok(json!({
        "spec": {"walk": WalkFile::of(rules)}, "board": rules.board.to_string(), "arguments": rules.to_string(),
        "armies": [], "walker": figure(&rules.piece, &Moves::of(&rules.piece, rules.board)?),
        "file": json!(WalkFile::of(rules)).to_string(), "oeis": oeis::for_walk(rules), "preset": null,
        "unprovable": null,
    }))
}

pub fn catalogue() -> Value {
    let preset = |it: &presets::Preset| json!({"name": it.name, "group": it.group, "game": GameFile::of(&it.game())});
    let piece = |it: &piece::Named| json!({"name": it.name, "rider": it.rides, "onHex": !it.on_hex.is_empty()});
    json!({
        "presets": presets::PRESETS.iter().map(preset).collect::<Value>(),
        "pieces": piece::NAMED.iter().map(piece).collect::<Value>(),
        "boards": Board::all().map(|board| board.to_string()).collect::<Value>(),
        "armies": game::colour::DEFAULTS.map(|(name, colour)| json!({"name": name, "colour": colour.to_string()})),
    })
}
