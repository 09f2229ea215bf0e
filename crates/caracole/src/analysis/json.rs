//! The JSON of an analysis. Its keys are a promise: see `docs/analysis.md`.

use super::letters::{solid, spelled_words};
use super::report::{Analysis, Border, Growth, Limit, Region, RegionKind, Territory};
use crate::json::{self, fractions};
use serde::Serialize;
use serde_json::{Value, json};

/// A [`Value`] has no room for its cells and its counts.
#[derive(Serialize)]
struct Document<'a> {
    game: String,
    proved: bool,
    radius: u64,
    cells: u128,
    class: &'static str,
    disorder: Option<f64>,
    counts: &'a [u128],
    #[serde(flatten)]
    rest: Value,
}

impl Analysis {
    /// What `caracole analyse --json` prints. There, armies count from 1.
    pub fn to_json(&self) -> String {
        let totals = self.totals();
        let has_limits = !self.limits.is_empty();
        let regions =
            |is: fn(&RegionKind) -> bool| self.regions.iter().filter(|it| is(&it.kind)).map(region).collect::<Value>();
        let rhythms = self.rhythms.iter().map(|it| {
            json!({"period": it.period, "exact": it.is_exact, "correlation": rounded(it.correlation, 3), "rings": it.rings})
        });
        let in_tenths = |turns: Vec<f64>| turns.into_iter().map(|turns| rounded(turns, 1)).collect::<Value>();
        let rest = json!({
            "shares": measured_shares(&totals.shares(), 9),
            "limits": has_limits.then(|| by_letter(self.limits.iter().map(limit))),
            "leads": self.head_starts(totals).map(in_tenths),
            "lead_power": self.head_start_power.map(|power| rounded(power, 2)),
            "rhythms": rhythms.collect::<Value>(),
            "sectors": regions(|kind| matches!(kind, RegionKind::Sector(_))),
            "bands": regions(|kind| *kind == RegionKind::Band),
            "patches": regions(|kind| *kind == RegionKind::Patches),
            "noise": regions(|kind| *kind == RegionKind::Noise),
            "borders": self.borders.iter().map(|it| border(self, it)).collect::<Value>(),
            "territories": self.territories.iter().map(territory).collect::<Value>(),
            "statement": self.sentences(), "conjectures": self.conjecture_lines(),
        });
        json::text(&Document {
            game: self.game.arguments(),
            proved: self.is_proved,
            radius: self.radius,
            cells: totals.cells,
            class: self.class().name(),
            disorder: self.disorder,
            counts: &totals.counts,
            rest,
        })
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// Of the empty cells, and of each army.
fn by_letter(mut values: impl Iterator<Item = Value>) -> Value {
    let empty = values.next();
    json!({"armies": values.collect::<Value>(), "empty": empty})
}

fn measured_shares(shares: &[f64], decimals: i32) -> Value {
    by_letter(shares.iter().map(|&share| rounded(share, decimals).into()))
}

/// To two significant figures.
fn roughly(value: f64) -> f64 {
    format!("{value:.1e}").parse().expect("it was a number")
}

fn territory(it: &Territory) -> Value {
    json!({"from": it.from, "to": it.to, "armies": it.armies.iter().map(|army| army + 1).collect::<Value>()})
}

fn limit(it: &Limit) -> Value {
    let conjecture =
        it.conjecture.as_ref().map(|it| json!({"share": it.value.to_string(), "chance": roughly(it.chance)}));
    json!({"share": rounded(it.share, 12), "error": roughly(it.error), "conjecture": conjecture})
}

fn region(it: &Region) -> Value {
    let from = rounded(it.from, 4);
    let to = rounded(it.to, 4);
    match &it.kind {
        RegionKind::Sector(weave) => json!({
            "from": from, "to": to, "cells": it.cells, "shares": fractions(&weave.shares), "solid": solid(&weave.shares),
            "words": spelled_words(&weave.words), "shift": weave.shift,
        }),
        _ => json!({"from": from, "to": to, "cells": it.cells, "shares": measured_shares(&it.shares, 4)}),
    }
}

fn border(analysis: &Analysis, it: &Border) -> Value {
    let swing = it.swing.zip(it.wanders).map(|(swing, growth)| {
        let scale = (analysis.radius as f64).powf(growth.power());
        json!({
            "shape": if swing.is_sawtooth { "sawtooth" } else { "wave" }, "swings": swing.count,
            "period": rounded(swing.period, 1), "amplitude": rounded(swing.amplitude, 1),
            "period_factor": rounded(swing.period / scale, 5), "amplitude_factor": rounded(swing.amplitude / scale, 5),
        })
    });
    let conjecture = it.conjecture.map(|it| {
        let (slope, axis) = analysis.slope(it.value).map(|(slope, axis)| (slope.to_string(), axis)).unzip();
        json!({"ray": [it.value.x, it.value.y], "slope": slope, "axis": axis, "chance": roughly(it.chance)})
    });
    json!({
        "angle": rounded(it.angle, 6), "error": roughly(it.error), "rim_angle": rounded(it.rim_angle, 4), "from_ring": it.points[0].ring,
        "wanders": it.wanders.map_or("unknown", Growth::name), "spread": rounded(it.spread, 1), "swing": swing,
        "conjecture": conjecture,
    })
}
