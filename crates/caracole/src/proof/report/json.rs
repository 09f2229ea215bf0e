//! The JSON of a theorem and its formulas. Its keys are a promise: see `docs/proofs.md`.

use super::changes::Stage;
use super::formulas::{Formula, RingFormulas};
use super::shape::slope;
use super::theorem::{Band, Sector, Theorem};
use crate::analysis::letters::spelled_words;
use crate::json::fractions;
use serde_json::{Value, json};

impl Theorem {
    /// What `caracole prove --json` prints. There, armies count from 1.
    pub fn to_json_with(&self, formulas: &RingFormulas) -> String {
        let mut all = self.json();
        all["formulas"] = formulas.json();
        all.to_string()
    }

    /// The same without the formulas.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Value {
        let edge = |band: Band, offset: i64| {
            let slope = slope(band.ray).map(|slope| slope.to_string());
            json!({"ray": [band.ray.x, band.ray.y], "slope": slope, "offset": offset})
        };
        let sector = |it: &Sector| {
            json!({
                "from": edge(it.from, it.from.high + 1), "to": edge(it.to, it.to.low - 1), "solid": it.solid(),
                "shares": fractions(&it.shares), "words": spelled_words(&it.words),
            })
        };
        let band = |it: Band| {
            json!({
                "ray": [it.ray.x, it.ray.y], "low": it.low, "high": it.high, "width": it.width(),
                "condition": it.condition(),
            })
        };
        json!({
            "proved": true, "replayed_rings": self.replayed_rings,
            "game": self.game.arguments(), "start_ring": self.start_ring, "period": self.period,
            "shares": fractions(&self.shares), "central_radius": self.central_radius,
            "shape": self.shape(), "slopes": self.slopes(),
            "sectors": self.sectors.iter().map(sector).collect::<Value>(),
            "bands": self.bands().map(band).collect::<Value>(), "statement": self.sentences(),
            "stages": self.stages.iter().map(stage).collect::<Value>(),
        })
    }
}

impl RingFormulas {
    /// What `caracole prove --json` prints as `formulas`.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Value {
        let period = self.period() as u64;
        let polynomials = |it: &Formula| (0..period).map(|ring| exact(&it.coefficients(ring))).collect();
        let recurrence = |it: &Formula| json!({"from_ring": it.recurs_from_ring(), "signature": exact(it.signature())});
        let each = |armies: &[Formula], json: &dyn Fn(&Formula) -> Value| armies.iter().map(json).collect::<Value>();
        json!({
            "from_ring": self.from_ring(), "period": period,
            "ring": each(&self.ring, &polynomials), "within": each(&self.within, &polynomials),
            "recurrences": {"ring": each(&self.ring, &recurrence), "within": each(&self.within, &recurrence)},
            "statement": self.lines(),
        })
    }
}

/// As strings, which no reader rounds.
fn exact(numbers: &[impl ToString]) -> Value {
    numbers.iter().map(ToString::to_string).collect()
}

fn stage(stage: &Stage) -> Value {
    let change = stage.change.map(|change| {
        let head_start =
            change.head_start.map(|it| json!({"ahead": it.ahead + 1, "behind": it.behind + 1, "loss": it.loss}));
        json!({"ring": change.ring, "x": change.cell.x, "y": change.cell.y, "lead": head_start})
    });
    json!({"first_ring": stage.first_ring, "last_ring": stage.last_ring, "period": stage.period, "change": change})
}
