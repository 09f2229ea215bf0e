//! Which games a survey plays, in what order, and how far.

use super::sample::RandomSample;
use crate::board::Board;
use crate::error::{Result, setting};
use crate::rules::Game;
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// That of the format which is written.
pub const VERSION: u32 = 3;
/// The digits of a game's number in a sample, which may grow.
const SAMPLE_DIGITS: usize = 6;
/// The folder for each game's own files.
pub const GAMES: &str = "games";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurveyPlan {
    pub pieces: Vec<String>,
    pub armies: u32,
    /// `None` is every matrix.
    pub attacks: Option<String>,
    pub radius: u64,
    /// The least that is looked through for a proof. With 0, none is sought.
    pub prove_cells: u64,
    /// The board and the variants that all its games have, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rules: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<RandomSample>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

impl SurveyPlan {
    pub fn to_json(&self) -> String {
        let mut file = serde_json::json!(Heading { format: "caracole-survey".into(), version: VERSION });
        for (key, value) in serde_json::json!(self).as_object().into_iter().flatten() {
            file[key] = value.clone();
        }
        format!("{file:#}\n")
    }

    pub fn from_json(json: &[u8]) -> Result<SurveyPlan, String> {
        let Heading { version, .. } = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        if !(1..=VERSION).contains(&version) {
            return Err(format!("it is a version {version} survey, and this caracole reads up to version {VERSION}"));
        }
        let plan: SurveyPlan = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let sound = (1..=32).contains(&plan.armies) && !plan.pieces.is_empty() && plan.count().bits() < 64;
        sound.then_some(plan).ok_or_else(|| "its settings are out of range".into())
    }

    fn matrix_bits(&self) -> u32 {
        if self.attacks.is_none() { self.armies * self.armies } else { 0 }
    }

    /// The settings that decide which games it has, and in what order.
    fn identity(&self) -> BTreeMap<&str, String> {
        let mut settings: BTreeMap<&str, String> =
            self.rules.iter().map(|(name, value)| (&**name, value.clone())).collect();
        settings.insert("pieces", self.pieces.join(" "));
        settings.insert("armies", self.armies.to_string());
        settings.insert("attacks", self.attacks.clone().unwrap_or("every matrix".into()));
        if let Some(sample) = self.sample {
            settings.insert("sample", format!("with seed {}", sample.seed));
        }
        settings
    }

    /// A phrase on each setting that makes it another survey than the one asked for. Depth and a sample's size do not.
    pub fn differences(&self, asked: &SurveyPlan) -> Vec<String> {
        let own = self.identity();
        let other = asked.identity();
        let names: BTreeSet<&str> = own.keys().chain(other.keys()).copied().collect();
        let phrase = |name: &str| match (own.get(name), other.get(name)) {
            (Some(own), Some(other)) => (own != other).then(|| format!("{} {own} (not {other})", setting(name))),
            (Some(own), None) => Some(format!("{} {own} (not given now)", setting(name))),
            (None, _) => Some(format!("no {}", setting(name))),
        };
        names.into_iter().filter_map(phrase).collect()
    }

    /// The same games, as deep as either plan has them.
    pub fn deepened_to(&self, other: &SurveyPlan) -> SurveyPlan {
        let radius = self.radius.max(other.radius);
        let prove_cells = self.prove_cells.max(other.prove_cells);
        SurveyPlan { radius, prove_cells, ..self.clone() }
    }

    pub fn has_blocking(&self) -> bool {
        self.rules.contains_key("blocking")
    }

    /// Its games, or those that it is a sample of.
    pub fn family(&self) -> BigInt {
        BigInt::from(self.pieces.len()).pow(self.armies) << self.matrix_bits()
    }

    pub fn count(&self) -> BigInt {
        self.sample.map_or(self.family(), |sample| self.family().min(sample.games.into()))
    }

    pub fn board(&self) -> Board {
        let is_of_board = |(name, _): &(&String, &String)| ["board", "within"].contains(&name.as_str());
        Game::default().with_options(self.rules.iter().filter(is_of_board)).map(|game| game.board()).unwrap_or_default()
    }

    /// Those of each game, unless its blocked riders decide.
    pub fn cells(&self) -> u64 {
        self.board().cells_within(self.radius).unwrap_or(u64::MAX)
    }

    fn place(&self, index: u64) -> BigInt {
        self.sample.map_or(index.into(), |sample| sample.place(index, &self.family()))
    }

    /// The matrix changes fastest, and then the last army.
    fn line_up(&self, place: &BigInt) -> Vec<&str> {
        let (number, base) = (place >> self.matrix_bits(), BigInt::from(self.pieces.len()));
        let digit = |power: u32| usize::try_from(&number / base.pow(power) % &base).expect("it is below the base");
        (0..self.armies).rev().map(|power| &*self.pieces[digit(power)]).collect()
    }

    pub fn game(&self, index: u64) -> Result<Game> {
        let place = self.place(index);
        let matrix = || {
            let bit = |at: u32| u8::from(place.bit((self.matrix_bits() - 1 - at).into())).to_string();
            let row = |row: u32| (0..self.armies).map(|column| bit(row * self.armies + column)).collect::<String>();
            (0..self.armies).map(row).collect::<Vec<_>>().join(",")
        };
        let pieces = self.line_up(&place).into_iter().map(str::parse).collect::<Result<Vec<_>>>()?;
        Game::new(Board::Square, pieces)?
            .with_attacks(&self.attacks.clone().unwrap_or_else(matrix))?
            .with_options(&self.rules)
    }

    /// The path of a game's files within the folder, up to their endings.
    pub fn stem(&self, index: u64) -> String {
        let plain =
            self.line_up(&self.place(index)).join("-").replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        let digits = if self.sample.is_some() { SAMPLE_DIGITS } else { self.count().to_string().len() };
        format!("{}/{:0digits$}-{}", GAMES, index + 1, &plain[..plain.len().min(60)])
    }

    /// The flag that sets the size of each game, with a space before it.
    fn size_flag(&self) -> String {
        if self.has_blocking() { String::new() } else { format!(" --radius {}", self.radius) }
    }

    /// The command that draws one of its games.
    pub fn command(&self, game: &str, has_grain: bool) -> String {
        let view = if has_grain { " --view grain" } else { "" };
        format!("caracole place {game}{}{view} -o board.png", self.size_flag())
    }

    pub fn arguments(&self) -> String {
        let SurveyPlan { pieces, armies, prove_cells, .. } = self;
        let attacks = self.attacks.as_ref().map_or("--every-matrix".into(), |rule| format!("--attacks {rule}"));
        let flag = |(name, value): (&String, &String)| format!(" --{name} {value}").replace(" true", "");
        let rules: String = self.rules.iter().map(flag).collect();
        let further =
            if *prove_cells == self.cells() { String::new() } else { format!(" --prove-cells {prove_cells}") };
        let sample = self.sample.map_or(String::new(), |it| format!(" --sample {} --seed {}", it.games, it.seed));
        format!("--pieces {} --armies {armies} {attacks}{rules}{}{further}{sample}", pieces.join(" "), self.size_flag())
    }
}
