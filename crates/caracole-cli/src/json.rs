//! The JSON that several commands print. Its keys are a promise: see `docs/command-line.md`.

use caracole::oeis::Entry;
use caracole::{BigInt, CellHistory, Placed};
use serde_json::{Value, json};

/// An integer as a JSON number, however large.
pub fn number(value: &BigInt) -> Value {
    value.to_string().parse().expect("digits are JSON")
}

pub fn ids(entries: Vec<&'static Entry>) -> Vec<&'static str> {
    entries.into_iter().map(Entry::id).collect()
}

/// `first` is the label shown for the first cell.
pub fn cell(history: &CellHistory, first: u8) -> Value {
    let placed = |piece: &Placed| {
        json!({
            "label": number(&(&piece.label + first)), "x": number(&piece.point.x), "y": number(&piece.point.y),
            "army": piece.army + 1, "move": number(&piece.on_move),
        })
    };
    let blocker =
        |(victim, piece): (usize, &Option<Placed>)| Some(json!({"army": victim + 1, "by": placed(piece.as_ref()?)}));
    json!({
        "label": number(&(&history.label + first)), "x": number(&history.point.x), "y": number(&history.point.y),
        "army": history.piece.as_ref().map_or(0, |piece| piece.army + 1),
        "move": history.piece.as_ref().map(|piece| number(&piece.on_move)),
        "kept_out": history.blockers.iter().enumerate().filter_map(blocker).collect::<Value>(),
    })
}
