//! What a survey finds out about one game.

use super::plan::Plan;
use caracole::{
    Analyser, Analysis, Budget, Colour, Colouring, Picture, PictureFormat, Proof, ProofSearch, Result, Source, Style,
    Territory,
};
use serde::{Deserialize, Serialize};

const THUMBNAIL_PIXELS: u32 = 320;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Proved,
    #[serde(rename = "looks settled")]
    LooksSettled,
    #[serde(rename = "still changing")]
    StillChanging,
    Chaotic,
    #[default]
    Failed,
}

impl Class {
    pub const ALL: [Class; 5] =
        [Class::Proved, Class::LooksSettled, Class::StillChanging, Class::Chaotic, Class::Failed];

    pub fn name(self) -> &'static str {
        ["proved", "looks settled", "still changing", "chaotic", "failed"][self as usize]
    }
}

/// How a game's picture is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Shares,
    Grain,
}

impl View {
    fn is_shares(&self) -> bool {
        *self == View::Shares
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Army {
    pub piece: String,
    pub name: String,
    pub colour: String,
    pub count: Option<u64>,
    pub share: Option<f64>,
}

/// A [`Territory`](caracole::Territory).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sector {
    /// Degrees counterclockwise from east.
    pub from: f64,
    pub to: f64,
    /// Counting from 1.
    pub armies: Vec<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// Counting from 1.
    pub number: u64,
    pub game: String,
    pub attacks: String,
    pub radius: u64,
    pub cells: u64,
    pub class: Class,
    pub armies: Vec<Army>,
    pub empty: Option<u64>,
    pub disorder: Option<f64>,
    /// How much there is to see in its picture. The first release did not measure it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shades: Option<f64>,
    pub periodic_counts: Option<bool>,
    pub sectors: Vec<Sector>,
    /// As `caracole analyse` prints it. The first release made none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<serde_json::Value>,
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "View::is_shares")]
    pub view: View,
    pub proof: Option<String>,
    pub theorem: Option<Proved>,
    pub command: String,
    pub error: Option<String>,
}

/// The head of the theorem. `caracole verify` gives the rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proved {
    pub start_ring: i64,
    pub period: i64,
    /// Each army's limiting share, as a fraction.
    pub shares: Vec<String>,
}

/// Saves a file of the game's, given the end of its name, and returns the whole name.
type Save<'a> = &'a dyn Fn(&str, &[u8]) -> Result<String>;

impl Record {
    pub fn blank(plan: &Plan, index: u64) -> Result<Record> {
        let game = plan.game(index)?;
        let army = |army: &caracole::Army| Army {
            piece: army.piece().to_string(),
            name: army.name().into(),
            colour: Colour(army.colour()).to_string(),
            count: None,
            share: None,
        };
        Ok(Record {
            number: index + 1,
            game: game.arguments(),
            attacks: game.attack_matrix(),
            radius: plan.radius,
            cells: plan.cells(),
            armies: game.armies().iter().map(army).collect(),
            command: format!("caracole place {}{} -o board.png", game.arguments(), plan.size_flag()),
            ..Record::default()
        })
    }

    pub fn fill(&mut self, plan: &Plan, colouring: Colouring, budget: &Budget, save: Save) -> Result<()> {
        let game = plan.game(self.number - 1)?;
        let mut board = Source::live(&game, budget);
        if game.has_blocking() {
            self.cells = board.whole_game()?.expect("blocked riders stop");
        }
        self.radius = game.arena().shell(self.cells - 1);
        self.draw_and_count(board, colouring, save)?;
        self.take(&Analyser::new(&game, self.cells.max(Analysis::FEWEST_CELLS), budget)?.without_charts().run()?);
        if Proof::check_scope(&game).is_err() {
            return Ok(());
        }
        self.prove(ProofSearch::new(&game, plan.prove_cells, budget)?, budget, save)
    }

    fn draw_and_count(&mut self, mut board: Source, colouring: Colouring, save: Save) -> Result<()> {
        let (mut style, mut png) = (Style::default(), Vec::new());
        (style.width, style.colouring) = (Some(THUMBNAIL_PIXELS), colouring);
        style.colouring = Picture::of(&mut board).cells(self.cells).style(style.clone()).colouring()?;
        if style.colouring == Colouring::Grain {
            (self.view, self.command) = (View::Grain, self.command.replace(" -o ", " --view grain -o "));
        }
        let mut picture = Picture::of(&mut board).cells(self.cells).style(style);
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
        let sector = |it: &Territory| Sector {
            from: it.from,
            to: it.to,
            armies: it.armies.iter().map(|army| army + 1).collect(),
        };
        self.sectors = analysis.territories.iter().map(sector).collect();
        self.disorder = Some(analysis.disorder);
        self.analysis = Some(analysis.to_json().parse().expect("it is JSON"));
        self.class = match analysis.class() {
            caracole::Class::Chaotic => Class::Chaotic,
            caracole::Class::StillChanging => Class::StillChanging,
            _ => Class::LooksSettled,
        };
    }

    /// Whether its class stands. Up to 0.2.0 the measure was another, which called some settled games chaotic.
    pub fn is_classed(&self) -> bool {
        self.class == Class::Proved || self.analysis.as_ref().is_some_and(|analysis| analysis["patches"].is_array())
    }

    fn prove(&mut self, mut search: ProofSearch, budget: &Budget, save: Save) -> Result<()> {
        if let Some(proof) = search.finish()? {
            let theorem = proof.theorem(budget)?;
            let shares = theorem.shares[1..].iter().map(ToString::to_string).collect();
            self.theorem = Some(Proved { start_ring: theorem.start_ring, period: theorem.period, shares });
            (self.class, self.proof) = (Class::Proved, Some(save("-proof.json", proof.to_json().as_bytes())?));
        }
        self.periodic_counts = Some(search.counts_repeat());
        Ok(())
    }

    /// Such as "12.5° to 130.1°; 200° to 260°": the sectors that an army is in, counting armies from 1.
    pub fn sectors_of(&self, army: usize) -> String {
        let holds = |sector: &Sector| sector.armies.contains(&army);
        let Some(gap) = self.sectors.iter().position(|sector| !holds(sector)) else {
            return if self.sectors.is_empty() { "" } else { "all round" }.into();
        };
        let from_gap = [&self.sectors[gap..], &self.sectors[..gap]].concat();
        let runs = from_gap.split(|sector| !holds(sector));
        let runs = runs.filter_map(|run| Some(format!("{}° to {}°", run.first()?.from, run.last()?.to)));
        runs.collect::<Vec<_>>().join("; ")
    }
}
