//! The JSON of cells and theorems.

use super::values::{fractions, number};
use caracole::oeis::Entry;
use caracole::{Band, BigRational, CellHistory, Placed, Proof, Sector, Stage, Theorem};
use serde_json::{Value, json};

/// Those whose terms are the labels as they are shown, from `first`.
pub fn ids(entries: Vec<&'static Entry>, first: u8) -> Vec<&'static str> {
    entries.into_iter().filter(|entry| entry.first_label() == first).map(Entry::id).collect()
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

pub fn theorem(proof: &Proof, theorem: &Theorem) -> Value {
    let edge = |band: Band, offset: i64| {
        let slope = (band.ray.x != 0).then(|| BigRational::new(band.ray.y.into(), band.ray.x.into()).to_string());
        json!({"ray": [band.ray.x, band.ray.y], "slope": slope, "offset": offset})
    };
    let sector = |it: &Sector| {
        json!({
            "from": edge(it.from, it.from.high + 1), "to": edge(it.to, it.to.low - 1), "solid": it.solid(),
            "shares": fractions(&it.shares), "words": it.spelled_words(),
        })
    };
    let band = |it: Band| {
        json!({
            "ray": [it.ray.x, it.ray.y], "low": it.low, "high": it.high, "width": it.width(),
            "condition": it.condition(),
        })
    };
    json!({
        "proved": true, "replayed_rings": proof.replayed_rings(),
        "game": theorem.game.arguments(), "start_ring": theorem.start_ring, "period": theorem.period,
        "shares": fractions(&theorem.shares), "central_radius": theorem.central_radius,
        "sectors": theorem.sectors.iter().map(sector).collect::<Value>(),
        "bands": theorem.bands().map(band).collect::<Value>(), "statement": theorem.sentences(),
        "stages": theorem.stages.iter().map(stage).collect::<Value>(),
    })
}

fn stage(stage: &Stage) -> Value {
    let change = stage.change.map(|change| {
        let lead = change.lead.map(|it| json!({"ahead": it.ahead + 1, "behind": it.behind + 1, "loss": it.loss}));
        json!({"ring": change.ring, "x": change.cell.x, "y": change.cell.y, "lead": lead})
    });
    json!({"first_ring": stage.first_ring, "last_ring": stage.last_ring, "period": stage.period, "change": change})
}
