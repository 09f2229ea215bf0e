//! Which games a survey plays, in what order, and how far.

use caracole::{BigInt, Board, Game, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// The folder for each game's own files.
pub const GAMES: &str = "games";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub pieces: Vec<String>,
    pub armies: u32,
    /// `None` is every matrix.
    pub attacks: Option<String>,
    pub radius: u64,
    /// How far to look for a proof.
    pub prove_cells: u64,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

impl Plan {
    pub fn to_json(&self) -> String {
        let mut file = serde_json::json!(Heading { format: "caracole-survey".into(), version: VERSION });
        for (key, value) in serde_json::json!(self).as_object().into_iter().flatten() {
            file[key] = value.clone();
        }
        format!("{file:#}\n")
    }

    pub fn from_json(json: &[u8]) -> Result<Plan, String> {
        let Heading { version, .. } = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        if version != VERSION {
            return Err(format!("it is a version {version} survey, and this caracole reads version {VERSION}"));
        }
        let plan: Plan = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let sound = (1..=32).contains(&plan.armies) && !plan.pieces.is_empty() && plan.count().bits() < 64;
        sound.then_some(plan).ok_or_else(|| "its settings are out of range".into())
    }

    fn matrix_bits(&self) -> u32 {
        if self.attacks.is_none() { self.armies * self.armies } else { 0 }
    }

    pub fn count(&self) -> BigInt {
        BigInt::from(self.pieces.len()).pow(self.armies) << self.matrix_bits()
    }

    pub fn cells(&self) -> u64 {
        Board::Square.cells_within(self.radius).unwrap_or(u64::MAX)
    }

    /// The matrix changes fastest, and then the last army.
    fn line_up(&self, index: u64) -> Vec<&str> {
        let (number, base) = (index >> self.matrix_bits(), self.pieces.len() as u64);
        (0..self.armies).rev().map(|place| &*self.pieces[(number / base.pow(place) % base) as usize]).collect()
    }

    pub fn game(&self, index: u64) -> Result<Game> {
        let matrix = || {
            let bit = |place: u32| (index >> (self.matrix_bits() - 1 - place) & 1).to_string();
            let row = |row: u32| (0..self.armies).map(|column| bit(row * self.armies + column)).collect::<String>();
            (0..self.armies).map(row).collect::<Vec<_>>().join(",")
        };
        let pieces = self.line_up(index).into_iter().map(str::parse).collect::<Result<Vec<_>>>()?;
        Game::new(Board::Square, pieces)?.with_attacks(&self.attacks.clone().unwrap_or_else(matrix))
    }

    /// The path of a game's files within the folder, up to their endings.
    pub fn stem(&self, index: u64) -> String {
        let plain = self.line_up(index).join("-").replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        let digits = self.count().to_string().len();
        format!("{}/{:0digits$}-{}", GAMES, index + 1, &plain[..plain.len().min(60)])
    }

    pub fn arguments(&self) -> String {
        let Plan { pieces, armies, radius, prove_cells, .. } = self;
        let attacks = self.attacks.as_ref().map_or("--every-matrix".into(), |rule| format!("--attacks {rule}"));
        let further =
            if *prove_cells == self.cells() { String::new() } else { format!(" --prove-cells {prove_cells}") };
        format!("--pieces {} --armies {armies} {attacks} --radius {radius}{further}", pieces.join(" "))
    }
}
