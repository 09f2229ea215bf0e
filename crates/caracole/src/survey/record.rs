//! What a survey finds out about one game.

use super::plan::SurveyPlan;
use crate::analysis::{Analyser, Analysis, Class, Territory};
use crate::budget::Budget;
use crate::error::Result;
use crate::picture::Picture;
use crate::picture::{Aim, Colouring, PictureFormat, PictureRequest, Style};
use crate::proof::{Proof, ProofSearch};
use crate::source::Source;
use serde::{Deserialize, Serialize};

const THUMBNAIL_PIXELS: u32 = 320;

/// What became of one game of a survey: the [class](Class) of its analysis, unless it was proved or failed.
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
    #[default]
    Failed,
}

impl Verdict {
    pub(super) const ALL: [Verdict; 5] =
        [Verdict::Proved, Verdict::LooksSettled, Verdict::StillChanging, Verdict::Chaotic, Verdict::Failed];

    /// As the tables have it.
    pub fn name(self) -> &'static str {
        ["proved", "looks settled", "still changing", "chaotic", "failed"][self as usize]
    }
}

/// How a game's picture is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureView {
    #[default]
    Shares,
    Grain,
}

impl PictureView {
    fn is_shares(&self) -> bool {
        *self == PictureView::Shares
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArmyResult {
    pub piece: String,
    pub name: String,
    pub colour: String,
    pub count: Option<u64>,
    pub share: Option<f64>,
}

/// A sector of the rim, as a survey keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SectorRecord {
    /// Degrees counterclockwise from east.
    pub from: f64,
    pub to: f64,
    /// Counting from 1.
    pub armies: Vec<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameRecord {
    /// Counting from 1.
    pub number: u64,
    pub game: String,
    pub attacks: String,
    pub radius: u64,
    pub cells: u64,
    pub class: Verdict,
    pub armies: Vec<ArmyResult>,
    pub empty: Option<u64>,
    pub disorder: Option<f64>,
    /// How much there is to see in its picture. Old records lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shades: Option<f64>,
    pub periodic_counts: Option<bool>,
    pub sectors: Vec<SectorRecord>,
    /// As `caracole analyse` prints it. Old records lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<serde_json::Value>,
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "PictureView::is_shares")]
    pub view: PictureView,
    pub proof: Option<String>,
    pub theorem: Option<TheoremHead>,
    pub command: String,
    pub error: Option<String>,
}

/// The head of the theorem. `caracole verify` gives the rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TheoremHead {
    pub start_ring: i64,
    pub period: i64,
    /// Each army's limiting share, as a fraction.
    pub shares: Vec<String>,
}

/// Saves a file of the game's, given the end of its name, and returns the whole name.
type Save<'a> = &'a dyn Fn(&str, &[u8]) -> Result<String>;

impl GameRecord {
    pub fn blank(plan: &SurveyPlan, index: u64) -> Result<GameRecord> {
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
            command: format!("caracole place {}{} -o board.png", game.arguments(), plan.size_flag()),
            ..GameRecord::default()
        })
    }

    pub fn fill(&mut self, plan: &SurveyPlan, colouring: Colouring, budget: &Budget, save: Save) -> Result<()> {
        let game = plan.game(self.number - 1)?;
        let mut board = Source::live(&game, budget);
        if game.has_blocking() {
            self.cells = board.whole_game()?.expect("blocked riders stop");
        }
        self.radius = game.board().ring(self.cells - 1);
        self.draw_and_count(board, colouring, save)?;
        self.take(&Analyser::new(&game, self.cells.max(Analysis::FEWEST_CELLS), budget)?.without_charts().run()?);
        if Proof::check_scope(&game).is_err() {
            return Ok(());
        }
        self.prove(ProofSearch::new(&game, plan.prove_cells, budget)?, budget, save)
    }

    fn draw_and_count(&mut self, mut board: Source, colouring: Colouring, save: Save) -> Result<()> {
        let style = Style { width: Some(THUMBNAIL_PIXELS), colouring, ..Style::default() };
        let aim = Aim { cells: Some(self.cells.into()), ..Aim::default() };
        let mut request = PictureRequest { aim, style, ..PictureRequest::default() };
        request.style.colouring = Picture::of(&mut board).with(&request).colouring()?;
        if request.style.colouring == Colouring::Grain {
            self.view = PictureView::Grain;
            self.command = self.command.replace(" -o ", " --view grain -o ");
        }
        let mut picture = Picture::of(&mut board).with(&request);
        let mut png = Vec::new();
        picture.write(PictureFormat::Png, &mut png)?;
        self.shades = Some((picture.shades()? * 1e2).round() / 1e2);
        self.picture = Some(save(".png", &png)?);

        let mut empty = self.cells;
        for (army, count) in self.armies.iter_mut().zip(board.counts(self.cells)?) {
            let count = u64::try_from(count).expect("an army has no more pieces than there are cells");
            (army.count, army.share) = (Some(count), Some((count as f64 / self.cells as f64 * 1e6).round() / 1e6));
            empty -= count;
        }
        self.empty = Some(empty);
        Ok(())
    }

    fn take(&mut self, analysis: &Analysis) {
        let sector = |it: &Territory| SectorRecord {
            from: it.from,
            to: it.to,
            armies: it.armies.iter().map(|army| army + 1).collect(),
        };
        self.sectors = analysis.territories.iter().map(sector).collect();
        self.disorder = Some(analysis.disorder);
        self.analysis = Some(analysis.to_json().parse().expect("it is JSON"));
        self.class = match analysis.class() {
            Class::Chaotic => Verdict::Chaotic,
            Class::StillChanging => Verdict::StillChanging,
            _ => Verdict::LooksSettled,
        };
    }

    /// Whether its class stands. An old record whose analysis has no patches was classed by a measure that calls some
    /// settled games chaotic.
    pub fn is_classed(&self) -> bool {
        self.class == Verdict::Proved || self.analysis.as_ref().is_some_and(|analysis| analysis["patches"].is_array())
    }

    fn prove(&mut self, mut search: ProofSearch, budget: &Budget, save: Save) -> Result<()> {
        if let Some(proof) = search.finish()? {
            let theorem = proof.theorem(budget)?;
            let shares = theorem.shares[1..].iter().map(ToString::to_string).collect();
            self.theorem = Some(TheoremHead { start_ring: theorem.start_ring, period: theorem.period, shares });
            (self.class, self.proof) = (Verdict::Proved, Some(save("-proof.json", proof.to_json().as_bytes())?));
        }
        self.periodic_counts = Some(search.counts_repeat());
        Ok(())
    }

    /// Such as "12.5° to 130.1°; 200° to 260°": the sectors that an army is in, counting armies from 1.
    pub fn sectors_of(&self, army: usize) -> String {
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
