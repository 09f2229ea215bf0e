//! What a survey finds out about one game.

use super::plan::{SurveyPlan, VERSION};
use crate::error::Result;
use crate::picture::Colouring;
use crate::proof::{Proof, Shape};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::cmp::Ordering;

/// Records before this version have their shades, and perhaps their class, by other measures, and have no shape.
const MEASURES_VERSION: u32 = 3;

/// What became of one game of a survey: the [class](crate::analysis::Class) of its analysis, unless it was proved or failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "their names say all")]
pub enum Verdict {
    Proved,
    #[serde(rename = "looks settled")]
    LooksSettled,
    #[serde(rename = "still changing")]
    StillChanging,
    Chaotic,
    #[serde(rename = "not judged")]
    NotJudged,
    #[default]
    Failed,
}

impl Verdict {
    pub(super) const ALL: [Verdict; 6] = [
        Verdict::Proved,
        Verdict::LooksSettled,
        Verdict::StillChanging,
        Verdict::Chaotic,
        Verdict::NotJudged,
        Verdict::Failed,
    ];

    /// As the tables have it.
    pub fn name(self) -> &'static str {
        ["proved", "looks settled", "still changing", "chaotic", "not judged", "failed"][self as usize]
    }
}

/// How a game's picture is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "their names say all")]
pub enum PictureView {
    #[default]
    Shares,
    Grain,
}

impl PictureView {
    /// `None` if the colouring leaves it open.
    pub(super) fn of(colouring: Colouring) -> Option<PictureView> {
        match colouring {
            Colouring::Shares => Some(PictureView::Shares),
            Colouring::Grain => Some(PictureView::Grain),
            Colouring::Auto => None,
        }
    }

    fn is_shares(&self) -> bool {
        *self == PictureView::Shares
    }
}

/// An army, and its pieces within the radius.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/atlas.md lists the fields")]
pub struct ArmyResult {
    pub piece: String,
    pub name: String,
    pub colour: String,
    pub count: Option<u64>,
    pub share: Option<f64>,
}

/// A sector of the rim, as a survey keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/atlas.md lists the fields")]
pub struct SectorRecord {
    /// Degrees counterclockwise from east.
    pub from: f64,
    pub to: f64,
    /// Counting from 1.
    pub armies: Vec<usize>,
}

/// What a survey knows of a game: a line of its `games.jsonl`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/atlas.md lists the fields")]
#[non_exhaustive]
pub struct GameRecord {
    /// Counting from 1.
    pub number: u64,
    pub game: String,
    pub attacks: String,
    pub radius: u64,
    pub cells: u64,
    pub class: Verdict,
    /// Only a proved game has one.
    pub shape: Option<Shape>,
    /// Those of its shape's borders.
    pub slopes: Option<Vec<String>>,
    pub armies: Vec<ArmyResult>,
    pub empty: Option<u64>,
    pub disorder: Option<f64>,
    /// How much there is to see in its picture. Old records lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shades: Option<f64>,
    /// The cells that were looked through for a proof, if none was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prove_cells: Option<u64>,
    pub periodic_counts: Option<bool>,
    pub sectors: Vec<SectorRecord>,
    /// As `caracole analyse` prints it, and kept as text so that no digit drifts. Old records lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<Box<RawValue>>,
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "PictureView::is_shares")]
    pub view: PictureView,
    pub proof: Option<String>,
    pub theorem: Option<TheoremHead>,
    pub command: String,
    pub error: Option<String>,
    /// That of the format in which it was made. Old records lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

/// The head of the theorem. `caracole verify` gives the rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "docs/atlas.md lists the fields")]
pub struct TheoremHead {
    pub start_ring: i64,
    pub period: i64,
    /// Each army's limiting share, as a fraction.
    pub shares: Vec<String>,
}

impl GameRecord {
    pub(super) fn blank(plan: &SurveyPlan, index: u64) -> Result<GameRecord> {
        let game = plan.game(index)?;
        let army = |army: &crate::rules::Army| ArmyResult {
            piece: army.piece().to_string(),
            name: army.name().into(),
            colour: army.colour().to_string(),
            count: None,
            share: None,
        };
        Ok(GameRecord {
            number: index + 1,
            game: game.arguments(),
            attacks: game.attack_matrix(),
            radius: plan.radius,
            cells: plan.cells(),
            armies: game.armies().iter().map(army).collect(),
            command: plan.command(&game.arguments(), false),
            version: Some(VERSION),
            ..GameRecord::default()
        })
    }

    /// Reads a record of any version. Shades by another measure are left out, so that none is ranked among these.
    pub(super) fn from_json(json: &[u8]) -> Option<GameRecord> {
        let record: GameRecord = serde_json::from_slice(json).ok()?;
        Some(GameRecord { shades: record.shades.filter(|_| !record.is_old()), ..record })
    }

    /// Its line of `games.jsonl`.
    pub fn to_json(&self) -> String {
        crate::json::text(self) + "\n"
    }

    pub(super) fn is_old(&self) -> bool {
        self.version < Some(MEASURES_VERSION)
    }

    /// Whether it was measured as far as a plan asks. Blocked riders play one whole game, whatever the radius.
    pub(super) fn is_measured_for(&self, plan: &SurveyPlan) -> bool {
        !self.is_old() && self.picture.is_some() && (plan.has_blocking() || self.cells >= plan.cells())
    }

    /// Whether it is proved, or cannot be, or a proof was sought as far as a plan asks.
    pub(super) fn is_searched_for(&self, plan: &SurveyPlan) -> bool {
        let is_beyond_proof = || plan.game(self.number - 1).is_ok_and(|game| Proof::check_scope(&game).is_err());
        self.shape.is_some() || self.prove_cells >= Some(plan.prove_cells) || is_beyond_proof()
    }

    /// Puts the one with more to see first, and one that was never scored last.
    pub(super) fn by_shades(&self, other: &GameRecord) -> Ordering {
        other.shades.unwrap_or(0.0).total_cmp(&self.shades.unwrap_or(0.0))
    }

    /// Its slopes, with spaces between them.
    pub(super) fn slope_list(&self) -> String {
        self.slopes.as_deref().unwrap_or_default().join(" ")
    }

    /// Such as "12.5° to 130.1°; 200° to 260°": the sectors that an army is in, counting armies from 1.
    pub(super) fn sectors_of(&self, army: usize) -> String {
        let holds = |sector: &SectorRecord| sector.armies.contains(&army);
        let Some(gap) = self.sectors.iter().position(|sector| !holds(sector)) else {
            return if self.sectors.is_empty() { "" } else { "all round" }.into();
        };
        let from_gap = [&self.sectors[gap..], &self.sectors[..gap]].concat();
        let runs = from_gap.split(|sector| !holds(sector));
        let runs = runs.filter_map(|run| Some(format!("{}° to {}°", run.first()?.from, run.last()?.to)));
        runs.collect::<Vec<_>>().join("; ")
    }
}
